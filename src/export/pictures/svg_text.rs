//! Text in an SVG, as outlines, so that it looks the same in every reader whatever fonts are installed.
//!
//! Each glyph is defined once. A line of text is a group of references to those, with the text as its title.

use glam::{DAffine2, DVec2};
use resvg::tiny_skia::{Path, PathSegment, Point};
use rustc_hash::FxHashMap;

use crate::export::xml::escaped;
use crate::map::text::font::GlyphKey;
use crate::map::text::line::Text;
use crate::value::colour::Rgba;

/// Glyphs are defined at this size, so that whole numbers place their points well enough.
const UNITS_PER_EM: f64 = 1000.0;

/// The attributes that give `fill` or `stroke` a colour and an opacity.
pub(super) fn paint(attribute: &str, [red, green, blue, alpha]: Rgba) -> String {
    let colour = format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if alpha == u8::MAX {
        colour
    } else {
        format!("{colour} {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
    }
}

fn path_data(outline: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let units = |ems: f32| (f64::from(ems) * UNITS_PER_EM).round() as i32;
        let pairs: Vec<String> =
            points.iter().map(|point| format!("{} {}", units(point.x), units(point.y))).collect();
        format!("{letter}{}", pairs.join(" "))
    };
    let commands = outline.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(control, to) => command('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('z', &[]),
    });
    commands.collect()
}

/// The glyphs that a file uses.
#[derive(Default)]
pub(super) struct GlyphDefinitions {
    /// The number in each glyph's id. A glyph with nothing to draw has none.
    numbers: FxHashMap<GlyphKey, Option<usize>>,
    /// A `path` element for each glyph, to go in the file's `defs`.
    pub elements: String,
}

impl GlyphDefinitions {
    /// Defines the glyphs of a line that are not yet defined.
    pub fn add(&mut self, text: &Text) {
        for (glyph, _) in text.shaped.clusters.iter().flat_map(|cluster| &cluster.glyphs) {
            let number = self.numbers.len();
            self.numbers.entry(glyph.key()).or_insert_with(|| {
                self.elements +=
                    &format!("<path id=\"g{number}\" d=\"{}\"/>\n", path_data(&glyph.outline()?));
                Some(number)
            });
        }
    }

    /// The group for a line whose glyphs have been added.
    pub fn group(&self, text: &Text) -> String {
        let (origin, scale) = (text.arc.at(-0.5, 0.25), text.size / UNITS_PER_EM);
        let mut glyphs = String::new();
        for (cluster, transform) in text.placed_clusters() {
            for &(glyph, offset) in &cluster.glyphs {
                let Some(number) = self.numbers[&glyph.key()] else { continue };
                let position = (transform.transform_point2(offset) - origin) / scale;
                glyphs +=
                    &format!("<use xlink:href=\"#g{number}\" {}/>", placement(position, transform));
            }
        }
        let halo = text.halo.map_or_else(String::new, |halo| {
            let (stroke, width) = (paint("stroke", halo), text.halo_width() / scale);
            format!("<g fill=\"none\" {stroke} stroke-width=\"{width:.0}\">{glyphs}</g>")
        });
        let (title, fill) = (escaped(&text.shaped.text), paint("fill", text.ink));
        let transform = format!("translate({:.2} {:.2}) scale({scale:.7})", origin.x, origin.y);
        format!(
            "<g class=\"text\" transform=\"{transform}\" {fill}><title>{title}</title>{halo}{glyphs}</g>\n"
        )
    }
}

/// The attributes that put a glyph at a position, turned as `transform` turns it.
fn placement(position: DVec2, transform: DAffine2) -> String {
    let ([x, y], degrees) =
        (position.round().as_ivec2().into(), transform.x_axis.to_angle().to_degrees());
    match (y, degrees == 0.0) {
        (0, true) => format!("x=\"{x}\""),
        _ => format!("transform=\"translate({x} {y}) rotate({degrees:.2})\""),
    }
}
