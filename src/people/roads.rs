//! Traces the road network into the longest possible polylines, and smooths the lattice's corners out of them.

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::chunk::Chunk;
use super::feature::{Feature, PlaceId, Rank, Site};
use super::geometry::{Cap, Edge, apart, km, smoothed};
use super::local::{Link, RoadNode, Router, Travel, VILLAGE_LEVEL};
use super::{Familiarity, Gazetteer, PlaceEdit, PlaceKind, RoadKind};
use crate::ValueError;
use crate::grid::{CellId, Level, Region, exact};
use crate::world::Terrain;

/// How many passes of a 1-2-1 filter smooth a road.
const SMOOTHING_PASSES: u8 = 2;
/// The widest river that a road bridges. Wider water is crossed by ferry.
const MAX_BRIDGE_RAD: f64 = km(0.75);
/// A settlement that the owner has moved gets a track to the nearest settlement within this distance.
const MAX_TRACK_RAD: f64 = km(60.0);
/// The track to a moved settlement is refined in legs of this many cells of the next coarser level.
const TRACK_LEG_CELLS: usize = 6;
/// The longest side of a region on levels 9 to 11, in hexes. It doubles on each finer level.
const MAX_REGION_HEXES: u32 = 201;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Road {
    pub kind: RoadKind,
    /// The cells in which the places at the road's ends were chosen. The owner's roads have none.
    pub ends: Option<[CellId; 2]>,
    /// A path of adjacent cells.
    pub cells: Vec<CellId>,
    /// The smoothed position of the road in each cell.
    pub points: Vec<DVec3>,
}

impl Road {
    /// Splits the road into its runs of two or more cells that pass `keeps`.
    fn parts(&self, keeps: impl Fn(CellId) -> bool) -> Vec<Self> {
        let steps: Vec<(CellId, DVec3)> =
            self.cells.iter().copied().zip(self.points.iter().copied()).collect();
        let part = |run: &[(CellId, DVec3)]| {
            let (cells, points) = run.iter().copied().unzip();
            Self { cells, points, ..*self }
        };
        steps.split(|step| !keeps(step.0)).filter(|run| run.len() > 1).map(part).collect()
    }
}

struct RoadTracer<'a> {
    people: &'a Gazetteer,
    travel: Travel,
    smoothed: FxHashMap<(CellId, u8), DVec3>,
}

impl RoadTracer<'_> {
    fn node(&self, cell: CellId) -> Option<RoadNode> {
        self.people.generated.network_at(self.travel, cell)
    }

    /// The road's position in a cell after `passes` smoothing passes. A junction moves with its most important
    /// road. Places and river crossings stay fixed.
    fn point(&mut self, cell: CellId, passes: u8) -> DVec3 {
        if let Some(&known) = self.smoothed.get(&(cell, passes)) {
            return known;
        }
        let Some(node) = self.node(cell) else { return cell.point() };
        let top_kind = node.links.iter().flatten().map(|link| link.kind).max();
        let main = node.edges(cell).filter(|(_, link)| Some(link.kind) == top_kind);
        let main: Vec<Edge> = main.map(|(edge, _)| edge).collect();
        let is_fixed =
            node.stop.is_some() || node.links.iter().flatten().any(|link| link.is_crossing);
        let point = match main[..] {
            [back, on] if passes > 0 && !is_fixed => {
                let [a, b, c] =
                    [back.other(), cell, on.other()].map(|cell| self.point(cell, passes - 1));
                exact::normalize(a + b * 2.0 + c)
            }
            _ => node.point,
        };
        self.smoothed.insert((cell, passes), point);
        point
    }

    /// The roads that have a wanted cell in `cap`. Each ends at a place, at a fork, or one cell beyond the cap.
    fn roads(&mut self, cap: Cap, level: Level, is_wanted: &impl Fn(CellId) -> bool) -> Vec<Road> {
        let mut starts: Vec<(Edge, Link)> = Vec::new();
        let mut inside = FxHashSet::default();
        let (generated, travel) = (&self.people.generated, self.travel);
        let nodes: Vec<(CellId, RoadNode)> = Chunk::touching(cap, level)
            .into_par_iter()
            .flat_map_iter(|chunk| generated.network(travel, chunk, |point| cap.holds(point)))
            .collect();
        for (cell, node) in nodes.into_iter().filter(|&(cell, _)| is_wanted(cell)) {
            inside.insert(cell);
            starts.extend(node.edges(cell));
        }
        starts.retain(|(_, link)| !self.people.is_hidden_road(link));
        starts.sort_unstable();
        let (mut done, mut roads) = (FxHashSet::default(), Vec::new());
        for (first, link) in starts {
            if !done.insert(first) {
                continue;
            }
            done.insert(first.reversed());
            let mut follow = |mut edge: Edge| {
                let mut cells = vec![edge.other()];
                while let Some(next) = self
                    .onward(edge, link)
                    .filter(|&next| inside.contains(&next.cell) && done.insert(next))
                {
                    done.insert(next.reversed());
                    cells.push(next.other());
                    edge = next;
                }
                cells
            };
            let mut cells = follow(first.reversed());
            cells.reverse();
            cells.extend(follow(first));
            let points = cells.iter().map(|&cell| self.point(cell, SMOOTHING_PASSES)).collect();
            roads.push(Road { kind: link.kind, ends: Some(link.ends), cells, points });
        }
        roads
    }

    /// The next edge of the same road, unless it ends at a place or at a junction with an equal or larger road.
    fn onward(&self, arriving: Edge, link: Link) -> Option<Edge> {
        let node = self.node(arriving.other()).filter(|node| node.stop.is_none())?;
        let mut peers = node
            .edges(arriving.other())
            .filter(|(edge, other)| other.kind >= link.kind && edge.other() != arriving.cell);
        let (next, other) = peers.next()?;
        (peers.next().is_none() && (other.kind, other.ends) == (link.kind, link.ends))
            .then_some(next)
    }
}

