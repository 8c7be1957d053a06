//! Turns shapes into a PDF's drawing operators, and notes the resources that they use.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

use super::path::trace_path;
use super::text::Fonts;
use crate::map::drawing::{Picture, Shape};
use crate::map::symbols::symbol::Symbol;
use crate::map::text::line::Text;
use crate::value::colour::Rgba;

/// The fonts, opacities, symbols and pictures that the pages share.
#[derive(Default)]
pub(super) struct Resources {
    pub fonts: Fonts,
    pub opacities: BTreeSet<u8>,
    pub symbols: BTreeSet<Symbol>,
    pub pictures: Vec<Arc<Picture>>,
}

impl Resources {
    /// Starts with the pictures among some shapes, each listed once.
    pub fn with_pictures<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Self {
        let mut resources = Self::default();
        for shape in shapes {
            if let Shape::Picture(picture) = shape
                && resources.number_of(picture).is_none()
            {
                resources.pictures.push(Arc::clone(picture));
            }
        }
        resources
    }

    fn number_of(&self, picture: &Arc<Picture>) -> Option<usize> {
        self.pictures.iter().position(|listed| Arc::ptr_eq(listed, picture))
    }
}

/// Rounds a point to a hundredth of a millimetre.
fn rounded(point: DVec2) -> [f32; 2] {
    point.to_array().map(|v| ((v * 100.0).round() / 100.0) as f32)
}

/// The drawing operators of one page or one symbol.
pub(super) struct ContentStream<'a> {
    pub content: Content,
    resources: &'a mut Resources,
    ink: Option<Rgba>,
}

impl<'a> ContentStream<'a> {
    pub fn new(resources: &'a mut Resources) -> Self {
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

    pub fn draw(&mut self, shape: &Shape) {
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
                let number = self.resources.number_of(picture).expect("every picture is listed");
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

    pub fn draw_symbol(&mut self, symbol: Symbol) {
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
