//! Hex numbers for the cells in view, as the printed sheets of the saved regions number them.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::app::tasks::{Schedule, Task};
use crate::grid::{CellId, CellSet, Level, Region};
use crate::hex::HexId;

/// The maximum number of regions that are numbered at once. The nearest are chosen.
const MAX_REGIONS: usize = 4;

type NamedRegions = Vec<(String, Region)>;
/// A region's cells, and its outline as polylines on the unit sphere.
type NumberedRegion = (CellSet, Vec<Vec<DVec3>>);

#[derive(Default)]
pub(in crate::app) struct HexNumbers(Task<Vec<NumberedRegion>, NamedRegions>);

impl HexNumbers {
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        regions: &BTreeMap<String, Region>,
        level: Level,
        here: DVec3,
        is_blocking: bool,
    ) {
        let on_level = regions.iter().filter(|(_, region)| region.middle().level() == level);
        let mut near: NamedRegions =
            on_level.map(|(name, &region)| (name.clone(), region)).collect();
        // The bits of non-negative floats sort in the same order as their values.
        near.sort_by_cached_key(|(_, region)| region.middle().point().distance(here).to_bits());
        near.truncate(MAX_REGIONS);
        let schedule = Schedule::blocking_if(is_blocking || near.is_empty(), ctx);
        let number = |(_, region): (String, Region)| (CellSet::of(region), region.rim());
        self.0.update(schedule, near, |_| {
            move |near, _| Some(near.into_iter().map(number).collect())
        });
    }

    /// The name of the region that holds a cell, and the cell's number there.
    pub fn of(&self, cell: CellId) -> Option<(&str, HexId)> {
        let (regions, numbered) = self.0.finished()?;
        regions.iter().zip(numbered).find_map(|((name, _), (cells, _))| {
            cells.number_of(cell).map(|[column, row]| (name.as_str(), HexId { column, row }))
        })
    }

    /// The outlines of the numbered regions.
    pub fn outlines(&self) -> impl Iterator<Item = &Vec<DVec3>> {
        self.0.value().into_iter().flatten().flat_map(|(_, rim)| rim)
    }
}