impl Gazetteer {
    /// The longest side, in hexes, of a region whose places and roads may be generated in one go.
    pub fn max_region_hexes(level: Level) -> u32 {
        match level.get() {
            ..9 => u32::MAX,
            level => MAX_REGION_HEXES << level.saturating_sub(VILLAGE_LEVEL.get()),
        }
    }

    /// Refuses a region that is too large for its places and roads to be generated in one go.
    pub fn check_region(region: Region) -> Result<(), ValueError> {
        let ([columns, rows], level) = (region.size(), region.middle().level());
        let limit = Self::max_region_hexes(level);
        if columns.max(rows) as u32 <= limit {
            return Ok(());
        }
        let remedy =
            format!("on level {level} the limit for places and roads is {limit} hexes each way");
        Err(ValueError::new("region", format!("{columns}x{rows}"), remedy))
    }

    /// The known roads and sea lanes in the wanted cells of `cap`, on level 7 or finer. The owner's come last.
    pub fn roads(&self, cap: Cap, level: Level, is_wanted: impl Fn(CellId) -> bool) -> Vec<Road> {
        let mut roads = self.unerased_roads(cap, level, &is_wanted);
        for line in self.owner.lines() {
            let Some(kind) = line.kind.road_kind() else { continue };
            for cells in line.cells_on(cap, level) {
                let points = cells.iter().map(|cell| cell.point()).collect();
                let whole = Road { kind, ends: None, cells, points };
                roads.extend(whole.parts(|cell| {
                    let mut near = cell.neighbours().into_iter().chain([cell]);
                    near.any(|cell| cap.holds(cell.point()) && is_wanted(cell))
                }));
            }
        }
        let is_known = |cell: CellId| self.knows(cell.point(), Familiarity::Visited);
        roads.iter().flat_map(|road| road.parts(is_known)).collect()
    }

    /// The generated roads that the owner has not erased, whether or not the party knows them.
    pub fn unerased_roads(
        &self,
        cap: Cap,
        level: Level,
        is_wanted: impl Fn(CellId) -> bool,
    ) -> Vec<Road> {
        let (roads, erased) =
            (self.generated_roads(cap, level, is_wanted), &self.owner.drawings.erased_roads);
        if erased.is_empty() {
            return roads;
        }
        roads.iter().flat_map(|road| road.parts(|cell| !erased.touches(cell))).collect()
    }

