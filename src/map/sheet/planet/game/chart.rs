//! A game map's legend, which is a terrain chart: what is on the map, and what each thing costs a traveller on foot.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::travel::{Going, TravelCondition, TravelMode, TravelTable};
use crate::board::{CellSide, CellSummary, RiverDepth, WaterCrossing};
use crate::map::game::GameMap;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::planet::spec::PlanetSheet;
use crate::map::theme::game_map::{Country, Glyphs};
use crate::people::{PlaceKind, RoadKind};
use crate::value::words::{capitalised, rounded};
use crate::world::Terrain;

/// A travel table, in the hexes of one map.
struct HexSpeeds<'a> {
    table: &'a TravelTable,
    hex_km: f64,
}

/// A positive number with two significant figures, or as a whole number if it is larger.
fn two_figures(number: f64) -> f64 {
    rounded(number, (1.0 - number.log10().floor()).max(0.0) as u32)
}

/// A number with its noun, as in `1 day` or `0.5 days`.
fn counted(number: f64, [one, many]: [&str; 2]) -> String {
    let number = two_figures(number);
    format!("{number} {}", if number == 1.0 { one } else { many })
}

impl HexSpeeds<'_> {
    /// A speed such as `3.3 hexes a day`, or for a slow one `2.5 days a hex`.
    fn speed(&self, going: Going, mode: TravelMode) -> String {
        match self.table.per_day(going, mode) / self.hex_km {
            0.0 => "impassable".to_owned(),
            hexes @ 1.0.. => counted(hexes, ["hex a day", "hexes a day"]),
            hexes => counted(1.0 / hexes, ["day a hex", "days a hex"]),
        }
    }

    fn across(&self, summary: &CellSummary<'_>) -> String {
        match Going::of(summary) {
            going if going.is_afloat() => {
                format!("ship: {}", self.speed(going, TravelMode::Ship).replace(" hexes", ""))
            }
            going => self.speed(going, TravelMode::Foot),
        }
    }

    /// The time that a crossing takes, as in `+1/2 day`.
    fn delay(&self, row: Option<TravelCondition>) -> String {
        match row.map(|row| self.table.per_day(row, TravelMode::Foot)) {
            None => "no delay".to_owned(),
            Some(0.0) => "impassable".to_owned(),
            Some(per_day @ 2.0..) if per_day.fract() == 0.0 => format!("+1/{per_day} day"),
            Some(per_day) => format!("+{}", counted(1.0 / per_day, ["day", "days"])),
        }
    }
}

fn country_items(map: &GameMap<'_>, speeds: &HexSpeeds<'_>) -> Vec<LegendItem> {
    // Farmland with no tracks and a river that fills its hexes have speeds of their own.
    let mut kinds: BTreeMap<(Country, bool), Vec<&CellSummary<'_>>> = BTreeMap::new();
    for summary in map.members().map(|hex| &hex.summary) {
        let is_usual =
            summary.has_tracks || (summary.is_water() && summary.ground.terrain != Terrain::River);
        kinds.entry((Country::of(summary), !is_usual)).or_default().push(summary);
    }
    let item = |(&(country, is_unusual), summaries): (&(Country, bool), &Vec<&CellSummary<'_>>)| {
        let mut glyphs = Vec::from_iter(summaries.iter().map(|summary| Glyphs::of(summary)));
        glyphs.sort_unstable();
        let (name, has_twin) =
            (summaries[0].country_in_words(), kinds.contains_key(&(country, false)));
        let name = if is_unusual && has_twin && !country.is_water {
            format!("trackless {name}")
        } else {
            name
        };
        let swatch = Swatch::Country(country, glyphs[glyphs.len() / 2]);
        LegendItem::new(swatch, capitalised(name)).with_note(speeds.across(summaries[0]))
    };
    kinds.iter().map(item).collect()
}

fn side_items(sides: &[CellSide], speeds: &HexSpeeds<'_>) -> Vec<LegendItem> {
    let mut items = Vec::new();
    for kind in [RoadKind::Highway, RoadKind::Road, RoadKind::Track, RoadKind::Ferry] {
        if sides.iter().any(|side| side.road == Some(kind)) {
            let row = if kind == RoadKind::Ferry {
                TravelCondition::Water
            } else {
                TravelCondition::of_road(kind)
            };
            let speed = speeds.speed(row.into(), TravelMode::Foot);
            items.push(
                LegendItem::new(Swatch::Road(kind), capitalised(kind.name())).with_note(speed),
            );
        }
    }
    for (depth, name) in [
        (RiverDepth::Deep, "River"),
        (RiverDepth::Fordable, "Small river"),
        (RiverDepth::Stream, "Stream"),
    ] {
        if let Some(&side) =
            sides.iter().find(|side| side.river.is_some_and(|river| river.depth() == depth))
        {
            let delay = speeds.delay(TravelCondition::of_crossing(CellSide { road: None, ..side }));
            items.push(LegendItem::new(Swatch::River(depth), name).with_note(delay));
        }
    }
    for (crossing, name) in [
        (WaterCrossing::Bridge, "Bridge"),
        (WaterCrossing::Ford, "Ford"),
        (WaterCrossing::Ferry, "River ferry"),
    ] {
        let crossed =
            sides.iter().filter(|side| side.river.is_some() && side.crossing() == Some(crossing));
        if let Some(row) =
            crossed.map(|&side| TravelCondition::of_crossing(side)).max_by_key(Option::is_some)
        {
            items.push(
                LegendItem::new(Swatch::Crossing(crossing), name).with_note(speeds.delay(row)),
            );
        }
    }
    items.extend(
        sides.iter().any(|side| side.is_border).then(|| LegendItem::new(Swatch::Border, "Border")),
    );
    items
}

/// The legend of a game map that has pictures of these kinds of place.
pub(super) fn items(
    sheet: PlanetSheet<'_>,
    map: &GameMap<'_>,
    places: impl Iterator<Item = PlaceKind>,
) -> Vec<LegendItem> {
    let source = sheet.spec.source;
    let hex_km = sheet.hex_mm() * sheet.frame.rad_per_mm() * source.world.settings().radius_km();
    let speeds = HexSpeeds { table: source.travel, hex_km };
    let mut items = if sheet.look().is_paper_terrain() {
        country_items(map, &speeds)
    } else {
        let cells = Vec::from_iter(map.members().map(|hex| (hex.flat.cell, hex.summary.ground)));
        source.colouring.legend(&cells, source.unit).into_iter().map(Into::into).collect()
    };
    let sides = map.members().flat_map(|hex| &hex.sides).map(|side| side.summary);
    items.extend(side_items(
        &Vec::from_iter(sides.filter(|side| *side != CellSide::default())),
        &speeds,
    ));
    let place = |kind: PlaceKind| LegendItem::new(Swatch::Place(kind), capitalised(kind));
    items.extend(BTreeSet::from_iter(places).into_iter().map(place));
    items
}
