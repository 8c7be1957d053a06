//! The font in a PDF. Each letter gets a code of its own, so one that the font cannot draw is still text.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};

use super::zlib::deflated;
use crate::style::font;

const NAME: Name<'static> = Name(b"DejaVuSerifCondensed");
const SYSTEM: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The letters in use. Code 0 is for any past the 65,535th.
#[derive(Default)]
pub(super) struct FontSubset(BTreeMap<char, u16>);

impl FontSubset {
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |letter: char| match u16::try_from(self.0.len() + 1) {
            Ok(next) => *self.0.entry(letter).or_insert(next),
            Err(_) => self.0.get(&letter).copied().unwrap_or(0),
        };
        text.chars().map(code).flat_map(u16::to_be_bytes).collect()
    }

    pub fn embed(self, pdf: &mut Pdf, font_id: Ref, next: &mut Ref) {
        let [descendant, descriptor, file, glyphs, unicode] = [(); 5].map(|()| next.bump());
        let mut letters = vec![char::REPLACEMENT_CHARACTER; self.0.len() + 1];
        for (letter, code) in self.0 {
            letters[usize::from(code)] = letter;
        }

        pdf.type0_font(font_id)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let mut cid = pdf.cid_font(descendant);
        cid.subtype(CidFontType::Type2)
            .base_font(NAME)
            .system_info(SYSTEM)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs);
        cid.widths()
            .consecutive(0, letters.iter().map(|&letter| (1000.0 * font::advance(letter)) as f32));
        drop(cid);
        pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-200.0, -200.0, 1200.0, 950.0))
            .italic_angle(0.0)
            .ascent(928.0)
            .descent(-236.0)
            .cap_height(729.0)
            .stem_v(60.0)
            .font_file2(file);
        pdf.stream(file, &deflated(font::bytes()))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), font::bytes().len() as i32);
        pdf.stream(
            glyphs,
            &letters
                .iter()
                .flat_map(|&letter| (font::glyph(letter).to_u32() as u16).to_be_bytes())
                .collect::<Vec<u8>>(),
        );
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), SYSTEM);
        (0..=u16::MAX).zip(letters).for_each(|(code, letter)| map.pair(code, letter));
        pdf.cmap(unicode, &map.finish());
    }
}
