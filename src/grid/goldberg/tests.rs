//! Checks Goldberg grids against Voronoi diagrams that are computed from their centres alone.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::Goldberg;
use crate::grid::{CellIndex, Grid, Tiling};
use crate::world::Seed;

fn pairs_up_to(max_sum: u32) -> Vec<Goldberg> {
    let pairs = (1..=max_sum).flat_map(|m| (0..=max_sum - m).map(move |n| (m, n)));
    pairs.map(|(m, n)| Goldberg::new(m, n).unwrap()).collect()
}

/// The corners of a centre's Voronoi cell, anticlockwise, each with the site whose bisector starts there. A square
/// in the tangent plane is clipped by the bisector of each site, which the gnomonic projection keeps straight.
fn voronoi_cell(centre: DVec3, sites: impl Iterator<Item = (usize, DVec3)>) -> Vec<(DVec3, usize)> {
    let (right, up) = centre.any_orthonormal_pair();
    let point = |at: DVec2| centre + right * at.x + up * at.y;
    let square = [[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]];
    let mut polygon = square.map(|at| (DVec2::from(at), usize::MAX)).to_vec();
    for (index, site) in sites {
        let beyond = |at: DVec2| point(at).dot(site - centre);
        if polygon.iter().all(|&(at, _)| beyond(at) <= 0.0) {
            continue;
        }
        let mut clipped = Vec::new();
        for (k, &(from, label)) in polygon.iter().enumerate() {
            let to = polygon[(k + 1) % polygon.len()].0;
            let (from_beyond, to_beyond) = (beyond(from), beyond(to));
            clipped.extend((from_beyond <= 0.0).then_some((from, label)));
            if (from_beyond <= 0.0) != (to_beyond <= 0.0) {
                let crossing = from.lerp(to, from_beyond / (from_beyond - to_beyond));
                clipped.push((crossing, if from_beyond <= 0.0 { index } else { label }));
            }
        }
        polygon = clipped;
    }
    polygon.into_iter().map(|(at, label)| (point(at).normalize(), label)).collect()
}

fn assert_is_voronoi_diagram(grid: &Grid, name: Goldberg) {
    // Only sites within 2.5 spacings can shape a cell, and sorting by height finds those quickly.
    let mut sites: Vec<_> = grid.cells().map(|cell| (cell.index(), grid.point(cell))).collect();
    sites.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
    let reach = 2.5 * grid.spacing_rad();
    for cell in grid.cells() {
        let centre = grid.point(cell);
        let [start, end] = [centre.y - reach, centre.y + reach]
            .map(|y| sites.partition_point(|site| site.1.y < y));
        let near = sites[start..end].iter().copied().filter(|&(index, site)| {
            index != cell.index() && site.distance_squared(centre) < reach * reach
        });
        let expected = voronoi_cell(centre, near);
        let (around, corners) = (grid.around(cell), grid.cell_corners(cell));
        assert_eq!(expected.len(), around.len(), "{name} {cell:?}");
        let first = expected.iter().position(|&(_, site)| site == around[0].index()).unwrap();
        for k in 0..around.len() {
            let (corner, site) = expected[(first + k) % around.len()];
            assert!(
                site == around[k].index() && corner.distance(corners[k]) < 1e-9,
                "{name} {cell:?}"
            );
        }
    }
}

fn assert_is_closed(grid: &Grid, name: Goldberg) {
    assert_eq!(
        (grid.cell_count(), grid.all_corners().len()),
        (name.cell_count(), 2 * name.cell_count() - 4)
    );
    assert_eq!(grid.cells().filter(|&cell| grid.face(cell).len() == 5).count(), 12, "{name}");
    for cell in grid.cells() {
        let face = grid.face(cell);
        for (k, other) in grid.around(cell).into_iter().enumerate() {
            // The neighbour runs along the shared side in the opposite direction.
            let (back, other_face) = (grid.side_toward(other, cell).unwrap(), grid.face(other));
            let reversed = [other_face[(back + 1) % other_face.len()], other_face[back]];
            assert_eq!([face[k], face[(k + 1) % face.len()]], reversed, "{name} {cell:?}");
            assert!(grid.meeting_at(face[k]).contains(&cell), "{name} {cell:?}");
        }
    }
}

