//! The user's parameters for generating a world.

use std::ops::RangeInclusive;

use super::Seed;
use super::base::Refinement;
use super::heightmap::Heightmap;
use crate::ValueError;
use crate::value::within;

/// The choices that make a world. The default is seed 1, 30% land and Earth's radius.
///
/// ```
/// let settings = hexorb::world::Settings::default().with_land_percent(45.0)?;
/// assert_eq!(settings.land_percent(), 45.0);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    seed: Seed,
    land_percent: f64,
    radius_km: f64,
    plates: u8,
    ruggedness: f64,
    warmth_c: f64,
    wetness: f64,
    sea_level_m: f64,
    /// The latest refinement, unless these are the settings of a world that was saved with an earlier one.
    pub(crate) refinement: Refinement,
    /// A heightmap that gives the relief in place of plate tectonics.
    pub(crate) heightmap: Option<Heightmap>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: Seed::from(1),
            land_percent: 30.0,
            radius_km: 6371.0,
            plates: 14,
            ruggedness: 1.0,
            warmth_c: 0.0,
            wetness: 1.0,
            sea_level_m: 0.0,
            refinement: Refinement::LATEST,
            heightmap: None,
        }
    }
}

fn in_range(what: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64, ValueError> {
    within(what, value, *range.start(), *range.end())
}

impl Settings {
    pub(crate) const MIN_RADIUS_KM: f64 = 100.0;

    // Saved worlds are checked against these ranges, so they may only widen.
    pub(crate) const LAND_PERCENT_RANGE: RangeInclusive<f64> = 0.0..=100.0;
    pub(crate) const RADIUS_KM_RANGE: RangeInclusive<f64> = Self::MIN_RADIUS_KM..=100_000.0;
    pub(crate) const PLATES_RANGE: RangeInclusive<f64> = 3.0..=40.0;
    pub(crate) const RUGGEDNESS_RANGE: RangeInclusive<f64> = 0.2..=2.0;
    pub(crate) const WARMTH_C_RANGE: RangeInclusive<f64> = -25.0..=25.0;
    pub(crate) const WETNESS_RANGE: RangeInclusive<f64> = 0.1..=3.0;
    pub(crate) const SEA_LEVEL_M_RANGE: RangeInclusive<f64> = -100.0..=500.0;

    /// Sets the seed.
    #[must_use]
    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Sets the percentage of land. This overrules the coast of a heightmap that was given no range in metres.
    ///
    /// # Errors
    /// If `percent` is not from 0 to 100.
    pub fn with_land_percent(mut self, percent: f64) -> Result<Self, ValueError> {
        if let Some(heightmap) = &mut self.heightmap {
            heightmap.options.follows_land_percent = true;
        }
        Ok(Self {
            land_percent: in_range("land percentage", percent, Self::LAND_PERCENT_RANGE)?,
            ..self
        })
    }

    /// Sets the radius, which scales distances and areas but does not change the map.
    ///
    /// # Errors
    /// If the radius is not from 100 to 100,000 km.
    pub fn with_radius_km(self, radius_km: f64) -> Result<Self, ValueError> {
        Ok(Self { radius_km: in_range("radius in km", radius_km, Self::RADIUS_KM_RANGE)?, ..self })
    }

    /// Sets the number of tectonic plates.
    ///
    /// # Errors
    /// If `plates` is not from 3 to 40.
    pub fn with_plates(self, plates: u8) -> Result<Self, ValueError> {
        Ok(Self {
            plates: in_range("number of plates", plates.into(), Self::PLATES_RANGE)? as u8,
            ..self
        })
    }

    /// Sets the height of the land, as a multiple of Earth's.
    ///
    /// # Errors
    /// If `ruggedness` is not from 0.2 to 2.
    pub fn with_ruggedness(self, ruggedness: f64) -> Result<Self, ValueError> {
        Ok(Self { ruggedness: in_range("ruggedness", ruggedness, Self::RUGGEDNESS_RANGE)?, ..self })
    }

    /// Sets how much warmer than Earth's the air is. The continents do not change.
    ///
    /// # Errors
    /// If `warmth_c` is not from -25 to 25.
    pub fn with_warmth_c(self, warmth_c: f64) -> Result<Self, ValueError> {
        Ok(Self { warmth_c: in_range("warmth in °C", warmth_c, Self::WARMTH_C_RANGE)?, ..self })
    }

    /// Sets the rainfall, as a multiple of Earth's. The continents do not change.
    ///
    /// # Errors
    /// If `wetness` is not from 0.1 to 3.
    pub fn with_wetness(self, wetness: f64) -> Result<Self, ValueError> {
        Ok(Self { wetness: in_range("wetness", wetness, Self::WETNESS_RANGE)?, ..self })
    }

    /// Raises the sea above its generated level. The land stays, and heights are measured from the new sea.
    ///
    /// ```
    /// use hexorb::world::{Settings, World};
    ///
    /// let settings = [Settings::default(), Settings::default().with_sea_level_m(100.0)?];
    /// let cell = "L7-C-12-34".parse()?;
    /// let [before, after] = settings.map(|settings| World::new(&settings).ground(cell));
    /// assert_eq!(after.elevation_m, before.elevation_m - 100.0);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If `sea_level_m` is not from -100 to 500, or these are the settings of a saved world of refinement 1.
    pub fn with_sea_level_m(self, sea_level_m: f64) -> Result<Self, ValueError> {
        let sea_level_m =
            in_range("sea level in metres", sea_level_m, Self::SEA_LEVEL_M_RANGE)? + 0.0;
        if sea_level_m != 0.0 && self.refinement == Refinement::V1 {
            let remedy = "this world has the ground of refinement 1, whose sea is fixed; make a copy with --refinement 2";
            return Err(ValueError::new("sea level in metres", sea_level_m, remedy));
        }
        Ok(Self { sea_level_m, ..self })
    }

    /// Sets the refinement. Refinement 1 has a fixed sea, so it resets the sea level to 0.
    pub(crate) fn with_refinement(self, refinement: Refinement) -> Self {
        let sea_level_m = if refinement == Refinement::V1 { 0.0 } else { self.sea_level_m };
        Self { refinement, sea_level_m, ..self }
    }

    /// Sets the heightmap, and takes the land percentage from it if it shows the whole planet, and marks a sea but has
    /// no range in metres.
    pub(crate) fn with_relief_of(self, heightmap: Heightmap) -> Self {
        let drawn = heightmap
            .drawn_land_percent()
            .filter(|_| heightmap.range_m().is_none() && heightmap.options.placement.is_none());
        let land_percent = drawn.map_or(self.land_percent, |percent| percent.round().min(100.0));
        Self { land_percent, heightmap: Some(heightmap), ..self }
    }

    pub(crate) fn all_sea(self) -> Self {
        Self { land_percent: 0.0, heightmap: None, ..self }
    }

    /// Whether both settings generate the same continents.
    pub(crate) fn has_relief_of(&self, other: &Self) -> bool {
        let Self { radius_km, warmth_c, wetness, sea_level_m, refinement, .. } = *self;
        *self == Self { radius_km, warmth_c, wetness, sea_level_m, refinement, ..other.clone() }
    }

    /// Returns `[warmth_c, wetness]`.
    pub(crate) fn weather(&self) -> [f64; 2] {
        [self.warmth_c, self.wetness]
    }

    /// The number of tectonic plates.
    pub fn plates(&self) -> u8 {
        self.plates
    }

    /// The height of the land, as a multiple of Earth's.
    pub fn ruggedness(&self) -> f64 {
        self.ruggedness
    }

    /// How much warmer than Earth's the air is.
    pub fn warmth_c(&self) -> f64 {
        self.warmth_c
    }

    /// The rainfall, as a multiple of Earth's.
    pub fn wetness(&self) -> f64 {
        self.wetness
    }

    /// How far the sea is above its generated level.
    pub fn sea_level_m(&self) -> f64 {
        self.sea_level_m
    }

    /// The seed of the world's randomness.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// How much of the surface is land, from 0 to 100.
    pub fn land_percent(&self) -> f64 {
        self.land_percent
    }

    /// The radius at sea level.
    pub fn radius_km(&self) -> f64 {
        self.radius_km
    }
}
