//! How the planet is painted: its style, and the layer that its colours show.

use std::collections::BTreeMap;

use super::{natural, paper, paper_planet};
use crate::grid::{CellId, Level};
use crate::map::symbols::symbol::Symbol;
use crate::value::colour::{Rgb, mixed, ramp};
use crate::value::words::Unit;
use crate::value::{choices, words};
use crate::world::{FINEST_SIMPLE_LEVEL, Ground, Koppen, SIMPLE_FROST, Seed, Terrain, frost_share};

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) enum Style {
        /// As seen from orbit
        Natural = "natural",
        /// As a printed wargame map
        Paper = "paper",
    }
}

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) enum Layer {
        Terrain = "terrain",
        Elevation = "elevation",
        Temperature = "temperature",
        Rain = "rain",
        Koppen = "koppen",
        Plates = "plates",
        Basins = "basins",
        Area = "area",
        Realms = "realms",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub style: Style,
    pub layer: Layer,
}

type ColourRamp = &'static [(f32, Rgb)];

const HEIGHTS_M: ColourRamp = &[
    (0.0, [64, 128, 88]),
    (200.0, [126, 166, 98]),
    (500.0, [204, 200, 126]),
    (1000.0, [216, 170, 100]),
    (2000.0, [172, 112, 72]),
    (3500.0, [142, 104, 104]),
    (5500.0, [246, 244, 246]),
];
const DEPTHS_M: ColourRamp = &[
    (0.0, [176, 218, 232]),
    (200.0, [136, 190, 220]),
    (3000.0, [74, 130, 190]),
    (5000.0, [42, 84, 150]),
    (9000.0, [14, 28, 78]),
];
const TEMPERATURES_C: ColourRamp = &[
    (-40.0, [70, 44, 112]),
    (-25.0, [58, 88, 168]),
    (-10.0, [112, 168, 212]),
    (0.0, [224, 238, 240]),
    (10.0, [250, 226, 144]),
    (20.0, [240, 152, 78]),
    (30.0, [190, 48, 44]),
    (40.0, [96, 12, 40]),
];
const RAINS_MM: ColourRamp = &[
    (0.0, [190, 138, 78]),
    (250.0, [236, 210, 148]),
    (500.0, [222, 230, 168]),
    (1000.0, [130, 196, 156]),
    (1500.0, [62, 160, 176]),
    (2000.0, [42, 106, 170]),
    (3000.0, [40, 48, 126]),
];
/// A cell's area, as a percentage of its level's mean.
const AREAS_PERCENT: ColourRamp = &[
    (85.0, [40, 90, 160]),
    (92.0, [132, 180, 214]),
    (100.0, [244, 242, 234]),
    (110.0, [240, 172, 120]),
    (120.0, [182, 60, 50]),
];
/// The colour of water on a layer that has data only for land.
const PLAIN_SEA: Rgb = [38, 46, 60];
/// Land that is in no realm.
pub(super) const WILD_LAND: Rgb = [206, 202, 190];
/// The maximum number of plates, basins or realms that a legend names.
pub(super) const MAX_LEGEND_NAMES: usize = 14;

impl Layer {
    pub fn title(self) -> &'static str {
        [
            "Terrain",
            "Elevation",
            "Temperature",
            "Rain in a year",
            "Köppen climate",
            "Plates",
            "Drainage basins",
            "Cell area",
            "Realms",
        ][self as usize]
    }

    /// The number of the terrain, climate, plate or basin that this layer shows on some ground, if it shows one.
    pub(super) fn category(self, ground: &Ground) -> Option<u32> {
        let is_dry = !ground.terrain.is_water();
        match self {
            Self::Terrain => Some(ground.terrain as u32),
            Self::Koppen => is_dry.then(|| ground.koppen.number().into()),
            Self::Plates => Some(ground.plate.into()),
            Self::Basins => is_dry.then_some(ground.basin),
            Self::Elevation | Self::Temperature | Self::Rain | Self::Area | Self::Realms => None,
        }
    }
}

/// One line of a legend.
#[derive(Clone, PartialEq)]
pub(crate) struct LegendEntry {
    pub key: LegendKey,
    pub symbol: Option<Symbol>,
    pub name: String,
}

/// What a line of a legend stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LegendKey {
    Colour(Rgb),
    /// The number of colours on the map that have no line in the legend.
    LeftOut(usize),
}

