//! What the GPU draws, against what the CPU says is there.

mod loading;
mod picking;
mod picture;

use std::sync::Arc;

use glam::DVec2;

use super::passes::frame::{Output, whole_shader};
use super::passes::{houses, lines, sky, solid, trees, variant};
use super::*;
use crate::board::solid::Relief;
use crate::grid::{CellId, LatLon, Level};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::world::{Refinement, Settings, World};

/// An odd width, so that rows are padded when they are read back.
const SIZE_PX: [u32; 2] = [333, 240];

fn scene(planet: PlanetScene, [lat, lon, altitude]: [f64; 3]) -> Scene {
    let camera = Camera { altitude, ..Camera::default() }.over(LatLon::new(lat, lon).unwrap());
    let viewport = Viewport { origin_px: [0, 0], size_px: SIZE_PX, pixels_per_point: 1.0 };
    Scene {
        planet,
        works: None,
        camera,
        decorations: Decorations::default(),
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
    fn new(output: Output) -> Self {
        let gpu = Gpu::headless().unwrap();
        let renderer = PlanetRenderer::with_output(&gpu, Canvas::FORMAT, output, Pace::Still);
        Self { gpu, renderer, world: Arc::new(World::new(&Settings::default())) }
    }

    fn draw(&mut self, scene: &Scene) -> Vec<[u8; 4]> {
        let canvas = Canvas::new(&self.gpu, SIZE_PX).unwrap();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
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
        let cell = |id: u32| match scene.planet.solid {
            Some(_) => CellId::from_index(scene.planet.level, id.into()).unwrap(),
            None => self.renderer.loader.tiles.cell_at([id & 0xffff, id >> 16]),
        };
        pixels.into_iter().map(|pixel| u32::from_le_bytes(pixel).checked_sub(1).map(cell)).collect()
    }
}

#[test]
fn every_shader_validates() {
    let mut shaders = [trees::SHADER, sky::STARS_SHADER, solid::SHADER, lines::SHADER]
        .map(str::to_owned)
        .to_vec();
    for (style, on) in [(Style::Natural, false), (Style::Natural, true), (Style::Paper, true)] {
        let usual = variant::Variant::usual().next().unwrap();
        let on_paper = style == Style::Paper;
        let variant = |detail| variant::Variant {
            on_paper,
            coastline: on_paper,
            detail,
            pentagons: on,
            outline: on,
            tilted: on,
            close: on,
            two_levels: on,
            farmed: on,
            ..usual
        };
        shaders.extend(
            [Detail::Hexes, Detail::Relief, Detail::Full].map(|detail| variant(detail).shader()),
        );
        shaders.extend([sky::air_shader(style, on), houses::shader(style)]);
    }
    for shader in shaders.iter().map(|shader| whole_shader(shader)) {
        let module = naga::front::wgsl::parse_str(&shader)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&shader)));
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&module)
            .unwrap();
    }
}
