//! The tactical map: flat-topped hexes of 100 m, their numbers, their file and their sight lines.

mod counter;
mod cut;
mod edit;
mod map;
mod read;
mod route;
mod spotting;
mod terrain;
#[cfg(test)]
mod tests;
mod tokens;
mod underlay;
mod write;

pub(crate) use counter::{Army, Counter, Status};
pub(crate) use cut::{Origin, USUAL_SIZE, cut};
pub(crate) use edit::MapHistory;
pub(crate) use map::{Map, MapHex, SideFeature};
pub(crate) use read::{Loaded, load, parse_file};
pub(crate) use route::RouteKind;
pub(crate) use spotting::{HexSet, LineMethod, SightRules};
pub(crate) use terrain::{Cover, TENTHS, levels};
pub(crate) use underlay::{Anchor, GridFit, Underlay};
pub(crate) use write::text;

/// The map that the tab opens on.
pub(crate) fn sample() -> Map {
    read::parse(include_str!("../../assets/maps/lindenbach.txt"), std::path::Path::new(""))
        .expect("a test reads the sample")
        .map
}
