//! Reads the tables that stocking draws from. The comment at the top of `assets/stocking.txt` gives their format.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::tags::{self, Tags};
use crate::io::crc::crc32;
use crate::io::text_file::{self, ParseError, ReadError};
use crate::value::excerpt;

pub(crate) const BUILT_IN_TABLES: &str = include_str!("../../../assets/stocking.txt");
const MAX_BYTES: usize = 1 << 20;
const MAX_LINE_CHARS: usize = 1000;
const MAX_THREAD_STEPS: usize = 9;

/// One part of a line: text, or a field that was in braces.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Text(String),
    Choice(Vec<String>),
    /// The name of a list of words.
    Words(String),
    Person,
    River,
    Realm,
    To(Tags),
    Seen(Tags),
    Crossing,
    Lookout,
    /// The place of a thread's step, counted from 0.
    Step(usize),
    /// The person whom a thread is about.
    ThreadName,
}

#[derive(Debug)]
pub(super) struct Line {
    /// The place must have one tag of each set.
    pub conditions: Vec<Tags>,
    pub parts: Vec<Part>,
    /// A checksum of the line's text, by which its uses are counted.
    pub pattern: u32,
    /// Whether the line suits only some country, and so is worth using wherever it can be.
    pub is_particular: bool,
    number: usize,
}

impl Line {
    pub fn suits(&self, tags: Tags) -> bool {
        self.conditions.iter().all(|&condition| tags.has_any(condition))
    }
}

#[derive(Debug)]
pub(super) struct Thread {
    pub title: String,
    /// The summary, and then the steps.
    pub lines: Vec<Line>,
    number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TableKind {
    Who,
    Trouble,
    Link,
    Rumour,
    Encounters(&'static str),
}

/// The table that the lines being read belong to.
enum Section {
    Lines(TableKind, Tags),
    Words(String),
    Thread,
}

#[derive(Debug, Default)]
pub(super) struct Tables {
    lines: BTreeMap<TableKind, Vec<Line>>,
    pub words: BTreeMap<String, Vec<String>>,
    pub threads: Vec<Thread>,
}

fn parse_tags(text: &str) -> Result<Tags, String> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let tags = Tags::named(words).map_err(|word| {
        format!(
            "{:?} is not a tag; use {}",
            excerpt(word),
            Vec::from_iter(tags::names()).join(", ")
        )
    })?;
    Ok(if tags.is_empty() { Tags::ALL } else { tags })
}

fn parse_field(field: &str) -> Result<Part, String> {
    if field.contains('|') {
        return Ok(Part::Choice(field.split('|').map(str::to_owned).collect()));
    }
    let field = field.trim().to_lowercase();
    Ok(match field.split_once(char::is_whitespace).unwrap_or((&field, "")) {
        ("to", tags) => Part::To(parse_tags(tags)?),
        ("seen", tags) => Part::Seen(parse_tags(tags)?),
        ("person", "") => Part::Person,
        ("river", "") => Part::River,
        ("realm", "") => Part::Realm,
        ("crossing", "") => Part::Crossing,
        ("lookout", "") => Part::Lookout,
        ("name", "") => Part::ThreadName,
        _ if let Ok(step @ 1..) = field.parse::<usize>() => Part::Step(step - 1),
        _ => Part::Words(field.clone()),
    })
}

fn parse_line(mut text: &str, table_tags: Tags, number: usize) -> Result<Line, String> {
    let (mut conditions, mut parts) = (vec![table_tags], Vec::new());
    while let Some(rest) = text.strip_prefix('(') {
        let (tags, rest) = rest.split_once(')').ok_or("the ( of a condition has no )")?;
        conditions.push(parse_tags(tags)?);
        text = rest.trim_start();
    }
    if text.is_empty() {
        return Err("it has a condition but no text".to_owned());
    }
    for (index, piece) in text.split('{').enumerate() {
        let mut rest = piece;
        if index > 0 {
            let field;
            (field, rest) =
                piece.split_once('}').ok_or("a { has no }, or has another { inside it")?;
            parts.push(parse_field(field)?);
        }
        if rest.contains('}') {
            return Err("a } has no {".to_owned());
        }
        parts.push(Part::Text(rest.to_owned()));
    }
    let needs_country =
        |part: &Part| matches!(part, Part::River | Part::Seen(_) | Part::Crossing | Part::Lookout);
    let is_particular = conditions.len() > 1 || parts.iter().any(needs_country);
    Ok(Line { conditions, parts, pattern: crc32(text.as_bytes()), is_particular, number })
}

impl Tables {
    pub fn lines(&self, kind: TableKind) -> &[Line] {
        self.lines.get(&kind).map_or(&[], Vec::as_slice)
    }

