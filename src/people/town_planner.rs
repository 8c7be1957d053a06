//! Lays out a place's streets and buildings. Side streets grow from the roads until they meet another street, and
//! houses are then placed along every street.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::FxHashMap;

use super::feature::Feature;
use super::geometry::{Cap, Edge, catmull_rom};
use super::land_use::Footprint;
use super::town_plan::{Building, BuildingKind, TownPlan};
use super::{Gazetteer, PlaceKind, RoadKind};
use crate::grid::{CellId, Level, north_at};
use crate::world::{REFERENCE_RADIUS_M, Seed};

/// The distance between the points of a street's polyline.
const STEP_M: f64 = 13.0;
/// The minimum and maximum number of steps between two side streets.
const BLOCK_STEPS: [f64; 2] = [5.0, 9.0];
/// A growing street that comes this near to another street joins it and ends.
const JOIN_M: f64 = 27.0;
/// In a place with a smaller radius, only roads and main streets get side streets.
const MIN_TOWN_M: f64 = 240.0;
/// The distance from a street's centre line to the fronts of its houses.
const SETBACK_M: f64 = 5.5;
/// The highest `Land::steepness` that is built on.
const MAX_STEEPNESS: f32 = 3.6;
/// A stream with less flow than this is built over.
const BROOK_M3S: f32 = 0.02;
/// The width of the bank that is kept clear beside a larger stream, in level-16 cells. It grows with the flow.
const BANK_CELLS: f64 = 0.2;

/// A spatial hash of points, each with a value, in squares of side `JOIN_M`.
#[derive(Default)]
struct PointGrid(FxHashMap<IVec2, Vec<(DVec2, f64)>>);

impl PointGrid {
    fn square(pos: DVec2) -> IVec2 {
        (pos / JOIN_M).floor().as_ivec2()
    }

    fn add(&mut self, pos: DVec2, value: f64) {
        self.0.entry(Self::square(pos)).or_default().push((pos, value));
    }

    /// Every point within `JOIN_M` of a position, and some beyond.
    fn near(&self, pos: DVec2) -> impl Iterator<Item = &(DVec2, f64)> {
        let squares = (0..9).map(move |k| Self::square(pos) + IVec2::new(k % 3 - 1, k / 3 - 1));
        squares.filter_map(|square| self.0.get(&square)).flatten()
    }
}

/// Builds one [`TownPlan`]. Its 2D positions are in metres east and north of the footprint's middle.
struct TownPlanner<'a> {
    people: &'a Gazetteer,
    footprint: Footprint,
    axes: [DVec3; 2],
    dice: Seed,
    /// The points of all streets, each with its street's index.
    street_points: PointGrid,
    /// The centres of all buildings, each with its radius in metres.
    plots: PointGrid,
    streets: Vec<Vec<DVec2>>,
    buildings: Vec<Building>,
}

fn turned(dir: DVec2, by_rad: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(by_rad);
    dir * cos + dir.perp() * sin
}

