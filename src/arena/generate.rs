//! Generates arenas from a seed. Each has an outer wall, and all its floor is connected.

use std::sync::Arc;

use super::{Arena, STEPS, squares};
use crate::ValueError;
use crate::hex::Hex;
use crate::panzer::{PanzerCover, PanzerMap};
use crate::sight::{Square, SquareBoard};
use crate::value::choices;
use crate::world::Seed;

/// A deterministic pseudo-random number generator.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rng(pub Seed);

impl Rng {
    /// A number in `0..sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.mix(1);
        (self.0.bits() % sides.max(1) as u64) as usize
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.roll((high - low + 1) as usize) as i32
    }
}

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum ArenaLayout {
        /// A hall with scattered blocks
        Pillars = "pillars",
        /// Rooms joined by doorways
        Rooms = "rooms",
        /// Winding caverns
        Caves = "caves",
        /// Scattered trees
        Woods = "woods",
        /// Rough ground with boulders
        Boulders = "boulders",
        /// Open ground with little cover
        Open = "open",
    }
}

/// The inputs from which an arena is generated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ArenaSettings {
    pub seed: Seed,
    pub layout: ArenaLayout,
    /// The terrain of the Panzer hex that the arena is a close-up of. It changes only the look.
    pub hex_cover: Option<PanzerCover>,
    size: [u16; 2],
}

impl Default for ArenaSettings {
    fn default() -> Self {
        Self {
            seed: Seed::from(1),
            layout: ArenaLayout::default(),
            hex_cover: None,
            size: [31, 19],
        }
    }
}

impl ArenaSettings {
    /// The shortest side, including the outer wall, that leaves room for ten robots away from the player.
    pub const MIN_SIDE_SQUARES: u16 = 9;

    /// Settings for a close-up of one hex of a Panzer map, with a layout that suits its terrain.
    pub fn of_hex(map: &PanzerMap, hex: Hex) -> Self {
        let hex_cover = map.cell(hex).map(|cell| map.cover(cell));
        let layout = match hex_cover {
            Some(PanzerCover::Woods) => ArenaLayout::Woods,
            Some(PanzerCover::Buildings) => ArenaLayout::Rooms,
            Some(PanzerCover::Rough | PanzerCover::Scrub) => ArenaLayout::Boulders,
            Some(PanzerCover::Gully) => ArenaLayout::Caves,
            _ => ArenaLayout::Open,
        };
        let seed = Seed::from(map.seed_of(hex).bits() % 1_000_000_000);
        Self { seed, layout, hex_cover, ..Self::default() }
    }

    /// The terrain that the arena looks like: that of its hex, or else the one that suits its layout.
    pub fn cover(&self) -> PanzerCover {
        self.hex_cover.unwrap_or(match self.layout {
            ArenaLayout::Pillars | ArenaLayout::Rooms => PanzerCover::Buildings,
            ArenaLayout::Caves => PanzerCover::Gully,
            ArenaLayout::Woods => PanzerCover::Woods,
            ArenaLayout::Boulders => PanzerCover::Rough,
            ArenaLayout::Open => PanzerCover::Clear,
        })
    }

    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    pub fn with_size(self, [width, height]: [u32; 2]) -> Result<Self, ValueError> {
        if width.min(height) < Self::MIN_SIDE_SQUARES.into()
            || width.max(height) > SquareBoard::MAX_SIDE_SQUARES.into()
        {
            let remedy = "each side must be from 9 to 4096 squares";
            return Err(ValueError::new("arena size", format!("{width}x{height}"), remedy));
        }
        Ok(Self { size: [width as u16, height as u16], ..self })
    }

    /// Generates the walls, with the player in the middle. `Game` adds the robots.
    pub fn arena(&self) -> Arena {
        let mut board =
            SquareBoard::new(self.size[0], self.size[1]).expect("the size has been checked");
        let [right, bottom] = self.size.map(|side| i32::from(side) - 1);
        let rng = &mut Rng(self.seed);
        let middle = Square { x: right / 2, y: bottom / 2 };
        match self.layout {
            ArenaLayout::Pillars => pillars(&mut board, rng),
            ArenaLayout::Rooms => rooms(&mut board, rng),
            ArenaLayout::Caves => caves(&mut board, rng),
            ArenaLayout::Woods => scattered(&mut board, rng, 8, 1),
            ArenaLayout::Boulders => scattered(&mut board, rng, 28, 7),
            ArenaLayout::Open => scattered(&mut board, rng, 45, 2),
        }
        fill(&mut board, [0, 0], [right, 0], true);
        fill(&mut board, [0, bottom], [right, bottom], true);
        fill(&mut board, [0, 0], [0, bottom], true);
        fill(&mut board, [right, 0], [right, bottom], true);
        // Clear the middle for the player, more widely in a small arena.
        let reach = if right.min(bottom) < 12 { 3 } else { 1 };
        let [low, high] = [-reach, reach].map(|offset| [middle.x + offset, middle.y + offset]);
        fill(&mut board, low, high, false);
        let walls = Arc::new(joined_to(&board, middle));
        Arena { walls, player: Some(middle), robots: Vec::new(), letters: None }
    }
}

fn fill(board: &mut SquareBoard, low: [i32; 2], high: [i32; 2], blocked: bool) {
    for y in low[1]..=high[1] {
        for x in low[0]..=high[0] {
            board.set_blocked(Square { x, y }, blocked);
        }
    }
}

