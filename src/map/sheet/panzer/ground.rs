//! A Panzer map's hills, water and cover. Lengths are in hex radii.
//!
//! Areas are outlined by marching triangles. The three hexes around each corner of the grid decide a piece of the
//! outline, which curves between the middles of two sides. Areas come out rounded, yet each still covers the
//! centres and most of the ground of its hexes.

use std::collections::BTreeMap;

use glam::DVec2;

use super::MapPart;
use super::courses::Courses;
use crate::hex::{Hex, Side, centre, hex_at};
use crate::map::canvas::{FlatCanvas, curve};
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::sheet::ornaments::ROW_SPACING;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::panzer_map::{TerrainLook, TreeDensity};
use crate::map::theme::{landscape, paper, print};
use crate::panzer::{MapHex, PanzerCover, PanzerMap};
use crate::world::Seed;

/// The maximum number of contours between two hexes. A cliff has more than there is room for.
const MAX_CONTOURS: i16 = 4;
/// The width of a tree, in hex radii.
const CROWN_DIAMETER: f64 = 0.42;
const CROWN_SPACING: f64 = 0.4;
/// Smaller hexes have only their tints, with no trees or symbols.
const MIN_ORNAMENTED_HEX_MM: f64 = 2.5;
/// In smaller hexes, a tree's crown is a plain disc.
const MIN_LOBED_HEX_MM: f64 = 11.0;
/// On a map of more hexes than this, a tree's crown is a plain disc.
const MAX_LOBED_HEXES: i32 = 5000;

/// A grid corner and its three hexes, clockwise. An off-map hex copies another, so outlines run off the edge.
struct GridCorner<'a> {
    centres: [DVec2; 3],
    cells: [&'a MapHex; 3],
}

impl<'a> GridCorner<'a> {
    fn new(map: &'a PanzerMap, hex: Hex, side: Side) -> Option<Self> {
        let hexes = [hex, hex.neighbour(side), hex.neighbour(side.turned(1))];
        let cells = hexes.map(|hex| map.cell(hex));
        let stand_in = cells.into_iter().flatten().next()?;
        Some(Self { centres: hexes.map(centre), cells: cells.map(|cell| cell.unwrap_or(stand_in)) })
    }

    /// The part of the corner's triangle that belongs to the hexes marked `inside`, and its outline. `inset` moves
    /// the outline toward those hexes, as a fraction of the distance between centres.
    fn piece(&self, inside: [bool; 3], inset: f64, segments: u32) -> (Vec<DVec2>, Vec<DVec2>) {
        let Some(odd) =
            (0..3).find(|&k| inside[k] != inside[(k + 1) % 3] && inside[k] != inside[(k + 2) % 3])
        else {
            return (if inside[0] { self.centres.into() } else { Vec::new() }, Vec::new());
        };
        let [apex, next, last] = [0, 1, 2].map(|k| self.centres[(odd + k) % 3]);
        let fraction = if inside[odd] { 0.5 - inset } else { 0.5 + inset };
        let [from, to] = [next, last].map(|other| apex.lerp(other, fraction));
        let control = apex.lerp(next.midpoint(last), fraction * 4.0 / 3.0);
        let outline: Vec<DVec2> = curve(from, control, to, segments).collect();
        let fill = if inside[odd] {
            [&[apex], &outline[..]].concat()
        } else {
            [&[next.midpoint(last), next], &outline[..], &[last]].concat()
        };
        (fill, outline)
    }
}

/// The pieces of one band or cover, and of its outline.
#[derive(Default)]
struct AreaPieces {
    fills: Vec<Vec<DVec2>>,
    edges: Vec<Vec<DVec2>>,
}

impl AreaPieces {
    fn add(&mut self, (fill, edge): (Vec<DVec2>, Vec<DVec2>)) {
        self.fills.push(fill);
        self.edges.push(edge);
    }

    fn fill(&self, canvas: &mut Drawing, ink: crate::value::colour::Rgba) {
        for polygon in &self.fills {
            canvas.fill(polygon, ink);
        }
    }
}

