//! The terrain table, which holds every height and hindrance used for sight.

use super::UnitKind;
use crate::ValueError;
use crate::sight::Hindrance;

/// Tenths in one level. Sight measures heights in tenths of a level.
pub(crate) const TENTHS: i16 = 10;
/// The greatest height of ground or of an obstacle, in levels. The two together fit an `i16` of tenths.
pub(crate) const MAX_LEVEL: i16 = 999;
/// The greatest hindrance of a terrain, and the greatest limit. A field of view's cost grows with the limit.
pub(crate) const MAX_HINDRANCE: u8 = 20;
/// The longest name of a terrain that is added in the window.
const MAX_NAME_BYTES: usize = 80;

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

/// Each [`PanzerCover`]'s name, its height in tenths of a level, and other tools' words for it.
/// A negative height sinks the ground itself.
pub(super) const COVERS: [(&str, i16, &[&str]); 9] = [
    (
        "clear",
        0,
        &[
            "grass", "plain", "open", "meadow", "empty", "sand", "desert", "dust", "soil",
            "tundra", "snow",
        ],
    ),
    ("water", 0, &["lake", "ocean", "sea", "pond", "coast"]),
    ("fields", 0, &["field", "farm", "crop"]),
    ("rough", 0, &["rock", "rubble", "badlands", "hill", "mountain", "peak"]),
    ("scrub", 5, &["bush", "brush", "heath", "shrub"]),
    ("marsh", 0, &["swamp", "bog", "fen", "wetland", "moor"]),
    ("gully", -10, &["ravine", "ditch", "wadi"]),
    ("woods", 30, &["wood", "forest", "tree", "fir", "pine", "grove", "jungle", "orchard"]),
    (
        "buildings",
        20,
        &[
            "building", "house", "thorp", "hamlet", "village", "town", "city", "keep", "castle",
            "tower", "shrine", "church",
        ],
    ),
];

/// The built-in woods that hinder instead of blocking, each with its hindrance. Their rows follow the [`COVERS`].
pub(super) const HINDERING_WOODS: [(&str, u8); 2] = [("light-woods", 1), ("heavy-woods", 2)];
/// The height of the [`HINDERING_WOODS`], in tenths of a level.
const HINDERING_WOODS_HEIGHT: i16 = 20;
pub(super) const BUILT_IN_ROWS: usize = COVERS.len() + HINDERING_WOODS.len();
/// The most rows in a table. A hex stores its row in a byte.
const MAX_TERRAINS: usize = 255;

impl PanzerCover {
    pub const ALL: [Self; COVERS.len()] = [
        Self::Clear,
        Self::Water,
        Self::Fields,
        Self::Rough,
        Self::Scrub,
        Self::Marsh,
        Self::Gully,
        Self::Woods,
        Self::Buildings,
    ];

    pub fn name(self) -> &'static str {
        COVERS[self as usize].0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MapTerrain {
    /// The name in lower case.
    pub name: String,
    /// The height above the ground, in tenths of a level. A negative height sinks the ground itself.
    pub height: i16,
    /// What the terrain adds to a line that passes below its top. With 0, it blocks that line instead.
    pub hindrance: u8,
    pub looks_like: PanzerCover,
}

impl MapTerrain {
    /// A built-in terrain that blocks, or has no height.
    pub(super) fn of(cover: PanzerCover) -> Self {
        let (name, height, _) = COVERS[cover as usize];
        Self { name: name.to_owned(), height, hindrance: 0, looks_like: cover }
    }

    /// The name for a sentence or a legend: `light-woods` is "light woods", and `buildings-5`, which is named after its
    /// height, is "buildings".
    pub fn title(&self) -> String {
        self.name_before_height().unwrap_or(&self.name).replace("-woods", " woods")
    }

    /// The start of the name, if the terrain is one of several heights and its name ends with its own.
    pub fn name_before_height(&self) -> Option<&str> {
        let (start, levels) = self.name.rsplit_once('-')?;
        (levels == format_levels(self.height)).then_some(start)
    }

    /// Whether the terrain stands above the ground, and hinders a line instead of blocking it.
    pub fn hinders(&self) -> bool {
        self.hindrance > 0 && self.height > 0
    }
}

/// One map's terrains, and its other heights and hindrances. Heights are in tenths of a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TerrainTable {
    /// The built-in terrains in the order of [`PanzerCover`], the light and heavy woods, and then the map's own.
    pub terrains: Vec<MapTerrain>,
    pub smoke: i16,
    /// What smoke adds to a line that passes below its top. With 0, it blocks that line instead.
    pub smoke_hindrance: u8,
    pub wall: i16,
    pub hedgerow: i16,
    /// The height of each [`UnitKind`].
    pub units: [i16; 3],
    /// The sum of hindrances that blocks a line.
    pub hindrance_limit: u8,
}

