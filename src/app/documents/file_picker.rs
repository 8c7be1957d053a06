//! Asking for a file: with the system's dialog, or with a path field where none can open.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;

use crate::app::tasks::Task;
use crate::app::widgets::desktop::Desktop;
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, modal, theme};

/// A system dialog that returns no file sooner than this is assumed to have failed to open. A cancelled dialog
/// gives the same answer, but nobody cancels this quickly.
const MIN_CANCEL_TIME: Duration = Duration::from_millis(900);

pub(crate) struct FilePicker {
    title: &'static str,
    /// When saving, the extension that is added to a name without one.
    extension: Option<&'static str>,
    /// Awaits the system's dialog, and yields the chosen path and how long the dialog was open.
    dialog: Task<(Option<PathBuf>, Duration)>,
    typed: String,
    was_focused: bool,
}

impl FilePicker {
    /// Asks where to write a file.
    pub fn save(
        ctx: &egui::Context,
        title: &'static str,
        suggestion: &Path,
        extension: &'static str,
    ) -> Self {
        let suggestion = crate::io::paths::absolute(suggestion);
        let dialog = system_dialog(ctx, title, &suggestion)
            .add_filter(extension.to_uppercase(), &[extension]);
        let dialog = await_dialog(ctx, || {
            dialog.set_file_name(crate::io::paths::file_name(&suggestion)).save_file()
        });
        let typed = suggestion.to_string_lossy().into_owned();
        Self { title, extension: Some(extension), dialog, typed, was_focused: false }
    }

    /// Asks for a file to read, starting in the folder of `beside`.
    pub fn open(ctx: &egui::Context, title: &'static str, beside: Option<&Path>) -> Self {
        let beside = std::path::absolute(beside.unwrap_or(Path::new("file"))).unwrap_or_default();
        let dialog = await_dialog(ctx, || system_dialog(ctx, title, &beside).pick_file());
        let folder = beside.parent().map(|folder| folder.join("")).unwrap_or_default();
        let typed = folder.to_string_lossy().into_owned();
        Self { title, extension: None, dialog, typed, was_focused: false }
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<PathBuf> {
        match self.dialog.take() {
            Some(Ok((Some(path), _))) => {
                let full_path = self.with_extension(path.clone());
                // The dialog confirmed replacing only the name as typed, not the name with the extension added.
                if full_path == path || !full_path.exists() {
                    return Answer::Chosen(full_path);
                }
                self.typed = full_path.to_string_lossy().into_owned();
            }
            Some(Ok((None, open_time))) if open_time > MIN_CANCEL_TIME => return Answer::Cancelled,
            _ => {}
        }
        question::ask(ctx, self.title, 460.0, |ui| {
            if !self.dialog.is_running() {
                return self.path_field(ui);
            }
            ui.label("Choose the file in the system's dialog.");
            if modal::button_row(ui, |ui| ui.button("Type a path instead").clicked()) {
                self.dialog = Task::default();
            }
            Answer::Waiting
        })
    }

    fn path_field(&mut self, ui: &mut egui::Ui) -> Answer<PathBuf> {
        // On the field itself, the tooltip would cover the warnings under it.
        let label = ui.label("Path").on_hover_text("The file's folder and name");
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY).margin(5),
        );
        let field = field.labelled_by(label.id);
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.was_focused, true) {
            field.request_focus();
            if self.extension.is_some() {
                select_file_stem(ui.ctx(), field.id, &self.typed);
            }
        }
        let path = self.with_extension(typed_path(&self.typed));
        let replaces = self.extension.is_some() && path.is_file();
        let is_folder = path.is_dir();
        if is_folder {
            controls::hint(ui, "This is a folder. Add a file's name.");
        } else if replaces {
            ui.colored_label(theme::ACCENT, "This file exists, and will be replaced.");
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if entered && is_folder {
            field.request_focus();
        }
        modal::button_row(ui, |ui| {
            let named = !self.typed.trim().is_empty() && !is_folder;
            let verb = if self.extension.is_some() { "Save" } else { "Open" };
            let button = controls::main_button(if replaces { "Replace" } else { verb });
            let button = ui.add_enabled(named, button);
            // One Enter never replaces a file: it focuses the button, and a second Enter presses it.
            if entered && replaces {
                button.request_focus();
            }
            if button.clicked() || (entered && named && !replaces) {
                Answer::Chosen(path)
            } else if ui.button("Cancel").clicked() {
                Answer::Cancelled
            } else {
                Answer::Waiting
            }
        })
    }

    fn with_extension(&self, path: PathBuf) -> PathBuf {
        match self.extension {
            Some(extension) if path.extension().is_none() && !path.is_dir() => {
                path.with_extension(extension)
            }
            _ => path,
        }
    }
}

/// Selects a path's file name without its extension in the field `id`, so that typing replaces only that.
fn select_file_stem(ctx: &egui::Context, id: egui::Id, path: &str) {
    let start = path.rfind(std::path::is_separator).map_or(0, |separator| separator + 1);
    let end = path[start..].rfind('.').map_or(path.len(), |dot| start + dot);
    let [start, end] = [start, end].map(|byte| CCursor::new(path[..byte].chars().count()));
    let mut state = TextEditState::load(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ctx, id);
}

/// Parses a typed or pasted path, which may be in quotes or start with `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn system_dialog(ctx: &egui::Context, title: &str, beside: &Path) -> rfd::AsyncFileDialog {
    let folder = beside.parent().unwrap_or(beside);
    let dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
    match Desktop::window(ctx) {
        Some(window) => dialog.set_parent(&window),
        None => dialog,
    }
}

/// Opens a system dialog on the window's thread, as macOS requires, and awaits it on another.
fn await_dialog<F>(
    ctx: &egui::Context,
    start: impl FnOnce() -> F,
) -> Task<(Option<PathBuf>, Duration)>
where
    F: Future<Output = Option<rfd::FileHandle>> + Send + 'static,
{
    if cfg!(test) || std::env::var_os("HEXORB_NO_DIALOG").is_some() {
        return Task::default();
    }
    let (started, answer) = (Instant::now(), start());
    Task::start(ctx, move |_| (pollster::block_on(answer).map(PathBuf::from), started.elapsed()))
}
