//! The planet tab's view options, and the commands that change them.

use crate::board::ReliefScale;
use crate::grid::{Goldberg, Level, Region};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::Audience;
use crate::render::{Camera, Decorations, Light, Quality, Sun};
use crate::value::choices;
use crate::value::unit::Unit;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum PlanetShape {
        /// A smooth sphere
        Globe = "globe",
        /// A board game, or with --plain a flat face for each cell (levels 0 to 7, a Goldberg grid or a region)
        Solid = "solid",
    }
}

/// The cells that the solid shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum SolidCells {
    /// The whole of the view's level.
    #[default]
    Level,
    Goldberg(Goldberg),
    Slab(Region),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlanetView {
    /// The grid level, or `None` to follow the zoom.
    pub level: Option<Level>,
    pub look: Look,
    pub detail: Detail,
    /// A coarser level whose hexes are outlined too.
    pub outline_level: Option<Level>,
    pub unit: Unit,
    pub audience: Audience,
    /// Whether places, roads, borders and fields are all hidden.
    pub bare: bool,
    pub shape: PlanetShape,
    pub solid_cells: SolidCells,
    /// Whether the solid is plain prisms, and not a board game.
    pub is_plain: bool,
    /// The plain prisms' vertical exaggeration. The globe's is in `camera`.
    pub relief: ReliefScale,
    pub decorations: Decorations,
    pub light: Light,
    pub camera: Camera,
    /// Set if no place was given. The camera then starts at the party, a region, or the most scenic side.
    pub seeks_land: bool,
}

/// Sets one option of a [`PlanetView`].
pub(in crate::app) enum ViewCommand {
    Level(Option<Level>),
    /// Changes the level unless it follows the zoom.
    LevelIfFixed(Level),
    Style(Style),
    Layer(Layer),
    Detail(Detail),
    OutlineLevel(Option<Level>),
    Unit(Unit),
    Audience(Audience),
    Bare(bool),
    /// Shows the whole planet in a shape.
    Shape(PlanetShape),
    /// Shows the solid with a Goldberg grid's cells.
    Goldberg(Goldberg),
    /// Shows the solid of a region.
    Slab(Region),
    Plain(bool),
    SolidRelief(ReliefScale),
    GlobeRelief(Option<f64>),
    TiltRad(f64),
    Grid(bool),
    Pentagons(bool),
    Sun(Sun),
    Quality(Quality),
}

impl PlanetView {
    /// Sets the level. It replaces a Goldberg grid, except that the globe's automatic level keeps one for the way back
    /// to the solid. A slab is cut again with as many hexes.
    fn set_level(&mut self, level: Option<Level>) {
        self.level = level;
        self.solid_cells = match (self.solid_cells, level) {
            (SolidCells::Goldberg(_), _) if level.is_some() || self.shape == PlanetShape::Solid => {
                SolidCells::Level
            }
            (SolidCells::Slab(slab), Some(level)) => SolidCells::Slab(
                Region::new(slab.middle().at_level(level), slab.extent()).unwrap_or(slab),
            ),
            (cells, _) => cells,
        };
    }

    pub(in crate::app) fn apply(&mut self, command: ViewCommand) {
        match command {
            ViewCommand::Level(level) => self.set_level(level),
            ViewCommand::LevelIfFixed(level) => self.level = self.level.and(Some(level)),
            ViewCommand::Style(style) => self.look.style = style,
            ViewCommand::Layer(layer) => self.look.layer = layer,
            ViewCommand::Detail(detail) => self.detail = detail,
            ViewCommand::OutlineLevel(level) => self.outline_level = level,
            ViewCommand::Unit(unit) => self.unit = unit,
            ViewCommand::Audience(audience) => self.audience = audience,
            ViewCommand::Bare(on) => self.bare = on,
            ViewCommand::Shape(shape) => {
                self.shape = shape;
                if let SolidCells::Slab(_) = self.solid_cells {
                    self.solid_cells = SolidCells::Level;
                }
            }
            ViewCommand::Goldberg(grid) => {
                (self.shape, self.solid_cells) = (PlanetShape::Solid, SolidCells::Goldberg(grid))
            }
            ViewCommand::Slab(region) => {
                (self.shape, self.solid_cells) = (PlanetShape::Solid, SolidCells::Slab(region))
            }
            ViewCommand::Plain(on) => self.is_plain = on,
            ViewCommand::SolidRelief(relief) => self.relief = relief,
            ViewCommand::GlobeRelief(times) => self.camera.relief = times,
            ViewCommand::TiltRad(tilt) => self.camera.tilt = tilt,
            ViewCommand::Grid(on) => self.decorations.grid = on,
            ViewCommand::Pentagons(on) => self.decorations.pentagons = on,
            ViewCommand::Sun(sun) => self.light.sun = sun,
            ViewCommand::Quality(quality) => self.light.quality = quality,
        }
    }
}
