//! Roads, borders and buildings as vertex data. It is built off the window's thread, for an area somewhat larger
//! than the view.

use glam::{DVec3, Vec2, Vec3};

use super::gpu::wgsl::wgsl_struct;
use super::line_mesh::LineMesh;
use crate::map::features::MapFeatures;
use crate::map::theme::look::Style;
use crate::people::{Building, BuildingKind};

wgsl_struct! {
    pub(super) struct HouseInstance {
        /// On the unit sphere, relative to `FrameUniforms::features_origin`.
        position: Vec3,
        ground_m: f32,
        ridge_direction: Vec3,
        /// A random number from 0 to 1 that picks the colours.
        tint: f32,
        /// The length and the width.
        footprint_m: Vec2,
        wall_m: f32,
        build: u32,
    }
}

impl HouseInstance {
    /// The middle of the building's floor, on ground whose metres have this drawn height.
    pub fn base(&self, origin: DVec3, radii_per_m: f64) -> DVec3 {
        (origin + self.position.as_dvec3()) * (1.0 + f64::from(self.ground_m) * radii_per_m)
    }
}

pub(crate) struct RoadsAndBuildings {
    /// The middle of the area. Positions are relative to it, which keeps their precision in `f32`.
    pub(super) origin: DVec3,
    pub(super) style: Style,
    pub(super) lines: LineMesh,
    /// All buildings, with the towers last.
    pub(super) houses: Vec<HouseInstance>,
    pub(super) first_tower: u32,
}

impl RoadsAndBuildings {
    pub fn new(features: &MapFeatures, style: Style) -> Self {
        let origin = features.area.cap.middle;
        let instance = |building: &&Building| HouseInstance {
            position: (building.point - origin).as_vec3(),
            ground_m: building.ground_m,
            ridge_direction: building.along.as_vec3(),
            tint: building.tint,
            footprint_m: Vec2::from_slice(&building.size_m),
            wall_m: building.size_m[2],
            build: building.kind as u32,
        };
        let (towers, others): (Vec<&Building>, Vec<&Building>) =
            features.buildings.iter().partition(|building| building.kind == BuildingKind::Tower);
        let houses = others.iter().chain(&towers).map(instance).collect();
        let lines = LineMesh::new(features, style);
        Self { origin, style, lines, houses, first_tower: others.len() as u32 }
    }
}
