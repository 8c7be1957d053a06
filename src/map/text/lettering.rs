//! A name on the map, in a serif face with a halo, as a picture.

use resvg::tiny_skia::{self, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::font::Face;
use crate::value::colour::Rgba;

/// In points: how far the halo reaches from the letters.
const HALO: f32 = 1.5;
/// As shares of the size: from the picture's top to the baseline, and its whole height, both without the halo.
const ASCENT: f32 = 0.8;
const HEIGHT: f32 = 1.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub face: Face,
    /// In points.
    pub size: f32,
    /// The room added after each letter, as a share of the size.
    pub spacing: f32,
    pub capitals: bool,
    pub ink: Rgba,
    pub halo: Rgba,
}

impl Lettering {
    /// A name as it is lettered: on one line, not too long, and perhaps in capitals.
    pub fn spelled(&self, name: &str) -> String {
        let text = crate::value::excerpt(&name.replace(char::is_control, " "));
        if self.capitals { text.to_uppercase() } else { text }
    }

    /// Each letter with its left edge, and the width of them all.
    fn set(&self, text: &str) -> (Vec<(char, f32)>, f32) {
        let mut width = 0.0;
        let mut place = |letter: char| {
            let left = width;
            width += (self.face.advance(letter) as f32 + self.spacing) * self.size;
            (letter, left)
        };
        let letters = self.spelled(text).chars().map(&mut place).collect();
        (letters, (width - self.spacing * self.size).max(0.0))
    }

    /// The width and the height of its picture, in points.
    pub fn size_of(&self, text: &str) -> [f32; 2] {
        [self.set(text).1 + 1.0, HEIGHT * self.size].map(|side| side + 2.0 * HALO)
    }

    /// In premultiplied RGBA. It is `None` for text that has nothing to draw.
    pub fn picture(&self, text: &str, pixels_per_point: f32) -> Option<Pixmap> {
        let mut path = PathBuilder::new();
        for (letter, left) in self.set(text).0 {
            let place = Transform::from_row(self.size, 0.0, 0.0, self.size, left, 0.0);
            if let Some(outline) = self.face.outline(letter).and_then(|own| own.transform(place)) {
                path.push_path(&outline);
            }
        }
        let path = path.finish()?;
        let [width, height] =
            self.size_of(text).map(|side| (side * pixels_per_point).ceil() as u32);
        let mut pixmap = Pixmap::new(width, height)?;
        // A baseline on a whole pixel keeps the serifs sharp.
        let baseline = ((HALO + ASCENT * self.size) * pixels_per_point).round();
        let place = Transform::from_row(
            pixels_per_point,
            0.0,
            0.0,
            pixels_per_point,
            HALO * pixels_per_point,
            baseline,
        );
        let paint = |[red, green, blue, alpha]: Rgba| Paint {
            shader: tiny_skia::Shader::SolidColor(tiny_skia::Color::from_rgba8(
                red, green, blue, alpha,
            )),
            ..Paint::default()
        };
        let stroke = |width: f32| Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint(self.halo), &stroke(2.0 * HALO), place, None);
        pixmap.fill_path(&path, &paint(self.ink), FillRule::Winding, place, None);
        // At these sizes the thin strokes would be grey with one coat.
        pixmap.fill_path(
            &path,
            &paint([self.ink[0], self.ink[1], self.ink[2], 150]),
            FillRule::Winding,
            place,
            None,
        );
        Some(pixmap)
    }
}