impl LegendEntry {
    /// The colour of the entry's swatch. The line that counts what is left out has none.
    pub fn colour(&self) -> Option<Rgb> {
        match self.key {
            LegendKey::Colour(colour) => Some(colour),
            LegendKey::LeftOut(_) => None,
        }
    }

    pub(crate) fn plain(colour: Rgb, name: String) -> Self {
        Self { key: LegendKey::Colour(colour), symbol: None, name }
    }

    /// A line such as "and 12 more realms", unless `count` is 0. `noun` is in the singular.
    pub(super) fn left_out(count: usize, noun: &str) -> Option<Self> {
        let plural = if count == 1 { "" } else { "s" };
        let name = format!("and {} more {noun}{plural}", words::grouped(count as i64));
        (count > 0).then_some(Self { key: LegendKey::LeftOut(count), symbol: None, name })
    }
}

impl Look {
    /// One cell's colour before shading. `area` gives its area in steradians.
    pub(crate) fn colour(self, cell: CellId, ground: &Ground, area: impl FnOnce() -> f64) -> Rgb {
        let water = ground.terrain.is_water();
        self.toned(match self.layer {
            Layer::Terrain if self.style == Style::Paper => {
                return paper_planet::colour(ground.terrain);
            }
            Layer::Terrain => crate::world::natural_colour(cell, ground),
            Layer::Elevation if water => {
                ramp(DEPTHS_M, (ground.surface_m - ground.elevation_m) as f32)
            }
            Layer::Elevation => ramp(HEIGHTS_M, ground.elevation_m as f32),
            Layer::Temperature => ramp(TEMPERATURES_C, ground.temperature_c as f32),
            Layer::Rain => ramp(RAINS_MM, ground.rain_mm as f32),
            Layer::Koppen | Layer::Basins | Layer::Realms
                if water && self.style == Style::Paper =>
            {
                return paper_planet::colour(Terrain::Water);
            }
            Layer::Koppen | Layer::Basins | Layer::Realms if water => PLAIN_SEA,
            Layer::Realms => WILD_LAND,
            Layer::Koppen => koppen_colour(ground.koppen),
            Layer::Plates if water => mixed(numbered_colour(ground.plate.into()), PLAIN_SEA, 0.3),
            Layer::Plates => numbered_colour(ground.plate.into()),
            Layer::Basins => {
                numbered_land_colour(Seed::from(0).mix(ground.basin.into()).bits() as u8 as u32)
            }
            Layer::Area => {
                let cell_count = cell.level().cell_count() as f64;
                ramp(
                    AREAS_PERCENT,
                    (100.0 * area() * cell_count / (4.0 * std::f64::consts::PI)) as f32,
                )
            }
        })
    }

    /// Lightens a colour in the paper style, and leaves it alone in the natural style.
    pub(super) fn toned(self, colour: Rgb) -> Rgb {
        if self.style == Style::Paper {
            mixed(colour, paper::rgb(paper::CREAM), 0.3)
        } else {
            colour
        }
    }

    /// Whether this is the terrain in the natural style, whose colours are those of the ground itself.
    pub fn is_natural_terrain(self) -> bool {
        self == Self { style: Style::Natural, layer: Layer::Terrain }
    }

    /// Whether this is the terrain in the paper style, which is drawn with symbols.
    pub fn is_paper_terrain(self) -> bool {
        self == Self { style: Style::Paper, layer: Layer::Terrain }
    }

    /// The colour behind the planet.
    pub fn sky(self) -> Rgb {
        if self.style == Style::Paper { paper::rgb(paper::TABLE) } else { natural::SKY }
    }

    /// How strongly slopes are shaded, from 0 to 1.
    pub fn shading(self) -> f64 {
        match (self.layer, self.style) {
            (Layer::Terrain | Layer::Elevation, Style::Natural) => 1.0,
            (Layer::Terrain | Layer::Elevation, Style::Paper) => 0.42,
            (Layer::Basins | Layer::Plates | Layer::Realms, _) => 0.4,
            _ => 0.0,
        }
    }

    /// How strongly the relief inside the hexes is shaded, from 0 to 1. Every layer has some.
    pub fn relief_shading(self) -> f64 {
        self.shading().max(0.42)
    }

    pub fn shows_rivers(self) -> bool {
        matches!(
            self.layer,
            Layer::Terrain | Layer::Elevation | Layer::Basins | Layer::Rain | Layer::Realms
        )
    }

