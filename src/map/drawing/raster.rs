//! Rasterising a drawing, in horizontal strips that workers paint in parallel.

use glam::{DAffine2, DVec2};
use rayon::prelude::*;
use resvg::tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use rustc_hash::FxHashMap;

use super::{Drawing, Picture, Shape};
use crate::map::text::font::GlyphKey;
use crate::map::text::line::Text;
use crate::value::colour::Rgba;

/// How many rows one worker paints at a time.
pub(crate) const STRIP_ROWS: u32 = 192;

/// The part of a drawing that a picture shows.
#[derive(Clone, Copy)]
pub(crate) struct RasterView {
    /// The point of the drawing at the picture's top left corner.
    pub corner: DVec2,
    pub px_per_mm: f64,
    pub size_px: [u32; 2],
    /// The colour under the drawing. It and the resulting pixels have premultiplied alpha.
    pub background: Rgba,
}

impl RasterView {
    pub fn pixels(self, drawing: &Drawing) -> Vec<Rgba> {
        let tops: Vec<u32> = (0..self.size_px[1]).step_by(STRIP_ROWS as usize).collect();
        let strip = |&top: &u32| self.rows(drawing, top..self.size_px[1].min(top + STRIP_ROWS));
        tops.par_iter().map(strip).collect::<Vec<_>>().concat()
    }

    /// Paints a drawing over opaque pixels. It uses only the calling thread.
    pub fn over(self, under: &[Rgba], drawing: &Drawing) -> Vec<Rgba> {
        self.strip(drawing, 0, under)
    }

    pub fn rows(self, drawing: &Drawing, rows: std::ops::Range<u32>) -> Vec<Rgba> {
        self.strip(
            drawing,
            rows.start,
            &vec![self.background; self.size_px[0] as usize * rows.len()],
        )
    }

    fn strip(self, drawing: &Drawing, top: u32, under: &[Rgba]) -> Vec<Rgba> {
        let Some(mut pixmap) = Pixmap::new(self.size_px[0], under.len() as u32 / self.size_px[0])
        else {
            return Vec::new();
        };
        pixmap.data_mut().copy_from_slice(under.as_flattened());
        let corner = self.corner + DVec2::Y * f64::from(top) / self.px_per_mm;
        let size = DVec2::new(pixmap.width().into(), pixmap.height().into()) / self.px_per_mm;
        let mut strip = Strip {
            pixmap,
            corner,
            scale: self.px_per_mm,
            clip: None,
            glyph_outlines: FxHashMap::default(),
        };
        for shape in drawing.within([corner, corner + size]) {
            strip.paint(&shape);
        }
        strip.pixmap.data().as_chunks().0.to_vec()
    }
}

