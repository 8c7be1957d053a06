//! Stocked regions, checked against routes, lines of sight and their own words.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::*;
use crate::board::travel::{TravelMode, Traveller};
use crate::campaign::notes::markdown::markdown_lines;
use crate::campaign::tests::play::PLAYED;
use crate::campaign::{MarkerKind, Notes, file};
use crate::grid::{CellId, Level, RegionExtent};
use crate::hex::HexId;
use crate::people::{Audience, PlaceKind};

fn people_of(campaign: &Campaign) -> Gazetteer {
    PLAYED.2.with_owner_layer(campaign.seen_by(Audience::GameMaster).owner_layer())
}

fn stocked(mut campaign: Campaign, region: Region, reroll: Option<Subject>) -> Campaign {
    let (view, people) = (campaign.seen_by(Audience::GameMaster), people_of(&campaign));
    let stock = view.stock(&PLAYED.1, Some(&people), region, reroll, &Progress::default()).unwrap();
    campaign.write_stock(stock).unwrap();
    campaign
}

fn unstocked() -> Campaign {
    Campaign {
        recipe: PLAYED.0.recipe.clone(),
        people_recipe: PLAYED.0.people_recipe.clone(),
        ..Campaign::default()
    }
}

/// 40 × 30 hexes around the largest capital, and the campaign with them stocked.
static STOCKED: LazyLock<(Region, Campaign)> = LazyLock::new(|| {
    let capital =
        PLAYED.2.stored_places().into_iter().max_by_key(|place| place.population).unwrap();
    let middle = PLAYED.2.cell_of(&capital, Level::clamped(10));
    let region = Region::new(middle, RegionExtent::Hexes([40, 30])).unwrap();
    (region, stocked(unstocked(), region, None))
});

fn board(campaign: &Campaign) -> GameBoard {
    let people = people_of(campaign);
    GameBoard::of(
        &BoardSource::new(&PLAYED.1, Some(&people), &[]),
        Grid::of_any_cells(CellSet::of(STOCKED.0)),
    )
    .unwrap()
}

#[test]
fn every_place_gets_an_entry_and_the_map_does_not_change() {
    let [before, after] = [&unstocked(), &STOCKED.1].map(board);
    assert!(before.grid().cells().all(|cell| before.summary(cell) == after.summary(cell)));
    assert!(
        after.places().count() > 60 && after.places().count() == STOCKED.1.noted_places().count()
    );
    for (_, place) in after.places() {
        let notes = STOCKED.1.notes(Subject::Place(place.feature.as_ref().unwrap().id)).unwrap();
        let rumours = notes.private.matches("Rumour:").count();
        assert_eq!(notes.private.lines().count() - rumours, 2, "{}", notes.private);
        assert_eq!(rumours > 0, place.kind() <= PlaceKind::Town, "{}", notes.private);
        assert!(notes.public.is_empty() && !notes.private.contains(['{', '}']));
    }
    let overview = &STOCKED.1.notes(Subject::Region(STOCKED.0)).unwrap().private;
    assert!(overview.lines().filter(|line| line.starts_with("- *")).count() >= 3, "{overview}");
    for cell in after.grid().cells() {
        let has_table =
            |terrain| overview.to_lowercase().contains(&format!("encounters: {terrain}"));
        assert!(tags::terrains_of(&after.summary(cell)).all(has_table));
    }
}

#[test]
fn a_third_of_the_entries_point_to_a_place_with_its_real_hex_days_and_direction() {
    let (region, campaign) = &*STOCKED;
    let (board, people, members) = (board(campaign), people_of(campaign), region.members());
    let (source, progress) =
        (BoardSource::new(&PLAYED.1, Some(&people), &[]), &Progress::default());
    let walker = Traveller { source, table: &campaign.travel, mode: TravelMode::Foot, progress };
    let mut pointing = 0;
    for (cell, place) in board.places() {
        let (from, id) = (board.stand_in(cell), place.feature.as_ref().unwrap().id);
        let private = &campaign.notes(Subject::Place(id)).unwrap().private;
        let Some((before, after)) = private.split_once("]] (") else { continue };
        let words = Vec::from_iter(
            after.split(')').next().unwrap().split([',', ' ']).filter(|word| !word.is_empty()),
        );
        let [number, days, _, direction] = words[..] else { panic!("{private}") };
        let number: HexId = number.parse().unwrap();
        let to: CellId = members
            .iter()
            .find(|member| member.number == [number.column, number.row])
            .unwrap()
            .cell;
        let target = board.summary(board.grid().of_id(to).unwrap()).place.unwrap();
        assert!(before.ends_with(&format!("[[{}", target.name())), "{private}");
        let [north, east] = [
            to.lat_lon().lat_deg() - from.lat_lon().lat_deg(),
            to.lat_lon().lon_deg() - from.lat_lon().lon_deg(),
        ];
        for (word, is_true) in [
            ("north", north > 0.0),
            ("south", north < 0.0),
            ("east", east > 0.0),
            ("west", east < 0.0),
        ] {
            assert!(is_true || !direction.contains(word), "{private}");
        }
        pointing += 1;
        if pointing % 4 == 0 {
            let route_days = walker.journey(&[from, to]).unwrap().unwrap().days();
            assert!(
                (days.parse::<f64>().unwrap() - route_days).abs() < 0.051,
                "{route_days} {private}"
            );
        }
    }
    assert!(3 * pointing >= board.places().count(), "{pointing}");
}

