//! Shaping one line of text into positioned glyphs.
//!
//! The Unicode bidirectional algorithm orders the line's runs. Each run is split by script and by font, and
//! HarfRust shapes the pieces, which gives kerning, joined forms and the positions of accents.

use std::ops::Range;

use glam::DVec2;
use harfrust::{Buffer, Direction};
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fallback;
use super::font::{Face, Font, Glyph};

/// The glyphs of one or more characters that cannot be separated, such as a letter and its accents.
pub(crate) struct Cluster {
    /// The cluster's characters, as a range of [`ShapedText::text`].
    pub bytes: Range<usize>,
    /// Each glyph, with its offset from the cluster's origin in ems, y down.
    pub glyphs: Vec<(Glyph, DVec2)>,
    /// The distance to the next cluster's origin, in ems.
    pub advance: f64,
    pub is_right_to_left: bool,
    /// Whether the cluster is in a word that must not be letter-spaced or bent.
    is_in_rigid_word: bool,
}

impl Cluster {
    /// The outlines of the cluster's glyphs, in ems from its origin. A space has none.
    pub fn outline(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (glyph, offset) in &self.glyphs {
            let shift = Transform::from_translate(offset.x as f32, offset.y as f32);
            if let Some(outline) = glyph.outline().and_then(|outline| outline.transform(shift)) {
                path.push_path(&outline);
            }
        }
        path.finish()
    }
}

/// One line of text as glyphs.
pub(crate) struct ShapedText {
    /// The text in reading order, with spaces in place of control characters.
    pub text: String,
    /// From left to right.
    pub clusters: Vec<Cluster>,
}

impl ShapedText {
    pub fn new(text: &str, face: Face) -> Self {
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
        let mut clusters = Vec::new();
        if !text.is_empty() {
            let (levels, ranges) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
            for range in ranges {
                let is_right_to_left = levels[range.start].is_rtl();
                let mut runs = split_into_runs(&text, range, face);
                if is_right_to_left {
                    runs.reverse();
                }
                for run in runs {
                    run.shape(&text, is_right_to_left, &mut clusters);
                }
            }
        }
        Self { text, clusters }
    }

    /// The pieces that letter-spacing separates and that turn to follow a curve, from left to right.
    ///
    /// A piece is one cluster, or a whole word in a script whose letters join or run from right to left.
    pub fn segments(&self) -> impl Iterator<Item = &[Cluster]> {
        self.clusters.chunk_by(|left, right| left.is_in_rigid_word && right.is_in_rigid_word)
    }

    /// The number of gaps that letter-spacing widens.
    pub fn gap_count(&self) -> usize {
        self.segments().count().saturating_sub(1)
    }

    /// The line's width in ems, with `spacing` ems added in each gap.
    pub fn width(&self, spacing: f64) -> f64 {
        advance_of(&self.clusters) + spacing * self.gap_count() as f64
    }
}

/// The width of some consecutive clusters, in ems.
pub(crate) fn advance_of(clusters: &[Cluster]) -> f64 {
    clusters.iter().map(|cluster| cluster.advance).sum()
}

impl Face {
    /// The width of a line of text in this face, in ems.
    pub fn width(self, text: &str) -> f64 {
        ShapedText::new(text, self).width(0.0)
    }
}

/// A stretch of text in one direction, one script and one font.
struct Run {
    bytes: Range<usize>,
    script: Script,
    font: &'static Font,
}

