//! A sheet as one SVG, in millimetres and in named layers.

use std::collections::BTreeSet;
use std::io::Write;

use base64::Engine;
use glam::DVec2;

use super::png_rows::rgba_png;
use super::svg_text::{GlyphDefinitions, paint};
use crate::export::error::{ExportError, advance};
use crate::export::xml::escaped;
use crate::io::progress::Progress;
use crate::map::drawing::{Picture, Shape};
use crate::map::sheet::Poster;
use crate::map::symbols::symbol::Symbol;

/// The most runs in one `path` element, unless it has holes. XML readers limit the size of an attribute.
const MAX_RUNS_PER_PATH: usize = 5000;
/// About the most pixels in one `image` element. A larger picture is cut into strips, for the same limit.
const MAX_PIXELS_PER_IMAGE: usize = 1_500_000;
/// How many shapes are written between two reports of progress.
const SHAPES_PER_BATCH: usize = 1000;

/// `path` elements for polygons, if `is_closed`, or else for open lines.
fn paths(runs: &[Vec<DVec2>], is_closed: bool, attributes: &str) -> String {
    let has_holes =
        is_closed && runs.iter().any(|run| crate::map::polyline::signed_area(run) < 0.0);
    let mut text = String::new();
    for runs in runs.chunks(if has_holes { usize::MAX } else { MAX_RUNS_PER_PATH }) {
        text += "<path d=\"";
        for run in runs {
            text.extend(run.iter().enumerate().map(|(k, point)| {
                format!("{}{:.2} {:.2}", if k == 0 { 'M' } else { ' ' }, point.x, point.y)
            }));
            text += if is_closed { "z" } else { "" };
        }
        text += &format!("\" {attributes}/>\n");
    }
    text
}

/// A picture as embedded PNG images.
fn image_elements(picture: &Picture) -> String {
    let Picture { area: [low, high], size_px: [width, height], pixels } = picture;
    let (row_mm, rows) =
        ((high.y - low.y) / f64::from(*height), MAX_PIXELS_PER_IMAGE.div_ceil(*width as usize));
    let is_opaque = picture.is_opaque();
    let strip = |top: usize| {
        // Opaque strips overlap, so that no hairline shows between them.
        let rows = (rows + usize::from(is_opaque)).min(*height as usize - top);
        let strip = &pixels[top * *width as usize..][..rows * *width as usize];
        let bytes = rgba_png([*width, rows as u32], strip);
        format!(
            "<image x=\"{:.3}\" y=\"{:.3}\" width=\"{:.3}\" height=\"{:.3}\" preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
            low.x,
            low.y + top as f64 * row_mm,
            high.x - low.x,
            rows as f64 * row_mm,
            base64::engine::general_purpose::STANDARD.encode(bytes)
        )
    };
    (0..*height as usize).step_by(rows).map(strip).collect()
}

/// Turns shapes into elements, and keeps the groups of layers and clips properly nested.
struct ElementWriter {
    glyphs: GlyphDefinitions,
    /// The layer that the next shape belongs to, if its group has not been opened yet.
    next_layer: Option<&'static str>,
    /// The number of clip paths so far. The last of them is the one in force.
    clip_count: usize,
    is_clipped: bool,
}

impl ElementWriter {
    fn clip_group(&self) -> String {
        format!("<g clip-path=\"url(#c{})\">\n", self.clip_count)
    }

    /// The tags that close the last layer and open the next, if one is due. A clip carries on in the new layer.
    fn change_layer(&mut self) -> String {
        let Some(name) = self.next_layer.take() else { return String::new() };
        let tags = format!("</g>\n{}", layer_group(name));
        if self.is_clipped { format!("</g>\n{tags}{}", self.clip_group()) } else { tags }
    }

    fn element(&mut self, shape: &Shape) -> String {
        let element = match shape {
            Shape::Fill { polygons, ink } => paths(polygons, true, &paint("fill", *ink)),
            Shape::Line { runs, width, ink } => {
                let stroke = paint("stroke", *ink);
                paths(runs, false, &format!("fill=\"none\" {stroke} stroke-width=\"{width:.3}\""))
            }
            Shape::Symbol { symbol, centre, size, turn_rad } => format!(
                "<use xlink:href=\"#s{}\" transform=\"translate({:.2} {:.2}) rotate({:.1}) scale({:.5})\"/>\n",
                symbol.number(),
                centre.x,
                centre.y,
                turn_rad.to_degrees(),
                size / 100.0
            ),
            Shape::Text(text) => self.glyphs.group(text),
            Shape::Picture(picture) => image_elements(picture),
            Shape::Clip(rings) => {
                (self.clip_count, self.is_clipped) = (self.clip_count + 1, true);
                let (number, outline) = (self.clip_count, paths(rings, true, ""));
                return format!(
                    "<clipPath id=\"c{number}\">{outline}</clipPath>\n{}",
                    self.clip_group()
                );
            }
            Shape::EndClip => {
                self.is_clipped = false;
                return "</g>\n".to_owned();
            }
            Shape::Layer(name) => {
                self.next_layer = Some(name);
                return String::new();
            }
        };
        self.change_layer() + &element
    }
}

/// Opens a group that Inkscape shows as a layer. Other editors show its `id` as its name.
fn layer_group(name: &str) -> String {
    let id = name.replace(' ', "_");
    format!("<g id=\"{id}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\">\n")
}

pub(crate) fn write(
    out: &mut dyn Write,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (DVec2 { x: width, y: height }, shapes) = (poster.size_with_key(), poster.drawing.shapes());
    let (mut symbols, mut glyphs) = (BTreeSet::new(), GlyphDefinitions::default());
    for shape in shapes.iter().chain(poster.key.iter().flat_map(|(page, _)| page.shapes())) {
        match shape {
            Shape::Symbol { symbol, .. } => symbols.extend([*symbol]),
            Shape::Text(text) => glyphs.add(text),
            _ => {}
        }
    }
    let define =
        |symbol: Symbol| format!("<g id=\"s{}\">{}</g>\n", symbol.number(), symbol.shapes());
    let definitions = symbols.into_iter().map(define).collect::<String>() + &glyphs.elements;
    let (title, paper) = (escaped(&poster.title), layer_group("Paper"));
    let head = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 width="{width:.1}mm" height="{height:.1}mm" viewBox="0 0 {width:.1} {height:.1}"
 stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<defs>
{definitions}</defs>
{paper}<rect width="{width:.1}" height="{height:.1}" fill="#fff"/>
"##
    );
    out.write_all(head.as_bytes())?;

    let mut writer = ElementWriter { glyphs, next_layer: None, clip_count: 0, is_clipped: false };
    for (number, batch) in shapes.chunks(SHAPES_PER_BATCH).enumerate() {
        // Drawing the sheet was the first nine tenths of the work.
        advance(progress, 9 * shapes.len() + number * SHAPES_PER_BATCH, 10 * shapes.len())?;
        out.write_all(
            batch.iter().map(|shape| writer.element(shape)).collect::<String>().as_bytes(),
        )?;
    }
    writer.next_layer = Some("Key");
    let mut top = poster.size_mm.y;
    for (page, height) in &poster.key {
        let layer = writer.change_layer();
        let elements: String = page.shapes().iter().map(|shape| writer.element(shape)).collect();
        out.write_all(
            format!("{layer}<g transform=\"translate(0 {top:.2})\">\n{elements}</g>\n").as_bytes(),
        )?;
        top += height;
    }
    Ok(out.write_all(b"</g>\n</svg>\n")?)
}
