//! The open world: its undo history, its file, and changes of settings that await confirmation.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::board::travel::TravelTable;
use crate::campaign::{Campaign, CampaignHexes, CampaignView, OverLimit, Tracing};
use crate::grid::Region;
use crate::io::history::History;
use crate::people::{Audience, Density, PlaceDensity};
use crate::world::{Recipe, Refinement, Seed, Settings};

pub(in crate::app) enum WorldCommand {
    SetSettings(Settings),
    /// Sets the seed. `text` is the seed as the user typed it.
    SetSeed {
        seed: Seed,
        text: String,
    },
    /// Starts again from a blank ocean.
    AllSea,
    /// Upgrades the world to the latest refinement, and detaches it from its file.
    UpgradeAsCopy,
    /// Regenerates the people on the current ground. A drag on the slider is undone as one step.
    SetDensity(Density),
    /// Generates different people on the same ground. The campaign's `roll` counts these.
    RollPeople,
    ConfirmRebuild,
    CancelRebuild,
    SaveRegion(String, Region),
    RemoveRegion(String),
    SetHexes(CampaignHexes),
    SetTravel(Box<TravelTable>),
    SetPlaceDensity(PlaceDensity),
    /// Sets the owner's tables for stocking, or with `None` returns to the built-in ones.
    SetStockingTables(Option<Arc<str>>),
    /// Sets or removes the picture over the globe. A drag on its slider is undone as one step.
    SetTracing(Option<Tracing>),
    /// Takes the markers, the edited places and the notes of a copy of the campaign.
    SetPlaces(Box<Campaign>),
    /// Brings back every place that the owner has removed.
    RestoreRemoved,
    /// Closes the current undo step, so that the next change starts a new one.
    EndUndoStep,
    /// A revision has been written to a file.
    Saved {
        path: Option<PathBuf>,
        revision: u64,
    },
}

/// What a change of settings regenerates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Rebuild {
    Climate,
    Ground,
    /// The ground, as a blank ocean, even if the settings are unchanged.
    AllSea,
}

pub(in crate::app) struct OpenWorld {
    history: History<Campaign>,
    /// A cache for [`seen_by`](Self::seen_by): the last view, and the revision that it shows.
    view: RefCell<Option<(u64, Arc<CampaignView>)>>,
    path: Option<PathBuf>,
    /// The settings that the panel shows. While a rebuild awaits confirmation, they differ from the campaign's.
    settings: Settings,
    seed_text: String,
    pending_rebuild: Option<Rebuild>,
}

impl OpenWorld {
    pub fn new(campaign: Campaign, path: Option<PathBuf>, unsaved: bool) -> Self {
        let mut world = Self {
            settings: campaign.recipe.settings.clone(),
            seed_text: campaign.seed_name(),
            history: History::new(campaign),
            view: RefCell::default(),
            path,
            pending_rebuild: None,
        };
        world.history.set_unsaved(unsaved);
        world
    }

    /// The whole campaign, for the tools that change it. Whatever is shown comes from [`seen_by`](Self::seen_by).
    pub(super) fn campaign(&self) -> &Campaign {
        self.history.current()
    }

    /// The whole campaign, for saving it or remembering it.
    pub fn campaign_to_store(&self) -> &Campaign {
        self.campaign()
    }

    pub(super) fn seen_by(&self, audience: Audience) -> Arc<CampaignView> {
        let mut last = self.view.borrow_mut();
        last.take_if(|(revision, view)| {
            (*revision, view.audience()) != (self.revision(), audience)
        });
        let new = || (self.revision(), Arc::new(self.campaign().seen_by(audience)));
        Arc::clone(&last.get_or_insert_with(new).1)
    }

    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seed_text(&self) -> &str {
        &self.seed_text
    }

    /// The rebuild that waits for the user's answer.
    pub fn pending_rebuild(&self) -> Option<Rebuild> {
        self.pending_rebuild
    }

    pub fn is_unsaved(&self) -> bool {
        // A world with no file and no edits needs no saving, since the preferences hold its settings.
        self.history.is_unsaved() && (self.path.is_some() || self.campaign().has_user_edits())
    }

    /// Whether new settings need a question before they rebuild the world.
    pub fn has_file_or_edits(&self) -> bool {
        self.path.is_some() || self.campaign().has_content_edits()
    }

