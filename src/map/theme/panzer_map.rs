//! A Panzer map's inks, its counters and its legend.

use glam::DVec2;

use super::{landscape, paper};
use crate::hex::{Hex, HexBounds, Side, centre, corner};
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::panzer::{
    Contours, Counter, CounterStatus, MapHex, MapTerrain, PanzerCover, PanzerMap, UnitKind,
    format_levels,
};
use crate::value::colour::{Rgba, mixed};
use crate::value::words::{capitalised, grouped, rounded};

/// How thickly a terrain's trees stand, which shows what it does to a line of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Density {
    /// The terrain hinders by 1.
    Light,
    /// The terrain hinders by 2.
    Heavy,
    /// The terrain blocks, or hinders by more than 2.
    Solid,
}

/// The tints of the kinds of open ground that a MegaMek board has. A terrain that looks clear takes the one with its name.
const SURFACE_TINTS: [(&str, Rgba); 7] = [
    ("impassable", [52, 48, 46, 190]),
    ("magma", [214, 78, 36, 170]),
    ("ice", [204, 230, 240, 200]),
    ("pavement", [136, 138, 142, 130]),
    ("snow", [255, 255, 255, 150]),
    ("mud", [124, 96, 60, 100]),
    ("sand", [244, 216, 140, 120]),
];

/// How a terrain is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TerrainLook {
    pub cover: PanzerCover,
    pub density: Density,
    /// The tint under the terrain's symbols.
    pub tint: Option<Rgba>,
}

impl TerrainLook {
    pub fn of(terrain: &MapTerrain) -> Self {
        let density = match (terrain.looks_like, terrain.hindrance) {
            (PanzerCover::Woods, 1) => Density::Light,
            (PanzerCover::Woods, 2) => Density::Heavy,
            _ => Density::Solid,
        };
        let tint = match (terrain.looks_like, density) {
            (_, Density::Light) => Some(paper::LIGHT_WOODS),
            (_, Density::Heavy) => Some(paper::HEAVY_WOODS),
            (PanzerCover::Clear, _) => SURFACE_TINTS
                .into_iter()
                .find_map(|(name, tint)| (name == terrain.name).then_some(tint)),
            (cover, _) => cover_colour(cover),
        };
        Self { cover: terrain.looks_like, density, tint }
    }

    /// One colour for the terrain with its symbols, on ground of a colour.
    fn colour_over(self, ground: Rgba) -> Rgba {
        match (self.cover, self.density) {
            (PanzerCover::Buildings, _) => [176, 104, 78, 255],
            (PanzerCover::Woods, Density::Solid) => mixed(ground, paper::HEDGE, 0.85),
            _ => self.tint.map_or(ground, |ink| paper::over(ground, ink)),
        }
    }
}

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
    let ground = paper::level_colour(contours.band_of(map, cell), contours.top_band);
    let ([stream, road], look) =
        (cell.links.map(|links| !links.is_empty()), TerrainLook::of(map.terrain(cell)));
    match look.cover {
        _ if cell.smoke => paper::WALL,
        PanzerCover::Buildings => look.colour_over(ground),
        _ if road => mixed(ground, paper::ROAD_EDGE, 0.5),
        _ if stream => paper::STREAM,
        _ => look.colour_over(ground),
    }
}

/// One colour for a terrain, whatever the level of its hex.
pub(crate) fn terrain_colour(terrain: &MapTerrain) -> Rgba {
    TerrainLook::of(terrain).colour_over(paper::level_colour(-i16::from(terrain.height < 0), 0))
}

pub(crate) fn hexagon(hex: Hex) -> [DVec2; 6] {
    Side::ALL.map(|side| corner(hex, side))
}

/// The side of a counter, in hex radii.
pub(crate) const COUNTER_SIZE: f64 = 1.36;

/// Draws a square counter at `place`, with a picture of its kind and a pointer for its facing. Sizes are in hex radii.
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
    // Only the tank is drawn from above, and so turns.
    let sixths = if counter.kind == UnitKind::Tank { counter.facing as u8 } else { 0 };
    if let Some(picture) = Symbol::of(counter.kind.name(), 0) {
        canvas.symbol(picture, place, 1.15, f64::from(sixths) * std::f64::consts::FRAC_PI_3);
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

/// The colour and the name of each of the [`legend_rows`].
pub(crate) fn legend(map: &PanzerMap, part: HexBounds, contours: Contours) -> Vec<(Rgba, String)> {
    legend_rows(map, part, contours).into_iter().map(|row| (row.ink, row.name)).collect()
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
