//! A sheet as a PDF, on as many pages as it takes.

mod outline_fonts;
mod path;
mod subset_font;
mod text;

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use glam::DVec2;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;

use self::path::trace_path;
use self::text::Fonts;
use super::pdf_picture;
use super::zlib::deflated;
use crate::export::error::{ExportError, advance};
use crate::io::progress::Progress;
use crate::map::drawing::{Picture, Shape};
use crate::map::sheet::Poster;
use crate::map::symbols::symbol::Symbol;
use crate::map::text::line::Text;
use crate::value::colour::Rgba;

const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// How many pages are compressed in parallel.
const STREAMS_AT_ONCE: usize = 8;

/// The fonts, opacities, symbols and pictures that the pages share.
#[derive(Default)]
struct Resources {
    fonts: Fonts,
    opacities: BTreeSet<u8>,
    symbols: BTreeSet<Symbol>,
    pictures: Vec<Arc<Picture>>,
}

/// Rounds a point to a hundredth of a millimetre.
fn rounded(point: DVec2) -> [f32; 2] {
    point.to_array().map(|v| ((v * 100.0).round() / 100.0) as f32)
}

/// The drawing operators of one page or one symbol.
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

    /// Sets the colour and the opacity of both fills and strokes.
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
            let [x, y] = rounded(*point);
            if k == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    fn draw(&mut self, shape: &Shape) {
        match shape {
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
                let matrix = symbol
                    .matrix(*centre, *size, *turn_rad)
                    .map(|v| ((v * 1e4).round() / 1e4) as f32);
                self.content
                    .save_state()
                    .transform(matrix)
                    .x_object(Name(format!("s{}", symbol.number()).as_bytes()))
                    .restore_state();
            }
            Shape::Text(text) => self.write(text),
            Shape::Picture(picture) => {
                self.set_ink([0, 0, 0, 255]);
                let pictures = &mut self.resources.pictures;
                let number = pictures
                    .iter()
                    .position(|own| Arc::ptr_eq(own, picture))
                    .unwrap_or_else(|| {
                        pictures.push(Arc::clone(picture));
                        pictures.len() - 1
                    });
                let [low, high] = picture.area.map(|corner| corner.as_vec2());
                self.content
                    .save_state()
                    .transform([high.x - low.x, 0.0, 0.0, low.y - high.y, low.x, high.y])
                    .x_object(Name(format!("p{number}").as_bytes()))
                    .restore_state();
            }
            Shape::Clip(rings) => {
                self.content.save_state();
                self.trace(rings);
                self.content.clip_nonzero().end_path();
            }
            Shape::Layer(_) => {}
            Shape::EndClip => {
                self.content.restore_state();
                self.ink = None;
            }
        }
    }

    fn write(&mut self, text: &Text) {
        let coded = self.resources.fonts.encode(text);
        if let Some(halo) = text.halo {
            self.set_ink(halo);
            coded.stroke_halo(&mut self.content);
        }
        self.set_ink(text.ink);
        coded.fill(&mut self.content);
    }

    fn draw_symbol(&mut self, symbol: Symbol) {
        for stroke in symbol.strokes() {
            self.set_ink(stroke.ink);
            trace_path(&mut self.content, &stroke.path);
            match stroke.width {
                Some(width) => self.content.set_line_width(width).stroke(),
                None => self.content.fill_nonzero(),
            };
        }
    }
}

pub(crate) fn write(
    out: &mut dyn Write,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (mut pdf, mut next, mut resources) = (Pdf::new(), Ref::new(1), Resources::default());
    let [catalog, tree, info, shared] = [(); 4].map(|()| next.bump());
    let ([width, height], pages) =
        (poster.page_mm.to_array().map(|mm| mm as f32 * POINTS_PER_MM), poster.pages());
    let (mut page_ids, mut streams) = (Vec::new(), Vec::new());
    for page in &pages {
        // Drawing the sheet was the first nine tenths of the work.
        advance(progress, 9 * pages.len() + page_ids.len(), 10 * pages.len())?;
        let mut stream = ContentStream::new(&mut resources);
        stream.content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, height]);
        page.trim.shapes().iter().for_each(|shape| stream.draw(shape));
        let ([low, high], shift) = (page.area.map(|corner| corner.as_vec2()), page.shift.as_vec2());
        stream
            .content
            .transform([1.0, 0.0, 0.0, 1.0, shift.x, shift.y])
            .rect(low.x, low.y, high.x - low.x, high.y - low.y)
            .clip_nonzero()
            .end_path();
        page.drawing.within(page.area).for_each(|shape| stream.draw(&shape));
        let [id, contents] = [(); 2].map(|()| next.bump());
        streams.push((contents, stream.content.finish()));
        if streams.len() == STREAMS_AT_ONCE || page_ids.len() + 1 == pages.len() {
            let packed: Vec<_> =
                streams.par_drain(..).map(|(id, bytes)| (id, deflated(&bytes))).collect();
            for (id, bytes) in packed {
                pdf.stream(id, &bytes).filter(Filter::FlateDecode);
            }
        }
        pdf.page(id)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .pair(Name(b"Resources"), shared);
        page_ids.push(id);
    }

    let mut objects: Vec<(String, Ref)> = resources
        .symbols
        .clone()
        .into_iter()
        .map(|symbol| {
            let (id, mut stream) = (next.bump(), ContentStream::new(&mut resources));
            stream.draw_symbol(symbol);
            pdf.form_xobject(id, &deflated(&stream.content.finish()))
                .bbox(Rect::new(0.0, 0.0, 100.0, 100.0))
                .filter(Filter::FlateDecode)
                .pair(Name(b"Resources"), shared);
            (format!("s{}", symbol.number()), id)
        })
        .collect();
    for (number, picture) in resources.pictures.iter().enumerate() {
        objects.push((format!("p{number}"), pdf_picture::embed(&mut pdf, picture, &mut next)));
    }
    let fonts = resources.fonts.embed(&mut pdf, &mut next);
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
    lists.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    lists.x_objects().pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    lists.ext_g_states().pairs(opacities.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    drop(lists);
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    pdf.document_info(info).title(TextStr(&poster.title)).creator(TextStr("hexorb"));
    Ok(out.write_all(&pdf.finish())?)
}
