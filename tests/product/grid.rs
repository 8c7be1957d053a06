//! The grid, against formulas and slow, obvious methods.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use hexorb::grid::{CellId, LatLon, Level, Mesh};
use proptest::prelude::*;

use crate::random::{any_cell, level, seeded};

fn centre(cell: CellId) -> DVec3 {
    cell.centre().into()
}

fn cell_at(point: DVec3, level: Level) -> CellId {
    CellId::at(LatLon::from_xyz(point.into()).unwrap(), level)
}

#[test]
fn level_0_is_a_regular_icosahedron_stood_on_a_vertex() {
    for cell in Level::MIN.cells() {
        assert!((centre(cell).length() - 1.0).abs() < 1e-15);
        for other in cell.neighbours() {
            assert!((centre(cell).dot(centre(other)) - 0.2_f64.sqrt()).abs() < 1e-15);
        }
    }
    let cells: Vec<CellId> = Level::MIN.cells().collect();
    assert_eq!([cells[0].centre(), cells[11].centre()], [[0.0, 1.0, 0.0], [0.0, -1.0, 0.0]]);
    assert_eq!(cells[1].lat_lon().to_string(), "26.57°N, 0.00°E");
    assert!(DVec3::from(LatLon::new(0.0, 90.0).unwrap().xyz()).distance(DVec3::X) < 1e-15);
}

#[test]
fn each_mesh_is_a_closed_outward_surface_with_twelve_pentagons() {
    for number in 0..=7 {
        let mesh = Mesh::new(level(number)).unwrap();
        assert_eq!(mesh.faces().len(), 10 * 4_usize.pow(number.into()) + 2);
        assert_eq!(mesh.faces().iter().filter(|face| face[4] == face[5]).count(), 12);
        let mut edges = BTreeSet::new();
        for (face, &centre) in mesh.faces().iter().zip(mesh.centres()) {
            for (a, b) in (0..6).map(|k| (face[k], face[(k + 1) % 6])).filter(|(a, b)| a != b) {
                assert!(edges.insert((a, b)), "an edge is run twice the same way");
                let [a, b] =
                    [a, b].map(|k| Vec3::from(mesh.corners()[k as usize]) - Vec3::from(centre));
                assert!(a.cross(b).dot(centre.into()) > 0.0, "a face is wound inward");
            }
        }
        assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))));
        assert_eq!(mesh.corners().len() + mesh.faces().len() - edges.len() / 2, 2);
    }
}

#[test]
fn the_mesh_holds_each_cells_own_centre_and_corners() {
    for number in [0, 1, 2, 6] {
        let mesh = Mesh::new(level(number)).unwrap();
        let close = |stored: [f32; 3], exact: [f64; 3]| {
            Vec3::from(stored).as_dvec3().distance(exact.into()) < 1e-7
        };
        for (k, cell) in level(number).cells().enumerate() {
            assert_eq!(cell.index(), k as u64);
            assert!(close(mesh.centres()[k], cell.centre()));
            for (corner, at) in cell.corners().into_iter().zip(mesh.faces()[k]) {
                assert!(close(mesh.corners()[at as usize], corner), "{cell}");
            }
        }
    }
    assert!(Mesh::new(level(12)).is_err());
}

#[test]
fn areas_sum_to_the_sphere_and_vary_as_expected() {
    for (number, ratio) in (0..).zip([1.0, 0.8852, 0.8422, 0.7634, 0.7417, 0.7361]) {
        let areas: Vec<f64> = level(number).cells().map(|cell| cell.area_km2(1.0)).collect();
        assert!((areas.iter().sum::<f64>() - 4.0 * PI).abs() < 1e-10);
        let found = areas.iter().copied().fold(f64::MAX, f64::min)
            / areas.iter().copied().fold(0.0, f64::max);
        assert!((found - ratio).abs() < 5e-5, "level {number}: {found}");
    }
}

#[test]
fn rings_are_the_cells_at_each_number_of_steps() {
    for start in level(2).cells() {
        let mut steps = BTreeMap::from([(start, 0)]);
        for step in 1..30 {
            for cell in steps.clone().keys().flat_map(|cell| cell.neighbours()) {
                steps.entry(cell).or_insert(step);
            }
        }
        let found: Vec<(CellId, i32)> = start
            .rings()
            .zip(0..)
            .flat_map(|(ring, k)| ring.into_iter().map(move |cell| (cell, k)))
            .collect();
        assert_eq!(found.len(), 162);
        assert_eq!(BTreeMap::from_iter(found), steps);
    }
}

