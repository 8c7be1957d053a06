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

/// Something in a cell that a line can pass through, such as light woods, but that makes the target harder to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hindrance {
    /// The height of the hindrance's top, in the board's unit. A line that stays at or above it is not hindered.
    pub top: i16,
    /// What the hindrance adds to a line that passes below its top.
    pub amount: u8,
}

impl Hindrance {
    /// The sum of hindrances that blocks a line, on a board that sets no limit of its own.
    pub const DEFAULT_LIMIT: u8 = 3;

    /// Creates a hindrance from its [`top`](Self::top) and its [`amount`](Self::amount).
    pub const fn new(top: i16, amount: u8) -> Self {
        Self { top, amount }
    }
}

/// Something along a line that may block or hinder it.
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
    /// What stands above the obstacle's top and hinders a line without blocking it.
    pub hindrance: Option<Hindrance>,
}

impl<C> Obstacle<C> {
    /// A cell that the line crosses, with whatever stands in it. It becomes part of the path.
    #[inline]
    pub fn cell(cell: C, top: i64, stretch: [Fraction; 2]) -> Self {
        Self { cell, beyond: None, top, stretch, hindrance: None }
    }

    /// A wall or a hedge on the side between two cells, which the line meets at one point.
    #[inline]
    pub fn fence(cell: C, beyond: C, top: i64, at: Fraction) -> Self {
        Self { cell, beyond: Some(beyond), top, stretch: [at; 2], hindrance: None }
    }

    /// The obstacle with a hindrance standing on it, or with none.
    #[inline]
    pub fn with_hindrance(self, hindrance: Option<Hindrance>) -> Self {
        Self { hindrance, ..self }
    }

    /// Whether a height is above the line anywhere over the obstacle. The line is straight, so only the ends of the
    /// stretch need testing.
    #[inline]
    fn line_is_under(&self, top: i64, [eye, target]: [i64; 2]) -> bool {
        let above = |at: Fraction| {
            let (top, eye, target) = (i128::from(top), i128::from(eye), i128::from(target));
            (top - eye) * i128::from(at.whole) > (target - eye) * i128::from(at.part)
        };
        top > eye.min(target) && self.stretch.into_iter().any(above)
    }

    /// Whether the obstacle's own top is above a line between these two heights.
    #[inline]
    pub(crate) fn rises_above(&self, ends: [i64; 2]) -> bool {
        self.line_is_under(self.top, ends)
    }

    #[inline]
    fn effect(&self, ends: [i64; 2]) -> Effect {
        if self.rises_above(ends) {
            return Effect::Blocks;
        }
        let met = self.hindrance.filter(|hindrance| self.line_is_under(hindrance.top.into(), ends));
        Effect::Hinders(met.map_or(0, |hindrance| hindrance.amount))
    }
}

/// What a piece of a line does to it, in order from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Hinders(u8),
    Blocks,
}

impl Effect {
    const NONE: Self = Self::Hinders(0);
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

/// How a line that runs exactly between two cells is blocked or hindered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PairRule {
    /// The line is blocked only if both cells would block it. The lesser hindrance counts.
    #[default]
    Both,
    /// The line is blocked if either cell would block it. The greater hindrance counts.
    Either,
}

impl<'a, C> Passage<'a, C> {
    #[inline(always)]
    fn effect(self, ends: [i64; 2], rule: PairRule) -> Effect {
        let worst = |flank: &[Obstacle<C>]| {
            flank.iter().map(|obstacle| obstacle.effect(ends)).fold(Effect::NONE, Effect::max)
        };
        match (self, rule) {
            (Self::Over(obstacle), _) => obstacle.effect(ends),
            (Self::Between([Some(left), Some(right)]), PairRule::Both) => {
                worst(left).min(worst(right))
            }
            (Self::Between(flanks), _) => {
                flanks.into_iter().flatten().map(worst).fold(Effect::NONE, Effect::max)
            }
        }
    }

