//! Shaped text as PDF operators, in a form that readers can search and copy.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Name, Pdf, Ref, Str, TextStr};
use resvg::tiny_skia::Transform;

use super::outline_fonts::OutlineFonts;
use super::path::{matrix, trace_path};
use super::subset_font::SubsetFont;
use crate::map::text::font::Face;
use crate::map::text::line::Text;
use crate::map::text::shaping::Cluster;

#[derive(Clone, Copy, PartialEq)]
enum FontId {
    Subset(Face),
    Outlines(usize),
}

impl FontId {
    /// The font's name in a page's resources.
    fn name(self) -> String {
        match self {
            Self::Subset(face) => format!("f{}", face as u8),
            Self::Outlines(number) => format!("t{number}"),
        }
    }
}

/// One character as a code of a font.
struct CodedCharacter {
    font: FontId,
    code: Vec<u8>,
    /// The width that the font gives the code, in ems.
    width: f64,
    /// From the glyph's own ems, with y down, to the page.
    transform: DAffine2,
}

/// All the fonts of a PDF.
#[derive(Default)]
pub(super) struct Fonts {
    subsets: BTreeMap<Face, SubsetFont>,
    outlines: OutlineFonts,
}

impl Fonts {
    /// Gives each character of a line a code, and adds the glyphs for those to the fonts.
    pub fn encode<'a>(&mut self, text: &'a Text) -> CodedText<'a> {
        let mut coded = Vec::new();
        for (cluster, transform) in text.placed_clusters() {
            let mut characters: Vec<char> =
                text.shaped.text[cluster.bytes.clone()].chars().collect();
            if let Some(character) = self.encode_in_subset(cluster, &characters, transform) {
                coded.push(character);
                continue;
            }
            // Readers expect characters from left to right, and restore the reading order themselves.
            if cluster.is_right_to_left {
                characters.reverse();
            }
            // The first character draws the whole cluster, and the others are blank.
            let width = cluster.advance / characters.len() as f64;
            for (k, character) in characters.into_iter().enumerate() {
                let (number, code) =
                    self.outlines.code(character, width, (k == 0).then_some(cluster));
                let transform = transform * DAffine2::from_translation(DVec2::X * width * k as f64);
                coded.push(CodedCharacter {
                    font: FontId::Outlines(number),
                    code: vec![code],
                    width,
                    transform,
                });
            }
        }
        CodedText { text, characters: coded }
    }

    /// Encodes a cluster that is one character and one unshifted glyph of a built-in font.
    fn encode_in_subset(
        &mut self,
        cluster: &Cluster,
        characters: &[char],
        transform: DAffine2,
    ) -> Option<CodedCharacter> {
        let (&[(glyph, DVec2::ZERO)], &[character]) = (&cluster.glyphs[..], characters) else {
            return None;
        };
        let face = glyph.font.built_in.filter(|_| glyph.id != 0)?;
        let code =
            self.subsets.entry(face).or_default().code(glyph.id, character)?.to_be_bytes().into();
        Some(CodedCharacter { font: FontId::Subset(face), code, width: glyph.advance(), transform })
    }

    /// Writes the fonts, and returns each one's resource name and id.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
        let outlines = self.outlines.embed(pdf, next).into_iter().enumerate();
        let outlines = outlines.map(|(number, id)| (FontId::Outlines(number).name(), id));
        let subsets = self.subsets.iter();
        subsets
            .map(|(&face, font)| (FontId::Subset(face).name(), font.embed(face, pdf, next)))
            .chain(outlines)
            .collect()
    }
}

/// A line of text that is ready to be written.
pub(super) struct CodedText<'a> {
    text: &'a Text,
    characters: Vec<CodedCharacter>,
}

impl CodedText<'_> {
    /// Strokes the halo in the current colour. It reads as no text.
    pub fn stroke_halo(&self, content: &mut Content) {
        content.set_line_width(self.text.halo_width() as f32);
        if self.characters.iter().all(|character| matches!(character.font, FontId::Subset(_))) {
            return self.show(content, TextRenderingMode::Stroke, Some(""));
        }
        // The glyphs of a Type 3 font cannot be stroked.
        for (cluster, transform) in self.text.placed_clusters() {
            let [a, b, c, d, x, y] = matrix(transform);
            let transform = Transform::from_row(a, b, c, d, x, y);
            if let Some(outline) =
                cluster.outline().and_then(|outline| outline.transform(transform))
            {
                trace_path(content, &outline);
                content.stroke();
            }
        }
    }

    /// Fills the glyphs in the current colour.
    pub fn fill(&self, content: &mut Content) {
        // A reader would take spaced or curved letters for separate words, so it is told what they spell.
        // It would reverse that in right-to-left text, whose words are never spaced or bent.
        let shaped = &self.text.shaped;
        let is_readable = self.text.is_plainly_set()
            || shaped.clusters.iter().any(|cluster| cluster.is_right_to_left);
        self.show(content, TextRenderingMode::Fill, (!is_readable).then_some(&shaped.text));
    }

    /// Shows the glyphs. A reader finds `actual_text`, if there is one, in place of their own characters.
    fn show(&self, content: &mut Content, mode: TextRenderingMode, actual_text: Option<&str>) {
        if let Some(actual_text) = actual_text {
            let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(actual_text));
        }
        content.begin_text().set_text_rendering_mode(mode);
        let (size, mut font) = (self.text.size, None);
        let is_in_line = |a: &CodedCharacter, b: &CodedCharacter| {
            a.font == b.font && a.transform.matrix2 == b.transform.matrix2
        };
        for run in self.characters.chunk_by(is_in_line) {
            if font.replace(run[0].font) != Some(run[0].font) {
                content.set_font(Name(run[0].font.name().as_bytes()), size as f32);
            }
            // A glyph has y up, and the font size does the scaling.
            content.set_text_matrix(matrix(
                run[0].transform * DAffine2::from_scale(DVec2::new(1.0, -1.0) / size),
            ));
            let (mut operation, to_ems) = (content.show_positioned(), run[0].transform.inverse());
            let (mut items, mut pen) = (operation.items(), 0.0);
            for character in run {
                // Kerning and letter-spacing move the pen back, in thousandths of an em.
                let x = to_ems.transform_point2(character.transform.translation).x;
                let back = (1000.0 * (pen - x)).round();
                if back != 0.0 {
                    items.adjust(back as f32);
                }
                items.show(Str(&character.code));
                pen += character.width - back / 1000.0;
            }
        }
        content.end_text();
        if actual_text.is_some() {
            content.end_marked_content();
        }
    }
}
