//! Where the name of a realm, a sea or a range may run on a flat map: through the widest part of it that shows,
//! or along its crest.

use std::collections::BTreeMap;

use glam::DVec2;
use rayon::prelude::*;

use crate::grid::{CellId, Level};
use crate::map::features::Label;
use crate::map::projection::MapFrame;
use crate::map::{Field, NodeGrid};
use crate::people::{Familiarity, FeatureNumber, Gazetteer, PlaceKind};

/// The areas are read at nodes this many millimetres apart, but at no more than the second along the map.
const STEP_MM: f64 = 1.5;
const MOST_NODES_ALONG: f64 = 520.0;
/// An area's name is tried through this many spots, and in these directions from the right.
const MOST_HEARTS: usize = 10;
const ANGLES_DEG: [f64; 11] =
    [0.0, -12.0, 12.0, -25.0, 25.0, -40.0, 40.0, -55.0, 55.0, -72.0, 72.0];
/// A continent or an island is named if this share of it shows.
const LEAST_LAND_SHARE: f64 = 0.3;

pub(crate) struct AreaName {
    pub label: Label,
    /// How much of it shows.
    pub area_mm2: f64,
    /// The ends and the middle of each arc that it may follow, the best first.
    pub spines: Vec<[DVec2; 3]>,
}

/// Which area each node is in, and how many steps it is from that one's edge.
struct AreaMap<'a> {
    grid: NodeGrid,
    numbers: Vec<FeatureNumber>,
    room: Vec<f32>,
    heights_m: &'a Field,
}

impl<'a> AreaMap<'a> {
    fn new(grid: NodeGrid, numbers: Vec<FeatureNumber>, heights_m: &'a Field) -> Self {
        let (width, count) = (grid.size.x as isize, numbers.len());
        let mut room: Vec<f32> =
            numbers.iter().map(|&number| if number == 0 { 0.0 } else { f32::MAX }).collect();
        // The grid's rim is in no area, so every other node has all its neighbours.
        for (k, way) in (0..count).map(|k| (k, -1)).chain((0..count).rev().map(|k| (k, 1))) {
            if numbers[k] != 0 {
                for (step, length) in [(1, 1.0), (width - 1, 1.4), (width, 1.0), (width + 1, 1.4)] {
                    let other = k.wrapping_add_signed(step * way);
                    let beyond = if numbers[other] == numbers[k] { room[other] } else { 0.0 };
                    room[k] = room[k].min(beyond + length);
                }
            }
        }
        Self { grid, numbers, room, heights_m }
    }

    /// How well a node suits an area's name.
    fn merit(&self, node: usize, number: FeatureNumber, is_range: bool) -> f64 {
        let room = if self.numbers[node] == number { f64::from(self.room[node]) } else { 0.0 };
        let height_m = f64::from(self.heights_m.values[node].max(1.0));
        if is_range { room.min(4.0).sqrt() * height_m * height_m } else { room }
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
        let apart = 0.16 * (nodes.len() as f64).sqrt() * self.grid.step;
        let mut hearts: Vec<DVec2> = Vec::new();
        for place in nodes.iter().map(|&node| self.grid.place(node)) {
            if hearts.len() < MOST_HEARTS
                && hearts.iter().all(|heart| heart.distance(place) > apart)
            {
                hearts.push(place);
            }
        }
        let spine = |heart: DVec2, angle_deg: f64| {
            let way = DVec2::from_angle(angle_deg.to_radians());
            let run = |sign: f64| -> Vec<f64> {
                let places = (1..).map(|k| heart + way * (sign * self.grid.step * f64::from(k)));
                places.map(merit).take_while(|&own| own > 0.3 * merit(heart)).collect()
            };
            let [back, on] = [-1.0, 1.0].map(run);
            let [from, to] = [-(back.len() as f64), on.len() as f64]
                .map(|steps| steps + 0.5_f64.copysign(steps));
            let [from, to] = [from, to].map(|steps| heart + way * steps * self.grid.step);
            // Each third is drawn sideways to where the area is best.
            let centred = |share: f64| {
                let (place, reach) = (from.lerp(to, share), 0.03 * from.distance(to));
                let pulls = (-5..=5)
                    .map(|k| f64::from(k) * reach)
                    .map(|off| (off, merit(place + way.perp() * off).powi(2)));
                let (sum, weight) = pulls
                    .fold((0.0, 1e-9), |(sum, weight), (off, own)| (sum + off * own, weight + own));
                way.perp() * sum / weight
            };
            let worth = back.iter().chain(&on).sum::<f64>() + merit(heart);
            let lean = if is_range { 0.25 } else { 0.55 };
            (
                worth * (1.0 - lean * (angle_deg / 72.0).abs()),
                [from + centred(0.12), from.midpoint(to) + centred(0.5), to + centred(0.88)],
            )
        };
        let mut spines: Vec<(f64, [DVec2; 3])> = hearts
            .iter()
            .flat_map(|&heart| ANGLES_DEG.map(|angle_deg| spine(heart, angle_deg)))
            .collect();
        spines.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = 0.45 * spines[0].0;
        spines.into_iter().filter(|spine| spine.0 >= least).map(|spine| spine.1).take(24).collect()
    }
}

