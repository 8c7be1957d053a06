//! The trees near the eye. The CPU lists the wooded cells, and the shader puts the trees in each.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::frame::{PipelineMaker, PipelineSpec};
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::render::Gpu;
use crate::render::gpu::device::{Binding, GrowingBuffer};
use crate::render::loader::ViewMesh;
use crate::render::tiles::TileCache;

pub(crate) const SHADER: &str = concat!(
    include_str!("../../../shaders/ground.wgsl"),
    include_str!("../../../shaders/trees.wgsl")
);
/// As in the shader: the trees along a cell's edge, and the distances in cells at which each half of them has
/// shrunk to nothing.
const TREES_ACROSS: u32 = 6;
const REACH_CELLS: [f64; 2] = [64.0, 32.0];

/// The fields are described at `Instance` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct TreeInstance {
    corner: [f32; 4],
    edges: [[f32; 4]; 2],
    arrived: f32,
    has_land_use: f32,
}

const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<TreeInstance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2],
};

pub(crate) struct TreePass {
    instances: GrowingBuffer,
    /// All the cells, and the near ones among them, which come first.
    pub count: u32,
    near_count: u32,
}

/// The wooded rhombuses of the finest level that are in reach, on patches whose own tile is there: the near ones
/// and the far.
fn wooded_cells(mesh: &ViewMesh, tiles: &TileCache, time_s: Option<f64>) -> [Vec<TreeInstance>; 2] {
    let (source, view, patches) = (&mesh.planet.source, &mesh.view, &mesh.patches);
    let (loaded, foot) = (source.loaded(), view.eye.normalize());
    let mut instances = [Vec::new(), Vec::new()];
    for triangle in
        patches.iter().filter(|patch| patch.data_level == Level::MAX).map(|patch| &patch.triangle)
    {
        let cells = 1 << (Level::MAX.get() - triangle.depth.min(Level::MAX.get()));
        let [along_x, along_y, _] = triangle.edges().map(|edge| edge / f64::from(cells));
        let [reach, near] = REACH_CELLS.map(|cells| cells * along_x.length());
        if triangle.middle().distance(foot) - triangle.reach_rad() > reach {
            continue;
        }
        let tile = triangle.tile(Level::MAX);
        let found = tiles.ground_for(source, tile).zip(loaded.best_for(tile));
        let Some((placed, data)) =
            found.filter(|(placed, data)| placed.tile == tile && data.tile == tile)
        else {
            continue;
        };
        let first = (triangle.place(0) * f64::from(Level::MAX.side())).as_ivec2();
        // The rhombuses on the diagonal go with the lower triangle.
        let steps = (0..cells).flat_map(|y| (0..cells).map(move |x| IVec2::new(x, y)));
        for step in steps
            .filter(|step| (step.y > step.x) == triangle.is_upper() && data.has_trees(first + step))
        {
            let point =
                (triangle.points[0] + along_x * f64::from(step.x) + along_y * f64::from(step.y))
                    .normalize();
            let raised = point * (1.0 + f64::from(data.cell_m(first + step)) * view.radii_per_m);
            if raised.distance(view.eye) < reach {
                let place = (first + step - IVec2::from(tile.rect().low)).as_dvec2();
                instances[usize::from(raised.distance(view.eye) > near)].push(TreeInstance {
                    has_land_use: placed.has_land_use.into(),
                    arrived: placed.arrived(time_s) as f32,
                    corner: (point - view.eye).extend(placed.slot.into()).as_vec4().into(),
                    edges: [along_x.extend(place.x), along_y.extend(place.y)]
                        .map(|edge| edge.as_vec4().into()),
                });
            }
        }
    }
    instances
}

pub(super) fn pipeline(
    maker: &PipelineMaker,
    tiles: &wgpu::BindGroupLayout,
) -> wgpu::RenderPipeline {
    maker.pipeline(PipelineSpec {
        shader: SHADER,
        vertices: &[LAYOUT],
        bindings: &[tiles],
        depth_samples: Some(maker.ground_samples),
        alpha_is_coverage: maker.ground_samples > 1,
        blend: (maker.ground_samples == 1).then_some(wgpu::BlendState::ALPHA_BLENDING),
        ..Default::default()
    })
}

impl TreePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { instances: GrowingBuffer::new(gpu), count: 0, near_count: 0 }
    }

    pub fn prepare(&mut self, gpu: &Gpu, mesh: &ViewMesh, tiles: &TileCache, time_s: Option<f64>) {
        let source = &mesh.planet.source;
        // Ground that is out of sight is dimmed, which trees would hide.
        let has_trees = mesh.view.tilted
            && mesh.planet.drawn_detail() == Detail::Full
            && source.look.style == Style::Natural
            && source.seen.is_none();
        let [mut instances, far] =
            if has_trees { wooded_cells(mesh, tiles, time_s) } else { Default::default() };
        self.near_count = instances.len() as u32;
        instances.extend(far);
        self.count = instances.len() as u32;
        self.instances.write(gpu, bytemuck::cast_slice(&instances));
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        tiles: &Binding,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, &tiles.group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice());
        let corners = 3 * TREES_ACROSS * TREES_ACROSS;
        pass.draw(0..corners, 0..self.near_count);
        pass.draw(0..corners / 2, self.near_count..self.count);
    }
}
