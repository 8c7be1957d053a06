//! A rectangle of the lattice with a margin, which may reach over seams and around pentagons.
//!
//! A window is made of *pieces*, one rectangle from each diamond that it touches, each in its own diamond's
//! coordinates. So nothing is ever rotated, and a pentagon is only a place where more pieces meet.
//!
//! Every piece has a slot for each of its cells, row by row, inside a border of spare slots. A slot also
//! stands for the two triangles that start at its cell, which together are a *rhombus* one cell wide:
//!
//! ```text
//!   (x, y+1) ─── (x+1, y+1)     The lower one has the cells (x, y), (x+1, y), (x+1, y+1), and the
//!       │ upper ╱ │             upper one (x, y), (x+1, y+1), (x, y+1). Edge k starts at cell k.
//!       │     ╱   │
//!       │   ╱lower│             Along a seam, the spare triangle beyond an edge is a *ghost*:
//!    (x, y) ─── (x+1, y)        it mirrors the real one in the next piece.
//! ```

use crate::grid::{Around, CellId, LatticePos, LatticeRect, Level};

/// One diamond's part of a window. Its bounds are even, so it holds whole triangles of the coarser level.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub rect: LatticeRect,
    /// The rectangle without its outermost coarser triangles, except along the diamond's borders. Those triangles lack
    /// their inflows, so they only lead the coarser level's streams in, and nothing else is worked out for them.
    pub inner: LatticeRect,
    start: usize,
    /// The number of slots in a row.
    pub stride: usize,
}

impl Piece {
    #[inline(always)]
    pub fn slot(&self, x: i32, y: i32) -> usize {
        let [low_x, low_y] = self.rect.low;
        self.start + (y - low_y + 1) as usize * self.stride + (x - low_x + 1) as usize
    }

    fn has_rhombus(&self, LatticePos { diamond, x, y }: LatticePos) -> bool {
        let LatticeRect { low, high, .. } = self.rect;
        diamond == self.rect.diamond
            && (low[0]..high[0]).contains(&x)
            && (low[1]..high[1]).contains(&y)
    }
}

/// A triangle of a window: the lower or upper half of the rhombus at a slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SlotTriangle {
    pub slot: usize,
    pub upper: bool,
    /// The stride of the triangle's piece.
    pub stride: usize,
}

impl SlotTriangle {
    /// Returns the slots of the triangle's three cells.
    #[inline(always)]
    pub fn cells(self) -> [usize; 3] {
        let Self { slot, stride, .. } = self;
        let upper = usize::from(self.upper);
        [slot, slot + 1 + upper * stride, slot + stride + 1 - upper]
    }

    /// Returns the triangle across an edge, which may be a ghost, and the edge's number in that triangle.
    #[inline(always)]
    pub fn next(self, edge: usize) -> (Self, usize) {
        let Self { slot, upper, stride } = self;
        // For lower and upper triangles, by edge: the neighbour's column, its row, and the edge's number there.
        const ACROSS: [[[isize; 3]; 3]; 2] =
            [[[0, -1, 1], [1, 0, 2], [0, 0, 0]], [[0, 0, 2], [0, 1, 0], [-1, 0, 1]]];
        let [columns, rows, back] = ACROSS[usize::from(upper)][edge];
        let slot = slot.wrapping_add_signed(columns + rows * stride as isize);
        (Self { slot, upper: !upper, stride }, back as usize)
    }
}

/// A spare triangle beyond a seam, which mirrors a real one in another piece.
pub(super) struct Ghost {
    pub index: usize,
    /// The ghost's edge that lies on the seam.
    pub edge: usize,
    pub real: SlotTriangle,
    /// The number of that edge in the real triangle.
    pub real_edge: usize,
}

pub(super) struct Window {
    /// The first piece holds the rectangle that was asked for.
    pub pieces: Vec<Piece>,
    pub slots: usize,
    pub ghosts: Vec<Ghost>,
    /// By triangle index: a ghost's position in `ghosts` plus 1, or 0. Empty if there are no ghosts.
    ghost_places: Vec<u32>,
}

