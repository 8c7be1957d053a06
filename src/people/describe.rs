//! One or two English sentences that describe a place. Every fact in them is read from the current ground.

use super::feature::{Feature, PlaceId, Rank, Site};
use super::geometry::{Cap, Edge, apart, km};
use super::land::{Land, is_sea};
use super::land_use::Footprint;
use super::local::Travel;
use super::names::proper_part;
use super::stored::FeatureNumber;
use super::{Familiarity, Gazetteer, PlaceKind};
use crate::grid::{CellId, Level};
use crate::value::Choice;
use crate::value::words::{amount, capitalised, grouped};
use crate::world::{Crossing, Terrain};

/// The level on which a place's surroundings are read.
const NEAR_LEVEL: Level = Level::clamped(14);
/// The coarser, faster level that `landmarks_near` reads.
const ROUGH_LEVEL: Level = Level::clamped(12);
/// A place is on a river or a shore if the water is this near to its outermost houses.
const NEAR_RAD: f64 = km(0.8);
/// A place may be described as below a pass that is this near.
const PASS_NEAR_RAD: f64 = km(14.0);
/// A place is at a river's mouth if the rest of the river stays this near to its surroundings.
const MOUTH_NEAR_RAD: f64 = km(2.5);
/// The smallest stream that a description mentions.
const MIN_STREAM_M3S: f32 = 0.25;
/// A crossing is a river's last if the sea is within this many level-11 edges, and no road crosses them.
const MAX_EDGES_TO_SEA: usize = 30;
/// A description gives a place's height if it is at least this.
const HIGH_M: f32 = 700.0;

/// The ground and the water around a place.
struct Surroundings {
    land: Land,
    /// The named rivers, largest first.
    rivers: Vec<Feature>,
    /// Whether the largest river ends here, as opposed to running along the shore.
    is_mouth: bool,
    has_stream: bool,
    /// A nearby sea cell, if there is one.
    sea: Option<CellId>,
    /// A nearby lake cell, if there is one.
    lake: Option<CellId>,
}

fn article(kind: PlaceKind) -> &'static str {
    if matches!(kind, PlaceKind::Inn | PlaceKind::Ocean | PlaceKind::Island) { "An" } else { "A" }
}

/// ` of 2,500`, or an empty string for a place with no population.
fn of_population(feature: &Feature) -> String {
    feature.population.map(|people| format!(" of {}", grouped(people.into()))).unwrap_or_default()
}

/// A name as it stands in a sentence: `the Ald`, `the Gulf of Kel`, `Lake Orrow`.
fn in_sentence(feature: &Feature) -> String {
    use PlaceKind::*;
    let name = &feature.name;
    match feature.kind {
        _ if name.starts_with("The ") => name.clone(),
        River => format!("the {}", name.strip_prefix("River ").unwrap_or(name)),
        Gulf if name.ends_with(" Bay") || name.ends_with(" Sound") => name.clone(),
        Ocean | Sea | Gulf | Range | Forest | Marsh | Desert | Pass
            if proper_part(name) != *name =>
        {
            format!("the {name}")
        }
        Island if name.starts_with("Isle of") => format!("the {name}"),
        _ => name.clone(),
    }
}

impl Gazetteer {
    /// The owner's description of a place, if there is one and the audience may read it, or else the generated one.
    pub fn describe(&self, feature: &Feature) -> String {
        let own = self.owner.noted.get(&feature.id).filter(|own| !own.is_empty());
        let own = own.filter(|_| !self.is_seen_only_from_afar(feature, None));
        own.cloned().unwrap_or_else(|| self.generated_description(feature, None))
    }

