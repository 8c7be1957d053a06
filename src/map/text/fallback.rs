//! Finding an installed font for characters that the built-in font lacks.
//!
//! The choice depends only on the characters and the installed fonts, never on earlier lookups, so equal
//! inputs give equal files. The system's fonts are not listed until a character needs one.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use fontdb::{Database, FaceInfo, Source, Stretch, Style, Weight};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use super::font::{Face, Font};

/// Words in the names of fonts that suit the built-in serif: Latin, Arabic and East Asian terms for the style.
const SERIF_WORDS: [&str; 8] =
    ["Serif", "Times", "Naskh", "Mincho", "Ming", "Song", "SimSun", "Batang"];
/// The most characters that one warning names.
const MAX_NAMED_CHARACTERS: usize = 8;

struct InstalledFont {
    info: FaceInfo,
    /// The code points that the font can draw, in order. They are read on first use.
    code_points: OnceLock<Vec<u32>>,
    loaded: OnceLock<Option<Font>>,
}

struct InstalledFonts {
    database: Database,
    /// In order of preference, whatever their weight.
    fonts: Vec<InstalledFont>,
}

static INSTALLED: LazyLock<InstalledFonts> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    // The window's own fallback gives Arabic, Armenian and Georgian on a system with no fonts.
    database.load_font_source(Source::Binary(Arc::new(dejavu::sans_condensed::regular())));
    // macOS's last resort draws a placeholder for every character.
    let usable = database.faces().filter(|info| !info.post_script_name.contains("LastResort"));
    let mut faces: Vec<FaceInfo> = usable.cloned().collect();
    faces.sort_by_cached_key(|info| {
        let path = if let Source::File(path) = &info.source { Some(path.clone()) } else { None };
        (unsuitability(info), info.post_script_name.clone(), path, info.index)
    });
    log::info!("found {} fonts to fall back on", faces.len());
    let unread =
        |info| InstalledFont { info, code_points: OnceLock::new(), loaded: OnceLock::new() };
    InstalledFonts { fonts: faces.into_iter().map(unread).collect(), database }
});

/// The ways in which a font differs from the built-in one, the worst first.
fn unsuitability(info: &FaceInfo) -> [bool; 4] {
    let name = &info.post_script_name;
    let is_serif = SERIF_WORDS.iter().any(|word| name.contains(word)) && !name.contains("Sans");
    [info.style != Style::Normal, info.monospaced, info.stretch != Stretch::Normal, !is_serif]
}

impl InstalledFont {
    fn has(&self, character: char) -> bool {
        let read = |bytes: &[u8], index: u32| {
            let tables = FontRef::from_index(bytes, index).ok()?;
            // Colour emoji are bitmaps, which a map cannot draw.
            tables.outline_glyphs().format().filter(|_| tables.sbix().is_err())?;
            let mut code_points: Vec<u32> =
                tables.charmap().mappings().map(|pair| pair.0).collect();
            code_points.sort_unstable();
            Some(code_points)
        };
        let read =
            || INSTALLED.database.with_face_data(self.info.id, read).flatten().unwrap_or_default();
        self.code_points.get_or_init(read).binary_search(&character.into()).is_ok()
    }

    /// Reads the font into memory, where it stays until the program ends.
    fn load(&self) -> Option<&Font> {
        let read = || {
            log::info!("falling back on the font {}", self.info.post_script_name);
            let keep = |bytes: &[u8], index: u32| Font::new(bytes.to_vec().leak(), index);
            INSTALLED.database.with_face_data(self.info.id, keep)?
        };
        self.loaded.get_or_init(read).as_ref()
    }
}

/// The installed font that has all these characters and best matches a built-in face.
pub(crate) fn font_with(characters: &[char], face: Face) -> Option<&'static Font> {
    let weight = if face == Face::Bold { Weight::SEMIBOLD } else { Weight::NORMAL };
    // Pan-CJK families have a font for each region. Kana mark a name as Japanese; others get the Chinese forms.
    let is_japanese =
        characters.iter().any(|character| ('\u{3040}'..='\u{30ff}').contains(character));
    let region = if is_japanese { "jp-" } else { "sc-" };
    let mismatch = |font: &&InstalledFont| {
        let name = font.info.post_script_name.to_lowercase();
        (font.info.weight.0.abs_diff(weight.0), !name.contains(region))
    };
    let has_all = |font: &&InstalledFont| characters.iter().all(|&character| font.has(character));
    let mut ranks =
        INSTALLED.fonts.chunk_by(|a, b| unsuitability(&a.info) == unsuitability(&b.info));
    ranks.find_map(|rank| rank.iter().filter(has_all).min_by_key(mismatch)?.load())
}

/// Each character that no font has, with whether the user has been warned of it.
static MISSING: Mutex<BTreeMap<char, bool>> = Mutex::new(BTreeMap::new());

/// Notes that no font has a character, for [`take_missing_font_warning`].
pub(super) fn note_missing(character: char) {
    if let Ok(mut missing) = MISSING.lock() {
        missing.entry(character).or_insert(false);
    }
}

/// A warning that names the characters that were drawn as boxes. No character is reported twice.
pub(crate) fn take_missing_font_warning() -> Option<String> {
    let mut names = Vec::new();
    for (&character, is_reported) in MISSING.lock().ok()?.iter_mut() {
        if !std::mem::replace(is_reported, true) {
            names.push(format!("{character} (U+{:04X})", u32::from(character)));
        }
    }
    if names.len() > MAX_NAMED_CHARACTERS {
        log::info!("no installed font has {}", names.join(", "));
        let rest = names.split_off(MAX_NAMED_CHARACTERS).len();
        names.push(format!("or {rest} more"));
    }
    let list = names.join(", ");
    (!list.is_empty()).then(|| {
        format!("no installed font has {list}, so the map shows a box instead; install an outline font that has it")
    })
}
