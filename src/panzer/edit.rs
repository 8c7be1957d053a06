//! Changing a map's hexes, hexsides and size.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::file::lines::starts_with_lettered_id;
use super::terrain::MAX_LEVEL;
use super::{MapHex, PanzerMap, SideFeature, TerrainTable};
use crate::hex::{Hex, HexBounds, HexId, IdStyle, Side, Stagger};

impl PanzerMap {
    /// Sets the terrain of some hexes. A missing hex within the bounds is added to the map.
    pub fn paint(&mut self, hexes: &[Hex], terrain: u8) {
        let mut added = false;
        for &hex in hexes {
            let old = self.cell(hex).copied();
            if old.is_some_and(|old| old.terrain == terrain) {
                continue;
            }
            let wording = self.reworded(old.map_or(0, |old| old.wording), terrain);
            let Some(slot) = self.slot(hex) else { continue };
            *slot = Some(MapHex { terrain, wording, ..old.unwrap_or_default() });
            if old.is_none() {
                added = true;
                self.adopt_side_features(hex);
            }
        }
        if added {
            self.link_routes(true);
        }
    }

    /// Swaps the terrain in a hex's words from the file, and keeps the rest. Returns the new index in `wordings`.
    fn reworded(&mut self, wording: u32, terrain: u8) -> u32 {
        let words = self.wordings[wording as usize].split_whitespace();
        let others: Vec<&str> =
            words.filter(|word| self.table.find(&word.to_lowercase()).is_none()).collect();
        if others.is_empty() {
            return 0;
        }
        let text =
            format!("{} {}", self.table.terrains[usize::from(terrain)].name, others.join(" "));
        self.wordings.iter().rposition(|known| *known == text).unwrap_or_else(|| {
            Arc::make_mut(&mut self.wordings).push(text);
            self.wordings.len() - 1
        }) as u32
    }

    /// Replaces the table by one that has at least its rows. Hexes with words of their own then mean what they would on
    /// opening the file, where the tallest terrain counts and a new row may match an unknown word.
    pub fn set_table(&mut self, table: TerrainTable) {
        let meanings = Vec::from_iter(self.wordings.iter().map(|words| table.meaning(words)));
        self.table = Arc::new(table);
        let worded = self.cells_in(self.bounds).filter(|(_, cell)| cell.wording != 0);
        let changed = worded.filter(|(_, cell)| cell.terrain != meanings[cell.wording as usize]);
        for hex in Vec::from_iter(changed.map(|(hex, _)| hex)) {
            if let Some(cell) = self.cell_mut(hex) {
                cell.terrain = meanings[cell.wording as usize];
            }
        }
    }

    /// Copies to a new hex the features that its neighbours have on the sides that they share with it.
    fn adopt_side_features(&mut self, hex: Hex) {
        for side in Side::ALL {
            let Some(&neighbour) = self.cell(hex.neighbour(side)) else { continue };
            for kind in SideFeature::ALL {
                if neighbour.side_features[kind as usize].has(side.turned(3)) {
                    self.set_side_feature(hex, side, kind, true);
                }
            }
        }
    }

    /// Takes hexes off the map, with their labels and counters. Does nothing if no hex would remain.
    pub fn remove(&mut self, hexes: &[Hex]) {
        let before = self.columns.clone();
        for &hex in hexes {
            if let Some(slot) = self.slot(hex) {
                *slot = None;
            }
        }
        if self.cells_in(self.bounds).next().is_none() {
            self.columns = before;
        }
        self.remove_off_map_items();
    }

    /// Removes the labels and counters of hexes that are off the map.
    fn remove_off_map_items(&mut self) {
        let is_on_map = |id: HexId| self.cell(self.hex(id)).is_some();
        let notes = self.notes.iter().filter(|(id, _)| is_on_map(**id));
        let notes = notes.map(|(id, note)| (*id, note.clone())).collect();
        let counters =
            self.counters.iter().filter(|counter| is_on_map(counter.at)).cloned().collect();
        (self.notes, self.counters) = (Arc::new(notes), Arc::new(counters));
    }

    pub fn set_level(&mut self, hex: Hex, level: i16) {
        if let Some(cell) = self.cell_mut(hex) {
            cell.level = level.clamp(-MAX_LEVEL, MAX_LEVEL);
        }
    }

    pub fn set_smoke(&mut self, hex: Hex, smoke: bool) {
        if let Some(cell) = self.cell_mut(hex) {
            cell.smoke = smoke;
        }
    }

    pub fn set_side_feature(&mut self, hex: Hex, side: Side, kind: SideFeature, present: bool) {
        for (hex, side) in [(hex, side), (hex.neighbour(side), side.turned(3))] {
            if let Some(cell) = self.cell_mut(hex) {
                cell.side_features[kind as usize].set(side, present);
            }
        }
    }

