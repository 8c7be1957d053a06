//! The colour of each cell and its legend, from a look, the realms and what the party knows.

use std::collections::BTreeMap;

use super::legend::{LegendEntry, MAX_LEGEND_NAMES};
use super::look::{Layer, Look, WILD_LAND, numbered_land_colour};
use super::paper;
use crate::board::GameBoard;
use crate::grid::{CellId, CellIndex};
use crate::people::{FeatureNumber, Gazetteer, Knowledge};
use crate::value::colour::Rgb;
use crate::value::unit::Unit;
use crate::world::Ground;

#[derive(Clone, Copy)]
pub(crate) struct Colouring<'a> {
    pub look: Look,
    pub people: Option<&'a Gazetteer>,
    /// What the party knows. Cells outside it are blank paper.
    pub known: Option<&'a Knowledge>,
}

pub(crate) fn realm_colour(number: FeatureNumber) -> Rgb {
    numbered_land_colour(number.into())
}

impl<'a> Colouring<'a> {
    pub fn new(look: Look, people: Option<&'a Gazetteer>) -> Self {
        Self { look, people, known: None }
    }

    pub fn shows(self, cell: CellId) -> bool {
        self.known.is_none_or(|known| known.has(cell))
    }

    fn realm(self, cell: CellId, ground: &Ground) -> FeatureNumber {
        let people = self.people.filter(|_| self.look.layer == Layer::Realms);
        people.map_or(0, |people| people.realm_number(cell, ground.terrain.is_water()))
    }

    /// One cell's colour before shading. `area` gives its area in steradians.
    pub fn colour(self, cell: CellId, ground: &Ground, area: impl FnOnce() -> f64) -> Rgb {
        match self.realm(cell, ground) {
            _ if !self.shows(cell) => paper::rgb(super::landscape::BLANK),
            0 => self.look.colour(cell, ground, area),
            realm => self.look.toned(realm_colour(realm)),
        }
    }

    /// Whether the board game's tiles take this colouring, in place of the colours of their covers.
    pub fn recolours_tiles(self) -> bool {
        !self.look.is_natural_terrain()
    }

    /// The colour of a board's cell, before shading.
    pub fn on_board(self, board: &GameBoard, cell: CellIndex) -> Rgb {
        let (grid, id, ground) = (board.grid(), board.stand_in(cell), board.ground(cell));
        if grid.as_goldberg().is_none() {
            return self.colour(id, ground, || grid.area_km2(cell, 1.0));
        }
        // The area layer compares a cell with the mean of its stand-in's level.
        let area =
            || grid.area_km2(cell, 1.0) * grid.cell_count() as f64 / id.level().cell_count() as f64;
        match board.realm_number(cell) {
            realm @ 1.. if self.look.layer == Layer::Realms => self.look.toned(realm_colour(realm)),
            _ => self.look.colour(id, ground, area),
        }
    }

    /// The number of the realm, terrain, climate, plate or basin that a cell's colour shows, if it shows one.
    pub fn category(self, cell: CellId, ground: &Ground) -> Option<u32> {
        match self.look.layer {
            _ if !self.shows(cell) => None,
            Layer::Realms => (!ground.terrain.is_water()).then(|| self.realm(cell, ground).into()),
            layer => layer.category(ground),
        }
    }

    /// The legend for a view that shows these cells.
    pub fn legend(self, cells: &[(CellId, Ground)], unit: Unit) -> Vec<LegendEntry> {
        let cells: &[_] =
            &cells.iter().copied().filter(|&(cell, _)| self.shows(cell)).collect::<Vec<_>>();
        if self.look.layer != Layer::Realms {
            return self.look.legend(cells, unit);
        }
        let mut counts: BTreeMap<FeatureNumber, usize> = BTreeMap::new();
        for (cell, ground) in cells.iter().filter(|(_, ground)| !ground.terrain.is_water()) {
            *counts.entry(self.realm(*cell, ground)).or_default() += 1;
        }
        let entry = |colour: Rgb, name: String| LegendEntry::plain(self.look.toned(colour), name);
        let wild = counts.remove(&0).map(|_| entry(WILD_LAND, "Wild land".to_owned()));
        let mut realms: Vec<(FeatureNumber, usize)> = counts.into_iter().collect();
        realms.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let named = |&(number, _): &(FeatureNumber, usize)| {
            Some(entry(realm_colour(number), self.people?.feature_by_number(number)?.name))
        };
        let mut entries: Vec<LegendEntry> =
            realms.iter().take(MAX_LEGEND_NAMES).filter_map(named).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.extend(LegendEntry::left_out(realms.len() - entries.len(), "realm"));
        entries.extend(wild);
        entries
    }
}
