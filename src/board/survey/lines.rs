//! Realms with their borders, and the lines that the owner has drawn.

use super::state::Survey;
use crate::board::{RiverSize, SideRiver};
use crate::grid::{CellArray, CellId, CellIndex, Grid, Level, Tiling};
use crate::people::geometry::Cap;
use crate::people::{DrawnKind, DrawnLine, Familiarity, Gazetteer};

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
                    && people.knows(survey.grid.point(cell), Familiarity::Visited)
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

/// The sides along the left of a path, each as its cell on the path and the cell beyond. They form an unbroken line.
fn left_sides(grid: &Grid, path: &[CellIndex]) -> Vec<[CellIndex; 2]> {
    let mut sides = Vec::new();
    for (k, &cell) in path.iter().enumerate() {
        let around = grid.across_sides(cell);
        let toward = |k: Option<usize>| grid.side_toward(cell, *path.get(k?)?);
        // At an end, the path is taken to run straight on.
        let (ahead, behind) = match (toward(Some(k + 1)), toward(k.checked_sub(1))) {
            (Some(ahead), behind) => (ahead, behind.unwrap_or(ahead + 3)),
            (None, Some(behind)) => (behind + around.len() - 3, behind),
            (None, None) => continue,
        };
        let left = (ahead + 1..).map(|side| side % around.len());
        let left =
            left.take_while(|&side| side != behind % around.len() && side != ahead % around.len());
        sides.extend(left.filter_map(|side| Some([cell, around[side]?])));
    }
    sides
}

/// Adds the owner's lines. A road joins centres, and a river or a border follows the left of the cells that it was
/// drawn through.
pub(super) fn add_drawn_lines(survey: &mut Survey, people: &Gazetteer) {
    let caps = survey.covering_caps();
    for line in people.owner.lines() {
        let needed =
            if line.kind == DrawnKind::River { Familiarity::Seen } else { Familiarity::Visited };
        for path in paths_of(survey, &caps, line) {
            let mut pairs = match line.kind.road_kind() {
                Some(_) => path.windows(2).map(|step| [step[0], step[1]]).collect(),
                None => left_sides(&survey.grid, &path),
            };
            pairs.retain(|pair| {
                pair.iter().all(|&cell| people.knows(survey.grid.point(cell), needed))
            });
            for pair in pairs {
                match (line.kind, line.kind.road_kind()) {
                    (_, Some(kind)) => survey.add_road(&pair, kind),
                    (DrawnKind::River, _) => {
                        let [left_m, right_m] =
                            pair.map(|bank| survey.cells[bank].ground.surface_m as f32);
                        let (size, surface_m) = (RiverSize::Medium, left_m.min(right_m));
                        survey.add_river(
                            pair,
                            SideRiver { size, is_anticlockwise: false, flow_m3s: 0.0, surface_m },
                        );
                    }
                    _ => survey.change_side(pair, |side, _| side.is_border = true),
                }
            }
        }
    }
}