    /// The legend for a view that shows these cells.
    pub(super) fn legend(self, cells: &[(CellId, Ground)], unit: Unit) -> Vec<LegendEntry> {
        let plain = LegendEntry::plain;
        let named = |stops: ColourRamp, name: &dyn Fn(f32) -> String| -> Vec<LegendEntry> {
            let entry = |&(value, colour): &(f32, Rgb)| plain(self.toned(colour), name(value));
            stops.iter().rev().map(entry).collect()
        };
        let scale = |stops: ColourRamp, unit: &str| {
            named(stops, &|value| format!("{}{unit}", words::grouped(value as i64)))
        };
        let heights = |stops: ColourRamp, end: &str| {
            named(stops, &|metres| unit.height_to(metres.into(), 50.0) + end)
        };
        // A line for each of the commonest categories in view, in the order of their numbers, and a count of the rest.
        let kinds = |max_lines: usize, noun: &str, name: &dyn Fn(&Ground) -> String| {
            let mut found: BTreeMap<u32, (usize, CellId, &Ground)> = BTreeMap::new();
            for (cell, ground) in cells {
                if let Some(key) = self.layer.category(ground) {
                    found.entry(key).or_insert((0, *cell, ground)).0 += 1;
                }
            }
            let mut found: Vec<_> = found.into_iter().collect();
            found.sort_by_key(|&(_, (count, ..))| std::cmp::Reverse(count));
            let left_out = LegendEntry::left_out(found.len().saturating_sub(max_lines), noun);
            found.truncate(max_lines);
            found.sort_by_key(|&(key, _)| key);
            let entry =
                |(_, (_, cell, ground))| plain(self.colour(cell, ground, || 0.0), name(ground));
            found.into_iter().map(entry).chain(left_out).collect()
        };
        let looks_frozen = |(cell, ground): &(CellId, Ground)| {
            self.is_natural_terrain()
                && cell.level() <= FINEST_SIMPLE_LEVEL
                && frost_share(ground) > 0.5
        };
        match self.layer {
            Layer::Terrain => Terrain::ALL
                .iter()
                .filter_map(|&terrain| cells.iter().find(|(_, ground)| ground.terrain == terrain))
                .map(|(cell, ground)| self.entry(ground.terrain, cell.level()))
                .chain(
                    cells
                        .iter()
                        .any(looks_frozen)
                        .then(|| plain(SIMPLE_FROST, "Frozen".to_owned())),
                )
                .collect(),
            Layer::Elevation => {
                [heights(HEIGHTS_M, ""), heights(DEPTHS_M, " deep").into_iter().rev().collect()]
                    .concat()
            }
            Layer::Realms => Vec::new(),
            Layer::Temperature => scale(TEMPERATURES_C, " °C"),
            Layer::Rain => scale(RAINS_MM, " mm"),
            Layer::Area => scale(AREAS_PERCENT, "% of mean"),
            Layer::Koppen => kinds(usize::MAX, "climate", &|ground| {
                format!("{} {}", ground.koppen, koppen_name(ground.koppen))
            }),
            Layer::Plates => kinds(MAX_LEGEND_NAMES, "plate", &|ground| {
                format!("Plate {}", u32::from(ground.plate) + 1)
            }),
            Layer::Basins => kinds(MAX_LEGEND_NAMES, "basin", &|ground| {
                let outlet = CellId::from_valid_index(Level::BASE, ground.basin.into());
                format!("To {:.0}", outlet.lat_lon())
            }),
        }
    }

    /// The colour that stands for a terrain in the legend of a level.
    pub fn terrain_colour(self, terrain: Terrain, level: Level) -> Rgb {
        if self.style == Style::Paper {
            paper_planet::colour(terrain)
        } else {
            terrain.colour_on(level)
        }
    }

    /// A terrain's line in a legend.
    pub fn entry(self, terrain: Terrain, level: Level) -> LegendEntry {
        let key = LegendKey::Colour(self.terrain_colour(terrain, level));
        LegendEntry { key, symbol: None, name: terrain.title() }
    }
}

/// A colour for each number. Hues are a golden angle apart, so that any few differ.
fn numbered_colour(number: u32) -> Rgb {
    hue_colour(number as f32 * 2.399_963, 144.0 + 24.0 * (number % 3) as f32)
}

