//! Tests that mountains on level 16 have the statistics of real ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::FRAC_PI_3;

use glam::DVec2;

use super::{WORLDS, base_cells, square_around};
use crate::grid::{CellId, Level, STEPS};
use crate::world::World;

const SIDE: usize = 241;

#[derive(Debug)]
struct ReliefStats {
    median_slope_deg: f64,
    /// Cells that are lower than all their neighbours.
    pits_percent: f64,
    /// Cells that would lie more than 10 m under water if every hollow were filled.
    hollows_percent: f64,
    /// How far the slopes' directions align with the lattice, from 0 to 1.
    grain: f64,
}

fn is_inner(k: usize) -> bool {
    [k % SIDE, k / SIDE].iter().all(|v| (1..SIDE - 1).contains(v))
}

fn around(k: usize) -> [usize; 6] {
    STEPS.map(|(dx, dy)| k.wrapping_add_signed(dx as isize + dy as isize * SIDE as isize))
}

fn hollow_cells(heights_m: &[f64]) -> usize {
    let in_mm = |k: usize| (heights_m[k] * 1000.0) as i64;
    let mut reached: Vec<bool> = (0..heights_m.len()).map(|k| !is_inner(k)).collect();
    let rim = (0..heights_m.len()).filter(|&k| reached[k]);
    let mut queue: BinaryHeap<_> = rim.map(|k| Reverse((in_mm(k), k))).collect();
    let mut count = 0;
    while let Some(Reverse((level_mm, k))) = queue.pop() {
        for other in around(k).into_iter().filter(|&other| is_inner(other)) {
            if !std::mem::replace(&mut reached[other], true) {
                count += usize::from(level_mm - in_mm(other) > 10_000);
                queue.push(Reverse((level_mm.max(in_mm(other)), other)));
            }
        }
    }
    count
}

fn measure(world: &World, middle: CellId) -> ReliefStats {
    let grounds = world.patch(square_around(middle, SIDE as i32 - 1));
    let heights_m: Vec<f64> = grounds.values().iter().map(|ground| ground.surface_m).collect();
    let spacing_m = 1000.0 * middle.spacing_km(6371.0);
    let (mut slopes_deg, mut pits, mut grain) = (Vec::new(), 0, DVec2::ZERO);
    for k in (0..heights_m.len()).filter(|&k| is_inner(k)) {
        let rises_m = around(k).map(|other| heights_m[other] - heights_m[k]);
        let pulls = (0..6).map(|side| DVec2::from_angle(side as f64 * FRAC_PI_3) * rises_m[side]);
        let gradient = pulls.sum::<DVec2>() / (3.0 * spacing_m);
        slopes_deg.push(gradient.length().atan().to_degrees());
        pits += usize::from(rises_m.iter().all(|&rise_m| rise_m > 0.0));
        grain += DVec2::from_angle(6.0 * gradient.to_angle());
    }
    slopes_deg.sort_by(f64::total_cmp);
    let count = slopes_deg.len() as f64;
    ReliefStats {
        median_slope_deg: slopes_deg[slopes_deg.len() / 2],
        pits_percent: 100.0 * pits as f64 / count,
        hollows_percent: 100.0 * hollow_cells(&heights_m) as f64 / count,
        grain: grain.length() / count,
    }
}

#[test]
fn ranges_have_real_slopes_few_pits_and_no_grain() {
    for world in &*WORLDS {
        let layer = world.base_layer();
        let is_range = |cell: usize| {
            let landform = layer.landforms[cell];
            let ruggedness_m = layer.heights_m[cell] + 2.0 * f32::from(layer.roughness_m[cell]);
            ruggedness_m > 2500.0
                && landform.age < 60
                && landform.tableland < 60
                && !layer.is_lake(cell)
        };
        let is_amid_range = |cell: usize| {
            let around = || CellId::from_valid_index(Level::BASE, cell as u64).neighbours();
            is_range(cell) && around().iter().all(|other| is_range(other.index() as usize))
        };
        let ranges = base_cells(6, is_amid_range);
        assert_eq!(ranges.len(), 6);
        for cell in ranges {
            let relief = measure(world, cell.at_level(Level::MAX));
            println!("{cell}: {relief:.3?}");
            assert!(
                (15.0..=28.0).contains(&relief.median_slope_deg)
                    && relief.pits_percent < 1.5
                    && relief.hollows_percent < 3.0
                    && relief.grain < 0.02,
                "{cell}: {relief:?}"
            );
        }
    }
}
