//! Exporting from the window: the options, then the file, then progress with a way to cancel.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::panel::relief_slider;
use crate::app::file_picker::{Answer, FilePicker};
use crate::app::job::Job;
use crate::app::notice::Notice;
use crate::app::{theme, widgets};
use crate::export::{Export, ExportError, FINEST_LEVEL, Format};
use crate::grid::Level;
use crate::style::words::{amount, grouped, sentence};
use crate::world::{Relief, Settings, World};

pub(super) struct ExportDialog {
    open: bool,
    format: Format,
    level: Level,
    relief: Relief,
    /// The file that was last chosen, whose folder is offered again.
    path: PathBuf,
    /// Why the last try failed.
    failure: Option<String>,
    picker: Option<FilePicker>,
    job: Option<Job<Result<(), ExportError>>>,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self {
            open: false,
            format: Format::Obj,
            level: Level::MIN,
            relief: Relief::default(),
            path: "planet".into(),
            failure: None,
            picker: None,
            job: None,
        }
    }
}

impl ExportDialog {
    pub fn open(&mut self, level: Level, relief: Relief) {
        (self.open, self.level, self.relief, self.failure) = (true, level, relief, None);
    }

    /// `world` saves making one again, if it is that of `settings`.
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        settings: &Settings,
        world: Option<&Arc<World>>,
        notice: &mut Notice,
    ) {
        match Job::take_finished(&mut self.job) {
            Some(Ok(Ok(()))) => notice.tell(format!("Exported {}", self.path.display())),
            Some(Ok(Err(ExportError::Cancelled))) => {
                notice.tell("The export was cancelled, and nothing was written.")
            }
            Some(Ok(Err(error))) => self.fail(error),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
        if let Some(job) = &self.job {
            show_progress(ctx, job, &self.path);
        } else if let Some(picker) = &mut self.picker {
            match picker.show(ctx) {
                Answer::Waiting => return,
                Answer::Chosen(path) => self.start(ctx, path, settings, world),
                Answer::Cancelled => {}
            }
            self.picker = None;
            ctx.request_repaint();
        } else if self.open {
            let ((), dismissed) =
                widgets::dialog(ctx, "Export the planet", 340.0, |ui| self.options(ui));
            self.open &= !dismissed;
        }
    }

    fn fail(&mut self, error: impl ToString) {
        (self.open, self.failure) = (true, Some(sentence(error)));
    }

    fn options(&mut self, ui: &mut egui::Ui) {
        let formats = [
            (
                Format::Obj,
                "OBJ mesh",
                "A face for each cell, with an MTL file of materials beside it",
            ),
            (
                Format::Csv,
                "CSV table",
                "A row for each cell, with its place, terrain, climate and neighbours",
            ),
        ];
        widgets::choice(ui, &mut self.format, &formats);
        let mut number = self.level.get();
        widgets::slider(
            ui,
            "Export level",
            number.to_string(),
            &mut number,
            0..=FINEST_LEVEL.get(),
            "The level whose cells are written",
        );
        self.level = Level::clamped(number);
        if self.format == Format::Obj {
            relief_slider(ui, &mut self.relief);
            widgets::hint(
                ui,
                "Its materials go to an .mtl file of the same name, and replace any that is there.",
            );
        }
        let megabytes = amount(self.format.expected_bytes(self.level) as f64 / 1e6);
        let walls = if self.format == Format::Obj && self.relief.times() > 0.0 {
            ", and more for the walls"
        } else {
            ""
        };
        widgets::hint(
            ui,
            format!(
                "{} cells: about {megabytes} MB{walls}",
                grouped(self.level.cell_count() as i64)
            ),
        );
        if let Some(failure) = &self.failure {
            ui.colored_label(theme::FAILURE, failure);
        }
        widgets::button_row(ui, |ui| {
            if ui
                .add(widgets::main_button("Choose file…"))
                .on_hover_text("Pick where to write it (Enter)")
                .clicked()
                || widgets::entered(ui)
            {
                let extension = self.format.extension();
                self.picker = Some(FilePicker::save(
                    ui.ctx(),
                    "Export to",
                    &self.path.with_extension(extension),
                    extension,
                ));
            }
            self.open &= !ui.button("Cancel").clicked();
        });
    }

    fn start(
        &mut self,
        ctx: &egui::Context,
        path: PathBuf,
        settings: &Settings,
        world: Option<&Arc<World>>,
    ) {
        self.path = path;
        let export = match Export::new(&self.path, self.level, self.relief) {
            Ok(export) => export,
            Err(error) => return self.fail(error),
        };
        let (world, settings) =
            (world.filter(|world| world.settings() == settings).cloned(), settings.clone());
        self.open = false;
        self.job = Some(Job::start(ctx, move |progress| {
            export.run(&world.unwrap_or_else(|| Arc::new(World::new(&settings))), progress)
        }));
    }
}

/// Closing the window in mid-export must not leave the temporary file behind.
impl Drop for ExportDialog {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
        }
    }
}

fn show_progress<T: Send + 'static>(ctx: &egui::Context, job: &Job<T>, path: &Path) {
    // A stray click outside the dialog does not throw away a long export.
    let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let (cancelled, _) = widgets::dialog(ctx, "Exporting", 340.0, |ui| {
        ui.label(crate::export::file_name(path));
        ui.add(egui::ProgressBar::new(job.progress().fraction()).show_percentage());
        widgets::button_row(ui, |ui| {
            ui.button("Cancel")
                .on_hover_text("Stop, and leave any old file as it was (Esc)")
                .clicked()
        })
    });
    if cancelled || escaped {
        job.progress().cancel();
    }
    ctx.request_repaint_after(Duration::from_millis(150));
}
