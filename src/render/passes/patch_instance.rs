//! The globe's vertex data: an instance for each patch, and the grid of vertices that all patches share.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, Mat3, Vec2, Vec3};

use crate::grid::Tile;
use crate::render::gpu::wgsl::wgsl_struct;
use crate::render::loader::ViewMesh;
use crate::render::mesh::{MAX_SPLITS, MeshPatch, PatchHexes};
use crate::render::tiles::{ResidentTile, TileCache};
use crate::render::triangle::LatticeTriangle;
use crate::render::{CameraView, TileSource};

wgsl_struct! {
    /// Where a patch lies in a tile, and where that tile lies in the atlas.
    pub(super) struct TilePlacement {
        atlas_origin: Vec2,
        /// The position of the patch's first corner in the tile, in cells.
        first_corner: Vec2,
        /// The length of the patch's edges, in cells.
        edge_cells: f32,
    }
}

wgsl_struct! {
    /// What places a patch's vertices.
    pub(super) struct PatchShape {
        /// The three corners on the unit sphere, relative to the eye.
        corners: Mat3,
        /// 1 if [`LatticeTriangle::is_upper`], and otherwise 0.
        is_upper: u32,
        /// The tile that raises the vertices.
        fine_heights: TilePlacement,
        /// The parent of `fine_heights`.
        coarse_heights: TilePlacement,
        /// The level of `fine_heights`.
        heights_level: f32,
        /// How far `fine_heights` has faded in since it arrived, from 0 to 1.
        heights_fade_in: f32,
    }
}

wgsl_struct! {
    /// What the globe's shader knows of one patch. With a [`PatchVertex`], it fills all 16 vertex attributes.
    pub(super) struct PatchInstance {
        shape: PatchShape,
        /// The tile that colours the ground.
        fine_ground: TilePlacement,
        /// The parent of `fine_ground`, over which that tile fades in.
        coarse_ground: TilePlacement,
        /// The level of `fine_ground`.
        ground_level: f32,
        /// How far `fine_ground` has faded in since it arrived, from 0 to 1.
        ground_fade_in: f32,
        coarse_has_land_use: f32,
        /// The corners in the hexes' lattice, which is shifted to bring them near zero.
        hex_corners: [Vec2; 3],
        /// The atlas texel at (0, 0) in the coordinates of `hex_corners`.
        hex_atlas_origin: Vec2,
        /// The hex tile's first cell, in the coordinates of `hex_corners`.
        hex_tile_start: Vec2,
        /// The hex lattice's edges in world axes, scaled to about unit length.
        hex_edge_x: Vec3,
        hex_edge_y: Vec3,
        /// 0 where a coarser level's hexes stand in, which get no grid and no symbols.
        shows_grid: f32,
        /// The corners in the lattice of `PlanetScene::outline_level`, whose larger hexes are drawn over the grid.
        outline_corners: [Vec2; 3],
        /// The squared lengths of the outline lattice's [`unit_edges`].
        outline_metric: Vec2,
    }
}

impl TilePlacement {
    fn new(
        triangle: &LatticeTriangle,
        ResidentTile { tile, atlas_origin, .. }: ResidentTile,
    ) -> Self {
        let side = f64::from(tile.level.side());
        let first = triangle.corner_in_diamond(0) * side - IVec2::from(tile.rect().low).as_dvec2();
        let edge_cells = (side / f64::from(1 << triangle.depth)) as f32;
        Self { atlas_origin: atlas_origin.as_vec2(), first_corner: first.as_vec2(), edge_cells }
    }
}

/// Shifts lattice coordinates to near zero, where `f32` is precise. Returns them and the whole steps subtracted.
fn shifted_to_zero(corners: [DVec2; 3]) -> ([Vec2; 3], IVec2) {
    let shift = corners[0].floor();
    (corners.map(|corner| (corner - shift).as_vec2()), shift.as_ivec2())
}

/// A lattice's edges along x and y, scaled so that the mean square of all three edges is 1.
fn unit_edges(hexes: &PatchHexes) -> [DVec3; 2] {
    let length = (hexes.edges.iter().map(|edge| edge.length_squared()).sum::<f64>() / 3.0).sqrt();
    [hexes.edges[0] / length, hexes.edges[1] / length]
}

/// A tile, or the ancestor that stands in for it, and its parent.
pub(super) fn with_parent(
    tiles: &TileCache,
    source: &TileSource,
    tile: Tile,
) -> Option<[ResidentTile; 2]> {
    let fine = tiles.ground_for(source, tile)?;
    let coarse = fine.tile.parent().and_then(|parent| tiles.ground_for(source, parent));
    Some([fine, coarse.unwrap_or(fine)])
}

impl PatchShape {
    pub fn new(
        triangle: &LatticeTriangle,
        view: &CameraView,
        [fine_heights, coarse_heights]: [ResidentTile; 2],
        time_s: Option<f64>,
    ) -> Self {
        // A flat triangle's middle sags by edge² / 6. Raised by about half of that, it straddles the sphere.
        let radius = 1.0 + if view.tilted { 0.0 } else { 0.085 * triangle.edge_rad().powi(2) };
        let [a, b, c] = triangle.points.map(|point| (point * radius - view.eye).as_vec3());
        Self {
            corners: Mat3::from_cols(a, b, c),
            is_upper: triangle.is_upper().into(),
            fine_heights: TilePlacement::new(triangle, fine_heights),
            coarse_heights: TilePlacement::new(triangle, coarse_heights),
            heights_level: fine_heights.tile.level.get().into(),
            heights_fade_in: fine_heights.fade_in(time_s) as f32,
        }
    }
}

