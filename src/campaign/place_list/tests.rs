//! Lists of places as spreadsheets, GIS programs and people write them.

use super::row::Position;
use super::*;
use crate::campaign::{Campaign, MarkerKind};
use crate::grid::{CellId, LatLon, Level};

/// The places of a text, without their lines.
fn places(text: &str) -> Vec<ListedPlace> {
    let list = PlaceList::parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    list.places.into_iter().map(|place| ListedPlace { line: 0, ..place }).collect()
}

const CLEAN: &str = "name,kind,lat,lon,population,note\nHöhe,town,48.5,-3.25,1200,\"Mill, weir\"\nOld Well,ruin,-7,170,,\n";

#[test]
fn a_table_gives_names_kinds_positions_and_private_notes() {
    let [town, ruin] = &places(CLEAN)[..] else { panic!("there are two") };
    assert_eq!(
        (&town.name[..], town.marker_kind, town.population),
        ("Höhe", MarkerKind::Town, Some(1200))
    );
    assert_eq!((&town.notes.private[..], &town.notes.public[..]), ("Mill, weir", ""));
    assert_eq!(
        (ruin.marker_kind, &ruin.position),
        (MarkerKind::Ruin, &Position::At(LatLon::new(-7.0, 170.0).unwrap()))
    );
}

#[test]
fn released_lists_give_every_column() {
    let listed = places(include_str!("../../../tests/fixtures/places-1.csv"));
    let [town, cave] = &listed[..] else { panic!("there are two") };
    assert_eq!(
        (&town.name[..], town.marker_kind, town.population, &town.position),
        ("Höhe", MarkerKind::Town, Some(1200), &Position::At(LatLon::new(48.5, -3.25).unwrap()))
    );
    assert_eq!(town.notes.texts(), ["A hill town", "Good cider", "Mill, weir"]);
    let hex = Position::Hex("0712".parse().unwrap(), Some("Vale".to_owned()));
    assert_eq!((cave.marker_kind, &cave.position), (MarkerKind::Cave, &hex));
    assert_eq!([town.is_secret, cave.is_secret], [false, true]);
    assert_eq!(places(include_str!("../../../tests/fixtures/places-1.geojson")), listed[..1]);
}

#[test]
fn other_programs_and_locales_give_the_same_places() {
    for text in [
        "sep=;\nThe \"Vale, by name;;\n;;\nNAME;Kind;LATITUDE;Longitude (°);Population;Notes\nHöhe;Town;48,5;-3,25;1.200;Mill, weir\n;;;;;\nOld Well;RUIN;-7;170;;\n",
        "X\tY\tType\tName\tPop\tComment\n3.25°W\t48.5 N\ttown\tHöhe\t1 200\t<b>Mill</b>, weir\n170\t−7\tdungeon\t Old  Well\n",
        "\"name\",\"kind\",\"lat\",\"lon\",\"population\",\"note\"\n\n\"Höhe\",\"town\",\"48,5\",\"-3,25\",\"1,200\",\"Mill, weir\"\n\"Old Well\",\"ruin\",\"-7\",\"170\",\"\",\"\",,",
        r#"{"type":"FeatureCollection","crs":null,"features":[
            {"type":"Feature","properties":{"NAME":"H\u00f6he","kind":"town","population":1200.0,"note":"Mill, weir"},"geometry":{"type":"Point","coordinates":[-3.25,48.5,12]}},
            {"type":"Feature","properties":{"name":"Old Well","kind":"ruin","note":null},"geometry":{"type":"MultiPoint","coordinates":[[170,-7]]}}]}"#,
    ] {
        let without_kind = |text| {
            Vec::from_iter(
                places(text).into_iter().map(|place| ListedPlace { place_kind: None, ..place }),
            )
        };
        assert_eq!(without_kind(text), without_kind(CLEAN), "{text}");
    }
}

