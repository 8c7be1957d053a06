//! The steps of an export from the window: its purpose and options, the file, progress, and where the file went.

use egui::{Context, Rect, Ui};
use std::path::{Path, PathBuf};

use super::export_preview::ExportPreview;
use super::export_receipt::ExportReceipt;
use super::file_picker::FilePicker;
use super::replace_prompt::ReplacePrompt;
use crate::ValueError;
use crate::app::tasks::Task;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::purpose_cards::{self, Purpose};
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, modal, theme};
use crate::export::ExportError;
use crate::export::job::{ExportRequest, Format, PreviewPicture};
use crate::export::overwrite::OutputKind;
use crate::io::progress::Progress;
use crate::people::Audience;
use crate::value::words::{amount, capitalised};

/// A finished export's optional remark for the user, or its error.
type ExportOutcome = Result<Option<String>, ExportError>;

const TITLE: &str = "What is the export for?";
/// The dialog's contents end this far above the window's bottom. So it covers the whole side panel, whose own buttons
/// would look as if they were part of it.
const BOTTOM_INSET_PT: f32 = 25.0;
/// The height that the footer keeps for the preview's summary, so that the buttons stay still while it is redrawn.
const SUMMARY_HEIGHT_PT: f32 = 34.0;

/// What an export will hold, in words, and about how large it will be.
pub(crate) struct Estimate {
    pub contents: String,
    pub bytes: u64,
}

/// The state of one tab's export dialog, from choosing the options to writing the file.
pub(crate) struct ExportFlow {
    pub open: bool,
    pub purpose: Purpose,
    pub format: Format,
    pub request: ExportRequest,
    pub audience: Audience,
    /// The revision of the document, whose every change draws the preview again.
    pub revision: u64,
    /// The height that the size and the buttons took in the last frame. They stay in view while the options scroll.
    footer_pt: f32,
    /// The title for a sheet if the user types none.
    pub name: Option<String>,
    /// The name to suggest for the file, without an extension.
    pub file_stem: String,
    /// The files that the export is made from, which it must not replace without asking.
    pub inputs: Vec<PathBuf>,
    /// Where the handles of a region's frame are on screen. The preview keeps off them.
    pub handles: Vec<egui::Pos2>,
    /// The file that was last chosen, whose folder is offered again.
    path: PathBuf,
    /// The stem that was suggested when `path` was chosen. While it is the same, the user's own name is offered again.
    stem_of_path: String,
    last_error: Option<String>,
    preview: ExportPreview,
    /// This frame's line on the previewed sheet, or why it cannot be made.
    preview_summary: Option<Result<String, String>>,
    picker: Option<FilePicker>,
    prompt: Option<ReplacePrompt>,
    task: Task<ExportOutcome>,
    receipt: Option<ExportReceipt>,
}

