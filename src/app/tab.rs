//! The interface between the window and its tabs.

use egui::{Context, Rect, Ui};

use super::widgets::help::KeyHelp;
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

/// One tab of the window. Each frame calls these methods in order, and only on the front tab unless a method
/// says otherwise.
pub(super) trait Tab {
    /// Names the open document, for the window's title.
    fn title(&self) -> String;

    fn keys(&self) -> KeyHelp;

    fn take_keys(&mut self, ctx: &Context);

    /// Adds the tab's entries to the File menu, while that is open.
    fn file_menu(&mut self, ui: &mut Ui);

    /// Shows the Export button, in a tab that can export.
    fn export_button(&mut self, _: &mut Ui) {}

    fn panel(&mut self, ui: &mut Ui);

    /// Starts and collects background work.
    fn update(&mut self, ctx: &Context, notice: &mut Notice);

    fn map(&mut self, ui: &mut Ui, rect: Rect);

    /// Fills the status line, which is laid out from right to left.
    fn status(&mut self, ui: &mut Ui);

    /// Runs for each tab that is not in front, so that the tab can end a drag whose release it will not see.
    fn in_background(&mut self) {}

    /// Shows the tab's dialogs. Runs for every tab, in front or not.
    fn dialogs(&mut self, ctx: &Context, notice: &mut Notice);

    /// Replaces `update` for a still frame, and finishes all work before the frame is drawn.
    fn update_now(&mut self);
}