impl Run {
    /// Appends the run's clusters from left to right.
    fn shape(&self, text: &str, is_right_to_left: bool, clusters: &mut Vec<Cluster>) {
        let mut buffer = Buffer::new();
        for (offset, character) in text[self.bytes.clone()].char_indices() {
            buffer.push(character.into(), (self.bytes.start + offset) as u32);
        }
        buffer.set_direction(if is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.set_script(self.script.short_name().parse().ok());
        self.font.shape(&mut buffer);

        let glyphs: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        let mut groups: Vec<_> = glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
        // A cluster ends where the next in reading order starts, so they are made from the last to the first.
        if !is_right_to_left {
            groups.reverse();
        }
        let (first, mut end) = (clusters.len(), self.bytes.end);
        for group in groups {
            let bytes = group[0].0.cluster as usize..end;
            end = bytes.start;
            let is_space = text[bytes.clone()].trim().is_empty();
            let is_in_rigid_word = !is_space && (is_right_to_left || letters_join(self.script));
            let (mut glyphs, mut advance) = (Vec::with_capacity(group.len()), 0.0);
            for (info, position) in group {
                let offset = DVec2::new(position.x_offset.into(), (-position.y_offset).into());
                let glyph = Glyph { font: self.font, id: info.glyph_id as u16 };
                glyphs.push((glyph, offset / self.font.units_per_em + DVec2::X * advance));
                advance += f64::from(position.x_advance) / self.font.units_per_em;
            }
            clusters.push(Cluster { bytes, glyphs, advance, is_right_to_left, is_in_rigid_word });
        }
        if !is_right_to_left {
            clusters[first..].reverse();
        }
    }
}

/// Whether a left-to-right script joins its letters, cursively or by a line along their tops.
fn letters_join(script: Script) -> bool {
    use Script::*;
    matches!(
        script,
        Devanagari | Bengali | Gurmukhi | Syloti_Nagri | Tibetan | Mongolian | Phags_Pa | Ogham
    )
}

/// The script of a grapheme, or `None` for a space, a digit or punctuation, which any script may use.
fn script_of(grapheme: &str) -> Option<Script> {
    match grapheme.chars().next()?.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        // A Japanese name mixes all three, and should have one font.
        Script::Hiragana | Script::Katakana => Some(Script::Han),
        script => Some(script),
    }
}

/// The characters that need a glyph: all but joiners, direction marks and variation selectors.
fn visible_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| {
        !matches!(u32::from(*character), 0xAD | 0x34F | 0x61C | 0x180B..=0x180F | 0x200B..=0x200F
            | 0x202A..=0x202E | 0x2060..=0x206F | 0xFE00..=0xFE0F | 0xFEFF | 0xE0000..=0xE0FFF)
    })
}

/// Splits a stretch of one direction by script and by font, in reading order.
fn split_into_runs(text: &str, bytes: Range<usize>, face: Face) -> Vec<Run> {
    let stretch = &text[bytes.clone()];
    if stretch.is_ascii() {
        return vec![Run { bytes, script: Script::Latin, font: face.font() }];
    }
    let mut script = stretch.graphemes(true).find_map(script_of).unwrap_or(Script::Latin);
    let with_script = |grapheme| {
        script = script_of(grapheme).unwrap_or(script);
        (grapheme, script)
    };
    let graphemes: Vec<(&str, Script)> = stretch.graphemes(true).map(with_script).collect();
    let built_in_font = |grapheme: &str| {
        let mut fonts = [face, Face::Upright].into_iter().map(Face::font);
        fonts.find(|font| visible_characters(grapheme).all(|character| font.has(character)))
    };

    let (mut runs, mut start): (Vec<Run>, usize) = (Vec::new(), bytes.start);
    for same_script in graphemes.chunk_by(|a, b| a.1 == b.1) {
        // One font for all that the built-in font lacks keeps a name's letters alike.
        let lacking = same_script.iter().filter(|(grapheme, _)| built_in_font(grapheme).is_none());
        let lacking: Vec<char> =
            lacking.flat_map(|(grapheme, _)| visible_characters(grapheme)).collect();
        let shared_font =
            (!lacking.is_empty()).then(|| fallback::font_with(&lacking, face)).flatten();
        for &(grapheme, script) in same_script {
            let font = built_in_font(grapheme).or(shared_font);
            let font = font.unwrap_or_else(|| best_font_for(grapheme, face));
            let end = start + grapheme.len();
            match runs.last_mut() {
                Some(run) if run.script == script && std::ptr::eq(run.font, font) => {
                    run.bytes.end = end
                }
                _ => runs.push(Run { bytes: start..end, script, font }),
            }
            start = end;
        }
    }
    runs
}

/// A font for a whole grapheme, or else for its first character. What that font lacks is noted as missing.
fn best_font_for(grapheme: &str, face: Face) -> &'static Font {
    let characters: Vec<char> = visible_characters(grapheme).collect();
    let font = fallback::font_with(&characters, face)
        .or_else(|| fallback::font_with(characters.get(..1)?, face))
        .unwrap_or(face.font());
    characters
        .into_iter()
        .filter(|&character| !font.has(character))
        .for_each(fallback::note_missing);
    font
}
