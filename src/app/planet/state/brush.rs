//! The brushes: shaping the ground, and setting the terrain of cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::open_world::OpenWorld;
use crate::campaign::MOST_SET_CELLS;
use crate::grid::{CellId, Level};
use crate::value::words::grouped;
use crate::world::{Brush, Recipe, Stroke, Terrain};

/// The most dabs between two positions of the pointer.
const MOST_DABS: f64 = 500.0;

pub(in crate::app) enum BrushCommand {
    SetTool(Tool),
    SetTerrain(Terrain),
    SetRings(u8),
    /// Starts a stroke on a cell, or extends the stroke to it.
    DragTo(CellId),
    /// Makes the stroke that is under way, if any, an edit of the world.
    EndStroke,
}

#[derive(Debug, thiserror::Error)]
#[error("a world holds up to {} painted cells", grouped(MOST_SET_CELLS as i64))]
pub(in crate::app) struct TooManyPaintedCells;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Tool {
    Shape(Brush),
    Paint,
    Erase,
}

#[derive(Clone, Copy)]
pub(in crate::app) struct BrushSettings {
    pub tool: Tool,
    /// What [`Tool::Paint`] paints.
    pub terrain: Terrain,
    /// How many rings of cells around the middle one it covers.
    pub rings: u8,
}

impl Default for BrushSettings {
    fn default() -> Self {
        Self { tool: Tool::Shape(Brush::Land), terrain: Terrain::Forest, rings: 0 }
    }
}

impl BrushSettings {
    /// The cells that one dab on `cell` covers. The ground is shaped no finer than the base level.
    pub fn footprint(self, cell: CellId) -> impl Iterator<Item = CellId> + use<> {
        let level = match self.tool {
            Tool::Shape(_) => cell.level().min(Level::BASE),
            Tool::Paint | Tool::Erase => cell.level(),
        };
        cell.at_level(level).rings().take(usize::from(self.rings) + 1).flatten()
    }
}

/// One drag. It keeps the settings and the level that it started with.
pub(in crate::app) struct BrushStroke {
    pub settings: BrushSettings,
    pub cells: BTreeSet<CellId>,
    /// Where the brush last was.
    last: CellId,
}

impl BrushStroke {
    fn extend_to(&mut self, cell: CellId) {
        let level = self.last.level();
        let (start, end) = (self.last.point(), cell.point());
        let dabs = (2.0 * start.distance(end) / level.spacing_rad()).ceil().clamp(1.0, MOST_DABS);
        for dab in 1..=dabs as u32 {
            let point = start.lerp(end, f64::from(dab) / dabs).normalize_or(end);
            self.cells.extend(self.settings.footprint(CellId::holding(point, level)));
        }
        self.last = cell.at_level(level);
    }

    fn write_to(&self, recipe: &mut Recipe) {
        let cells = self.cells.iter().copied();
        match self.settings.tool {
            Tool::Shape(brush) => {
                Arc::make_mut(&mut recipe.strokes).push(Stroke { brush, cells: cells.collect() });
            }
            Tool::Paint => Arc::make_mut(&mut recipe.set_cells)
                .extend(cells.map(|cell| (cell, self.settings.terrain))),
            Tool::Erase => {
                for cell in cells {
                    // The map is shared with the undo history, and is copied only if it must be.
                    if recipe.set_cells.contains_key(&cell) {
                        Arc::make_mut(&mut recipe.set_cells).remove(&cell);
                    }
                }
            }
        }
    }
}

#[derive(Default)]
pub(in crate::app) struct BrushTool {
    /// For the next stroke.
    pub settings: BrushSettings,
    stroke: Option<BrushStroke>,
    finished: Option<BrushStroke>,
}

impl BrushTool {
    /// The stroke that is under way.
    pub fn stroke(&self) -> Option<&BrushStroke> {
        self.stroke.as_ref()
    }

    /// The last stroke, until the planet on screen shows it.
    pub fn finished_stroke(&self) -> Option<&BrushStroke> {
        self.finished.as_ref()
    }

    pub fn forget_finished_stroke(&mut self) {
        self.finished = None;
    }

    pub fn apply(
        &mut self,
        command: BrushCommand,
        world: &mut OpenWorld,
    ) -> Result<(), TooManyPaintedCells> {
        match command {
            BrushCommand::SetTool(tool) => self.settings.tool = tool,
            BrushCommand::SetTerrain(terrain) => self.settings.terrain = terrain,
            BrushCommand::SetRings(rings) => self.settings.rings = rings,
            BrushCommand::DragTo(cell) => {
                let new =
                    BrushStroke { settings: self.settings, cells: BTreeSet::new(), last: cell };
                self.stroke.get_or_insert(new).extend_to(cell);
            }
            BrushCommand::EndStroke => {
                let Some(stroke) = self.stroke.take() else { return Ok(()) };
                let painted = world.campaign().recipe.set_cells.len() + stroke.cells.len();
                if stroke.settings.tool == Tool::Paint && painted > MOST_SET_CELLS {
                    return Err(TooManyPaintedCells);
                }
                world.history_mut().step(|campaign| stroke.write_to(&mut campaign.recipe));
                self.finished = Some(stroke);
            }
        }
        Ok(())
    }
}
