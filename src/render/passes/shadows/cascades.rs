//! The squares of the sun's view that the shadow map covers. Each holds one slice of the camera's view.
//!
//! Positions are in [sun space](crate::render::passes::sun_space), in planet radii from the eye.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::render::CameraView;
use crate::render::passes::sun_space::sun_from_world;
use crate::render::sunlight::Sunlight;

pub(super) const COUNT: usize = 4;
/// The first two slices end at these multiples of the camera's range.
const NEAR_SLICE_RANGES: [f64; 2] = [0.58, 1.2];
/// The slices' sizes change in this many steps for each doubling of the range, and the sun's direction in steps of the
/// second value. Between steps the map's texels stay where they are on the ground, so shadows do not crawl.
const SIZE_STEPS: f64 = 4.0;
const DIRECTION_STEP: f64 = 1.0 / 1024.0;
/// A point reads the first cascade that has it within this fraction of the square's side from its middle.
pub(super) const USED_HALF_SIDE: f64 = 0.49;

/// A rectangle of sun space's x and y, around something that casts a shadow.
#[derive(Clone, Copy)]
pub(in crate::render) struct CasterBounds {
    middle: DVec2,
    half_size: DVec2,
}

#[derive(Clone, Copy)]
pub(super) struct Cascade {
    pub middle: DVec2,
    pub side: f64,
}

pub(in crate::render) struct Cascades {
    pub(super) sun_from_world: DMat3,
    /// From the nearest to the farthest.
    pub(super) squares: [Cascade; COUNT],
}

impl Cascades {
    /// `side_px` is the side of one cascade in the shadow map.
    pub fn new(view: &CameraView, sunlight: &Sunlight, side_px: u32) -> Self {
        let stepped = |direction: DVec3| (direction / DIRECTION_STEP).round().normalize();
        let zenith = view.world_from_view.x_axis.cross(view.up);
        let sun_from_world = sun_from_world(stepped(sunlight.to_sun), stepped(zenith));

        let [range, reach] = [view.range, sunlight.shadow_reach]
            .map(|length| ((length.log2() * SIZE_STEPS).ceil() / SIZE_STEPS).exp2());
        let [first, second] = NEAR_SLICE_RANGES.map(|ranges| ranges * range);
        let ends = [0.0, first, second, (second * reach).sqrt(), reach];
        let (to_corner, eye) =
            (view.size.length() / 2.0 / view.focal_length(), (sun_from_world * view.eye).xy());
        let square = |k: usize| {
            // The smallest ball around the slice.
            let (near, far) = (ends[k], ends[k + 1]);
            let depth = (near.midpoint(far) * (1.0 + to_corner * to_corner)).min(far);
            let side = (far - depth).hypot(far * to_corner) / USED_HALF_SIDE;
            let (middle, texel) = (
                (sun_from_world * view.world_from_view.z_axis).xy() * -depth,
                side / f64::from(side_px),
            );
            Cascade { middle: ((eye + middle) / texel).round() * texel - eye, side }
        };
        Self { sun_from_world, squares: std::array::from_fn(square) }
    }

    /// The bounds of balls with one radius, whose centres are relative to the eye.
    pub fn bounds(&self, centres: impl IntoIterator<Item = DVec3>, radius: f64) -> CasterBounds {
        let points = centres.into_iter().map(|centre| (self.sun_from_world * centre).xy());
        let (low, high) =
            points.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        CasterBounds { middle: low.midpoint(high), half_size: (high - low) / 2.0 + radius }
    }

    /// The cascades in which a caster's shadow can be read: those that it touches, up to the first that holds all of it.
    pub(super) fn showing(&self, bounds: CasterBounds) -> impl Iterator<Item = usize> {
        let distance = move |square: &Cascade, sign: f64| {
            ((bounds.middle - square.middle).abs() + sign * bounds.half_size).max_element()
                / square.side
        };
        // The margin leaves room for the next cascade's filter.
        let holder =
            self.squares.iter().position(|square| distance(square, 1.0) < USED_HALF_SIDE - 0.02);
        (0..holder.map_or(COUNT, |k| k + 1))
            .filter(move |&k| distance(&self.squares[k], -1.0) < 0.5)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::grid::LatLon;
    use crate::render::Camera;

    const SIDE_PX: u32 = 1024;

    fn fitted(lon_deg: f64) -> (CameraView, Cascades) {
        let camera = Camera { altitude: 0.002, tilt: 1.3, ..Camera::default() };
        let view = CameraView::new(
            camera.over(LatLon::new(20.0, lon_deg).unwrap()),
            DVec2::new(1600.0, 900.0),
        );
        let sunlight = Sunlight {
            lit_slope: view.up,
            to_sun: DVec3::new(0.6, 0.0, 0.8),
            sin_elevation: 0.5,
            colour: Vec3::ONE,
            slope_gain: 1.0,
            shadow_opacity: 1.0,
            shadow_reach: 11.0 * view.range,
        };
        (view, Cascades::new(&view, &sunlight, SIDE_PX))
    }

    #[test]
    fn every_point_in_reach_reads_a_cascade_that_its_casters_are_drawn_in() {
        let (view, cascades) = fitted(30.0);
        let half_picture = view.size / 2.0 / view.focal_length();
        let mut is_read = [false; COUNT];
        for step in 1..=110 {
            for corner in [DVec2::ZERO, DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0)] {
                let ray = view.world_from_view * (corner * half_picture).extend(-1.0);
                let point = ray * 0.1 * f64::from(step) * view.range;
                let at = (cascades.sun_from_world * point).xy();
                // The shader's rule. Rounding to whole texels moves a square by up to half of one.
                let holds = |square: &Cascade| {
                    (at - square.middle).abs().max_element() / square.side
                        < USED_HALF_SIDE + 0.5 / f64::from(SIDE_PX)
                };
                let read = cascades.squares.iter().position(holds).unwrap();
                let to_sun = cascades.sun_from_world.row(2);
                let caster = cascades.bounds([point + to_sun * view.range], 0.01 * view.range);
                assert!(cascades.showing(caster).any(|cascade| cascade == read), "{step} {corner}");
                is_read[read] = true;
            }
        }
        assert_eq!(is_read, [true; COUNT]);
    }

    #[test]
    fn a_small_pan_moves_each_cascade_by_whole_texels() {
        let [before, after] = [30.0, 30.002].map(|lon_deg| {
            let (view, cascades) = fitted(lon_deg);
            let eye = (cascades.sun_from_world * view.eye).xy();
            cascades.squares.map(|square| (eye + square.middle) * f64::from(SIDE_PX) / square.side)
        });
        assert!(before[0].distance(after[0]) >= 1.0);
        for shift in (0..COUNT).map(|k| after[k] - before[k]) {
            assert!(shift.distance(shift.round()) < 1e-4, "{shift}");
        }
    }
}
