//! Where each kind of country lies on the paper globe's game map, for a legend of any part of that map.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::board::{CellSummary, GameBoard};
use crate::grid::CellId;
use crate::map::game::PictureFrame;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::game_map::{Country, Glyphs};
use crate::map::theme::legend::LegendEntry;
use crate::value::words::capitalised;

/// For each kind of country, its line in the legend and the centres of its hexes.
pub(super) struct Countries(BTreeMap<Country, (LegendEntry, Vec<DVec3>)>);

fn legend_entry(summary: &CellSummary<'_>) -> LegendEntry {
    let (glyphs, name) = (Glyphs::of(summary), capitalised(summary.country_in_words()));
    let symbol = Symbol::of(glyphs.landform.unwrap_or(glyphs.cover), 0);
    LegendEntry { symbol, ..LegendEntry::plain(Country::of(summary).colour(), name) }
}

impl Countries {
    pub fn new(board: &GameBoard, cells: impl Iterator<Item = CellId>) -> Self {
        let mut kinds = BTreeMap::new();
        for (cell, index) in cells.filter_map(|cell| Some((cell, board.grid().of_id(cell)?))) {
            let summary = board.summary(index);
            let new_kind = || (legend_entry(&summary), Vec::new());
            kinds.entry(Country::of(&summary)).or_insert_with(new_kind).1.push(cell.point());
        }
        Self(kinds)
    }

    /// A line for each kind of country that has a hex in `view`.
    pub fn legend_within(&self, view: PictureFrame) -> Vec<LegendEntry> {
        let is_in_view = |&centre: &DVec3| {
            let is_on_near_side = centre.dot(view.middle) > 0.0;
            is_on_near_side && view.project(centre).abs().cmple(view.half_size).all()
        };
        let kinds = self.0.values().filter(|(_, centres)| centres.iter().any(is_in_view));
        kinds.map(|(entry, _)| entry.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::board::BoardSource;
    use crate::grid::{CellSet, Grid, Level};
    use crate::world::{Settings, World};

    #[test]
    fn the_legend_of_one_hex_of_a_larger_map_has_only_that_hex_s_country() {
        let (world, level) = (World::new(&Settings::default()), Level::clamped(3));
        let grid = Grid::of_any_cells(CellSet::planet(level));
        let board = GameBoard::of_any_size(&BoardSource::new(&world, None, &[]), grid);
        let countries = Countries::new(&board, level.cells());
        assert!(countries.0.len() > 5);
        for cell in level.cells() {
            let view = PictureFrame {
                middle: cell.point(),
                axes: cell.point().any_orthonormal_pair().into(),
                half_size: DVec2::splat(0.3 * level.spacing_rad()),
                points_per_radius: 1.0,
                pixels_per_point: 1.0,
            };
            let colours = countries.legend_within(view).into_iter().map(|entry| entry.colour());
            let country = Country::of(&board.summary(board.grid().of_id(cell).unwrap()));
            assert_eq!(Vec::from_iter(colours), [Some(country.colour())], "{cell}");
        }
    }
}
