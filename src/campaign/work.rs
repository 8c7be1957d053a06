//! Whether a world holds someone's work. The window and the commands both ask here.

use super::Campaign;

impl Campaign {
    /// Whether it holds anything that its settings alone would not make again.
    pub fn holds_work(&self) -> bool {
        self.recipe.is_brushed() != Some(false)
            || !self.recipe.set_cells.is_empty()
            || !self.markers.is_empty()
            || !self.regions.is_empty()
    }
}
