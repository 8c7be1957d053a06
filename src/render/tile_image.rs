//! A tile's cells as the texels that `globe.wgsl` reads.

use glam::DVec3;

use crate::grid::{CellId, Patch, STEPS, Site, Tile};
use crate::style::natural::cell_colour;
use crate::world::World;

const WATER: u8 = 1;
const PENTAGON: u8 = 2;
/// The rise across one cell of level 7, in metres, that gives about half the deepest shading.
const SHADING_RISE_M: f64 = 520.0;
/// What that rise is multiplied by on each finer level. Ground is steeper up close, but less than twice.
const SHADING_RISE_PER_LEVEL: f64 = 0.62;
/// The same for each coarser level, whose averaging flattens the ground.
const SHADING_RISE_PER_COARSER_LEVEL: f64 = 1.22;

/// Red, green, blue and flags; then the uphill direction in the world's axes, as signed bytes.
pub(super) type Texel = [u8; 8];

/// The texels of a tile and its far border, row by row.
///
/// A cell on a border gets the same texel in each of its tiles, because its slope comes from all
/// its neighbours, whichever tile or diamond they are in.
pub(super) fn paint(world: &World, tile: Tile) -> Vec<Texel> {
    let (level, window) = (tile.level, tile.window());
    let (grounds, centres) = (world.patch(window.grown()), Patch::centres(window.grown()));
    let surface = |site: Site| Some((*centres.get(site)?, grounds.get(site)?.surface_m()));
    let far_surface = |cell: CellId| {
        surface(cell.site()).unwrap_or_else(|| (cell.point(), world.ground(cell).surface_m()))
    };
    let finer = i32::from(level.get()) - 7;
    let rise_m = SHADING_RISE_M
        * if finer < 0 {
            SHADING_RISE_PER_COARSER_LEVEL.powi(-finer)
        } else {
            SHADING_RISE_PER_LEVEL.powi(finer)
        };
    let per_rise = 1.0 / (rise_m * level.spacing_km(1.0));

    let texel = |site: Site| {
        let (cell, ground) = (site.cell(level), grounds.at(site.x, site.y));
        let (centre, height_m) = (*centres.at(site.x, site.y), ground.surface_m());
        let pull = |(point, other_m): (DVec3, f64)| (point - centre) * (other_m - height_m);
        let inside = [site.x, site.y].iter().all(|v| (1..level.side()).contains(v));
        let uphill: DVec3 = if ground.terrain.is_water() {
            DVec3::ZERO
        } else if inside {
            STEPS.iter().filter_map(|&step| surface(site.step(step))).map(pull).sum()
        } else {
            cell.neighbours().into_iter().map(far_surface).map(pull).sum()
        };
        let slope = uphill * (per_rise / 3.0);
        let [x, y, z] =
            (slope * (127.0 / (1.0 + slope.length()))).to_array().map(|v| v as i8 as u8);
        let [red, green, blue] = cell_colour(cell, ground);
        let flags =
            WATER * u8::from(ground.terrain.is_water()) + PENTAGON * u8::from(cell.is_pentagon());
        [red, green, blue, flags, x, y, z, 0]
    };
    window.sites().map(texel).collect()
}
