//! Turns keys and the mouse into moves, and keeps the view on the player.

use egui::{Context, Event, Key, PointerButton, Rect, Sense, Ui};
use glam::DVec2;

use super::ArenaTab;
use super::hud::HUD_HEIGHT;
use super::squares::{centre, square_at};
use crate::app::documents::file_controller::FileIntent;
use crate::app::widgets::{controls, keyboard};
use crate::arena::Action;
use crate::sight::Square;

/// An arena is shown whole if that gives at least this many points per square.
const MIN_WHOLE_SCALE: f64 = 13.0;
/// Points per square when the view follows the player.
const FOLLOW_SCALE: f64 = 30.0;
/// The closest zoom, in points per square.
const MAX_SCALE: f64 = 72.0;
/// The most that one frame advances an animation, so that a slow frame does not skip a whole shot.
const MAX_FRAME_S: f32 = 0.12;
/// The logarithm of the zoom for one press of a key.
const KEY_ZOOM: f64 = 0.3;

/// The step that a key makes, by its position on a US keyboard.
fn step_of(key: Key) -> Option<[i32; 2]> {
    Some(match key {
        Key::ArrowUp | Key::W | Key::Num8 => [0, -1],
        Key::ArrowDown | Key::S | Key::X | Key::Num2 => [0, 1],
        Key::ArrowLeft | Key::A | Key::Num4 => [-1, 0],
        Key::ArrowRight | Key::D | Key::Num6 => [1, 0],
        Key::Q | Key::Num7 => [-1, -1],
        Key::E | Key::Num9 => [1, -1],
        Key::Z | Key::Num1 => [-1, 1],
        Key::C | Key::Num3 => [1, 1],
        _ => return None,
    })
}

