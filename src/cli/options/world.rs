//! The flags that make a world.

use std::path::{Path, PathBuf};

use clap::Args;

use super::own_map::OwnMapOptions;
use super::values::{integer, number};
use crate::ValueError;
use crate::campaign;
use crate::campaign::heightmap_file;
use crate::campaign::{Campaign, CampaignHexes};
use crate::cli::opened::OpenedWorld;
use crate::cli::{Failure, terminal};
use crate::grid::Level;
use crate::people::{Audience, Density, PlaceDensity};
use crate::world::hex_size::HexSize;
use crate::world::{HeightmapOptions, Preset, Refinement, Settings, ShadeMeaning, Surroundings};

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(crate) struct WorldOptions {
    /// A saved world, in place of all but the radius, the hex size, the sea level, the refinement and the people
    #[arg(long = "world", value_name = "FILE", conflicts_with_all = ["seed", "land", "preset", "plates", "ruggedness", "warmth", "wetness", "heightmap", "import"])]
    pub file: Option<PathBuf>,
    /// As 6mi or 10km: it picks the level, and the nearest radius that gives such hexes
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    pub hex_size: Option<HexSize>,
    /// A number or any word [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// How much of the surface is land, 0 to 100 [default: 30]
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true, value_parser = number("land percentage"))]
    land: Option<f64>,
    /// The planet's radius, 100 to 100000 [default: 6371]
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = number("radius in km"))]
    radius_km: Option<f64>,
    /// A starting point for the land, plates, ruggedness, warmth and wetness
    #[arg(long, default_value = "earthlike")]
    preset: Preset,
    /// How many plates there are, 3 to 40 [default: 14]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = integer::<u8>("number of plates", "use a whole number from 3 to 40"))]
    plates: Option<u8>,
    /// The land's heights over Earth's, 0.2 to 2 [default: 1]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = number("ruggedness"))]
    ruggedness: Option<f64>,
    /// Degrees Celsius warmer than Earth, -25 to 25 [default: 0]
    #[arg(long, value_name = "C", allow_hyphen_values = true, value_parser = number("warmth in °C"))]
    warmth: Option<f64>,
    /// The rain over Earth's, 0.1 to 3 [default: 1]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = number("wetness"))]
    wetness: Option<f64>,
    /// Metres above the sea that the world was made with, -100 to 500 [default: 0, or the saved world's]
    #[arg(long, value_name = "M", allow_hyphen_values = true, value_parser = number("sea level in metres"))]
    sea_level: Option<f64>,
    /// 2 moves a saved world of refinement 1 to the newer ground [default: 2, or the saved world's]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = refinement)]
    refinement: Option<Refinement>,
    /// How thickly the world is settled, from 0 (nobody, and no names) to 2 [default: 1; 0 with --heightmap; or the saved world's]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = density)]
    people: Option<Density>,
    /// Each number gives the same ground other people [default: 0, or the saved world's]
    #[arg(long, value_name = "N")]
    people_roll: Option<u32>,
    /// How many places a game map shows, 0 to 8; 1 is about one land hex in eight [default: 1, or the saved world's]
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = place_density)]
    place_density: Option<PlaceDensity>,
    /// The metres of black and white, in a heightmap that is read or written [default: the file's own metres or coast, or else the sea's level follows --land]
    #[arg(long, value_name = "LOW,HIGH",  allow_hyphen_values = true, value_parser = height_range)]
    pub height_range: Option<[f64; 2]>,
    #[command(flatten)]
    pub own_map: OwnMapOptions,
}

/// What `--height-range` applies to in a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeightRangeUse {
    /// The heightmap that is read.
    Input,
    /// The heightmap that is written, and also the one that is read unless its file gives heights in metres.
    InputAndOutput,
}

