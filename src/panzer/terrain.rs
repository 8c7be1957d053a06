//! The terrain table, which holds every height used for sight, and the words that name terrain.

use crate::ValueError;

/// Tenths in one level. Sight measures heights in tenths of a level.
pub(crate) const TENTHS: i16 = 10;
/// The greatest height of ground or of an obstacle, in levels. The two together fit an `i16` of tenths.
pub(super) const MAX_LEVEL: i16 = 999;

/// The built-in terrains, which are also the looks that a map's own terrain can borrow.
/// Where a word like `marsh-town` names several, the last in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PanzerCover {
    Clear,
    Water,
    Fields,
    Rough,
    Scrub,
    Marsh,
    Gully,
    Woods,
    Buildings,
}

/// Each terrain's name, its height in tenths of a level, and other tools' words for it.
/// A negative height sinks the ground itself.
const COVERS: [(PanzerCover, &str, i16, &[&str]); 9] = [
    (
        PanzerCover::Clear,
        "clear",
        0,
        &[
            "grass", "plain", "open", "meadow", "empty", "sand", "desert", "dust", "soil",
            "tundra", "snow",
        ],
    ),
    (PanzerCover::Water, "water", 0, &["lake", "ocean", "sea", "pond", "coast"]),
    (PanzerCover::Fields, "fields", 0, &["field", "farm", "crop"]),
    (PanzerCover::Rough, "rough", 0, &["rock", "rubble", "badlands", "hill", "mountain", "peak"]),
    (PanzerCover::Scrub, "scrub", 5, &["bush", "brush", "heath", "shrub"]),
    (PanzerCover::Marsh, "marsh", 0, &["swamp", "bog", "fen", "wetland", "moor"]),
    (PanzerCover::Gully, "gully", -10, &["ravine", "ditch", "wadi"]),
    (
        PanzerCover::Woods,
        "woods",
        30,
        &["wood", "forest", "tree", "fir", "pine", "grove", "jungle", "orchard"],
    ),
    (
        PanzerCover::Buildings,
        "buildings",
        20,
        &[
            "building", "house", "thorp", "hamlet", "village", "town", "city", "keep", "castle",
            "tower", "shrine", "church",
        ],
    ),
];

/// The rows of the table that are not terrain, with their heights in tenths.
const OTHER_HEIGHTS: [(&str, i16); 4] = [("smoke", 30), ("wall", 10), ("hedgerow", 15), ("eye", 5)];

/// Words for high ground, each with the level that it implies for a hex that states none.
const HIGH_GROUND: [(&str, i16); 3] = [("hill", 2), ("mountain", 4), ("peak", 6)];

impl PanzerCover {
    pub fn name(self) -> &'static str {
        COVERS[self as usize].1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MapTerrain {
    /// The name in lower case.
    pub name: String,
    /// The height above the ground, in tenths of a level. A negative height sinks the ground itself.
    pub height: i16,
    pub looks_like: PanzerCover,
}

/// One map's terrains, and its heights for smoke, walls, hedgerows and the eye, in tenths of a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TerrainTable {
    /// The built-in terrains in the order of [`PanzerCover`], and then those that the map defines.
    pub terrains: Vec<MapTerrain>,
    other_heights: [i16; 4],
}

impl Default for TerrainTable {
    fn default() -> Self {
        let terrains = COVERS.map(|(looks_like, name, height, _)| MapTerrain {
            name: name.to_owned(),
            height,
            looks_like,
        });
        Self { terrains: terrains.into(), other_heights: OTHER_HEIGHTS.map(|(_, height)| height) }
    }
}

impl TerrainTable {
    pub fn smoke(&self) -> i16 {
        self.other_heights[0]
    }

    pub fn wall(&self) -> i16 {
        self.other_heights[1]
    }

    pub fn hedgerow(&self) -> i16 {
        self.other_heights[2]
    }

    pub fn eye(&self) -> i16 {
        self.other_heights[3]
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.terrains.iter().position(|terrain| terrain.name == name)
    }

    /// Changes or adds a row. `like` names the terrain whose look it borrows. Both names must be lower case.
    pub(super) fn define(
        &mut self,
        name: &str,
        height: i16,
        like: Option<&str>,
    ) -> Result<(), ValueError> {
        if let Some(row) = OTHER_HEIGHTS.iter().position(|&(other, _)| other == name) {
            if height < 0 || like.is_some() {
                let remedy = "it takes a height of 0 or more, and no `like`";
                return Err(ValueError::new("terrain", name, remedy));
            }
            self.other_heights[row] = height;
            return Ok(());
        }
        let unknown = |word| {
            let names = COVERS.map(|(_, name, ..)| name).join(", ");
            ValueError::new("terrain", word, format!("after `like`, use one of {names}"))
        };
        let named =
            |word: &str| self.find(word).map(|(row, _)| self.terrains[usize::from(row)].looks_like);
        let by_height = match height {
            ..0 => PanzerCover::Gully,
            0 => PanzerCover::Rough,
            1..10 => PanzerCover::Scrub,
            10.. => PanzerCover::Woods,
        };
        let looks_like = like.map_or(Ok(named(name).unwrap_or(by_height)), |word| {
            named(word).ok_or_else(|| unknown(word))
        })?;
        let terrain = MapTerrain { name: name.to_owned(), height, looks_like };
        match self.position(name) {
            Some(row) => self.terrains[row] = terrain,
            None if self.terrains.len() < 250 => self.terrains.push(terrain),
            None => return Err(ValueError::new("terrain", name, "a map holds up to 250 terrains")),
        }
        Ok(())
    }

    /// The row that a lower-case word means, and whether the word is exactly that row's name.
    pub(super) fn find(&self, word: &str) -> Option<(u8, bool)> {
        if let Some(row) = self.position(word) {
            return Some((row as u8, true));
        }
        let built_in = COVERS.iter().rposition(|(_, name, _, others)| {
            parts(word).any(|part| others.iter().chain([name]).any(|other| means(part, other)))
        });
        // A simple word that matches a terrain defined by the map means only that terrain.
        let height = |&row: &usize| self.terrains[row].height.abs();
        let row = match self.custom_row(word) {
            Some(custom) if parts(word).count() == 1 => custom,
            custom => built_in.into_iter().chain(custom).max_by_key(height)?,
        };
        Some((row as u8, false))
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
        (COVERS.len()..self.terrains.len()).rev().find(|&row| {
            let name = &self.terrains[row].name;
            parts(word).any(|part| means(part, name) || name.strip_suffix('s') == Some(part))
        })
    }

    /// The rows that differ from the built-in table, as name, height and look.
    pub(super) fn changes(&self) -> impl Iterator<Item = (&str, i16, Option<PanzerCover>)> {
        let standard = Self::default().terrains;
        let terrains = self.terrains.iter().filter(move |terrain| !standard.contains(terrain));
        let others = OTHER_HEIGHTS.into_iter().zip(self.other_heights);
        let others = others.filter(|((_, standard), height)| standard != height);
        terrains
            .map(|terrain| (&*terrain.name, terrain.height, Some(terrain.looks_like)))
            .chain(others.map(|((name, _), height)| (name, height, None)))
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

/// Formats a height in tenths as levels, with up to two decimals: `3`, `1.5`, `0.83`, and never `-0`.
pub(crate) fn format_levels(tenths: impl Into<f64>) -> String {
    let hundredths = (tenths.into() * 100.0 / f64::from(TENTHS)).round();
    (hundredths / 100.0 + 0.0).to_string()
}
