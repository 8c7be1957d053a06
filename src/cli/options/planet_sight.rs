//! The flags and the setup that `los` and `fov` share, mostly for sight on the planet.

use std::path::Path;

use super::given::GivenFlags;
use super::map_sight::MapSightOptions;
use super::values::number;
use super::world::WorldOptions;
use crate::ValueError;
use crate::campaign::PlaceText;
use crate::cli::map_file::{self, MapFile};
use crate::cli::{Failure, terminal};
use crate::grid::{CellId, Goldberg, Level};
use crate::panzer::SightRules;
use crate::sight::sphere::SightOptions;
use crate::value::within;
use crate::world::World;
use crate::world::viewshed::{self, DEFAULT_EYE_M, MAX_EYE_M};

/// Warns of the flags that `los` and `fov` ignore on `map`, or on the planet if that is `None`.
pub(crate) fn warn_of_unused_flags(
    given: &mut GivenFlags,
    sight: &MapSightOptions,
    map: Option<&MapFile>,
) {
    match map {
        None => given.warn_unless(false, &["pair"], "is for a Panzer map or an arena"),
        Some(MapFile::Panzer(_)) => {
            given.warn_of_group::<PlanetOptions>(&["eye-m", "target-m"], "is for the planet");
        }
        Some(MapFile::Arena(_)) => given.warn_of_group::<PlanetOptions>(&[], "is not for an arena"),
    }
    sight.warn_of_unused_flags(given);
}

/// Reads the map that `los` or `fov` is given. Returns `None` for the word `planet`.
pub(crate) fn open_map(map: &Path) -> Result<Option<MapFile>, Failure> {
    (map.as_os_str() != "planet").then(|| map_file::open(map)).transpose()
}

#[derive(clap::Args)]
#[command(next_help_heading = "On the planet")]
pub(crate) struct PlanetOptions {
    /// The level, 0 to 16 [default: the finest of the ids given, or the campaign's, or 5]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    /// The eye's height above the ground or the water, on a Panzer map too [default: 2, or the counter's or the map's]
    #[arg(long, value_name = "M", allow_hyphen_values = true, value_parser = number("eye height in metres"))]
    eye_m: Option<f64>,
    /// The target's height above the ground or the water, on a Panzer map too [default: 2, or the counter's or the map's]
    #[arg(long, value_name = "M", allow_hyphen_values = true, value_parser = number("target height in metres"))]
    target_m: Option<f64>,
    #[command(flatten)]
    world: WorldOptions,
}

impl PlanetOptions {
    /// The rules for a Panzer map, with the heights that the flags give.
    pub fn hex_rules(&self, sight: &MapSightOptions) -> Result<SightRules, ValueError> {
        let checked = |what: &'static str, height_m: Option<f64>| {
            height_m.map(|height_m| within(what, height_m, 0.0, MAX_EYE_M)).transpose()
        };
        Ok(SightRules {
            eye_m: checked("eye height in metres", self.eye_m)?,
            target_m: checked("target height in metres", self.target_m)?,
            ..sight.hex_rules()?
        })
    }

    /// Generates the world and finds each place's cell. A place is a cell's id, LAT,LON or a name.
    pub fn open<const N: usize>(
        &self,
        places: [&str; N],
        sight: &MapSightOptions,
    ) -> Result<(World, SightOptions, [CellId; N]), Failure> {
        sight.only_exact()?;
        let has_goldberg_id = places.iter().any(|place| Goldberg::parse_cell_name(place).is_some());
        let places =
            places.iter().map(|place| place.parse()).collect::<Result<Vec<PlaceText>, _>>()?;
        let opened = self.world.open()?;
        let level = opened.level_for(self.level, &places).unwrap_or(Level::DEFAULT);
        if has_goldberg_id {
            terminal::warn(format!(
                "this command works on level {level}, where a Goldberg cell's id stands for its centre"
            ));
        }
        let cells =
            places.iter().map(|place| opened.cell(place, level)).collect::<Result<Vec<_>, _>>()?;
        let world = World::of(&opened.campaign.recipe, Some(opened.world()));
        let [eye_m, target_m] =
            [self.eye_m, self.target_m].map(|flag| flag.unwrap_or(DEFAULT_EYE_M));
        let sight_options = viewshed::sight_options(world.settings().radius_km(), eye_m, target_m)?;
        Ok((world, sight_options, std::array::from_fn(|k| cells[k])))
    }
}