#[test]
fn a_coarser_level_gives_the_nearest_cell_and_on_a_tie_the_lowest_id() {
    for number in 0..4 {
        let coarse: Vec<(CellId, DVec3)> =
            level(number).cells().map(|cell| (cell, centre(cell))).collect();
        for cell in level(4).cells() {
            let point = centre(cell);
            let nearest = coarse.iter().map(|(_, at)| at.distance(point)).fold(f64::MAX, f64::min);
            let expected =
                coarse.iter().find(|(_, at)| at.distance(point) < nearest + 1e-12).unwrap().0;
            assert_eq!(cell.at_level(level(number)), expected, "{cell}");
            assert_eq!(cell_at(point, level(number)), expected, "{cell}");
        }
    }
}

#[test]
fn bad_ids_and_places_are_refused() {
    for text in [
        "",
        "L",
        "L17-N",
        "L3-K-0-0",
        "L3-A-8-0",
        "L3-A--1-0",
        "L3-A-1",
        "L3-A-1-1-1",
        "7",
        "L3-é-1-1",
    ] {
        assert!(text.parse::<CellId>().is_err(), "{text}");
    }
    for bits in [u64::MAX, 17 << 36, 12 << 32, 3 << 36 | 1, 3 << 36 | 1 << 32 | 8, 1 << 44] {
        assert!(CellId::from_bits(bits).is_err(), "{bits:x}");
    }
    for text in ["91,0", "NaN,0", "0,inf", "0,400", "10", "-10S,5E", "10E,5N", "1,2,3"] {
        assert!(text.parse::<LatLon>().is_err(), "{text}");
    }
    assert!(CellId::from_index(level(0), 12).is_err() && LatLon::from_xyz([0.0; 3]).is_err());
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn ids_round_trip(cell in any_cell()) {
        prop_assert_eq!(cell.to_string().to_lowercase().parse(), Ok(cell));
        prop_assert_eq!(CellId::from_bits(cell.to_bits()), Ok(cell));
        prop_assert_eq!(CellId::from_index(cell.level(), cell.index()), Ok(cell));
        prop_assert_eq!(CellId::at(cell.lat_lon(), cell.level()), cell);
        prop_assert_eq!(cell.at_level(Level::MAX).centre(), cell.centre());
        prop_assert_eq!(cell.at_level(Level::MAX).at_level(cell.level()), cell);
    }

    #[test]
    fn neighbours_are_mutual_and_each_faces_its_side(cell in any_cell()) {
        let (neighbours, corners, middle) = (cell.neighbours(), cell.corners(), centre(cell));
        prop_assert_eq!(BTreeSet::from_iter(neighbours).len(), if cell.is_pentagon() { 5 } else { 6 });
        for (k, &other) in neighbours.iter().enumerate() {
            prop_assert!(other.neighbours().contains(&cell));
            let ends = [corners[k], corners[(k + 1) % corners.len()]].map(DVec3::from);
            prop_assert!((ends[0] - middle).cross(ends[1] - middle).dot(middle) > 0.0);
            for end in ends {
                prop_assert!((end.distance(middle) / end.distance(centre(other)) - 1.0).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn a_points_cell_has_the_nearest_centre(
        cell in any_cell(),
        side in 0..5_usize,
        along in 0.0..1.0,
        outward in prop_oneof![0.0..2.0, 0.98..1.02, 0.9999..1.0001],
    ) {
        let corners = cell.corners();
        let on_border = DVec3::from(corners[side]).lerp(corners[(side + 1) % corners.len()].into(), along);
        let point = centre(cell).lerp(on_border, outward).normalize();
        let found = centre(cell_at(point, cell.level())).distance(point);
        for other in cell.rings().take(3).flatten() {
            prop_assert!(found <= centre(other).distance(point) + 1e-14);
        }
    }

    #[test]
    fn a_point_between_two_cells_goes_to_the_lower_id(cell in any_cell(), side in 0..5_usize) {
        let other = cell.neighbours()[side];
        prop_assert_eq!(cell_at(centre(cell) + centre(other), cell.level()), cell.min(other));
    }
}