    /// The streams, walls and hedgerows on hexsides within `bounds`. A shared side is listed once.
    pub fn side_features(
        &self,
        bounds: HexBounds,
    ) -> impl Iterator<Item = (Hex, Side, SideFeature)> {
        let with_features = self
            .cells_in(bounds)
            .filter(|(_, cell)| cell.side_features.iter().any(|sides| !sides.is_empty()));
        let all = with_features.flat_map(|(hex, cell)| {
            SideFeature::ALL.into_iter().flat_map(move |kind| {
                cell.side_features[kind as usize].iter().map(move |side| (hex, side, kind))
            })
        });
        all.filter(|&(hex, side, _)| {
            hex < hex.neighbour(side) || self.cell(hex.neighbour(side)).is_none()
        })
    }

    /// Sets a hex's label, or removes it if `label` is empty.
    pub fn set_label(&mut self, hex: Hex, label: &str) {
        let id = self.id(hex);
        let notes = Arc::make_mut(&mut self.notes);
        let note = notes.entry(id).or_default();
        note.relabel(label.replace(char::is_control, " ").trim());
        if *note == Default::default() {
            notes.remove(&id);
        }
    }

    /// Crops the map or extends it with clear hexes. Every hex keeps its number.
    pub fn resize(&mut self, bounds: HexBounds) {
        let mut columns = Self::blank(bounds).columns;
        for id in self.bounds.ids() {
            if let Some([column, row]) = bounds.place(id) {
                Arc::make_mut(&mut columns[column])[row] = self.cell(self.hex(id)).copied();
            }
        }
        if columns.iter().all(|column| column.iter().all(Option::is_none)) {
            Arc::make_mut(&mut columns[0])[0] = Some(MapHex::default());
        }
        self.bounds = bounds;
        self.columns = columns;
        for (hex, side, kind) in self.side_features(self.bounds).collect::<Vec<_>>() {
            self.set_side_feature(hex, side, kind, true);
        }
        self.link_routes(true);
        self.remove_off_map_items();
    }

    /// A map that repeats this one's hexes and labels from `0101`, for benchmarks.
    pub fn tiled(&self, bounds: HexBounds) -> Self {
        let [columns, rows] = bounds.size().map(|count| count as usize);
        let column = |k: usize| {
            self.columns[k % self.columns.len()].iter().copied().cycle().take(rows).collect()
        };
        let [across, down] = self.bounds.size();
        let original = |id: HexId| HexId {
            column: (id.column - 1) % across + 1,
            row: (id.row - 1) % down + 1,
        };
        let note_at = |id: HexId| Some((id, self.notes.get(&original(id))?.clone()));
        let notes = Arc::new(bounds.ids().filter_map(note_at).collect());
        Self { bounds, notes, columns: (0..columns).map(column).collect(), ..self.clone() }
    }

    /// Changes which columns sit lower. Every hex keeps its number, so half the columns move.
    pub fn set_stagger(&mut self, stagger: Stagger) {
        let side_features: Vec<_> = self
            .side_features(self.bounds)
            .map(|(hex, side, kind)| (self.id(hex), side, kind))
            .collect();
        // Clear the side features and route links under the old stagger, then set them under the new one.
        for (present, stagger) in [(false, self.stagger), (true, stagger)] {
            self.stagger = stagger;
            for &(id, side, kind) in &side_features {
                self.set_side_feature(self.hex(id), side, kind, present);
            }
            self.link_routes(present);
        }
    }

    /// Changes how ids are written. Kept prose that would then read as a hex, such as "C2 is the objective", becomes a comment.
    pub fn set_id_style(&mut self, id_style: IdStyle) {
        if (self.id_style, id_style) == (IdStyle::Numbered, IdStyle::Lettered) {
            let lines = Arc::make_mut(&mut self.kept_lines).iter_mut();
            lines
                .filter(|line| starts_with_lettered_id(line))
                .for_each(|line| line.insert_str(0, "# "));
        }
        self.id_style = id_style;
    }

    /// Flood-fills from `start` over hexes with the same terrain and contour band. If `start` is off the map,
    /// it fills the connected gap within the bounds.
    pub fn region(&self, start: Hex) -> Vec<Hex> {
        let contours = self.contours();
        let class = |hex: Hex| self.cell(hex).map(|cell| (cell.terrain, contours.band(cell.level)));
        let mut found = FxHashSet::default();
        let mut region = Vec::new();
        let mut next = vec![start];
        while let Some(hex) = next.pop() {
            if self.bounds.contains(self.id(hex)) && class(hex) == class(start) && found.insert(hex)
            {
                region.push(hex);
                next.extend(Side::ALL.map(|side| hex.neighbour(side)));
            }
        }
        region
    }

    /// The hexes of a brush stroke from one hex to another. A radius of 0 is one hex wide.
    pub fn stroke(from: Hex, to: Hex, radius: i32) -> Vec<Hex> {
        let square = (-radius..=radius).flat_map(|q| (-radius..=radius).map(move |r| Hex { q, r }));
        let brush: Vec<Hex> =
            square.filter(|offset| offset.distance(Hex::new(0, 0)) <= radius as u32).collect();
        [from]
            .into_iter()
            .chain(super::route::straight_steps(from, to, |_| true))
            .flat_map(|hex| brush.iter().map(move |&offset| hex.plus(offset, 1)))
            .collect()
    }
}
