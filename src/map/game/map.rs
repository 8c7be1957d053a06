//! A game map's hexes, each with its summary and the curves of its sides.

use glam::DVec2;
use rayon::prelude::*;

use super::edges::{EdgeKind, GameSide, SideFacts, side_curves};
use super::road_courses::courses;
use super::{FlatHex, HexScale};
use crate::board::{CellSummary, GameBoard};
use crate::grid::{Around, CellArray, CellIndex};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::game_map::Country;
use crate::people::RoadKind;

/// A hex that the audience knows.
pub(crate) struct GameHex<'a> {
    pub flat: &'a FlatHex,
    pub summary: CellSummary<'a>,
    pub sides: Vec<GameSide>,
    /// The course of each road, from a side to the middle of the hex.
    pub roads: Vec<(RoadKind, Vec<DVec2>)>,
}

impl GameHex<'_> {
    pub fn country(&self) -> Country {
        Country::of(&self.summary)
    }
}

pub(crate) struct GameMap<'a> {
    pub hexes: Vec<GameHex<'a>>,
    /// The hexes that the players' party does not know.
    pub(super) unknown: Vec<&'a FlatHex>,
    pub(super) colouring: Colouring<'a>,
    pub scale: HexScale,
}

impl<'a> GameMap<'a> {
    /// `board` must have the cell of each of the `flat` hexes. Any look but the paper style's terrain gets one flat
    /// colour for each hex, and no symbols.
    pub fn new(
        board: &'a GameBoard,
        flat: &'a [FlatHex],
        colouring: Colouring<'a>,
        scale: HexScale,
    ) -> Self {
        let grid = board.grid();
        let countries = CellArray::from_parallel_fn(grid, |cell| {
            let is_known = colouring.known.is_none()
                || grid.cell_id(cell).is_some_and(|id| colouring.shows(id));
            is_known.then(|| Country::of(&board.summary(cell)))
        });
        // What runs along a side, unless either of its cells is missing or unknown.
        let between = |cell: Option<CellIndex>, other: Option<CellIndex>| {
            let (cell, other) = (cell?, other?);
            let pair = [countries[cell]?, countries[other]?];
            let mut side = board.summary(cell).sides[grid.side_toward(cell, other)?];
            side.river.take_if(|_| !colouring.look.shows_rivers());
            Some((EdgeKind::of(side, colouring.look.is_paper_terrain().then_some(pair)), side))
        };
        let game_hex = |flat: &'a FlatHex| {
            let cell = grid.of_id(flat.cell)?;
            let (country, ids, indices) =
                (countries[cell]?, flat.cell.neighbours(), grid.across_sides(cell));
            let across = flat.sides.map(|side| indices[side.index?]);
            let own_sides = across.map(|other| between(Some(cell), other).unwrap_or_default());
            let facts = Around::from_fn(across.len(), |k| SideFacts {
                neighbour: flat.sides[k].index.map_or(flat.cell, |index| ids[index]),
                kind: own_sides[k].0,
                third: between(across[(k + across.len() - 1) % across.len()], across[k])
                    .unwrap_or_default()
                    .0,
            });
            let curves = side_curves(flat, facts, country.is_wooded(), scale.segments());
            let side = |(k, curve): (usize, Vec<DVec2>)| {
                let (SideFacts { neighbour, kind, .. }, beyond) =
                    (facts[k], across[k].and_then(|other| countries[other]));
                // A cut or a pentagon's wedge may part two neighbours, and then each draws the side.
                let is_parted = !flat.is_whole || flat.is_margin || beyond.is_none();
                let is_own = flat.cell < neighbour || is_parted;
                GameSide { kind, summary: own_sides[k].1, beyond, neighbour, is_own, curve }
            };
            let sides: Vec<GameSide> = curves.into_iter().enumerate().map(side).collect();
            let roads = courses(flat, &sides, scale);
            Some(GameHex { flat, summary: board.summary(cell), sides, roads })
        };
        let (hexes, unknown) = flat.par_iter().partition_map(|flat| match game_hex(flat) {
            Some(hex) => rayon::iter::Either::Left(hex),
            None => rayon::iter::Either::Right(flat),
        });
        Self { hexes, unknown, colouring, scale }
    }

    /// Each side once, with the hex that draws it.
    pub fn sides(&self) -> impl Iterator<Item = (&GameHex<'a>, &GameSide)> + Clone {
        self.hexes.iter().flat_map(|hex| {
            hex.sides.iter().filter(|side| side.is_own).map(move |side| (hex, side))
        })
    }

    /// The known hexes of the map itself, without its margin.
    pub fn members(&self) -> impl Iterator<Item = &GameHex<'a>> + Clone {
        self.hexes.iter().filter(|hex| !hex.flat.is_margin)
    }
}