/// Asserts that the cells cover the sphere's area, and that the hexagons' areas are within 3% of each other.
fn assert_is_even(grid: &Grid, name: Goldberg) {
    let area = |cell: CellIndex| grid.area_km2(cell, 1.0);
    assert!(
        (grid.cells().map(area).sum::<f64>() - 4.0 * std::f64::consts::PI).abs() < 1e-8,
        "{name}"
    );
    let hexagons = grid.cells().filter(|&cell| grid.face(cell).len() == 6).map(area);
    let (min, max) =
        hexagons.fold((f64::MAX, 0.0), |(min, max), area| (area.min(min), area.max(max)));
    assert!(max / min <= 1.03, "{name}: {}", max / min);
}

#[test]
fn every_grid_up_to_a_sum_of_30_is_closed_even_and_the_voronoi_diagram_of_its_centres() {
    pairs_up_to(30).into_par_iter().for_each(|name| {
        let grid = Grid::goldberg(name);
        assert_is_closed(&grid, name);
        assert_is_even(&grid, name);
        assert_is_voronoi_diagram(&grid, name);
    });
}

#[test]
fn the_largest_grids_of_each_class_are_closed_and_even() {
    for (m, n) in [(331, 0), (191, 191), (330, 1), (110, 260), (100, 31)] {
        let name = Goldberg::new(m, n).unwrap();
        let grid = Grid::goldberg(name);
        assert_is_closed(&grid, name);
        assert_is_even(&grid, name);
    }
}

#[test]
fn each_pentagon_s_own_centre_is_in_it() {
    for name in pairs_up_to(12) {
        let grid = Grid::goldberg(name);
        for cell in grid.cells().filter(|&cell| grid.face(cell).len() == 5) {
            assert_eq!(
                [grid.holding(grid.point(cell)), grid.cell_at(grid.lat_lon(cell))],
                [Some(cell); 2],
                "{name}"
            );
        }
    }
}

#[test]
fn a_point_is_in_the_cell_with_the_nearest_centre() {
    for name in pairs_up_to(7).into_iter().chain([Goldberg::new(41, 17).unwrap()]) {
        let grid = Grid::goldberg(name);
        // Random points, and points just inside the corners of the first cells, which include two pentagons.
        let random = (0..400).map(|k| Seed::from(7).mix(k).direction());
        let in_corners = grid.cells().take(12).flat_map(|cell| {
            grid.cell_corners(cell).map(|corner| corner.lerp(grid.point(cell), 1e-6).normalize())
        });
        for point in random.chain(in_corners) {
            let distance = |cell: &CellIndex| grid.point(*cell).distance(point);
            let nearest = grid.cells().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(grid.holding(point), nearest, "{name} {point}");
        }
    }
}

#[test]
fn swapping_the_pair_mirrors_the_grid() {
    let [grid, mirror] =
        [(5, 2), (2, 5)].map(|(m, n)| Grid::goldberg(Goldberg::new(m, n).unwrap()));
    let has_centre_at =
        |grid: &Grid, point| grid.point(grid.holding(point).unwrap()).distance(point) < 1e-12;
    let centres = || grid.cells().map(|cell| grid.point(cell));
    assert!(centres().all(|centre| has_centre_at(&mirror, centre * DVec3::new(-1.0, 1.0, 1.0))));
    assert!(!centres().all(|centre| has_centre_at(&mirror, centre)));
}

#[test]
fn a_count_finds_the_nearest_grid_and_what_is_out_of_range_names_the_limits() {
    for (wish, count) in
        [(12, 12), (22, 12), (23, 32), (1000, 1002), (10_000, 9992), (1_100_000, 1_099_992)]
    {
        let found = Goldberg::nearest(wish).unwrap().cell_count();
        let counts = (0..340).flat_map(|m| (0..340).map(move |n| 10 * (m * m + m * n + n * n) + 2));
        let allowed = counts.filter(|count| (12..=Goldberg::MAX_CELLS).contains(count));
        assert_eq!(Some(found.abs_diff(wish)), allowed.map(|count| count.abs_diff(wish)).min());
        assert!(wish > 1000 || found == count, "{wish}");
    }
    assert_eq!(Goldberg::nearest_to_text(" 1,500 "), Goldberg::new(9, 5));
    let counts = ["11", "1100001", "-5", "", "1e3", "9,5", "99999999999999999999999"];
    let pairs = ["0,0", "332,0", "200,200", "-1,2", "3", "4294967295,4294967295", "1,2,3"];
    for error in counts.map(Goldberg::nearest_to_text).into_iter().chain(pairs.map(str::parse)) {
        assert!(error.unwrap_err().to_string().contains("from 12 to 1,100,000"));
    }
}
