//! Builds flat-shaded low-poly solids, from which the pieces are made. Y is up, and lengths are in cell spacings.

use std::f64::consts::TAU;

use glam::DVec3;

use super::faces::{ModelFaces, ModelVertex};
use super::palette::{Paint, shaded};
use crate::world::Seed;

/// The most by which a facet is lighter or darker than its paint.
const FACET_SPREAD: f32 = 0.04;

/// One horizontal ring of a solid of revolution: its radius, its height, and the paint from there up to the next.
pub(super) type Ring = (f64, f64, Paint);

pub(super) struct Sculptor {
    pub faces: ModelFaces,
    seed: Seed,
}

impl Sculptor {
    pub fn new(seed: Seed) -> Self {
        Self { faces: ModelFaces::default(), seed }
    }

    /// The next random number from -1 to 1.
    pub fn random(&mut self) -> f64 {
        self.seed = self.seed.mix(1);
        self.seed.signed_units()[0]
    }

    /// Adds a flat convex polygon, whose points are anticlockwise seen from outside.
    pub fn facet(&mut self, points: &[DVec3], paint: Paint) {
        let normal = (points[1] - points[0]).cross(points[2] - points[0]).normalize().as_vec3();
        let colour = shaded(paint.colour(), 1.0 + FACET_SPREAD * self.random() as f32);
        self.faces.add_polygon(points.iter().map(|&point| ModelVertex {
            point,
            normal,
            paint,
            colour,
            cell_index: 0,
        }));
    }

    /// Adds a solid of revolution with no base, from its lowest ring up. A ring of radius 0 is a point.
    ///
    /// With a `roughness` above 0, each vertex strays by up to that fraction, and alternate rings are turned by half a
    /// side, which gives the triangular facets of rock and foliage.
    pub fn lathe(&mut self, [x, z]: [f64; 2], sides: usize, roughness: f64, rings: &[Ring]) {
        let mut below: Vec<DVec3> = Vec::new();
        for (level, &(radius, height, _)) in rings.iter().enumerate() {
            let twist = if roughness > 0.0 { 0.5 * level as f64 } else { 0.5 };
            let rise = level.checked_sub(1).map_or(0.0, |under| height - rings[under].1);
            let lean = DVec3::new(self.random(), 0.0, self.random()) * (0.5 * roughness * rise);
            let mut point = |k: usize| {
                let angle = TAU * (k as f64 + twist + roughness * self.random()) / sides as f64;
                let ((sin, cos), reach) =
                    (libm::sincos(angle), radius * (1.0 + roughness * self.random()));
                let stray = if radius > 0.0 { 1.3 * roughness * rise * self.random() } else { 0.0 };
                DVec3::new(x + reach * sin, height + stray, z + reach * cos) + lean
            };
            let above: Vec<DVec3> = (0..sides).map(&mut point).collect();
            for k in 0..below.len() {
                let (next, (lower_radius, _, paint)) = ((k + 1) % sides, rings[level - 1]);
                match (lower_radius > 0.0, radius > 0.0) {
                    (true, true) if roughness == 0.0 => {
                        self.facet(&[below[k], below[next], above[next], above[k]], paint)
                    }
                    (has_base, has_top) => {
                        if has_base {
                            self.facet(&[below[k], below[next], above[k]], paint);
                        }
                        if has_top {
                            self.facet(&[below[next], above[next], above[k]], paint);
                        }
                    }
                }
            }
            below = above;
        }
    }

    /// Adds the four walls of a box that stands at `[x, z]`, and returns the corners of its top, anticlockwise.
    fn walls(&mut self, [x, z]: [f64; 2], size: DVec3, paint: Paint) -> [DVec3; 4] {
        let feet = [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]]
            .map(|[across, along]| DVec3::new(x + across * size.x, 0.0, z + along * size.z));
        let tops = feet.map(|foot| foot.with_y(size.y));
        for (k, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.facet(&[feet[k], feet[next], tops[next], tops[k]], paint);
        }
        tops
    }

    /// Adds a box with a flat top. `size` is its width, its height and its depth.
    pub fn block(&mut self, at: [f64; 2], size: [f64; 3], paint: Paint) {
        let tops = self.walls(at, size.into(), paint);
        self.facet(&tops, paint);
    }

    /// Adds a house whose ridge runs along X. `size` is that of its walls.
    pub fn house(&mut self, at: [f64; 2], size: [f64; 3], wall: Paint, roof: Paint) {
        let tops = self.walls(at, size.into(), wall);
        let [west, east] =
            [(0, 3), (1, 2)].map(|(a, b)| tops[a].midpoint(tops[b]) + DVec3::Y * 0.55 * size[2]);
        self.facet(&[tops[3], tops[0], west], wall);
        self.facet(&[tops[1], tops[2], east], wall);
        // The roof overhangs the walls.
        let middle = west.midpoint(east);
        for slope in [[tops[0], tops[1], east, west], [tops[2], tops[3], west, east]] {
            self.facet(
                &slope.map(|point| middle + (point - middle) * 1.16 + DVec3::Y * 0.002),
                roof,
            );
        }
    }

    /// Adds a tower of a radius and a height, under a pointed roof.
    pub fn tower(
        &mut self,
        at: [f64; 2],
        sides: usize,
        [radius, height]: [f64; 2],
        wall: Paint,
        roof: Paint,
    ) {
        self.lathe(at, sides, 0.0, &[(1.08 * radius, 0.0, wall), (radius, height, wall)]);
        self.lathe(
            at,
            sides,
            0.0,
            &[(1.3 * radius, 0.96 * height, roof), (0.0, height + 2.0 * radius, roof)],
        );
    }
}
