//! Roads and borders as triangle strips.
//!
//! Lines lie at the height of the ground that they were routed on. Distance fields in the tiles would drape them
//! exactly, but would delay every tile until its roads were routed.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec3, Vec3};

use super::CameraView;
use super::gpu::wgsl::wgsl_struct;
use crate::map::features::{GroundLine, LineKind, MapFeatures};
use crate::map::theme::look::Style;
use crate::map::theme::people::line_style;
use crate::people::geometry::Cap;
use crate::value::curves::smoothstep;
use crate::world::REFERENCE_RADIUS_M;

/// Lines start to fade out at this fraction of their area's radius.
const FADE_START: f64 = 0.88;
/// Lines are grouped for culling by a grid with this many buckets along the area's radius.
const BUCKETS_PER_RADIUS: f64 = 2.5;

wgsl_struct! {
    pub(super) struct LineVertex {
        /// On the unit sphere, relative to `FrameUniforms::features_origin`.
        position: Vec3,
        ground_m: f32,
        tangent: Vec3,
        /// 1 on the left of the line and -1 on the right.
        side: f32,
        /// The distance from the line's start.
        distance_rad: f32,
        width_pt: f32,
        true_width_rad: f32,
        /// The smallest scale at which the line shows.
        max_rad_per_point: f32,
        colour: [u8; 4],
        casing_colour: [u8; 4],
        pattern: u32,
    }
}

/// Lines of one kind that lie near each other, joined into one triangle strip.
pub(super) struct LineStrip {
    pub vertices: Range<u32>,
    bounds: Cap,
    max_rad_per_point: f64,
}

impl LineStrip {
    /// `min_rad_per_point` is the scale of the nearest ground in the view.
    pub fn is_visible(&self, view: &CameraView, min_rad_per_point: f64) -> bool {
        let is_in_frustum = || {
            let in_view = view.world_from_view.transpose() * (self.bounds.middle - view.eye);
            let slopes = view.size / (2.0 * view.focal_length());
            // How far the middle lies outside the frustum. The 1.5 allows for the slant of its sides.
            (in_view.truncate().abs() + slopes * in_view.z).max_element() < 1.5 * self.bounds.radius
        };
        self.max_rad_per_point > min_rad_per_point && (view.tilted || is_in_frustum())
    }
}

pub(super) struct LineMesh {
    pub vertices: Vec<LineVertex>,
    /// In drawing order.
    pub strips: Vec<LineStrip>,
}

impl LineMesh {
    pub fn new(features: &MapFeatures, style: Style) -> Self {
        let cap = features.area.cap;
        let mut groups: BTreeMap<(LineKind, [i32; 3]), Vec<&GroundLine>> = BTreeMap::new();
        for line in &features.lines {
            let kind =
                if let LineKind::Band(_) = line.kind { LineKind::Band(0) } else { line.kind };
            let bucket =
                ((line.points[0].0 - cap.middle) * (BUCKETS_PER_RADIUS / cap.radius) + 0.5).floor();
            groups.entry((kind, bucket.as_ivec3().into())).or_default().push(line);
        }
        let mut mesh = Self { vertices: Vec::new(), strips: Vec::new() };
        for ((kind, _), lines) in groups {
            let first = mesh.vertices.len() as u32;
            for line in &lines {
                mesh.add(line, cap, style);
            }
            let points: Vec<DVec3> =
                lines.iter().flat_map(|line| &line.points).map(|point| point.0).collect();
            mesh.strips.push(LineStrip {
                vertices: first..mesh.vertices.len() as u32,
                bounds: Cap::around(&points),
                max_rad_per_point: kind.farthest_scale(),
            });
        }
        mesh
    }

    /// Appends a line. Its first and last vertices are doubled, so that degenerate triangles join it to the next.
    fn add(&mut self, GroundLine { kind, points }: &GroundLine, cap: Cap, style: Style) {
        let (style, first, mut distance) = (line_style(*kind, style), self.vertices.len(), 0.0);
        for (k, &(point, ground_m)) in points.iter().enumerate() {
            let [before, after] =
                [k.saturating_sub(1), (k + 1).min(points.len() - 1)].map(|k| points[k].0);
            distance += point.distance(before);
            let fade = smoothstep(cap.radius, FADE_START * cap.radius, point.distance(cap.middle));
            let faded = |[r, g, b, alpha]: [u8; 4]| [r, g, b, (f64::from(alpha) * fade) as u8];
            self.vertices.extend([1.0, -1.0].map(|side| LineVertex {
                position: (point - cap.middle).as_vec3(),
                ground_m,
                tangent: (after - before).normalize_or_zero().as_vec3(),
                side,
                distance_rad: distance as f32,
                width_pt: style.width,
                true_width_rad: style.true_width_m / REFERENCE_RADIUS_M as f32,
                max_rad_per_point: kind.farthest_scale() as f32,
                colour: faded(style.ink),
                casing_colour: faded(style.casing),
                pattern: style.pattern as u32,
            }));
        }
        self.vertices.insert(first, self.vertices[first]);
        self.vertices.push(self.vertices[self.vertices.len() - 1]);
    }
}
