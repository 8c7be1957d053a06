//! The field of view on hexes, by a horizon sweep.
//!
//! Each sextant of the field is swept outward ring by ring, since only hexes of earlier rings can block or hinder a line.
//! The [`SextantHorizon`] settles most hexes. The few that it cannot tell get the single-line test, so the field
//! always agrees with that test. Testing every hex would take time cubic in the range.

use super::hex_horizon::{MAX_RANGE_HEXES, RingDistances, SextantHorizon, Verdict};
use super::{Heights, HexBoard, HexMap, Hindrance, PairRule, hindrance};
use crate::ValueError;
use crate::hex::{Hex, Side};

/// Above this eye or target height, in map units, slopes could overflow, so each hex is tested singly.
const MAX_SWEPT_HEIGHT: u32 = 100_000;
/// What a field stores for a hex that is not visible. A visible hex's hindrance is under its limit, so it is less.
const HIDDEN: u8 = u8::MAX;

/// The hexes that are visible from one hex, and the hindrance of the line to each.
#[derive(Clone, Debug)]
pub struct HexField {
    centre: Hex,
    range: i32,
    /// The hindrance of each hex within `range` of the centre in both `q` and `r`, ordered by `q`, then `r`.
    hindrances: Vec<u8>,
}

impl HexField {
    /// Whether a hex is visible.
    pub fn contains(&self, hex: Hex) -> bool {
        self.hindrance(hex).is_some()
    }

    /// The sum of the hindrances on the line to a hex, or `None` if the hex is not visible.
    pub fn hindrance(&self, hex: Hex) -> Option<u8> {
        let is_in_range = self.centre.distance(hex) <= self.range as u32;
        is_in_range.then(|| self.hindrances[self.index(hex)]).filter(|&sum| sum != HIDDEN)
    }

    /// The visible hexes in ascending order, including the viewer's own.
    pub fn iter(&self) -> impl Iterator<Item = Hex> {
        let first = self.centre.plus(Hex::new(1, 1), -self.range);
        let side = 2 * self.range + 1;
        let seen = self.hindrances.iter().zip(0..).filter(|&(&sum, _)| sum != HIDDEN);
        seen.map(move |(_, k)| Hex { q: first.q + k / side, r: first.r + k % side })
    }

    #[inline]
    fn index(&self, hex: Hex) -> usize {
        let Hex { q, r } = hex.plus(self.centre, -1);
        ((q + self.range) * (2 * self.range + 1) + r + self.range) as usize
    }
}

impl<M: HexMap> HexBoard<'_, M> {
    /// Exactly the hexes within `range` steps that [`sees`](super::sees) says are visible from `from`.
    ///
    /// # Errors
    /// If the range is over 1,600.
    pub fn field_of_view(
        &self,
        from: Hex,
        range: u32,
        rule: PairRule,
    ) -> Result<HexField, ValueError> {
        sweep(self, from, range, rule, 0, |to| hindrance(self, from, to, rule))
    }
}

