//! The GPU's copy of the solid's blocks that are in view.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;

use wgpu::BufferUsages;

use crate::board::PieceShape;
use crate::render::solid::{BlockMesh, PieceInstance};
use crate::render::{CameraView, Gpu, SolidModel};

/// A large solid is drawn in full detail while no more cells than this are in the blocks in view.
const MAX_DETAILED_CELLS_IN_VIEW: usize = 70_000;
/// The detail of this many blocks is built at a time, the nearest first.
const BLOCKS_BUILT_AT_ONCE: usize = 24;

pub(super) struct GpuBlock {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    casting_indices: u32,
    is_detailed: bool,
    pub pieces: Vec<(PieceShape, PieceInstance)>,
}

impl GpuBlock {
    fn new(gpu: &Gpu, mesh: &BlockMesh, is_detailed: bool) -> Self {
        Self {
            vertices: gpu.filled_buffer("solid vertices", &mesh.vertices, BufferUsages::VERTEX),
            indices: gpu.filled_buffer("solid indices", &mesh.indices, BufferUsages::INDEX),
            casting_indices: mesh.casting_indices,
            is_detailed,
            pieces: mesh.pieces.clone(),
        }
    }

    /// Draws the block's triangles, or only those that can cast a shadow.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, is_for_shadows: bool) {
        let count =
            if is_for_shadows { self.casting_indices } else { (self.indices.size() / 4) as u32 };
        if count > 0 {
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count, 0, 0..1);
        }
    }
}

pub(super) struct BlocksInView {
    pub model: Arc<SolidModel>,
    /// The blocks, by their index in the model.
    pub blocks: BTreeMap<usize, GpuBlock>,
    /// The thread that is building the detail of some blocks, by their index.
    builder: Option<JoinHandle<BTreeMap<usize, BlockMesh>>>,
}

impl BlocksInView {
    pub fn new(model: Arc<SolidModel>) -> Self {
        Self { model, blocks: BTreeMap::new(), builder: None }
    }

    pub fn is_building(&self) -> bool {
        self.builder.as_ref().is_some_and(|builder| !builder.is_finished())
    }

    /// Uploads the blocks that have come into view, and drops those that have left it. While some still lack their
    /// detail, returns the fraction that has it.
    pub fn update(&mut self, gpu: &Gpu, view: &CameraView) -> Option<f32> {
        let (model, shell_radii) = (&self.model, self.model.shell_radii());
        let mut wanted: Vec<_> = model
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.may_show(view, shell_radii))
            .collect();
        wanted.sort_by(|a, b| a.1.distance(view).total_cmp(&b.1.distance(view)));
        let is_near = wanted.iter().map(|(_, block)| block.cells.len()).sum::<usize>()
            <= MAX_DETAILED_CELLS_IN_VIEW;
        let (wants_detail, mut old) =
            (model.is_all_detailed() || is_near, std::mem::take(&mut self.blocks));
        let finished = self.builder.take_if(|builder| builder.is_finished());
        let (built, mut to_build) =
            (finished.and_then(|builder| builder.join().ok()).unwrap_or_default(), Vec::new());
        for (index, block) in wanted {
            let uploaded = match (built.get(&index).filter(|_| wants_detail), old.remove(&index)) {
                (Some(detail), _) => GpuBlock::new(gpu, detail, true),
                (_, Some(kept)) if wants_detail || !kept.is_detailed => kept,
                _ => GpuBlock::new(gpu, &block.mesh, model.is_all_detailed()),
            };
            to_build.extend((wants_detail && !uploaded.is_detailed).then_some(index));
            self.blocks.insert(index, uploaded);
        }
        if self.builder.is_none() && !to_build.is_empty() {
            let model = Arc::clone(model);
            let detail =
                move |index: usize| (index, model.detailed_mesh(&model.blocks[index].cells));
            self.builder = Some(std::thread::spawn(|| {
                to_build.into_iter().take(BLOCKS_BUILT_AT_ONCE).map(detail).collect()
            }));
        }
        let ready = self.blocks.values().filter(|block| block.is_detailed == wants_detail).count();
        (ready < self.blocks.len()).then(|| ready as f32 / self.blocks.len() as f32)
    }
}
