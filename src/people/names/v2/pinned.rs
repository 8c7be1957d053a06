//! The words of naming rules 2, against their record. A world file does not store the names of towns and villages, so if
//! this test fails, those have changed in every saved world: fix the code, never the record.

use super::{Spelling, WordClass, WordRequest, blocklist};
use crate::campaign::tests::pinned::{Hash, check, fixture_text};
use crate::people::PlaceKind;
use crate::people::names::{self, LONGER_FROM_ATTEMPT, Language, Root};
use crate::world::Seed;

/// The `k`th of a sequence of words that covers the kinds of ending, the roots, the classes and the later attempts.
fn word(language: Language, k: usize) -> String {
    use PlaceKind::*;
    use Root::{Harbour, High, Mouth, New, Well, Wood};
    let kind = [City, Village, Realm, River, Continent][k % 5];
    let root = [Root::Ford, Mouth, High, New, Wood, Harbour, Well].get(k % 9).copied();
    let class = k.is_multiple_of(7).then(|| WordClass::new(k as u64 / 7));
    let attempt = [0, 0, 1, LONGER_FROM_ATTEMPT][k % 4];
    language.word(WordRequest { kind, root, class, hash: Seed::from(k as u64) }, attempt)
}

fn language_hash(language: Language) -> u64 {
    let mut hash = Hash::new();
    (0..4000).for_each(|k| hash.text(&word(language, k)));
    (0..50).for_each(|k| hash.text(&language.people(Seed::from(k))));
    let spellings = Vec::from_iter((0..150).map(|k| Spelling::of(&word(language, k))));
    for first in &spellings {
        spellings.iter().for_each(|second| hash.word(first.looks_like(second).into()));
    }
    hash.0
}

/// Hashes the words of a blocklist. One more word there would rename too few places for a sample to notice.
fn list_hash(lists: &[&str]) -> u64 {
    let mut words = Vec::from_iter(lists.iter().flat_map(|list| list.split_whitespace()));
    words.sort_unstable();
    let mut hash = Hash::new();
    hash.text(&words.join(" "));
    hash.0
}

#[test]
fn naming_rules_2_give_the_released_words_in_every_language() {
    let (mut languages, mut lists) = (0, 0);
    check(&fixture_text("names-2.txt"), |words| {
        let count = if words[0] == "language" { &mut languages } else { &mut lists };
        *count += 1;
        Some(match *words {
            ["language", name, _] => language_hash(Language::named(name).unwrap()),
            ["rude", "1", _] => list_hash(&[names::blocklist::RUDE]),
            ["taken", "1", _] => list_hash(&[names::blocklist::TAKEN]),
            ["rude", "2", _] => list_hash(&blocklist::RUDE),
            ["taken", "2", _] => list_hash(&[blocklist::TAKEN]),
            _ => panic!("{words:?}"),
        })
    });
    assert_eq!((languages, lists), (18, 4));
}
