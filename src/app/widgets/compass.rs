//! The compass that shows where north is on a map.

use egui::{Align2, FontId, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme;

/// Draws a compass in the corner of a map whose top faces `heading_rad` from north.
pub(crate) fn show(ui: &Ui, map: Rect, heading_rad: f64) -> Response {
    let centre = map.right_top() + vec2(-36.0, 36.0);
    let face = Rect::from_center_size(centre, Vec2::splat(48.0));
    let response = ui.interact(face, egui::Id::unique("compass"), Sense::CLICK);
    let painter = ui.painter_at(map);
    let north = Vec2::angled(-heading_rad as f32 - std::f32::consts::FRAC_PI_2);
    painter.circle_filled(centre, 24.0, theme::BACKING);
    let hub = centre - north * 5.0;
    for (direction, colour) in [(north, theme::ACCENT), (-north, theme::FAINT)] {
        let half_base = direction.rot90() * 4.5;
        let needle = vec![hub + direction * 13.0, hub - half_base, hub + half_base];
        painter.add(Shape::convex_polygon(needle, colour, Stroke::NONE));
    }
    let font = FontId::proportional(11.0);
    painter.text(centre + north * 15.5, Align2::CENTER_CENTER, "N", font, theme::TEXT);
    response
}
