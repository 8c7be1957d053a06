//! What stocking knows of a region: its keyed places, the walks between them, and what can be seen from where.

use std::cell::{OnceCell, RefCell};

use crate::board::travel::Walks;
use crate::board::{CellSummary, Cover, GameBoard, Relief, RiverDepth, mapped_cell};
use crate::campaign::notes::markdown::link_to;
use crate::campaign::{CampaignView, Subject};
use crate::grid::{CellId, CellIndex, CellSet, Tiling, bearing_rad};
use crate::hex::HexId;
use crate::people::geometry::{Cap, Edge};
use crate::people::{Feature, Gazetteer, PlaceKind};
use crate::sight::sphere::{SightLine, SightOptions};
use crate::value::words::rounded;
use crate::world::viewshed::DEFAULT_EYE_M;
use crate::world::{Reader, World};

use super::tags::Tags;

/// The rings of hexes that are surveyed around a region, for the walks that leave it.
pub(super) const MARGIN_RINGS: usize = 2;
/// A note points only to the hexes that are among this many nearest, on foot. They reach about ten hexes.
const NEAR_HEXES: usize = 330;
/// A crossing or a lookout is among this many nearest hexes, which reach about three hexes.
const CLOSE_HEXES: usize = 40;
/// A lookout stands at least this far above the place that it overlooks.
const MIN_LOOKOUT_RISE_M: f64 = 40.0;
/// A name that starts like this takes "the" in a sentence.
const PHRASE_STARTS: [&str; 5] =
    ["Ruins of ", "Shrine of ", "Temple of ", "Tower of ", "Caves of "];
pub(super) const DIRECTIONS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// A settlement, a lone site or a marker that the region's key lists.
pub(super) struct KeyedPlace {
    pub subject: Subject,
    pub name: String,
    pub cell: CellIndex,
    pub tags: Tags,
    /// `None` for a marker.
    pub feature: Option<Feature>,
    /// The days on foot to the hexes around, the nearest first.
    walks: OnceCell<Vec<(CellIndex, f64)>>,
}

pub(super) struct SurveyedCountry<'a> {
    board: &'a GameBoard,
    /// The region's own cells, without the board's margin.
    cells: &'a CellSet,
    people: Option<&'a Gazetteer>,
    walks: Walks<'a>,
    surface: RefCell<Reader<'a>>,
    /// In the order of their hexes' numbers.
    pub places: Vec<KeyedPlace>,
}

impl<'a> SurveyedCountry<'a> {
    /// `also` is a place to include even if the region's map leaves it out.
    pub fn new(
        campaign: &'a CampaignView,
        world: &'a World,
        people: Option<&'a Gazetteer>,
        board: &'a GameBoard,
        cells: &'a CellSet,
        also: Option<Subject>,
    ) -> Self {
        let walks = Walks::new(board, &campaign.travel, MARGIN_RINGS);
        let mut country = Self {
            board,
            cells,
            people,
            walks,
            surface: RefCell::new(world.reader()),
            places: Vec::new(),
        };
        let (grid, level) = (board.grid(), cells.level());
        let mut marker_cells =
            Vec::from_iter(campaign.markers.iter().map(|marker| grid.of_id(marker.cell_on(level))));
        let mut features: Vec<(Feature, CellIndex)> = Vec::new();
        for (cell, place) in board.places() {
            features.extend(place.feature.clone().map(|feature| (feature, cell)));
            place.marker_index.into_iter().for_each(|index| marker_cells[index] = Some(cell));
        }
        if let Some(people) = people {
            let also = if let Some(Subject::Place(id)) = also { Some(id) } else { None };
            let cap = Cap::around(&Vec::from_iter(cells.cells().map(CellId::point)));
            let edited =
                people.owner.edits.keys().copied().chain(also).filter_map(|id| people.feature(id));
            for feature in
                edited.chain(people.noted_features(cap)).filter(|feature| feature.kind.is_site())
            {
                if features.iter().all(|(other, _)| other.id != feature.id) {
                    features.extend(
                        grid.of_id(mapped_cell(world, people, &feature, level))
                            .map(|cell| (feature, cell)),
                    );
                }
            }
            for (feature, cell) in features {
                country.add(
                    Subject::Place(feature.id),
                    &feature.name.clone(),
                    feature.kind,
                    cell,
                    Some(feature),
                );
            }
        }
        for (marker, cell) in campaign.markers.iter().zip(marker_cells) {
            if let Some((kind, cell)) = marker.kind.place_kind().zip(cell) {
                country.add(Subject::Marker(marker.id), &marker.name, kind, cell, None);
            }
        }
        let mut places = std::mem::take(&mut country.places);
        places.sort_by_key(|place| (country.number(place.cell), place.subject));
        Self { places, ..country }
    }

