//! Tests that the cell picked at a pixel is the cell drawn there.

use super::*;

/// A pixel this near a border may go to either side of it.
const SLACK_PX: f64 = 0.5;

impl TestRenderer {
    /// Asserts that every pixel shows the cell picked there or within [`SLACK_PX`], and that at least the fraction
    /// `min_exact` of them needs no slack.
    fn assert_picks_match(&mut self, scene: &Scene, min_exact: f64) {
        self.renderer.load_all(&self.gpu, scene);
        let view = scene.view_of(&scene.planet);
        let drawn = self.drawn_cells(scene);
        let context = format!("level {}, {:?}", scene.planet.level, scene.camera);
        let mut exact = 0;
        for (k, &cell) in drawn.iter().enumerate() {
            let middle = middle_of(k);
            let picked = |x: i32, y: i32| {
                let offset = DVec2::new(x.into(), y.into()) * (SLACK_PX / 12.0);
                scene.planet.pick(&view, middle + offset)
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
                cell.and_then(|cell| view.project(scene.planet.raised(&view, cell.point())?));
            let nearby = (-12..=12).any(|x| (-12..=12).any(|y| picked(x, y) == cell));
            assert!(
                nearby
                    || on_limb
                    || centre.is_some_and(|centre| centre.distance(middle) < SLACK_PX),
                "{middle} shows {cell:?}, picks {:?}; {context}",
                picked(0, 0)
            );
        }
        let fraction = f64::from(exact) / drawn.iter().flatten().count() as f64;
        assert!(fraction >= min_exact, "only {fraction} exact; {context}");
        assert!(drawn.iter().flatten().count() > drawn.len() / 4, "{context}");
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_cell_picked_on_the_globe_is_the_cell_drawn() {
    let mut harness = TestRenderer::new(FragmentOutput::Id);
    let planet = globe(&harness.world, 0, Detail::Hexes);
    for level in 0..=16 {
        // Cells about a dozen pixels wide: over a pentagon, both poles, a seam and the date line.
        let near = (30.0 / f64::from(1 << level)).clamp(Camera::MIN_ALTITUDE, 2.7);
        for [lat, lon] in [[26.57, 0.0], [90.0, 0.0], [-90.0, 40.0], [0.0, 18.0], [-40.0, 180.0]] {
            harness.assert_picks_match(&scene(at_level(&planet, level), [lat, lon, near]), 0.985);
        }
        harness.assert_picks_match(
            &scene(
                at_level(&planet, level),
                [10.0, -70.0, (near / 20.0).max(Camera::MIN_ALTITUDE)],
            ),
            0.995,
        );
        if level <= 7 {
            harness.assert_picks_match(&scene(at_level(&planet, level), [20.0, 100.0, 2.7]), 0.75);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_cell_picked_on_the_solid_is_the_cell_drawn() {
    let mut harness = TestRenderer::new(FragmentOutput::Id);
    let world = Arc::clone(&harness.world);
    let solid = |spec: GridSpec, form: SolidForm| {
        let source = BoardSource::new(&world, None, &[]);
        let solid =
            SolidModel::new(&source, Default::default(), spec, form, Look::default(), || false);
        PlanetScene { solid: solid.map(Arc::new), ..globe(&world, 0, Detail::Hexes) }
    };
    let (level, count) = (
        |level| GridSpec::Level(Level::clamped(level)),
        |cells| GridSpec::Goldberg(Goldberg::nearest(cells).unwrap()),
    );
    for (spec, relief, altitude) in [
        (level(0), 0.0, 2.7),
        (level(2), 200.0, 2.7),
        (level(4), 150.0, 2.7),
        (level(6), 60.0, 0.4),
        (count(1500), 150.0, 2.7),
    ] {
        let planet = solid(spec, SolidForm::Prisms(ReliefScale::new(relief).unwrap()));
        harness.assert_picks_match(&scene(planet, [-5.0, 25.0, altitude]), 0.99);
    }

    // A ray meets a tile's full prism, so a few pixels in the bevels and the river channels go to the tile in front.
    let middle = CellId::at(harness.world.most_scenic_place(), Level::clamped(14));
    let slab = Region::new(middle, RegionExtent::Hexes([12, 9])).unwrap();
    for (spec, altitude, tilt) in [
        (count(100), 2.7, 0.0),
        (count(1500), 1.0, 0.8),
        (count(200_000), 0.1, 0.5),
        (GridSpec::Region(slab), 2.0 * slab.reach_rad(), 0.7),
    ] {
        let place = middle.lat_lon();
        let mut scene =
            scene(solid(spec, SolidForm::BoardGame), [place.lat_deg(), place.lon_deg(), altitude]);
        scene.camera.tilt = tilt;
        harness.renderer.load_all(&harness.gpu, &scene);
        let (view, drawn) = (scene.view_of(&scene.planet), harness.drawn_cells(&scene));
        let on_board =
            Vec::from_iter(drawn.into_iter().enumerate().filter(|(_, cell)| cell.is_some()));
        let matches = on_board
            .iter()
            .filter(|&&(k, cell)| scene.planet.pick(&view, middle_of(k)) == cell)
            .count();
        assert!(
            on_board.len() > 20_000 && matches * 100 > on_board.len() * 90,
            "{spec:?}: {matches} of {}",
            on_board.len()
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn tilted_ground_has_no_holes_and_99_pixels_in_100_pick_the_hex_drawn_there() {
    let mut harness = TestRenderer::new(FragmentOutput::Id);
    let rugged =
        Settings::default().with_land_percent(100.0).unwrap().with_ruggedness(2.0).unwrap();
    let places = [[26.57, 0.0], [90.0, 0.0], [0.0, 18.0], [-40.0, 180.0]];
    let views = [(9, 0.04, 1.35), (13, 0.003, 1.2), (16, 0.0003, 1.35), (16, 0.0003, 0.5)];
    for (refinement, detail) in [
        (Refinement::V2, Detail::Full),
        (Refinement::V2, Detail::Hexes),
        (Refinement::V1, Detail::Relief),
    ] {
        let planet = globe(&world_on(refinement, rugged.clone()), 0, detail);
        for ([lat, lon], (level, altitude, tilt)) in
            places.into_iter().flat_map(|place| views.map(|view| (place, view)))
        {
            let mut scene = scene(at_level(&planet, level), [lat, lon, altitude]);
            (scene.camera.tilt, scene.camera.heading_rad) = (tilt, lon);
            // Highlighting pentagons makes full detail read the hex texels, which the ids refer to.
            scene.decorations.pentagons = true;
            let context = format!("{refinement:?}, {detail:?}, level {level}, {:?}", scene.camera);
            harness.renderer.load_all(&harness.gpu, &scene);
            let (view, drawn) = (scene.view_of(&scene.planet), harness.drawn_cells(&scene));
            assert!(
                view.eye.length() > scene.planet.radius_at(&view, view.eye.normalize()),
                "{context}"
            );
            // A hole is sky with ground above it and below it.
            let width = SIZE_PX[0] as usize;
            let is_hole = |k: usize| {
                drawn[k].is_none() && drawn[k - width].is_some() && drawn[k + width].is_some()
            };
            assert!(!(width..drawn.len() - width).any(is_hole), "{context}");

            // Far away, the hexes that are drawn are coarser than the one that is picked, whose point they must hold.
            let is_picked = |k: usize, hex: CellId| match hex.level() == scene.planet.level {
                true => scene.planet.pick(&view, middle_of(k)) == Some(hex),
                false => (scene.planet.ground_at(&view, middle_of(k)))
                    .is_some_and(|point| CellId::holding(point.normalize(), hex.level()) == hex),
            };
            let ground =
                drawn.iter().enumerate().step_by(31).filter_map(|(k, hex)| Some((k, (*hex)?)));
            let matches: Vec<bool> = ground.map(|(k, hex)| is_picked(k, hex)).collect();
            let fraction =
                matches.iter().filter(|&&same| same).count() as f64 / matches.len() as f64;
            println!("{:.2}% of {} pixels: {context}", 100.0 * fraction, matches.len());
            assert!(matches.len() > 1000 && fraction >= 0.99, "{fraction}: {context}");
        }
    }
}
