//! Writing a map file.

use std::fmt::Write;
use std::path::Path;

use super::lines::{HEADER, written_id};
use super::read::VERSION;
use super::text_mapper::implied_stagger;
use crate::hex::{SIDE_NAMES, Stagger};
use crate::io::paths::relative;
use crate::panzer::map::DEFAULT_HEX_SIZE_M;
use crate::panzer::tokens::quote;
use crate::panzer::{Army, PanzerMap, SideFeature, format_levels};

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
        writeln!(out, "cut-from {} {} {}", origin.hex, origin.cell, origin.seed)?;
    }
    if map.stagger != implied_stagger(&map.kept_lines) {
        let lower = if map.stagger == Stagger::OddLower { "odd" } else { "even" };
        writeln!(out, "columns {lower}-lower")?;
    }
    for (name, height, look) in map.table.changes() {
        let like =
            look.filter(|look| look.name() != name).map(|look| format!(" like {}", look.name()));
        writeln!(out, "terrain {name} {}{}", format_levels(height), like.unwrap_or_default())?;
    }
    if let Some(underlay) = &map.underlay {
        let path = quote(&relative(&underlay.image, folder));
        writeln!(out, "underlay {path} {}", underlay.opacity_percent)?;
        for anchor in &underlay.anchors {
            writeln!(out, "anchor {} {} {}", anchor.id, anchor.pixel.x, anchor.pixel.y)?;
        }
    }
    let implied_levels: Vec<i16> =
        map.wordings.iter().map(|words| map.table.implied_level(words)).collect();
    for (hex, cell) in map.cells_in(map.bounds) {
        write!(out, "{} {}", written_id(map.id(hex), map.storey), map.words(cell))?;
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
        let ids: Vec<String> =
            route.waypoints.iter().map(|&id| written_id(id, map.storey)).collect();
        writeln!(out, "{} {}", ids.join("-"), route.words)?;
    }
    for (hex, side, kind) in map.side_features(map.bounds) {
        let (side, kind) = (SIDE_NAMES[side as usize], SideFeature::NAMES[kind as usize]);
        writeln!(out, "side {} {side} {kind}", map.id(hex))?;
    }
    for counter in map.counters.iter() {
        let army = Army::NAMES[counter.army as usize];
        let facing = SIDE_NAMES[counter.facing as usize];
        let (status, name) = (counter.status.name(), quote(&counter.name));
        writeln!(out, "counter {} {army} {facing} {status} {name}", counter.at)?;
    }
    Ok(())
}
