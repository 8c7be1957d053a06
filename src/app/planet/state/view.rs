//! The planet tab's view options, and the commands that change them.

use crate::board::solid::ReliefScale;
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::Audience;
use crate::render::{Camera, Decorations};
use crate::value::choices;
use crate::value::words::Unit;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum PlanetShape {
        /// A smooth sphere
        Globe = "globe",
        /// The exported mesh, with flat faces (levels 0 to 7)
        Solid = "solid",
    }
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
    /// The solid's vertical exaggeration. The globe's is in `camera`.
    pub relief: ReliefScale,
    pub decorations: Decorations,
    pub camera: Camera,
    /// Set if no place was given. The camera then starts at the party, a region, or the most varied land.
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
    Shape(PlanetShape),
    SolidRelief(ReliefScale),
    GlobeRelief(Option<f64>),
    TiltRad(f64),
    Grid(bool),
    Pentagons(bool),
}

impl PlanetView {
    pub(in crate::app) fn apply(&mut self, command: ViewCommand) {
        match command {
            ViewCommand::Level(level) => self.level = level,
            ViewCommand::LevelIfFixed(level) => self.level = self.level.and(Some(level)),
            ViewCommand::Style(style) => self.look.style = style,
            ViewCommand::Layer(layer) => self.look.layer = layer,
            ViewCommand::Detail(detail) => self.detail = detail,
            ViewCommand::OutlineLevel(level) => self.outline_level = level,
            ViewCommand::Unit(unit) => self.unit = unit,
            ViewCommand::Audience(audience) => self.audience = audience,
            ViewCommand::Bare(on) => self.bare = on,
            ViewCommand::Shape(shape) => self.shape = shape,
            ViewCommand::SolidRelief(relief) => self.relief = relief,
            ViewCommand::GlobeRelief(times) => self.camera.relief = times,
            ViewCommand::TiltRad(tilt) => self.camera.tilt = tilt,
            ViewCommand::Grid(on) => self.decorations.grid = on,
            ViewCommand::Pentagons(on) => self.decorations.pentagons = on,
        }
    }
}
