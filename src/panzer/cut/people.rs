//! Adds buildings, fields, roads and names to a map that is cut from the planet.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::grid::{CellId, Level, RegionCell};
use crate::hex::{Hex, HexId};
use crate::panzer::note::Note;
use crate::panzer::{PanzerCover, PanzerMap, RouteKind};
use crate::people::geometry::Cap;
use crate::people::land::hard_slope;
use crate::people::{BuildingKind, Gazetteer, LandUse, PlaceKind, Rank, RoadKind, VILLAGE_LEVEL};

/// A hex with at least this many houses becomes `PanzerCover::Buildings`.
const MIN_HOUSES: usize = 2;
/// A map of this radius or more gets no fields or houses, only the places and roads of its level.
const MAX_LAND_USE_RAD: f64 = crate::people::geometry::km(80.0);

struct PeoplePainter<'a> {
    map: &'a mut PanzerMap,
    people: &'a Gazetteer,
    hexes: BTreeMap<CellId, Hex>,
    cap: Cap,
    level: Level,
}

pub(super) fn add_people(
    map: &mut PanzerMap,
    people: &Gazetteer,
    members: &[RegionCell],
    middle: CellId,
) {
    let hex =
        |member: &RegionCell| map.hex(HexId { column: member.number[0], row: member.number[1] });
    let hexes: BTreeMap<CellId, Hex> =
        members.iter().map(|member| (member.cell, hex(member))).collect();
    let (level, centre) = (middle.level(), middle.point());
    let radius = hexes.keys().map(|cell| cell.point().distance(centre)).fold(0.0, f64::max)
        + level.spacing_rad();
    let mut painter =
        PeoplePainter { map, people, hexes, cap: Cap { middle: centre, radius }, level };
    if level >= VILLAGE_LEVEL && radius < MAX_LAND_USE_RAD {
        painter.add_land_use();
    }
    painter.add_roads();
    painter.add_names();
}

impl PeoplePainter<'_> {
    fn set_cover(&mut self, cell: CellId, cover: PanzerCover) {
        let map_hex = self.hexes.get(&cell).and_then(|&hex| self.map.cell_mut(hex));
        if let Some(map_hex) = map_hex.filter(|map_hex| map_hex.terrain != PanzerCover::Water as u8)
        {
            map_hex.terrain = cover as u8;
        }
    }

    fn add_land_use(&mut self) {
        let places = self.people.footprints(self.cap, self.level);
        let footprints: Vec<_> = places.iter().map(|(_, footprint)| *footprint).collect();
        for cell in self.hexes.keys().copied().collect::<Vec<_>>() {
            let land = self.people.lands().at(cell);
            let slope = land.steepness * hard_slope(self.level);
            let land_use = LandUse::at(&footprints, land.point, land.terrain, slope, self.level);
            if land_use.built > 0.5 && self.level < Level::MAX {
                self.set_cover(cell, PanzerCover::Buildings);
            } else if land_use.is_field(cell) {
                self.set_cover(cell, PanzerCover::Fields);
            } else if land_use.farmed.max(land_use.built) > 0.5 {
                self.set_cover(cell, PanzerCover::Clear);
            }
        }
        // At the finest level, count houses per hex. Any other building makes its hex built up by itself.
        let mut houses: BTreeMap<CellId, usize> = BTreeMap::new();
        let (cap, level) = (self.cap, self.level);
        for (feature, footprint) in places.iter().filter(|(_, area)| {
            level == Level::MAX && cap.grown(2.0 * area.built).holds(area.middle)
        }) {
            for building in &self.people.town_plan(feature, *footprint).buildings {
                let is_house = building.kind == BuildingKind::House && feature.kind.is_settlement();
                let weight = if is_house { 1 } else { MIN_HOUSES };
                *houses.entry(CellId::holding(building.point, level)).or_default() += weight;
            }
        }
        for (cell, _) in houses.into_iter().filter(|&(_, count)| count >= MIN_HOUSES) {
            self.set_cover(cell, PanzerCover::Buildings);
        }
    }

    fn add_roads(&mut self) {
        let roads = self.people.roads(self.cap, self.level, |cell| self.hexes.contains_key(&cell));
        for road in roads.iter().filter(|road| road.kind <= RoadKind::Highway) {
            for step in road.cells.windows(2) {
                if let (Some(&from), Some(&to)) =
                    (self.hexes.get(&step[0]), self.hexes.get(&step[1]))
                {
                    self.map.draw_route(RouteKind::Road, from, to);
                }
            }
        }
    }

    /// Labels each hex with its most important place, and titles the map after the most important of all.
    fn add_names(&mut self) {
        let rank = Gazetteer::listed_rank(self.cap, self.level).max(Rank::Towns);
        let mut places = self.people.places_in(self.cap, rank, self.level);
        places.retain(|(feature, cell)| feature.kind.is_point() && self.hexes.contains_key(cell));
        places.sort_by_key(|(feature, _)| feature.kind);
        if let Some((feature, _)) =
            places.first().filter(|(feature, _)| feature.kind <= PlaceKind::Pass)
        {
            self.map.title = format!("{}, {}", one_line(&feature.name), self.map.title);
        }
        let rivers =
            self.people.rivers_in(self.cap, self.level, |cell| self.hexes.contains_key(&cell));
        for (feature, cell) in places.into_iter().chain(rivers) {
            if feature.kind.is_site() && feature.kind != PlaceKind::Cave {
                self.set_cover(cell, PanzerCover::Buildings);
            }
            let note = Note::labelled(&one_line(&feature.name));
            let id = self.map.id(self.hexes[&cell]);
            Arc::make_mut(&mut self.map.notes).entry(id).or_insert(note);
        }
    }
}

/// Replaces control characters, since a map file has one line for each hex.
fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
