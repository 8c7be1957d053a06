//! Draws buildings. Each is an instance of one gabled box, which the vertex shader sizes and turns.

use glam::Vec2;

use super::shadows::{Cascades, CasterBatches, caster_spec};
use crate::map::theme::look::Style;
use crate::people::BuildingKind;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::resources::GrowingBuffer;
use crate::render::gpu::wgsl::{wgsl_constants, wgsl_struct};
use crate::render::roads_and_buildings::HouseInstance;
use crate::render::sunlight::Sunlight;
use crate::render::{CameraView, Gpu, RoadsAndBuildings};
use crate::world::REFERENCE_RADIUS_M;

/// Buildings are hidden at scales smaller than this.
pub(crate) const MAX_METRES_PER_POINT: f64 = 11.0;
/// No part of a building is farther than this from the middle of its floor.
const MAX_RADIUS_M: f64 = 56.0;

/// The parts of the box, in the order of their indices.
enum HousePart {
    Shadow,
    Roof,
    Gable,
    Wall,
}

/// Where the indices of each [`HousePart`] end.
const PART_ENDS: [u32; 4] = [6, 18, 24, 48];

wgsl_struct! {
    struct HouseVertex {
        /// Along the ridge and across it, from -1 to 1.
        position: Vec2,
        /// The horizontal direction that the vertex's face points in, along the same axes.
        outward: Vec2,
        /// 0 on the ground, 1 at the eaves and 2 at the ridge.
        tier: u32,
        part: u32,
    }
}

