//! The versions of the rules that make every other level from the base.

use crate::ValueError;

/// A version of the refinement rules. A released one never changes, and a world keeps the one it was made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refinement {
    V1 = 1,
    V2 = 2,
}

impl Refinement {
    /// The refinement of new worlds.
    pub const LATEST: Self = Self::V2;

    pub fn new(number: u32) -> Result<Self, ValueError> {
        match number {
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            _ => Err(ValueError::new("refinement", number, "use 1 or 2")),
        }
    }

    pub fn number(self) -> u32 {
        self as u32
    }
}
