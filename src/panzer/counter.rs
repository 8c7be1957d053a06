//! The counters that stand for the two armies' units.

use super::TerrainTable;
use crate::hex::{Hex, HexId, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Army {
    #[default]
    Blue,
    Red,
}

impl Army {
    pub const ALL: [Self; 2] = [Self::Blue, Self::Red];
    pub const NAMES: [&str; 2] = ["blue", "red"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CounterStatus {
    Ready,
    Moved,
    Fired,
    Suppressed,
    Damaged,
    /// A destroyed unit sees nothing.
    Destroyed,
}

impl CounterStatus {
    pub const ALL: [Self; 6] =
        [Self::Ready, Self::Moved, Self::Fired, Self::Suppressed, Self::Damaged, Self::Destroyed];
    pub const NAMES: [&str; 6] = ["ready", "moved", "fired", "suppressed", "damaged", "destroyed"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a counter stands for, which decides its height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UnitKind {
    #[default]
    Tank,
    Infantry,
    /// An observer on an upper floor.
    Upstairs,
}

impl UnitKind {
    pub const ALL: [Self; 3] = [Self::Tank, Self::Infantry, Self::Upstairs];
    pub const NAMES: [&str; 3] = ["tank", "infantry", "upstairs"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The part of a counter that a line strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    Front,
    Flank,
    Rear,
}

impl Aspect {
    /// Where a line from `from` strikes a counter in `to`, by the hexside through which it enters. At a corner, the aspect
    /// that is nearer the front counts.
    pub(super) fn struck(from: Hex, to: Hex, facing: Side) -> Self {
        let squareness = |sixths: i32| from.plus(to, -1).dot(facing.turned(sixths).step());
        if squareness(0) >= squareness(1).max(squareness(-1)) {
            Self::Front
        } else if squareness(3) > squareness(2).max(squareness(-2)) {
            Self::Rear
        } else {
            Self::Flank
        }
    }

    pub fn name(self) -> &'static str {
        ["front", "flank", "rear"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    pub at: HexId,
    pub army: Army,
    pub facing: Side,
    pub status: CounterStatus,
    pub name: String,
    pub kind: UnitKind,
    /// The counter's height in tenths of a level, if it is not that of its kind.
    pub own_height: Option<i16>,
}

impl Counter {
    /// The height at which the counter sees and is seen, in tenths of a level above its ground.
    pub fn height(&self, table: &TerrainTable) -> i16 {
        self.own_height.unwrap_or(table.units[self.kind as usize])
    }

    pub fn can_see(&self) -> bool {
        self.status != CounterStatus::Destroyed
    }
}
