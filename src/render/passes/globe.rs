//! Draws the globe, as patches whose pixels each look up their own hex and ground in the tiles' texels.
//!
//! The frame's cost follows the pixels. A fan of triangles for each cell, the obvious way, is some
//! twenty times slower at a million cells.

use std::ops::Range;

use wgpu::BufferUsages;

use super::grain::materials_wgsl;
use super::patch_instance::{
    PatchGrid, PatchInstance, PatchShape, PatchVertex, TilePlacement, with_parent,
};
use super::shadows::{Cascades, CasterBatches, caster_spec};
use super::variant::{GRAIN_LOD, GlobeVariant};
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::render::Gpu;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::resources::GrowingBuffer;
use crate::render::gpu::wgsl::WgslStruct;
use crate::render::loader::ViewMesh;
use crate::render::lod::{Lod, level_weight};
use crate::render::mesh::MeshPatch;
use crate::render::tiles::{TileCache, ground_wgsl, hexes_wgsl};
use crate::render::transition::Reveal;

/// How many of the latest batches a patch may join. With more, far patches would be drawn before near ones.
const OPEN_BATCHES: usize = 3;

/// Patches that share a draw call.
struct PatchBatch {
    variant: GlobeVariant,
    splits: u8,
    instances: Range<u32>,
}

/// One whole picture of the ground. A cross-fade has two.
pub(crate) struct GlobeLayer {
    batches: Vec<PatchBatch>,
    opacity: f64,
}

impl GlobeLayer {
    pub fn needs_grain_textures(&self) -> bool {
        self.batches.iter().any(|batch| batch.variant.grain || batch.variant.land_use)
    }
}

/// `patch.wgsl`, with what it needs.
fn patch_wgsl() -> String {
    TilePlacement::declaration() + &ground_wgsl() + include_str!("../../../shaders/patch.wgsl")
}

pub(super) fn shadow_spec() -> PipelineSpec {
    PipelineSpec {
        label: "ground shadows",
        shader: patch_wgsl() + include_str!("../../../shaders/ground_caster.wgsl"),
        inputs: vec![
            VertexInput::of::<PatchVertex>(wgpu::VertexStepMode::Vertex, 0),
            VertexInput::of::<PatchShape>(wgpu::VertexStepMode::Instance, 1),
        ],
        ..caster_spec()
    }
}

pub(super) fn spec(variant: GlobeVariant) -> PipelineSpec {
    let fade = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    PipelineSpec {
        label: "globe",
        shader: [variant.constants(), PatchShape::declaration(), patch_wgsl(), hexes_wgsl()]
            .concat()
            + &materials_wgsl()
            + include_str!("../../../shaders/cover.wgsl")
            + include_str!("../../../shaders/simple_cells.wgsl")
            + include_str!("../../../shaders/growth.wgsl")
            + include_str!("../../../shaders/globe.wgsl"),
        inputs: vec![
            VertexInput::of::<PatchVertex>(wgpu::VertexStepMode::Vertex, 0),
            VertexInput::of::<PatchInstance>(wgpu::VertexStepMode::Instance, 1),
        ],
        cull_mode: Some(wgpu::Face::Back),
        blend: Some(match variant.growing {
            true => wgpu::BlendState::ALPHA_BLENDING,
            false => wgpu::BlendState { color: fade, alpha: fade },
        }),
        ..Default::default()
    }
}

pub(crate) struct GlobePass {
    index_ranges: Vec<[Range<u32>; 2]>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: Vec<PatchInstance>,
    instance_buffer: GrowingBuffer,
    casters: CasterBatches,
}

impl GlobePass {
    pub fn new(gpu: &Gpu) -> Self {
        let grid = PatchGrid::new();
        Self {
            vertices: gpu.filled_buffer("patch vertices", &grid.vertices, BufferUsages::VERTEX),
            indices: gpu.filled_buffer("patch indices", &grid.indices, BufferUsages::INDEX),
            index_ranges: grid.index_ranges,
            instances: Vec::new(),
            instance_buffer: GrowingBuffer::new(gpu, "patch instances"),
            casters: CasterBatches::new(gpu, "patches with shadows"),
        }
    }