/// A colour for each number that cannot be taken for water: hues run from purple through red and yellow to green.
pub(super) fn numbered_land_colour(number: u32) -> Rgb {
    const HUES_DEG: std::ops::Range<f32> = -55.0..115.0;
    // Steps of the golden ratio spread any few numbers evenly over the range.
    let fraction = (f64::from(number) * 0.618_033_988_75).fract() as f32;
    let hue_deg = HUES_DEG.start + fraction * (HUES_DEG.end - HUES_DEG.start);
    hue_colour(hue_deg.to_radians(), 136.0 + 32.0 * (number % 3) as f32)
}

/// A muted colour whose channels have the mean `lightness`. Red is at hue 0, and green a third of a turn on.
fn hue_colour(hue_rad: f32, lightness: f32) -> Rgb {
    [0.0, 2.094, 4.189].map(|phase: f32| (lightness + 54.0 * (hue_rad - phase).cos()) as u8)
}

/// A Köppen class's colour: a hue for its group, a shade for its season, and darker for a colder summer.
fn koppen_colour(class: Koppen) -> Rgb {
    let code = class.code();
    let colour = match &code[..2] {
        "Af" => [36, 84, 210],
        "Am" => [64, 136, 232],
        "Aw" => [122, 180, 232],
        "BW" => [222, 84, 58],
        "BS" => [238, 170, 78],
        "Cs" => [232, 222, 96],
        "Cw" => [158, 222, 164],
        "Cf" => [140, 200, 84],
        "Ds" => [216, 128, 200],
        "Dw" => [164, 156, 226],
        "Df" => [88, 200, 200],
        "ET" => [178, 182, 184],
        _ => [238, 242, 246],
    };
    match &code[2..] {
        "k" => mixed(colour, [255; 3], 0.42),
        "b" => mixed(colour, [0; 3], 0.2),
        "c" => mixed(colour, [0; 3], 0.42),
        "d" => mixed(colour, [0; 3], 0.6),
        _ => colour,
    }
}

/// A Köppen class in a word or two.
pub(crate) fn koppen_name(class: Koppen) -> &'static str {
    match class.code() {
        "Af" => "rainforest",
        "Am" => "monsoon",
        "Aw" => "savanna",
        "BWh" | "BWk" => "desert",
        "BSh" | "BSk" => "steppe",
        "Cfa" => "humid",
        "Cfb" | "Cfc" => "oceanic",
        "Dfa" | "Dfb" => "continental",
        "Dfc" | "Dfd" => "subarctic",
        "ET" => "tundra",
        "EF" => "ice cap",
        code if &code[1..2] == "s" => "dry summer",
        _ => "dry winter",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_legend_of_a_coarse_level_explains_its_white_cells() {
        let world = crate::world::World::new(&Default::default());
        let cells =
            Vec::from_iter(Level::clamped(2).cells().map(|cell| (cell, world.ground(cell))));
        let lists_frozen = |style, cells: &[_]| {
            let legend = Look { style, layer: Layer::Terrain }.legend(cells, Unit::default());
            legend.iter().any(|entry| entry.name == "Frozen")
        };
        let tropics =
            cells.iter().copied().filter(|(cell, _)| cell.lat_lon().lat_deg().abs() < 20.0);
        assert!(lists_frozen(Style::Natural, &cells) && !lists_frozen(Style::Paper, &cells));
        assert!(!lists_frozen(Style::Natural, &Vec::from_iter(tropics)));
    }

    #[test]
    fn no_realm_or_basin_is_blue_or_close_to_the_colour_of_water_or_wild_land() {
        let distance = |a: Rgb, b: Rgb| {
            let [a, b] = [a, b].map(|colour| glam::Vec3::from(colour.map(f32::from)));
            a.distance(b)
        };
        for style in [Style::Natural, Style::Paper] {
            let look = Look { style, layer: Layer::Realms };
            let waters = [PLAIN_SEA, paper::rgb(paper::WATER)];
            for number in 0..=u16::MAX {
                let colour @ [red, green, blue] = look.toned(numbered_land_colour(number.into()));
                assert!(blue < red.max(green), "{number} is {colour:?}");
                assert!(waters.iter().all(|&water| distance(colour, water) > 60.0), "{colour:?}");
                assert!(distance(colour, look.toned(WILD_LAND)) > 30.0, "{colour:?}");
            }
        }
    }
}
