//! The cell summaries and the board game's model, on every kind of grid.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use glam::{DVec3, Vec3};
use hexorb::board::{BoardModel, CellSummary, Cover, GameBoard, Relief};
use hexorb::grid::{CellId, CellIndex, CellSet, Goldberg, Grid};
use hexorb::people::{People, PlaceKind};
use hexorb::world::{Settings, World};

use crate::random::level;
use crate::world::WORLD;

static PEOPLE: LazyLock<People> = LazyLock::new(|| People::new(&WORLD, 1.0).unwrap());

fn goldberg(cells: usize) -> Grid {
    Grid::goldberg(Goldberg::nearest(cells).unwrap())
}

fn board(grid: Grid) -> GameBoard {
    GameBoard::new(&WORLD, Some(&PEOPLE), grid).unwrap()
}

fn summaries(board: &GameBoard) -> impl Iterator<Item = CellSummary<'_>> {
    board.grid().cells().map(|cell| board.summary(cell))
}

/// The cell of a level that holds the largest city.
fn capital(number: u8) -> CellId {
    let planet = board(goldberg(100_000));
    let (cell, _) = planet.places().max_by_key(|(_, place)| place.population()).unwrap();
    CellId::at(planet.grid().lat_lon(cell), level(number))
}

fn region(middle: CellId, rings: u32) -> GameBoard {
    board(Grid::of_cells(CellSet::rings(middle, rings).unwrap()).unwrap())
}

#[test]
fn every_count_keeps_the_land_s_share_and_gains_detail_above_200_cells() {
    let other =
        World::new(&Settings::default().with_seed(7.into()).with_land_percent(55.0).unwrap());
    for world in [&*WORLD, &other] {
        let is_land = |cell: &CellId| !world.ground(*cell).terrain.is_water();
        let area_of_land: f64 =
            level(7).cells().filter(is_land).map(|cell| cell.area_km2(1.0)).sum();
        for cells in [32, 42, 92, 192, 212, 500, 1000, 1500, 10_000, 100_000] {
            let board = GameBoard::new(world, None, goldberg(cells)).unwrap();
            let land = Vec::from_iter(
                board.grid().cells().filter(|&cell| !board.summary(cell).is_water()),
            );
            let area: f64 = land.iter().map(|&cell| board.grid().area_km2(cell, 1.0)).sum();
            let points_apart = 100.0 * (area - area_of_land).abs() / (4.0 * std::f64::consts::PI);
            assert!(points_apart <= 2.0, "{cells} cells: {points_apart}");

            let kinds =
                BTreeSet::from_iter(summaries(&board).map(|cell| (cell.relief, cell.cover)));
            let beside_rivers =
                summaries(&board).filter(|cell| cell.river_sides().count() > 0).count();
            if cells <= 200 {
                assert_eq!(kinds, [(Relief::Flat, Cover::Open), (Relief::Flat, Cover::Sea)].into());
                assert_eq!(beside_rivers, 0);
            } else {
                assert!(
                    kinds.len() >= 8 && 10 * beside_rivers >= land.len(),
                    "{cells} cells: {beside_rivers}, {kinds:?}"
                );
            }
        }
    }
}

#[test]
fn rivers_run_downhill_without_a_break_until_they_reach_water() {
    let levels = [3, 4].map(|number| Grid::of_cells(CellSet::planet(level(number))).unwrap());
    for grid in [212, 1000, 1512, 10_000, 100_000].map(goldberg).into_iter().chain(levels) {
        let board = GameBoard::new(&WORLD, None, grid).unwrap();
        let (grid, mut outflows, mut shore) = (board.grid(), BTreeMap::new(), BTreeSet::new());
        for cell in grid.cells() {
            let (summary, corners) = (
                board.summary(cell),
                Vec::from_iter(grid.corners(cell).iter().map(|corner| corner.map(f64::to_bits))),
            );
            shore.extend(corners.iter().copied().filter(|_| summary.is_water()));
            for side in summary.river_sides() {
                let (river, other) =
                    (summary.sides[side].river.unwrap(), grid.across_sides(cell)[side].unwrap());
                let opposite = board.summary(other).sides[grid.side_toward(other, cell).unwrap()]
                    .river
                    .unwrap();
                assert!(!summary.is_water() && opposite.is_anticlockwise != river.is_anticlockwise);
                if river.is_anticlockwise {
                    let earlier = outflows
                        .insert(corners[side], (corners[(side + 1) % corners.len()], river));
                    assert!(earlier.is_none(), "{grid:?}: a river forks");
                }
            }
        }
        assert!(outflows.len() > grid.cell_count() / 100, "{grid:?}");
        for &(end, river) in outflows.values() {
            let onward = std::iter::successors(Some(end), |corner| Some(outflows.get(corner)?.0));
            assert!(
                shore.contains(&onward.take(outflows.len() + 1).last().unwrap()),
                "{grid:?}: a river ends inland"
            );
            let is_downstream = |next: &hexorb::board::SideRiver| {
                next.surface_m <= river.surface_m && next.flow_m3s >= river.flow_m3s
            };
            assert!(outflows.get(&end).is_none_or(|(_, next)| is_downstream(next)), "{grid:?}");
        }
    }
}

