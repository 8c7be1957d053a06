//! The neighbours of each cell of a rectangle, in whichever tile or diamond they lie. A cell on a tile's border
//! therefore gets the same slope, shore and rivers in both tiles.

use glam::{DVec3, Vec3};

use crate::grid::{Around, LatticePos, LatticeRect, Patch, STEPS};
use crate::world::{CellSample, Reader, World};

pub(super) struct Neighbourhoods<'a, T> {
    rect: LatticeRect,
    /// The samples of the rectangle and of one ring around it, within the same diamond.
    pub samples: Patch<CellSample>,
    values: Patch<T>,
    value_of: fn(&CellSample) -> T,
    reader: Reader<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Neighbour<T> {
    pub point: DVec3,
    pub surface_m: f64,
    /// The river's flow along the side between the two cells.
    pub flow_m3s: f32,
    pub value: T,
}

impl<'a, T: Copy> Neighbourhoods<'a, T> {
    /// `value_of` derives whatever else the caller needs of a cell. It is called once for each.
    pub fn new(world: &'a World, rect: LatticeRect, value_of: fn(&CellSample) -> T) -> Self {
        let samples = world.samples(rect.grown());
        Self { rect, values: samples.map(value_of), samples, value_of, reader: world.reader() }
    }

    #[inline]
    pub fn own(&self, pos: LatticePos) -> (&CellSample, T) {
        (self.samples.at(pos.x, pos.y), *self.values.at(pos.x, pos.y))
    }

    #[inline(always)]
    pub fn around(&mut self, pos: LatticePos) -> Around<Neighbour<T>> {
        let inside = 1..self.rect.level.side();
        if !inside.contains(&pos.x) || !inside.contains(&pos.y) {
            return self.around_seam(pos);
        }
        let own = self.samples.at(pos.x, pos.y);
        Around::six(std::array::from_fn(|k| {
            let (sample, value) = self.own(pos.step(STEPS[k]));
            let crossing = if k < 3 { own.crossings[k] } else { sample.crossings[k - 3] };
            let (point, surface_m) = (sample.point, sample.ground.surface_m);
            Neighbour { point, surface_m, flow_m3s: crossing.flow_m3s.abs(), value }
        }))
    }

    fn around_seam(&mut self, pos: LatticePos) -> Around<Neighbour<T>> {
        let cell = pos.cell(self.rect.level);
        let neighbours = cell.neighbours();
        Around::from_fn(neighbours.len(), |side| {
            let flow_m3s = self.reader.crossing(cell, side).flow_m3s.abs();
            let sample = self.reader.sample(neighbours[side]);
            let (point, surface_m) = (sample.point, sample.ground.surface_m);
            Neighbour { point, surface_m, flow_m3s, value: (self.value_of)(sample) }
        })
    }
}

/// The uphill gradient of the surface. Its length is the rise over one cell, in metres.
#[inline(always)]
pub(super) fn uphill_m<T: Copy>(
    own: &CellSample,
    around: &Around<Neighbour<T>>,
    spacing_rad: f64,
) -> Vec3 {
    let weighted_offset =
        |other: &Neighbour<T>| (other.point - own.point) * (other.surface_m - own.ground.surface_m);
    // A least-squares fit: over six evenly spread unit directions, the squared cosines sum to 3.
    (around.iter().map(weighted_offset).sum::<DVec3>() * (1.0 / (3.0 * spacing_rad))).as_vec3()
}
