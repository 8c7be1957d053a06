//! Draws the trees near the eye. The CPU lists the wooded cells, and the vertex shader places the trees in each.

use glam::{DVec3, IVec2, Vec2, Vec3};

use super::shadows::{Cascades, CasterBatches};
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::resources::GrowingBuffer;
use crate::render::gpu::wgsl::{wgsl_constants, wgsl_struct};
use crate::render::loader::ViewMesh;
use crate::render::tiles::{TileCache, ground_wgsl};
use crate::render::{Gpu, QualityTier};

/// The number of trees along a cell's edge.
const TREES_ACROSS: u32 = 6;
/// The distance from the eye, in cells, at which half of the trees have shrunk to nothing.
const NEAR_RANGE_CELLS: f64 = 32.0;
/// The distance from the eye, in cells, at which all trees have shrunk to nothing.
const FAR_RANGE_CELLS: f64 = 64.0;
/// At low quality, trees cast shadows only within this multiple of the camera's range, and only if they are near.
const LOW_QUALITY_SHADOW_RANGES: f64 = 4.5;
/// A tree's usual height, and that of the tallest, in cells.
const TREE_HEIGHT_CELLS: f64 = 0.21;
const TALLEST_TREE_CELLS: f64 = 1.5 * TREE_HEIGHT_CELLS;
/// A ball of this radius holds a cell's trees, even on a slope.
const CELL_RADIUS_CELLS: f64 = 1.3;

wgsl_struct! {
    /// A square of the finest lattice, between four cell centres, that may have trees.
    struct WoodedCell {
        /// The first corner, on the unit sphere and relative to the eye.
        corner: Vec3,
        edge_x: Vec3,
        edge_y: Vec3,
        /// The first corner's position in its tile, in cells.
        tile_position: Vec2,
        /// The tile's first texel in the atlas.
        atlas_origin: Vec2,
        /// How far the tile has faded in, from 0 to 1.
        fade_in: f32,
        has_land_use: f32,
    }
}

/// A wooded cell, and the middle of its ground, relative to the eye.
struct PlacedCell {
    cell: WoodedCell,
    middle: DVec3,
    /// The length of the cell's edges.
    size: f64,
}

impl PlacedCell {
    fn is_near(&self) -> bool {
        self.middle.length() < NEAR_RANGE_CELLS * self.size
    }

    /// Whether any of the picture's `sides` has all of the cell outside it, by more than a margin in cells.
    fn is_outside(&self, sides: &[DVec3; 4], margin_cells: f64) -> bool {
        sides
            .iter()
            .any(|side| side.dot(self.middle) < -(CELL_RADIUS_CELLS + margin_cells) * self.size)
    }
}

/// The number of vertices in a cell's trees. A far cell has only half of its trees.
fn vertex_count(is_near: bool) -> u32 {
    3 * TREES_ACROSS * TREES_ACROSS / if is_near { 1 } else { 2 }
}

/// Lists the wooded cells within the far range. Patches whose own tile has not arrived have none.
fn wooded_cells(mesh: &ViewMesh, tiles: &TileCache, time_s: Option<f64>) -> Vec<PlacedCell> {
    let (source, view) = (&mesh.planet.source, &mesh.view);
    let (loaded, nadir) = (source.loaded(), view.eye.normalize());
    let mut placed = Vec::new();
    let patches = mesh.patches.in_view.iter().chain(&mesh.patches.shading);
    let finest_patches = patches.filter(|patch| patch.ground_level == Level::MAX);
    for triangle in finest_patches.map(|patch| &patch.triangle) {
        let cells = 1 << Level::MAX.get().saturating_sub(triangle.depth);
        let [edge_x, edge_y, _] = triangle.edges().map(|edge| edge / f64::from(cells));
        let far = FAR_RANGE_CELLS * edge_x.length();
        if triangle.middle().distance(nadir) - triangle.radius_rad() > far {
            continue;
        }
        let tile = triangle.tile(Level::MAX);
        let resident = tiles.ground_for(source, tile).filter(|resident| resident.tile == tile);
        let data = loaded.best_for(tile).filter(|data| data.tile == tile);
        let Some((resident, data)) = resident.zip(data) else { continue };
        let first = (triangle.corner_in_diamond(0) * f64::from(Level::MAX.side())).as_ivec2();
        let steps = (0..cells).flat_map(|y| (0..cells).map(move |x| IVec2::new(x, y)));
        // The lattice squares on the diagonal belong to the lower triangle.
        let inside = steps.filter(|step| (step.y > step.x) == triangle.is_upper());
        for step in inside.filter(|step| data.has_trees(first + step)) {
            let offset = edge_x * f64::from(step.x) + edge_y * f64::from(step.y);
            let point = (triangle.points[0] + offset).normalize();
            let height_m = (data.cell_m(first + step) + data.cell_m(first + step + 1)) / 2.0;
            let middle = (point + (edge_x + edge_y) / 2.0)
                * (1.0 + f64::from(height_m) * view.radii_per_m)
                - view.eye;
            if middle.length() < far {
                let cell = WoodedCell {
                    corner: (point - view.eye).as_vec3(),
                    edge_x: edge_x.as_vec3(),
                    edge_y: edge_y.as_vec3(),
                    tile_position: (first + step - IVec2::from(tile.rect().low)).as_vec2(),
                    atlas_origin: resident.atlas_origin.as_vec2(),
                    fade_in: resident.fade_in(time_s) as f32,
                    has_land_use: resident.has_land_use.into(),
                };
                placed.push(PlacedCell { cell, middle, size: edge_x.length() });
            }
        }
    }
    placed
}

