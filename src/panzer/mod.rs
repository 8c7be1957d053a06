//! The Panzer map, a tactical wargame map of flat hexes: its terrain, counters, file and lines of sight.

mod contents;
mod contours;
mod counter;
mod cut;
mod edit;
mod edit_routes;
mod explanation;
mod field;
mod file;
mod history;
mod line_of_sight;
mod loading;
mod map;
pub(crate) mod megamek;
mod note;
mod route;
mod terrain;
mod terrain_words;
#[cfg(test)]
mod tests;
mod tokens;
mod underlay;

pub(crate) use contours::Contours;
pub(crate) use counter::{Army, Aspect, Counter, CounterStatus, UnitKind};
pub(crate) use cut::{CutArea, DEFAULT_CUT_SIZE, cut};
pub(crate) use field::MapField;
pub(crate) use file::checksum::is_unedited_cut;
pub(crate) use file::read::LoadedMap;
pub(crate) use file::write::text;
pub(crate) use history::MapHistory;
pub(crate) use line_of_sight::{LineEnd, LineMethod, SightRules};
pub(crate) use loading::{is_map, load, parse_file};
pub(crate) use map::{CutOrigin, MapHex, PanzerMap, SideFeature, Sides};
pub(crate) use route::RouteKind;
pub(crate) use terrain::{
    MAX_HINDRANCE, MAX_LEVEL, MapTerrain, PanzerCover, TENTHS, TerrainTable, format_levels,
};
pub(crate) use underlay::{Anchor, GridFit, Underlay};

/// The sample map that the Panzer tab shows at first.
pub(crate) fn sample() -> PanzerMap {
    file::read::parse(include_str!("../../assets/maps/lindenbach.txt"), std::path::Path::new(""))
        .expect("a test reads the sample")
        .map
}
