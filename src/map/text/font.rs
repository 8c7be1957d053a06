//! Fonts and their glyphs, and the three built-in faces of Libertinus Serif.
//!
//! Lengths are in ems: multiples of the font size.

use std::sync::{Arc, LazyLock, RwLock};

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustc_hash::FxHashMap;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

/// The height of a line of text above its baseline, in ems.
pub(crate) const ASCENT: f64 = 0.72;
/// The depth of a line of text below its baseline, in ems.
pub(crate) const DESCENT: f64 = 0.24;

/// A built-in face of Libertinus Serif.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Face {
    Upright,
    Italic,
    Bold,
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Upright, Self::Italic, Self::Bold];

    pub fn font(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
            // Constant indices let the linker drop the list's other fonts.
            let list = typst_assets::fonts;
            let files = [list().next(), list().nth(2), list().nth(4)];
            Face::ALL.map(|face| {
                let font = files[face as usize].and_then(|bytes| Font::new(bytes, 0));
                Font { built_in: Some(face), ..font.expect("a test reads each built-in font") }
            })
        });
        &FONTS[self as usize]
    }
}

/// The script and the direction that a shaping plan is for.
type PlanKey = (Option<Script>, Direction);

/// One font of an OpenType file or collection.
pub(crate) struct Font {
    pub bytes: &'static [u8],
    /// The font's index in its collection, or 0.
    pub index: u32,
    pub postscript_name: String,
    /// The built-in face that this font is, or `None` for a fallback font.
    pub built_in: Option<Face>,
    pub units_per_em: f64,
    tables: FontRef<'static>,
    charmap: Charmap<'static>,
    shaper: harfrust::Font,
    /// Making a shaping plan costs far more than shaping a name with it, so plans are kept.
    plans: RwLock<FxHashMap<PlanKey, Arc<ShapePlan>>>,
}

impl Font {
    /// Returns `None` if the bytes are not a usable font.
    pub(super) fn new(bytes: &'static [u8], index: u32) -> Option<Self> {
        let tables = FontRef::from_index(bytes, index).ok()?;
        let name = tables.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first()?;
        Some(Self {
            bytes,
            index,
            postscript_name: name.to_string(),
            built_in: None,
            units_per_em: tables.head().ok()?.units_per_em().max(1).into(),
            charmap: tables.charmap(),
            shaper: harfrust::Font::new(bytes, index)?,
            plans: RwLock::default(),
            tables,
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.charmap.map(character).is_some()
    }

    /// Replaces the characters in a buffer with glyphs, positioned in font units.
    pub(super) fn shape(&self, buffer: &mut Buffer) {
        // A ligature could not be letter-spaced. Scripts that need theirs come from fallback fonts.
        let no_ligatures = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let features = if self.built_in.is_some() { &no_ligatures[..] } else { &[] };
        let key @ (script, direction) = (buffer.script(), buffer.direction());
        let kept = self.plans.read().ok().and_then(|plans| plans.get(&key).cloned());
        let plan = kept.unwrap_or_else(|| {
            let plan = Arc::new(ShapePlan::new(&self.shaper, direction, script, None, features));
            if let Ok(mut plans) = self.plans.write() {
                plans.insert(key, Arc::clone(&plan));
            }
            plan
        });
        let options = ShapeOptions::new().plan(Some(&plan)).features(features);
        if let Err(error) = harfrust::shape(&ShaperFont::new(&self.shaper), buffer, options) {
            log::warn!("cannot shape text in {}: {error}", self.postscript_name);
            buffer.clear();
        }
    }
}

/// A glyph of a font. Id 0 is the box that stands for a character that the font lacks.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub font: &'static Font,
    pub id: u16,
}

/// Identifies a [`Glyph`] in a hash map. It holds an address, so its order must not reach a file.
pub(crate) type GlyphKey = (usize, u16);

impl Glyph {
    pub fn key(self) -> GlyphKey {
        (std::ptr::from_ref(self.font).addr(), self.id)
    }

    /// The glyph's advance width before kerning.
    pub fn advance(self) -> f64 {
        let metrics = self.font.tables.glyph_metrics(Size::unscaled(), LocationRef::default());
        f64::from(metrics.advance_width(self.id.into()).unwrap_or(0.0)) / self.font.units_per_em
    }

    /// The glyph's outline from its origin on the baseline, with y down. A space has none.
    pub fn outline(self) -> Option<Path> {
        let mut pen = PathPen(PathBuilder::new());
        let outline = self.font.tables.outline_glyphs().get(self.id.into())?;
        outline.draw(Size::unscaled(), &mut pen).ok()?;
        let scale = 1.0 / self.font.units_per_em as f32;
        pen.0.finish()?.transform(Transform::from_scale(scale, -scale))
    }
}

/// Collects a glyph's outline as a path.
struct PathPen(PathBuilder);

impl OutlinePen for PathPen {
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
