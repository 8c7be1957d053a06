//! One truth for each hex: overlapping sheets, the key, the legend and routes agree, and the players' copy tells no more
//! than their party knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;

use super::{PrintedRegion, REGIONS, capital};
use crate::board::travel::{Journey, TravelCondition, TravelMode, TravelTable, Traveller};
use crate::board::{BoardSource, RiverDepth, WaterCrossing};
use crate::grid::{CellId, Level};
use crate::map::drawing::Shape;
use crate::map::sheet::planet::spec::MapSource;
use crate::map::sheet::planet::tests::subject;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::colouring::Colouring;
use crate::people::tests::PEOPLE;
use crate::people::{Audience, Familiarity, Knowledge, OwnerLayer, RoadKind};
use crate::value::words::capitalised;

fn journey(table: &TravelTable, mode: TravelMode, stops: [CellId; 2]) -> Option<Journey> {
    let (source, progress) =
        (BoardSource::new(PEOPLE.world(), Some(&PEOPLE), &[]), &Default::default());
    Traveller { source, table, mode, progress }.journey(&stops).unwrap()
}

/// The default travel table, in which climbing takes next to no time.
fn without_climbing() -> TravelTable {
    let mut table = TravelTable::default();
    for mode in [TravelMode::Foot, TravelMode::Wagon] {
        table.set(TravelCondition::Climb, mode, TravelTable::MAX_PER_DAY).unwrap();
    }
    table
}

/// The days that a legend gives for each of its items: to cross a hex, or as a delay.
fn legend_days(printed: &PrintedRegion) -> BTreeMap<String, f64> {
    let lines = Vec::from_iter(printed.texts("Legend").map(|text| &*text.shaped.text));
    let days = |note: &str| {
        let (number, words) = note.split_once(' ')?;
        match (number.trim_start_matches('+'), words) {
            ("no", "delay") => Some(0.0),
            (number, "hexes a day" | "hex a day") => Some(1.0 / number.parse::<f64>().ok()?),
            (number, "day") if number.starts_with("1/") => {
                Some(1.0 / number[2..].parse::<f64>().ok()?)
            }
            (number, _) => number.parse().ok(),
        }
    };
    lines.windows(2).filter_map(|pair| Some((pair[0].to_owned(), days(pair[1])?))).collect()
}

/// The days that a player counts for one step, from what the map shows and its legend says.
fn counted_days(printed: &PrintedRegion, legend: &BTreeMap<String, f64>, step: [CellId; 2]) -> f64 {
    let index = step[0].neighbours().iter().position(|&other| other == step[1]).unwrap();
    let side = printed.summary(step[0]).sides[index];
    let across = |cell: CellId| legend[&capitalised(printed.summary(cell).country_in_words())];
    let going = side.road.map_or_else(
        || across(step[0]).midpoint(across(step[1])),
        |kind| legend[&capitalised(kind.name())],
    );
    let obstacle = side.river.map(|river| match (side.crossing(), river.depth()) {
        (Some(WaterCrossing::Bridge), _) => "Bridge",
        (Some(WaterCrossing::Ford), _) => "Ford",
        (Some(WaterCrossing::Ferry), _) => "River ferry",
        (None, RiverDepth::Deep) => "River",
        (None, RiverDepth::Fordable) => "Small river",
        (None, RiverDepth::Stream) => "Stream",
    });
    going + obstacle.map_or(0.0, |name| legend[name])
}

fn on_campaign_levels() -> impl Iterator<Item = &'static PrintedRegion> {
    REGIONS.iter().filter(|printed| (8..=11).contains(&printed.middle.level().get()))
}

#[test]
fn the_days_that_a_player_counts_from_the_legend_are_within_15_percent_of_the_route_s() {
    let (table, mut routes) = (without_climbing(), 0);
    for printed in on_campaign_levels() {
        let legend = legend_days(printed);
        let land = Vec::from_iter(
            printed.centres.keys().copied().filter(|&cell| !printed.summary(cell).is_water()),
        );
        for k in (0..land.len()).step_by(67) {
            let Some(journey) =
                journey(&table, TravelMode::Foot, [land[k], land[(7 * k + 101) % land.len()]])
            else {
                continue;
            };
            let cells = Vec::from_iter(journey.steps.iter().map(|step| step.0));
            if cells.len() > 1 && cells.iter().all(|cell| printed.centres.contains_key(cell)) {
                let counted: f64 = cells
                    .windows(2)
                    .map(|step| counted_days(printed, &legend, [step[0], step[1]]))
                    .sum();
                assert!(
                    (counted / journey.days() - 1.0).abs() < 0.15,
                    "{} to {}: {counted} and {}",
                    cells[0],
                    cells[cells.len() - 1],
                    journey.days()
                );
                routes += 1;
            }
        }
    }
    assert!(routes > 25, "{routes}");
}

