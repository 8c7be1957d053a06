//! The margin that is surveyed with a region of a fine level: the cells around it that can affect its summaries.

use rustc_hash::FxHashSet;

use super::place_rules::PlaceRules;
use super::roads::MAX_SIDE_ROAD_STEPS;
use super::state::{BoardSource, SurveyScope};
use crate::grid::{CellId, CellSet, Level};
use crate::people::geometry::Cap;

/// A side road reaches a cell from one place and ends at another, whose choice depends on its neighbours, and which
/// may have moved ashore.
const SIDE_ROAD_STEPS: usize = 2 * MAX_SIDE_ROAD_STEPS + 3;
/// A place may move ashore from the next cell, to whichever of that cell's neighbours is nearest.
const PLACE_STEPS: usize = 2;

fn has_places(source: &BoardSource<'_>) -> bool {
    matches!(source.scope, SurveyScope::Travel | SurveyScope::Everything)
}

/// Whether generated places are thinned and get side roads on a level, so that every region needs the widest margin.
pub(in crate::board) fn has_wide_margin(source: &BoardSource<'_>, level: Level) -> bool {
    let rules =
        source.people.map(|people| PlaceRules::new(Some(level), people.owner.place_density));
    has_places(source) && rules.is_some_and(|rules| !rules.keeps_all_roads())
}

/// Whether a side road from one of the owner's markers or edited places could reach some cells.
fn has_owners_place_near(source: &BoardSource<'_>, cells: &[CellId]) -> bool {
    let level = cells[0].level();
    let cap = Cap::around(&Vec::from_iter(cells.iter().map(|cell| cell.point())))
        .grown(SIDE_ROAD_STEPS as f64 * level.spacing_rad());
    // A place stands within two cells of the one in which it was chosen.
    let is_near = |cell: CellId| cap.grown(2.0 * cell.level().spacing_rad()).holds(cell.point());
    let edited = source
        .people
        .iter()
        .flat_map(|people| people.owner.edits.keys().filter_map(|&id| people.feature(id)));
    let edited =
        edited.filter(|feature| feature.kind.is_site()).map(|feature| feature.site.first_cell());
    source.markers.iter().map(|marker| marker.cell).chain(edited).any(is_near)
}

/// A set of cells of a fine level, with its margin.
pub(super) fn with_margin(cells: &CellSet, source: &BoardSource<'_>) -> CellSet {
    let mut ring: Vec<CellId> = cells.cells().collect();
    let mut all = FxHashSet::from_iter(ring.iter().copied());
    let steps = match has_places(source) {
        true if has_wide_margin(source, cells.level()) || has_owners_place_near(source, &ring) => {
            SIDE_ROAD_STEPS
        }
        true => PLACE_STEPS,
        false => 1,
    };
    for _ in 0..steps {
        let around = ring.iter().flat_map(|cell| cell.neighbours());
        ring = around.filter(|&cell| all.insert(cell)).collect();
    }
    let mut all = Vec::from_iter(all);
    all.sort_unstable();
    CellSet::listed(all.into_iter()).expect("a set is never empty")
}
