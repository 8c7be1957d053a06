//! The card that explains a line of sight: visible, hindered or blocked, the reasons, and a terrain profile.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::shading::HINDERED;
use super::sight_line::{BLOCKED, MapSightLine};
use crate::app::widgets::flat_view::FlatView;
use crate::app::widgets::screen::colour;
use crate::app::widgets::theme;
use crate::hex::{Hex, centre};
use crate::map::theme::panzer_map::terrain_colour;
use crate::map::theme::paper;
use crate::panzer::{PanzerMap, TENTHS, format_levels};
use crate::sight::{Fraction, HexMap, Obstacle, Sight};
use crate::value::colour::{Rgba, mixed};
use crate::value::words::{capitalised, hex_range};

// The card's sizes here and below are in points.
const WIDTH: f32 = 440.0;
const PADDING: f32 = 12.0;
const CHART_HEIGHT: f32 = 84.0;
/// The narrowest hex in the chart that shows the sum of hindrances above it.
const MIN_NUMBERED_WIDTH: f32 = 7.0;
/// The distances between the chart's grid lines to choose from, in levels.
const GRID_STEPS: [f32; 11] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];

/// The verdict in a word or two, and its colour.
fn verdict(sight: &Sight<Hex>) -> (&'static str, Color32) {
    match sight.hindrance {
        _ if !sight.visible => ("Blocked", theme::FAILURE),
        0 => ("Visible", theme::GOOD),
        _ => ("Visible but hindered", colour(mixed(HINDERED, paper::SNOW, 0.55))),
    }
}

/// Sentences that say what blocks or hinders the line, and what it strikes.
fn explanation(
    map: &PanzerMap,
    MapSightLine { ends: [from, to], sight, exact }: &MapSightLine,
) -> String {
    let blocker = sight.blockers.first().map(|blocker| match sight.blockers.len() - 1 {
        0 => map.reason(sight, blocker),
        others => format!("{} (and {others} more)", map.reason(sight, blocker)),
    });
    let is_clear = sight.visible && sight.hindrance == 0;
    let disagrees = exact.as_ref().is_some_and(|exact| exact.visible != sight.visible);
    let clauses = [
        is_clear.then(|| "nothing rises above the line".to_owned()),
        blocker,
        map.hindrance_summary(sight),
        map.aspect_summary(*from, *to, sight.visible),
        disagrees.then(|| "the exact method disagrees".to_owned()),
    ];
    Vec::from_iter(clauses.into_iter().flatten().map(|clause| capitalised(clause) + ".")).join(" ")
}

pub(super) fn draw(
    ui: &Ui,
    map_rect: Rect,
    view: &FlatView,
    map: &PanzerMap,
    sight_line: &MapSightLine,
) {
    let MapSightLine { ends: [from, to], sight, .. } = sight_line;
    let painter = &ui.painter_at(map_rect);
    let width = WIDTH.min(map_rect.width() - 2.0 * PADDING) - 2.0 * PADDING;
    let (verdict, verdict_colour) = verdict(sight);
    let range = hex_range(from.distance(*to), map.hex_size_m);
    let heading = format!("{verdict}: {} to {}, {range}", map.id_text(*from), map.id_text(*to));
    let explanation = explanation(map, sight_line);
    // A label for screen readers. It has no size, so that it takes no clicks from the map.
    let spoken = format!("{heading}. {explanation}");
    ui.interact(Rect::from_pos(map_rect.min), egui::Id::unique("verdict"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Label, true, &spoken));
    let texts = [
        (heading, 15.0, verdict_colour),
        (explanation, 13.0, theme::TEXT),
        (sight_line.crossed_summary(map, 24), 11.5, theme::FAINT),
    ];
    let texts = texts.map(|(text, size, paint)| {
        painter.layout(text, FontId::proportional(size), paint, width.max(40.0))
    });

    let size =
        vec2(width, texts.iter().map(|text| text.size().y + 4.0).sum::<f32>() + CHART_HEIGHT + 2.0)
            + egui::Vec2::splat(2.0 * PADDING);
    let corners = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_TOP]
        .map(|corner| corner.align_size_within_rect(size, map_rect.shrink(PADDING)));
    let [start, end] = sight_line.ends.map(|hex| view.to_screen(centre(hex)));
    // The card goes in the corner that hides the fewest of 17 samples along the line.
    let line_overlap = |card: &Rect| {
        (0..=16).filter(|&k| card.expand(30.0).contains(start.lerp(end, k as f32 / 16.0))).count()
    };
    let card = corners.into_iter().min_by_key(line_overlap).unwrap_or(corners[0]);
    painter.add(theme::card().inner_margin(0).paint(card));
    let mut cursor = card.min + egui::Vec2::splat(PADDING);
    for text in texts {
        painter.galley(cursor, text.clone(), theme::TEXT);
        cursor.y += text.size().y + 4.0;
    }
    let chart = Rect::from_min_size(cursor + vec2(0.0, 2.0), vec2(width, CHART_HEIGHT));
    draw_chart(painter, chart, map, sight_line);
}