    /// Adds a place, unless it is in the margin.
    fn add(
        &mut self,
        subject: Subject,
        name: &str,
        kind: PlaceKind,
        cell: CellIndex,
        feature: Option<Feature>,
    ) {
        if self.number(cell).is_some() {
            let around = Vec::from_iter(
                self.board.grid().neighbours(cell).map(|next| self.board.cover(next)),
            );
            let (name, tags) =
                (name.trim().to_owned(), Tags::of(kind, &self.board.summary(cell), &around));
            self.places.push(KeyedPlace {
                subject,
                name,
                cell,
                tags,
                feature,
                walks: OnceCell::new(),
            });
        }
    }

    pub fn id(&self, cell: CellIndex) -> CellId {
        self.board.stand_in(cell)
    }

    /// A hex's number on the region's sheet, unless it is in the margin.
    fn number(&self, cell: CellIndex) -> Option<HexId> {
        self.cells.number_of(self.id(cell)).map(|[column, row]| HexId { column, row })
    }

    /// The region's hexes, each with its summary.
    pub fn hexes(&self) -> impl Iterator<Item = (CellIndex, CellSummary<'a>)> {
        let cells = self.cells.cells().filter_map(|cell| self.board.grid().of_id(cell));
        cells.map(|cell| (cell, self.board.summary(cell)))
    }

    pub fn distance(&self, a: CellIndex, b: CellIndex) -> f64 {
        self.board.grid().point(a).distance(self.board.grid().point(b))
    }

