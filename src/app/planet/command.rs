//! Everything that input can ask of the planet tab.

use glam::DVec2;

use super::state::{
    BrushCommand, Effect, Gesture, Job, PanelPage, PenCommand, PlayCommand, SearchCommand,
    SelectionCommand, SightCommand, ViewCommand, WorldCommand,
};
use crate::campaign::{Campaign, FoundPlace};
use crate::grid::{CellId, LatLon, Region};
use crate::render::{Camera, PlanetScene, PlanetViewport};

pub(super) enum PlanetCommand {
    World(WorldCommand),
    View(ViewCommand),
    Camera(CameraCommand),
    Brush(BrushCommand),
    Pen(PenCommand),
    Play(PlayCommand),
    Selection(SelectionCommand),
    Search(SearchCommand),
    StartJob(Job),
    CancelJobs,
    Sight(SightCommand),
    /// Opens or closes the players' window.
    SetPlayersWindow(bool),
    ReturnToCampaignLevel,
    /// Flies to a place, a marker, a hex or a region, and selects it.
    Visit(Box<FoundPlace>),
    /// Queues an effect: a message or a dialog.
    Effect(Effect),
    OpenPage(PanelPage),
    Undo,
    Redo,
    /// Replaces the open world with a new or loaded one.
    ReplaceWorld {
        campaign: Box<Campaign>,
        path: Option<std::path::PathBuf>,
        unsaved: bool,
    },
    /// Selects the cell whose facts are shown, and from which a Panzer map is cut.
    SelectCell(Option<CellId>),
    DismissHint,
    CutPanzerMap,
    /// Sets whether the middle of the map stands in for the pointer, for use with the keyboard.
    PointAtMiddle(bool),
    Hover(Option<CellId>),
    SetViewport(PlanetViewport),
    /// Records whether the camera is moving or being dragged.
    SetMoving(bool),
    /// Records the level of the region that the export dialog frames, if it frames one.
    SetFramedLevel(Option<crate::grid::Level>),
    /// Records the scene that the renderer drew, and its progress in loading tiles.
    Drawn {
        scene: Option<PlanetScene>,
        loading: Option<f32>,
    },
}

pub(super) enum CameraCommand {
    /// One frame of motion in a map of `size` points.
    Advance {
        gesture: Gesture,
        dt_s: f64,
        size: DVec2,
    },
    JumpTo(Camera),
    Reset,
    /// Jumps up to where the whole planet is in view, over the same ground.
    ShowWhole,
    /// Tilts to the horizon, or back.
    ToggleTilt,
    /// Looks straight down, with north up.
    FaceNorth,
    ZoomInOn(LatLon),
    FlyToPlace(LatLon),
    /// Shows the globe, and flies down to a tilted view of the houses at a place.
    SeeFromNearby(LatLon),
    /// Flies to the altitude at which the automatic level is the cell's.
    FlyToCell(CellId),
    FlyToRegion(Region),
}

impl PlanetCommand {
    /// Whether this command is sent in every frame. If it requested a repaint, the window would never be idle.
    pub fn is_sent_every_frame(&self) -> bool {
        matches!(self, Self::Hover(_))
    }
}

macro_rules! command_from {
    ($($variant:ident($part:ty)),*) => {
        $(impl From<$part> for PlanetCommand {
            fn from(command: $part) -> Self {
                Self::$variant(command)
            }
        })*
    };
}

command_from!(
    World(WorldCommand),
    View(ViewCommand),
    Camera(CameraCommand),
    Brush(BrushCommand),
    Selection(SelectionCommand),
    Search(SearchCommand),
    StartJob(Job),
    Sight(SightCommand),
    Pen(PenCommand),
    Play(PlayCommand),
    Effect(Effect)
);

/// The commands that a view issues in one frame, in order.
#[derive(Default)]
#[must_use]
pub(super) struct Commands(Vec<PlanetCommand>);

impl Commands {
    pub fn push(&mut self, command: impl Into<PlanetCommand>) {
        self.0.push(command.into());
    }

    /// Lets a widget edit a copy of `value`, and pushes `command` with the copy if it changed.
    pub fn edit<T: Clone + PartialEq, C: Into<PlanetCommand>, R>(
        &mut self,
        value: &T,
        command: impl FnOnce(T) -> C,
        widget: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut edited = value.clone();
        let response = widget(&mut edited);
        if edited != *value {
            self.push(command(edited));
        }
        response
    }
}

impl IntoIterator for Commands {
    type Item = PlanetCommand;
    type IntoIter = std::vec::IntoIter<PlanetCommand>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
