//! The grid over a drawn map: its lines, and the small marks that say what a hex counts as.

use std::collections::BTreeSet;

use glam::DVec2;

use super::landscape::Landscape;
use super::spec::PlanetSheet;
use crate::grid::CellId;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::labels::placer::LabelPlacer;
use crate::map::theme::landscape::Drawn;
use crate::map::theme::look::Style;
use crate::map::theme::{paper, paper_planet};
use crate::map::{NodeGrid, polyline};

/// The smallest hexes that are drawn on a sheet, on a wall map, and with marks.
const LEAST_HEX: f64 = 1.6;
const LEAST_WALL_HEX: f64 = 3.4;

pub(super) fn draw_lines(canvas: &mut Drawing, sheet: PlanetSheet<'_>) {
    let (frame, hex_mm) = (sheet.frame, sheet.hex_mm());
    let sides: Vec<Vec<DVec2>> = match &sheet.spec.hexes {
        Some(hexes) if hex_mm >= LEAST_HEX => {
            hexes.sides.iter().map(|(_, ends)| ends.map(|end| frame.placed(end)).into()).collect()
        }
        None if hex_mm >= LEAST_WALL_HEX => {
            let grid = NodeGrid::over(frame.bounds(), hex_mm / 3.0, 1);
            let points = (0..grid.node_count()).filter_map(|node| frame.point_at(grid.place(node)));
            let cells: BTreeSet<CellId> =
                points.map(|point| CellId::holding(point, sheet.spec.level)).collect();
            let own_sides = |&cell: &CellId| {
                let (corners, others) = (cell.corner_points(), cell.neighbours());
                let own = (0..corners.len()).filter(move |&k| others[k] < cell);
                own.flat_map(move |k| frame.lines([corners[k], corners[(k + 1) % corners.len()]]))
            };
            cells.iter().flat_map(own_sides).collect()
        }
        _ => return,
    };
    // Drawn from the top down, they join into long zigzags.
    let downward = |mut side: Vec<DVec2>| {
        if (side[side.len() - 1] - side[0]).dot(DVec2::new(0.01, 1.0)) < 0.0 {
            side.reverse();
        }
        side
    };
    let opacity = if sheet.spec.is_numbered() { (60.0 + 11.0 * hex_mm).min(140.0) } else { 56.0 };
    let ink = paper::faded(
        if sheet.style() == Style::Paper { paper::GRID } else { [10, 16, 24, 0] },
        opacity as u8,
    );
    let lines = polyline::joined(sides.into_iter().map(downward).collect());
    if sheet.spec.is_numbered() {
        // A pale edge keeps it plain in woods and on shaded slopes.
        canvas.lines(lines.clone(), 0.32 * sheet.pen, paper::faded(paper::HALO, 60));
    }
    canvas.lines(lines, 0.11 * sheet.pen, ink);
}

/// A hex has one unless nearly all that is drawn in it tells its terrain.
pub(super) fn draw_terrain_marks(
    canvas: &mut Drawing,
    sheet: PlanetSheet<'_>,
    landscape: &Landscape<'_>,
    placer: &LabelPlacer,
) {
    let hex_mm = sheet.hex_mm();
    let Some(hexes) = sheet.spec.hexes.as_ref().filter(|_| sheet.has_terrain_marks()) else {
        return;
    };
    let size = (0.27 * hex_mm).clamp(1.7, 4.5);
    let around = [
        (0.0, 0.04),
        (0.0, 0.28),
        (-0.28, 0.14),
        (0.28, 0.14),
        (-0.28, -0.12),
        (0.28, -0.12),
        (0.0, -0.2),
    ];
    for hexagon in hexes.hexagons.iter().filter(|hexagon| hexagon.whole && hexagon.is_known) {
        let places =
            around.map(|way| sheet.frame.placed(hexagon.centre) + DVec2::from(way) * hex_mm);
        let (own, is_telling) = Drawn::of(hexagon.ground.terrain);
        if is_telling
            && places.iter().filter(|&&place| landscape.drawn_at(place) == own).count() >= 5
        {
            continue;
        }
        let fault = |place: &&DVec2| {
            (
                !placer.is_clear(**place, DVec2::splat(0.7 * size)),
                landscape.drawn_at(**place).is_water() != own.is_water(),
            )
        };
        if let (Some(&place), Some(mark)) =
            (places.iter().min_by_key(fault), paper_planet::mark(hexagon.ground.terrain))
        {
            if landscape.drawn_at(place) == Drawn::Woods {
                canvas.disc(place, 0.45 * size, paper::faded(paper::CREAM, 190));
            }
            canvas.symbol(mark, place, size, 0.0);
        }
    }
}
