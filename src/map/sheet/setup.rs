//! What the user chooses of a sheet.

use glam::DVec2;

use crate::value::choices;
use crate::value::words::Unit;

/// The size of the text in legends, scales and footers, in millimetres.
pub(super) const SMALL_TEXT: f64 = 2.6;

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
    /// Upright.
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

#[derive(Clone, Default, PartialEq)]
pub(crate) struct PageSetup {
    pub paper: Paper,
    /// The page's width over its height, if that is not to be the paper's own. Its area stays.
    pub aspect: Option<f64>,
    /// From a hex's top to its bottom. Without it the map fills one page.
    pub hex_mm: Option<f64>,
    pub title: Option<String>,
    pub glue_tabs: bool,
    /// It comes first wherever a length is given.
    pub unit: Unit,
}

impl PageSetup {
    /// The page, turned each way that it may be.
    pub(super) fn page_sizes(&self) -> [DVec2; 2] {
        let size = self.paper.size_mm();
        match self.aspect {
            Some(aspect) => [DVec2::new(aspect, 1.0) * (size.element_product() / aspect).sqrt(); 2],
            None => [size, DVec2::new(size.y, size.x)],
        }
    }
}
