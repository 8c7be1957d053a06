//! The fonts in a PDF, each with only the glyphs that are used.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::zlib::deflated;
use crate::map::text::font::{ASCENT, DESCENT, Face};
use crate::world::Seed;

const SYSTEM: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs in use, with the letter that each stands for by its new number.
struct Subset {
    glyphs: GlyphRemapper,
    letters: BTreeMap<u16, char>,
}

#[derive(Default)]
pub(super) struct FontSubsets(BTreeMap<Face, Subset>);

impl FontSubsets {
    /// As a page's resources have it.
    pub fn name(face: Face) -> String {
        format!("f{}", face as u8)
    }

    pub fn encode(&mut self, face: Face, text: &str) -> Vec<u8> {
        let subset = self
            .0
            .entry(face)
            .or_insert_with(|| Subset { glyphs: GlyphRemapper::new(), letters: BTreeMap::new() });
        let code = |letter: char| {
            let code = subset.glyphs.remap(face.glyph(letter));
            subset.letters.entry(code).or_insert(if code == 0 {
                char::REPLACEMENT_CHARACTER
            } else {
                letter
            });
            code
        };
        text.chars().map(code).flat_map(u16::to_be_bytes).collect()
    }

    /// Returns each font with its name.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
        self.0
            .iter()
            .map(|(&face, subset)| (Self::name(face), subset.embed(face, pdf, next)))
            .collect()
    }
}

impl Subset {
    fn embed(&self, face: Face, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, descendant, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
        // Six capitals before its name tell one subset from another.
        let hash = self
            .letters
            .values()
            .fold(Seed::from(0), |hash, &letter| hash.mix(letter.into()))
            .bits()
            .to_le_bytes();
        let tag: String = hash[2..].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", face.postscript_name());
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let widths =
            self.glyphs.remapped_gids().map(|glyph| (1000.0 * face.glyph_advance(glyph)) as f32);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type0)
            .base_font(name)
            .system_info(SYSTEM)
            .font_descriptor(descriptor)
            .widths()
            .consecutive(0, widths);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC | FontFlags::SERIF)
            .bbox(Rect::new(-300.0, -260.0, 1300.0, 950.0))
            .italic_angle(if face == Face::Italic { -12.0 } else { 0.0 })
            .ascent(1000.0 * ASCENT as f32)
            .descent(-1000.0 * DESCENT as f32)
            .cap_height(650.0)
            .stem_v(70.0)
            .font_file3(file);
        let bytes =
            subsetter::subset(face.bytes(), 0, &self.glyphs).expect("a test embeds each face");
        pdf.stream(file, &deflated(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"OpenType"));
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), SYSTEM);
        for (&code, &letter) in &self.letters {
            map.pair(code, letter);
        }
        pdf.cmap(unicode, &map.finish());
        font
    }
}