    /// Whether something solid stops the line here.
    #[inline(always)]
    pub(super) fn blocks(self, ends: [i64; 2], rule: PairRule) -> bool {
        self.effect(ends, rule) == Effect::Blocks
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

    /// The sum of hindrances that blocks a line. A limit of 0 counts as 1.
    fn hindrance_limit(&self) -> u8 {
        Hindrance::DEFAULT_LIMIT
    }
}

/// The result of [`line()`]: whether the target is visible, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sight<C> {
    /// Whether nothing blocks the line.
    pub visible: bool,
    /// The cells that the line crosses, including both ends and both cells of each pair.
    pub path: Vec<C>,
    /// The obstacles that block the line, in order. They include the one whose hindrance brings the sum to the limit.
    pub blockers: Vec<Obstacle<C>>,
    /// The sum of the hindrances along the whole line, even beyond a blocker.
    pub hindrance: u32,
    /// The obstacles whose hindrances make up that sum, in order. Of a pair, only the one that counts is listed.
    pub hindered_by: Vec<Obstacle<C>>,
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
        let Self { visible, path, blockers, hindrance, hindered_by, profile, eye, target } = self;
        let obstacle = |Obstacle { cell, beyond, top, stretch, hindrance }| Obstacle {
            cell: convert(cell),
            beyond: beyond.map(&convert),
            top,
            stretch,
            hindrance,
        };
        let [blockers, hindered_by, profile] =
            [blockers, hindered_by, profile].map(|all| all.into_iter().map(obstacle).collect());
        Sight {
            visible,
            path: path.into_iter().map(&convert).collect(),
            blockers,
            hindrance,
            hindered_by,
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
    let limit = u32::from(board.hindrance_limit().max(1));
    let (mut profile, mut blockers, mut hindered_by) = (Vec::new(), Vec::new(), Vec::new());
    let mut hindrance = 0;
    let _ = board.walk(from, to, |passage| {
        let start = profile.len();
        profile.extend(passage.obstacles());
        profile[start..].sort_by_key(|obstacle: &Obstacle<B::Cell>| obstacle.cell);
        let effect = passage.effect(ends, rule);
        let mut causes = profile[start..].iter().filter(|obstacle| obstacle.effect(ends) == effect);
        match effect {
            Effect::NONE => {}
            Effect::Blocks => blockers.extend(causes),
            Effect::Hinders(amount) => {
                let (cause, was_under_limit) = (causes.next().copied(), hindrance < limit);
                hindrance += u32::from(amount);
                hindered_by.extend(cause);
                blockers.extend(cause.filter(|_| was_under_limit && hindrance >= limit));
            }
        }
        ControlFlow::Continue(())
    });
    let crossed =
        profile.iter().filter(|obstacle| obstacle.beyond.is_none()).map(|obstacle| obstacle.cell);
    let mut path: Vec<B::Cell> = [from].into_iter().chain(crossed).chain([to]).collect();
    path.dedup();
    let visible = blockers.is_empty();
    Some(Sight { visible, path, blockers, hindrance, hindered_by, profile, eye, target })
}

/// Whether `to` is visible from `from`. It agrees with [`line()`], but is quicker and allocates nothing.
#[inline]
pub fn sees<B: Board>(board: &B, from: B::Cell, to: B::Cell, rule: PairRule) -> bool {
    hindrance(board, from, to, rule).is_some()
}

/// The sum of the hindrances between two cells, or `None` if `to` is not visible from `from`. It agrees with
/// [`line()`], but is quicker and allocates nothing.
///
/// ```
/// use hexorb::sight::{Heights, Hex, HexBoard, HexMap, Hindrance, PairRule, hindrance};
///
/// /// An endless plain of light woods.
/// struct Orchard;
///
/// impl HexMap for Orchard {
///     fn heights(&self, _: Hex) -> Option<Heights> {
///         Some(Heights::new(0, 0))
///     }
///
///     fn hindrance(&self, _: Hex) -> Option<Hindrance> {
///         Some(Hindrance::new(10, 1))
///     }
/// }
///
/// let board = HexBoard::new(&Orchard, 2);
/// let to_range = |range| hindrance(&board, Hex::new(0, 0), Hex::new(0, range), PairRule::Both);
/// assert_eq!([1, 2, 3, 4].map(to_range), [Some(0), Some(1), Some(2), None]);
/// ```
#[inline]
pub fn hindrance<B: Board>(board: &B, from: B::Cell, to: B::Cell, rule: PairRule) -> Option<u8> {
    let (ends, limit) = (board.ends(from, to)?, board.hindrance_limit().max(1));
    let mut sum = 0;
    let judge = |passage: Passage<'_, B::Cell>| match passage.effect(ends, rule) {
        Effect::Hinders(amount) if amount < limit - sum => {
            sum += amount;
            ControlFlow::Continue(())
        }
        _ => ControlFlow::Break(()),
    };
    board.walk(from, to, judge).is_continue().then_some(sum)
}
