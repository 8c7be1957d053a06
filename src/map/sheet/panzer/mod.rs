//! A Panzer map, for its tab and for print alike. Its unit is a hex's radius.

mod counter;
mod courses;
mod ground;
mod labels;
mod legend;
mod part;
mod structures;
mod tiles;

use glam::DVec2;

use super::KeyEntry;
use super::labels::SheetLabels;
use super::legend::{LegendItem, Swatch};
use super::ornaments::Ornament;
use super::printed_map::SheetExtras;
use super::{PrintedMap, SheetPurpose, hex_numbers};
use crate::hex::{ROOT_3, Side, centre, corner, hex_at, side_ends};
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::sheet::MapParts;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::panzer_map::TerrainLook;
use crate::map::theme::paper;
use crate::panzer::{Contours, PanzerCover, PanzerMap};
use crate::sight::HexMap;
use crate::value::unit::Unit;
pub(crate) use counter::{COUNTER_SIZE, draw_counter};
use courses::Courses;
use legend::{LegendKind, LegendRow};
pub(crate) use legend::{legend_rows, level_note};
pub(crate) use part::MapPart;
pub(crate) use tiles::MapTile;

impl MapPart<'_> {
    pub fn draw(self, canvas: &mut Drawing) {
        let (map, shown) = (self.map, self.hexes(1));
        let is_shown = |hex| map.cell(hex).is_some() && shown.contains(map.id(hex));
        let (mut rim, mut grid) = (Vec::new(), Vec::new());
        for (hex, _) in map.cells_in(shown) {
            let open = Side::ALL.into_iter().filter(|&side| !is_shown(hex.neighbour(side)));
            rim.extend(open.map(|side| side_ends(hex, side).to_vec()));
            grid.push([5, 0, 1, 2].map(|k| corner(hex, Side::ALL[k])).to_vec());
        }
        let (rim, courses) = (polyline::joined(rim), Courses::new(self));
        canvas.scaled(self.origin, self.scale, |canvas| {
            canvas.clipped(rim.clone(), |canvas| {
                ground::draw(canvas, self, &courses);
                canvas.start_layer("Roads and streams");
                structures::draw_routes(canvas, self, &courses);
                canvas.start_layer("Buildings");
                structures::draw_buildings(canvas, self, &courses);
                canvas.start_layer(MapParts::GRID_LAYER);
                canvas.lines(grid, (0.11 / self.scale).clamp(0.012, 0.03), paper::GRID);
            });
            canvas.lines(rim, (0.35 / self.scale).min(0.1), paper::ROAD_EDGE);
            canvas.start_layer("Fences and smoke");
            structures::draw_fences(canvas, self);
            for (hex, _) in map.cells_in(shown).filter(|(_, cell)| cell.smoke) {
                if let Some(symbol) = Symbol::of("smoke", 0) {
                    canvas.symbol(symbol, centre(hex), 2.0, 0.0);
                }
            }
        });
        self.draw_lettering(canvas, &courses);
    }

    fn draw_lettering(self, canvas: &mut Drawing, courses: &Courses) {
        let (map, hex_mm) = (self.map, self.hex_mm());
        let [low, high] = map.bounds().extent(map.stagger()).map(|corner| self.placed(corner));
        let shows = |place: DVec2| place.cmpge(low).all() && place.cmple(high).all();
        let mut names = SheetLabels::new(self.area.map(|corner| self.placed(corner)), &shows);
        let hexes =
            map.cells_in(self.hexes(0)).map(|(hex, _)| (map.id(hex), self.placed(centre(hex))));
        let numbers =
            hex_numbers::typeset(hexes, map.id_style(), hex_mm, &shows, &mut names.placer);
        labels::write(self, courses, &mut names);
        let is_busy = |place: DVec2| {
            let cell = map.cell(hex_at((place - self.origin) / self.scale));
            cell.is_some_and(|cell| {
                matches!(map.cover(cell), PanzerCover::Woods | PanzerCover::Buildings)
            })
        };
        canvas.start_layer(MapParts::NUMBERS_LAYER);
        hex_numbers::draw(canvas, numbers, hex_mm, &mut names.placer, is_busy);
        canvas.start_layer("Levels");
        labels::draw_levels(canvas, self, &names.placer);
        labels::draw_terrain_heights(canvas, self, &names.placer);
        canvas.start_layer(MapParts::NAMES_LAYER);
        names.draw(canvas);
    }
}

