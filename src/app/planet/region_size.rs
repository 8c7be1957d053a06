//! Choosing a region's columns and rows, for an export or a slab.

use egui::Ui;
use glam::DVec2;

use super::state::PlanetState;
use crate::grid::Level;
use crate::render::CameraView;

/// The default region fills this fraction of the view, so that its outline is visible.
const SCREEN_FRACTION: f64 = 0.8;

/// The columns and rows of hexes that nearly fill the view, seen from straight above.
pub(super) fn size_on_screen(state: &PlanetState, level: Level) -> [u32; 2] {
    let camera_view = CameraView::new(state.view.camera, state.map_size());
    // At most the planet's diameter (2 radii) is in view, and columns are √¾ of a hex spacing apart.
    let hexes = (SCREEN_FRACTION * camera_view.size / camera_view.spacing(level))
        .min(DVec2::splat(2.0 / level.spacing_rad()))
        / DVec2::new(0.75_f64.sqrt(), 1.0);
    hexes.round().max(DVec2::ONE).as_uvec2().into()
}

/// Shows the fields for columns and rows. Returns whether either changed.
pub(super) fn size_fields(ui: &mut Ui, size: &mut [u32; 2], max_hexes: u32) -> bool {
    let mut is_changed = false;
    ui.horizontal(|ui| {
        for (name, count) in ["Columns", "× rows"].into_iter().zip(size) {
            let label = ui.label(name);
            let field = egui::DragValue::new(count)
                .range(1..=max_hexes)
                .clamp_existing_to_range(false)
                .speed(0.2);
            let field =
                ui.add_sized([44.0, 22.0], field).labelled_by(label.id).on_hover_text("In hexes");
            // The Enter that ends the typing does not also choose the file.
            if field.lost_focus() {
                ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
            }
            is_changed |= field.changed();
        }
    });
    is_changed
}
