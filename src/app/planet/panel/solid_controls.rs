//! The solid's controls: its number of cells, its form, and the size of a slab.

use std::sync::LazyLock;

use egui::{Align, Layout, Ui};

use crate::ValueError;
use crate::app::planet::command::Commands;
use crate::app::planet::region_size::size_fields;
use crate::app::planet::relief_slider;
use crate::app::planet::state::{PlanetState, SolidCells, ViewCommand};
use crate::app::widgets::controls;
use crate::grid::{Goldberg, Region, RegionExtent};
use crate::render::SolidModel;
use crate::value::words::grouped;

/// Each stop of the Cells slider has at least this many times the cells of the stop before.
const MIN_STOP_RATIO: f64 = 1.05;

/// The grids at the stops of the Cells slider, from the smallest up. The small ones are all there.
static STOPS: LazyLock<Vec<Goldberg>> = LazyLock::new(|| {
    let mut grids = Vec::from_iter(Goldberg::all());
    grids.sort_by_key(|grid| (grid.cell_count(), grid.pair()[1]));
    grids.dedup_by(|next, last| {
        (next.cell_count() as f64) < MIN_STOP_RATIO * last.cell_count() as f64
    });
    grids
});

/// The grid that is this many stops of the Cells slider away from a cell count, up or down.
pub(in crate::app::planet) fn stepped(cells: usize, stops: isize) -> Goldberg {
    STOPS[stop_of(cells).saturating_add_signed(stops).min(STOPS.len() - 1)]
}

fn stop_of(cells: usize) -> usize {
    (0..STOPS.len()).min_by_key(|&stop| STOPS[stop].cell_count().abs_diff(cells)).unwrap_or(0)
}

/// The Cells slider, with a field that shows the count and takes a typed one.
#[derive(Default)]
pub(super) struct CellsControl {
    /// The text that is being typed.
    typed: Option<String>,
    error: Option<ValueError>,
}

impl CellsControl {
    pub fn show(&mut self, ui: &mut Ui, cells: usize, commands: &mut Commands) {
        let tip =
            "Any number of cells from 12 to about a million, with hexagons of even size (+ and -)";
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().slider_width = ui.available_width();
            let label = ui.horizontal(|ui| {
                let label = ui.label("Cells");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    chosen = self.field(ui, cells)
                });
                label
            });
            let mut stop = stop_of(cells);
            let slider = egui::Slider::new(&mut stop, 0..=STOPS.len() - 1)
                .show_value(false)
                .smart_aim(false);
            if ui.add(slider).labelled_by(label.inner.id).on_hover_text(tip).changed() {
                chosen = Some(Ok(STOPS[stop]));
            }
        });
        if let Some(chosen) = chosen {
            self.error = chosen.map(|grid| commands.push(ViewCommand::Goldberg(grid))).err();
        }
        if let Some(error) = &self.error {
            controls::error_text(ui, error);
        }
    }

    /// Shows the count in a text field. Returns the grid for a new number, once its typing has ended.
    fn field(&mut self, ui: &mut Ui, cells: usize) -> Option<Result<Goldberg, ValueError>> {
        let shown = grouped(cells as i64);
        let mut text = self.typed.take().unwrap_or_else(|| shown.clone());
        let field = egui::TextEdit::singleline(&mut text)
            .desired_width(76.0)
            .align(egui::Align2::RIGHT_CENTER)
            .char_limit(20);
        let mut output = field.show(ui);
        let response =
            output.response.response.on_hover_text("Type a number, and the nearest grid is used");
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Number of cells")
        });
        if response.gained_focus() {
            let all = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
        let is_entered =
            response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
        if is_entered {
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        }
        let chosen = (is_entered && text != shown).then(|| Goldberg::nearest_to_text(&text));
        self.typed = response.has_focus().then_some(text);
        chosen
    }
}

/// The switch between the board game and plain prisms, with the prisms' relief and a slab's size.
pub(super) fn form_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let view = &state.view;
    if let SolidCells::Slab(slab) = view.solid_cells {
        let mut size = slab.size().map(i32::cast_unsigned);
        if size_fields(ui, &mut size, SolidModel::MAX_SLAB_HEXES)
            && let Ok(slab) = Region::new(slab.middle(), RegionExtent::Hexes(size))
        {
            commands.push(ViewCommand::Slab(slab));
        }
    }
    let tip = "One flat face for each cell, in place of the board game's tiles and pieces";
    commands.edit(&view.is_plain, ViewCommand::Plain, |on| {
        ui.checkbox(on, "Plain prisms").on_hover_text(tip)
    });
    if view.is_plain {
        commands
            .edit(&view.relief, ViewCommand::SolidRelief, |relief| relief_slider::show(ui, relief));
    }
}
