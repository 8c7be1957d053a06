//! The game map's ground: a mass of colour for each kind of country, with its edges, and the grid.

use std::collections::BTreeMap;

use glam::DVec2;

use super::edges::{EdgeKind, GameSide};
use super::{GameHex, GameMap};
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::theme::look::Style;
use crate::map::theme::{game_map, landscape, natural, paper};
use crate::value::colour::{Rgb, mixed};

/// The widths of the two bands of pale water along a coast. Half of each lies under the land.
const SHOAL_HEXES: [f64; 2] = [0.25, 0.12];
/// Smaller hexes have no bands along their coasts.
const MIN_SHOAL_HEX_MM: f64 = 3.0;
/// Smaller hexes have a fainter grid, which would otherwise darken the whole map.
const FULL_GRID_HEX_MM: f64 = 5.0;

impl GameMap<'_> {
    fn curves(&self, is_wanted: impl Fn(&GameHex<'_>, &GameSide) -> bool) -> Vec<Vec<DVec2>> {
        self.sides()
            .filter(|(hex, side)| is_wanted(hex, side))
            .map(|(_, side)| side.curve.clone())
            .collect()
    }

    fn colour(&self, hex: &GameHex<'_>) -> Rgb {
        let cell = hex.flat.cell;
        match self.colouring.look.is_paper_terrain() {
            true => hex.country().colour(),
            false => self.colouring.colour(cell, &hex.summary.ground, || cell.area_km2(1.0)),
        }
    }

    /// Fills the hexes of the land or of the water, and strokes the edges between their kinds.
    fn fill(&self, canvas: &mut Drawing, is_water: bool) {
        let mut masses: BTreeMap<Rgb, Vec<Vec<DVec2>>> = BTreeMap::new();
        for hex in self.hexes.iter().filter(|hex| hex.summary.is_water() == is_water) {
            let outline = hex.sides.iter().flat_map(|side| &side.curve[1..]);
            masses.entry(self.colour(hex)).or_default().push(outline.copied().rev().collect());
        }
        for (colour, outlines) in masses {
            canvas.area(outlines, paper::opaque(colour));
        }
        // An edge is a shade darker than both its sides. It also hides the hairline where two fills meet.
        let mut edges: BTreeMap<Rgb, Vec<Vec<DVec2>>> = BTreeMap::new();
        for (hex, side) in self.sides().filter(|(_, side)| side.kind == EdgeKind::Country) {
            if let Some(beyond) = side.beyond.filter(|beyond| beyond.is_water == is_water) {
                let between = mixed(hex.country().colour(), beyond.colour(), 0.5);
                let ink = mixed(between, [0; 3], if is_water { 0.0 } else { 0.13 });
                edges.entry(ink).or_default().push(side.curve.clone());
            }
        }
        for (ink, curves) in edges {
            canvas.lines(curves, self.scale.width(0.14), paper::opaque(ink));
        }
    }

    /// Draws the water and the land, up to their coasts and the edges of their woods.
    pub fn draw_ground(&self, canvas: &mut Drawing) {
        let (scale, look) = (self.scale, self.colouring.look);
        let coasts = self.curves(|hex, side| {
            side.beyond.is_some_and(|beyond| beyond.is_water != hex.summary.is_water())
        });
        self.fill(canvas, true);
        if look.is_paper_terrain() && scale.mm >= MIN_SHOAL_HEX_MM {
            for (hexes, ink) in SHOAL_HEXES.into_iter().zip(game_map::SHOALS) {
                canvas.lines(
                    coasts.clone(),
                    hexes * scale.size + scale.width(0.16),
                    game_map::WATER_LINE,
                );
                canvas.lines(coasts.clone(), hexes * scale.size, ink);
            }
        }
        self.fill(canvas, false);
        canvas.lines(
            self.curves(|_, side| side.kind == EdgeKind::Woods),
            scale.width(0.17),
            game_map::WOODS_EDGE,
        );
        if look.style == Style::Paper {
            canvas.lines(coasts, scale.width(0.34), game_map::COAST);
        }
        for hex in &self.unknown {
            canvas.fill(&hex.corners(), landscape::BLANK);
        }
    }

    pub fn draw_grid(&self, canvas: &mut Drawing) {
        let (mut on_land, mut on_water) = (Vec::new(), Vec::new());
        for hex in &self.hexes {
            for (k, side) in hex.sides.iter().enumerate().filter(|(_, side)| side.is_own) {
                let is_afloat =
                    hex.summary.is_water() && side.beyond.is_some_and(|beyond| beyond.is_water);
                if is_afloat { &mut on_water } else { &mut on_land }
                    .push(hex.flat.ends(k).to_vec());
            }
        }
        let on_blank =
            self.unknown.iter().flat_map(|hex| (0..hex.sides.len()).map(|k| hex.ends(k).to_vec()));
        let [land, water] = match self.colouring.look.style {
            Style::Paper => [game_map::LAND_GRID, game_map::WATER_GRID],
            Style::Natural => [natural::GRID, natural::SEA_GRID],
        };
        let strength = (self.scale.mm / FULL_GRID_HEX_MM).clamp(0.45, 1.0);
        for (lines, ink) in [(on_blank.collect(), paper::GRID), (on_water, water), (on_land, land)]
        {
            canvas.lines(
                lines,
                self.scale.width(0.19),
                paper::faded(ink, (f64::from(ink[3]) * strength) as u8),
            );
        }
    }
}
