//! Thins the generated places by rank and spacing.
//!
//! A place of a thinned rank stays if it outranks those in the cells around it (Matérn's second hard-core process), which
//! leaves at most one cell in seven. Only a settlement that was chosen in the middle of its cell competes. Lone sites
//! compete among themselves, so that one that the players do not know leaves no gap among the villages. A density under
//! 1 drops some of the winners at random, and one over 1 adds some of the losers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{Candidate, CellCertainty, Standing};
use super::place_rules::PlaceRules;
use super::state::Survey;
use crate::grid::CellIndex;
use crate::people::PlaceKind;

/// At a density of 1, a coarse grid shows about one place to this many cells of land.
const LAND_CELLS_PER_PLACE: f32 = 8.0;
/// At a density of 1 on a coarse grid, a place may displace a lesser one that is up to this many steps away.
const MAX_DISPLACING_STEPS: f32 = 3.0;
/// Each unit of density over 1 adds this fraction of the losers, which makes about one more place in eight cells.
const LOSERS_PER_DENSITY: f32 = 0.5;
/// On a level whose cells hold several villages each, this fraction of the usual number of lone sites and losers stays.
const CROWDED_FRACTIONS: [f32; 2] = [0.45, 0.16];

/// The generated places that stay.
pub(super) struct Thinned<'a> {
    pub shown: Vec<&'a Candidate>,
    settled: BTreeMap<CellIndex, &'a Candidate>,
    settled_cells_shown: BTreeSet<CellIndex>,
    /// For each cell whose place a coarse grid had no room for, the cell of the place that displaced it.
    displaced: BTreeMap<CellIndex, CellIndex>,
}

/// The best of some candidates in each cell. Nothing but a settlement that is at least as great displaces a town or a city.
/// A generated place that is deserted displaces none that is lived in, so a survey for travel can leave it out.
pub(super) fn best_by_cell<'a>(
    candidates: impl Iterator<Item = &'a Candidate>,
) -> BTreeMap<CellIndex, &'a Candidate> {
    let mut sorted = Vec::from_iter(candidates);
    sorted.sort_by_key(|candidate| {
        let greatness = Reverse(candidate.place.kind.min(PlaceKind::Village));
        (greatness, candidate.priority.standing, candidate.is_lived_in(), candidate.priority)
    });
    sorted.into_iter().map(|candidate| (candidate.cell, candidate)).collect()
}

/// The cell of the best of some candidates, among a cell and its neighbours.
fn leader(survey: &Survey, among: &BTreeMap<CellIndex, &Candidate>, cell: CellIndex) -> CellIndex {
    let near = survey.grid.neighbours(cell).chain([cell]).filter(|other| among.contains_key(other));
    near.max_by_key(|other| among[other].priority).unwrap_or(cell)
}

impl<'a> Thinned<'a> {
    /// `candidates` are settlements and lone sites.
    pub fn new(survey: &Survey, rules: PlaceRules, candidates: &'a [Candidate]) -> Self {
        let is_lone = |candidate: &&Candidate| candidate.place.kind.is_lone_site();
        let competes = |candidate: &&Candidate| {
            !is_lone(candidate) && candidate.certainty == CellCertainty::Exact
        };
        let settled = best_by_cell(candidates.iter().filter(competes));
        let lone = best_by_cell(candidates.iter().filter(is_lone));
        let is_shown = |candidate: &&Candidate| {
            let rivals = if is_lone(candidate) { &lone } else { &settled };
            let best = rivals.get(&leader(survey, rivals, candidate.cell));
            let wins = best.is_some_and(|best| best.priority == candidate.priority);
            let is_crowded = candidate.certainty == CellCertainty::Rough;
            let [of_winners, of_losers] = if is_crowded { CROWDED_FRACTIONS } else { [1.0; 2] };
            let fraction = match wins {
                true if rules.fine_level.is_none() => 1.0,
                true => of_winners * rules.density,
                false => of_losers * LOSERS_PER_DENSITY * (rules.density - 1.0),
            };
            candidate.priority.standing > Standing::Thinned || candidate.priority.luck() < fraction
        };
        let mut shown = Vec::from_iter(candidates.iter().filter(is_shown));
        let mut displaced = BTreeMap::new();
        if rules.fine_level.is_none() {
            let mut by_cell = best_by_cell(shown.into_iter());
            displaced = thin_to_share(survey, rules.density, &mut by_cell);
            shown = by_cell.into_values().collect();
        }
        let settled_cells_shown =
            shown.iter().copied().filter(competes).map(|candidate| candidate.cell).collect();
        Self { shown, settled, settled_cells_shown, displaced }
    }

    /// The cell of the settlement that is shown in place of one in `cell`.
    pub fn hub_of(&self, survey: &Survey, cell: CellIndex) -> CellIndex {
        let step = |cell: &CellIndex| {
            let next = self
                .displaced
                .get(cell)
                .copied()
                .unwrap_or_else(|| leader(survey, &self.settled, *cell));
            (next != *cell && !self.settled_cells_shown.contains(cell)).then_some(next)
        };
        std::iter::successors(Some(cell), step).last().unwrap_or(cell)
    }
}

/// Drops the least cities of a coarse grid until they have the density. A coast has few cells around each place, so the
/// first thinning leaves too many there. A city stays if no greater one is near it by land. Returns the cell of each
/// dropped city, with the cell of the one that displaced it.
fn thin_to_share(
    survey: &Survey,
    density: f32,
    shown: &mut BTreeMap<CellIndex, &Candidate>,
) -> BTreeMap<CellIndex, CellIndex> {
    let land_cells = survey.cells.as_slice().iter().filter(|cell| !cell.is_water()).count();
    let wanted = (density * land_cells as f32 / LAND_CELLS_PER_PLACE) as usize;
    let max_steps = f64::from(MAX_DISPLACING_STEPS / density.clamp(0.1, 1.0).sqrt());
    let mut least_first =
        Vec::from_iter(shown.iter().map(|(&cell, candidate)| (candidate.priority, cell)));
    least_first.sort_unstable();
    let mut displaced = BTreeMap::new();
    for (priority, cell) in least_first {
        if shown.len() <= wanted {
            break;
        }
        let by_land = |_, next: CellIndex| (!survey.cells[next].is_water()).then_some(1.0);
        let is_greater =
            |other: CellIndex, _| shown.get(&other).is_some_and(|rival| rival.priority > priority);
        if let Ok(Some(path)) = survey.grid.search(cell, max_steps, by_land, is_greater) {
            shown.remove(&cell);
            displaced.extend(path.cells.last().map(|&greater| (cell, greater)));
        }
    }
    displaced
}
