//! The ground, the grid, the places, the roads and the rivers of game maps.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::{PrintedRegion, REGIONS};
use crate::board::{Cover, Relief};
use crate::grid::CellId;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::raster::RasterView;
use crate::map::drawing::shapes::ring;
use crate::map::drawing::{Drawing, Shape};
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::game_map::{self, Country, Glyphs};
use crate::map::theme::paper;
use crate::people::RoadKind;
use crate::value::colour::{Rgb, Rgba};

const PX_PER_MM: f64 = 12.0;

/// Renders the fills and the lines of some layers. Returns the colour at a position on the paper.
fn rendered(printed: &PrintedRegion, layers: &[&str]) -> impl Fn(DVec2) -> Rgb + use<> {
    let mut drawing = Drawing::new(0.01);
    for shape in layers.iter().flat_map(|layer| printed.layer(layer)) {
        match shape {
            Shape::Fill { polygons, ink } => drawing.area(polygons.clone(), *ink),
            Shape::Line { runs, width, ink } => drawing.lines(runs.clone(), *width, *ink),
            _ => {}
        }
    }
    let size_px = (printed.poster.size_mm * PX_PER_MM).as_uvec2();
    let view = RasterView {
        corner: DVec2::ZERO,
        px_per_mm: PX_PER_MM,
        size_px: size_px.into(),
        background: [0, 0, 0, 255],
    };
    let pixels = view.pixels(&drawing);
    move |place: DVec2| {
        let pixel = (place * PX_PER_MM).as_uvec2();
        let [red, green, blue, _] = pixels[(pixel.y * size_px.x + pixel.x) as usize];
        [red, green, blue]
    }
}

/// The lightness of a colour as a grey printer has it, from 0 to 255.
fn grey([red, green, blue]: Rgb) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

fn runs<'a>(printed: &'a PrintedRegion, layer: &str, inks: &[Rgba]) -> Vec<&'a Vec<DVec2>> {
    let of_shape = |shape: &'a Shape| match shape {
        Shape::Line { runs, ink, .. } if inks.contains(ink) => &runs[..],
        _ => &[],
    };
    printed.layer(layer).iter().flat_map(of_shape).collect()
}

/// Each side between two of a map's hexes, from both, as a cell, the side's index and the cell across it.
fn inner_sides(printed: &PrintedRegion) -> impl Iterator<Item = (CellId, usize, CellId)> {
    let sides = printed.centres.keys().flat_map(|&cell| {
        cell.neighbours().into_iter().enumerate().map(move |(side, other)| (cell, side, other))
    });
    sides.filter(|(.., other)| printed.centres.contains_key(other))
}

#[test]
fn the_middle_half_of_every_hex_has_the_colour_and_the_symbols_of_its_summary() {
    let mut countries = BTreeSet::new();
    for printed in REGIONS.iter() {
        let colour_at = rendered(printed, &["Ground"]);
        let mut symbols: BTreeMap<CellId, Vec<Symbol>> = BTreeMap::new();
        for (symbol, middle, _) in printed.symbols("Terrain symbols") {
            let cell = printed.hex_at(middle);
            if printed.centres[&cell].distance(middle) < 0.45 * printed.size_mm(cell) {
                symbols.entry(cell).or_default().push(symbol);
            }
        }
        for (&cell, &centre) in &printed.centres {
            let summary = printed.summary(cell);
            let (country, glyphs) = (Country::of(&summary), Glyphs::of(&summary));
            // Pale bands of water follow each coast.
            let is_right = |colour: Rgb| {
                colour == country.colour()
                    || (country.is_water && grey(colour) > 140.0 && colour[2] > colour[0])
            };
            for place in ring(centre, 0.25 * printed.size_mm(cell), 12).into_iter().chain([centre])
            {
                assert!(
                    is_right(colour_at(place)),
                    "{cell}: {:?} in {country:?}",
                    colour_at(place)
                );
            }
            assert_eq!(colour_at(centre), country.colour(), "{cell}");
            let drawn = symbols.remove(&cell).unwrap_or_default();
            let count = |name: &str| {
                drawn
                    .iter()
                    .filter(|&&symbol| (0..6).any(|k| Symbol::of(name, k) == Some(symbol)))
                    .count()
            };
            let [landforms, cover] = [glyphs.landform.map_or(0, count), count(glyphs.cover)];
            assert_eq!(landforms + cover, drawn.len(), "{cell} has another country's symbol");
            assert!(landforms > 0 || summary.relief == Relief::Flat, "{cell}");
            assert!(cover > 0 || glyphs.count == 1, "{cell}");
            countries.insert(country);
        }
    }
    assert!(countries.len() >= 18, "{countries:?}");
}