/// A diamond's four vertices, as positions on level 0.
const VERTICES: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

fn vertex_at(diamond: u8, [x, y]: [i32; 2]) -> CellId {
    LatticePos { diamond, x, y }.cell(Level::MIN)
}

/// Grows a rectangle by a margin, rounded out to even coordinates and clipped to its diamond.
fn with_margin(rect: LatticeRect, margin: i32) -> LatticeRect {
    LatticeRect {
        low: rect.low.map(|v| (v - margin).max(0) & !1),
        high: rect.high.map(|v| ((v + margin + 1) & !1).min(rect.level.side())),
        ..rect
    }
}

/// Returns the smallest rectangle of another diamond that holds all the cells it shares with `rect`.
fn shared_with(rect: LatticeRect, diamond: u8) -> Option<LatticeRect> {
    let n = rect.level.side();
    let theirs = |vertex: [i32; 2]| {
        let id = vertex_at(rect.diamond, vertex);
        VERTICES.into_iter().find(|&other| vertex_at(diamond, other) == id)
    };
    let mut common = VERTICES.into_iter().filter_map(|vertex| Some((vertex, theirs(vertex)?)));
    // Two diamonds share a vertex or a border. With a vertex alone, this line has no length.
    let (from, their_from) = common.next()?;
    let (to, their_to) = common.next().unwrap_or((from, their_from));
    let low = [0, 1].map(|k| (n * from[k].min(to[k])).max(rect.low[k]));
    let high = [0, 1].map(|k| (n * from[k].max(to[k])).min(rect.high[k]));
    if low[0] > high[0] || low[1] > high[1] {
        return None;
    }
    let [a, b] = [low, high].map(|end| {
        let steps = (end[0] - n * from[0]).abs() + (end[1] - n * from[1]).abs();
        [0, 1].map(|k| n * their_from[k] + steps * (their_to[k] - their_from[k]))
    });
    let (low, high) = ([0, 1].map(|k| a[k].min(b[k])), [0, 1].map(|k| a[k].max(b[k])));
    Some(LatticeRect { diamond, low, high, ..rect })
}

impl Window {
    /// Returns a window that holds every cell within `margin` steps of a rectangle.
    pub fn around(rect: LatticeRect, margin: i32) -> Self {
        let (home, n) = (with_margin(rect, margin), rect.level.side());
        let mut rects = vec![home];
        if home.low.contains(&0) || home.high.contains(&n) {
            let others = (0..10).filter(|&diamond| diamond != rect.diamond);
            let shared = others.filter_map(|diamond| shared_with(home, diamond));
            rects.extend(shared.map(|shared| with_margin(shared, margin)));
        }
        let (mut pieces, mut slots) = (Vec::new(), 0);
        for rect in rects {
            let [columns, rows] = [0, 1].map(|k| (rect.high[k] - rect.low[k] + 2) as usize);
            let low = rect.low.map(|v| if v == 0 { 0 } else { v + 2 });
            let high = rect.high.map(|v| if v == n { n } else { v - 2 });
            let inner = LatticeRect { low, high, ..rect };
            pieces.push(Piece { rect, inner, start: slots, stride: columns });
            slots += columns * rows;
        }
        let mut window = Self { pieces, slots, ghosts: Vec::new(), ghost_places: Vec::new() };
        if window.pieces.len() > 1 {
            window.join_seams();
        }
        window
    }

    pub fn level(&self) -> Level {
        self.pieces[0].rect.level
    }

