//! The ground of many cells at once.

use super::{Ground, Reader, World};
use crate::grid::{CellId, ScopePart};

impl World {
    /// The cells of one part of a scope, with their ground.
    pub(crate) fn grounds(&self, part: ScopePart<'_>) -> Vec<(CellId, Ground)> {
        match part {
            ScopePart::Band(band) => band.pick(self.patch(band.rect())).collect(),
            ScopePart::Run { members, .. } => {
                let mut reader = Reader::new(self, members[0].cell.level());
                members
                    .iter()
                    .map(|member| (member.cell, reader.sample(member.cell).ground))
                    .collect()
            }
        }
    }
}
