//! The people's marks and lines, in their sizes on paper.

use glam::DVec2;

use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::features::LineKind;
use crate::map::polyline;
use crate::map::theme::look::Style;
use crate::map::theme::paper;
use crate::map::theme::people;
use crate::map::theme::people::{MARK_INKS, Mark, Pattern};
use crate::people::{DrawnKind, RoadKind};

/// What a point of the screen comes to, for a mark and for a line.
const MARK_POINT: f64 = 0.235;
const LINE_POINT: f64 = 0.29;

/// Paper shows a badge's drawing in less room than a screen.
fn point_for(mark: Mark) -> f64 {
    MARK_POINT * if matches!(mark, Mark::Badge(_)) { 0.8 } else { 1.0 }
}

pub(super) fn mark_radius(mark: Mark, pen: f64) -> f64 {
    (f64::from(mark.radius()) * point_for(mark) + 0.12) * pen
}

pub(super) fn draw_mark(canvas: &mut Drawing, mark: Mark, place: DVec2, pen: f64) {
    let [dark, pale, red] = MARK_INKS;
    canvas.scaled(place, point_for(mark) * pen, |canvas| match mark {
        Mark::Disc { radius, rings } => {
            let radius = f64::from(radius);
            let inner = [(if rings == 1 { 0.55 } else { 0.66 }, red), (0.22, pale)];
            canvas.disc(DVec2::ZERO, radius + 0.5, dark);
            canvas.disc(DVec2::ZERO, radius - 0.5, pale);
            for &(share, ink) in &inner[..usize::from(rings)] {
                canvas.disc(DVec2::ZERO, share * radius, ink);
            }
        }
        Mark::Badge(symbol) => {
            canvas.symbol(symbol, DVec2::ZERO, 2.1 * f64::from(mark.radius()), 0.0)
        }
        Mark::Peak => {
            let corners = [(0.0, -4.2), (4.2, 3.0), (-4.2, 3.0), (0.0, -4.2)].map(DVec2::from);
            canvas.line(&corners, 1.4, pale);
            canvas.fill(&corners, dark);
        }
        Mark::Pass => {
            let side = |way: f64| {
                [(4.2, -4.0), (2.2, -1.6), (2.2, 1.6), (4.2, 4.0)]
                    .map(|(x, y)| DVec2::new(x * way, y))
            };
            for (width, ink) in [(2.6, pale), (1.1, dark)] {
                canvas.lines(vec![side(1.0).into(), side(-1.0).into()], width, ink);
            }
        }
        Mark::None => {}
    });
}

/// Lines that are in order of their kinds. Each has its true width once that is more than its own.
pub(super) fn draw_lines(
    canvas: &mut Drawing,
    lines: &[(LineKind, Vec<DVec2>)],
    style: Style,
    pen: f64,
    m_per_mm: f64,
) {
    for is_casing in [true, false] {
        for alike in lines.chunk_by(|a, b| a.0 == b.0) {
            let (kind, runs) = (alike[0].0, alike.iter().map(|(_, line)| line));
            let own = people::line(kind, style);
            let true_width = f64::from(own.true_width_m) / m_per_mm;
            let width = (f64::from(own.width) * LINE_POINT * pen).max(true_width);
            // The ranks differ in pattern too, so that they can be told apart in grey.
            let dashes: &[f64] = match (kind, own.pattern) {
                (LineKind::Border | LineKind::Drawn(DrawnKind::Border), _) => {
                    &[1.7, 0.7, 0.01, 0.7]
                }
                (LineKind::Way(RoadKind::Track) | LineKind::Drawn(DrawnKind::Trail), _)
                    if true_width < 0.3 =>
                {
                    &[0.85, 0.55]
                }
                (LineKind::Way(RoadKind::Ferry), _) => &[0.01, 0.6],
                (_, Pattern::Dashed) => &[1.2, 1.0],
                _ => &[],
            };
            let dashes: Vec<f64> = dashes.iter().map(|length| length * pen).collect();
            match own.pattern {
                Pattern::Band if is_casing => {
                    let inside = runs.map(|line| polyline::offset(line, |_| -0.6 * width));
                    canvas.lines(inside.collect(), 1.2 * width, paper::faded(own.ink, 96));
                }
                Pattern::Band => {}
                _ if is_casing => {
                    canvas.lines(runs.cloned().collect(), width + 0.3 * pen, own.casing)
                }
                _ if dashes.is_empty() => canvas.lines(runs.cloned().collect(), width, own.ink),
                _ => canvas.lines(
                    runs.flat_map(|line| polyline::dashed(line, &dashes)).collect(),
                    width,
                    own.ink,
                ),
            }
        }
    }
}
