//! The lettering of maps: Libertinus Serif, in three faces. Lengths are shares of the text's size.

use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// How far letters reach over their baseline, and under it.
pub(crate) const ASCENT: f64 = 0.72;
pub(crate) const DESCENT: f64 = 0.24;
const UNITS: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Face {
    Upright,
    Italic,
    Bold,
}

struct Font {
    bytes: &'static [u8],
    file: FontRef<'static>,
    charmap: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
    // Taking each by a constant lets the linker drop the list's other fonts.
    let files =
        [typst_assets::fonts().next(), typst_assets::fonts().nth(2), typst_assets::fonts().nth(4)];
    files.map(|bytes| {
        let bytes = bytes.unwrap_or_default();
        let file = FontRef::new(bytes).expect("a test reads the name of each");
        let metrics = file.glyph_metrics(Size::new(UNITS), LocationRef::default());
        Font { bytes, charmap: file.charmap(), metrics, file }
    })
});

impl Face {
    fn font(self) -> &'static Font {
        &FONTS[self as usize]
    }

    /// Its OpenType file.
    pub fn bytes(self) -> &'static [u8] {
        self.font().bytes
    }

    pub fn postscript_name(self) -> &'static str {
        ["LibertinusSerif-Regular", "LibertinusSerif-Italic", "LibertinusSerif-Semibold"]
            [self as usize]
    }

    /// It is 0, a box, for a letter that the font lacks.
    pub fn glyph(self, letter: char) -> u16 {
        self.font().charmap.map(letter).map_or(0, |glyph| glyph.to_u32() as u16)
    }

    pub fn glyph_advance(self, glyph: u16) -> f64 {
        self.font()
            .metrics
            .advance_width(GlyphId::from(glyph))
            .map_or(0.0, |width| (width / UNITS).into())
    }

    pub fn advance(self, letter: char) -> f64 {
        self.glyph_advance(self.glyph(letter))
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// From the start of its baseline, with y down. It is `None` for a letter that has nothing to draw.
    pub fn outline(self, letter: char) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        let glyph = self.font().file.outline_glyphs().get(self.glyph(letter).into())?;
        glyph.draw(Size::new(UNITS), &mut pen).ok()?;
        pen.0
            .finish()?
            .transform(resvg::tiny_skia::Transform::from_scale(1.0 / UNITS, -1.0 / UNITS))
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_to(ax, ay, bx, by, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use skrifa::string::StringId;

    use super::*;

    #[test]
    fn each_face_is_the_font_that_it_names() {
        for face in [Face::Upright, Face::Italic, Face::Bold] {
            let names = face.font().file.localized_strings(StringId::POSTSCRIPT_NAME);
            assert_eq!(names.english_or_first().unwrap().to_string(), face.postscript_name());
        }
    }
}
