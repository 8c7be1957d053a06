//! Draws the solid with a depth buffer: as plain prisms, or as a board game under a shadow map.

mod blocks;
mod drawn_solid;
mod pieces;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

use super::frame::shared_wgsl;
use crate::render::gpu::pipeline::{PipelineSpec, PipelineTarget, VertexInput};
use crate::render::gpu::resources::{Binding, ShaderResource};
use crate::render::gpu::target::DepthBuffer;
use crate::render::gpu::wgsl::{WgslStruct, wgsl_constants};
use crate::render::solid::{BoardVertex, PieceInstance, PrismVertex};
use crate::render::{CameraView, Gpu, QualityTier, Scene, SolidModel, VisibleCells};
use drawn_solid::DrawnSolid;
pub(crate) use pieces::MIN_PIECE_CELL_PT;
use pieces::PieceShapes;
use uniforms::SolidGrowth;
pub(in crate::render) use uniforms::SolidUniforms;

/// The side of the solid's shadow map, for each [`QualityTier`].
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
    shadow_map: DepthBuffer,
    shadow_binding: Binding,
    piece_shapes: PieceShapes,
    /// The solid on screen, or a coarser one and then the one whose cells grow out of it.
    solids: Vec<DrawnSolid>,
    quality: QualityTier,
}

impl SolidPass {
    pub fn new(
        gpu: &Gpu,
        target: PipelineTarget,
        frame_binding: Binding,
        quality: QualityTier,
    ) -> Self {
        let shadow_map = DepthBuffer::shadow_map(gpu, SHADOW_SIDES_PX[quality as usize]);
        let resources =
            [ShaderResource::Texture(shadow_map.view.clone()), ShaderResource::shadow_sampler(gpu)];
        Self {
            target,
            frame_binding,
            pipelines: HashMap::new(),
            shadow_binding: gpu.binding("shadow map", &resources),
            shadow_map,
            piece_shapes: PieceShapes::new(gpu),
            solids: Vec::new(),
            quality,
        }
    }

    /// Uploads the blocks in view of each model, coarser first, and drops any other model. While some blocks lack their
    /// detail, returns the fraction that has it.
    pub fn load(&mut self, gpu: &Gpu, models: &[(&Arc<SolidModel>, &CameraView)]) -> Option<f32> {
        let (mut old, mut progress) = (std::mem::take(&mut self.solids), None);
        for &(model, view) in models {
            let kept = old.extract_if(.., |solid| Arc::ptr_eq(&solid.in_view.model, model)).next();
            let mut solid = kept.unwrap_or_else(|| DrawnSolid::new(gpu, model));
            progress = progress.or(solid.in_view.update(gpu, view, self.quality));
            self.solids.push(solid);
        }
        progress
    }

    /// Waits until [`load`](Self::load) has more detail to upload.
    pub fn wait(&self) {
        while self.solids.iter().any(|solid| solid.in_view.is_building()) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Uploads what changes with the view, and draws the shadow map. The blocks must have been [loaded](Self::load).
    /// `growth` is the size of the finer solid's cells, if there are two solids.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        view: &CameraView,
        growth: f64,
        visible: Option<&Arc<VisibleCells>>,
    ) {
        let models =
            Vec::from_iter(self.solids.iter().map(|solid| Arc::clone(&solid.in_view.model)));
        let growths = match &models[..] {
            [coarse, fine] => SolidGrowth::between(coarse, fine, growth).to_vec(),
            _ => vec![SolidGrowth::FULL],
        };
        let Some(tallest) = models.first() else { return };
        let lit =
            SolidUniforms::lighting(tallest, view, scene.light.sun, self.shadow_map.size_px[0]);
        for (solid, growth) in self.solids.iter_mut().zip(growths) {
            solid.pieces.prepare(gpu, &solid.in_view, view, scene.viewport.pixels_per_point);
            let uniforms = lit.for_model(&solid.in_view.model, growth, visible.is_some());
            solid.upload(gpu, &uniforms, visible, growth.cell_scale < 1.0);
        }
        if tallest.is_board_game() {
            let mut pass = self.shadow_map.begin_depth_pass("shadow map", encoder);
            self.draw_with(gpu, &mut pass, SolidPipeline::Tiles { is_for_shadows: true });
            self.draw_with(gpu, &mut pass, SolidPipeline::Pieces { is_for_shadows: true });
        }
    }

    /// Draws the solids. Without `shows_pieces`, each pixel shows the cell that is picked there.
    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, shows_pieces: bool) {
        // The pieces go first, since they hide much of the land.
        if shows_pieces {
            self.draw_with(gpu, pass, SolidPipeline::Pieces { is_for_shadows: false });
        }
        self.draw_with(gpu, pass, SolidPipeline::Tiles { is_for_shadows: false });
        self.draw_with(gpu, pass, SolidPipeline::Prisms);
    }

    /// Draws the parts of each solid that a pipeline is for, after compiling it if necessary.
    fn draw_with(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, kind: SolidPipeline) {
        let is_for_board = kind != SolidPipeline::Prisms;
        for solid in
            self.solids.iter().filter(|solid| solid.in_view.model.is_board_game() == is_for_board)
        {
            let (bindings, target) =
                ([&self.frame_binding, &solid.binding, &self.shadow_binding], self.target);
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
            match kind {
                SolidPipeline::Pieces { .. } => solid.pieces.draw(pass, &self.piece_shapes),
                _ => solid
                    .in_view
                    .blocks
                    .values()
                    .for_each(|block| block.draw(pass, kind.is_for_shadows())),
            }
        }
    }
}