impl PatchInstance {
    /// Returns a patch's instance and its fine ground tile, or `None` if no tile can stand in for one that it needs.
    pub fn new(
        patch: &MeshPatch,
        ViewMesh { planet, view, decorations, grid_level, .. }: &ViewMesh,
        tiles: &TileCache,
        time_s: Option<f64>,
    ) -> Option<(Self, ResidentTile)> {
        let (triangle, source) = (&patch.triangle, &planet.source);
        let ground @ [fine_ground, coarse_ground] =
            with_parent(tiles, source, triangle.tile(patch.ground_level))?;
        let heights =
            if view.tilted { with_parent(tiles, source, patch.height_tile())? } else { ground };

        let wanted = triangle.tile(patch.hexes.level);
        let (hex_tile, hex_atlas_origin) = match planet.reads_hexes(*decorations) {
            true => tiles.hexes_for(source, wanted)?,
            false => (wanted, IVec2::ZERO),
        };
        let coarsening = f64::from(1 << (wanted.level.get() - hex_tile.level.get()));
        let (hex_corners, shift) = shifted_to_zero(patch.hexes.corners.map(|at| at / coarsening));
        let hex_tile_start = IVec2::from(hex_tile.rect().low) - shift;
        let [hex_edge_x, hex_edge_y] = unit_edges(&patch.hexes).map(|edge| edge.as_vec3());
        let (outline_corners, outline_metric) =
            patch.outline.map_or_else(Default::default, |hexes| {
                let metric = unit_edges(&hexes).map(|edge| edge.length_squared() as f32);
                (shifted_to_zero(hexes.corners).0, metric.into())
            });

        let instance = Self {
            shape: PatchShape::new(triangle, view, heights, time_s),
            fine_ground: TilePlacement::new(triangle, fine_ground),
            coarse_ground: TilePlacement::new(triangle, coarse_ground),
            ground_level: fine_ground.tile.level.get().into(),
            ground_fade_in: fine_ground.fade_in(time_s) as f32,
            coarse_has_land_use: coarse_ground.has_land_use.into(),
            hex_corners,
            hex_atlas_origin: (hex_atlas_origin - hex_tile_start).as_vec2(),
            hex_tile_start: hex_tile_start.as_vec2(),
            hex_edge_x,
            hex_edge_y,
            shows_grid: (hex_tile.level == *grid_level).into(),
            outline_corners,
            outline_metric,
        };
        Some((instance, fine_ground))
    }
}

wgsl_struct! {
    pub(super) struct PatchVertex {
        /// The barycentric weights of the patch's second and third corners.
        weights: Vec2,
        /// 1 at the bottom of the skirt that hides cracks between patches, and 0 on the surface.
        skirt: f32,
    }
}

/// A patch's vertices and triangles, for each number of splits.
#[derive(Default)]
pub(super) struct PatchGrid {
    pub vertices: Vec<PatchVertex>,
    pub indices: Vec<u16>,
    /// For each number of splits, the indices of the surface and those of the skirt.
    pub index_ranges: Vec<[Range<u32>; 2]>,
}

impl PatchGrid {
    pub fn new() -> Self {
        let mut grid = Self::default();
        for splits in 0..=MAX_SPLITS {
            grid.add(1 << splits);
        }
        grid
    }

    /// Appends a patch with `side` segments along each edge.
    fn add(&mut self, side: u16) {
        let vertex = |a: u16, b: u16, skirt| PatchVertex {
            weights: Vec2::new(a.into(), b.into()) / f32::from(side),
            skirt,
        };
        let first = self.vertices.len() as u16;
        // Vertex `a` of row `b`. Row 0 has `side + 1` vertices, and each later row has one fewer.
        let index = |a: u16, b: u16| first + b * (2 * side + 3 - b) / 2 + a;
        let start = self.indices.len() as u32;
        for b in 0..=side {
            for a in 0..=side - b {
                self.vertices.push(vertex(a, b, 0.0));
                if a + b < side {
                    self.indices.extend([index(a, b), index(a + 1, b), index(a, b + 1)]);
                }
                if a + b + 1 < side {
                    self.indices.extend([index(a + 1, b), index(a + 1, b + 1), index(a, b + 1)]);
                }
            }
        }
        let (skirt_start, first_bottom) = (self.indices.len() as u32, self.vertices.len() as u16);
        // The skirt is a quad under each segment of the rim, which runs along the three edges in turn.
        let edges: [&dyn Fn(u16) -> (u16, u16); 3] =
            [&|k| (k, 0), &|k| (side - k, k), &|k| (0, side - k)];
        let rim: Vec<(u16, u16)> = edges.iter().flat_map(|edge| (0..side).map(edge)).collect();
        for (k, &(a, b)) in (0..).zip(&rim) {
            self.vertices.push(vertex(a, b, 1.0));
            let next = (k + 1) % (3 * side);
            let (next_a, next_b) = rim[usize::from(next)];
            self.indices.extend([index(a, b), first_bottom + k, index(next_a, next_b)]);
            self.indices.extend([index(next_a, next_b), first_bottom + k, first_bottom + next]);
        }
        self.index_ranges.push([start..skirt_start, skirt_start..self.indices.len() as u32]);
    }
}