pub(super) fn draw(canvas: &mut Drawing, part: MapPart<'_>, courses: &Courses) {
    let (map, segments) = (part.map, (0.75 / canvas.finest().sqrt()).clamp(2.0, 12.0) as u32);
    let corners = part.hexes(2).ids().flat_map(|id| {
        [Side::NorthEast, Side::SouthEast].map(|side| GridCorner::new(map, map.hex(id), side))
    });
    let (mut bands, mut covers): (BTreeMap<i16, AreaPieces>, BTreeMap<TerrainLook, AreaPieces>) =
        Default::default();
    for corner in corners.flatten() {
        let heights @ [a, b, c] = corner.cells.map(|cell| part.contours.band_of(map, cell));
        let (lowest, highest) = (a.min(b).min(c), a.max(b).max(c));
        bands.entry(lowest).or_default().fills.push(corner.centres.into());
        let stride = ((highest - lowest) as usize).div_ceil(MAX_CONTOURS as usize).max(1);
        for band in (lowest + 1..highest + 1).rev().step_by(stride) {
            // The tint of higher bands lies a little farther in, so that a steep slope shows its steps.
            let inset = 0.05 * f64::from(band.clamp(0, 4) - 2);
            let inside = heights.map(|height| height >= band);
            bands.entry(band).or_default().add(corner.piece(inside, inset, segments));
        }
        let kinds = corner.cells.map(|cell| TerrainLook::of(map.terrain(cell)));
        for k in (0..3).filter(|&k| !kinds[..k].contains(&kinds[k])) {
            let inside = kinds.map(|cover| cover == kinds[k]);
            covers.entry(kinds[k]).or_default().add(corner.piece(inside, 0.0, segments));
        }
    }
    let lowest = bands.keys().next().copied().unwrap_or(0);
    let background = polyline::rectangle(part.area[0] - 4.0, part.area[1] + 4.0);
    canvas.fill(&background, paper::level_colour(lowest, part.contours.top_band));
    for (&band, area) in bands.iter().skip(1) {
        // Each step throws a little shade to the lower right.
        let shade = area.edges.iter().map(|edge| edge.iter().map(|place| place + 0.045).collect());
        canvas.lines(shade.collect(), 0.09, print::HILL_SHADOW);
        area.fill(canvas, paper::level_colour(band, part.contours.top_band));
    }
    for (look, area) in &covers {
        if let Some(ink) = look.tint {
            area.fill(canvas, ink);
        }
    }
    let outlines = |cover: PanzerCover| -> Vec<Vec<DVec2>> {
        let areas = covers.iter().filter(|(look, _)| look.cover == cover);
        areas.flat_map(|(_, area)| area.edges.clone()).collect()
    };
    canvas.lines(outlines(PanzerCover::Water), 0.055, paper::COAST);
    if part.hex_mm() >= MIN_ORNAMENTED_HEX_MM && part.has_ornaments() {
        draw_symbols(canvas, part);
        draw_trees(canvas, part, courses);
    } else {
        canvas.lines(outlines(PanzerCover::Woods), 0.06, landscape::WOODS_EDGE);
    }
    // Contours decide what is seen, so they go over the trees.
    canvas.lines(bands.into_values().flat_map(|area| area.edges).collect(), 0.042, paper::CONTOUR);
}

pub(super) fn draw_symbols(canvas: &mut Drawing, part: MapPart<'_>) {
    for (hex, cell) in part.map.cells_in(part.hexes(1)) {
        let cover = part.map.cover(cell);
        let hash = match cover {
            PanzerCover::Woods | PanzerCover::Buildings => continue,
            // Fields are ploughed alike in blocks.
            PanzerCover::Fields => (hex.q().div_euclid(3) + hex.r().div_euclid(3)) as u64,
            _ => Seed::from(hex.q() as u64).mix(hex.r() as u64).bits(),
        };
        if let Some(symbol) = Symbol::of(cover.name(), hash) {
            canvas.symbol(symbol, centre(hex), 2.0, 0.0);
        }
    }
}

