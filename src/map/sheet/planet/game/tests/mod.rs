//! Printed game maps, compared with summaries that are surveyed apart from them.

mod drawing;
mod lettering;
mod noted_places;
mod truth;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::DVec2;

use crate::board::{BoardSource, CellSummary, GameBoard};
use crate::grid::{CellId, CellSet, Grid, Level, Region, RegionExtent};
use crate::map::drawing::Shape;
use crate::map::projection::Azimuthal;
use crate::map::sheet::hex_numbers::DROP_EM;
use crate::map::sheet::planet::spec::MapSource;
use crate::map::sheet::planet::tests::{around, middles, sheet, subject, texts};
use crate::map::sheet::{PageSetup, Poster, SheetPurpose};
use crate::map::symbols::symbol::Symbol;
use crate::map::text::line::Text;
use crate::map::theme::game_map;
use crate::people::PlaceKind;
use crate::people::tests::PEOPLE;

/// A region of 20 × 22 hexes on a page of A4, with the summaries of its cells.
struct PrintedRegion {
    middle: CellId,
    poster: Poster,
    board: GameBoard,
    /// The position of each hex's centre on the paper, found from its printed number.
    centres: BTreeMap<CellId, DVec2>,
}

/// Game maps of ports, of inland capitals, and at a seam, a pole, a pentagon and the date line.
static REGIONS: LazyLock<Vec<PrintedRegion>> = LazyLock::new(|| {
    let coarse = ["L4-F-3-3", "L6-H-60-45"].map(|id| id.parse().expect("it is an id"));
    let inland = [9, 10, 10, 11].into_iter().enumerate().map(|(k, level)| capital(3 * k, level));
    middles()
        .into_iter()
        .chain(coarse)
        .chain(inland)
        .map(|middle| PrintedRegion::new(subject(), middle))
        .collect()
});

/// The cell of the capital at an index among the capitals.
fn capital(index: usize, level: u8) -> CellId {
    let capital = PEOPLE
        .stored_places()
        .into_iter()
        .filter(|place| place.kind == PlaceKind::Capital)
        .nth(index);
    PEOPLE.cell_of(&capital.unwrap(), Level::clamped(level))
}

impl PrintedRegion {
    fn new(source: MapSource<'_>, middle: CellId) -> Self {
        let extent = RegionExtent::Hexes([20, 22]);
        let poster =
            sheet(&around(source, middle, extent), &PageSetup::default(), SheetPurpose::Sheet);
        let region = Region::new(middle, extent).unwrap();
        let board_source = BoardSource::new(source.world, source.colouring.people, &[]);
        let board = GameBoard::of_any_size(&board_source, Grid::of_any_cells(CellSet::of(region)));
        let mut printed = Self { middle, poster, board, centres: BTreeMap::new() };
        let numbers = BTreeMap::from_iter(printed.texts("Hex numbers").map(|text| {
            let drop_mm = 0.5 * printed.hex_mm() - DROP_EM * text.size;
            (text.shaped.text.clone(), text.arc.middle + DVec2::Y * drop_mm)
        }));
        let centre = |[column, row]: [i32; 2]| numbers[&format!("{column:02}{row:02}")];
        printed.centres =
            region.members().iter().map(|member| (member.cell, centre(member.number))).collect();
        // Around a pentagon some numbers are lowered, so the highest fixes where the projection lies on the paper.
        if printed.has_pentagon() {
            let (map, hex_mm) = (Azimuthal::new(middle, &region.members()), printed.hex_mm());
            let offset = |cell: CellId| hex_mm * map.project(cell.point());
            let origins = printed.centres.iter().map(|(&cell, centre)| centre - offset(cell));
            let origin = origins.reduce(DVec2::min).unwrap();
            for (&cell, centre) in &mut printed.centres {
                *centre = origin + offset(cell);
            }
        }
        printed
    }

    fn has_pentagon(&self) -> bool {
        self.centres.keys().any(|cell| cell.is_pentagon())
    }

    fn hex_mm(&self) -> f64 {
        self.poster.hex_mm.unwrap()
    }

    fn layer(&self, name: &str) -> &[Shape] {
        let shapes = self.poster.drawing.shapes();
        let start = shapes
            .iter()
            .position(|shape| matches!(shape, Shape::Layer(layer) if *layer == name))
            .unwrap()
            + 1;
        shapes[start..].split(|shape| matches!(shape, Shape::Layer(_))).next().unwrap()
    }

    fn texts(&self, layer: &str) -> impl Iterator<Item = &Text> + use<'_> {
        texts(self.layer(layer))
    }

    /// The symbols of a layer, each with its middle and its side.
    fn symbols(&self, layer: &str) -> Vec<(Symbol, DVec2, f64)> {
        let symbol = |shape: &Shape| match *shape {
            Shape::Symbol { symbol, centre, size, .. } => Some((symbol, centre, size)),
            _ => None,
        };
        self.layer(layer).iter().filter_map(symbol).collect()
    }

    fn summary(&self, cell: CellId) -> CellSummary<'_> {
        self.board.summary(self.board.grid().of_id(cell).unwrap())
    }

    /// The hex whose centre is nearest to a position on the paper.
    fn hex_at(&self, place: DVec2) -> CellId {
        *self.centres.iter().min_by_key(|(_, centre)| centre.distance(place).to_bits()).unwrap().0
    }

    /// The distance from a hex's centre to the nearest other centre.
    fn size_mm(&self, cell: CellId) -> f64 {
        let around = cell.neighbours().into_iter().filter_map(|other| self.centres.get(&other));
        around.map(|other| other.distance(self.centres[&cell])).fold(self.hex_mm(), f64::min)
    }

    /// The kind of place whose picture each hex has. It fails if a hex has two.
    fn pictured(&self) -> BTreeMap<CellId, PlaceKind> {
        let mut pictured = BTreeMap::new();
        for (symbol, middle, _) in self.symbols("Places") {
            let cell = self.hex_at(middle);
            let kind = self.summary(cell).place.unwrap().kind();
            assert_eq!(game_map::place_picture(kind), Some(symbol), "{cell}");
            assert!(pictured.insert(cell, kind).is_none(), "{cell} has two places");
        }
        pictured
    }

    /// Every line of the key, joined by spaces.
    fn key(&self) -> String {
        let lines = self.poster.key.iter().flat_map(|(page, _)| texts(page.shapes()));
        Vec::from_iter(lines.map(|text| &*text.shaped.text)).join(" ")
    }
}