impl TownPlanner<'_> {
    fn random(&mut self) -> f64 {
        self.dice = self.dice.mix(1);
        self.dice.unit().into()
    }

    fn point(&self, pos: DVec2) -> DVec3 {
        let offset_m = self.axes[0] * pos.x + self.axes[1] * pos.y;
        (self.footprint.middle + offset_m / REFERENCE_RADIUS_M).normalize()
    }

    fn pos(&self, point: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.dot(point) * REFERENCE_RADIUS_M))
    }

    fn outward(&self, pos: DVec2) -> f64 {
        self.footprint.outward_in_town(self.point(pos))
    }

    /// The height of the ground, if it is dry, not too steep, and clear of streams of `min_m3s` or more.
    fn firm_ground_m(&self, pos: DVec2, min_m3s: f32) -> Option<f32> {
        let corners = CellId::weights_at(self.point(pos), Level::MAX);
        let lands = corners.map(|(cell, _)| self.people.lands().at(cell));
        let mean = |value: &dyn Fn(usize) -> f32| {
            (0..3).map(|k| value(k) * corners[k].1 as f32).sum::<f32>()
        };
        // A stream crosses a side of the triangle near its middle, where that side's two weights are equal.
        let is_on_stream = |k: usize| {
            let (edge, next) = (Edge::between(corners[k].0, corners[(k + 1) % 3].0), (k + 1) % 3);
            let flow_m3s = lands[k].flows_m3s[usize::from(edge.side)].abs();
            let bank = BANK_CELLS + 0.045 * f64::from(flow_m3s).sqrt();
            flow_m3s >= min_m3s
                && (corners[k].1 - corners[next].1).abs() < 2.0 * bank
                && corners[(k + 2) % 3].1 < 0.5
        };
        let is_firm = mean(&|k| f32::from(lands[k].is_wet())) < 0.2
            && mean(&|k| lands[k].steepness) < MAX_STEEPNESS;
        (is_firm && !(0..3).any(is_on_stream)).then(|| mean(&|k| lands[k].height_m))
    }

    fn add_street(&mut self, path: Vec<DVec2>) {
        for &pos in &path {
            self.street_points.add(pos, self.streets.len() as f64);
        }
        self.streets.push(path);
    }

    /// Grows a side street from `start` on street `parent`. Returns `None` if there is no room for one.
    fn grow_street(&mut self, start: DVec2, mut dir: DVec2, parent: usize) -> Option<Vec<DVec2>> {
        // A street runs for up to about 30 steps. Each step turns by its steady bend and some jitter, in radians.
        let (mut path, bend) = (vec![start], (self.random() - 0.5) * 0.09);
        for step in 1..(10.0 + 22.0 * self.random()) as usize {
            dir = turned(dir, bend + (self.random() - 0.5) * 0.1);
            let pos = path[step - 1] + dir * STEP_M;
            if self.outward(pos) > 1.0 || self.firm_ground_m(pos, 3.0).is_none() {
                break;
            }
            let others =
                self.street_points.near(pos).filter(|other| step > 2 || other.1 != parent as f64);
            let distance = |other: &DVec2| other.distance(pos);
            let nearest =
                others.map(|other| other.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            path.push(pos);
            if let Some(other) = nearest.filter(|other| distance(other) < JOIN_M) {
                path.push(other);
                return (step > 2).then_some(path);
            }
        }
        (path.len() > 3).then_some(path)
    }

    fn grow_streets(&mut self) {
        let radius_m = self.footprint.built * REFERENCE_RADIUS_M;
        let (roads, mut waiting) =
            (self.streets.len(), (0..self.streets.len()).collect::<VecDeque<_>>());
        while let Some(street) =
            waiting.pop_front().filter(|&street| street < roads || radius_m > MIN_TOWN_M)
        {
            for side in [1.0, -1.0] {
                let mut along = 2.0 + 3.0 * self.random();
                while let Some(&[here, next]) =
                    self.streets[street].get(along as usize..).and_then(<[_]>::first_chunk)
                {
                    let across = (next - here).normalize_or_zero().perp() * side;
                    let dir = turned(across, (self.random() - 0.5) * 0.35);
                    let is_wanted = radius_m > MIN_TOWN_M || self.random() < 0.55;
                    if let Some(path) = self.grow_street(here, dir, street).filter(|_| is_wanted) {
                        waiting.push_back(self.streets.len());
                        self.add_street(path);
                    }
                    along += BLOCK_STEPS[0] + (BLOCK_STEPS[1] - BLOCK_STEPS[0]) * self.random();
                }
            }
        }
    }

    /// Adds a building if there is room for it, and returns whether there was.
    fn build(&mut self, kind: BuildingKind, pos: DVec2, dir: DVec2, size_m: [f64; 3]) -> bool {
        let radius = 0.5 * size_m[0].max(size_m[1]);
        let clears_plot = |&(plot, size): &(DVec2, f64)| plot.distance(pos) > 0.9 * (radius + size);
        let street_gap_m = 0.5 * size_m[1] + SETBACK_M - 0.3;
        let is_clear = self.plots.near(pos).all(clears_plot)
            && self.street_points.near(pos).all(|other| other.0.distance(pos) > street_gap_m);
        let Some(ground_m) = is_clear.then(|| self.firm_ground_m(pos, BROOK_M3S)).flatten() else {
            return false;
        };
        self.plots.add(pos, radius);
        let (along, tint) = (self.axes[0] * dir.x + self.axes[1] * dir.y, self.random() as f32);
        let (point, size_m) = (self.point(pos), size_m.map(|metres| metres as f32));
        self.buildings.push(Building { kind, point, along, size_m, ground_m, tint });
        true
    }

    /// Adds a building at the first free position on a golden-angle spiral from the middle.
    fn build_near_middle(&mut self, kind: BuildingKind, size_m: [f64; 3]) {
        let dir = turned(DVec2::X, 0.6 * (self.random() - 0.5));
        let path =
            (0..300).map(|k| turned(DVec2::X, 2.4 * f64::from(k)) * 7.0 * f64::from(k).sqrt());
        for pos in path {
            if self.build(kind, pos, dir, size_m) {
                break;
            }
        }
    }

    /// Places houses along both sides of every street, more sparsely towards the edge.
    fn add_houses(&mut self, is_village: bool) {
        for street in 0..self.streets.len() {
            for k in 1..self.streets[street].len() {
                let (here, before) = (self.streets[street][k], self.streets[street][k - 1]);
                let (dir, outward) = ((here - before).normalize_or_zero(), self.outward(here));
                let filled =
                    if is_village { 0.85 - 0.45 * outward } else { 1.05 - 0.6 * outward * outward };
                for side in [1.0, -1.0] {
                    if self.random() >= filled {
                        continue;
                    }
                    let storeys =
                        if is_village { 1.0 } else { 1.0 + (1.9 - outward) * self.random() };
                    let size_m = [
                        10.5 + 3.0 * self.random(),
                        7.0 + 2.5 * self.random(),
                        0.6 + 2.9 * storeys,
                    ];
                    let garden_m = if is_village { 6.0 } else { 0.6 } * self.random();
                    let back_m = SETBACK_M + 0.5 * size_m[1] + garden_m;
                    self.build(BuildingKind::House, here + dir.perp() * side * back_m, dir, size_m);
                    // A barn or a workshop behind the house.
                    if self.random() < 0.7 - 0.55 * outward - if is_village { 0.3 } else { 0.0 } {
                        let pos = here + dir.perp() * side * (back_m + 12.5);
                        let barn_m = [11.0, 6.5, 2.0 + 1.6 * storeys];
                        self.build(BuildingKind::House, pos, dir.perp(), barn_m);
                    }
                }
            }
        }
    }

    /// Adds the roads that pass through the place as its first streets, resampled to even steps.
    fn add_roads(&mut self) {
        let radius = 1.7 * self.footprint.built + Level::MAX.spacing_rad();
        let cap = Cap { middle: self.footprint.middle, radius };
        let roads = self.people.generated_roads(cap, Level::MAX, |_| true);
        for road in roads.iter().filter(|road| road.kind <= RoadKind::Highway) {
            let course: Vec<DVec2> =
                catmull_rom(&road.points, 24).into_iter().map(|point| self.pos(point)).collect();
            let mut path = vec![course[0]];
            for &pos in &course {
                if pos.distance(path[path.len() - 1]) >= STEP_M - 2.0 {
                    path.push(pos);
                }
            }
            self.add_street(path);
        }
    }
}

