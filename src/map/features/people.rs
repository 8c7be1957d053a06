//! What a map shows of the people in an area at a scale, as joined lines, buildings and ranked labels.

use glam::DVec3;
use rayon::prelude::*;

use super::{Label, Line, LineKind, MapArea, borders, labels, river_labels};
use crate::grid::Level;
use crate::people::geometry::km;
use crate::people::{Building, DrawnKind, Familiarity, Gazetteer, curved, stretches};

/// A point is left out of a line if that moves it by less than this share of a cell.
const SLACK_CELLS: f64 = 0.05;

pub(crate) struct MapFeatures {
    pub area: MapArea,
    /// From the bottom up.
    pub lines: Vec<Line>,
    pub buildings: Vec<Building>,
    /// In the order in which they get room.
    pub labels: Vec<Label>,
}

/// The line without the points that hardly bend it. No more than two in a row go, so that it still follows the ground.
fn thinned(points: &[DVec3], slack: f64) -> Vec<DVec3> {
    let (mut kept, mut skipped) = (vec![points[0]], 0);
    for pair in points[1..].windows(2) {
        let way = (pair[1] - kept[kept.len() - 1]).normalize_or_zero();
        let is_straight = (pair[0] - pair[1]).reject_from_normalized(way).length() < slack;
        skipped = if is_straight && skipped < 2 { skipped + 1 } else { 0 };
        kept.extend((skipped == 0).then_some(pair[0]));
    }
    kept.extend(points.last());
    kept
}

/// Only a river can be made out from afar.
fn known_parts(
    people: &Gazetteer,
    (kind, points): (LineKind, Vec<DVec3>),
) -> impl Iterator<Item = (LineKind, Vec<DVec3>)> + use<> {
    let is_river = kind == LineKind::Drawn(DrawnKind::River);
    let least = if is_river { Familiarity::Seen } else { Familiarity::Visited };
    let parts = stretches(&curved(&points, 3), |point| people.knows(point, least));
    parts.into_iter().map(move |part| (kind, part))
}

impl MapFeatures {
    pub fn new(people: &Gazetteer, area: MapArea) -> Self {
        let MapArea { cap, level } = area;
        let shows = |kind: LineKind| kind.farthest_scale() > 0.6 * area.closest_scale();
        let roads = people.unerased_roads(cap, level, |_| true);
        let all_labels = || [labels::collect(people, area), river_labels::collect(people, area)];
        let (mut courses, labels) = rayon::join(|| borders::trace(people, area), all_labels);
        let mut labels: Vec<Label> = labels.into_iter().flatten().collect();
        labels.sort_by(Label::by_rank);
        let roads = roads.into_iter().map(|road| (LineKind::Way(road.kind), road.points));
        courses.extend(roads.filter(|(kind, _)| shows(*kind)));
        for line in people.owner.lines() {
            // From afar, many of its cells lie within one of the map's.
            let stride = 1 << line.level().get().saturating_sub(level.get());
            let sparse = |points: Vec<DVec3>| {
                let last = points[points.len() - 1];
                points[..points.len() - 1].iter().copied().step_by(stride).chain([last]).collect()
            };
            let own = line.courses(cap, level).into_iter().map(sparse);
            courses.extend(own.map(|points| (LineKind::Drawn(line.kind), points)));
        }
        let course = |(kind, points): (LineKind, Vec<DVec3>)| match level {
            Level::MAX => (kind, curved(&points, 5)),
            _ => (kind, thinned(&curved(&points, 2), SLACK_CELLS * level.spacing_rad())),
        };
        let mut courses: Vec<_> = courses.into_iter().map(course).collect();
        let mut buildings = Vec::new();
        if level == Level::MAX {
            let places = people.footprints(cap, level).into_iter();
            for (feature, footprint) in
                places.filter(|(_, own)| cap.grown(1.5 * own.built).holds(own.middle))
            {
                let plan = people.town_plan(&feature, footprint);
                courses.extend(
                    plan.streets
                        .iter()
                        .map(|street| (LineKind::Street, thinned(street, km(0.0008)))),
                );
                buildings.extend(&plan.buildings);
            }
        }
        if people.knowledge().is_some() {
            courses = courses.into_iter().flat_map(|course| known_parts(people, course)).collect();
            buildings.retain(|own: &Building| people.knows(own.point, Familiarity::Seen));
        }
        courses.sort_by_key(|(kind, _)| *kind);
        let raised = |point: DVec3| (point, people.lands().height_m(point, level) as f32);
        let line = |(kind, points): (LineKind, Vec<DVec3>)| Line {
            kind,
            points: points.into_iter().map(raised).collect(),
        };
        Self { area, lines: courses.into_par_iter().map(line).collect(), buildings, labels }
    }
}
