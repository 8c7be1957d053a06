//! An arena's walls and starting squares, and its field of view.

use std::sync::Arc;

use crate::ValueError;
use crate::sight::{PairRule, Square, SquareBoard, SquareField, sees};

/// The eight steps, the straight ones first.
pub(crate) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// An arena as it is before play.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arena {
    pub walls: Arc<SquareBoard>,
    /// The player's start. The game chooses one if there is none, and likewise places robots if there are none.
    pub player: Option<Square>,
    pub robots: Vec<Square>,
    /// The letters of a Moving AI file, row by row, so that saving keeps its trees and water.
    pub(super) letters: Option<Arc<Vec<u8>>>,
}

/// The squares that can be seen and shot across, but not walked on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Water {
    letters: Option<Arc<Vec<u8>>>,
    width: usize,
}

impl Water {
    pub fn covers(&self, square: Square) -> bool {
        let letter = || {
            let (x, y) = (usize::try_from(square.x).ok()?, usize::try_from(square.y).ok()?);
            self.letters.as_ref()?.chunks(self.width).nth(y)?.get(x)
        };
        letter() == Some(&b'W')
    }
}

impl Arena {
    pub(super) fn water(&self) -> Water {
        Water { letters: self.letters.clone(), width: self.walls.size()[0].into() }
    }

    /// A board on which the walls and the robots are blocked.
    pub fn obstacles(&self) -> SquareBoard {
        let mut board = (*self.walls).clone();
        for &robot in &self.robots {
            board.set_blocked(robot, true);
        }
        board
    }

    /// Parses `X,Y` as a square of this arena.
    pub fn square(&self, text: &str) -> Result<Square, ValueError> {
        let [right, bottom] = self.walls.size().map(|side| side - 1);
        let square = text
            .split_once(',')
            .and_then(|(x, y)| Some(Square::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        square.filter(|&square| self.walls.contains(square)).ok_or_else(|| {
            let remedy = format!("use X,Y from 0,0 at the top left to {right},{bottom}");
            ValueError::new("square", text, remedy)
        })
    }

    /// The starting squares of the player and the robots, where no wall may be built.
    pub fn starts(&self) -> impl Iterator<Item = Square> {
        self.player.into_iter().chain(self.robots.iter().copied())
    }
}

/// The field of view from a square. A robot is left out if light falls only on its edge, where the line to its
/// centre is blocked.
pub(crate) fn exact_field(
    obstacles: &SquareBoard,
    from: Square,
    robots: impl Iterator<Item = Square>,
    pair: PairRule,
) -> SquareField {
    let mut field = obstacles.field_of_view(from, u32::MAX, pair);
    for robot in robots {
        if field.contains(robot) && !sees(obstacles, from, robot, pair) {
            field.remove(robot);
        }
    }
    field
}

/// Formats a square as `X,Y`.
pub(crate) fn square_name(square: Square) -> String {
    format!("{},{}", square.x, square.y)
}

/// Every square of a board, row by row.
pub(super) fn squares(board: &SquareBoard) -> impl Iterator<Item = Square> + use<> {
    let [width, height] = board.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
}
