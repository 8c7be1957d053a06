//! What the window asks of each of its tabs.

use egui::{Context, Rect, Ui};

use super::widgets::help::Keys;
use super::widgets::notice::Notice;
use crate::value::choices;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum TabKind {
        /// The hex planet
        Planet = "planet",
        /// A wargame map of 100 m hexes, with line of sight
        Panzer = "panzer",
        /// A robot game in which you see only what is in sight
        Arena = "arena",
    }
}

/// The methods run in this order in each frame, and only for the tab in front unless they say otherwise.
pub(super) trait Tab {
    /// What is open, for the window's title.
    fn title(&self) -> String;

    fn keys(&self) -> Keys;

    fn take_keys(&mut self, ctx: &Context);

    fn panel(&mut self, ui: &mut Ui);

    /// Starts and collects background work.
    fn update(&mut self, ctx: &Context, notice: &mut Notice);

    fn map(&mut self, ui: &mut Ui, rect: Rect);

    /// Fills a right-to-left line.
    fn status(&mut self, ui: &mut Ui);

    /// Runs for each tab that is not in front, which ends any drag that it had under way.
    fn in_background(&mut self) {}

    /// Runs for every tab.
    fn dialogs(&mut self, ctx: &Context, notice: &mut Notice);

    /// Replaces `update` where there is no window, and waits for the work to finish.
    fn update_now(&mut self);
}
