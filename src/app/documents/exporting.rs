//! The steps of an export from the window: options, choosing the file, and progress with a Cancel button.

use egui::{Context, Ui};
use std::path::{Path, PathBuf};

use super::export_preview::ExportPreview;
use super::file_picker::FilePicker;
use super::replace_prompt::ReplacePrompt;
use crate::ValueError;
use crate::app::tasks::Task;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, theme};
use crate::export::ExportError;
use crate::export::job::{ExportRequest, Format, PreviewPicture, Tabletop};
use crate::export::overwrite::OutputKind;
use crate::io::progress::Progress;
use crate::map::projection::ProjectionKind;
use crate::map::sheet::{MapParts, Paper};
use crate::people::Audience;
use crate::value::words::{amount, capitalised};

/// A finished export's optional remark for the user, or its error.
type ExportOutcome = Result<Option<String>, ExportError>;

const FORMATS: [(Format, &str, &str); 14] = [
    (Format::Pdf, "PDF", "A hex sheet, a wall map or a fold-up globe to print"),
    (Format::Svg, "SVG", "The same as one drawing"),
    (
        Format::Png,
        "PNG",
        "Regular hexes for a virtual tabletop, a wall map, or the whole planet as a plain picture",
    ),
    (
        Format::Markdown,
        "Key (.md)",
        "A region's key in Markdown, for Obsidian or GitHub, with its map beside it",
    ),
    (Format::GeoJson, "GeoJSON", "Cells or rivers for GIS"),
    (
        Format::Obj,
        "OBJ",
        "A mesh with a face for each cell, and an MTL file of materials beside it",
    ),
    (Format::Glb, "glTF", "A mesh for game engines, with the cells' data beside it as JSON"),
    (Format::Stl, "STL", "One watertight solid for a 3D printer"),
    (Format::Json, "JSON", "Cells, corners, neighbours and rivers by index"),
    (Format::Csv, "CSV", "A row for each cell, with its place, terrain, climate and neighbours"),
    (Format::Tif, "GeoTIFF", "Heights in metres, for GIS and terrain tools"),
    (Format::R16, "R16", "Heights as raw 16-bit values, for a game engine's terrain"),
    (Format::Board, "MegaMek", "A .board for MegaMek"),
    (
        Format::Tmx,
        "Tiled",
        "A hexagonal .tmx for the Tiled editor, with a picture of its tiles beside it",
    ),
];

const TABLETOPS: [(Option<Tabletop>, &str, &str); 3] = [
    (None, "Any tabletop", "With the grid drawn"),
    (Some(Tabletop::Foundry), "Foundry", "Hexes of 100 pixels, and no grid"),
    (Some(Tabletop::Roll20), "Roll20", "Hexes of 70 pixels, and no grid"),
];

const PAPERS: [(Paper, &str, &str); 6] = [
    (Paper::A4, "A4", "210 × 297 mm"),
    (Paper::Letter, "Letter", "8½ × 11 inches"),
    (Paper::A3, "A3", "297 × 420 mm"),
    (Paper::A2, "A2", "420 × 594 mm"),
    (Paper::A1, "A1", "594 × 841 mm"),
    (Paper::A0, "A0", "841 × 1189 mm"),
];

/// The state of one tab's export dialog, from choosing the options to writing the file.
pub(crate) struct ExportFlow {
    pub open: bool,
    pub format: Format,
    pub request: ExportRequest,
    pub audience: Audience,
    /// The revision of the document, whose every change draws the preview again.
    pub revision: u64,
    /// The height that the size and the buttons took in the last frame. They stay in view while the options scroll.
    footer_pt: f32,
    /// The title for a sheet if the user types none.
    pub name: Option<String>,
    /// The files that the export is made from, which it must not replace without asking.
    pub inputs: Vec<PathBuf>,
    /// The file that was last chosen, whose folder is offered again.
    path: PathBuf,
    last_error: Option<String>,
    preview: ExportPreview,
    /// Why the previewed sheet cannot be made.
    preview_error: Option<String>,
    picker: Option<FilePicker>,
    prompt: Option<ReplacePrompt>,
    task: Task<ExportOutcome>,
}

impl ExportFlow {
    /// `name` is the file name that is suggested first.
    pub fn new(name: &str, format: Format) -> Self {
        Self {
            open: false,
            format,
            request: ExportRequest::default(),
            audience: Audience::default(),
            revision: 0,
            footer_pt: 0.0,
            name: None,
            path: name.into(),
            last_error: None,
            preview: ExportPreview::default(),
            preview_error: None,
            picker: None,
            prompt: None,
            inputs: Vec::new(),
            task: Task::default(),
        }
    }

