//! The public methods that give [`Settings`] the relief of a heightmap.

use std::path::Path;

use super::{checked_range, earth, load_picture};
use crate::io::FileError;
use crate::world::{Heightmap, HeightmapOptions, Settings};

impl Settings {
    /// Returns the settings with the relief of the built-in Earth in place of plates. It needs the `files` feature.
    ///
    /// ```
    /// use hexorb::grid::{CellId, Level};
    /// use hexorb::world::{Settings, World};
    ///
    /// let earth = World::new(&Settings::default().with_earth());
    /// let tibet = CellId::at("33N, 88E".parse()?, Level::new(7)?);
    /// assert!(earth.ground(tibet).elevation_m > 4000.0);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    #[must_use]
    pub fn with_earth(self) -> Self {
        self.with_relief_and_land_of(earth(HeightmapOptions::default()))
    }

    /// Returns the settings with the relief of an equirectangular picture in place of plates, as with
    /// `--heightmap`. It needs the `files` feature.
    ///
    /// `range_m` gives the heights of black and of white. Without it, elevation data is read as metres, and a
    /// drawn map keeps its coast. For any other picture the land percentage sets sea level. It does so for those
    /// two kinds as well if it is not the default, or is set afterward. Where the picture sets the coast,
    /// [`land_percent`](Self::land_percent) becomes the picture's percentage of land, rounded to a whole number.
    /// A picture that is not twice as wide as it is high is stretched.
    ///
    /// A regional GeoTIFF lies at its own centre and at its true size, so set the radius first. The rest of the planet is
    /// generated, with the settings' percentage of land.
    ///
    /// ```
    /// use hexorb::world::Settings;
    ///
    /// let settings = Settings::default().with_heightmap("assets/earth.png", Some([-8e3, 6e3]))?;
    /// assert_ne!(settings, Settings::default());
    /// # Ok::<(), hexorb::files::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If the picture cannot be read, is too large, has no relief or would vanish on this planet, or if the range is
    /// empty or beyond ±50 km. Also if the picture could have either of two very different coasts, and neither a
    /// range nor a land percentage was given first.
    pub fn with_heightmap(
        self,
        path: impl AsRef<Path>,
        range_m: Option<[f64; 2]>,
    ) -> Result<Self, FileError> {
        let range_m = range_m.map(checked_range).transpose()?;
        let follows_land_percent = match &self.heightmap {
            Some(old) => old.options.follows_land_percent,
            None => self.land_percent() != Self::default().land_percent(),
        };
        let options = HeightmapOptions { range_m, follows_land_percent, ..Default::default() };
        let imported = load_picture(path.as_ref(), options, Default::default(), self.radius_km())
            .map_err(FileError::image)?;
        Ok(self.with_relief_and_land_of(imported.heightmap))
    }

    /// Returns the settings with a heightmap's relief, and with its percentage of land if it sets the coast.
    fn with_relief_and_land_of(self, heightmap: Heightmap) -> Self {
        let percent = heightmap
            .drawn_land_percent()
            .filter(|_| heightmap.options.placement.is_none())
            .map_or(self.land_percent(), f64::round);
        let settings = self.with_land_percent(percent).expect("a share is within its whole");
        settings.with_relief_of(heightmap)
    }
}