/// The box's vertices and indices. The last [`HousePart`] is followed by the whole box again for the shadow map, with faces
/// that share their vertices.
fn box_mesh() -> (Vec<HouseVertex>, Vec<u16>) {
    use HousePart::*;
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let mut face = |part: HousePart, outward: [i8; 2], corners: &[[i8; 3]]| {
        let (part, outward) = (part as u32, Vec2::from(outward.map(f32::from)));
        let fan = (2..corners.len()).flat_map(|k| [0, k - 1, k]);
        indices.extend(fan.map(|k| (vertices.len() + k) as u16));
        for &[x, y, tier] in corners {
            let position = Vec2::new(x.into(), y.into());
            vertices.push(HouseVertex { position, outward, tier: tier as u32, part });
        }
    };
    face(Shadow, [0, 0], &[[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]);
    for s in [1, -1] {
        face(Roof, [0, s], &[[s, s, 1], [-s, s, 1], [-s, 0, 2], [s, 0, 2]]);
    }
    for s in [1, -1] {
        face(Gable, [s, 0], &[[s, -s, 1], [s, s, 1], [s, 0, 2]]);
    }
    for s in [1, -1] {
        face(Wall, [0, s], &[[s, s, 0], [-s, s, 0], [-s, s, 1], [s, s, 1]]);
        face(Wall, [s, 0], &[[s, -s, 0], [s, s, 0], [s, s, 1], [s, -s, 1]]);
    }
    let shared = |&index: &u16| {
        let HouseVertex { position, tier, .. } = vertices[usize::from(index)];
        let last =
            vertices.iter().rposition(|other| (other.position, other.tier) == (position, tier));
        last.map_or(index, |last| last as u16)
    };
    let closed = Vec::from_iter(indices[PART_ENDS[0] as usize..].iter().map(shared));
    (vertices, [indices, closed].concat())
}

pub(super) fn spec() -> PipelineSpec {
    let constants = wgsl_constants! {
        PART_SHADOW = HousePart::Shadow as u32,
        PART_ROOF = HousePart::Roof as u32,
        PART_GABLE = HousePart::Gable as u32,
        PART_WALL = HousePart::Wall as u32,
        TIER_GROUND = 0,
        TIER_RIDGE = 2,
        BUILD_HOUSE = BuildingKind::House as u32,
        BUILD_TOWER = BuildingKind::Tower as u32,
        BUILD_RUIN = BuildingKind::Ruin as u32,
        REFERENCE_RADIUS_M = REFERENCE_RADIUS_M,
        MAX_METRES_PER_POINT = MAX_METRES_PER_POINT,
    };
    PipelineSpec {
        label: "houses",
        shader: constants + include_str!("../../../shaders/houses.wgsl"),
        inputs: vec![
            VertexInput::of::<HouseVertex>(wgpu::VertexStepMode::Vertex, 0),
            VertexInput::of::<HouseInstance>(wgpu::VertexStepMode::Instance, 2),
        ],
        cull_mode: Some(wgpu::Face::Back),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    }
}

pub(super) fn shadow_spec() -> PipelineSpec {
    let PipelineSpec { shader, inputs, .. } = spec();
    PipelineSpec { label: "house shadows", shader, inputs, ..caster_spec() }
}

pub(crate) struct HousePass {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub instances: GrowingBuffer,
    pub casters: CasterBatches,
}

impl HousePass {
    pub fn new(gpu: &Gpu) -> Self {
        let (vertices, indices) = box_mesh();
        Self {
            vertices: gpu.filled_buffer("house vertices", &vertices, wgpu::BufferUsages::VERTEX),
            indices: gpu.filled_buffer("house indices", &indices, wgpu::BufferUsages::INDEX),
            instances: GrowingBuffer::new(gpu, "house instances"),
            casters: CasterBatches::new(gpu, "houses with shadows"),
        }
    }

    /// Lists the buildings that are near enough to be drawn, and whose shadows may be in view.
    pub fn prepare_shadows(
        &mut self,
        gpu: &Gpu,
        features: Option<&RoadsAndBuildings>,
        view: &CameraView,
        px_per_point: f32,
        sunlight: &Sunlight,
        cascades: &Cascades,
    ) {
        let (sides, radius) = (view.side_normals(), MAX_RADIUS_M / REFERENCE_RADIUS_M);
        let max_distance = MAX_METRES_PER_POINT / REFERENCE_RADIUS_M * view.focal_length()
            / f64::from(px_per_point);
        let (houses, origin) = features
            .map_or_else(Default::default, |features| (&features.houses[..], features.origin));
        let caster = |house: &HouseInstance| {
            let base = house.base(origin, view.radii_per_m) - view.eye;
            let shows = base.length() < max_distance
                && sides.iter().all(|side| side.dot(base) > -radius / sunlight.sin_elevation);
            shows.then(|| (*house, 0, cascades.bounds([base], radius)))
        };
        self.casters.write(gpu, cascades, houses.iter().filter_map(caster));
    }

    fn bind_mesh(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws into one cascade of the shadow map, with the pipeline that is set.
    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>, cascade: usize) {
        let [shadow_end, .., walls_end] = PART_ENDS;
        self.bind_mesh(pass);
        self.casters.draw(pass, 1, cascade, |pass, _, instances| {
            pass.draw_indexed(walls_end..2 * walls_end - shadow_end, 0, instances);
        });
    }

    /// Draws only the parts that can be seen. From straight above that is the roof, which on a tower includes the
    /// gables. The drop shadow gives way to the cast one, and paper has neither.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        features: &RoadsAndBuildings,
        is_tilted: bool,
        sunlight: &Sunlight,
    ) {
        let [shadow_end, roof_end, gables_end, walls_end] = PART_ENDS;
        let start = if features.style == Style::Paper || sunlight.shadow_opacity == 1.0 {
            shadow_end
        } else {
            0
        };
        let [house_end, tower_end] =
            if is_tilted { [walls_end; 2] } else { [roof_end, gables_end] };
        pass.set_pipeline(pipeline);
        self.bind_mesh(pass);
        pass.set_vertex_buffer(1, self.instances.slice());
        pass.draw_indexed(start..house_end, 0, 0..features.first_tower);
        pass.draw_indexed(start..tower_end, 0, features.first_tower..features.houses.len() as u32);
    }
}
