//! Whether a world holds someone's work. The window and the commands both ask here.

use super::{Campaign, heightmap_file};
use crate::world::{Settings, World};

impl Campaign {
    /// Whether it holds anything that its settings alone would not make again. Ground that may have
    /// been brushed counts, until [`detect_brush_strokes`](Self::detect_brush_strokes) shows otherwise.
    pub fn holds_work(&self) -> bool {
        self.recipe.is_brushed() != Some(false) || self.has_annotations()
    }

    fn has_annotations(&self) -> bool {
        !self.recipe.set_cells.is_empty() || !self.markers.is_empty() || !self.regions.is_empty()
    }

    /// Where a file does not say whether a brush shaped it, and nothing else makes it work, makes its
    /// ground again and compares the heights. That is slow.
    ///
    /// A file does not name its heightmap, so such ground is compared with `replacement` and with the
    /// built-in Earth, and otherwise stays in doubt.
    pub fn detect_brush_strokes(&mut self, replacement: Option<&World>) {
        if self.recipe.is_brushed().is_some() || self.has_annotations() {
            return;
        }
        let Some(saved) = &mut self.recipe.saved else { return };
        let has_heights_of = |world: &World| world.base_layer().heights_m == saved.layer.heights_m;
        if saved.layer.has_plates() {
            saved.brushed = Some(!has_heights_of(&World::new(&saved.settings)));
        } else if replacement.is_some_and(has_heights_of)
            || has_heights_of(&World::new(&with_earth(saved.settings.clone())))
        {
            saved.brushed = Some(false);
        }
    }
}

/// These settings with the relief of the built-in Earth.
pub(crate) fn with_earth(mut settings: Settings) -> Settings {
    let earth = heightmap_file::load(heightmap_file::EARTH.as_ref(), None);
    settings.heightmap = earth.ok().map(|(heightmap, _)| heightmap);
    settings
}
