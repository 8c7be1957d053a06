//! A vertex buffer of instances that cast shadows, grouped by the cascades that they reach.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::Pod;

use super::cascades::{Cascades, CasterBounds};
use crate::render::Gpu;
use crate::render::gpu::resources::GrowingBuffer;

pub(in crate::render) struct CasterBatches {
    instances: GrowingBuffer,
    /// Each batch's cascade, its mesh and its instances.
    batches: Vec<(usize, u8, Range<u32>)>,
}

impl CasterBatches {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { instances: GrowingBuffer::new(gpu, label), batches: Vec::new() }
    }

    /// Replaces the casters. Each is an instance, the number of the mesh that it is drawn with, and its bounds.
    pub fn write<T: Pod>(
        &mut self,
        gpu: &Gpu,
        cascades: &Cascades,
        casters: impl Iterator<Item = (T, u8, CasterBounds)>,
    ) {
        let mut groups = BTreeMap::<_, Vec<T>>::new();
        for (instance, mesh, bounds) in casters {
            for cascade in cascades.showing(bounds) {
                groups.entry((cascade, mesh)).or_default().push(instance);
            }
        }
        let mut instances = Vec::new();
        let batches = groups.into_iter().map(|((cascade, mesh), group)| {
            let start = instances.len() as u32;
            instances.extend(group);
            (cascade, mesh, start..instances.len() as u32)
        });
        self.batches = batches.collect();
        self.instances.write(gpu, &instances);
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// Binds the instances to a vertex buffer's `slot`, and calls `draw_batch` with the mesh and the instances of each
    /// batch in a cascade.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        slot: u32,
        cascade: usize,
        draw_batch: impl Fn(&mut wgpu::RenderPass<'_>, u8, Range<u32>),
    ) {
        pass.set_vertex_buffer(slot, self.instances.slice());
        for (_, mesh, instances) in self.batches.iter().filter(|batch| batch.0 == cascade) {
            draw_batch(pass, *mesh, instances.clone());
        }
    }
}
