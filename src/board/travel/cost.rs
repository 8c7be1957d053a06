//! The cost of one step, in days.

use glam::DVec3;

use super::drawn_steps::DrawnSteps;
use super::ground::{CellGround, GroundCache};
use super::table::{TravelCondition, TravelMode};
use super::traveller::Traveller;
use crate::grid::{CellId, Level};
use crate::people::geometry::{Edge, km};
use crate::people::local::{MIN_CROSSING_M3S, crossing_kind};
use crate::people::{Familiarity, PlaceKind, RoadKind};
use crate::world::Terrain;

/// The minimum flow of a river that a ship can use.
const NAVIGABLE_M3S: f32 = 100.0;
/// The flow assumed when crossing a drawn river or a hex of river terrain.
const DRAWN_RIVER_M3S: f32 = 150.0;
/// How far a ship's passengers may walk between the water and either end of a leg.
const MAX_WALK_TO_SHIP_RAD: f64 = km(12.0);
/// The walk to a ship is at least this many cell spacings, so that it reaches every neighbour on coarse levels.
const MAX_WALK_TO_SHIP_CELLS: f64 = 1.3;
/// The rows of the table that apply off the road, on land.
const OFF_ROAD: [TravelCondition; 7] = {
    use TravelCondition::*;
    [Open, Woods, Hills, Desert, Marsh, Mountains, Snow]
};

/// A generated road's straight-line speed over hundreds of kilometres, as a fraction of the table's speed.
/// Bends, climbs and the hexes' zigzag all cost time. A higher value makes the search wider and more reliable.
const ROAD_DIRECTNESS: f64 = 0.78;
/// The straight-line speed credited to a generated road's ferries, as a fraction of the table's speed over
/// water. It is low because ferries are only short parts of a long route.
const FERRY_DIRECTNESS: f64 = 0.6;

/// What a search assumes about the speed over ground that it has not yet read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpeedBound {
    /// The rest of the route may be a straight line at the highest speed of any step. This is a true bound.
    Strict,
    /// Generated roads are assumed to wind. This is an estimate: a short stretch can be quicker.
    WindingRoads,
}

/// The angle between two points of the unit sphere.
#[inline]
pub(super) fn arc_rad(a: DVec3, b: DVec3) -> f64 {
    2.0 * libm::asin((a.distance(b) / 2.0).min(1.0))
}

/// The step costs for one leg. They depend on the leg, because near its ends a ship's passengers may walk, and
/// a land traveller may enter a port's sea hex.
pub(super) struct TravelCost<'a> {
    traveller: Traveller<'a>,
    cache: GroundCache<'a>,
    drawn: DrawnSteps<'a>,
    has_generated_roads: bool,
    ends: [CellId; 2],
    end_points: [DVec3; 2],
    walk_to_ship_rad: f64,
    radius_km: f64,
}

impl<'a> TravelCost<'a> {
    pub fn new(traveller: Traveller<'a>, ends: [CellId; 2]) -> Self {
        let (Traveller { world, people, .. }, level) = (traveller, ends[0].level());
        Self {
            traveller,
            cache: GroundCache::new(world, people),
            drawn: DrawnSteps::new(people, level),
            has_generated_roads: level >= Level::BASE
                && people.is_some_and(|people| !people.generated.is_uninhabited()),
            ends,
            end_points: ends.map(CellId::point),
            walk_to_ship_rad: MAX_WALK_TO_SHIP_RAD
                .max(MAX_WALK_TO_SHIP_CELLS * level.spacing_rad()),
            radius_km: world.settings().radius_km(),
        }
    }

    /// The A* heuristic: the fewest days per radian of straight-line distance, or 0 if no step is possible.
    pub fn min_days_per_rad(&self, bound: SpeedBound) -> f64 {
        let Traveller { table, mode, .. } = self.traveller;
        let fastest_of = |conditions: &[TravelCondition]| {
            conditions.iter().map(|&condition| table.per_day(condition, mode)).fold(0.0, f64::max)
        };
        let [road_km, water_km] = [
            fastest_of(&[TravelCondition::Road, TravelCondition::Trail]),
            fastest_of(&[TravelCondition::Water]),
        ];
        let other_km = match (mode, bound) {
            (TravelMode::Ship, _) => fastest_of(&[TravelCondition::Water, TravelCondition::River])
                .max(table.per_day(TravelCondition::Open, TravelMode::Foot)),
            _ if self.drawn.has_roads() => road_km.max(water_km),
            _ if !self.has_generated_roads => 0.0,
            (_, SpeedBound::Strict) => road_km.max(water_km),
            (_, SpeedBound::WindingRoads) => {
                (road_km * ROAD_DIRECTNESS).max(water_km * FERRY_DIRECTNESS)
            }
        };
        let fastest_km = fastest_of(&OFF_ROAD).max(other_km);
        if fastest_km > 0.0 { self.radius_km / fastest_km } else { 0.0 }
    }

    /// A cell's centre, from the cache.
    pub fn point(&mut self, cell: CellId) -> DVec3 {
        self.cache.at(cell).point
    }