    fn start_section(&mut self, heading: &str, number: usize) -> Result<Section, String> {
        let heading = heading.strip_suffix(']').ok_or("a heading must end with ]")?;
        let (name, rest) = heading.split_once(':').unwrap_or((heading, ""));
        let (rest, of_places) = (rest.trim(), |kind| Ok(Section::Lines(kind, parse_tags(rest)?)));
        match name.trim().to_lowercase().as_str() {
            "who" => of_places(TableKind::Who),
            "trouble" => of_places(TableKind::Trouble),
            "link" => of_places(TableKind::Link),
            "rumour" | "rumor" => of_places(TableKind::Rumour),
            "encounters" => {
                match tags::terrains().find(|terrain| terrain.eq_ignore_ascii_case(rest)) {
                    Some(terrain) => Ok(Section::Lines(TableKind::Encounters(terrain), Tags::ALL)),
                    None => Err(format!(
                        "{:?} is not a terrain; use one of {}",
                        excerpt(rest),
                        Vec::from_iter(tags::terrains()).join(", ")
                    )),
                }
            }
            "words" => match parse_field(rest) {
                Ok(Part::Words(list)) if !list.is_empty() => Ok(Section::Words(list)),
                _ => Err(format!(
                    "{:?} cannot name a list, since it is empty or is a field already",
                    excerpt(rest)
                )),
            },
            "thread" if rest.is_empty() => {
                Err("a thread needs a title, as in [thread: The stolen bell]".to_owned())
            }
            "thread" => {
                self.threads.push(Thread { title: rest.to_owned(), lines: Vec::new(), number });
                Ok(Section::Thread)
            }
            _ => Err(format!(
                "{:?} is not a kind of table; use who, trouble, link, rumour, encounters, words or thread",
                excerpt(name)
            )),
        }
    }

    fn add_line(
        &mut self,
        section: Option<&Section>,
        text: &str,
        number: usize,
    ) -> Result<(), String> {
        match section.ok_or("it comes before any heading, such as [who: village]")? {
            Section::Words(_) if text.contains(['{', '}']) => {
                return Err("a list of words cannot hold fields".to_owned());
            }
            Section::Words(list) => {
                self.words.entry(list.clone()).or_default().push(text.to_owned())
            }
            &Section::Lines(kind, tags) => {
                self.lines.entry(kind).or_default().push(parse_line(text, tags, number)?)
            }
            Section::Thread => {
                let line = parse_line(text, Tags::ALL, number)?;
                self.threads.last_mut().expect("its heading added it").lines.push(line);
            }
        }
        Ok(())
    }

    /// What is wrong with the fields of a line of a table, or with `None` of a thread that has `steps` steps.
    fn field_mistake(&self, line: &Line, kind: Option<TableKind>, steps: usize) -> Option<String> {
        let is_encounter = matches!(kind, Some(TableKind::Encounters(_)));
        let points_away = |part: &Part| matches!(part, Part::To(_) | Part::Seen(_));
        if kind == Some(TableKind::Link) && !line.parts.iter().any(points_away) {
            return Some("a link needs a {to} or a {seen}".to_owned());
        }
        if is_encounter && line.conditions.len() > 1 {
            return Some("an encounter takes no conditions".to_owned());
        }
        line.parts.iter().find_map(|part| match part {
            Part::Words(list) if !self.words.contains_key(list) => {
                Some(format!("{{{0}}} is not a field, and there is no table [words: {0}] with lines in it", excerpt(list)))
            }
            Part::Step(_) | Part::ThreadName if kind.is_some() => Some("{name} and numbered places belong in a thread".to_owned()),
            Part::Step(step) if *step >= steps => Some(format!("the thread has no step {}", step + 1)),
            Part::To(_) if is_encounter => None,
            Part::To(_) | Part::Seen(_) | Part::Crossing | Part::Lookout | Part::River | Part::Realm if is_encounter || kind.is_none() => {
                Some("a thread or an encounter cannot use that field, which needs a place of its own".to_owned())
            }
            _ => None,
        })
    }

