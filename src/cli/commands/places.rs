//! `hexorb places`: lists the named places of the planet, or those around a point.

use rayon::prelude::*;
use serde::Serialize;

use crate::campaign::PlaceText;
use crate::cli::options::audience::AudienceOptions;
use crate::cli::options::values::number;
use crate::cli::options::world::WorldOptions;
use crate::cli::{Failure, terminal};
use crate::export::data::people_layers::PlaceRecord;
use crate::people::{Gazetteer, People, Place};
use crate::value::words::grouped;

/// The default for `--within-km`, in planet radii: 25 km on Earth.
const DEFAULT_RADIUS_RAD: f64 = 25.0 / 6371.0;

#[derive(clap::Args)]
pub(crate) struct PlacesOptions {
    /// List all around this place: LAT,LON, a cell's id or a name [default: the realms, cities and great names of the planet]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<PlaceText>,
    /// How far around it, up to 500 on a planet of Earth's size [default: 25 on one]
    #[arg(long, value_name = "R", allow_hyphen_values = true, requires = "at", value_parser = number("distance in km"))]
    within_km: Option<f64>,
    /// Say why each is there
    #[arg(long, requires = "at")]
    describe: bool,
    #[command(flatten)]
    audience: AudienceOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Serialize)]
struct PlacesReport<'a> {
    places: Vec<PlaceRecord<'a>>,
}

pub(crate) fn run(options: &PlacesOptions) -> Result<(), Failure> {
    let opened = options.world.open_for(options.audience.get())?;
    let radius_km = opened.campaign.recipe.settings.radius_km();
    let within_km = options.within_km.unwrap_or(DEFAULT_RADIUS_RAD * radius_km);
    Gazetteer::listable_chord(radius_km, within_km)?;
    let middle = options.at.as_ref().map(|place| opened.lat_lon(place)).transpose()?;
    let people = opened.people().cloned().map(People);
    let places = match (&people, middle) {
        (Some(people), Some(middle)) => people.places_near(middle, within_km)?,
        (Some(people), None) => people.places(),
        (None, _) => {
            terminal::say("nobody lives on this world; --people 1 settles it");
            Vec::new()
        }
    };
    let describe = |place: &Place| {
        people.as_ref().filter(|_| options.describe).map(|people| people.describe(place))
    };
    let described = places.iter().zip(places.par_iter().map(describe).collect::<Vec<_>>());
    if options.json {
        let record = |(place, description)| PlaceRecord::of(place).with_description(description);
        return terminal::print_json(&PlacesReport { places: described.map(record).collect() });
    }
    let text: String = described.map(|(place, description)| line(place, description)).collect();
    terminal::print(&text)
}

fn line(place: &Place, description: Option<String>) -> String {
    let population = place.population().map(|people| grouped(people.into())).unwrap_or_default();
    let at = format!("{:.4},{:.4}", place.lat_lon().lat_deg(), place.lat_lon().lon_deg());
    let realm = place.realm().unwrap_or_default();
    let flag = if place.is_in_water() { " (in water)" } else { "" };
    let fields =
        format!("{:<26} {:<9} {population:>7}  {at:<19} {realm}{flag}", place.name(), place.kind());
    let lines = [Some(fields), description.map(|text| format!("    {text}"))].into_iter().flatten();
    lines.map(|line| line.trim_end().replace(char::is_control, " ") + "\n").collect()
}
