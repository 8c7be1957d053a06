//! The font of printed maps: DejaVu Serif Condensed. Lengths are shares of the text's size.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

pub(crate) fn bytes() -> &'static [u8] {
    dejavu::serif_condensed::regular()
}

static FONT: LazyLock<(FontRef<'_>, Charmap<'_>, GlyphMetrics<'_>)> = LazyLock::new(|| {
    let font = FontRef::new(bytes()).expect("a test prints a sheet");
    (font.clone(), font.charmap(), font.glyph_metrics(Size::new(1000.0), LocationRef::default()))
});

pub(crate) fn glyph(letter: char) -> GlyphId {
    FONT.1.map(letter).unwrap_or(GlyphId::NOTDEF)
}

/// A letter that the font lacks gets the room of a square, as most such letters need.
pub(crate) fn advance(letter: char) -> f64 {
    FONT.1
        .map(letter)
        .and_then(|glyph| FONT.2.advance_width(glyph))
        .map_or(1.0, |width| f64::from(width) / 1000.0)
}

pub(crate) fn width(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

/// Traces a letter a thousand units high, with y up.
pub(crate) fn outline(letter: char, pen: &mut impl OutlinePen) {
    // A glyph that cannot be read is left blank.
    let _ =
        FONT.0.outline_glyphs().get(glyph(letter)).map(|glyph| glyph.draw(Size::new(1000.0), pen));
}
