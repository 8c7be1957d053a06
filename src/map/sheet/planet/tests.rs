//! The geometry of printed planet maps: outlines, labels, pages and the key.

use glam::DVec2;

use super::{MapSource, WallArea, net, region, wall};
use crate::board::travel::TravelTable;
use crate::campaign::{Campaign, MarkerKind};
use crate::grid::{CellId, LatLon, Level, Region, RegionExtent};
use crate::map::drawing::Shape;
use crate::map::polyline;
use crate::map::projection::ProjectionKind;
use crate::map::sheet::{PageSetup, Paper, Poster, PrintedMap, SheetPurpose, lay_out};
use crate::map::symbols::place_mark::MARK_INKS;
use crate::map::tests::winding;
use crate::map::text::line::MIN_TEXT_MM;
use crate::map::text::line::Text;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::map::theme::{game_map, landscape};
use crate::people::tests::PEOPLE;
use crate::people::{Feature, PlaceKind};
use crate::value::unit::Unit;

static TRAVEL: std::sync::LazyLock<TravelTable> = std::sync::LazyLock::new(TravelTable::default);

pub(super) fn subject() -> MapSource<'static> {
    let look = Look { style: Style::Paper, layer: Layer::Terrain };
    let colouring = Colouring::new(look, Some(&*PEOPLE));
    MapSource {
        world: PEOPLE.world(),
        colouring,
        markers: &[],
        notebook: {
            static EMPTY: crate::campaign::Notebook = crate::campaign::Notebook::new();
            &EMPTY
        },
        travel: &TRAVEL,
        detail: Detail::Auto,
        unit: Unit::Km,
    }
}

pub(super) fn sheet(map: &PrintedMap<'_>, setup: &PageSetup, purpose: SheetPurpose) -> Poster {
    lay_out(map, setup, purpose, &Default::default()).unwrap()
}

pub(super) fn around<'a>(
    subject: MapSource<'a>,
    middle: CellId,
    extent: RegionExtent,
) -> PrintedMap<'a> {
    let area = Region::new(middle, extent).unwrap();
    region(subject, area, &area.members(), false)
}

pub(super) fn texts(shapes: &[Shape]) -> impl Iterator<Item = &Text> {
    shapes.iter().filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
}

/// The middle of each letter.
fn letters(text: &Text) -> Vec<DVec2> {
    text.spans().map(|[left, right]| text.arc.at(left.midpoint(right), 0.0)).collect()
}

fn atlas() -> MapSource<'static> {
    MapSource { detail: Detail::Full, ..subject() }
}

/// The cells of ports on many levels, and then cells at a seam, a pole, a pentagon and the date line.
pub(super) fn middles() -> Vec<CellId> {
    let people = &*PEOPLE;
    let is_port =
        |place: &&Feature| place.kind == PlaceKind::City && people.describe(place).contains("port");
    let places = people.stored_places();
    let ports = places.iter().filter(is_port).step_by(3).zip([7, 8, 9, 10, 10, 11, 13, 16]);
    let mut middles: Vec<CellId> =
        ports.map(|(port, level)| people.cell_of(port, Level::clamped(level))).collect();
    assert_eq!(middles.len(), 8);
    middles.extend(["L8-B-1-100", "L7-N", "L8-C-0-1"].map(|id| id.parse::<CellId>().unwrap()));
    middles.push(CellId::at(LatLon::new(10.0, 180.0).unwrap(), Level::clamped(7)));
    middles
}

