//! The hint over the map that tells a new user what to try. Each part goes once it has been tried.

use egui::{Align2, Context, Rect, RichText};

use crate::app::documents::preferences::TriedControls;
use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::widgets::theme;

pub(super) fn show(ctx: &Context, map: Rect, tried: TriedControls, commands: &mut Commands) {
    if tried == TriedControls::ALL {
        return;
    }
    let parts = [
        (tried.turning, "Drag", "to turn the planet"),
        (tried.zooming, "Scroll", "to zoom in"),
        (tried.changing_level, "Slide Level", "for more or fewer hexes"),
    ];
    let area = egui::Area::new(egui::Id::unique("first hint"))
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(map.right_bottom() - egui::Vec2::splat(12.0))
        .constrain_to(map);
    area.show(ctx, |ui| {
        theme::card().show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    for (_, action, effect) in parts.into_iter().filter(|&(is_tried, ..)| !is_tried)
                    {
                        ui.horizontal(|ui| {
                            ui.label(RichText::new(action).color(theme::ACCENT));
                            ui.label(effect);
                        });
                    }
                });
                let close =
                    ui.add(egui::Button::new("×").frame(false)).on_hover_text("Hide this hint");
                close.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Button, true, "Hide the hint")
                });
                if close.clicked() {
                    commands.push(PlanetCommand::DismissHint);
                }
            });
        });
    });
}