    /// Whether the party has yet to visit a place. A game map shows it in `hex`.
    pub fn is_seen_only_from_afar(&self, feature: &Feature, hex: Option<CellId>) -> bool {
        feature.kind.is_point() && self.familiarity_in(feature, hex) < Familiarity::Visited
    }
    /// The description of a place that a game map may show in `hex`.
    pub fn generated_description(&self, feature: &Feature, hex: Option<CellId>) -> String {
        match feature.kind {
            kind if self.is_seen_only_from_afar(feature, hex) => {
                format!("{} {kind}, seen from afar.", article(kind))
            }
            // The party does not know how far an area reaches.
            kind if (feature.id.is_owner_made() && kind != PlaceKind::Realm)
                || (!kind.is_point() && self.knowledge().is_some()) =>
            {
                format!("{} {kind}.", article(kind))
            }
            PlaceKind::Realm => self.describe_realm(feature),
            PlaceKind::River => self.describe_river(feature),
            kind if kind.is_point() => self.describe_point(feature),
            _ => self.describe_area(feature),
        }
    }

    /// What a place is, in a few words that make no sentence, such as `village of 120`. A game map shows it in `hex`.
    pub fn kind_in_words(&self, feature: &Feature, hex: Option<CellId>) -> String {
        match self.is_seen_only_from_afar(feature, hex) {
            true => format!("{}, seen from afar", feature.kind),
            false => format!("{}{}", feature.kind, of_population(feature)),
        }
    }

    /// The names of the river, the shore and the area that a place is near. It reads the ground only down to level 12.
    pub fn landmarks_near(&self, feature: &Feature) -> Vec<String> {
        let cell = self.cell_of(feature, ROUGH_LEVEL);
        let cap = Cap { middle: cell.point(), radius: 1.3 * ROUGH_LEVEL.spacing_rad() };
        let around = self.surroundings(cell, cap, ROUGH_LEVEL);
        let sea = around.sea.map(|sea| self.sea_name(sea).unwrap_or("the coast".to_owned()));
        let lake = around.lake.map(|lake| self.lake_name(lake));
        let area = self.area_around(cell, &around.land).as_ref().map(in_sentence);
        around.rivers.iter().map(in_sentence).take(1).chain(sea.or(lake)).chain(area).collect()
    }

    /// The range, forest, desert or marsh that a cell is in, if its ground bears that out.
    fn area_around(&self, cell: CellId, ground: &Land) -> Option<Feature> {
        self.on_base(&self.generated.stored.area_of, cell).filter(|area| match area.kind {
            PlaceKind::Forest => ground.is_wooded(),
            PlaceKind::Desert => ground.terrain == Terrain::Desert,
            PlaceKind::Marsh => ground.terrain == Terrain::Marsh,
            kind => kind == PlaceKind::Range,
        })
    }

    /// A phrase such as `The capital of Ald, a city of 59,000`.
    fn capital_phrase(&self, capital: &Feature, realm: &Feature) -> String {
        let seat = self.feature(PlaceId::new(PlaceKind::City, realm.id.cell()));
        let has_rival =
            seat.is_some_and(|seat| seat.id != capital.id && seat.kind == PlaceKind::Capital);
        let which = if has_rival { "A second" } else { "The" };
        let size = match capital.population.unwrap_or(u32::MAX) {
            ..800 => "village",
            800..8000 => "town",
            _ => "city",
        };
        format!("{which} capital of {}, a {size}{}", realm.name, of_population(capital))
    }

    /// The named river that runs along a side of a cell, if the level has named rivers.
    pub fn river_along(&self, edge: Edge) -> Option<Feature> {
        (edge.cell.level() >= Level::BASE).then_some(())?;
        self.shown(self.generated.river_at(self.generated.with_flow(edge)?)?)
    }

    fn height_in_words(&self, height_m: f32) -> String {
        self.owner.unit.height_to(height_m.into(), 10.0)
    }

    fn on_base(&self, column: &[FeatureNumber], cell: CellId) -> Option<Feature> {
        self.feature_by_number(column[cell.at_level(Level::BASE).index() as usize])
    }

