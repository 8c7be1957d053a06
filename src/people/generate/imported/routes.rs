//! Lays an imported map's routes on the base level, each inside a corridor around its drawn course.

use rustc_hash::FxHashSet;

use super::towns::TownSites;
use crate::grid::{CellId, Level};
use crate::people::generate::base_map::{BaseMap, cell_id};
use crate::people::generate::highways::edges_along;
use crate::people::geometry::Edge;
use crate::people::imported::ImportedRoute;
use crate::people::local::{Router, Travel};
use crate::people::{RoadKind, straight_line};
use crate::world::Seed;

/// The corridor's half-width for a road and for a sea lane, in cells. A lane needs room to round the redrawn coast.
const CORRIDOR_CELLS: [usize; 2] = [1, 3];

/// Returns each route's cells, from town to town, or `None` if it finds no way.
pub(super) fn lay(
    map: &BaseMap,
    seed: Seed,
    routes: &[ImportedRoute],
    sites: &TownSites,
) -> Vec<Option<Vec<CellId>>> {
    let mut paved = FxHashSet::<Edge>::default();
    let lay = |route: &ImportedRoute| {
        let [from, to] = route.ends.map(|town| sites.cells[town].map(cell_id));
        let (from, to) = (from?, to?);
        let travel = if route.kind == RoadKind::Lane { Travel::Sea } else { Travel::Land };
        let drawn = route.course.iter().map(|&point| CellId::holding(point, Level::BASE));
        let stops = Vec::from_iter([from].into_iter().chain(drawn).chain([to]));
        let course = stops.windows(2).flat_map(|leg| straight_line(leg[0], leg[1]));
        let corridor = FxHashSet::from_iter(
            course
                .flat_map(|cell| cell.rings().take(1 + CORRIDOR_CELLS[travel as usize]).flatten()),
        );
        let land_at = |cell: CellId| {
            let is_open = travel == Travel::Land
                || map.is_sea(cell.index() as usize)
                || [from, to].contains(&cell);
            (is_open && corridor.contains(&cell)).then(|| map.lands[cell.index() as usize])
        };
        let is_paved = |edge: Edge| travel == Travel::Land && paved.contains(&edge);
        let cells = Router { travel, seed }.route(from, to, land_at, is_paved)?;
        if travel == Travel::Land {
            paved.extend(edges_along(&cells));
        }
        // A lane between neighbouring towns would cross no sea.
        (travel == Travel::Land || cells.len() != 2).then_some(cells)
    };
    routes.iter().map(lay).collect()
}
