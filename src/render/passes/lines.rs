//! Roads and borders as strips of triangles, which the shader widens on the screen.
//!
//! They stand at the height of the ground that they were routed on, and are drawn a little toward the eye, so that
//! another level's ground does not bury them. Distances in the tiles would drape them exactly, but would hold up
//! every tile until its roads were routed.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::frame::{PipelineMaker, PipelineSpec};
use crate::map::features::{Line, LineKind, MapFeatures};
use crate::map::theme::look::Style;
use crate::map::theme::people::line as style_of;
use crate::people::geometry::Cap;
use crate::render::CameraView;
use crate::value::curves::smoothstep;
use crate::world::REFERENCE_RADIUS_M;

pub(crate) const SHADER: &str = include_str!("../../../shaders/lines.wgsl");
/// Lines fade out from this share of the way to the rim of their area.
const FADE_FROM: f64 = 0.88;
/// Lines are kept in squares, this many to the area's radius, so that those out of view can be skipped.
const SQUARES_TO_RIM: f64 = 2.5;

/// The fields are described at `Vertex` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LineVertex {
    position: [f32; 4],
    tangent: [f32; 4],
    sizes: [f32; 4],
    ink: [u8; 4],
    casing: [u8; 4],
    pattern: f32,
}

const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<LineVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Float32],
};

/// Lines of one kind that lie near each other, as one strip.
pub(super) struct Run {
    pub vertices: Range<u32>,
    cap: Cap,
    farthest_scale: f64,
}

impl Run {
    pub fn is_seen(&self, view: &CameraView, closest_scale: f64) -> bool {
        let is_in_picture = || {
            let (seen, slopes) = (
                view.world_from_view.transpose() * (self.cap.middle - view.eye),
                view.size / (2.0 * view.focal_length()),
            );
            (seen.truncate().abs() + slopes * seen.z).max_element() < 1.5 * self.cap.radius
        };
        self.farthest_scale > closest_scale && (view.tilted || is_in_picture())
    }
}

pub(super) struct LineMesh {
    pub vertices: Vec<LineVertex>,
    /// From the bottom up.
    pub runs: Vec<Run>,
}

impl LineMesh {
    pub fn new(features: &MapFeatures, style: Style) -> Self {
        let cap = features.area.cap;
        let mut groups: BTreeMap<(LineKind, [i32; 3]), Vec<&Line>> = BTreeMap::new();
        for line in &features.lines {
            let kind =
                if let LineKind::Band(_) = line.kind { LineKind::Band(0) } else { line.kind };
            let square =
                ((line.points[0].0 - cap.middle) * (SQUARES_TO_RIM / cap.radius) + 0.5).floor();
            groups.entry((kind, square.as_ivec3().into())).or_default().push(line);
        }
        let mut mesh = Self { vertices: Vec::new(), runs: Vec::new() };
        for ((kind, _), lines) in groups {
            let first = mesh.vertices.len() as u32;
            for line in &lines {
                mesh.add(line, cap, style);
            }
            let points: Vec<DVec3> =
                lines.iter().flat_map(|line| &line.points).map(|point| point.0).collect();
            mesh.runs.push(Run {
                vertices: first..mesh.vertices.len() as u32,
                cap: Cap::around(&points),
                farthest_scale: kind.farthest_scale(),
            });
        }
        mesh
    }

    /// Its first and last vertices are there twice, which parts it from the other lines of its strip.
    fn add(&mut self, Line { kind, points }: &Line, cap: Cap, style: Style) {
        let (style, first, mut along) = (style_of(*kind, style), self.vertices.len(), 0.0);
        for (k, &(point, height_m)) in points.iter().enumerate() {
            let [before, after] =
                [k.saturating_sub(1), (k + 1).min(points.len() - 1)].map(|k| points[k].0);
            along += point.distance(before);
            let shown = smoothstep(cap.radius, FADE_FROM * cap.radius, point.distance(cap.middle));
            let faded = |[red, green, blue, alpha]: [u8; 4]| {
                [red, green, blue, (f64::from(alpha) * shown) as u8]
            };
            self.vertices.extend([1.0, -1.0].map(|side| LineVertex {
                position: (point - cap.middle).as_vec3().extend(height_m).into(),
                tangent: (after - before).normalize_or_zero().as_vec3().extend(side).into(),
                sizes: [
                    along as f32,
                    style.width,
                    style.true_width_m / REFERENCE_RADIUS_M as f32,
                    kind.farthest_scale() as f32,
                ],
                ink: faded(style.ink),
                casing: faded(style.casing),
                pattern: f32::from(style.pattern as u8),
            }));
        }
        self.vertices.insert(first, self.vertices[first]);
        self.vertices.push(self.vertices[self.vertices.len() - 1]);
    }
}

pub(super) fn pipeline(maker: &PipelineMaker, tilted: bool) -> wgpu::RenderPipeline {
    maker.pipeline(PipelineSpec {
        shader: SHADER,
        vertices: &[LAYOUT],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth_samples: tilted.then_some(maker.ground_samples),
        leaves_depth: true,
        ..Default::default()
    })
}
