//! Says in words what blocks or hinders a line of sight on a Panzer map, and what it strikes.

use super::{PanzerMap, SideFeature, format_levels};
use crate::hex::Hex;
use crate::sight::{Obstacle, Sight};
use crate::value::words::first_few;

/// The most hindrances that an explanation names.
const MAX_NAMED_HINDRANCES: usize = 4;

/// A verb in the form that agrees with a terrain's name, as in "woods reach" but "grass reaches".
fn agreeing<'a>(subject: &str, [singular, plural]: [&'a str; 2]) -> &'a str {
    if subject.ends_with('s') && !subject.ends_with("ss") { plural } else { singular }
}

impl PanzerMap {
    /// An obstacle's location as text: a hex's id, or for a hexside both ids with a slash between.
    pub fn place_of(&self, obstacle: &Obstacle<Hex>) -> String {
        let id = self.id_text(obstacle.cell);
        obstacle.beyond.map_or(id.clone(), |beyond| format!("{id}/{}", self.id_text(beyond)))
    }

    /// Explains why an obstacle blocks a line, as in "woods in 0507 reach level 3; the line passes at 1.5".
    pub fn reason(&self, sight: &Sight<Hex>, blocker: &Obstacle<Hex>) -> String {
        let place = self.place_of(blocker);
        if !blocker.rises_above([sight.eye, sight.target]) {
            let (what, limit) = (self.hindrance_name(blocker.cell), self.table.hindrance_limit);
            let verb = agreeing(&what, ["brings", "bring"]);
            return format!("{what} in {place} {verb} the hindrance to the limit of {limit}");
        }
        let [entry, exit] = blocker.stretch.map(|along| sight.height_at(along));
        let [top, lowest] = [blocker.top as f64, entry.min(exit)].map(format_levels);
        let what = self.obstacle_name(blocker);
        let verb = agreeing(&what, ["reaches", "reach"]);
        let preposition = if blocker.beyond.is_some() { "on hexside" } else { "in" };
        let passes =
            if lowest == top { "just under that".to_owned() } else { format!("at {lowest}") };
        format!("{what} {preposition} {place} {verb} level {top}; the line passes {passes}")
    }

    /// Lists what hinders a line, as in "hindrance 3, from light woods in 0507 (1), heavy woods in 0508 (2)".
    pub fn hindrance_summary(&self, sight: &Sight<Hex>) -> Option<String> {
        let parts = sight.hindered_by.iter().map(|obstacle| {
            let (what, place) = (self.hindrance_name(obstacle.cell), self.place_of(obstacle));
            format!("{what} in {place} ({})", obstacle.hindrance.map_or(0, |met| met.amount))
        });
        let causes = first_few(parts, MAX_NAMED_HINDRANCES);
        (sight.hindrance > 0).then(|| format!("hindrance {}, from {causes}", sight.hindrance))
    }

    /// Says which part of the target's counter a line strikes, as in "the line strikes the flank of 213".
    pub fn aspect_summary(&self, from: Hex, to: Hex, is_visible: bool) -> Option<String> {
        let (counter, aspect) = self.aspect(from, to)?;
        let name = if counter.name.is_empty() { "the counter" } else { &counter.name };
        let verb = if is_visible { "strikes" } else { "would strike" };
        Some(format!("the line {verb} the {} of {name}", aspect.name()))
    }

    fn hindrance_name(&self, hex: Hex) -> String {
        let Some(cell) = self.cell(hex) else { return String::new() };
        let terrain = self.terrain(cell);
        let names = [
            terrain.hinders().then(|| terrain.title()),
            (cell.smoke && self.table.smoke_hindrance > 0).then(|| "smoke".to_owned()),
        ];
        Vec::from_iter(names.into_iter().flatten()).join(" with ")
    }

    fn obstacle_name(&self, obstacle: &Obstacle<Hex>) -> String {
        if let Some(beyond) = obstacle.beyond {
            let from_either = [(obstacle.cell, beyond), (beyond, obstacle.cell)].into_iter();
            let mut fences = from_either
                .filter_map(|(hex, other)| self.fence(self.cell(hex)?, hex.side_toward(other)));
            let is_wall = fences.any(|(kind, _)| kind == SideFeature::Wall);
            return if is_wall { "the wall" } else { "the hedgerow" }.to_owned();
        }
        let Some(cell) = self.cell(obstacle.cell) else { return String::new() };
        let terrain = self.terrain(cell);
        match obstacle.top - i64::from(self.ground(cell)) {
            0 => "the ground".to_owned(),
            height if height == i64::from(terrain.height) && !terrain.hinders() => terrain.title(),
            _ => "smoke".to_owned(),
        }
    }
}
