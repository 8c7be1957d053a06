//! Draws the trees near the eye. The CPU lists the wooded cells, and the vertex shader places the trees in each.

use glam::{IVec2, Vec2, Vec3};

use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::render::Gpu;
use crate::render::gpu::device::GrowingBuffer;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::wgsl::{wgsl_constants, wgsl_struct};
use crate::render::loader::ViewMesh;
use crate::render::tiles::{TileCache, ground_wgsl};

/// The number of trees along a cell's edge.
const TREES_ACROSS: u32 = 6;
/// The distance from the eye, in cells, at which half of the trees have shrunk to nothing.
const NEAR_RANGE_CELLS: f64 = 32.0;
/// The distance from the eye, in cells, at which all trees have shrunk to nothing.
const FAR_RANGE_CELLS: f64 = 64.0;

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

/// Lists the wooded cells within the near range, and those only within the far range. Patches whose own tile has
/// not arrived have none.
fn wooded_cells(mesh: &ViewMesh, tiles: &TileCache, time_s: Option<f64>) -> [Vec<WoodedCell>; 2] {
    let (source, view) = (&mesh.planet.source, &mesh.view);
    let (loaded, nadir) = (source.loaded(), view.eye.normalize());
    let mut instances = [Vec::new(), Vec::new()];
    let finest_patches = mesh.patches.iter().filter(|patch| patch.ground_level == Level::MAX);
    for triangle in finest_patches.map(|patch| &patch.triangle) {
        let cells = 1 << Level::MAX.get().saturating_sub(triangle.depth);
        let [edge_x, edge_y, _] = triangle.edges().map(|edge| edge / f64::from(cells));
        let [near, far] = [NEAR_RANGE_CELLS, FAR_RANGE_CELLS].map(|cells| cells * edge_x.length());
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
            let raised = point * (1.0 + f64::from(data.cell_m(first + step)) * view.radii_per_m);
            let distance = raised.distance(view.eye);
            if distance < far {
                instances[usize::from(distance > near)].push(WoodedCell {
                    corner: (point - view.eye).as_vec3(),
                    edge_x: edge_x.as_vec3(),
                    edge_y: edge_y.as_vec3(),
                    tile_position: (first + step - IVec2::from(tile.rect().low)).as_vec2(),
                    atlas_origin: resident.atlas_origin.as_vec2(),
                    fade_in: resident.fade_in(time_s) as f32,
                    has_land_use: resident.has_land_use.into(),
                });
            }
        }
    }
    instances
}

pub(super) fn spec(is_multisampled: bool) -> PipelineSpec {
    let constants = wgsl_constants! {
        TREES_ACROSS = TREES_ACROSS,
        NEAR_RANGE_CELLS = NEAR_RANGE_CELLS,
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

pub(crate) struct TreePass {
    /// The wooded cells, with the near ones first.
    instances: GrowingBuffer,
    pub cell_count: u32,
    near_count: u32,
}

impl TreePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { instances: GrowingBuffer::new(gpu, "wooded cells"), cell_count: 0, near_count: 0 }
    }

    pub fn prepare(&mut self, gpu: &Gpu, mesh: &ViewMesh, tiles: &TileCache, time_s: Option<f64>) {
        let source = &mesh.planet.source;
        // Trees would hide the dimming of ground that an observer cannot see.
        let has_trees = mesh.view.tilted
            && mesh.planet.drawn_detail() == Detail::Full
            && source.look.style == Style::Natural
            && source.visible.is_none();
        let [mut instances, far] =
            if has_trees { wooded_cells(mesh, tiles, time_s) } else { Default::default() };
        self.near_count = instances.len() as u32;
        instances.extend(far);
        self.cell_count = instances.len() as u32;
        self.instances.write(gpu, &instances);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        let vertices = 3 * TREES_ACROSS * TREES_ACROSS;
        pass.draw(0..vertices, 0..self.near_count);
        pass.draw(0..vertices / 2, self.near_count..self.cell_count);
    }
}
