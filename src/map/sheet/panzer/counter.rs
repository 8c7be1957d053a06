//! Draws a Panzer map's counters, in the window and on paper.

use glam::DVec2;

use crate::hex::centre;
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::paper;
use crate::panzer::{Counter, CounterStatus, UnitKind};
use crate::value::colour::mixed;

/// The side of a counter, in hex radii.
pub(crate) const COUNTER_SIZE: f64 = 1.36;

/// Draws a square counter at `place`, with a picture of its kind and a pointer for its facing. Sizes are in hex radii.
pub(crate) fn draw_counter(
    canvas: &mut impl FlatCanvas,
    counter: &Counter,
    place: DVec2,
    faded: bool,
    captioned: bool,
) {
    let square = |centre: DVec2, half: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| centre + DVec2::from(corner) * half)
    };
    let army_ink = paper::ARMIES[counter.army as usize];
    let ink = if faded || counter.status == CounterStatus::Destroyed {
        mixed(army_ink, paper::WALL, 0.6)
    } else {
        army_ink
    };
    let half = COUNTER_SIZE / 2.0;
    let ahead = centre(counter.facing.step()).normalize();
    let tip = [
        place + ahead * 1.2,
        place + ahead * 0.62 + ahead.perp() * 0.34,
        place + ahead * 0.62 - ahead.perp() * 0.34,
    ];
    canvas.fill(&square(place + 0.09, half), [20, 16, 10, 110]);
    canvas.fill(&tip, ink);
    canvas.line(&[tip[1], tip[0], tip[2]], 0.05, paper::TEXT);
    canvas.fill(&square(place, half), paper::TEXT);
    canvas.fill(&square(place, half - canvas.finest().clamp(0.03, 0.1)), ink);
    // Only the tank is drawn from above, and so turns.
    let sixths = if counter.kind == UnitKind::Tank { counter.facing as u8 } else { 0 };
    if let Some(picture) = Symbol::of(counter.kind.name(), 0) {
        canvas.symbol(picture, place, 1.15, f64::from(sixths) * std::f64::consts::FRAC_PI_3);
    }
    if counter.status == CounterStatus::Destroyed {
        let corners = square(place, half * 0.8);
        for k in 0..2 {
            canvas.line(&[corners[k], corners[k + 2]], 0.12, paper::TEXT);
        }
    }
    if captioned && canvas.finest() < 0.11 {
        let size = (10.5 * canvas.finest()).max(0.3);
        let status =
            if counter.status == CounterStatus::Ready { "" } else { counter.status.name() };
        let parts = [counter.name.as_str(), status].into_iter().filter(|part| !part.is_empty());
        let caption = parts.collect::<Vec<_>>().join(" · ");
        let below = if ahead.y > 0.9 { -1.0 } else { 1.0 };
        let middle = place + DVec2::Y * below * (half + 0.12 + size * 0.6);
        canvas.text(&caption, middle, size, paper::TEXT, Some(paper::CREAM));
    }
}