    /// Shows the current step. `options` fills the options dialog, and returns a description of the output and
    /// its estimated bytes. Returns the path once it is confirmed, for the caller to pass to
    /// [`start`](Self::start).
    pub fn show(
        &mut self,
        ctx: &Context,
        title: &str,
        notice: &mut Notice,
        options: impl FnOnce(&mut Ui, &mut Self) -> Result<(String, u64), ValueError>,
    ) -> Option<PathBuf> {
        match self.task.take() {
            Some(Ok(Ok(remark))) => {
                let remark = remark.map(|remark| format!(": {remark}")).unwrap_or_default();
                notice.tell(format!("Exported {}{remark}", self.path.display()));
            }
            Some(Ok(Err(ExportError::Cancelled))) => {
                notice.tell("The export was cancelled, and nothing was written.")
            }
            Some(Ok(Err(error))) => self.fail(error),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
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
            let ((), dismissed) = controls::side_dialog(ctx, title, |ui| {
                let expected = controls::scrolled(ui, self.footer_pt, |ui| options(ui, self));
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

    /// Shows buttons for the formats that `is_offered` accepts.
    pub fn format_choice(&mut self, ui: &mut Ui, is_offered: impl Fn(Format) -> bool) {
        for row in
            Vec::from_iter(FORMATS.into_iter().filter(|option| is_offered(option.0))).chunks(4)
        {
            controls::choice(ui, &mut self.format, row);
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
        self.preview_error = self.preview.show(
            ui,
            (format, request.clone(), self.revision),
            self.audience,
            |max_px| work(format, request.clone(), max_px),
        );
    }

    /// Shows the paper, hex size and title controls, or those of a picture for a virtual tabletop.
    pub fn sheet_options(&mut self, ui: &mut Ui) {
        if self.request.is_tabletop(self.format) {
            return tabletop_options(ui, &mut self.request);
        }
        let ExportRequest { setup, projection, .. } = &mut self.request;
        // A sheet has no switches here, and must not take those of a tabletop picture.
        setup.parts = MapParts::default();
        controls::choice(ui, &mut setup.paper, &PAPERS);
        if self.format.is_sheet() && projection.is_none_or(|kind| kind == ProjectionKind::Net) {
            let mut mm = setup.hex_mm.map_or(0, |mm| mm as u8);
            let shown = if mm == 0 { "fill the page".to_owned() } else { format!("{mm} mm") };
            let tip = "From a hex's top to its bottom: 16 mm fits half-inch counters. A larger map takes several pages";
            controls::slider(ui, "Hex size", shown, &mut mm, 0..=50, tip);
            setup.hex_mm = (mm > 0).then_some(mm.into());
        }
        let mut title = setup.title.take().unwrap_or_default();
        controls::text_field(ui, "Title", &mut title, "its name or place", "What heads the sheet");
        setup.title = Some(title).filter(|title| !title.is_empty());
    }

    fn footer(&mut self, ui: &mut Ui, expected: Result<(String, u64), ValueError>) {
        let expected = match self.preview_error.take() {
            Some(preview_error) => Err(preview_error),
            None => expected.map_err(|error| error.to_string()),
        };
        match &expected {
            Ok((what, bytes)) => {
                let mb = *bytes as f64 / 1e6;
                // One decimal below 10 MB, after rounding.
                let mb =
                    if *bytes < 9_950_000 { format!("{:.1}", mb.max(0.1)) } else { amount(mb) };
                controls::hint(ui, format!("{what}: about {mb} MB"));
            }
            Err(error) => controls::error_text(ui, error),
        }
        if let Some(failure) = &self.last_error {
            ui.colored_label(theme::FAILURE, failure);
        }
        controls::button_row(ui, |ui| {
            let button = ui
                .add_enabled(expected.is_ok(), controls::main_button("Choose file…"))
                .on_hover_text("Pick where to write it (Enter)");
            if button.clicked() || (expected.is_ok() && controls::enter_pressed(ui)) {
                let extension = self.format.extension();
                let path = suggestion(&self.path, self.audience, extension);
                self.picker = Some(FilePicker::save(ui.ctx(), "Export to", &path, extension));
            }
            self.open &= !ui.button("Cancel").clicked();
        });
    }
}

/// Shows the presets, the hex size and the switches of a picture for a virtual tabletop.
fn tabletop_options(ui: &mut Ui, request: &mut ExportRequest) {
    let ExportRequest { hex_px, tabletop, setup, .. } = request;
    let (before, MapParts { grid, numbers, names, sites }) = (*tabletop, &mut setup.parts);
    controls::choice(ui, tabletop, &TABLETOPS);
    if *tabletop != before {
        (*hex_px, *grid) = (tabletop.unwrap_or_default().hex_px(), tabletop.is_none());
    }
    let (shown, tip) = (format!("{hex_px} pixels"), "From a hex's top to its bottom");
    controls::slider(ui, "Hex size", shown, hex_px, 16..=300, tip);
    ui.horizontal(|ui| {
        ui.checkbox(grid, "Grid").on_hover_text("A virtual tabletop can draw a grid of its own");
        ui.checkbox(numbers, "Numbers").on_hover_text("The number at the top of each hex");
        ui.checkbox(names, "Names").on_hover_text("The names of places, areas and rivers");
        ui.checkbox(sites, "Sites").on_hover_text(
            "Settlements, lone sites and markers. Leave them out to place your own tokens",
        );
    });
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
