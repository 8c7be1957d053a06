//! The field of view on squares against two shadowcasting libraries.

use std::hint::black_box;

use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use hexorb::sight::{PairRule, Square, SquareBoard};

use crate::race::{Target, race, random_numbers, report, seconds};

pub fn run() {
    for (side, percent, viewpoints) in [(101, 0, 100), (101, 2, 100), (101, 10, 100), (1001, 0, 3)]
    {
        let mut random = random_numbers();
        let walls: Vec<bool> =
            (0..side * side).map(|_| random() * 100.0 < f64::from(percent)).collect();
        let (mut board, mut map) =
            (SquareBoard::new(side as u16, side as u16).unwrap(), MapData::new(side, side));
        for (k, &wall) in walls.iter().enumerate() {
            board.set_blocked(Square::new((k % side) as u16, (k / side) as u16), wall);
            map.set_transparent(k % side, k / side, !wall);
        }
        let anywhere =
            std::iter::repeat_with(|| [(); 2].map(|()| (random() * side as f64) as usize));
        let eyes: Vec<[usize; 2]> =
            anywhere.filter(|[x, y]| !walls[y * side + x]).take(viewpoints).collect();
        let each = |field: &mut dyn FnMut(usize, usize)| {
            seconds(|| eyes.iter().for_each(|&[x, y]| field(x, y))) / eyes.len() as f64
        };

        // Each starts from an empty field, as a game must on every turn.
        let mut ours = |x: usize, y: usize| {
            drop(black_box(board.field_of_view(
                Square::new(x as u16, y as u16),
                u32::MAX,
                PairRule::Both,
            )))
        };
        let mut doryen = |x: usize, y: usize| {
            map.clear_fov();
            FovRecursiveShadowCasting::new().compute_fov(black_box(&mut map), x, y, 0, true);
        };
        let mut seen = vec![false; side * side];
        let mut symmetric = |x: usize, y: usize| {
            let place = |(x, y): (isize, isize)| {
                ((x as usize) < side && (y as usize) < side).then(|| y as usize * side + x as usize)
            };
            seen.fill(false);
            let mut mark = |at| place(at).into_iter().for_each(|k| seen[k] = true);
            symmetric_shadowcasting::compute_fov(
                (x as isize, y as isize),
                &mut |at| place(at).is_none_or(|k| walls[k]),
                &mut mark,
            );
            black_box(&seen);
        };
        let [ours, doryen, symmetric] = race(
            15,
            [&mut || each(&mut ours), &mut || each(&mut doryen), &mut || each(&mut symmetric)],
        );
        let work = format!("a field on {side} × {side} squares, {percent}% walls");
        report(&work, ours, "`doryen-fov`", doryen, Target::TimesFaster(1.0));
        report(&work, ours, "`symmetric-shadowcasting`", symmetric, Target::TimesFaster(10.0));
    }
}
