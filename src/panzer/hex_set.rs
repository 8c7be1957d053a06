//! A set of one map's hexes.

use super::PanzerMap;
use crate::hex::{Hex, HexBounds, HexId, Stagger};

/// A subset of the hexes within a map's bounds.
#[derive(Clone)]
pub(crate) struct HexSet {
    bounds: HexBounds,
    stagger: Stagger,
    members: Vec<bool>,
}

impl HexSet {
    pub fn new(map: &PanzerMap) -> Self {
        let [columns, rows] = map.bounds.size();
        let members = vec![false; (columns * rows) as usize];
        Self { bounds: map.bounds, stagger: map.stagger, members }
    }

    fn index(&self, hex: Hex) -> Option<usize> {
        let [column, row] = self.bounds.place(self.stagger.id(hex))?;
        Some(column * self.bounds.size()[1] as usize + row)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.index(hex).is_some_and(|index| self.members[index])
    }

    /// Adds a hex. Returns false if it is outside the bounds or already in the set.
    pub fn insert(&mut self, hex: Hex) -> bool {
        self.index(hex).is_some_and(|index| !std::mem::replace(&mut self.members[index], true))
    }

    pub fn ids(&self) -> impl Iterator<Item = HexId> {
        self.bounds.ids().zip(&self.members).filter(|&(_, &member)| member).map(|(id, _)| id)
    }
}
