//! The numbers in a sheet's hexes.

use glam::DVec2;

use crate::hex::{HexId, IdStyle};
use crate::map::drawing::Drawing;
use crate::map::labels::placer::LabelPlacer;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text};
use crate::map::theme::paper;

/// Every hex is numbered if the widest number is narrower than this.
const MAX_WIDTH_HEXES: f64 = 0.72;
/// In smaller hexes, only every nth column and row is numbered, where n is the first of these that leaves room.
const STRIDES: [i32; 7] = [2, 5, 10, 20, 50, 100, 200];
/// The positions that a number may move to: from -1 to 1 across its hex, and from 0 to 1 down it.
#[rustfmt::skip]
const OFFSETS: [(f64, f64); 17] = [
    (0.0, 0.0), (0.0, 0.14), (0.0, 0.28), (-0.6, 0.25), (0.6, 0.25), (0.0, 0.42), (-0.8, 0.38), (0.8, 0.38), (0.0, 0.56),
    (-1.0, 0.5), (1.0, 0.5), (0.0, 0.72), (-0.8, 0.62), (0.8, 0.62), (-0.6, 0.75), (0.6, 0.75), (0.0, 0.92),
];

/// How far the middle of a number is below the top of its hex, in font sizes.
pub(super) const DROP_EM: f64 = 0.55;

/// Sets a number at the top of each hex, given with its centre, and makes names avoid the numbers.
pub(super) fn typeset(
    hexes: impl Iterator<Item = (HexId, DVec2)>,
    style: IdStyle,
    hex_mm: f64,
    is_on_map: &dyn Fn(DVec2) -> bool,
    placer: &mut LabelPlacer,
) -> Vec<Text> {
    // The digits are 15% of the hex high, and grow more slowly in large hexes.
    let size = (0.15 * hex_mm).min(2.0 + 0.06 * hex_mm).max(MIN_TEXT_MM);
    let numbers = at_tops(hexes, style, hex_mm, size, is_on_map);
    for number in &numbers {
        placer.avoid_rect(number.arc.middle, number.arc.size * DVec2::new(1.0, 0.7));
    }
    numbers
}

/// A number of font size `size` at the top of each hex, given with its centre. Where hexes are too small for that, only
/// some have one, in their middles.
pub(super) fn at_tops(
    hexes: impl Iterator<Item = (HexId, DVec2)>,
    style: IdStyle,
    hex_mm: f64,
    size: f64,
    is_on_map: &dyn Fn(DVec2) -> bool,
) -> Vec<Text> {
    let hexes = Vec::from_iter(hexes);
    let widths = hexes.iter().map(|&(number, _)| size * Face::Upright.width(&style.text(number)));
    let widest = widths.fold(0.0, f64::max);
    let is_roomy = widest < MAX_WIDTH_HEXES * hex_mm;
    let sparse_stride =
        STRIDES.into_iter().find(|&stride| f64::from(stride) * hex_mm > 2.4 * widest);
    let stride = if is_roomy { 1 } else { sparse_stride.unwrap_or(i32::MAX) };
    let rise = DVec2::Y * if is_roomy { 0.5 * hex_mm - DROP_EM * size } else { 0.0 };
    let shown = hexes
        .into_iter()
        .filter(|(number, _)| number.column % stride == 0 && number.row % stride == 0);
    let texts = shown.map(|(number, centre)| {
        Text::new(&style.text(number), Face::Upright, size, paper::faded(paper::NUMBER, 170))
            .centred_on(centre - rise)
    });
    let has_room = |text: &Text| {
        is_roomy || [-0.5, 0.5].iter().all(|end| is_on_map(text.arc.middle + text.arc.size * *end))
    };
    texts.filter(has_room).collect()
}

/// Draws the numbers. One that a name or a mark would cover moves within its hex, and on busy ground has a halo.
pub(super) fn draw(
    canvas: &mut Drawing,
    numbers: Vec<Text>,
    hex_mm: f64,
    placer: &mut LabelPlacer,
    is_busy: impl Fn(DVec2) -> bool,
) {
    for number in numbers {
        let (top, size) = (number.arc.middle, number.arc.size);
        let room =
            DVec2::new(0.56 * hex_mm - 0.66 * size.x, hex_mm - 1.25 * size.y).max(DVec2::ZERO);
        let places = OFFSETS.map(|offset| top + DVec2::from(offset) * room);
        let is_roomy = size.x < MAX_WIDTH_HEXES * hex_mm;
        if is_roomy || placer.is_clear(top, size) {
            let places = if is_roomy { &places[..] } else { &places[..1] };
            // Digits have no descenders.
            let middle = placer.place_least_covered(places, size * DVec2::new(1.0, 0.75));
            let halo = is_busy(middle).then_some(paper::faded(paper::HALO, 160));
            canvas.write(Text { halo, ..number.centred_on(middle) });
        }
    }
}
