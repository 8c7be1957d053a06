//! Tests that compare what the GPU draws with what the CPU computes.

mod growth;
mod loading;
mod picking;
mod picture;
mod shaders;
mod shadows;

use std::sync::Arc;

use glam::DVec2;

use super::planet::FragmentOutput;
use super::*;
use crate::board::BoardSource;
use crate::board::ReliefScale;
use crate::grid::{CellId, Goldberg, GridSpec, LatLon, Level, Region, RegionExtent};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::world::{Refinement, Settings, World};

/// An odd width, so that rows are padded when they are read back.
const SIZE_PX: [u32; 2] = [333, 240];

fn scene(planet: PlanetScene, [lat, lon, altitude]: [f64; 3]) -> Scene {
    let camera = Camera { altitude, ..Camera::default() }.over(LatLon::new(lat, lon).unwrap());
    let viewport = PlanetViewport { origin_px: [0, 0], size_px: SIZE_PX, pixels_per_point: 1.0 };
    Scene {
        game_map: None,
        planet,
        roads_and_buildings: None,
        camera,
        decorations: Decorations::default(),
        light: Light::default(),
        viewport,
        time_s: None,
    }
}

fn globe(world: &Arc<World>, level: u8, detail: Detail) -> PlanetScene {
    let source = TileSource::new(Arc::clone(world), Look::default());
    PlanetScene { detail, ..PlanetScene::globe(source, Level::clamped(level)) }
}

fn at_level(planet: &PlanetScene, level: u8) -> PlanetScene {
    PlanetScene { level: Level::clamped(level), ..planet.clone() }
}

/// The middle of the pixel with this index.
fn middle_of(pixel: usize) -> DVec2 {
    let width = SIZE_PX[0] as usize;
    DVec2::new((pixel % width) as f64, (pixel / width) as f64) + 0.5
}

fn world_on(refinement: Refinement, settings: Settings) -> Arc<World> {
    Arc::new(World::on_refinement(refinement, settings))
}

struct TestRenderer {
    gpu: Gpu,
    renderer: PlanetRenderer,
    world: Arc<World>,
}

impl TestRenderer {
    fn new(output: FragmentOutput) -> Self {
        let gpu = Gpu::headless().unwrap();
        let renderer = PlanetRenderer::with_output(
            &gpu,
            Canvas::FORMAT,
            output,
            RenderMode::Still,
            Quality::Auto,
        );
        Self { gpu, renderer, world: Arc::new(World::new(&Settings::default())) }
    }

    fn draw(&mut self, scene: &Scene) -> Vec<[u8; 4]> {
        let canvas = Canvas::new(&self.gpu, SIZE_PX).unwrap();
        let mut encoder = self.gpu.encoder("test frame");
        self.renderer.draw(&self.gpu, &mut encoder, &canvas.target, Some(scene));
        self.gpu.queue.submit([encoder.finish()]);
        canvas.read(&self.gpu).unwrap()
    }

    fn load_and_draw(&mut self, scene: &Scene) -> Vec<[u8; 4]> {
        self.renderer.load_all(&self.gpu, scene);
        self.draw(scene)
    }

    fn drawn_cells(&mut self, scene: &Scene) -> Vec<Option<CellId>> {
        let pixels = self.draw(scene);
        let cell = |id: u32| match &scene.planet.solid {
            Some(solid) => solid.board().stand_in(solid.grid().cell(id as usize).unwrap()),
            None => self.renderer.loader.tiles.cell_at([id & 0xffff, id >> 16]),
        };
        pixels.into_iter().map(|pixel| u32::from_le_bytes(pixel).checked_sub(1).map(cell)).collect()
    }
}
