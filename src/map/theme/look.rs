//! How the planet is painted: its style, and the layer that its colours show.

use super::koppen::koppen_colour;
use super::{natural, paper, paper_planet};
use crate::grid::{CellId, Level};
use crate::value::choices;
use crate::value::colour::{Rgb, mixed, ramp};
use crate::world::{Ground, Seed, Terrain};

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

pub(super) type ColourRamp = &'static [(f32, Rgb)];

pub(super) const HEIGHTS_M: ColourRamp = &[
    (0.0, [64, 128, 88]),
    (200.0, [126, 166, 98]),
    (500.0, [204, 200, 126]),
    (1000.0, [216, 170, 100]),
    (2000.0, [172, 112, 72]),
    (3500.0, [142, 104, 104]),
    (5500.0, [246, 244, 246]),
];
pub(super) const DEPTHS_M: ColourRamp = &[
    (0.0, [176, 218, 232]),
    (200.0, [136, 190, 220]),
    (3000.0, [74, 130, 190]),
    (5000.0, [42, 84, 150]),
    (9000.0, [14, 28, 78]),
];
pub(super) const TEMPERATURES_C: ColourRamp = &[
    (-40.0, [70, 44, 112]),
    (-25.0, [58, 88, 168]),
    (-10.0, [112, 168, 212]),
    (0.0, [224, 238, 240]),
    (10.0, [250, 226, 144]),
    (20.0, [240, 152, 78]),
    (30.0, [190, 48, 44]),
    (40.0, [96, 12, 40]),
];
pub(super) const RAINS_MM: ColourRamp = &[
    (0.0, [190, 138, 78]),
    (250.0, [236, 210, 148]),
    (500.0, [222, 230, 168]),
    (1000.0, [130, 196, 156]),
    (1500.0, [62, 160, 176]),
    (2000.0, [42, 106, 170]),
    (3000.0, [40, 48, 126]),
];
/// A cell's area, as a percentage of its level's mean.
pub(super) const AREAS_PERCENT: ColourRamp = &[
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

    /// The colour that stands for a terrain in the legend of a level.
    pub fn terrain_colour(self, terrain: Terrain, level: Level) -> Rgb {
        if self.style == Style::Paper {
            paper_planet::colour(terrain)
        } else {
            terrain.colour_on(level)
        }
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

#[cfg(test)]
mod tests {
    use super::*;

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
