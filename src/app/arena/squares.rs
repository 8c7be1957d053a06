//! Conversions between the arena's squares and positions on its plane, where a square is one unit wide.

use glam::DVec2;

use crate::sight::Square;
use crate::world::Seed;

/// The edges for which [`part_of`] gives all of a square.
pub(super) const WHOLE_SQUARE: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

pub(super) fn centre(square: Square) -> DVec2 {
    DVec2::new(square.x.into(), square.y.into()) + 0.5
}

pub(super) fn square_at(place: DVec2) -> Square {
    let [x, y] = place.to_array().map(|part| part.floor().clamp(-1e6, 1e6) as i32);
    Square { x, y }
}

/// A hash of a square, which varies the things that are drawn on it.
pub(super) fn hash_of(square: Square) -> Seed {
    Seed::from(square.x as u64).mix(square.y as u64)
}

/// The corners of a rectangle inside a square. Its edges are given as fractions of the square's side.
pub(super) fn part_of(square: Square, [left, top, right, bottom]: [f64; 4]) -> [DVec2; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
        .map(|corner| centre(square) - 0.5 + DVec2::from(corner))
}

/// The squares of a rectangle, row by row. The row and the column of `high` are excluded.
pub(super) fn squares_between(low: Square, high: Square) -> impl Iterator<Item = Square> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| Square { x, y }))
}
