//! Describing and creating render pipelines.

use super::target::DEPTH_FORMAT;
use super::wgsl::WgslStruct;

/// A vertex buffer of structs, such as `LineVertex`.
///
/// WebGL2-class devices allow only 16 attributes, and no format has three bytes. So a struct reaches the shader as
/// rows of four words, in `PackedLineVertex`, and the generated `unpackLineVertex` returns its named fields.
pub(crate) struct VertexInput {
    step_mode: wgpu::VertexStepMode,
    stride: u64,
    attributes: Vec<wgpu::VertexAttribute>,
    /// Declares both structs and the function.
    wgsl: String,
}

impl VertexInput {
    pub fn of<T: WgslStruct>(step_mode: wgpu::VertexStepMode, first_location: u32) -> Self {
        use wgpu::VertexFormat::{Uint32, Uint32x2, Uint32x3, Uint32x4};
        let (mut attributes, mut rows, mut words) = (Vec::new(), String::new(), Vec::new());
        for (shader_location, offset) in (first_location..).zip((0..size_of::<T>()).step_by(16)) {
            let count = (size_of::<T>() - offset).min(16) / 4;
            let (format, ty) =
                [(Uint32, "u32"), (Uint32x2, "vec2u"), (Uint32x3, "vec3u"), (Uint32x4, "vec4u")]
                    [count - 1];
            attributes.push(wgpu::VertexAttribute {
                format,
                offset: offset as u64,
                shader_location,
            });
            rows += &format!("@location({shader_location}) row{shader_location}: {ty},\n");
            match count {
                1 => words.push(format!("rows.row{shader_location}")),
                _ => words.extend((0..count).map(|k| format!("rows.row{shader_location}[{k}]"))),
            }
        }
        let (name, words, value) = (T::NAME, words.join(", "), T::read_at(0));
        let wgsl = T::declaration()
            + &format!("struct Packed{name} {{\n{rows}}}\n")
            + &format!("fn unpack{name}(rows: Packed{name}) -> {name} {{\n")
            + &format!("let words = array({words});\nreturn {value};\n}}\n");
        Self { step_mode, stride: size_of::<T>() as u64, attributes, wgsl }
    }
}

/// What a pipeline draws into.
#[derive(Clone, Copy)]
pub(crate) struct PipelineTarget {
    pub format: wgpu::TextureFormat,
    /// The sample count of the depth buffer, if there is one.
    pub depth_samples: Option<u32>,
    pub fragment_entry_point: &'static str,
}

/// The settings in which pipelines differ.
#[derive(Default)]
pub(crate) struct PipelineSpec {
    pub label: &'static str,
    pub shader: String,
    /// The vertex shader's entry point, if it is not `vertex`.
    pub vertex_entry_point: Option<&'static str>,
    pub inputs: Vec<VertexInput>,
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    pub blend: Option<wgpu::BlendState>,
    /// Tests depth but does not write it.
    pub read_only_depth: bool,
    pub alpha_to_coverage: bool,
    /// Writes depth alone, with no fragment shader but the `cutout`.
    pub is_depth_only: bool,
    /// The entry point of a fragment shader that discards parts of a depth-only triangle.
    pub cutout: Option<&'static str>,
}

impl PipelineSpec {
    /// The shader with the declarations of its vertex inputs.
    pub fn source(&self) -> String {
        self.inputs.iter().fold(self.shader.clone(), |source, input| source + &input.wgsl)
    }

    /// The entry points of the vertex shader and of the fragment shader, if there is one.
    pub fn entry_points(&self, colour_entry_point: &'static str) -> (&str, Option<&str>) {
        let fragment = if self.is_depth_only { self.cutout } else { Some(colour_entry_point) };
        (self.vertex_entry_point.unwrap_or("vertex"), fragment)
    }

    pub fn create(
        &self,
        device: &wgpu::Device,
        layouts: &[wgpu::BindGroupLayout],
        target: PipelineTarget,
    ) -> wgpu::RenderPipeline {
        let (label, source) = (Some(self.label), wgpu::ShaderSource::Wgsl(self.source().into()));
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &Vec::from_iter(layouts.iter().map(Some)),
            ..Default::default()
        });
        let buffers = self.inputs.iter().map(|input| {
            let VertexInput { step_mode, stride, ref attributes, .. } = *input;
            Some(wgpu::VertexBufferLayout { array_stride: stride, step_mode, attributes })
        });
        let write_mask =
            if self.alpha_to_coverage { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL };
        let colour =
            [Some(wgpu::ColorTargetState { format: target.format, blend: self.blend, write_mask })];
        let targets = if self.is_depth_only { &[][..] } else { &colour[..] };
        let (vertex_entry_point, fragment_entry_point) =
            self.entry_points(target.fragment_entry_point);
        let Self { topology, cull_mode, .. } = *self;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex_entry_point),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(buffers),
            },
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            depth_stencil: target.depth_samples.map(|_| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!self.read_only_depth),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: target.depth_samples.unwrap_or(1),
                mask: !0,
                alpha_to_coverage_enabled: self.alpha_to_coverage,
            },
            fragment: fragment_entry_point.map(|entry_point| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
