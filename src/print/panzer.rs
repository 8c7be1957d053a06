//! A Panzer map as a sheet, drawn as its tab draws it.

use super::PrintedMap;
use crate::hex::centre;
use crate::panzer::Map;
use crate::style::look::LegendEntry;
use crate::style::symbols::Symbol;
use crate::style::{panzer_map, paper};

pub(crate) fn panzer(map: &Map) -> PrintedMap<'_> {
    let summit = panzer_map::summit(map);
    let extent = map.bounds().extent(map.stagger());
    let [columns, rows] = map.bounds().size();
    let entry = |(ink, name): (_, String)| {
        let terrain = map.table.terrains.iter().find(|terrain| {
            name.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(&terrain.name))
        });
        let tint = terrain.map(|terrain| {
            panzer_map::cover_colour(terrain.looks_like)
                .map_or(paper::CREAM, |tint| paper::over(paper::CREAM, tint))
        });
        LegendEntry {
            colour: paper::rgb(tint.unwrap_or(ink)),
            symbol: terrain.and_then(|terrain| Symbol::of(terrain.looks_like.name(), 0)),
            name,
        }
    };
    let levels = map.levels_m.map_or_else(String::new, |[step_m, floor_m]| {
        format!("  ·  levels of {step_m} m from {floor_m} m")
    });
    PrintedMap {
        title: if map.title.is_empty() { "Panzer map".to_owned() } else { map.title.clone() },
        subtitle: format!(
            "{columns} × {rows} hexes of {} m{levels}  ·  heights in the legend are in levels",
            map.hex_size_m
        ),
        extent,
        hex_size: 3.0_f64.sqrt(),
        hex_km: map.hex_size_m / 1000.0,
        north_rad: Some(map.north_deg.unwrap_or(0.0).to_radians()),
        locator: None,
        legend: panzer_map::legend(map, map.bounds(), summit).into_iter().map(entry).collect(),
        key: map
            .notes
            .iter()
            .filter(|(_, note)| !note.label.is_empty())
            .map(|(id, note)| format!("{id} {}", note.label))
            .collect(),
        least_hex_mm: 5.6,
        paint: Box::new(move |canvas| {
            panzer_map::draw_terrain(canvas, map, extent, summit);
            panzer_map::draw_labels(canvas, map, extent);
            for counter in map.counters.iter() {
                panzer_map::draw_counter(canvas, counter, centre(map.hex(counter.at)), false, true);
            }
        }),
    }
}
