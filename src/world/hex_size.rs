//! Choosing the level and the planet's radius that give hexes of a requested size.

use std::str::FromStr;

use crate::ValueError;
use crate::grid::Level;
use crate::value::unit::{Unit, parse_length};
use crate::world::Settings;

/// The mean distance from one hex's centre to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HexSize {
    km: f64,
    pub unit: Unit,
}

impl FromStr for HexSize {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let size = parse_length(text).map(|(km, unit)| Self { km, unit });
        let remedy = "use a length from 2m to 50000km with its unit, as in 6mi, 10km or 100m";
        size.filter(|size| (0.002..=50_000.0).contains(&size.km))
            .ok_or_else(|| ValueError::new("hex size", text, remedy))
    }
}

impl HexSize {
    /// Returns the settings with the nearest radius that gives hexes of this size, their level, and a report for
    /// the user. A party cannot change level, so a size that needs a level other than `party_level` is an error.
    pub fn fit(
        self,
        settings: Settings,
        party_level: Option<Level>,
    ) -> Result<(Settings, Level, String), ValueError> {
        let radius_km = |level: &Level| self.km / level.spacing_rad();
        let levels = (0..=Level::MAX.get())
            .map(Level::clamped)
            .filter(|level| settings.clone().with_radius_km(radius_km(level)).is_ok());
        let change = |level: &Level| (radius_km(level) - settings.radius_km()).abs();
        let level = levels.min_by(|a, b| change(a).total_cmp(&change(b))).unwrap_or(Level::MAX);
        if let Some(current) = party_level.filter(|&current| current != level) {
            let remedy =
                format!("that is level {level}, and the party is on {current}; disband it first");
            return Err(ValueError::new("hex size", self.unit.hex_size(self.km), remedy));
        }

        // Distances between neighbours vary by nearly the same ratio on all levels finer than 4.
        let sampled = level.min(Level::clamped(4));
        let steps = sampled.cells().flat_map(|cell| {
            let point = cell.point();
            cell.neighbours().into_iter().map(move |other| point.angle_between(other.point()))
        });
        let (min, max) =
            steps.fold((f64::MAX, 0.0), |(min, max), step| (step.min(min), step.max(max)));
        let mean = self.unit.hex_size(self.km);
        let [min, max] =
            [min, max].map(|step| self.unit.length(self.km * step / sampled.spacing_rad()));
        let report = format!(
            "hexes of {mean} are level {level} on a radius of {}; neighbours are from {min} to {max} apart",
            self.unit.length(radius_km(&level))
        );
        Ok((settings.with_radius_km(radius_km(&level))?, level, report))
    }
}
