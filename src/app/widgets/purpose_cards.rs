//! The cards at the top of an export dialog, which ask what the export is for.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::{controls, theme};

const CARD_HEIGHT_PT: f32 = 52.0;
const GAP_PT: f32 = 4.0;
const ICON_LINE_PT: f32 = 1.3;

/// What an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Model,
    Print,
    Tabletop,
    Data,
    /// A map in another program's own format.
    OtherProgram,
}

impl Purpose {
    /// The card's title, the line under it, and its tooltip.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Model => [
                "3D model",
                "Blender, games, printers",
                "A mesh for a 3D program or a game engine, or a solid for a 3D printer",
            ],
            Self::Print => [
                "Map to print",
                "To play on, or to hang",
                "A map laid out on paper, with its title and its legend",
            ],
            Self::Tabletop => [
                "Virtual tabletop",
                "Foundry, Roll20, others",
                "A picture whose hexes fit the tabletop's grid, with the settings for that grid",
            ],
            Self::Data => [
                "Data",
                "Tables, GIS, heights",
                "A record for each hex, a heightmap, or a flat picture of the planet",
            ],
            Self::OtherProgram => {
                ["Other program", "MegaMek or Tiled", "The map in another program's own format"]
            }
        }
    }

    /// Draws an icon of about 22 points each way.
    fn paint_icon(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let (line, tint) = (Stroke::new(ICON_LINE_PT, colour), colour.gamma_multiply(0.35));
        let at =
            |points: &[[f32; 2]]| Vec::from_iter(points.iter().map(|&p| centre + Vec2::from(p)));
        let face = |points: &[[f32; 2]], fill| {
            painter.add(Shape::convex_polygon(at(points), fill, Stroke::NONE));
            painter.add(Shape::closed_line(at(points), line));
        };
        let stroke = |points: &[[f32; 2]]| _ = painter.add(Shape::line(at(points), line));
        let hex = |offset: [f32; 2], radius, fill| {
            painter.add(controls::hexagon(centre + Vec2::from(offset), radius, fill, line));
        };
        let clear = Color32::TRANSPARENT;
        match self {
            // A cube.
            Self::Model => {
                face(&[[0., -10.], [9., -5.], [0., 0.], [-9., -5.]], tint);
                stroke(&[[-9., -5.], [-9., 5.], [0., 10.], [9., 5.], [9., -5.]]);
                stroke(&[[0., 0.], [0., 10.]]);
            }
            // A page with a hex on it.
            Self::Print => {
                face(&[[-8., -10.], [3., -10.], [8., -5.], [8., 10.], [-8., 10.]], clear);
                hex([0., 1.5], 4.6, tint);
            }
            // A screen with a hex on it.
            Self::Tabletop => {
                face(&[[-10., -9.], [10., -9.], [10., 6.], [-10., 6.]], clear);
                hex([0., -1.5], 4.6, tint);
                stroke(&[[0., 6.], [0., 10.]]);
                stroke(&[[-5., 10.], [5., 10.]]);
            }
            // A table with a heading.
            Self::Data => {
                face(&[[-10., -9.], [10., -9.], [10., -3.], [-10., -3.]], tint);
                stroke(&[[-10., -3.], [-10., 9.], [10., 9.], [10., -3.]]);
                stroke(&[[-10., 3.], [10., 3.]]);
                stroke(&[[-3., -3.], [-3., 9.]]);
            }
            // Three tiles.
            Self::OtherProgram => {
                hex([-4., -4.8], 5.5, clear);
                hex([-4., 4.8], 5.5, clear);
                hex([4.3, 0.], 5.5, tint);
            }
        }
    }
}

/// Shows a card for each purpose, two to a row.
pub(crate) fn show(ui: &mut Ui, chosen: &mut Purpose, purposes: &[Purpose]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP_PT);
        for row in purposes.chunks(2) {
            let width = (ui.available_width() + GAP_PT) / row.len() as f32 - GAP_PT;
            ui.horizontal(|ui| row.iter().for_each(|&purpose| card(ui, chosen, purpose, width)));
        }
    });
}

fn card(ui: &mut Ui, chosen: &mut Purpose, purpose: Purpose, width: f32) {
    let [title, line, tip] = purpose.words();
    let (rect, response): (Rect, _) =
        ui.allocate_exact_size(vec2(width, CARD_HEIGHT_PT), Sense::click());
    if response.clicked() {
        *chosen = purpose;
    }
    let is_chosen = *chosen == purpose;
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, title));
    let visuals = ui.style().interact_selectable(&response, is_chosen);
    let [title_colour, line_colour] =
        if is_chosen { [Color32::WHITE, theme::TEXT] } else { [theme::TEXT, theme::FAINT] };
    let painter = ui.painter_at(rect);
    painter.rect(rect, 6, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
    purpose.paint_icon(&painter, rect.min + vec2(19.0, 18.0), theme::ACCENT);
    for (text, offset, size, colour) in
        [(title, vec2(37.0, 18.0), 14.0, title_colour), (line, vec2(9.0, 40.0), 12.0, line_colour)]
    {
        let font = FontId::proportional(size);
        painter.text(rect.min + offset, Align2::LEFT_CENTER, text, font, colour);
    }
    response.on_hover_text(tip);
}
