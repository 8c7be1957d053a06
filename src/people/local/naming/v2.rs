//! Naming rules 2: no two settlements within 300 km share a name, and near neighbours do not look alike.
//!
//! A chunk draws its words from [a class of its own](super::classes), which settles the first rule. For the second, each
//! chunk makes first choices that suit each other. A place gives up its first choice if that looks like the name of a
//! larger place, or like the first choice of a place with a lower id in the next chunk.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::NameGroup;
use crate::grid::Level;
use crate::people::PlaceId;
use crate::people::chunk::Chunk;
use crate::people::feature::Feature;
use crate::people::geometry::{apart, km};
use crate::people::local::{PeopledWorld, TOWN_LEVEL};
use crate::people::names::{Draft, Spelling};

/// A place compares a spare word with at most this many spares of each rival. Each one rejects more words, so without a
/// limit a place might never find one.
const COMPARED_SPARES: u32 = 8;
/// After this spare, a place no longer compares with its rivals' spares.
const LAST_COMPARING_SPARE: u32 = 100;
const SPARE_SALT: u64 = 80;

/// Places of a group that are this near must not have names that look alike. It is under 12 of the group's cells, so
/// the adjacent chunks hold all of a place's rivals.
pub(crate) fn likeness_rad(id: PlaceId) -> f64 {
    if id.cell().level() <= TOWN_LEVEL { km(100.0) } else { km(36.0) }
}

/// A place with a word for its name.
#[derive(Clone)]
pub(in crate::people::local) struct WordChoice {
    draft: Draft,
    point: DVec3,
    /// How far a larger settlement may stand from `point`, which is the centre of a coarser cell.
    slack_rad: f64,
    word: String,
    spelling: Spelling,
}

impl WordChoice {
    fn new(draft: &Draft, word: String) -> Self {
        let point = draft.feature.site.first_cell().point();
        Self { draft: draft.clone(), point, slack_rad: 0.0, spelling: Spelling::of(&word), word }
    }

    fn id(&self) -> PlaceId {
        self.draft.feature.id
    }

    fn is_near(&self, other: &Self) -> bool {
        other.id() != self.id()
            && apart(self.point, other.point) < likeness_rad(self.id()) + other.slack_rad
    }

    fn clashes_with(&self, other: &Self) -> bool {
        self.word == other.word
            || (self.is_near(other) && self.spelling.looks_like(&other.spelling))
    }
}

impl PeopledWorld {
    /// A place's candidate words, in its first sequence or in that of its spares.
    fn word_choices(
        &self,
        draft: &Draft,
        are_spares: bool,
    ) -> impl Iterator<Item = WordChoice> + use<'_> {
        let (id, mut request) = (draft.feature.id, draft.request(self.seed));
        request.class = self.word_class(id);
        if are_spares {
            request.hash = request.hash.mix(SPARE_SALT);
        }
        let language = self.stored.culture_at(id.cell()).language;
        let words = (0..).map(move |attempt| language.word(request, attempt));
        let draft = draft.clone();
        words
            .filter(|word| !self.is_stored_word(word))
            .map(move |word| WordChoice::new(&draft, word))
    }

    fn first_choices(&self, group: NameGroup, chunk: Chunk) -> Arc<Vec<WordChoice>> {
        self.first_choices.get_or_make((group, chunk), || {
            let mut chosen: Vec<WordChoice> = Vec::new();
            for draft in self.drafts(group, chunk) {
                let is_free = |new: &WordChoice| !chosen.iter().any(|old| new.clashes_with(old));
                let choice = self.word_choices(&draft, false).find(is_free);
                chosen.extend(choice);
            }
            chosen
        })
    }

    /// The cities around a chunk of towns, or the cities and towns around a chunk of villages.
    fn larger_settlements(
        &self,
        group: NameGroup,
        chunk: Chunk,
        reach_rad: f64,
    ) -> Vec<WordChoice> {
        let near = |level: Level| chunk.cap().grown(reach_rad + level.spacing_rad());
        let cities =
            self.stored_near(near(Level::BASE)).filter(|feature| feature.kind.is_settlement());
        let mut larger = Vec::from_iter(cities.cloned());
        match group {
            NameGroup::Towns => {}
            NameGroup::Sites => {
                for chunk in Chunk::touching(near(TOWN_LEVEL), TOWN_LEVEL) {
                    larger.extend_from_slice(&self.named(NameGroup::Towns, chunk));
                }
            }
            NameGroup::Streams | NameGroup::Crossings => larger.clear(),
        }
        let named = |feature: Feature| {
            let level = feature.site.first_cell().level();
            let choice = WordChoice::new(&Draft::new(feature.clone()), feature.name);
            near(level)
                .holds(choice.point)
                .then(|| WordChoice { slack_rad: level.spacing_rad(), ..choice })
        };
        larger.into_iter().filter_map(named).collect()
    }

    pub(super) fn named_v2(&self, group: NameGroup, chunk: Chunk) -> Vec<Feature> {
        let mut own = self.first_choices(group, chunk).to_vec();
        let Some(first) = own.first() else { return Vec::new() };
        let larger = self.larger_settlements(group, chunk, likeness_rad(first.id()));
        let adjacent = chunk.with_neighbours().into_iter().filter(|&other| other != chunk);
        let adjacent = Vec::from_iter(adjacent.map(|other| self.first_choices(group, other)));
        // The spares of each rival that have been compared so far, and the sequence that gives more.
        let mut rival_spares = FxHashMap::default();
        for index in 0..own.len() {
            let place = &own[index];
            let across = adjacent.iter().flat_map(|choices| choices.iter());
            let rivals = Vec::from_iter(across.filter(|rival| place.is_near(rival)));
            let earlier = rivals.iter().copied().filter(|rival| rival.id() < place.id());
            if !earlier.chain(&larger).any(|other| place.clashes_with(other)) {
                continue;
            }
            let is_free = |(spare, number): &(WordChoice, u32)| {
                let may_take_its_like = |rival: &&WordChoice| {
                    let count = COMPARED_SPARES.min(number + u32::from(rival.id() < place.id()));
                    let (spares, more) = rival_spares
                        .entry(rival.id())
                        .or_insert_with(|| (Vec::new(), self.word_choices(&rival.draft, true)));
                    (0..count as usize).any(|k| {
                        if k == spares.len() {
                            spares.extend(more.next());
                        }
                        spare.clashes_with(&spares[k])
                    })
                };
                let mut others = own.iter().chain(&larger).chain(rivals.iter().copied());
                !others.any(|other| spare.clashes_with(other))
                    && (*number > LAST_COMPARING_SPARE || !rivals.iter().any(may_take_its_like))
            };
            let spare = self.word_choices(&place.draft, true).zip(0..).find(is_free);
            own[index] = spare.expect("there is no end to a place's words").0;
        }
        own.iter().map(|choice| choice.draft.named(&choice.word, self.seed)).collect()
    }
}
