//! The flags for what the window, or a picture, shows.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

use super::audience::AudienceOptions;
use super::given::GivenFlags;
use super::grid::GridOptions;
use super::map_sight::MapSightOptions;
use super::values::{number, size};
use super::world::{HeightRangeUse, WorldOptions};
use crate::ValueError;
use crate::app::{Launch, PlanetShape, PlanetView, SLAB_TILT_RAD, SolidCells, TabKind};
use crate::arena::ArenaLayout;
use crate::board::ReliefScale;
use crate::campaign::PlaceText;
use crate::cli::Failure;
use crate::cli::map_file::{self, MapFile};
use crate::cli::opened::OpenedWorld;
use crate::grid::{Level, Region, RegionExtent};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::render::{Camera, Decorations, Light, Quality, SolidModel, Sun};
use crate::value::unit::Unit;
use crate::value::within;
use crate::world::Seed;

/// A flag's value, or `None` if the flag was given its keyword, such as `auto`.
#[derive(Clone, Copy)]
struct OrWord<T>(Option<T>);

#[derive(Args)]
#[command(next_help_heading = "View")]
pub(crate) struct ViewOptions {
    /// The tab to show [default: planet, or that of --map]
    #[arg(long)]
    tab: Option<TabKind>,
    /// A Panzer map, a MegaMek board or an arena to open
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The observer's hex on the Panzer map
    #[arg(long, value_name = "HEX", allow_hyphen_values = true)]
    from: Option<String>,
    /// The hex at the other end of the line of sight
    #[arg(long, value_name = "HEX", allow_hyphen_values = true, requires = "from")]
    to: Option<String>,
    /// The kind of arena that the seed makes
    #[arg(long, default_value = "pillars")]
    layout: ArenaLayout,
    /// The arena's size in squares, 9 to 4096 each way
    #[arg(long, value_name = "WxH", default_value = "31x19", allow_hyphen_values = true, value_parser = size(9..=4096, "squares"))]
    arena_size: [u32; 2],
    /// Show the whole arena, and not only what is in sight
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    sight: MapSightOptions,
    /// How fine the hexes are, 0 to 16, or auto to suit the altitude
    #[arg(long, value_name = "N", default_value = "auto", allow_hyphen_values = true, value_parser = or_word::<Level>("level", "auto", "a whole number from 0 to 16"))]
    level: OrWord<Level>,
    #[command(flatten)]
    grid: GridOptions,
    /// The place to look at, as -33.9,151.2, 33.9S,151.2E, a cell's id or a name [default: the most scenic side]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<PlaceText>,
    /// Show a slab of the cell at --at and N rings around it, up to 100
    #[arg(long, value_name = "N", allow_hyphen_values = true, requires = "at", conflicts_with_all = GridOptions::IDS)]
    rings: Option<u32>,
    /// Or a slab of columns and rows around it, up to 201 each
    #[arg(long, value_name = "COLSxROWS", allow_hyphen_values = true, requires = "at", value_parser = size(1..=SolidModel::MAX_SLAB_HEXES, "hexes"), conflicts_with = "rings", conflicts_with_all = GridOptions::IDS)]
    hexes: Option<[u32; 2]>,
    /// Or a slab of a region that is saved in the world
    #[arg(long, value_name = "NAME", conflicts_with_all = ["rings", "hexes"], conflicts_with_all = GridOptions::IDS)]
    region: Option<String>,
    /// The eye's distance from that place [default: the whole planet in view]
    #[arg(long, value_name = "H", allow_hyphen_values = true, value_parser = number("altitude in km"))]
    altitude_km: Option<f64>,
    /// Degrees from straight down, 0 to 85; it takes effect near the ground [default: 0, or 40 for a slab]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = number("tilt"))]
    tilt: Option<f64>,
    /// Which way is up the picture, in degrees clockwise from north
    #[arg(long, value_name = "DEG", default_value = "0", allow_hyphen_values = true, value_parser = number("heading"))]
    heading: f64,
    /// What distances are shown in [default: km, or that of --hex-size]
    #[arg(long)]
    pub unit: Option<Unit>,
    /// Show the bare planet: no places, names, roads, borders or fields
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    audience: AudienceOptions,
    /// Leave out the scale bar and the compass
    #[arg(long)]
    no_scale: bool,
    /// How the planet is painted
    #[arg(long, default_value = "natural")]
    style: Style,
    /// What the colours show
    #[arg(long, value_name = "NAME", default_value = "terrain")]
    layer: Layer,
    /// The planet's shape [default: solid with --cells, --goldberg, --plain or a slab, or else globe]
    #[arg(long)]
    shape: Option<PlanetShape>,
    /// Draw the solid as plain prisms, and not as a board game; --relief above 0 does so too
    #[arg(long)]
    plain: bool,
    /// How much of the ground inside each hex is drawn
    #[arg(long, default_value = "auto")]
    detail: Detail,
    /// Also outline the hexes of this coarser level, or none [default: the level of --hex-size]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = or_word::<Level>("level", "none", "a whole number from 0 to 16"))]
    outline_level: Option<OrWord<Level>>,
    /// Raise the land to X times its true height, 0 to 200; auto is 0 on the solid, and follows the scale on a tilted globe
    #[arg(long, value_name = "X", default_value = "auto", allow_hyphen_values = true, value_parser = or_word::<ReliefScale>("relief", "auto", "a number from 0 to 200"))]
    relief: OrWord<ReliefScale>,
    /// Leave out the borders of the cells
    #[arg(long)]
    no_grid: bool,
    /// Mark the twelve pentagons
    #[arg(long)]
    pentagons: bool,
    /// The time of day, 7 to 17, which sets the shadows of a tilted view and of the board game [default: 9]
    #[arg(long, value_name = "HOUR", allow_hyphen_values = true, value_parser = number("sun's hour"))]
    sun: Option<f64>,
    /// How much work a frame may take
    #[arg(long, default_value = "auto")]
    quality: Quality,
    #[command(flatten)]
    world: WorldOptions,
}

