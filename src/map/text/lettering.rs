//! The style of a name on the map, and the name as a picture with a halo, for the window.

use resvg::tiny_skia::{
    self, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::font::Face;
use super::line::shortened;
use super::shaping::ShapedText;
use crate::value::colour::Rgba;

/// How far the halo reaches from the glyphs, in points.
const HALO_POINTS: f32 = 1.5;
/// Pale letters on a dark halo look thinner than they are, so their strokes are widened by this many points.
const REVERSED_WEIGHT_POINTS: f32 = 0.3;
/// Pale letters have a shade around their halo, which parts them from pale ground. It is drawn as outlines that reach
/// this far from the glyphs, in points, each with this alpha.
const SHADE_RINGS: [(f32, u8); 3] = [(4.4, 16), (3.4, 26), (2.4, 44)];
/// The distance from the top of a name's box to its baseline, in ems and without the halo.
const BOX_ASCENT: f32 = 0.8;
/// The height of a name's box, in ems and without the halo.
const BOX_HEIGHT: f32 = 1.03;
/// The farthest that a picture grows beyond the name's box, in ems. Accents can be stacked without limit.
const MAX_OVERHANG: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub face: Face,
    /// The font size, in points.
    pub size: f32,
    /// The letter-spacing, in ems.
    pub spacing: f32,
    pub capitals: bool,
    pub ink: Rgba,
    pub halo: Rgba,
}

impl Lettering {
    /// A name as the map shows it: on one line, cut short if it is very long, and in capitals if the style has them.
    pub fn spelled(&self, name: &str) -> String {
        let text = shortened(&name.replace(char::is_control, " "));
        if self.capitals { text.to_uppercase() } else { text }
    }

    /// The width and the height of a name's box, with its halo, in points.
    pub fn size_of(&self, name: &str) -> [f32; 2] {
        self.box_size(&ShapedText::new(&self.spelled(name), self.face))
    }

    fn box_size(&self, shaped: &ShapedText) -> [f32; 2] {
        let width = shaped.width(self.spacing.into()) as f32 * self.size;
        [width + 1.0, BOX_HEIGHT * self.size].map(|side| side + 2.0 * HALO_POINTS)
    }

    /// The outlines of all the glyphs, in points from the start of the baseline.
    fn outline(&self, shaped: &ShapedText) -> Option<Path> {
        let (mut path, mut x) = (PathBuilder::new(), 0.0);
        for segment in shaped.segments() {
            for cluster in segment {
                let transform = Transform::from_scale(self.size, self.size).pre_translate(x, 0.0);
                if let Some(outline) = cluster.outline().and_then(|path| path.transform(transform))
                {
                    path.push_path(&outline);
                }
                x += cluster.advance as f32;
            }
            x += self.spacing;
        }
        path.finish()
    }

    /// A name in premultiplied RGBA, or `None` if it has nothing to draw.
    ///
    /// The picture is centred on the name's box, and is larger where tall scripts or accents reach outside that.
    pub fn picture(&self, name: &str, pixels_per_point: f32) -> Option<Pixmap> {
        let shaped = ShapedText::new(&self.spelled(name), self.face);
        let (path, [width, height]) = (self.outline(&shaped)?, self.box_size(&shaped));
        let (bounds, ascent) = (path.bounds(), BOX_ASCENT * self.size);
        let is_reversed = self.halo[3] > 0 && self.ink[1] > self.halo[1];
        let shade = if is_reversed { &SHADE_RINGS[..] } else { &[] };
        let shade_overhang = shade.first().map_or(0.0, |(reach, _)| reach - HALO_POINTS);
        let [margin_x, margin_y] = [
            (-bounds.left()).max(bounds.right() + 2.0 * HALO_POINTS - width),
            (-bounds.top() - ascent).max(bounds.bottom() + ascent + 2.0 * HALO_POINTS - height),
        ]
        .map(|overhang| overhang.clamp(0.0, MAX_OVERHANG * self.size) + shade_overhang)
        .map(|margin| (margin * pixels_per_point).round());
        let side_px =
            |side: f32, margin: f32| (side * pixels_per_point + 2.0 * margin).ceil() as u32;
        let mut pixmap = Pixmap::new(side_px(width, margin_x), side_px(height, margin_y))?;
        // A baseline on a whole pixel keeps the serifs sharp.
        let baseline = ((HALO_POINTS + ascent) * pixels_per_point).round() + margin_y;
        let transform =
            Transform::from_translate(HALO_POINTS * pixels_per_point + margin_x, baseline)
                .pre_scale(pixels_per_point, pixels_per_point);
        let paint = |[red, green, blue, alpha]: Rgba| Paint {
            shader: tiny_skia::Shader::SolidColor(tiny_skia::Color::from_rgba8(
                red, green, blue, alpha,
            )),
            ..Paint::default()
        };
        let mut outline = |colour: Rgba, width: f32| {
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint(colour), &stroke, transform, None);
        };
        for &(reach, alpha) in shade {
            outline([self.halo[0], self.halo[1], self.halo[2], alpha], 2.0 * reach);
        }
        outline(self.halo, 2.0 * HALO_POINTS);
        if is_reversed {
            outline(self.ink, REVERSED_WEIGHT_POINTS);
        }
        // At screen sizes the thin strokes would be grey if they were filled only once.
        let [red, green, blue, alpha] = self.ink;
        for alpha in [alpha, 150] {
            pixmap.fill_path(
                &path,
                &paint([red, green, blue, alpha]),
                FillRule::Winding,
                transform,
                None,
            );
        }
        Some(pixmap)
    }
}