    fn join_seams(&mut self) {
        let (level, n) = (self.level(), self.level().side());
        self.ghost_places = vec![0; 2 * self.slots];
        for piece in self.pieces.clone() {
            let LatticeRect { low, high, diamond, .. } = piece.rect;
            // The triangle edges along the diamond's borders, each as (x, y, upper, edge).
            let mut border = Vec::new();
            for x in low[0]..high[0] {
                border.extend((low[1] == 0).then_some((x, 0, false, 0)));
                border.extend((high[1] == n).then_some((x, n - 1, true, 1)));
            }
            for y in low[1]..high[1] {
                border.extend((low[0] == 0).then_some((0, y, true, 2)));
                border.extend((high[0] == n).then_some((n - 1, y, false, 1)));
            }
            for (x, y, upper, edge) in border {
                let corner =
                    2 * (LatticePos { diamond, x, y }.cell(level).index() - 1) + u64::from(upper);
                let beyond = CellId::corner_beyond(level, corner, edge);
                let Some(real) = self.triangle_at(beyond) else { continue };
                let edge_end = CellId::meeting_at(level, corner)[(edge + 1) % 3];
                let back =
                    CellId::meeting_at(level, beyond).iter().position(|&cell| cell == edge_end);
                let (ghost, edge) =
                    SlotTriangle { slot: piece.slot(x, y), upper, stride: piece.stride }.next(edge);
                let index = self.index(ghost);
                self.ghosts.push(Ghost { index, edge, real, real_edge: back.unwrap_or(0) });
                self.ghost_places[index] = self.ghosts.len() as u32;
            }
        }
    }

    /// Returns the triangle of the corner with this dense index, if the window holds it.
    fn triangle_at(&self, corner: u64) -> Option<SlotTriangle> {
        let pos = CellId::from_valid_index(self.level(), corner / 2 + 1).lattice_pos();
        let piece = self.pieces.iter().find(|piece| piece.has_rhombus(pos))?;
        Some(SlotTriangle {
            slot: piece.slot(pos.x, pos.y),
            upper: corner % 2 == 1,
            stride: piece.stride,
        })
    }

    /// Returns a triangle's index in an array that holds all the lower triangles and then all the upper ones.
    #[inline(always)]
    pub fn index(&self, triangle: SlotTriangle) -> usize {
        triangle.slot + usize::from(triangle.upper) * self.slots
    }

    /// Returns the real triangle across an edge, and the edge's number there. Outside the window it is a spare.
    #[inline(always)]
    pub fn beyond(&self, triangle: SlotTriangle, edge: usize) -> (SlotTriangle, usize) {
        let next = triangle.next(edge);
        match self.ghost_places.get(self.index(next.0)) {
            Some(&place) if place > 0 => {
                let ghost = &self.ghosts[place as usize - 1];
                (ghost.real, ghost.real_edge)
            }
            _ => next,
        }
    }

    /// Returns the indices of the triangles around a cell of the first piece, in the order of its corners.
    #[inline(always)]
    pub fn around_cell(&self, pos: LatticePos) -> Around<usize> {
        let (piece, inner) = (&self.pieces[0], 1..self.level().side());
        if inner.contains(&pos.x) && inner.contains(&pos.y) {
            let (lower, row) = (piece.slot(pos.x, pos.y), piece.stride);
            let upper = lower + self.slots;
            return Around::six([
                upper - row,
                lower,
                upper,
                lower - 1,
                upper - row - 1,
                lower - row - 1,
            ]);
        }
        let corners = pos.cell(self.level()).corner_indices();
        corners.map(|corner| self.index(self.triangle_at(corner).expect("the margin holds it")))
    }

    /// Returns, for each cell on a far border of its diamond, its slot there and in the diamond that owns it.
    pub fn shared_cells(&self) -> Vec<[usize; 2]> {
        let (level, n) = (self.level(), self.level().side());
        let mut shared = Vec::new();
        for piece in self.pieces.iter().filter(|piece| piece.rect.high.contains(&n)) {
            let far = |axis: usize| {
                let mut line = piece.rect;
                line.low[axis] = n;
                line.positions()
            };
            for pos in far(0).chain(far(1)) {
                let owned = pos.cell(level).lattice_pos();
                if let Some(owner) = self.pieces.iter().find(|owner| owner.rect.holds(owned)) {
                    shared.push([piece.slot(pos.x, pos.y), owner.slot(owned.x, owned.y)]);
                }
            }
        }
        shared
    }
}