/// A parser for a flag that takes either `word` or a value. `what` and `values` describe the flag in errors.
fn or_word<T: FromStr>(
    what: &'static str,
    word: &'static str,
    values: &'static str,
) -> impl Fn(&str) -> Result<OrWord<T>, ValueError> + Clone {
    move |text| {
        if text.trim().eq_ignore_ascii_case(word) {
            return Ok(OrWord(None));
        }
        let refuse = |_| ValueError::new(what, text, format!("use {word}, or {values}"));
        text.parse().map(|value| OrWord(Some(value))).map_err(refuse)
    }
}

impl ViewOptions {
    /// A launch that sets only the active tab and the contents of the Panzer and arena tabs.
    fn flat_tabs(&self, seed: Seed) -> Result<Launch, Failure> {
        let mut launch = Launch::default();
        let mut file_tab = None;
        if let Some(path) = self.map.clone() {
            file_tab = Some(match map_file::open(&path)? {
                MapFile::Panzer(loaded) => {
                    launch.panzer.path = Some(path);
                    launch.panzer.map = loaded.map;
                    launch.warning = loaded.warning;
                    TabKind::Panzer
                }
                MapFile::Arena(arena) => {
                    launch.arena.file = Some((path, arena));
                    TabKind::Arena
                }
            });
        }
        launch.tab = self
            .tab
            .or(file_tab)
            .or(self.from.as_ref().map(|_| TabKind::Panzer))
            .unwrap_or_default();
        if file_tab.is_some_and(|tab| tab != launch.tab) && launch.tab != TabKind::Planet {
            let holds = if launch.tab == TabKind::Panzer { "an arena" } else { "a Panzer map" };
            let message = format!("the file given to --map holds {holds}; leave out --tab");
            return Err(Failure::Usage(message));
        }

        let map = &launch.panzer.map;
        let id = |text: &String| map.hex_named(text).map(|hex| map.id(hex));
        launch.panzer.observer = self.from.as_ref().map(id).transpose()?;
        launch.panzer.target = self.to.as_ref().map(id).transpose()?;
        let arena = &mut launch.arena;
        arena.plan = arena.plan.with_size(self.arena_size)?;
        arena.plan.seed = seed;
        arena.plan.layout = self.layout;
        arena.pair = self.sight.pair();
        arena.ray_step = self.sight.ray_step;
        arena.reveal = self.reveal;
        // `--method` must suit the tab in front. With the planet in front, it goes to each tab that supports it.
        match (launch.tab, self.sight.hex_rules(), self.sight.use_rays()) {
            (TabKind::Panzer, Err(error), _) | (TabKind::Arena, _, Err(error)) => {
                return Err(error.into());
            }
            (_, rules, use_rays) => {
                launch.panzer.rules = rules.unwrap_or_default();
                arena.use_rays = use_rays.unwrap_or_default();
            }
        }
        Ok(launch)
    }

