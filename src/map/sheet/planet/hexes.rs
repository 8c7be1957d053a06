//! The planet's cells, wherever a region or a net has laid them, and their classic look: one colour and one stamp
//! to a hex, with rivers and coasts on the hexsides.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::grid::CellId;
use crate::hex::HexId;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::projection::MapFrame;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::landscape::river_weight;
use crate::map::theme::look::{Look, Style};
use crate::map::theme::{natural, paper};
use crate::value::colour::Rgb;
use crate::value::words::Unit;
use crate::world::{Crossing, Ground, Seed, Terrain, World};

/// Stamps need hexes this many times the finest size, and leave room for a number in those of the second.
const SYMBOLS_FROM: f64 = 11.0;
const NUMBERS_FROM: f64 = 22.0;

/// A cell as it lies on the sheet.
pub(super) struct CellOutline {
    pub centre: DVec2,
    pub corners: Vec<DVec2>,
    /// The ends of each side, in the order of its neighbours.
    pub sides: Vec<Option<[DVec2; 2]>>,
}

impl CellOutline {
    pub fn projected(cell: CellId, project: impl Fn(DVec3) -> DVec2) -> Self {
        let corners: Vec<DVec2> = cell.corner_points().into_iter().map(&project).collect();
        let sides = (0..corners.len())
            .map(|k| Some([corners[k], corners[(k + 1) % corners.len()]]))
            .collect();
        Self { centre: project(cell.point()), corners, sides }
    }
}

pub(super) struct Hexagon {
    pub cell: CellId,
    pub ground: Ground,
    pub centre: DVec2,
    pub corners: Vec<DVec2>,
    pub number: Option<HexId>,
    /// None of it is cut away, so it has room for a symbol.
    pub whole: bool,
    pub is_known: bool,
}

/// What runs along a hexside. They are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Border {
    Plain,
    /// Between two hexes of open water.
    Afloat,
    River(u8),
    Coast,
}

impl Border {
    pub fn between(
        banks: [(CellId, &Ground); 2],
        water: &Crossing,
        colouring: Colouring<'_>,
    ) -> Self {
        let (level, look) = (banks[0].0.level(), colouring.look);
        match banks.map(|bank| bank.1.terrain.is_water()) {
            _ if !banks.iter().all(|bank| colouring.shows(bank.0)) => Self::Plain,
            [false, false] if water.size_on(level) >= 1.0 && look.shows_rivers() => {
                Self::River(river_weight(water.size_on(level), level) as u8)
            }
            [first, second] if first != second => Self::Coast,
            [true, true] if banks.iter().all(|bank| bank.1.terrain != Terrain::SeaIce) => {
                Self::Afloat
            }
            _ => Self::Plain,
        }
    }
}

/// In the unit of their projection. There is at least one.
pub(super) struct Hexes {
    pub hexagons: Vec<Hexagon>,
    pub sides: Vec<(Border, [DVec2; 2])>,
    places: FxHashMap<CellId, usize>,
}

impl Hexes {
    pub fn new(mut hexagons: Vec<Hexagon>, mut sides: Vec<(Border, [DVec2; 2])>) -> Self {
        for unknown in hexagons.iter_mut().filter(|own| !own.is_known) {
            unknown.ground = unknown.ground.blanked();
        }
        sides.sort_by_key(|&(border, _)| border);
        let places = hexagons.iter().enumerate().map(|(k, hexagon)| (hexagon.cell, k)).collect();
        Self { hexagons, sides, places }
    }

    /// `cells` are in order, and `lay` gives the outline and the number of each by its place among them.
    pub fn laid(
        world: &World,
        colouring: Colouring<'_>,
        cells: &[CellId],
        lay: impl Fn(usize) -> Option<(CellOutline, Option<HexId>)>,
    ) -> Self {
        let (mut reader, mut hexagons, mut sides) = (world.reader(), Vec::new(), Vec::new());
        for (k, &cell) in cells.iter().enumerate() {
            let Some((CellOutline { centre, corners, sides: ends }, number)) = lay(k) else {
                continue;
            };
            let ground = reader.ground(cell);
            for (side, (other, ends)) in cell.neighbours().into_iter().zip(ends).enumerate() {
                let is_drawn_by_other = other < cell && cells.binary_search(&other).is_ok();
                if !is_drawn_by_other && let Some(ends) = ends {
                    let (beyond, water) = (reader.ground(other), reader.crossing(cell, side));
                    sides.push((
                        Border::between([(cell, &ground), (other, &beyond)], &water, colouring),
                        ends,
                    ));
                }
            }
            let is_known = colouring.shows(cell);
            hexagons.push(Hexagon { cell, ground, centre, corners, number, whole: true, is_known });
        }
        Self::new(hexagons, sides)
    }