impl Default for TerrainTable {
    fn default() -> Self {
        let hindering_woods = HINDERING_WOODS.map(|(name, hindrance)| MapTerrain {
            name: name.to_owned(),
            height: HINDERING_WOODS_HEIGHT,
            hindrance,
            looks_like: PanzerCover::Woods,
        });
        Self {
            terrains: PanzerCover::ALL
                .map(MapTerrain::of)
                .into_iter()
                .chain(hindering_woods)
                .collect(),
            smoke: 30,
            smoke_hindrance: 0,
            wall: 10,
            hedgerow: 15,
            units: [5, 2, 15],
            hindrance_limit: Hindrance::DEFAULT_LIMIT,
        }
    }
}

impl TerrainTable {
    pub const LIGHT_WOODS: u8 = COVERS.len() as u8;
    pub const HEAVY_WOODS: u8 = Self::LIGHT_WOODS + 1;

    /// The height of an eye or a target in a hex with no counter. A tank has the same.
    pub fn eye(&self) -> i16 {
        self.units[UnitKind::Tank as usize]
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.terrains.iter().position(|terrain| terrain.name == name)
    }

    /// The height of a row that is not a terrain, by its name in a `terrain` line.
    fn other_height(&mut self, name: &str) -> Option<&mut i16> {
        match name {
            "smoke" => Some(&mut self.smoke),
            "wall" => Some(&mut self.wall),
            "hedgerow" => Some(&mut self.hedgerow),
            "eye" => Some(&mut self.units[UnitKind::Tank as usize]),
            _ => None,
        }
    }

    /// Changes or adds a row. `like` names the terrain whose look it borrows. Both names must be lower case. Without a
    /// `hindrance`, the row keeps its own, and a new row blocks.
    pub(super) fn define(
        &mut self,
        name: &str,
        height: i16,
        like: Option<&str>,
        hindrance: Option<u8>,
    ) -> Result<(), ValueError> {
        let refuse = |remedy: &str| Err(ValueError::new("terrain", name, remedy));
        if let Some(other_height) = self.other_height(name) {
            if height < 0 || like.is_some() {
                return refuse("it takes a height of 0 or more, and no `like`");
            }
            *other_height = height;
            match hindrance {
                Some(hindrance) if name == "smoke" => self.smoke_hindrance = hindrance,
                Some(1..) => return refuse("only a hex's terrain and smoke can hinder"),
                _ => {}
            }
            return Ok(());
        }
        if height <= 0 && hindrance > Some(0) {
            return refuse("it needs a height above 0 to hinder");
        }
        let unknown = |word| {
            let names = PanzerCover::ALL.map(PanzerCover::name).join(", ");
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
        let old_hindrance = self.position(name).map_or(0, |row| self.terrains[row].hindrance);
        let hindrance = if height > 0 { hindrance.unwrap_or(old_hindrance) } else { 0 };
        self.put(MapTerrain { name: name.to_owned(), height, hindrance, looks_like }).map(drop)
    }

    /// Replaces the row with a terrain's name, or else adds one. Returns the row.
    pub(super) fn put(&mut self, terrain: MapTerrain) -> Result<u8, ValueError> {
        let row = self.position(&terrain.name).unwrap_or(self.terrains.len());
        match self.terrains.get_mut(row) {
            Some(old) => *old = terrain,
            None if row < MAX_TERRAINS => self.terrains.push(terrain),
            None => {
                let remedy = format!("a map holds up to {MAX_TERRAINS} terrains");
                return Err(ValueError::new("terrain", terrain.name, remedy));
            }
        }
        Ok(row as u8)
    }

    /// Adds a terrain with the look and the height of a built-in one. Spaces in its name become hyphens.
    pub fn add(&mut self, name: &str, looks_like: PanzerCover) -> Result<(), ValueError> {
        let name = checked_name(&Vec::from_iter(name.split_whitespace()).join("-"))?;
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        if !name.chars().all(is_plain) || name.len() > MAX_NAME_BYTES {
            return Err(ValueError::new("terrain", name, "use a short name of letters and digits"));
        }
        if self.position(&name).is_some() || self.other_height(&name).is_some() {
            return Err(ValueError::new("terrain", name, "the table has a row of that name"));
        }
        self.put(MapTerrain { name, ..MapTerrain::of(looks_like) }).map(drop)
    }
}

/// A terrain's name in lower case, unless a hex's line could not use it.
pub(super) fn checked_name(word: &str) -> Result<String, ValueError> {
    let name = word.to_lowercase();
    if name.starts_with(char::is_alphabetic) && !name.starts_with("height") {
        return Ok(name);
    }
    Err(ValueError::new("terrain", name, "name it with a word, such as `orchard`"))
}

/// Formats a height in tenths as levels, with up to two decimals: `3`, `1.5`, `0.83`, and never `-0`.
pub(crate) fn format_levels(tenths: impl Into<f64>) -> String {
    let hundredths = (tenths.into() * 100.0 / f64::from(TENTHS)).round();
    (hundredths / 100.0 + 0.0).to_string()
}
