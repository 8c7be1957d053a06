//! Converts both ways between a board hex's list of terrains and a row of the terrain table.

use crate::ValueError;
use crate::panzer::terrain::HINDERING_WOODS;
use crate::panzer::{MAX_LEVEL, MapTerrain, PanzerCover, TENTHS};

/// The terrains that decide a hex's row, with those that MegaMek accepts only beside one of them.
const COVER_NAMES: [&str; 12] = [
    "building",
    "fuel_tank",
    "heavy_industrial",
    "woods",
    "jungle",
    "foliage_elev",
    "water",
    "rapids",
    "swamp",
    "rough",
    "rubble",
    "planted_fields",
];
/// The starts of the names that describe a building or a fuel tank.
const COVER_PREFIXES: [&str; 2] = ["bldg_", "fuel_tank_"];
/// The terrains that have no height, in order of precedence, each with the cover that it means.
const FLAT_COVERS: [(&str, PanzerCover); 5] = [
    ("water", PanzerCover::Water),
    ("swamp", PanzerCover::Marsh),
    ("rough", PanzerCover::Rough),
    ("rubble", PanzerCover::Rough),
    ("planted_fields", PanzerCover::Fields),
];
/// The kinds of open ground, in order of precedence. Each becomes a terrain of that name, which changes no line of sight.
const SURFACES: [&str; 7] = ["impassable", "magma", "ice", "pavement", "snow", "mud", "sand"];
/// The construction factor of the medium buildings and bridges that hexorb writes. It is their strength in MegaMek.
pub(super) const CONSTRUCTION_FACTOR: i32 = 40;