#[test]
fn a_wagon_can_take_every_road_that_a_sheet_shows() {
    let (table, mut steps) = (without_climbing(), 0);
    // A wagon cannot leave the road, so any step that it makes is along one.
    let mut on_roads = table;
    use TravelCondition::*;
    for condition in [Open, Woods, Hills, Desert, Marsh, Mountains, Snow] {
        on_roads.set(condition, TravelMode::Wagon, 0.0).unwrap();
    }
    for printed in on_campaign_levels() {
        let sides = printed.centres.keys().flat_map(|&cell| {
            Vec::from_iter(printed.summary(cell).road_sides().map(|side| (cell, side)))
        });
        let tracks = sides.filter(|&(cell, side)| {
            printed.summary(cell).sides[side].road == Some(RoadKind::Track)
        });
        for (cell, side) in tracks.step_by(9) {
            let found = journey(&on_roads, TravelMode::Wagon, [cell, cell.neighbours()[side]]);
            assert!(found.is_some(), "{cell}, side {side}");
            steps += 1;
        }
    }
    assert!(steps > 40, "{steps}");
}

#[test]
fn the_key_lists_each_place_under_its_hex_s_number_with_the_country_that_is_drawn() {
    let mut entries = 0;
    for printed in REGIONS.iter() {
        let key = printed.key();
        let numbers = Vec::from_iter(printed.texts("Hex numbers"));
        for &cell in printed.pictured().keys() {
            let (summary, centre) = (printed.summary(cell), printed.centres[&cell]);
            let above = centre - DVec2::Y * 0.4 * printed.hex_mm();
            let number = numbers
                .iter()
                .min_by_key(|text| text.arc.middle.distance(above).to_bits())
                .unwrap();
            let heading = format!("{} {} ", number.shaped.text, summary.place.unwrap().name());
            let (_, entry) = key.split_once(&heading).unwrap_or_else(|| panic!("{heading}"));
            // The kind and the population come before the country, and have no capital letter.
            let hex_sentence = entry.trim_start_matches(|letter: char| !letter.is_uppercase());
            assert!(
                hex_sentence.starts_with(&capitalised(summary.country_in_words())),
                "{heading}{hex_sentence:.60}"
            );
            entries += 1;
        }
    }
    assert!(entries > 300, "{entries}");
}

#[test]
fn a_town_that_covers_many_hexes_is_drawn_and_listed_as_built_up() {
    let town = PrintedRegion::new(subject(), capital(3, 15));
    let roofs = [0, 1, 2].map(|k| Symbol::of("game/roof", k).unwrap());
    let symbols = town.symbols("Terrain symbols");
    let roofs_drawn = symbols.iter().filter(|(symbol, ..)| roofs.contains(symbol));
    let roofed = BTreeSet::from_iter(roofs_drawn.map(|&(_, middle, _)| town.hex_at(middle)));
    assert!(roofed.len() > 7 && roofed.len() < town.centres.len(), "{}", roofed.len());
    assert!(roofed.iter().all(|&cell| town.summary(cell).is_built_up));
    assert!(town.texts("Legend").any(|text| text.shaped.text == "Built-up area"));
    assert!(town.key().contains("Built-up area"));
}

/// The ends of the lines and the middles of the symbols around a hex, measured from its centre in thousandths of a hex.
fn marks_around(printed: &PrintedRegion, cell: CellId) -> Vec<[i64; 2]> {
    let points = |shape: &Shape| match shape {
        Shape::Line { runs, .. } => {
            runs.iter().map(|run| run[0].midpoint(run[run.len() - 1])).collect()
        }
        Shape::Symbol { centre, .. } => vec![*centre],
        _ => Vec::new(),
    };
    let shapes = ["Ground", "Roads", "Places"].into_iter().flat_map(|layer| printed.layer(layer));
    let offsets =
        shapes.flat_map(points).map(|point| (point - printed.centres[&cell]) / printed.hex_mm());
    let near = offsets
        .filter(|offset| offset.length() < 0.613)
        .map(|offset| (offset * 1000.0 + 0.137).to_array().map(|part| part.floor() as i64));
    let mut near = Vec::from_iter(near);
    near.sort_unstable();
    near.dedup();
    near
}

