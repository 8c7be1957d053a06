//! Rivers for a grid that has none of its own, traced downhill over its corners.
//!
//! The corners are flooded from the shores, the lowest first (Priority-Flood: Barnes, Lehman and Mulla, 2014). Each
//! drains to a neighbour that was flooded before it, and of those to the one where the world has the largest river. So
//! the rivers follow the world's valleys. The sides that gather the most rain are the ones shown.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::state::{Survey, SurveyedCell};
use crate::board::{Cover, RiverSize, SideRiver};
use crate::grid::{CellIndex, Tiling};
use crate::world::REFERENCE_RADIUS_M;

/// How many sides are main rivers, for each cell of land. Their headwaters come on top of that.
const RIVER_SIDES_PER_LAND_CELL: f64 = 0.11;
/// A river is followed upstream, along its largest branch, until its flow is this fraction of a main river's.
const HEADWATER_FLOW_FRACTION: f32 = 0.3;
/// A hollow deeper than this holds its water, and sends no river over its rim.
const MAX_FILL_M: f32 = 200.0;
const SECONDS_PER_YEAR: f64 = 31_557_600.0;

/// The lowest land around a corner, and the world's largest river there.
#[derive(Clone, Copy)]
pub(super) struct Valley {
    floor_m: f32,
    /// Any measure that grows with the river's flow.
    flow_rank: u8,
}

impl Valley {
    /// The valley of a corner with no land sampled near it.
    pub const NONE: Self = Self { floor_m: f32::INFINITY, flow_rank: 0 };

    pub fn add(&mut self, height_m: f32, flow_rank: u8) {
        *self =
            Self { floor_m: self.floor_m.min(height_m), flow_rank: self.flow_rank.max(flow_rank) };
    }
}

/// How one corner drains.
struct Outflow {
    corner: usize,
    /// The corner that it drains to, and the cells to the left and the right on the way there.
    next: usize,
    banks: [CellIndex; 2],
}

/// The rain that runs off a cell in a year: what falls, less evaporation by Turc's formula. Ice sheds none.
fn runoff_mm(cell: &SurveyedCell) -> f64 {
    let (rain_mm, warmth_c) = (cell.ground.rain_mm, cell.ground.temperature_c.max(0.0));
    let max_evaporation_mm = 300.0 + 25.0 * warmth_c + 0.05 * warmth_c.powi(3);
    let evaporation_mm = rain_mm / (0.9 + (rain_mm / max_evaporation_mm).powi(2)).sqrt();
    if cell.cover == Cover::Ice { 0.0 } else { (rain_mm - evaporation_mm).max(0.0) }
}

/// Floods the corners. Returns the level of the water at each, and the outflows that lead to a shore, downstream first.
fn flood(survey: &Survey, valleys: &[Valley]) -> (Vec<f32>, Vec<Outflow>) {
    let Survey { grid, cells, .. } = survey;
    let lowest_m = |corner: usize, is_water: bool| {
        let around = grid.meeting_at(corner).into_iter().map(|cell| &cells[cell]);
        around
            .filter(|cell| cell.is_water() == is_water)
            .map(|cell| cell.ground.surface_m as f32)
            .reduce(f32::min)
    };
    let floor_m =
        |corner: usize| valleys[corner].floor_m.min(lowest_m(corner, false).unwrap_or(0.0));
    // Heights are never negative, so their bits sort as they do.
    let entry = |level_m: f32, corner: usize| {
        Reverse((level_m.abs().to_bits(), Reverse(valleys[corner].flow_rank), corner))
    };
    let (mut levels_m, mut open) = (vec![f32::NAN; valleys.len()], BinaryHeap::new());
    for (corner, level_m) in levels_m.iter_mut().enumerate() {
        if let Some(water_m) = lowest_m(corner, true) {
            *level_m = water_m;
            open.extend(lowest_m(corner, false).map(|_| entry(water_m, corner)));
        }
    }
    let (mut leads_to_shore, mut outflows) = (vec![false; valleys.len()], Vec::new());
    while let Some(Reverse((_, _, corner))) = open.pop() {
        let [a, b, c] = grid.meeting_at(corner);
        // Leaving a corner between two of its cells, the later of the two is on the left.
        let ways = [[b, a], [c, b], [a, c]].map(|banks @ [left, right]| {
            let (face, side) = (grid.face(left), grid.side_toward(left, right).unwrap_or(0));
            Outflow { corner, next: face[(side + 1) % face.len()], banks }
        });
        for &Outflow { next, .. } in &ways {
            if levels_m[next].is_nan() {
                levels_m[next] = floor_m(next).max(levels_m[corner]);
                open.push(entry(levels_m[next], next));
            }
        }
        if lowest_m(corner, true).is_some() {
            leads_to_shore[corner] = true;
        } else if levels_m[corner] - floor_m(corner) <= MAX_FILL_M {
            let downhill = ways.into_iter().filter(|way| leads_to_shore[way.next]);
            let best = downhill.max_by_key(|way| {
                (valleys[way.next].flow_rank, Reverse(levels_m[way.next].to_bits()))
            });
            leads_to_shore[corner] = best.is_some();
            outflows.extend(best);
        }
    }
    (levels_m, outflows)
}

