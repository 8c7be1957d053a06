//! The small drawings in a game map's hexes: trees, hills and the like, and the pictures of places.
//!
//! The top of a hex is kept for its number. Positions are in hexes from the centre, with y down.

use glam::DVec2;

use super::edges::hash_of;
use super::{GameHex, GameMap};
use crate::board::Relief;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::game_map::{self, Glyphs};
use crate::people::PlaceKind;
use crate::world::Seed;

/// Smaller hexes have no drawings of their terrain.
const MIN_GLYPH_HEX_MM: f64 = 3.0;
/// Smaller hexes have fewer and larger drawings.
const ROOMY_HEX_MM: f64 = 7.0;
/// The side of a place's picture, and how far its middle is above the hex's centre.
const PLACE_HEXES: f64 = 0.58;
pub(crate) const PLACE_RISE_HEXES: f64 = 0.03;
/// A drawing of the cover keeps this far from a road.
const ROAD_CLEARANCE_HEXES: f64 = 0.11;

/// The middle and the side of a drawing.
type Slot = (f64, f64, f64);

/// The slots of a flat hex by its number of drawings, in two arrangements for the denser covers.
fn flat_slots(count: usize, is_second: bool) -> &'static [Slot] {
    match (count, is_second) {
        (..=1, _) => &[(0.04, 0.1, 0.36)],
        (2, _) => &[(-0.16, -0.04, 0.3), (0.14, 0.2, 0.3)],
        (3, _) => &[(-0.2, -0.07, 0.3), (0.21, 0.02, 0.3), (-0.04, 0.25, 0.3)],
        (4, false) => {
            &[(-0.17, -0.11, 0.26), (0.24, -0.05, 0.26), (-0.2, 0.18, 0.26), (0.11, 0.24, 0.26)]
        }
        (4, true) => {
            &[(0.02, -0.1, 0.26), (-0.28, 0.03, 0.26), (0.28, 0.06, 0.26), (-0.01, 0.25, 0.26)]
        }
        (_, false) => &[
            (-0.22, -0.13, 0.25),
            (0.02, -0.11, 0.27),
            (0.27, -0.1, 0.25),
            (-0.1, 0.11, 0.27),
            (0.19, 0.16, 0.26),
            (0.0, 0.32, 0.23),
            (-0.32, 0.1, 0.22),
        ],
        (_, true) => &[
            (-0.12, -0.12, 0.26),
            (0.15, -0.12, 0.25),
            (-0.32, 0.0, 0.24),
            (0.02, 0.09, 0.27),
            (-0.17, 0.25, 0.26),
            (0.16, 0.29, 0.24),
            (0.33, 0.06, 0.23),
        ],
    }
}

/// The slots of a hex's landforms, and those of its cover.
fn slots(glyphs: Glyphs, has_place: bool, is_roomy: bool, is_second: bool) -> [&'static [Slot]; 2] {
    match (glyphs.relief, glyphs.is_plain) {
        (Relief::Flat, true) if has_place => [&[], &[]],
        (Relief::Flat, _) if has_place => [&[], &[(-0.37, 0.0, 0.22), (0.37, 0.02, 0.22)]],
        (_, true) if has_place => [&[(-0.36, 0.0, 0.32), (0.36, 0.0, 0.32)], &[]],
        (_, false) if has_place => [&[(-0.36, 0.0, 0.32)], &[(0.37, 0.01, 0.23)]],
        (Relief::Flat, _) if !is_roomy && glyphs.count > 4 => {
            [&[], &[(-0.19, -0.1, 0.38), (0.19, -0.06, 0.38), (-0.01, 0.2, 0.38)]]
        }
        (Relief::Flat, _) if !is_roomy && glyphs.count > 2 => {
            [&[], &[(-0.16, -0.07, 0.38), (0.14, 0.17, 0.38)]]
        }
        (Relief::Flat, _) => [&[], flat_slots(glyphs.count, is_second)],
        (Relief::Hills, true) if is_second => [&[(-0.15, -0.06, 0.44), (0.1, 0.2, 0.46)], &[]],
        (Relief::Hills, true) => {
            [&[(-0.19, -0.09, 0.38), (0.22, 0.0, 0.38), (-0.05, 0.24, 0.4)], &[]]
        }
        (Relief::Hills, false) if !is_roomy => [&[(-0.13, -0.06, 0.56)], &[(0.16, 0.17, 0.38)]],
        (Relief::Hills, false) => [
            &[(-0.16, -0.07, 0.44), (0.12, 0.23, 0.42)],
            &[(0.22, -0.09, 0.27), (-0.22, 0.19, 0.26)],
        ],
        (Relief::Mountains, true) => [&[(-0.1, -0.02, 0.58), (0.19, 0.14, 0.44)], &[]],
        (Relief::Mountains, false) if !is_roomy => [&[(-0.08, -0.04, 0.68)], &[(0.2, 0.2, 0.36)]],
        (Relief::Mountains, false) => {
            [&[(-0.07, -0.03, 0.58)], &[(0.3, 0.02, 0.26), (0.13, 0.29, 0.25), (-0.15, 0.31, 0.22)]]
        }
    }
}

