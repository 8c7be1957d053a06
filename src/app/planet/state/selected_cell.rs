//! The selected cell, and the cell whose facts the card shows.

use glam::DVec3;

use super::PlanetState;
use crate::campaign::Subject;
use crate::grid::CellId;

/// On a page with a tool, a clicked cell stays selected within this many altitudes of the camera's focus.
const REACH_ALTITUDES: f64 = 0.6;

impl PlanetState {
    /// The cell that was clicked last, while it is at most one level coarser than the grid. Where it has no card to show
    /// that it is selected, it must also be near the middle of the view.
    pub fn selected_cell(&self) -> Option<CellId> {
        let (level, camera) = (self.drawn.as_ref()?.level, self.view.camera);
        let is_near = |cell: &CellId| {
            cell.point().distance(camera.focus()) < REACH_ALTITUDES * camera.altitude
        };
        self.clicked_cell.filter(|cell| {
            cell.level().get() + 1 >= level.get() && (self.page.has_no_tool() || is_near(cell))
        })
    }

    /// The cell that the card describes: its subject's hex on screen, or else the selected cell. Areas and lines have no
    /// hex, and a page with a tool shows no card for a mere cell.
    pub fn card_cell(&self) -> Option<CellId> {
        let drawn = self.drawn.as_ref()?;
        let point = match self.selection.subject() {
            None => return self.selected_cell().filter(|_| self.page.has_no_tool()),
            Some(Subject::Hex(cell)) => return Some(cell),
            Some(Subject::Place(id)) => drawn.tile_of(id).or(self.selected_point()),
            Some(_) => self.selected_point(),
        };
        Some(CellId::holding(point?, drawn.level))
    }

    /// Where the selected place or marker stands, on the unit sphere.
    pub fn selected_point(&self) -> Option<DVec3> {
        let campaign = self.shown();
        let place = self.selection.place(&campaign).filter(|place| place.kind.is_point());
        place
            .map(|place| place.cell.point())
            .or(self.selection.marker(&campaign).map(|marker| marker.point()))
    }
}
