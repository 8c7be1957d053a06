//! The ground under a flat map, read at the nodes of a fine grid. Every outline and all shading come from these.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::GroundCells;
use super::blank::Blank;
use super::ground_cells::GroundCell;
use super::rivers::{self, Reach, RiverCourse};
use crate::grid::{CellId, LatticePos, Level, Patch, Tile};
use crate::io::progress::Progress;
use crate::map::projection::MapFrame;
use crate::map::{Field, NodeGrid};
use crate::people::{Familiarity, Knowledge};
use crate::world::{Cover, Crossing, Terrain, World};

/// The ground is read from the finest level whose cells are this many nodes wide, and from no coarser than the base.
const LEAST_CELL_NODES: f64 = 1.25;
/// There are no more nodes than the first to a cell, nor than the second in all.
const MOST_CELL_NODES: f64 = 5.0;
const MOST_NODES: f64 = 5e6;
/// The rows that are read at once. Only their tiles are kept.
const BAND_ROWS: usize = 192;
/// A river starts at a share of the flow at which hexes this many levels above the ground's would show it.
const RIVER_LEVELS: u8 = 3;
const RIVER_SHARE: f32 = 0.3;

/// In smaller cells a river's two banks would run together.
const WIDE_RIVER_CELL_MM: f64 = 0.9;

/// The values are those of [`GroundCell`] and its cover.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub shore: f32,
    pub height_m: f32,
    /// The way up on the map, and the height over the ground around, each within ±1.
    pub uphill: Vec2,
    pub over: f32,
    pub trees: f32,
    pub rock: f32,
    pub snow: f32,
    pub sand: f32,
    pub marsh: f32,
    pub farmed: f32,
    pub lushness: f32,
    pub warmth: f32,
}

pub(crate) struct GroundRaster {
    pub grid: NodeGrid,
    /// The level that it is read from, and the width of its cells.
    pub level: Level,
    pub cell_mm: f64,
    /// Beyond the projection's reach they are neither land nor water: their shore is 0.
    pub nodes: Vec<Node>,
    pub rivers: Vec<RiverCourse>,
    /// Positive where the party knows nothing. The nodes there hold only filler.
    pub unknown: Option<Field>,
    /// The node that each has its values from, if any is unknown.
    sources: Vec<u32>,
}

/// A point, and where it is in the lattice.
type Located = (DVec3, Tile, DVec2);

/// Unless `has_wide_rivers`, a river that fills its cells counts as land, and is drawn as a line like any other.
fn read_tile(
    world: &World,
    tile: Tile,
    least_m3s: f32,
    has_wide_rivers: bool,
) -> (Patch<GroundCell>, Vec<Reach>) {
    let mut cells = GroundCells::new(world, tile.rect());
    let patch = Patch::from_fn(tile.rect(), |pos| {
        let ((mut cell, around), ground) = (cells.at(pos), cells.samples().at(pos.x, pos.y).ground);
        if ground.terrain == Terrain::River && !has_wide_rivers {
            let bank = around.iter().map(|other| other.value).find(|cover| !cover.is_water);
            (cell.shore, cell.height_m) = (0.6, ground.surface_m as f32);
            cell.cover = bank.unwrap_or(Cover { marsh: 0.0, ..cell.cover });
        }
        cell
    });
    (patch, rivers::reaches(cells.samples(), tile.rect(), least_m3s))
}

/// `axes` are the map's right and down there.
fn node(cells: &Patch<GroundCell>, tile: Tile, place: DVec2, axes: [Vec3; 2]) -> Node {
    let rect = tile.rect();
    let [x, y] = [0, 1].map(|k| (place[k] as i32).clamp(rect.low[k], rect.high[k] - 1));
    let corners = LatticePos { diamond: tile.diamond, x, y }
        .weighted_triangle(place - DVec2::new(x.into(), y.into()))
        .map(|(pos, weight)| (cells.at(pos.x, pos.y), weight as f32));
    let mean = |value: fn(&GroundCell) -> f32| -> f32 {
        corners.iter().map(|(cell, weight)| value(cell) * weight).sum()
    };
    let relief: Vec4 = corners.iter().map(|(cell, weight)| cell.relief * weight).sum();
    Node {
        shore: mean(|cell| cell.shore),
        height_m: mean(|cell| cell.height_m),
        uphill: axes.map(|axis| axis.dot(relief.truncate())).into(),
        over: relief.w,
        trees: mean(|cell| cell.cover.trees),
        rock: mean(|cell| cell.cover.rock),
        snow: mean(|cell| cell.cover.snow),
        sand: mean(|cell| cell.cover.sand),
        marsh: mean(|cell| cell.cover.marsh),
        farmed: mean(|cell| cell.cover.farmed),
        lushness: mean(|cell| cell.cover.lushness),
        warmth: mean(|cell| cell.cover.warmth),
    }
}

