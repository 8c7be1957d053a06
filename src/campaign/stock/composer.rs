//! Turns lines of the tables into sentences about real places, and spreads its choices so that a key does not repeat.

use rustc_hash::FxHashMap;

use super::country::{KeyedPlace, SurveyedCountry};
use super::tables::{Line, Part, TableKind, Tables};
use super::tags::Tags;
use crate::campaign::Subject;
use crate::grid::CellIndex;
use crate::people::{Gazetteer, Language, NameStyle, WordMaker};
use crate::value::words::capitalised;
use crate::world::Seed;

/// No line is used more often than this in a region, while any other will do.
pub(super) const MAX_USES: u32 = 3;
/// A line whose fields make it longer than this is not used.
const MAX_SENTENCE_BYTES: usize = 3000;
/// How many personal names are drawn before one that a place has is accepted.
const MAX_NAME_TRIES: u64 = 20;
/// A line that suits only some country is this many times as likely to be tried first.
const PARTICULAR_WEIGHT: f32 = 3.0;

/// What a line is written about.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    /// The place whose entry the line goes into. An encounter and a thread's summary have none.
    pub place: Option<&'a KeyedPlace>,
    /// The hex that the line is set in.
    pub cell: CellIndex,
    /// The places of a thread's steps, and the name of the person whom it is about.
    pub steps: &'a [&'a KeyedPlace],
    pub thread_name: &'a str,
}

impl<'a> Setting<'a> {
    pub fn in_hex(cell: CellIndex) -> Self {
        Self { place: None, cell, steps: &[], thread_name: "" }
    }

    pub fn at(place: &'a KeyedPlace) -> Self {
        Self { place: Some(place), ..Self::in_hex(place.cell) }
    }
}

/// A finished line, with the checksum of the table's line that it was made from.
pub(super) struct Sentence {
    pub text: String,
    pub pattern: u32,
}

pub(super) struct Composer<'a> {
    pub tables: &'a Tables,
    pub country: &'a SurveyedCountry<'a>,
    people: Option<&'a Gazetteer>,
    /// How often each line of the tables is used in the region, by its checksum.
    pub uses: FxHashMap<u32, u32>,
    /// How often each place has been pointed to.
    mentions: FxHashMap<CellIndex, u32>,
    name_maker: Option<(NameStyle, WordMaker)>,
    seed: Seed,
}

impl<'a> Composer<'a> {
    pub fn new(
        tables: &'a Tables,
        country: &'a SurveyedCountry<'a>,
        people: Option<&'a Gazetteer>,
        seed: Seed,
    ) -> Self {
        let (uses, mentions) = Default::default();
        Self { tables, country, people, uses, mentions, name_maker: None, seed }
    }

    /// A random number from 0 to 1.
    pub fn roll(&mut self) -> f32 {
        self.seed = self.seed.mix(1);
        self.seed.unit()
    }

    pub fn pick<'l, T>(&mut self, list: &'l [T]) -> Option<&'l T> {
        list.get((self.roll() * list.len() as f32) as usize)
    }

    /// A personal name in the style of the nearest place's name, but not part of any keyed place's.
    pub fn person(&mut self, cell: CellIndex) -> Option<String> {
        let country = self.country;
        let ids = country.places.iter().filter_map(|place| match place.subject {
            Subject::Place(id) => Some((country.distance(cell, place.cell).to_bits(), id)),
            _ => None,
        });
        let style = match self.people {
            Some(people) => people.name_style(ids.min().map(|(_, id)| id), country.id(cell)),
            None => NameStyle::Language(Language::all().next()?),
        };
        self.roll();
        self.name_maker.take_if(|(made_for, _)| *made_for != style);
        let (_, maker) =
            self.name_maker.get_or_insert_with(|| (style.clone(), WordMaker::new(&style)));
        let mut names =
            (0..MAX_NAME_TRIES).filter_map(|attempt| maker.any_word(self.seed.mix(attempt)));
        names
            .find(|name| country.places.iter().all(|place| !place.name.contains(name)))
            .or_else(|| maker.any_word(self.seed))
    }

    /// Points to a place with one of some tags. It favours those that are near and have not been mentioned yet.
    fn pointer(&mut self, setting: Setting<'_>, tags: Tags, must_be_seen: bool) -> Option<String> {
        let (country, mut ranked) = (self.country, Vec::new());
        for other in country.places.iter().filter(|other| other.tags.has_any(tags)) {
            let distance = match setting.place {
                Some(place) => country.days(place, other),
                None => Some(country.distance(setting.cell, other.cell)),
            };
            let mentions = self.mentions.get(&other.cell).copied().unwrap_or(0);
            ranked.extend(distance.map(|distance| {
                (distance * f64::from(1 + mentions).powi(2) * f64::from(0.5 + self.roll()), other)
            }));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut fitting = ranked
            .into_iter()
            .filter(|(_, other)| !must_be_seen || country.is_in_sight(setting.cell, other.cell));
        let (text, cell) = fitting
            .find_map(|(_, other)| Some((country.pointer(setting.place, other)?, other.cell)))?;
        *self.mentions.entry(cell).or_default() += 1;
        Some(text)
    }

    /// Fills in a line's fields. Returns `None` if the country has nothing for one of them, or the sentence gets too long.
    pub fn fill(&mut self, line: &Line, setting: Setting<'_>) -> Option<Sentence> {
        let (country, tables, mut text) = (self.country, self.tables, String::new());
        for part in &line.parts {
            text += &match part {
                Part::Text(text) => text.clone(),
                Part::Choice(choices) => self.pick(choices)?.clone(),
                Part::Words(list) => self.pick(tables.words.get(list)?)?.clone(),
                Part::Person => self.person(setting.cell)?,
                Part::River => country.river(setting.place?)?,
                Part::Realm => country.realm(setting.place?)?,
                &Part::To(tags) => self.pointer(setting, tags, false)?,
                &Part::Seen(tags) => self.pointer(setting, tags, true)?,
                Part::Crossing => country.crossing(setting.place?)?,
                Part::Lookout => country.lookout(setting.place?)?,
                &Part::Step(step) => {
                    let to = setting.steps.get(step)?;
                    country.pointer(setting.place.filter(|place| place.cell != to.cell), to)?
                }
                Part::ThreadName => setting.thread_name.to_owned(),
            };
            (text.len() <= MAX_SENTENCE_BYTES).then_some(())?;
        }
        Some(Sentence { text: capitalised(text), pattern: line.pattern })
    }

    /// A sentence from one of the least used lines that suit a setting, among those with fewer than `max_uses` uses and
    /// not in `avoided`.
    pub fn sentence(
        &mut self,
        kind: TableKind,
        setting: Setting<'_>,
        max_uses: u32,
        avoided: &[u32],
    ) -> Option<Sentence> {
        let (tags, mut ranked) = (setting.place.map_or(Tags::ALL, |place| place.tags), Vec::new());
        for line in self
            .tables
            .lines(kind)
            .iter()
            .filter(|line| line.suits(tags) && !avoided.contains(&line.pattern))
        {
            let uses = self.uses.get(&line.pattern).copied().unwrap_or(0);
            let chance = self.roll() / if line.is_particular { PARTICULAR_WEIGHT } else { 1.0 };
            ranked.extend((uses < max_uses).then_some((uses, chance.to_bits(), line)));
        }
        ranked.sort_by_key(|&(uses, chance, _)| (uses, chance));
        let sentence = ranked.into_iter().find_map(|(.., line)| self.fill(line, setting))?;
        *self.uses.entry(sentence.pattern).or_default() += 1;
        Some(sentence)
    }
}
