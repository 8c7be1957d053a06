//! Finding room for marks and names. One that has none is left out, and never cut or overprinted.

use glam::DVec2;

use super::collider::LabelCollider;
use crate::map::drawing::Drawing;
use crate::map::text::line::Text;
use crate::map::text::name_arc::NameArc;
use crate::map::{Field, Grid, polyline};

/// About the length of a name.
const NAME_LENGTH: f64 = 12.0;
/// Between two names, and between a name and a mark.
const CLEARANCE: DVec2 = DVec2::new(1.1, 0.25);
/// The lines that a name had better not cross are noted on nodes this far apart, but on no more than so many.
const INK_STEP: f64 = 0.6;
const MOST_INK_NODES: f64 = 4e6;
/// What it counts against a position to lie on a hex's number, where a millimetre along a road is about 1.
const NUMBER_COST: f32 = 2.5;
/// From a mark, with what each counts against it.
const SIDES: [(f64, f64, f32); 8] = [
    (1.0, -0.55, 0.0),
    (1.0, 0.0, 0.2),
    (1.0, 0.55, 0.5),
    (-1.0, -0.55, 0.8),
    (-1.0, 0.0, 1.0),
    (-1.0, 0.55, 1.2),
    (0.0, -1.0, 1.0),
    (0.0, 1.0, 1.4),
];

pub(crate) struct Names<'a> {
    shows: &'a dyn Fn(DVec2) -> bool,
    /// Whether a name may lie on a place of the map.
    takes_names: Option<&'a dyn Fn(DVec2) -> bool>,
    marks: LabelCollider,
    names: LabelCollider,
    /// The same, with the gaps between spaced letters, in which a hex's number may stand but no other name.
    strips: LabelCollider,
    numbers: LabelCollider,
    ink: Field,
    written: Vec<Text>,
}

impl<'a> Names<'a> {
    /// `shows` says whether a place is on the map.
    pub fn new(bounds: [DVec2; 2], shows: &'a dyn Fn(DVec2) -> bool) -> Self {
        let step =
            INK_STEP.max(((bounds[1] - bounds[0]).element_product() / MOST_INK_NODES).sqrt());
        let [marks, names, strips, numbers] = [(); 4].map(|()| LabelCollider::new(NAME_LENGTH));
        let ink = Field::filled(Grid::over(bounds, step, 1), 0.0);
        Self { shows, takes_names: None, marks, names, strips, numbers, ink, written: Vec::new() }
    }

    /// Keeps all later names within a part of the map.
    pub fn keep_within(&mut self, is_inside: &'a dyn Fn(DVec2) -> bool) {
        self.takes_names = Some(is_inside);
    }

    /// Names keep off a line if they can, the more so the greater its weight.
    pub fn avoid(&mut self, line: &[DVec2], weight: f32) {
        for place in polyline::along(line, self.ink.grid.step) {
            let node = self.ink.grid.nearest(place);
            self.ink.values[node] = self.ink.values[node].max(weight);
        }
    }

    pub fn avoid_number(&mut self, number: &Text) {
        self.numbers.take(number.arc.middle, number.arc.size * DVec2::new(1.0, 0.7));
    }

    fn is_on_map(&self, [middle, size]: [DVec2; 2]) -> bool {
        let along = (size.x / 2.0).ceil().clamp(1.0, 40.0);
        let xs = (0..=along as u32).map(|k| f64::from(k) / along - 0.5);
        xs.flat_map(|x| [DVec2::new(x, -0.5), DVec2::new(x, 0.5)]).all(|way| {
            (self.shows)(middle + way * (size + 0.6))
                && self.takes_names.is_none_or(|takes| takes(middle + way * size))
        })
    }

    /// Whether nothing that has been placed is in a rectangle.
    pub fn is_clear(&self, middle: DVec2, size: DVec2) -> bool {
        self.marks.is_free(middle, size) && self.names.is_free(middle, size)
    }

    /// Returns whether it had room.
    pub fn take_mark(&mut self, place: DVec2, size: DVec2) -> bool {
        let has_room = self.marks.is_free(place, size);
        if has_room {
            self.marks.take(place, size);
        }
        has_room
    }

