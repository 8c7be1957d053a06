//! Compares the square board with a slow reference method, and checks for errors that are common in other
//! tools.

use super::RULES;
use crate::sight::*;
use crate::world::Seed;

fn board([width, height]: [u16; 2], mut blocked: impl FnMut(i32, i32) -> bool) -> SquareBoard {
    let mut board = SquareBoard::new(width, height).unwrap();
    for square in squares(&board) {
        board.set_blocked(square, blocked(square.x, square.y));
    }
    board
}

fn squares(board: &SquareBoard) -> Vec<Square> {
    let [width, height] = board.size();
    (0..width).flat_map(|x| (0..height).map(move |y| Square::new(x, y))).collect()
}

fn random(seed: u64, size: [u16; 2]) -> SquareBoard {
    board(size, |x, y| {
        Seed::from(seed).mix(x as u64).mix(y as u64).bits() % 100
            < [2, 10, 25, 45][seed as usize % 4]
    })
}

/// The reference method: tests every square against the line, by which side of the line its corners are on.
fn sees_by_corners(board: &SquareBoard, from: Square, to: Square, rule: PairRule) -> bool {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let side = |square: Square, [x, y]: [i32; 2]| {
        dx * (2 * (square.y - from.y) + y) - dy * (2 * (square.x - from.x) + x)
    };
    let between = |square: &Square| {
        (square.x - from.x) * (square.x - to.x) <= 0 && (square.y - from.y) * (square.y - to.y) <= 0
    };
    squares(board).into_iter().filter(between).filter(|&square| square != to).all(|square| {
        let sides = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|corner| side(square, corner));
        let crossed = sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0);
        let pair =
            [[dx.signum(), 0], [0, dy.signum()]].map(|step| board.is_blocked(square.plus(step)));
        let leaves_by_corner = dx != 0 && dy != 0 && side(square, [dx.signum(), dy.signum()]) == 0;
        let pinched = leaves_by_corner
            && if rule == PairRule::Both { pair == [true; 2] } else { pair != [false; 2] };
        !(pinched || (crossed && square != from && board.is_blocked(square)))
    })
}

#[test]
fn the_walk_agrees_with_trying_every_square() {
    for (board, rule) in (0..8).flat_map(|seed| RULES.map(|rule| (random(seed, [11, 8]), rule))) {
        let all = squares(&board);
        for (&from, &to) in all.iter().flat_map(|from| all.iter().map(move |to| (from, to))) {
            let expected = sees_by_corners(&board, from, to, rule);
            assert_eq!(sees(&board, from, to, rule), expected, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn the_field_is_symmetric_and_equals_the_single_test_on_every_floor_square() {
    for (seed, rule) in (0..24).flat_map(|seed| RULES.map(|rule| (seed, rule))) {
        let board = random(seed, [[21, 17], [70, 5], [4, 67]][seed as usize % 3]);
        let fields: Vec<_> = squares(&board)
            .into_iter()
            .map(|from| (from, board.field_of_view(from, u32::MAX, rule)))
            .collect();
        for ((from, field), (to, back)) in
            fields.iter().flat_map(|a| fields.iter().map(move |b| (a, b)))
        {
            let visible = sees(&board, *from, *to, rule);
            let context = (seed, rule, from, to);
            let (in_field, is_wall) = (field.contains(*to), board.is_blocked(*to));
            assert!(in_field == visible || (is_wall && !visible), "{context:?}");
            let is_symmetric = in_field == back.contains(*from);
            assert!(board.is_blocked(*from) || is_wall || is_symmetric, "{context:?}");
        }
    }
}

#[test]
fn the_field_is_exact_across_the_largest_board_and_keeps_to_its_range() {
    let board = board([4096, 200], |x, y| {
        Seed::from(1).mix(x as u64).mix(y as u64).bits().is_multiple_of(2500)
    });
    let from = Square::new(0, 3);
    let rule = PairRule::Both;
    let field = board.field_of_view(from, u32::MAX, rule);
    for to in squares(&board).into_iter().filter(|&to| to.x > 4060 && !board.is_blocked(to)) {
        assert_eq!(field.contains(to), sees(&board, from, to, rule), "{to:?}");
    }
    let crowded = random(2, [31, 31]);
    let from = Square::new(15, 15);
    let whole = crowded.field_of_view(Square::new(15, 15), 99, rule);
    for range in 0..6 {
        let expected = whole.iter().filter(|&to| from.distance(to) <= range);
        assert!(crowded.field_of_view(from, range, rule).iter().eq(expected));
    }
}

#[test]
fn every_wall_of_a_room_is_lit_with_its_corners_and_nothing_behind() {
    let sizes = [[9, 9], [14, 7], [1500, 5], [6, 700]].into_iter();
    for (size @ [width, height], rule) in sizes.flat_map(|size| RULES.map(|rule| (size, rule))) {
        let depth =
            |x: i32, y: i32| x.min(y).min(i32::from(width) - 1 - x).min(i32::from(height) - 1 - y);
        let room = board(size, |x, y| depth(x, y) <= 1);
        let floor = squares(&room).into_iter().filter(|&from| !room.is_blocked(from));
        for from in floor.step_by(usize::from(width.max(height)) / 20 + 1) {
            let expected =
                squares(&room).into_iter().filter(|square| depth(square.x, square.y) >= 1);
            let field = room.field_of_view(from, u32::MAX, rule);
            assert!(field.iter().eq(expected), "{size:?} from {from:?}");
        }
    }
}

#[test]
fn nothing_leaks_through_a_diagonal_wall() {
    for beyond in [|x: i32, y: i32| x + y - 20, |x: i32, y: i32| x - y] {
        let board = board([21, 21], |x, y| beyond(x, y) == 0);
        for from in squares(&board).into_iter().filter(|from| beyond(from.x, from.y) < 0) {
            let field = board.field_of_view(from, 99, PairRule::Both);
            assert!(field.iter().all(|to| beyond(to.x, to.y) <= 0), "{from:?}");
        }
    }
}