/// A hex's drawings, each with its middle and its side in hexes, and whether it is a landform.
fn scattered(
    glyphs: Glyphs,
    has_place: bool,
    hex_mm: f64,
    seed: Seed,
) -> Vec<(Symbol, DVec2, f64, bool)> {
    let [flip, arrangement, bareness, _] = seed.signed_units();
    let [landforms, mut cover] =
        slots(glyphs, has_place, hex_mm >= ROOMY_HEX_MM, arrangement > 0.0);
    if glyphs.is_plain && bareness > 0.0 {
        cover = &[];
    }
    let landforms = landforms.iter().filter_map(|slot| Some((glyphs.landform?, slot, true)));
    let cover = cover.iter().take(glyphs.count.max(2)).map(|slot| (glyphs.cover, slot, false));
    // A lone drawing has room to wander.
    let wander = if glyphs.count == 1 && glyphs.landform.is_none() { 0.13 } else { 0.025 };
    let drawing = |(k, (name, &(x, y, side), is_landform)): (u64, (&str, &Slot, bool))| {
        let [dx, dy, growth, _] = seed.mix(k).signed_units();
        let middle = DVec2::new(x * flip.signum(), y) + wander * DVec2::new(dx, dy);
        Some((
            Symbol::of(name, seed.mix(k).mix(1).bits())?,
            middle,
            side * (1.0 + 0.09 * growth),
            is_landform,
        ))
    };
    let mut drawings: Vec<_> = (0..).zip(landforms.chain(cover)).filter_map(drawing).collect();
    drawings.sort_by(|a, b| (a.1.y + 0.4 * a.2).total_cmp(&(b.1.y + 0.4 * b.2)));
    drawings
}

/// Draws a typical hex's drawings in a hex of `size` around the origin, as for a legend.
pub(crate) fn draw_glyphs(canvas: &mut Drawing, glyphs: Glyphs, size: f64) {
    // Half of the hexes of flat, open country are bare, but its swatch shows the grass that the others have.
    let glyphs = Glyphs { is_plain: glyphs.is_plain && glyphs.landform.is_some(), ..glyphs };
    for (symbol, middle, side, _) in scattered(glyphs, false, ROOMY_HEX_MM, Seed::from(0).mix(2)) {
        // There is no number to leave room for.
        canvas.symbol(symbol, (middle - DVec2::Y * 0.07) * size, side * size, 0.0);
    }
}

/// Draws the picture of a place in a hex of `size`.
pub(crate) fn draw_place(canvas: &mut Drawing, kind: PlaceKind, centre: DVec2, size: f64) {
    if let Some(symbol) = game_map::place_picture(kind) {
        canvas.symbol(symbol, centre - DVec2::Y * PLACE_RISE_HEXES * size, PLACE_HEXES * size, 0.0);
    }
}

impl GameMap<'_> {
    /// Draws the terrain's symbols. They leave room in the hexes that `shows_place` accepts. Those of the cover also
    /// keep off roads, and off the points that `is_clear` refuses, as long as one is left to say what the cover is.
    pub fn draw_terrain_symbols(
        &self,
        canvas: &mut Drawing,
        shows_place: impl Fn(&GameHex<'_>) -> bool,
        is_clear: impl Fn(DVec2) -> bool,
    ) {
        if !self.colouring.look.is_paper_terrain() || self.scale.mm < MIN_GLYPH_HEX_MM {
            return;
        }
        for hex in &self.hexes {
            let (centre, size, glyphs) =
                (hex.flat.centre, hex.flat.size(), Glyphs::of(&hex.summary));
            let mut drawings =
                scattered(glyphs, shows_place(hex), self.scale.mm, hash_of([hex.flat.cell]));
            let is_free = |middle: DVec2| {
                let (place, mut road) =
                    (centre + middle * size, hex.roads.iter().flat_map(|road| &road.1));
                is_clear(place)
                    && road.all(|point| point.distance(place) > ROAD_CLEARANCE_HEXES * size)
            };
            let has_free_cover =
                drawings.iter().any(|&(_, middle, _, is_landform)| !is_landform && is_free(middle));
            let may_drop = has_free_cover || glyphs.count == 1;
            drawings
                .retain(|&(_, middle, _, is_landform)| is_landform || !may_drop || is_free(middle));
            for (symbol, middle, side, _) in drawings {
                canvas.symbol(symbol, centre + middle * size, side * size, 0.0);
            }
        }
    }
}
