//! Draws routes, their camps and the party on the ground. Offsets and sizes are in points.

use egui::{Color32, FontId, Pos2, Shape, vec2};

use super::overlay::{MIN_TINTED_HEX_PT, Overlay};
use crate::app::widgets::theme;
use crate::board::travel::Journey;
use crate::grid::CellId;
use crate::people::smoothed;

/// A route of more hexes than this is drawn only as a line.
const MAX_TINTED_HEXES: usize = 300;
const CAMP_RADIUS_PT: f32 = 8.5;
const PARTY_RED: Color32 = Color32::from_rgb(196, 48, 40);

pub(super) fn draw(overlay: &Overlay<'_>, journey: &Journey) {
    let spacing = overlay.camera_view.spacing(journey.steps[0].0.level());
    if journey.hexes() <= MAX_TINTED_HEXES && spacing > MIN_TINTED_HEX_PT {
        for cell in journey.cells() {
            overlay.tint(cell, theme::ACCENT.gamma_multiply(0.8));
        }
    }
    overlay.bold_line(smoothed(journey.cells().map(CellId::point).collect(), 1), theme::ACCENT);
    let mut last: Option<Pos2> = None;
    for (cell, [first_night, final_night]) in journey.camps() {
        let has_room =
            |at: &Pos2| last.is_none_or(|last| last.distance(*at) > 2.0 * CAMP_RADIUS_PT);
        let Some(at) = overlay.place(cell.point()).filter(has_room) else { continue };
        last = Some(at);
        let text = if first_night == final_night {
            first_night.to_string()
        } else {
            format!("{first_night}–{final_night}")
        };
        let painter = &overlay.painter;
        let galley = painter.layout_no_wrap(text, FontId::proportional(11.5), theme::TEXT);
        let size = vec2((galley.size().x + 7.0).max(2.0 * CAMP_RADIUS_PT), 2.0 * CAMP_RADIUS_PT);
        let (badge, edge) = (egui::Rect::from_center_size(at, size), (1.2, theme::ACCENT));
        painter.rect(badge, CAMP_RADIUS_PT, theme::PANEL, edge, egui::StrokeKind::Middle);
        painter.galley(at - galley.size() / 2.0, galley, theme::TEXT);
    }
}

/// Draws the party as a pennant in its hex.
pub(super) fn party(overlay: &Overlay<'_>, cell: CellId) {
    overlay.outline(cell, PARTY_RED.lerp_to_gamma(Color32::WHITE, 0.25));
    let Some(foot) = overlay.place(cell.point()) else { return };
    let top = foot - vec2(0.0, 27.0);
    for stroke in [(4.0, Color32::WHITE), (1.8, Color32::BLACK)] {
        overlay.painter.line_segment([foot, top], stroke);
    }
    let flag = vec![top + vec2(1.0, 0.0), top + vec2(19.0, 6.5), top + vec2(1.0, 13.0)];
    overlay.painter.add(Shape::convex_polygon(flag, PARTY_RED, (1.2, Color32::WHITE)));
}
