//! The ground under a flat map, sampled at the nodes of a fine grid. All outlines and shading derive from it.

use glam::{DVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::blank::UnknownMask;
use super::ground_cells::GroundCell;
use super::node_places::{self, NodePlace};
use super::rivers::{self, RiverCourse, RiverReach};
use super::{GroundCells, MapArea};
use crate::grid::{LatticePos, Level, Patch, Tile};
use crate::io::progress::Progress;
use crate::map::projection::MapFrame;
use crate::map::{Field, NodeGrid};
use crate::people::geometry::Cap;
use crate::people::{Familiarity, Knowledge};
use crate::world::{CoverAmounts, Crossing, Terrain, World};

/// The ground is read from the finest level whose cells are at least this many nodes wide.
const MIN_CELL_NODES: f64 = 1.25;
/// The grid is made coarser if a cell would be more nodes wide than this.
const MAX_CELL_NODES: f64 = 5.0;
const MAX_NODES: f64 = 5e6;
/// The number of rows that are read at once. Only the tiles under those rows are kept in memory.
const BAND_ROWS: usize = 192;
/// The smallest flow that is drawn is derived from the level this many levels coarser than the ground's.
const RIVER_LEVELS: u8 = 3;
/// A river is drawn from this fraction of the smallest flow that is shown [`RIVER_LEVELS`] levels coarser.
const RIVER_FLOW_FRACTION: f32 = 0.3;
/// The smallest cells in which a wide river is drawn as water. In smaller ones its banks would merge.
const WIDE_RIVER_CELL_MM: f64 = 0.9;

/// The ground at one node: the interpolated values of a [`GroundCell`] and its cover.
#[derive(Clone, Copy, Default)]
pub(crate) struct GroundNode {
    pub shore: f32,
    pub height_m: f32,
    /// The uphill gradient on the map's axes, within ±1.
    pub uphill: Vec2,
    /// The height above the surrounding ground, within ±1.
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
    /// The level that the ground is read from.
    pub level: Level,
    pub cell_mm: f64,
    /// A node outside the projection is neither land nor water: its `shore` is 0.
    pub nodes: Vec<GroundNode>,
    pub rivers: Vec<RiverCourse>,
    /// Positive where the party knows nothing. The nodes there hold only filler.
    pub unknown: Option<Field>,
    /// For each node, the node that its values are copied from. Empty if the whole map is known.
    sources: Vec<u32>,
}

/// A tile's ground and rivers. Without `has_wide_rivers`, river cells count as land, with a line over them.
fn read_tile(
    world: &World,
    tile: Tile,
    min_m3s: f32,
    has_wide_rivers: bool,
) -> (Patch<GroundCell>, Vec<RiverReach>) {
    let cells = GroundCells::new(world, tile.rect());
    let patch = Patch::from_fn(tile.rect(), |pos| {
        let ((mut cell, around), ground) = (cells.at(pos), cells.samples().at(pos.x, pos.y).ground);
        if ground.terrain == Terrain::River && !has_wide_rivers {
            let bank = around.iter().map(|other| other.value).find(|cover| !cover.is_water);
            (cell.shore, cell.height_m) = (0.6, ground.surface_m as f32);
            cell.cover = bank.unwrap_or(CoverAmounts { marsh: 0.0, ..cell.cover });
        }
        cell
    });
    (patch, rivers::reaches(cells.samples(), tile.rect(), min_m3s))
}

/// Interpolates the ground at lattice coordinates `place`. `axes` are the map's right and down on the sphere.
fn node(cells: &Patch<GroundCell>, tile: Tile, place: DVec2, axes: [Vec3; 2]) -> GroundNode {
    let rect = tile.rect();
    let [x, y] = [0, 1].map(|k| (place[k] as i32).clamp(rect.low[k], rect.high[k] - 1));
    let corners = LatticePos { diamond: tile.diamond, x, y }
        .weighted_triangle(place - DVec2::new(x.into(), y.into()))
        .map(|(pos, weight)| (cells.at(pos.x, pos.y), weight as f32));
    let mean = |value: fn(&GroundCell) -> f32| -> f32 {
        corners.iter().map(|(cell, weight)| value(cell) * weight).sum()
    };
    let relief: Vec4 = corners.iter().map(|(cell, weight)| cell.relief * weight).sum();
    GroundNode {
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
    /// Samples the ground about every `step_mm`, or more sparsely if that is needlessly fine or makes too many
    /// nodes. Returns `None` if the user cancelled.
    pub fn read(
        world: &World,
        known: Option<&Knowledge>,
        frame: MapFrame<'_>,
        step_mm: f64,
        progress: &Progress,
    ) -> Option<Self> {
        let bounds = frame.bounds();
        let step = step_mm.max(((bounds[1] - bounds[0]).element_product() / MAX_NODES).sqrt());
        let width_mm = |level: Level| level.spacing_rad() / frame.rad_per_mm();
        let level =
            MapArea::with_cells(Cap::PLANET, MIN_CELL_NODES * step * frame.rad_per_mm()).level;
        let grid = NodeGrid::over(bounds, step.max(width_mm(level) / MAX_CELL_NODES), 3);
        // Where the finest cells are wide, there is room for smaller streams.
        let spare_levels =
            (width_mm(level) / (MIN_CELL_NODES * step)).log2().floor().clamp(-2.0, 2.0);
        let river_level = (f64::from(level.get() - RIVER_LEVELS) + spare_levels).max(5.0);
        let min_m3s =
            RIVER_FLOW_FRACTION * Crossing::min_river_m3s(Level::clamped(river_level as u8));

        let has_wide_rivers = width_mm(level) >= WIDE_RIVER_CELL_MM || level == Level::MAX;
        let (width, height) = (grid.size.x as usize, grid.size.y as usize);
        let (mut nodes, mut reaches) = (Vec::with_capacity(grid.node_count()), Vec::new());
        let (mut tiles, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for top in (0..height).step_by(BAND_ROWS) {
            progress.report(0.5 * top as f32 / height as f32).then_some(())?;
            let rows = BAND_ROWS.min(height - top);
            // One extra row gives the map's downward axis in the band's last row.
            let located = node_places::locate(frame, grid, top..top + rows + 1, level);
            let mut wanted: Vec<Tile> = located.iter().flatten().map(|place| place.tile).collect();
            wanted.dedup();
            wanted.sort_unstable();
            wanted.dedup();
            tiles.retain(|tile, _| wanted.binary_search(tile).is_ok());
            wanted.retain(|tile| !tiles.contains_key(tile));
            let read = |&tile: &Tile| read_tile(world, tile, min_m3s, has_wide_rivers);
            let new_tiles: Vec<_> = wanted.par_iter().map(read).collect();
            for (tile, (cells, tile_reaches)) in wanted.into_iter().zip(new_tiles) {
                tiles.insert(tile, cells);
                if seen.insert(tile) {
                    reaches.extend(tile_reaches);
                }
            }
            let read = |index: usize| {
                let NodePlace { point, tile, lattice } = located[index]?;
                let axis = |step: usize| {
                    located[index + step].map_or(Vec3::ZERO, |next| {
                        (next.point - point).normalize_or_zero().as_vec3()
                    })
                };
                Some(node(&tiles[&tile], tile, lattice, [1, width].map(axis)))
            };
            nodes
                .par_extend((0..rows * width).into_par_iter().map(|k| read(k).unwrap_or_default()));
        }
        reaches.retain(|reach| {
            known.is_none_or(|known| known.at(reach.point) != Familiarity::Unknown)
        });
        let (rivers, cell_mm) =
            (rivers::courses(reaches, min_m3s, frame, width_mm(level)), width_mm(level));
        let mut raster =
            Self { grid, level, cell_mm, nodes, rivers, unknown: None, sources: Vec::new() };
        if let Some(known) = known {
            let mask = UnknownMask::new(known, frame, grid);
            let filler = |&source: &u32| match mask.is_known[source as usize] {
                true => raster.nodes[source as usize],
                false => GroundNode {
                    shore: 1.0,
                    trees: -1.0,
                    rock: -1.0,
                    snow: -1.0,
                    ..GroundNode::default()
                },
            };
            raster.nodes = mask.sources.par_iter().map(filler).collect();
            (raster.unknown, raster.sources) = (Some(mask.field()), mask.sources);
        }
        Some(raster)
    }

    pub fn is_known(&self, place: DVec2) -> bool {
        self.unknown.as_ref().is_none_or(|unknown| unknown.at(place) <= 0.0)
    }

    /// The index of `node` if it is known, or else of the known node that it copies.
    pub fn source_of(&self, node: usize) -> usize {
        self.sources.get(node).map_or(node, |&source| source as usize)
    }

    pub fn at(&self, place: DVec2) -> &GroundNode {
        &self.nodes[self.grid.nearest(place)]
    }

    /// One value of the nodes as a field, blurred to hide the cells' corners, and by `blur_mm` more.
    pub fn field(&self, blur_mm: f64, value: impl Fn(&GroundNode) -> f32 + Sync + Send) -> Field {
        Field::from_fn(self.grid, |k| value(&self.nodes[k]))
            .blurred(blur_mm.hypot(0.3 * self.cell_mm))
    }
}
