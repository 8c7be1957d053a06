//! The numbers and the names of game maps.

use glam::DVec2;

use super::REGIONS;
use crate::map::drawing::Shape;
use crate::map::text::line::Text;

const POINT_MM: f64 = 25.4 / 72.0;
/// A place's picture fills this fraction of its square.
const PICTURE_FRACTION: f64 = 0.72;

/// The middle and the size of each letter's ink. Digits have no descenders.
fn letter_boxes(text: &Text) -> Vec<[DVec2; 2]> {
    let is_number = text.shaped.text.bytes().all(|letter| letter.is_ascii_digit());
    let height = text.size * if is_number { 0.6 } else { 0.85 };
    let letter = |[left, right]: [f64; 2]| {
        let [middle, size] = text.arc.box_between(left, right);
        [middle, size.with_y(height)]
    };
    text.spans().map(letter).collect()
}

fn overlap(boxes: &[[DVec2; 2]], others: &[[DVec2; 2]]) -> bool {
    boxes.iter().any(|[a, a_size]| {
        others.iter().any(|[b, b_size]| (a - b).abs().cmplt((a_size + b_size) / 2.0).all())
    })
}

#[test]
fn on_a4_with_20_by_22_hexes_numbers_have_6_5_points_and_names_7() {
    let regular = REGIONS.iter().filter(|printed| !printed.has_pentagon());
    for printed in regular {
        assert!(printed.poster.pages().len() - printed.poster.key.len() <= 1, "{}", printed.middle);
        assert!(printed.texts("Hex numbers").all(|text| text.size >= 6.5 * POINT_MM));
        assert!(printed.texts("Names").all(|text| text.size >= 7.0 * POINT_MM));
        // The hexes take 22.5 rows of a page that is 297 mm high.
        assert!(22.5 * printed.hex_mm() > 0.73 * 297.0, "{}", printed.hex_mm());
    }
}

#[test]
fn no_grid_line_crosses_a_number_even_around_a_pentagon() {
    for printed in REGIONS.iter() {
        let runs = printed.layer("Grid").iter().flat_map(|shape| match shape {
            Shape::Line { runs, .. } => &runs[..],
            _ => &[],
        });
        let points = Vec::from_iter(runs.flat_map(|run| {
            (0..=10).map(|k| [run[0].lerp(run[1], f64::from(k) / 10.0), DVec2::ZERO])
        }));
        assert!(points.len() > 10_000, "{}", points.len());
        for number in printed.texts("Hex numbers") {
            let digits = [number.arc.middle, DVec2::new(0.95 * number.width(), 0.6 * number.size)];
            assert!(!overlap(&[digits], &points), "{}: {}", printed.middle, number.shaped.text);
        }
    }
}

#[test]
fn no_name_overlaps_a_name_a_number_or_a_place_and_nearly_every_place_is_named() {
    let (mut places, mut named) = (0, 0);
    for printed in REGIONS.iter() {
        let names = Vec::from_iter(
            printed.texts("Names").map(|text| (&text.shaped.text, letter_boxes(text))),
        );
        let numbers = Vec::from_iter(printed.texts("Hex numbers").flat_map(letter_boxes));
        let pictures = printed.symbols("Places").into_iter();
        let pictures = Vec::from_iter(
            pictures.map(|(_, middle, side)| [middle, DVec2::splat(PICTURE_FRACTION * side)]),
        );
        for (k, (name, boxes)) in names.iter().enumerate() {
            assert!(!overlap(boxes, &numbers), "{}: {name} covers a number", printed.middle);
            assert!(!overlap(boxes, &pictures), "{}: {name} hides a place", printed.middle);
            for (other, others) in &names[..k] {
                assert!(!overlap(boxes, others), "{}: {name} and {other}", printed.middle);
            }
        }
        for (_, place) in printed.board.places() {
            places += 1;
            named += usize::from(
                names.iter().any(|(name, _)| name.to_lowercase() == place.name().to_lowercase()),
            );
        }
    }
    assert!(places > 300 && named as f64 > 0.99 * places as f64, "{named} of {places}");
}

#[test]
fn a_river_s_name_stands_beside_a_river_that_is_drawn() {
    let mut names = 0;
    for printed in REGIONS.iter() {
        for name in printed.texts("Names").filter(|text| text.shaped.text.starts_with("River ")) {
            let has_bank_at = |along: f64| {
                let cell = printed.hex_at(name.arc.at(along, 0.0));
                let mut near = cell
                    .neighbours()
                    .into_iter()
                    .chain([cell])
                    .filter(|cell| printed.centres.contains_key(cell));
                near.any(|cell| printed.summary(cell).river_sides().next().is_some())
            };
            assert!(has_bank_at(-0.5) || has_bank_at(0.5), "{}", name.shaped.text);
            names += 1;
        }
    }
    assert!(names > 15, "{names}");
}