    fn boxes(text: &Text) -> Vec<[DVec2; 2]> {
        if text.spacing < 0.3 {
            return text.arc.boxes();
        }
        text.spans().map(|[left, right]| text.arc.box_between(left, right)).collect()
    }

    /// What counts against it where it is, or `None` if it has no room there.
    fn cost(&self, text: &Text) -> Option<f32> {
        let boxes = Self::boxes(text);
        let is_free = boxes.iter().all(|&[middle, size]| self.marks.is_free(middle, size + 0.1))
            && text
                .arc
                .boxes()
                .iter()
                .all(|&[middle, size]| self.strips.is_free(middle, size + CLEARANCE))
            && boxes.iter().all(|&rectangle| self.is_on_map(rectangle));
        is_free.then_some(())?;
        let cost = |&[middle, size]: &[DVec2; 2]| {
            let count = (size / self.ink.grid.step).round().max(DVec2::ONE);
            let nodes = (0..count.y as u32).flat_map(|y| (0..count.x as u32).map(move |x| (x, y)));
            let ink = nodes.map(|(x, y)| {
                self.ink.at(middle + ((DVec2::new(x.into(), y.into()) + 0.5) / count - 0.5) * size)
            });
            let numbers = self.numbers.overlapped(middle, size * DVec2::new(1.0, 0.8)).count();
            ink.sum::<f32>() * INK_STEP as f32 + NUMBER_COST * numbers as f32
        };
        Some(boxes.iter().map(cost).sum())
    }

    /// Writes the best of some candidates, each with what already counts against it. Returns its middle.
    pub fn write_best(
        &mut self,
        candidates: impl IntoIterator<Item = (Text, f32)>,
    ) -> Option<DVec2> {
        let mut best: Option<(Text, f32)> = None;
        for (text, own) in candidates {
            let is_better = |cost: &f32| best.as_ref().is_none_or(|(_, least)| cost < least);
            if let Some(cost) = Some(own)
                .filter(is_better)
                .and_then(|own| Some(own + self.cost(&text)?))
                .filter(is_better)
            {
                best = Some((text, cost));
            }
        }
        let (text, _) = best?;
        for [middle, size] in Self::boxes(&text) {
            self.names.take(middle, size);
        }
        for [middle, size] in text.arc.boxes() {
            self.strips.take(middle, size);
        }
        let middle = text.arc.middle;
        self.written.push(text);
        Some(middle)
    }

    /// Beside a mark, in the best of eight places.
    pub fn write_beside(&mut self, text: &Text, place: DVec2, radius: f64) -> Option<DVec2> {
        let reach = text.arc.size / 2.0 + radius + DVec2::new(0.3, 0.08);
        self.write_best(
            SIDES.map(|(x, y, cost)| {
                (text.clone().centred_on(place + DVec2::new(x, y) * reach), cost)
            }),
        )
    }

    /// On an arc or moved from it by one of `shifts`, which are in its own widths and heights.
    pub fn candidates_along(
        text: &Text,
        arc: NameArc,
        shifts: &[(f64, f64)],
        cost: f32,
    ) -> Vec<(Text, f32)> {
        let shifted = |&(along, down): &(f64, f64)| {
            let own = cost + (6.0 * along.abs() + 1.2 * down.abs()) as f32;
            (Text { arc: arc.shifted(DVec2::new(along, down)), ..text.clone() }, own)
        };
        shifts.iter().map(shifted).collect()
    }

    /// Moves a hex's number to the first of some places in which nothing covers it, and takes that room.
    pub fn settle_number(&mut self, number: Text, places: &[DVec2]) -> Text {
        // Digits have no tails.
        let size = number.arc.size * DVec2::new(1.0, 0.75);
        let covering = |place: &&DVec2| {
            2 * self.names.overlapped(**place, size).count()
                + self.marks.overlapped(**place, size).count()
        };
        let free = places.iter().find(|place| covering(place) == 0);
        let place = *free.or_else(|| places.iter().min_by_key(covering)).unwrap_or(&places[0]);
        self.names.take(place, size);
        number.centred_on(place)
    }

    pub fn draw(self, canvas: &mut Drawing) {
        for text in self.written {
            canvas.write(text);
        }
    }
}
