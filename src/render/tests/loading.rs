//! Tests of what is drawn while tiles load, and of which changes refine tiles again.

use super::*;

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_last_picture_stays_and_coarser_tiles_stand_in() {
    let mut harness = TestRenderer::new(FragmentOutput::Id);
    let planet = globe(&harness.world, 0, Detail::Hexes);
    let levels_drawn = |harness: &mut TestRenderer, scene: &Scene| {
        let levels =
            harness.drawn_cells(scene).into_iter().map(|cell| cell.expect("a hole").level().get());
        levels.collect::<std::collections::BTreeSet<u8>>().into_iter().collect::<Vec<u8>>()
    };
    harness.renderer.load_all(&harness.gpu, &scene(at_level(&planet, 3), [0.0, 0.0, 0.2]));
    let finer = scene(at_level(&planet, 9), [0.0, 0.0, 0.2]);
    assert!(harness.renderer.load(&harness.gpu, &finer).is_some());
    assert_eq!(levels_drawn(&mut harness, &finer), [3]);
    harness.renderer.load_all(&harness.gpu, &finer);
    assert_eq!(levels_drawn(&mut harness, &finer), [9]);
    let moved = scene(at_level(&planet, 9), [0.0, 12.0, 0.2]);
    assert!(matches!(levels_drawn(&mut harness, &moved)[..], [6, .., 9]));
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_bounded_cache_gives_old_worlds_slots_to_new_ones() {
    let mut harness = TestRenderer::new(FragmentOutput::Id);
    let mut refined = 0;
    for seed in 1..=3 {
        let world = Arc::new(World::new(&Settings::default().with_seed(seed.into())));
        let planet = globe(&world, 12, Detail::Hexes);
        for lon in [0.0, 90.0, 180.0, 270.0] {
            let scene = scene(planet.clone(), [20.0, lon, 0.15]);
            harness.renderer.load_all(&harness.gpu, &scene);
            let drawn = harness.drawn_cells(&scene);
            assert!(drawn.iter().step_by(7).all(|cell| cell.unwrap().level().get() == 12));
        }
        refined += planet.source.tiles_refined();
    }
    assert!(refined > 2 * harness.renderer.loader.tiles.slots(), "{refined}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_change_of_layer_cross_fades() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let mut planet = globe(&harness.world, 6, Detail::Hexes);
    let mut picture = |layer: Layer, time_s: f64| {
        planet.source.look.layer = layer;
        harness.load_and_draw(&Scene {
            time_s: Some(time_s),
            ..scene(planet.clone(), [0.0, 0.0, 2.7])
        })
    };
    let frames =
        [(Layer::Plates, 0.0), (Layer::Rain, 1.0), (Layer::Rain, 1.11), (Layer::Rain, 2.0)];
    let [before, _, halfway, after] = frames.map(|(layer, time_s)| picture(layer, time_s));
    assert!(
        before != after
            && (0..before.len())
                .all(|k| halfway[k][1].abs_diff(before[k][1].midpoint(after[k][1])) <= 2)
    );
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn another_style_layer_or_observer_refines_no_tile() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    for tilt in [0.0, 1.2] {
        let mut scene = scene(globe(&harness.world, 11, Detail::Full), [10.0, 20.0, 0.01]);
        scene.camera.tilt = tilt;
        let first = harness.load_and_draw(&scene);
        let refined = scene.planet.source.tiles_refined();
        let seen = Arc::new(VisibleCells { level: scene.planet.level, cells: Vec::new() });
        for (style, layer, seen) in [
            (Style::Paper, Layer::Terrain, None),
            (Style::Natural, Layer::Rain, None),
            (Style::Natural, Layer::Terrain, Some(seen)),
        ] {
            (scene.planet.source.look, scene.planet.source.visible) = (Look { style, layer }, seen);
            assert!(harness.load_and_draw(&scene) != first);
            assert_eq!(scene.planet.source.tiles_refined(), refined, "{style:?}, {layer:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn switching_between_a_tilted_view_and_the_players_flat_one_does_not_cross_fade() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let mut owners = scene(globe(&harness.world, 11, Detail::Full), [10.0, 20.0, 0.01]);
    owners.camera.tilt = 1.2;
    let mut players = owners.clone();
    let known = Arc::new(crate::people::Knowledge::new(owners.planet.level, Default::default()));
    players.planet.source.fog = Some(Fog { known, is_blank: true });
    let mut picture = |scene: &Scene, time_s: f64| {
        harness.load_and_draw(&Scene { time_s: Some(time_s), ..scene.clone() })
    };
    let tilted = picture(&owners, 0.0);
    let [changing, blank] = [1.0, 2.0].map(|time_s| picture(&players, time_s));
    assert!(changing == blank && blank != tilted);
    assert!(picture(&owners, 3.0) != blank);
}
