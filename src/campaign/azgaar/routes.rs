//! Cuts an export's network of routes into links from town to town, which is how a world stores its routes.

use std::collections::{BTreeMap, VecDeque};

use super::json::Route;
use super::map::{MapCell, Town, TownRoute};
use crate::people::RoadKind;

/// In an export that has no list of routes, a cell with this score or more has a main road.
const MAIN_ROAD_SCORE: u32 = 5;
/// The most routes that are followed out of one cell.
const MAX_FORKS: usize = 32;

/// For each cell, the cells that a route leads to from it, and the kind of that route.
type Network = Vec<Vec<(usize, RoadKind)>>;

/// The links on land and then those at sea, from the listed routes or else from the cells' road scores.
pub(super) fn between_towns(
    cells: &[MapCell],
    towns: &[Town],
    listed: Option<&[Route]>,
    scores: &[u32],
) -> Vec<TownRoute> {
    let is_land = |cell: usize| cells[cell].height_m().is_some();
    let mut networks: [Network; 2] = [(); 2].map(|()| vec![Vec::new(); cells.len()]);
    let mut join = |a: usize, b: usize, kind: RoadKind| {
        let network = &mut networks[usize::from(kind == RoadKind::Lane)];
        if a != b && !network[a].contains(&(b, kind)) && network[a].len() < MAX_FORKS {
            network[a].push((b, kind));
            network[b].push((a, kind));
        }
    };
    if let Some(routes) = listed {
        for route in routes {
            let course = Vec::from_iter(
                route.points.0.iter().map(|point| point.2).filter(|&cell| cell < cells.len()),
            );
            let is_at_sea =
                2 * course.iter().filter(|&&cell| !is_land(cell)).count() > course.len();
            let kind = match route.group.as_str() {
                "searoutes" => RoadKind::Lane,
                "roads" => RoadKind::Highway,
                _ if is_at_sea => RoadKind::Lane,
                _ => RoadKind::Road,
            };
            course.windows(2).for_each(|step| join(step[0], step[1], kind));
        }
    } else {
        let (mut is_town, mut is_port) = (vec![false; cells.len()], vec![false; cells.len()]);
        for town in towns {
            (is_town[town.cell], is_port[town.cell]) = (true, town.is_port);
        }
        for a in (0..cells.len()).filter(|&cell| scores[cell] > 0) {
            for b in cells[a].neighbours.iter().map(|&other| other as usize) {
                let is_sailed = |cell: usize| is_port[cell] || (!is_land(cell) && scores[cell] > 0);
                match scores[a].min(scores[b]) {
                    _ if !is_land(a) && is_sailed(b) => join(a, b, RoadKind::Lane),
                    _ if !is_land(a) || !is_land(b) => {}
                    MAIN_ROAD_SCORE.. => join(a, b, RoadKind::Highway),
                    0 if !is_town[b] => {}
                    _ => join(a, b, RoadKind::Road),
                }
            }
        }
    }
    let mut links = Vec::from_iter(networks.iter().flat_map(|network| links(network, towns)));
    // Main roads are laid first, so that lesser ones join them.
    links.sort_by_key(|link| link.kind != RoadKind::Highway);
    links
}

/// Searches outward from all the towns at once. Wherever two searches meet, their paths make a link.
fn links(network: &Network, towns: &[Town]) -> Vec<TownRoute> {
    // For each cell that is reached: its town, and the cell that it was reached from.
    let mut reached: Vec<Option<(usize, Option<usize>)>> = vec![None; network.len()];
    for (index, town) in towns.iter().enumerate() {
        reached[town.cell].get_or_insert((index, None));
    }
    let (mut next, mut meetings) =
        (VecDeque::from_iter(towns.iter().map(|town| town.cell)), BTreeMap::new());
    while let Some(cell) = next.pop_front() {
        let Some((town, _)) = reached[cell] else { continue };
        for &(other, kind) in &network[cell] {
            match reached[other] {
                None => {
                    reached[other] = Some((town, Some(cell)));
                    next.push_back(other);
                }
                Some((other_town, _)) if town < other_town => {
                    let meeting =
                        meetings.entry([town, other_town]).or_insert((kind, [cell, other]));
                    *meeting = if kind > meeting.0 { (kind, [cell, other]) } else { *meeting };
                }
                Some(_) => {}
            }
        }
    }
    let to_town = |cell: usize| std::iter::successors(Some(cell), |&cell| reached[cell]?.1);
    let link = |(ends, (kind, [near, far])): ([usize; 2], (RoadKind, [usize; 2]))| {
        let mut cells = Vec::from_iter(to_town(near));
        cells.reverse();
        cells.extend(to_town(far));
        TownRoute { kind, ends, cells }
    };
    meetings.into_iter().map(link).collect()
}
