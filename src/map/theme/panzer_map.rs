//! A Panzer map's inks, its counters and its legend.

use glam::DVec2;

use super::{landscape, paper};
use crate::hex::{Hex, HexBounds, Side, centre, corner};
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::panzer::{
    Contours, Counter, CounterStatus, MapHex, PanzerCover, PanzerMap, format_levels,
};
use crate::value::colour::{Rgba, mixed};
use crate::value::words::{capitalised, grouped, rounded};

/// The tint under a terrain's symbols.
pub(crate) fn cover_colour(cover: PanzerCover) -> Option<Rgba> {
    match cover {
        PanzerCover::Clear | PanzerCover::Gully => None,
        PanzerCover::Water => Some(landscape::DEPTH_BANDS[1].1),
        PanzerCover::Fields => Some(paper::OCHRE),
        PanzerCover::Rough => Some(paper::STONE),
        PanzerCover::Scrub => Some(paper::PALE_SAGE),
        PanzerCover::Marsh => Some(paper::MARSH),
        PanzerCover::Woods => Some(paper::faded(landscape::WOODS_EDGE, 120)),
        PanzerCover::Buildings => Some(paper::YARD),
    }
}

/// One colour for a hex that is too small to draw.
pub(crate) fn overview_colour(map: &PanzerMap, cell: &MapHex, contours: Contours) -> Rgba {
    colour_over(paper::level_colour(contours.band_of(map, cell), contours.top_band), map, cell)
}

/// One colour for what stands in a hex, whatever the hex's level.
pub(crate) fn terrain_colour(map: &PanzerMap, cell: &MapHex) -> Rgba {
    let is_sunk = map.terrain(cell).height < 0;
    colour_over(paper::level_colour(-i16::from(is_sunk), 0), map, cell)
}

fn colour_over(ground: Rgba, map: &PanzerMap, cell: &MapHex) -> Rgba {
    let [stream, road] = cell.links.map(|links| !links.is_empty());
    match map.cover(cell) {
        _ if cell.smoke => paper::WALL,
        PanzerCover::Buildings => [176, 104, 78, 255],
        _ if road => mixed(ground, paper::ROAD_EDGE, 0.5),
        _ if stream => paper::STREAM,
        PanzerCover::Woods => mixed(ground, paper::HEDGE, 0.85),
        cover => cover_colour(cover).map_or(ground, |ink| paper::over(ground, ink)),
    }
}

pub(crate) fn hexagon(hex: Hex) -> [DVec2; 6] {
    Side::ALL.map(|side| corner(hex, side))
}

/// The side of a counter, in hex radii.
pub(crate) const COUNTER_SIZE: f64 = 1.36;

/// Draws a square counter at `place`, with a tank and a pointer that show its facing. Sizes are in hex radii.
pub(crate) fn draw_counter(
    canvas: &mut impl FlatCanvas,
    counter: &Counter,
    place: DVec2,
    faded: bool,
    captioned: bool,
) {
    let square = |centre: DVec2, half: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|corner| centre + DVec2::from(corner) * half)
    };
    let army_ink = paper::ARMIES[counter.army as usize];
    let ink = if faded || counter.status == CounterStatus::Destroyed {
        mixed(army_ink, paper::WALL, 0.6)
    } else {
        army_ink
    };
    let half = COUNTER_SIZE / 2.0;
    let ahead = centre(counter.facing.step()).normalize();
    let tip = [
        place + ahead * 1.2,
        place + ahead * 0.62 + ahead.perp() * 0.34,
        place + ahead * 0.62 - ahead.perp() * 0.34,
    ];
    canvas.fill(&square(place + 0.09, half), [20, 16, 10, 110]);
    canvas.fill(&tip, ink);
    canvas.line(&[tip[1], tip[0], tip[2]], 0.05, paper::TEXT);
    canvas.fill(&square(place, half), paper::TEXT);
    canvas.fill(&square(place, half - canvas.finest().clamp(0.03, 0.1)), ink);
    let turn_rad = f64::from(counter.facing as u8) * std::f64::consts::FRAC_PI_3;
    if let Some(tank) = Symbol::of("tank", 0) {
        canvas.symbol(tank, place, 1.15, turn_rad);
    }
    if counter.status == CounterStatus::Destroyed {
        let corners = square(place, half * 0.8);
        for k in 0..2 {
            canvas.line(&[corners[k], corners[k + 2]], 0.12, paper::TEXT);
        }
    }
    if captioned && canvas.finest() < 0.11 {
        let size = (10.5 * canvas.finest()).max(0.3);
        let status =
            if counter.status == CounterStatus::Ready { "" } else { counter.status.name() };
        let parts = [counter.name.as_str(), status].into_iter().filter(|part| !part.is_empty());
        let caption = parts.collect::<Vec<_>>().join(" · ");
        let below = if ahead.y > 0.9 { -1.0 } else { 1.0 };
        let middle = place + DVec2::Y * below * (half + 0.12 + size * 0.6);
        canvas.text(&caption, middle, size, paper::TEXT, Some(paper::CREAM));
    }
}

