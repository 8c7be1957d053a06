//! Tests that shadows fall away from the sun, move with it, and are absent from above.

use glam::DVec3;

use super::*;
use crate::map::features::{MapArea, MapFeatures};
use crate::people::geometry::Cap;
use crate::people::{Building, BuildingKind};
use crate::render::sunlight::Sunlight;
use crate::world::{REFERENCE_RADIUS_M, Terrain};

fn tilted(planet: &PlanetScene, cell: CellId, range_m: f64, tilt_deg: f64, hour: f64) -> Scene {
    let place = [cell.lat_lon().lat_deg(), cell.lat_lon().lon_deg(), range_m / REFERENCE_RADIUS_M];
    let mut scene = scene(planet.clone(), place);
    scene.camera.tilt = tilt_deg.to_radians();
    scene.decorations.grid = false;
    scene.light.sun = Sun::at_hour(hour).unwrap();
    scene
}

/// The scene for an observer who sees the whole planet. It has no trees and no shadows, and is otherwise the same.
fn unshadowed(scene: &Scene) -> Scene {
    let mut plain = scene.clone();
    let all = VisibleCells { level: Level::MIN, cells: Level::MIN.cells().collect() };
    plain.planet.source.visible = Some(Arc::new(all));
    plain
}

/// For each pixel, whether it is clearly darker in the first picture.
fn darkened(picture: &[[u8; 4]], plain: &[[u8; 4]]) -> Vec<bool> {
    picture.iter().zip(plain).map(|(a, b)| f32::from(a[1]) < 0.93 * f32::from(b[1])).collect()
}

