//! The shapes of a place's mark, and of its name along a line or an arc.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, Vec2, pos2, vec2};
use glam::DVec2;

use crate::app::widgets::flat_view::vector;
use crate::app::widgets::screen::{Symbols, colour};
use crate::map::text::name_arc::NameArc;
use crate::map::theme::people::{MARK_INKS, Mark};

const BENT_SEGMENTS: u32 = 10;
/// The share of a picture's height that its letters take.
const LETTER_HEIGHT: f64 = 0.84;

fn position(place: DVec2) -> Pos2 {
    pos2(place.x as f32, place.y as f32)
}

/// Rectangles that cover a name.
pub(super) fn boxes(arc: &NameArc) -> Vec<Rect> {
    let letters = NameArc { size: arc.size * DVec2::new(1.0, LETTER_HEIGHT), ..*arc };
    let rect = |[middle, size]: [DVec2; 2]| {
        Rect::from_center_size(position(middle), position(size).to_vec2())
    };
    letters.boxes().into_iter().map(rect).collect()
}

/// `size` is the picture's, which is whole pixels.
pub(super) fn name_mesh(
    arc: NameArc,
    texture: TextureId,
    size: Vec2,
    opacity: f32,
    pixels_per_point: f32,
) -> Mesh {
    let (mut arc, pixels) = (NameArc { size: vector(size), ..arc }, f64::from(pixels_per_point));
    if arc.is_level() {
        arc.middle = ((arc.middle - arc.size / 2.0) * pixels).round() / pixels + arc.size / 2.0;
    }
    let segments = if arc.turn_rad == 0.0 { 1 } else { BENT_SEGMENTS };
    let (mut mesh, color) = (Mesh::with_texture(texture), Color32::WHITE.gamma_multiply(opacity));
    for k in 0..=segments {
        let u = k as f32 / segments as f32;
        mesh.vertices.extend([0.0, 1.0].map(|v| egui::epaint::Vertex {
            pos: position(arc.at((u - 0.5).into(), (v - 0.5).into())),
            uv: pos2(u, v),
            color,
        }));
        if k > 0 {
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| 2 * k - 2 + corner));
        }
    }
    mesh
}

pub(super) fn draw_mark(painter: &Painter, symbols: &mut Symbols, mark: Mark, at: Pos2) {
    let [dark, pale, red] = MARK_INKS.map(colour);
    match mark {
        Mark::Disc { radius, rings } => {
            painter.circle_filled(at, radius + 0.6, dark);
            painter.circle_filled(at, radius - 0.6, pale);
            if rings == 2 {
                painter.circle_filled(at, 0.66 * radius, red);
                painter.circle_filled(at, 0.22 * radius, pale);
            } else if rings == 1 {
                painter.circle_filled(at, 0.5 * radius, red);
            }
        }
        Mark::Badge(symbol) => symbols.paint(
            painter,
            symbol,
            Rect::from_center_size(at, Vec2::splat(2.1 * mark.radius())),
        ),
        Mark::Peak => {
            let corners =
                [vec2(0.0, -4.8), vec2(4.8, 3.4), vec2(-4.8, 3.4)].map(|corner| at + corner);
            painter.add(Shape::convex_polygon(corners.into(), dark, Stroke::new(1.0, pale)));
        }
        Mark::Pass => {
            for (stroke, side) in [Stroke::new(3.2, pale), Stroke::new(1.4, dark)]
                .into_iter()
                .flat_map(|stroke| [(stroke, 1.0), (stroke, -1.0)])
            {
                let points = [vec2(4.6, -4.4), vec2(2.4, -1.8), vec2(2.4, 1.8), vec2(4.6, 4.4)];
                painter.add(Shape::line(
                    points.map(|point| at + vec2(point.x * side, point.y)).into(),
                    stroke,
                ));
            }
        }
        Mark::None => {}
    }
}
