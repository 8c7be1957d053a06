//! Input on the map: the gestures that move the camera, and clicks and drags on cells.

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::{DVec2, DVec3};

use super::command::{CameraCommand, Commands, PlanetCommand};
use super::map::MapView;
use super::state::{
    BrushCommand, BrushKind, Click, Destination, Effect, Gesture, Moving, PanelPage, PenCommand,
    PlanetState, PlayCommand, PlayTool, SelectionCommand, SightCommand,
};
use crate::app::widgets::flat_view::vector;
use crate::app::widgets::{controls, keyboard};
use crate::campaign::Subject;
use crate::grid::{CellId, LatLon};
use crate::people::PlaceId;
use crate::render::{CameraView, PlanetScene};

/// The logarithm of the zoom for each second that a key is held.
const KEY_ZOOM_PER_S: f64 = 1.8;
/// How fast held keys tilt and turn the view.
const KEY_ROTATION_RAD_PER_S: f64 = 1.1;
/// How far a drag tilts and turns the view.
const ROTATION_RAD_PER_POINT: f64 = 0.005;
/// The maximum speed of a thrown planet, in points per second.
const MAX_THROW_SPEED: f64 = 2500.0;
/// The camera's time step is capped at this, so that a slow frame does not make it jump.
const MAX_FRAME_S: f32 = 0.1;

/// A click within this many points of a place's symbol snaps to the place.
const PLACE_SNAP_PT: f64 = 11.0;

/// The map's size in points.
pub(super) fn size(rect: Rect) -> DVec2 {
    vector(rect.size()).max(DVec2::ONE)
}

pub(super) fn sense(ui: &Ui, rect: Rect) -> Response {
    ui.interact(rect, egui::Id::unique("planet"), Sense::CLICK | Sense::DRAG)
}

/// This frame's gesture, and the frame's duration in seconds. While a brush is active, the left button paints
/// and the right button drags. A drag that carries a place or a marker leaves the camera alone.
pub(super) fn gesture(ui: &Ui, response: &Response, state: &PlanetState) -> (Gesture, f64) {
    let dt_s = f64::from(ui.input(|input| input.stable_dt).min(MAX_FRAME_S));
    let editing = state.active_brush().is_some();
    let has_keys = keyboard::map_has_keys(ui.ctx());
    let has_arrows = keyboard::map_has_arrows(ui.ctx());
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let shift = ui.input(|input| input.modifiers.shift);
    let rotating = (!editing && response.dragged_by(PointerButton::Secondary))
        || (shift && response.dragged());
    let painting = editing && response.dragged_by(PointerButton::Primary);
    let carrying = state.selection.moving() == Moving::ByDrag;
    let dragging = response.dragged() && !rotating && !painting && !carrying;
    let throwing =
        response.drag_stopped_by(PointerButton::Primary) && !shift && !editing && !carrying;
    let moved = response.drag_delta();
    let in_map = |position: Pos2| vector(position - response.rect.min);
    let pointer_zoom = if response.hovered() { controls::zoom_input(ui.ctx()) } else { 0.0 };
    let gesture = ui.input(|input| {
        // A tap may be over within one frame.
        let held = |key: Key| {
            let down = input.key_down(key) || input.key_pressed(key);
            f64::from(has_keys && !input.modifiers.command && down)
        };
        let key_zoom = held(Key::PageUp) + held(Key::Z) - held(Key::PageDown) - held(Key::X);
        let arrows = DVec2::new(
            held(Key::ArrowLeft) - held(Key::ArrowRight),
            held(Key::ArrowUp) - held(Key::ArrowDown),
        ) * f64::from(has_arrows);
        let drag_rotation_rad = vector(moved) * (f64::from(rotating) * ROTATION_RAD_PER_POINT);
        let key_rotation_rad = f64::from(shift) * KEY_ROTATION_RAD_PER_S * dt_s;
        Gesture {
            drag: match pointer {
                Some(to) if dragging => Some((in_map(to - moved), in_map(to))),
                _ => None,
            },
            throw: throwing
                .then(|| vector(input.pointer.velocity()).clamp_length_max(MAX_THROW_SPEED)),
            zoom: pointer_zoom + key_zoom * KEY_ZOOM_PER_S * dt_s,
            pointer: if key_zoom == 0.0 { pointer.map(in_map) } else { None },
            keys: if shift { DVec2::ZERO } else { arrows },
            rotation_rad: DVec2::new(drag_rotation_rad.x, -drag_rotation_rad.y)
                + DVec2::new(-arrows.x, arrows.y) * key_rotation_rad,
        }
    });
    if gesture.zoom != 0.0 || gesture.rotation_rad != DVec2::ZERO {
        ui.ctx().request_repaint();
    }
    if response.dragged() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
    }
    (gesture, dt_s)
}

