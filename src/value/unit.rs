//! Kilometres and miles: formatting and reading lengths, heights and areas.

use super::words::{amount, grouped};
use super::{Choice, choices};

const KM_PER_MILE: f64 = 1.609_344;

choices! {
    /// The unit in which distances are shown.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Unit {
        Km = "km",
        Mi = "mi",
    }
}

impl Unit {
    /// The length of this unit in kilometres.
    pub fn km(self) -> f64 {
        [1.0, KM_PER_MILE][self as usize]
    }

    /// Returns the size in kilometres and the name of the unit for a length. Short lengths use metres or yards.
    fn for_length(self, km: f64) -> (f64, &'static str) {
        if km >= self.km() {
            (self.km(), self.name())
        } else {
            [(0.001, "m"), (KM_PER_MILE / 1760.0, "yd")][self as usize]
        }
    }

    /// Formats a length, such as `14.9 mi` or `118 m`.
    pub fn length(self, km: f64) -> String {
        if km == 0.0 {
            return format!("0 {}", self.name());
        }
        let (size_km, name) = self.for_length(km);
        format!("{} {name}", amount(km / size_km))
    }

    /// Formats a hex size without trailing zeros, such as `6 mi` or `7.48 km`.
    pub fn hex_size(self, km: f64) -> String {
        let (size_km, name) = self.for_length(km);
        let number = amount(km / size_km);
        let is_decimal = number.contains('.');
        let number =
            if is_decimal { number.trim_end_matches('0').trim_end_matches('.') } else { &number };
        format!("{number} {name}")
    }

    /// Formats a hex size in this unit and then in the other, such as `6 mi (9.66 km)`.
    pub fn both_hex_sizes(self, km: f64) -> String {
        format!("{} ({})", self.hex_size(km), self.other().hex_size(km))
    }

    /// Returns the size in metres and the name of the matching unit for heights: metres or feet.
    pub fn for_heights(self) -> (f64, &'static str) {
        [(1.0, "m"), (0.3048, "ft")][self as usize]
    }

    /// Formats a height, such as `1,204 m` or `3,950 ft`.
    pub fn height(self, metres: f64) -> String {
        self.height_to(metres, 1.0)
    }

    /// Formats a height that is rounded to a multiple of `step` metres or feet.
    pub fn height_to(self, metres: f64, step: f64) -> String {
        let (size_m, name) = self.for_heights();
        format!("{} {name}", grouped(((metres / size_m / step).round() * step) as i64))
    }

    pub fn other(self) -> Self {
        [Self::Mi, Self::Km][self as usize]
    }

    /// Formats a length in this unit and then in the other, such as `240 km (149 mi)`.
    pub fn both_lengths(self, km: f64) -> String {
        format!("{} ({})", self.length(km), self.other().length(km))
    }

    pub fn area(self, km2: f64) -> String {
        format!("{} {}²", amount(km2 / self.km() / self.km()), self.name())
    }

    /// Returns the longest 1-2-5 round length up to `max_km`, for a scale bar: in kilometres, and as a label.
    pub fn round_length(self, max_km: f64) -> (f64, String) {
        let (size_km, name) = self.for_length(max_km);
        let power = 10.0_f64.powf((max_km / size_km).log10().floor());
        let digit = [5.0, 2.0].into_iter().find(|digit| digit * power * size_km <= max_km);
        let count = power * digit.unwrap_or(1.0);
        let number = if count < 1.0 { amount(count) } else { grouped(count.round() as i64) };
        (count * size_km, format!("{number} {name}"))
    }
}

/// Reads a length with its unit, such as `6mi`, `10 km` or `100m`. Returns it in kilometres, and the unit to show it in.
pub(crate) fn parse_length(text: &str) -> Option<(f64, Unit)> {
    let lower = text.trim().to_lowercase();
    let (number, name) = lower.split_at(lower.find(char::is_alphabetic)?);
    let (scale, unit) = match name {
        "km" => (1.0, Unit::Km),
        "m" => (0.001, Unit::Km),
        "mi" | "mile" | "miles" => (1.0, Unit::Mi),
        _ => return None,
    };
    Some((number.trim().parse::<f64>().ok()? * scale * unit.km(), unit))
}

/// Formats a distance in both units, such as `240 km (149 mi)`.
pub(crate) fn distance(km: f64) -> String {
    Unit::Km.both_lengths(km)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_sizes_drop_trailing_zeros_and_distances_have_both_units() {
        let sizes = [9.656_064, 160.9344, 12.07].map(|km| Unit::Mi.hex_size(km));
        assert_eq!(sizes, ["6 mi", "100 mi", "7.5 mi"]);
        assert_eq!(distance(160.9344), "161 km (100 mi)");
    }
}
