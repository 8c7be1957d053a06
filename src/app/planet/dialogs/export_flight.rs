//! The export dialog's flight to the region of a map, and the way back to the whole planet or the solid.

use super::export_area::is_close;
use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::state::{
    Effect, PlanetShape, PlanetState, PlanetView, SolidCells, ViewCommand,
};
use crate::grid::Region;

#[derive(Default)]
pub(super) struct ExportFlight {
    /// The view that the first flight left, if it showed no region to play on.
    left: Option<PlanetView>,
}

impl ExportFlight {
    /// Shows a region on the globe, in its own hexes.
    pub fn fly_to(&mut self, region: Region, state: &PlanetState, commands: &mut Commands) {
        if state.solid_form().is_some() || !is_close(state) {
            self.remember_view(state);
        }
        if state.solid_form().is_some() {
            let text = "A map is framed on the globe. Your tiles are kept under Solid.";
            commands.push(Effect::Tell(text.to_owned()));
        }
        commands.push(ViewCommand::Shape(PlanetShape::Globe));
        commands.push(ViewCommand::LevelIfFixed(region.middle().level()));
        commands.push(ViewCommand::TiltRad(0.0));
        commands.push(CameraCommand::FlyToRegion(region));
    }

    /// Makes this the view to go back to, unless there is one already.
    pub fn remember_view(&mut self, state: &PlanetState) {
        self.left.get_or_insert(state.view);
    }

    pub fn has_left_solid(&self) -> bool {
        self.left.is_some_and(|view| view.shape == PlanetShape::Solid)
    }

    /// Restores the view that the first flight left, if there is one.
    pub fn go_back(&mut self, commands: &mut Commands) {
        let Some(view) = self.left.take() else { return };
        // The level comes first, since setting it would replace a Goldberg grid.
        commands.push(ViewCommand::Level(view.level));
        if let SolidCells::Goldberg(grid) = view.solid_cells {
            commands.push(ViewCommand::Goldberg(grid));
        }
        commands.push(match view.solid_cells {
            SolidCells::Slab(region) => ViewCommand::Slab(region),
            _ => ViewCommand::Shape(view.shape),
        });
        commands.push(CameraCommand::JumpTo(view.camera));
    }
}
