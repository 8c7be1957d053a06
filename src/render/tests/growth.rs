//! Tests of the coarse levels' pentagons, and of cells that grow out of coarser ones.

use glam::DVec3;

use super::picture::pixel_at;
use super::*;
use crate::map::theme::natural::PENTAGON;
use crate::render::transition::Transition;

const FROM_AFAR: [f64; 3] = [20.0, 30.0, 2.5];

fn is_close(a: [u8; 4], b: [u8; 4]) -> bool {
    (0..3).all(|k| a[k].abs_diff(b[k]) <= 3)
}

/// Draws `from`, and then `to` at ten frames a second for a second. Returns each picture.
fn film(harness: &mut TestRenderer, from: &PlanetScene, to: &PlanetScene) -> Vec<Vec<[u8; 4]>> {
    let frame = |frame: u8| {
        let mut scene = scene(if frame == 0 { from } else { to }.clone(), FROM_AFAR);
        (scene.decorations.grid, scene.time_s) = (false, Some(0.1 * f64::from(frame)));
        harness.load_and_draw(&scene)
    };
    (0..11).map(frame).collect()
}

/// The cells that level 2 adds to level 1, near the middle of the view.
fn added_cells(view: &CameraView) -> Vec<CellId> {
    let is_added =
        |cell: &CellId| cell.at_level(Level::clamped(1)).point().distance(cell.point()) > 0.01;
    let is_near = |cell: &CellId| cell.point().dot(view.eye.normalize()) > 0.85;
    Level::clamped(2).cells().filter(is_added).filter(is_near).collect()
}

/// Levels 1 and 2 in a layer whose colours differ from cell to cell, on the globe or as plain prisms.
fn two_levels(world: &Arc<World>, is_solid: bool) -> [PlanetScene; 2] {
    let mut planet = globe(world, 0, Detail::Hexes);
    planet.source.look.layer = Layer::Temperature;
    [1, 2].map(|level| {
        let (source, spec) =
            (BoardSource::new(world, None, &[]), GridSpec::Level(Level::clamped(level)));
        let form = SolidForm::Prisms(ReliefScale::default());
        let solid =
            SolidModel::new(&source, Default::default(), spec, form, planet.source.look, || false);
        PlanetScene { solid: solid.filter(|_| is_solid).map(Arc::new), ..at_level(&planet, level) }
    })
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn new_cells_swell_from_their_middles_and_shrink_back_into_them() {
    for is_solid in [false, true] {
        let mut harness = TestRenderer::new(FragmentOutput::Colour);
        let [coarse, fine] = two_levels(&harness.world, is_solid);
        let view = scene(fine.clone(), FROM_AFAR).view_of(&fine);
        let [growing, shrinking] =
            [[&coarse, &fine], [&fine, &coarse]].map(|[from, to]| film(&mut harness, from, to));
        let (of_coarse, of_fine) = (&growing[0], &growing[10]);
        assert!(*of_fine == shrinking[0] && *of_coarse == shrinking[10]);
        let cells = added_cells(&view);
        let near_corner =
            |cell: &CellId| cell.point().lerp(cell.corner_points()[0], 0.85).normalize();
        for halfway in [&growing[4], &shrinking[4]] {
            let has_fine_colour = |point: &DVec3| {
                let [now, last] =
                    [halfway, of_fine].map(|pixels| pixel_at(pixels, &view, *point).unwrap());
                is_close(now, last)
            };
            let middles = cells.iter().map(|cell| cell.point()).filter(has_fine_colour).count();
            let edges = cells.iter().map(near_corner).filter(has_fine_colour).count();
            assert!(
                cells.len() >= 6 && middles == cells.len() && 2 * edges < cells.len(),
                "solid: {is_solid}; {middles} and {edges} of {}",
                cells.len()
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn pentagons_are_marked_up_to_level_4_unless_the_grid_is_hidden() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    for (level, has_grid) in (0..=5).flat_map(|level| [(level, true), (level, false)]) {
        let pentagon = Level::clamped(level).pentagons().nth(1).unwrap();
        let place = [pentagon.lat_lon().lat_deg(), pentagon.lat_lon().lon_deg(), 1.5];
        let mut scene = scene(globe(&harness.world, level, Detail::Auto), place);
        scene.decorations.grid = has_grid;
        let pixel = pixel_at(
            &harness.load_and_draw(&scene),
            &scene.view_of(&scene.planet),
            pentagon.point(),
        )
        .unwrap();
        let is_marked = (0..3).all(|k| pixel[k].abs_diff(PENTAGON[k]) <= 12);
        assert_eq!(is_marked, has_grid && level <= 4, "level {level}: {pixel:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_second_change_of_level_hurries_the_first_growth_and_then_has_its_own() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let planet = globe(&harness.world, 0, Detail::Auto);
    // At fifty frames a second: the level on screen and the size of its new cells.
    let frames = Vec::from_iter((0..60).map(|frame| {
        let level = [4, 5, 6][usize::from(frame > 0) + usize::from(frame > 8)];
        let scene = scene(at_level(&planet, level), FROM_AFAR);
        harness
            .renderer
            .load_all(&harness.gpu, &Scene { time_s: Some(0.02 * f64::from(frame)), ..scene });
        (harness.renderer.shown().unwrap().level.get(), harness.renderer.loader.growth())
    }));
    let sizes = |level: u8| {
        Vec::from_iter(frames.iter().filter(|frame| frame.0 == level).map(|frame| frame.1))
    };
    for sizes in [sizes(5), sizes(6)] {
        let is_gradual = sizes.windows(2).all(|pair| (0.0..0.2).contains(&(pair[1] - pair[0])));
        assert!(is_gradual && sizes[0] == 0.0 && sizes[sizes.len() - 1] > 0.9, "{sizes:?}");
    }
    assert!(sizes(5).len() < 18, "a growth that is not hurried takes 35 frames");
}

#[test]
fn cells_grow_only_when_the_level_changes_under_a_still_camera() {
    let planet = globe(&Arc::new(World::new(&Settings::default())), 5, Detail::Auto);
    let grows = |new: &PlanetScene, is_moving: bool| {
        Transition::between(&planet, new, is_moving).unwrap().is_growth()
    };
    let mut on_paper = at_level(&planet, 6);
    on_paper.source.look.style = Style::Paper;
    assert!([2, 4, 6, 9].into_iter().all(|level| grows(&at_level(&planet, level), false)));
    assert!(
        !grows(&at_level(&planet, 6), true) && !grows(&planet, false) && !grows(&on_paper, false)
    );
}
