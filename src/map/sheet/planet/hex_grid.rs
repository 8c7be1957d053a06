//! The hex grid over a continuous landscape: its lines, and the small marks that state each hex's terrain.

use std::collections::BTreeSet;

use glam::DVec2;

use super::landscape::Landscape;
use super::spec::PlanetSheet;
use crate::grid::CellId;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::labels::placer::LabelPlacer;
use crate::map::theme::landscape::DrawnCover;
use crate::map::theme::look::Style;
use crate::map::theme::{natural, paper, paper_planet};
use crate::map::{NodeGrid, polyline};

/// The smallest hexes whose sides are drawn on a sheet.
const MIN_HEX_MM: f64 = 1.6;
/// The smallest hexes whose sides are drawn on a wall map.
const MIN_WALL_HEX_MM: f64 = 3.4;
/// The positions that a terrain's mark may take, in hexes from the centre, the best first.
#[rustfmt::skip]
const MARK_OFFSETS: [(f64, f64); 7] =
    [(0.0, 0.04), (0.0, 0.28), (-0.28, 0.14), (0.28, 0.14), (-0.28, -0.12), (0.28, -0.12), (0.0, -0.2)];

pub(super) fn draw_lines(canvas: &mut Drawing, sheet: PlanetSheet<'_>) {
    let (frame, hex_mm) = (sheet.frame, sheet.hex_mm());
    let sides: Vec<Vec<DVec2>> = match &sheet.spec.hexes {
        Some(hexes) if hex_mm >= MIN_HEX_MM => {
            hexes.sides().map(|ends| ends.map(|end| frame.placed(end)).into()).collect()
        }
        None if hex_mm >= MIN_WALL_HEX_MM => {
            let grid = NodeGrid::over(frame.bounds(), hex_mm / 3.0, 1);
            let points = (0..grid.node_count()).filter_map(|node| frame.point_at(grid.place(node)));
            let cells: BTreeSet<CellId> =
                points.map(|point| CellId::holding(point, sheet.spec.level)).collect();
            let own_sides = |&cell: &CellId| {
                let (corners, others) = (cell.corner_points(), cell.neighbours());
                let sides = (0..corners.len()).filter(move |&k| others[k] < cell);
                sides.flat_map(move |k| frame.lines([corners[k], corners[(k + 1) % corners.len()]]))
            };
            cells.iter().flat_map(own_sides).collect()
        }
        _ => return,
    };
    // Sides that all point downward join into long zigzags.
    let downward = |mut side: Vec<DVec2>| {
        if (side[side.len() - 1] - side[0]).dot(DVec2::new(0.01, 1.0)) < 0.0 {
            side.reverse();
        }
        side
    };
    let opacity = if sheet.spec.is_numbered() { (60.0 + 11.0 * hex_mm).min(140.0) } else { 56.0 };
    let ink = if sheet.style() == Style::Paper { paper::GRID } else { natural::GRID };
    let ink = paper::faded(ink, opacity as u8);
    let lines = polyline::joined(sides.into_iter().map(downward).collect());
    if sheet.spec.is_numbered() {
        // A pale casing keeps the grid legible in woods and on shaded slopes.
        canvas.lines(lines.clone(), 0.32 * sheet.pen, paper::faded(paper::HALO, 60));
    }
    canvas.lines(lines, 0.11 * sheet.pen, ink);
}

/// Marks the terrain of each hex, except where nearly all the ground drawn in the hex already shows it.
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

    let (mut reader, colouring) = (sheet.spec.source.world.reader(), sheet.spec.source.colouring);
    for hexagon in
        hexes.members().filter(|hexagon| hexagon.is_whole && colouring.shows(hexagon.cell))
    {
        let terrain = reader.ground(hexagon.cell).terrain;
        let places = MARK_OFFSETS
            .map(|offset| sheet.frame.placed(hexagon.centre) + DVec2::from(offset) * hex_mm);
        let (expected, is_unambiguous) = DrawnCover::of(terrain);
        if is_unambiguous
            && places.iter().filter(|&&place| landscape.drawn_at(place) == expected).count() >= 5
        {
            continue;
        }
        let drawbacks = |place: &&DVec2| {
            (
                !placer.is_clear(**place, DVec2::splat(0.7 * size)),
                landscape.drawn_at(**place).is_water() != expected.is_water(),
            )
        };
        if let (Some(&place), Some(mark)) =
            (places.iter().min_by_key(drawbacks), paper_planet::mark(terrain))
        {
            if landscape.drawn_at(place) == DrawnCover::Woods {
                canvas.disc(place, 0.45 * size, paper::faded(paper::CREAM, 190));
            }
            canvas.symbol(mark, place, size, 0.0);
        }
    }
}
