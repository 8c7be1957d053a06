//! The point symbols of settlements, sites, peaks and passes. Sizes are in points, with y down.

use glam::DVec2;

use super::symbol::Symbol;
use crate::people::PlaceKind;
use crate::value::colour::Rgba;

/// The colours of a mark's outline, of its fill, and of the disc inside a city.
pub(crate) const MARK_INKS: [Rgba; 3] =
    [[44, 30, 24, 255], [252, 246, 226, 255], [164, 52, 34, 255]];
const OUTLINE_WIDTH: f64 = 1.1;

#[derive(Clone, Copy)]
pub(crate) enum PlaceMark {
    /// A settlement. A city has one inner disc, and a capital two.
    Disc {
        radius: f64,
        inner_discs: usize,
    },
    /// A site that has a drawing, such as a castle or a cave.
    Badge(Symbol),
    Peak,
    Pass,
    /// Nothing is drawn: a crossing is plain from its road and its river, and an area is not a point.
    None,
}

/// One shape of a [`PlaceMark`], around the origin.
pub(crate) enum MarkPart {
    Disc { radius: f64, ink: Rgba },
    Line { points: [DVec2; 4], width: f64, ink: Rgba },
    Fill { points: [DVec2; 4], ink: Rgba },
    Symbol { symbol: Symbol, side: f64 },
}

impl PlaceMark {
    pub fn of(kind: PlaceKind) -> Self {
        match kind {
            PlaceKind::Capital => Self::Disc { radius: 6.1, inner_discs: 2 },
            PlaceKind::City => Self::Disc { radius: 4.9, inner_discs: 1 },
            PlaceKind::Town => Self::Disc { radius: 3.8, inner_discs: 0 },
            PlaceKind::Village => Self::Disc { radius: 2.7, inner_discs: 0 },
            PlaceKind::Peak => Self::Peak,
            PlaceKind::Pass => Self::Pass,
            kind if kind.is_site() => Symbol::of(kind.name(), 0).map_or(Self::None, Self::Badge),
            _ => Self::None,
        }
    }

    /// The radius of the room that the mark takes, with its outline.
    pub fn radius(self) -> f64 {
        match self {
            Self::Disc { radius, .. } => radius,
            Self::Badge(_) => 8.1,
            Self::Peak | Self::Pass => 5.0,
            Self::None => 2.5,
        }
    }

    /// The mark's shapes, from the bottom up.
    pub fn parts(self) -> Vec<MarkPart> {
        let [dark, pale, red] = MARK_INKS;
        let line = |points, width, ink| MarkPart::Line { points, width, ink };
        match self {
            Self::Disc { radius, inner_discs } => {
                let fill = radius - OUTLINE_WIDTH;
                let core = fill * if inner_discs == 1 { 0.62 } else { 0.74 };
                let discs = [(radius, dark), (fill, pale), (core, red), (0.25 * fill, pale)];
                let discs = discs.into_iter().take(2 + inner_discs);
                discs.map(|(radius, ink)| MarkPart::Disc { radius, ink }).collect()
            }
            Self::Badge(symbol) => vec![MarkPart::Symbol { symbol, side: 15.75 }],
            Self::Peak => {
                let points = [(0.0, -3.5), (3.5, 2.6), (-3.5, 2.6), (0.0, -3.5)].map(DVec2::from);
                // A fill has hard edges on a screen, so a line smooths them.
                let fill = MarkPart::Fill { points, ink: dark };
                vec![line(points, 2.4, pale), fill, line(points, 0.9, dark)]
            }
            Self::Pass => {
                let right = [(4.3, -4.1), (2.3, -1.7), (2.3, 1.7), (4.3, 4.1)].map(DVec2::from);
                let sides = [right, right.map(|point| -point)];
                let strokes = [(2.9, pale), (1.25, dark)]
                    .map(|(width, ink)| sides.map(|side| line(side, width, ink)));
                strokes.into_iter().flatten().collect()
            }
            Self::None => Vec::new(),
        }
    }
}
