//! A finished route: its cells, its duration and its camps.

use super::TravelMode;
use crate::grid::CellId;
use crate::value::unit::Unit;
use crate::value::words::{grouped, rounded};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Journey {
    pub mode: TravelMode,
    /// The cells from the first stop to the last, each with the days elapsed on arrival.
    pub steps: Vec<(CellId, f64)>,
    pub distance_km: f64,
}

impl Journey {
    pub fn days(&self) -> f64 {
        self.steps[self.steps.len() - 1].1
    }

    pub fn hexes(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        self.steps.iter().map(|step| step.0)
    }

    /// Each hex in which a night is spent, with the first and the last of its nights, counted from 1.
    pub fn camps(&self) -> Vec<(CellId, [u64; 2])> {
        // A hex is entered halfway through the step to it.
        let entries = self.steps.windows(2).map(|step| step[0].1.midpoint(step[1].1));
        let nights = |days: f64| (days - 1e-9).floor().max(0.0) as u64;
        let (mut camps, mut nights_past) = (Vec::new(), 0);
        for (cell, leaving) in self.cells().zip(entries.chain([self.days()])) {
            if nights(leaving) > nights_past {
                camps.push((cell, [nights_past + 1, nights(leaving)]));
                nights_past = nights(leaving);
            }
        }
        camps
    }

    /// A summary such as `3.4 days on foot: 14 hexes, 98.1 km`.
    pub fn in_words(&self, unit: Unit) -> String {
        let time = match self.days() {
            days if days < 0.095 => "Under a tenth of a day".to_owned(),
            days if rounded(days, 1) == 1.0 => "1 day".to_owned(),
            days => format!("{} days", rounded(days, 1)),
        };
        let hexes = if self.hexes() == 1 { "hex" } else { "hexes" };
        let (count, length) = (grouped(self.hexes() as i64), unit.length(self.distance_km));
        format!("{time} {}: {count} {hexes}, {length}", self.mode.in_words())
    }
}
