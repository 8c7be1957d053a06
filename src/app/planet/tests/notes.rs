//! Notes, stocking, dragging, the search and chosen names in the planet tab, driven by its labels.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Event, Key, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::people::{people, settle_people, shown};
use crate::app::Launch;
use crate::app::planet::state::SelectionCommand;
use crate::app::testing::driver::{Driver, click, command, drag, drive, keys, press, type_into};
use crate::campaign::tests::play::{LEVEL, PLAYED, around};
use crate::campaign::{Campaign, CampaignHexes, Notes, Subject};
use crate::grid::{Region, RegionExtent};
use crate::map::theme::look::Style;
use crate::people::{PlaceId, PlaceKind};
use crate::value::unit::Unit;

/// The part of the map that the card does not cover.
const CLEAR: egui::Rect = egui::Rect { min: pos2(660.0, 160.0), max: pos2(1150.0, 700.0) };

pub(super) fn region() -> Region {
    Region::new(around(0, 0), RegionExtent::Hexes([16, 14])).unwrap()
}

/// The paper globe over a saved region of the shared campaign, on the Notes page.
pub(super) fn over_the_vale(campaign: Campaign) -> Driver {
    let (hexes, regions) =
        (Some(CampaignHexes { level: LEVEL, unit: Unit::Km }), [("Vale".to_owned(), region())]);
    let mut launch = Launch {
        campaign: Campaign { hexes, regions: Arc::new(regions.into()), ..campaign },
        ..Launch::default()
    };
    (launch.view.seeks_land, launch.view.look.style) = (true, Style::Paper);
    let mut driver = drive(launch);
    settle_people(&mut driver);
    press(&mut driver, &["Play", "Notes"]);
    driver
}

fn without_party() -> Driver {
    over_the_vale(Campaign { party: None, ..PLAYED.0.clone() })
}

/// The villages of the region that are on screen, each with the middle of its picture.
fn villages(driver: &Driver) -> Vec<(PlaceId, Pos2)> {
    let (people, cells) = (people(driver), crate::grid::CellSet::of(region()));
    let is_inside =
        |id: PlaceId| cells.index_of(people.cell_of(&people.feature(id).unwrap(), LEVEL)).is_some();
    let mut found = Vec::from_iter(shown(driver).into_iter().map(|(id, rect)| (id, rect.center())));
    found
        .retain(|&(id, at)| id.kind() == PlaceKind::Village && CLEAR.contains(at) && is_inside(id));
    found.sort_by_key(|&(id, _)| id);
    found.dedup_by_key(|&mut (id, _)| id);
    found
}

fn empty_spot(driver: &Driver) -> Pos2 {
    let spots =
        (0..100).map(|k| pos2(790.0 + 11.0 * (k % 10) as f32, 350.0 + 11.0 * (k / 10) as f32));
    let labels = shown(driver);
    spots
        .into_iter()
        .find(|&at| labels.iter().all(|(_, rect)| !rect.expand(12.0).contains(at)))
        .unwrap()
}

/// Adds text to the end of a note whose field is open, and then closes the field.
fn write(driver: &mut Driver, title: &str, text: &str) {
    driver.get_by_role_and_label(Role::MultilineTextInput, title).focus();
    driver.run_steps(3);
    driver.event(Event::Text(text.to_owned()));
    press(driver, &[&format!("Done: {title}")]);
    settle_people(driver);
}

fn selected(driver: &Driver) -> Option<Subject> {
    driver.state().planet.state.selection.subject()
}

fn notes(driver: &Driver, subject: Subject) -> Notes {
    driver.state().planet.campaign().notes(subject).cloned().unwrap_or_default()
}

fn open(driver: &mut Driver, at: Pos2) {
    click(driver, at);
    settle_people(driver);
}

