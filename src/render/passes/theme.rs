//! Passes the map's theme to the shaders: its colours as WGSL constants, and its colour ramps as functions.

use crate::map::theme::{game_map, landscape, natural, paper};
use crate::render::gpu::wgsl::{WgslValue, wgsl_constants};
use crate::value::colour::{Rgb, Rgba};

/// A WGSL function that interpolates linearly between colour stops.
fn ramp(name: &str, stops: &[(f32, Rgb)]) -> String {
    let step = |[(start, from), (end, to)]: &[(f32, Rgb); 2]| {
        format!(" + ({} - {}) * linear_step({start:?}, {end:?}, at)", to.to_wgsl(), from.to_wgsl())
    };
    let steps = String::from_iter(stops.array_windows().map(step));
    format!("fn {name}(at: f32) -> vec3f {{ return {}{steps}; }}\n", stops[0].1.to_wgsl())
}

/// A WGSL function that gives flat bands of colour with antialiased edges. Below them all the colour is `base`.
fn bands(name: &str, base: Rgba, bands: &[(f32, Rgba)]) -> String {
    let colour = bands.iter().fold(base.to_wgsl(), |below, (floor, tint)| {
        format!("mix({below}, {}, saturate(0.5 + (at - {floor:?}) / edge))", tint.to_wgsl())
    });
    format!(
        "fn {name}(at: f32) -> vec3f {{ let edge = fwidth(at) + 1e-3; return {colour}.rgb; }}\n"
    )
}

pub(super) fn wgsl() -> String {
    let [(_, shallows), depths @ ..] = landscape::DEPTH_BANDS;
    [
        wgsl_constants! { natural::{
            ZENITH, CLOUD, PENTAGON, OUTLINE, UNSEEN, SHOAL, SURF, SEA_ICE, ALPINE_SNOW, ALPINE_OPACITY, SCRUB,
            MARSH, MARSH_POOL, SAND, BEACH, SNOW, DRY_WOODS, MOIST_WOODS_LUSHNESS, TRUNK, MEAN_CROP, GARDEN, YARD,
            DISTANT_ROOFS, STONE_WALL, SLATE, SHADOW, ROAD_SURFACE,
        } },
        wgsl_constants! { landscape::{
            SHOAL, WATER_LINE, SEA_ICE, WOODS, WOODS_EDGE, SAND, MARSH, FIELDS, BUILT, DISTANT_ROOFS, WALL,
            HOUSE_ROOF, STONE_ROOF, BLANK, GRID_TINT, SEA_GRID_TINT, BLANK_GRID_TINT,
        } },
        wgsl_constants! { game_map::{GRID_TINT, SEA_GRID_TINT} },
        wgsl_constants! { paper::{CREAM, SNOW, COAST, ROAD_EDGE} },
        ramp("natural_starlight", &natural::STARLIGHT),
        ramp("natural_sea_by_root_depth", &natural::SEA_BY_ROOT_DEPTH),
        ramp("natural_lake_by_root_depth", &natural::LAKE_BY_ROOT_DEPTH),
        ramp("natural_open_by_lushness", &natural::OPEN_BY_LUSHNESS),
        ramp("natural_alpine_by_snow", &natural::ALPINE_BY_SNOW),
        ramp("natural_rock_by_lushness", &natural::ROCK_BY_LUSHNESS),
        ramp("natural_woods_by_warmth", &natural::WOODS_BY_WARMTH),
        ramp("natural_roof_tiles", &natural::ROOF_TILES),
        ramp("natural_thatch", &natural::THATCH),
        ramp("natural_plaster", &natural::PLASTER),
        bands("landscape_height_bands", paper::CREAM, &landscape::HEIGHT_BANDS),
        bands("landscape_depth_bands", shallows, &depths),
    ]
    .concat()
}
