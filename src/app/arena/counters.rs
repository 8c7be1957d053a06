//! Draws the player's and the robots' counters, their badges and marks, and the supplies. Sizes are in squares.

use glam::DVec2;

use crate::app::widgets::screen::ScreenCanvas;
use crate::arena::{Awareness, RobotKind, SupplyKind};
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::{arena as inks, paper, print};
use crate::value::colour::Rgba;

/// A counter is never drawn smaller than this many points, however far out the view is.
const MIN_COUNTER_PT: f64 = 9.0;
/// Below this many points per square, a robot is a plain shape with no badge, so that thousands draw quickly.
const MIN_DETAILED_SCALE: f64 = 12.0;
/// The offset of a counter's shadow to the lower right, as a share of the counter's size.
const SHADOW_OFFSET: f64 = 0.07;
/// The most shots that are drawn beside one wreck.
const MAX_DRAWN_SHOTS: u32 = 4;

pub(super) fn robot_name(kind: RobotKind) -> &'static str {
    match kind {
        RobotKind::Walker => "Walker",
        RobotKind::Gunner => "Gunner",
        RobotKind::Hound => "Hound",
    }
}

fn counter_size(canvas: &ScreenCanvas<'_>) -> f64 {
    (MIN_COUNTER_PT * canvas.finest()).max(1.0)
}

fn is_detailed(canvas: &ScreenCanvas<'_>) -> bool {
    canvas.view.scale() >= MIN_DETAILED_SCALE
}

pub(super) fn with_opacity(ink: Rgba, opacity: f32) -> Rgba {
    paper::faded(ink, (f32::from(ink[3]) * opacity) as u8)
}

/// The closed outline of a robot's counter: a square for a walker, a diamond for a gunner, a triangle for a hound.
fn outline(kind: RobotKind, place: DVec2, size: f64) -> Vec<DVec2> {
    let corners: &[(f64, f64)] = match kind {
        RobotKind::Walker => &[(-0.43, -0.43), (0.43, -0.43), (0.43, 0.43), (-0.43, 0.43)],
        RobotKind::Gunner => &[(0.0, -0.6), (0.6, 0.0), (0.0, 0.6), (-0.6, 0.0)],
        RobotKind::Hound => &[(0.0, -0.58), (0.6, 0.45), (-0.6, 0.45)],
    };
    corners.iter().chain(&corners[..1]).map(|&corner| place + DVec2::from(corner) * size).collect()
}

fn draw_symbol(canvas: &mut ScreenCanvas<'_>, name: &str, place: DVec2, size: f64, opacity: f32) {
    if let Some(symbol) = Symbol::of(name, 0) {
        canvas.faded_symbol(symbol, place, size, 0.0, opacity);
    }
}

fn draw_silhouette(canvas: &mut ScreenCanvas<'_>, kind: RobotKind, place: DVec2, opacity: f32) {
    let (name, drop, share) = match kind {
        RobotKind::Walker => ("arena/walker", 0.0, 0.76),
        RobotKind::Gunner => ("arena/gunner", 0.0, 0.72),
        RobotKind::Hound => ("arena/hound", 0.16, 0.68),
    };
    let size = counter_size(canvas);
    draw_symbol(canvas, name, place + DVec2::Y * drop * size, share * size, opacity);
}

pub(super) fn draw_player(canvas: &mut ScreenCanvas<'_>, place: DVec2, facing_rad: f64) {
    let size = counter_size(canvas);
    canvas.disc(place + SHADOW_OFFSET * size, 0.5 * size, print::BUILDING_SHADOW);
    canvas.disc(place, 0.55 * size, paper::SNOW);
    canvas.disc(place, 0.5 * size, paper::TEXT);
    canvas.disc(place, 0.46 * size, inks::PLAYER);
    if let Some(symbol) = Symbol::of("arena/player", 0) {
        canvas.symbol(symbol, place, 0.8 * size, facing_rad);
    }
}

pub(super) fn draw_robot(
    canvas: &mut ScreenCanvas<'_>,
    kind: RobotKind,
    place: DVec2,
    opacity: f32,
) {
    let size = counter_size(canvas);
    if !is_detailed(canvas) {
        return canvas
            .fill(&outline(kind, place, size), with_opacity(inks::robot_colour(kind), opacity));
    }
    let shadow = outline(kind, place + SHADOW_OFFSET * size, size);
    canvas.fill(&shadow, with_opacity(print::BUILDING_SHADOW, opacity));
    let edge = outline(kind, place, size);
    // A pale rim sets the counter off from roofs and shade.
    canvas.line(&edge, 0.14 * size, with_opacity(paper::SNOW, opacity));
    canvas.fill(&edge, with_opacity(inks::robot_colour(kind), opacity));
    canvas.line(&edge, 0.04 * size, with_opacity(paper::TEXT, opacity));
    draw_silhouette(canvas, kind, place, opacity);
}

