//! Tests that compare what the GPU draws with what the CPU computes.

mod growth;
mod loading;
mod picking;
mod picture;
mod shadows;

use std::sync::Arc;

use glam::DVec2;

use super::gpu::wgsl::WgslStruct;
use super::passes::frame::FrameUniforms;
use super::passes::pipelines::PipelineKind;
use super::passes::shadows::ShadowUniforms;
use super::passes::solid::{SolidPipeline, SolidUniforms};
use super::passes::variant::GlobeVariant;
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

fn parse_shader(spec: PipelineSpec) -> naga::Module {
    let source = spec.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

#[test]
fn every_shader_validates() {
    use PipelineKind::*;
    let mut kinds =
        vec![Air, Stars, Lines, Houses, Trees, GroundShadows, HouseShadows, TreeShadows];
    for (paper, on) in [(false, false), (false, true), (true, true)] {
        kinds.extend([Detail::Hexes, Detail::Relief, Detail::Full].map(|detail| {
            let [outlines, tilted, grain, two_levels, land_use, growing] = [on; 6];
            let common =
                GlobeVariant { coastline: paper, ..GlobeVariant::common().next().unwrap() };
            Globe(GlobeVariant {
                paper,
                detail,
                outlines,
                tilted,
                grain,
                two_levels,
                land_use,
                growing,
                simple_cells: !paper && detail == Detail::Hexes,
                ..common
            })
        }));
    }
    let board = [false, true].map(|is_for_shadows| {
        [SolidPipeline::Tiles { is_for_shadows }, SolidPipeline::Pieces { is_for_shadows }]
    });
    let solids =
        board.into_iter().flatten().chain([SolidPipeline::Prisms]).map(SolidPipeline::spec);
    let both_ways = |kind: PipelineKind| {
        [kind.spec(None, QualityTier::Low), kind.spec(Some(4), QualityTier::Full)]
    };
    for spec in kinds.into_iter().flat_map(both_ways).chain(solids) {
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&parse_shader(spec))
            .unwrap();
    }
}

fn assert_same_layout<T: WgslStruct>(module: &naga::Module) {
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(T::NAME));
    let naga::TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!() };
    let offsets = Vec::from_iter(members.iter().map(|member| member.offset as usize));
    assert_eq!(offsets, Vec::from_iter(T::FIELDS.iter().map(|field| field.2)));
    assert_eq!(*span as usize, size_of::<T>());
}

#[test]
fn the_uniforms_have_the_same_layout_in_rust_and_wgsl() {
    let module = parse_shader(SolidPipeline::Prisms.spec());
    assert_same_layout::<FrameUniforms>(&module);
    assert_same_layout::<SolidUniforms>(&module);
    let module = parse_shader(PipelineKind::GroundShadows.spec(Some(1), QualityTier::Full));
    assert_same_layout::<ShadowUniforms>(&module);
}