/// Picks up the place or the marker on which a drag starts: any on the Notes page, and elsewhere only the selected one.
pub(super) fn pick_up(
    ui: &Ui,
    response: &Response,
    map: &MapView,
    state: &PlanetState,
) -> Commands {
    let mut commands = Commands::default();
    let is_plain = response.drag_started_by(PointerButton::Primary)
        && !ui.input(|input| input.modifiers.shift);
    let pressed = ui.input(|input| input.pointer.press_origin()).filter(|_| is_plain);
    let is_movable = |subject: &Subject| {
        let is_point = !matches!(subject, Subject::Place(id) if !id.kind().is_point());
        is_point && (state.page == PanelPage::Notes || state.selection.subject() == Some(*subject))
    };
    if let Some(subject) = pressed.and_then(|at| map.subject_at(at)).filter(is_movable)
        && state.active_brush().is_none()
        && !state.is_read_only
    {
        commands.push(SelectionCommand::Select(Some(subject)));
        commands.push(SelectionCommand::SetMoving(Moving::ByDrag));
    }
    commands
}

/// Finds the cell, the marker and the place at a position on the map.
pub(super) struct Picker<'a> {
    pub scene: &'a PlanetScene,
    pub camera_view: CameraView,
    pub map: &'a MapView,
}