/// Draws the trees on one jittered lattice over the whole map, so that neighbouring woods merge. Woods that only
/// hinder have gaps in the lattice.
pub(super) fn draw_trees(canvas: &mut Drawing, part: MapPart<'_>, courses: &Courses) {
    let (map, step) = (part.map, DVec2::new(1.0, ROW_SPACING) * CROWN_SPACING);
    let is_wooded = |place: DVec2| {
        map.cell(hex_at(place)).is_none_or(|cell| map.has_cover(cell, PanzerCover::Woods))
    };
    let mut layers: [Vec<(DVec2, Seed)>; 3] = Default::default();
    for (hex, cell) in
        map.cells_in(part.hexes(1)).filter(|(_, cell)| map.has_cover(cell, PanzerCover::Woods))
    {
        // A village stands in a clearing.
        let clearing = if map.has_cover(cell, PanzerCover::Buildings) { 0.66 } else { 0.0 };
        let look = TerrainLook::of(map.terrain(cell));
        let [low, high] =
            [-1.3, 1.3].map(|reach| ((centre(hex) + reach) / step).round().as_ivec2());
        for (column, row) in
            (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| (column, row)))
        {
            let hash = Seed::from(column as u64).mix(row as u64);
            let [x, y, ..] = hash.signed_units();
            let place = (DVec2::new(f64::from(column) + f64::from(row & 1) / 2.0, row.into())
                + DVec2::new(x, y) * 0.25)
                * step;
            let is_inside = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                .iter()
                .all(|direction| is_wooded(place + direction * 0.07));
            if hex_at(place) == hex
                && is_inside
                && has_tree(look, column, row)
                && place.distance(centre(hex)) >= clearing
                && courses.leave_clear(place, 0.3)
            {
                layers[(hash.mix(1).bits() % 3) as usize].push((place, hash));
            }
        }
    }
    let is_lobed = part.hex_mm() >= MIN_LOBED_HEX_MM && part.hex_count() <= MAX_LOBED_HEXES;
    for layer in layers {
        draw_crowns(canvas, &layer, is_lobed);
    }
}

/// Whether a node of the trees' lattice has a tree. Light woods have one at every fourth node, and heavy woods at every
/// second, in even patterns so that no hex looks denser than it is.
fn has_tree(look: TerrainLook, column: i32, row: i32) -> bool {
    // Each row of the lattice is shifted by half a step, so this coordinate runs straight across the rows.
    let slanted = column - (row >> 1);
    match look.density {
        TreeDensity::Light => slanted & 1 == 0 && row & 1 == 0,
        TreeDensity::Heavy => column & 1 == 0,
        TreeDensity::Solid => true,
    }
}

/// Draws crowns with a dark rim, lit from the upper left. A lobed crown is five discs, 72° (1.2566 rad) apart.
fn draw_crowns(canvas: &mut Drawing, trees: &[(DVec2, Seed)], is_lobed: bool) {
    let lobes = |&(place, hash): &(DVec2, Seed)| {
        let turn =
            move |k: u32| DVec2::from_angle(f64::from(hash.unit()) * 6.0 + 1.2566 * f64::from(k));
        let reach = if is_lobed {
            CROWN_DIAMETER * (0.24 + 0.08 * f64::from(hash.mix(2).unit()))
        } else {
            0.0
        };
        (0..if is_lobed { 5 } else { 1 }).map(move |k| place + turn(k) * reach)
    };
    let width = CROWN_DIAMETER * if is_lobed { 0.6 } else { 1.0 };
    for (shift, rim, ink) in [(0.018, 0.05, print::TREE_RIM), (0.0, 0.0, print::TREE_CROWN)] {
        let discs = trees.iter().flat_map(lobes).map(|lobe| vec![lobe + shift; 2]);
        canvas.lines(discs.collect(), width + rim, ink);
    }
    let highlights = trees.iter().map(|&(place, _)| vec![place - 0.05; 2]);
    canvas.lines(highlights.collect(), 0.5 * CROWN_DIAMETER, print::TREE_HIGHLIGHT);
}