/// A copy of the board in which all floor that is unreachable from `start` is wall.
fn joined_to(board: &SquareBoard, start: Square) -> SquareBoard {
    let mut joined = board.clone();
    for square in squares(board) {
        joined.set_blocked(square, square != start);
    }
    let mut frontier = std::collections::VecDeque::from([start]);
    while let Some(square) = frontier.pop_front() {
        for next in STEPS[..4].iter().map(|&step| square.plus(step)) {
            if joined.is_blocked(next) && !board.is_blocked(next) {
                joined.set_blocked(next, false);
                frontier.push_back(next);
            }
        }
    }
    joined
}

/// Puts a block of a random size in each cell of a coarse grid, with gaps so that blocks never close a path.
fn pillars(board: &mut SquareBoard, rng: &mut Rng) {
    const SPACING: [i32; 2] = [5, 4];
    const BLOCK_SIZES: [[i32; 2]; 8] =
        [[1, 1], [1, 1], [1, 1], [2, 1], [1, 2], [2, 2], [3, 1], [0, 0]];
    let size = board.size().map(i32::from);
    let grid_size = [0, 1].map(|k| (size[k] - 1) / SPACING[k]);
    for grid_cell in (0..grid_size[1]).flat_map(|y| (0..grid_size[0]).map(move |x| [x, y])) {
        let block = BLOCK_SIZES[rng.roll(BLOCK_SIZES.len())];
        let low = [0, 1].map(|k| {
            1 + (size[k] - 1) % SPACING[k] / 2
                + grid_cell[k] * SPACING[k]
                + rng.between(0, SPACING[k] - 1 - block[k])
        });
        fill(board, low, [0, 1].map(|k| low[k] + block[k] - 1), true);
    }
}

/// Scatters clumps of up to `largest` squares, roughly one per `one_in` squares. Clumps never touch.
fn scattered(board: &mut SquareBoard, rng: &mut Rng, one_in: usize, largest: usize) {
    let [width, height] = board.size().map(i32::from);
    for _ in 0..(width * height) as usize * 2 / one_in {
        let mut clump =
            vec![Square { x: rng.between(2, width - 3), y: rng.between(2, height - 3) }];
        for _ in 0..largest / 2 + rng.roll(largest.div_ceil(2)) {
            clump.push(clump[rng.roll(clump.len())].plus(STEPS[rng.roll(4)]));
        }
        let free = |square: &Square| {
            let mut around = STEPS.iter().map(|&step| square.plus(step));
            around.all(|next| board.contains(next) && !board.is_blocked(next))
        };
        if clump.iter().all(free) {
            for square in clump {
                board.set_blocked(square, true);
            }
        }
    }
}

/// Makes rooms by recursive division. Doorways are two squares wide and walls one square thick, so a later wall
/// cannot close a doorway.
fn rooms(board: &mut SquareBoard, rng: &mut Rng) {
    const MIN_ROOM_SQUARES: i32 = 4;
    const SQUARES_PER_DOOR: i32 = 9;
    let mut undivided = vec![([1, 1], board.size().map(|side| i32::from(side) - 2))];
    while let Some((low, high)) = undivided.pop() {
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        if high[axis] - low[axis] < 2 * MIN_ROOM_SQUARES + 2 {
            continue;
        }
        let at = rng.between(low[axis] + MIN_ROOM_SQUARES, high[axis] - MIN_ROOM_SQUARES);
        let place =
            |across: i32, along: i32| if axis == 0 { [across, along] } else { [along, across] };
        let (first, last) = (low[1 - axis], high[1 - axis]);
        fill(board, place(at, first), place(at, last), true);
        let doors = 1 + (last - first) / SQUARES_PER_DOOR;
        for door in 0..doors {
            let stretch = (last - first + 1) / doors;
            let along = first + door * stretch + rng.between(0, stretch - 2);
            fill(board, place(at, along), place(at, along + 1), false);
        }
        undivided.extend([(low, place(at - 1, last)), (place(at + 1, first), high)]);
    }
}

/// Makes caves by a cellular automaton on random rock, then joins them with crooked passages from the middle.
fn caves(board: &mut SquareBoard, rng: &mut Rng) {
    const ROCK_PERCENT: usize = 41;
    let size @ [width, height] = board.size().map(usize::from);
    let mut rock: Vec<u8> =
        (0..width * height).map(|_| u8::from(rng.roll(100) < ROCK_PERCENT)).collect();
    // Three times over, a square becomes rock if it is on the border or at least 5 of its 3 × 3 are rock.
    for _ in 0..3 {
        let row_of_three = |k: usize| rock[k - 1] + rock[k] + rock[k + 1];
        let around = |k: usize| row_of_three(k - width) + row_of_three(k) + row_of_three(k + width);
        let inside = |k: usize| {
            (1..width - 1).contains(&(k % width)) && (1..height - 1).contains(&(k / width))
        };
        rock = (0..rock.len()).map(|k| u8::from(!inside(k) || around(k) >= 5)).collect();
    }
    for (square, rock) in squares(board).zip(rock) {
        board.set_blocked(square, rock == 1);
    }
    let last = size.map(|side| side as i32 - 1);
    for (axis, direction) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
        let mut at = last.map(|last| last / 2);
        while (2..last[axis] - 2).contains(&at[axis]) {
            fill(board, at, at.map(|v| v + 1), false);
            at[axis] += direction;
            at[1 - axis] = (at[1 - axis] + rng.between(-1, 1)).clamp(1, last[1 - axis] - 2);
        }
    }
}
