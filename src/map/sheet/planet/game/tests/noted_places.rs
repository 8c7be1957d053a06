//! Summaries may change which place a hex shows, but a place with a note always stays in the key.

use std::collections::BTreeSet;

use crate::board::mapped_cell;
use crate::campaign::tests::play::PLAYED;
use crate::campaign::{Campaign, Notes, Subject};
use crate::grid::{CellId, CellSet, Level, Region, RegionExtent};
use crate::map::sheet::planet::net;
use crate::map::sheet::planet::spec::MapSource;
use crate::map::sheet::planet::tests::{around, middles, sheet, subject, texts};
use crate::map::sheet::{PageSetup, PrintedMap, SheetPurpose};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::detail::Detail;
use crate::people::geometry::{Cap, km};
use crate::people::{Audience, Feature, Gazetteer, PlaceDensity, PlaceEdit, Rank};

/// A campaign in which each of `places` has the note `note-K`, where K is its index.
struct NotedCampaign {
    campaign: Campaign,
    people: Gazetteer,
    /// Each place, with its cell on level 12.
    places: Vec<(Feature, CellId)>,
}

impl NotedCampaign {
    /// Writes on every place within 45 km of a port and of an inland city, and edits some of them.
    fn new(density: f64) -> Self {
        let (people, place_density) = (&PLAYED.2, PlaceDensity::new(density).unwrap());
        let mut campaign = Campaign { party: None, place_density, ..PLAYED.0.clone() };
        let near = |middle: CellId| {
            let cap = Cap { middle: middle.point(), radius: km(45.0) };
            people.places_in(cap, Rank::Crossings, Level::clamped(12))
        };
        let cities = [middles()[5], PLAYED.0.party.as_ref().unwrap().cell];
        let found = cities.into_iter().flat_map(near);
        let places = Vec::from_iter(found.filter(|(place, _)| place.kind.is_point()));
        for (k, (place, cell)) in places.iter().enumerate() {
            let notes = Notes { private: format!("note-{k}"), ..Notes::default() };
            campaign.set_notes(Subject::Place(place.id), notes, None).unwrap();
            if k % 9 == 4 {
                let edit = PlaceEdit {
                    name: place.name.clone(),
                    cell: cell.at_level(Level::MAX),
                    secret: k % 2 == 0,
                    removed: false,
                    ..PlaceEdit::blank(place.id)
                };
                campaign.edit_place(place.id, Some(edit)).unwrap();
            }
        }
        let people = people.with_owner_layer(campaign.seen_by(Audience::GameMaster).owner_layer());
        let places =
            places.iter().map(|(place, cell)| (people.feature(place.id).unwrap(), *cell)).collect();
        Self { campaign, people, places }
    }

    fn source(&self, detail: Detail) -> MapSource<'_> {
        let colouring = Colouring::new(subject().colouring.look, Some(&self.people));
        MapSource { colouring, notebook: &self.campaign.notebook, detail, ..subject() }
    }

    /// The hex that a place belongs to. A game map moves it ashore, and an atlas page does not.
    fn hex_of(&self, place: &Feature, level: Level, detail: Detail) -> CellId {
        match detail {
            Detail::Full => self.people.cell_of(place, level),
            _ => mapped_cell(self.people.world(), &self.people, place, level),
        }
    }

    /// Asserts that each place on a map has its note once in the entries, which the Markdown key lists, and once on the
    /// printed pages. Returns how many places that is.
    fn check(
        &self,
        map: &PrintedMap<'_>,
        is_on_map: impl Fn(&(Feature, CellId)) -> bool,
        case: &str,
    ) -> usize {
        let setup = PageSetup { hex_mm: Some(8.0), ..PageSetup::default() };
        let poster = sheet(map, &setup, SheetPurpose::Sheet);
        let lines = poster.key_entries.iter().flat_map(|entry| &entry.text);
        let printed = poster.key.iter().flat_map(|(page, _)| texts(page.shapes()));
        let keys = [
            Vec::from_iter(lines.map(|line| line.text())).join(" "),
            Vec::from_iter(printed.map(|text| &*text.shaped.text)).join(" "),
        ];
        let on_map = self.places.iter().enumerate().filter(|(_, place)| is_on_map(place));
        let mut count = 0;
        for (k, (place, _)) in on_map {
            let note = format!("note-{k}");
            let times =
                keys.each_ref().map(|key| key.split(' ').filter(|word| *word == note).count());
            assert_eq!(times, [1, 1], "{} in {case}", place.id);
            count += 1;
        }
        count
    }

    /// Checks the sheet of the hexes around a place.
    fn check_around(&self, place: &Feature, level: u8, rings: u32, detail: Detail) -> usize {
        let level = Level::clamped(level);
        let (middle, extent) = (self.hex_of(place, level, detail), RegionExtent::Rings(rings));
        let cells = CellSet::of(Region::new(middle, extent).unwrap());
        // Finding a place's hex on a fine level is slow, so those that are far away are not looked for.
        let reach_rad = f64::from(rings + 3) * level.spacing_rad() + km(6.0);
        let is_on_map = |(other, cell): &(Feature, CellId)| {
            cell.point().distance(middle.point()) < reach_rad
                && cells.index_of(self.hex_of(other, level, detail)).is_some()
        };
        let case = format!("{rings} rings around {middle}, {detail:?}");
        self.check(&around(self.source(detail), middle, extent), is_on_map, &case)
    }
}

#[test]
fn every_place_with_a_note_is_in_the_key_on_every_level_and_at_any_density() {
    let every_level = Vec::from_iter(0..=16);
    for (density, detail, levels) in [
        (0.0, Detail::Hexes, &every_level[..]),
        (8.0, Detail::Hexes, &[9, 10]),
        (1.0, Detail::Full, &[7, 10, 13]),
    ] {
        let noted = NotedCampaign::new(density);
        let counts = levels.iter().map(|&level| {
            let rings = if level < 9 { 1 } else { 3 };
            noted.check_around(&noted.places[0].0, level, rings, detail)
        });
        // On the coarser levels, several of them share a hex.
        assert!(counts.max() > Some(15));
    }
}

#[test]
fn a_place_of_any_kind_with_a_note_is_in_the_key_of_a_small_sheet_and_of_the_fold_up_globe() {
    let (noted, mut kinds) = (NotedCampaign::new(1.0), BTreeSet::new());
    for (place, _) in noted.places.iter().filter(|(place, _)| kinds.insert(place.kind)) {
        for (level, detail) in [(11, Detail::Hexes), (16, Detail::Hexes), (16, Detail::Full)] {
            assert!(noted.check_around(place, level, 1, detail) > 0);
        }
    }
    assert!(kinds.len() >= 9, "{kinds:?}");
    noted.check(&net(noted.source(Detail::Hexes), Level::clamped(3), false), |_| true, "the net");
}