    /// The ids of the realm, the landmass and the sea, lake or other area that a cell is in.
    pub fn areas_at(&self, cell: CellId) -> impl Iterator<Item = PlaceId> {
        let stored = &self.generated.stored;
        let realm = self.feature_by_number(self.realm_number(cell, false));
        let areas =
            [realm, self.on_base(&stored.land_of, cell), self.on_base(&stored.area_of, cell)];
        areas.into_iter().flatten().map(|area| area.id)
    }

    /// The name of the sea or the lake that a water cell of any level belongs to, as written in a sentence.
    pub fn water_at(&self, cell: CellId, is_lake: bool) -> Option<String> {
        let mut corners = CellId::weights_at(cell.point(), Level::BASE);
        corners.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut areas = corners
            .iter()
            .filter_map(|&(cell, _)| self.on_base(&self.generated.stored.area_of, cell));
        areas
            .find(|area| area.kind.is_water() && (area.kind == PlaceKind::Lake) == is_lake)
            .map(|area| in_sentence(&area))
    }

    fn sea_name(&self, cell: CellId) -> Option<String> {
        self.water_at(cell, false)
    }

    fn lake_name(&self, cell: CellId) -> String {
        self.water_at(cell, true).unwrap_or("a lake".to_owned())
    }

    fn surroundings(&self, cell: CellId, cap: Cap, level: Level) -> Surroundings {
        let rings = (cap.radius / level.spacing_rad()) as usize + 2;
        let cells = cell.at_level(level).rings().take(rings).flatten();
        let near: Vec<(CellId, Land)> = cells
            .map(|cell| (cell, self.lands().at(cell)))
            .filter(|(_, land)| cap.holds(land.point))
            .collect();
        let mut edges: Vec<(f32, Edge)> = Vec::new();
        let is_bank = |land: &Land| !is_sea(land.terrain) && land.terrain != Terrain::Lake;
        for (cell, land) in near.iter().filter(|(_, land)| is_bank(land)) {
            let flows = Edge::all_from(*cell)
                .map(|edge| (land.flows_m3s[usize::from(edge.side)].abs(), edge));
            edges.extend(flows.filter(|(flow_m3s, _)| *flow_m3s >= MIN_STREAM_M3S));
        }
        edges.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // Flows within 5% of each other are taken to be the same river.
        edges.dedup_by(|(next_m3s, _), (kept_m3s, _)| *next_m3s > 0.95 * *kept_m3s);
        let (mut rivers, mut is_mouth) = (Vec::<Feature>::new(), false);
        for edge in edges.iter().filter_map(|&(_, edge)| self.generated.with_flow(edge)) {
            let river = self.generated.river_at(edge).and_then(|river| self.shown(river));
            if river.is_some() && rivers.is_empty() {
                let mut downstream =
                    std::iter::successors(Some(edge), |&edge| self.generated.river_step(edge, 1));
                is_mouth = downstream.all(|edge| cap.grown(MOUTH_NEAR_RAD).holds(edge.middle()));
            }
            rivers.extend(river.filter(|river| rivers.iter().all(|other| other.id != river.id)));
        }
        let find = |is: fn(Terrain) -> bool| {
            near.iter().find(|(_, land)| is(land.terrain)).map(|(cell, _)| *cell)
        };
        Surroundings {
            land: self.lands().at(cell.at_level(level)),
            rivers,
            is_mouth,
            has_stream: !edges.is_empty(),
            sea: find(is_sea),
            lake: find(|terrain| terrain == Terrain::Lake),
        }
    }

    fn is_last_crossing(&self, crossing: &Feature) -> bool {
        let (Site::OnRiver(first), generated) = (crossing.site, &self.generated) else {
            return false;
        };
        let downstream: Vec<Edge> =
            std::iter::successors(Some(first), |&edge| generated.river_step(edge, 1))
                .take(MAX_EDGES_TO_SEA)
                .collect();
        let last = downstream[downstream.len() - 1];
        let river = |edge: Edge| generated.river_at(edge).map(|river| river.id);
        [last.cell, last.other()].iter().any(|&bank| is_sea(self.lands().at(bank).terrain))
            && downstream[1..].iter().all(|&edge| self.road_on(edge).is_none())
            && river(first) == river(last)
    }