/// Named atlas pages around the [`middles`], and then maps of the whole planet.
fn posters() -> Vec<(String, Poster)> {
    let small = PageSetup { hex_mm: Some(8.0), ..PageSetup::default() };
    let regions = middles().into_iter().enumerate().map(|(k, middle)| {
        let extent =
            if k % 3 == 1 { RegionExtent::Rings(7) } else { RegionExtent::Hexes([17, 12]) };
        (middle.to_string(), sheet(&around(atlas(), middle, extent), &small, SheetPurpose::Picture))
    });
    let world = wall(subject(), ProjectionKind::Robinson, WallArea::default(), Level::DEFAULT);
    let planets = [("world", world), ("net", net(atlas(), Level::clamped(3), false))];
    let planets = planets.map(|(name, map)| {
        (name.to_owned(), sheet(&map, &PageSetup::default(), SheetPurpose::Picture))
    });
    regions.chain(planets).collect()
}

#[test]
fn on_many_atlas_maps_outlines_close_towns_are_on_land_and_names_are_whole_and_apart() {
    let (mut towns, mut names, mut lakes) = (0, 0, 0);
    for (name, poster) in posters() {
        let shapes = poster.drawing.shapes();
        let [Shape::Layer(_), Shape::Clip(outline), ..] = shapes else { panic!("{name}") };
        let end = shapes.iter().position(|shape| matches!(shape, Shape::EndClip)).unwrap();
        let fills = shapes[..end].iter().filter_map(|shape| match shape {
            Shape::Fill { polygons, ink } => Some((polygons, *ink)),
            _ => None,
        });
        let (water, _) =
            fills.clone().find(|(_, ink)| *ink == landscape::DEPTH_BANDS[0].1).unwrap();
        for (rings, _) in
            fills.filter(|(_, ink)| [landscape::WOODS, landscape::DEPTH_BANDS[0].1].contains(ink))
        {
            assert!(rings.iter().all(|ring| ring.first() == ring.last()), "{name}");
            // Nothing is covered twice, as a hole that ran the wrong way would be.
            let corners = rings.iter().map(|ring| ring[0] + DVec2::new(0.11, 0.07)).take(300);
            assert!(
                corners.into_iter().all(|place| (0..=1).contains(&winding(rings, place))),
                "{name}"
            );
        }
        lakes += water[1..].iter().filter(|ring| polyline::signed_area(ring) > 0.0).count();
        for shape in &shapes[end..] {
            if let Shape::Line { runs, ink, .. } = shape
                && *ink == MARK_INKS[0]
                && runs[0].len() == 2
                && winding(outline, runs[0][0]) == 1
            {
                assert_eq!(winding(water, runs[0][0]), 0, "{name} {}", runs[0][0]);
                towns += 1;
            }
        }

        assert!(texts(shapes).all(|text| text.size >= 5.0 * 25.4 / 72.0), "{name}");
        let is_name = |text: &&Text| {
            text.halo.is_some()
                && !text.shaped.text.starts_with(|letter: char| letter.is_ascii_digit())
        };
        let written: Vec<(&Text, Vec<DVec2>)> =
            texts(shapes).filter(is_name).map(|text| (text, letters(text))).collect();
        for (k, (text, own)) in written.iter().enumerate() {
            let ends = [-0.5, 0.5].map(|along| text.arc.at(along, 0.0));
            assert!(
                own.iter().chain(&ends).all(|&place| winding(outline, place) == 1),
                "{name}: {}",
                text.shaped.text
            );
            for (other, theirs) in &written[..k] {
                let least = 0.4 * (text.size + other.size);
                let is_apart = own.iter().all(|a| theirs.iter().all(|b| a.distance(*b) > least));
                assert!(is_apart, "{name}: {} and {}", text.shaped.text, other.shaped.text);
            }
        }
        names += written.len();
    }
    assert!(towns > 150 && names > 250 && lakes > 5, "{towns} {names} {lakes}");
}