    pub fn is_numbered(&self) -> bool {
        self.hexagons[0].number.is_some()
    }

    pub fn of(&self, cell: CellId) -> Option<&Hexagon> {
        self.places.get(&cell).map(|&k| &self.hexagons[k])
    }

    /// The one under a place on the paper.
    pub fn at(&self, frame: MapFrame<'_>, place: DVec2) -> Option<&Hexagon> {
        self.of(CellId::holding(frame.point_at(place)?, self.hexagons[0].cell.level()))
    }

    pub fn legend(&self, colouring: Colouring<'_>, unit: Unit) -> Vec<LegendItem> {
        let cells: Vec<_> = self.hexagons.iter().map(|own| (own.cell, own.ground)).collect();
        let mut items: Vec<LegendItem> =
            colouring.legend(&cells, unit).into_iter().map(Into::into).collect();
        if self.sides.iter().any(|(border, _)| matches!(border, Border::River(_))) {
            // Beside a river that fills its hexes, those along the hexsides need another name.
            let has_wide_river = items.iter().any(|item| item.name == Terrain::River.title());
            let name = if has_wide_river { "Stream" } else { "River" }.to_owned();
            items.push(LegendItem { swatch: Swatch::Stroke(paper::RIVER), name });
        }
        items
    }

    pub fn fill(&self, canvas: &mut Drawing, colouring: Colouring<'_>) {
        let colour =
            |own: &Hexagon| colouring.colour(own.cell, &own.ground, || own.cell.area_km2(1.0));
        let mut fills: Vec<(Rgb, &Hexagon)> =
            self.hexagons.iter().map(|own| (colour(own), own)).collect();
        fills.sort_by_key(|&(colour, _)| colour);
        for (colour, hexagon) in fills {
            canvas.fill(&hexagon.corners, paper::opaque(colour));
        }
    }

    /// The stamps and the sides. A hex is `size` from its top to its bottom.
    pub fn draw(&self, canvas: &mut Drawing, look: Look, size: f64) {
        let finest = canvas.finest() / size;
        let is_numbered = finest * NUMBERS_FROM < 1.0 && self.is_numbered();
        let (drop, side) = if is_numbered { (0.07, 0.86) } else { (0.0, 1.08) };
        for own in self.hexagons.iter().filter(|own| own.whole && finest * SYMBOLS_FROM < 1.0) {
            if let Some(symbol) =
                look.symbol(own.ground.terrain, Seed::from(1).mix(own.cell.to_bits()).bits())
            {
                canvas.symbol(symbol, own.centre + DVec2::Y * drop * size, side * size, 0.0);
            }
        }
        let pen = size * (finest * 30.0).sqrt().min(1.5) / 30.0;
        let river =
            if look.style == Style::Natural { paper::opaque(natural::RIVER) } else { paper::RIVER };
        for (border, ends) in &self.sides {
            match border {
                Border::Plain | Border::Coast if look.style == Style::Natural => {
                    canvas.line(ends, 1.1 * pen, natural::GRID)
                }
                Border::Afloat if look.style == Style::Natural => {
                    canvas.line(ends, 1.1 * pen, natural::SEA_GRID)
                }
                Border::Plain | Border::Afloat => canvas.line(ends, 0.45 * pen, paper::GRID),
                Border::River(weight) => {
                    canvas.line(ends, pen * (1.1 + 0.5 * f64::from(*weight)), river)
                }
                Border::Coast => canvas.line(ends, 1.6 * pen, paper::COAST),
            }
        }
    }
}