impl Picker<'_> {
    /// The ground under a screen position, as a point on the unit sphere.
    fn point_at(&self, position: DVec2) -> Option<DVec3> {
        self.scene.ground_at(&self.camera_view, position).map(DVec3::normalize)
    }

    /// The place whose pieces stand on a cell of the board game.
    fn place_on_tile(&self, cell: CellId) -> Option<PlaceId> {
        let solid = self.scene.solid.as_ref().filter(|solid| solid.is_board_game())?;
        Some(solid.board().summary(solid.cell_of(cell)?).place?.feature.as_ref()?.id)
    }

    /// The point of a place, and its position on the map, if the place's symbol is near a position.
    fn symbol_near(
        &self,
        position: DVec2,
        place: Option<PlaceId>,
        state: &PlanetState,
    ) -> Option<(DVec3, DVec2)> {
        let labels = state.map_features().into_iter().flat_map(|features| &features.labels);
        let mut symbols = labels.filter(|label| Some(label.id) == place && label.kind.is_point());
        symbols.find_map(|label| {
            let at = self.scene.place(&self.camera_view, label.point)?;
            (at.distance(position) < PLACE_SNAP_PT).then_some((label.point, at))
        })
    }

    /// The position that a zoom holds still: the pointer's, or that of a place's symbol under it. From afar, a
    /// point's error would miss the place by kilometres.
    pub fn zoom_anchor(&self, map: Rect, pointer: DVec2, state: &PlanetState) -> DVec2 {
        let place = self.map.place_at(map.min + egui::vec2(pointer.x as f32, pointer.y as f32));
        self.symbol_near(pointer, place, state).map_or(pointer, |(_, at)| at)
    }

    /// Describes a click for the pen or a route. A click on a place's symbol snaps to that place.
    fn click(
        &self,
        position: DVec2,
        cell: CellId,
        place: Option<PlaceId>,
        state: &PlanetState,
    ) -> Click {
        match self.symbol_near(position, place, state) {
            Some((point, _)) => {
                Click { cell: CellId::holding(point, cell.level()), point, is_on_place: true }
            }
            None => {
                let point = self.point_at(position).unwrap_or(cell.point());
                Click { cell, point, is_on_place: false }
            }
        }
    }

    /// The commands for this frame's hovering, clicks and painting. They depend on the open page.
    pub fn commands(
        &self,
        ui: &Ui,
        response: &Response,
        pointer: Option<DVec2>,
        state: &PlanetState,
    ) -> Commands {
        let mut commands = Commands::default();
        let pointer_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if state.pointing_at_middle && pointer_moved {
            commands.push(PlanetCommand::PointAtMiddle(false));
        }
        let at_middle = state.pointing_at_middle && !pointer_moved;
        let position = if at_middle { Some(size(response.rect) / 2.0) } else { pointer };
        let brush = state.active_brush();
        let hovered = position.and_then(|position| match brush.map(|brush| brush.tool) {
            Some(BrushKind::Reveal(_, level)) => {
                Some(CellId::holding(self.point_at(position)?, level))
            }
            _ => self.scene.pick(&self.camera_view, position),
        });
        commands.push(PlanetCommand::Hover(hovered));

        let shift = ui.input(|input| input.modifiers.shift);
        let entered = keyboard::map_has_arrows(ui.ctx()) && keyboard::pressed(ui.ctx(), Key::Enter);
        let clicked = response.clicked() || (at_middle && entered);
        let painting = brush.is_some()
            && response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.primary_down())
            && !shift;
        let is_dropped = state.selection.moving() == Moving::ByDrag && !response.dragged();
        if is_dropped {
            commands.push(SelectionCommand::SetMoving(Moving::No));
        }
        if let (Some(cell), Some(position)) = (hovered, position)
            && (clicked || painting || is_dropped || response.secondary_clicked())
        {
            let on_screen = response.rect.min + egui::vec2(position.x as f32, position.y as f32);
            let place = self.map.place_at(on_screen).or_else(|| self.place_on_tile(cell));
            let subject = self.map.subject_at(on_screen).or(place.map(Subject::Place));
            let destination =
                Destination { cell, point: self.point_at(position).unwrap_or(cell.point()) };
            let hex = state.goldberg().is_none().then_some(Subject::Hex(cell));
            let moving = state.selection.moving();
            let is_blank_hex =
                subject.is_none() && hex.is_some_and(|hex| state.shown().notes(hex).is_none());
            let opens_hex = response.secondary_clicked()
                || (state.page == PanelPage::Notes && state.selection.selects_hexes && !shift);
            if is_blank_hex && opens_hex && moving == Moving::No {
                commands.push(Effect::FocusNote);
            }
            match state.page {
                _ if is_dropped || (clicked && moving == Moving::ByClick) => {
                    commands.push(SelectionCommand::MoveTo(destination))
                }
                _ if moving != Moving::No => {}
                _ if response.secondary_clicked() => {
                    commands.push(SelectionCommand::Select(subject.or(hex)));
                    commands.push(PlanetCommand::SelectCell(Some(cell)));
                }
                PanelPage::Look | PanelPage::World | PanelPage::Notes
                    if subject.is_some() && !shift =>
                {
                    commands.push(SelectionCommand::Select(subject))
                }
                PanelPage::Look | PanelPage::World => {
                    commands.push(SelectionCommand::Select(
                        hex.filter(|&hex| state.shown().notes(hex).is_some()),
                    ));
                    commands.push(PlanetCommand::SelectCell(
                        Some(cell).filter(|_| state.clicked_cell != Some(cell)),
                    ));
                }
                PanelPage::Sight => commands.push(SightCommand::Pick(cell)),
                PanelPage::Draw | PanelPage::Travel if state.goldberg().is_some() => {}
                _ if let Some(brush) = brush => commands.push(BrushCommand::DragTo(cell, brush)),
                PanelPage::Draw => {
                    commands.push(PenCommand::Click(self.click(position, cell, place, state)))
                }
                PanelPage::Travel => {
                    let point = self.click(position, cell, place, state).point;
                    let cell = CellId::holding(point, state.play_level());
                    match state.play.tool {
                        PlayTool::Route => commands.push(PlayCommand::AddStop(cell)),
                        PlayTool::Party if shift => commands.push(PlayCommand::Place(cell)),
                        PlayTool::Party => commands.push(PlayCommand::Go(cell)),
                        PlayTool::Reveal => {}
                    }
                }
                PanelPage::Notes => {
                    let campaign = state.shown();
                    let is_noted = hex.is_some_and(|hex| campaign.notes(hex).is_some());
                    commands.push(match state.selection.marker(&campaign) {
                        Some(_) if shift => SelectionCommand::MoveTo(destination),
                        _ if !shift && (is_noted || state.selection.selects_hexes) => {
                            SelectionCommand::Select(hex)
                        }
                        _ => SelectionCommand::AddMarker(destination),
                    });
                }
            }
        }
        if !painting && (clicked || state.brush.stroke().is_some()) {
            commands.push(BrushCommand::EndStroke);
        }
        if response.double_clicked()
            && state.page.has_no_tool()
            && let Some(position) = position
            && let Some(ground) = self
                .scene
                .ground_at(&self.camera_view, self.zoom_anchor(response.rect, position, state))
        {
            commands.push(PlanetCommand::SelectCell(None));
            commands.push(CameraCommand::ZoomInOn(LatLon::of(ground)));
        }
        commands
    }
}
