//! Shores that the user has moved on levels finer than the base, and rivers that the user has erased.
//!
//! The edits are applied over the finished ground of any refinement, so nothing outside their cells changes.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::refine::warped;
use super::{CellSample, Crossing, Ground, Terrain};
use crate::grid::{CellId, CellLayer, LatticeRect, Patch, STEPS};

/// The height of new land above the water that it replaces.
const FREEBOARD_M: f64 = 3.0;

/// An edit that turns one cell into land or into water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shore {
    /// Water becomes land of this terrain. A river still runs through, unless `dams` is set.
    Land { terrain: Terrain, dams: bool },
    /// Land becomes sea if `surface_m` is 0, and a lake otherwise.
    Water { surface_m: f32, depth_m: f32 },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WaterEdits {
    pub shores: CellLayer<Shore>,
    /// Cells along whose sides all rivers are erased.
    pub dry: CellLayer<()>,
}

/// Returns the treeless terrain that suits a cell's Köppen class.
pub(super) fn open_land(ground: &Ground) -> Terrain {
    match ground.koppen.code().as_bytes() {
        [b'E', b'F'] => Terrain::IceCap,
        [b'E', ..] => Terrain::Tundra,
        [b'B', b'W', ..] => Terrain::Desert,
        [b'B', ..] => Terrain::Steppe,
        [b'A', ..] => Terrain::Savanna,
        _ => Terrain::Grassland,
    }
}

pub(super) fn is_still_water(terrain: Terrain) -> bool {
    terrain.is_water() && terrain != Terrain::River
}

impl Shore {
    pub fn is_water(self) -> bool {
        matches!(self, Self::Water { .. })
    }

    /// Applies this edit to a cell's ground, and returns whether the ground changed.
    fn apply(self, ground: &mut Ground) -> bool {
        match self {
            Self::Land { dams: false, .. } if ground.terrain == Terrain::River => return false,
            // Land terrain that was painted on water still has the height of the bed.
            Self::Land { terrain, .. }
                if ground.terrain.is_water() || ground.elevation_m < ground.surface_m =>
            {
                let height_m = ground.surface_m + FREEBOARD_M;
                ground.terrain = if ground.terrain.is_water() { terrain } else { ground.terrain };
                (ground.elevation_m, ground.surface_m) = (height_m, height_m);
            }
            Self::Water { surface_m, depth_m } if !is_still_water(ground.terrain) => {
                ground.terrain = if surface_m == 0.0 { Terrain::Shallows } else { Terrain::Lake };
                ground.surface_m = surface_m.into();
                ground.elevation_m = f64::from(surface_m - depth_m);
            }
            _ => return false,
        }
        true
    }
}

impl WaterEdits {
    pub fn is_empty(&self) -> bool {
        self.shores.is_empty() && self.dry.is_empty()
    }

    /// Applies the edits to one cell, and returns whether it changed. `is_wet` tests a cell's unedited ground.
    pub(super) fn apply(
        &self,
        cell: CellId,
        point: impl FnOnce() -> DVec3,
        ground: &mut Ground,
        mut is_wet: impl FnMut(CellId) -> bool,
    ) -> bool {
        let is_dried = ground.terrain == Terrain::River && self.dry.touches(cell);
        if is_dried {
            (ground.terrain, ground.elevation_m) = (open_land(ground), ground.surface_m);
        }
        let Some((edited, shore)) = self.shores.covering(cell) else { return is_dried };
        // Finer levels get a ragged shore, which keeps inside the edited cells.
        if edited.level() < cell.level() {
            let beside = CellId::holding(warped(point(), edited.level()), edited.level());
            let is_alike = match self.shores.get(beside) {
                Some(other) => other.is_water() == shore.is_water(),
                None => is_wet(beside) == shore.is_water(),
            };
            if !is_alike {
                return is_dried;
            }
        }
        shore.apply(ground) || is_dried
    }

    pub(super) fn apply_all(
        &self,
        rect: LatticeRect,
        samples: &mut Patch<CellSample>,
        is_wet: impl Fn(CellId) -> bool,
    ) {
        let mut wet_cache = FxHashMap::default();
        for pos in rect.positions() {
            let (cell, sample) = (pos.cell(rect.level), samples.at_mut(pos.x, pos.y));
            let is_wet = |other: CellId| *wet_cache.entry(other).or_insert_with(|| is_wet(other));
            if self.apply(cell, || sample.point, &mut sample.ground, is_wet) {
                sample.margins = None;
            }
            for (water, step) in sample.crossings.iter_mut().zip(STEPS) {
                let far = pos.step(step);
                let is_dry = || {
                    far.x.max(far.y) <= rect.level.side()
                        && (self.dry.touches(cell) || self.dry.touches(far.cell(rect.level)))
                };
                if !self.dry.is_empty() && water.flow_m3s != 0.0 && is_dry() {
                    *water = Crossing::default();
                }
            }
        }
    }
}
