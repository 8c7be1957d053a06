//! Buildings. Each is an instance of one gabled box, which the shader sizes and turns.
//!
//! A software rasteriser pays for each corner. Indices, or one draw that reads a texture, were both slower there.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::frame::{PipelineMaker, PipelineSpec};
use crate::map::theme::look::Style;
use crate::people::Building;
use crate::people::geometry::km;

/// The most radians to a point at which a house shows. As in the shader.
pub(super) const FARTHEST_SCALE: f64 = km(0.011);
/// Where the shadow's corners end, and then those of the roof, the gables and the walls.
const SHADOW_END: u32 = 6;
const ROOF_END: u32 = 18;
const GABLES_END: u32 = 24;
const WALLS_END: u32 = 48;

/// The fields are described at `Instance` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct HouseInstance {
    position: [f32; 4],
    along: [f32; 4],
    size: [f32; 4],
}

impl HouseInstance {
    pub fn new(building: &Building, origin: DVec3) -> Self {
        Self {
            position: (building.point - origin).as_vec3().extend(building.ground_m).into(),
            along: building.along.as_vec3().extend(building.tint).into(),
            size: Vec3::from(building.size_m).extend(f32::from(building.build as u8)).into(),
        }
    }
}

/// Those that can be seen. From straight above that is the roof, of which a tower's gables are a part.
pub(super) fn corners(style: Style, tilted: bool, of_towers: bool) -> Range<u32> {
    let from_above = if of_towers { GABLES_END } else { ROOF_END };
    let first = if style == Style::Paper { SHADOW_END } else { 0 };
    first..if tilted { WALLS_END } else { from_above }
}

/// As `Corner` in the shader.
pub(super) fn shape() -> Vec<[[f32; 4]; 2]> {
    let [shadow, roof, gable, wall] = [0.0, 1.0, 2.0, 3.0];
    let mut corners = Vec::new();
    let mut face = |part: f32, outward: [f32; 2], points: &[[f32; 3]]| {
        for k in (2..points.len()).flat_map(|k| [0, k - 1, k]) {
            let [x, y, z] = points[k];
            corners.push([[x, y, z, part], [outward[0], outward[1], 0.0, 0.0]]);
        }
    };
    face(
        shadow,
        [0.0; 2],
        &[[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]],
    );
    for s in [1.0, -1.0] {
        face(roof, [0.0, s], &[[s, s, 1.0], [-s, s, 1.0], [-s, 0.0, 2.0], [s, 0.0, 2.0]]);
    }
    for s in [1.0, -1.0] {
        face(gable, [s, 0.0], &[[s, -s, 1.0], [s, s, 1.0], [s, 0.0, 2.0]]);
    }
    for s in [1.0, -1.0] {
        face(wall, [0.0, s], &[[s, s, 0.0], [-s, s, 0.0], [-s, s, 1.0], [s, s, 1.0]]);
        face(wall, [s, 0.0], &[[s, -s, 0.0], [s, s, 0.0], [s, s, 1.0], [s, -s, 1.0]]);
    }
    corners
}

pub(crate) fn shader(style: Style) -> String {
    format!(
        "const PAPER = {};\n{}",
        style == Style::Paper,
        include_str!("../../../shaders/houses.wgsl")
    )
}

pub(super) fn pipeline(maker: &PipelineMaker, style: Style, tilted: bool) -> wgpu::RenderPipeline {
    let corners = wgpu::VertexBufferLayout {
        array_stride: size_of::<[[f32; 4]; 2]>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
    };
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<HouseInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4],
    };
    maker.pipeline(PipelineSpec {
        shader: &shader(style),
        vertices: &[corners, instances],
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth_samples: tilted.then_some(maker.ground_samples),
        ..Default::default()
    })
}
