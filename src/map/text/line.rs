//! One line of text on paper, straight or bent, and fitting text to a width.

use glam::DVec2;

use super::font::{ASCENT, DESCENT, Face};
use super::name_arc::NameArc;
use crate::value::colour::Rgba;

/// Five points. Nothing is printed smaller.
pub(crate) const LEAST_SIZE: f64 = 5.0 * 25.4 / 72.0 + 0.006;

#[derive(Clone)]
pub(crate) struct Text {
    /// It has no control characters.
    pub text: String,
    pub face: Face,
    pub size: f64,
    /// The room between letters, as a share of the size.
    pub spacing: f64,
    pub ink: Rgba,
    pub halo: Option<Rgba>,
    pub arc: NameArc,
}

impl Text {
    /// Level, with its middle at the origin.
    pub fn new(text: &str, face: Face, size: f64, ink: Rgba) -> Self {
        let text = text.replace(char::is_control, " ");
        let arc = NameArc::level(DVec2::ZERO, DVec2::ZERO);
        Self { text, face, size, spacing: 0.0, ink, halo: None, arc }.spaced(0.0)
    }

    /// Made smaller to fit a width, but no smaller than `least`, and then cut short.
    pub fn fitted(text: &str, face: Face, [size, least]: [f64; 2], width: f64, ink: Rgba) -> Self {
        let text = text.replace(char::is_control, " ");
        let size = size.min(width / face.width(&text)).max(least);
        Self::new(&shortened(&text, face, width / size), face, size, ink)
    }

    pub fn spaced(mut self, spacing: f64) -> Self {
        let gaps = self.text.chars().count().saturating_sub(1) as f64;
        self.spacing = spacing;
        self.arc.size =
            DVec2::new(self.face.width(&self.text) + gaps * spacing, ASCENT + DESCENT) * self.size;
        self
    }

    pub fn width(&self) -> f64 {
        self.arc.size.x
    }

    pub fn centred_on(mut self, middle: DVec2) -> Self {
        self.arc.middle = middle;
        self
    }

    /// `left` is the middle of its left end.
    pub fn starting_at(self, left: DVec2) -> Self {
        let middle = left + DVec2::X * self.width() / 2.0;
        self.centred_on(middle)
    }

    /// Whether it is level, with its letters close enough to read as words.
    pub fn is_plainly_set(&self) -> bool {
        self.arc.is_level() && self.spacing < 0.07
    }

    /// How wide a line around its letters makes the halo.
    pub fn halo_width(&self) -> f64 {
        0.32 + 0.07 * self.size.min(6.0)
    }

    /// Each letter, with its two ends in widths from the middle.
    pub fn spans(&self) -> impl Iterator<Item = (char, [f64; 2])> {
        let (mut left, unit) = (-0.5, self.size / self.width().max(1e-9));
        self.text.chars().map(move |letter| {
            let span = [left, left + self.face.advance(letter) * unit];
            left = span[1] + self.spacing * unit;
            (letter, span)
        })
    }

    /// Each letter, with the start of its baseline and its turn clockwise.
    pub fn letters(&self) -> impl Iterator<Item = (char, DVec2, f64)> {
        self.spans().map(|(letter, [left, right])| {
            let along = left.midpoint(right);
            let (foot, angle_rad) =
                (self.arc.at(along, ASCENT / (ASCENT + DESCENT) - 0.5), self.arc.angle_at(along));
            (letter, foot - DVec2::from_angle(angle_rad) * (along - left) * self.width(), angle_rad)
        })
    }
}

/// How many bytes of a text fit in a width, which is in sizes. It is at least one letter.
fn fitting_bytes(text: &str, face: Face, width: f64) -> usize {
    let mut used = 0.0;
    let is_over = |&(start, letter): &(usize, char)| {
        used += face.advance(letter);
        start > 0 && used > width + 1e-9
    };
    text.char_indices().find(is_over).map_or(text.len(), |(start, _)| start)
}

fn shortened(text: &str, face: Face, width: f64) -> String {
    if fitting_bytes(text, face, width) == text.len() {
        return text.to_owned();
    }
    format!("{}…", text[..fitting_bytes(text, face, width - face.advance('…'))].trim_end())
}

/// In lines that fit a width, which is in sizes. A line of its own stays one, and a word that is too long is broken.
pub(crate) fn wrapped(text: &str, face: Face, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let words = paragraph.split(|letter: char| letter == ' ' || letter.is_control());
        let paragraph = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let mut rest = paragraph.as_str();
        while !rest.is_empty() {
            let most = fitting_bytes(rest, face, width);
            let is_whole = most == rest.len() || rest[most..].starts_with(' ');
            let end = if is_whole { most } else { rest[..most].rfind(' ').unwrap_or(most) };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start_matches(' ');
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_no_letter_and_no_line_is_too_wide() {
        let text = format!("One two\tthree\r\n\n{} é東 end", "w".repeat(90));
        let lines = wrapped(&text, Face::Upright, 6.0);
        assert!(lines.iter().all(|line| Face::Upright.width(line) <= 6.001), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(char::is_whitespace, ""));
        assert_eq!(lines[0], "One two three");
    }

    #[test]
    fn text_is_shortened_and_not_shrunk_under_its_least_size() {
        let text =
            Text::fitted(&"long ".repeat(50), Face::Upright, [3.0, LEAST_SIZE], 30.0, [0; 4]);
        assert!(text.size == LEAST_SIZE && text.width() <= 30.0 && text.text.ends_with('…'));
    }
}