#[test]
fn each_pair_of_relief_and_cover_has_its_own_colour_and_the_grid_is_30_percent_darker() {
    let mut colours = BTreeSet::new();
    let land = Cover::ALL.iter().filter(|cover| {
        !matches!(cover, Cover::Lake | Cover::Shallows | Cover::Sea | Cover::Ocean)
    });
    for (&cover, &relief) in
        land.flat_map(|cover| Relief::ALL.iter().map(move |relief| (cover, relief)))
    {
        let colour = Country { is_water: false, relief, cover, is_built_up: false }.colour();
        assert!(colours.insert(colour), "{cover:?} {relief:?}");
        let mut drawing = Drawing::new(0.01);
        drawing.line(&[DVec2::ZERO, DVec2::ONE], 9.0, game_map::LAND_GRID);
        let view = RasterView {
            corner: DVec2::ZERO,
            px_per_mm: 1.0,
            size_px: [1, 1],
            background: paper::opaque(colour),
        };
        let [red, green, blue, _] = view.pixels(&drawing)[0];
        assert!(grey([red, green, blue]) < 0.7 * grey(colour), "{cover:?} {relief:?}");
    }
    let mut land_sides = 0;
    for printed in REGIONS.iter().step_by(3).filter(|printed| !printed.has_pentagon()) {
        let colour_at = rendered(printed, &["Ground", "Grid"]);
        for (cell, _, other) in
            inner_sides(printed).filter(|(cell, ..)| !printed.summary(*cell).is_water())
        {
            let [centre, beyond] = [cell, other].map(|cell| printed.centres[&cell]);
            let is_same =
                Country::of(&printed.summary(cell)) == Country::of(&printed.summary(other));
            let ratio = grey(colour_at(centre.midpoint(beyond))) / grey(colour_at(centre));
            assert!(ratio < 0.7 || !is_same, "{cell} {other}: {ratio}");
            land_sides += usize::from(is_same);
        }
    }
    assert!(land_sides > 2000, "{land_sides}");
}

#[test]
fn every_summarised_place_has_one_picture_in_the_middle_of_a_land_hex() {
    let mut kinds = BTreeSet::new();
    for printed in REGIONS.iter() {
        let pictured = printed.pictured();
        assert_eq!(pictured.len(), printed.board.places().count(), "{}", printed.middle);
        assert!(
            pictured.keys().all(|&cell| !printed.summary(cell).is_water()),
            "{}",
            printed.middle
        );
        for (_, middle, _) in printed.symbols("Places") {
            assert!(
                printed.centres[&printed.hex_at(middle)].distance(middle) < 0.05 * printed.hex_mm()
            );
        }
        kinds.extend(pictured.into_values());
    }
    let pictures = BTreeSet::from_iter(kinds.iter().map(|&kind| game_map::place_picture(kind)));
    assert!(kinds.len() >= 10 && pictures.len() == kinds.len(), "{kinds:?}");
}

#[test]
fn a_road_runs_unbroken_from_centre_to_centre_wherever_the_summaries_have_one() {
    let mut steps = 0;
    for printed in REGIONS.iter() {
        // A track's dashes lie on a solid casing.
        let courses = runs(printed, "Roads", &[game_map::ROAD_CASING, game_map::HIGHWAY]);
        let gates = |cell: CellId| {
            let ending_here = courses
                .iter()
                .filter(|run| run[run.len() - 1].distance(printed.centres[&cell]) < 0.01);
            Vec::from_iter(ending_here.map(|run| run[0]))
        };
        for (cell, side, other) in inner_sides(printed) {
            let road =
                printed.summary(cell).sides[side].road.filter(|&kind| kind != RoadKind::Ferry);
            let is_joined = gates(cell)
                .iter()
                .any(|own| gates(other).iter().any(|theirs| own.distance(*theirs) < 0.01));
            assert_eq!(is_joined, road.is_some(), "{cell} {other}");
            assert!(road.is_none() || !printed.summary(cell).is_water(), "{cell}");
            steps += usize::from(is_joined);
        }
    }
    assert!(steps > 1500, "{steps}");
}

#[test]
fn a_river_runs_along_each_of_its_hexsides_and_joins_at_their_corners() {
    let mut joins = 0;
    for printed in REGIONS.iter() {
        let courses = runs(printed, "Rivers and borders", &[game_map::RIVER, game_map::DEEP_RIVER]);
        let course = |cell: CellId, other: CellId| {
            let middle = printed.centres[&cell].midpoint(*printed.centres.get(&other)?);
            courses
                .iter()
                .find(|run| run[run.len() / 2].distance(middle) < 0.2 * printed.size_mm(cell))
        };
        for (cell, side, other) in inner_sides(printed) {
            let own = course(cell, other);
            assert_eq!(
                own.is_some(),
                printed.summary(cell).sides[side].river.is_some(),
                "{cell} {other}"
            );
            let around = cell.neighbours();
            if let Some((own, next)) = own.zip(course(cell, around[(side + 1) % around.len()])) {
                let ends = |run: &[DVec2]| [run[0], run[run.len() - 1]];
                assert!(
                    ends(own).iter().any(|a| ends(next).iter().any(|b| a.distance(*b) < 0.01)),
                    "{cell} {other}"
                );
                joins += 1;
            }
        }
    }
    assert!(joins > 800, "{joins}");
}
