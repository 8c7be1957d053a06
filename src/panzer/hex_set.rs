//! A set of one map's hexes.

use super::Map;
use crate::hex::{Bounds, Hex, HexId, Stagger};

/// Some of the hexes within a map's bounds.
#[derive(Clone)]
pub(crate) struct HexSet {
    bounds: Bounds,
    stagger: Stagger,
    members: Vec<bool>,
}

impl HexSet {
    pub fn new(map: &Map) -> Self {
        let [columns, rows] = map.bounds.size();
        Self {
            bounds: map.bounds,
            stagger: map.stagger,
            members: vec![false; (columns * rows) as usize],
        }
    }

    fn index(&self, hex: Hex) -> Option<usize> {
        self.bounds
            .place(self.stagger.id(hex))
            .map(|[column, row]| column * self.bounds.size()[1] as usize + row)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.index(hex).is_some_and(|index| self.members[index])
    }

    /// Returns whether the hex is within the bounds and new.
    pub fn insert(&mut self, hex: Hex) -> bool {
        self.index(hex).is_some_and(|index| !std::mem::replace(&mut self.members[index], true))
    }

    pub fn ids(&self) -> impl Iterator<Item = HexId> {
        self.bounds.ids().zip(&self.members).filter(|&(_, &member)| member).map(|(id, _)| id)
    }
}
