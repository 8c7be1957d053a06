//! The legend of a [`Look`]: the colours that it gives to the cells in view, and what they stand for.

use std::collections::BTreeMap;

use super::koppen::koppen_name;
use super::look::{
    AREAS_PERCENT, ColourRamp, DEPTHS_M, HEIGHTS_M, Layer, Look, RAINS_MM, TEMPERATURES_C,
};
use crate::grid::{CellId, Level};
use crate::map::symbols::symbol::Symbol;
use crate::value::colour::Rgb;
use crate::value::unit::Unit;
use crate::value::words;
use crate::world::{FINEST_SIMPLE_LEVEL, Ground, SIMPLE_FROST, Terrain, frost_share};

/// The maximum number of plates, basins or realms that a legend names.
pub(super) const MAX_LEGEND_NAMES: usize = 14;

/// One line of a legend.
#[derive(Clone, PartialEq)]
pub(crate) struct LegendEntry {
    pub key: LegendKey,
    pub symbol: Option<Symbol>,
    pub name: String,
}

/// What a line of a legend stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LegendKey {
    Colour(Rgb),
    /// The number of colours on the map that have no line in the legend.
    LeftOut(usize),
}

impl LegendEntry {
    /// The colour of the entry's swatch. The line that counts what is left out has none.
    pub fn colour(&self) -> Option<Rgb> {
        match self.key {
            LegendKey::Colour(colour) => Some(colour),
            LegendKey::LeftOut(_) => None,
        }
    }

    pub(crate) fn plain(colour: Rgb, name: String) -> Self {
        Self { key: LegendKey::Colour(colour), symbol: None, name }
    }

    /// A line such as "and 12 more realms", unless `count` is 0. `noun` is in the singular.
    pub(super) fn left_out(count: usize, noun: &str) -> Option<Self> {
        let plural = if count == 1 { "" } else { "s" };
        let name = format!("and {} more {noun}{plural}", words::grouped(count as i64));
        (count > 0).then_some(Self { key: LegendKey::LeftOut(count), symbol: None, name })
    }
}

impl Look {
    /// The legend for a view that shows these cells.
    pub(super) fn legend(self, cells: &[(CellId, Ground)], unit: Unit) -> Vec<LegendEntry> {
        let plain = LegendEntry::plain;
        let named = |stops: ColourRamp, name: &dyn Fn(f32) -> String| -> Vec<LegendEntry> {
            let entry = |&(value, colour): &(f32, Rgb)| plain(self.toned(colour), name(value));
            stops.iter().rev().map(entry).collect()
        };
        let scale = |stops: ColourRamp, unit: &str| {
            named(stops, &|value| format!("{}{unit}", words::grouped(value as i64)))
        };
        let heights = |stops: ColourRamp, end: &str| {
            named(stops, &|metres| unit.height_to(metres.into(), 50.0) + end)
        };
        // A line for each of the commonest categories in view, in the order of their numbers, and a count of the rest.
        let kinds = |max_lines: usize, noun: &str, name: &dyn Fn(&Ground) -> String| {
            let mut found: BTreeMap<u32, (usize, CellId, &Ground)> = BTreeMap::new();
            for (cell, ground) in cells {
                if let Some(key) = self.layer.category(ground) {
                    found.entry(key).or_insert((0, *cell, ground)).0 += 1;
                }
            }
            let mut found: Vec<_> = found.into_iter().collect();
            found.sort_by_key(|&(_, (count, ..))| std::cmp::Reverse(count));
            let left_out = LegendEntry::left_out(found.len().saturating_sub(max_lines), noun);
            found.truncate(max_lines);
            found.sort_by_key(|&(key, _)| key);
            let entry =
                |(_, (_, cell, ground))| plain(self.colour(cell, ground, || 0.0), name(ground));
            found.into_iter().map(entry).chain(left_out).collect()
        };
        let looks_frozen = |(cell, ground): &(CellId, Ground)| {
            self.is_natural_terrain()
                && cell.level() <= FINEST_SIMPLE_LEVEL
                && frost_share(ground) > 0.5
        };
        match self.layer {
            Layer::Terrain => Terrain::ALL
                .iter()
                .filter_map(|&terrain| cells.iter().find(|(_, ground)| ground.terrain == terrain))
                .map(|(cell, ground)| self.entry(ground.terrain, cell.level()))
                .chain(
                    cells
                        .iter()
                        .any(looks_frozen)
                        .then(|| plain(SIMPLE_FROST, "Frozen".to_owned())),
                )
                .collect(),
            Layer::Elevation => {
                [heights(HEIGHTS_M, ""), heights(DEPTHS_M, " deep").into_iter().rev().collect()]
                    .concat()
            }
            Layer::Realms => Vec::new(),
            Layer::Temperature => scale(TEMPERATURES_C, " °C"),
            Layer::Rain => scale(RAINS_MM, " mm"),
            Layer::Area => scale(AREAS_PERCENT, "% of mean"),
            Layer::Koppen => kinds(usize::MAX, "climate", &|ground| {
                format!("{} {}", ground.koppen, koppen_name(ground.koppen))
            }),
            Layer::Plates => kinds(MAX_LEGEND_NAMES, "plate", &|ground| {
                format!("Plate {}", u32::from(ground.plate) + 1)
            }),
            Layer::Basins => kinds(MAX_LEGEND_NAMES, "basin", &|ground| {
                let outlet = CellId::from_valid_index(Level::BASE, ground.basin.into());
                format!("To {:.0}", outlet.lat_lon())
            }),
        }
    }

    /// A terrain's line in a legend.
    pub fn entry(self, terrain: Terrain, level: Level) -> LegendEntry {
        let key = LegendKey::Colour(self.terrain_colour(terrain, level));
        LegendEntry { key, symbol: None, name: terrain.title() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::theme::look::Style;

    #[test]
    fn the_legend_of_a_coarse_level_explains_its_white_cells() {
        let world = crate::world::World::new(&Default::default());
        let cells =
            Vec::from_iter(Level::clamped(2).cells().map(|cell| (cell, world.ground(cell))));
        let lists_frozen = |style, cells: &[_]| {
            let legend = Look { style, layer: Layer::Terrain }.legend(cells, Unit::default());
            legend.iter().any(|entry| entry.name == "Frozen")
        };
        let tropics =
            cells.iter().copied().filter(|(cell, _)| cell.lat_lon().lat_deg().abs() < 20.0);
        assert!(lists_frozen(Style::Natural, &cells) && !lists_frozen(Style::Paper, &cells));
        assert!(!lists_frozen(Style::Natural, &Vec::from_iter(tropics)));
    }
}
