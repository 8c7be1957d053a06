//! Draws the solid with a depth buffer: as plain prisms, or as a board game under a shadow map.

mod blocks;
mod pieces;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

use wgpu::TextureUsages;

use super::frame::shared_wgsl;
use crate::render::gpu::device::{Binding, ShaderResource};
use crate::render::gpu::pipeline::{PipelineSpec, PipelineTarget, VertexInput};
use crate::render::gpu::target::DepthBuffer;
use crate::render::gpu::wgsl::{WgslStruct, wgsl_constants};
use crate::render::solid::{BoardVertex, PieceInstance, PrismVertex};
use crate::render::{CameraView, Gpu, SolidModel, VisibleCells};
use blocks::BlocksInView;
pub(crate) use pieces::MIN_PIECE_CELL_PT;
use pieces::PieceDrawer;
pub(in crate::render) use uniforms::SolidUniforms;

/// The side of the solid's shadow map, and the smaller side in a window on a software rasteriser.
const SHADOW_SIDES_PX: [u32; 2] = [2048, 1400];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum SolidPipeline {
    Prisms,
    Tiles { is_for_shadows: bool },
    Pieces { is_for_shadows: bool },
}

impl SolidPipeline {
    pub fn spec(self) -> PipelineSpec {
        use wgpu::VertexStepMode::{Instance, Vertex};
        let board = |is_for_shadows: bool, vertex_shader: &str| {
            wgsl_constants!(IS_FOR_SHADOWS = is_for_shadows)
                + include_str!("../../../../shaders/board.wgsl")
                + vertex_shader
        };
        let (label, shader, inputs) = match self {
            Self::Prisms => {
                let shader = include_str!("../../../../shaders/prisms.wgsl").to_owned();
                ("prisms", shader, vec![VertexInput::of::<PrismVertex>(Vertex, 0)])
            }
            Self::Tiles { is_for_shadows } => {
                let shader =
                    board(is_for_shadows, include_str!("../../../../shaders/board_tiles.wgsl"));
                ("board tiles", shader, vec![VertexInput::of::<BoardVertex>(Vertex, 0)])
            }
            Self::Pieces { is_for_shadows } => {
                let shader =
                    board(is_for_shadows, include_str!("../../../../shaders/board_pieces.wgsl"));
                let inputs = vec![
                    VertexInput::of::<BoardVertex>(Vertex, 0),
                    VertexInput::of::<PieceInstance>(Instance, 2),
                ];
                ("board pieces", shader, inputs)
            }
        };
        let shared = shared_wgsl()
            + &SolidUniforms::declaration()
            + include_str!("../../../../shaders/solid.wgsl");
        let (cull_mode, is_depth_only) = (Some(wgpu::Face::Back), self.is_for_shadows());
        PipelineSpec {
            label,
            shader: shared + &shader,
            inputs,
            cull_mode,
            is_depth_only,
            ..Default::default()
        }
    }

    fn is_for_shadows(self) -> bool {
        matches!(self, Self::Tiles { is_for_shadows: true } | Self::Pieces { is_for_shadows: true })
    }
}

/// Everything on the GPU for drawing solids. Its pipelines and its shadow map outlast any one model.
pub(crate) struct SolidPass {
    target: PipelineTarget,
    frame_binding: Binding,
    pipelines: HashMap<SolidPipeline, wgpu::RenderPipeline>,
    uniforms: wgpu::Buffer,
    /// Binds `uniforms`, and a texture that says which cells the observer sees.
    solid_binding: Binding,
    /// The field of view in that texture, and the texture's side.
    seen: Option<(Arc<VisibleCells>, u32)>,
    shadow_map: DepthBuffer,
    shadow_binding: Binding,
    pieces: PieceDrawer,
    in_view: Option<BlocksInView>,
    /// Whether this draws a window on a software rasteriser, and so saves what work it can.
    is_software_window: bool,
}