    pub fn apply(&mut self, command: WorldCommand) {
        match command {
            WorldCommand::SetSettings(settings) => self.propose(settings),
            WorldCommand::SetSeed { seed, text } => {
                self.seed_text = text;
                self.propose(self.settings.clone().with_seed(seed));
            }
            WorldCommand::AllSea => {
                self.pending_rebuild = Some(Rebuild::AllSea);
                self.propose(self.settings.clone().all_sea());
            }
            WorldCommand::UpgradeAsCopy => {
                self.path = None;
                self.history.step(Campaign::upgrade);
                self.revert_settings();
            }
            WorldCommand::SetDensity(density) => {
                // A drag may pass through density 0, which resets the roll, so use the roll from before it.
                let roll = self.history.step_start().roll();
                self.history.edit(|campaign| campaign.settle(density, roll))
            }
            WorldCommand::RollPeople => self.history.step(|campaign| {
                campaign.settle(campaign.density(), campaign.roll().wrapping_add(1))
            }),
            WorldCommand::ConfirmRebuild => self.commit_settings(),
            WorldCommand::CancelRebuild => self.revert_settings(),
            WorldCommand::SaveRegion(name, region) => self.history.step(|campaign| {
                Arc::make_mut(&mut campaign.regions).insert(name, region);
            }),
            WorldCommand::RemoveRegion(name) => self.history.step(|campaign| {
                campaign.remove_region(&name);
            }),
            WorldCommand::SetHexes(hexes) => {
                self.history.edit(|campaign| campaign.hexes = Some(hexes))
            }
            WorldCommand::SetTravel(table) => {
                self.history.edit(|campaign| campaign.travel = table.into())
            }
            WorldCommand::SetPlaceDensity(density) => {
                self.history.edit(|campaign| campaign.place_density = density)
            }
            WorldCommand::SetStockingTables(tables) => {
                self.history.step(|campaign| campaign.stocking_tables = tables)
            }
            WorldCommand::SetTracing(tracing) => {
                self.history.edit(|campaign| campaign.tracing = tracing)
            }
            WorldCommand::SetPlaces(copy) => self.history.step(|campaign| {
                let Campaign { markers, next_marker_id, place_edits, notebook, .. } = *copy;
                *campaign =
                    Campaign { markers, next_marker_id, place_edits, notebook, ..campaign.clone() };
            }),
            WorldCommand::RestoreRemoved => self.history.step(|campaign| {
                for (&id, edit) in Arc::make_mut(&mut campaign.place_edits) {
                    edit.removed &= !edit.is_restorable(id);
                }
            }),
            WorldCommand::EndUndoStep => self.history.end_step(),
            WorldCommand::Saved { path, revision } => {
                self.history.mark_saved(revision);
                self.path = path;
            }
        }
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.revert_settings();
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.revert_settings();
    }

    /// The undo history, for tools whose changes leave the settings alone.
    pub(super) fn history_mut(&mut self) -> &mut History<Campaign> {
        &mut self.history
    }

    /// Applies `change` as one undo step. If it would exceed a limit, changes nothing and returns the message.
    pub(super) fn try_step<T>(
        &mut self,
        change: impl FnOnce(&mut Campaign) -> Result<T, OverLimit>,
    ) -> Result<T, String> {
        self.history.end_step();
        let outcome = self.try_edit(change);
        self.history.end_step();
        outcome
    }

    /// Like [`try_step`](Self::try_step), but the change joins the step in progress, as typing does.
    pub(super) fn try_edit<T>(
        &mut self,
        change: impl FnOnce(&mut Campaign) -> Result<T, OverLimit>,
    ) -> Result<T, String> {
        let mut changed = self.campaign().clone();
        let value = change(&mut changed).map_err(|error| error.to_string())?;
        self.history.edit(|campaign| *campaign = changed);
        Ok(value)
    }

    /// Applies new settings at once, unless they would rebuild a world that has a file or edits. Such a rebuild
    /// waits for confirmation.
    fn propose(&mut self, settings: Settings) {
        let current = &self.history.current().recipe.settings;
        self.pending_rebuild = if self.pending_rebuild == Some(Rebuild::AllSea) {
            Some(Rebuild::AllSea)
        } else if !settings.has_relief_of(current) {
            Some(Rebuild::Ground)
        } else if settings.weather() != current.weather() {
            Some(Rebuild::Climate)
        } else {
            None
        };
        let changed = settings != *current || self.pending_rebuild.is_some();
        self.settings = settings;
        if changed && (self.pending_rebuild.is_none() || !self.has_file_or_edits()) {
            self.commit_settings();
        }
    }

    fn commit_settings(&mut self) {
        let rebuild = self.pending_rebuild.take();
        if matches!(rebuild, Some(Rebuild::Ground | Rebuild::AllSea)) {
            self.settings = self.settings.clone().with_refinement(Refinement::LATEST);
        }
        // A world with no file or edits is just its settings, so its people follow them.
        let people_follow = !self.has_file_or_edits() || rebuild == Some(Rebuild::AllSea);
        self.history.edit(|campaign| {
            if rebuild == Some(Rebuild::AllSea) {
                campaign.recipe = Recipe::default();
            }
            campaign.set_settings(self.settings.clone());
            if people_follow && campaign.has_stale_people() {
                campaign.regenerate_people();
            }
            campaign.seed_text = Some(self.seed_text.clone());
        });
    }

    fn revert_settings(&mut self) {
        self.settings = self.campaign().recipe.settings.clone();
        self.seed_text = self.campaign().seed_name();
        self.pending_rebuild = None;
    }
}
