//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Failure;
use super::map_file::{self, SightOptions};
use crate::ValueError;
use crate::app::{FINEST_LEVEL, Launch, PanzerLaunch, PlanetView, Shape, TabKind};
use crate::error::within;
use crate::grid::{LatLon, Level};
use crate::panzer::{HexId, Loaded};
use crate::render::{Camera, Marks, SolidModel};
use crate::world::{Relief, Settings};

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
    /// A Panzer map to open [default: the sample]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The observer's hex on the Panzer map
    #[arg(long, value_name = "HEX", allow_hyphen_values = true)]
    from: Option<HexId>,
    /// The hex at the other end of the thread
    #[arg(long, value_name = "HEX", allow_hyphen_values = true, requires = "from")]
    to: Option<HexId>,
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
    fn panzer(&self) -> Result<(PanzerLaunch, Option<String>), Failure> {
        let (map, warning) = match &self.map {
            Some(path) => {
                let Loaded { map, warning } = map_file::open(path)?;
                (map, warning)
            }
            None => (crate::panzer::sample(), None),
        };
        for id in self.from.into_iter().chain(self.to) {
            map.on_map(id)?;
        }
        Ok((
            PanzerLaunch {
                map,
                path: self.map.clone(),
                observer: self.from,
                target: self.to,
                rules: self.sight.hex_rules()?,
            },
            warning,
        ))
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
        let (panzer, warning) = self.panzer()?;
        let tab = self.tab.unwrap_or(if self.map.is_some() || self.from.is_some() {
            TabKind::Panzer
        } else {
            TabKind::Planet
        });
        Ok(Launch {
            tab,
            panzer,
            warning,
            settings,
            seed_text: self.world.seed.as_deref().map(|seed| seed.trim().to_owned()),
            view,
        })
    }
}
