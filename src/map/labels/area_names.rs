//! Centre lines for the names of realms, seas and ranges on a flat map: through the widest visible part of the
//! area, by a distance transform, or along a range's crest.

use std::collections::BTreeMap;

use glam::DVec2;
use rayon::prelude::*;

use crate::grid::{CellId, Level};
use crate::map::features::MapLabel;
use crate::map::projection::MapFrame;
use crate::map::{Field, NodeGrid};
use crate::people::{Familiarity, FeatureNumber, Gazetteer, PlaceKind};

/// The maximum number of nodes along the map's longer side.
const MAX_NODES_ALONG: f64 = 520.0;
/// The maximum number of points of an area that centre lines are tried through.
const MAX_CENTRES: usize = 10;
/// The directions in which centre lines are tried, from the horizontal.
const ANGLES_DEG: [f64; 11] =
    [0.0, -12.0, 12.0, -25.0, 25.0, -40.0, 40.0, -55.0, 55.0, -72.0, 72.0];
/// A continent or an island is named if at least this fraction of it is on the map.
const MIN_LAND_FRACTION: f64 = 0.3;

pub(crate) struct AreaName {
    pub label: MapLabel,
    /// The visible area on paper.
    pub area_mm2: f64,
    /// The start, the middle and the end of each arc that the name may follow, the best first.
    pub spines: Vec<[DVec2; 3]>,
}

/// The area that each node is in, and the node's distance from that area's edge in steps.
struct AreaMap<'a> {
    grid: NodeGrid,
    numbers: Vec<FeatureNumber>,
    edge_distance: Vec<f32>,
    heights_m: &'a Field,
}

impl<'a> AreaMap<'a> {
    fn new(grid: NodeGrid, numbers: Vec<FeatureNumber>, heights_m: &'a Field) -> Self {
        let (width, count) = (grid.size.x as isize, numbers.len());
        let mut edge_distance: Vec<f32> =
            numbers.iter().map(|&number| if number == 0 { 0.0 } else { f32::MAX }).collect();
        // A two-pass chamfer distance transform. The grid's rim is in no area, so no neighbour is out of range.
        for (k, direction) in (0..count).map(|k| (k, -1)).chain((0..count).rev().map(|k| (k, 1))) {
            if numbers[k] != 0 {
                for (step, length) in [(1, 1.0), (width - 1, 1.4), (width, 1.0), (width + 1, 1.4)] {
                    let other = k.wrapping_add_signed(step * direction);
                    let beyond =
                        if numbers[other] == numbers[k] { edge_distance[other] } else { 0.0 };
                    edge_distance[k] = edge_distance[k].min(beyond + length);
                }
            }
        }
        Self { grid, numbers, edge_distance, heights_m }
    }

    /// How well a node suits an area's name.
    fn merit(&self, node: usize, number: FeatureNumber, is_range: bool) -> f64 {
        let edge_distance =
            if self.numbers[node] == number { f64::from(self.edge_distance[node]) } else { 0.0 };
        let height_m = f64::from(self.heights_m.values[node].max(1.0));
        if is_range { edge_distance.min(4.0).sqrt() * height_m * height_m } else { edge_distance }
    }

    fn spines(
        &self,
        number: FeatureNumber,
        mut nodes: Vec<usize>,
        is_range: bool,
    ) -> Vec<[DVec2; 3]> {
        let merit = |place: DVec2| self.merit(self.grid.nearest(place), number, is_range);
        nodes.sort_by(|&a, &b| {
            self.merit(b, number, is_range).total_cmp(&self.merit(a, number, is_range))
        });
        let min_gap = 0.16 * (nodes.len() as f64).sqrt() * self.grid.step;
        let mut centres: Vec<DVec2> = Vec::new();
        for place in nodes.iter().map(|&node| self.grid.place(node)) {
            if centres.len() < MAX_CENTRES
                && centres.iter().all(|centre| centre.distance(place) > min_gap)
            {
                centres.push(place);
            }
        }
        let spine = |centre: DVec2, angle_deg: f64| {
            let direction = DVec2::from_angle(angle_deg.to_radians());
            let run = |sign: f64| -> Vec<f64> {
                let places =
                    (1..).map(|k| centre + direction * (sign * self.grid.step * f64::from(k)));
                places.map(merit).take_while(|&value| value > 0.3 * merit(centre)).collect()
            };
            let [back, on] = [-1.0, 1.0].map(run);
            let [from, to] = [-(back.len() as f64), on.len() as f64]
                .map(|steps| steps + 0.5_f64.copysign(steps));
            let [from, to] = [from, to].map(|steps| centre + direction * steps * self.grid.step);
            // The start, the middle and the end each move sideways toward the best part of the area.
            let centred = |fraction: f64| {
                let (place, reach) = (from.lerp(to, fraction), 0.03 * from.distance(to));
                let pulls = (-5..=5)
                    .map(|k| f64::from(k) * reach)
                    .map(|off| (off, merit(place + direction.perp() * off).powi(2)));
                let (sum, weight) = pulls.fold((0.0, 1e-9), |(sum, weight), (off, pull)| {
                    (sum + off * pull, weight + pull)
                });
                direction.perp() * sum / weight
            };
            let score = back.iter().chain(&on).sum::<f64>() + merit(centre);
            let tilt_penalty = if is_range { 0.25 } else { 0.55 };
            (
                score * (1.0 - tilt_penalty * (angle_deg / 72.0).abs()),
                [from + centred(0.12), from.midpoint(to) + centred(0.5), to + centred(0.88)],
            )
        };
        let through = |&centre: &DVec2| ANGLES_DEG.map(|angle_deg| spine(centre, angle_deg));
        let mut spines: Vec<_> = centres.iter().flat_map(through).collect();
        spines.sort_by(|a, b| b.0.total_cmp(&a.0));
        let min_score = 0.45 * spines[0].0;
        spines
            .into_iter()
            .filter(|spine| spine.0 >= min_score)
            .map(|spine| spine.1)
            .take(24)
            .collect()
    }
}

