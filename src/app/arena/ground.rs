//! Draws the arena's ground and its pattern, which depend on neither the walls nor the robots.

use glam::DVec2;

use super::squares::{centre, hash_of, square_at, squares_between};
use crate::app::widgets::screen::ScreenCanvas;
use crate::map::canvas::FlatCanvas;
use crate::map::polyline::rectangle;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::arena::{self as inks, GroundPattern, Scenery};
use crate::sight::Square;

/// The side of the block of ground that holds one symbol, in squares.
const SYMBOL_SPACING_SQUARES: f64 = 2.5;
/// The opacity of the symbols, which keeps them from being taken for obstacles.
const SYMBOL_OPACITY: f32 = 0.65;
/// The side of a plot whose furrows all run one way, in squares.
const PLOT_SQUARES: i32 = 6;

/// Draws the ground of the whole squares between two corners.
pub(super) fn draw_ground(
    canvas: &mut ScreenCanvas<'_>,
    scenery: &Scenery,
    [low, high]: [DVec2; 2],
    arena_size: [u16; 2],
) {
    canvas.fill(&rectangle(low, high), scenery.ground);
    match scenery.pattern {
        GroundPattern::Bare => {}
        GroundPattern::Furrows => {
            for square in squares_between(square_at(low), square_at(high)) {
                draw_furrows(canvas, square);
            }
        }
        GroundPattern::Symbols { name, size_squares } => {
            let spacing = SYMBOL_SPACING_SQUARES;
            let last_place = DVec2::from(arena_size.map(f64::from)) - size_squares / 2.0;
            let [first, end] = [(low / spacing).floor(), (high / spacing).ceil()].map(square_at);
            for block in squares_between(first, end) {
                let [x, y, ..] = hash_of(block).signed_units();
                let place =
                    centre(block) * spacing + DVec2::new(x, y) * (spacing - size_squares) / 2.0;
                if let Some(symbol) = Symbol::of(name, hash_of(block).mix(1).bits())
                    && place.cmple(last_place).all()
                {
                    canvas.faded_symbol(symbol, place, size_squares, 0.0, SYMBOL_OPACITY);
                }
            }
        }
    }
}

/// Draws a square's dashes of furrow. Neighbouring plots are ploughed across each other.
fn draw_furrows(canvas: &mut ScreenCanvas<'_>, square: Square) {
    let runs_east = (square.x / PLOT_SQUARES + square.y / PLOT_SQUARES) % 2 == 0;
    let along = if runs_east { DVec2::X } else { DVec2::Y };
    let half = along * 0.38 + along.perp().abs() * canvas.finest() / 2.0;
    for across in [-0.25, 0.0, 0.25] {
        let middle = centre(square) + along.perp() * across;
        canvas.fill(&rectangle(middle - half, middle + half), inks::FURROW);
    }
}