    pub(super) fn generated_roads(
        &self,
        cap: Cap,
        level: Level,
        is_wanted: impl Fn(CellId) -> bool,
    ) -> Vec<Road> {
        let mut roads = Vec::new();
        for travel in [Travel::Land, Travel::Sea] {
            let mut tracer = RoadTracer { people: self, travel, smoothed: FxHashMap::default() };
            roads.extend(tracer.roads(cap, level, &is_wanted));
        }
        let touches = |road: &Road| {
            let mut steps = road.cells.iter().zip(&road.points);
            steps.any(|(&cell, &point)| cap.holds(point) && is_wanted(cell))
        };
        roads.extend(self.owner_tracks(cap, level).filter(touches));
        roads.iter().flat_map(|road| self.split_at_shores(road)).collect()
    }

    /// Whether a link is not shown, because it would give away the hidden place that it leads to.
    pub(crate) fn is_hidden_road(&self, link: &Link) -> bool {
        use PlaceKind::{Castle, City, Mine, Temple, Town, Village};
        // A party sees the roads in the hexes that it has visited, wherever they lead.
        let are_players_without_party =
            self.owner.audience.is_players() && self.knowledge().is_none();
        if link.is_through {
            let is_secret = |id: PlaceId| self.owner.edits.get(&id).is_some_and(|edit| edit.secret);
            let ids = |end: CellId| [City, Town, Village].map(|kind| PlaceId::new(kind, end));
            return are_players_without_party && link.ends.into_iter().flat_map(ids).any(is_secret);
        }
        let ids = [Castle, Temple, Mine].map(|kind| PlaceId::new(kind, link.ends[0]));
        let mut edits = ids.iter().filter_map(|id| self.owner.edits.get(id));
        if are_players_without_party {
            !edits.any(|edit| !edit.removed && (edit.public || !edit.kind.is_lone_site()))
        } else {
            edits.any(|edit| edit.removed)
        }
    }

    /// Whether a place is a bridge, a ford or a ferry on a road that is not shown.
    pub(crate) fn is_hidden_crossing(&self, feature: &Feature) -> bool {
        let (Site::OnRiver(edge), true) = (feature.site, feature.kind.is_crossing()) else {
            return false;
        };
        self.road_on(edge).is_some_and(|link| self.is_hidden_road(&link))
    }

    /// The generated road that runs along an edge, if there is one.
    pub(super) fn road_on(&self, edge: Edge) -> Option<Link> {
        self.generated.network_at(Travel::Land, edge.cell)?.links[usize::from(edge.side)]
    }

    /// The edges by which generated roads leave a cell, without those to hidden places.
    pub fn road_edges(&self, cell: CellId) -> Vec<Edge> {
        let node = self.generated.network_at(Travel::Land, cell);
        let edges = node.iter().flat_map(|node| node.edges(cell));
        edges.filter(|(_, link)| !self.is_hidden_road(link)).map(|(edge, _)| edge).collect()
    }

    /// Splits a road where it passes between land and water: a road over water is a ferry, and a sea lane over
    /// land a road. Drops roads that a change of the ground has flooded, and lanes that it has left dry.
    fn split_at_shores(&self, road: &Road) -> Vec<Road> {
        let kind_in = |&cell: &CellId| {
            let then = self.generated.lands.at(cell).terrain;
            let now = if self.has_original_ground() { then } else { self.lands().at(cell).terrain };
            match (road.kind, then.is_water(), now.is_water()) {
                (RoadKind::Lane, _, true) => Some(RoadKind::Lane),
                (RoadKind::Lane, false, false) => Some(RoadKind::Road),
                (RoadKind::Lane, true, false) | (_, false, true) => None,
                (_, true, true) => Some(RoadKind::Ferry),
                (kind, _, false) => Some(kind),
            }
        };
        let mut kinds: Vec<Option<RoadKind>> = road.cells.iter().map(kind_in).collect();
        let spacing = road.cells[0].level().spacing_rad();
        let mut start = 0;
        for length in kinds.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>() {
            let is_river = |&cell: &CellId| self.lands().at(cell).terrain == Terrain::River;
            let run = start..start + length;
            if kinds[start] == Some(RoadKind::Ferry)
                && length as f64 * spacing <= MAX_BRIDGE_RAD
                && road.cells[run.clone()].iter().all(is_river)
            {
                kinds[run].fill(Some(road.kind));
            }
            start += length;
        }
        // A step between land and water counts as part of the ferry or the lane.
        let steps: Vec<Option<RoadKind>> =
            kinds.windows(2).map(|ends| Some(ends[0]?.max(ends[1]?))).collect();
        let mut start = 0;
        let part = |run: &[Option<RoadKind>]| {
            let cells = start..start + run.len() + 1;
            start += run.len();
            Some(Road {
                kind: run[0]?,
                ends: road.ends,
                cells: road.cells[cells.clone()].to_vec(),
                points: road.points[cells].to_vec(),
            })
        };
        steps.chunk_by(|a, b| a == b).filter_map(part).collect()
    }

