//! Draws one wall square as a tree, a boulder, a roof or another obstacle. Each stays inside its square.

use std::f64::consts::TAU;

use glam::DVec2;

use super::squares::{WHOLE_SQUARE, centre, hash_of, part_of};
use crate::app::widgets::screen::ScreenCanvas;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::shapes::ring;
use crate::map::theme::arena::WallLook;
use crate::map::theme::{paper, print};
use crate::sight::Square;
use crate::value::colour::{Rgba, mixed};

/// Below this many points per square, a crown is a plain disc.
const MIN_LOBED_SCALE: f64 = 16.0;
/// The distances from a crown's middle to its outline across one lobe, in squares.
const LOBE_RADII: [f64; 3] = [0.41, 0.485, 0.485];
/// The width of an outline, in squares.
const OUTLINE_SQUARES: f64 = 0.045;
/// The length of a house in a row of roofs, in squares.
const HOUSE_SQUARES: i32 = 4;

/// A wall square, and which of the squares beside it are walls that the player knows of.
#[derive(Clone, Copy)]
pub(super) struct WallSquare {
    pub at: Square,
    /// The neighbours to the west, north, east and south.
    pub joins: [bool; 4],
}

impl WallSquare {
    /// Whether the square is part of a wall that runs east and west.
    fn is_in_row(self) -> bool {
        let [west, _, east, _] = self.joins;
        west || east
    }
}

pub(super) fn draw_wall(canvas: &mut ScreenCanvas<'_>, look: WallLook, wall: WallSquare) {
    match look {
        WallLook::Tree => {
            draw_crown(
                canvas,
                wall.at,
                7,
                [print::TREE_RIM, print::TREE_CROWN, print::TREE_HIGHLIGHT],
            );
        }
        WallLook::Bush => {
            draw_crown(canvas, wall.at, 9, [paper::HEDGE_EDGE, paper::HEDGE, print::TREE_CROWN]);
        }
        WallLook::Boulder => draw_boulder(canvas, wall.at),
        WallLook::Haystack => draw_haystack(canvas, wall.at),
        WallLook::Bank => draw_bank(canvas, wall),
        WallLook::Village if wall.is_in_row() => draw_roof(canvas, wall),
        WallLook::Village | WallLook::Masonry => draw_masonry(canvas, wall),
    }
}

/// Draws a lobed crown with a dark rim, lit from the upper left, as the Panzer map's trees are.
fn draw_crown(
    canvas: &mut ScreenCanvas<'_>,
    at: Square,
    lobes: u32,
    [rim, leaves, light]: [Rgba; 3],
) {
    let (middle, hash) = (centre(at), hash_of(at));
    if canvas.view.scale() < MIN_LOBED_SCALE {
        canvas.disc(middle, 0.48, rim);
        canvas.disc(middle - 0.03, 0.38, leaves);
        return;
    }
    let corners = lobes * LOBE_RADII.len() as u32;
    let corner = |k: u32| {
        let lobe = k / LOBE_RADII.len() as u32;
        let shrink = 0.04 * f64::from(hash.mix(lobe.into()).unit());
        let turn = f64::from(hash.unit()) + f64::from(k) / f64::from(corners);
        middle
            + DVec2::from_angle(turn * TAU) * (LOBE_RADII[k as usize % LOBE_RADII.len()] - shrink)
    };
    // The fill is a fan from the middle, since the outline is not convex.
    let fan: Vec<DVec2> =
        [middle].into_iter().chain((0..=corners).map(|k| corner(k % corners))).collect();
    canvas.fill(&ring(middle + 0.07, 0.43, 10), print::BUILDING_SHADOW);
    canvas.fill(&fan, leaves);
    canvas.fill(&ring(middle - 0.09, 0.2, 10), light);
    canvas.line(&fan[1..], OUTLINE_SQUARES, rim);
}

fn draw_boulder(canvas: &mut ScreenCanvas<'_>, at: Square) {
    const CORNERS: u32 = 7;
    let (middle, hash) = (centre(at), hash_of(at));
    let corner = |k: u32| {
        let [turn, reach, ..] = hash.mix((k % CORNERS).into()).signed_units();
        let turn =
            (f64::from(k % CORNERS) + 0.25 * turn) / f64::from(CORNERS) + f64::from(hash.unit());
        (DVec2::from_angle(turn * TAU) * (0.51 + 0.05 * reach))
            .clamp(DVec2::splat(-0.46), DVec2::splat(0.46))
    };
    let outline: Vec<DVec2> = (0..=CORNERS).map(|k| middle + corner(k)).collect();
    let top: Vec<DVec2> = (0..CORNERS).map(|k| middle - 0.08 + corner(k) * 0.62).collect();
    canvas.fill(&outline, mixed(paper::WALL, paper::ROAD_EDGE, 0.3));
    canvas.fill(&top, mixed(paper::WALL, paper::CREAM, 0.4));
    canvas.line(&outline, OUTLINE_SQUARES, paper::WALL_EDGE);
}

