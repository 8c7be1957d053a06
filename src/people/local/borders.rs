//! Refines realm borders to any level. A new cell between two realms joins the one from which no stream or ridge
//! separates it, so borders follow streams and ridges more closely on each finer level.

use super::PeopledWorld;
use crate::grid::{CellId, Level};
use crate::people::geometry::{Edge, coarser};
use crate::people::land::hard_rise_m;
use crate::people::stored::FeatureNumber;

impl PeopledWorld {
    /// The generated realm of a cell, even of coastal water. Up to the base level, the cell's centre decides.
    pub fn realm_at(&self, cell: CellId) -> FeatureNumber {
        let (level, pos) = (cell.level(), cell.lattice_pos());
        let on_base = |cell: CellId| self.stored.realm_of[cell.index() as usize];
        if level <= Level::BASE {
            return on_base(cell.at_level(Level::BASE));
        }
        let [a, b, c] = pos
            .coarse_triangle(level.get() - Level::BASE.get())
            .map(|pos| on_base(pos.cell(Level::BASE)));
        if a == b && b == c {
            return a;
        }
        let [first, _, second] = pos.coarse_triangle(1).map(|pos| pos.cell(coarser(level)));
        if first == second {
            return self.realm_at(first);
        }
        *self
            .realms
            .get_or_make(cell, || self.realm_between(cell, [first.min(second), first.max(second)]))
    }

    /// The realm of a cell that lies midway between `ends`, two adjacent cells of the next coarser level.
    fn realm_between(&self, cell: CellId, ends: [CellId; 2]) -> FeatureNumber {
        let realms = ends.map(|end| self.realm_at(end));
        if realms[0] == realms[1] {
            return realms[0];
        }
        let (land, ends) = (self.lands.at(cell), ends.map(|end| end.at_level(cell.level())));
        // Join the end behind the smaller river; else the end that is as wet or as dry as this cell.
        let rivers_m3s =
            ends.map(|end| land.flows_m3s[usize::from(Edge::between(cell, end).side)].abs());
        if rivers_m3s[0] != rivers_m3s[1] {
            return realms[usize::from(rivers_m3s[0] > rivers_m3s[1])];
        }
        let [near, far] = ends.map(|end| self.lands.at(end));
        if near.is_wet() != far.is_wet() {
            return realms[usize::from(near.is_wet() != land.is_wet())];
        }
        // The crest is nearer to the higher end, so join the lower one. Noise roughens borders on level ground.
        let noise =
            (self.ground_seed().mix(cell.to_bits()).unit() - 0.5) * 0.3 * hard_rise_m(cell.level());
        realms[usize::from(near.height_m + noise > far.height_m)]
    }
}
