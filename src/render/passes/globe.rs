//! The globe: patches whose pixels each find their own hex and their own ground in the tiles' texels.
//!
//! The frame's cost follows the pixels. A fan of triangles for each cell, the obvious way, is some
//! twenty times slower at a million cells.

use std::ops::Range;

use super::frame::{PipelineMaker, PipelineSpec};
use super::patch_instance::{Instancer, LAYOUTS, PatchGrid, PatchInstance};
use super::variant::Variant;
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::render::Gpu;
use crate::render::gpu::device::{Binding, GrowingBuffer};
use crate::render::lod::{Lod, share_of};
use crate::render::mesh::MeshPatch;

/// The level of the ground's cells, were there finer ones, at which the grain starts to show. As in the shader.
const GRAIN_LEVEL: f64 = 16.2;
/// A patch may join one of this many latest batches. With more, far ones would be drawn before near ones.
const OPEN_BATCHES: usize = 3;

/// Patches that are drawn together.
pub(crate) struct Batch {
    pub variant: Variant,
    splits: u8,
    instances: Range<u32>,
}

/// One whole picture of the ground. A cross-fade has two.
pub(crate) struct GlobeLayer {
    pub batches: Vec<Batch>,
    opacity: f64,
}

pub(super) fn pipeline(
    maker: &PipelineMaker,
    bindings: [&wgpu::BindGroupLayout; 2],
    variant: Variant,
) -> wgpu::RenderPipeline {
    let fade = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    maker.pipeline(PipelineSpec {
        shader: &variant.shader(),
        vertices: &LAYOUTS,
        bindings: &bindings,
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        blend: Some(wgpu::BlendState { color: fade, alpha: fade }),
        depth_samples: variant.tilted.then_some(maker.ground_samples),
        ..Default::default()
    })
}

pub(crate) struct GlobePass {
    grid_ranges: Vec<[Range<u32>; 2]>,
    corners: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: Vec<PatchInstance>,
    instance_buffer: GrowingBuffer,
}

impl GlobePass {
    pub fn new(gpu: &Gpu) -> Self {
        let grid = PatchGrid::new();
        Self {
            corners: gpu
                .filled_buffer(bytemuck::cast_slice(&grid.corners), wgpu::BufferUsages::VERTEX),
            indices: gpu
                .filled_buffer(bytemuck::cast_slice(&grid.indices), wgpu::BufferUsages::INDEX),
            grid_ranges: grid.ranges,
            instances: Vec::new(),
            instance_buffer: GrowingBuffer::new(gpu),
        }
    }

    /// Adds a picture's patches to those that [`upload`](Self::upload) will send.
    pub fn add_layer(
        &mut self,
        instancer: &Instancer<'_>,
        patches: &[MeshPatch],
        variant: Variant,
        opacity: f64,
    ) -> GlobeLayer {
        let data_finer = Lod::new(instancer.view).data_finer;
        // Each batch's instances stay in order from front to back, and so do the batches' first ones.
        let mut groups: Vec<((Variant, u8), Vec<PatchInstance>)> = Vec::new();
        for patch in patches {
            let Some((instance, placed)) = instancer.instance(patch) else { continue };
            let (level, [nearest, farthest]) =
                (placed.tile.level, patch.lod_levels.map(|level| level + data_finer));
            let is_whole =
                share_of(level.get(), farthest) * placed.arrived(instancer.time_s) == 1.0;
            let variant = Variant {
                close: variant.detail != Detail::Hexes
                    && level == Level::MAX
                    && nearest > GRAIN_LEVEL,
                two_levels: variant.detail != Detail::Hexes && !is_whole,
                farmed: variant.detail == Detail::Full && placed.has_land_use,
                ..variant
            };
            let key = (variant, patch.mesh_level - patch.triangle.depth);
            match groups.iter_mut().rev().take(OPEN_BATCHES).find(|(other, _)| *other == key) {
                Some((_, instances)) => instances.push(instance),
                None => groups.push((key, vec![instance])),
            }
        }
        let batch = |((variant, splits), instances): ((Variant, u8), Vec<PatchInstance>)| {
            let start = self.instances.len() as u32;
            self.instances.extend(instances);
            Batch { variant, splits, instances: start..self.instances.len() as u32 }
        };
        GlobeLayer { batches: groups.into_iter().map(batch).collect(), opacity }
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        self.instance_buffer.write(gpu, bytemuck::cast_slice(&self.instances));
        self.instances.clear();
    }

    /// `bindings` are the tiles' and the symbols'.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        layer: &GlobeLayer,
        bindings: [&Binding; 2],
        pipeline: impl Fn(Variant) -> wgpu::RenderPipeline,
    ) {
        pass.set_bind_group(1, &bindings[0].group, &[]);
        pass.set_bind_group(2, &bindings[1].group, &[]);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.set_vertex_buffer(1, self.instance_buffer.slice());
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let opacity = layer.opacity;
        pass.set_blend_constant(wgpu::Color { r: opacity, g: opacity, b: opacity, a: opacity });
        // The skirts come last, when nearly all of them are hidden.
        for part in 0..2 {
            for Batch { variant, splits, instances } in
                layer.batches.iter().filter(|batch| part == 0 || batch.variant.tilted)
            {
                pass.set_pipeline(&pipeline(*variant));
                pass.draw_indexed(
                    self.grid_ranges[usize::from(*splits)][part].clone(),
                    0,
                    instances.clone(),
                );
            }
        }
    }
}
