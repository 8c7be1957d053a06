//! Helpers for the `pinned_` tests, which compare saved worlds bit for bit with records from earlier releases.
//!
//! If one of those tests fails, something has changed under every saved world: fix the code, never the record.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::campaign::{Campaign, file};

pub(super) const WORLD_1: &[u8] = include_bytes!("../../../tests/fixtures/world-1.hexorb");
/// Format 2, with every kind of edit. Its ground has been brushed since it was peopled.
pub(super) const WORLD_2: &[u8] = include_bytes!("../../../tests/fixtures/world-2.hexorb");
/// [`WORLD_1`] with people on it: format 2 with refinement 1.
pub(super) const WORLD_1_PEOPLED: &[u8] =
    include_bytes!("../../../tests/fixtures/world-1-peopled.hexorb");
/// Format 1 with its optional fields: `brushed`, the markers' ids and `next_marker_id`.
pub(super) const WORLD_1_NUMBERED: &[u8] =
    include_bytes!("../../../tests/fixtures/world-1-numbered.hexorb");
/// Format 2 from a heightmap, with no people and no edits.
pub(super) const WORLD_2_EARTH: &[u8] =
    include_bytes!("../../../tests/fixtures/world-2-earth.hexorb");

/// The path of a file in `tests/fixtures`.
pub(crate) fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub(crate) fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).expect(name)
}

/// Format 3 with all that it added, and with naming rules 2. It is an imported map among generated continents. Its deep
/// ocean is level, which keeps the file small.
pub(super) fn world_3() -> Vec<u8> {
    std::fs::read(fixture_path("world-3.hexorb")).unwrap()
}

pub(super) fn open(bytes: &[u8]) -> Campaign {
    file::read(Cursor::new(bytes)).unwrap()
}

/// FNV-1a over 64-bit words, with a rotation so that high bits reach the low ones.
pub(crate) struct Hash(pub u64);

impl Hash {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    /// Hashes a number, ignoring the sign of a zero: processors differ in it, and nothing depends on it.
    pub fn number(&mut self, number: f64) {
        self.word((number + 0.0).to_bits());
    }

    pub fn text(&mut self, text: &str) {
        for byte in text.bytes() {
            self.word(byte.into());
        }
    }
}

/// Checks a record, whose lines each hold some words and a hash. `hash_of` recomputes the hash from the words,
/// or returns `None` for a line that is an instruction.
pub(crate) fn check(record: &str, mut hash_of: impl FnMut(&[&str]) -> Option<u64>) {
    let difference = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        let now = format!("{:016x}", hash_of(&words)?);
        (words.last() != Some(&now.as_str())).then(|| format!("{line} has become {now}"))
    };
    let moved: Vec<String> =
        record.lines().filter(|line| !line.starts_with('#')).filter_map(difference).collect();
    assert!(moved.is_empty(), "{} hashes differ:\n{}", moved.len(), moved.join("\n"));
}
