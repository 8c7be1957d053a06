//! The dialog that edits a map's table of heights and hindrances.

use egui::{Context, Key, Response, RichText, Ui};

use super::table_fields::{effect_field, height_field, hindrance_field, row_name};
use crate::app::widgets::screen::colour;
use crate::app::widgets::{controls, modal, theme};
use crate::map::theme::panzer_map::terrain_colour;
use crate::map::theme::paper;
use crate::panzer::{MAX_LEVEL, MapHistory, PanzerCover, PanzerMap, TerrainTable, UnitKind};
use crate::value::colour::Rgba;
use crate::value::words::rounded;

/// The widths of the columns of names, heights, heights in metres, and effects.
const COLUMN_WIDTHS_PT: [f32; 4] = [190.0, 62.0, 56.0, 96.0];
const GUIDANCE: &str = "Drag a value, or click it and type. In place of \"blocks\", type 1 or more to \
    hinder. These rules are hexorb's own, and match no rulebook.";
const ROW_HEIGHT_PT: f32 = 20.0;
/// The height of all that stays in view while the rows scroll.
const FIXED_HEIGHT_PT: f32 = 185.0;

/// Gives a field that has no label of its own a name for screen readers.
fn named(field: Response, name: String) -> Response {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
    field
}

/// One row of the table, as the dialog edits it.
struct TableRow<'a> {
    name: String,
    ink: Rgba,
    height: &'a mut i16,
    lowest_level: i16,
    /// The hindrance, if the row can have one.
    hindrance: Option<&'a mut u8>,
}

impl<'a> TableRow<'a> {
    fn fixed(name: &str, ink: Rgba, height: &'a mut i16) -> Self {
        Self { name: name.to_owned(), ink, height, lowest_level: 0, hindrance: None }
    }

    fn show(self, ui: &mut Ui, map: &PanzerMap) {
        let Self { name, ink, height, lowest_level, hindrance } = self;
        let [name_size, height_size, metres_size, effect_size] =
            COLUMN_WIDTHS_PT.map(|width| egui::vec2(width, ROW_HEIGHT_PT));
        ui.horizontal(|ui| {
            ui.allocate_ui(name_size, |ui| {
                ui.set_width(name_size.x);
                controls::swatch(ui, colour(ink), &name)
            });
            let tip = "In levels above the ground. A negative height lowers the ground";
            let field = ui.add_sized(height_size, height_field(ui, height, lowest_level));
            named(field, format!("Height of {name}")).on_hover_text(tip);
            let metres = rounded(map.height_m(*height), 1);
            let metres = RichText::new(format!("{metres} m")).color(theme::FAINT);
            ui.add_sized(metres_size, egui::Label::new(metres));
            if let Some(hindrance) = hindrance.filter(|_| *height > 0) {
                let tip = "What it adds to a line below its top; 0 blocks. Drag or type";
                let field = ui.add_sized(effect_size, effect_field(ui, hindrance));
                named(field, format!("Hindrance of {name}")).on_hover_text(tip);
            }
        });
    }
}

pub(super) struct TableDialog {
    table: TerrainTable,
    /// The name typed for a new terrain.
    new_name: String,
    new_look: PanzerCover,
    /// Why the new terrain could not be added.
    error: Option<String>,
}

impl TableDialog {
    pub fn new(map: &PanzerMap) -> Self {
        let table = TerrainTable::clone(&map.table);
        Self { table, new_name: String::new(), new_look: PanzerCover::Woods, error: None }
    }

