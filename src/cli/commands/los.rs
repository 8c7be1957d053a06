//! `hexorb los`: tests the line of sight between two cells.

use std::path::PathBuf;

use serde::Serialize;

use crate::arena::{Arena, square_name};
use crate::cli::map_file::MapFile;
use crate::cli::options::given::GivenFlags;
use crate::cli::options::map_sight::MapSightOptions;
use crate::cli::options::planet_sight::{PlanetOptions, open_map, warn_of_unused_flags};
use crate::cli::{Failure, terminal};
use crate::panzer::PanzerMap;
use crate::sight::{Square, line};
use crate::value::unit::{self, Unit};
use crate::value::words;

#[derive(clap::Args)]
pub(crate) struct LosOptions {
    /// A Panzer map, a MegaMek board, an arena, or the word `planet`
    map: PathBuf,
    /// The observer's cell: a hex such as 1006 or C2, a square as X,Y, or on the planet an id, LAT,LON or a name
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// The target's cell
    #[arg(allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    sight: MapSightOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    planet: PlanetOptions,
}

#[derive(Serialize)]
struct LosReport {
    visible: bool,
    range: u32,
    path: Vec<String>,
    blocked_by: Vec<String>,
    /// One for each blocker (on the planet, only the worst), or why the rays and the exact line differ.
    reasons: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_km: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_hexes: Option<u32>,
    #[serde(flatten)]
    panzer: Option<PanzerReport>,
    #[serde(skip)]
    range_in_words: String,
}

/// What only a line on a Panzer map has.
#[derive(Serialize)]
struct PanzerReport {
    hindrance: u32,
    /// The part of the target's counter that the line strikes, if there is a counter.
    aspect: Option<&'static str>,
    /// The hindrance and the aspect in words.
    #[serde(skip)]
    remarks: Vec<String>,
}

pub(crate) fn run(options: &LosOptions, given: &mut GivenFlags) -> Result<(), Failure> {
    let map = open_map(&options.map)?;
    let report = match &map {
        None => on_planet(options)?,
        Some(MapFile::Panzer(loaded)) => on_hexes(&loaded.map, options)?,
        Some(MapFile::Arena(arena)) => on_squares(arena, options)?,
    };
    warn_of_unused_flags(given, &options.sight, map.as_ref());
    if options.json {
        return terminal::print_json(&report);
    }
    let verdict = if report.visible { "visible" } else { "blocked" };
    let remarks = report.panzer.iter().flat_map(|panzer| &panzer.remarks);
    let reasons: String =
        report.reasons.iter().chain(remarks).map(|reason| format!("{reason}\n")).collect();
    let (range, path) = (report.range_in_words, report.path.join(" "));
    terminal::print(&format!("{verdict}, {range}\npath: {path}\n{reasons}"))
}

fn on_hexes(map: &PanzerMap, options: &LosOptions) -> Result<LosReport, Failure> {
    let (from, to) = (map.hex_named(&options.from)?, map.hex_named(&options.to)?);
    let rules = options.planet.hex_rules(&options.sight)?;
    let sight = map.sight(from, to, rules).expect("both ends are on the map");
    let remarks = [map.hindrance_summary(&sight), map.aspect_summary(from, to, sight.visible)];
    Ok(LosReport {
        panzer: Some(PanzerReport {
            hindrance: sight.hindrance,
            aspect: map.aspect(from, to).map(|(_, aspect)| aspect.name()),
            remarks: remarks.into_iter().flatten().collect(),
        }),
        distance_km: None,
        distance_hexes: Some(from.distance(to)),
        visible: sight.visible,
        range: from.distance(to),
        path: sight.path.iter().map(|&hex| map.id_text(hex)).collect(),
        blocked_by: sight.blockers.iter().map(|blocker| map.place_of(blocker)).collect(),
        reasons: sight.blockers.iter().map(|blocker| map.reason(&sight, blocker)).collect(),
        range_in_words: words::hex_range(from.distance(to), map.hex_size_m),
    })
}

/// Sight in an arena. With `--method rays` the fan decides, but the path and blockers are the exact line's.
fn on_squares(arena: &Arena, options: &LosOptions) -> Result<LosReport, Failure> {
    let from = arena.square(&options.from)?;
    let to = arena.square(&options.to)?;
    let board = arena.obstacles();
    let sight = line(&board, from, to, options.sight.pair()).expect("both ends are in the arena");
    let visible =
        options.sight.fan(&board, from)?.map_or(sight.visible, |fan| fan.seen.contains(to));
    let blockers: Vec<Square> =
        sight.blockers.iter().filter(|_| !visible).map(|blocker| blocker.cell).collect();
    let reason = |&square: &Square| {
        let blocker = if arena.walls.is_blocked(square) { "wall" } else { "robot" };
        format!("a {blocker} stands in {}", square_name(square))
    };
    let mut reasons: Vec<String> = blockers.iter().map(reason).collect();
    if sight.visible && !visible {
        reasons.push("the line is clear, but no ray crosses that square".to_owned());
    }
    if visible && let Some(blocker) = sight.blockers.first() {
        let at = square_name(blocker.cell);
        reasons.push(format!("a ray reaches that square, but the exact line is blocked at {at}"));
    }
    let range = from.distance(to);
    Ok(LosReport {
        distance_km: None,
        distance_hexes: None,
        panzer: None,
        visible,
        range,
        path: sight.path.into_iter().map(square_name).collect(),
        reasons,
        blocked_by: blockers.into_iter().map(square_name).collect(),
        range_in_words: format!("{range} square{}", if range == 1 { "" } else { "s" }),
    })
}

fn on_planet(options: &LosOptions) -> Result<LosReport, Failure> {
    let (world, sight_options, [from, to]) =
        options.planet.open([&options.from, &options.to], &options.sight)?;
    if from == to && options.from != options.to {
        terminal::warn(format!("both places are in {from}; a finer --level tells them apart"));
    }
    let line = crate::world::viewshed::LineOfSight::new(&world, sight_options, from, to);
    let distance = unit::distance(line.distance_km());
    Ok(LosReport {
        visible: line.sight.visible,
        range: line.range,
        path: line.sight.path.iter().map(ToString::to_string).collect(),
        blocked_by: line.sight.blockers.iter().map(|blocker| blocker.cell.to_string()).collect(),
        reasons: line.reason(Unit::Km).into_iter().collect(),
        distance_km: Some(line.distance_km()),
        distance_hexes: Some(line.hexes),
        panzer: None,
        range_in_words: format!("{}, {distance}", line.range_in_words()),
    })
}
