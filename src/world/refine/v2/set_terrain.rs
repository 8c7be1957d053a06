//! Painted terrain, applied over the finished ground. It is not part of what is cached, so worlds that differ
//! only in their painted cells share everything else.

use super::levels::ValleyRefiner;
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch};
use crate::world::refine::coarse::CoarseLevels;
use crate::world::refine::set_cells::{self, SetTerrain};
use crate::world::{CellSample, Ground, Terrain};

/// How far each level moves a border between painted terrains, in cells.
const BORDER_NOISE: f32 = 0.7;

/// The painted terrain that reaches a cell, from its own level or a coarser one.
#[derive(Clone, Copy)]
struct Inherited {
    terrain: Option<SetTerrain>,
    /// The distance to differently painted ground, in cells of this level, up to 1.
    border_distance: f32,
}

const UNSET: Inherited = Inherited { terrain: None, border_distance: 1.0 };

impl Inherited {
    /// Returns the painted terrain that replaces this ground's terrain, if any.
    fn over(&self, ground: &Ground) -> Option<Terrain> {
        self.terrain?.on(ground.terrain.is_water())
    }
}

impl ValleyRefiner {
    /// Returns the cells of a rectangle on the base level or a finer one.
    pub fn samples(&self, rect: LatticeRect, coarse: &CoarseLevels<'_>) -> Patch<CellSample> {
        let mut samples = self.unset_samples(rect);
        if let Some(inherited) = self.inherited(rect, coarse) {
            for pos in rect.positions() {
                let sample = samples.at_mut(pos.x, pos.y);
                if let Some(terrain) = inherited.at(pos.x, pos.y).over(&sample.ground) {
                    (sample.ground.terrain, sample.margins) = (terrain, None);
                }
            }
        }
        samples
    }

    /// Returns the ground of one cell, through a cache of recently read blocks.
    pub fn ground(&self, cell: CellId, coarse: &CoarseLevels<'_>) -> Ground {
        let mut ground = self.unset_ground(cell);
        if let Some(inherited) = self.inherited(LatticeRect::of_cell(cell), coarse) {
            ground.terrain = inherited.values()[0].over(&ground).unwrap_or(ground.terrain);
        }
        ground
    }

    /// Returns the painted terrain that each cell of a rectangle inherits, or `None` if there is none nearby.
    fn inherited(&self, rect: LatticeRect, coarse: &CoarseLevels<'_>) -> Option<Patch<Inherited>> {
        let level = rect.level;
        if coarse.set_cells.is_empty() {
            return None;
        }
        let mut patch = if level == Level::BASE {
            let set_at =
                |pos: LatticePos| coarse.set_terrain_at(coarse.base.cell(pos.cell(level)).point);
            Patch::from_fn(rect, |pos| Inherited { terrain: set_at(pos), ..UNSET })
        } else {
            match self.inherited(rect.coarser(), coarse) {
                Some(coarser) => Patch::from_fn(rect, |pos| self.split(&coarser, pos, level)),
                None if set_cells::any_on(coarse.set_cells, level) => {
                    Patch::from_fn(rect, |_| UNSET)
                }
                None => return None,
            }
        };
        if level > Level::BASE && set_cells::any_on(coarse.set_cells, level) {
            for pos in rect.positions() {
                let cell = pos.cell(level);
                if let Some(&terrain) = coarse.set_cells.get(&cell) {
                    let terrain =
                        Some(SetTerrain::new(terrain, self.unset_ground(cell).terrain.is_water()));
                    *patch.at_mut(pos.x, pos.y) = Inherited { terrain, ..UNSET };
                }
            }
        }
        // Unpainted cells near a painted one carry a border distance, which finer levels need too.
        let matters = |cell: &Inherited| cell.terrain.is_some() || cell.border_distance < 1.0;
        rect.positions().any(|pos| matters(patch.at(pos.x, pos.y))).then_some(patch)
    }

    /// Returns what a cell inherits from the coarser level. Borders barely move, so painted cells keep their area.
    fn split(&self, coarser: &Patch<Inherited>, pos: LatticePos, level: Level) -> Inherited {
        let ends = [(pos.x / 2, pos.y / 2), ((pos.x + 1) / 2, (pos.y + 1) / 2)];
        let [mut a, mut b] = ends.map(|(x, y)| *coarser.at(x, y));
        if a.terrain == b.terrain {
            return Inherited {
                border_distance: (a.border_distance + b.border_distance).min(1.0),
                ..a
            };
        }
        // The order of the ends differs between the two sides of a seam.
        if a.terrain.map(SetTerrain::code) > b.terrain.map(SetTerrain::code) {
            std::mem::swap(&mut a, &mut b);
        }
        let noise = self.seed.mix(pos.cell(level).to_bits()).signed_units()[0] as f32;
        let a_advantage = a.border_distance - b.border_distance + BORDER_NOISE * noise;
        Inherited {
            terrain: if a_advantage < 0.0 { b.terrain } else { a.terrain },
            border_distance: a_advantage.abs().min(1.0),
        }
    }
}
