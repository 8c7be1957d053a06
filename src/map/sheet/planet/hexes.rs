//! The planet's cells as a region or a net lays them out, and their classic look: one colour and one symbol for
//! each hex, with rivers and coasts on the hexsides.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::grid::CellId;
use crate::hex::HexId;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::projection::MapFrame;
use crate::map::sheet::legend::LegendItem;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::landscape::river_weight;
use crate::map::theme::look::{Look, Style};
use crate::map::theme::people::river_ink;
use crate::map::theme::{natural, paper};
use crate::value::colour::Rgb;
use crate::value::words::Unit;
use crate::world::{Crossing, Ground, Seed, Terrain, World};

/// The smallest hexes that have symbols, in multiples of the canvas's finest detail.
const MIN_SYMBOL_HEX: f64 = 11.0;
/// The smallest hexes whose symbols leave room for a number, in multiples of the canvas's finest detail.
const MIN_NUMBERED_HEX: f64 = 22.0;

/// A cell's centre, corners and sides, in the unit of the map's projection.
pub(super) struct CellOutline {
    pub centre: DVec2,
    pub corners: Vec<DVec2>,
    /// The ends of each side, in the order of the cell's neighbours.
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
    /// Whether the hex is uncut, and so has room for a symbol.
    pub whole: bool,
    pub is_known: bool,
}

/// What runs along a hexside. The kinds are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SideKind {
    Plain,
    OpenWater,
    River(u8),
    Coast,
}

impl SideKind {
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
                Self::OpenWater
            }
            _ => Self::Plain,
        }
    }
}

/// The hexes of a map, in the unit of its projection. There is at least one.
pub(super) struct Hexes {
    pub hexagons: Vec<Hexagon>,
    pub sides: Vec<(SideKind, [DVec2; 2])>,
    indices: FxHashMap<CellId, usize>,
}

impl Hexes {
    pub fn new(mut hexagons: Vec<Hexagon>, mut sides: Vec<(SideKind, [DVec2; 2])>) -> Self {
        for unknown in hexagons.iter_mut().filter(|hex| !hex.is_known) {
            unknown.ground = unknown.ground.blanked();
        }
        sides.sort_by_key(|&(kind, _)| kind);
        let indices = hexagons.iter().enumerate().map(|(k, hexagon)| (hexagon.cell, k)).collect();
        Self { hexagons, sides, indices }
    }

    /// Reads the ground of `cells`, which are sorted. `lay` gives a cell's outline and number from its index.
    pub fn laid_out(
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
                    let banks = [(cell, &ground), (other, &beyond)];
                    sides.push((SideKind::between(banks, &water, colouring), ends));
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
        self.indices.get(&cell).map(|&k| &self.hexagons[k])
    }

    /// The hex at a position on the paper.
    pub fn at(&self, frame: MapFrame<'_>, place: DVec2) -> Option<&Hexagon> {
        self.of(CellId::holding(frame.point_at(place)?, self.hexagons[0].cell.level()))
    }

    pub fn legend(&self, colouring: Colouring<'_>, unit: Unit) -> Vec<LegendItem> {
        let cells: Vec<_> = self.hexagons.iter().map(|hex| (hex.cell, hex.ground)).collect();
        let mut items: Vec<LegendItem> =
            colouring.legend(&cells, unit).into_iter().map(Into::into).collect();
        if self.sides.iter().any(|(kind, _)| matches!(kind, SideKind::River(_))) {
            items.push(LegendItem::river(paper::RIVER, &items));
        }
        items
    }

    pub fn fill(&self, canvas: &mut Drawing, colouring: Colouring<'_>) {
        let colour =
            |hex: &Hexagon| colouring.colour(hex.cell, &hex.ground, || hex.cell.area_km2(1.0));
        let mut fills: Vec<(Rgb, &Hexagon)> =
            self.hexagons.iter().map(|hex| (colour(hex), hex)).collect();
        fills.sort_by_key(|&(colour, _)| colour);
        for (colour, hexagon) in fills {
            canvas.fill(&hexagon.corners, paper::opaque(colour));
        }
    }

    /// Draws the symbols and the hexsides. `size` is the distance across a hex's flats.
    pub fn draw(&self, canvas: &mut Drawing, look: Look, size: f64) {
        let finest_hexes = canvas.finest() / size;
        let is_numbered = finest_hexes * MIN_NUMBERED_HEX < 1.0 && self.is_numbered();
        let (drop, side) = if is_numbered { (0.07, 0.86) } else { (0.0, 1.08) };
        for hex in
            self.hexagons.iter().filter(|hex| hex.whole && finest_hexes * MIN_SYMBOL_HEX < 1.0)
        {
            if let Some(symbol) =
                look.symbol(hex.ground.terrain, Seed::from(1).mix(hex.cell.to_bits()).bits())
            {
                canvas.symbol(symbol, hex.centre + DVec2::Y * drop * size, side * size, 0.0);
            }
        }
        // The unit of line width: the geometric mean of the finest detail and 1/30 of a hex, up to 1/20 of a hex.
        let pen = size * (finest_hexes * 30.0).sqrt().min(1.5) / 30.0;
        let river = river_ink(look.style);
        canvas.start_layer("Grid");
        for (kind, ends) in &self.sides {
            let (width, ink) = match (kind, look.style) {
                (SideKind::Plain | SideKind::Coast, Style::Natural) => (1.1, natural::GRID),
                (SideKind::OpenWater, Style::Natural) => (1.1, natural::SEA_GRID),
                (SideKind::Plain | SideKind::OpenWater, _) => (0.45, paper::GRID),
                (SideKind::River(weight), _) => (1.1 + 0.5 * f64::from(*weight), river),
                (SideKind::Coast, _) => (1.6, paper::COAST),
            };
            canvas.line(ends, width * pen, ink);
        }
    }
}
