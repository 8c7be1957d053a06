//! Limits on what a world may hold. A world that stays within them gives a file that can be opened again.

use crate::io::text_file::ParseError;
use crate::value::words::grouped;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ContentLimit {
    max: usize,
    /// What is counted, in the plural, for the error message.
    things: &'static str,
}

#[derive(Debug, thiserror::Error)]
#[error("a world holds up to {} {}", grouped(.0.max as i64), .0.things)]
pub(crate) struct OverLimit(ContentLimit);

impl ContentLimit {
    pub const MARKERS: Self = Self { max: 100_000, things: "markers" };
    pub const PLACE_EDITS: Self = Self { max: 100_000, things: "edited places" };
    pub const NOTES: Self = Self { max: 20_000, things: "places and hexes with notes" };
    pub const CHOSEN_NAMES: Self = Self { max: 500_000, things: "places with chosen names" };
    pub const RENAMINGS: Self = Self { max: 1000, things: "renamed realms and regions" };
    pub const SET_CELLS: Self = Self { max: 2_000_000, things: "painted cells" };
    pub const LINE_HEXES: Self = Self { max: 200_000, things: "hexes of drawn lines" };
    pub const ERASED_HEXES: Self = Self { max: 200_000, things: "erased hexes of each kind" };
    pub const SHORE_HEXES: Self = Self { max: 200_000, things: "fine hexes of land and water" };
    pub const REALM_HEXES: Self = Self { max: 500_000, things: "hexes of painted realms" };
    pub const OWN_REALMS: Self =
        Self { max: crate::people::MAX_OWNER_REALMS, things: "founded realms" };
    pub const KNOWN_HEXES: Self = Self { max: 1_000_000, things: "hexes that the party knows" };
    /// Bounds the memory that parsing takes. It is more than all the other limits allow together.
    const JSON_VALUES: Self = Self { max: 5_000_000, things: "values in a JSON file" };

    pub fn check(self, count: usize) -> Result<(), OverLimit> {
        if count > self.max { Err(OverLimit(self)) } else { Ok(()) }
    }

    /// Checks the number of values in a JSON text, before it is parsed.
    pub(super) fn check_json(json: &[u8]) -> Result<(), ParseError> {
        Self::JSON_VALUES.check_stored(count_values(json))
    }

    /// Checks a count that was read from a file.
    pub(super) fn check_stored(self, count: usize) -> Result<(), ParseError> {
        self.check(count).map_err(|over| {
            ParseError::whole(format!("{over}, and it has {}", grouped(count as i64)))
        })
    }
}

/// Estimates the number of values in a JSON text, by counting commas and opening brackets outside strings.
fn count_values(json: &[u8]) -> usize {
    let (mut count, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}