fn draw_haystack(canvas: &mut ScreenCanvas<'_>, at: Square) {
    const STRAWS: u64 = 12;
    let straw = paper::faded(paper::OCHRE, 255);
    draw_crown(canvas, at, 12, [paper::ROAD_EDGE, mixed(straw, paper::CONTOUR, 0.2), straw]);
    for k in 0..STRAWS {
        let [turn, start, ..] = hash_of(at).mix(k).signed_units();
        let out = DVec2::from_angle((k as f64 + 0.3 * turn) / STRAWS as f64 * TAU);
        let ends = [0.18, 0.33].map(|reach| centre(at) + out * (reach + 0.08 * start));
        canvas.line(&ends, 0.03, paper::CONTOUR);
    }
}

/// The width of a block's border in squares. It is a whole number of points, so that all borders look alike.
fn border_width(canvas: &ScreenCanvas<'_>) -> f64 {
    (OUTLINE_SQUARES / canvas.finest()).ceil() * canvas.finest()
}

/// Fills a square with `ink`, inside a border of `edge` on each side that joins no other wall.
fn draw_block(canvas: &mut ScreenCanvas<'_>, wall: WallSquare, edge: Rgba, ink: Rgba) {
    let width = border_width(canvas);
    let [left, top, right, bottom] = wall.joins.map(|joins| if joins { 0.0 } else { width });
    canvas.fill(&part_of(wall.at, WHOLE_SQUARE), edge);
    canvas.fill(&part_of(wall.at, [left, top, 1.0 - right, 1.0 - bottom]), ink);
}

/// Draws high ground, with a contour and hachures on each side that falls to the gully.
fn draw_bank(canvas: &mut ScreenCanvas<'_>, wall: WallSquare) {
    draw_block(canvas, wall, paper::ROAD_EDGE, paper::level_colour(3, 4));
    let sides = [DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y].into_iter().zip(wall.joins);
    for (out, _) in sides.filter(|&(_, joins)| !joins) {
        for (along, length) in [(-0.375, 0.16), (-0.125, 0.28), (0.125, 0.16), (0.375, 0.28)] {
            let foot = centre(wall.at) + out * 0.48 + out.perp() * along;
            canvas.line(&[foot, foot - out * length], 0.04, paper::CONTOUR);
        }
    }
}

fn draw_masonry(canvas: &mut ScreenCanvas<'_>, wall: WallSquare) {
    draw_block(canvas, wall, paper::TEXT, mixed(paper::WALL, paper::WALL_EDGE, 0.15));
    let (joint, width) = (paper::faded(paper::WALL_EDGE, 110), canvas.finest());
    // Two courses of stones, with staggered joints.
    for (top, across) in [(0.0, 0.3), (0.5, 0.7)] {
        canvas.fill(&part_of(wall.at, [0.0, top, 1.0, top + width]), joint);
        canvas.fill(&part_of(wall.at, [across, top, across + width, top + 0.5]), joint);
    }
}

/// Draws one square of a row of houses whose ridge runs east and west.
fn draw_roof(canvas: &mut ScreenCanvas<'_>, wall: WallSquare) {
    // Each row starts its houses at another column.
    let along = wall.at.x + wall.at.y;
    let [shaded, lit] = print::PANZER_ROOFS[0];
    let [west, _, east, _] = wall.joins;
    let joins = [west && along % HOUSE_SQUARES != 0, false, east, false];
    draw_block(canvas, WallSquare { joins, ..wall }, paper::TEXT, shaded);
    let width = border_width(canvas);
    let [left, right] = [joins[0], joins[2]].map(|joins| if joins { 0.0 } else { width });
    canvas.fill(&part_of(wall.at, [left, width, 1.0 - right, 0.5]), lit);
    for row in [0.27, 0.73] {
        let tiles = [left, row, 1.0 - right, row + canvas.finest()];
        canvas.fill(&part_of(wall.at, tiles), paper::faded(paper::TEXT, 40));
    }
    if along % HOUSE_SQUARES == 1 {
        // A chimney on the ridge.
        canvas.fill(&part_of(wall.at, [0.36, 0.36, 0.64, 0.64]), paper::WALL);
        canvas.fill(&part_of(wall.at, [0.43, 0.43, 0.57, 0.57]), paper::TEXT);
    }
}
