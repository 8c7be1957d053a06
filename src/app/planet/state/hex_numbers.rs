//! The numbers that the sheets of saved regions give the hexes in view.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::app::tasks::{Schedule, Task};
use crate::grid::{CellId, CellSet, Level, Region};
use crate::hex::HexId;

/// Only so many regions are numbered at a time, the nearest first.
const MOST_REGIONS: usize = 4;

type Regions = Vec<(String, Region)>;
/// A region's cells, and the lines around them.
type Numbered = (CellSet, Vec<Vec<DVec3>>);

#[derive(Default)]
pub(in crate::app) struct HexNumbers(Task<Vec<Numbered>, Regions>);

impl HexNumbers {
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        regions: &BTreeMap<String, Region>,
        level: Level,
        here: DVec3,
        is_blocking: bool,
    ) {
        let own = regions.iter().filter(|(_, region)| region.middle().level() == level);
        let mut near: Regions = own.map(|(name, &region)| (name.clone(), region)).collect();
        near.sort_by_cached_key(|(_, region)| region.middle().point().distance(here).to_bits());
        near.truncate(MOST_REGIONS);
        let schedule = Schedule::blocking_if(is_blocking || near.is_empty(), ctx);
        let number = |(_, region): (String, Region)| (CellSet::of(region), region.rim());
        self.0.update(schedule, near, |_| {
            move |near, _| Some(near.into_iter().map(number).collect())
        });
    }

    /// The region that a cell is in, and its number there.
    pub fn of(&self, cell: CellId) -> Option<(&str, HexId)> {
        let (regions, numbered) = self.0.finished()?;
        regions.iter().zip(numbered).find_map(|((name, _), (cells, _))| {
            cells.number_of(cell).map(|[column, row]| (name.as_str(), HexId { column, row }))
        })
    }

    /// The lines around those regions.
    pub fn rims(&self) -> impl Iterator<Item = &Vec<DVec3>> {
        self.0.value().into_iter().flatten().flat_map(|(_, rim)| rim)
    }
}
