//! What a world is made from.

use super::Seed;
use crate::ValueError;
use crate::error::within;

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
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: Seed::from(1), land_percent: 30.0, radius_km: 6371.0 }
    }
}

impl Settings {
    /// These settings with another seed.
    #[must_use]
    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// These settings with another share of land.
    ///
    /// # Errors
    /// If it is not from 0 to 100.
    pub fn with_land_percent(self, percent: f64) -> Result<Self, ValueError> {
        Ok(Self { land_percent: within("land percentage", percent, 0.0, 100.0)?, ..self })
    }

    /// These settings with another radius, which scales distances and areas and leaves the map alone.
    ///
    /// # Errors
    /// If it is not from 100 to 100,000 km.
    pub fn with_radius_km(self, radius_km: f64) -> Result<Self, ValueError> {
        Ok(Self { radius_km: within("radius in km", radius_km, 100.0, 100_000.0)?, ..self })
    }

    /// The seed.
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
