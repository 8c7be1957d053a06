//! The pointer over the globe while a dialog is open beside it.
//!
//! Such a dialog is modal, so the map under it gets no input of its own, and the pointer is read directly.

use egui::{Context, PointerState, Pos2, Rect};
use glam::{DVec2, DVec3};

use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::state::{Gesture, PlanetState};
use crate::app::widgets::controls;
use crate::app::widgets::flat_view::vector;
use crate::render::{CameraView, PlanetScene};

/// A handle is grabbed within this distance.
const GRAB_PT: f64 = 11.0;
/// How far a drawn handle reaches from its middle.
pub(super) const HANDLE_PT: f64 = 0.4 * GRAB_PT;

pub(super) struct GlobePointer<'a> {
    pub state: PointerState,
    pub at: Pos2,
    zoom: f64,
    scene: &'a PlanetScene,
    view: CameraView,
    /// The map's top left corner, in points.
    origin: DVec2,
    /// What covers the map: the dialog, or everything while a list is open.
    covered: Rect,
}

impl<'a> GlobePointer<'a> {
    /// Returns `None` if there is no pointer or no globe. `dialog` is the dialog's rectangle.
    pub fn read(ctx: &Context, dialog: Rect, planet: &'a PlanetState) -> Option<Self> {
        let (state, scene, viewport) =
            (ctx.input(|input| input.pointer.clone()), planet.drawn.as_ref()?, planet.viewport?);
        Some(Self {
            at: state.latest_pos()?,
            state,
            zoom: controls::zoom_input(ctx),
            scene,
            view: scene.camera_view(planet.view.camera, planet.map_size()),
            origin: DVec2::from(viewport.origin_px.map(f64::from))
                / f64::from(viewport.pixels_per_point),
            covered: if ctx.any_popup_open() { Rect::EVERYTHING } else { dialog },
        })
    }

    fn in_map(&self, at: Pos2) -> DVec2 {
        vector(at.to_vec2()) - self.origin
    }

    /// Whether a position is on the map, and not under the dialog.
    pub fn is_on_map(&self, at: Pos2) -> bool {
        self.in_map(at).clamp(DVec2::ZERO, self.view.size) == self.in_map(at)
            && !self.covered.contains(at)
    }

    /// The point of the unit sphere under a position.
    pub fn ground_at(&self, at: Pos2) -> Option<DVec3> {
        self.scene.ground_at(&self.view, self.in_map(at)).map(DVec3::normalize)
    }

    /// Whether a press at a position would grab the handle at a point of the unit sphere.
    pub fn grabs(&self, at: Pos2, handle: DVec3) -> bool {
        self.scene
            .place(&self.view, handle)
            .is_some_and(|place| place.distance(self.in_map(at)) < GRAB_PT)
    }

    /// Zooms by the wheel, and turns the globe with the pointer if `is_turning`. Returns whether the camera moves.
    pub fn steer(&self, is_turning: bool, commands: &mut Commands) -> bool {
        let is_moving = is_turning || self.zoom != 0.0;
        if is_moving {
            let at = self.in_map(self.at);
            let drag = is_turning.then(|| (at - vector(self.state.delta()), at));
            let gesture =
                Gesture { drag, zoom: self.zoom, pointer: Some(at), ..Gesture::default() };
            commands.push(CameraCommand::Advance { gesture, dt_s: 0.0, size: self.view.size });
        }
        is_moving
    }
}
