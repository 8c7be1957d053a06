//! The last world and view, as the settings file holds them, and the flags that open them again.

use serde::{Deserialize, Serialize};

use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::render::Quality;
use crate::value::Choice;
use crate::value::unit::Unit;
use crate::world::Surroundings;

/// A flag without its dashes, and its value if it takes one.
pub(crate) type Flag = (String, Option<String>);

/// The settings file's `view` object. A new field needs `#[serde(default)]`, so that older files open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RememberedView {
    pub world: WorldSource,
    /// The grid level, or `None` if it follows the zoom.
    pub level: Option<u8>,
    pub lat_deg: f64,
    pub lon_deg: f64,
    pub altitude_km: f64,
    pub tilt_deg: f64,
    pub heading_deg: f64,
    #[serde(with = "by_name")]
    pub style: Style,
    #[serde(with = "by_name")]
    pub layer: Layer,
    #[serde(with = "by_name")]
    pub unit: Unit,
    /// Whether the solid is shown in place of the globe.
    pub solid: bool,
    /// The numbers m and n of the solid's Goldberg grid, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goldberg: Option<[u32; 2]>,
    /// The size of the solid, if it is a slab around the view's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slab: Option<RememberedSlab>,
    /// Whether the solid is plain prisms.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plain: bool,
    /// Vertical exaggeration of the shape that is shown, or `None` if it follows the scale.
    pub relief: Option<f64>,
    #[serde(with = "by_name", default)]
    pub detail: Detail,
    #[serde(default)]
    pub outline_level: Option<u8>,
    pub grid: bool,
    pub pentagons: bool,
    pub players: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bare: bool,
    pub scale: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sun_hour: Option<f64>,
    #[serde(with = "by_name", default, skip_serializing_if = "is_automatic")]
    pub quality: Quality,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RememberedSlab {
    Rings(u32),
    /// Columns and rows.
    Hexes([u32; 2]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WorldSource {
    /// The absolute path of a world file.
    File(String),
    Generated(GeneratedWorld),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeneratedWorld {
    /// The seed as the user typed it.
    pub seed: String,
    pub radius_km: f64,
    pub plates: u8,
    pub warmth_c: f64,
    pub wetness: f64,
    pub land_percent: f64,
    pub ruggedness: f64,
    pub heightmap: Option<String>,
    /// The elevations of the heightmap's black and white. They override `land_percent` and `ruggedness`.
    pub height_range_m: Option<[f64; 2]>,
    /// Whether the heightmap fixes the coastline, so that `land_percent` does not apply.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heightmap_sets_coast: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heightmap_in_metres: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inverted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn_deg: Option<f64>,
    /// Where the heightmap lies, if it shows only part of the planet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placement: Option<RememberedPlacement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sea_level_m: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people: Option<f64>,
    /// How many times the people were regenerated. Omitted if 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people_roll: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RememberedPlacement {
    pub lat_deg: f64,
    pub lon_deg: f64,
    pub width_km: f64,
    #[serde(with = "by_name")]
    pub rest: Surroundings,
}

fn is_automatic(quality: &Quality) -> bool {
    *quality == Quality::Auto
}

fn flag(name: &str, value: impl ToString) -> Flag {
    (name.to_owned(), Some(value.to_string()))
}

impl GeneratedWorld {
    fn flags(&self) -> Vec<Flag> {
        let mut flags = vec![flag("seed", &self.seed), flag("radius-km", self.radius_km)];
        flags.extend(
            (self.heightmap.is_none() || self.placement.is_some())
                .then(|| flag("plates", self.plates)),
        );
        flags.extend([flag("warmth", self.warmth_c), flag("wetness", self.wetness)]);
        flags.extend(self.sea_level_m.map(|metres| flag("sea-level", metres)));
        flags.extend(self.people.map(|density| flag("people", density)));
        flags.extend(self.people_roll.map(|roll| flag("people-roll", roll)));
        if let Some(source) = &self.heightmap {
            flags.push(flag("heightmap", source));
            flags.extend(self.inverted.then(|| ("invert".to_owned(), None)));
            flags.extend(self.turn_deg.map(|degrees| flag("turn", degrees)));
        }
        if let Some(RememberedPlacement { lat_deg, lon_deg, width_km, rest }) = self.placement {
            flags.push(flag("centre", format!("{lat_deg},{lon_deg}")));
            flags.extend([flag("width", format!("{width_km}km")), flag("rest", rest.name())]);
            let has_land = rest == Surroundings::Generated || !self.heightmap_sets_coast;
            flags.extend(has_land.then(|| flag("land", self.land_percent)));
            flags.push(flag("ruggedness", self.ruggedness));
        }
        match self.height_range_m {
            Some([black, white]) => flags.push(flag("height-range", format!("{black},{white}"))),
            None if self.heightmap_in_metres || self.placement.is_some() => {}
            None if self.heightmap_sets_coast => flags.push(flag("ruggedness", self.ruggedness)),
            None => {
                flags.extend([flag("land", self.land_percent), flag("ruggedness", self.ruggedness)])
            }
        }
        flags
    }
}

impl RememberedView {
    /// The flags that reopen this view. Defaults are included, or the window would use its remembered values.
    pub fn flags(&self) -> Vec<Flag> {
        let mut flags = match &self.world {
            WorldSource::File(path) => vec![flag("world", path)],
            WorldSource::Generated(world) => world.flags(),
        };
        let outline_level = self.outline_level.map_or("none".to_owned(), |level| level.to_string());
        flags.extend([
            match self.goldberg {
                Some([m, n]) => flag("goldberg", format!("{m},{n}")),
                None => {
                    flag("level", self.level.map_or("auto".to_owned(), |level| level.to_string()))
                }
            },
            flag("at", format!("{},{}", self.lat_deg, self.lon_deg)),
            flag("altitude-km", self.altitude_km),
            flag("tilt", self.tilt_deg),
            flag("heading", self.heading_deg),
            flag("style", self.style.name()),
            flag("layer", self.layer.name()),
            flag("shape", if self.solid { "solid" } else { "globe" }),
            flag("unit", self.unit.name()),
            flag("relief", self.relief.map_or("auto".to_owned(), |times| times.to_string())),
            flag("detail", self.detail.name()),
            flag("outline-level", outline_level),
        ]);
        flags.extend(self.sun_hour.map(|hour| flag("sun", hour)));
        flags.extend((!is_automatic(&self.quality)).then(|| flag("quality", self.quality.name())));
        flags.extend(self.slab.map(|slab| match slab {
            RememberedSlab::Rings(rings) => flag("rings", rings),
            RememberedSlab::Hexes([columns, rows]) => flag("hexes", format!("{columns}x{rows}")),
        }));
        for (name, on) in [
            ("plain", self.plain),
            ("no-grid", !self.grid),
            ("pentagons", self.pentagons),
            ("players", self.players),
            ("bare", self.bare),
            ("no-scale", !self.scale),
        ] {
            if on {
                flags.push((name.to_owned(), None));
            }
        }
        flags
    }

    /// The command that opens this world and view, quoted for the system's shell.
    pub fn command_line(&self) -> String {
        let arguments: Vec<String> = arguments(&self.flags()).map(quoted).collect();
        format!("hexorb {}", arguments.join(" "))
    }
}

/// Flags as the arguments of a command.
pub(crate) fn arguments(flags: &[Flag]) -> impl Iterator<Item = String> {
    flags.iter().flat_map(|(name, value)| match value {
        Some(value) if value.starts_with('-') => vec![format!("--{name}={value}")],
        Some(value) => vec![format!("--{name}"), value.clone()],
        None => vec![format!("--{name}")],
    })
}

fn quoted(argument: String) -> String {
    if argument.chars().all(|letter| letter.is_alphanumeric() || "-.,=_/".contains(letter)) {
        argument
    } else if cfg!(windows) {
        format!("\"{}\"", argument.replace('"', "\"\""))
    } else {
        shlex::try_quote(&argument).unwrap_or_default().into_owned()
    }
}

/// Serde adapter that stores a [`Choice`] by its command-line name.
mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::value::Choice;

    pub(super) fn serialize<S: Serializer>(choice: &impl Choice, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(choice.name())
    }

    pub(super) fn deserialize<'de, T: Choice, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        let name = String::deserialize(from)?;
        T::named(&name).ok_or_else(|| D::Error::custom(format!("unknown choice {name}")))
    }
}