    /// The river that a bridge, a ford or a ferry crosses.
    fn river_under(&self, crossing: &Feature) -> Option<Feature> {
        let Site::OnRiver(edge) = self.generated.feature(crossing.id)?.site else { return None };
        self.shown(self.generated.river_at(edge)?)
    }

    /// The phrase that says where a place stands, such as `where the Ald meets the sea`.
    fn location_phrase(&self, around: &Surroundings, cap: Cap) -> String {
        let neighbours = self.features_near(cap.grown(PASS_NEAR_RAD), Rank::Crossings);
        let nearest = |is_wanted: fn(PlaceKind) -> bool, within: f64| {
            let distance = |cell: CellId| apart(cell.point(), cap.middle);
            (neighbours.iter())
                .filter(|other| is_wanted(other.kind))
                .filter(|other| distance(other.site.first_cell()) < within + km(6.0))
                .map(|other| (distance(self.generated.settled(other.site, NEAR_LEVEL)), other))
                .filter(|&(distance, _)| distance > 0.0 && distance < within)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, other)| other)
        };
        let crossed = (around.rivers.first())
            .and_then(|_| nearest(PlaceKind::is_crossing, cap.radius + NEAR_RAD / 2.0))
            .and_then(|crossing| Some((crossing, self.river_under(crossing)?)));
        let rivers: Vec<String> = around.rivers.iter().map(in_sentence).collect();
        match (crossed, &rivers[..]) {
            (Some((crossing, river)), _)
                if self.is_last_crossing(crossing) && crossing.kind == PlaceKind::Bridge =>
            {
                format!("at the last bridge over {}", in_sentence(&river))
            }
            (_, [river, ..]) if around.sea.is_some() && around.is_mouth => {
                format!("where {river} meets the sea")
            }
            (_, [river, ..]) if around.sea.is_some() => format!("between {river} and the sea"),
            (_, [river, tributary, ..]) => format!("between {river} and {tributary}"),
            (Some((crossing, river)), _) => {
                let preposition = if crossing.kind == PlaceKind::Ford { "on" } else { "over" };
                format!("at a {} {preposition} {}", crossing.kind, in_sentence(&river))
            }
            _ if let Some(sea) = around.sea => {
                format!("on {}", self.sea_name(sea).unwrap_or("the coast".to_owned()))
            }
            _ if let Some(lake) = around.lake => {
                format!("on the shore of {}", self.lake_name(lake))
            }
            (_, [river]) => format!("on {river}"),
            _ if let Some(pass) = nearest(|kind| kind == PlaceKind::Pass, PASS_NEAR_RAD)
                && self.lands().at(self.generated.settled(pass.site, NEAR_LEVEL)).height_m
                    > around.land.height_m + 100.0 =>
            {
                format!("below {}", in_sentence(pass))
            }
            _ => {
                let Land { steepness, prominence, .. } = around.land;
                let ground = match () {
                    () if prominence > 0.25 => "on a hilltop",
                    () if prominence < -0.25 => "in a valley",
                    () if steepness > 1.2 => "on a steep hillside",
                    () if steepness > 0.4 => "on a slope",
                    () => "on level ground",
                };
                if around.has_stream { format!("by a stream, {ground}") } else { ground.to_owned() }
            }
        }
    }

    /// A sentence on a place's height, area and roads, with a leading space. Empty if there is nothing to say.
    fn setting_sentence(&self, feature: &Feature, cell: CellId, ground: &Land) -> String {
        let stored = &self.generated.stored;
        let area = self.area_around(cell, ground);
        let island =
            self.on_base(&stored.land_of, cell).filter(|land| land.kind == PlaceKind::Island);
        let shows_height =
            ground.height_m >= HIGH_M && !matches!(feature.kind, PlaceKind::Peak | PlaceKind::Pass);
        let height = shows_height
            .then(|| format!("{} up", self.height_in_words(self.lands().at(cell).height_m)));
        let within = area
            .map(|area| format!("in {}", in_sentence(&area)))
            .or(island.map(|island| format!("on {}", in_sentence(&island))));
        let lies = [height, within].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let node = self.generated.network_at(Travel::Land, cell).filter(|node| node.stop.is_some());
        let roads = node.and_then(|_| {
            ["Three", "Four", "Five", "Six"].get(self.road_edges(cell).len().checked_sub(3)?)
        });
        match (lies.is_empty(), roads) {
            (true, None) => String::new(),
            (true, Some(count)) => format!(" {count} roads meet there."),
            (false, None) => format!(" It lies {lies}."),
            (false, Some(count)) => {
                format!(" It lies {lies}, where {} roads meet.", count.to_lowercase())
            }
        }
    }

    fn describe_point(&self, feature: &Feature) -> String {
        use PlaceKind::*;
        let cell = self.cell_of(feature, Level::MAX);
        let built = Footprint::of(feature, cell.point()).map_or(0.0, |footprint| footprint.built);
        let cap = Cap { middle: cell.point(), radius: built + NEAR_RAD };
        let (around, height_m) =
            (self.surroundings(cell, cap, NEAR_LEVEL), self.lands().at(cell).height_m);
        let people = of_population(feature);
        let realm = self.realm_of(feature);
        let what = match feature.kind {
            Capital if let Some(realm) = &realm => self.capital_phrase(feature, realm),
            Capital | City if around.sea.is_some() => format!("A port city{people}"),
            Capital | City if realm.is_none() => format!("A free city{people}"),
            Capital | City => format!("A city{people}"),
            Town if around.sea.is_some() => format!("A harbour town{people}"),
            Town => format!("A market town{people}"),
            Village if around.sea.is_some() => format!("A fishing village{people}"),
            Inn => "An inn".to_owned(),
            Peak => format!("A peak of {}", self.height_in_words(height_m)),
            Pass => format!("A pass at {}", self.height_in_words(height_m)),
            kind => format!("A {kind}{people}"),
        };
        let first = match feature.kind {
            _ if self.is_flooded(feature, cell) => {
                return format!("{what}. It stands in water now.");
            }
            Peak | Pass => format!("{what}."),
            kind if kind.is_crossing() => {
                let river = self.river_under(feature).filter(|_| around.has_stream);
                let on_river = river.map(|river| format!(" on {}", in_sentence(&river)));
                let is_last = self.is_last_crossing(feature);
                let what = if is_last { format!("The last {kind} before the sea") } else { what };
                format!("{what}{}.", on_river.unwrap_or_default())
            }
            _ => format!("{what} {}.", self.location_phrase(&around, cap)),
        };
        first + &self.setting_sentence(feature, cell, &around.land)
    }

    /// The base-level cells of a stored realm, area or landmass. Empty for any other feature.
    pub fn cells_of(&self, feature: &Feature) -> Vec<CellId> {
        let stored = &self.generated.stored;
        let found = (1..).zip(&stored.features).find(|(_, other)| other.id == feature.id);
        let Some((number, _)) = found else { return Vec::new() };
        let has = |k: usize| {
            (stored.realm_of[k] == number && stored.land_of[k] != 0)
                || stored.area_of[k] == number
                || stored.land_of[k] == number
        };
        Level::BASE.cells().filter(|cell| has(cell.index() as usize)).collect()
    }

    fn area_in_words(&self, cells: &[CellId]) -> String {
        let km2: f64 =
            cells.iter().map(|cell| cell.area_km2(self.world().settings().radius_km())).sum();
        let area = km2 / self.owner.unit.km().powi(2);
        // Round to two significant figures.
        let step = libm::pow(10.0, libm::log10(area).floor() - 1.0);
        format!("about {} {}²", amount((area / step).round() * step), self.owner.unit.name())
    }

    fn describe_realm(&self, feature: &Feature) -> String {
        let cells = self.realm_cells(feature);
        if cells.is_empty() {
            return "A realm that is no more.".to_owned();
        }
        let cities = self.settlements_of(feature.id, &cells, Rank::Great);
        let capital = cities.iter().find(|city| city.kind == PlaceKind::Capital);
        let seat = capital.map(|city| format!(", ruled from {}", city.name)).unwrap_or_default();
        let culture = self.culture_of(feature).or_else(|| self.culture_of(capital?));
        let people = culture.map(|culture| format!(" of the {culture}")).unwrap_or_default();
        // The capital of a realm that the owner founded may be only a town.
        let is_city = |place: &&Feature| {
            place.kind == PlaceKind::City
                || (place.kind == PlaceKind::Capital && place.id.kind() == PlaceKind::City)
        };
        let count = match cities.iter().filter(is_city).count() {
            0 => String::new(),
            1 => " It has one city.".to_owned(),
            count => format!(" It has {count} cities."),
        };
        format!("A realm{people}{seat}: {}.{count}", self.area_in_words(&cells))
    }

    fn describe_area(&self, feature: &Feature) -> String {
        let (cells, cell) = (self.cells_of(feature), feature.site.first_cell());
        let article = article(feature.kind);
        let size = (cells.len() > 3).then(|| format!(" of {}", self.area_in_words(&cells)));
        let size = size.unwrap_or_default();
        let is_on_land = feature.kind > PlaceKind::Island || feature.kind == PlaceKind::Lake;
        let within = match self.on_base(&self.generated.stored.land_of, cell).filter(|_| is_on_land)
        {
            Some(land) if land.kind == PlaceKind::Island => format!(" on {}", in_sentence(&land)),
            Some(land) => format!(" in {}", in_sentence(&land)),
            None if feature.kind == PlaceKind::Island => {
                self.sea_name(cell).map(|sea| format!(" in {sea}")).unwrap_or_default()
            }
            None => String::new(),
        };
        let is_wood = feature.kind == PlaceKind::Forest && feature.id.cell().level() > Level::BASE;
        format!("{article} {}{size}{within}.", if is_wood { "wood" } else { feature.kind.name() })
    }

    fn describe_river(&self, feature: &Feature) -> String {
        let (Site::OnRiver(first), generated) = (feature.site, &self.generated) else {
            return "A river.".to_owned();
        };
        let is_same =
            |edge: &Edge| generated.river_at(*edge).is_some_and(|river| river.id == feature.id);
        let step = |&edge: &Edge| generated.river_step_through_lakes(edge).filter(is_same);
        let last = std::iter::successors(Some(first), step).last().unwrap_or(first);
        let next = generated.river_step_through_lakes(last);
        let banks = [last.cell, last.other(), last.turned(1).other()];
        let water = |is: fn(Terrain) -> bool| {
            banks.into_iter().find(|&bank| is(self.lands().at(bank).terrain))
        };
        let end = match (water(is_sea), water(|terrain| terrain == Terrain::Lake)) {
            (Some(sea), _) => {
                Some(format!("flows into {}", self.sea_name(sea).unwrap_or("the sea".to_owned())))
            }
            (_, Some(lake)) => Some(format!("flows into {}", self.lake_name(lake))),
            _ => next
                .and_then(|next| self.shown(generated.river_at(next)?))
                .map(|river| format!("joins {}", in_sentence(&river))),
        };
        let crossing = Crossing { flow_m3s: self.lands().flow_m3s(last), ..Crossing::default() };
        let flow_m3s = self.world().flow_m3s(&crossing);
        let size = if flow_m3s > 0.0 {
            format!("a river of {} m³/s", amount(flow_m3s))
        } else {
            "a dry bed".to_owned()
        };
        capitalised(format!("{size}{}.", end.map(|end| format!(" that {end}")).unwrap_or_default()))
    }
}
