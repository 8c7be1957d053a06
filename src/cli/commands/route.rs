//! `hexorb route`: finds a journey between places, with its days and camps.

use serde::Serialize;

use crate::ValueError;
use crate::board::BoardSource;
use crate::board::travel::{Journey, TravelMode, Traveller, check_length, level_that_fits};
use crate::campaign::PlaceText;
use crate::cli::opened::{Location, OpenedWorld};
use crate::cli::options::given::GivenFlags;
use crate::cli::options::world::WorldOptions;
use crate::cli::{Failure, terminal};
use crate::grid::{CellId, Level};
use crate::value::Choice;
use crate::value::unit::Unit;
use crate::value::words::rounded;

/// The default level. It has the roads between towns, and hexes of 7.5 km on a planet of Earth's size.
const DEFAULT_LEVEL: Level = Level::clamped(10);

#[derive(clap::Args)]
pub(crate) struct RouteOptions {
    /// Where it starts: LAT,LON, a cell's id or a name
    #[arg(allow_hyphen_values = true)]
    from: PlaceText,
    /// Where it ends
    #[arg(allow_hyphen_values = true)]
    to: PlaceText,
    /// A stop on the way; give it again for more
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<PlaceText>,
    /// The level of its hexes [default: the finest of the ids given, or the campaign's, or 10 where that is not too fine]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    /// How it is travelled
    #[arg(long, default_value = "foot", ignore_case = true)]
    by: TravelMode,
    /// The unit of the distance [default: the campaign's, or km]
    #[arg(long, ignore_case = true)]
    unit: Option<Unit>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Serialize)]
struct RouteReport {
    days: Option<f64>,
    distance_km: f64,
    hexes: usize,
    path: Vec<String>,
    camps: Vec<Camp>,
    level: u8,
    by: &'static str,
}

#[derive(Serialize)]
struct Camp {
    id: String,
    first_night: u64,
    last_night: u64,
}

impl RouteReport {
    fn new(journey: Option<&Journey>, level: Level, mode: TravelMode) -> Self {
        let camp = |(cell, [first_night, last_night]): (CellId, [u64; 2])| Camp {
            id: cell.to_string(),
            first_night,
            last_night,
        };
        Self {
            days: journey.map(|found| rounded(found.days(), 3)),
            distance_km: journey.map_or(0.0, |found| rounded(found.distance_km, 3)),
            hexes: journey.map_or(0, Journey::hexes),
            path: journey
                .iter()
                .flat_map(|found| found.cells())
                .map(|cell| cell.to_string())
                .collect(),
            camps: journey.iter().flat_map(|found| found.camps()).map(camp).collect(),
            level: level.get(),
            by: mode.name(),
        }
    }
}

/// Resolves the stops. A name that is not found by itself is looked for near the first stop that is found.
fn locate_stops(
    opened: &OpenedWorld,
    places: &[PlaceText],
    level: Level,
) -> Result<Vec<Location>, ValueError> {
    let tries: Vec<_> = places.iter().map(|place| opened.locate(place)).collect();
    let known = tries.iter().flatten().next().map(|stop| opened.cell_of(stop, level));
    let stops = tries.into_iter().zip(places).map(|(tried, place)| match place {
        PlaceText::Name(name) if tried.is_err() && known.is_some() => opened.find(name, known),
        _ => tried,
    });
    stops.collect()
}

pub(crate) fn run(options: &RouteOptions, given_flags: &mut GivenFlags) -> Result<(), Failure> {
    let opened = options.world.open()?;
    let places =
        [vec![options.from.clone()], options.via.clone(), vec![options.to.clone()]].concat();
    let given_level = opened.level_for(options.level, &places);
    let locations = locate_stops(&opened, &places, given_level.unwrap_or(DEFAULT_LEVEL))?;
    let stops_on = |level: Level| -> Vec<CellId> {
        locations.iter().map(|location| opened.cell_of(location, level)).collect()
    };
    let level =
        given_level.unwrap_or_else(|| level_that_fits(&stops_on(DEFAULT_LEVEL), DEFAULT_LEVEL));
    let stops = stops_on(level);
    check_length(&stops, level).map_err(|error| Failure::Usage(error.to_string()))?;
    let (world, people, table) = (opened.world(), opened.people(), &opened.campaign.travel);
    let markers = opened.campaign.board_markers();
    let source = BoardSource::new(world, people, &markers);
    let journey = terminal::with_progress(|progress| {
        Traveller { source, table, mode: options.by, progress }.journey(&stops)
    })
    .map_err(|error| Failure::Failed(error.to_string()))?;
    given_flags.warn_unless(!options.json, &["unit"], "is not for --json, which is in km");
    if options.json {
        return terminal::print_json(&RouteReport::new(journey.as_ref(), level, options.by));
    }
    let Some(journey) = journey else {
        let by = options.by.in_words();
        return terminal::print(&format!("There is no way {by} on level {level}.\n"));
    };
    let mut text = journey.in_words(options.unit.unwrap_or(opened.campaign.unit()));
    text += &format!(", on level {level}\n");
    for (cell, [first, last]) in journey.camps() {
        let nights =
            if first == last { format!("night {first}") } else { format!("nights {first}-{last}") };
        let (id, centre) = (cell.to_string(), format!("{:.3}", cell.lat_lon()));
        text += &format!("{nights:<13} {id:<18} {centre:<20} {}\n", world.ground(cell).terrain);
    }
    terminal::print(&text)
}
