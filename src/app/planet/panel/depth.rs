//! The depth of the subdivision: the level, and the number of hexes.

use std::sync::LazyLock;

use egui::{Align, Layout, RichText, Ui};

use crate::ValueError;
use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::state::{Effect, PlanetState, ViewCommand};
use crate::app::widgets::{controls, theme};
use crate::grid::{Goldberg, GridSpec, Level};
use crate::render::{CameraView, SolidModel};
use crate::value::words::grouped;

/// The grid fades out where hexes are smaller than this on screen.
const MIN_SEEN_HEX_PT: f64 = 6.0;
/// Each stop of the Hexes slider has at least this many times the cells of the stop before.
const MIN_STOP_RATIO: f64 = 1.05;

/// The grids at the stops of the Hexes slider, from the smallest up. The small ones are all there.
static STOPS: LazyLock<Vec<Goldberg>> = LazyLock::new(|| {
    let mut grids = Vec::from_iter(Goldberg::all());
    grids.sort_by_key(|grid| (grid.cell_count(), grid.pair()[1]));
    grids.dedup_by(|next, last| {
        (next.cell_count() as f64) < MIN_STOP_RATIO * last.cell_count() as f64
    });
    grids
});

/// The grid that is this many stops of the Hexes slider away from a cell count, up or down.
pub(in crate::app::planet) fn stepped(cells: usize, stops: isize) -> Goldberg {
    STOPS[stop_of(cells).saturating_add_signed(stops).min(STOPS.len() - 1)]
}

fn stop_of(cells: usize) -> usize {
    (0..STOPS.len()).min_by_key(|&stop| STOPS[stop].cell_count().abs_diff(cells)).unwrap_or(0)
}

#[derive(Default)]
pub(super) struct DepthControls {
    /// The number of hexes that is being typed.
    typed: Option<String>,
    error: Option<ValueError>,
}

impl DepthControls {
    pub fn show(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let (spec, goldberg) = (state.solid_spec(), state.goldberg());
        let spacing_rad = goldberg.map_or(state.level().spacing_rad(), |grid| grid.spacing_rad());
        let level = Level::nearest(spacing_rad, 1.0);
        let is_slab = state.slab().is_some();
        level_slider(ui, state, level, is_slab, commands);
        let count = spec.map_or(level.cell_count(), GridSpec::cell_count);
        let across =
            state.view.unit.both_hex_sizes(spacing_rad * state.world.settings().radius_km());
        if is_slab {
            return controls::hint(ui, format!("{} hexes, {across} across", grouped(count as i64)));
        }
        self.count_controls(ui, count, spec.is_some(), commands);
        let size =
            ui.label(RichText::new(format!("Each is {across} across")).small().color(theme::FAINT));
        if let Some(grid) = goldberg {
            size.on_hover_text(format!("The Goldberg grid {grid}"));
        }
        if spec.is_none()
            && CameraView::new(state.view.camera, state.map_size()).spacing(level) < MIN_SEEN_HEX_PT
        {
            controls::warning(ui, "zoom in to see them");
        }
        if spec.is_some() && goldberg.is_none() && state.view.level > Some(level) {
            let text = format!("A whole solid stops at level {}.", SolidModel::FINEST_LEVEL);
            ui.colored_label(theme::ACCENT, RichText::new(text).small());
        }
    }

