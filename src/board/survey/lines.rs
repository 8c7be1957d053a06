//! Realms with their borders, and the lines that the owner has drawn.

use super::state::Survey;
use crate::board::drawn_rivers::left_sides;
use crate::board::{DrawnRivers, SideRiver};
use crate::grid::{CellArray, CellId, CellIndex, Level};
use crate::people::geometry::Cap;
use crate::people::{DrawnKind, DrawnLine, Gazetteer};

/// Gives each cell the realm of its entry in `realm_cells`, and adds borders where realms meet on land.
pub(super) fn add_realms(survey: &mut Survey, people: &Gazetteer, realm_cells: &CellArray<CellId>) {
    let realms = CellArray::from_parallel_fn(&survey.grid, |cell| {
        // The finer levels only add wiggles to a Goldberg grid's borders, at many times the cost.
        let id = realm_cells[cell];
        let id = if survey.grid.as_goldberg().is_some() { id.at_level(Level::BASE) } else { id };
        people.realm_number(id, survey.cells[cell].is_water())
    });
    for (cell, &realm) in realms.iter() {
        survey.cells[cell].realm = realm;
        if realm != 0 && !survey.realm_names.contains_key(&realm) {
            survey
                .realm_names
                .extend(people.feature_by_number(realm).map(|feature| (realm, feature.name)));
        }
        for other in survey.grid.neighbours(cell).filter(|&other| realms[other] < realm) {
            let shows_border = |cell: CellIndex| {
                !survey.cells[cell].is_water()
                    && !people.owner.drawings.erased_borders.touches(realm_cells[cell])
            };
            if shows_border(cell) && shows_border(other) {
                survey.change_side([cell, other], |side, _| side.is_border = true);
            }
        }
    }
}

/// The paths of neighbours that a drawn line follows on the grid, which `caps` cover.
fn paths_of(survey: &Survey, caps: &[Cap], line: &DrawnLine) -> Vec<Vec<CellIndex>> {
    let grid = &survey.grid;
    if grid.as_cells().is_some_and(|cells| cells.level() == line.level()) {
        let cells: Vec<_> = line.cells.iter().map(|&id| grid.of_id(id)).collect();
        return cells
            .split(Option::is_none)
            .map(|run| run.iter().flatten().copied().collect())
            .collect();
    }
    let level = grid.as_cells().map_or(line.level(), |cells| cells.level());
    let courses = caps.iter().flat_map(|&cap| line.courses(cap, level));
    courses.flat_map(|course| survey.trace(&course)).collect()
}

/// Adds a river that the owner has drawn, between its left and its right bank.
fn add_drawn_river(survey: &mut Survey, banks: [CellIndex; 2]) {
    let [left_m, right_m] = banks.map(|bank| survey.cells[bank].ground.surface_m as f32);
    survey.add_river(banks, SideRiver::drawn(true, left_m.min(right_m)));
}

/// Adds the owner's secret roads and trails, or the public ones. They join centres.
pub(super) fn add_drawn_roads(survey: &mut Survey, people: &Gazetteer, are_secret: bool) {
    let lines = people.owner.lines().filter(|line| line.secret == are_secret);
    let roads = Vec::from_iter(lines.filter_map(|line| Some((line, line.kind.road_kind()?))));
    let caps = if roads.is_empty() { Vec::new() } else { survey.covering_caps() };
    for (line, kind) in roads {
        for path in paths_of(survey, &caps, line) {
            survey.add_road(&path, kind);
        }
    }
}

/// Adds the owner's rivers and borders. Each follows the left of the cells that it was drawn through.
pub(super) fn add_drawn_hexsides(survey: &mut Survey, people: &Gazetteer) {
    if people.owner.lines().next().is_none() {
        return;
    }
    let (caps, level) = (survey.covering_caps(), survey.grid.as_cells().map(|cells| cells.level()));
    if let Some(level) = level {
        let middle = caps[0].middle;
        let reach = |cap: &Cap| cap.middle.distance(middle) + cap.radius;
        let cap = Cap { middle, radius: caps.iter().map(reach).fold(0.0, f64::max) };
        for edge in DrawnRivers::new(Some(people), cap, level).edges() {
            if let [Some(left), Some(right)] =
                [edge.cell, edge.other()].map(|id| survey.grid.of_id(id))
            {
                add_drawn_river(survey, [left, right]);
            }
        }
    }
    let is_wanted = |line: &&DrawnLine| {
        line.kind == DrawnKind::Border || (level.is_none() && line.kind == DrawnKind::River)
    };
    for line in people.owner.lines().filter(is_wanted) {
        for path in paths_of(survey, &caps, line) {
            for [right, left] in left_sides(&path, |cell| survey.grid.across_sides(cell)) {
                match line.kind {
                    DrawnKind::River => add_drawn_river(survey, [left, right]),
                    _ => survey.change_side([left, right], |side, _| side.is_border = true),
                }
            }
        }
    }
}
