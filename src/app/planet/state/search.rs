//! The search for names, notes, regions and hex numbers, and the following of links. Both run in the background.

use glam::DVec3;

use super::world_snapshot::WorldSnapshot;
use crate::ValueError;
use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::campaign::{FoundPlace, SearchHit, Subject};
use crate::people::PlaceId;

pub(in crate::app) enum SearchCommand {
    SetText(String),
    /// Goes to what the text names, if that is only one thing.
    Go,
    Run(Errand),
}

/// A place to go to, which is looked for around a point of the unit sphere.
pub(in crate::app) enum Errand {
    /// What a link names, from where its note is.
    Link(String, DVec3),
    /// The nearest of some settlements, or with none given the nearest city. Those that errands have led to come last.
    Town { from: DVec3, among: Vec<PlaceId> },
}

impl Errand {
    fn find(&self, snapshot: &WorldSnapshot, visited: &[Subject]) -> Result<FoundPlace, String> {
        let people = snapshot.people.as_ref();
        match *self {
            Self::Link(ref name, from) => {
                let found = snapshot.campaign.find(name, people, Some(from)).unwrap_or_default();
                let nearest = found
                    .into_iter()
                    .min_by_key(|found| found.cell.point().distance(from).to_bits());
                nearest.ok_or_else(|| {
                    format!("nothing near here is called {}", crate::value::excerpt(name))
                })
            }
            Self::Town { from, ref among } => people
                .and_then(|people| FoundPlace::nearest_town(people, among, from, visited))
                .ok_or_else(|| "no city is known on this world".to_owned()),
        }
    }
}

struct Results {
    /// What has exactly the text for its name or its number.
    exact: Result<Vec<FoundPlace>, ValueError>,
    hits: Vec<SearchHit>,
}

/// The text, the world's revision, and how often Enter has been pressed, since the view may have moved in between.
type SearchKey = (String, u64, u32);

#[derive(Default)]
pub(in crate::app) struct Search {
    text: String,
    round: u32,
    is_going: bool,
    results: Task<Results, SearchKey>,
    /// Why Enter went nowhere.
    pub error: Option<ValueError>,
    /// An errand that waits until the people are generated.
    waiting_errand: Option<Errand>,
    errand: Task<Result<(Errand, FoundPlace), String>>,
    /// What errands have led to.
    visited: Vec<Subject>,
}

impl Search {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The last list that was found, which may be for an earlier text.
    pub fn hits(&self) -> Option<&[SearchHit]> {
        self.results.value().map(|results| &results.hits[..])
    }

    pub fn is_busy(&self) -> bool {
        self.is_going
            || self.results.is_running()
            || self.waiting_errand.is_some()
            || self.errand.is_running()
    }

    pub fn apply(&mut self, command: SearchCommand) {
        self.error = None;
        match command {
            SearchCommand::SetText(text) => (self.text, self.is_going) = (text, false),
            SearchCommand::Go => (self.round, self.is_going) = (self.round.wrapping_add(1), true),
            SearchCommand::Run(errand) => self.waiting_errand = Some(errand),
        }
    }

    /// Returns where a link or a search for a town leads, once that is known. `snapshot` is `None` while the world or its people are being built.
    pub fn update_errand(
        &mut self,
        ctx: &egui::Context,
        snapshot: Option<WorldSnapshot>,
    ) -> Option<Result<(Errand, FoundPlace), String>> {
        if let Some(snapshot) = snapshot
            && let Some(errand) = self.waiting_errand.take()
        {
            let visited = self.visited.clone();
            self.errand = Task::start(ctx, move |_| {
                errand.find(&snapshot, &visited).map(|found| (errand, found))
            });
        }
        let outcome = self.errand.take_outcome()?;
        if let Ok((_, found)) = &outcome {
            self.visited.retain(|&subject| subject != found.subject);
            self.visited.push(found.subject);
        }
        Some(outcome)
    }

    /// Keeps the list in step with the text and the world. Returns the place that Enter goes to, once it is found.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        snapshot: Option<WorldSnapshot>,
        revision: u64,
        here: DVec3,
    ) -> Result<Option<FoundPlace>, TaskFailed> {
        self.results.poll().inspect_err(|_| self.is_going = false)?;
        let key = (self.text.trim().to_owned(), revision, self.round);
        if let Some(WorldSnapshot { campaign, world, people }) = snapshot {
            self.results.request(Schedule::Background(ctx), key.clone(), |_| {
                move |(text, ..): SearchKey, _| {
                    let exact = if text.is_empty() {
                        Ok(Vec::new())
                    } else {
                        campaign.find(&text, people.as_ref(), Some(here))
                    };
                    let hits = campaign.search(
                        &text,
                        exact.as_deref().unwrap_or_default(),
                        &world,
                        people.as_ref(),
                        here,
                    );
                    Some(Results { exact, hits })
                }
            });
        }
        let Some(results) = self.results.value_for(&key).filter(|_| self.is_going) else {
            return Ok(None);
        };
        self.is_going = false;
        Ok(match (results.exact.as_deref(), &results.hits[..]) {
            (Ok([only]), _) | (_, [SearchHit { found: only, .. }]) => Some(only.clone()),
            (Err(error), []) => {
                self.error = Some(error.clone());
                None
            }
            _ => None,
        })
    }
}
