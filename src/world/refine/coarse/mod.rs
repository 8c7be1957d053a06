//! Levels 0 to 6, which summarise the base level.

mod base_level;
mod rivers;
mod summary;

use std::sync::OnceLock;

use glam::DVec3;

pub(in crate::world) use base_level::BaseCell;
pub(super) use base_level::BaseLevel;
use rivers::CoarseRivers;

use super::set_cells::{self, SetTerrain};
use crate::grid::{CellId, LatticeRect, Level, Patch, STEPS};
use crate::world::base::Crossing;
use crate::world::{CellSample, Ground, SetCells, Terrain};

const LEVELS: usize = Level::BASE.get() as usize;

/// The coarse levels' ground and rivers. Each level is computed on first use.
#[derive(Default)]
pub(super) struct CoarseCache {
    base_terrains: OnceLock<Vec<Terrain>>,
    summaries: [OnceLock<Vec<Ground>>; LEVELS],
    rivers: [OnceLock<CoarseRivers>; LEVELS],
}

pub(super) struct CoarseLevels<'a> {
    pub base: &'a dyn BaseLevel,
    pub cache: &'a CoarseCache,
    pub set_cells: &'a SetCells,
}

impl CoarseLevels<'_> {
    pub fn samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        let level = rect.level;
        let rivers = self.cache.rivers[usize::from(level.get())].get_or_init(|| {
            CoarseRivers::new(self.base, level, |cell| self.summary(cell).terrain.is_water())
        });
        Patch::from_fn(rect, |pos| {
            let cell = pos.cell(level);
            let point = self.base.cell(cell.at_level(Level::BASE)).point;
            let summary = self.summary(cell);
            // A painted cell of a finer level shows if it covers this cell's centre.
            let set = (self.set_cells.get(&cell).copied())
                .or_else(|| self.set_terrain_at(point)?.on(summary.terrain.is_water()));
            CellSample {
                point,
                margins: None,
                ground: Ground { terrain: set.unwrap_or(summary.terrain), ..summary },
                crossings: [0, 1, 2].map(|step| match rect.holds(pos.step(STEPS[step])) {
                    true => rivers.crossing(level, pos, step),
                    false => Crossing::default(),
                }),
            }
        })
    }

    /// Returns the ground of a cell, ignoring painted terrain.
    fn summary(&self, cell: CellId) -> Ground {
        let summarise = || {
            let terrains = self.cache.base_terrains.get_or_init(|| self.base.terrains());
            summary::summarise(self.base, terrains, cell.level())
        };
        self.cache.summaries[usize::from(cell.level().get())].get_or_init(summarise)
            [cell.index() as usize]
    }

    /// Returns the terrain that is painted over a point, on the base level or a coarser one.
    pub fn set_terrain_at(&self, point: DVec3) -> Option<SetTerrain> {
        let (cell, terrain) = set_cells::painted_cell_at(self.set_cells, point, Level::BASE)?;
        let on_water = match cell.level() {
            Level::BASE => self.base.cell(cell).is_wet(),
            _ => self.summary(cell).terrain.is_water(),
        };
        Some(SetTerrain::new(terrain, on_water))
    }
}