/// Computes the field that `single_test` defines, whose line may stray by `slack` 48ths of a step.
pub(super) fn sweep<M: HexMap>(
    board: &HexBoard<'_, M>,
    from: Hex,
    range: u32,
    rule: PairRule,
    slack: i64,
    single_test: impl Fn(Hex) -> Option<u8>,
) -> Result<HexField, ValueError> {
    if range > MAX_RANGE_HEXES {
        let remedy = format!("a field of view reaches up to {MAX_RANGE_HEXES} hexes");
        return Err(ValueError::new("range", range, remedy));
    }
    let range = range as i32;
    let hindrances = vec![HIDDEN; (2 * range as usize + 1).pow(2)];
    let mut field = HexField { centre: from, range, hindrances };
    let Some(viewer) = board.map.heights(from) else { return Ok(field) };
    let middle = field.index(from);
    field.hindrances[middle] = 0;
    if board.eye.unsigned_abs().max(board.target.unsigned_abs()) > MAX_SWEPT_HEIGHT {
        let offsets = (-range..=range).flat_map(|q| (-range..=range).map(move |r| Hex { q, r }));
        let hexes = offsets.map(|offset| from.plus(offset, 1));
        for hex in hexes.filter(|&hex| from.distance(hex) <= range as u32) {
            let index = field.index(hex);
            field.hindrances[index] = single_test(hex).unwrap_or(HIDDEN);
        }
        return Ok(field);
    }
    let eye = i32::from(viewer.ground) + board.eye;
    let target_rise = |heights: Heights| i32::from(heights.ground) + board.target - eye;

    let rings: Vec<RingDistances> =
        (1..=range).map(|ring| RingDistances::new(ring, slack)).collect();
    let mut horizon = SextantHorizon::default();
    // One sextant's heights, ring after ring. Ring n has n + 1 hexes there, which `row_of` sums.
    let mut ground: Vec<Option<Heights>> = vec![None; (range * (range + 3) / 2) as usize];
    let mut blockers: Vec<[i32; 3]> = Vec::new();
    let mut hinderers: Vec<(i32, Hindrance)> = Vec::new();
    for side in Side::ALL {
        let outward = side.step();
        let along = side.turned(2).step();
        let row_of =
            |ring: i32| ((ring - 1) * (ring + 2) / 2) as usize..(ring * (ring + 3) / 2) as usize;
        // No line dips below both its ends, so nothing at or below this rise can block.
        let mut harmless_rise = 0;
        let mut hindrance_count = 0;
        for ring in 1..range + 1 {
            let mut hex = from.plus(outward, ring);
            for slot in &mut ground[row_of(ring)] {
                let heights = board.map.heights(hex);
                harmless_rise = harmless_rise.min(heights.map_or(0, target_rise));
                hindrance_count += usize::from(board.map.hindrance(hex).is_some());
                *slot = heights;
                hex = hex.plus(along, 1);
            }
        }
        let can_block = |heights: &&Heights| i32::from(heights.top) - eye > harmless_rise;
        let obstacle_count = ground.iter().flatten().filter(can_block).count() + hindrance_count;
        horizon.clear(range, obstacle_count * 8 < ground.len(), board.map.hindrance_limit(), rule);

        let stride = (along.q * (2 * range + 1) + along.r) as isize;
        for (number, ring) in (1..).zip(&rings) {
            let first = from.plus(outward, number);
            let start = field.index(first);
            for (k, &heights) in ground[row_of(number)].iter().enumerate() {
                let Some(heights) = heights else {
                    horizon.leave_gap(ring, k as i32);
                    continue;
                };
                let index = start.wrapping_add_signed(k as isize * stride);
                let k = k as i32;
                let hex = first.plus(along, k);
                // The last hex of the row belongs to the next sextant.
                if k < number {
                    field.hindrances[index] = match horizon.verdict(ring, k, target_rise(heights)) {
                        Verdict::Blocked => HIDDEN,
                        Verdict::Visible(sum) => sum,
                        Verdict::Unsure => single_test(hex).unwrap_or(HIDDEN),
                    };
                }
                let highest = board.map.fences(hex).map_or(heights.top, |tops| {
                    tops.into_iter().flatten().fold(heights.top, i16::max)
                });
                if i32::from(highest) - eye > harmless_rise {
                    blockers.push([k, i32::from(heights.top) - eye, i32::from(highest) - eye]);
                }
                if let Some(hindrance) = board.map.hindrance(hex)
                    && hindrance.amount > 0
                    && i32::from(hindrance.top) - eye > harmless_rise
                {
                    hinderers.push((k, hindrance));
                }
            }
            for [k, rise, highest_rise] in blockers.drain(..) {
                horizon.raise(ring, k, rise, highest_rise);
            }
            for (k, Hindrance { top, amount }) in hinderers.drain(..) {
                horizon.hinder(ring, k, i32::from(top) - eye, amount);
            }
        }
    }
    Ok(field)
}
