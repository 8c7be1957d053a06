//! Seeded property tests of cells.

use hexorb::grid::{CellId, Level};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A proptest configuration that tries the same cases in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

/// A cell of any level. Most are on or beside a seam, a pentagon or a pole.
pub fn any_cell() -> impl Strategy<Value = CellId> {
    let coordinate = || prop_oneof![-2..=2_i64, any::<u16>().prop_map(i64::from)];
    (0..=16_u8, 0..12_u64, coordinate(), coordinate(), 0..8).prop_map(
        |(number, part, x, y, diagonal)| {
            let side = 1_i64 << number;
            let [x, y] = [x, if diagonal == 0 { x } else { y }].map(|v| v.rem_euclid(side) as u64);
            let place = if part == 0 || part == 11 { 0 } else { y << 16 | x };
            CellId::from_bits(u64::from(number) << 36 | part << 32 | place).unwrap()
        },
    )
}
