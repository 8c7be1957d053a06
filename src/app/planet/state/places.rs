//! The place that has been clicked, and the owner's edits to it.

use std::sync::Arc;

use super::effect::Effect;
use super::open_world::OpenWorld;
use crate::app::tasks::job::{Job, JobFailed};
use crate::campaign::{Campaign, Limit};
use crate::grid::CellId;
use crate::people::{Gazetteer, PlaceEdit, PlaceId};

const SPARE_NAMES: usize = 24;

pub(in crate::app) enum PlaceCommand {
    Select(Option<PlaceId>),
    /// A run of typing is undone as one step. One that leaves the field blank keeps the old name.
    Rename(String),
    Change(PlaceEdit),
    RollName,
    /// Whether the next click on the map moves it.
    SetMoving(bool),
    /// To a cell of level 16.
    MoveTo(CellId),
    /// Makes it as it was made.
    Reset,
    RestoreRemoved,
}

/// What is known of the selected place. Finding that out reads the ground down to level 16.
pub(in crate::app) struct PlaceFacts {
    people: Gazetteer,
    /// The place as it was when these were found.
    place: PlaceEdit,
    pub description: String,
    pub realm: Option<String>,
    pub culture: Option<String>,
    spare_names: Vec<String>,
}

impl PlaceFacts {
    fn new(people: Gazetteer, id: PlaceId) -> Option<Self> {
        let feature = people.feature(id)?;
        let place = people.as_edit(&feature);
        Some(Self {
            description: people.describe(&feature),
            realm: people.realm_of(&feature).filter(|realm| realm.id != id).map(|realm| realm.name),
            culture: people.culture_of(&feature).map(str::to_owned),
            spare_names: people.other_names(id, &place, SPARE_NAMES),
            place,
            people,
        })
    }
}

#[derive(Default)]
pub(in crate::app) struct PlaceTool {
    selected: Option<PlaceId>,
    facts: Option<PlaceFacts>,
    job: Option<Job<Option<PlaceFacts>>>,
    pub is_moving: bool,
    /// What the name's field holds while that is only white space, or nothing.
    blank_name: Option<String>,
}

impl PlaceTool {
    pub fn selected(&self) -> Option<PlaceId> {
        self.selected
    }

    pub fn facts(&self) -> Option<&PlaceFacts> {
        self.facts.as_ref()
    }

    /// The text for the field that names the selected place.
    pub fn typed_name(&self, place: &PlaceEdit) -> String {
        self.blank_name.as_ref().unwrap_or(&place.name).clone()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The selected place as it is now in a campaign, once that is known.
    pub fn place<'a>(&'a self, campaign: &'a Campaign) -> Option<&'a PlaceEdit> {
        let facts = self.facts.as_ref()?;
        Some(campaign.place_edits.get(&self.selected?).unwrap_or(&facts.place))
    }

    pub fn apply(&mut self, command: PlaceCommand, world: &mut OpenWorld) -> Option<Effect> {
        let is_typing = matches!(command, PlaceCommand::Rename(_));
        let place = self.place(world.campaign()).cloned();
        self.blank_name = None;
        let changed = match command {
            PlaceCommand::Select(id) => {
                if id != self.selected {
                    *self = Self { selected: id, ..Self::default() };
                }
                return None;
            }
            PlaceCommand::SetMoving(on) => {
                self.is_moving = on;
                return None;
            }
            PlaceCommand::RestoreRemoved => {
                world.history_mut().step(|campaign| {
                    let edits = Arc::make_mut(&mut campaign.place_edits);
                    for (&id, edit) in edits.iter_mut() {
                        edit.removed &= !edit.is_restorable(id);
                    }
                });
                return None;
            }
            PlaceCommand::Reset => None,
            PlaceCommand::Rename(name) if name.trim().is_empty() => {
                self.blank_name = Some(name);
                world.history_mut().step_start().place_edits.get(&self.selected?).cloned()
            }
            PlaceCommand::Rename(name) => Some(PlaceEdit { name, ..place? }),
            PlaceCommand::Change(edit) => Some(edit),
            PlaceCommand::RollName => {
                Some(PlaceEdit { name: self.facts.as_mut()?.spare_names.pop()?, ..place? })
            }
            PlaceCommand::MoveTo(cell) => {
                self.is_moving = false;
                Some(PlaceEdit { cell, ..place? })
            }
        };
        let (id, history) = (self.selected?, world.history_mut());
        let edits = &history.current().place_edits;
        if let Err(over) =
            Limit::PLACE_EDITS.check(edits.len() + usize::from(!edits.contains_key(&id)))
        {
            return Some(Effect::refusal(over));
        }
        let removed = changed
            .as_ref()
            .filter(|edit| edit.removed)
            .map(|edit| format!("{} is removed. Undo brings it back.", edit.name));
        let change = |campaign: &mut Campaign| {
            let edits = Arc::make_mut(&mut campaign.place_edits);
            match changed {
                Some(edit) => edits.insert(id, edit),
                None => edits.remove(&id),
            };
        };
        if is_typing {
            history.edit(change)
        } else {
            history.step(change)
        }
        removed.map(Effect::Tell)
    }

    /// Keeps the facts in step with the people, and lets go of a place that is gone or hidden.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        people: Option<&Gazetteer>,
    ) -> Result<(), JobFailed> {
        if !ctx.text_edit_focused() {
            self.blank_name = None;
        }
        let finished = Job::take_finished(&mut self.job)
            .transpose()
            .inspect_err(|_| *self = Self::default())?;
        let (Some(id), Some(people), false) =
            (self.selected, people, matches!(finished, Some(None)))
        else {
            *self = Self::default();
            return Ok(());
        };
        if let Some(facts) = finished {
            self.facts = facts;
        }
        if people.is_hidden(id) {
            *self = Self::default();
        } else if self.job.is_none()
            && self.facts.as_ref().is_none_or(|facts| facts.people != *people)
        {
            // What was known may name a secret place.
            self.facts.take_if(|facts| !facts.people.may_stand_in_for(people));
            let people = people.clone();
            self.job = Some(Job::start(ctx, move |_| PlaceFacts::new(people, id)));
        }
        Ok(())
    }
}