#[test]
fn a_bad_row_is_reported_with_its_line() {
    for (row, words) in [
        ("A,town,91,0,", "latitude"),
        ("A,town,48,5,3,25,", "quotation marks"),
        ("A,town,48.5,,", "both a latitude and a longitude"),
        ("A,spaceport,1,2,", "use one of name, city"),
        (",,1,2,", "bad name"),
        ("A,town,1,2,\"never closed\nB,town,3,4,", "none closes it"),
    ] {
        let text =
            format!("A title\n\nname,kind,lat,lon,note\nGood,inn,1,2,\"two\nlines\"\n\n{row}\n");
        let error = PlaceList::parse(&text).err().unwrap();
        assert!(error.line == Some(7) && error.reason.contains(words), "{row}: {error:?}");
    }
    let lines = "{\"features\":[\n{\"name\":\"A\",\"lat\":1,\"lon\":2},\n{\"geometry\":{\"type\":\"LineString\"}}]}";
    assert_eq!(
        PlaceList::parse(lines).err(),
        Some(ParseError::on_line(3, "feature 2: it is not a single point"))
    );
}

#[test]
fn markup_in_a_note_stays_text() {
    let notes = &places("name,lat,lon,notes\nA,1,2,# [[Oak]] is *not* <unknown>\n")[0].notes;
    assert_eq!(notes.lines_of(&notes.private)[0].text(), "# [[Oak]] is *not* <unknown>");
}

#[test]
fn a_list_of_too_many_places_is_refused() {
    let text = "name,lat,lon\n".to_owned() + &"A,1,2\n".repeat(MAX_PLACES + 1);
    assert_eq!(PlaceList::parse(&text).err().unwrap().reason, "a list holds up to 100,000 places");
}

#[test]
fn the_preferred_heading_wins_and_a_description_with_a_remark_is_not_shown() {
    for text in [
        "Title,Name,lat,lon,Description (GM only),pop\nBarony,Elm,1,2,A vampire,1500.00\n",
        r#"{"features":[{"name":"Elm","title":"Barony","label":"","lat":1,"lon":2,"Description (GM only)":"A vampire","pop":"1500,0"}]}"#,
    ] {
        let list = PlaceList::parse(text).unwrap();
        assert_eq!((&list.places[0].name[..], list.places[0].population), ("Elm", Some(1500)));
        assert!(list.places[0].notes.is_empty() && list.unread_columns.len() == 2, "{text}");
    }
}

#[test]
fn a_table_of_cells_never_gives_away_a_secret_marker() {
    let (mut campaign, position) = (Campaign::default(), LatLon::new(1.0, 1.0).unwrap());
    campaign.add_marker_at(position, MarkerKind::Ruin);
    let lair = campaign.add_marker_at(position, MarkerKind::Cave);
    (lair.name, lair.secret) = ("Lair".to_owned(), true);
    let cell = CellId::at(position, Level::BASE);
    let (lat, lon) = (cell.lat_lon().lat_deg(), cell.lat_lon().lon_deg());
    let table = format!(
        "id,lat,lon,neighbours,marker,name,note\n{cell},{lat},{lon},,\"ruin\ncave\",\"\nLair\",\"Private: \\*A dragon\"\n"
    );
    let world = crate::world::World::of(&campaign.recipe, None);
    let added = |campaign: &Campaign| {
        PlaceList::parse(&table).unwrap().added_to(campaign, &world, None).unwrap().0.markers
    };
    assert_eq!(added(&campaign), campaign.markers);
    let elsewhere = Vec::from_iter(
        added(&Campaign::default()).iter().map(|marker| (marker.title().to_owned(), marker.secret)),
    );
    assert_eq!(elsewhere, [("ruin".to_owned(), true), ("Lair".to_owned(), true)]);
    assert_eq!(added(&Campaign::default())[0].notes.private, r"\*A dragon");
}

#[test]
fn minutes_seconds_longer_kinds_and_other_words_for_secret_are_read() {
    let written = "name;type;lat;lon;hidden\nA;Wizard tower;45°12′N;-3° 7' 30\";WAHR\nB;inn;S 0°30';8°;faux\n";
    let plain = "name,kind,lat,lon,secret\nA,tower,45.2,-3.125,yes\nB,inn,-0.5,8,no\n";
    let essentials = |text: &str| {
        Vec::from_iter(
            places(text)
                .into_iter()
                .map(|place| (place.marker_kind, place.position, place.is_secret)),
        )
    };
    assert_eq!(essentials(written), essentials(plain));
    assert!(PlaceList::parse("name,lat,lon\nA,45°61′N,0\n").is_err());
}
