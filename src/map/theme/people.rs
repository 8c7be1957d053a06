//! How places, roads and borders look, in each style.

use super::colouring::realm_colour;
use super::look::Style;
use super::paper;
use crate::map::features::{LineKind, MapLabel};
use crate::map::text::font::Face;
use crate::map::text::lettering::Lettering;
use crate::people::{DrawnKind, PlaceKind, RoadKind};
use crate::value::colour::{Rgba, mixed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    Solid,
    Dashed,
    /// A tint that lies on the left of the line, and fades away from it.
    Band,
}

pub(crate) struct LineStyle {
    pub ink: Rgba,
    /// The colour of the border along both edges of the line.
    pub casing: Rgba,
    /// The width in points at the scale where the line first shows.
    pub width: f32,
    /// The width on the ground, which is drawn once it is the wider.
    pub true_width_m: f32,
    pub pattern: Pattern,
}

pub(crate) fn river_ink(style: Style) -> Rgba {
    if style == Style::Paper { paper::RIVER } else { paper::opaque(super::natural::RIVER) }
}

pub(crate) fn line_style(kind: LineKind, style: Style) -> LineStyle {
    use {LineKind::*, Pattern::*, RoadKind::*};
    let by_style =
        |natural: Rgba, on_paper: Rgba| if style == Style::Paper { on_paper } else { natural };
    let casing = by_style([52, 38, 24, 120], [250, 244, 224, 170]);
    let (ink, casing, width, true_width_m, pattern) = match kind {
        Way(Highway) => {
            (by_style([250, 222, 160, 255], [150, 48, 30, 255]), casing, 1.5, 9.0, Solid)
        }
        Way(Road) => (by_style([234, 214, 172, 255], [156, 76, 44, 255]), casing, 1.1, 7.0, Solid),
        Way(Track) => {
            let casing = by_style([52, 38, 24, 80], [250, 244, 224, 150]);
            (by_style([226, 208, 166, 255], [132, 84, 52, 255]), casing, 0.8, 4.5, Solid)
        }
        Street => (by_style([206, 192, 162, 255], [250, 244, 224, 255]), [0; 4], 0.5, 5.5, Solid),
        Way(Ferry) => {
            (by_style([240, 228, 196, 230], [156, 76, 44, 255]), [0; 4], 0.95, 0.0, Dashed)
        }
        Way(Lane) => {
            (by_style([190, 222, 240, 130], [58, 108, 150, 170]), [0; 4], 0.8, 0.0, Dashed)
        }
        Border => (by_style([58, 22, 44, 235], [84, 40, 66, 235]), [0; 4], 1.0, 0.0, Dashed),
        Drawn(DrawnKind::Road) => return LineStyle { width: 1.15, ..line_style(Way(Road), style) },
        Drawn(DrawnKind::Trail) => {
            return LineStyle { width: 0.9, pattern: Dashed, ..line_style(Way(Track), style) };
        }
        Drawn(DrawnKind::Border) => return LineStyle { width: 1.1, ..line_style(Border, style) },
        Drawn(DrawnKind::River) => (river_ink(style), [0; 4], 1.35, 45.0, Solid),
        LineKind::Band(realm) => {
            let [red, green, blue] = mixed(realm_colour(realm), [255, 120, 190], 0.55);
            ([red, green, blue, 190], [0; 4], 3.6, 0.0, Pattern::Band)
        }
    };
    LineStyle { ink, casing, width, true_width_m, pattern }
}

/// What decides how a name is lettered.
#[derive(Clone, Copy)]
pub(crate) struct NameKind {
    pub kind: PlaceKind,
    /// Whether this is an area large enough for its name to run through it.
    pub is_wide: bool,
    pub secret: bool,
    pub in_water: bool,
}

impl NameKind {
    pub fn of(label: &MapLabel) -> Self {
        let MapLabel { kind, secret, in_water, .. } = *label;
        Self { kind, is_wide: label.spine.is_some(), secret, in_water }
    }

    /// For a marker or a site. A marker that is only a name has no kind, and is lettered as an island.
    pub fn of_point(kind: Option<PlaceKind>, secret: bool) -> Self {
        Self { kind: kind.unwrap_or(PlaceKind::Island), is_wide: true, secret, in_water: false }
    }

    pub fn lettering(self, style: Style) -> Lettering {
        use {Face::*, PlaceKind::*};
        let (face, size, spacing, capitals) = match self.kind {
            Continent => (Upright, 22.0, 0.42, true),
            Ocean => (Italic, 19.0, 0.26, false),
            Realm => (Bold, 14.5, 0.24, true),
            Sea => (Italic, 16.0, 0.16, false),
            Road => (Italic, 13.0, 0.1, false),
            Border => (Upright, 12.0, 0.2, true),
            // Thin letters are lost over rock and snow.
            Range if style == Style::Natural => (Bold, 13.0, 0.22, true),
            Range => (Upright, 13.0, 0.26, true),
            Desert | Forest | Marsh if self.is_wide => (Italic, 15.0, 0.16, false),
            Island if self.is_wide => (Upright, 14.0, 0.12, false),
            Gulf | Lake | River => (Italic, 14.5, 0.06, false),
            Capital => (Bold, 15.5, 0.05, true),
            City => (Bold, 16.0, 0.01, false),
            Town => (Upright, 15.5, 0.01, false),
            Village => (Upright, 12.5, 0.01, false),
            // Pale italics need more room than dark ones, or their halos fill the gaps between the strokes.
            _ if style == Style::Natural => (Italic, 14.5, 0.04, false),
            _ => (Italic, 13.0, 0.02, false),
        };
        let [natural, on_paper]: [Rgba; 2] = match self.kind {
            _ if self.secret => [[255, 160, 144, 255], paper::ARMIES[1]],
            _ if self.in_water => [[255, 206, 110, 255], [176, 96, 0, 255]],
            kind if kind.is_water() => [[210, 238, 255, 255], paper::WATER_NAME],
            Road => [[250, 228, 176, 255], [128, 60, 34, 255]],
            Realm | Border => [[255, 226, 164, 255], [112, 44, 70, 255]],
            Range | Desert | Continent | Peak | Pass => [[255, 248, 232, 255], [88, 56, 30, 255]],
            Forest | Marsh => [[222, 240, 196, 255], [40, 78, 40, 255]],
            _ => [[255, 253, 246, 255], paper::TEXT],
        };
        let (ink, halo) = match (style, self.kind.is_water()) {
            (Style::Natural, false) => (natural, [24, 24, 16, 245]),
            (Style::Natural, true) => (natural, [10, 36, 72, 225]),
            (Style::Paper, true) if self.kind != River => (on_paper, [214, 232, 238, 150]),
            (Style::Paper, _) => (on_paper, paper::HALO),
        };
        Lettering { face, size, spacing, capitals, ink, halo }
    }
}