/// In the order in which they get room. `height_m` is that of the ground as it is drawn, and `None` over water.
pub(crate) fn area_names(
    people: &Gazetteer,
    frame: MapFrame<'_>,
    level: Level,
    height_m: impl Fn(DVec2) -> Option<f32> + Sync,
) -> Vec<AreaName> {
    let (bounds, stored) = (frame.bounds(), &people.made.stored);
    let grid = NodeGrid::over(
        bounds,
        STEP_MM.max((bounds[1] - bounds[0]).max_element() / MOST_NODES_ALONG),
        1,
    );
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
        // By a shore the nearest base cell may be of the other element.
        let fitting = |column: &[FeatureNumber]| {
            let numbers = corners.iter().map(|(cell, _)| column[cell.index() as usize]);
            let fits = |number: &FeatureNumber| {
                stored.feature(*number).map_or(!is_water, |area| area.kind.is_water() == is_water)
            };
            { numbers }.find(fits).unwrap_or(0)
        };
        let realm = people.realm_number(CellId::holding(point, level), is_water);
        Some([fitting(&stored.area_of), fitting(&stored.land_of), realm])
    };
    let numbers: Vec<[FeatureNumber; 3]> = (0..grid.node_count())
        .into_par_iter()
        .map(|node| numbers_at(node).unwrap_or_default())
        .collect();
    let mut land_cells = vec![0_u32; stored.features.len() + 1];
    for &number in &stored.land_of {
        land_cells[usize::from(number)] += 1;
    }
    let mut names = Vec::new();
    for column in 0..3 {
        let map = AreaMap::new(grid, numbers.iter().map(|own| own[column]).collect(), &heights_m);
        let mut areas: BTreeMap<FeatureNumber, Vec<usize>> = BTreeMap::new();
        for (node, &number) in map.numbers.iter().enumerate().filter(|(_, number)| **number != 0) {
            areas.entry(number).or_default().push(node);
        }
        let name = |(number, nodes): (FeatureNumber, Vec<usize>)| {
            let feature = people.numbered(number)?;
            let area_mm2 = nodes.len() as f64 * grid.step * grid.step;
            if column == 1 {
                let cells = f64::from(land_cells[usize::from(number)]);
                let whole_mm2 =
                    cells * 0.866 * (Level::BASE.spacing_rad() / frame.rad_per_mm()).powi(2);
                (area_mm2 > LEAST_LAND_SHARE * whole_mm2).then_some(())?;
            }
            let spines = map.spines(number, nodes, feature.kind == PlaceKind::Range);
            let label =
                Label { size: area_mm2, ..Label::new(&feature, feature.site.first_cell().point()) };
            Some(AreaName { label, area_mm2, spines })
        };
        names.par_extend(areas.into_par_iter().filter_map(name));
    }
    names.sort_by(|a, b| a.label.by_rank(&b.label));
    names
}

impl AreaName {
    /// For a name that the owner has laid along an arc.
    pub fn along_spine(label: &Label, frame: MapFrame<'_>) -> Option<Self> {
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
