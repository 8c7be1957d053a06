//! What the passes share: the uniforms of `frame.wgsl`, and the making of a pipeline.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::map::theme::look::{Look, Style};
use crate::map::theme::{natural, paper};
use crate::render::gpu::depth_target::DEPTH_FORMAT;
use crate::render::gpu::device::Binding;
use crate::render::lod::Lod;
use crate::render::{CameraView, Gpu, Scene};
use crate::value::colour::{Rgb, mixed};
use crate::value::curves::smoothstep;

/// The air from orbit, and toward the horizon from inside it.
const AIR: [Rgb; 2] = [[92, 153, 242], [200, 218, 238]];
/// How near the centre, in radii, rays pass at the inner and the outer edge of the atmosphere's rim.
const RIM: [f64; 2] = [0.985, 1.075];
/// How far above the horizon the sky reaches from inside the air.
const SKY_RAD: f64 = 1.3;
/// Haze hides most of the ground at this many times the distance to the picture's middle, plus these radii; and
/// at this share of the distance to the horizon.
const HAZE_RANGES: f64 = 5.5;
const HAZE_RADII: f64 = 0.0025;
const HAZE_HORIZONS: f64 = 0.75;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    clip_from_eye: [f32; 16],
    centre: [f32; 4],
    right: [f32; 4],
    up: [f32; 4],
    lit_slope: [f32; 4],
    side_slope: [f32; 4],
    pentagon: [f32; 4],
    grid: [f32; 4],
    air: [f32; 4],
    sky: [f32; 4],
    foot: [f32; 4],
    lod: [f32; 4],
    works: [f32; 4],
    picture: [f32; 4],
}
const _: () = assert!(size_of::<Uniforms>() == 272);

/// What the passes write to each pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Colour,
    /// A number that names the cell, for checking what is drawn against what is picked.
    #[cfg(test)]
    Id,
}

/// Whether frames follow the user's hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Live,
    /// One picture, which may take its time.
    Still,
}

/// What one pass's pipeline has that the others don't.
#[derive(Default)]
pub(crate) struct PipelineSpec<'a> {
    pub shader: &'a str,
    pub vertices: &'a [wgpu::VertexBufferLayout<'a>],
    pub bindings: &'a [&'a wgpu::BindGroupLayout],
    pub primitive: wgpu::PrimitiveState,
    pub blend: Option<wgpu::BlendState>,
    /// The samples of the [`DepthTarget`](crate::render::gpu::depth_target::DepthTarget) that it draws to, if it does.
    pub depth_samples: Option<u32>,
    /// It hides nothing that is drawn after it.
    pub leaves_depth: bool,
    pub alpha_is_coverage: bool,
}

pub(crate) struct Frame {
    buffer: wgpu::Buffer,
    binding: Binding,
    pub maker: PipelineMaker,
}

/// All that the passes' pipelines have in common.
#[derive(Clone)]
pub(crate) struct PipelineMaker {
    device: wgpu::Device,
    frame_layout: wgpu::BindGroupLayout,
    pub format: wgpu::TextureFormat,
    pub output: Output,
    /// For each pixel, of the solid and of the tilted globe.
    pub solid_samples: u32,
    pub ground_samples: u32,
}

/// A pass's shader with the shared part before it.
pub(crate) fn whole_shader(pass: &str) -> String {
    [include_str!("../../../shaders/frame.wgsl"), pass].concat()
}

impl Frame {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, output: Output, pace: Pace) -> Self {
        let buffer = gpu.buffer(size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let allowed = [format, DEPTH_FORMAT].map(|format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        });
        let solid_samples = if output == Output::Colour && allowed == [true; 2] { 4 } else { 1 };
        // With several samples a software rasteriser shades hidden ground too, and a frame takes four times as long.
        let ground_samples =
            if gpu.is_software() && pace == Pace::Live { 1 } else { solid_samples };
        let binding = gpu.binding([(ty, buffer.as_entire_binding())]);
        let (device, frame_layout) = (gpu.device.clone(), binding.layout.clone());
        Self {
            binding,
            buffer,
            maker: PipelineMaker {
                device,
                frame_layout,
                format,
                output,
                solid_samples,
                ground_samples,
            },
        }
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
        // As the view tilts the sun comes round to the left shoulder, or the slopes in view would all be in shade.
        let (right, lod) = (view.world_from_view.x_axis, Lod::new(view));
        let slant = view.world_from_view.z_axis.dot(view.up).abs();
        let lit_slope = (right - view.up * (1.0 - 1.25 * slant * slant)).normalize();
        let to_horizon = (distance * distance - 1.0).sqrt();
        let haze =
            1.0 / (HAZE_RANGES * view.range + HAZE_RADII) + 1.0 / (HAZE_HORIZONS * to_horizon);
        let uniforms = Uniforms {
            clip_from_eye: view.clip_from_eye().as_mat4().to_cols_array(),
            centre: with_length(-view.eye),
            right: with_length(right),
            up: with_length(view.up),
            lit_slope: with_length(lit_slope),
            side_slope: with_length(right.cross(view.up).cross(lit_slope)),
            pentagon: ink(natural::PENTAGON, f32::from(scene.decorations.pentagons)),
            air: ink(mixed(air[0], air[1], inside_air as f32), inside_air as f32),
            sky: [inner, horizon, outer, view.range].map(|v| v as f32),
            grid: [
                f32::from(scene.decorations.grid),
                hairline_px,
                1.0 / hairline_px,
                view.focal_length() as f32,
            ],
            foot: (lod.foot - view.eye).extend(lod.eye_height).as_vec4().into(),
            lod: [lod.middle_level, lod.data_finer, view.radii_per_m, haze].map(|v| v as f32),
            works: with_length(
                scene.works.as_ref().map_or(DVec3::ZERO, |works| works.origin - view.eye),
            ),
            picture: [
                view.size.x as f32,
                view.size.y as f32,
                scene.viewport.pixels_per_point,
                f32::from(!on_paper),
            ],
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniforms));
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.binding.group, &[]);
    }
}

impl PipelineMaker {
    pub fn pipeline(&self, spec: PipelineSpec<'_>) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(whole_shader(spec.shader).into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layouts: Vec<_> = [&self.frame_layout]
            .into_iter()
            .chain(spec.bindings.iter().copied())
            .map(Some)
            .collect();
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts,
            ..Default::default()
        });
        let buffers: Vec<_> = spec.vertices.iter().cloned().map(Some).collect();
        let count = spec.depth_samples.unwrap_or(1);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: spec.primitive,
            depth_stencil: spec.depth_samples.map(|_| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!spec.leaves_depth),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count,
                mask: !0,
                alpha_to_coverage_enabled: spec.alpha_is_coverage,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if self.output == Output::Colour { "colour" } else { "id" }),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: spec.blend,
                    write_mask: if spec.alpha_is_coverage {
                        wgpu::ColorWrites::COLOR
                    } else {
                        wgpu::ColorWrites::ALL
                    },
                    ..self.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