#[test]
fn two_overlapping_sheets_draw_the_hexes_that_they_share_alike() {
    let mut shared = 0;
    for first in on_campaign_levels().step_by(2) {
        let moved = (0..7).fold(first.middle, |cell, _| cell.neighbours()[1]);
        let second = PrintedRegion::new(subject(), moved);
        let (own, theirs) = (first.pictured(), second.pictured());
        let is_inside = |cell: &CellId| {
            cell.neighbours()
                .iter()
                .all(|next| first.centres.contains_key(next) && second.centres.contains_key(next))
        };
        for &cell in first.centres.keys().filter(|cell| is_inside(cell)) {
            let [a, b] = [first, &second].map(|printed| printed.summary(cell));
            assert_eq!(
                (a.relief, a.cover, a.sides, own.get(&cell)),
                (b.relief, b.cover, b.sides, theirs.get(&cell)),
                "{cell}"
            );
            // Two sheets may be turned against each other, where a seam lies between their middles.
            let step = |printed: &PrintedRegion| {
                printed.centres[&cell.neighbours()[0]] - printed.centres[&cell]
            };
            if step(first).distance(step(&second)) < 1e-6 {
                assert_eq!(marks_around(first, cell), marks_around(&second, cell), "{cell}");
                shared += 1;
            }
        }
    }
    assert!(shared > 400, "{shared}");
}

#[test]
fn the_players_copy_draws_and_names_nothing_that_their_party_does_not_know() {
    let middle = capital(3, 10);
    let rings = middle.rings().take(6).enumerate();
    let familiarity = |ring: usize| if ring < 4 { Familiarity::Visited } else { Familiarity::Seen };
    let cells = rings
        .flat_map(|(ring, cells)| cells.into_iter().map(move |cell| (cell, familiarity(ring))));
    let known = Arc::new(Knowledge::new(Level::clamped(10), cells.collect()));
    let owner = OwnerLayer {
        audience: Audience::Players,
        known: Some(known.clone()),
        ..OwnerLayer::default()
    };
    let people = PEOPLE.with_owner_layer(owner);
    let colouring = Colouring { people: Some(&people), known: Some(&known), ..subject().colouring };
    let [whole, players] = [subject(), MapSource { colouring, ..subject() }]
        .map(|source| PrintedRegion::new(source, middle));

    let mut known_centres = players.centres.clone();
    known_centres.retain(|&cell, _| known.has(cell));
    let is_known = |point: DVec2| {
        known_centres.values().any(|centre| centre.distance(point) < 0.59 * players.hex_mm())
    };
    for shape in ["Terrain symbols", "Rivers and borders", "Roads", "Places", "Names"]
        .into_iter()
        .flat_map(|layer| players.layer(layer))
    {
        match shape {
            Shape::Line { runs, .. } => {
                assert!(runs.iter().flatten().all(|&point| is_known(point)))
            }
            Shape::Symbol { centre, .. } => assert!(is_known(*centre)),
            Shape::Text(text) => assert!(is_known(text.arc.middle), "{}", text.shaped.text),
            _ => {}
        }
    }
    let (shown, words) = (
        players.pictured(),
        players.key() + &String::from_iter(players.texts("Names").map(|text| &*text.shaped.text)),
    );
    let mut hidden = 0;
    for (cell, kind) in whole.pictured() {
        let is_shown = known.of(cell) >= Familiarity::needed_for(kind);
        assert_eq!(shown.contains_key(&cell), is_shown, "{cell}");
        let name = whole.summary(cell).place.unwrap().name();
        let has_namesake =
            shown.keys().any(|&other| players.summary(other).place.unwrap().name().contains(name));
        assert!(is_shown || has_namesake || !words.contains(name), "{name}");
        hidden += usize::from(!is_shown);
    }
    assert!(hidden > 15 && shown.len() > 2, "{hidden} {}", shown.len());
}
