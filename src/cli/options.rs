//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Failure;
use super::map_file::{self, MapFile, SightOptions};
use crate::ValueError;
use crate::app::{FINEST_LEVEL, Launch, PlanetView, Shape, TabKind};
use crate::arena::Layout;
use crate::error::within;
use crate::grid::{LatLon, Level};
use crate::panzer::HexId;
use crate::render::{Camera, Marks, SolidModel};
use crate::world::{Relief, Seed, Settings};

/// Reads a number, leaving its range to whatever takes it.
fn number(what: &'static str) -> impl Fn(&str) -> Result<f64, ValueError> + Clone {
    move |text| {
        text.trim()
            .trim_end_matches('%')
            .parse()
            .map_err(|_| ValueError::new(what, text, "use a number, as in 42.5"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct WorldOptions {
    /// A number or any word [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// How much of the surface is land, 0 to 100 [default: 30]
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true, value_parser = number("land percentage"))]
    land: Option<f64>,
    /// The planet's radius, 100 to 100000 [default: 6371]
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = number("radius in km"))]
    radius_km: Option<f64>,
}

impl WorldOptions {
    pub fn settings(&self) -> Result<Settings, ValueError> {
        let mut settings = Settings::default();
        if let Some(seed) = &self.seed {
            settings = settings.with_seed(seed.parse()?);
        }
        if let Some(percent) = self.land {
            settings = settings.with_land_percent(percent)?;
        }
        if let Some(radius_km) = self.radius_km {
            settings = settings.with_radius_km(radius_km)?;
        }
        Ok(settings)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    Natural,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layer {
    Terrain,
}

#[derive(Args)]
#[command(next_help_heading = "View")]
pub(super) struct ViewOptions {
    /// The tab to show [default: planet, or that of --map]
    #[arg(long)]
    tab: Option<TabKind>,
    /// A Panzer map or an arena to open
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The observer's hex on the Panzer map
    #[arg(long, value_name = "HEX", allow_hyphen_values = true)]
    from: Option<HexId>,
    /// The hex at the other end of the thread
    #[arg(long, value_name = "HEX", allow_hyphen_values = true, requires = "from")]
    to: Option<HexId>,
    /// The kind of arena that the seed makes
    #[arg(long, default_value = "pillars")]
    layout: Layout,
    /// The arena's size in squares, 9 to 4096 each way
    #[arg(long, value_name = "WxH", default_value = "31x19", allow_hyphen_values = true, value_parser = size(9..=4096, "squares"))]
    arena_size: [u32; 2],
    /// Show the whole arena, and not only what is in sight
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    sight: SightOptions,
    /// How fine the hexes are, 0 to 9
    #[arg(long, value_name = "N", default_value = "5", allow_hyphen_values = true, value_parser = view_level)]
    level: Level,
    /// The place to look at, as -33.9,151.2 or 33.9S,151.2E [default: 20,0]
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Option<LatLon>,
    /// The eye's height above the sea [default: the whole planet in view]
    #[arg(long, value_name = "H", allow_hyphen_values = true, value_parser = number("altitude in km"))]
    altitude_km: Option<f64>,
    /// How the planet is painted
    #[arg(long, default_value = "natural")]
    style: Style,
    /// What the colours show
    #[arg(long, value_name = "NAME", default_value = "terrain")]
    layer: Layer,
    /// The planet's shape
    #[arg(long, default_value = "globe")]
    shape: Shape,
    /// Raise the solid's land to X times its true height, 0 to 200
    #[arg(long, value_name = "X", default_value = "0", allow_hyphen_values = true)]
    relief: Relief,
    /// Leave out the borders of the cells
    #[arg(long)]
    no_grid: bool,
    /// Mark the twelve pentagons
    #[arg(long)]
    pentagons: bool,
    #[command(flatten)]
    world: WorldOptions,
}

fn view_level(text: &str) -> Result<Level, ValueError> {
    let level = text.parse().ok().filter(|&level| level <= FINEST_LEVEL);
    level.ok_or_else(|| {
        ValueError::new("level", text, format!("the view shows levels 0 to {FINEST_LEVEL}"))
    })
}

impl ViewOptions {
    /// The tab in front, and what the Panzer and arena tabs open on.
    fn flat_tabs(&self, seed: Seed) -> Result<Launch, Failure> {
        let mut launch = Launch::default();
        let file = self
            .map
            .as_ref()
            .map(|path| Ok::<_, Failure>((path.clone(), map_file::open(path)?)))
            .transpose()?;
        let file_tab = file.map(|(path, file)| match file {
            MapFile::Panzer(loaded) => {
                (launch.panzer.path, launch.panzer.map, launch.warning) =
                    (Some(path), loaded.map, loaded.warning);
                TabKind::Panzer
            }
            MapFile::Arena(arena) => {
                launch.arena.file = Some((path, arena));
                TabKind::Arena
            }
        });
        launch.tab =
            self.tab.or(file_tab).or(self.from.map(|_| TabKind::Panzer)).unwrap_or_default();
        if file_tab.is_some_and(|tab| tab != launch.tab) && launch.tab != TabKind::Planet {
            let holds = if launch.tab == TabKind::Panzer { "an arena" } else { "a Panzer map" };
            return Err(Failure::WrongCall(format!(
                "the file given to --map holds {holds}; leave out --tab"
            )));
        }

        for id in self.from.into_iter().chain(self.to) {
            launch.panzer.map.on_map(id)?;
        }
        (launch.panzer.observer, launch.panzer.target) = (self.from, self.to);
        let arena = &mut launch.arena;
        arena.plan = arena.plan.with_size(self.arena_size)?;
        (arena.plan.seed, arena.plan.layout) = (seed, self.layout);
        (arena.pair, arena.ray_step, arena.reveal) =
            (self.sight.pair(), self.sight.ray_step, self.reveal);
        // The method is for the tab in front, or from the planet's for whichever has it.
        match (launch.tab, self.sight.hex_rules(), self.sight.use_rays()) {
            (TabKind::Panzer, Err(error), _) | (TabKind::Arena, _, Err(error)) => {
                return Err(error.into());
            }
            (_, rules, use_rays) => {
                (launch.panzer.rules, arena.use_rays) =
                    (rules.unwrap_or_default(), use_rays.unwrap_or_default())
            }
        }
        Ok(launch)
    }

    pub fn launch(&self) -> Result<Launch, Failure> {
        let (Style::Natural, Layer::Terrain) = (self.style, self.layer);
        let settings = self.world.settings()?;
        if self.shape == Shape::Solid && self.level > SolidModel::FINEST_LEVEL {
            let remedy = format!(
                "the solid is drawn at levels 0 to {}; use --shape globe for finer ones",
                SolidModel::FINEST_LEVEL
            );
            return Err(ValueError::new("level", self.level, remedy).into());
        }
        if self.shape == Shape::Globe && self.relief.times() > 0.0 {
            super::terminal::say("warning: --relief shows only with --shape solid");
        }
        let mut camera = self.at.map_or(Camera::default(), |place| Camera::default().over(place));
        if let Some(altitude_km) = self.altitude_km {
            let [lowest, highest] = [Camera::LOWEST, Camera::HIGHEST]
                .map(|radii| (radii * settings.radius_km()).round());
            camera.altitude =
                within("altitude in km", altitude_km, lowest, highest)? / settings.radius_km();
        }
        let marks = Marks { grid: !self.no_grid, pentagons: self.pentagons };
        let view =
            PlanetView { level: self.level, shape: self.shape, relief: self.relief, marks, camera };
        let seed_text = self.world.seed.as_deref().map(|seed| seed.trim().to_owned());
        let flat_tabs = self.flat_tabs(settings.seed())?;
        Ok(Launch { settings, seed_text, view, ..flat_tabs })
    }
}

/// Reads `WxH`, with each side in a range of some unit.
pub(super) fn size(
    sides: std::ops::RangeInclusive<u32>,
    unit: &'static str,
) -> impl Fn(&str) -> Result<[u32; 2], ValueError> + Clone {
    move |text| {
        let side = |text: &str| text.trim().parse().ok().filter(|side| sides.contains(side));
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some([side(width)?, side(height)?]));
        size.ok_or_else(|| {
            ValueError::new(
                "size",
                text,
                format!("use WIDTHxHEIGHT, each from {} to {} {unit}", sides.start(), sides.end()),
            )
        })
    }
}