fn highest_peak(world: &World) -> CellId {
    Level::clamped(5).cells().max_by_key(|&cell| world.ground(cell).elevation_m as i32).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_ground_is_in_shadow_where_a_ray_to_the_sun_meets_a_mountain() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let (planet, peak) = (globe(&harness.world, 12, Detail::Full), highest_peak(&harness.world));
    for (hour, quality) in [(7.7, Quality::Full), (16.3, Quality::Low)] {
        let mut scene = tilted(&planet, peak, 20_000.0, 55.0, hour);
        scene.light.quality = quality;
        let plain = harness.load_and_draw(&unshadowed(&scene));
        let is_darker = darkened(&harness.load_and_draw(&scene), &plain);
        let view = scene.view_of(&planet);
        let to_sun = Sunlight::new(scene.light.sun, &view, &planet).to_sun;
        let is_blocked = |from: DVec3, raised_rad: f64| {
            let step = (to_sun + from.normalize() * raised_rad) * (150.0 / REFERENCE_RADIUS_M);
            let mut ray = (1..150).map(|k| from + step * f64::from(k));
            ray.any(|point| point.length() < planet.radius_at(&view, point.normalize()))
        };
        // The pixels that stay in shadow under a higher sun, and those that stay lit under a lower one.
        let (mut shaded, mut lit) = (Vec::new(), Vec::new());
        for k in (0..plain.len()).step_by(29) {
            let ground = planet.ground_at(&view, middle_of(k)).unwrap();
            shaded.extend(is_blocked(ground, 0.07).then_some(k));
            lit.extend((!is_blocked(ground, -0.07)).then_some(k));
        }
        let mean = |pixels: &[usize], value: &dyn Fn(usize) -> f64| {
            assert!(pixels.len() > 100, "only {} pixels at {hour}", pixels.len());
            pixels.iter().map(|&k| value(k)).sum::<f64>() / pixels.len() as f64
        };
        // A slope that faces well away from the sun is dark without any shadow.
        let brightest = mean(&lit, &|k| plain[k][1].into());
        let is_dark =
            |k: usize| f64::from(is_darker[k] || f64::from(plain[k][1]) < 0.65 * brightest);
        let [in_shade, in_sun] = [mean(&shaded, &is_dark), mean(&lit, &|k| is_darker[k].into())];
        // Shadows are looked up from above a slope, so they begin a little way behind a ridge.
        assert!(in_shade > 0.8 && in_sun < 0.03, "{in_shade} and {in_sun} at {hour}");
        assert!(mean(&shaded, &|k| is_darker[k].into()) > 0.3, "no cast shadows at {hour}");
        assert!(
            mean(&shaded, &|k| plain[k][1].into()) < 0.9 * brightest,
            "the slopes disagree at {hour}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_towers_shadow_goes_from_right_to_left_and_shortens_toward_noon() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let is_shallow = |cell: &CellId| {
        harness.world.ground(cell.at_level(Level::MAX)).terrain == Terrain::Shallows
    };
    let (planet, sea) = (
        globe(&harness.world, 16, Detail::Full),
        Level::clamped(3).cells().find(is_shallow).unwrap(),
    );
    let (point, size_m) = (sea.point(), [8.0, 8.0, 20.0]);
    let along = point.any_orthonormal_vector();
    let tower =
        Building { kind: BuildingKind::Tower, point, along, size_m, ground_m: 0.0, tint: 0.0 };
    let area = MapArea::new(Cap { middle: point, radius: 1e-4 }, 1e-7);
    let features =
        MapFeatures { area, lines: Vec::new(), buildings: vec![tower], labels: Vec::new() };
    let roads_and_buildings = Some(Arc::new(RoadsAndBuildings::new(&features, Style::Natural)));
    for quality in [Quality::Full, Quality::Low] {
        // How far the shadow's middle is to the right of the tower, in pixels.
        let [dawn, morning, evening] = [8.0, 10.0, 16.0].map(|hour| {
            let mut scene = tilted(&planet, sea, 300.0, 45.0, hour);
            (scene.roads_and_buildings, scene.light.quality) =
                (roads_and_buildings.clone(), quality);
            let plain = harness.load_and_draw(&unshadowed(&scene));
            let is_darker = darkened(&harness.load_and_draw(&scene), &plain);
            let xs =
                Vec::from_iter((0..plain.len()).filter(|&k| is_darker[k]).map(|k| middle_of(k).x));
            xs.iter().sum::<f64>() / xs.len() as f64 - f64::from(SIZE_PX[0]) / 2.0
        });
        assert!(dawn > morning + 10.0 && morning > 5.0, "{dawn}, {morning}");
        assert!((dawn + evening).abs() < 5.0, "{dawn}, {evening}");
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_shadows_of_trees_lie_on_the_side_away_from_the_sun() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    // A clump of trees on level grass.
    let cell = CellId::at(LatLon::new(-42.5466, 98.07).unwrap(), Level::MAX);
    let planet = globe(&harness.world, 16, Detail::Full);
    let [morning, evening] = [9.0, 15.0].map(|hour| {
        let scene = tilted(&planet, cell, 600.0, 55.0, hour);
        let plain = harness.load_and_draw(&unshadowed(&scene));
        darkened(&harness.load_and_draw(&scene), &plain)
    });
    // A tree darkens its pixels at both hours, and its shadow at only one. A shadow is about 30 pixels long.
    let pairs_with_morning_at = |offset: isize| {
        let is_pair = |&k: &usize| {
            let other = k.wrapping_add_signed(offset);
            evening[k] && !morning[k] && morning[other] && !evening[other]
        };
        (32..morning.len() - 32).filter(is_pair).count()
    };
    let [right, left] = [32, -32].map(pairs_with_morning_at);
    assert!(right > 100 && right > 5 * left, "{right} and {left}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_sun_does_not_change_a_view_from_above() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let (planet, peak) = (globe(&harness.world, 12, Detail::Full), highest_peak(&harness.world));
    let [dawn, dusk] = [7.0, 17.0].map(|hour| tilted(&planet, peak, 20_000.0, 0.0, hour));
    let picture = harness.load_and_draw(&dawn);
    assert!(picture == harness.load_and_draw(&dusk));
    assert!(!darkened(&picture, &harness.load_and_draw(&unshadowed(&dawn))).contains(&true));
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn automatic_quality_is_low_only_in_a_window_on_a_software_rasteriser() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let (planet, peak) = (globe(&harness.world, 12, Detail::Full), highest_peak(&harness.world));
    let mut scene = tilted(&planet, peak, 20_000.0, 55.0, 9.0);
    let mut draw = |harness: &mut TestRenderer, quality| {
        scene.light.quality = quality;
        harness.load_and_draw(&scene)
    };
    let [still, low, full] =
        [Quality::Auto, Quality::Low, Quality::Full].map(|quality| draw(&mut harness, quality));
    assert!(still == full && low != full);
    harness.renderer =
        PlanetRenderer::new(&harness.gpu, Canvas::FORMAT, RenderMode::Interactive, Quality::Auto);
    let expected = if harness.gpu.is_software() { low } else { full };
    assert!(draw(&mut harness, Quality::Auto) == expected);
}