fn colour([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

/// Some rows of the picture while they are painted.
struct Strip {
    pixmap: Pixmap,
    corner: DVec2,
    scale: f64,
    clip: Option<Mask>,
    glyph_outlines: FxHashMap<GlyphKey, Option<Path>>,
}

impl Strip {
    /// Runs of points in the drawing, as a path in pixels.
    fn path(&self, runs: &[Vec<DVec2>]) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (k, &point) in runs.iter().flat_map(|run| run.iter().enumerate()) {
            let [x, y] = ((point - self.corner) * self.scale).as_vec2().into();
            if k == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    /// Converts a transform into the drawing, given as the six numbers of SVG and PDF, to one into pixels.
    fn transform(&self, [a, b, c, d, x, y]: [f64; 6]) -> Transform {
        let [a, b, c, d, x, y] =
            [a, b, c, d, x - self.corner.x, y - self.corner.y].map(|v| (v * self.scale) as f32);
        Transform::from_row(a, b, c, d, x, y)
    }

    /// Strokes a path if `width` is given, and otherwise fills it.
    fn ink(&mut self, path: &Path, ink: Rgba, width: Option<f32>, place: Transform) {
        let mut paint = Paint::default();
        paint.set_color(colour(ink));
        let clip = self.clip.as_ref();
        match width {
            Some(width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
                self.pixmap.stroke_path(path, &paint, &stroke, place, clip);
            }
            None => self.pixmap.fill_path(path, &paint, FillRule::Winding, place, clip),
        }
    }

    fn paint(&mut self, shape: &Shape) {
        let identity = Transform::identity();
        match shape {
            Shape::Fill { polygons, ink } => {
                if let Some(path) = self.path(polygons) {
                    self.ink(&path, *ink, None, identity);
                }
            }
            Shape::Line { runs, width, ink } => {
                if let Some(path) = self.path(runs) {
                    self.ink(&path, *ink, Some((width * self.scale) as f32), identity);
                }
            }
            Shape::Symbol { symbol, centre, size, turn_rad } => {
                let place = self.transform(symbol.matrix(*centre, *size, *turn_rad));
                for stroke in symbol.strokes() {
                    self.ink(&stroke.path, stroke.ink, stroke.width, place);
                }
            }
            Shape::Text(text) => self.write(text),
            Shape::Picture(picture) => self.blend(picture),
            Shape::Clip(rings) => {
                self.clip = Mask::new(self.pixmap.width(), self.pixmap.height());
                if let (Some(path), Some(mask)) = (self.path(rings), &mut self.clip) {
                    mask.fill_path(&path, FillRule::Winding, true, identity);
                }
            }
            Shape::EndClip => self.clip = None,
            Shape::Layer(_) => {}
        }
    }

    fn write(&mut self, text: &Text) {
        let mut path = PathBuilder::new();
        for (cluster, transform) in text.placed_clusters() {
            for &(glyph, offset) in &cluster.glyphs {
                let transform = self
                    .transform((transform * DAffine2::from_translation(offset)).to_cols_array());
                let outline =
                    self.glyph_outlines.entry(glyph.key()).or_insert_with(|| glyph.outline());
                if let Some(outline) =
                    outline.clone().and_then(|outline| outline.transform(transform))
                {
                    path.push_path(&outline);
                }
            }
        }
        let Some(path) = path.finish() else { return };
        if let Some(halo) = text.halo {
            self.ink(
                &path,
                halo,
                Some((text.halo_width() * self.scale) as f32),
                Transform::identity(),
            );
        }
        self.ink(&path, text.ink, None, Transform::identity());
    }

    /// Blends a picture over the strip, with bilinear sampling.
    fn blend(&mut self, picture: &Picture) {
        let ([low, high], width) = (picture.area, self.pixmap.width() as usize);
        // The picture's pixel before this one on an axis, and the weight of the next. 1.001 keeps that in range.
        let source_pixel = |axis: usize, pixel: usize| {
            let share = (self.corner[axis] + (pixel as f64 + 0.5) / self.scale - low[axis])
                / (high - low)[axis];
            let count = picture.size_px[axis] as usize;
            let place = (share * count as f64 - 0.5).clamp(0.0, count as f64 - 1.001);
            (0.0..1.0).contains(&share).then_some((place as usize, place.fract() as f32))
        };
        let columns: Vec<_> = (0..width).map(|x| source_pixel(0, x)).collect();
        let rows: Vec<_> = (0..self.pixmap.height() as usize).map(|y| source_pixel(1, y)).collect();
        let (stride, clip) = (picture.size_px[0] as usize, self.clip.as_ref().map(Mask::data));
        for (k, pixel) in self.pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let (Some((x, right)), Some((y, down))) = (columns[k % width], rows[k / width]) else {
                continue;
            };
            let [a, b, c, d] = [0, 1, stride, stride + 1].map(|step| {
                let ink = glam::Vec4::from(picture.pixels[y * stride + x + step].map(f32::from));
                ink.with_w(255.0) * (ink.w / 255.0)
            });
            let shown = clip.map_or(1.0, |mask| f32::from(mask[k]) / 255.0);
            let ink = a.lerp(b, right).lerp(c.lerp(d, right), down) * shown;
            let mixed = ink + glam::Vec4::from(pixel.map(f32::from)) * (1.0 - ink.w / 255.0);
            *pixel = (mixed + 0.5).to_array().map(|channel| channel as u8);
        }
    }
}