/// The named areas on a map, by rank. They are sampled `step_mm` apart. `height_m` gives the height of the drawn ground,
/// or `None` over water.
pub(crate) fn area_names(
    people: &Gazetteer,
    frame: MapFrame<'_>,
    level: Level,
    step_mm: f64,
    height_m: impl Fn(DVec2) -> Option<f32> + Sync,
) -> Vec<AreaName> {
    let (bounds, stored) = (frame.bounds(), &people.generated.stored);
    let step = step_mm.max((bounds[1] - bounds[0]).max_element() / MAX_NODES_ALONG);
    let grid = NodeGrid::over(bounds, step, 1);
    let heights_m =
        Field::from_fn(grid, |k| height_m(grid.place(k)).unwrap_or(0.0)).blurred(2.0 * grid.step);
    let numbers_at = |node: usize| {
        let is_inner = |place: DVec2| place.cmpge(bounds[0]).all() && place.cmple(bounds[1]).all();
        let place =
            Some(grid.place(node)).filter(|&place| is_inner(place) && frame.shows(place))?;
        let (point, is_water) = (frame.point_at(place)?, height_m(place).is_none());
        people.knows(point, Familiarity::Seen).then_some(())?;
        let mut corners = CellId::weights_at(point, Level::BASE);
        corners.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Near a shore the nearest base cell may be land where the map has water, or the reverse.
        let fitting = |column: &[FeatureNumber]| {
            let mut numbers = corners.iter().map(|(cell, _)| column[cell.index() as usize]);
            let fits = |number: &FeatureNumber| {
                stored.feature(*number).map_or(!is_water, |area| area.kind.is_water() == is_water)
            };
            numbers.find(fits).unwrap_or(0)
        };
        let realm = people.realm_number(CellId::holding(point, level), is_water);
        Some([fitting(&stored.area_of), fitting(&stored.land_of), realm])
    };
    let nodes = (0..grid.node_count()).into_par_iter();
    let numbers: Vec<_> = nodes.map(|node| numbers_at(node).unwrap_or_default()).collect();
    let mut land_cells = vec![0_u32; stored.features.len() + 1];
    for &number in &stored.land_of {
        land_cells[usize::from(number)] += 1;
    }
    let mut names = Vec::new();
    // The three columns are natural areas, land masses and realms.
    for column in 0..3 {
        let map =
            AreaMap::new(grid, numbers.iter().map(|numbers| numbers[column]).collect(), &heights_m);
        let mut areas: BTreeMap<FeatureNumber, Vec<usize>> = BTreeMap::new();
        for (node, &number) in map.numbers.iter().enumerate().filter(|(_, number)| **number != 0) {
            areas.entry(number).or_default().push(node);
        }
        let name = |(number, nodes): (FeatureNumber, Vec<usize>)| {
            let feature = people.feature_by_number(number)?;
            let area_mm2 = nodes.len() as f64 * grid.step * grid.step;
            if column == 1 {
                let cells = f64::from(land_cells[usize::from(number)]);
                let whole_mm2 =
                    cells * 0.866 * (Level::BASE.spacing_rad() / frame.rad_per_mm()).powi(2);
                (area_mm2 > MIN_LAND_FRACTION * whole_mm2).then_some(())?;
            }
            let spines = map.spines(number, nodes, feature.kind == PlaceKind::Range);
            let label = MapLabel {
                size: area_mm2,
                ..MapLabel::new(&feature, feature.site.first_cell().point())
            };
            Some(AreaName { label, area_mm2, spines })
        };
        names.par_extend(areas.into_par_iter().filter_map(name));
    }
    names.sort_by(|a, b| a.label.by_rank(&b.label));
    names
}

impl AreaName {
    /// The name of a feature that the owner has drawn, along the label's own spine.
    pub fn along_spine(label: &MapLabel, frame: MapFrame<'_>) -> Option<Self> {
        let [from, to] = label.spine?;
        let middle = frame.place_of(label.point).filter(|&place| frame.shows(place))?;
        // An end may be off the sheet, so only the direction comes from the map.
        let ahead = (to - from).normalize_or_zero() * frame.rad_per_mm();
        let half = (frame.place_of((label.point + ahead).normalize())? - middle)
            * (from.distance(to) / frame.rad_per_mm() / 2.0);
        let half = half.clamp_length_max(0.4 * (frame.bounds()[1] - frame.bounds()[0]).x);
        let spines = vec![[middle - half, middle, middle + half]];
        Some(Self { label: label.clone(), area_mm2: half.length_squared(), spines })
    }
}
