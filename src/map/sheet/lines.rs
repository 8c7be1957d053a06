//! Roads, borders and the lines that the owner has drawn, in their widths and dashes on paper.

use glam::DVec2;

use crate::map::drawing::Drawing;
use crate::map::features::LineKind;
use crate::map::polyline;
use crate::map::theme::look::Style;
use crate::map::theme::paper;
use crate::map::theme::people::{self, Pattern};
use crate::people::{DrawnKind, RoadKind};

/// The width on paper of a line that is one point wide on a screen.
const LINE_POINT_MM: f64 = 0.29;

/// Draws lines that are sorted by kind. A line is drawn at its true width once that is the wider.
pub(super) fn draw_lines(
    canvas: &mut Drawing,
    lines: &[(LineKind, Vec<DVec2>)],
    style: Style,
    pen: f64,
    m_per_mm: f64,
) {
    for is_casing in [true, false] {
        for same_kind in lines.chunk_by(|a, b| a.0 == b.0) {
            let (kind, runs) = (same_kind[0].0, same_kind.iter().map(|(_, line)| line));
            let look = people::line_style(kind, style);
            let true_width = f64::from(look.true_width_m) / m_per_mm;
            let width = (f64::from(look.width) * LINE_POINT_MM * pen).max(true_width);
            // Dash and gap lengths in millimetres; 0.01 is a dot. They tell the kinds apart in grey too.
            let dashes: &[f64] = match (kind, look.pattern) {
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
            match look.pattern {
                Pattern::Band if is_casing => {
                    let inside = runs.map(|line| polyline::offset(line, |_| -0.6 * width));
                    canvas.lines(inside.collect(), 1.2 * width, paper::faded(look.ink, 96));
                }
                Pattern::Band => {}
                _ if is_casing => {
                    canvas.lines(runs.cloned().collect(), width + 0.3 * pen, look.casing)
                }
                _ if dashes.is_empty() => canvas.lines(runs.cloned().collect(), width, look.ink),
                _ => {
                    let dashed = runs.flat_map(|line| polyline::dashed(line, &dashes));
                    canvas.lines(dashed.collect(), width, look.ink);
                }
            }
        }
    }
}
