//! Land cover as continuous amounts. Maps are drawn from these, since a terrain class cannot be interpolated.

use super::CellSample;
use super::Terrain::*;
use super::ground::CoverMargins;
use crate::grid::Level;

/// The coarsest level whose terrains include biomes, such as ice and marsh.
pub(crate) const FIRST_BIOME_LEVEL: Level = Level::clamped(5);

/// The land cover of one cell, as amounts that can be interpolated between cells.
#[derive(Clone, Copy)]
pub(crate) struct CoverAmounts {
    pub is_water: bool,
    /// Trees, rock and snow run from -1 to 1, and are present where positive. On water, `snow` means ice.
    pub trees: f32,
    pub rock: f32,
    pub snow: f32,
    /// Sand, marsh, scrub and farmland run from 0 to 1. On water, `marsh` means fresh water.
    pub sand: f32,
    pub marsh: f32,
    pub scrub: f32,
    pub farmed: f32,
    /// From 0 in a desert to 1 in the wettest land.
    pub lushness: f32,
    /// From 0 at a mean annual temperature of -10 °C to 1 at 30 °C.
    pub warmth: f32,
}

impl CoverAmounts {
    /// Returns the cover of a sample. One without margins (refinement 1, or painted) is judged by its terrain.
    pub fn of(sample: &CellSample) -> Self {
        let (ground, terrain) = (&sample.ground, sample.ground.terrain);
        let mean_c = ground.temperature_c as f32;
        // The aridity index: annual rain over a Köppen-like dryness threshold of 20·°C + 160 mm.
        let moisture = ground.rain_mm as f32 / (20.0 * mean_c.max(2.0) + 160.0);
        let (lushness, warmth) = (moisture / (moisture + 1.2), (mean_c + 10.0) / 40.0);
        let flag = |found: bool| f32::from(u8::from(found));
        let by_climate = Self {
            is_water: terrain.is_water(),
            trees: -1.0,
            rock: -1.0,
            snow: -1.0,
            sand: flag(matches!(terrain, Desert | Beach)),
            marsh: flag(matches!(terrain, Marsh | Lake | River)),
            scrub: flag(terrain == Scrub),
            farmed: flag(terrain == Farmland),
            lushness,
            warmth: warmth.clamp(0.0, 1.0),
        };
        match sample.margins {
            Some(CoverMargins { trees, rock, snow }) => {
                let scaled = |margin: i8| f32::from(margin) / 127.0;
                Self { trees: scaled(trees), rock: scaled(rock), snow: scaled(snow), ..by_climate }
            }
            None => {
                let with_lushness_in =
                    |min: f32, max: f32| Self { lushness: lushness.clamp(min, max), ..by_climate };
                let wood = |coldest: f32, warmest: f32| Self {
                    trees: 1.0,
                    warmth: warmth.clamp(coldest, warmest),
                    ..with_lushness_in(0.4, 1.0)
                };
                match terrain {
                    Forest | Woods => wood(0.36, 0.8),
                    Taiga => wood(0.0, 0.33),
                    Rainforest => wood(0.85, 1.0),
                    Hills => Self {
                        trees: (5.0 * (lushness - 0.62)).clamp(-1.0, 0.6),
                        rock: -0.3,
                        ..by_climate
                    },
                    Mountains => Self { rock: 0.25, snow: -0.5, ..by_climate },
                    Rock => Self { rock: 1.0, ..by_climate },
                    Snow | SnowyPeaks | IceCap | SeaIce => Self { snow: 0.8, ..by_climate },
                    Tundra => Self { snow: -0.3, ..by_climate },
                    Desert => with_lushness_in(0.0, 0.3),
                    Farmland => Self { sand: 0.2, ..with_lushness_in(0.42, 0.46) },
                    Steppe => with_lushness_in(0.28, 0.45),
                    Savanna => Self { scrub: 0.4, ..with_lushness_in(0.4, 0.6) },
                    Grassland | Plains | Land | Marsh => with_lushness_in(0.48, 0.8),
                    _ => by_climate,
                }
            }
        }
    }
}
