//! MegaMek's `.board` files.
//!
//! A board becomes an ordinary map. What hexorb does not understand stays in that map as attributes of its hexes and as
//! comments, so it also survives hexorb's own format. Writing starts from those, and replaces only what was edited.

mod omissions;
mod read;
mod roads;
mod terrain;
mod write;

use crate::hex::HexId;
pub(crate) use omissions::omissions;
pub(super) use read::{is_board, parse};
pub(crate) use write::text;

pub(crate) const EXTENSION: &str = "board";
/// The distance between the centres of a board's hexes.
const HEX_SIZE_M: f64 = 30.0;
/// The attribute in which a hex keeps its terrain as the board spells it.
const TERRAIN_KEY: &str = "megamek=";
/// The attribute in which a hex keeps the name of its set of pictures in MegaMek.
const THEME_KEY: &str = "megamek-theme=";
/// The start of a comment that keeps one of a board's other lines, such as a tag or an option.
const KEPT_LINE_PREFIX: &str = "# megamek: ";

/// A hex's id as MegaMek writes it. Past column or row 99, it has more digits and no dot.
fn id_text(id: HexId) -> String {
    format!("{:02}{:02}", id.column, id.row)
}