impl ExportFlow {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            open: false,
            purpose,
            format: Format::Pdf,
            request: ExportRequest::default(),
            audience: Audience::default(),
            revision: 0,
            footer_pt: 0.0,
            name: None,
            file_stem: String::new(),
            path: PathBuf::new(),
            stem_of_path: String::new(),
            last_error: None,
            preview: ExportPreview::default(),
            preview_summary: None,
            picker: None,
            prompt: None,
            inputs: Vec::new(),
            handles: Vec::new(),
            task: Task::default(),
            receipt: None,
        }
    }

    /// The rectangle of the dialog of options, as of its last frame.
    pub fn dialog_rect(ctx: &Context) -> Option<Rect> {
        modal::dialog_rect(ctx, TITLE)
    }

    /// Shows the current step. `options` shows the choices for the purpose, sets the format and the request, and
    /// returns an estimate unless it is still waiting for something. Returns the path once it is confirmed, for the
    /// caller to pass to [`start`](Self::start).
    pub fn show(
        &mut self,
        ctx: &Context,
        purposes: &[Purpose],
        notice: &mut Notice,
        options: impl FnOnce(&mut Ui, &mut Self) -> Result<Option<Estimate>, ValueError>,
    ) -> Option<PathBuf> {
        match self.task.take() {
            Some(Ok(Ok(remark))) => {
                self.receipt =
                    Some(ExportReceipt::new(&self.path, self.request.has_texture, remark));
            }
            Some(Ok(Err(ExportError::Cancelled))) => {
                notice.tell("The export was cancelled, and nothing was written.")
            }
            Some(Ok(Err(error))) => self.fail(error),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
        // The dialog of any tab closes the card, whose corner its preview needs.
        let top_modal = ctx.memory(|memory| memory.top_modal_layer());
        let is_asking = self.open || top_modal.is_some_and(|top| top.id == egui::Id::unique(TITLE));
        self.receipt.take_if(|receipt| is_asking || !receipt.show(ctx));
        if self.task.is_running() {
            let (name, tip) = (
                crate::io::paths::file_name(&self.path),
                "Stop, and leave any old file as it was (Esc)",
            );
            if question::progress(ctx, "Exporting", Some(&name), self.task.progress(), tip) {
                self.task.cancel();
            }
        } else if let Some(picker) = &mut self.picker {
            match picker.show(ctx) {
                Answer::Waiting => return None,
                Answer::Chosen(path) => {
                    self.path.clone_from(&path);
                    self.stem_of_path.clone_from(&self.file_stem);
                    let (inputs, has_texture) = (self.inputs.clone(), self.request.has_texture);
                    self.prompt = Some(ReplacePrompt::new(
                        ctx,
                        path,
                        OutputKind::Export,
                        inputs,
                        has_texture,
                    ));
                }
                Answer::Cancelled => {}
            }
            self.picker = None;
            ctx.request_repaint();
        } else if let Some(prompt) = &mut self.prompt {
            let confirmed = match prompt.show(ctx) {
                Answer::Waiting => return None,
                Answer::Chosen(path) => Some(path),
                Answer::Cancelled => None,
            };
            self.prompt = None;
            ctx.request_repaint();
            return confirmed;
        } else if self.open {
            let ((), dismissed) = modal::side_dialog(ctx, TITLE, |ui| {
                let top = ui.cursor().top();
                ui.set_min_height((ctx.content_rect().bottom() - BOTTOM_INSET_PT - top).max(0.0));
                purpose_cards::show(ui, &mut self.purpose, purposes);
                let fixed_pt = ui.cursor().top() - top + self.footer_pt;
                // A scroll bar that is always drawn shows that there is more below.
                ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
                let expected = modal::scrolled(ui, fixed_pt, |ui| options(ui, self));
                self.footer_pt = ui.scope(|ui| self.footer(ui, expected)).response.rect.height();
            });
            self.open &= !dismissed;
            if !self.open {
                self.last_error = None;
            }
        }
        if !self.open {
            self.preview = ExportPreview::default();
        }
        None
    }

    pub fn start(
        &mut self,
        ctx: &Context,
        work: Result<impl FnOnce(&Progress) -> ExportOutcome + Send + 'static, ValueError>,
    ) {
        match work {
            Ok(work) => {
                self.open = false;
                self.last_error = None;
                self.task = Task::start(ctx, work);
            }
            Err(error) => self.fail(error),
        }
    }

    /// Whether the dialog of options is on screen, and no later step is.
    pub fn is_choosing(&self) -> bool {
        self.open && self.picker.is_none() && self.prompt.is_none() && !self.task.is_running()
    }

    fn fail(&mut self, error: impl ToString) {
        self.open = true;
        self.last_error = Some(capitalised(error));
    }

    /// Makes every export the players' copy, and closes the card of one that was not.
    pub fn keep_secrets(&mut self) {
        if !std::mem::replace(&mut self.audience, Audience::Players).is_players() {
            self.receipt = None;
        }
    }

    pub fn titled_request(&self) -> ExportRequest {
        let mut request = self.request.clone();
        request.setup.title = request.setup.title.or_else(|| self.name.clone());
        request
    }

    /// Shows the sheet's preview. `work` gets the format, the request, and the maximum side in pixels.
    pub fn show_preview<W>(
        &mut self,
        ui: &mut Ui,
        work: impl FnOnce(Format, ExportRequest, u32) -> W,
    ) where
        W: FnOnce(&Progress) -> Result<PreviewPicture, ExportError> + Send + 'static,
    {
        let (format, request) = (self.format, &self.titled_request());
        self.preview_summary = Some(self.preview.show(
            ui,
            (format, request.clone(), self.revision),
            self.audience,
            &self.handles,
            |max_px| work(format, request.clone(), max_px),
        ));
    }

    fn footer(&mut self, ui: &mut Ui, expected: Result<Option<Estimate>, ValueError>) {
        ui.separator();
        let summary = self.preview_summary.take().transpose();
        let expected = expected.map_err(|error| error.to_string());
        let is_ready = match summary.and_then(|summary| Ok((summary, expected?))) {
            Ok((summary, Some(Estimate { contents, bytes }))) => {
                if let Some(summary) = summary {
                    ui.scope(|ui| {
                        ui.set_min_height(SUMMARY_HEIGHT_PT);
                        ui.label(summary);
                    });
                }
                controls::hint(ui, format!("{contents}: about {} MB", megabytes(bytes)));
                true
            }
            Ok((_, None)) => false,
            Err(error) => {
                controls::error_text(ui, error);
                false
            }
        };
        if let Some(failure) = &self.last_error {
            ui.colored_label(theme::FAILURE, failure);
        }
        modal::button_row(ui, |ui| {
            let name = format!("Export {}…", self.format.title());
            let button = ui
                .add_enabled(is_ready, controls::main_button(&name))
                .on_hover_text("Name the file, and write it (Enter)");
            if button.clicked() || (is_ready && modal::enter_pressed(ui)) {
                let (path, extension) = (self.suggested_path(), self.format.extension());
                self.picker = Some(FilePicker::save(ui.ctx(), "Export to", &path, extension));
            }
            self.open &= !ui.button("Cancel").on_hover_text("Export nothing (Esc)").clicked();
        });
    }

    fn suggested_path(&self) -> PathBuf {
        let extension = self.format.extension();
        let path = if self.stem_of_path == self.file_stem {
            self.path.clone()
        } else {
            self.path.with_file_name(format!("{}.{extension}", safe_stem(&self.file_stem)))
        };
        suggestion(&path, self.audience, extension)
    }
}

