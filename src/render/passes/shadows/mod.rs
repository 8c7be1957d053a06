//! The tilted globe's shadows, by cascaded shadow maps: four squares of one depth texture, redrawn in each frame.
//!
//! The ground and the buildings are drawn into it by the faces that the sun does not light. Those are fewer than
//! the lit ones, and lit ground then cannot shade itself.

mod cascades;
mod casters;

use glam::{DVec3, Mat4, Vec3, Vec4};

pub(in crate::render) use self::cascades::Cascades;
use self::cascades::{COUNT, Cascade, USED_HALF_SIDE};
pub(super) use self::casters::CasterBatches;
use super::sun_space::shadow_projection;
use crate::render::gpu::pipeline::PipelineSpec;
use crate::render::gpu::resources::Binding;
use crate::render::gpu::target::DepthBuffer;
use crate::render::gpu::wgsl::{WgslStruct, wgsl_constants, wgsl_struct};
use crate::render::sunlight::Sunlight;
use crate::render::{CameraView, Gpu, QualityTier, ShaderResource};

/// The side of the whole shadow map, for each [`QualityTier`].
const SIDES_PX: [u32; 2] = [4096, 2048];
/// The map's depth spans this many times the shadows' reach, toward the sun and away from it.
const DEPTH_REACHES: f64 = 4.0;

wgsl_struct! {
    /// `shadows` in the shaders. Each `Vec4` has a value for each cascade.
    pub(in crate::render) struct ShadowUniforms {
        /// Gives x and y in sun space, and the depth in the map.
        sun_from_eye: Mat4,
        middles_x: Vec4,
        middles_y: Vec4,
        inverse_sides: Vec4,
        /// 1 for the cascade that is being drawn, and 0 for the others.
        drawn: Vec4,
        to_sun: Vec3,
        opacity: f32,
        /// The distance from the eye at which shadows end, in radii.
        reach: f32,
        /// The width of a texel, as a fraction of the whole map.
        texel: f32,
        /// Rounds the size up to a multiple of 16 bytes.
        padding: glam::Vec2,
    }
}

/// `shadows.wgsl`, with what it needs.
pub(super) fn shadows_wgsl() -> String {
    ShadowUniforms::declaration()
        + &wgsl_constants!(USED_HALF_SIDE = USED_HALF_SIDE)
        + include_str!("../../../../shaders/shadows.wgsl")
}

/// The settings of a pipeline that draws a closed surface into the map, by its entry point `caster_vertex`.
pub(super) fn caster_spec() -> PipelineSpec {
    PipelineSpec {
        vertex_entry_point: Some("caster_vertex"),
        cull_mode: Some(wgpu::Face::Front),
        is_depth_only: true,
        ..Default::default()
    }
}

pub(in crate::render) struct ShadowMap {
    side_px: u32,
    /// The shadow map's depth texture, which is a single texel until a view first has shadows.
    depth: DepthBuffer,
    /// The uniforms for drawing each cascade, and their bindings.
    uniforms: [wgpu::Buffer; COUNT],
    casting: [Binding; COUNT],
    /// What a shader needs to read the shadows.
    pub reading: Binding,
}

fn reading_binding(gpu: &Gpu, uniforms: &wgpu::Buffer, depth: &DepthBuffer) -> Binding {
    let resources = [
        ShaderResource::Uniform(uniforms.clone()),
        ShaderResource::Texture(depth.view.clone()),
        ShaderResource::shadow_sampler(gpu),
    ];
    gpu.binding("shadows", &resources)
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, quality: QualityTier) -> Self {
        let size_bytes = size_of::<ShadowUniforms>() as u64;
        let uniforms = [(); COUNT]
            .map(|()| gpu.buffer("shadow uniforms", size_bytes, wgpu::BufferUsages::UNIFORM));
        let depth = DepthBuffer::shadow_map(gpu, 1);
        Self {
            side_px: SIDES_PX[quality as usize].min(gpu.largest_side_px()),
            casting: uniforms
                .clone()
                .map(|buffer| gpu.binding("cascade", &[ShaderResource::Uniform(buffer)])),
            reading: reading_binding(gpu, &uniforms[0], &depth),
            uniforms,
            depth,
        }
    }

    /// The layouts of the bind groups for reading the map and for drawing it.
    pub fn layouts(&self) -> [wgpu::BindGroupLayout; 2] {
        [&self.reading, &self.casting[0]].map(|binding| binding.layout.clone())
    }

    /// Fits the map to a view. Returns the cascades to draw, unless the view has no shadows.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        view: &CameraView,
        sunlight: &Sunlight,
    ) -> Option<Cascades> {
        let cascades = Cascades::new(view, sunlight, self.side_px / 2);
        let each = |value: fn(Cascade) -> f64| {
            Vec4::from(cascades.squares.map(|square| value(square) as f32))
        };
        let scale = DVec3::new(1.0, 1.0, 0.5 / (DEPTH_REACHES * sunlight.shadow_reach));
        let sun_from_eye = shadow_projection(cascades.sun_from_world, scale);
        for (buffer, drawn) in self.uniforms.iter().zip(Vec4::AXES) {
            let uniforms = ShadowUniforms {
                sun_from_eye: sun_from_eye.as_mat4(),
                middles_x: each(|square| square.middle.x),
                middles_y: each(|square| square.middle.y),
                inverse_sides: each(|square| 1.0 / square.side),
                drawn,
                to_sun: sunlight.to_sun.as_vec3(),
                opacity: sunlight.shadow_opacity as f32,
                reach: sunlight.shadow_reach as f32,
                texel: 1.0 / self.side_px as f32,
                padding: Default::default(),
            };
            gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniforms));
        }
        if sunlight.shadow_opacity == 0.0 {
            return None;
        }
        if self.depth.size_px[0] != self.side_px {
            self.depth = DepthBuffer::shadow_map(gpu, self.side_px);
            self.reading = reading_binding(gpu, &self.uniforms[0], &self.depth);
        }
        Some(cascades)
    }

    /// Clears the map, and calls `draw_casters` with the number of each cascade.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        draw_casters: impl Fn(&mut wgpu::RenderPass<'_>, usize),
    ) {
        let (pass, side_px) =
            (&mut self.depth.begin_depth_pass("shadows", encoder), self.side_px / 2);
        for (k, binding) in (0..).zip(&self.casting) {
            let [x, y] = [k % 2 * side_px, k / 2 * side_px];
            pass.set_viewport(x as f32, y as f32, side_px as f32, side_px as f32, 0.0, 1.0);
            pass.set_scissor_rect(x, y, side_px, side_px);
            pass.set_bind_group(3, &binding.group, &[]);
            draw_casters(pass, k as usize);
        }
    }
}