impl ArenaTab {
    pub(super) fn take_game_keys(&mut self, ctx: &Context) {
        keyboard::use_physical_keys(ctx, |key, modifiers| {
            !modifiers.command && (step_of(key).is_some() || key == Key::Num5)
        });
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else {
                continue;
            };
            let for_controls = keyboard::is_arrow(key) || matches!(key, Key::Space | Key::Enter);
            let for_map = if for_controls {
                keyboard::map_has_arrows(ctx)
            } else {
                keyboard::map_has_keys(ctx)
            };
            if modifiers.command || modifiers.alt || !for_map {
                continue;
            }
            // A letter in another position, such as Z on QWERTZ, makes no step.
            let is_in_place = for_controls || physical_key.is_none_or(|place| place == key);
            match (key, step_of(key).filter(|_| is_in_place)) {
                (_, Some(step)) if modifiers.shift || self.building => {
                    self.aim = Some(self.aim.unwrap_or(self.game.player).plus(step))
                        .filter(|&aim| self.game.walls.contains(aim))
                        .or(self.aim);
                    self.view_centre = self.aim.map(centre);
                }
                (_, Some(step)) => self.play(Action::Step(step)),
                (Key::F | Key::Enter | Key::Space, _) if self.building => {
                    if let Some(aim) = self.aim {
                        self.set_wall(aim, !self.game.walls.is_blocked(aim));
                    }
                }
                (Key::F | Key::Enter, _) => {
                    if let Some(aim) = self.aim {
                        self.play(Action::Fire(aim));
                    }
                }
                (Key::Space | Key::Num5 | Key::Period, _) => self.play(Action::Wait),
                (Key::T, _) => {
                    let targets = self.targets();
                    let next = targets
                        .iter()
                        .position(|&at| Some(at) == self.aim)
                        .map_or(0, |k| (k + 1) % targets.len());
                    self.aim = targets.get(next).copied().or(self.aim);
                }
                (Key::R, _) => self.restart(),
                (Key::N, _) => self.files.request(FileIntent::New),
                (Key::V, _) => self.reveal = !self.reveal,
                (Key::B, _) => self.building = !self.building,
                (Key::M, _) => {
                    self.vision.use_rays = !self.vision.use_rays;
                    self.update_vision();
                }
                (Key::Home, _) => self.zoom = None,
                _ => {}
            }
        }
    }

    pub(super) fn handle_pointer(&mut self, ui: &mut Ui, rect: Rect) {
        let ctx = ui.ctx().clone();
        let response = ui.interact(rect, egui::Id::unique("arena"), Sense::CLICK | Sense::DRAG);
        let position = response.interact_pointer_pos().or(response.hover_pos());
        self.pointed = position
            .map(|position| square_at(self.view.to_sheet(position)))
            .filter(|&square| self.game.walls.contains(square));
        if let Some(square) = self.pointed {
            let pressed = |button: PointerButton| {
                response.hovered() && ctx.input(|input| input.pointer.button_pressed(button))
            };
            if self.building {
                let begun = pressed(PointerButton::Primary)
                    .then(|| (!self.game.walls.is_blocked(square), square));
                if let Some((wall, from)) = begun.or(self.stroke) {
                    let steps = from.distance(square).max(1);
                    for k in 0..=steps {
                        let fraction = f64::from(k) / f64::from(steps);
                        self.set_wall(square_at(centre(from).lerp(centre(square), fraction)), wall);
                    }
                    self.stroke = Some((wall, square));
                }
            } else if pressed(PointerButton::Primary) {
                self.play(Action::Fire(square));
            } else if pressed(PointerButton::Secondary) {
                self.play(step_toward(self.game.player, square));
            }
            if ctx.input(|input| input.pointer.any_pressed()) {
                // The side panel was drawn before this input, so it needs another frame.
                ctx.request_repaint();
            }
        }
        if self.building && response.dragged_by(PointerButton::Secondary) {
            self.view_centre = Some(self.view.to_sheet(
                rect.center() + egui::vec2(0.0, HUD_HEIGHT / 2.0) - response.drag_delta(),
            ));
        }
        self.view_centre.take_if(|_| !self.building);
        self.stroke.take_if(|_| !ctx.input(|input| input.pointer.primary_down()));

        if let Some(animation) = &mut self.animation {
            animation.elapsed_s += f64::from(ctx.input(|input| input.stable_dt.min(MAX_FRAME_S)));
            ctx.request_repaint();
        }
        if self.is_animation_over() {
            self.animation = None;
        }
        let wheel = if response.hovered() { controls::zoom_input(ui.ctx()) } else { 0.0 };
        self.follow(rect, wheel + KEY_ZOOM * keyboard::zoom_presses(&ctx));
        if wheel != 0.0 {
            ctx.request_repaint();
        }
    }

    /// Shows the whole arena if that is large enough to play on, and else keeps the player in the middle.
    fn follow(&mut self, rect: Rect, zoom_by: f64) {
        let board = rect.with_min_y(rect.min.y + HUD_HEIGHT).shrink(12.0);
        let available = DVec2::new(board.width().into(), board.height().into()).max(DVec2::ONE);
        let size = DVec2::from(self.game.walls.size().map(f64::from));
        let fit = (available / size).min_element().min(MAX_SCALE);
        let usual = if fit >= MIN_WHOLE_SCALE || self.reveal { fit } else { FOLLOW_SCALE };
        if zoom_by != 0.0 {
            self.zoom = Some((self.zoom.unwrap_or(usual) * zoom_by.exp()).clamp(fit, MAX_SCALE));
        }
        let scale = self.zoom.unwrap_or(usual);
        let slack = (size - available / scale).max(DVec2::ZERO) / 2.0;
        let view_centre = self.view_centre.unwrap_or(self.player_place());
        let view_centre = view_centre.clamp(size / 2.0 - slack, size / 2.0 + slack);
        self.view.look_at(view_centre - DVec2::Y * f64::from(HUD_HEIGHT) / 2.0 / scale, scale);
        self.view.set_rect(rect);
    }
}

fn step_toward(from: Square, to: Square) -> Action {
    let Some(direction) = (centre(to) - centre(from)).try_normalize() else { return Action::Wait };
    // A direction counts for an axis once it is within 67.5° of it. The cosine of that is 0.3827.
    let step = |cosine: f64| if cosine.abs() > 0.3827 { cosine.signum() as i32 } else { 0 };
    Action::Step(direction.to_array().map(step))
}
