//! The export dialog's offer of regions to play in.

use egui::Ui;
use glam::DVec3;

use crate::app::planet::state::PlanetState;
use crate::app::tasks::Task;
use crate::app::widgets::controls;
use crate::board::BoardSource;
use crate::board::starting_regions::{self, StartingRegion};
use crate::grid::{CellId, Level, Region, RegionExtent};
use crate::value::words::capitalised;

/// The level of the offered regions on a world that has no hexes of its own. Its hexes are 7.5 km on the Earth.
const USUAL_LEVEL: Level = Level::clamped(10);
/// The columns and rows that fill a page of A4 or Letter.
const SIZE: [u32; 2] = [20, 22];

fn played_level(state: &PlanetState) -> Level {
    state.shown().level().unwrap_or(USUAL_LEVEL)
}

/// The region around a point that fills a page, in the hexes that the campaign is played on.
pub(super) fn page_around(point: DVec3, state: &PlanetState) -> Option<Region> {
    Region::new(CellId::holding(point, played_level(state)), RegionExtent::Hexes(SIZE)).ok()
}

#[derive(Default)]
pub(super) struct StartingRegions {
    /// Whether a search is to start as soon as the world and its people are ready.
    is_wanted: bool,
    task: Task<Option<Vec<StartingRegion>>>,
    offered: Option<Vec<StartingRegion>>,
    /// How many searches there have been. Each finds other regions.
    round: u64,
}

impl StartingRegions {
    pub fn search(&mut self) {
        self.is_wanted = true;
    }

    pub fn is_searching(&self) -> bool {
        self.is_wanted || self.task.is_running()
    }

    /// Starts a search that is wanted. Returns the best region when a search ends.
    pub fn update(&mut self, ctx: &egui::Context, state: &PlanetState) -> Option<Region> {
        if let Some(source) = self.is_wanted.then(|| state.summary_source()).flatten() {
            let (level, round) = (played_level(state), self.round);
            // A sheet has the people even while the view hides them.
            let people = source.people.clone().or_else(|| state.people.people().cloned());
            (self.round, self.is_wanted) = (round + 1, false);
            self.task = Task::start(ctx, move |progress| {
                let markers = source.campaign.board_markers();
                let source = BoardSource::new(&source.world, people.as_ref(), &markers);
                starting_regions::find(&source, level, SIZE, round, || progress.is_cancelled())
            });
        }
        let found = self.task.take()?.ok().flatten().unwrap_or_default();
        self.offered.insert(found).first().map(|best| best.region)
    }

    /// Shows the button and what it has found, with `current` marked. Returns a region when the user picks one.
    pub fn show(&mut self, ui: &mut Ui, current: Option<Region>) -> Option<Region> {
        if self.is_searching() {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.label("Looking for good country to play in…");
            });
            return None;
        }
        let tip = "Offers a few regions with a coast or a river, several terrains, a town and some wilderness";
        let is_asked = match self.offered {
            None => controls::buttons(ui, &[("Find a starting region", tip)]).is_some(),
            Some(_) => {
                let heading = |ui: &mut Ui| _ = ui.label("Good places to start");
                let button = |ui: &mut Ui| ui.button("Find others").on_hover_text(tip).clicked();
                egui::Sides::new().show(ui, heading, button).1
            }
        };
        if is_asked {
            self.search();
            ui.ctx().request_repaint();
        }
        show_offers(ui, self.offered.as_deref()?, current)
    }
}

fn show_offers(ui: &mut Ui, offered: &[StartingRegion], current: Option<Region>) -> Option<Region> {
    let mut picked = None;
    if offered.is_empty() {
        controls::hint(ui, "No region of this size has enough land.");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 20.0;
        for offer in offered {
            let lat_lon = || format!("{:.0}", offer.region.middle().lat_lon());
            let (place, highlights) =
                (offer.town.clone().unwrap_or_else(lat_lon), offer.highlights.join(", "));
            let text = egui::RichText::new(format!("{place}: {highlights}")).small();
            let button = egui::Button::selectable(current == Some(offer.region), text).truncate();
            let tip = format!("{}. Click to fly there", capitalised(highlights));
            if ui.add(button).on_hover_text(tip).clicked() {
                picked = Some(offer.region);
            }
        }
    });
    picked
}
