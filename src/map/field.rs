//! Scalar fields, sampled on a square grid over a flat map.

use glam::{DVec2, UVec2};
use rayon::prelude::*;

use super::polyline;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeGrid {
    /// The position of the first node. Nodes are numbered row by row.
    pub origin: DVec2,
    pub step: f64,
    pub size: UVec2,
}

impl NodeGrid {
    /// A grid that covers a rectangle and `margin` more steps on every side.
    pub fn over([low, high]: [DVec2; 2], step: f64, margin: u32) -> Self {
        let size = ((high - low) / step).ceil().as_uvec2() + 1 + 2 * margin;
        Self { origin: low - step * f64::from(margin), step, size }
    }

    pub fn node_count(self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    pub fn place(self, index: usize) -> DVec2 {
        let width = self.size.x as usize;
        self.origin + DVec2::new((index % width) as f64, (index / width) as f64) * self.step
    }

    /// The index of the node that is nearest to a place.
    pub fn nearest(self, place: DVec2) -> usize {
        let node = ((place - self.origin) / self.step + 0.5).as_uvec2().min(self.size - 1);
        node.y as usize * self.size.x as usize + node.x as usize
    }

    /// The index of each node within `reach` of `place` on both axes, with its distance from `place`.
    pub fn around(self, place: DVec2, reach: f64) -> impl Iterator<Item = (usize, f64)> {
        let low = ((place - reach - self.origin) / self.step).ceil().as_uvec2();
        let high = ((place + reach - self.origin) / self.step + 1.0).as_uvec2().min(self.size);
        let node = move |x: u32, y: u32| {
            let node_place = self.origin + UVec2::new(x, y).as_dvec2() * self.step;
            (y as usize * self.size.x as usize + x as usize, node_place.distance(place))
        };
        (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| node(x, y)))
    }

    /// The corners of a picture with a pixel around each node.
    pub fn picture_area(self) -> [DVec2; 2] {
        let low = self.origin - self.step / 2.0;
        [low, low + self.size.as_dvec2() * self.step]
    }
}

#[derive(Clone)]
pub(crate) struct Field {
    pub grid: NodeGrid,
    pub values: Vec<f32>,
}

impl Field {
    pub fn filled(grid: NodeGrid, value: f32) -> Self {
        Self { grid, values: vec![value; grid.node_count()] }
    }

    pub fn from_fn(grid: NodeGrid, value: impl Fn(usize) -> f32 + Sync + Send) -> Self {
        Self { grid, values: (0..grid.node_count()).into_par_iter().map(value).collect() }
    }

    /// The value of the nearest node.
    pub fn at(&self, place: DVec2) -> f32 {
        self.values[self.grid.nearest(place)]
    }

    /// An approximate Gaussian blur with the standard deviation `reach`, which may be less than a step.
    pub fn blurred(mut self, reach: f64) -> Self {
        let (width, count) = (self.grid.size.x as usize, self.values.len());
        let variance = (reach / self.grid.step).powi(2);
        // Each pass of the kernel [weight, 1 - 2 weight, weight] adds a variance of 2 weight, at most a half.
        let passes = (2.0 * variance).ceil();
        let weight = (variance / passes / 2.0) as f32;
        let mut old = self.values.clone();
        for stride in (0..passes as u32).flat_map(|_| [1, width]) {
            std::mem::swap(&mut old, &mut self.values);
            // The nodes at both ends lack a neighbour, and keep their values.
            self.values[..stride].copy_from_slice(&old[..stride]);
            self.values[count - stride..].copy_from_slice(&old[count - stride..]);
            let neighbours = old.iter().zip(&old[2 * stride..]);
            for ((new, own), (before, after)) in
                self.values[stride..].iter_mut().zip(&old[stride..]).zip(neighbours)
            {
                *new = own + weight * (before + after - 2.0 * own);
            }
        }
        self
    }

    /// Makes the field positive within about half a millimetre of each of `places`.
    pub fn raise_around(&mut self, places: &[DVec2]) {
        let (grid, radius) = (self.grid, (1.5 * self.grid.step).max(0.55));
        for (index, distance) in places.iter().flat_map(|&place| grid.around(place, 2.5 * radius)) {
            self.values[index] = self.values[index].max((0.7 * (1.0 - distance / radius)) as f32);
        }
    }

    /// The distance from each node to the nearest of `lines`, capped at `farthest`.
    pub fn distances(grid: NodeGrid, lines: &[Vec<DVec2>], farthest: f64) -> Self {
        let mut field = Self::filled(grid, farthest as f32);
        for point in lines.iter().flat_map(|line| polyline::along(line, grid.step)) {
            for (index, distance) in grid.around(point, farthest) {
                field.values[index] = field.values[index].min(distance as f32);
            }
        }
        field
    }
}
