//! Stocking: writes ordinary private notes for the keyed places of a region, from tables and from the real country.

mod composer;
mod country;
mod directions;
mod entries;
mod tables;
mod tags;
#[cfg(test)]
mod tests;
mod threads;
mod writing;

use std::collections::BTreeSet;

use super::notes::Stocked;
use super::{Campaign, CampaignView, Subject};
use crate::ValueError;
use crate::board::{BoardSource, GameBoard};
use crate::grid::{CellSet, Grid, Region};
use crate::io::progress::Progress;
use crate::people::{Gazetteer, PlaceEdit};
use crate::value::words::{counted, grouped};
use crate::world::World;
use composer::{Composer, MAX_USES};
use country::{KeyedPlace, MARGIN_RINGS, SurveyedCountry};
pub(crate) use directions::Correction;
use entries::Hook;
use rayon::prelude::*;
use tables::Tables;
pub(crate) use tables::{BUILT_IN_TABLES, read_tables};

const MAX_HEXES: u64 = 10_000;
const MAX_PLACES: usize = 3000;
/// The share of the progress bar for surveying the region.
const SURVEY_PROGRESS: f32 = 0.7;
const STOCK_SALT: u64 = 0x73_746f_636b;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StockError {
    #[error("stocking was cancelled")]
    Cancelled,
    #[error(transparent)]
    Refused(#[from] ValueError),
}

/// What stocking writes into one private note.
struct StockedNote {
    subject: Subject,
    /// For a place, its properties. They are filled in last, since its exact position is slow to find.
    place: Option<PlaceEdit>,
    /// A thread's lines. Other entries depend on them, so rolling again leaves them as they are.
    thread: String,
    rolled: Stocked,
}

/// Notes that are ready to be written into a campaign.
pub(crate) struct Stock {
    notes: Vec<StockedNote>,
    /// Whether the one note is rolled again.
    is_reroll: bool,
    /// The name of the greatest place, for a region that has no name yet.
    greatest_place: Option<String>,
    /// A sentence for the user on what is written.
    pub summary: String,
}

fn too_large(region: Region, limit: u64, things: &str) -> StockError {
    let ([columns, rows], limit) = (region.size(), grouped(limit as i64));
    ValueError::new(
        "region to stock",
        format!("{columns}x{rows}"),
        format!("use one with up to {limit} {things}"),
    )
    .into()
}

/// A region's cells, with a margin around them.
fn with_margin(cells: &CellSet) -> CellSet {
    let mut all = BTreeSet::from_iter(cells.cells());
    for _ in 0..MARGIN_RINGS {
        all.extend(Vec::from_iter(all.iter().flat_map(|cell| cell.neighbours())));
    }
    CellSet::listed(all.into_iter()).expect("a region has cells")
}

impl CampaignView {
    fn stocked(&self, subject: Subject) -> Option<&Stocked> {
        self.notes(subject)?.stocked.as_ref().filter(|_| self.has_private_note(subject))
    }

    /// A region's cells, and their board with a margin.
    fn survey(
        &self,
        world: &World,
        people: Option<&Gazetteer>,
        region: Region,
        progress: &Progress,
    ) -> Result<(CellSet, GameBoard), StockError> {
        if region.max_cell_count() > MAX_HEXES {
            return Err(too_large(region, MAX_HEXES, "hexes"));
        }
        people.map(|_| Gazetteer::check_region(region)).transpose()?;
        let (cells, markers) = (CellSet::of(region), self.board_markers());
        let (source, grid) =
            (BoardSource::new(world, people, &markers), Grid::of_any_cells(with_margin(&cells)));
        let board = GameBoard::unless_cancelled(&source, grid, || progress.is_cancelled())
            .ok_or(StockError::Cancelled)?;
        Ok((cells, board))
    }

    /// Stocks the places of a region that have no private note yet, or with `reroll` rolls that one note again. `world` and
    /// `people` must come from this view, which is the game master's.
    pub fn stock(
        &self,
        world: &World,
        people: Option<&Gazetteer>,
        region: Region,
        reroll: Option<Subject>,
        progress: &Progress,
    ) -> Result<Stock, StockError> {
        let tables = Tables::parse(self.stocking_tables.as_deref().unwrap_or(BUILT_IN_TABLES))
            .map_err(|error| {
                ValueError::new(
                    "line of the world's stocking tables",
                    error.line.unwrap_or(1),
                    error.reason,
                )
            })?;
        let (cells, board) = self.survey(world, people, region, progress)?;
        let country = SurveyedCountry::new(self, world, people, &board, &cells, reroll);
        if country.places.len() > MAX_PLACES {
            return Err(too_large(region, MAX_PLACES as u64, "places and markers"));
        }
        let subjects =
            || country.places.iter().map(|place| place.subject).chain([Subject::Region(region)]);
        let roll = reroll
            .map_or(0, |subject| self.stocked(subject).map_or(1, |old| old.roll.wrapping_add(1)));
        let index = subjects().position(|subject| Some(subject) == reroll).unwrap_or(0);
        let salts =
            [STOCK_SALT, self.roll().into(), region.middle().to_bits(), index as u64, roll.into()];
        let seed = salts.into_iter().fold(world.settings().seed(), |seed, salt| seed.mix(salt));
        let mut composer = Composer::new(&tables, &country, people, seed);
        let kept = subjects()
            .filter(|&subject| Some(subject) != reroll)
            .filter_map(|subject| self.stocked(subject));
        for &pattern in kept.flat_map(|stocked| &stocked.patterns) {
            *composer.uses.entry(pattern).or_default() += 1;
        }
        let (mut notes, summary) = match reroll {
            Some(subject) => {
                (vec![self.rolled_again(&mut composer, subject)?], "Rolled again.".to_owned())
            }
            None => {
                self.first_notes(&mut composer, region, progress).ok_or(StockError::Cancelled)?
            }
        };
        notes.par_iter_mut().for_each(|note| {
            note.rolled.roll = roll;
            if let Some((Subject::Place(id), people)) = Some(note.subject).zip(people) {
                note.place = people.feature(id).map(|feature| people.as_edit(&feature));
            }
        });
        let greatest = country
            .places
            .iter()
            .filter_map(|place| place.feature.as_ref())
            .filter(|place| !place.secret);
        let greatest =
            greatest.min_by_key(|place| (place.kind, std::cmp::Reverse(place.population)));
        Ok(Stock {
            notes,
            is_reroll: reroll.is_some(),
            greatest_place: greatest.map(|place| place.name.clone()),
            summary,
        })
    }

    fn rolled_again(
        &self,
        composer: &mut Composer<'_>,
        subject: Subject,
    ) -> Result<StockedNote, ValueError> {
        let avoided = self.stocked(subject).map_or(&[][..], |old| &old.patterns);
        let place = composer.country.places.iter().find(|place| place.subject == subject);
        let rolled = match (subject, place) {
            (Subject::Region(_), _) => composer.encounters(),
            (_, Some(place)) => {
                let hook = if composer.roll() < 0.5 { Hook::Link } else { Hook::Trouble };
                composer.entry(place, hook, avoided).0
            }
            (_, None) => Stocked::default(),
        };
        if rolled.text.is_empty() {
            let name = place.map_or("this one", |place| &place.name);
            return Err(ValueError::new("entry to roll", name, "the tables have no line for it"));
        }
        Ok(StockedNote { subject, place: None, thread: String::new(), rolled })
    }

    /// The notes that a region lacks, with a summary for the user. Returns `None` if it is cancelled.
    fn first_notes(
        &self,
        composer: &mut Composer<'_>,
        region: Region,
        progress: &Progress,
    ) -> Option<(Vec<StockedNote>, String)> {
        let all = &composer.country.places;
        let mut places: Vec<&KeyedPlace> =
            all.iter().filter(|place| !self.has_private_note(place.subject)).collect();
        // In a random order, so that the lines that must be used twice do not gather at the end of the key.
        places.sort_by_cached_key(|_| composer.roll().to_bits());
        let is_new = self.stocked(Subject::Region(region)).is_none();
        let mut threads = if is_new { composer.lay_threads(&places) } else { Default::default() };
        let (mut notes, mut linked) = (Vec::new(), 0);
        for (index, &place) in places.iter().enumerate() {
            let done = index as f32 / places.len() as f32;
            progress.report(SURVEY_PROGRESS + (1.0 - SURVEY_PROGRESS) * done).then_some(())?;
            let thread = threads.steps.remove(&place.subject);
            // Two fifths of the entries point to another place, so a link follows each one that found none.
            let hook = match thread {
                Some(_) => Hook::None,
                None if 5 * linked <= 2 * index => Hook::Link,
                None => Hook::Trouble,
            };
            let (rolled, has_link) = composer.entry(place, hook, &[]);
            linked += usize::from(has_link || thread.is_some());
            if !rolled.text.is_empty() || thread.is_some() {
                notes.push(StockedNote {
                    subject: place.subject,
                    place: None,
                    thread: thread.unwrap_or_default(),
                    rolled,
                });
            }
        }
        let count = |count: usize| counted(count, "place", "places");
        let mut summary = format!("Stocked {}", count(notes.len()));
        let counts = [
            (all.len() - places.len(), "already had a private note"),
            (places.len() - notes.len(), "had no line in the tables"),
        ];
        if is_new {
            summary += &format!(
                ", with {} and the region's encounters",
                counted(threads.summaries.len(), "thread", "threads")
            );
            let heading = (!threads.summaries.is_empty()).then(|| "### Threads".to_owned());
            let thread = Vec::from_iter(heading.into_iter().chain(threads.summaries)).join("\n");
            notes.push(StockedNote {
                subject: Subject::Region(region),
                place: None,
                thread,
                rolled: composer.encounters(),
            });
        }
        for (number, reason) in counts.into_iter().filter(|&(number, _)| number > 0) {
            summary += &format!("; {} {reason}", count(number));
        }
        if composer.uses.values().any(|&uses| uses > MAX_USES) {
            summary += &format!(
                "; the tables are too short for so many places, and some lines appear more than {MAX_USES} times"
            );
        }
        Some((notes, summary + "."))
    }
}

impl Campaign {
    fn has_private_note(&self, subject: Subject) -> bool {
        self.notes(subject).is_some_and(|notes| !notes.private.trim().is_empty())
    }
}
