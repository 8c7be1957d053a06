//! Paths and transforms as PDF operators.

use glam::DAffine2;
use pdf_writer::Content;
use resvg::tiny_skia::{Path, PathSegment, Point};

/// A transform's six numbers, rounded to four decimals so that they are short in the file.
pub(super) fn matrix(transform: DAffine2) -> [f32; 6] {
    transform.to_cols_array().map(|number| ((number * 1e4).round() / 1e4) as f32)
}

/// Adds a path to a content stream, ready to be filled or stroked.
pub(super) fn trace_path(content: &mut Content, path: &Path) {
    let mut pen = Point::zero();
    for segment in path.segments() {
        pen = match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(to.x, to.y);
                to
            }
            PathSegment::LineTo(to) => {
                content.line_to(to.x, to.y);
                to
            }
            // PDF has only cubic curves.
            PathSegment::QuadTo(control, to) => {
                let [[ax, ay], [bx, by]] = [pen, to].map(|end| {
                    [end.x + 2.0 * control.x, end.y + 2.0 * control.y].map(|sum| sum / 3.0)
                });
                content.cubic_to(ax, ay, bx, by, to.x, to.y);
                to
            }
            PathSegment::CubicTo(first, second, to) => {
                content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                to
            }
            PathSegment::Close => {
                content.close_path();
                pen
            }
        };
    }
}
