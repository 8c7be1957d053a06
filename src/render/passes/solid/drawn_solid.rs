//! One solid's buffers and bindings. While cells grow out of coarser ones, there are two.

use std::sync::Arc;

use glam::Vec4;
use wgpu::{TextureFormat, TextureUsages};

use super::blocks::BlocksInView;
use super::pieces::PieceInstances;
use super::uniforms::SolidUniforms;
use crate::render::gpu::resources::{Binding, ShaderResource};
use crate::render::{Gpu, SolidModel, VisibleCells};

pub(super) struct DrawnSolid {
    pub in_view: BlocksInView,
    pub pieces: PieceInstances,
    uniforms: wgpu::Buffer,
    /// Binds `uniforms`, a texture that says which cells the observer sees, and one of the middles of the cells' tops.
    pub binding: Binding,
    /// The field of view in the first texture, and whether the second is filled.
    textured: (Option<Arc<VisibleCells>>, bool),
}

/// The side of a square texture with a texel for each of a solid's cells, row by row.
pub(super) fn cells_per_row(model: &SolidModel) -> usize {
    model.grid().cell_count().isqrt() + 1
}

fn square_texture<T: bytemuck::Pod>(
    gpu: &Gpu,
    label: &str,
    format: TextureFormat,
    texels: &[T],
) -> ShaderResource {
    let (side, usage) =
        (texels.len().isqrt() as u32, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
    let texture =
        gpu.device.create_texture(&Gpu::texture_descriptor(label, [side; 2], format, usage));
    gpu.write_square(&texture, 0, [0; 2], bytemuck::cast_slice(texels));
    ShaderResource::texture(label, &texture)
}

/// A texture that is not wanted gets a single texel.
fn binding(
    gpu: &Gpu,
    model: &SolidModel,
    uniforms: &wgpu::Buffer,
    visible: Option<&VisibleCells>,
    has_middles: bool,
) -> Binding {
    let texel_count = |is_wanted: bool| if is_wanted { cells_per_row(model).pow(2) } else { 1 };
    let mut is_seen = vec![0_u8; texel_count(visible.is_some())];
    let seen = visible.iter().flat_map(|visible| &visible.cells);
    seen.filter_map(|&cell| model.cell_of(cell)).for_each(|cell| is_seen[cell.index()] = 255);
    let mut middles = vec![Vec4::ZERO; texel_count(has_middles)];
    for (middle, cell) in middles.iter_mut().zip(model.grid().cells()) {
        *middle = (model.top_centre(cell) - model.origin).as_vec3().extend(0.0);
    }
    let resources = [
        ShaderResource::Uniform(uniforms.clone()),
        square_texture(gpu, "seen cells", TextureFormat::R8Unorm, &is_seen),
        square_texture(gpu, "middles of cells", TextureFormat::Rgba32Float, &middles),
    ];
    gpu.binding("solid", &resources)
}

impl DrawnSolid {
    pub fn new(gpu: &Gpu, model: &Arc<SolidModel>) -> Self {
        let size_bytes = size_of::<SolidUniforms>() as u64;
        let uniforms = gpu.buffer("solid uniforms", size_bytes, wgpu::BufferUsages::UNIFORM);
        Self {
            in_view: BlocksInView::new(Arc::clone(model)),
            pieces: PieceInstances::new(gpu),
            binding: binding(gpu, model, &uniforms, None, false),
            uniforms,
            textured: (None, false),
        }
    }

    /// Uploads the uniforms, and the textures if the field of view has changed or the cells have begun to grow.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        uniforms: &SolidUniforms,
        visible: Option<&Arc<VisibleCells>>,
        is_growing: bool,
    ) {
        let (uploaded, has_middles) = &self.textured;
        if uploaded.as_ref().map(Arc::as_ptr) != visible.map(Arc::as_ptr)
            || *has_middles != is_growing
        {
            let model = &self.in_view.model;
            self.binding =
                binding(gpu, model, &self.uniforms, visible.map(AsRef::as_ref), is_growing);
            self.textured = (visible.cloned(), is_growing);
        }
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }
}
