//! The world as a document: its file, its undo, and the question before it is rebuilt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Key, Ui};

use super::PlanetTab;
use crate::app::document::Document;
use crate::app::file_controller::{Event, Intent};
use crate::app::notice::Notice;
use crate::app::seed_field::SeedField;
use crate::app::widgets;
use crate::campaign::{self, Campaign};
use crate::io::history::History;
use crate::io::paths::file_name;
use crate::io::text_file::ReadError;
use crate::world::{Settings, World};

const MOST_RECENT: usize = 8;

/// A campaign, and a world that may save making its own.
#[derive(Clone)]
pub(in crate::app) struct WorldDocument {
    campaign: Campaign,
    similar: Option<Arc<World>>,
}

impl Document for WorldDocument {
    const NOUN: &'static str = "world";
    const EXTENSION: &'static str = campaign::file::EXTENSION;

    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError> {
        Ok((Self { campaign: campaign::file::load(path)?, similar: None }, None))
    }

    fn bytes(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        campaign::file::bytes(
            &self.campaign,
            World::of(&self.campaign.recipe, self.similar.as_deref()).base_layer(),
        )
    }
}

impl PlanetTab {
    pub fn campaign(&self) -> &Campaign {
        self.history.current()
    }

    /// Settings alone are not worth asking about: the window remembers them.
    fn is_precious(&self) -> bool {
        self.filing.path.is_some() || self.campaign().holds_work()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.history.is_unsaved() && self.is_precious()
    }

    pub fn open(&mut self, path: PathBuf) {
        self.filing.request(Intent::OpenPath(path));
    }

    /// Puts the panel's controls back to what the world has.
    fn reset_controls(&mut self) {
        let campaign = self.history.current();
        self.settings = campaign.recipe.settings.clone();
        self.seed = SeedField::new(self.settings.seed(), campaign.seed_text.clone());
    }

    fn replace(&mut self, campaign: Campaign) {
        self.history = History::new(campaign);
        self.markers.deselect();
        self.sighting = Default::default();
        self.reset_controls();
    }

    pub(super) fn undo_or_redo(&mut self, undo: bool) {
        if undo {
            self.history.undo()
        } else {
            self.history.redo()
        }
        self.markers.deselect();
        self.reset_controls();
    }

    /// Starts again from a blank ocean.
    pub(super) fn flood(&mut self) {
        self.settings = self.settings.clone().all_sea();
        self.flooding = true;
    }

    pub(super) fn take_file_keys(&mut self, ctx: &Context) {
        self.filing.take_keys(ctx);
        if widgets::commanded_with_shift(ctx, Key::Z) || widgets::commanded(ctx, Key::Y) {
            self.undo_or_redo(false);
        }
        while widgets::commanded(ctx, Key::Z) {
            self.undo_or_redo(true);
        }
    }

    pub(super) fn file_controls(&mut self, ui: &mut Ui) {
        self.filing.buttons(ui);
        if !self.recent.is_empty() {
            let list = egui::ComboBox::from_id_salt("recent")
                .width(ui.available_width())
                .selected_text("Recent worlds");
            let chosen = list.show_ui(ui, |ui| {
                self.recent
                    .iter()
                    .find(|path| {
                        ui.selectable_label(false, file_name(path))
                            .on_hover_text(path.display().to_string())
                            .clicked()
                    })
                    .cloned()
            });
            chosen.inner.flatten().into_iter().for_each(|path| self.open(path));
        }
    }

    pub(super) fn note_recent(&mut self) {
        // Preferences are JSON, which holds only Unicode.
        if let Some(path) = self
            .filing
            .path
            .as_ref()
            .and_then(|path| std::path::absolute(path).ok())
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub(super) fn file_dialogs(&mut self, ctx: &Context, notice: &mut Notice) {
        let document = WorldDocument {
            campaign: self.campaign().clone(),
            similar: self.builder.world().cloned(),
        };
        match self.filing.show(ctx, &document, self.history.revision(), self.is_unsaved(), notice) {
            Some(Event::New) => {
                let mut campaign = Campaign::default();
                campaign.set_settings(Settings::default().with_seed(self.seed.roll()));
                self.filing.path = None;
                self.replace(campaign);
            }
            Some(Event::Loaded { document, unsaved }) => {
                self.replace(document.campaign);
                self.history.set_unsaved(unsaved);
                self.note_recent();
            }
            Some(Event::Saved(revision)) => {
                self.history.mark_saved(revision);
                self.note_recent();
            }
            None => {}
        }
    }

    /// Carries the panel's settings over to the world, asking first if that would rebuild one that matters.
    pub(super) fn apply_settings(&mut self, ctx: &Context) {
        let (old, dragging) = (&self.campaign().recipe.settings, ctx.egui_is_using_pointer());
        if self.settings == *old && !self.flooding {
            return;
        }
        let (same_ground, same_weather) = (
            self.settings.has_relief_of(old) && !self.flooding,
            self.settings.weather() == old.weather(),
        );
        let agreed = match (same_ground && same_weather) || !self.is_precious() {
            true => Some(true),
            false if dragging && ctx.memory(|memory| memory.top_modal_layer().is_none()) => None,
            false => ask_to_rebuild(ctx, same_ground),
        };
        match agreed {
            Some(true) => self.history.edit(|campaign| {
                if self.flooding {
                    campaign.recipe = Default::default();
                }
                campaign.set_settings(self.settings.clone());
                campaign.seed_text = Some(self.seed.name().to_owned());
            }),
            Some(false) => self.reset_controls(),
            None => return,
        }
        self.flooding = false;
        ctx.request_repaint();
    }
}

fn ask_to_rebuild(ctx: &Context, same_ground: bool) -> Option<bool> {
    let (answer, dismissed) = widgets::dialog(ctx, "Rebuild the world?", 380.0, |ui| {
        ui.label(if same_ground { "The climate and the rivers are made anew. The ground, your edits and your markers stay." } else { "The ground is made anew, and your edits to it are lost. Your markers stay where they are." });
        widgets::hint(ui, "Undo brings the old world back.");
        widgets::button_row(ui, |ui| {
            let rebuild = ui.add(widgets::main_button("Rebuild")).clicked() || widgets::entered(ui);
            (ui.button("Cancel").clicked() || rebuild).then_some(rebuild)
        })
    });
    answer.or(dismissed.then_some(false))
}
