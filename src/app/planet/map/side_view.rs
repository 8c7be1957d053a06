//! The card for a line of sight: its verdict, and a profile of the ground that shows the planet's curvature.

use egui::{Align2, Color32, Mesh, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, vec2};
use glam::DVec2;

use crate::app::widgets::{controls, theme};
use crate::value::unit::Unit;
use crate::value::words::{amount, capitalised};
use crate::world::viewshed::LineOfSight;

const WIDTH_PT: f32 = 420.0;
const PROFILE_HEIGHT_PT: f32 = 96.0;
const PROFILE_STEPS: i32 = 200;
const LAND_COLOUR: Color32 = Color32::from_rgb(156, 150, 104);
const SEA_COLOUR: Color32 = Color32::from_rgb(44, 88, 140);

pub(super) fn show(ui: &Ui, map: Rect, line: &LineOfSight, unit: Unit) {
    let area = egui::Area::new(egui::Id::unique("side view"))
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(map.right_bottom() - vec2(12.0, 12.0));
    area.show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH_PT.min(map.width() - 60.0).max(80.0));
            let (verdict, colour) = if line.sight.visible {
                ("Visible", theme::GOOD)
            } else {
                ("Blocked", theme::FAILURE)
            };
            let (length, range) = (unit.length(line.distance_km()), line.range_in_words());
            ui.label(
                RichText::new(format!("{verdict}: {length}, {range}")).size(15.0).color(colour),
            );
            let reason =
                line.reason(unit).map_or("Nothing rises above the line".to_owned(), capitalised);
            ui.label(RichText::new(reason + ".").size(13.0));
            let (frame, _) = ui
                .allocate_exact_size(vec2(ui.available_width(), PROFILE_HEIGHT_PT), Sense::hover());
            if line.range > 0 {
                let times = amount(draw_profile(ui, frame, line, colour));
                let hint = format!("The blue is sea level. Heights are stretched {times} times.");
                controls::hint(ui, hint);
            }
        })
    });
}

/// Draws the profile in the great circle's plane, where the line is straight. Returns the vertical exaggeration.
fn draw_profile(ui: &Ui, frame: Rect, line: &LineOfSight, colour: Color32) -> f64 {
    let place = |angle: f64, height_m: f64| {
        DVec2::new((angle - line.length_rad / 2.0).sin(), (angle - line.length_rad / 2.0).cos())
            * (line.options.radius_m + height_m)
    };
    // Each column is its highest ground and its sea level. A profile sample is `[angle, height]`.
    let columns: Vec<[DVec2; 2]> = (0..=PROFILE_STEPS)
        .map(|k| {
            let [from, angle, to] = [-0.5, 0.0, 0.5]
                .map(|off| line.length_rad * (f64::from(k) + off) / f64::from(PROFILE_STEPS));
            let index = |angle: f64| line.profile.partition_point(|sample| sample[0] < angle);
            let next = index(angle).clamp(1, line.profile.len() - 1);
            let [[start, start_m], [end, end_m]] = [line.profile[next - 1], line.profile[next]];
            let middle_m = start_m
                + (end_m - start_m) * ((angle - start) / (end - start).max(1e-15)).clamp(0.0, 1.0);
            let height_m = line.profile[index(from)..index(to).max(index(from))]
                .iter()
                .fold(middle_m, |highest, sample| highest.max(sample[1]));
            [place(angle, height_m), place(angle, 0.0)]
        })
        .collect();
    let ends = [
        place(0.0, line.profile[0][1] + line.options.eye_m),
        place(line.length_rad, line.profile[line.profile.len() - 1][1] + line.options.target_m),
    ];
    let shown = || columns.iter().map(|column| column[0]).chain(ends);
    let (low, high) = (shown().fold(DVec2::MAX, DVec2::min), shown().fold(DVec2::MIN, DVec2::max));
    let inner = frame.shrink2(vec2(5.0, 8.0));
    let scale =
        DVec2::new(inner.width().into(), inner.height().into()) / (high - low).max(DVec2::ONE);
    let on_screen = |point: DVec2| {
        let offset = ((point - low) * scale).as_vec2();
        Pos2::new(inner.left() + offset.x, (inner.bottom() - offset.y).min(frame.bottom()))
    };
    let mut mesh = Mesh::default();
    for (layer, fill) in [LAND_COLOUR, SEA_COLOUR].into_iter().enumerate() {
        for (k, column) in columns.iter().enumerate() {
            let (top, first) = (on_screen(column[layer]), mesh.vertices.len() as u32);
            mesh.colored_vertex(top, fill);
            mesh.colored_vertex(Pos2::new(top.x, frame.bottom()), fill);
            if k > 0 {
                mesh.add_triangle(first - 2, first - 1, first);
                mesh.add_triangle(first - 1, first, first + 1);
            }
        }
    }
    let painter = ui.painter_at(frame);
    painter.add(Shape::mesh(mesh));
    painter.line_segment(ends.map(on_screen), Stroke::new(1.6, colour));
    painter.extend(ends.map(|end| Shape::circle_filled(on_screen(end), 3.5, theme::ACCENT)));
    scale.y / scale.x
}