impl WorldOptions {
    /// The files that the world is read from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.file.iter().chain(self.own_map.inputs()).cloned().collect()
    }

    /// Whether the flags have given `campaign` something that its settings and any `--world` file do not hold.
    pub fn adds_to(&self, campaign: &Campaign) -> bool {
        let OwnMapOptions { import, trace, places, .. } = &self.own_map;

        [import, trace, places].iter().any(|file| file.is_some())
            || (campaign.has_imported_people()
                && (self.people.is_some() || self.people_roll.is_some()))
    }

    /// Opens the world for the game master, without generating its ground or people yet.
    pub fn open(&self) -> Result<OpenedWorld, Failure> {
        self.open_for(Audience::GameMaster)
    }

    /// Opens the world for an audience, without generating its ground or people yet.
    pub fn open_for(&self, audience: Audience) -> Result<OpenedWorld, Failure> {
        let (campaign, hex_size_level) = self.campaign(HeightRangeUse::Input)?;
        Ok(OpenedWorld::new(&campaign, hex_size_level, audience))
    }

    /// The unfiltered campaign that the flags describe, and the level that `--hex-size` picks.
    pub fn campaign(
        &self,
        range_use: HeightRangeUse,
    ) -> Result<(Campaign, Option<Level>), Failure> {
        let mut campaign = match &self.file {
            Some(path) => campaign::file::load(path)?,
            None => Campaign {
                seed_text: self.seed.as_deref().map(|seed| seed.trim().to_owned()),
                ..Campaign::default()
            },
        };
        self.apply_refinement(&mut campaign)?;
        let mut settings = self.apply_flags(match self.file {
            Some(_) => campaign.recipe.settings.clone(),
            None => self.preset.applied_to(Settings::default()),
        })?;
        let mut level = None;
        if let Some(size) = self.hex_size {
            let (resized, fitted_level, report) = size.fit(settings, campaign.party_level())?;
            terminal::say(&report);
            settings = resized;
            level = Some(fitted_level);
            campaign.hexes = Some(CampaignHexes { level: fitted_level, unit: size.unit });
        }
        // A flat map has its true size on the radius that the hex size has chosen.
        if let Some(path) = &self.own_map.heightmap {
            settings = self.with_heightmap(settings, path, range_use)?;
        }
        match self.own_map.imported(&settings)? {
            Some(imported) => {
                campaign =
                    Campaign { seed_text: campaign.seed_text, hexes: campaign.hexes, ..imported };
            }
            None => campaign.set_settings(settings),
        }
        self.settle(&mut campaign);
        self.own_map.add_to(&mut campaign)?;
        campaign.place_density = self.place_density.unwrap_or(campaign.place_density);
        self.warn_of_unused_flags(&campaign, range_use);
        Ok((campaign, level))
    }

    /// Applies `--people` and `--people-roll`. A saved world keeps its people unless those flags differ from it.
    fn settle(&self, campaign: &mut Campaign) {
        let usual = match &self.file {
            Some(_) => campaign.density(),
            None if self.own_map.heightmap.is_some() => Density::NOBODY,
            None => Density::USUAL,
        };
        let (density, roll) =
            (self.people.unwrap_or(usual), self.people_roll.unwrap_or(campaign.roll()));
        if density == Density::NOBODY && campaign.has_imported_people() {
            terminal::warn("--people 0 leaves out the imported states, towns and routes");
        }
        if (density, roll) != (campaign.density(), campaign.roll()) {
            campaign.settle(density, roll);
        }
    }

    /// Applies `--refinement`, which may upgrade a saved world but never downgrade one.
    fn apply_refinement(&self, campaign: &mut Campaign) -> Result<(), ValueError> {
        let current = campaign.recipe.settings.refinement;
        match self.refinement.filter(|&wanted| wanted != current) {
            Some(Refinement::LATEST) => campaign.upgrade(),
            Some(wanted) => {
                let which = if self.file.is_some() { "this" } else { "every new" };
                let remedy = format!(
                    "{which} world has refinement {}, and cannot go back",
                    current.number()
                );
                return Err(ValueError::new("refinement", wanted.number(), remedy));
            }
            None => {}
        }
        Ok(())
    }

    fn apply_flags(&self, mut settings: Settings) -> Result<Settings, Failure> {
        if let Some(seed) = &self.seed {
            settings = settings.with_seed(seed.parse()?);
        }
        type Setter = fn(Settings, f64) -> Result<Settings, ValueError>;
        let numbers: [(Option<f64>, Setter); 6] = [
            (self.land, Settings::with_land_percent),
            (self.radius_km, Settings::with_radius_km),
            (self.ruggedness, Settings::with_ruggedness),
            (self.warmth, Settings::with_warmth_c),
            (self.wetness, Settings::with_wetness),
            (self.sea_level, Settings::with_sea_level_m),
        ];
        for (value, set) in numbers {
            if let Some(value) = value {
                settings = set(settings, value)?;
            }
        }
        if let Some(plates) = self.plates {
            settings = settings.with_plates(plates)?;
        }
        Ok(settings)
    }

    fn with_heightmap(
        &self,
        settings: Settings,
        path: &Path,
        range_use: HeightRangeUse,
    ) -> Result<Settings, Failure> {
        let load = |range_m: Option<[f64; 2]>| {
            let options = HeightmapOptions {
                range_m,
                follows_land_percent: self.land.is_some(),
                is_inverted: self.own_map.invert,
                surroundings: self.own_map.rest.unwrap_or_default(),
                ..HeightmapOptions::default()
            };
            heightmap_file::load(path, options, self.own_map.request(), settings.radius_km())
        };
        let mut imported = load(self.height_range)?;
        if range_use == HeightRangeUse::InputAndOutput
            && self.height_range.is_some()
            && matches!(imported.heightmap.shading, ShadeMeaning::Metres(_))
        {
            // The file has its own heights, so `--height-range` applies only to the output.
            imported = load(None)?;
        }
        let settings = settings.with_relief_of(imported.heightmap.clone());
        terminal::say(&imported.summary(&settings));
        let shortfall = imported.fit.and_then(|fit| fit.shortfall_with_flags(false));
        match (shortfall, imported.fit) {
            (Some(shortfall), _) => terminal::warn(format!("the map {shortfall}")),
            (None, Some(fit)) => terminal::say(&format!("the map {}", fit.coverage())),
            (None, None) => {}
        }
        for warning in &imported.warnings {
            terminal::warn(warning);
        }
        Ok(settings)
    }

    /// Warns of the flags that the finished campaign makes irrelevant.
    fn warn_of_unused_flags(&self, campaign: &Campaign, range_use: HeightRangeUse) {
        let heightmap = campaign.recipe.settings.heightmap.as_ref();
        let is_in_metres = heightmap.is_some_and(|heightmap| heightmap.range_m().is_some());
        let is_partial = heightmap.is_some_and(|heightmap| heightmap.options.placement.is_some());
        let has_own_coast = self.own_map.import.is_some()
            || heightmap.is_some_and(|heightmap| is_partial && heightmap.sets_coast());
        let is_whole = heightmap.is_some() && !is_partial;
        for (is_unused, warning) in [
            (
                is_whole && is_in_metres && self.land.is_some(),
                "--land does not change a heightmap in metres",
            ),
            (
                is_whole && is_in_metres && self.ruggedness.is_some(),
                "--ruggedness does not change a heightmap in metres",
            ),
            (is_whole && self.plates.is_some(), "--plates does not change a heightmap"),
            (
                is_whole && self.own_map.rest.is_some(),
                "--rest is for a map of part of the planet, and is ignored",
            ),
            (
                has_own_coast
                    && self.land.is_some()
                    && self.own_map.rest == Some(Surroundings::Ocean),
                "--land is for the planet around this map, and is ignored with --rest ocean",
            ),
        ] {
            if is_unused {
                terminal::warn(warning);
            }
        }
        if self.height_range.is_some() && heightmap.is_none() && range_use == HeightRangeUse::Input
        {
            terminal::warn(
                "--height-range is for a heightmap that is read or written, and is ignored",
            );
        }
        if self.people_roll.is_some() && campaign.people_recipe.is_none() {
            terminal::warn(
                "--people-roll is ignored, since nobody lives on this world; add --people 1",
            );
        }
    }
}