    /// Adds a picture's patches to those that [`upload`](Self::upload) will send.
    pub fn add_layer(
        &mut self,
        mesh: &ViewMesh,
        tiles: &TileCache,
        time_s: Option<f64>,
        reveal: Reveal,
    ) -> GlobeLayer {
        let (opacity, growing) = match reveal {
            Reveal::Opacity(opacity) => (opacity, false),
            Reveal::Growth(_) => (1.0, true),
        };
        let variant = GlobeVariant {
            growing,
            ..GlobeVariant::new(&mesh.planet, &mesh.view, mesh.decorations)
        };
        let (ground_offset, has_relief) =
            (Lod::new(&mesh.view).ground_offset, variant.detail != Detail::Hexes);
        // Instances stay in order from front to back within a batch, and batches by their first instance.
        let mut groups: Vec<((GlobeVariant, u8), Vec<PatchInstance>)> = Vec::new();
        for patch in &mesh.patches.in_view {
            let Some((instance, ground)) = PatchInstance::new(patch, mesh, tiles, time_s) else {
                continue;
            };
            let [nearest, farthest] = patch.lod_range.map(|lod| lod + ground_offset);
            let min_weight =
                level_weight(ground.tile.level.get(), farthest) * ground.fade_in(time_s);
            let variant = GlobeVariant {
                grain: has_relief && ground.tile.level == Level::MAX && nearest > GRAIN_LOD,
                two_levels: has_relief && min_weight < 1.0,
                land_use: variant.detail == Detail::Full && ground.has_land_use,
                ..variant
            };
            let key = (variant, patch.mesh_level - patch.triangle.depth);
            match groups.iter_mut().rev().take(OPEN_BATCHES).find(|(other, _)| *other == key) {
                Some((_, instances)) => instances.push(instance),
                None => groups.push((key, vec![instance])),
            }
        }
        let batches = groups.into_iter().map(|((variant, splits), instances)| {
            let start = self.instances.len() as u32;
            self.instances.extend(instances);
            PatchBatch { variant, splits, instances: start..self.instances.len() as u32 }
        });
        GlobeLayer { batches: batches.collect(), opacity }
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        self.instance_buffer.write(gpu, &self.instances);
        self.instances.clear();
    }

    pub fn prepare_shadows(
        &mut self,
        gpu: &Gpu,
        mesh: &ViewMesh,
        tiles: &TileCache,
        time_s: Option<f64>,
        cascades: &Cascades,
    ) {
        let caster = |patch: &MeshPatch| {
            let heights = with_parent(tiles, &mesh.planet.source, patch.height_tile())?;
            let (triangle, eye) = (&patch.triangle, mesh.view.eye);
            let corners = patch
                .height_range
                .map(|height| triangle.points.map(|point| point * (1.0 + height) - eye));
            // The radius allows for the sphere's bulge between the corners.
            let bounds =
                cascades.bounds(corners.into_iter().flatten(), triangle.radius_rad().powi(2));
            Some((
                PatchShape::new(triangle, &mesh.view, heights, time_s),
                patch.mesh_level - triangle.depth,
                bounds,
            ))
        };
        let patches = mesh.patches.in_view.iter().chain(&mesh.patches.shading);
        self.casters.write(gpu, cascades, patches.filter_map(caster));
    }

    fn bind_mesh(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws into one cascade of the shadow map, with the pipeline that is set.
    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>, cascade: usize) {
        self.bind_mesh(pass);
        self.casters.draw(pass, 1, cascade, |pass, splits, instances| {
            pass.draw_indexed(self.index_ranges[usize::from(splits)][0].clone(), 0, instances);
        });
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        &GlobeLayer { ref batches, opacity }: &GlobeLayer,
        pipeline: impl Fn(GlobeVariant) -> wgpu::RenderPipeline,
    ) {
        self.bind_mesh(pass);
        pass.set_vertex_buffer(1, self.instance_buffer.slice());
        pass.set_blend_constant(wgpu::Color { r: opacity, g: opacity, b: opacity, a: opacity });
        // The skirts come last, so that the depth test rejects nearly all their pixels.
        for is_skirt in [false, true] {
            for batch in batches.iter().filter(|batch| !is_skirt || batch.variant.tilted) {
                let indices = &self.index_ranges[usize::from(batch.splits)][usize::from(is_skirt)];
                pass.set_pipeline(&pipeline(batch.variant));
                pass.draw_indexed(indices.clone(), 0, batch.instances.clone());
            }
        }
    }
}
