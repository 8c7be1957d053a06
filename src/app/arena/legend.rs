//! The side panel's key to the counters and marks, drawn as they are in the arena.

use egui::{Painter, Rect, RichText, Sense, Ui, Vec2};
use glam::DVec2;

use super::counters;
use crate::app::widgets::flat_view::FlatView;
use crate::app::widgets::screen::{MapTextures, ScreenCanvas};
use crate::arena::{Awareness, RobotKind, SupplyKind};

/// The side of a picture in the key, in points.
const PICTURE_PT: f32 = 24.0;
/// The size of a counter in the key, in points. A diamond and a triangle reach beyond it.
const COUNTER_PT: f32 = 20.0;

#[derive(Clone, Copy)]
enum Picture {
    Robot(RobotKind),
    Sign(Awareness),
    LastSeen,
    Wreck,
    SafeStep,
}

/// Each entry's picture, name and tooltip, in rows of two.
const ENTRIES: [(Picture, &str, &str); 8] = [
    (Picture::Robot(RobotKind::Walker), "Walker", "Strikes from the next square"),
    (
        Picture::Sign(Awareness::Chasing),
        "Sees you",
        "The robot is chasing you. One with no badge has not noticed you.",
    ),
    (
        Picture::Robot(RobotKind::Gunner),
        "Gunner",
        "Aims for a turn, and then shoots if it still sees you",
    ),
    (
        Picture::Sign(Awareness::Searching),
        "Searching",
        "The robot is going to where it last saw or heard you",
    ),
    (
        Picture::Robot(RobotKind::Hound),
        "Hound",
        "Takes two steps a turn, and strikes from two squares away",
    ),
    (
        Picture::LastSeen,
        "Last seen",
        "Where you last saw a robot that is now out of sight. It has a ? if it had noticed you.",
    ),
    (Picture::Wreck, "Wreck", "Walk onto it to take its shots"),
    (
        Picture::SafeStep,
        "Safe step",
        "When you are in danger, a step that escapes every robot in sight",
    ),
];

/// Lets `draw` paint around the middle of `rect`, in a unit that is `unit_pt` points long.
pub(super) fn draw_in(
    painter: &Painter,
    symbols: &mut MapTextures,
    rect: Rect,
    unit_pt: f32,
    draw: impl FnOnce(&mut ScreenCanvas<'_>),
) {
    let mut view = FlatView::default();
    view.look_at(DVec2::ZERO, unit_pt.into());
    view.set_rect(rect);
    draw(&mut ScreenCanvas::new(painter, &view, symbols));
}

pub(super) fn show_legend(ui: &mut Ui, symbols: &mut MapTextures) {
    egui::Grid::new("key").spacing([8.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
        for row in ENTRIES.chunks(2) {
            for &(picture, name, tip) in row {
                let (rect, response) =
                    ui.allocate_exact_size(Vec2::splat(PICTURE_PT), Sense::hover());
                draw_in(ui.painter(), symbols, rect, COUNTER_PT, |canvas| {
                    draw_picture(canvas, picture)
                });
                response.union(ui.label(RichText::new(name).size(13.0))).on_hover_text(tip);
                ui.label("");
            }
            ui.end_row();
        }
    });
}

fn draw_picture(canvas: &mut ScreenCanvas<'_>, picture: Picture) {
    let place = DVec2::ZERO;
    match picture {
        Picture::Robot(kind) => counters::draw_robot(canvas, kind, place, 1.0),
        Picture::Sign(awareness) => counters::draw_sign(canvas, awareness, place, 0.36),
        Picture::LastSeen => counters::draw_last_seen(canvas, RobotKind::Walker, place),
        Picture::Wreck => counters::draw_supply(canvas, SupplyKind::Wreck, 2, place),
        Picture::SafeStep => counters::draw_safe_step(canvas, place),
    }
}
