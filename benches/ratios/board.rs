//! Goldberg grids against other libraries, and the board game on screen.

use std::hint::black_box;
use std::num::NonZero;

use hexorb::bench::Frames;
use hexorb::grid::{Goldberg, Grid, LatLon};
use subsphere::prelude::*;

use crate::frame::SIZE_PX;
use crate::grid::{each, random_places};
use crate::race::{Target, race, report, seconds};
use crate::world::{MAKING, make};
use crate::{child, memory};

/// Grids of class I and of class III, each with about a million cells.
const MILLIONS: [[u32; 2]; 2] = [[316, 0], [245, 117]];

pub fn run() {
    child::report_on_one_core("goldberg-on-one-core");
    point_to_cell();
    on_screen();
}

/// The corners, the faces and the neighbours of GP(m, n), from `subsphere`.
fn subsphere_grid([m, n]: [u32; 2]) -> impl Sized {
    // Its hexagons are made of the triangles of a grid that is three times as fine.
    let (base, projector) = (subsphere::BaseTriSphere::Icosa, subsphere::proj::Fuller);
    let triangles =
        subsphere::TriSphere::new(base, projector, NonZero::new(m + 2 * n).unwrap(), m - n);
    let sphere = subsphere::HexSphere::from_kis(triangles).unwrap();
    assert_eq!(sphere.num_faces(), Goldberg::new(m, n).unwrap().cell_count());
    let corners: Vec<[f64; 3]> = sphere.vertices().map(|vertex| vertex.pos()).collect();
    let mut sides: Vec<[u32; 2]> = Vec::with_capacity(6 * sphere.num_faces());
    for face in sphere.faces() {
        sides
            .extend(face.sides().map(|side| {
                [side.start().index(), side.twin().inside().index()].map(|k| k as u32)
            }));
    }
    (corners, sides)
}

pub fn goldberg_on_one_core() {
    for pair @ [m, n] in MILLIONS {
        let goldberg = Goldberg::new(m, n).unwrap();
        let [ours, theirs] = race(
            7,
            [&mut || seconds(|| Grid::goldberg(goldberg)), &mut || {
                seconds(|| subsphere_grid(pair))
            }],
        );
        let work = format!("{goldberg}, a million cells with corners and neighbours, on one core");
        report(&work, ours, "`subsphere`", theirs, Target::TimesFaster(5.0));
    }
}

fn point_to_cell() {
    let places = random_places();
    for [m, n] in MILLIONS {
        let goldberg = Goldberg::new(m, n).unwrap();
        let grid = Grid::goldberg(goldberg);
        let our_cell = |&[lat, lon]: &[f64; 2]| grid.cell_at(LatLon::new(lat, lon).unwrap());
        // Resolution 4 has 288,122 cells, and is the finest with fewer than a million.
        let their_cell = |&[lat, lon]: &[f64; 2]| {
            h3o::LatLng::new(lat, lon).unwrap().to_cell(black_box(h3o::Resolution::Four))
        };
        let [ours, theirs] =
            race(15, [&mut || each(&places, our_cell), &mut || each(&places, their_cell)]);
        report(
            &format!("point to cell on {goldberg}"),
            ours,
            "`h3o`, resolution 4",
            theirs,
            Target::TimesFaster(1.0),
        );
    }
}

/// Shows the default world and its people as a board game of about this many cells.
pub fn show(cells: usize) -> Frames {
    let mut frames = Frames::of_people(false, SIZE_PX).unwrap();
    frames.show_goldberg(Goldberg::nearest(cells).unwrap()).unwrap();
    frames
}

fn on_screen() {
    let frames = std::cell::RefCell::new(show(12));
    let change_to = |cells: usize| {
        let mut frames = frames.borrow_mut();
        frames.show_goldberg(Goldberg::nearest(12).unwrap()).unwrap();
        let goldberg = Goldberg::nearest(cells).unwrap();
        seconds(|| frames.show_goldberg(goldberg).unwrap())
    };
    let [making, thousand, ten_thousand, hundred_thousand, million] = race(
        5,
        [
            &mut || seconds(make),
            &mut || change_to(1000),
            &mut || change_to(10_000),
            &mut || change_to(100_000),
            &mut || change_to(1_000_000),
        ],
    );
    for (cells, time) in [("1,000", thousand), ("10,000", ten_thousand)] {
        report(
            &format!("a new count of {cells} cells, until it is drawn"),
            time,
            MAKING,
            making,
            Target::AtMostTimes(0.5),
        );
    }
    report(
        "a new count of 100,000 cells, until it is drawn",
        hundred_thousand,
        "10,000 cells",
        ten_thousand,
        Target::AtMostTimes(12.0),
    );
    report(
        "the same, a million cells",
        million,
        "100,000 cells",
        hundred_thousand,
        Target::AtMostTimes(12.0),
    );

    let peaks_mb = ["solid-1000000", "solid-100000"].map(child::measure);
    let work = "peak memory, a million cells on screen";
    memory::report(work, peaks_mb[0], Some(700.0));
    memory::report_growth(work, "100,000 cells", peaks_mb, 12.0);
}
