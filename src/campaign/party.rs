//! The party: where it stands, how long it has been on the way, and what it has seen.

use std::sync::Arc;

use rayon::prelude::*;

use super::limits::{ContentLimit, OverLimit};
use crate::grid::{CellId, CellLayer};
use crate::io::progress::Progress;
use crate::people::land::is_wooded;
use crate::people::{Familiarity, Knowledge};
use crate::sight::sphere::SightOptions;
use crate::world::viewshed::{DEFAULT_EYE_M, Viewshed};
use crate::world::{Ground, World};

/// The height that woods add to the ground when they block the view.
const CANOPY_M: f64 = 25.0;
const MAX_SIGHT_HEXES: u32 = 100;
/// The distance between viewpoints along a trip, where hexes are smaller than this.
const VIEWPOINT_SPACING_KM: f64 = 1.5;
const VIEWPOINTS_AT_ONCE: usize = 8;
pub(crate) const MAX_DAYS: f64 = 1e9;

#[derive(Clone)]
pub(crate) struct Party {
    /// Where the party stands. It is on the same level as the cells in `known`.
    pub cell: CellId,
    pub days: f64,
    pub known: Arc<Knowledge>,
}

impl PartialEq for Party {
    fn eq(&self, other: &Self) -> bool {
        (self.cell, self.days) == (other.cell, other.days)
            && (Arc::ptr_eq(&self.known, &other.known) || self.known.cells() == other.known.cells())
    }
}

/// The cells that are visible from `cell`. There are none from inside a wood.
fn seen_from(world: &World, cell: CellId) -> Vec<CellId> {
    let radius_m = world.settings().radius_km() * 1000.0;
    let options = SightOptions { radius_m, eye_m: DEFAULT_EYE_M, target_m: DEFAULT_EYE_M };
    let height_m =
        |ground: &Ground| ground.surface_m + if is_wooded(ground.terrain) { CANOPY_M } else { 0.0 };
    match Viewshed::new(world, options, cell, Some(MAX_SIGHT_HEXES)) {
        Ok(view) if !is_wooded(world.ground(cell).terrain) => {
            view.field_over(world, height_m, |_| true)
        }
        _ => Vec::new(),
    }
}

/// A journey that the party has made, with the cells that it saw on the way.
pub(crate) struct Trip {
    /// The cells that were visited, in order. There is at least one.
    cells: Vec<CellId>,
    days: f64,
    seen: Vec<CellId>,
}

impl Trip {
    /// Finds what is seen along `cells`, which always includes their neighbours. Returns `None` if cancelled.
    pub fn new(world: &World, cells: Vec<CellId>, days: f64, progress: &Progress) -> Option<Self> {
        let hex_km = cells[0].level().spacing_km(world.settings().radius_km());
        let stride = (VIEWPOINT_SPACING_KM / hex_km).max(1.0) as usize;
        let viewpoints: Vec<CellId> = cells.iter().rev().step_by(stride).copied().collect();
        let mut seen: Vec<CellId> = cells.iter().flat_map(|cell| cell.neighbours()).collect();
        for (k, batch) in viewpoints.chunks(VIEWPOINTS_AT_ONCE).enumerate() {
            let fraction = VIEWPOINTS_AT_ONCE as f32 * k as f32 / viewpoints.len() as f32;
            progress.report(fraction).then_some(())?;
            seen.par_extend(batch.par_iter().flat_map_iter(|&cell| seen_from(world, cell)));
            seen.sort_unstable();
            seen.dedup();
        }
        Some(Self { cells, days, seen })
    }

    pub fn end(&self) -> CellId {
        self.cells[self.cells.len() - 1]
    }
}

impl Party {
    /// A party that knows no cells yet, not even its own.
    pub fn new(cell: CellId) -> Self {
        let known = Arc::new(Knowledge::new(cell.level(), CellLayer::default()));
        Self { cell, days: 0.0, known }
    }

    /// The party at the end of a trip, which must be on the party's level.
    pub fn after(&self, trip: &Trip) -> Result<Self, OverLimit> {
        let seen = trip.seen.iter().map(|&cell| (cell, Familiarity::Seen));
        let visited = trip.cells.iter().map(|&cell| (cell, Familiarity::Visited));
        let moved =
            Self { cell: trip.end(), days: (self.days + trip.days).min(MAX_DAYS), ..self.clone() };
        moved.with(self.known.changed(seen.chain(visited), Ord::max))
    }

    /// The party with its familiarity with `cells` set by hand. They must be on the party's level.
    pub fn with_familiarity(
        &self,
        cells: &[CellId],
        known: Familiarity,
    ) -> Result<Self, OverLimit> {
        self.with(self.known.changed(cells.iter().map(|&cell| (cell, known)), |_, new| new))
    }

    fn with(&self, known: Knowledge) -> Result<Self, OverLimit> {
        ContentLimit::KNOWN_HEXES.check(known.cells().len())?;
        Ok(Self { known: Arc::new(known), ..*self })
    }

    /// The number of the current day, counting from 1.
    pub fn day(&self) -> i64 {
        self.days as i64 + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Level;
    use crate::world::{Recipe, Settings, Terrain};

    #[test]
    fn the_party_sees_much_from_a_peak_and_little_in_a_gorge_or_a_forest() {
        let world = World::new(&Settings::default());
        let height_m = |cell: &CellId| world.ground(*cell).surface_m as i64;
        let range =
            Level::clamped(6).cells().max_by_key(height_m).unwrap().at_level(Level::clamped(12));
        let near = || range.rings().take(12).flatten();
        let [peak, gorge] =
            [near().max_by_key(height_m), near().min_by_key(height_m)].map(Option::unwrap);
        let known = |world: &World, cell: CellId| {
            let trip = Trip::new(world, vec![cell], 0.0, &Progress::default()).unwrap();
            Party::new(cell).after(&trip).unwrap().known
        };
        let [from_peak, from_gorge] = [peak, gorge].map(|cell| known(&world, cell).cells().len());
        assert!(from_peak > 500 && from_peak > 5 * from_gorge, "{from_peak} {from_gorge}");

        let set_cells = Arc::new([(peak, Terrain::Forest)].into());
        let wooded = World::of(&Recipe { set_cells, ..world.recipe().clone() }, Some(&world));
        let in_forest = known(&wooded, peak);
        assert_eq!(in_forest.cells().len(), 7);
        assert_eq!(
            [peak, peak.neighbours()[0]].map(|cell| in_forest.of(cell)),
            [Familiarity::Visited, Familiarity::Seen]
        );
        let fields = [&world, &wooded].map(|world| {
            let options = SightOptions { radius_m: 6_371_000.0, eye_m: 2.0, target_m: 2.0 };
            Viewshed::new(world, options, peak, Some(30)).unwrap().field(world, |_| true)
        });
        assert_eq!(fields[0], fields[1], "woods block only the party's view");
    }
}
