//! The small globe in a sheet's margin that shows where a region is.

use glam::{DVec2, DVec3};

use crate::grid::{Level, north_at};
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::drawing::shapes::ring;
use crate::map::theme::{landscape, paper};
use crate::world::World;

/// The hemisphere around a region, in an orthographic projection onto the unit disc.
pub(super) struct Locator {
    /// The outlines of the land's cells, or `None` for a blank globe.
    land: Option<Vec<Vec<DVec2>>>,
    region_radius: f64,
}

impl Locator {
    pub fn new(world: Option<&World>, centre: DVec3, reach_rad: f64) -> Self {
        let land = world.map(|world| Self::land(world, centre));
        Self { land, region_radius: reach_rad.min(1.5).sin() }
    }

    fn land(world: &World, centre: DVec3) -> Vec<Vec<DVec2>> {
        let level = Level::DEFAULT;
        let north = north_at(centre);
        let mut reader = world.reader();
        let project = |point: DVec3| DVec2::new(point.dot(north.cross(centre)), -point.dot(north));
        let land = level.cells().filter(|&cell| {
            reader.sample(cell).point.dot(centre) > 0.0
                && !reader.sample(cell).ground.terrain.is_water()
        });
        land.map(|cell| cell.corner_points().into_iter().map(project).collect()).collect()
    }

    pub fn draw(&self, canvas: &mut Drawing, centre: DVec2, radius: f64) {
        let sea = if self.land.is_some() { landscape::DEPTH_BANDS[1].1 } else { paper::CREAM };
        canvas.scaled(centre, radius, |canvas| {
            canvas.fill(&ring(DVec2::ZERO, 1.0, 72), sea);
            for cell in self.land.iter().flatten() {
                canvas.fill(cell, paper::CREAM);
            }
            canvas.line(&ring(DVec2::ZERO, 1.0, 72), 0.018, paper::COAST);
            let region = ring(DVec2::ZERO, self.region_radius.max(0.06), 48);
            canvas.line(&region, 0.035, paper::ARMIES[1]);
        });
    }
}