fn legend(map: &PanzerMap, contours: Contours) -> Vec<LegendItem> {
    let item = |LegendRow { kind, ink, name }: LegendRow| {
        let swatch = match kind {
            LegendKind::Terrain(look @ TerrainLook { cover, .. }) => {
                let tint = look.tint.map_or(paper::CREAM, |tint| paper::over(paper::CREAM, tint));
                match cover {
                    PanzerCover::Woods => Swatch::Ground(tint, Some(Ornament::Broadleaf), None),
                    _ => Swatch::Hex(tint, Symbol::of(cover.name(), 0)),
                }
            }
            LegendKind::Line => Swatch::Stroke(ink),
            LegendKind::Tint => Swatch::Hex(ink, None),
        };
        LegendItem::new(swatch, name)
    };
    legend_rows(map, map.bounds(), contours).into_iter().map(item).collect()
}

pub(crate) fn panzer(map: &PanzerMap, unit: Unit) -> PrintedMap<'_> {
    let (contours, extent) = (map.contours(), map.bounds().extent(map.stagger()));
    let ([columns, rows], hex_km) = (map.bounds().size(), map.hex_size_m / 1000.0);
    let levels = level_note(map, contours);
    let hinders = map.cells_in(map.bounds()).any(|(hex, _)| map.hindrance(hex).is_some());
    PrintedMap {
        subtitle: format!("{columns} × {rows} hexes of {}", unit.both_lengths(hex_km)),
        small_print: levels
            .into_iter()
            .chain(["heights in the legend are in levels".to_owned()])
            .chain(
                hinders
                    .then(|| format!("a hindrance of {} blocks sight", map.table.hindrance_limit)),
            )
            .collect(),
        extent,
        hex_size: Some(ROOT_3),
        leftmost_hex: Some(centre(map.hex(map.bounds().first))),
        unit_km: hex_km / ROOT_3,
        north_rad: Some(map.north_deg.unwrap_or(0.0).to_radians()),
        locator: None,
        paint: Box::new(move |canvas, placement| {
            let (origin, scale) = (placement.origin, placement.scale);
            let is_preview = placement.purpose == SheetPurpose::Preview;
            MapPart { map, area: extent, origin, scale, contours, is_preview }.draw(canvas);
            placement.progress.report(0.9).then_some(())?;
            canvas.start_layer("Counters");
            canvas.scaled(origin, scale, |canvas| {
                for counter in map.counters.iter() {
                    let place = centre(map.hex(counter.at));
                    draw_counter(canvas, counter, place, false, true);
                }
            });
            let named = map.notes.iter().filter(|(_, note)| !note.label.is_empty());
            let key = named.map(|(id, note)| KeyEntry {
                hex: map.id_style().text(*id),
                name: note.label.clone(),
                kind: map.cell(map.hex(*id)).map_or("", |cell| map.cover(cell).name()).to_owned(),
                ..KeyEntry::default()
            });
            let title = if map.title.is_empty() { "Panzer map" } else { &map.title }.to_owned();
            Some(SheetExtras { title, legend: legend(map, contours), key: key.collect() })
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terrain_has_the_swatch_of_its_look_whatever_it_is_called() {
        let mut map = crate::panzer::sample();
        std::sync::Arc::make_mut(&mut map.table).terrains[PanzerCover::Woods as usize].name =
            "épicéas".to_owned();
        let items = legend(&map, map.contours());
        let woods = items.iter().find(|item| item.name.starts_with("Épicéas")).unwrap();
        assert!(matches!(woods.swatch, Swatch::Ground(_, Some(Ornament::Broadleaf), None)));
    }
}