    /// The days that the step from a cell to its neighbour takes, or `None` if it cannot be made.
    pub fn days(&mut self, from: CellId, to: CellId) -> Option<f64> {
        let (cells, grounds) = ([from, to], [self.cache.at(from), self.cache.at(to)]);
        self.drawn.cover(grounds[0].point);
        let length_km = arc_rad(grounds[0].point, grounds[1].point) * self.radius_km;
        match self.traveller.mode {
            TravelMode::Ship => self.afloat(cells, &grounds, length_km),
            _ => self.overland(cells, &grounds, length_km),
        }
    }

    /// The generated road along a step, unless it has been erased or drowned.
    fn generated_road(
        &mut self,
        cells: [CellId; 2],
        side: usize,
        terrains: [Terrain; 2],
    ) -> Option<RoadKind> {
        let people = self.traveller.people.filter(|_| self.has_generated_roads)?;
        let kind = self.cache.road(cells[0], side)?;
        let is_gone = |(cell, terrain): (CellId, Terrain)| {
            people.owner.drawings.erased_roads.touches(cell)
                || (terrain.is_water() && !people.generated.lands.at(cell).is_wet())
        };
        (!cells.into_iter().zip(terrains).any(is_gone)).then_some(kind)
    }

    fn days_for(&self, condition: TravelCondition, amount: f64) -> Option<f64> {
        let in_a_day = self.traveller.table.per_day(condition, self.traveller.mode);
        if amount == 0.0 { Some(0.0) } else { (in_a_day > 0.0).then(|| amount / in_a_day) }
    }

    fn afloat(&self, cells: [CellId; 2], grounds: &[CellGround; 2], length_km: f64) -> Option<f64> {
        let half = |k: usize| {
            let CellGround { point, terrain, flows_m3s, .. } = grounds[k];
            let is_river = || {
                terrain == Terrain::River
                    || flows_m3s.iter().any(|&flow_m3s| flow_m3s >= NAVIGABLE_M3S)
                    || self.drawn.is_river(cells[k])
            };
            let is_near = |end: &DVec3| end.distance(point) <= self.walk_to_ship_rad;
            match TravelCondition::over(terrain) {
                TravelCondition::Water => self.days_for(TravelCondition::Water, length_km / 2.0),
                _ if is_river() => self.days_for(TravelCondition::River, length_km / 2.0),
                _ if self.end_points.iter().any(is_near) => {
                    let walk_km =
                        self.traveller.table.per_day(TravelCondition::Open, TravelMode::Foot);
                    (walk_km > 0.0).then(|| length_km / 2.0 / walk_km)
                }
                condition => self.days_for(condition, length_km / 2.0),
            }
        };
        Some(half(0)? + half(1)?)
    }

    fn overland(
        &mut self,
        cells: [CellId; 2],
        grounds: &[CellGround; 2],
        length_km: f64,
    ) -> Option<f64> {
        let side = usize::from(Edge::between(cells[0], cells[1]).side);
        let terrains = [grounds[0].terrain, grounds[1].terrain];
        let road = self.drawn.road(cells).max(self.generated_road(cells, side, terrains));
        // The players know the roads of a hex only once their party has visited it.
        let is_known = |ground: &CellGround| {
            self.traveller
                .people
                .is_some_and(|people| people.knows(ground.point, Familiarity::Visited))
        };
        let road = road.filter(|_| grounds.iter().all(is_known));
        let half = |k: usize| {
            let condition = match (TravelCondition::over(terrains[k]), road) {
                // A port's own hex may count as sea.
                (TravelCondition::Water, None)
                    if self.ends.contains(&cells[k])
                        && TravelCondition::over(terrains[1 - k]) != TravelCondition::Water =>
                {
                    TravelCondition::Open
                }
                (TravelCondition::Water, None) => return None,
                (TravelCondition::Water, Some(_)) => TravelCondition::Water,
                (_, Some(RoadKind::Track)) => TravelCondition::Trail,
                (_, Some(_)) => TravelCondition::Road,
                (condition, None) => condition,
            };
            self.days_for(condition, length_km / 2.0)
        };
        let is_in_river = |k: usize| terrains[k] == Terrain::River || self.drawn.is_river(cells[k]);
        let flow_m3s = match [is_in_river(0), is_in_river(1)] {
            [false, true] => DRAWN_RIVER_M3S,
            _ if terrains[0].is_water() || terrains[1].is_water() => 0.0,
            _ => grounds[0].flows_m3s[side],
        };
        let crossing = match crossing_kind(road.unwrap_or(RoadKind::Track), flow_m3s) {
            _ if flow_m3s < MIN_CROSSING_M3S => None,
            PlaceKind::Ford => Some(TravelCondition::Ford),
            _ if road.is_none() => Some(TravelCondition::Swim),
            PlaceKind::Ferry => Some(TravelCondition::Ferry),
            _ => None,
        };
        let crossing = crossing.map_or(Some(0.0), |condition| self.days_for(condition, 1.0));
        let rise_m = f64::from(grounds[1].height_m) - f64::from(grounds[0].height_m);
        let climb = self.days_for(TravelCondition::Climb, rise_m.max(0.0));
        Some(half(0)? + half(1)? + crossing? + climb?)
    }
}