    /// Shows the dialog in `slot`, if any. Once the user agrees, changes the map's table as one undo step.
    pub fn show(slot: &mut Option<Self>, ctx: &Context, history: &mut MapHistory) {
        let Some(dialog) = slot else { return };
        let map = history.map();
        let ((agreed, cancelled), dismissed) =
            modal::dialog(ctx, "Heights and hindrances", 440.0, |ui| dialog.contents(ui, map));
        // A stray click outside the dialog must not discard the changes.
        let cancelled = cancelled || (dismissed && !modal::is_click(ctx));
        if let Some(Self { mut table, .. }) = slot.take_if(|_| agreed || cancelled)
            && agreed
        {
            for terrain in table.terrains.iter_mut().filter(|terrain| !terrain.hinders()) {
                terrain.hindrance = 0;
            }
            history.step(|map| map.set_table(table));
        }
    }

    /// Returns whether the user agreed, and whether they cancelled.
    fn contents(&mut self, ui: &mut Ui, map: &PanzerMap) -> (bool, bool) {
        controls::hint(ui, format!("Heights are in levels of {} m. {GUIDANCE}", map.level_m()));
        modal::scrolled(ui, FIXED_HEIGHT_PT, |ui| self.show_rows(ui, map));
        self.show_limit_and_new_terrain(ui);
        modal::button_row(ui, |ui| {
            (ui.add(controls::main_button("Apply")).clicked(), ui.button("Cancel").clicked())
        })
    }

    fn show_rows(&mut self, ui: &mut Ui, map: &PanzerMap) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT_PT;
        ui.spacing_mut().button_padding.y = 1.0;
        let TerrainTable { terrains, smoke, smoke_hindrance, wall, hedgerow, units, .. } =
            &mut self.table;
        controls::section(ui, "Terrain");
        for terrain in terrains {
            let (name, ink) = (row_name(terrain), terrain_colour(terrain));
            let (height, hindrance) = (&mut terrain.height, Some(&mut terrain.hindrance));
            TableRow { name, ink, height, lowest_level: -MAX_LEVEL, hindrance }.show(ui, map);
        }
        TableRow {
            hindrance: Some(smoke_hindrance),
            ..TableRow::fixed("Smoke", paper::WALL, smoke)
        }
        .show(ui, map);
        TableRow::fixed("Wall", paper::WALL_EDGE, wall).show(ui, map);
        TableRow::fixed("Hedgerow", paper::HEDGE_EDGE, hedgerow).show(ui, map);
        controls::section(ui, "Units");
        for (kind, height) in UnitKind::ALL.into_iter().zip(units) {
            let name = match kind {
                UnitKind::Tank => "Tank, or no counter",
                UnitKind::Infantry => "Infantry",
                UnitKind::Upstairs => "Observer upstairs",
            };
            TableRow::fixed(name, paper::ARMIES[0], height).show(ui, map);
        }
    }

    fn show_limit_and_new_terrain(&mut self, ui: &mut Ui) {
        ui.separator();
        ui.horizontal(|ui| {
            let label = ui.label("Hindrances block at");
            let limit = ui.add(hindrance_field(ui, &mut self.table.hindrance_limit, 1));
            limit.labelled_by(label.id).on_hover_text("The sum that blocks a line");
        });
        ui.horizontal(|ui| {
            let label = ui.label("New terrain");
            let field = egui::TextEdit::singleline(&mut self.new_name).hint_text("orchard");
            let field = ui
                .add(field.desired_width(110.0).margin(3))
                .labelled_by(label.id)
                .on_hover_text("Its name");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            ui.allocate_ui(egui::vec2(160.0, 24.0), |ui| {
                let tip = "The terrain whose look it borrows";
                controls::dropdown(
                    ui,
                    "like",
                    &mut self.new_look,
                    &PanzerCover::ALL,
                    PanzerCover::name,
                    tip,
                );
            });
            if ui.button("Add").on_hover_text("Add it to the table, and to the Edit tool").clicked()
                || is_entered
            {
                self.error = self
                    .table
                    .add(&self.new_name, self.new_look)
                    .err()
                    .map(|error| error.to_string());
                if self.error.is_none() {
                    self.new_name.clear();
                }
            }
        });
        if let Some(error) = &self.error {
            controls::error_text(ui, error);
        }
    }
}
