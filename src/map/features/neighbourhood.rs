//! The neighbours of each cell of a rectangle, in whichever tile or diamond they lie. A cell on a tile's border
//! therefore gets the same slope, shore and rivers in both tiles.

use glam::{DVec3, Vec3};

use crate::grid::{Around, LatticePos, LatticeRect, Patch, STEPS};
use crate::world::{CellSample, Crossing, RingedSamples, World};

pub(super) struct Neighbourhoods<T> {
    ringed: RingedSamples,
    values: Patch<T>,
    value_of: fn(&CellSample) -> T,
}

#[derive(Clone, Copy)]
pub(crate) struct Neighbour<T> {
    pub point: DVec3,
    pub surface_m: f64,
    /// The river's flow along the side between the two cells.
    pub flow_m3s: f32,
    pub value: T,
}

impl<T> Neighbour<T> {
    #[inline(always)]
    fn new((sample, water): (&CellSample, Crossing), value: T) -> Self {
        let (point, surface_m) = (sample.point, sample.ground.surface_m);
        Self { point, surface_m, flow_m3s: water.flow_m3s.abs(), value }
    }
}

impl<T: Copy> Neighbourhoods<T> {
    /// `value_of` derives whatever else the caller needs of a cell. It is called once for each.
    pub fn new(world: &World, rect: LatticeRect, value_of: fn(&CellSample) -> T) -> Self {
        let ringed = world.ringed_samples(rect);
        Self { values: ringed.samples.map(value_of), ringed, value_of }
    }

    /// The samples of the rectangle and of one ring around it, within the same diamond.
    #[inline]
    pub fn samples(&self) -> &Patch<CellSample> {
        &self.ringed.samples
    }

    #[inline]
    pub fn own(&self, pos: LatticePos) -> (&CellSample, T) {
        (self.samples().at(pos.x, pos.y), *self.values.at(pos.x, pos.y))
    }

    #[inline(always)]
    pub fn around(&self, pos: LatticePos) -> Around<Neighbour<T>> {
        if pos.is_on_seam(self.values.rect().level.side()) {
            return self.around_seam(pos);
        }
        let beside = |side: usize| {
            Neighbour::new(self.ringed.beside(pos, side), self.own(pos.step(STEPS[side])).1)
        };
        Around::six([beside(0), beside(1), beside(2), beside(3), beside(4), beside(5)])
    }

    fn around_seam(&self, pos: LatticePos) -> Around<Neighbour<T>> {
        let cell = pos.cell(self.values.rect().level);
        Around::from_fn(cell.neighbours().len(), |side| {
            let beside = self.ringed.beside_seam(cell, side);
            Neighbour::new(beside, (self.value_of)(beside.0))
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