    /// The first mistake that shows only once the whole file has been read.
    fn mistake(&self) -> Option<ParseError> {
        let of_tables = self.lines.iter().flat_map(|(&kind, lines)| {
            lines.iter().filter_map(move |line| {
                Some((line.number, self.field_mistake(line, Some(kind), 0)?))
            })
        });
        let of_threads = self.threads.iter().filter_map(|thread| {
            let steps = thread.lines.len().saturating_sub(1);
            if !(2..=MAX_THREAD_STEPS).contains(&steps) {
                return Some((
                    thread.number,
                    format!("a thread needs a summary and then 2 to {MAX_THREAD_STEPS} steps"),
                ));
            }
            thread
                .lines
                .iter()
                .find_map(|line| Some((line.number, self.field_mistake(line, None, steps)?)))
        });
        of_tables
            .chain(of_threads)
            .min()
            .map(|(number, reason)| ParseError::on_line(number, reason))
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if text.len() > MAX_BYTES {
            return Err(ParseError::whole(format!(
                "tables hold up to {} MB of text",
                MAX_BYTES >> 20
            )));
        }
        let (mut tables, mut section) = (Self::default(), None);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let read = match line.strip_prefix('[').filter(|rest| !rest.starts_with('[')) {
                _ if line.is_empty() || line.starts_with('#') => Ok(()),
                _ if line.chars().nth(MAX_LINE_CHARS).is_some() => {
                    Err(format!("a line holds up to {MAX_LINE_CHARS} characters"))
                }
                Some(heading) => {
                    tables.start_section(heading, number).map(|new| section = Some(new))
                }
                None => tables.add_line(section.as_ref(), line, number),
            };
            read.map_err(|reason| ParseError::on_line(number, reason))?;
        }
        match tables.mistake() {
            Some(mistake) => Err(mistake),
            None if tables.lines.is_empty() && tables.threads.is_empty() => {
                Err(ParseError::whole("it has no table with lines in it, such as [who: village]"))
            }
            None => Ok(tables),
        }
    }
}

/// Reads and checks an owner's file of tables, and returns its text.
pub(crate) fn read_tables(path: &Path) -> Result<Arc<str>, ReadError> {
    let text = text_file::read(path)?.text;
    Tables::parse(&text).map_err(|error| error.in_file(path))?;
    Ok(text.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_built_in_tables_cover_every_terrain() {
        let tables = Tables::parse(BUILT_IN_TABLES).unwrap();
        assert!(
            tags::terrains().all(|terrain| tables.lines(TableKind::Encounters(terrain)).len() >= 6)
        );
    }

    /// A world stores the text of its tables, and the checksums of the lines that each note was made from.
    #[test]
    fn released_tables_keep_their_headings_tags_fields_and_checksums() {
        use Part::*;
        use TableKind::*;
        let tables = Tables::parse(include_str!("../../../tests/fixtures/stocking-1.txt")).unwrap();
        let counts = [Who, Trouble, Link, Rumour].map(|kind| tables.lines(kind).len());
        let has_encounters = |terrain: &&'static str| !tables.lines(Encounters(terrain)).is_empty();
        assert_eq!((counts, tags::terrains().filter(has_encounters).count()), ([2, 2, 2, 2], 13));
        assert_eq!(tables.words["beast"], ["a wolf", "an otter"]);

        let fields = |lines: &[Line]| {
            let parts = lines.iter().flat_map(|line| line.parts.clone());
            Vec::from_iter(parts.filter(|part| !matches!(part, Text(_))))
        };
        let of = |words: &str| parse_tags(words).unwrap();
        let ages = Choice(vec!["young".to_owned(), "old".to_owned()]);
        assert_eq!(fields(tables.lines(Who)), [Person, ages, Words("beast".to_owned())]);
        assert_eq!(fields(tables.lines(Trouble)), [River, Crossing, Realm, Lookout]);
        assert_eq!(fields(tables.lines(Link)), [To(of("ruin cave")), Seen(of("site"))]);
        assert_eq!(tables.lines(Trouble)[0].conditions[1..], [of("river"), of("flat hills")]);
        assert_eq!(tables.lines(Trouble)[0].pattern, 0xd487_cf35);
        let thread = &tables.threads[0];
        assert_eq!(
            (thread.title.as_str(), fields(&thread.lines)),
            ("The Debt", vec![ThreadName, Step(0), Step(1), Step(1), ThreadName, Step(0)])
        );
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        let mistakes = [
            ("A line.", 1, "before any heading"),
            ("[who: village]\n\nFine.\n(rivre) A mill.", 4, "\"rivre\" is not a tag"),
            ("# Mine\n[whom: village]", 2, "not a kind of table"),
            ("[who]\nA {beast} lives here.", 2, "[words: beast]"),
            ("[who]\nA {big|small lair.", 2, "has no }"),
            ("[link]\nNo pointer.", 2, "needs a {to}"),
            ("[encounters: swamp]", 1, "not a terrain"),
            ("[thread: T]\nAt {1}.\nSee {2}.\nSee {3}.", 4, "no step 3"),
            ("[who]\nFine.\n[thread: T]\nOnly a summary.", 3, "2 to 9 steps"),
        ];
        for (text, line, reason) in mistakes {
            let error = Tables::parse(text).unwrap_err();
            assert!(error.line == Some(line) && error.reason.contains(reason), "{text}: {error:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_read_or_refused_on_one_of_its_lines(text in "(\\[(who|link|words: a|thread: é)\\]\n|[{}()|\\[\\]:a1é \n]|to |ruin){0,30}") {
            let line = Tables::parse(&text).err().and_then(|error| error.line);
            prop_assert!(line.is_none_or(|line| line <= text.lines().count()));
        }
    }
}
