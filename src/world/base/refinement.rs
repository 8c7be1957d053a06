//! The versions of the rules that make every other level from the base.

use crate::ValueError;

/// A released refinement never changes, and a world keeps the one that it was made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refinement {
    V1 = 1,
}

impl Refinement {
    /// That of a new world.
    pub const LATEST: Self = Self::V1;

    pub fn new(number: u32) -> Result<Self, ValueError> {
        match number {
            1 => Ok(Self::V1),
            _ => Err(ValueError::new("refinement", number, "use 1")),
        }
    }

    pub fn number(self) -> u32 {
        self as u32
    }
}
