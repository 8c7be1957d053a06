//! The words of naming rules 2.
//!
//! Every word belongs to one of [`WORD_CLASSES`] classes, by a checksum of its letters. Places that draw from different
//! classes cannot get the same name, whatever their languages, and need to know nothing of each other.

mod blocklist;
mod likeness;
#[cfg(all(test, feature = "files"))]
mod pinned;
mod sounds;

use std::sync::LazyLock;

use super::languages::LANGUAGES;
use super::{
    LETTERS, LONGER_FROM_ATTEMPT, Language, MAX_LETTERS_WITH_ROOT, ROOT_SALT, ROOT_SHARE, Root,
    SOUND_LISTS, capitalised, is_pronounceable,
};
use crate::people::PlaceKind;
use crate::world::Seed;
pub(super) use blocklist::is_unwanted;
pub(crate) use likeness::Spelling;
use sounds::MORE_SOUNDS;

pub(crate) const WORD_CLASSES: u32 = 272;
/// A class may have no word with a root, or no short word. The search for one gives up after this many rolls.
const MAX_ROOT_ROLLS: u64 = 2000;
const MAX_SHORT_ROLLS: u64 = 20_000;
/// The bits of a roll that choose one sound.
const BITS_PER_SOUND: usize = 10;
const MAX_LONG_LETTERS: usize = 12;

/// A number below [`WORD_CLASSES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WordClass(u32);

impl WordClass {
    pub fn new(number: u64) -> Self {
        Self((number % u64::from(WORD_CLASSES)) as u32)
    }
}

/// A part of a word. A word's class is the sum of its parts' checksums, however it is divided.
struct Sound {
    text: String,
    checksum: u32,
}

impl Sound {
    fn new(text: &str) -> Self {
        let value = |letter: char| WordClass::new(Seed::from(0).mix(letter.into()).bits()).0;
        Self { text: text.to_owned(), checksum: text.chars().map(value).sum() }
    }
}

/// All the sounds of one language.
struct Inventory {
    starts: Vec<Sound>,
    vowels: Vec<Sound>,
    middles: Vec<Sound>,
    endings: Vec<Sound>,
    stem_ends: Vec<Sound>,
    realm_endings: Vec<Sound>,
}

static INVENTORIES: LazyLock<[Inventory; LANGUAGES.len()]> = LazyLock::new(|| {
    let joined = |list: &[&'static str], more: &'static str| {
        list.iter().copied().chain(more.split_whitespace()).map(Sound::new).collect()
    };
    std::array::from_fn(|index| {
        let (lists, more) = (&SOUND_LISTS[index], &MORE_SOUNDS[index]);
        Inventory {
            starts: joined(&lists.starts, more.starts),
            vowels: joined(&lists.vowels, ""),
            middles: joined(&lists.middles, more.middles),
            endings: joined(&lists.endings, more.endings),
            stem_ends: joined(&lists.stem_ends, ""),
            realm_endings: joined(&lists.realm_endings, ""),
        }
    })
});

/// What is known of a word before it is made.
#[derive(Clone, Copy)]
pub(crate) struct WordRequest {
    pub kind: PlaceKind,
    pub root: Option<Root>,
    /// If `None`, any class will do.
    pub class: Option<WordClass>,
    pub hash: Seed,
}

/// Rolls one sound from each list until they make a usable word of the class.
fn roll_word(
    lists: &[&[Sound]],
    class: Option<WordClass>,
    hash: Seed,
    max_letters: usize,
    max_rolls: u64,
) -> Option<String> {
    (0..max_rolls).find_map(|roll| {
        let bits = hash.mix(roll).bits();
        let sounds = || {
            lists.iter().enumerate().map(|(slot, list)| {
                let draw = (bits >> (slot * BITS_PER_SOUND)) % (1 << BITS_PER_SOUND);
                &list[(draw as usize * list.len()) >> BITS_PER_SOUND]
            })
        };
        let own_class = WordClass::new(sounds().map(|sound| u64::from(sound.checksum)).sum());
        class.is_none_or(|class| class == own_class).then_some(())?;
        let word: String = sounds().map(|sound| sound.text.as_str()).collect();
        let letters = word.chars().filter(|letter| letter.is_alphabetic()).count();
        let fits = (*LETTERS.start()..=max_letters).contains(&letters);
        let is_readable =
            || is_pronounceable(&word) && !word.contains("ww") && !word.contains("yy");
        (fits && is_readable() && !is_unwanted(&word)).then(|| capitalised(&word))
    })
}

impl Language {
    fn rooted_word_v2(self, root: Root, class: Option<WordClass>, hash: Seed) -> Option<String> {
        let Inventory { starts, vowels, middles, endings, stem_ends, .. } = &INVENTORIES[self.0];
        let pattern = self.sounds().roots[root as usize].to_lowercase().replace('_', " ");
        let fixed = &[Sound::new(&pattern.replace('*', ""))][..];
        // Skip the first start, which is empty in some languages and would make the stem too short.
        let lists: &[&[Sound]] = match pattern.ends_with('*') {
            true => &[fixed, &starts[1..], vowels, middles, endings],
            false => &[&starts[1..], vowels, stem_ends, fixed],
        };
        roll_word(lists, class, hash, MAX_LETTERS_WITH_ROOT, MAX_ROOT_ROLLS)
    }

    fn word_ending_in_v2(
        self,
        endings: &[Sound],
        class: Option<WordClass>,
        hash: Seed,
        is_long: bool,
    ) -> String {
        let Inventory { starts, vowels, middles, .. } = &INVENTORIES[self.0];
        let short = [&starts[..], vowels, middles, endings];
        let long = [&starts[..], vowels, middles, vowels, middles, endings];
        let max_short_rolls = if is_long { 0 } else { MAX_SHORT_ROLLS };
        roll_word(&short, class, hash, *LETTERS.end(), max_short_rolls)
            .or_else(|| roll_word(&long, class, hash, MAX_LONG_LETTERS, u64::MAX))
            .expect("every class has long words")
    }

    /// Generates the name of a culture that speaks this language.
    pub fn people(self, hash: Seed) -> String {
        self.word_ending_in_v2(&[Sound::new(self.sounds().people_ending)], None, hash, false)
    }

    /// Generates the proper part of a name. Each `attempt` gives another word; only attempt 0 may use the root.
    pub fn word(
        self,
        WordRequest { kind, root, class, hash }: WordRequest,
        attempt: u32,
    ) -> String {
        let (inventory, rolls) = (&INVENTORIES[self.0], hash.mix(attempt.into()));
        let is_realm = matches!(kind, PlaceKind::Realm | PlaceKind::Continent);
        let root = root.filter(|_| attempt == 0 && hash.mix(ROOT_SALT).unit() < ROOT_SHARE);
        root.and_then(|root| self.rooted_word_v2(root, class, rolls)).unwrap_or_else(|| {
            let endings = if is_realm { &inventory.realm_endings } else { &inventory.endings };
            // The added endings are longer, so only half as many words need a third syllable.
            let is_long =
                attempt >= LONGER_FROM_ATTEMPT || rolls.unit() < self.sounds().long_share / 2.0;
            self.word_ending_in_v2(endings, class, rolls, is_long)
        })
    }
}
