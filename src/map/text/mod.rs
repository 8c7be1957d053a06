//! Map text: fonts, and names along a line or an arc.

pub(crate) mod font;
pub(crate) mod lettering;
pub(crate) mod line;
pub(crate) mod name_arc;
