//! The dialog that chooses the tables for stocking: the built-in ones, or a file of the owner's.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui};

use crate::app::documents::file_picker::FilePicker;
use crate::app::planet::command::Commands;
use crate::app::planet::state::{Effect, PlanetState, WorldCommand};
use crate::app::tasks::Task;
use crate::app::widgets::question::Answer;
use crate::app::widgets::{controls, modal};
use crate::campaign::stock::{BUILT_IN_TABLES, read_tables};
use crate::io::text_file::ReadError;

#[derive(Default)]
pub(super) struct TablesDialog {
    pub is_open: bool,
    picker: Option<FilePicker>,
    /// The file that was last chosen, whose folder is offered again.
    path: Option<PathBuf>,
    reading: Task<Result<Arc<str>, ReadError>>,
    error: Option<String>,
}

impl TablesDialog {
    pub fn show(&mut self, ctx: &Context, state: &PlanetState, commands: &mut Commands) {
        if let Some(read) = self.reading.take_outcome() {
            self.error = read
                .map(|tables| commands.push(WorldCommand::SetStockingTables(Some(tables))))
                .err();
        }
        if let Some(picker) = &mut self.picker {
            match picker.show(ctx) {
                Answer::Waiting => return,
                Answer::Chosen(path) => {
                    self.path = Some(path.clone());
                    self.reading = Task::start(ctx, move |_| read_tables(&path));
                }
                Answer::Cancelled => {}
            }
            self.picker = None;
            ctx.request_repaint();
        } else if self.is_open {
            let (is_done, is_dismissed) = modal::dialog(ctx, "Tables for stocking", 440.0, |ui| {
                self.contents(ui, state, commands)
            });
            if is_done || is_dismissed {
                (self.is_open, self.error) = (false, None);
            }
        }
    }

    /// Returns whether Done was clicked.
    fn contents(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) -> bool {
        let campaign = state.shown();
        let own = campaign.stocking_tables.as_deref();
        ui.label(if own.is_some() {
            "This world has your own tables, and saves them."
        } else {
            "This world uses the built-in tables."
        });
        controls::hint(
            ui,
            "To write your own, copy these into a text file, change them, and load it. The built-in ones start with their format.",
        );
        let buttons = [
            ("Copy the tables", "Put the tables that are in use on the clipboard"),
            ("Load a file…", "Use the tables in a text file from now on"),
            ("Use the built-in", "Take your own tables out of the world"),
        ];
        match controls::buttons(ui, &buttons[..if own.is_some() { 3 } else { 2 }]) {
            Some(0) => {
                ui.ctx().copy_text(own.unwrap_or(BUILT_IN_TABLES).to_owned());
                commands.push(Effect::Tell("The tables are on the clipboard.".to_owned()));
            }
            Some(1) => {
                self.picker = Some(FilePicker::open(ui.ctx(), "Load tables", self.path.as_deref()))
            }
            Some(_) => commands.push(WorldCommand::SetStockingTables(None)),
            None => {}
        }
        if let Some(error) = &self.error {
            controls::error_text(ui, error);
        }
        modal::button_row(ui, |ui| ui.add(controls::main_button("Done")).clicked())
    }
}