/// How a thing in the legend is drawn on the map.
#[derive(Clone, Copy)]
pub(crate) enum LegendKind {
    Terrain(PanzerCover),
    Line,
    /// Smoke, or the ground of a hill.
    Tint,
}

pub(crate) struct LegendRow {
    pub kind: LegendKind,
    pub ink: Rgba,
    /// The name, followed by the height in levels unless that is 0.
    pub name: String,
}

/// The colour and the name of each of the [`legend_rows`].
pub(crate) fn legend(map: &PanzerMap, part: HexBounds, contours: Contours) -> Vec<(Rgba, String)> {
    legend_rows(map, part, contours).into_iter().map(|row| (row.ink, row.name)).collect()
}

/// A row for each terrain, line and band of hills in `part` of the map.
pub(crate) fn legend_rows(map: &PanzerMap, part: HexBounds, contours: Contours) -> Vec<LegendRow> {
    let mut terrains = [false; 256];
    let mut features = [false; 5];
    let mut highest = 0;
    for (_, cell) in map.cells_in(part) {
        terrains[usize::from(cell.terrain)] = true;
        highest = highest.max(contours.band(cell.level));
        let [stream, road] = cell.links.map(|sides| !sides.is_empty());
        let [side_stream, wall, hedgerow] = cell.side_features.map(|sides| !sides.is_empty());
        for (found, here) in
            features.iter_mut().zip([road, stream || side_stream, wall, hedgerow, cell.smoke])
        {
            *found |= here;
        }
    }
    let table = &map.table;
    let others = [
        (LegendKind::Line, paper::ROAD, "road", 0),
        (LegendKind::Line, paper::STREAM, "stream", 0),
        (LegendKind::Line, paper::WALL_EDGE, "wall", table.wall()),
        (LegendKind::Line, paper::HEDGE_EDGE, "hedgerow", table.hedgerow()),
        (LegendKind::Tint, paper::WALL, "smoke", table.smoke()),
    ];
    let rows = table.terrains.iter().zip(0..).map(|(terrain, row)| {
        let ink = terrain_colour(map, &MapHex::of(row));
        (LegendKind::Terrain(terrain.looks_like), ink, terrain.name.as_str(), terrain.height)
    });
    let found =
        rows.zip(terrains).chain(others.into_iter().zip(features)).filter(|&(_, found)| found);
    let named = found.map(|((kind, ink, name, height), _)| {
        let name = if height == 0 {
            capitalised(name)
        } else {
            format!("{} {}", capitalised(name), format_levels(height))
        };
        LegendRow { kind, ink, name }
    });
    let stride = (highest as usize).div_ceil(6).max(1);
    let hills: Vec<i16> = (1..=highest).rev().step_by(stride).collect();
    let hill = |band: i16| {
        let level = contours.first_level(band);
        let name = match map.elevation_m(level.into()).filter(|_| contours.interval > 1) {
            Some(metres) => format!("From level {level} ({} m)", grouped(metres.round() as i64)),
            None => format!("Hill, level {level}"),
        };
        let ink = paper::level_colour(band, contours.top_band);
        LegendRow { kind: LegendKind::Tint, ink, name }
    };
    named.chain(hills.into_iter().rev().map(hill)).collect()
}

/// A note such as "levels of 2 m from 2410 m, contours every 200 m", if the map's levels are in metres.
pub(crate) fn level_note(map: &PanzerMap, contours: Contours) -> Option<String> {
    let [level_m, base_m] = map.levels_m?;
    let levels = format!("levels of {level_m} m from {base_m} m");
    Some(match contours.interval {
        1 => levels,
        interval => {
            format!("{levels}, contours every {} m", rounded(level_m * f64::from(interval), 2))
        }
    })
}