    /// A road's name from the current names of the places at its ends, such as `Ostry–Harn Road`.
    pub fn road_name(&self, road: &Road) -> Option<String> {
        let end_name = |end: CellId| Some(self.shown(self.generated.road_end(end)?)?.name);
        let names: Vec<String> = road.ends?.into_iter().filter_map(end_name).collect();
        let kind = ["Track", "Road", "Highway", "Ferry", "Passage"][road.kind as usize];
        (!names.is_empty()).then(|| format!("{} {kind}", names.join("–")))
    }

    /// Tracks to the settlements that the owner has moved, or that were kept when the people were regenerated.
    fn owner_tracks(&self, cap: Cap, level: Level) -> impl Iterator<Item = Road> {
        let near = self.owner.edits.iter().filter(move |(_, edit)| {
            level >= VILLAGE_LEVEL
                && edit.kind.is_settlement()
                && cap.grown(MAX_TRACK_RAD).holds(edit.cell.point())
        });
        let is_off_road = |&(&id, edit): &(&_, &PlaceEdit)| {
            let original =
                self.generated.feature(id).filter(|original| original.kind <= PlaceKind::Inn);
            self.feature(id).is_some()
                && original.is_none_or(|original| self.cell_of(&original, Level::MAX) != edit.cell)
        };
        near.filter(is_off_road).filter_map(move |(_, edit)| {
            let cells = self.owner_track(edit.cell, level).to_vec();
            let points =
                smoothed(cells.iter().map(|cell| cell.point()).collect(), SMOOTHING_PASSES);
            (cells.len() > 1).then_some(Road { kind: RoadKind::Track, ends: None, cells, points })
        })
    }

    /// The cells of the track from `place` to the nearest generated settlement. Empty if there is no route.
    fn owner_track(&self, place: CellId, level: Level) -> std::sync::Arc<Vec<CellId>> {
        self.current.tracks.get_or_make((place, level), || {
            let (generated, middle) = (&self.generated, place.point());
            let near =
                generated.features_near(Cap { middle, radius: MAX_TRACK_RAD }, Rank::Villages);
            let distance =
                |site: &Site| apart(generated.settled(*site, VILLAGE_LEVEL).point(), middle);
            let nearest = (near.iter())
                .filter(|other| other.kind.is_settlement())
                .map(|other| other.site)
                .filter(|site| distance(site) < MAX_TRACK_RAD)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let Some(goal) = nearest else { return Vec::new() };
            let ends = [place.at_level(level), generated.settled(goal, level)];
            let is_paved = |edge: Edge| self.road_on(edge).is_some();
            if level == VILLAGE_LEVEL {
                let reach = Cap { middle, radius: distance(&goal) + 4.0 * level.spacing_rad() };
                let land_at = |cell: CellId| {
                    Some(generated.lands.at(cell)).filter(|land| reach.holds(land.point))
                };
                let router = Router { travel: Travel::Land, seed: generated.seed };
                return router.route(ends[0], ends[1], land_at, is_paved).unwrap_or_default();
            }
            let mut coarse = self.owner_track(place, super::geometry::coarser(level)).to_vec();
            // A track of one cell is doubled, so that it still has a leg.
            coarse.extend(coarse.last().copied().filter(|_| coarse.len() == 1));
            let mut cells = vec![ends[0]];
            for first in (0..coarse.len().saturating_sub(1)).step_by(TRACK_LEG_CELLS) {
                let last = (first + TRACK_LEG_CELLS).min(coarse.len() - 1);
                let to = match last + 1 == coarse.len() {
                    true => ends[1],
                    false => generated.best_near(Travel::Land, coarse[last], coarse[last].point()),
                };
                let from = cells[cells.len() - 1];
                let leg = generated.route_along(
                    Travel::Land,
                    &coarse[first..=last],
                    [from, to],
                    is_paved,
                );
                cells.extend(&leg[1..]);
            }
            cells
        })
    }
}
