//! Type 3 fonts, whose glyphs are plain outlines, for the text that a subset of a built-in font cannot hold.
//!
//! They work for any fallback font, whatever its format. They also give each character a code of its own, so
//! a ligature or a letter with separate accents can still be searched for in any reader.

use pdf_writer::types::UnicodeCmap;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref};
use resvg::tiny_skia::{Path, Transform};
use rustc_hash::FxHashMap;

use super::path::trace_path;
use super::subset_font::IDENTITY_ORDERING;
use crate::export::pictures::zlib::deflated;
use crate::map::text::font::GlyphKey;
use crate::map::text::shaping::Cluster;

/// A Type 3 font's codes are single bytes.
const GLYPHS_PER_FONT: usize = 256;
const UNITS_PER_EM: f32 = 1000.0;

struct OutlineGlyph {
    character: char,
    /// In font units, with y up.
    outline: Option<Path>,
    width: f32,
}

/// A glyph's character, its width, and the font glyphs that it draws with their offsets. Lengths are in font units.
type OutlineKey = (char, i32, Vec<(GlyphKey, [i32; 2])>);

#[derive(Default)]
pub(super) struct OutlineFonts {
    /// In order of first use, which fills one font after another.
    glyphs: Vec<OutlineGlyph>,
    indices: FxHashMap<OutlineKey, usize>,
}

impl OutlineFonts {
    /// The font number and the code of a glyph that reads as `character`, is `width` ems wide, and draws a cluster.
    pub fn code(&mut self, character: char, width: f64, drawn: Option<&Cluster>) -> (usize, u8) {
        let units = |ems: f64| (ems * f64::from(UNITS_PER_EM)).round() as i32;
        let parts = drawn.iter().flat_map(|cluster| &cluster.glyphs);
        let parts = parts.map(|(glyph, offset)| (glyph.key(), offset.to_array().map(units)));
        let key = (character, units(width), parts.collect());
        let index = *self.indices.entry(key).or_insert_with(|| {
            let to_units = Transform::from_scale(UNITS_PER_EM, -UNITS_PER_EM);
            let outline = drawn.and_then(|cluster| cluster.outline()?.transform(to_units));
            self.glyphs.push(OutlineGlyph { character, outline, width: units(width) as f32 });
            self.glyphs.len() - 1
        });
        (index / GLYPHS_PER_FONT, (index % GLYPHS_PER_FONT) as u8)
    }

    /// Writes the fonts, and returns their ids in order of number.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<Ref> {
        self.glyphs.chunks(GLYPHS_PER_FONT).map(|glyphs| embed_font(glyphs, pdf, next)).collect()
    }
}

fn embed_font(glyphs: &[OutlineGlyph], pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let [font, unicode] = [(); 2].map(|()| next.bump());
    let mut map = UnicodeCmap::<u8>::new(Name(b"Custom"), IDENTITY_ORDERING);
    let mut procedures = Vec::new();
    for (code, glyph) in (0..=u8::MAX).zip(glyphs) {
        map.pair(code, glyph.character);
        let (id, mut content) = (next.bump(), Content::new());
        let bounds = glyph.outline.as_ref().map(Path::bounds);
        let [left, bottom, right, top] = bounds.map_or([0.0; 4], |bounds| {
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()]
        });
        content.start_shape_glyph(glyph.width, left, bottom, right, top);
        if let Some(outline) = &glyph.outline {
            trace_path(&mut content, outline);
            content.fill_nonzero();
        }
        pdf.stream(id, &deflated(&content.finish())).filter(Filter::FlateDecode);
        procedures.push((format!("g{code}"), id));
    }
    pdf.cmap(unicode, &map.finish());
    let named = || procedures.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
    let mut writer = pdf.type3_font(font);
    writer
        .bbox(Rect::new(-UNITS_PER_EM, -UNITS_PER_EM, 3.0 * UNITS_PER_EM, 2.0 * UNITS_PER_EM))
        .matrix([1.0 / UNITS_PER_EM, 0.0, 0.0, 1.0 / UNITS_PER_EM, 0.0, 0.0])
        .first_char(0)
        .last_char((glyphs.len() - 1) as u8)
        .widths(glyphs.iter().map(|glyph| glyph.width))
        .to_unicode(unicode);
    writer.char_procs().pairs(named());
    writer.encoding_custom().differences().consecutive(0, named().map(|(name, _)| name));
    font
}