#[test]
fn a_town_takes_notes_whose_links_lead_to_places_and_follow_their_names() {
    let mut driver = without_party();
    let [(first, first_at), (second, _), ..] = villages(&driver)[..] else {
        panic!("too few villages")
    };
    let name = people(&driver).feature(second).unwrap().name;
    open(&mut driver, first_at);
    let cell = people(&driver).cell_of(&people(&driver).feature(first).unwrap(), LEVEL);
    let number = driver.state().planet.state.numbers.of(cell).unwrap().1.to_string();
    driver.get_by_label(&number);
    write(&mut driver, "Private note", &format!("The *miller* spies for [[{name}]]."));
    write(&mut driver, "Public note", "Good cider.");
    press(&mut driver, &["Edit: Description"]);
    write(&mut driver, "Description", " It smells of apples.");
    let description = people(&driver).describe(&people(&driver).feature(first).unwrap());
    assert!(
        description.contains("village of") && description.ends_with("apples."),
        "{description}"
    );
    assert!(driver.state().planet.campaign().place_edits.is_empty());

    driver.get_by_label("miller");
    driver.get_by_role_and_label(Role::Link, &name).click();
    settle_people(&mut driver);
    assert_eq!(selected(&driver), Some(Subject::Place(second)));
    type_into(&mut driver, "Name", "Saltcote");
    assert_eq!(
        notes(&driver, Subject::Place(first)).private,
        "The *miller* spies for [[Saltcote]]."
    );
    command(&mut driver, Key::Z);
    assert!(notes(&driver, Subject::Place(first)).private.contains(&name));

    for (text, subject) in [
        ("MILLER SPIES", Subject::Place(first)),
        ("vale", Subject::Region(region())),
        (&number, Subject::Hex(cell)),
    ] {
        type_into(&mut driver, "Search", text);
        settle_people(&mut driver);
        assert_eq!(selected(&driver), Some(subject), "{text}");
    }
    keys(&mut driver, &[Key::H]);
    for (text, count) in [("cider", 1), ("miller spies", 0)] {
        type_into(&mut driver, "Search", text);
        settle_people(&mut driver);
        assert_eq!(driver.state().planet.state.search.hits().unwrap().len(), count, "{text}");
    }
}

#[test]
fn undo_in_a_note_keeps_to_its_place_and_a_rename_takes_no_link_of_a_namesake() {
    let mut driver = without_party();
    let [(first, first_at), (second, second_at), ..] = villages(&driver)[..] else {
        panic!("too few villages")
    };
    let own_link = format!("[[{}]]", people(&driver).feature(first).unwrap().name);
    open(&mut driver, second_at);
    write(&mut driver, "Public note", "Geese.");
    press(&mut driver, &["Write on a hex"]);
    open(&mut driver, first_at);
    write(&mut driver, "Public note", &own_link);
    open(&mut driver, second_at);
    press(&mut driver, &["Edit: Public note"]);
    command(&mut driver, Key::Z);
    assert_eq!(notes(&driver, Subject::Place(second)).public, "Geese.");

    write(&mut driver, "Private note", "[[Lair]]");
    press(&mut driver, &["Edit: Public note"]);
    write(&mut driver, "Public note", " [[Lair]]");
    press(&mut driver, &["Add a marker"]);
    let spot = empty_spot(&driver);
    open(&mut driver, spot);
    press(&mut driver, &["Invent"]);
    assert!(driver.state().planet.campaign().markers[0].name.len() > 3);
    for name in [own_link.trim_matches(['[', ']']), "Lair"] {
        type_into(&mut driver, "Name", name);
    }
    assert_eq!(notes(&driver, Subject::Place(first)).public, own_link);
    press(&mut driver, &["Secret"]);
    type_into(&mut driver, "Name", "Cult");
    let linking = notes(&driver, Subject::Place(second));
    assert_eq!([linking.public, linking.private], ["Geese. [[Lair]]", "[[Cult]]"]);
}

#[test]
fn a_hex_takes_notes_and_both_markers_and_places_can_be_dragged() {
    let mut driver = without_party();
    let spot = empty_spot(&driver);
    press(&mut driver, &["Write on a hex"]);
    open(&mut driver, spot);
    let Some(hex @ Subject::Hex(_)) = selected(&driver) else { panic!("no hex is selected") };
    write(&mut driver, "Private note", "A buried cart.");
    assert_eq!(notes(&driver, hex).private, "A buried cart.");

    press(&mut driver, &["Put a marker here"]);
    type_into(&mut driver, "Name", "Gallows");
    keys(&mut driver, &[Key::Escape]);
    settle_people(&mut driver);
    let (camera, marker) =
        (driver.state().planet.view().camera, driver.state().planet.campaign().markers[0].clone());
    let around_spot =
        (-20..20).flat_map(|x| (-20..20).map(move |y| spot + vec2(x as f32, y as f32)));
    let on_marker = around_spot
        .into_iter()
        .find(|&at| driver.state().planet.map.marker_at(at).is_some())
        .unwrap();
    drag(&mut driver, on_marker + vec2(3.0, 3.0), on_marker + vec2(120.0, 0.0));
    settle_people(&mut driver);
    assert!(
        driver.state().planet.campaign().markers[0]
            .cell
            .steps_to(marker.cell)
            .is_ok_and(|steps| steps >= 2)
    );

    let (village, at) = villages(&driver)[0];
    let cell_of =
        |driver: &Driver| people(driver).cell_of(&people(driver).feature(village).unwrap(), LEVEL);
    let before = cell_of(&driver);
    drag(&mut driver, at, at + vec2(0.0, 70.0));
    settle_people(&mut driver);
    assert!(cell_of(&driver) != before && driver.state().planet.view().camera == camera);
    command(&mut driver, Key::Z);
    settle_people(&mut driver);
    assert_eq!(cell_of(&driver), before);
}

