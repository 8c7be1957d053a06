//! Buildings. Each is an instance of one gabled box, which the shader sizes and turns.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::frame::{PipelineMaker, PipelineSpec};
use crate::people::Building;
use crate::people::geometry::km;
use crate::style::look::Style;

/// The most radians to a point at which a house shows. As in the shader.
pub(super) const FARTHEST_SCALE: f64 = km(0.011);
/// The shadow, the roof and the gables come first. From straight above there is no more to see.
const TOP_CORNERS: u32 = 24;
const ALL_CORNERS: u32 = 48;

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

pub(super) fn corner_count(tilted: bool) -> u32 {
    if tilted { ALL_CORNERS } else { TOP_CORNERS }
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
        face(gable, [s, 0.0], &[[s, -s, 1.0], [s, s, 1.0], [s, 0.0, 2.0]]);
    }
    for s in [1.0, -1.0] {
        face(wall, [0.0, s], &[[s, s, 0.0], [-s, s, 0.0], [-s, s, 1.0], [s, s, 1.0]]);
        face(wall, [s, 0.0], &[[s, -s, 0.0], [s, s, 0.0], [s, s, 1.0], [s, -s, 1.0]]);
    }
    corners
}

pub(super) fn shader(style: Style) -> String {
    format!(
        "const PAPER = {};\n{}",
        style == Style::Paper,
        include_str!("../../shaders/houses.wgsl")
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
