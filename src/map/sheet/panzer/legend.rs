//! What a Panzer map's legend lists, in the window and on paper.

use crate::hex::HexBounds;
use crate::map::theme::panzer_map::{TerrainLook, terrain_colour};
use crate::map::theme::paper;
use crate::panzer::{Contours, PanzerMap, format_levels};
use crate::value::colour::Rgba;
use crate::value::words::{capitalised, grouped, rounded};

/// How a thing in the legend is drawn on the map.
#[derive(Clone, Copy)]
pub(crate) enum LegendKind {
    Terrain(TerrainLook),
    Line,
    /// Smoke, or the ground of a hill.
    Tint,
}

pub(crate) struct LegendRow {
    pub kind: LegendKind,
    pub ink: Rgba,
    /// The name, followed by the height in levels and the hindrance unless they are 0.
    pub name: String,
}

/// A row for each terrain, line and band of hills in `part` of the map.
pub(crate) fn legend_rows(map: &PanzerMap, part: HexBounds, contours: Contours) -> Vec<LegendRow> {
    let (contents, table) = (map.contents(part), &map.table);
    let ([stream, road], [side_stream, wall, hedgerow]) =
        (contents.has_route, contents.has_side_feature);
    let row = |kind: LegendKind, ink: Rgba, name: &str, height: i16, hindrance: u8| {
        let name = match (capitalised(name), format_levels(height)) {
            (name, _) if height == 0 => name,
            (name, height) if hindrance == 0 => format!("{name} {height}"),
            (name, height) => format!("{name} {height}, hinders {hindrance}"),
        };
        LegendRow { kind, ink, name }
    };
    let terrains = table.terrains.iter().map(|terrain| {
        let (kind, ink) = (LegendKind::Terrain(TerrainLook::of(terrain)), terrain_colour(terrain));
        row(kind, ink, &terrain.title(), terrain.height, terrain.hindrance)
    });
    let others = [
        (row(LegendKind::Line, paper::ROAD, "road", 0, 0), road),
        (row(LegendKind::Line, paper::STREAM, "stream", 0, 0), stream || side_stream),
        (row(LegendKind::Line, paper::WALL_EDGE, "wall", table.wall, 0), wall),
        (row(LegendKind::Line, paper::HEDGE_EDGE, "hedgerow", table.hedgerow, 0), hedgerow),
        (
            row(LegendKind::Tint, paper::WALL, "smoke", table.smoke, table.smoke_hindrance),
            contents.has_smoke,
        ),
    ];
    let rows = terrains.zip(contents.has_terrain).chain(others);
    let named = rows.filter_map(|(row, is_there)| is_there.then_some(row));
    let highest = contours.band(contents.highest_level);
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