/// Binds the uniforms and a square texture with a byte for each cell.
fn solid_binding(gpu: &Gpu, uniforms: &wgpu::Buffer, is_seen: &[u8]) -> Binding {
    let (side, usage) =
        (is_seen.len().isqrt() as u32, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
    let descriptor =
        Gpu::texture_descriptor("seen cells", [side; 2], wgpu::TextureFormat::R8Unorm, usage);
    let texture = gpu.device.create_texture(&descriptor);
    gpu.write_square(&texture, 0, [0; 2], is_seen);
    gpu.binding(
        "solid",
        &[
            ShaderResource::Uniform(uniforms.clone()),
            ShaderResource::texture("seen cells", &texture),
        ],
    )
}

impl SolidPass {
    pub fn new(
        gpu: &Gpu,
        target: PipelineTarget,
        frame_binding: Binding,
        is_software_window: bool,
    ) -> Self {
        let uniforms = gpu.buffer(
            "solid uniforms",
            size_of::<SolidUniforms>() as u64,
            wgpu::BufferUsages::UNIFORM,
        );
        let shadow_map =
            DepthBuffer::shadow_map(gpu, SHADOW_SIDES_PX[usize::from(is_software_window)]);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let resources = [
            ShaderResource::Texture(shadow_map.view.clone()),
            ShaderResource::ComparisonSampler(sampler),
        ];
        Self {
            target,
            frame_binding,
            pipelines: HashMap::new(),
            solid_binding: solid_binding(gpu, &uniforms, &[0]),
            uniforms,
            seen: None,
            shadow_binding: gpu.binding("shadow map", &resources),
            shadow_map,
            pieces: PieceDrawer::new(gpu),
            in_view: None,
            is_software_window,
        }
    }

    /// Drops the model and its buffers.
    pub fn clear(&mut self) {
        (self.in_view, self.seen) = (None, None);
    }

    /// Uploads the blocks of a model that are in view. While some lack their detail, returns the fraction that has it.
    pub fn load(&mut self, gpu: &Gpu, model: &Arc<SolidModel>, view: &CameraView) -> Option<f32> {
        if !self.in_view.as_ref().is_some_and(|in_view| Arc::ptr_eq(&in_view.model, model)) {
            self.clear();
        }
        let new = || BlocksInView::new(Arc::clone(model));
        self.in_view.get_or_insert_with(new).update(gpu, view, self.is_software_window)
    }

    /// Waits until [`load`](Self::load) has more detail to upload.
    pub fn wait(&self) {
        while self.in_view.as_ref().is_some_and(BlocksInView::is_building) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Uploads what changes with the view, and draws the shadow map. The blocks must have been [loaded](Self::load).
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &CameraView,
        pixels_per_point: f32,
        visible: Option<&Arc<VisibleCells>>,
    ) {
        let Some(in_view) = &self.in_view else { return };
        let model = Arc::clone(&in_view.model);
        self.pieces.prepare(gpu, in_view, view, pixels_per_point);
        self.seen.take_if(|(uploaded, _)| {
            !visible.is_some_and(|visible| Arc::ptr_eq(uploaded, visible))
        });
        if let (None, Some(visible)) = (&self.seen, visible) {
            let side = model.grid().cell_count().isqrt() + 1;
            let mut is_seen = vec![0; side * side];
            visible
                .cells
                .iter()
                .filter_map(|&cell| model.cell_of(cell))
                .for_each(|cell| is_seen[cell.index()] = 255);
            self.solid_binding = solid_binding(gpu, &self.uniforms, &is_seen);
            self.seen = Some((Arc::clone(visible), side as u32));
        }
        let seen_side_px = self.seen.as_ref().map(|&(_, side)| side);
        let uniforms = SolidUniforms::new(&model, view, self.shadow_map.size_px[0], seen_side_px);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        if model.is_board_game() {
            let mut pass = self.shadow_map.begin_depth_pass("shadow map", encoder);
            self.draw_cells(gpu, &mut pass, SolidPipeline::Tiles { is_for_shadows: true });
            self.draw_pieces(gpu, &mut pass, true);
        }
    }

    /// Draws the solid. Without `shows_pieces`, each pixel shows the cell that is picked there.
    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, shows_pieces: bool) {
        if !self.in_view.as_ref().is_some_and(|in_view| in_view.model.is_board_game()) {
            return self.draw_cells(gpu, pass, SolidPipeline::Prisms);
        }
        // The pieces go first, since they hide much of the land.
        if shows_pieces {
            self.draw_pieces(gpu, pass, false);
        }
        self.draw_cells(gpu, pass, SolidPipeline::Tiles { is_for_shadows: false });
    }

    fn draw_cells(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, kind: SolidPipeline) {
        self.set_pipeline(gpu, pass, kind);
        for block in self.in_view.iter().flat_map(|in_view| in_view.blocks.values()) {
            block.draw(pass, kind.is_for_shadows());
        }
    }

    fn draw_pieces(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, is_for_shadows: bool) {
        self.set_pipeline(gpu, pass, SolidPipeline::Pieces { is_for_shadows });
        self.pieces.draw(pass);
    }

    /// Sets a pipeline, after compiling it if necessary, and its bind groups.
    fn set_pipeline(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, kind: SolidPipeline) {
        let (bindings, target) =
            ([&self.frame_binding, &self.solid_binding, &self.shadow_binding], self.target);
        // The shadow map cannot be read while it is drawn.
        let (bindings, target) = match kind.is_for_shadows() {
            true => (&bindings[..2], PipelineTarget { depth_samples: Some(1), ..target }),
            false => (&bindings[..], target),
        };
        let layouts = || Vec::from_iter(bindings.iter().map(|binding| binding.layout.clone()));
        pass.set_pipeline(
            self.pipelines
                .entry(kind)
                .or_insert_with(|| kind.spec().create(&gpu.device, &layouts(), target)),
        );
        for (index, binding) in (0..).zip(bindings) {
            pass.set_bind_group(index, &binding.group, &[]);
        }
    }
}
