//! A list of shapes, in painting order.
//!
//! Consecutive fills or lines of one colour are merged into one shape, so that no hairline shows between
//! neighbours and a translucent colour does not darken where it overlaps itself.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use crate::map::canvas::FlatCanvas;
use crate::map::polyline;
use crate::map::symbols::symbol::Symbol;
use crate::map::text::font::Face;
use crate::map::text::line::MIN_TEXT_MM;
use crate::map::text::line::Text;
use crate::map::theme::paper;
use crate::value::colour::Rgba;

/// A closed regular polygon: its last point repeats its first.
pub(crate) fn ring(centre: DVec2, radius: f64, sides: u32) -> Vec<DVec2> {
    (0..=sides)
        .map(|k| centre + DVec2::from_angle(TAU * f64::from(k) / f64::from(sides)) * radius)
        .collect()
}

/// A raster image in a drawing.
pub(crate) struct Picture {
    /// The top left and bottom right corners, in millimetres.
    pub area: [DVec2; 2],
    pub size_px: [u32; 2],
    /// The pixels row by row, with straight (not premultiplied) alpha.
    pub pixels: Vec<Rgba>,
}

impl Picture {
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// Polygons filled by the non-zero rule: areas run clockwise, and holes anticlockwise.
    Fill {
        polygons: Vec<Vec<DVec2>>,
        ink: Rgba,
    },
    /// Polylines with round caps and joins, so a run of zero length is a disc.
    Line {
        runs: Vec<Vec<DVec2>>,
        width: f64,
        ink: Rgba,
    },
    Symbol {
        symbol: Symbol,
        centre: DVec2,
        size: f64,
        turn_rad: f64,
    },
    Text(Text),
    Picture(Arc<Picture>),
    /// Starts a named layer, for editors of vector files. It lasts until the next one starts.
    Layer(&'static str),
    /// Later shapes show only inside these polygons, until [`Shape::EndClip`]. Clips do not nest.
    Clip(Vec<Vec<DVec2>>),
    EndClip,
}

pub(crate) struct Drawing {
    shapes: Vec<Shape>,
    /// The smallest size that can be seen in the result, in millimetres.
    finest: f64,
    /// The position and the scale of the current unit. See [`Self::scaled`].
    origin: DVec2,
    scale: f64,
}

impl Drawing {
    pub fn new(finest: f64) -> Self {
        Self { shapes: Vec::new(), finest, origin: DVec2::ZERO, scale: 1.0 }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The shapes that may show in a rectangle, without their polygons and runs that lie outside it.
    pub fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = Shape> {
        let touches = move |points: &[DVec2], margin: f64| {
            let [min, max] = polyline::bounds(points);
            (max + margin).cmpge(low).all() && (min - margin).cmple(high).all()
        };
        let kept = move |runs: &[Vec<DVec2>], margin: f64| {
            Some(runs.iter().filter(|run| touches(run, margin)).cloned().collect::<Vec<_>>())
                .filter(|runs| !runs.is_empty())
        };
        self.shapes.iter().filter_map(move |shape| match shape {
            Shape::Fill { polygons, ink } => {
                Some(Shape::Fill { polygons: kept(polygons, 0.0)?, ink: *ink })
            }
            Shape::Line { runs, width, ink } => {
                Some(Shape::Line { runs: kept(runs, *width)?, width: *width, ink: *ink })
            }
            Shape::Symbol { centre, size, .. } => touches(&[*centre], *size).then(|| shape.clone()),
            Shape::Text(Text { arc, size, .. }) => {
                let reach =
                    if arc.is_level() { arc.size / 2.0 } else { DVec2::splat(arc.size.x / 2.0) };
                touches(&[arc.middle - reach, arc.middle + reach], size / 2.0)
                    .then(|| shape.clone())
            }
            Shape::Picture(picture) => touches(&picture.area, 0.0).then(|| shape.clone()),
            Shape::Layer(_) | Shape::Clip(_) | Shape::EndClip => Some(shape.clone()),
        })
    }

    /// Puts later shapes in a named layer. A drawing uses each name once.
    pub fn start_layer(&mut self, name: &'static str) {
        self.shapes.push(Shape::Layer(name));
    }

    /// Removes a layer and what is drawn in it. Its clips stay, since they may reach into other layers.
    pub fn remove_layer(&mut self, name: &str) {
        let mut is_inside = false;
        self.shapes.retain(|shape| {
            if let Shape::Layer(layer) = shape {
                is_inside = *layer == name;
            }
            !is_inside || matches!(shape, Shape::Clip(_) | Shape::EndClip)
        });
    }

    /// Lets `paint` draw in coordinates whose origin is at `origin` and whose unit is `scale` long.
    pub fn scaled(&mut self, origin: DVec2, scale: f64, paint: impl FnOnce(&mut Self)) {
        let outer = (self.origin, self.scale);
        (self.origin, self.scale) = (self.placed(origin), self.scale * scale);
        paint(self);
        (self.origin, self.scale) = outer;
    }

    fn placed(&self, point: DVec2) -> DVec2 {
        self.origin + point * self.scale
    }

    fn all_placed(&self, mut runs: Vec<Vec<DVec2>>, min_points: usize) -> Vec<Vec<DVec2>> {
        runs.retain(|run| run.len() >= min_points);
        for point in runs.iter_mut().flatten() {
            *point = self.placed(*point);
        }
        runs
    }

    /// Clips all that `paint` draws to the inside of some rings.
    pub fn clipped(&mut self, rings: Vec<Vec<DVec2>>, paint: impl FnOnce(&mut Self)) {
        self.shapes.push(Shape::Clip(self.all_placed(rings, 3)));
        paint(self);
        self.shapes.push(Shape::EndClip);
    }

    /// Fills rings that run clockwise. Rings that run anticlockwise are holes.
    pub fn area(&mut self, rings: Vec<Vec<DVec2>>, ink: Rgba) {
        let rings = self.all_placed(rings, 3);
        match self.shapes.last_mut() {
            _ if rings.is_empty() => {}
            Some(Shape::Fill { polygons, ink: last }) if *last == ink => polygons.extend(rings),
            _ => self.shapes.push(Shape::Fill { polygons: rings, ink }),
        }
    }

    pub fn lines(&mut self, lines: Vec<Vec<DVec2>>, width: f64, ink: Rgba) {
        let (lines, width) = (self.all_placed(lines, 2), width * self.scale);
        match self.shapes.last_mut() {
            _ if lines.is_empty() || ink[3] == 0 => {}
            Some(Shape::Line { runs, width: last_width, ink: last })
                if (*last, *last_width) == (ink, width) =>
            {
                runs.extend(lines)
            }
            _ => self.shapes.push(Shape::Line { runs: lines, width, ink }),
        }
    }

    pub fn write(&mut self, mut text: Text) {
        text.arc.middle = self.placed(text.arc.middle);
        text.arc.size *= self.scale;
        text.size *= self.scale;
        if !text.shaped.text.trim().is_empty() {
            self.shapes.push(Shape::Text(text));
        }
    }

    /// Adds a picture. The current unit does not apply to it.
    pub fn picture(&mut self, picture: impl Into<Arc<Picture>>) {
        self.shapes.push(Shape::Picture(picture.into()));
    }
}

impl FlatCanvas for Drawing {
    fn fill(&mut self, points: &[DVec2], ink: Rgba) {
        let mut polygon = points.to_vec();
        if polyline::signed_area(points) < 0.0 {
            polygon.reverse();
        }
        self.area(vec![polygon], ink);
    }

    fn line(&mut self, points: &[DVec2], width: f64, ink: Rgba) {
        self.lines(vec![points.to_vec()], width, ink);
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Rgba) {
        self.line(&[centre; 2], 2.0 * radius, ink);
    }

    fn symbol(&mut self, symbol: Symbol, centre: DVec2, size: f64, turn_rad: f64) {
        let (centre, size) = (self.placed(centre), size * self.scale);
        self.shapes.push(Shape::Symbol { symbol, centre, size, turn_rad });
    }

    fn text(&mut self, text: &str, centre: DVec2, size: f64, ink: Rgba, halo: Option<Rgba>) {
        let size = size.max(MIN_TEXT_MM / self.scale);
        let text = Text::new(&crate::map::text::line::shortened(text), Face::Upright, size, ink);
        self.write(Text {
            halo: halo.map(|halo| paper::faded(halo, paper::HALO[3])),
            ..text.centred_on(centre)
        });
    }

    fn finest(&self) -> f64 {
        self.finest / self.scale
    }
}
