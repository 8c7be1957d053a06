//! The user's choices for a sheet: its paper, its scale and its title.

use glam::DVec2;

use crate::map::drawing::Drawing;
use crate::value::choices;
use crate::value::unit::Unit;

/// The size of the text in legends, scales and footers, in millimetres.
pub(super) const SMALL_TEXT: f64 = 2.5;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Paper {
        A4 = "a4",
        Letter = "letter",
        A3 = "a3",
        A2 = "a2",
        A1 = "a1",
        A0 = "a0",
    }
}

impl Paper {
    /// The size in portrait orientation.
    pub fn size_mm(self) -> DVec2 {
        let sizes = [
            [210.0, 297.0],
            [215.9, 279.4],
            [297.0, 420.0],
            [420.0, 594.0],
            [594.0, 841.0],
            [841.0, 1189.0],
        ];
        sizes[self as usize].into()
    }
}

/// Which of a map's optional parts are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MapParts {
    pub grid: bool,
    pub numbers: bool,
    pub names: bool,
    /// The pictures and the names of settlements, lone sites and markers.
    pub sites: bool,
}

impl Default for MapParts {
    fn default() -> Self {
        Self { grid: true, numbers: true, names: true, sites: true }
    }
}

impl MapParts {
    /// The names of the layers that hold the parts.
    pub(super) const GRID_LAYER: &str = "Grid";
    pub(super) const NUMBERS_LAYER: &str = "Hex numbers";
    pub(super) const NAMES_LAYER: &str = "Names";
    pub(super) const SITES_LAYER: &str = "Places";

    /// Removes the layers of the parts that are not drawn.
    pub(super) fn remove_hidden(self, drawing: &mut Drawing) {
        let layers = [
            (Self::GRID_LAYER, self.grid),
            (Self::NUMBERS_LAYER, self.numbers),
            (Self::NAMES_LAYER, self.names),
            (Self::SITES_LAYER, self.sites),
        ];
        for (name, _) in layers.into_iter().filter(|(_, is_drawn)| !is_drawn) {
            drawing.remove_layer(name);
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct PageSetup {
    pub paper: Paper,
    /// The page's width over its height, in place of the paper's own ratio. The area stays the same.
    pub aspect: Option<f64>,
    /// The distance across a hex's flats. If `None`, the map fills one page.
    pub hex_mm: Option<f64>,
    pub title: Option<String>,
    pub glue_tabs: bool,
    pub parts: MapParts,
    /// The unit that comes first wherever a length is given in two.
    pub unit: Unit,
}

impl PageSetup {
    /// The page's size in each orientation that it may have.
    pub(super) fn page_sizes(&self) -> [DVec2; 2] {
        let size = self.paper.size_mm();
        match self.aspect {
            Some(aspect) => [DVec2::new(aspect, 1.0) * (size.element_product() / aspect).sqrt(); 2],
            None => [size, DVec2::new(size.y, size.x)],
        }
    }
}