pub(super) fn spec(is_multisampled: bool) -> PipelineSpec {
    let constants = wgsl_constants! {
        TREES_ACROSS = TREES_ACROSS,
        TREE_HEIGHT_CELLS = TREE_HEIGHT_CELLS,
        NEAR_RANGE_CELLS = NEAR_RANGE_CELLS, LOW_QUALITY_SHADOW_RANGES = LOW_QUALITY_SHADOW_RANGES,
        FAR_RANGE_CELLS = FAR_RANGE_CELLS,
    };
    PipelineSpec {
        label: "trees",
        shader: constants + &ground_wgsl() + include_str!("../../../shaders/trees.wgsl"),
        inputs: vec![VertexInput::of::<WoodedCell>(wgpu::VertexStepMode::Instance, 0)],
        alpha_to_coverage: is_multisampled,
        blend: (!is_multisampled).then_some(wgpu::BlendState::ALPHA_BLENDING),
        ..Default::default()
    }
}

pub(super) fn shadow_spec() -> PipelineSpec {
    PipelineSpec {
        label: "tree shadows",
        vertex_entry_point: Some("caster_vertex"),
        is_depth_only: true,
        cutout: Some("caster_cutout"),
        ..spec(false)
    }
}

pub(crate) struct TreePass {
    /// The wooded cells in view, with the near ones first.
    instances: GrowingBuffer,
    pub cell_count: u32,
    near_count: u32,
    pub casters: CasterBatches,
}

impl TreePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: GrowingBuffer::new(gpu, "wooded cells"),
            cell_count: 0,
            near_count: 0,
            casters: CasterBatches::new(gpu, "wooded cells with shadows"),
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        mesh: &ViewMesh,
        tiles: &TileCache,
        time_s: Option<f64>,
        cascades: Option<&Cascades>,
        quality: QualityTier,
    ) {
        let source = &mesh.planet.source;
        // Trees would hide the dimming of ground that an observer cannot see.
        let has_trees = mesh.view.tilted
            && mesh.planet.drawn_detail() == Detail::Full
            && source.look.style == Style::Natural
            && source.visible.is_none();
        let cells = if has_trees { wooded_cells(mesh, tiles, time_s) } else { Vec::new() };
        let sides = &mesh.view.side_normals();
        let in_view = cells.iter().filter(|placed| !placed.is_outside(sides, 0.0));
        let (near, far): (Vec<_>, Vec<_>) = in_view.partition(|placed| placed.is_near());
        let instances = Vec::from_iter(near.iter().chain(&far).map(|placed| placed.cell));
        (self.near_count, self.cell_count) = (near.len() as u32, instances.len() as u32);
        self.instances.write(gpu, &instances);

        let Some(cascades) = cascades else { return };
        let shadow_cells = TALLEST_TREE_CELLS / mesh.sunlight.sin_elevation;
        let low_quality_reach = LOW_QUALITY_SHADOW_RANGES * mesh.view.range;
        let shading = cells.iter().filter(|placed| {
            let is_in_reach = placed.middle.length() < low_quality_reach + placed.size;
            (quality == QualityTier::Full || (placed.is_near() && is_in_reach))
                && !placed.is_outside(sides, shadow_cells)
        });
        let caster = |placed: &PlacedCell| {
            let bounds = cascades.bounds([placed.middle], CELL_RADIUS_CELLS * placed.size);
            (placed.cell, placed.is_near().into(), bounds)
        };
        self.casters.write(gpu, cascades, shading.map(caster));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.draw(0..vertex_count(true), 0..self.near_count);
        pass.draw(0..vertex_count(false), self.near_count..self.cell_count);
    }

    /// Draws into one cascade of the shadow map, with the pipeline that is set.
    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>, cascade: usize) {
        self.casters.draw(pass, 0, cascade, |pass, is_near, instances| {
            pass.draw(0..vertex_count(is_near == 1), instances);
        });
    }
}
