//! A field of view on a Panzer map.

use super::PanzerMap;
use crate::hex::{Hex, HexBounds, HexId, Stagger};

/// The hexes of a map that are in sight, each with the least hindrance through which it is seen.
#[derive(Clone)]
pub(crate) struct MapField {
    bounds: HexBounds,
    stagger: Stagger,
    hindrances: Vec<Option<u8>>,
}

impl MapField {
    /// A field in which nothing is seen.
    pub(super) fn empty(map: &PanzerMap) -> Self {
        let [columns, rows] = map.bounds.size();
        let hindrances = vec![None; (columns * rows) as usize];
        Self { bounds: map.bounds, stagger: map.stagger, hindrances }
    }

    fn index(&self, hex: Hex) -> Option<usize> {
        let [column, row] = self.bounds.place(self.stagger.id(hex))?;
        Some(column * self.bounds.size()[1] as usize + row)
    }

    /// The hindrance through which a hex is seen, or `None` if it is out of sight.
    pub fn hindrance(&self, hex: Hex) -> Option<u8> {
        self.hindrances[self.index(hex)?]
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.hindrance(hex).is_some()
    }

    /// Adds a line that reaches a hex through this hindrance.
    pub(super) fn add(&mut self, hex: Hex, hindrance: u8) {
        if let Some(index) = self.index(hex) {
            let least = &mut self.hindrances[index];
            *least = Some(least.map_or(hindrance, |least| least.min(hindrance)));
        }
    }

    /// The ids of the hexes in sight, in order, each with its hindrance.
    pub fn iter(&self) -> impl Iterator<Item = (HexId, u8)> {
        self.bounds
            .ids()
            .zip(&self.hindrances)
            .filter_map(|(id, &hindrance)| Some((id, hindrance?)))
    }
}
