//! The most of each thing that a world holds. With these its file always opens.

use crate::io::text_file::ParseError;
use crate::value::words::grouped;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    most: usize,
    things: &'static str,
}

#[derive(Debug, thiserror::Error)]
#[error("a world holds up to {} {}", grouped(.0.most as i64), .0.things)]
pub(crate) struct OverLimit(Limit);

impl Limit {
    pub const MARKERS: Self = Self { most: 100_000, things: "markers" };
    pub const PLACE_EDITS: Self = Self { most: 100_000, things: "edited places" };
    pub const SET_CELLS: Self = Self { most: 2_000_000, things: "painted cells" };
    pub const LINE_HEXES: Self = Self { most: 200_000, things: "hexes of drawn lines" };
    pub const ERASED_HEXES: Self = Self { most: 200_000, things: "erased hexes of each kind" };
    pub const SHORE_HEXES: Self = Self { most: 200_000, things: "fine hexes of land and water" };
    pub const REALM_HEXES: Self = Self { most: 500_000, things: "hexes of painted realms" };
    pub const OWN_REALMS: Self =
        Self { most: crate::people::MOST_OWN_REALMS, things: "founded realms" };
    pub const KNOWN_HEXES: Self = Self { most: 1_000_000, things: "hexes that the party knows" };
    /// It is more than the others allow together, and bounds the memory that reading them takes.
    pub const JSON_VALUES: Self = Self { most: 5_000_000, things: "values in a JSON file" };

    pub fn check(self, count: usize) -> Result<(), OverLimit> {
        if count > self.most { Err(OverLimit(self)) } else { Ok(()) }
    }

    /// For what a file holds.
    pub(super) fn check_stored(self, count: usize) -> Result<(), ParseError> {
        self.check(count).map_err(|over| {
            ParseError::whole(format!("{over}, and it has {}", grouped(count as i64)))
        })
    }
}
