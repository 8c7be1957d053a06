//! What people have put on the ground, ready for the GPU: roads and borders, and buildings. It is made off the
//! window's thread, for an area somewhat larger than the view, and its positions count from the middle of that.

use std::sync::Arc;

use glam::DVec3;

use super::houses::{self, HouseInstance};
use super::lines::{self, LineMesh};
use super::pipelines::{Kind, Pipelines};
use crate::map::features::MapFeatures;
use crate::map::theme::look::Style;
use crate::people::{Build, Building};
use crate::render::gpu::device::GrowingBuffer;
use crate::render::{CameraView, Gpu};

pub(crate) struct Works {
    pub(crate) origin: DVec3,
    style: Style,
    lines: LineMesh,
    /// The towers come last.
    houses: Vec<HouseInstance>,
    first_tower: u32,
}

impl Works {
    pub fn new(features: &MapFeatures, style: Style) -> Self {
        let origin = features.area.cap.middle;
        let (towers, others): (Vec<&Building>, Vec<&Building>) =
            features.buildings.iter().partition(|building| building.build == Build::Tower);
        let first_tower = others.len() as u32;
        let houses =
            others.iter().chain(&towers).map(|own| HouseInstance::new(own, origin)).collect();
        Self { origin, style, lines: LineMesh::new(features, style), houses, first_tower }
    }
}

pub(crate) struct WorksPass {
    /// What the buffers hold.
    uploaded: Option<Arc<Works>>,
    vertices: GrowingBuffer,
    houses: GrowingBuffer,
    house_shape: wgpu::Buffer,
}

impl WorksPass {
    pub fn new(gpu: &Gpu) -> Self {
        let house_shape =
            gpu.filled_buffer(bytemuck::cast_slice(&houses::shape()), wgpu::BufferUsages::VERTEX);
        Self {
            uploaded: None,
            vertices: GrowingBuffer::new(gpu),
            houses: GrowingBuffer::new(gpu),
            house_shape,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, works: Option<&Arc<Works>>) {
        if let Some(works) =
            works.filter(|works| !self.uploaded.as_ref().is_some_and(|old| Arc::ptr_eq(old, works)))
        {
            self.vertices.write(gpu, bytemuck::cast_slice(&works.lines.vertices));
            self.houses.write(gpu, bytemuck::cast_slice(&works.houses));
        }
        self.uploaded = works.cloned();
    }

    /// `closest_scale` is the fewest radians to a point anywhere in the view.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipelines: &Pipelines,
        view: &CameraView,
        closest_scale: f64,
    ) {
        let Some(works) = &self.uploaded else { return };
        let mut runs =
            works.lines.runs.iter().filter(|run| run.is_seen(view, closest_scale)).peekable();
        if runs.peek().is_some() {
            pass.set_pipeline(&pipelines.get(Kind::Lines { tilted: view.tilted }));
            pass.set_vertex_buffer(0, self.vertices.slice());
            for lines::Run { vertices, .. } in runs {
                pass.draw(vertices.clone(), 0..1);
            }
        }
        if !works.houses.is_empty() && closest_scale < houses::FARTHEST_SCALE {
            pass.set_pipeline(
                &pipelines.get(Kind::Houses { style: works.style, tilted: view.tilted }),
            );
            pass.set_vertex_buffer(0, self.house_shape.slice(..));
            pass.set_vertex_buffer(1, self.houses.slice());
            let corners = |of_towers: bool| houses::corners(works.style, view.tilted, of_towers);
            pass.draw(corners(false), 0..works.first_tower);
            pass.draw(corners(true), works.first_tower..works.houses.len() as u32);
        }
    }
}