pub(super) fn is_cover(name: &str) -> bool {
    COVER_NAMES.contains(&name) || COVER_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

pub(super) fn is_road(name: &str) -> bool {
    name == "road" || name.starts_with("bridge")
}

/// Whether hexorb gives a terrain a meaning.
pub(super) fn is_understood(name: &str) -> bool {
    is_cover(name) || is_road(name) || SURFACES.contains(&name) || name == "smoke"
}

/// One of a hex's terrains, such as `road:1:9`.
#[derive(Clone)]
pub(super) struct BoardItem {
    /// The name in lower case.
    pub name: String,
    /// What MegaMek calls the level. By the name, it is a density, a depth, a height or a kind.
    pub level: i32,
    /// For a road or a bridge, a bit for each side by which it leaves the hex. Without it, it joins its neighbours.
    pub exits: Option<i32>,
    /// The terrain as the board spells it.
    text: String,
}

impl BoardItem {
    /// Parses a terrain. One that hexorb does not understand may have any form.
    fn parse(text: &str) -> Result<Self, ValueError> {
        let mut fields = text.split(':').map(str::trim);
        let name = fields.next().unwrap_or_default().to_lowercase();
        let (level, exits) = (fields.next().map(str::parse), fields.next().map(str::parse));
        let (level, exits) = match (level, exits.transpose()) {
            (Some(Ok(level)), Ok(exits)) => (level, exits),
            _ if is_understood(&name) => {
                let remedy = "give its name and a whole number, as in woods:1 or road:1:9";
                return Err(ValueError::new("terrain", text, remedy));
            }
            _ => (0, None),
        };
        Ok(Self { name, level, exits, text: text.to_owned() })
    }
}

/// All the terrains of one hex of a board, such as `woods:1;foliage_elev:2`.
#[derive(Clone, Default)]
pub(super) struct BoardTerrain(Vec<BoardItem>);

impl BoardTerrain {
    pub fn parse(text: &str) -> Result<Self, ValueError> {
        let items = text.split(';').filter(|item| !item.trim().is_empty());
        items.map(BoardItem::parse).collect::<Result<_, _>>().map(Self)
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(|item| item.text.as_str())).join(";")
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|item| item.name.as_str())
    }

    /// The terrain with a name. Of two, the last counts, as it does in MegaMek.
    pub fn item(&self, name: &str) -> Option<&BoardItem> {
        self.0.iter().rfind(|item| item.name == name)
    }

    pub fn level(&self, name: &str) -> Option<i32> {
        self.item(name).map(|item| item.level)
    }

    pub fn remove(&mut self, is_removed: impl Fn(&str) -> bool) {
        self.0.retain(|item| !is_removed(&item.name));
    }

    /// Adds a terrain, in place of any with its name.
    pub fn set(&mut self, name: &str, level: i32, exits: Option<i32>) {
        let text =
            format!("{name}:{level}{}", exits.map(|exits| format!(":{exits}")).unwrap_or_default());
        self.remove(|other| other == name);
        self.0.push(BoardItem { name: name.to_owned(), level, exits, text });
    }

    /// The row of the terrain table that the hex means. A row of an unusual height has that height in its name.
    pub fn cover(&self) -> MapTerrain {
        let standing = |name: &str, levels: i32, usual_levels: i32, hindrance, looks_like| {
            let levels = levels.clamp(1, MAX_LEVEL.into());
            let name =
                if levels == usual_levels { name.to_owned() } else { format!("{name}-{levels}") };
            MapTerrain { name, height: levels as i16 * TENTHS, hindrance, looks_like }
        };
        let building =
            |name: &str, height: &str| self.item(name).map(|_| self.level(height).unwrap_or(1));
        if let Some(levels) =
            building("building", "bldg_elev").max(building("fuel_tank", "fuel_tank_elev"))
        {
            let usual = MapTerrain::of(PanzerCover::Buildings);
            return standing(
                &usual.name,
                levels,
                (usual.height / TENTHS).into(),
                0,
                usual.looks_like,
            );
        }
        if let Some(levels) = self.level("heavy_industrial") {
            return standing("industry", levels, 0, 1, PanzerCover::Buildings);
        }
        if let Some(density @ 1..) = self.level("woods").max(self.level("jungle")) {
            let (name, hindrance) =
                HINDERING_WOODS.get(density as usize - 1).copied().unwrap_or(("ultra-woods", 3));
            let full_levels = full_foliage_levels(density);
            let levels = self.level("foliage_elev").unwrap_or(full_levels);
            return standing(name, levels, full_levels, hindrance, PanzerCover::Woods);
        }
        if let Some((_, cover)) =
            FLAT_COVERS.into_iter().find(|(name, _)| self.item(name).is_some())
        {
            return MapTerrain::of(cover);
        }
        let clear = MapTerrain::of(PanzerCover::Clear);
        match SURFACES.into_iter().find(|name| self.item(name).is_some()) {
            Some(surface) => MapTerrain { name: surface.to_owned(), ..clear },
            None => clear,
        }
    }

    /// Replaces the hex's cover by the nearest that MegaMek has to a terrain, which is `levels` high on the board.
    pub fn set_cover(&mut self, terrain: &MapTerrain, levels: i32) {
        self.remove(is_cover);
        match terrain.looks_like {
            PanzerCover::Buildings if terrain.hinders() => {
                self.set("heavy_industrial", levels, None)
            }
            PanzerCover::Buildings => {
                self.set("building", 2, None);
                self.set("bldg_cf", CONSTRUCTION_FACTOR, None);
                self.set("bldg_elev", levels, None);
            }
            look @ (PanzerCover::Woods | PanzerCover::Scrub) => {
                // Woods that block are not written as ultra-heavy, since most of MegaMek's units cannot enter those.
                let density = match terrain.hindrance {
                    0 if look == PanzerCover::Scrub => 1,
                    0 => 2,
                    hindrance => hindrance.min(3).into(),
                };
                self.set("woods", density, None);
                // MegaMek's own woods are low or full-grown. Another height is written only if it came from a board.
                let keeps_height = levels == 1
                    || terrain.name_before_height().is_some_and(|name| name.ends_with("-woods"));
                self.set(
                    "foliage_elev",
                    if keeps_height { levels } else { full_foliage_levels(density) },
                    None,
                );
            }
            PanzerCover::Clear | PanzerCover::Gully => {
                self.remove(|name| SURFACES.contains(&name));
                if SURFACES.contains(&terrain.name.as_str()) {
                    self.set(&terrain.name, 1, None);
                }
            }
            look => {
                if let Some((name, _)) = FLAT_COVERS.into_iter().find(|&(_, cover)| cover == look) {
                    self.set(name, 1, None);
                }
            }
        }
    }
}

/// The height of full-grown woods of a density.
fn full_foliage_levels(density: i32) -> i32 {
    if density >= 3 { 3 } else { 2 }
}
