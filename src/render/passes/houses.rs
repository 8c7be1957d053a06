//! Draws buildings. Each is an instance of one gabled box, which the vertex shader sizes and turns.

use glam::Vec2;

use crate::map::theme::look::Style;
use crate::people::BuildingKind;
use crate::render::gpu::device::GrowingBuffer;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::wgsl::{wgsl_constants, wgsl_struct};
use crate::render::roads_and_buildings::HouseInstance;
use crate::render::{Gpu, RoadsAndBuildings};
use crate::world::REFERENCE_RADIUS_M;

/// Buildings are hidden at scales smaller than this.
pub(crate) const MAX_METRES_PER_POINT: f64 = 11.0;

/// The parts of the box, in the order of their vertices.
enum HousePart {
    Shadow,
    Roof,
    Gable,
    Wall,
}

/// Where the vertices of each [`HousePart`] end.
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

fn box_vertices() -> Vec<HouseVertex> {
    use HousePart::*;
    let mut vertices = Vec::new();
    let mut face = |part: HousePart, outward: [i8; 2], corners: &[[i8; 3]]| {
        let (part, outward) = (part as u32, Vec2::from(outward.map(f32::from)));
        for [x, y, tier] in (2..corners.len()).flat_map(|k| [0, k - 1, k]).map(|k| corners[k]) {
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
    vertices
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

pub(crate) struct HousePass {
    vertices: wgpu::Buffer,
    pub instances: GrowingBuffer,
}

impl HousePass {
    pub fn new(gpu: &Gpu) -> Self {
        let vertices =
            gpu.filled_buffer("house vertices", &box_vertices(), wgpu::BufferUsages::VERTEX);
        Self { vertices, instances: GrowingBuffer::new(gpu, "house instances") }
    }

    /// Draws only the parts that can be seen. From straight above that is the roof, which on a tower includes the
    /// gables. Paper has no shadows.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        features: &RoadsAndBuildings,
        is_tilted: bool,
    ) {
        let [shadow_end, roof_end, gables_end, walls_end] = PART_ENDS;
        let start = if features.style == Style::Paper { shadow_end } else { 0 };
        let [house_end, tower_end] =
            if is_tilted { [walls_end; 2] } else { [roof_end, gables_end] };
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice());
        pass.draw(start..house_end, 0..features.first_tower);
        pass.draw(start..tower_end, features.first_tower..features.houses.len() as u32);
    }
}
