//! A sheet as a PDF, on as many pages as it takes.

use std::collections::BTreeSet;

use glam::DVec2;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, Node, Paint};

use super::pdf_font::FontSubset;
use super::zlib::deflated;
use crate::export::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::print::{Poster, Shape};
use crate::style::flat::Rgba;
use crate::style::symbols::Symbol;

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// What the pages share.
#[derive(Default)]
struct Resources {
    letters: FontSubset,
    opacities: BTreeSet<u8>,
    symbols: BTreeSet<Symbol>,
}

/// One page or symbol.
struct ContentStream<'a> {
    content: Content,
    resources: &'a mut Resources,
    ink: Option<Rgba>,
}

impl<'a> ContentStream<'a> {
    fn new(resources: &'a mut Resources) -> Self {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        Self { content, resources, ink: None }
    }

    /// For filling and for stroking.
    fn set_ink(&mut self, ink: Rgba) {
        if self.ink.replace(ink) != Some(ink) {
            let [red, green, blue, _] = ink.map(|channel| f32::from(channel) / 255.0);
            self.resources.opacities.insert(ink[3]);
            self.content
                .set_fill_rgb(red, green, blue)
                .set_stroke_rgb(red, green, blue)
                .set_parameters(Name(format!("o{}", ink[3]).as_bytes()));
        }
    }

    fn trace(&mut self, runs: &[Vec<DVec2>]) {
        for (k, point) in runs.iter().flat_map(|run| run.iter().enumerate()) {
            let [x, y] = point.to_array().map(|v| ((v * 100.0).round() / 100.0) as f32);
            if k == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    fn mark(&mut self, mark: &Shape) {
        match mark {
            Shape::Fill { polygons, ink } => {
                self.set_ink(*ink);
                self.trace(polygons);
                self.content.fill_nonzero();
            }
            Shape::Line { runs, width, ink } => {
                self.set_ink(*ink);
                self.content.set_line_width(*width as f32);
                self.trace(runs);
                self.content.stroke();
            }
            Shape::Symbol { symbol, centre, size, turn_rad } => {
                self.resources.symbols.insert(*symbol);
                let matrix = symbol.matrix(*centre, *size, *turn_rad).map(|v| v as f32);
                self.content
                    .save_state()
                    .transform(matrix)
                    .x_object(Name(format!("s{}", symbol.number()).as_bytes()))
                    .restore_state();
            }
            Shape::Text { text, start, size, ink } => {
                self.set_ink(*ink);
                let codes = self.resources.letters.encode(text);
                self.content.begin_text().set_font(Name(b"f"), *size as f32);
                self.content
                    .set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x as f32, start.y as f32])
                    .show(Str(&codes))
                    .end_text();
            }
        }
    }

    /// A symbol's shapes, which are paths in plain colours.
    fn group(&mut self, group: &Group, opacity: f32) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, opacity * inner.opacity().get()),
                Node::Path(path) => {
                    let fill = path.fill().map(|fill| (fill.paint(), fill.opacity().get(), None));
                    let stroke = path.stroke().map(|stroke| {
                        (stroke.paint(), stroke.opacity().get(), Some(stroke.width().get()))
                    });
                    for (paint, own, width) in fill.into_iter().chain(stroke) {
                        let Paint::Color(colour) = paint else { continue };
                        self.set_ink([
                            colour.red,
                            colour.green,
                            colour.blue,
                            (255.0 * opacity * own).round() as u8,
                        ]);
                        let place = path.abs_transform();
                        self.content
                            .save_state()
                            .transform([place.sx, place.ky, place.kx, place.sy, place.tx, place.ty])
                            .set_line_width(width.unwrap_or(0.0));
                        self.segments(path.data().segments());
                        if width.is_some() {
                            self.content.stroke()
                        } else {
                            self.content.fill_nonzero()
                        }
                        .restore_state();
                    }
                }
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }

    fn segments(&mut self, segments: impl Iterator<Item = PathSegment>) {
        let mut at = Point::zero();
        for segment in segments {
            let (content, pulled) =
                (&mut self.content, |end: f32, pull: f32| (end + 2.0 * pull) / 3.0);
            at = match segment {
                PathSegment::MoveTo(to) => (content.move_to(to.x, to.y), to).1,
                PathSegment::LineTo(to) => (content.line_to(to.x, to.y), to).1,
                PathSegment::QuadTo(pull, to) => {
                    (
                        content.cubic_to(
                            pulled(at.x, pull.x),
                            pulled(at.y, pull.y),
                            pulled(to.x, pull.x),
                            pulled(to.y, pull.y),
                            to.x,
                            to.y,
                        ),
                        to,
                    )
                        .1
                }
                PathSegment::CubicTo(first, second, to) => {
                    (content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y), to).1
                }
                PathSegment::Close => (content.close_path(), at).1,
            };
        }
    }
}

pub(crate) fn write(
    file: &mut AtomicFile,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (mut pdf, mut next, mut resources) = (Pdf::new(), Ref::new(1), Resources::default());
    let [catalog, tree, info, font, shared] = [(); 5].map(|()| next.bump());
    let ([width, height], pages) =
        (poster.page_mm.to_array().map(|mm| mm as f32 * POINTS_PER_MM), poster.pages());
    let mut page_ids = Vec::new();
    for page in &pages {
        advance(progress, page_ids.len(), pages.len())?;
        let mut stream = ContentStream::new(&mut resources);
        stream.content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, height]);
        page.trim.shapes().iter().for_each(|mark| stream.mark(mark));
        let ([low, high], shift) = (page.area.map(|corner| corner.as_vec2()), page.shift.as_vec2());
        stream
            .content
            .transform([1.0, 0.0, 0.0, 1.0, shift.x, shift.y])
            .rect(low.x, low.y, high.x - low.x, high.y - low.y)
            .clip_nonzero()
            .end_path();
        poster.drawing.within(page.area).for_each(|mark| stream.mark(&mark));
        let [id, contents] = [(); 2].map(|()| next.bump());
        pdf.stream(contents, &deflated(&stream.content.finish())).filter(Filter::FlateDecode);
        pdf.page(id)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .pair(Name(b"Resources"), shared);
        page_ids.push(id);
    }

    let symbols: Vec<(String, Ref)> = resources
        .symbols
        .clone()
        .into_iter()
        .map(|symbol| {
            let (id, mut stream) = (next.bump(), ContentStream::new(&mut resources));
            stream.group(symbol.tree().root(), 1.0);
            pdf.form_xobject(id, &deflated(&stream.content.finish()))
                .bbox(Rect::new(0.0, 0.0, 100.0, 100.0))
                .filter(Filter::FlateDecode)
                .pair(Name(b"Resources"), shared);
            (format!("s{}", symbol.number()), id)
        })
        .collect();
    let opacities: Vec<(String, Ref)> = resources
        .opacities
        .iter()
        .map(|&alpha| {
            let id = next.bump();
            pdf.ext_graphics(id)
                .non_stroking_alpha(f32::from(alpha) / 255.0)
                .stroking_alpha(f32::from(alpha) / 255.0);
            (format!("o{alpha}"), id)
        })
        .collect();
    let mut lists: pdf_writer::writers::Resources<'_> = pdf.indirect(shared).start();
    lists.fonts().pair(Name(b"f"), font);
    lists.x_objects().pairs(symbols.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    lists.ext_g_states().pairs(opacities.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    drop(lists);
    resources.letters.embed(&mut pdf, font, &mut next);
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&poster.title)).creator(TextStr("hexorb"));
    Ok(file.write(&pdf.finish())?)
}
