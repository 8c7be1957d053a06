//! The controls that the export dialogs of the planet and of a Panzer map share.

use egui::Ui;

use crate::app::widgets::controls;
use crate::export::job::{ExportRequest, Format, Tabletop};
use crate::map::sheet::{MapParts, PageSetup, Paper};

/// The width of the column of names in a list of formats.
const FORMAT_NAME_WIDTH_PT: f32 = 92.0;

/// A format on offer, with what it is for and a tooltip.
pub(crate) type FormatOffer = (Format, &'static str, &'static str);

pub(crate) const PDF: FormatOffer =
    (Format::Pdf, "To print", "Pages for a printer, with the key after the map");
pub(crate) const SVG: FormatOffer =
    (Format::Svg, "To edit in a drawing program", "One sheet, in named layers");

const TABLETOPS: [(Option<Tabletop>, &str, &str); 3] = [
    (Some(Tabletop::Foundry), "Foundry", "Hexes of 100 pixels. Foundry draws the grid"),
    (Some(Tabletop::Roll20), "Roll20", "Hexes of 70 pixels. Roll20 draws the grid"),
    (None, "Any tabletop", "Hexes of 100 pixels, with the grid drawn"),
];

const PAPERS: [(Paper, &str, &str); 6] = [
    (Paper::A4, "A4", "Paper of 210 × 297 mm"),
    (Paper::Letter, "Letter", "Paper of 8½ × 11 inches"),
    (Paper::A3, "A3", "Paper of 297 × 420 mm"),
    (Paper::A2, "A2", "Paper of 420 × 594 mm"),
    (Paper::A1, "A1", "Paper of 594 × 841 mm"),
    (Paper::A0, "A0", "Paper of 841 × 1189 mm"),
];

/// Shows a radio button for each format, with what it is for beside it.
pub(crate) fn format_list(ui: &mut Ui, chosen: &mut Format, offers: &[FormatOffer]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(format, use_, tip) in offers {
            ui.horizontal(|ui| {
                let button = ui.radio_value(chosen, format, format.title()).on_hover_text(tip);
                ui.add_space((FORMAT_NAME_WIDTH_PT - button.rect.width()).max(0.0));
                controls::hint(ui, use_);
            });
        }
    });
}

/// Folds rare options away. Each `id` is open or shut by itself. Returns whether the options are shown.
pub(crate) fn more_options(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let fold =
        egui::CollapsingHeader::new("More options").id_salt(id).show_unindented(ui, contents);
    // In a low window, the options would otherwise unfold out of sight.
    let (id, is_open) = (fold.header_response.id.with("was open"), fold.fully_open());
    let was_open =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, is_open), is_open));
    if is_open && !was_open {
        let at_once = egui::style::ScrollAnimation::none();
        fold.header_response.scroll_to_me_animation(Some(egui::Align::TOP), at_once);
    }
    fold.header_response.on_hover_text("Choices that most exports do not need");
    fold.body_returned.is_some()
}

pub(crate) fn paper(ui: &mut Ui, setup: &mut PageSetup) {
    controls::choice(ui, &mut setup.paper, &PAPERS);
}

pub(crate) fn hex_on_paper(ui: &mut Ui, setup: &mut PageSetup) {
    let mut mm = setup.hex_mm.map_or(0, |mm| mm as u8);
    let shown = if mm == 0 { "fill one page".to_owned() } else { format!("{mm} mm") };
    let tip = "From a hex's top to its bottom: 16 mm fits half-inch counters. A larger map takes several pages";
    controls::slider(ui, "Hex on paper", shown, &mut mm, 0..=50, tip);
    setup.hex_mm = (mm > 0).then_some(mm.into());
}

pub(crate) fn title(ui: &mut Ui, setup: &mut PageSetup) {
    let mut title = setup.title.take().unwrap_or_default();
    controls::text_field(ui, "Title", &mut title, "its name or place", "What heads the sheet");
    setup.title = Some(title).filter(|title| !title.is_empty());
}

/// The options that a picture for a virtual tabletop starts with.
pub(crate) fn usual_tabletop_request() -> ExportRequest {
    let mut request = ExportRequest::default();
    fit_tabletop(&mut request, TABLETOPS[0].0);
    request
}

/// Sets the hex size that a program takes, and leaves out the grid if the program draws its own.
fn fit_tabletop(request: &mut ExportRequest, program: Option<Tabletop>) {
    request.tabletop = program;
    request.hex_px = program.unwrap_or_default().hex_px();
    request.setup.parts.grid = program.is_none();
}

/// Shows the choice of the virtual tabletop that a picture is for.
pub(crate) fn tabletop_program(ui: &mut Ui, request: &mut ExportRequest) {
    let mut program = request.tabletop;
    controls::choice(ui, &mut program, &TABLETOPS);
    if program != request.tabletop {
        fit_tabletop(request, program);
    }
}

/// Shows the hex size of a picture for a virtual tabletop, and the switches for its parts.
pub(crate) fn tabletop_parts(ui: &mut Ui, request: &mut ExportRequest) {
    let (shown, tip) = (format!("{} pixels", request.hex_px), "From a hex's top to its bottom");
    controls::slider(ui, "Hex in the picture", shown, &mut request.hex_px, 16..=300, tip);
    let MapParts { grid, numbers, names, sites } = &mut request.setup.parts;
    ui.horizontal(|ui| {
        ui.checkbox(grid, "Grid").on_hover_text("A virtual tabletop can draw a grid of its own");
        ui.checkbox(numbers, "Numbers").on_hover_text("The number at the top of each hex");
        ui.checkbox(names, "Names").on_hover_text("The names of places, areas and rivers");
        ui.checkbox(sites, "Sites").on_hover_text(
            "Settlements, lone sites and markers. Leave them out to place your own tokens",
        );
    });
}