#[test]
fn stocking_rolling_again_and_renaming_are_each_one_undo_step() {
    let mut driver = without_party();
    let (village, at) = villages(&driver)[0];
    let (subject, name) = (Subject::Place(village), people(&driver).feature(village).unwrap().name);
    press(&mut driver, &["Stock"]);
    settle_people(&mut driver);
    let stocked = driver.state().planet.campaign().notebook.clone();
    assert!(stocked.len() > 15);
    open(&mut driver, at);
    let first = notes(&driver, subject).private;
    press(&mut driver, &["Roll again"]);
    settle_people(&mut driver);
    assert_ne!(notes(&driver, subject).private.lines().next(), first.lines().next());
    command(&mut driver, Key::Z);

    press(&mut driver, &["Names…", "My own examples"]);
    driver.get_by_role_and_label(Role::MultilineTextInput, "Example names").focus();
    driver.run_steps(3);
    driver.event(Event::Text(
        "Oakford, Elmwick, Thornby, Marlow, Dunham, Kingsley, Redmere, Harwell".to_owned(),
    ));
    press(&mut driver, &["Rename"]);
    settle_people(&mut driver);
    let (renamed, campaign) = (people(&driver), driver.state().planet.campaign().clone());
    assert!(renamed.feature(village).unwrap().name != name && campaign.place_edits.is_empty());
    let lines = campaign.notebook.values().flat_map(|entry| entry.notes.lines());
    let links = Vec::from_iter(lines.flat_map(|line| line.spans).filter_map(|span| span.link));
    let view = campaign.seen_by(Default::default());
    assert!(links.len() > 15);
    for link in links {
        assert!(view.find(&link, Some(&renamed), Some(around(0, 0).point())).is_ok(), "{link}");
    }
    let bytes = crate::campaign::file::bytes(&campaign, PLAYED.1.base_layer(), None, None).unwrap();
    assert!(
        crate::campaign::file::read(std::io::Cursor::new(bytes)).unwrap().chosen_names
            == campaign.chosen_names
    );

    command(&mut driver, Key::Z);
    assert!(
        driver.state().planet.campaign().notebook == stocked
            && driver.state().planet.campaign().chosen_names.count() == 0
    );
    command(&mut driver, Key::Z);
    assert!(driver.state().planet.campaign().notebook.is_empty());
}

#[test]
fn a_founded_realm_gets_a_capital_and_a_description_even_where_nobody_lives() {
    let mut nobody = PLAYED.0.clone();
    nobody.settle(crate::people::Density::NOBODY, 0);
    for campaign in [PLAYED.0.clone(), nobody] {
        let mut driver = over_the_vale(campaign);
        press(&mut driver, &["Change", "Realms", "Found"]);
        type_into(&mut driver, "Call it", "Westmark");
        drag(&mut driver, pos2(850.0, 250.0), pos2(1100.0, 250.0));
        settle_people(&mut driver);
        let edits = driver.state().planet.campaign().place_edits.clone();
        let (&realm, _) = edits.iter().find(|(_, edit)| edit.kind == PlaceKind::Realm).unwrap();
        let (&seat, capital) =
            edits.iter().find(|(_, edit)| edit.kind == PlaceKind::Capital).unwrap();
        let people = people(&driver);
        assert!(
            people.describe(&people.feature(seat).unwrap()).starts_with("The capital of Westmark")
        );
        driver
            .state_mut()
            .planet
            .state
            .apply(SelectionCommand::Select(Some(Subject::Place(realm))));
        settle_people(&mut driver);
        driver.get_by_label_contains(&format!("ruled from {}: about", capital.name));
        command(&mut driver, Key::Z);
        assert!(driver.state().planet.campaign().place_edits.is_empty());
    }
}
