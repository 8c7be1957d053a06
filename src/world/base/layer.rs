//! The finished base level as arrays: everything that the generator decides, and that a saved world stores.

use super::water::flow_m3s;
use super::{Climate, Landform, LevelGraph, Refinement};
use crate::grid::{CellId, Level};

/// The value in `exits` for a triangle where water ends.
pub(in crate::world) const SINK: u8 = 3;
/// The quantisation steps of stored summer and winter temperature (°C), and summer and winter rain (mm).
pub(in crate::world) const CLIMATE_STEPS: [f64; 4] = [1.0 / 32.0, 1.0 / 32.0, 1.0, 1.0];

/// The base level. `exits` and `water_m` are by corner (the triangle of three cells), and other arrays by cell.
#[derive(Clone, PartialEq)]
pub(crate) struct BaseLayer {
    /// The version of the rules that make the other levels from this one.
    pub refinement: Refinement,
    /// The height of the ground. Below 0 is sea.
    pub heights_m: Vec<f32>,
    /// The surface of the lake over a cell, or 0.
    pub lakes_m: Vec<f32>,
    /// The size of the detail that finer levels add.
    pub roughness_m: Vec<u16>,
    /// The climate at sea level, in multiples of [`CLIMATE_STEPS`].
    pub climates: Vec<[i16; 4]>,
    pub plates: Vec<u8>,
    /// For each corner, the edge through which its triangle drains, or [`SINK`].
    pub exits: Vec<u8>,
    /// For each corner, the level at which water leaves its triangle. Empty on refinement 1.
    pub water_m: Vec<f32>,
    /// Each cell's landform. Empty on refinement 1.
    pub landforms: Vec<Landform>,
}

impl BaseLayer {
    /// Returns the reason why a base level that was read from a file is invalid, or `None` if it is valid.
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

    /// Whether the relief came from plate tectonics, and not from a heightmap.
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

    /// Returns the runoff from a cell into one of its triangles, on a planet of Earth's size.
    pub(in crate::world) fn runoff_m3s(&self, cell: usize, graph: &LevelGraph) -> f64 {
        let runoff_mm = self.climate(cell).at_height(self.ground_or_lake_m(cell)).runoff_mm();
        flow_m3s(runoff_mm, graph.areas[cell] / 6.0)
    }
}

/// Returns the indices of a triangle's cells, anticlockwise. Edge k runs from cell k to cell k + 1.
#[inline]
pub(in crate::world) fn cells_of(triangle: usize) -> [usize; 3] {
    let [a, b, c] = CellId::meeting_at(Level::BASE, triangle as u64);
    [a.index() as usize, b.index() as usize, c.index() as usize]
}

/// Returns the triangle on the other side of an edge.
#[inline]
pub(in crate::world) fn beyond(triangle: usize, edge: usize) -> usize {
    CellId::corner_beyond(Level::BASE, triangle as u64, edge) as usize
}

/// Sorts the drainage topologically: pairs of a triangle and the triangle that it drains to, upstream first.
/// Sinks, and triangles that drain in a circle, are left out.
pub(in crate::world) fn downstream_order(exits: &[u8]) -> Vec<(usize, usize)> {
    let outlet = |triangle: usize| {
        (exits[triangle] < SINK).then(|| beyond(triangle, exits[triangle].into()))
    };
    let mut inflows_left = vec![0_u8; exits.len()];
    for next in (0..exits.len()).filter_map(outlet) {
        inflows_left[next] += 1;
    }
    let mut order = Vec::new();
    for mut triangle in 0..exits.len() {
        while let Some(next) = outlet(triangle).filter(|_| inflows_left[triangle] == 0) {
            order.push((triangle, next));
            inflows_left[triangle] = u8::MAX;
            inflows_left[next] -= 1;
            triangle = next;
        }
    }
    order
}
