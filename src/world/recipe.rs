//! Everything that a world is made from: its settings, an optional saved base level, and the user's edits.

use std::path::Path;
use std::sync::Arc;

use super::base::{BaseLayer, Refinement};
use super::edits::{SetCells, Stroke};
use super::{Placement, Settings, WaterEdits};
use crate::grid::LatLon;

/// A base level from a file, used in place of the generator, with the settings that it was made with.
#[derive(Clone)]
pub(crate) struct SavedBase {
    pub layer: Arc<BaseLayer>,
    pub settings: Settings,
    /// Whether brush strokes may be in the base level, so that the settings would not make it again.
    pub brushed: bool,
    /// The map that the relief came from, or `None` for generated relief.
    pub source: Option<ReliefSource>,
}

/// What a world remembers of the heightmap or the imported map that its relief came from.
#[derive(Clone, Default)]
pub(crate) struct ReliefSource {
    /// The map's file name. It is empty if the world's file does not record the name.
    pub name: String,
    /// Where the map lies, unless it is a heightmap of the whole planet.
    pub placement: Option<Placement>,
}

/// The inputs of a world. Clones share the large parts, and `==` compares those by pointer, so it is cheap.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub settings: Settings,
    pub saved: Option<SavedBase>,
    pub strokes: Arc<Vec<Stroke>>,
    pub set_cells: Arc<SetCells>,
    pub water: Arc<WaterEdits>,
}

impl Recipe {
    /// Returns the recipe of a new world. It has the latest refinement, even with an older world's settings.
    pub fn generated(settings: Settings) -> Self {
        Self { settings: settings.with_refinement(Refinement::LATEST), ..Self::default() }
    }

    /// Whether a brush has shaped the base level, or may have.
    pub fn is_brushed(&self) -> bool {
        !self.strokes.is_empty() || self.saved.as_ref().is_some_and(|saved| saved.brushed)
    }

    /// Returns the file name of the heightmap that the relief comes from, or `None` for generated relief.
    pub fn heightmap_name(&self) -> Option<&str> {
        match &self.saved {
            Some(saved) => Some(&saved.source.as_ref()?.name),
            None => Path::new(&self.settings.heightmap.as_ref()?.source).file_name()?.to_str(),
        }
    }

    /// Returns where the map that the relief comes from lies, unless it is a heightmap of the whole planet.
    pub fn map_placement(&self) -> Option<Placement> {
        match &self.saved {
            Some(saved) => saved.source.as_ref()?.placement,
            None => self.settings.heightmap.as_ref()?.options.placement,
        }
    }

    /// Returns the centre of the map that the relief comes from, if that reaches at most half way round the planet.
    pub fn map_centre(&self) -> Option<LatLon> {
        self.map_placement()
            .filter(|map| map.width_rad <= std::f64::consts::PI)
            .map(|map| map.centre)
    }

    /// Whether both recipes give the same base level before any brush stroke.
    pub(super) fn same_before_strokes(&self, other: &Self) -> bool {
        let saved = |recipe: &Self| recipe.saved.as_ref().map(|saved| Arc::as_ptr(&saved.layer));
        self.settings.has_relief_of(&other.settings)
            && self.settings.weather() == other.settings.weather()
            && self.settings.refinement == other.settings.refinement
            && saved(self) == saved(other)
    }

    pub fn same_base_level(&self, other: &Self) -> bool {
        self.same_before_strokes(other)
            && self.settings.sea_level_m() == other.settings.sea_level_m()
            && (Arc::ptr_eq(&self.strokes, &other.strokes)
                || self.strokes.len() + other.strokes.len() == 0)
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        let same_paints = Arc::ptr_eq(&self.set_cells, &other.set_cells)
            || self.set_cells.len() + other.set_cells.len() == 0;
        let same_water = Arc::ptr_eq(&self.water, &other.water)
            || (self.water.is_empty() && other.water.is_empty());
        self.same_base_level(other) && self.settings == other.settings && same_paints && same_water
    }
}
