//! What the GPU draws, against what the CPU says is there.

use std::sync::Arc;

use glam::DVec2;

use super::frame::{Output, whole_shader};
use super::*;
use crate::grid::{CellId, LatLon, Level};
use crate::style::look::{Look, Style};
use crate::world::{Relief, Settings, World};

/// An odd width, so that rows are padded when they are read back.
const SIZE_PX: [u32; 2] = [333, 240];
/// A pixel this near a border may go to either side of it.
const SLACK_PX: f64 = 0.5;

fn scene(planet: PlanetScene, [lat, lon, altitude]: [f64; 3]) -> Scene {
    let camera = Camera { altitude, ..Camera::default() }.over(LatLon::new(lat, lon).unwrap());
    let viewport = Viewport { origin_px: [0, 0], size_px: SIZE_PX, pixels_per_point: 1.0 };
    Scene { planet, camera, decorations: Decorations::default(), viewport, time_s: None }
}

fn globe(world: &Arc<World>, level: u8) -> PlanetScene {
    PlanetScene { source: source(world), level: Level::clamped(level), solid: None }
}

fn source(world: &Arc<World>) -> TileSource {
    TileSource { world: Arc::clone(world), look: Look::default(), seen: None }
}

struct TestRenderer {
    gpu: Gpu,
    renderer: PlanetRenderer,
    world: Arc<World>,
}

impl TestRenderer {
    fn new(output: Output) -> Self {
        let gpu = Gpu::headless().unwrap();
        let renderer = PlanetRenderer::with_output(&gpu, Canvas::FORMAT, output);
        Self { gpu, renderer, world: Arc::new(World::new(&Settings::default())) }
    }

    fn draw(&mut self, scene: &Scene) -> Vec<[u8; 4]> {
        let canvas = Canvas::new(&self.gpu, SIZE_PX).unwrap();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&self.gpu, &mut encoder, &canvas.target, Some(scene));
        self.gpu.queue.submit([encoder.finish()]);
        canvas.read(&self.gpu).unwrap()
    }

    fn drawn_cells(&mut self, scene: &Scene) -> Vec<Option<CellId>> {
        let pixels = self.draw(scene);
        let cell = |id: u32| match scene.planet.solid {
            Some(_) => CellId::from_index(scene.planet.level, id.into()).unwrap(),
            None => self.renderer.atlas.cell_at([id & 0xffff, id >> 16]),
        };
        pixels.into_iter().map(|pixel| u32::from_le_bytes(pixel).checked_sub(1).map(cell)).collect()
    }

    /// Every pixel must show the cell picked there, or one picked within the slack; `least_exact` is
    /// the share that may not need the slack.
    fn assert_picks_match(&mut self, scene: &Scene, least_exact: f64) {
        self.renderer.load_all(&self.gpu, scene);
        let view = scene.camera_view();
        let drawn = self.drawn_cells(scene);
        let context = format!("level {}, {:?}", scene.planet.level, scene.camera);
        let mut exact = 0;
        for (k, &cell) in (0..).zip(&drawn) {
            let middle = DVec2::new(f64::from(k % SIZE_PX[0]), f64::from(k / SIZE_PX[0])) + 0.5;
            let picked = |x: i32, y: i32| {
                scene
                    .planet
                    .pick(&view, middle + DVec2::new(x.into(), y.into()) * (SLACK_PX / 12.0))
            };
            if picked(0, 0) == cell {
                exact += u32::from(cell.is_some());
                continue;
            }
            // At the limb the ground is seen edge on, and one pixel holds more cells than are sampled.
            let on_limb = cell.is_some()
                && [(-12, 0), (12, 0), (0, -12), (0, 12)]
                    .iter()
                    .any(|&(x, y)| picked(x, y).is_none());
            let centre =
                cell.and_then(|cell| view.project(scene.planet.raised(&view, cell.point())));
            let nearby = (-12..=12).any(|x| (-12..=12).any(|y| picked(x, y) == cell));
            assert!(
                nearby
                    || on_limb
                    || centre.is_some_and(|centre| centre.distance(middle) < SLACK_PX),
                "{middle} shows {cell:?}, picks {:?}; {context}",
                picked(0, 0)
            );
        }
        let share = f64::from(exact) / drawn.iter().flatten().count() as f64;
        assert!(share >= least_exact, "only {share} exact; {context}");
        assert!(drawn.iter().flatten().count() > drawn.len() / 4, "{context}");
    }
}

