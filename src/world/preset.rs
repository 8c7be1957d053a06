//! Named starting points for a world's settings.

use super::Settings;
use crate::value::choices;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Preset {
        Earthlike = "earthlike",
        Islands = "islands",
        Desert = "desert",
        IceAge = "ice-age",
        Jungle = "jungle",
        Alpine = "alpine",
    }
}

impl Preset {
    pub const ALL: [Self; 6] =
        [Self::Earthlike, Self::Islands, Self::Desert, Self::IceAge, Self::Jungle, Self::Alpine];

    pub fn title(self) -> &'static str {
        ["Earthlike", "Islands", "Desert", "Ice age", "Jungle", "Alpine"][self as usize]
    }

    /// Returns `settings` with this preset's values. The seed, the radius and any heightmap are kept.
    pub fn applied_to(self, settings: Settings) -> Settings {
        let (land_percent, plates, ruggedness, warmth_c, wetness) = match self {
            Self::Earthlike => (30.0, 14, 1.0, 0.0, 1.0),
            Self::Islands => (10.0, 30, 0.8, 2.0, 1.2),
            Self::Desert => (65.0, 10, 1.0, 7.0, 0.4),
            Self::IceAge => (36.0, 14, 1.0, -11.0, 0.8),
            Self::Jungle => (30.0, 14, 0.7, 8.0, 2.2),
            Self::Alpine => (45.0, 24, 1.7, -1.0, 1.3),
        };
        let heightmap = settings.heightmap.clone();
        let applied = || {
            settings
                .with_land_percent(land_percent)?
                .with_plates(plates)?
                .with_ruggedness(ruggedness)?
                .with_warmth_c(warmth_c)?
                .with_wetness(wetness)
        };
        let applied = applied().expect("a test applies every preset");
        match heightmap {
            Some(heightmap) => applied.with_relief_of(heightmap),
            None => applied,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_in_range_and_only_the_first_is_the_default() {
        let is_default =
            |preset: Preset| preset.applied_to(Settings::default()) == Settings::default();
        assert_eq!(Preset::ALL.map(is_default), [true, false, false, false, false, false]);
    }
}