/// Draws the terrain profile. Heights are in tenths of a level; `along` is 0 at the observer and 1 at the target.
fn draw_chart(painter: &Painter, frame: Rect, map: &PanzerMap, sight_line: &MapSightLine) {
    let MapSightLine { ends, sight, .. } = sight_line;
    let ground = |hex: Hex| map.heights(hex).map_or(0.0, |heights| f32::from(heights.ground));
    let one_level = f32::from(TENTHS);
    let lowest = (sight.path.iter().map(|&hex| ground(hex)).fold(f32::MAX, f32::min) / one_level)
        .floor()
        * one_level;
    let hindrance_tops = sight.profile.iter().filter_map(|hit| Some(i64::from(hit.hindrance?.top)));
    let tops = sight.profile.iter().map(|hit| hit.top).chain(hindrance_tops);
    let highest = tops.fold(sight.eye.max(sight.target), i64::max) as f32;
    // The chart spans at least one level. The sums of hindrances need room above the tallest thing.
    let span = (highest - lowest).max(one_level);
    let headroom = if sight.hindered_by.is_empty() { 0.12 } else { 0.28 };
    let (floor, ceiling) = (lowest - 0.12 * span, lowest + (1.0 + headroom) * span);
    let chart = Rect::from_min_max(frame.min + vec2(22.0, 0.0), frame.max);
    // The line starts and ends at hex centres, so the chart extends half a hex beyond each end.
    let half_hex = 0.5 / ends[0].distance(ends[1]) as f32;
    let at = |along: f32, height: f32| -> Pos2 {
        pos2(
            egui::remap(along, -half_hex..=1.0 + half_hex, chart.x_range()),
            egui::remap(height, floor..=ceiling, chart.bottom()..=chart.top()),
        )
    };
    painter.rect_filled(chart, 3.0, Color32::from_rgb(208, 224, 234));
    let mut steps = GRID_STEPS.into_iter().map(|levels| levels * one_level);
    let step = steps.find(|step| ceiling - floor <= 5.0 * step).unwrap_or(ceiling - floor);
    let first = (lowest / step).ceil() * step;
    for height in (0..6).map(|k| first + k as f32 * step).filter(|&height| height < ceiling) {
        let y = at(0.0, height).y;
        painter.hline(chart.x_range(), y, Stroke::new(0.6, Color32::from_black_alpha(40)));
        let (label_end, font) = (pos2(chart.left() - 4.0, y), FontId::proportional(10.5));
        painter.text(label_end, Align2::RIGHT_CENTER, format_levels(height), font, theme::FAINT);
    }

    let along = |fraction: Fraction| fraction.to_f64() as f32;
    let block = |[from, to]: [f32; 2], low: f32, high: f32| {
        Rect::from_two_pos(at(from, low), at(to, high)).expand2(vec2(0.4, 0.0))
    };
    let first_end = sight.profile.first().map_or(0.5, |hit| along(hit.stretch[0]));
    let last_end =
        sight.profile.iter().map(|hit| along(hit.stretch[1])).reduce(f32::max).unwrap_or(0.5);
    // An end hex reaches the first or last crossed hex, but no farther than 1.36 half hexes from its centre.
    let end_hexes = [
        (ends[0], [-half_hex, first_end.min(half_hex * 1.36)]),
        (ends[1], [last_end.max(1.0 - half_hex * 1.36), 1.0 + half_hex]),
    ];
    let between = sight
        .profile
        .iter()
        .filter(|hit| hit.beyond.is_none())
        .map(|hit| (hit.cell, hit.stretch.map(along)));
    for (hex, stretch) in end_hexes.into_iter().chain(between) {
        let Some((cell, heights)) = map.cell(hex).zip(map.heights(hex)) else { continue };
        let opacity = if ends.contains(&hex) { 0.35 } else { 1.0 };
        let terrain = map.terrain(cell);
        let (terrain_ink, is_terrain_top) =
            (terrain_colour(terrain), heights.top - heights.ground == terrain.height);
        if let Some(hindrance) = map.hindrance(hex) {
            let ink = colour(if terrain.hinders() { terrain_ink } else { paper::WALL });
            let rect = block(stretch, heights.ground.into(), hindrance.top.into());
            draw_slats(painter, rect, ink.gamma_multiply(opacity));
        }
        let solid =
            colour(if is_terrain_top && !terrain.hinders() { terrain_ink } else { paper::WALL });
        painter.rect_filled(
            block(stretch, heights.ground.into(), heights.top.into()),
            1.5,
            solid.gamma_multiply(opacity),
        );
        let soil = Color32::from_rgb(176, 140, 92);
        painter.rect_filled(block(stretch, floor, heights.ground.into()), 0.0, soil);
    }
    for fence in sight.profile.iter().filter(|hit| hit.beyond.is_some()) {
        let foot = fence.beyond.map_or(floor, ground).min(ground(fence.cell));
        let rect = block(fence.stretch.map(along), foot, fence.top as f32);
        painter.rect_filled(rect.expand2(vec2(1.2, 0.0)), 0.0, colour(paper::HEDGE_EDGE));
    }
    let mark_top = |obstacle: &Obstacle<Hex>, top: f32, ink: Rgba| {
        let [from, to] = obstacle.stretch.map(|end| at(along(end), top));
        painter.line_segment(
            [from - vec2(1.5, 0.0), to + vec2(1.5, 0.0)],
            Stroke::new(2.2, colour(ink)),
        );
    };
    // Each hindrance that counts shows the sum so far, where there is room.
    let mut sum = 0;
    for (obstacle, hindrance) in
        sight.hindered_by.iter().filter_map(|hit| Some((hit, hit.hindrance?)))
    {
        sum += u32::from(hindrance.amount);
        let is_over_limit = sum >= map.table.hindrance_limit.into();
        mark_top(obstacle, hindrance.top.into(), if is_over_limit { BLOCKED } else { HINDERED });
        let rect = block(obstacle.stretch.map(along), hindrance.top.into(), ceiling);
        if rect.width() >= MIN_NUMBERED_WIDTH {
            let (place, font) = (rect.center_bottom() - vec2(0.0, 1.0), FontId::proportional(11.0));
            painter.text(place, Align2::CENTER_BOTTOM, sum, font, colour(paper::TEXT));
        }
    }
    for blocker in sight.blockers.iter().filter(|hit| hit.rises_above([sight.eye, sight.target])) {
        mark_top(blocker, blocker.top as f32, BLOCKED);
    }
    let on_line = |along: f64| {
        at(along as f32, egui::lerp(sight.eye as f32..=sight.target as f32, along as f32))
    };
    for (stretch, ink) in sight_line.stretches() {
        painter.line_segment(stretch.map(on_line), Stroke::new(1.6, colour(ink)));
    }
    painter.circle_filled(on_line(0.0), 3.0, colour(paper::TEXT));
    painter.circle_filled(on_line(1.0), 3.0, colour(sight_line.ink_at(1.0)));
}

/// Fills a rectangle with something that can be seen through: a faint wash, and upright slats.
fn draw_slats(painter: &Painter, rect: Rect, ink: Color32) {
    const SPACING: f32 = 4.0;
    painter.rect_filled(rect, 1.5, ink.gamma_multiply(0.55));
    let slat = Stroke::new(
        1.0,
        colour(paper::HEDGE_EDGE).gamma_multiply(0.45 * f32::from(ink.a()) / 255.0),
    );
    for k in (rect.left() / SPACING).ceil() as i32..=(rect.right() / SPACING).floor() as i32 {
        painter.vline(k as f32 * SPACING, rect.y_range(), slat);
    }
}
