//! Draws the board game's pieces, as instances of a few shapes.

use std::ops::Range;

use glam::DVec3;
use wgpu::BufferUsages;

use super::blocks::BlocksInView;
use crate::board::PieceShape;
use crate::render::gpu::resources::GrowingBuffer;
use crate::render::solid::{BoardVertex, PieceInstance};
use crate::render::{CameraView, Gpu};

/// Mountains, hills and large buildings are drawn on cells of at least this width.
const MIN_LANDMARK_CELL_PT: f64 = 3.0;
/// All other pieces are drawn on cells of at least this width.
pub(crate) const MIN_PIECE_CELL_PT: f64 = 10.0;

pub(super) struct PieceShapes {
    /// The vertices and the indices of all the shapes.
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// For each shape, its range in `indices`.
    index_ranges: Vec<Range<u32>>,
}

/// The pieces of one solid that are in view.
pub(super) struct PieceInstances {
    instances: GrowingBuffer,
    /// For each shape, how many instances it has. They lie in `instances` in the order of the shapes.
    instance_counts: Vec<u32>,
}

impl PieceShapes {
    pub fn new(gpu: &Gpu) -> Self {
        let (mut vertices, mut indices, mut index_ranges) =
            (Vec::new(), Vec::<u32>::new(), Vec::new());
        for faces in PieceShape::all().map(PieceShape::faces) {
            let (first_vertex, first_index) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend(
                faces.vertices.iter().map(|vertex| BoardVertex::new(vertex, DVec3::ZERO, false)),
            );
            indices.extend(faces.triangles.as_flattened().iter().map(|index| first_vertex + index));
            index_ranges.push(first_index..indices.len() as u32);
        }
        Self {
            vertices: gpu.filled_buffer("piece vertices", &vertices, BufferUsages::VERTEX),
            indices: gpu.filled_buffer("piece indices", &indices, BufferUsages::INDEX),
            index_ranges,
        }
    }
}

impl PieceInstances {
    pub fn new(gpu: &Gpu) -> Self {
        Self { instances: GrowingBuffer::new(gpu, "piece instances"), instance_counts: Vec::new() }
    }

    /// Uploads the pieces of the blocks in view whose cells are large enough to show them.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        in_view: &BlocksInView,
        view: &CameraView,
        pixels_per_point: f32,
    ) {
        let middle_pt = in_view.model.spacing_in(view) / f64::from(pixels_per_point);
        let mut by_shape = vec![Vec::new(); PieceShape::all().count()];
        for (&index, block) in &in_view.blocks {
            // Only ground that is more than twice as far as the middle counts as smaller, so no edge shows from above.
            let cell_pt = middle_pt
                * (2.0 * view.range / in_view.model.blocks[index].distance(view)).min(1.0);
            for &(shape, instance) in &block.pieces {
                if cell_pt
                    >= if shape.kind().is_landmark() {
                        MIN_LANDMARK_CELL_PT
                    } else {
                        MIN_PIECE_CELL_PT
                    }
                {
                    by_shape[shape.index()].push(instance);
                }
            }
        }
        self.instance_counts = by_shape.iter().map(|instances| instances.len() as u32).collect();
        self.instances.write(gpu, &by_shape.concat());
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, shapes: &PieceShapes) {
        pass.set_vertex_buffer(0, shapes.vertices.slice(..));
        pass.set_index_buffer(shapes.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut offset = 0;
        for (indices, &count) in
            shapes.index_ranges.iter().zip(&self.instance_counts).filter(|(_, count)| **count > 0)
        {
            // WebGL2-class devices cannot start at an instance other than the first.
            pass.set_vertex_buffer(1, self.instances.slice().slice(offset..));
            pass.draw_indexed(indices.clone(), 0, 0..count);
            offset += u64::from(count) * size_of::<PieceInstance>() as u64;
        }
    }
}