impl GroundRaster {
    /// Its nodes are `step_mm` apart, unless that is needlessly fine or makes too many. It is `None` if it was cancelled.
    pub fn read(
        world: &World,
        known: Option<&Knowledge>,
        frame: MapFrame<'_>,
        step_mm: f64,
        progress: &Progress,
    ) -> Option<Self> {
        let bounds = frame.bounds();
        let step = step_mm.max(((bounds[1] - bounds[0]).element_product() / MOST_NODES).sqrt());
        let width_mm = |level: Level| level.spacing_rad() / frame.rad_per_mm();
        let levels = (Level::BASE.get()..=Level::MAX.get()).rev().map(Level::clamped);
        let level = { levels }
            .find(|&level| width_mm(level) >= LEAST_CELL_NODES * step)
            .unwrap_or(Level::BASE);
        let grid = NodeGrid::over(bounds, step.max(width_mm(level) / MOST_CELL_NODES), 3);
        // Where the finest cells are wide, there is room for smaller streams.
        let spare_levels =
            (width_mm(level) / (LEAST_CELL_NODES * step)).log2().floor().clamp(-2.0, 2.0);
        let river_level = (f64::from(level.get() - RIVER_LEVELS) + spare_levels).max(5.0);
        let least_m3s = RIVER_SHARE * Crossing::least_m3s(Level::clamped(river_level as u8));

        let has_wide_rivers = width_mm(level) >= WIDE_RIVER_CELL_MM || level == Level::MAX;
        let (width, height) = (grid.size.x as usize, grid.size.y as usize);
        let (mut nodes, mut reaches) = (Vec::with_capacity(grid.node_count()), Vec::new());
        let (mut tiles, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for top in (0..height).step_by(BAND_ROWS) {
            progress.report(0.5 * top as f32 / height as f32).then_some(())?;
            let rows = BAND_ROWS.min(height - top);
            let locate = |index: usize| -> Option<Located> {
                let point = frame.point_at(grid.place(index))?;
                let (diamond, place) = CellId::lattice_place(point);
                Some((point, Tile::holding(level, diamond, place), place * f64::from(level.side())))
            };
            // One row more gives the map's axes in the last.
            let band = top * width..(top + rows + 1) * width;
            let located: Vec<Option<Located>> = band.into_par_iter().map(locate).collect();
            let mut wanted: Vec<Tile> = located.iter().flatten().map(|own| own.1).collect();
            wanted.dedup();
            wanted.sort_unstable();
            wanted.dedup();
            tiles.retain(|tile, _| wanted.binary_search(tile).is_ok());
            wanted.retain(|tile| !tiles.contains_key(tile));
            let made: Vec<_> = wanted
                .par_iter()
                .map(|&tile| read_tile(world, tile, least_m3s, has_wide_rivers))
                .collect();
            for (tile, (cells, own)) in wanted.into_iter().zip(made) {
                tiles.insert(tile, cells);
                if seen.insert(tile) {
                    reaches.extend(own);
                }
            }
            let read = |index: usize| {
                let (point, tile, place) = located[index]?;
                let axis = |step: usize| {
                    located[index + step]
                        .map_or(Vec3::ZERO, |next| (next.0 - point).normalize_or_zero().as_vec3())
                };
                Some(node(&tiles[&tile], tile, place, [1, width].map(axis)))
            };
            nodes
                .par_extend((0..rows * width).into_par_iter().map(|k| read(k).unwrap_or_default()));
        }
        reaches.retain(|reach| {
            known.is_none_or(|known| known.at(reach.point) != Familiarity::Unknown)
        });
        let (rivers, cell_mm) =
            (rivers::courses(reaches, least_m3s, frame, width_mm(level)), width_mm(level));
        let mut raster =
            Self { grid, level, cell_mm, nodes, rivers, unknown: None, sources: Vec::new() };
        if let Some(known) = known {
            let blank = Blank::new(known, frame, grid);
            let filler = |&source: &u32| match blank.is_known[source as usize] {
                true => raster.nodes[source as usize],
                false => {
                    Node { shore: 1.0, trees: -1.0, rock: -1.0, snow: -1.0, ..Node::default() }
                }
            };
            raster.nodes = blank.sources.par_iter().map(filler).collect();
            (raster.unknown, raster.sources) = (Some(blank.field()), blank.sources);
        }
        Some(raster)
    }

    pub fn is_known(&self, place: DVec2) -> bool {
        self.unknown.as_ref().is_none_or(|unknown| unknown.at(place) <= 0.0)
    }

    /// The node itself, or the known one that stands in for it.
    pub fn source_of(&self, node: usize) -> usize {
        self.sources.get(node).map_or(node, |&source| source as usize)
    }

    pub fn at(&self, place: DVec2) -> &Node {
        &self.nodes[self.grid.nearest(place)]
    }

    /// One of the nodes' values, without the corners that the cells leave in it, and evened out over `reach` more.
    pub fn field(&self, reach: f64, value: impl Fn(&Node) -> f32 + Sync + Send) -> Field {
        Field::from_fn(self.grid, |k| value(&self.nodes[k]))
            .blurred(reach.hypot(0.3 * self.cell_mm))
    }
}
