//! The card over the map that gives a sight line's verdict, its reason, and the ground from the side.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::sight_line::{BLOCKED, CLEAR, MapSightLine};
use crate::app::widgets::flat_view::View;
use crate::app::widgets::screen::colour;
use crate::app::widgets::theme;
use crate::hex::{Hex, centre};
use crate::map::theme::panzer_map::terrain_colour;
use crate::map::theme::paper;
use crate::panzer::{Map, TENTHS, levels};
use crate::sight::{Fraction, HexMap};
use crate::value::words::{hex_range, sentence};

const WIDTH: f32 = 440.0;
const PADDING: f32 = 12.0;
const CHART_HEIGHT: f32 = 84.0;
/// The distances between the chart's grid lines to choose from, in levels.
const GRID_STEPS: [f32; 10] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];

pub(super) fn draw(ui: &Ui, map_rect: Rect, view: &View, map: &Map, sight_line: &MapSightLine) {
    let MapSightLine { ends: [from, to], sight, exact } = sight_line;
    let painter = &ui.painter_at(map_rect);
    let width = WIDTH.min(map_rect.width() - 2.0 * PADDING) - 2.0 * PADDING;
    let verdict =
        if sight.visible { ("Visible", theme::GOOD) } else { ("Blocked", theme::FAILURE) };
    let heading = format!(
        "{}: {} to {}, {}",
        verdict.0,
        map.id(*from),
        map.id(*to),
        hex_range(from.distance(*to), map.hex_size_m)
    );
    let mut reason =
        sight.blockers.first().map_or("Nothing rises above the line".to_owned(), |blocker| {
            sentence(map.reason(sight, blocker))
        });
    if sight.blockers.len() > 1 {
        reason += &format!(" (and {} more)", sight.blockers.len() - 1);
    }
    let disagreement = exact
        .as_ref()
        .filter(|exact| exact.visible != sight.visible)
        .map_or("", |_| " The exact method disagrees.");
    // For screen readers. It has no size, so that it takes no pointer from the map.
    ui.interact(Rect::from_pos(map_rect.min), egui::Id::unique("verdict"), Sense::hover())
        .widget_info(|| {
            WidgetInfo::labeled(
                egui::accesskit::Role::Label,
                true,
                format!("{heading}. {reason}.{disagreement}"),
            )
        });
    let texts = [
        (heading, 15.0, verdict.1),
        (format!("{reason}.{disagreement}"), 13.0, theme::TEXT),
        (sight_line.crossed(map, 24), 11.5, theme::FAINT),
    ];
    let texts = texts.map(|(text, size, ink)| {
        painter.layout(text, FontId::proportional(size), ink, width.max(40.0))
    });

    let size =
        vec2(width, texts.iter().map(|text| text.size().y + 4.0).sum::<f32>() + CHART_HEIGHT + 2.0)
            + egui::Vec2::splat(2.0 * PADDING);
    let places = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_TOP]
        .map(|corner| corner.align_size_within_rect(size, map_rect.shrink(PADDING)));
    let [start, end] = sight_line.ends.map(|hex| view.to_screen(centre(hex)));
    let hides = |card: &Rect| {
        (0..=16).filter(|&k| card.expand(30.0).contains(start.lerp(end, k as f32 / 16.0))).count()
    };
    let card = places.into_iter().min_by_key(hides).unwrap_or(places[0]);
    painter.add(theme::card().inner_margin(0).paint(card));
    let mut cursor = card.min + egui::Vec2::splat(PADDING);
    for text in texts {
        painter.galley(cursor, text.clone(), theme::TEXT);
        cursor.y += text.size().y + 4.0;
    }
    draw_chart(
        painter,
        Rect::from_min_size(cursor + vec2(0.0, 2.0), vec2(width, CHART_HEIGHT)),
        map,
        sight_line,
    );
}