impl Gazetteer {
    /// The streets and buildings of a place, cached. `footprint` must be its footprint on level 16.
    pub fn town_plan(&self, feature: &Feature, footprint: Footprint) -> Arc<TownPlan> {
        let cell = CellId::holding(footprint.middle, Level::MAX);
        self.current.plans.get_or_make((cell, feature.kind, feature.population), || {
            let north = north_at(footprint.middle);
            let mut planner = TownPlanner {
                people: self,
                footprint,
                axes: [north.cross(footprint.middle), north],
                dice: self.generated.seed.mix(cell.to_bits()),
                street_points: PointGrid::default(),
                plots: PointGrid::default(),
                streets: Vec::new(),
                buildings: Vec::new(),
            };
            planner.add_roads();
            let roads = planner.streets.len();
            if feature.kind.is_settlement() {
                // A place that no road passes through has a main street of its own.
                let dir = turned(DVec2::X, 6.3 * planner.random());
                let main_dirs = [dir, -dir, dir.perp(), -dir.perp()];
                for dir in main_dirs.into_iter().take(4_usize.saturating_sub(2 * roads)) {
                    if let Some(path) = planner.grow_street(DVec2::ZERO, dir, usize::MAX) {
                        planner.add_street(path);
                    }
                }
                planner.grow_streets();
            }
            for &(kind, size_m) in landmarks(feature.kind) {
                planner.build_near_middle(kind, size_m);
            }
            if feature.kind.is_settlement() {
                planner.add_houses(feature.kind == PlaceKind::Village);
            }
            let street = |path: &Vec<DVec2>| path.iter().map(|&pos| planner.point(pos)).collect();
            let streets = planner.streets[roads..].iter().map(street).collect();
            TownPlan { streets, buildings: planner.buildings }
        })
    }
}

/// The buildings at the centre of a place, each with its length, width and wall height in metres.
fn landmarks(kind: PlaceKind) -> &'static [(BuildingKind, [f64; 3])] {
    use BuildingKind::*;
    match kind {
        PlaceKind::Capital | PlaceKind::City => &[
            (Hall, [44.0, 18.0, 19.0]),
            (Tower, [11.0, 11.0, 38.0]),
            (Hall, [32.0, 15.0, 13.0]),
            (Tower, [9.0, 9.0, 26.0]),
        ],
        PlaceKind::Town => &[(Hall, [30.0, 13.0, 12.0]), (Tower, [8.0, 8.0, 24.0])],
        PlaceKind::Village => &[(Hall, [17.0, 8.5, 6.5]), (Tower, [5.5, 5.5, 12.0])],
        PlaceKind::Castle => &[
            (Tower, [17.0, 17.0, 24.0]),
            (Hall, [28.0, 12.0, 11.0]),
            (Tower, [8.0, 8.0, 17.0]),
            (Tower, [8.0, 8.0, 15.0]),
            (House, [14.0, 7.0, 4.0]),
        ],
        PlaceKind::Temple => &[
            (Hall, [34.0, 13.0, 13.0]),
            (Tower, [7.0, 7.0, 22.0]),
            (House, [20.0, 8.0, 5.0]),
            (House, [14.0, 7.0, 4.0]),
        ],
        PlaceKind::Inn | PlaceKind::Mine => {
            &[(House, [19.0, 9.0, 6.0]), (House, [14.0, 7.0, 3.5]), (House, [9.0, 6.0, 3.0])]
        }
        PlaceKind::Ruin => &[
            (Ruin, [22.0, 10.0, 3.5]),
            (Ruin, [7.0, 7.0, 9.0]),
            (Ruin, [12.0, 7.0, 1.5]),
            (Ruin, [10.0, 6.0, 2.0]),
        ],
        PlaceKind::Tower => &[(Tower, [9.0, 9.0, 27.0])],
        _ => &[(Hall, [6.0, 4.5, 3.5])],
    }
}
