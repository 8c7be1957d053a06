//! One line of text on paper, straight or curved, and fitting text to a width.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use unicode_bidi::{Direction, get_base_direction};
use unicode_segmentation::UnicodeSegmentation;

use super::font::{ASCENT, DESCENT, Face};
use super::name_arc::NameArc;
use super::shaping::{Cluster, ShapedText, advance_of};
use crate::value::colour::Rgba;

/// The smallest font size that is printed: five points, with a margin for rounding.
pub(crate) const MIN_TEXT_MM: f64 = 5.0 * 25.4 / 72.0 + 0.006;
/// The letter-spacing, in ems, from which a PDF reader takes each letter for a word.
const WORD_BREAKING_SPACING: f64 = 0.07;

/// A shaped line of text with its size, colour and position.
#[derive(Clone)]
pub(crate) struct Text {
    pub shaped: Arc<ShapedText>,
    /// The font size, in the drawing's unit.
    pub size: f64,
    /// The letter-spacing, in ems.
    pub spacing: f64,
    pub ink: Rgba,
    pub halo: Option<Rgba>,
    pub arc: NameArc,
}

impl Text {
    /// A horizontal line, centred on the origin.
    pub fn new(text: &str, face: Face, size: f64, ink: Rgba) -> Self {
        let shaped = Arc::new(ShapedText::new(text, face));
        let arc = NameArc::level(DVec2::ZERO, DVec2::ZERO);
        Self { shaped, size, spacing: 0.0, ink, halo: None, arc }.spaced(0.0)
    }

    /// A line that fits a width: shrunk as far as `min_size`, and then cut short with an ellipsis.
    pub fn fitted(
        text: &str,
        face: Face,
        [size, min_size]: [f64; 2],
        width: f64,
        ink: Rgba,
    ) -> Self {
        let shaped = ShapedText::new(text, face);
        let size = size.min(width / shaped.width(0.0)).max(min_size);
        if shaped.width(0.0) * size <= width + 1e-9 {
            return Self::new(text, face, size, ink);
        }
        let end = Ruler::new(&shaped).fitting_end(0, width / size - face.width("…"));
        Self::new(&format!("{}…", shaped.text[..end].trim_end()), face, size, ink)
    }

    /// Sets the letter-spacing, in ems.
    pub fn spaced(mut self, spacing: f64) -> Self {
        self.spacing = spacing;
        self.arc.size = DVec2::new(self.shaped.width(spacing), ASCENT + DESCENT) * self.size;
        self
    }

    pub fn width(&self) -> f64 {
        self.arc.size.x
    }

    pub fn centred_on(mut self, middle: DVec2) -> Self {
        self.arc.middle = middle;
        self
    }

    /// Moves a horizontal line so that the middle of its left edge is at `left`.
    pub fn starting_at(self, left: DVec2) -> Self {
        let middle = left + DVec2::X * self.width() / 2.0;
        self.centred_on(middle)
    }

    /// Whether the line is horizontal, with its letters close enough for a PDF reader to find its words.
    pub fn is_plainly_set(&self) -> bool {
        self.arc.is_level() && self.spacing < WORD_BREAKING_SPACING
    }

    /// The width of the stroke around the glyphs that makes the halo, in millimetres.
    pub fn halo_width(&self) -> f64 {
        0.32 + 0.07 * self.size.min(6.0)
    }

    /// Each of [`ShapedText::segments`], with its two ends in line widths from the line's middle.
    fn segments(&self) -> impl Iterator<Item = (&[Cluster], [f64; 2])> {
        let (mut left, widths_per_em) = (-0.5, self.size / self.width().max(1e-9));
        self.shaped.segments().map(move |segment| {
            let span = [left, left + advance_of(segment) * widths_per_em];
            left = span[1] + self.spacing * widths_per_em;
            (segment, span)
        })
    }

    /// The two ends of each letter or joined word, in line widths from the line's middle. Spaces are left out.
    pub fn spans(&self) -> impl Iterator<Item = [f64; 2]> {
        let is_space =
            |segment: &[Cluster]| self.shaped.text[segment[0].bytes.clone()].trim().is_empty();
        self.segments().filter(move |(segment, _)| !is_space(segment)).map(|(_, span)| span)
    }

    /// Each cluster from left to right, with the transform from its own ems to the drawing.
    pub fn placed_clusters(&self) -> impl Iterator<Item = (&Cluster, DAffine2)> {
        self.segments().flat_map(move |(segment, [left, right])| {
            let middle = left.midpoint(right);
            let baseline = self.arc.at(middle, ASCENT / (ASCENT + DESCENT) - 0.5);
            let scale = DVec2::splat(self.size);
            let frame =
                DAffine2::from_scale_angle_translation(scale, self.arc.angle_at(middle), baseline);
            let mut x = -advance_of(segment) / 2.0;
            segment.iter().map(move |cluster| {
                let transform = frame * DAffine2::from_translation(DVec2::X * x);
                x += cluster.advance;
                (cluster, transform)
            })
        })
    }
}

/// A name, cut short with an ellipsis if it is too long for a map.
pub(crate) fn shortened(name: &str) -> String {
    const MAX_GRAPHEMES: usize = 60;
    let end = name.grapheme_indices(true).nth(MAX_GRAPHEMES);
    end.map_or_else(|| name.to_owned(), |(end, _)| format!("{}…", &name[..end]))
}

/// For each cluster of a text in reading order: the byte at which it ends, and the width in ems up to there.
struct Ruler(Vec<(usize, f64)>);

impl Ruler {
    fn new(shaped: &ShapedText) -> Self {
        let mut ends: Vec<_> =
            shaped.clusters.iter().map(|cluster| (cluster.bytes.end, cluster.advance)).collect();
        ends.sort_by_key(|&(end, _)| end);
        for k in 1..ends.len() {
            ends[k].1 += ends[k - 1].1;
        }
        Self(ends)
    }

    /// The end of the longest stretch from byte `start` that fits in `width` ems. It has at least one cluster.
    fn fitting_end(&self, start: usize, width: f64) -> usize {
        let (before, rest) = self.0.split_at(self.0.partition_point(|&(end, _)| end <= start));
        let limit = before.last().map_or(0.0, |&(_, used)| used) + width;
        let count = rest.iter().take_while(|&&(_, used)| used <= limit + 1e-9).count();
        rest.get(count.max(1) - 1).map_or(start, |&(end, _)| end)
    }
}

/// Breaks text into lines no wider than `width` ems. Line breaks are kept, and a word that is too long is split.
///
/// A line that would take another direction than its paragraph starts with an invisible direction mark.
pub(crate) fn wrapped(text: &str, face: Face, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let words = paragraph.split(|character: char| character == ' ' || character.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let shaped = ShapedText::new(&words.join(" "), face);
        let (ruler, text, mut start) = (Ruler::new(&shaped), &shaped.text, 0);
        lines.extend(text.is_empty().then(String::new));
        while let limit = ruler.fitting_end(start, width)
            && limit > start
        {
            let ends_a_word = limit == text.len() || text[limit..].starts_with(' ');
            let last_space = text[start..limit].rfind(' ').filter(|_| !ends_a_word);
            let end = last_space.map_or(limit, |space| start + space);
            let line = &text[start..end];
            let mark = match [&text[..], line]
                .map(|part: &str| get_base_direction(part) == Direction::Rtl)
            {
                [true, false] => "\u{200f}",
                [false, true] => "\u{200e}",
                _ => "",
            };
            lines.push(format!("{mark}{line}"));
            start = text.len() - text[end..].trim_start_matches(' ').len();
        }
    }
    lines
}
