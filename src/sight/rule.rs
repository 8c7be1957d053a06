//! The height rule that decides whether a line is blocked, independent of the board's geometry.

use std::ops::ControlFlow;

/// An exact fraction of the way along a line, from 0 at the eye to 1 at the target.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    part: u32,
    whole: u32,
}

impl Fraction {
    /// `part` out of `whole`. A whole of zero counts as one.
    #[inline]
    pub fn new(part: u32, whole: u32) -> Self {
        Self { part, whole: whole.max(1) }
    }

    /// The nearest float, for drawing.
    pub fn to_f64(self) -> f64 {
        f64::from(self.part) / f64::from(self.whole)
    }
}

/// Something along a line that may block it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Obstacle<C> {
    /// The cell that the obstacle fills or, for a fence, one of its two cells.
    pub cell: C,
    /// For a fence, the cell on its other side.
    pub beyond: Option<C>,
    /// The height of the obstacle's top, in the board's unit.
    pub top: i64,
    /// Where the line starts and stops being over the obstacle.
    pub stretch: [Fraction; 2],
}

impl<C> Obstacle<C> {
    /// A cell that the line crosses, with whatever stands in it. It becomes part of the path.
    #[inline]
    pub fn cell(cell: C, top: i64, stretch: [Fraction; 2]) -> Self {
        Self { cell, beyond: None, top, stretch }
    }

    /// A wall or a hedge on the side between two cells, which the line meets at one point.
    #[inline]
    pub fn fence(cell: C, beyond: C, top: i64, at: Fraction) -> Self {
        Self { cell, beyond: Some(beyond), top, stretch: [at; 2] }
    }

    /// Whether the top is above the line. The line is straight, so only the ends of the stretch need testing.
    #[inline]
    fn rises_above(&self, [eye, target]: [i64; 2]) -> bool {
        let above = |at: Fraction| {
            let (top, eye, target) = (i128::from(self.top), i128::from(eye), i128::from(target));
            (top - eye) * i128::from(at.whole) > (target - eye) * i128::from(at.part)
        };
        self.top > eye.min(target) && self.stretch.into_iter().any(above)
    }
}

/// One piece of a line, as a board reports it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Passage<'a, C> {
    /// The line passes over one obstacle.
    Over(&'a Obstacle<C>),
    /// The line passes exactly between two cells, with these obstacles on either side. A side is `None` if it
    /// is off the map.
    Between([Option<&'a [Obstacle<C>]>; 2]),
}

/// When a line that runs exactly between two cells is blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PairRule {
    /// The line is blocked only if both cells would block it.
    #[default]
    Both,
    /// The line is blocked if either cell would block it.
    Either,
}

impl<'a, C> Passage<'a, C> {
    #[inline(always)]
    pub(super) fn blocks(self, ends: [i64; 2], rule: PairRule) -> bool {
        let closed =
            |flank: &[Obstacle<C>]| flank.iter().any(|obstacle| obstacle.rises_above(ends));
        match (self, rule) {
            (Self::Over(obstacle), _) => obstacle.rises_above(ends),
            (Self::Between([Some(left), Some(right)]), PairRule::Both) => {
                closed(left) && closed(right)
            }
            (Self::Between(flanks), _) => flanks.into_iter().flatten().any(closed),
        }
    }

    pub(super) fn obstacles(self) -> impl Iterator<Item = &'a Obstacle<C>> {
        let flanks = match self {
            Self::Over(obstacle) => [Some(std::slice::from_ref(obstacle)), None],
            Self::Between(flanks) => flanks,
        };
        flanks.into_iter().flatten().flatten()
    }
}

/// Ground that a line can be drawn over.
pub trait Board {
    /// The type that identifies a cell. Of a pair, the lesser is listed first.
    type Cell: Copy + Ord;

    /// The heights of the eye over `from` and of the target over `to`, or `None` if either is off the map.
    fn ends(&self, from: Self::Cell, to: Self::Cell) -> Option<[i64; 2]>;

    /// Reports in order what lies between the two cells, until `visit` returns `Break`.
    fn walk(
        &self,
        from: Self::Cell,
        to: Self::Cell,
        visit: impl FnMut(Passage<'_, Self::Cell>) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

/// The result of [`line()`]: whether the target is visible, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sight<C> {
    /// Whether nothing blocks the line.
    pub visible: bool,
    /// The cells that the line crosses, including both ends and both cells of each pair.
    pub path: Vec<C>,
    /// The obstacles that block the line, in order.
    pub blockers: Vec<Obstacle<C>>,
    /// All obstacles that the line passes over, in order, for drawing a side view.
    pub profile: Vec<Obstacle<C>>,
    /// The height of the eye.
    pub eye: i64,
    /// The height of the target.
    pub target: i64,
}

impl<C> Sight<C> {
    /// Converts each cell in this line of sight to another type of id.
    pub(crate) fn map_cells<D>(self, convert: impl Fn(C) -> D) -> Sight<D> {
        let Self { visible, path, blockers, profile, eye, target } = self;
        let obstacle = |Obstacle { cell, beyond, top, stretch }| Obstacle {
            cell: convert(cell),
            beyond: beyond.map(&convert),
            top,
            stretch,
        };
        let [blockers, profile] =
            [blockers, profile].map(|all| all.into_iter().map(obstacle).collect());
        Sight {
            visible,
            path: path.into_iter().map(&convert).collect(),
            blockers,
            profile,
            eye,
            target,
        }
    }

    /// The line's height at a fraction of the way along it.
    pub fn height_at(&self, along: Fraction) -> f64 {
        self.eye as f64 + (self.target as f64 - self.eye as f64) * along.to_f64()
    }
}

/// Traces the line of sight between two cells. Returns `None` if either is off the map.
pub fn line<B: Board>(
    board: &B,
    from: B::Cell,
    to: B::Cell,
    rule: PairRule,
) -> Option<Sight<B::Cell>> {
    let ends @ [eye, target] = board.ends(from, to)?;
    let mut profile = Vec::new();
    let mut blockers = Vec::new();
    let _ = board.walk(from, to, |passage| {
        let start = profile.len();
        profile.extend(passage.obstacles());
        profile[start..].sort_by_key(|obstacle: &Obstacle<B::Cell>| obstacle.cell);
        if passage.blocks(ends, rule) {
            blockers.extend(profile[start..].iter().filter(|obstacle| obstacle.rises_above(ends)));
        }
        ControlFlow::Continue(())
    });
    let crossed =
        profile.iter().filter(|obstacle| obstacle.beyond.is_none()).map(|obstacle| obstacle.cell);
    let mut path: Vec<B::Cell> = [from].into_iter().chain(crossed).chain([to]).collect();
    path.dedup();
    Some(Sight { visible: blockers.is_empty(), path, blockers, profile, eye, target })
}

/// Whether `to` is visible from `from`. It agrees with [`line()`], but is quicker and allocates nothing.
#[inline]
pub fn sees<B: Board>(board: &B, from: B::Cell, to: B::Cell, rule: PairRule) -> bool {
    let Some(ends) = board.ends(from, to) else { return false };
    let judge = |passage: Passage<'_, B::Cell>| {
        if passage.blocks(ends, rule) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    board.walk(from, to, judge).is_continue()
}