    /// Warns of the flags that have no effect on a rendered picture. The window uses every flag.
    pub fn warn_for_picture(&self, given: &mut GivenFlags, launch: &Launch) {
        let sight = ["tab", "map", "method", "pair"];
        let mut warn_of_all_but = |used: &[&str], why: &str| {
            given.warn_of_group::<Self>(&[&sight, used].concat(), why);
        };
        match launch.tab {
            TabKind::Panzer => {
                warn_of_all_but(&["from", "to", "ray-step"], "is not for a Panzer map")
            }
            TabKind::Arena if self.map.is_some() => {
                warn_of_all_but(&["reveal", "ray-step"], "is not for an arena from a file");
            }
            TabKind::Arena => warn_of_all_but(
                &["reveal", "ray-step", "seed", "layout", "arena-size"],
                "is not for an arena",
            ),
            TabKind::Planet => return self.warn_for_planet(given, launch),
        }
        self.sight.warn_of_unused_flags(given);
    }

    fn warn_for_planet(&self, given: &mut GivenFlags, launch: &Launch) {
        let flat =
            ["map", "from", "to", "layout", "arena-size", "reveal", "method", "pair", "ray-step"];
        given.warn_unless(false, &flat, "is for a Panzer map or an arena");
        let view = &launch.view;
        let hides_unknown = launch.campaign.seen_by(view.audience).known().is_some();
        let is_solid = view.shape == PlanetShape::Solid && !hides_unknown;
        let why = "would show the players unknown ground";
        let for_solid = ["shape", "cells", "goldberg", "rings", "hexes", "region", "plain"];
        given.warn_unless(!hides_unknown || view.shape == PlanetShape::Globe, &for_solid, why);
        let is_level = view.camera.tilt == 0.0;
        given.warn_unless(!hides_unknown || is_level, &["tilt"], why);
        let is_tilted = view.camera.tilt_rad() > 0.0 && !is_solid && !hides_unknown;
        let is_near_solid = is_solid
            && (matches!(view.solid_cells, SolidCells::Slab(_))
                || SolidModel::tilts_at(view.camera.altitude));
        given.warn_unless(
            is_tilted || is_near_solid || is_level,
            &["tilt"],
            "works only near the ground",
        );
        let has_relief = is_tilted || is_solid || self.relief.0.is_none();
        given.warn_unless(has_relief, &["relief"], "shows only on the solid or in a tilted view");
        let has_sun = is_tilted || (is_solid && !view.is_plain) || view.light.sun == Sun::default();
        given.warn_unless(has_sun, &["sun"], "shows only on the board game or in a tilted view");
        given.warn_unless(!is_solid, &["detail", "outline-level"], "is for the globe");
        given.warn_unless(
            !is_solid || view.is_plain,
            &["no-grid"],
            "is for the globe and plain prisms",
        );
        let is_coarser =
            view.outline_level.zip(view.level).is_none_or(|(outline, level)| outline < level);
        let why = "shows only if it is coarser than --level";
        given.warn_unless(is_coarser, &["outline-level"], why);
    }

