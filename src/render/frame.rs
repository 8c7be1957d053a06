//! What the passes share: the uniforms of `frame.wgsl`, and the making of a pipeline.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::gpu::Binding;
use super::{CameraView, Gpu, Scene};
use crate::style::look::{Look, Style};
use crate::style::{Rgb, mixed, natural, paper};
use crate::value::curves::smoothstep;

/// The air from orbit, and toward the horizon from inside it.
const AIR: [Rgb; 2] = [[92, 153, 242], [182, 208, 236]];
/// How near the centre, in radii, rays pass at the inner and the outer edge of the atmosphere's rim.
const RIM: [f64; 2] = [0.985, 1.075];
/// How far above the horizon the sky reaches from inside the air.
const SKY_RAD: f64 = 1.3;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    clip_from_eye: [f32; 16],
    centre: [f32; 4],
    right: [f32; 4],
    up: [f32; 4],
    lit_slope: [f32; 4],
    pentagon: [f32; 4],
    grid: [f32; 4],
    air: [f32; 4],
    sky: [f32; 4],
}
const _: () = assert!(size_of::<Uniforms>() == 192);

/// What the passes write to each pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Colour,
    /// A number that names the cell, for checking what is drawn against what is picked.
    #[cfg(test)]
    Id,
}

/// What one pass's pipeline has that the others don't.
#[derive(Default)]
pub(super) struct PipelineSpec<'a> {
    pub shader: &'a str,
    pub vertices: Option<wgpu::VertexBufferLayout<'a>>,
    pub bindings: &'a [&'a wgpu::BindGroupLayout],
    pub primitive: wgpu::PrimitiveState,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub multisample: wgpu::MultisampleState,
}

pub(super) struct Frame {
    buffer: wgpu::Buffer,
    binding: Binding,
    pub format: wgpu::TextureFormat,
    pub output: Output,
}

/// A pass's shader with the shared part before it.
pub(super) fn whole_shader(pass: &str) -> String {
    [include_str!("../../shaders/frame.wgsl"), pass].concat()
}

impl Frame {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, output: Output) -> Self {
        let buffer = gpu.buffer(size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self { binding: gpu.binding([(ty, buffer.as_entire_binding())]), buffer, format, output }
    }

    pub fn update(&self, gpu: &Gpu, scene: &Scene, view: &CameraView, look: Look) {
        let with_length = |vector: DVec3| vector.extend(vector.length()).as_vec4().to_array();
        let ink = |rgb: Rgb, last: f32| {
            let [red, green, blue] = rgb.map(|channel| f32::from(channel) / 255.0);
            [red, green, blue, last]
        };
        let on_paper = look.style == Style::Paper;
        let distance = view.eye.length();
        let inside_air = if view.tilted { smoothstep(0.12, 0.005, distance - 1.0) } else { 0.0 };
        let air = if on_paper { [paper::rgb(paper::COAST), paper::rgb(paper::CREAM)] } else { AIR };
        let [inner, horizon, outer] = [RIM[0], 1.0, if on_paper { 1.012 } else { RIM[1] }]
            .map(|passing| (passing / distance).min(1.0).asin());
        let outer = outer + (horizon + SKY_RAD - outer) * inside_air * inside_air;
        let hairline_px = scene.viewport.pixels_per_point.max(1.0).sqrt();
        let uniforms = Uniforms {
            clip_from_eye: view.clip_from_eye().as_mat4().to_cols_array(),
            centre: with_length(-view.eye),
            right: with_length(view.world_from_view.x_axis),
            up: with_length(view.up),
            lit_slope: with_length(view.world_from_view.x_axis - view.up),
            pentagon: ink(natural::PENTAGON, f32::from(scene.decorations.pentagons)),
            air: ink(mixed(air[0], air[1], inside_air as f32), inside_air as f32),
            sky: [inner, horizon, outer, view.range].map(|v| v as f32),
            grid: [f32::from(scene.decorations.grid), hairline_px, 1.0 / hairline_px, 0.0],
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniforms));
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.binding.group, &[]);
    }

    pub fn pipeline(&self, gpu: &Gpu, spec: PipelineSpec<'_>) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(whole_shader(spec.shader).into());
        let module =
            &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layouts: Vec<_> = [&self.binding.layout]
            .into_iter()
            .chain(spec.bindings.iter().copied())
            .map(Some)
            .collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts,
            ..Default::default()
        });
        let buffers: Vec<_> = spec.vertices.into_iter().map(Some).collect();
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: spec.primitive,
            depth_stencil: spec.depth,
            multisample: spec.multisample,
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if self.output == Output::Colour { "colour" } else { "id" }),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: spec.blend,
                    ..self.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