#[test]
fn a_map_fills_one_page_and_on_several_nothing_but_the_map_is_cut() {
    let bare = MapSource {
        colouring: Colouring { people: None, ..subject().colouring },
        detail: Detail::Hexes,
        ..subject()
    };
    let middle = "L8-C-100-100".parse().unwrap();
    for (size, is_turned) in [([90, 40], true), ([20, 60], false)] {
        let poster = sheet(
            &around(bare, middle, RegionExtent::Hexes(size)),
            &PageSetup::default(),
            SheetPurpose::Sheet,
        );
        assert_eq!((poster.pages().len(), poster.page_mm.x > poster.page_mm.y), (1, is_turned));
    }
    let (map, mut max_pages) = (around(bare, middle, RegionExtent::Hexes([21, 16])), 0);
    for (hex_mm, paper) in
        (16..70).map(|k| (0.5 * f64::from(k), [Paper::A4, Paper::Letter][k as usize % 2]))
    {
        let setup = PageSetup {
            hex_mm: Some(hex_mm),
            paper,
            title: Some("A long title ".repeat(20)),
            ..PageSetup::default()
        };
        let poster = sheet(&map, &setup, SheetPurpose::Sheet);
        let pages = poster.pages();
        max_pages = max_pages.max(pages.len());
        for text in texts(poster.drawing.shapes()).filter(|text| text.ink != game_map::NUMBER) {
            let [low, high] = [-0.5, 0.5].map(|way| text.arc.middle + text.arc.size * way);
            let touched: Vec<_> = pages
                .iter()
                .filter(|page| high.cmpgt(page.area[0]).all() && low.cmplt(page.area[1]).all())
                .collect();
            let is_whole = |[first, last]: [DVec2; 2]| {
                low.cmpge(first - 1e-6).all() && high.cmple(last + 1e-6).all()
            };
            assert!(
                touched.len() == 1 && is_whole(touched[0].area) && text.size >= MIN_TEXT_MM - 1e-9,
                "{hex_mm}: {}",
                text.shaped.text
            );
        }
    }
    assert!(max_pages > 8);
}

#[test]
fn an_atlas_page_s_key_has_every_place_in_its_hex_and_every_word_of_a_long_note() {
    let (people, level) = (&*PEOPLE, Level::clamped(10));
    let capital = people.stored_places().remove(0);
    let (middle, mut campaign) = (people.cell_of(&capital, level), Campaign::default());
    let marker = campaign.add_marker(middle.neighbours()[0], MarkerKind::Ruin);
    (marker.name, marker.notes.public) =
        ("Old Fort".to_owned(), (0..3000).map(|k| format!("w{k} ")).collect());
    let markers: Vec<_> = campaign.markers.iter().collect();
    let map =
        around(MapSource { markers: &markers, ..atlas() }, middle, RegionExtent::Hexes([9, 7]));
    let poster = sheet(&map, &PageSetup::default(), SheetPurpose::Sheet);
    let lines: Vec<&str> = poster
        .key
        .iter()
        .flat_map(|(page, _)| texts(page.shapes()))
        .map(|text| &*text.shaped.text)
        .collect();
    let key = lines.join(" ");
    assert!(
        key.contains(&format!("0504 {} capital of ", capital.name))
            && key.contains(&people.describe(&capital)),
        "{key}"
    );
    let words: std::collections::BTreeSet<&str> = key.split(' ').collect();
    assert!((0..3000).all(|k| words.contains(&*format!("w{k}"))) && key.contains("Old Fort ruin"));

    let members = Region::new(middle, RegionExtent::Hexes([9, 7])).unwrap().members();
    let cap =
        crate::people::geometry::Cap { middle: middle.point(), radius: 7.0 * level.spacing_rad() };
    let mut listed = 0;
    for (place, cell) in people.places_in(cap, crate::people::Rank::Villages, level) {
        if let Some(member) = members.iter().find(|member| {
            member.cell == cell && place.kind.is_point() && place.kind != PlaceKind::Peak
        }) {
            let [column, row] = member.number;
            assert!(
                key.contains(&format!("{column:02}{row:02} {} {}", place.name, place.kind)),
                "{}",
                place.name
            );
            listed += 1;
        }
    }
    assert!(listed > 5 && !key.contains(" peak "));
}
