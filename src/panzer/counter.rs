//! The counters that stand for the two armies' units.

use crate::hex::{HexId, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    pub at: HexId,
    pub army: Army,
    pub facing: Side,
    pub status: CounterStatus,
    pub name: String,
}
