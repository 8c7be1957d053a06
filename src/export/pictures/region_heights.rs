//! A region as a raster of interpolated heights, for a game engine's terrain system.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::height_raster::{HeightRaster, STRIP_ROWS};
use crate::export::error::{ExportError, advance};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::map::projection::TextureLayout;
use crate::map::theme::colouring::Colouring;
use crate::world::World;

/// The centres of a cell and then of its neighbours, each with its height in metres.
type HeightFan = Vec<(DVec3, f64)>;

/// Interpolates the height at a point barycentrically, in the fan's triangle that contains it.
fn interpolated_m(fan: &HeightFan, point: DVec3) -> f64 {
    // The triangle of the cell, neighbour `k` and the next. Its least weight is negative if the point is outside.
    let triangle = |k: usize| {
        let corners = [fan[0], fan[k], fan[k % (fan.len() - 1) + 1]];
        let (spokes, heights_m) = (corners.map(|(at, _)| at - point), corners.map(|(_, m)| m));
        // A corner's weight is the signed area between the point and the opposite side.
        let weights = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| spokes[a].cross(spokes[b]).dot(point));
        let sum: f64 = weights.iter().sum();
        let min_weight = weights.iter().map(|weight| weight / sum).fold(1.0, f64::min);
        (min_weight, (0..3).map(|k| heights_m[k] * weights[k]).sum::<f64>() / sum)
    };
    let containing = (1..fan.len()).map(triangle).max_by(|(a, _), (b, _)| a.total_cmp(b));
    containing.map_or(fan[0].1, |(_, height_m)| height_m)
}

/// The heights of a layout that has one panel.
pub(crate) fn raster(
    world: &World,
    layout: &TextureLayout,
    colouring: Colouring<'_>,
    progress: &Progress,
) -> Result<HeightRaster, ExportError> {
    let (panel, [width, height]) = (&layout.panels[0], layout.size_px.to_array());
    let [low, high] = panel.bounds();
    let pixel_rad = (high.x - low.x) / f64::from(width);
    // The finest level whose cells are at least a pixel apart.
    let mut levels = (Level::BASE.get()..=Level::MAX.get()).rev().map(Level::clamped);
    let level = levels.find(|level| level.spacing_rad() >= pixel_rad).unwrap_or(Level::BASE);
    let mut heights_m = vec![0.0_f32; width as usize * height as usize];
    let strips = heights_m.par_chunks_mut((STRIP_ROWS * width) as usize).enumerate();
    strips.try_for_each(|(strip, heights_m)| {
        let (mut reader, mut fan_cell, mut fan) = (world.reader(), None, HeightFan::new());
        for (k, pixel_height_m) in heights_m.iter_mut().enumerate() {
            let pixel = [k % width as usize, strip * STRIP_ROWS as usize + k / width as usize];
            let point = panel.point(low + (DVec2::from(pixel.map(|v| v as f64)) + 0.5) * pixel_rad);
            let cell = CellId::holding(point, level);
            if fan_cell.replace(cell) != Some(cell) {
                let height_or_zero_m = |cell: CellId| {
                    if colouring.shows(cell) { reader.ground(cell).elevation_m } else { 0.0 }
                };
                let cells = || [cell].into_iter().chain(cell.neighbours());
                fan = cells().map(CellId::point).zip(cells().map(height_or_zero_m)).collect();
            }
            *pixel_height_m = interpolated_m(&fan, point) as f32;
        }
        advance(progress, 0, 1)
    })?;
    let (panel, radius_m) = (Some(panel.clone()), 1000.0 * world.settings().radius_km());
    Ok(HeightRaster { size_px: [width, height], heights_m, level, panel, radius_m })
}
