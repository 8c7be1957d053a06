//! Which tool a click on the planet uses, and the tools' work in the background.

use std::sync::Arc;

use super::world_snapshot::WorldSnapshot;
use super::{
    BrushKind, BrushSettings, EditMode, Effect, LineTool, PanelPage, PlanetState, PlayTool,
};
use crate::board::travel::Journey;
use crate::grid::{CellId, Level, Region};
use crate::render::Fog;

impl PlanetState {
    /// The level of play: the party's, or else the campaign's, or else the drawn level.
    pub fn play_level(&self) -> Level {
        self.world.campaign().level().unwrap_or_else(|| self.level())
    }

    /// The brush that the left button paints with, or `None` if the current tool is not a brush.
    pub fn active_brush(&self) -> Option<BrushSettings> {
        let pen = &self.pen.settings;
        let tool = match (self.page, pen.mode) {
            _ if self.goldberg().is_some() => return None,
            (PanelPage::Draw, EditMode::Ground) => self.brush.settings.tool,
            (PanelPage::Draw, EditMode::Lines) if pen.line_tool == LineTool::Erase => {
                BrushKind::EraseLines(pen.line_kind)
            }
            (PanelPage::Draw, EditMode::Realms) => BrushKind::Realm(pen.realm_tool),
            (PanelPage::Travel, _) if self.play.tool == PlayTool::Reveal => BrushKind::Reveal(
                self.play.revealing,
                self.world.campaign().party.as_ref()?.cell.level(),
            ),
            _ => return None,
        };
        Some(BrushSettings { tool, ..self.brush.settings })
    }

    /// The fog of war. Unknown hexes are blank for the players, and dimmed for a game master using a party tool.
    pub(super) fn fog(&self) -> Option<Fog> {
        let known = Arc::clone(&self.world.campaign().party.as_ref()?.known);
        let is_using_party_tool =
            self.page == PanelPage::Travel && self.play.tool != PlayTool::Route;
        let is_blank = self.hides_the_unknown();
        (is_blank || is_using_party_tool).then_some(Fog { known, is_blank })
    }

    /// Whether a journey can be shown without revealing unknown ground.
    pub fn shows_journey(&self, journey: &Journey) -> bool {
        self.shown().known().is_none_or(|known| journey.cells().all(|cell| known.has(cell)))
    }

    pub fn world_snapshot(&self) -> Option<WorldSnapshot> {
        let campaign = self.shown();
        let is_ready = |world: &&Arc<crate::world::World>| {
            *world.recipe() == campaign.recipe && !self.people.is_behind(&campaign)
        };
        let world = Arc::clone(self.builder.world().filter(is_ready)?);
        let people =
            self.people.people().map(|people| people.with_owner_layer(campaign.owner_layer()));
        Some(WorldSnapshot { campaign, world, people })
    }

    /// The saved region in the middle of the view, with its name.
    pub fn saved_region_in_view(&self) -> Option<(String, Region)> {
        let (campaign, here) = (self.shown(), self.view.camera.focus());
        let near = campaign
            .regions
            .iter()
            .filter(|(_, region)| region.reaches(CellId::holding(here, region.middle().level())));
        let nearest =
            near.min_by_key(|(_, region)| region.middle().point().distance(here).to_bits());
        nearest.map(|(name, &region)| (name.clone(), region))
    }

    /// Shows the error, if any, as a passing message.
    pub fn report(&mut self, outcome: Result<(), String>) {
        self.effects.extend(outcome.err().map(Effect::refusal));
    }

    pub fn update_tools(&mut self, ctx: &egui::Context) {
        if self.pen.is_busy() {
            let outcome = self.pen.update(ctx, self.world_snapshot(), &mut self.world);
            self.report(outcome);
        }
        if self.jobs.is_busy() {
            let outcome = self.jobs.update(ctx, self.world_snapshot(), &mut self.world);
            let outcome = outcome.map(|news| self.effects.extend(news.map(Effect::Tell)));
            self.report(outcome);
        }
        if self.play.has_work() {
            let outcome =
                self.play.update(ctx, self.world_snapshot(), self.view.unit, &mut self.world);
            let outcome = outcome.map(|news| self.effects.extend(news.map(Effect::Tell)));
            self.report(outcome);
        }
        let (level, here) = (self.level(), self.view.camera.focus());
        self.numbers.update(ctx, &self.shown().regions, level, here, self.is_still);
    }
}
