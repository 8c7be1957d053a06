//! The GPU's copy of the solid's blocks that are in view.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::JoinHandle;

use wgpu::BufferUsages;

use crate::board::PieceShape;
use crate::render::solid::{BlockDetail, BlockMesh, PieceInstance};
use crate::render::{CameraView, Gpu, QualityTier, SolidModel};

/// The most cells in the blocks in view for which a large solid has full detail, and for which it has a vertex for each cell.
const MAX_CELLS_IN_VIEW: [usize; 2] = [70_000, usize::MAX];
/// At low quality, the most cells in view for which a large solid has full detail, and for which it
/// has a vertex for each cell. A software rasteriser holds half a kilobyte for each triangle of a frame.
const MAX_LOW_QUALITY_CELLS_IN_VIEW: [usize; 2] = [16_000, 90_000];
/// How many blocks are built at a time, the nearest first: in full detail, and with a vertex for each cell.
const BLOCKS_BUILT_AT_ONCE: [usize; 2] = [40, 400];

pub(super) struct GpuBlock {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    casting_indices: u32,
    detail: BlockDetail,
    pub pieces: Vec<(PieceShape, PieceInstance)>,
}

impl GpuBlock {
    fn new(gpu: &Gpu, mesh: &BlockMesh, detail: BlockDetail) -> Self {
        Self {
            vertices: gpu.filled_buffer("solid vertices", &mesh.vertices, BufferUsages::VERTEX),
            indices: gpu.filled_buffer("solid indices", &mesh.indices, BufferUsages::INDEX),
            casting_indices: mesh.casting_indices,
            detail,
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
    /// The thread that is building some blocks, by their index, in one detail.
    builder: Option<JoinHandle<(BlockDetail, BTreeMap<usize, BlockMesh>)>>,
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
    pub fn update(&mut self, gpu: &Gpu, view: &CameraView, quality: QualityTier) -> Option<f32> {
        let (model, shell_radii) = (&self.model, self.model.shell_radii());
        let mut wanted: Vec<_> = model
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.may_show(view, shell_radii))
            .collect();
        wanted.sort_by(|a, b| a.1.distance(view).total_cmp(&b.1.distance(view)));
        let [max_full, max_coarse] = if quality == QualityTier::Low {
            MAX_LOW_QUALITY_CELLS_IN_VIEW
        } else {
            MAX_CELLS_IN_VIEW
        };
        let cells: usize = wanted.iter().map(|(_, block)| block.cells.len()).sum();
        let detail = if model.kept_detail() == BlockDetail::Full || cells <= max_full {
            BlockDetail::Full
        } else if cells <= max_coarse {
            BlockDetail::Coarse
        } else {
            BlockDetail::Sparse
        };
        let finished = self
            .builder
            .take_if(|builder| builder.is_finished())
            .and_then(|builder| builder.join().ok());
        let built =
            finished.filter(|built| built.0 == detail).map(|built| built.1).unwrap_or_default();
        let (mut old, mut to_build) = (std::mem::take(&mut self.blocks), Vec::new());
        for (index, block) in wanted {
            let uploaded = match (built.get(&index), old.remove(&index)) {
                (Some(mesh), _) => GpuBlock::new(gpu, mesh, detail),
                (_, Some(kept)) if kept.detail == detail || detail != model.kept_detail() => kept,
                _ => GpuBlock::new(gpu, &block.mesh, model.kept_detail()),
            };
            to_build.extend((uploaded.detail != detail).then_some(index));
            self.blocks.insert(index, uploaded);
        }
        let progress =
            (!to_build.is_empty()).then(|| 1.0 - to_build.len() as f32 / self.blocks.len() as f32);
        if self.builder.is_none() && progress.is_some() {
            to_build.truncate(BLOCKS_BUILT_AT_ONCE[usize::from(detail != BlockDetail::Full)]);
            let model = Arc::clone(model);
            let mesh = move |index: usize| (index, model.mesh(&model.blocks[index].cells, detail));
            self.builder = Some(std::thread::spawn(move || {
                (detail, to_build.into_iter().map(mesh).collect())
            }));
        }
        progress
    }
}
