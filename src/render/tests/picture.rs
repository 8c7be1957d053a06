//! Tests that the colours of pixels agree with the world's ground.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::*;
use crate::grid::{LatticePos, midpoint};
use crate::render::lod::Lod;
use crate::world::Terrain;

/// Levels of the ground's cells, each with an altitude at which they are drawn. On the finest they are 20 pixels apart.
fn scales() -> [(Level, f64); 2] {
    let lod = Lod::new(&CameraView::new(
        Camera { altitude: 1.0, ..Camera::default() },
        SIZE_PX.map(f64::from).into(),
    ));
    [
        (Level::clamped(12), (lod.centre_level + lod.ground_offset - 11.98).exp2()),
        (Level::MAX, 3.4e-4),
    ]
}

pub(super) fn pixel_at(pixels: &[[u8; 4]], view: &CameraView, point: DVec3) -> Option<[u8; 4]> {
    let at =
        view.project(point).filter(|at| at.min_element() >= 0.0 && at.cmplt(view.size).all())?;
    Some(pixels[at.y as usize * SIZE_PX[0] as usize + at.x as usize])
}

/// Whether a pixel looks like water. No land but snow is this blue.
fn is_blue([red, _, blue, _]: [u8; 4]) -> bool {
    i32::from(blue) > i32::from(red) + 32
}

/// The cells along the warm parts of the seams between the northern diamonds and the southern.
fn seams(level: Level) -> impl Iterator<Item = Vec<CellId>> {
    (0..5).map(move |diamond| {
        (0..level.side()).map(|x| LatticePos { diamond, x, y: 0 }.cell(level)).collect()
    })
}

fn without_grid(planet: PlanetScene, cell: CellId, altitude: f64) -> Scene {
    let mut scene = scene(planet, [cell.lat_lon().lat_deg(), cell.lat_lon().lon_deg(), altitude]);
    scene.decorations.grid = false;
    scene
}

/// Counts of right and wrong pixels in each diamond.
#[derive(Debug, Default)]
struct PixelTally(BTreeMap<u8, [u32; 2]>);

impl PixelTally {
    fn add(&mut self, cell: CellId, is_right: bool) {
        self.0.entry(cell.lattice_pos().diamond).or_default()[usize::from(!is_right)] += 1;
    }

