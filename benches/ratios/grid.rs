//! The grid against other hex sphere libraries.

use std::hint::black_box;
use std::num::NonZero;

use hexorb::grid::{CellId, LatLon, Level, Mesh};
use subsphere::prelude::*;

use crate::child;
use crate::race::{Target, race, random_numbers, report, seconds};

const LEVEL_9_CELLS: usize = 2_621_442;
const SAMPLES: usize = 100_000;
const HEXASPHERE: &str = "`hexasphere`";

/// Latitudes and longitudes, spread evenly over the sphere.
pub fn random_places() -> Vec<[f64; 2]> {
    let mut random = random_numbers();
    (0..SAMPLES)
        .map(|_| [(2.0 * random() - 1.0).asin().to_degrees(), 360.0 * random() - 180.0])
        .collect()
}

pub fn run() {
    mesh();
    let places = random_places();
    let our_cell =
        |&[lat, lon]: &[f64; 2]| CellId::at(LatLon::new(lat, lon).unwrap(), black_box(Level::MAX));
    let their_cell = |&[lat, lon]: &[f64; 2]| {
        h3o::LatLng::new(lat, lon).unwrap().to_cell(black_box(h3o::Resolution::Ten))
    };
    let [ours, theirs] =
        race(15, [&mut || each(&places, our_cell), &mut || each(&places, their_cell)]);
    report(
        "point to cell, level 16",
        ours,
        "`h3o`, resolution 10",
        theirs,
        Target::TimesFaster(3.0),
    );

    let cells = (places.iter().map(our_cell).collect(), places.iter().map(their_cell).collect());
    neighbours("a cell's neighbours", cells, Target::TimesFaster(5.0));
    let pentagons = (
        Level::MAX.pentagons().collect::<Vec<_>>().repeat(1000),
        h3o::Resolution::Ten.pentagons().collect::<Vec<_>>().repeat(1000),
    );
    neighbours("a pentagon's neighbours", pentagons, Target::None);
}

/// The mean seconds that `work` takes for one item.
pub fn each<T, U>(items: &[T], work: impl Fn(&T) -> U) -> f64 {
    seconds(|| items.iter().for_each(|item| drop(black_box(work(item))))) / items.len() as f64
}

fn neighbours(
    work: &str,
    (our_cells, their_cells): (Vec<CellId>, Vec<h3o::CellIndex>),
    target: Target,
) {
    // h3o's fast ring gives up at a pentagon, and the general one takes over.
    let their_ring = |cell: &h3o::CellIndex| {
        let fast = cell
            .grid_ring_fast(1)
            .try_fold(0, |sum, other| Some(sum ^ u64::from(black_box(other?))));
        fast.unwrap_or_else(|| cell.grid_ring::<Vec<_>>(1).len() as u64)
    };
    let our_ring = |cell: &CellId| {
        cell.neighbours().into_iter().fold(0, |sum, other| sum ^ black_box(other).to_bits())
    };
    let [ours, theirs] =
        race(15, [&mut || each(&our_cells, our_ring), &mut || each(&their_cells, their_ring)]);
    report(work, ours, "`h3o`, ring of 1", theirs, target);
}

fn our_mesh() -> Mesh {
    Mesh::new(Level::new(9).unwrap()).unwrap()
}

fn mesh() {
    let [ours, peers @ ..] = race(
        5,
        [
            &mut || seconds(our_mesh),
            &mut || seconds(hexasphere_dual),
            &mut || seconds(hexglobe_dual),
            &mut || seconds(subsphere_dual),
        ],
    );
    let rivals = [(HEXASPHERE, 10.0), ("`hexglobe`", 6.0), ("`subsphere`", 6.0)];
    for ((name, min_times), theirs) in rivals.into_iter().zip(peers) {
        let work = "level 9's centres, corners and faces, on all cores";
        report(work, ours, name, theirs, Target::TimesFaster(min_times));
    }
    child::report_on_one_core("mesh-on-one-core");
}

pub fn mesh_on_one_core() {
    let [ours, theirs] = race(5, [&mut || seconds(our_mesh), &mut || seconds(hexasphere_dual)]);
    report("the same on one core", ours, HEXASPHERE, theirs, Target::None);
}

/// The cheapest dual mesh that `hexasphere`'s output allows: a centroid for each triangle, and the adjacency for faces.
fn hexasphere_dual() -> impl Sized {
    let sphere = hexasphere::shapes::IcoSphere::new(511, |_| ());
    let (points, indices) = (sphere.raw_points(), sphere.get_all_indices());
    assert_eq!(points.len(), LEVEL_9_CELLS);
    let centroid = |triangle: &[u32; 3]| {
        triangle
            .map(|k| points[k as usize])
            .into_iter()
            .reduce(|a, b| a + b)
            .unwrap()
            .normalize()
            .to_array()
    };
    let corners: Vec<[f32; 3]> = indices.as_chunks().0.iter().map(centroid).collect();
    let mut adjacency = hexasphere::AdjacencyBuilder::new(points.len());
    adjacency.add_indices(&indices);
    (sphere, indices, corners, adjacency.finish())
}

fn hexglobe_dual() -> impl Sized {
    let globe = hexglobe::projection::globe::ExactGlobe::<512>::new();
    let (corners, faces) = (globe.centroids(None), globe.mesh_faces());
    assert_eq!(faces.len(), LEVEL_9_CELLS);
    (globe, corners, faces)
}

/// The dual mesh of `subsphere`'s nearest size to level 9, which is 0.3% larger.
fn subsphere_dual() -> impl Sized {
    let triangles = subsphere::icosphere().subdivide_edge(NonZero::new(888).unwrap());
    let sphere = subsphere::HexSphere::from_kis(triangles).unwrap();
    assert!(sphere.num_faces().abs_diff(LEVEL_9_CELLS) < LEVEL_9_CELLS / 200);
    let corners: Vec<[f32; 3]> =
        sphere.vertices().map(|vertex| vertex.pos().map(|v| v as f32)).collect();
    let faces: Vec<u32> = sphere
        .faces()
        .flat_map(|face| (0..face.num_sides()).map(move |k| face.vertex(k).index() as u32))
        .collect();
    (corners, faces)
}