#[test]
fn every_shader_validates() {
    let globes = [(Style::Natural, false), (Style::Paper, true)].map(|(style, pentagons)| {
        globe::Variant::new(Look { style, ..Look::default() }, pentagons).shader()
    });
    for shader in [&*globes[0], &globes[1], halo::SHADER, solid::SHADER].map(whole_shader) {
        let module = naga::front::wgsl::parse_str(&shader)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&shader)));
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&module)
            .unwrap();
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_cell_picked_on_the_globe_is_the_cell_drawn() {
    let mut harness = TestRenderer::new(Output::Id);
    for level in 0..=16 {
        // Cells about a dozen pixels wide: over a pentagon, both poles, a seam and the date line.
        let near = (30.0 / f64::from(1 << level)).clamp(Camera::LOWEST, 2.7);
        for [lat, lon] in [[26.57, 0.0], [90.0, 0.0], [-90.0, 40.0], [0.0, 18.0], [-40.0, 180.0]] {
            harness
                .assert_picks_match(&scene(globe(&harness.world, level), [lat, lon, near]), 0.985);
        }
        harness.assert_picks_match(
            &scene(globe(&harness.world, level), [10.0, -70.0, (near / 20.0).max(Camera::LOWEST)]),
            0.995,
        );
        if level <= 7 {
            harness
                .assert_picks_match(&scene(globe(&harness.world, level), [20.0, 100.0, 2.7]), 0.75);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_cell_picked_on_the_solid_is_the_cell_drawn() {
    let mut harness = TestRenderer::new(Output::Id);
    for (level, relief, altitude) in
        [(0, 0.0, 2.7), (2, 200.0, 2.7), (4, 150.0, 2.7), (6, 60.0, 0.4)]
    {
        let planet = globe(&harness.world, level);
        let solid = SolidModel::new(
            &harness.world,
            planet.level,
            Relief::new(relief).unwrap(),
            Look::default(),
            || false,
        )
        .map(Arc::new);
        harness.assert_picks_match(
            &scene(PlanetScene { solid, ..planet }, [-5.0, 25.0, altitude]),
            0.99,
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_last_picture_stays_and_coarser_tiles_stand_in() {
    let mut harness = TestRenderer::new(Output::Id);
    let levels_drawn = |harness: &mut TestRenderer, scene: &Scene| {
        let levels =
            harness.drawn_cells(scene).into_iter().map(|cell| cell.expect("a hole").level().get());
        levels.collect::<std::collections::BTreeSet<u8>>().into_iter().collect::<Vec<u8>>()
    };
    harness.renderer.load_all(&harness.gpu, &scene(globe(&harness.world, 3), [0.0, 0.0, 0.2]));
    let finer = scene(globe(&harness.world, 9), [0.0, 0.0, 0.2]);
    assert!(harness.renderer.load(&harness.gpu, &finer).is_some());
    assert_eq!(levels_drawn(&mut harness, &finer), [3]);
    harness.renderer.load_all(&harness.gpu, &finer);
    assert_eq!(levels_drawn(&mut harness, &finer), [9]);
    let moved = scene(globe(&harness.world, 9), [0.0, 12.0, 0.2]);
    assert!(matches!(levels_drawn(&mut harness, &moved)[..], [6, .., 9]));
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_cell_has_its_own_colour_with_no_second_gamma_under_a_dark_sky() {
    let mut harness = TestRenderer::new(Output::Colour);
    let sea = Level::clamped(3)
        .cells()
        .find(|&cell| harness.world.ground(cell).terrain.is_water())
        .unwrap();
    let scene =
        scene(globe(&harness.world, 3), [sea.lat_lon().lat_deg(), sea.lat_lon().lon_deg(), 2.7]);
    harness.renderer.load_all(&harness.gpu, &scene);
    let pixels = harness.draw(&scene);
    assert_eq!(pixels[0][..3], crate::style::natural::SKY);
    let middle = pixels[(SIZE_PX[1] / 2 * SIZE_PX[0] + SIZE_PX[0] / 2) as usize];
    let own = crate::world::natural_colour(sea, &harness.world.ground(sea));
    assert!((0..3).all(|k| middle[k].abs_diff(own[k]) <= 5), "{middle:?} for {own:?}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_bounded_atlas_gives_old_worlds_slots_to_new_ones() {
    let mut harness = TestRenderer::new(Output::Id);
    // Each takes some 90 of the 961 slots.
    for seed in 1..=4 {
        let world = Arc::new(World::new(&Settings::default().with_seed(seed.into())));
        for lon in [0.0, 90.0, 180.0, 270.0] {
            let scene = scene(globe(&world, 12), [20.0, lon, 0.15]);
            harness.renderer.load_all(&harness.gpu, &scene);
            assert!(
                harness.drawn_cells(&scene).iter().step_by(7).all(|cell| cell
                    .unwrap()
                    .level()
                    .get()
                    == 12)
            );
        }
    }
    harness.assert_picks_match(&scene(globe(&harness.world, 9), [0.0, 0.0, Camera::LOWEST]), 0.995);
}

#[test]
fn tiles_agree_on_the_cells_that_they_share() {
    let world = Arc::new(World::new(&Settings::default().with_land_percent(90.0).unwrap()));
    let level = Level::clamped(8);
    let mut seen = std::collections::BTreeMap::new();
    for (diamond, place) in
        (0..10).flat_map(|diamond| (0..16).map(move |k| (diamond, [k % 4, k / 4])))
    {
        let tile = crate::grid::Tile { level, diamond, place };
        for (pos, texel) in tile.rect().positions().zip(tile_image::paint(&source(&world), tile)) {
            let texel = [texel[0], texel[1] & 0xff_ffff];
            assert_eq!(*seen.entry(pos.cell(level)).or_insert(texel), texel, "{pos:?}");
        }
    }
    assert_eq!(seen.len() as u64, level.cell_count());
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn tilted_ground_has_no_holes_and_shows_the_cell_that_is_picked() {
    let mut harness = TestRenderer::new(Output::Id);
    let world = Arc::new(World::new(
        &Settings::default().with_land_percent(100.0).unwrap().with_ruggedness(2.0).unwrap(),
    ));
    let views = [(9, 0.04, 1.35), (16, 0.0003, 1.35), (16, 0.0003, 0.5)];
    for ([lat, lon], (level, altitude, tilt)) in
        [[26.57, 0.0], [90.0, 0.0], [0.0, 18.0], [-40.0, 180.0]]
            .into_iter()
            .flat_map(|place| views.map(|view| (place, view)))
    {
        let mut scene = scene(globe(&world, level), [lat, lon, altitude]);
        (scene.camera.tilt, scene.camera.heading_rad) = (tilt, lon);
        harness.renderer.load_all(&harness.gpu, &scene);
        let view = scene.camera_view();
        let drawn = harness.drawn_cells(&scene);
        let width = SIZE_PX[0] as usize;
        assert!(view.eye.length() > scene.planet.radius_at(&view, view.eye.normalize()));
        // A hole is sky with ground above it and below it.
        assert!(
            !(width..drawn.len() - width).any(|k| drawn[k].is_none()
                && drawn[k - width].is_some()
                && drawn[k + width].is_some()),
            "{:?}",
            scene.camera
        );
        let near = (drawn.len() * 2 / 3..drawn.len()).step_by(97).map(|k| {
            (
                drawn[k].unwrap(),
                scene
                    .planet
                    .pick(&view, DVec2::new((k % width) as f64, (k / width) as f64) + 0.5)
                    .unwrap(),
            )
        });
        let matches: Vec<bool> =
            near.map(|(drawn, picked)| drawn == picked.at_level(drawn.level())).collect();
        assert!(
            matches.iter().filter(|&&same| same).count() * 10 > matches.len() * 8,
            "{:?}",
            scene.camera
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_change_of_level_cross_fades() {
    let mut harness = TestRenderer::new(Output::Colour);
    let mut picture = |level: u8, time_s: f64| {
        let scene =
            Scene { time_s: Some(time_s), ..scene(globe(&harness.world, level), [0.0, 0.0, 2.7]) };
        harness.renderer.load_all(&harness.gpu, &scene);
        harness.draw(&scene)
    };
    let [before, _, halfway, after] =
        [(1, 0.0), (4, 1.0), (4, 1.11), (4, 2.0)].map(|(level, time_s)| picture(level, time_s));
    assert!(
        before != after
            && (0..before.len())
                .all(|k| halfway[k][1].abs_diff(before[k][1].midpoint(after[k][1])) <= 2)
    );
}
