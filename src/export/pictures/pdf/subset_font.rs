//! A built-in font in a PDF, with only the glyphs that the pages use.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use crate::export::pictures::zlib::deflated;
use crate::map::text::font::{ASCENT, DESCENT, Face, Glyph};
use crate::world::Seed;

/// Tells a reader that a font's codes follow no standard character collection.
pub(super) const IDENTITY_ORDERING: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct SubsetFont {
    glyphs: GlyphRemapper,
    /// The character that a reader finds when it searches or copies each code.
    characters: BTreeMap<u16, char>,
}

impl SubsetFont {
    /// The code that draws a glyph and reads as a character, or `None` if the glyph already reads as another.
    pub fn code(&mut self, glyph: u16, character: char) -> Option<u16> {
        let code = self.glyphs.remap(glyph);
        (*self.characters.entry(code).or_insert(character) == character).then_some(code)
    }

    pub fn embed(&self, face: Face, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, descendant, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
        // PDF tells one subset of a font from another by six capitals before its name.
        let mix = |hash: Seed, &character: &char| hash.mix(character.into());
        let hash = self.characters.values().fold(Seed::from(0), mix).bits().to_le_bytes();
        let tag: String = hash[2..].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", face.font().postscript_name);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let width = |id: u16| (1000.0 * Glyph { font: face.font(), id }.advance()) as f32;
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type0)
            .base_font(name)
            .system_info(IDENTITY_ORDERING)
            .font_descriptor(descriptor)
            .widths()
            .consecutive(0, self.glyphs.remapped_gids().map(width));
        // PDF requires these metrics, in thousandths of an em. One rough set serves every face.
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
            subsetter::subset(face.font().bytes, 0, &self.glyphs).expect("a test embeds each face");
        pdf.stream(file, &deflated(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"OpenType"));
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY_ORDERING);
        for (&code, &character) in &self.characters {
            map.pair(code, character);
        }
        pdf.cmap(unicode, &map.finish());
        font
    }
}
