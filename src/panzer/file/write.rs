//! Writing a map file.

use std::fmt::Write;
use std::path::Path;

use super::lines::{HEADER, written_id};
use super::read::VERSION;
use super::text_mapper::implied_stagger;
use crate::hex::{HexId, IdStyle, SIDE_NAMES, Stagger};
use crate::io::paths::relative;
use crate::panzer::map::DEFAULT_HEX_SIZE_M;
use crate::panzer::tokens::quote;
use crate::panzer::{Army, PanzerMap, SideFeature, TerrainTable, UnitKind, format_levels};
use crate::value::Choice;

/// The text of the map's file. The underlay's path is made relative to `folder`, where the file will be saved.
pub(crate) fn text(map: &PanzerMap, folder: &Path) -> String {
    let [before, after] = &*map.around;
    let mut out = before.clone();
    write(map, folder, &mut out).expect("writing to a string cannot fail");
    out + after
}

fn write(map: &PanzerMap, folder: &Path, out: &mut String) -> std::fmt::Result {
    writeln!(out, "{HEADER}{VERSION}")?;
    for line in map.kept_lines.iter() {
        writeln!(out, "{line}")?;
    }
    if map.id_style != IdStyle::Numbered {
        writeln!(out, "ids {}", map.id_style.name())?;
    }
    let id_text = |id: HexId| map.id_style.text(id);
    let written_id = |id: HexId| written_id(id, map.storey, map.id_style);
    if !map.title.is_empty() {
        writeln!(out, "title {}", quote(&map.title))?;
    }
    if map.hex_size_m != DEFAULT_HEX_SIZE_M {
        writeln!(out, "hex-size {}", map.hex_size_m)?;
    }
    if let Some(degrees) = map.north_deg {
        writeln!(out, "north {degrees}")?;
    }
    if let Some([level_m, base_m]) = map.levels_m {
        writeln!(out, "level-metres {level_m} {base_m}")?;
    }
    if let Some(origin) = map.origin {
        writeln!(out, "cut-from {} {} {}", id_text(origin.hex), origin.cell, origin.seed)?;
    }
    if map.stagger != implied_stagger(&map.kept_lines) {
        let lower = if map.stagger == Stagger::OddLower { "odd" } else { "even" };
        writeln!(out, "columns {lower}-lower")?;
    }
    write_table(&map.table, out)?;
    if let Some(underlay) = &map.underlay {
        let path = quote(&relative(&underlay.image, folder));
        writeln!(out, "underlay {path} {}", underlay.opacity_percent)?;
        for anchor in &underlay.anchors {
            writeln!(out, "anchor {} {} {}", id_text(anchor.id), anchor.pixel.x, anchor.pixel.y)?;
        }
    }
    let implied_levels: Vec<i16> =
        map.wordings.iter().map(|words| map.table.implied_level(words)).collect();
    for (hex, cell) in map.cells_in(map.bounds) {
        write!(out, "{} {}", written_id(map.id(hex)), map.words(cell))?;
        if cell.level != implied_levels[cell.wording as usize] || cell.states_implied_level {
            write!(out, " height{}", cell.level)?;
        }
        out.push_str(if cell.smoke { " smoke" } else { "" });
        if let Some(note) = map.notes.get(&map.id(hex)) {
            write!(out, "{note}")?;
        }
        out.push('\n');
    }
    for route in map.routes.iter() {
        let ids: Vec<String> = route.waypoints.iter().map(|&id| written_id(id)).collect();
        writeln!(out, "{} {}", ids.join("-"), route.words)?;
    }
    for (hex, side, kind) in map.side_features(map.bounds) {
        let (side, kind) = (SIDE_NAMES[side as usize], SideFeature::NAMES[kind as usize]);
        writeln!(out, "side {} {side} {kind}", map.id_text(hex))?;
    }
    for counter in map.counters.iter() {
        let army = Army::NAMES[counter.army as usize];
        let facing = SIDE_NAMES[counter.facing as usize];
        let (status, name) = (counter.status.name(), quote(&counter.name));
        write!(out, "counter {} {army} {facing} {status} {name}", id_text(counter.at))?;
        if counter.kind != UnitKind::default() {
            write!(out, " {}", counter.kind.name())?;
        }
        if let Some(height) = counter.own_height {
            write!(out, " height{}", format_levels(height))?;
        }
        out.push('\n');
    }
    Ok(())
}

/// Writes a line for each row that differs from the built-in table.
fn write_table(table: &TerrainTable, out: &mut String) -> std::fmt::Result {
    let standard = TerrainTable::default();
    let effect = |hindrance: u8, usual: u8| match (hindrance, usual) {
        (0, 0) => String::new(),
        (0, _) => " blocks".to_owned(),
        _ => format!(" hinders {hindrance}"),
    };
    for (row, terrain) in table.terrains.iter().enumerate() {
        let usual = standard.terrains.get(row);
        if usual != Some(terrain) {
            let (name, look) = (&terrain.name, terrain.looks_like.name());
            let like = if look == name { String::new() } else { format!(" like {look}") };
            let effect = effect(terrain.hindrance, usual.map_or(0, |usual| usual.hindrance));
            writeln!(out, "terrain {name} {}{like}{effect}", format_levels(terrain.height))?;
        }
    }
    if (table.smoke, table.smoke_hindrance) != (standard.smoke, standard.smoke_hindrance) {
        let effect = effect(table.smoke_hindrance, standard.smoke_hindrance);
        writeln!(out, "terrain smoke {}{effect}", format_levels(table.smoke))?;
    }
    let [eye, infantry, upstairs] = [0, 1, 2].map(|kind| [table.units[kind], standard.units[kind]]);
    for (start, [height, usual]) in [
        ("terrain wall", [table.wall, standard.wall]),
        ("terrain hedgerow", [table.hedgerow, standard.hedgerow]),
        ("terrain eye", eye),
        ("unit infantry", infantry),
        ("unit upstairs", upstairs),
    ] {
        if height != usual {
            writeln!(out, "{start} {}", format_levels(height))?;
        }
    }
    if table.hindrance_limit != standard.hindrance_limit {
        writeln!(out, "hindrance-limit {}", table.hindrance_limit)?;
    }
    Ok(())
}