#[test]
fn roads_join_their_towns_and_keep_to_land() {
    for cells in [252, 1000, 1512, 10_000] {
        let board = board(goldberg(cells));
        let grid = board.grid();
        let by_road = |from: CellIndex, to: CellIndex| {
            board.summary(from).sides[grid.side_toward(from, to).unwrap()].road.map(|_| 1.0)
        };
        for cell in grid.cells() {
            let summary = board.summary(cell);
            assert!(
                summary.realm.is_some()
                    || summary.place.is_none_or(|place| place.kind() != PlaceKind::Capital)
            );
            assert!(
                grid.neighbours(cell).all(|other| by_road(cell, other) == by_road(other, cell))
            );
            assert!(
                !summary.is_water()
                    || (summary.place.is_none() && summary.road_sides().count() == 0)
            );
            assert!(
                summary.road_sides().count() != 1 || summary.place.is_some(),
                "{cells} cells: a road ends at {cell:?}"
            );
        }
        let reaches_another =
            |town: CellIndex, cost: &dyn Fn(CellIndex, CellIndex) -> Option<f64>| {
                let reached = grid.movement_range(town, f64::INFINITY, cost).unwrap();
                reached[1..].iter().any(|&(cell, _)| board.summary(cell).place.is_some())
            };
        let by_land = |_, to: CellIndex| (!board.summary(to).is_water()).then_some(1.0);
        let (joined, roadless): (Vec<_>, Vec<_>) = board
            .places()
            .map(|(town, _)| town)
            .partition(|&town| board.summary(town).road_sides().count() > 0);
        assert!(
            joined.len() >= 4 && joined.iter().all(|&town| reaches_another(town, &by_road)),
            "{cells} cells"
        );
        // A town with no road is alone on its island, unless it lies far out in the wilds.
        let remote = roadless.iter().filter(|&&town| reaches_another(town, &by_land)).count();
        assert!(50 * remote <= joined.len(), "{cells} cells: {remote} of {}", joined.len());
        let land = summaries(&board).filter(|cell| !cell.is_water()).count();
        assert!((land / 11..=land / 6).contains(&board.places().count()), "{cells} cells");
    }
}

#[test]
fn a_summary_does_not_depend_on_the_region_s_bounds() {
    for middle in [5, 8, 10, 13].map(capital) {
        let large = region(middle, 14);
        let ids =
            Vec::from_iter(large.grid().cells().map(|cell| large.grid().cell_id(cell).unwrap()));
        assert!(
            large.places().count() > 0
                && summaries(&large).any(|cell| cell.road_sides().count() > 0)
        );
        for (off_centre, rings) in [(middle.rings().nth(8).unwrap()[3], 5), (middle, 0)] {
            let small = region(off_centre, rings);
            for cell in small.grid().cells() {
                let index =
                    ids.iter().position(|&id| Some(id) == small.grid().cell_id(cell)).unwrap();
                assert_eq!(
                    small.summary(cell),
                    large.summary(large.grid().cell(index).unwrap()),
                    "{}",
                    ids[index]
                );
            }
        }
    }
}

#[test]
fn a_level_s_summaries_keep_its_ground_and_thin_its_villages() {
    let board = region(capital(10), 14);
    let grid = board.grid();
    assert!(
        grid.cells()
            .all(|cell| board.summary(cell).ground == WORLD.ground(grid.cell_id(cell).unwrap()))
    );
    let land = summaries(&board).filter(|cell| !cell.is_water()).count();
    let places = board.places().count();
    assert!((land / 14..=land / 5).contains(&places), "{places} places in {land} hexes");
    assert!(board.places().any(|(_, place)| place.kind() == PlaceKind::Village));
    assert!(summaries(&board).any(|cell| cell.cover == Cover::Farmland));
}

#[test]
fn the_mesh_faces_outward_and_a_ray_finds_the_cell_whose_triangle_it_meets_first() {
    for board in [board(goldberg(12)), board(goldberg(500)), region(capital(10), 6)] {
        let (model, is_slab) = (BoardModel::new(&board), board.grid().as_cells().is_some());
        let mesh = model.mesh();
        assert!(mesh.indices.len() / 3 < 400 * board.grid().cell_count());
        let corners = |mesh: &hexorb::board::MeshBuffers, triangle: &[u32]| {
            [0, 1, 2].map(|k| Vec3::from(mesh.positions[triangle[k] as usize]).as_dvec3())
        };
        for triangle in mesh.indices.chunks(3) {
            let ([a, b, c], normal) =
                (corners(&mesh, triangle), Vec3::from(mesh.normals[triangle[0] as usize]));
            assert!(
                normal.is_normalized() && (b - a).cross(c - a).dot(normal.as_dvec3()) >= 0.0,
                "{board:?}"
            );
        }
        let (tiles, mut agreed) = (model.tiles(), 0);
        let targets =
            Vec::from_iter(board.grid().cells().step_by(1 + board.grid().cell_count() / 100));
        for &cell in &targets {
            let top = Vec3::from(model.top(cell)).as_dvec3();
            let slant = if is_slab {
                DVec3::new(4e4, 2e4, 1e4)
            } else {
                top + 1.5 * top.any_orthonormal_vector()
            };
            let (origin, direction) = (top + slant, -slant.normalize());
            // Möller and Trumbore's test, on every triangle.
            let distance_to = |triangle: &[u32]| {
                let [a, b, c] = corners(&tiles, triangle);
                let (across, up) = (direction.cross(c - a), (origin - a).cross(b - a));
                let [u, v, distance] =
                    [(origin - a).dot(across), direction.dot(up), (c - a).dot(up)]
                        .map(|x| x / (b - a).dot(across));
                (u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9)
                    .then_some((distance, tiles.cells[triangle[0] as usize] as usize))
            };
            let first = tiles
                .indices
                .chunks(3)
                .filter_map(distance_to)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap();
            let hit = model.hit(origin.as_vec3().into(), direction.as_vec3().into()).unwrap();
            agreed += usize::from(hit.cell.index() == first.1);
        }
        // A ray that grazes a bevel passes the tile, but meets the cell's prism.
        assert!(100 * agreed >= 95 * targets.len(), "{board:?}: {agreed} of {}", targets.len());
    }
}
