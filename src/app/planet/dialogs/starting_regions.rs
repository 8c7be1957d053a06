//! The export dialog's offer of regions to start a campaign in.

use egui::Ui;

use crate::app::planet::state::PlanetState;
use crate::app::tasks::Task;
use crate::app::widgets::controls;
use crate::board::BoardSource;
use crate::board::starting_regions::{self, StartingRegion};
use crate::grid::{Level, Region};

/// The level of the offered regions on a world that has no hexes of its own. Its hexes are 7.5 km on the Earth.
const USUAL_LEVEL: Level = Level::clamped(10);
/// The columns and rows that fill a page of A4 or Letter.
const SIZE: [u32; 2] = [20, 22];

#[derive(Default)]
pub(super) struct StartingRegions {
    task: Task<Option<Vec<StartingRegion>>>,
    offered: Option<Vec<StartingRegion>>,
    /// How many searches there have been. Each finds other regions.
    round: u64,
}

impl StartingRegions {
    fn start(&mut self, ctx: &egui::Context, state: &PlanetState) {
        let Some(source) = state.summary_source() else { return };
        let (level, round) = (source.campaign.level().unwrap_or(USUAL_LEVEL), self.round);
        // A sheet has the people even while the view hides them.
        let people = source.people.clone().or_else(|| state.people.people().cloned());
        self.round += 1;
        self.task = Task::start(ctx, move |progress| {
            let markers = source.campaign.board_markers();
            let source = BoardSource::new(&source.world, people.as_ref(), &markers);
            starting_regions::find(&source, level, SIZE, round, || progress.is_cancelled())
        });
    }

    /// Shows the button and what it has found, with `current` marked. Returns a region when the user picks one, and the
    /// best when a search ends.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &PlanetState,
        current: Option<Region>,
    ) -> Option<Region> {
        let mut chosen = None;
        if let Some(found) = self.task.take() {
            self.offered = Some(found.ok().flatten().unwrap_or_default());
            chosen = self.offered.iter().flatten().next().map(|best| best.region);
        }
        let is_ready = !self.task.is_running() && state.summary_source().is_some();
        let name = match &self.offered {
            _ if self.task.is_running() => "Searching the planet…",
            Some(_) => "Find other regions",
            None => "Find a starting region",
        };
        let tip = "Offers a few regions with a coast or a river, several terrains, a town and some wilderness";
        if ui.add_enabled_ui(is_ready, |ui| controls::buttons(ui, &[(name, tip)])).inner.is_some() {
            self.start(ui.ctx(), state);
        }
        if self.offered.as_ref().is_some_and(Vec::is_empty) {
            controls::hint(ui, "No region of this size has enough land.");
        }
        for offer in self.offered.iter().flatten() {
            let place = offer
                .town
                .clone()
                .unwrap_or_else(|| format!("{:.0}", offer.region.middle().lat_lon()));
            let text = format!("{place}: {}", offer.highlights.join(", "));
            let text = egui::RichText::new(text).small();
            let button = egui::Button::selectable(current == Some(offer.region), text).wrap();
            if ui.add(button).on_hover_text("Flies there, and puts the frame on it").clicked() {
                chosen = Some(offer.region);
            }
        }
        chosen
    }
}
