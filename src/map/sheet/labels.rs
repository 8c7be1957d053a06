//! The label placer on paper: it places [`Text`], keeps it inside the map's outline, and draws it last.

use glam::DVec2;

use crate::map::drawing::Drawing;
use crate::map::labels::placer::{LabelPlacer, NameShape};
use crate::map::labels::positions::NamePosition;
use crate::map::symbols::place_mark::PlaceMark;
use crate::map::text::line::Text;
use crate::map::text::name_arc::NameArc;

/// The length on paper of a screen's point, for the gaps between labels.
pub(super) const POINT_MM: f64 = 0.2;
/// Symbols and hex numbers may stand between letters that are this far apart, in text sizes.
const MIN_OPEN_SPACING: f64 = 0.3;
/// The minimum distance from a name to the map's edge.
const EDGE_MARGIN_MM: f64 = 0.3;

/// The millimetres in one point of a mark. A badge is legible on paper at a smaller size than on a screen.
pub(super) fn mark_point_mm(mark: PlaceMark) -> f64 {
    0.235 * if matches!(mark, PlaceMark::Badge(_)) { 0.8 } else { 1.0 }
}

impl NameShape for Text {
    fn arc(&self) -> NameArc {
        self.arc
    }

    fn letter_rects(&self) -> Vec<[DVec2; 2]> {
        if self.spacing < MIN_OPEN_SPACING {
            return self.arc.boxes();
        }
        self.spans().map(|[left, right]| self.arc.box_between(left, right)).collect()
    }
}

/// A copy of `text` at each position, with `penalty` added to the position's own.
pub(super) fn text_at(text: &Text, positions: Vec<NamePosition>, penalty: f32) -> Vec<(Text, f32)> {
    let copy = |(arc, base): NamePosition| (Text { arc, ..text.clone() }, base + penalty);
    positions.into_iter().map(copy).collect()
}

pub(super) struct SheetLabels<'a> {
    pub placer: LabelPlacer,
    is_on_map: &'a dyn Fn(DVec2) -> bool,
    /// Whether a name may cover a position on the map. By default it may cover any.
    pub is_allowed: &'a dyn Fn(DVec2) -> bool,
    written: Vec<Text>,
}

impl<'a> SheetLabels<'a> {
    pub fn new(bounds: [DVec2; 2], is_on_map: &'a dyn Fn(DVec2) -> bool) -> Self {
        let placer = LabelPlacer::new(bounds, POINT_MM);
        Self { placer, is_on_map, is_allowed: &|_| true, written: Vec::new() }
    }

    /// Writes the best of several texts, each with its penalty. Returns its middle, or `None` if none has room.
    pub fn write_best(&mut self, texts: impl IntoIterator<Item = (Text, f32)>) -> Option<DVec2> {
        // The outline may have any shape, so a rectangle's top and bottom are sampled about every 2 mm.
        let fits = |[middle, size]: [DVec2; 2]| {
            let steps = (size.x / 2.0).ceil().clamp(1.0, 40.0);
            let xs = (0..=steps as u32).map(|k| f64::from(k) / steps - 0.5);
            xs.flat_map(|x| [DVec2::new(x, -0.5), DVec2::new(x, 0.5)]).all(|offset| {
                (self.is_on_map)(middle + offset * (size + 2.0 * EDGE_MARGIN_MM))
                    && (self.is_allowed)(middle + offset * size)
            })
        };
        let (_, text) = self.placer.place_name(texts, fits)?;
        self.written.push(text);
        self.written.last().map(|text| text.arc.middle)
    }

    /// Writes `text` at the best of `positions`. Returns its middle, or `None` if it has no room.
    pub fn write(&mut self, text: &Text, positions: Vec<NamePosition>) -> Option<DVec2> {
        self.write_best(text_at(text, positions, 0.0))
    }

    pub fn draw(self, canvas: &mut Drawing) {
        for text in self.written {
            canvas.write(text);
        }
    }
}
