//! Text over the map: the scale bar, banners, hex numbers and notes. Offsets and sizes are in points.

use egui::{Align2, FontId, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::overlay::Overlay;
use crate::app::planet::state::HexNumbers;
use crate::app::widgets::flat_view::vector;
use crate::app::widgets::name_pictures::NamePictures;
use crate::app::widgets::{modal, screen, theme};
use crate::campaign::{Notebook, Subject};
use crate::grid::CellId;
use crate::map::text::font::Face;
use crate::map::text::lettering::Lettering;
use crate::map::text::line::wrapped;
use crate::map::text::name_arc::NameArc;
use crate::map::theme::look::Style;
use crate::map::theme::paper;
use crate::value::unit::Unit;

const MAX_SCALE_BAR_PT: f64 = 130.0;
/// Hexes show their cell ids from this spacing on screen.
const MIN_ID_HEX_PT: f64 = 58.0;
/// A saved region's hexes show their numbers from this spacing on screen.
const MIN_NUMBERED_HEX_PT: f64 = 21.0;
/// Hexes show that they have notes from this spacing on screen.
const MIN_NOTED_HEX_PT: f32 = 10.0;
const NOTE_TEXT_PT: f32 = 16.0;
const NOTE_WIDTH_EM: f64 = 18.0;
const MAX_NOTE_GRAPHEMES: usize = 600;

/// The rectangles that the scale bar and the compass may cover.
pub(super) fn corners_in_use(map: Rect) -> [Rect; 2] {
    let bar = vec2(MAX_SCALE_BAR_PT as f32 + 36.0, -48.0);
    [
        Rect::from_two_pos(map.left_bottom(), map.left_bottom() + bar),
        Rect::from_two_pos(map.right_top(), map.right_top() + vec2(-64.0, 64.0)),
    ]
}

/// Draws a scale bar that is true for the middle of the view.
pub(super) fn scale_bar(overlay: &Overlay<'_>, radius_km: f64, unit: Unit) {
    let km_per_point = radius_km * overlay.camera_view.range / overlay.camera_view.focal_length();
    let (km, name) = unit.round_length(MAX_SCALE_BAR_PT * km_per_point);
    let start = modal::beside_side_dialog(overlay.painter.ctx(), overlay.rect).left_bottom()
        + vec2(22.0, -20.0);
    let length = (km / km_per_point) as f32;
    let painter = &overlay.painter;
    let backing = Rect::from_min_max(start + vec2(-10.0, -24.0), start + vec2(length + 10.0, 8.0));
    painter.rect_filled(backing, 5, theme::BACKING);
    let ticks = [vec2(0.0, -6.0), Vec2::ZERO, vec2(length, 0.0), vec2(length, -6.0)];
    painter
        .add(Shape::line(ticks.map(|offset| start + offset).into(), Stroke::new(1.5, theme::TEXT)));
    let foot = start + vec2(length / 2.0, -5.0);
    painter.text(foot, Align2::CENTER_BOTTOM, name, FontId::proportional(12.5), theme::TEXT);
}

/// Draws a line of text at the top of the map.
pub(super) fn banner(overlay: &Overlay<'_>, text: String) {
    let galley = overlay.painter.layout_no_wrap(text, FontId::proportional(13.0), theme::ACCENT);
    let place =
        Align2::CENTER_TOP.anchor_size(overlay.rect.center_top() + vec2(0.0, 16.0), galley.size());
    overlay.painter.rect_filled(place.expand2(vec2(10.0, 5.0)), 5, theme::BACKING);
    overlay.painter.galley(place.min, galley, theme::ACCENT);
}

/// Numbers the hexes around `middle`. A hex of a saved region gets its number on that region's sheet. In the paper
/// style, any other hex gets its id without the level.
pub(super) fn hex_numbers(overlay: &Overlay<'_>, middle: CellId, numbers: &HexNumbers) {
    let spacing = overlay.camera_view.spacing(middle.level());
    let source = &overlay.planet.source;
    let has_ids = source.look.style == Style::Paper && spacing >= MIN_ID_HEX_PT;
    let has_numbers = spacing >= MIN_NUMBERED_HEX_PT && numbers.outlines().next().is_some();
    if !(has_ids || has_numbers) || overlay.camera_view.tilted {
        return;
    }
    // Enough rings to reach the view's corners, with some to spare.
    let rings = (overlay.camera_view.size.length() / spacing * 0.75) as usize + 2;
    let font = FontId::proportional((spacing / 7.5).clamp(8.0, 13.0).round() as f32);
    for cell in middle.rings().take(rings).flatten() {
        let number = match numbers.of(cell) {
            Some((_, number)) => number.to_string(),
            None if has_ids => {
                cell.to_string().split_once('-').map(|(_, id)| id.to_owned()).unwrap_or_default()
            }
            None => continue,
        };
        let point = cell.point();
        let camera_view = &overlay.camera_view;
        let top = (point + camera_view.up * (0.3 * middle.level().spacing_rad())).normalize();
        // Skip hexes seen more than 53° from overhead, which are too foreshortened for a number.
        let facing = point.dot((camera_view.eye - point).normalize()) > 0.6;
        if let Some(place) =
            overlay.place(top).filter(|place: &Pos2| facing && overlay.rect.contains(*place))
        {
            let is_on_paper = source.look.style == Style::Paper || !source.colouring().shows(cell);
            let ink = if is_on_paper {
                screen::colour(paper::NUMBER)
            } else {
                egui::Color32::from_white_alpha(215)
            };
            overlay.painter.text(place, Align2::CENTER_CENTER, number, font.clone(), ink);
        }
    }
}

/// Draws a small page in each hex that has notes, where the hexes are large enough.
pub(super) fn noted_hexes(overlay: &Overlay<'_>, notebook: &Notebook) {
    for &subject in notebook.keys() {
        let Subject::Hex(cell) = subject else { continue };
        let spacing = overlay.camera_view.spacing(cell.level()) as f32;
        if let Some(centre) =
            (spacing >= MIN_NOTED_HEX_PT).then(|| overlay.place(cell.point())).flatten()
        {
            let page = Rect::from_center_size(
                centre + Vec2::splat(0.25 * spacing.min(80.0)),
                vec2(9.0, 11.0),
            );
            overlay.painter.rect(
                page,
                1,
                theme::TEXT,
                (1.0, theme::PANEL),
                egui::StrokeKind::Outside,
            );
            for y in [3.0, 5.5, 8.0] {
                overlay.painter.hline(
                    page.x_range().shrink(2.0),
                    page.top() + y,
                    (0.8, theme::PANEL),
                );
            }
        }
    }
}

/// Draws a ring at the pointer, where a place or a marker that is being dragged will be dropped.
pub(super) fn carried(overlay: &Overlay<'_>, ui: &egui::Ui) {
    if let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) {
        overlay.painter.circle(
            pointer,
            11.0,
            theme::ACCENT.gamma_multiply(0.45),
            (2.0, theme::ACCENT),
        );
    }
}

