//! The flags that bring the user's own map, picture or places into a world.

use std::path::PathBuf;

use clap::Args;

use super::values::number;
use crate::ValueError;
use crate::campaign::azgaar::{AzgaarMap, ImportError};
use crate::campaign::place_list::PlaceList;
use crate::campaign::{Campaign, Tracing};
use crate::cli::{Failure, terminal};
use crate::grid::LatLon;
use crate::value::unit::parse_length;
use crate::value::within;
use crate::world::{MapFit, PlacementRequest, Settings, Surroundings, World};

#[derive(Args)]
#[command(next_help_heading = "Your own map")]
#[command(group = clap::ArgGroup::new("placed").args(["heightmap", "import", "trace"]).multiple(true))]
#[command(group = clap::ArgGroup::new("ground").args(["heightmap", "import"]))]
pub(crate) struct OwnMapOptions {
    /// A GeoTIFF, PNG, JPEG, WebP or BMP to take the relief from, or `earth`; it shows the whole planet, unless it or --centre and --width say otherwise
    #[arg(long, value_name = "FILE")]
    pub heightmap: Option<PathBuf>,
    /// Read the heightmap with dark as high, or with its land and sea swapped
    #[arg(long, requires = "heightmap")]
    pub invert: bool,
    /// The Full JSON of Azgaar's Fantasy Map Generator, to take the land, states, towns, routes and markers from
    #[arg(long, value_name = "FILE")]
    pub import: Option<PathBuf>,
    /// A picture to lay over the globe as a guide; a saved world remembers it
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Where the middle of a flat map lies [default: by the file's own coordinates]
    #[arg(
        long,
        alias = "center",
        value_name = "LAT,LON",
        requires = "placed",
        allow_hyphen_values = true
    )]
    centre: Option<LatLon>,
    /// How wide a flat map is, as 1200mi or 900km [default: by the file's own coordinates]
    #[arg(long, value_name = "SIZE", requires = "placed", allow_hyphen_values = true, value_parser = width_km)]
    width: Option<f64>,
    /// Turn a map of the whole planet east, or a flat map clockwise, by -180 to 180 degrees
    #[arg(long, value_name = "DEG", requires = "placed", allow_hyphen_values = true, value_parser = turn)]
    turn: Option<f64>,
    /// What lies around a map of part of the planet [default: generated]
    #[arg(long, value_name = "NAME", requires = "ground", ignore_case = true)]
    pub rest: Option<Surroundings>,
    /// A .csv or .geojson of places to add
    #[arg(long, value_name = "FILE")]
    pub places: Option<PathBuf>,
}

impl OwnMapOptions {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.heightmap, &self.import, &self.trace, &self.places].into_iter().flatten()
    }

    pub fn request(&self) -> PlacementRequest {
        PlacementRequest {
            centre: self.centre,
            width_km: self.width,
            turn_deg: self.turn.unwrap_or(0.0),
        }
    }

    /// The campaign that `--import` makes on a planet with these settings, if that flag is given.
    pub fn imported(&self, settings: &Settings) -> Result<Option<Campaign>, Failure> {
        let Some(path) = &self.import else { return Ok(None) };
        let map = AzgaarMap::open(path)?;
        let placement = map.placement(self.request(), settings.radius_km())?;
        let shortfall =
            |fit: &MapFit| Some(format!("{} {}", map.file_name, fit.shortfall_with_flags(true)?));
        let imported = map
            .import(placement, self.rest.unwrap_or_default(), settings.clone())
            .map_err(|error| {
                Failure::Failed(match error {
                    ImportError::Lost(fit) => shortfall(&fit).unwrap_or_default(),
                    error => format!("cannot import {}: {error}", path.display()),
                })
            })?;
        imported.report.lines.iter().for_each(|line| terminal::say(line));
        shortfall(&imported.report.fit).into_iter().for_each(terminal::warn);
        Ok(Some(imported.campaign))
    }

    /// Adds `--trace` and `--places` to a campaign.
    pub fn add_to(&self, campaign: &mut Campaign) -> Result<(), Failure> {
        if let Some(path) = &self.trace {
            // A saved world's map does not move with --centre or --width, so then those are the tracing's own.
            let has_own_place = self.request() != PlacementRequest::default()
                && self.heightmap.is_none()
                && self.import.is_none();
            let map = campaign.recipe.map_placement().filter(|_| !has_own_place);
            campaign.tracing = Some(Tracing::open(
                path,
                self.request(),
                map,
                campaign.recipe.settings.radius_km(),
            )?);
        }
        if let Some(path) = &self.places {
            let list = PlaceList::open(path)?;
            let world = World::of(&campaign.recipe, None);
            let people = campaign.all_people(&world, None);
            let summary;
            (*campaign, summary) = list.added_to(campaign, &world, people.as_ref())?;
            terminal::say(&summary);
        }
        Ok(())
    }
}

fn width_km(text: &str) -> Result<f64, ValueError> {
    let km = parse_length(text).map(|(km, _)| km).filter(|km| km.is_normal() && *km > 0.0);
    km.ok_or_else(|| {
        ValueError::new("width", text, "use a length with its unit, as in 1200mi or 900km")
    })
}

fn turn(text: &str) -> Result<f64, ValueError> {
    within("turn in degrees", number("turn in degrees")(text)?, -180.0, 180.0)
}