    /// The field that shows the count and takes a typed one, and on the solid a slider for it.
    fn count_controls(&mut self, ui: &mut Ui, count: u64, is_solid: bool, commands: &mut Commands) {
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().slider_width = ui.available_width();
            let label = ui.horizontal(|ui| {
                let label = ui.label("Hexes");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    chosen = self.field(ui, count).map(|text| command_for_count(&text, is_solid))
                });
                label
            });
            if !is_solid {
                return;
            }
            let mut stop = stop_of(count as usize);
            let slider = egui::Slider::new(&mut stop, 0..=STOPS.len() - 1)
                .show_value(false)
                .smart_aim(false);
            let tip = "Any number from 12 to about a million, with hexagons of even size (+ and -)";
            let slider = controls::slider_track(ui, slider).labelled_by(label.inner.id);
            if slider.on_hover_text(tip).changed() {
                chosen = Some(Ok(ViewCommand::Goldberg(STOPS[stop])));
            }
        });
        if !is_solid && let Some(Ok(ViewCommand::Goldberg(grid))) = &chosen {
            let count = grouped(grid.cell_count() as i64);
            commands.push(Effect::Tell(format!("Here is the planet with {count} hexes, the nearest number that fits, as solid tiles. Globe takes you back.")));
            commands.push(CameraCommand::ShowWhole);
        }
        if let Some(chosen) = chosen {
            self.error = chosen.map(|command| commands.push(command)).err();
        }
        if let Some(error) = &self.error {
            controls::error_text(ui, error);
        }
    }

    /// Shows the count in a text field. Returns a new text, once its typing has ended.
    fn field(&mut self, ui: &mut Ui, count: u64) -> Option<String> {
        let shown = grouped(count as i64);
        let mut text = self.typed.take().unwrap_or_else(|| shown.clone());
        let field = egui::TextEdit::singleline(&mut text)
            .desired_width(116.0)
            .margin(3)
            .align(egui::Align2::RIGHT_CENTER)
            .char_limit(20);
        ui.visuals_mut().widgets.inactive.bg_stroke =
            egui::Stroke::new(1.0, theme::FAINT.gamma_multiply(0.6));
        let mut output = field.show(ui);
        let response = output
            .response
            .response
            .on_hover_text("Type any number up to a million, and the solid shows the nearest grid");
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Number of hexes")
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
        self.typed = response.has_focus().then(|| text.clone());
        (is_entered && text != shown).then_some(text)
    }
}

/// The command that shows a typed number of hexes. The globe stays if a level has exactly that many.
fn command_for_count(text: &str, is_solid: bool) -> Result<ViewCommand, ValueError> {
    let count = text.trim().replace(',', "").parse::<u64>().ok().filter(|_| !is_solid);
    let mut levels = (0..=Level::MAX.get()).map(Level::clamped);
    match levels.find(|level| Some(level.cell_count()) == count) {
        Some(level) => Ok(ViewCommand::Level(Some(level))),
        None => Goldberg::nearest_to_text(text).map(ViewCommand::Goldberg),
    }
}

/// The Level slider, under its value and the Auto box. Beside a Goldberg grid, `level` is the nearest one.
fn level_slider(
    ui: &mut Ui,
    state: &PlanetState,
    level: Level,
    is_slab: bool,
    commands: &mut Commands,
) {
    let is_goldberg = state.goldberg().is_some();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().slider_rail_height = 6.0;
        let label = ui.horizontal(|ui| {
            let label = ui.label(RichText::new("Level").size(17.0));
            let (shown, colour) = match is_goldberg {
                true => (format!("about {level}"), theme::FAINT),
                false => (level.to_string(), theme::ACCENT),
            };
            ui.label(RichText::new(shown).size(17.0).color(colour));
            if !is_slab {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    commands.edit(
                        &(state.view.level.is_none() && !is_goldberg),
                        |auto| ViewCommand::Level(if auto { None } else { Some(level) }),
                        |auto| {
                            ui.checkbox(auto, "Auto")
                                .on_hover_text("Let the level follow the zoom (A)")
                        },
                    );
                });
            }
            label
        });
        let mut number = level.get();
        let slider =
            egui::Slider::new(&mut number, 0..=Level::MAX.get()).show_value(false).smart_aim(false);
        let tip =
            "Each level has four times the hexes of the one before. The + and - keys change it too";
        let slider = controls::slider_track(ui, slider).labelled_by(label.inner.id);
        // On the slider, the tooltip would cover the number of hexes just as that changes.
        label.inner.on_hover_text(tip);
        // Beside a Goldberg grid the handle rests on the nearest level, which a click must be able to choose.
        if slider.changed() || (is_goldberg && controls::is_released(&slider)) {
            commands.push(ViewCommand::Level(Some(Level::clamped(number))));
        }
    });
}