/// Shows the start of a note beside the pointer. It is in map lettering, which shapes any script.
pub(super) fn note(overlay: &Overlay<'_>, pointer: Pos2, text: &str, pictures: &mut NamePictures) {
    let (face, size, ink) = (Face::Upright, NOTE_TEXT_PT, theme::TEXT.to_array());
    let lettering = Lettering { face, size, spacing: 0.0, capitals: false, ink, halo: [0; 4] };
    let start: String = text.graphemes(true).take(MAX_NOTE_GRAPHEMES).collect();
    let (painter, leading) = (&overlay.painter, 1.2 * size);
    pictures.start_frame(painter.pixels_per_point(), true);
    let lines = wrapped(&start, face, NOTE_WIDTH_EM);
    let lines: Vec<_> =
        lines.iter().map(|line| pictures.get(painter.ctx(), line, &lettering)).collect();
    let Some(width) = lines.iter().flatten().map(|(_, size)| size.x).reduce(f32::max) else {
        return;
    };
    let block = vec2(width, leading * lines.len() as f32);
    let corner = (pointer + vec2(18.0, 22.0)).min(overlay.rect.max - block - Vec2::splat(10.0));
    painter.rect_filled(Rect::from_min_size(corner, block).expand(6.0), 5, theme::PANEL);
    for (row, line) in lines.into_iter().enumerate() {
        let Some(picture @ (_, size)) = line else { continue };
        let middle = corner.to_vec2() + vec2(size.x / 2.0, (row as f32 + 0.5) * leading);
        let arc = NameArc::level(vector(middle), vector(size));
        painter.add(screen::name_mesh(arc, picture, 1.0, painter.pixels_per_point()));
    }
}