fn density(text: &str) -> Result<Density, ValueError> {
    Density::new(number("number for people")(text)?)
}

fn refinement(text: &str) -> Result<Refinement, ValueError> {
    Refinement::new(integer("refinement", "use 1 or 2")(text)?)
}

fn height_range(text: &str) -> Result<[f64; 2], ValueError> {
    let metres = |text: &str| text.trim().parse().ok();
    let range_m =
        text.split_once(',').and_then(|(black, white)| Some([metres(black)?, metres(white)?]));
    heightmap_file::checked_range(range_m.ok_or_else(|| heightmap_file::refuse_range(text))?)
}

fn place_density(text: &str) -> Result<PlaceDensity, ValueError> {
    PlaceDensity::new(number("place density")(text)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_gives_the_range_of_each_setting() {
        let command = WorldOptions::augment_args(clap::Command::new("world"));
        for (id, range) in [
            ("land", Settings::LAND_PERCENT_RANGE),
            ("radius_km", Settings::RADIUS_KM_RANGE),
            ("plates", Settings::PLATES_RANGE),
            ("ruggedness", Settings::RUGGEDNESS_RANGE),
            ("warmth", Settings::WARMTH_C_RANGE),
            ("wetness", Settings::WETNESS_RANGE),
            ("sea_level", Settings::SEA_LEVEL_M_RANGE),
        ] {
            let flag = command.get_arguments().find(|flag| flag.get_id() == id).unwrap();
            let help = flag.get_help().unwrap().to_string();
            assert!(help.contains(&format!(", {} to {} [", range.start(), range.end())), "{help}");
        }
    }
}
