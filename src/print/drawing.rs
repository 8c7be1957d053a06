//! A list of shapes. Fills or lines of one ink that follow each other become one shape, so that no
//! hairline shows between neighbours and a thin ink does not darken where it overlaps.

use glam::DVec2;

use crate::style::flat::{FlatCanvas, Rgba};
use crate::style::symbols::Symbol;
use crate::style::{font, paper};

#[derive(Clone)]
pub(crate) enum Shape {
    /// All the polygons wind the same way.
    Fill {
        polygons: Vec<Vec<DVec2>>,
        ink: Rgba,
    },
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
    /// It starts on its baseline.
    Text {
        text: String,
        start: DVec2,
        size: f64,
        ink: Rgba,
    },
}

impl Shape {
    pub fn symbol(&self) -> Option<Symbol> {
        if let Self::Symbol { symbol, .. } = self { Some(*symbol) } else { None }
    }
}

pub(crate) struct Drawing {
    shapes: Vec<Shape>,
    /// The smallest size that shows.
    finest: f64,
    origin: DVec2,
    scale: f64,
}

pub(super) fn rectangle(low: DVec2, high: DVec2) -> [DVec2; 5] {
    [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y), low]
}

impl Drawing {
    pub fn new(finest: f64) -> Self {
        Self { shapes: Vec::new(), finest, origin: DVec2::ZERO, scale: 1.0 }
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Whatever of the shapes may show in an area.
    pub fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = Shape> {
        let touches = move |points: &[DVec2], margin: f64| {
            let (least, most) =
                points.iter().fold((DVec2::MAX, DVec2::MIN), |(least, most), &point| {
                    (least.min(point), most.max(point))
                });
            (most + margin).cmpge(low).all() && (least - margin).cmple(high).all()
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
            Shape::Text { text, start, size, .. } => {
                touches(&[*start, start + DVec2::X * size * font::width(text)], *size)
                    .then(|| shape.clone())
            }
        })
    }

    /// Lets `paint` draw in a unit of its own.
    pub(super) fn scaled(&mut self, origin: DVec2, scale: f64, paint: impl FnOnce(&mut Self)) {
        self.origin = origin;
        self.scale = scale;
        paint(self);
        self.origin = DVec2::ZERO;
        self.scale = 1.0;
    }

    fn placed(&self, points: &[DVec2]) -> Vec<DVec2> {
        points.iter().map(|point| self.origin + point * self.scale).collect()
    }

    /// One line of text from the middle of its left end.
    pub(super) fn text_from(&mut self, text: &str, left: DVec2, size: f64, ink: Rgba) {
        let text = text.replace(char::is_control, " ");
        let start = self.origin + (left + DVec2::Y * 0.35 * size) * self.scale;
        if !text.trim().is_empty() {
            self.shapes.push(Shape::Text { text, start, size: size * self.scale, ink });
        }
    }
}

impl FlatCanvas for Drawing {
    fn fill(&mut self, points: &[DVec2], ink: Rgba) {
        // The screen's dark background around a map is white on paper.
        let mut polygon = self.placed(points);
        let ink = if ink == paper::TABLE { [255; 4] } else { ink };
        if points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(from, to)| from.perp_dot(*to))
            .sum::<f64>()
            < 0.0
        {
            polygon.reverse();
        }
        match self.shapes.last_mut() {
            _ if points.len() < 3 => {}
            Some(Shape::Fill { polygons, ink: last }) if *last == ink => polygons.push(polygon),
            _ => self.shapes.push(Shape::Fill { polygons: vec![polygon], ink }),
        }
    }

    fn line(&mut self, points: &[DVec2], width: f64, ink: Rgba) {
        let run = self.placed(points);
        let width = width * self.scale;
        match self.shapes.last_mut() {
            _ if points.len() < 2 => {}
            Some(Shape::Line { runs, width: last_width, ink: last })
                if (*last, *last_width) == (ink, width) =>
            {
                runs.push(run)
            }
            _ => self.shapes.push(Shape::Line { runs: vec![run], width, ink }),
        }
    }

    /// A line of no length, whose round ends make the disc.
    fn disc(&mut self, centre: DVec2, radius: f64, ink: Rgba) {
        self.line(&[centre; 2], 2.0 * radius, ink);
    }

    fn symbol(&mut self, symbol: Symbol, centre: DVec2, size: f64, turn_rad: f64) {
        self.shapes.push(Shape::Symbol {
            symbol,
            centre: self.origin + centre * self.scale,
            size: size * self.scale,
            turn_rad,
        });
    }

    fn text(&mut self, text: &str, centre: DVec2, size: f64, ink: Rgba, halo: Option<Rgba>) {
        let half = DVec2::X * size * font::width(text) / 2.0;
        if let Some(halo) = halo {
            let inset = half - DVec2::X * (0.25 * size).min(half.x);
            self.line(&[centre - inset, centre + inset], 1.25 * size, halo);
        }
        self.text_from(text, centre - half, size, ink);
    }

    fn finest(&self) -> f64 {
        self.finest / self.scale
    }
}