/// A size in megabytes, with one decimal below 10 after rounding.
fn megabytes(bytes: u64) -> String {
    let mb = bytes as f64 / 1e6;
    if bytes < 9_950_000 { format!("{:.1}", mb.max(0.1)) } else { amount(mb) }
}

/// Replaces the characters of a name that some system does not allow in a file's name.
fn safe_stem(name: &str) -> String {
    name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "-")
}

/// Closing the window in mid-export must not leave the temporary file behind.
impl Drop for ExportFlow {
    fn drop(&mut self) {
        self.task.stop();
    }
}

/// The path to suggest: the last export's, with `-players` added only for the players' copy.
fn suggestion(last: &Path, audience: Audience, extension: &str) -> PathBuf {
    const ENDING: &str = "-players";
    let stem = last.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_end_matches(ENDING);
    let ending = if audience.is_players() { ENDING } else { "" };
    last.with_file_name(format!("{stem}{ending}.{extension}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_s_name_cannot_lead_the_suggested_file_out_of_its_folder() {
        let mut export = ExportFlow::new(Purpose::Print);
        (export.path, export.file_stem) = ("maps/old.pdf".into(), "../St. Ive: north".to_owned());
        assert_eq!(export.suggested_path(), Path::new("maps/..-St. Ive- north.pdf"));
    }

    #[test]
    fn the_players_copy_is_offered_a_name_of_its_own() {
        let players_copy = suggestion(Path::new("maps/vale.2.pdf"), Audience::Players, "svg");
        assert_eq!(players_copy, Path::new("maps/vale.2-players.svg"));
        assert_eq!(suggestion(&players_copy, Audience::Players, "svg"), players_copy);
        assert_eq!(
            suggestion(&players_copy, Audience::GameMaster, "pdf"),
            Path::new("maps/vale.2.pdf")
        );
    }
}
