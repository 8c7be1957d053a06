//! The globe: coarse triangles whose pixels each find their own cell in a tile's texels.
//!
//! The frame's cost follows the pixels. A fan of triangles for each cell, the obvious way, is some
//! twenty times slower at a million cells. The triangles come from back to front, so there is no depth buffer.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2};

use super::atlas::Atlas;
use super::frame::{Frame, PipelineSpec};
use super::mesh::MeshTriangle;
use super::symbol_texture::SymbolTexture;
use super::{Gpu, TileSource};
use crate::style::look::{Layer, Look, Style};
use crate::style::{Rgb, natural, paper};

/// Rivers over a layer of data.
const DARK_RIVER: Rgb = [24, 62, 132];

/// What is compiled into the shader, since a software rasteriser pays for every branch and uniform at every pixel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    paper: bool,
    coastline: bool,
    pentagons: bool,
}

impl Variant {
    pub fn new(look: Look, pentagons: bool) -> Self {
        let paper = look.style == Style::Paper;
        Self { paper, coastline: paper || look.layer != Layer::Terrain, pentagons }
    }

    pub fn shader(self) -> String {
        let Self { paper, coastline, pentagons } = self;
        let river = match (paper, coastline) {
            (true, _) => paper::rgb(paper::RIVER),
            (false, true) => DARK_RIVER,
            (false, false) => natural::RIVER,
        };
        let [river, coast] = [river, paper::rgb(paper::COAST)]
            .map(|[red, green, blue]| format!("vec3f({red}, {green}, {blue}) / 255.0"));
        format!(
            "const PAPER = {paper};\nconst COASTLINE = {coastline};\nconst PENTAGONS = {pentagons};\n\
             const RIVER = {river};\nconst COAST = {coast};\n{}",
            include_str!("../../shaders/globe.wgsl")
        )
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct GlobeVertex {
    position: [f32; 3],
    lattice: [f32; 2],
    metric: [f32; 3],
    origin: [f32; 2],
    steps: [f32; 4],
}

const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<GlobeVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4],
};

/// One whole picture of the ground. A cross-fade has two.
pub(super) struct FadeLayer<'a> {
    pub source: &'a TileSource,
    pub triangles: &'a [MeshTriangle],
    pub pentagons: bool,
    pub opacity: f64,
}

pub(super) struct GlobePass {
    /// By variant, and by whether it blends. Each is made when it is first needed.
    pipelines: HashMap<(Variant, bool), wgpu::RenderPipeline>,
    symbols: SymbolTexture,
    vertices: wgpu::Buffer,
    draws: Vec<(wgpu::RenderPipeline, Range<u32>, f64)>,
}

impl GlobePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: Default::default(),
            symbols: SymbolTexture::new(gpu),
            vertices: gpu.buffer(1 << 20, wgpu::BufferUsages::VERTEX),
            draws: Vec::new(),
        }
    }

    fn pipeline(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        atlas: &Atlas,
        variant: Variant,
        blends: bool,
    ) -> wgpu::RenderPipeline {
        if variant.paper && !self.pipelines.keys().any(|(made, _)| made.paper) {
            self.symbols.fill(gpu);
        }
        let fade = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Constant,
            dst_factor: wgpu::BlendFactor::OneMinusConstant,
            operation: wgpu::BlendOperation::Add,
        };
        let make = || {
            frame.pipeline(
                gpu,
                PipelineSpec {
                    shader: &variant.shader(),
                    vertices: Some(LAYOUT),
                    bindings: &[&atlas.binding.layout, &self.symbols.binding.layout],
                    primitive: wgpu::PrimitiveState {
                        cull_mode: Some(wgpu::Face::Back),
                        ..Default::default()
                    },
                    blend: blends.then_some(wgpu::BlendState { color: fade, alpha: fade }),
                    ..Default::default()
                },
            )
        };
        self.pipelines.entry((variant, blends)).or_insert_with(make).clone()
    }

    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, atlas: &Atlas, layers: &[FadeLayer<'_>]) {
        let mut vertices: Vec<GlobeVertex> =
            Vec::with_capacity(layers.iter().map(|layer| 3 * layer.triangles.len()).sum());
        self.draws.clear();
        for layer in layers {
            let start = vertices.len() as u32;
            for triangles in layer.triangles.chunk_by(|a, b| a.tile == b.tile) {
                let Some((tile, slot)) = atlas.best_for(layer.source, triangles[0].tile) else {
                    continue;
                };
                let shrink = f64::from(1 << (triangles[0].tile.level.get() - tile.level.get()));
                let low = IVec2::from(tile.rect().low).as_dvec2();
                let slot = DVec2::from(slot.map(f64::from));
                for triangle in triangles {
                    // Small coordinates keep their digits, however near the eye is.
                    let lattice = triangle.lattice.map(|lattice| lattice / shrink);
                    let whole = lattice[0].floor();
                    vertices.extend((0..3).map(|k| GlobeVertex {
                        position: triangle.positions[k].into(),
                        lattice: (lattice[k] - whole).as_vec2().into(),
                        metric: triangle.metric,
                        origin: (slot + whole - low).as_vec2().into(),
                        steps: triangle.steps[k],
                    }));
                }
            }
            let pipeline = self.pipeline(
                gpu,
                frame,
                atlas,
                Variant::new(layer.source.look, layer.pentagons),
                layer.opacity < 1.0,
            );
            self.draws.push((pipeline, start..vertices.len() as u32, layer.opacity));
        }
        let bytes: &[u8] = bytemuck::cast_slice(&vertices);
        if bytes.len() as u64 > self.vertices.size() {
            self.vertices =
                gpu.buffer(bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.vertices, 0, bytes);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, atlas: &Atlas) {
        for (pipeline, range, opacity) in &self.draws {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &atlas.binding.group, &[]);
            pass.set_bind_group(2, &self.symbols.binding.group, &[]);
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.set_blend_constant(wgpu::Color {
                r: *opacity,
                g: *opacity,
                b: *opacity,
                a: *opacity,
            });
            pass.draw(range.clone(), 0..1);
        }
    }
}
