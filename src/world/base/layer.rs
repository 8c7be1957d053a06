//! The finished base level as plain numbers: all that the generator decides, and all that a saved world
//! needs of it.

use super::water::flow_m3s;
use super::{Climate, Landform, LevelGraph, Refinement};
use crate::grid::{CellId, Level};

/// In `exits`, a triangle where water ends.
pub(in crate::world) const SINK: u8 = 3;
/// The steps in which summer and winter temperature (°C), and summer and winter rain (mm), are kept.
pub(in crate::world) const CLIMATE_STEPS: [f64; 4] = [1.0 / 32.0, 1.0 / 32.0, 1.0, 1.0];

/// Each list goes by the dense index of the cells, except `exits` and `water_m`.
#[derive(Clone, PartialEq)]
pub(crate) struct BaseLayer {
    /// The rules that make the other levels from this one.
    pub refinement: Refinement,
    /// Below 0 is sea.
    pub heights_m: Vec<f32>,
    /// The surface of the lake over a cell, or 0.
    pub lakes_m: Vec<f32>,
    pub roughness_m: Vec<u16>,
    /// At sea level, in [`CLIMATE_STEPS`].
    pub climates: Vec<[i16; 4]>,
    pub plates: Vec<u8>,
    /// For each corner, the edge through which its triangle drains, or [`SINK`].
    pub exits: Vec<u8>,
    /// For each corner, the level at which water leaves its triangle. Refinement 1 has none.
    pub water_m: Vec<f32>,
    /// Refinement 1 has none.
    pub landforms: Vec<Landform>,
}

impl BaseLayer {
    /// Why a base level that was read from a file cannot be used.
    pub fn defect(&self) -> Option<&'static str> {
        let draining = || self.exits.iter().filter(|&&exit| exit < SINK).count();
        if !self
            .heights_m
            .iter()
            .chain(&self.lakes_m)
            .chain(&self.water_m)
            .all(|height| height.abs() < 1e6)
        {
            Some("a height is out of range")
        } else if self.climates.iter().any(|climate| climate[2].min(climate[3]) < 0) {
            Some("rain is negative")
        } else if self.exits.iter().any(|&exit| exit > SINK)
            || downstream_order(&self.exits).len() != draining()
        {
            Some("rivers run in a circle")
        } else {
            None
        }
    }

    /// Ground from a heightmap has none.
    pub fn has_plates(&self) -> bool {
        self.plates.iter().any(|&plate| plate != 0)
    }

    pub(in crate::world) fn climate(&self, cell: usize) -> Climate {
        let [summer_c, winter_c, summer_rain_mm, winter_rain_mm] =
            std::array::from_fn(|k| f64::from(self.climates[cell][k]) * CLIMATE_STEPS[k]);
        Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm }
    }

    pub(in crate::world) fn is_lake(&self, cell: usize) -> bool {
        self.lakes_m[cell] > 0.0
    }

    pub(in crate::world) fn is_wet(&self, cell: usize) -> bool {
        self.heights_m[cell] < 0.0 || self.is_lake(cell)
    }

    /// The height of the ground, or of a lake over it.
    pub(in crate::world) fn ground_or_lake_m(&self, cell: usize) -> f64 {
        f64::from(if self.is_lake(cell) { self.lakes_m[cell] } else { self.heights_m[cell] })
    }

    /// The water that one of a triangle's cells sheds into it, on a planet of Earth's size.
    pub(in crate::world) fn runoff_m3s(&self, cell: usize, graph: &LevelGraph) -> f64 {
        let runoff_mm = self.climate(cell).at_height(self.ground_or_lake_m(cell)).runoff_mm();
        flow_m3s(runoff_mm, graph.areas[cell] / 6.0)
    }
}

/// A triangle's cells, anticlockwise. Edge k runs from cell k to cell k + 1.
#[inline]
pub(in crate::world) fn cells_of(triangle: usize) -> [usize; 3] {
    let [a, b, c] = CellId::meeting_at(Level::BASE, triangle as u64);
    [a.index() as usize, b.index() as usize, c.index() as usize]
}

/// The triangle beyond one of a triangle's edges.
#[inline]
pub(in crate::world) fn beyond(triangle: usize, edge: usize) -> usize {
    CellId::corner_beyond(Level::BASE, triangle as u64, edge) as usize
}

/// Pairs of a triangle that has an exit and the triangle that it drains to, ordered from upstream down.
/// Any that drain in a circle are left out.
pub(in crate::world) fn downstream_order(exits: &[u8]) -> Vec<(usize, usize)> {
    let outlet = |triangle: usize| {
        (exits[triangle] < SINK).then(|| beyond(triangle, exits[triangle].into()))
    };
    let mut waiting = vec![0_u8; exits.len()];
    for next in (0..exits.len()).filter_map(outlet) {
        waiting[next] += 1;
    }
    let mut order = Vec::new();
    for mut triangle in 0..exits.len() {
        while let Some(next) = outlet(triangle).filter(|_| waiting[triangle] == 0) {
            order.push((triangle, next));
            waiting[triangle] = u8::MAX;
            waiting[next] -= 1;
            triangle = next;
        }
    }
    order
}