/// Adds the rivers of a grid that covers a planet of this radius.
pub(super) fn add_rivers(survey: &mut Survey, valleys: &[Valley], radius_km: f64) {
    let (levels_m, outflows) = flood(survey, valleys);
    let Survey { grid, cells, .. } = &*survey;
    // Each corner gets a sixth of the runoff of each of its cells.
    let cell_m2 =
        4.0 * std::f64::consts::PI * (1000.0 * radius_km).powi(2) / grid.cell_count() as f64;
    let m3s_per_mm = cell_m2 / 6.0 / 1000.0 / SECONDS_PER_YEAR;
    let (mut flows_m3s, mut largest_inflows_m3s) =
        (vec![0.0_f32; valleys.len()], vec![0.0_f32; valleys.len()]);
    for &Outflow { corner, next, .. } in outflows.iter().rev() {
        let runoff_mm: f64 =
            grid.meeting_at(corner).iter().map(|&cell| runoff_mm(&cells[cell])).sum();
        flows_m3s[corner] += (runoff_mm * m3s_per_mm) as f32;
        flows_m3s[next] += flows_m3s[corner];
        largest_inflows_m3s[next] = largest_inflows_m3s[next].max(flows_m3s[corner]);
    }
    let land_cells = cells.as_slice().iter().filter(|cell| !cell.is_water()).count();
    let mut ranked: Vec<f32> =
        outflows.iter().map(|way| flows_m3s[way.corner]).filter(|&flow| flow > 0.0).collect();
    ranked.sort_by(|a, b| b.total_cmp(a));
    ranked.truncate((RIVER_SIDES_PER_LAND_CELL * land_cells as f64).ceil() as usize);
    let Some(&main_m3s) = ranked.last() else { return };
    let mut is_river = vec![false; valleys.len()];
    for Outflow { corner, next, banks } in outflows {
        let flow_m3s = flows_m3s[corner];
        let is_headwater = is_river[next]
            && flow_m3s == largest_inflows_m3s[next]
            && flow_m3s >= HEADWATER_FLOW_FRACTION * main_m3s;
        is_river[corner] = flow_m3s >= main_m3s || is_headwater;
        if is_river[corner] {
            let size = RiverSize::of((flow_m3s / (HEADWATER_FLOW_FRACTION * main_m3s)).into());
            let obstacle_m3s =
                flow_m3s * (REFERENCE_RADIUS_M / (1000.0 * radius_km)).powi(2) as f32;
            let (is_anticlockwise, surface_m) = (true, levels_m[corner]);
            survey.add_river(
                banks,
                SideRiver { size, is_anticlockwise, flow_m3s, surface_m, obstacle_m3s },
            );
        }
    }
}