    fn assert_both_sides(&self, min_fraction: f64, context: &str) {
        let is_good = |[right, wrong]: &[u32; 2]| {
            *right >= 3 && f64::from(*right) >= min_fraction * f64::from(right + wrong)
        };
        assert!(self.0.len() >= 2 && self.0.values().all(is_good), "{context}: {self:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_cell_has_its_own_colour_with_no_second_gamma_under_a_dark_sky() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let sea = Level::clamped(3)
        .cells()
        .find(|&cell| !cell.is_pentagon() && harness.world.ground(cell).terrain.is_water())
        .unwrap();
    let place = [sea.lat_lon().lat_deg(), sea.lat_lon().lon_deg(), 2.7];
    let pixels = harness.load_and_draw(&scene(globe(&harness.world, 3, Detail::Auto), place));
    assert_eq!(pixels[0][..3], crate::map::theme::natural::SKY);
    let middle = pixels[(SIZE_PX[1] / 2 * SIZE_PX[0] + SIZE_PX[0] / 2) as usize];
    let expected = crate::world::natural_colour(sea, &harness.world.ground(sea));
    assert!((0..3).all(|k| middle[k].abs_diff(expected[k]) <= 5), "{middle:?} for {expected:?}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_coast_falls_between_land_and_water_on_both_sides_of_a_seam() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    for refinement in [Refinement::V1, Refinement::V2] {
        let world = world_on(refinement, Settings::default());
        let mut reader = world.reader();
        for (level, altitude) in scales() {
            let mut is_water = |cell: CellId| reader.ground(cell).terrain.is_water();
            // Bisect between a base cell of land and one of sea.
            let crosses_coast = |[a, b]: &[CellId; 2]| {
                let [a, b] = [a, b].map(|cell| world.ground(cell.at_level(level)));
                !a.terrain.is_water() && b.terrain.is_water() && b.elevation_m < 0.0
            };
            let ends = seams(Level::BASE)
                .find_map(|seam| seam.array_windows().copied().find(crosses_coast));
            let mut ends = ends.unwrap().map(|cell| cell.at_level(level));
            for _ in Level::BASE.get()..level.get() {
                let middle = CellId::holding(midpoint(ends[0].point(), ends[1].point()), level);
                ends[usize::from(is_water(middle))] = middle;
            }
            let scene = without_grid(globe(&world, 13, Detail::Full), ends[0], altitude);
            let (pixels, view) = (harness.load_and_draw(&scene), scene.view_of(&scene.planet));
            let mut tally = PixelTally::default();
            for cell in ends[0].rings().take(30).flatten() {
                let is_shore =
                    cell.neighbours().into_iter().any(|other| is_water(other) != is_water(cell));
                if let Some(pixel) = pixel_at(&pixels, &view, cell.point()).filter(|_| is_shore) {
                    tally.add(cell, is_blue(pixel) == is_water(cell));
                }
            }
            tally.assert_both_sides(0.9, &format!("{refinement:?}, level {level}"));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_river_runs_along_its_hexsides_and_nowhere_else_on_both_sides_of_a_seam() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    for refinement in [Refinement::V1, Refinement::V2] {
        let world = world_on(refinement, Settings::default());
        let mut reader = world.reader();
        for ((level, altitude), flows) in scales().into_iter().zip([1500.0..f64::MAX, 20.0..150.0])
        {
            let mut flows_of = |cell: CellId| {
                reader.rivers(cell).map(|river| river.map_or(0.0, |river| river.flow_m3s))
            };
            let is_inland =
                |cell: &CellId| world.ground(cell.at_level(Level::BASE)).elevation_m > 20.0;
            let middle = seams(level)
                .flatten()
                .filter(is_inland)
                .find(|&cell| flows_of(cell).iter().any(|flow| flows.contains(flow)))
                .unwrap();
            let scene = without_grid(globe(&world, 13, Detail::Full), middle, altitude);
            let (pixels, view) = (harness.load_and_draw(&scene), scene.view_of(&scene.planet));
            let (mut on_river, mut on_land) = (PixelTally::default(), PixelTally::default());
            for cell in middle.rings().take(30).flatten() {
                for (other, flow) in cell.neighbours().into_iter().zip(flows_of(cell)) {
                    // A river crosses the line between the two centres.
                    let point = |k: u8| cell.point().lerp(other.point(), f64::from(k) / 20.0);
                    let line = (1..20).map(|k| pixel_at(&pixels, &view, point(k)));
                    if let Some(line) =
                        line.collect::<Option<Vec<_>>>().filter(|_| flow >= flows.start)
                    {
                        on_river.add(cell, line.into_iter().any(is_blue));
                    }
                }
                let is_dry = cell.rings().take(2).flatten().all(|near| {
                    flows_of(near).iter().all(|&flow| flow == 0.0)
                        && !world.ground(near).terrain.is_water()
                });
                if let Some(pixel) = pixel_at(&pixels, &view, cell.point()).filter(|_| is_dry) {
                    on_land.add(cell, !is_blue(pixel));
                }
            }
            on_river.assert_both_sides(0.95, &format!("the river, {refinement:?}, level {level}"));
            on_land.assert_both_sides(0.99, &format!("the land, {refinement:?}, level {level}"));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_grid_and_the_big_hexes_are_drawn_on_their_borders_on_both_sides_of_a_seam() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let planet = globe(&harness.world, 0, Detail::Full);
    for (level, outline_level) in [(8, None), (16, None), (9, Some(7)), (16, Some(14))] {
        let border_level = Level::clamped(outline_level.unwrap_or(level));
        let middle = LatticePos { diamond: 0, x: border_level.side() / 3, y: 0 }.cell(border_level);
        let mut scene =
            without_grid(at_level(&planet, level), middle, 10.0 * border_level.spacing_rad());
        let plain = harness.load_and_draw(&scene);
        scene.planet.outline_level = outline_level.map(Level::clamped);
        scene.decorations.grid = outline_level.is_none();
        let (lined, view) = (harness.load_and_draw(&scene), scene.view_of(&scene.planet));
        let (mut on_border, mut inside) = (PixelTally::default(), PixelTally::default());
        for k in (0..plain.len()).step_by(3) {
            let point = view.sphere_at(middle_of(k), 1.0).unwrap();
            let cell = CellId::holding(point, border_level);
            let to_border = |other: CellId| -(other.point() - cell.point()).normalize().dot(point);
            let away_px = cell.neighbours().into_iter().map(to_border).fold(f64::MAX, f64::min)
                * view.focal_length()
                / view.range;
            let change = (0..3).map(|channel| plain[k][channel].abs_diff(lined[k][channel])).max();
            match away_px {
                ..0.3 => on_border.add(cell, change >= Some(6)),
                2.3.. => inside.add(cell, change <= Some(1)),
                _ => {}
            }
        }
        on_border.assert_both_sides(0.98, &format!("the border of level {border_level}"));
        inside.assert_both_sides(1.0, &format!("the inside of level {border_level}"));
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn only_full_detail_and_shading_vary_inside_a_hex() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let height_m = |cell: &CellId| harness.world.ground(*cell).elevation_m as i32;
    let peak = Level::clamped(5).cells().max_by_key(height_m).unwrap().at_level(Level::clamped(11));
    let planet = globe(&harness.world, 11, Detail::Auto);
    let mut colours_in_hex = |detail: Detail| {
        let scene = without_grid(PlanetScene { detail, ..planet.clone() }, peak, 0.004);
        let pixels = harness.load_and_draw(&scene);
        let near = (0..pixels.len())
            .filter(|&k| middle_of(k).distance(DVec2::from(SIZE_PX.map(f64::from)) / 2.0) < 15.0);
        // The sunlight varies across the sphere, and may change the lowest bits.
        near.map(|k| pixels[k].map(|channel| channel / 4)).collect::<BTreeSet<_>>().len()
    };
    let [hexes, relief, full] =
        [Detail::Hexes, Detail::Relief, Detail::Auto].map(&mut colours_in_hex);
    assert!(hexes <= 3 && relief > 15 && full > 15, "{hexes}, {relief}, {full}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn zooming_changes_the_picture_gradually() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let height_m = |cell: &CellId| harness.world.ground(*cell).elevation_m as i32;
    let peak = Level::clamped(5).cells().max_by_key(height_m).unwrap();
    let planet = globe(&harness.world, 11, Detail::Full);
    // Zoom through one doubling, in which one level of the ground replaces the next.
    let altitudes = (0..=60).map(|step| 0.02 * (f64::from(step) / 60.0).exp2());
    let scenes = altitudes.map(|altitude| without_grid(planet.clone(), peak, altitude));
    let pictures: Vec<_> = scenes.map(|scene| harness.load_and_draw(&scene)).collect();
    let middle: Vec<usize> = (0..pictures[0].len())
        .filter(|&k| middle_of(k).distance(DVec2::from(SIZE_PX.map(f64::from)) / 2.0) < 25.0)
        .collect();
    let change = |[a, b]: &[Vec<[u8; 4]>; 2]| {
        middle.iter().map(|&k| f64::from(a[k][1].abs_diff(b[k][1]))).sum::<f64>()
            / middle.len() as f64
    };
    let changes: Vec<f64> = pictures.array_windows().map(change).collect();
    let mean = changes.iter().sum::<f64>() / changes.len() as f64;
    assert!(mean > 0.1 && changes.iter().all(|&change| change < 2.0 * mean), "{changes:.1?}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn open_water_has_no_floes_beside_a_cold_shore() {
    let mut harness = TestRenderer::new(FragmentOutput::Colour);
    let world = Arc::clone(&harness.world);
    let terrain_at = |point: DVec3| world.ground(CellId::holding(point, Level::MAX)).terrain;
    let is_open_sea =
        |point: DVec3| terrain_at(point).is_water() && terrain_at(point) != Terrain::SeaIce;
    let tundra =
        Level::clamped(6).cells().filter(|&cell| world.ground(cell).terrain == Terrain::Tundra);
    let pairs = tundra.flat_map(|land| land.neighbours().into_iter().map(move |sea| [land, sea]));
    // The warmest such coast is far from any ice.
    let coasts = pairs.filter(|&[land, sea]| {
        world.ground(sea).terrain.is_water()
            && !terrain_at(land.point()).is_water()
            && is_open_sea(sea.point())
    });
    let warmest = coasts.max_by_key(|&[_, sea]| (100.0 * world.ground(sea).temperature_c) as i32);
    let [mut land, mut sea] = warmest.unwrap().map(CellId::point);
    for _ in 0..12 {
        let middle = (land + sea).normalize();
        *(if terrain_at(middle).is_water() { &mut sea } else { &mut land }) = middle;
    }
    let planet = globe(&world, 16, Detail::Full);
    let scene = without_grid(planet.clone(), CellId::holding(sea, Level::MAX), 3e-5);
    let (pixels, view) = (harness.load_and_draw(&scene), scene.view_of(&planet));
    let water = Vec::from_iter((0..pixels.len()).filter(|&k| {
        planet.ground_at(&view, middle_of(k)).is_some_and(|point| is_open_sea(point.normalize()))
    }));
    // Ice is white or pale blue. A beach has less blue, and water less red.
    let icy = water.iter().filter(|&&k| pixels[k][0] > 180 && pixels[k][2] > 200).count();
    assert!(water.len() > pixels.len() / 5 && icy == 0, "{icy} of {}", water.len());
}
