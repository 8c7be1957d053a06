//! Keeps the lines of sight of a map of version 1 or 2, which knew neither hindrances nor kinds of unit.

use std::collections::BTreeSet;

use crate::panzer::terrain::{HINDERING_WOODS, MapTerrain};
use crate::panzer::tokens::Tokens;
use crate::panzer::{MAX_LEVEL, PanzerCover, TENTHS, TerrainTable, UnitKind};

type HeightOfRow = fn(&TerrainTable) -> i16;

/// The names of light and heavy woods among the words of a line. Before version 3, they are only more words for `woods`.
pub(super) fn hindering_woods_in(mut tokens: Tokens<'_>) -> impl Iterator<Item = &'static str> {
    let words = std::iter::from_fn(move || {
        while let Ok(Some(_label)) = tokens.quoted() {}
        tokens.word()
    });
    words.filter_map(|word| {
        HINDERING_WOODS
            .into_iter()
            .map(|(name, _)| name)
            .find(|name| word.eq_ignore_ascii_case(name))
    })
}

/// The table that an old map's `terrain` lines change. The light or heavy woods that the map names block.
pub(super) fn starting_table(named_woods: &BTreeSet<&str>) -> TerrainTable {
    let mut table = TerrainTable::default();
    for terrain in table.terrains.iter_mut().filter(|row| named_woods.contains(row.name.as_str())) {
        terrain.hindrance = 0;
    }
    table
}

/// Sets the rows that came with version 3, other than those that the map has `defined`.
///
/// Light or heavy woods that the map names become the terrain that the word used to mean. If the map's levels are in
/// metres, the other new rows keep their usual proportion to the map's woods, eye and buildings.
pub(super) fn complete_table(
    table: &mut TerrainTable,
    named_woods: &BTreeSet<&str>,
    defined: &BTreeSet<String>,
    has_levels_in_metres: bool,
) {
    let standard = TerrainTable::default();
    let in_proportion = |height: i16, model: HeightOfRow, table: &TerrainTable| {
        let scaled = f64::from(height) * f64::from(model(table)) / f64::from(model(&standard));
        if has_levels_in_metres {
            (scaled.round() as i16).clamp(1, MAX_LEVEL * TENTHS)
        } else {
            height
        }
    };
    for row in [TerrainTable::LIGHT_WOODS, TerrainTable::HEAVY_WOODS].map(usize::from) {
        let MapTerrain { name, height, .. } = standard.terrains[row].clone();
        if defined.contains(&name) {
            continue;
        }
        if let Some(old_row) =
            table.find_by_parts(&name).filter(|_| named_woods.contains(name.as_str()))
        {
            table.terrains[row] =
                MapTerrain { name, ..table.terrains[usize::from(old_row)].clone() };
        } else {
            let woods = |table: &TerrainTable| table.terrains[PanzerCover::Woods as usize].height;
            table.terrains[row].height = in_proportion(height, woods, table);
        }
    }
    let buildings = |table: &TerrainTable| table.terrains[PanzerCover::Buildings as usize].height;
    let models: [(UnitKind, HeightOfRow); 2] =
        [(UnitKind::Infantry, TerrainTable::eye), (UnitKind::Upstairs, buildings)];
    for (kind, model) in models.into_iter().filter(|(kind, _)| !defined.contains(kind.name())) {
        table.units[kind as usize] = in_proportion(standard.units[kind as usize], model, table);
    }
}
