//! The place that has been clicked, and the owner's edits to it.

use std::sync::Arc;

use super::effect::Effect;
use super::open_world::OpenWorld;
use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::campaign::{Campaign, ContentLimit};
use crate::grid::CellId;
use crate::people::{Gazetteer, PlaceEdit, PlaceId};

/// How many alternative names are prepared for the selected place.
const SPARE_NAMES: usize = 24;

pub(in crate::app) enum PlaceCommand {
    Select(Option<PlaceId>),
    /// Renames the selected place. A run of typing is one undo step, and a blank field keeps the old name.
    Rename(String),
    Change(PlaceEdit),
    RollName,
    /// Sets whether the next click on the map moves the selected place.
    SetMoving(bool),
    /// Moves the selected place to a cell of the finest level.
    MoveTo(CellId),
    /// Removes the owner's edits to the selected place.
    Reset,
    RestoreRemoved,
}

/// Details of the selected place. They read the finest level's ground, so are computed in the background.
pub(in crate::app) struct PlaceFacts {
    /// The place as it was when these details were computed.
    place: PlaceEdit,
    pub description: String,
    pub realm: Option<String>,
    pub culture: Option<String>,
    spare_names: Vec<String>,
}

impl PlaceFacts {
    fn new(people: &Gazetteer, id: PlaceId) -> Option<Self> {
        let feature = people.feature(id)?;
        let place = people.as_edit(&feature);
        Some(Self {
            description: people.describe(&feature),
            realm: people.realm_of(&feature).filter(|realm| realm.id != id).map(|realm| realm.name),
            culture: people.culture_of(&feature).map(str::to_owned),
            spare_names: people.other_names(id, &place, SPARE_NAMES),
            place,
        })
    }
}

#[derive(Default)]
pub(in crate::app) struct PlaceTool {
    selected: Option<PlaceId>,
    /// The value is `None` if the place no longer exists.
    facts: Task<Option<PlaceFacts>, Gazetteer>,
    pub is_moving: bool,
    /// The text of the name field while it is empty or only white space.
    blank_name: Option<String>,
}

impl PlaceTool {
    pub fn selected(&self) -> Option<PlaceId> {
        self.selected
    }

    pub fn facts(&self) -> Option<&PlaceFacts> {
        self.facts.value()?.as_ref()
    }

    /// The text for the field that names the selected place.
    pub fn typed_name(&self, place: &PlaceEdit) -> String {
        self.blank_name.as_ref().unwrap_or(&place.name).clone()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.facts.is_running()
    }

    /// The selected place with the campaign's current edits, once its details have been computed.
    pub fn place<'a>(&'a self, campaign: &'a Campaign) -> Option<&'a PlaceEdit> {
        let facts = self.facts()?;
        Some(campaign.place_edits.get(&self.selected?).unwrap_or(&facts.place))
    }

    pub fn apply(&mut self, command: PlaceCommand, world: &mut OpenWorld) -> Option<Effect> {
        let is_typing = matches!(command, PlaceCommand::Rename(_));
        let place = self.place(world.campaign()).cloned();
        self.blank_name = None;
        // The place's new edit, or `None` to drop its edit.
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
            PlaceCommand::RollName => Some(PlaceEdit {
                name: self.facts.value_mut()?.as_mut()?.spare_names.pop()?,
                ..place?
            }),
            PlaceCommand::MoveTo(cell) => {
                self.is_moving = false;
                Some(PlaceEdit { cell, ..place? })
            }
        };
        let (id, history) = (self.selected?, world.history_mut());
        let edits = &history.current().place_edits;
        if let Err(error) =
            ContentLimit::PLACE_EDITS.check(edits.len() + usize::from(!edits.contains_key(&id)))
        {
            return Some(Effect::refusal(error));
        }
        let removal_message = changed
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
        removal_message.map(Effect::Tell)
    }

    /// Recomputes the details when the people change, and deselects a place that is gone or hidden.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        people: Option<&Gazetteer>,
    ) -> Result<(), TaskFailed> {
        if !ctx.text_edit_focused() {
            self.blank_name = None;
        }
        self.facts.poll().inspect_err(|_| *self = Self::default())?;
        let is_gone = matches!(self.facts.value(), Some(None));
        match self.selected.zip(people) {
            Some((id, people)) if !is_gone && !people.is_hidden(id) => {
                // The old facts may name a secret place.
                self.facts.discard_if(|old, _| !old.may_stand_in_for(people));
                self.facts.request(Schedule::Background(ctx), people.clone(), |_| {
                    move |people, _| Some(PlaceFacts::new(&people, id))
                });
            }
            _ => *self = Self::default(),
        }
        Ok(())
    }
}
