//! The question before the window replaces a protected file.

use std::path::PathBuf;

use egui::Context;

use crate::app::tasks::Task;
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, modal};
use crate::export::overwrite::{OutputKind, PlannedOutput, Protected};
use crate::value::words::capitalised;

pub(super) struct ReplacePrompt {
    path: PathBuf,
    /// Reads the old file, which may be slow, to see whether it is protected.
    check: Task<Result<(), Protected>>,
    /// What would be lost, once the check has found something.
    warning: Option<String>,
}

impl ReplacePrompt {
    pub fn new(
        ctx: &Context,
        path: PathBuf,
        kind: OutputKind,
        inputs: Vec<PathBuf>,
        has_texture: bool,
    ) -> Self {
        ctx.request_repaint();
        let output = PlannedOutput { has_texture, ..PlannedOutput::new(&path, kind, &inputs) };
        let check = output.replaces_anything().then(|| {
            let path = path.clone();
            Task::start(ctx, move |_| {
                PlannedOutput { has_texture, ..PlannedOutput::new(&path, kind, &inputs) }.check()
            })
        });
        Self { path, check: check.unwrap_or_default(), warning: None }
    }

    /// Answers with the path if nothing would be lost, or once the user has agreed.
    pub fn show(&mut self, ctx: &Context) -> Answer<PathBuf> {
        if let Some(Err(loss)) = self.check.take_outcome() {
            self.warning = Some(capitalised(loss));
        }
        let title = match (self.check.is_running(), &self.warning) {
            (true, _) => "Checking the old file",
            (false, Some(_)) => "Replace the file?",
            (false, None) => return Answer::Chosen(self.path.clone()),
        };
        question::ask(ctx, title, 420.0, |ui| {
            if let Some(warning) = &self.warning {
                ui.label(warning);
            }
            modal::button_row(ui, |ui| {
                // Enter is not a yes here: it may be left over from choosing the file.
                if ui.add(controls::main_button("Cancel")).clicked() {
                    Answer::Cancelled
                } else if self.warning.is_some() && ui.button("Replace it anyway").clicked() {
                    Answer::Chosen(self.path.clone())
                } else {
                    Answer::Waiting
                }
            })
        })
    }
}