fn draw_chart(
    painter: &Painter,
    frame: Rect,
    map: &Map,
    MapSightLine { ends, sight, .. }: &MapSightLine,
) {
    let ground = |hex: Hex| map.heights(hex).map_or(0.0, |heights| f32::from(heights.ground));
    let level = f32::from(TENTHS);
    let lowest = (sight.path.iter().map(|&hex| ground(hex)).fold(f32::MAX, f32::min) / level)
        .floor()
        * level;
    let highest =
        sight.profile.iter().map(|met| met.top).fold(sight.eye.max(sight.target), i64::max) as f32;
    let (floor, ceiling) = (lowest - 0.4 * level, highest.max(lowest + 3.0 * level) + 0.4 * level);
    let chart = Rect::from_min_max(frame.min + vec2(22.0, 0.0), frame.max);
    // The end hexes are only half under the line, so the chart gives them their other halves.
    let half_hex = 0.5 / ends[0].distance(ends[1]) as f32;
    let at = |along: f32, height: f32| -> Pos2 {
        pos2(
            egui::remap(along, -half_hex..=1.0 + half_hex, chart.x_range()),
            egui::remap(height, floor..=ceiling, chart.bottom()..=chart.top()),
        )
    };
    painter.rect_filled(chart, 3.0, Color32::from_rgb(208, 224, 234));
    let mut steps = GRID_STEPS.into_iter().map(|levels| levels * level);
    let step = steps.find(|step| ceiling - floor <= 5.0 * step).unwrap_or(ceiling - floor);
    let first = (lowest / step).ceil() * step;
    for height in (0..6).map(|k| first + k as f32 * step).filter(|&height| height < ceiling) {
        painter.hline(
            chart.x_range(),
            at(0.0, height).y,
            Stroke::new(0.6, Color32::from_black_alpha(40)),
        );
        painter.text(
            pos2(chart.left() - 4.0, at(0.0, height).y),
            Align2::RIGHT_CENTER,
            levels(height),
            FontId::proportional(10.5),
            theme::FAINT,
        );
    }

    let along = |fraction: Fraction| fraction.to_f64() as f32;
    let block = |[from, to]: [f32; 2], low: f32, high: f32| {
        Rect::from_two_pos(at(from, low), at(to, high)).expand2(vec2(0.4, 0.0))
    };
    let first_end = sight.profile.first().map_or(0.5, |met| along(met.stretch[0]));
    let last_end =
        sight.profile.iter().map(|met| along(met.stretch[1])).reduce(f32::max).unwrap_or(0.5);
    let own = [
        (ends[0], [-half_hex, first_end.min(half_hex * 1.36)]),
        (ends[1], [last_end.max(1.0 - half_hex * 1.36), 1.0 + half_hex]),
    ];
    let between = sight
        .profile
        .iter()
        .filter(|met| met.beyond.is_none())
        .map(|met| (met.cell, met.stretch.map(along)));
    for (hex, stretch) in own.into_iter().chain(between) {
        let Some((cell, heights)) = map.cell(hex).zip(map.heights(hex)) else { continue };
        let cover = colour(terrain_colour(map, cell)).gamma_multiply(if ends.contains(&hex) {
            0.35
        } else {
            1.0
        });
        painter.rect_filled(block(stretch, heights.ground.into(), heights.top.into()), 1.5, cover);
        painter.rect_filled(
            block(stretch, floor, heights.ground.into()),
            0.0,
            Color32::from_rgb(176, 140, 92),
        );
    }
    for fence in sight.profile.iter().filter(|met| met.beyond.is_some()) {
        let foot = fence.beyond.map_or(floor, ground).min(ground(fence.cell));
        painter.rect_filled(
            block(fence.stretch.map(along), foot, fence.top as f32).expand2(vec2(1.2, 0.0)),
            0.0,
            colour(paper::HEDGE_EDGE),
        );
    }
    for blocker in &sight.blockers {
        let [from, to] = blocker.stretch.map(|end| at(along(end), blocker.top as f32));
        painter.line_segment(
            [from - vec2(1.5, 0.0), to + vec2(1.5, 0.0)],
            Stroke::new(2.2, colour(BLOCKED)),
        );
    }
    let line = [at(0.0, sight.eye as f32), at(1.0, sight.target as f32)];
    let ink = colour(if sight.visible { CLEAR } else { BLOCKED });
    painter.line_segment(line, Stroke::new(1.6, ink));
    painter.circle_filled(line[0], 3.0, colour(paper::TEXT));
    painter.circle_filled(line[1], 3.0, ink);
}