#[test]
fn no_sentence_pattern_appears_more_than_three_times() {
    // Sentences count as one pattern if their first six words that are neither names nor numbers are the same.
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for line in STOCKED.1.notebook.values().flat_map(|entry| markdown_lines(&entry.notes.private)) {
        let text = line.text();
        let words = text.split(' ').filter(|word| word.chars().all(char::is_lowercase));
        *counts.entry(Vec::from_iter(words.take(6)).join(" ")).or_default() += 1;
    }
    counts.retain(|pattern, count| *count > 3 && pattern.contains(' '));
    assert!(counts.is_empty(), "{counts:?}");
}

#[test]
fn what_the_owner_wrote_is_never_replaced() {
    let (region, mut campaign) = (STOCKED.0, unstocked());
    let written = |private: &str| Notes { private: private.to_owned(), ..Notes::default() };
    let [mine, empty] = [0, 1].map(|side| {
        Subject::Marker(
            campaign.add_marker(region.middle().neighbours()[side], MarkerKind::Ruin).id,
        )
    });
    campaign.set_notes(mine, written("Mine."), None).unwrap();
    campaign.set_notes(Subject::Region(region), written("My overview."), None).unwrap();
    let first = stocked(campaign, region, None);
    assert_eq!(first.notes(mine), Some(&written("Mine.")));
    assert!(
        first
            .notes(Subject::Region(region))
            .unwrap()
            .private
            .starts_with("My overview.\n\n### Threads")
    );
    let again = stocked(first.clone(), region, None);
    assert!(again.notebook == first.notebook && again.markers == first.markers);

    let mut notes = first.notes(empty).unwrap().clone();
    let old = Vec::from_iter(notes.stocked.as_ref().unwrap().text.lines().map(str::to_owned));
    notes.private = format!(
        "Above.\n{}\nBelow.",
        notes.private.replacen(&old[0], &format!("{} Changed.", old[0]), 1)
    );
    let mut edited = first;
    edited.set_notes(empty, notes, None).unwrap();
    let rolled = stocked(edited.clone(), region, Some(empty));
    let new = rolled.notes(empty).unwrap();
    assert!(
        new.private.starts_with(&format!("Above.\n{} Changed.", old[0]))
            && new.private.contains("Below.")
    );
    assert!(old[1..].iter().all(|line| !new.private.contains(line)));
    assert!(
        new.stocked
            .as_ref()
            .unwrap()
            .text
            .lines()
            .filter(|line| new.private.contains(line))
            .count()
            == 1
    );
    assert!(rolled.notebook == edited.notebook);
}

#[test]
fn stocked_notes_are_saved_kept_from_the_players_and_outlive_another_roll_of_the_people() {
    let mut campaign = STOCKED.1.clone();
    let bytes = file::bytes(&campaign, PLAYED.1.base_layer(), None, None).unwrap();
    assert!(file::read(std::io::Cursor::new(bytes)).unwrap().notebook == campaign.notebook);
    let players = campaign.seen_by(Audience::Players);
    assert!(players.notebook.values().all(|entry| entry.notes == Notes::default()));
    campaign.settle(campaign.density(), 1);
    assert!(
        STOCKED
            .1
            .noted_places()
            .all(|(id, entry)| campaign.place_edits.get(&id) == entry.place.as_ref())
    );
}

#[test]
fn directions_follow_a_place_that_is_moved() {
    let corrected = |campaign: &Campaign| {
        let (view, people) = (campaign.seen_by(Audience::GameMaster), people_of(campaign));
        let corrections =
            view.corrections(&PLAYED.1, Some(&people), STOCKED.0, &Progress::default());
        let mut corrected = campaign.clone();
        corrected.write_corrections(corrections.unwrap()).unwrap();
        corrected
    };
    let texts = |campaign: &Campaign| {
        String::from_iter(campaign.notebook.values().map(|entry| entry.notes.private.as_str()))
    };
    let (before, mut campaign) = (texts(&STOCKED.1), STOCKED.1.clone());
    assert_eq!(texts(&corrected(&campaign)), before);
    let places = STOCKED.1.noted_places().map(|(id, entry)| (id, entry.place.clone().unwrap()));
    let (id, place) = places
        .max_by_key(|(_, place)| before.matches(&format!("[[{}]] (", place.name)).count())
        .unwrap();
    let link = format!("[[{}]] (", place.name);
    let numbers = |text: &str| {
        std::collections::BTreeSet::from_iter(
            text.split(&link).skip(1).map(|rest| rest[..4].to_owned()),
        )
    };
    let middle = STOCKED.0.middle();
    let [column, row] = crate::grid::CellSet::of(STOCKED.0).number_of(middle).unwrap();
    for (cell, number) in
        [("L10-N".parse().unwrap(), "off ".to_owned()), (middle, format!("{column:02}{row:02}"))]
    {
        let cell = crate::grid::CellId::at_level(cell, crate::grid::Level::MAX);
        campaign.edit_place(id, Some(PlaceEdit { cell, ..place.clone() })).unwrap();
        campaign = corrected(&campaign);
        assert_ne!(numbers(&before), [number.clone()].into());
        assert_eq!(numbers(&texts(&campaign)), [number].into());
    }
}

#[test]
fn an_owner_s_tables_replace_the_built_in_ones() {
    let tables = "[who: village]\nA {crew} landed here.\n[words: crew]\nsurvey team";
    let campaign = stocked(
        Campaign { stocking_tables: Some(Arc::from(tables)), ..unstocked() },
        STOCKED.0,
        None,
    );
    let is_own = |(id, entry): (crate::people::PlaceId, &crate::campaign::notes::NotebookEntry)| {
        id.kind() == PlaceKind::Village && entry.notes.private == "A survey team landed here."
    };
    assert!(campaign.noted_places().count() > 10 && campaign.noted_places().all(is_own));
}
