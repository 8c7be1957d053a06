//! What a map shows of the people in an area at a scale, as joined lines, buildings and ranked labels.

use std::collections::BTreeSet;

use glam::DVec3;
use rayon::prelude::*;

use super::{GroundLine, LineKind, MapArea, MapLabel, borders, labels, river_labels};
use crate::board::GameBoard;
use crate::grid::{CellId, Level};
use crate::people::geometry::{Cap, km};
use crate::people::{
    Building, DrawnKind, Familiarity, Feature, Gazetteer, PlaceKind, Rank, catmull_rom, kept_runs,
};

/// A point is dropped from a line if that moves the line by less than this.
const TOLERANCE_CELLS: f64 = 0.05;

pub(crate) struct MapFeatures {
    pub area: MapArea,
    /// The lines, in drawing order.
    pub lines: Vec<GroundLine>,
    pub buildings: Vec<Building>,
    /// The labels, in the order in which they get room.
    pub labels: Vec<MapLabel>,
}

/// Drops nearly collinear points, but at most two in a row, so that the line still follows the ground.
fn thinned(points: &[DVec3], tolerance: f64) -> Vec<DVec3> {
    let (mut kept, mut skipped) = (vec![points[0]], 0);
    for pair in points[1..].windows(2) {
        let direction = (pair[1] - kept[kept.len() - 1]).normalize_or_zero();
        let is_straight =
            (pair[0] - pair[1]).reject_from_normalized(direction).length() < tolerance;
        skipped = if is_straight && skipped < 2 { skipped + 1 } else { 0 };
        kept.extend((skipped == 0).then_some(pair[0]));
    }
    kept.extend(points.last());
    kept
}

/// The parts of a line that the party knows. Seeing the ground reveals a river, but other lines need a visit.
fn known_parts(
    people: &Gazetteer,
    (kind, points): (LineKind, Vec<DVec3>),
) -> impl Iterator<Item = (LineKind, Vec<DVec3>)> + use<> {
    let is_river = kind == LineKind::Drawn(DrawnKind::River);
    let needed = if is_river { Familiarity::Seen } else { Familiarity::Visited };
    let parts = kept_runs(&catmull_rom(&points, 3), |point| people.knows(point, needed));
    parts.into_iter().map(move |part| (kind, part))
}

impl MapFeatures {
    /// The names on the game map of some of a board's cells, which lie in `cap`. The map's own picture has its lines.
    pub fn of_game_map(people: &Gazetteer, cap: Cap, board: &GameBoard, cells: &[CellId]) -> Self {
        let (grid, level) = (board.grid(), cells[0].level());
        let area = MapArea { cap, level: level.max(Level::BASE) };
        let of_cell = |&cell: &CellId| {
            let label = MapLabel::new(
                board.summary(grid.of_id(cell)?).place?.feature.as_ref()?,
                cell.point(),
            );
            Some(label.shown_among_cells_of(level.spacing_rad()))
        };
        let mut labels = Vec::from_iter(cells.iter().filter_map(of_cell));
        let rank = if level > Level::BASE { Rank::Towns } else { Rank::Great };
        let is_area = |feature: &Feature| {
            !feature.kind.is_point()
                && (feature.kind != PlaceKind::River || feature.id.is_owner_made())
        };
        let areas = people.features_near(cap, rank).into_iter().filter(is_area);
        labels.extend(
            areas.map(|feature| MapLabel::new(&feature, feature.site.first_cell().point())),
        );
        if level >= Level::BASE {
            labels.extend(river_labels::collect(people, area));
        }
        labels.sort_by(MapLabel::by_rank);
        Self { area, lines: Vec::new(), buildings: Vec::new(), labels }
    }

    /// Makes each place of a board show, where it really stands, at any scale at which the board's cells are clear. Their
    /// names get room before those of the small places that the board leaves out.
    pub fn add_places_of(&mut self, board: &GameBoard, people: &Gazetteer) {
        let mut shown = BTreeSet::new();
        for feature in board.places().filter_map(|(_, place)| place.feature.as_ref()) {
            shown.insert(feature.id);
            let old = self.labels.iter().position(|label| label.id == feature.id);
            let label = old.map(|index| self.labels.swap_remove(index)).unwrap_or_else(|| {
                MapLabel::new(feature, people.cell_of(feature, self.area.level).point())
            });
            self.labels.push(label.shown_among_cells_of(board.grid().spacing_rad()));
        }
        let is_left_out = |label: &MapLabel| {
            label.kind.is_point()
                && label.kind >= PlaceKind::Village
                && !label.id.is_owner_made()
                && !shown.contains(&label.id)
        };
        self.labels.sort_by(|a, b| is_left_out(a).cmp(&is_left_out(b)).then(a.by_rank(b)));
    }

    pub fn new(people: &Gazetteer, area: MapArea) -> Self {
        let MapArea { cap, level } = area;
        let shows = |kind: LineKind| kind.farthest_scale() > 0.6 * area.closest_scale();
        let all_labels = || [labels::collect(people, area), river_labels::collect(people, area)];
        let lines = || (people.unerased_roads(cap, level, |_| true), borders::trace(people, area));
        let ((roads, mut courses), labels) = rayon::join(lines, all_labels);
        let mut labels: Vec<MapLabel> = labels.into_iter().flatten().collect();
        labels.sort_by(MapLabel::by_rank);
        let roads = roads.into_iter().map(|road| (LineKind::Way(road.kind), road.points));
        courses.extend(roads.filter(|(kind, _)| shows(*kind)));
        for line in people.owner.lines() {
            // On a coarse level, many of the line's cells lie within one cell of the map.
            let stride = 1 << line.level().get().saturating_sub(level.get());
            let sparse = |points: Vec<DVec3>| {
                let last = points[points.len() - 1];
                points[..points.len() - 1].iter().copied().step_by(stride).chain([last]).collect()
            };
            let parts = line.courses(cap, level).into_iter().map(sparse);
            courses.extend(parts.map(|points| (LineKind::Drawn(line.kind), points)));
        }
        let course = |(kind, points): (LineKind, Vec<DVec3>)| match level {
            Level::MAX => (kind, catmull_rom(&points, 5)),
            _ => (kind, thinned(&catmull_rom(&points, 2), TOLERANCE_CELLS * level.spacing_rad())),
        };
        let mut courses: Vec<_> = courses.into_iter().map(course).collect();
        let mut buildings = Vec::new();
        if level == Level::MAX {
            let places = people.footprints(cap, level).into_iter();
            for (feature, footprint) in
                places.filter(|(_, town)| cap.grown(1.5 * town.built).holds(town.middle))
            {
                let plan = people.town_plan(&feature, footprint);
                let streets = plan.streets.iter().map(|street| thinned(street, km(0.0008)));
                courses.extend(streets.map(|street| (LineKind::Street, street)));
                buildings.extend(&plan.buildings);
            }
        }
        if people.knowledge().is_some() {
            courses = courses.into_iter().flat_map(|course| known_parts(people, course)).collect();
            buildings.retain(|house: &Building| people.knows(house.point, Familiarity::Seen));
        }
        courses.sort_by_key(|(kind, _)| *kind);
        let raised = |point: DVec3| (point, people.lands().height_m(point, level) as f32);
        let line = |(kind, points): (LineKind, Vec<DVec3>)| GroundLine {
            kind,
            points: points.into_iter().map(raised).collect(),
        };
        Self { area, lines: courses.into_par_iter().map(line).collect(), buildings, labels }
    }
}
