//! The Panzer map, a tactical wargame map of flat hexes: its terrain, counters, file and lines of sight.

mod contours;
mod counter;
mod cut;
mod edit;
mod edit_routes;
mod file;
mod hex_set;
mod history;
mod line_of_sight;
mod map;
mod note;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod tokens;
mod underlay;

pub(crate) use contours::Contours;
pub(crate) use counter::{Army, Counter, CounterStatus};
pub(crate) use cut::{CutArea, DEFAULT_CUT_SIZE, cut};
pub(crate) use file::checksum::is_unedited_cut;
pub(crate) use file::lines::is_map;
pub(crate) use file::read::{LoadedMap, load, parse_file};
pub(crate) use file::write::text;
pub(crate) use hex_set::HexSet;
pub(crate) use history::MapHistory;
pub(crate) use line_of_sight::{LineMethod, SightRules};
pub(crate) use map::{CutOrigin, MapHex, PanzerMap, SideFeature};
pub(crate) use route::RouteKind;
pub(crate) use terrain::{PanzerCover, TENTHS, format_levels};
pub(crate) use underlay::{Anchor, GridFit, Underlay};

/// The sample map that the Panzer tab shows at first.
pub(crate) fn sample() -> PanzerMap {
    file::read::parse(include_str!("../../assets/maps/lindenbach.txt"), std::path::Path::new(""))
        .expect("a test reads the sample")
        .map
}