    /// The files that the flags name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.world.inputs().into_iter().chain(self.map.clone()).collect()
    }

    /// The cells that the solid shows: a Goldberg grid, a slab, or else the whole level.
    fn solid_cells(&self, opened: &OpenedWorld) -> Result<SolidCells, ValueError> {
        let extent = self.rings.map(RegionExtent::Rings).or(self.hexes.map(RegionExtent::Hexes));
        let slab = match (self.at.as_ref().zip(extent), &self.region) {
            (Some((place, extent)), _) => {
                let level = opened.level_for(self.level.0, std::slice::from_ref(place));
                Region::new(opened.cell(place, level.unwrap_or(Level::DEFAULT))?, extent)?
            }
            (None, Some(name)) => opened.saved_region(name, self.level.0)?,
            (None, None) => {
                return Ok(self.grid.goldberg().map_or(SolidCells::Level, SolidCells::Goldberg));
            }
        };
        SolidModel::check_slab(slab).map(|()| SolidCells::Slab(slab))
    }

    /// The shape that the flags ask for or imply. A whole solid must not be too fine to draw.
    fn shape(&self, solid_cells: SolidCells) -> Result<PlanetShape, ValueError> {
        let is_implied = solid_cells != SolidCells::Level || self.plain;
        let finest = SolidModel::FINEST_LEVEL;
        match (
            self.shape.unwrap_or(if is_implied { PlanetShape::Solid } else { PlanetShape::Globe }),
            self.level.0,
        ) {
            (PlanetShape::Globe, _) if is_implied => {
                let remedy =
                    "a Goldberg grid, a slab and plain prisms are solids; leave out --shape";
                Err(ValueError::new("shape", "globe", remedy))
            }
            (PlanetShape::Solid, Some(level))
                if solid_cells == SolidCells::Level && level > finest =>
            {
                let remedy = format!(
                    "the solid is drawn at levels 0 to {finest}; use --shape globe or a region for finer ones"
                );
                Err(ValueError::new("level", level, remedy))
            }
            (shape, _) => Ok(shape),
        }
    }

    pub fn launch(&self) -> Result<Launch, Failure> {
        let (campaign, hex_size_level) = self.world.campaign(HeightRangeUse::Input)?;
        let opened = OpenedWorld::new(&campaign, hex_size_level, self.audience.get());
        let place = self.at.as_ref().map(|place| opened.lat_lon(place)).transpose()?;
        let settings = &campaign.recipe.settings;
        let solid_cells = self.solid_cells(&opened)?;
        let shape = self.shape(solid_cells)?;
        let slab = if let SolidCells::Slab(slab) = solid_cells { Some(slab) } else { None };
        let place = place.or(slab.map(|slab| slab.middle().lat_lon()));
        let mut camera = place.map_or(Camera::default(), |place| Camera::default().over(place));
        if let Some(altitude_km) = self.altitude_km {
            let [lowest, highest] = [Camera::MIN_ALTITUDE, Camera::MAX_ALTITUDE]
                .map(|radii| radii * settings.radius_km());
            let lowest_shown = (lowest * 1000.0).floor() / 1000.0;
            let altitude_km = within("altitude in km", altitude_km, lowest_shown, highest.ceil())?;
            camera.altitude = altitude_km.clamp(lowest, highest) / settings.radius_km();
        }
        let tilt_deg =
            self.tilt.unwrap_or(if slab.is_some() { SLAB_TILT_RAD.to_degrees() } else { 0.0 });
        camera.tilt =
            within("tilt", tilt_deg, 0.0, Camera::MAX_TILT_RAD.to_degrees().round())?.to_radians();
        camera.heading_rad = within("heading", self.heading, -360.0, 360.0)?.to_radians();
        let mut solid_relief = ReliefScale::default();
        match (self.relief.0, shape) {
            (Some(relief), PlanetShape::Globe) => camera.relief = Some(relief.times()),
            (Some(relief), PlanetShape::Solid) => solid_relief = relief,
            (None, _) => {}
        }
        let (grid, scale) = (!self.no_grid, !self.no_scale);
        let view = PlanetView {
            level: self.level.0.or(hex_size_level),
            audience: self.audience.get(),
            bare: self.bare,
            look: Look { style: self.style, layer: self.layer },
            detail: self.detail,
            outline_level: self.outline_level.map_or(hex_size_level, |level| level.0),
            unit: self.unit.unwrap_or(campaign.unit()),
            shape,
            solid_cells,
            is_plain: self.plain || solid_relief.times() > 0.0,
            relief: solid_relief,
            decorations: Decorations { grid, pentagons: self.pentagons, scale },
            light: Light {
                sun: self.sun.map_or(Ok(Sun::default()), Sun::at_hour)?,
                quality: self.quality,
            },
            camera,
            seeks_land: place.is_none(),
        };
        let flat_tabs = self.flat_tabs(settings.seed())?;
        // An upgraded world is a copy, which must not be saved over its original.
        let world_path = if campaign.is_upgraded() { None } else { self.world.file.clone() };
        let saved = campaign.recipe.saved.as_ref();
        let is_settled_anew =
            campaign.people_recipe.as_ref().is_some_and(|people| people.stored.is_none());
        let world_changed = self.world.adds_to(&campaign)
            || saved.is_some_and(|saved| saved.settings != *settings || is_settled_anew);
        Ok(Launch { campaign, world_path, world_changed, view, ..flat_tabs })
    }
}