/// Draws the hollow, dashed counter that marks where a robot was last seen.
pub(super) fn draw_last_seen(canvas: &mut ScreenCanvas<'_>, kind: RobotKind, place: DVec2) {
    let size = counter_size(canvas);
    let edge = outline(kind, place, 0.9 * size);
    if !is_detailed(canvas) {
        return canvas.fill(&edge, with_opacity(inks::robot_colour(kind), 0.3));
    }
    canvas.fill(&edge, paper::faded(paper::CREAM, 190));
    for side in edge.windows(2) {
        for dash in [[0.0, 0.2], [0.38, 0.62], [0.8, 1.0]] {
            let dash = dash.map(|along| side[0].lerp(side[1], along));
            canvas.line(&dash, 0.07 * size, inks::robot_colour(kind));
        }
    }
    draw_silhouette(canvas, kind, place, 0.35);
}

/// Draws "!" for a chasing robot or "?" for a searching one, at the corner of the counter at `place`.
pub(super) fn draw_badge(canvas: &mut ScreenCanvas<'_>, awareness: Awareness, place: DVec2) {
    if is_detailed(canvas) {
        draw_sign(canvas, awareness, place + DVec2::new(0.4, -0.42), 0.25);
    }
}

/// Draws the round sign of a badge. A patrolling robot has none.
pub(super) fn draw_sign(
    canvas: &mut ScreenCanvas<'_>,
    awareness: Awareness,
    middle: DVec2,
    radius: f64,
) {
    let (ground, ink, stroke): (Rgba, Rgba, &[(f64, f64)]) = match awareness {
        Awareness::Patrolling => return,
        Awareness::Chasing => (paper::SNOW, inks::DANGER, &[(0.0, -0.66), (0.0, 0.18)]),
        Awareness::Searching => (
            inks::BRASS,
            paper::TEXT,
            &[(-0.32, -0.3), (-0.18, -0.54), (0.18, -0.54), (0.32, -0.28), (0.0, 0.0), (0.0, 0.2)],
        ),
    };
    canvas.disc(middle, radius * 1.14, ink);
    canvas.disc(middle, radius * 0.96, ground);
    let width = radius * if awareness == Awareness::Chasing { 0.34 } else { 0.22 };
    let stroke: Vec<DVec2> =
        stroke.iter().map(|&point| middle + DVec2::from(point) * radius).collect();
    canvas.line(&stroke, width, ink);
    canvas.disc(middle + DVec2::Y * 0.54 * radius, 0.6 * width, ink);
}

/// Draws a wreck or a crate, and a cartridge for each shot in it.
pub(super) fn draw_supply(
    canvas: &mut ScreenCanvas<'_>,
    kind: SupplyKind,
    shots: u32,
    place: DVec2,
) {
    let name = match kind {
        SupplyKind::Wreck => "arena/wreck",
        SupplyKind::Crate => "arena/crate",
    };
    let size = counter_size(canvas);
    draw_symbol(canvas, name, place - DVec2::Y * 0.06 * size, size, 1.0);
    let count = shots.min(MAX_DRAWN_SHOTS);
    for k in 0..count {
        let across = (f64::from(k) - f64::from(count - 1) / 2.0) * 0.24;
        draw_cartridge(canvas, place + DVec2::new(across, 0.22) * size, 0.46 * size, inks::BRASS);
    }
}

pub(super) fn draw_cartridge(canvas: &mut ScreenCanvas<'_>, middle: DVec2, height: f64, ink: Rgba) {
    let corners = [(0.0, -0.5), (0.2, -0.2), (0.2, 0.5), (-0.2, 0.5), (-0.2, -0.2), (0.0, -0.5)];
    let corners = corners.map(|corner| middle + DVec2::from(corner) * height);
    canvas.fill(&corners, ink);
    canvas.line(&corners, 0.07 * height, paper::TEXT);
}

/// Draws the dot on a square to which the player can step out of danger.
pub(super) fn draw_safe_step(canvas: &mut ScreenCanvas<'_>, place: DVec2) {
    canvas.disc(place, 0.2, paper::SNOW);
    canvas.disc(place, 0.15, inks::SAFE_STEP);
}