    fn walks_from<'p>(&self, from: &'p KeyedPlace) -> &'p [(CellIndex, f64)] {
        from.walks.get_or_init(|| self.walks.from(from.cell, NEAR_HEXES))
    }

    /// The days on foot between two places that are near each other, but not in one hex.
    pub fn days(&self, from: &KeyedPlace, to: &KeyedPlace) -> Option<f64> {
        let mut others = self.walks_from(from).iter().skip(1);
        others.find(|(cell, _)| *cell == to.cell).map(|&(_, days)| days)
    }

    /// A time and a direction, such as `1.5 days north-east`.
    fn way(&self, from: CellIndex, to: CellIndex, days: f64) -> String {
        let [from, to] = [from, to].map(|cell| self.board.grid().point(cell));
        let eighths = bearing_rad(from, to) / std::f64::consts::FRAC_PI_4;
        let direction = DIRECTIONS[(eighths.round() as i32).rem_euclid(8) as usize];
        match rounded(days, 1) {
            0.0 => format!("a short walk {direction}"),
            1.0 => format!("1 day {direction}"),
            days => format!("{days} days {direction}"),
        }
    }

    /// The way from a place to one of the region's hexes.
    pub fn way_to_hex(&self, from: &KeyedPlace, number: HexId) -> Option<String> {
        let mut walks = self.walks_from(from).iter();
        let &(cell, days) = walks.find(|&&(cell, _)| self.number(cell) == Some(number))?;
        Some(self.way(from.cell, cell, days))
    }

    /// A place's hex number, and the way to it if there is a place to start `from`.
    pub fn whereabouts(&self, from: Option<&KeyedPlace>, to: &KeyedPlace) -> Option<String> {
        let number = self.number(to.cell)?;
        let Some(from) = from else { return Some(number.to_string()) };
        Some(format!("{number}, {}", self.way(from.cell, to.cell, self.days(from, to)?)))
    }

    /// A link to a place, followed by its [whereabouts](Self::whereabouts) in brackets.
    pub fn pointer(&self, from: Option<&KeyedPlace>, to: &KeyedPlace) -> Option<String> {
        let article =
            if PHRASE_STARTS.iter().any(|start| to.name.starts_with(start)) { "the " } else { "" };
        Some(format!("{article}{} ({})", link_to(&to.name), self.whereabouts(from, to)?))
            .filter(|_| !to.name.is_empty())
    }

    /// Whether the planet's line of sight joins two hexes. Nothing is seen from inside a wood, or within one.
    pub fn is_in_sight(&self, from: CellIndex, to: CellIndex) -> bool {
        let options = SightOptions {
            radius_m: self.board.radius_km() * 1000.0,
            eye_m: DEFAULT_EYE_M,
            target_m: DEFAULT_EYE_M,
        };
        [from, to]
            .iter()
            .all(|&cell| !matches!(self.board.cover(cell), Cover::Forest | Cover::Jungle))
            && SightLine::new(&self.surface, options, self.id(from), self.id(to)).is_clear()
    }

    /// The nearest ford, bridge or ferry over a river, such as `the ford in 0813 (0.5 days east)`.
    pub fn crossing(&self, from: &KeyedPlace) -> Option<String> {
        self.walks_from(from).iter().take(CLOSE_HEXES).find_map(|&(cell, days)| {
            let sides = self.board.summary(cell).sides;
            let mut over_rivers = sides
                .iter()
                .filter(|side| side.river.is_some_and(|river| river.depth() > RiverDepth::Stream));
            let crossing = over_rivers.find_map(|side| side.crossing())?;
            Some(match cell == from.cell {
                true => format!("the nearby {crossing}"),
                false => format!(
                    "the {crossing} in {} ({})",
                    self.number(cell)?,
                    self.way(from.cell, cell, days)
                ),
            })
        })
    }

    /// The nearest high ground that overlooks a place, such as `the hills in 0611 (1 day west)`.
    pub fn lookout(&self, from: &KeyedPlace) -> Option<String> {
        let min_height_m = self.board.ground(from.cell).surface_m + MIN_LOOKOUT_RISE_M;
        self.walks_from(from).iter().take(CLOSE_HEXES).find_map(|&(cell, days)| {
            let summary = self.board.summary(cell);
            let ground = match summary.relief {
                _ if summary.ground.surface_m < min_height_m => return None,
                Relief::Flat => return None,
                Relief::Mountains
                    if summary.road_sides().count() == 2 && summary.place.is_none() =>
                {
                    "pass"
                }
                relief => relief.name(),
            };
            let number = self.number(cell).filter(|_| self.is_in_sight(cell, from.cell))?;
            Some(format!("the {ground} in {number} ({})", self.way(from.cell, cell, days)))
        })
    }

    /// A link to the largest named river along a place's hex.
    pub fn river(&self, place: &KeyedPlace) -> Option<String> {
        let sides = self.board.summary(place.cell).sides;
        let rivers =
            sides.iter().enumerate().filter_map(|(index, side)| Some((index, side.river?)));
        let (side, _) = rivers.max_by(|a, b| a.1.flow_m3s.total_cmp(&b.1.flow_m3s))?;
        let river = self.people?.river_along(Edge::new(self.id(place.cell), side))?;
        Some(format!("the {}", link_to(&river.name)))
    }

    pub fn realm(&self, place: &KeyedPlace) -> Option<String> {
        self.board.summary(place.cell).realm.map(link_to)
    }
}
