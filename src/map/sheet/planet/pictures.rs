//! The raster parts of a sheet: hillshading, and ground whose colour varies smoothly.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::spec::PlanetSheet;
use crate::grid::{CellId, Level};
use crate::map::Field;
use crate::map::drawing::Picture;
use crate::map::features::{GroundNode, GroundRaster};
use crate::map::theme::{natural, paper, print};
use crate::value::colour::{Rgb, Rgba, mixed};
use crate::world::Ground;

/// The hillshade at a node, from -1 in the deepest shade to 1 in full light. The sun is at the upper left.
fn light(node: &GroundNode) -> f32 {
    // Slopes are exaggerated with height, to about double at 9,000 m. Hollows are darkened as well.
    let uphill = node.uphill * (0.95 + 0.9 * (node.height_m.max(0.0) / 9000.0).sqrt());
    let normal = (-uphill).extend(1.0).normalize();
    let sun = Vec3::from((Vec2::new(-0.52, -0.56), 0.645));
    ((normal.dot(sun) - sun.z) * 1.5 + 0.3 * node.over.min(0.0)).clamp(-1.0, 1.0)
}

/// The hillshade of every node, blurred to hide the facets of large cells.
fn lights(raster: &GroundRaster) -> Field {
    Field::from_fn(raster.grid, |node| light(&raster.nodes[node]))
        .blurred((0.3 * raster.cell_mm - 0.2).max(0.0))
}

fn picture(raster: &GroundRaster, pixels: Vec<Rgba>) -> Picture {
    Picture { area: raster.grid.picture_area(), size_px: raster.grid.size.into(), pixels }
}

/// A translucent hillshade to lay over the map. It is clear wherever `is_dry` is false.
pub(super) fn shading(raster: &GroundRaster, is_dry: impl Fn(usize) -> bool + Sync) -> Picture {
    let lights = lights(raster);
    let pixel = |node: usize| {
        let light = if is_dry(node) { lights.values[node] } else { 0.0 };
        let (ink, opacity) = if light > 0.0 {
            (print::RELIEF_LIGHT, 190.0 * light)
        } else {
            (print::RELIEF_SHADE, -108.0 * light)
        };
        // Dropping two bits is invisible, and makes the file far smaller.
        let opacity = opacity as u8 & !3;
        paper::faded(paper::opaque(if opacity == 0 { print::RELIEF_SHADE } else { ink }), opacity)
    };
    picture(raster, (0..raster.nodes.len()).into_par_iter().map(pixel).collect())
}

/// The ground in the natural style, shaded.
pub(super) fn natural(raster: &GroundRaster, shore: &Field) -> Picture {
    shaded(raster, 1.0, |node| natural::colour(&raster.nodes[node], shore.values[node] > 0.0))
}

fn shaded(raster: &GroundRaster, strength: f32, colour: impl Fn(usize) -> Rgb + Sync) -> Picture {
    let lights = lights(raster);
    let pixel = |node: usize| {
        let light = strength * lights.values[node];
        let (ink, opacity) = if light > 0.0 {
            (print::RELIEF_LIGHT, 0.42 * light)
        } else {
            (print::DEEP_RELIEF_SHADE, -0.68 * light)
        };
        paper::opaque(mixed(colour(node), ink, opacity))
    };
    picture(raster, (0..raster.nodes.len()).into_par_iter().map(pixel).collect())
}

/// Colours the ground with one colour for each cell of `level`. Returns the picture, its shore field, and the
/// cells for a legend: an even sample, with at least one of each category that is drawn.
pub(super) fn by_cell(
    sheet: PlanetSheet<'_>,
    raster: &GroundRaster,
    level: Level,
    is_shaded: bool,
) -> (Picture, Field, Vec<(CellId, Ground)>) {
    const LEGEND_STRIDE: usize = 23;
    let (source, grid) = (sheet.spec.source, raster.grid);
    let part = |nodes: Vec<usize>| {
        let (mut reader, mut last) =
            (source.world.reader(), None::<(CellId, Ground, Rgb, Option<u32>)>);
        let (mut colours, mut listed, mut categories) = (Vec::new(), Vec::new(), BTreeSet::new());
        for node in nodes {
            let point =
                sheet.frame.point_at(grid.place(raster.source_of(node))).unwrap_or(glam::DVec3::Y);
            let cell = CellId::holding(point, level);
            let sample @ (_, ground, colour, category) =
                last.filter(|&(last, ..)| last == cell).unwrap_or_else(|| {
                    let ground = reader.ground(cell);
                    let colour = source.colouring.colour(cell, &ground, || cell.area_km2(1.0));
                    (cell, ground, colour, source.colouring.category(cell, &ground))
                });
            last = Some(sample);
            let is_water = ground.terrain.is_water() && source.colouring.shows(cell);
            colours.push((colour, is_water));
            let is_wanted = node % LEGEND_STRIDE == 0 || !categories.contains(&category);
            if is_wanted && sheet.frame.shows(grid.place(node)) {
                categories.insert(category);
                listed.push((cell, ground));
            }
        }
        (colours, listed)
    };
    let (colours, listed): (Vec<_>, Vec<_>) =
        (0..grid.node_count()).into_par_iter().chunks(128 * grid.size.x as usize).map(part).unzip();
    let colours: Vec<(Rgb, bool)> = colours.concat();
    let strength = if is_shaded { sheet.look().relief_shading() as f32 } else { 0.0 };
    let shore =
        Field::from_fn(grid, |node| if colours[node].1 { -1.0 } else { 1.0 }).blurred(grid.step);
    (shaded(raster, strength, |node| colours[node].0), shore, listed.concat())
}
