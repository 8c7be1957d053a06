//! The colours of a Panzer map's terrains and hexes.

use super::{landscape, paper};
use crate::panzer::{Contours, MapHex, MapTerrain, PanzerCover, PanzerMap};
use crate::value::colour::{Rgba, mixed};

/// How thickly a terrain's trees stand, which shows what it does to a line of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TreeDensity {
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
    pub density: TreeDensity,
    /// The tint under the terrain's symbols.
    pub tint: Option<Rgba>,
}

impl TerrainLook {
    pub fn of(terrain: &MapTerrain) -> Self {
        let density = match (terrain.looks_like, terrain.hindrance) {
            (PanzerCover::Woods, 1) => TreeDensity::Light,
            (PanzerCover::Woods, 2) => TreeDensity::Heavy,
            _ => TreeDensity::Solid,
        };
        let tint = match (terrain.looks_like, density) {
            (_, TreeDensity::Light) => Some(paper::LIGHT_WOODS),
            (_, TreeDensity::Heavy) => Some(paper::HEAVY_WOODS),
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
            (PanzerCover::Woods, TreeDensity::Solid) => mixed(ground, paper::HEDGE, 0.85),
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
