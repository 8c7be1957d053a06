//! The part of a flat map that the party does not know.
//!
//! The file must hold none of that ground, even under a cover. But a constant there would draw a false coast or
//! cliff along the edge. So the known ground is extended outward for a few millimetres, and then covered.

use rayon::prelude::*;

use crate::map::projection::MapFrame;
use crate::map::{Field, NodeGrid};
use crate::people::{Familiarity, Knowledge};

/// How far the known ground is extended under the cover. It exceeds the reach of any blur or water line.
const SMEAR_MM: f64 = 6.0;

pub(super) struct UnknownMask {
    grid: NodeGrid,
    pub is_known: Vec<bool>,
    /// For each node, the index of the nearest known node, or its own index if none is near.
    pub sources: Vec<u32>,
}

impl UnknownMask {
    pub fn new(known: &Knowledge, frame: MapFrame<'_>, grid: NodeGrid) -> Self {
        let (count, width) = (grid.node_count(), grid.size.x as usize);
        let is_known = |node: usize| {
            let point = frame.point_at(grid.place(node));
            point.is_some_and(|point| known.at(point) != Familiarity::Unknown)
        };
        let is_known: Vec<bool> = (0..count).into_par_iter().map(is_known).collect();
        let (mut sources, mut is_done) = (Vec::from_iter(0..count as u32), is_known.clone());
        let mut front: Vec<usize> = (0..count).filter(|&node| is_known[node]).collect();
        for _ in 0..(SMEAR_MM / grid.step) as usize + 3 {
            for node in std::mem::take(&mut front) {
                let beside = [node.wrapping_sub(1), node + 1]
                    .into_iter()
                    .filter(|other| other / width == node / width);
                for other in beside.chain([node.wrapping_sub(width), node + width]) {
                    if other < count && !std::mem::replace(&mut is_done[other], true) {
                        sources[other] = sources[node];
                        front.push(other);
                    }
                }
            }
        }
        Self { grid, is_known, sources }
    }

    /// A field that is positive on unknown ground.
    pub fn field(&self) -> Field {
        Field::from_fn(self.grid, |node| if self.is_known[node] { -1.0 } else { 1.0 })
            .blurred(self.grid.step)
    }
}
