//! Finds the terrain that a hex's words mean, in hexorb's spelling or in other tools'.

use super::terrain::{BUILT_IN_ROWS, COVERS, TerrainTable};

/// Words for high ground, each with the level that it implies for a hex that states none.
const HIGH_GROUND: [(&str, i16); 3] = [("hill", 2), ("mountain", 4), ("peak", 6)];

impl TerrainTable {
    /// The row of a hex with these words. The tallest or deepest wins, then one that blocks, then an exact name other
    /// than `clear`.
    pub(super) fn meaning(&self, words: &str) -> u8 {
        let words = words.to_lowercase();
        let weight = |&(row, named): &(u8, bool)| {
            let terrain = &self.terrains[usize::from(row)];
            (terrain.height.abs(), terrain.hindrance == 0, named && row > 0, row)
        };
        let meanings = words.split_whitespace().filter_map(|word| self.find(word));
        meanings.max_by_key(weight).map_or(0, |(row, _)| row)
    }

    /// The row that a lower-case word means, and whether the word is exactly that row's name.
    pub(super) fn find(&self, word: &str) -> Option<(u8, bool)> {
        let exact = self.position(word).map(|row| (row as u8, true));
        exact.or_else(|| Some((self.find_by_parts(word)?, false)))
    }

    /// The row that a lower-case word means by its parts and their inflections, even if it is another row's exact name.
    pub(super) fn find_by_parts(&self, word: &str) -> Option<u8> {
        let built_in = COVERS.iter().rposition(|(name, _, others)| {
            parts(word).any(|part| others.iter().chain([name]).any(|other| means(part, other)))
        });
        // A simple word that matches a terrain defined by the map means only that terrain.
        let height = |&row: &usize| self.terrains[row].height.abs();
        let row = match self.custom_row(word) {
            Some(custom) if parts(word).count() == 1 => custom,
            custom => built_in.into_iter().chain(custom).max_by_key(height)?,
        };
        Some(row as u8)
    }

    /// The level of a hex with these words and no `heightN`. Hills and mountains are raised, unless the
    /// map defines its own terrain for the word.
    pub(super) fn implied_level(&self, words: &str) -> i16 {
        let words = words.to_lowercase();
        let built_in = words.split_whitespace().filter(|word| self.custom_row(word).is_none());
        let level = |part: &str| HIGH_GROUND.iter().find(|(word, _)| means(part, word));
        built_in.flat_map(parts).filter_map(level).map(|&(_, level)| level).max().unwrap_or(0)
    }

    /// The last terrain defined by the map that matches a part of `word`.
    fn custom_row(&self, word: &str) -> Option<usize> {
        (BUILT_IN_ROWS..self.terrains.len()).rev().find(|&row| {
            let name = &self.terrains[row].name;
            parts(word).any(|part| means(part, name) || name.strip_suffix('s') == Some(part))
        })
    }
}

/// The parts of a word such as `dark-fir_forest2`.
fn parts(word: &str) -> impl Iterator<Item = &str> {
    word.split(['-', '_']).map(|part| part.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

/// Whether `part` is `word`, an inflection such as `marshes` or `woodland`, or a compound such as `pinewood`.
fn means(part: &str, word: &str) -> bool {
    const ENDINGS: [&str; 9] = ["", "s", "y", "ous", "land", "lands", "top", "tops", "side"];
    /// The words that may end a compound. Others give false matches, such as `subalpine` and `outcrop`.
    const COMPOUND_ENDS: [&str; 9] =
        ["wood", "forest", "marsh", "swamp", "hill", "mountain", "house", "town", "tower"];
    const CROPS: [&str; 5] = ["corn", "wheat", "grain", "hay", "rice"];
    let singular = word.trim_end_matches('s');
    let special_ending = match singular {
        "wood" | "forest" => "ed",
        _ if ["s", "sh", "ch", "x"].iter().any(|end| word.ends_with(end)) => "es",
        _ => "",
    };
    let makes_compound = |prefix: &str| match singular {
        "field" => CROPS.contains(&prefix),
        _ => prefix.len() >= 3 && COMPOUND_ENDS.contains(&singular),
    };
    let is_plural_of_y =
        part.strip_suffix("ies").is_some_and(|stem| word.strip_suffix('y') == Some(stem));
    is_plural_of_y
        || (ENDINGS.into_iter().chain([special_ending]))
            .filter_map(|ending| part.strip_suffix(ending)?.strip_suffix(word))
            .any(|prefix| prefix.is_empty() || makes_compound(prefix))
}
