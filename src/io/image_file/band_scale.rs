//! How the numbers of elevation data become metres, from the scale, offset and unit that GDAL records.

pub(super) const FOOT_M: f64 = 0.3048;
/// A larger offset is a planet's radius, which maps of other planets add to their heights.
const MAX_OFFSET_M: f64 = 100_000.0;

/// The scale, offset and unit that a file states for its first band.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct BandScale {
    scale: Option<f64>,
    /// The offset, in the band's unit.
    offset: Option<f64>,
    /// The length of the band's unit.
    unit_m: Option<f64>,
}

impl BandScale {
    /// Parses the text of the scale, the offset and the unit's name.
    pub(super) fn parse([scale, offset, unit]: [Option<&str>; 3]) -> Self {
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let unit_m = unit.and_then(|name| match name.to_lowercase().as_str() {
            "m" | "meter" | "metre" | "meters" | "metres" => Some(1.0),
            "km" | "kilometer" | "kilometre" | "kilometers" | "kilometres" => Some(1000.0),
            name => {
                (name == "ft" || name.contains("foot") || name.contains("feet")).then_some(FOOT_M)
            }
        });
        Self { scale: scale.and_then(number), offset: offset.and_then(number), unit_m }
    }

    /// Reads the XML of a TIFF's GDAL_METADATA tag. `vertical_unit_m` applies if that names no unit.
    pub(super) fn of_tiff(metadata: &str, vertical_unit_m: Option<f64>) -> Self {
        let item = |role: &str| {
            let after = metadata.split_once(&format!("role=\"{role}\""))?.1;
            Some(after.split_once('>')?.1.split_once('<')?.0.trim())
        };
        Self::parse(["scale", "offset", "unittype"].map(item))
            .or(Self { unit_m: vertical_unit_m, ..Self::default() })
    }

    /// Fills in whatever `self` leaves unstated from `other`.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            unit_m: self.unit_m.or(other.unit_m),
        }
    }

    /// The factor and the offset that convert a sample to metres, or `None` if they would change nothing.
    pub fn to_metres(self) -> Option<[f64; 2]> {
        let unit_m = self.unit_m.unwrap_or(1.0);
        let offset_m = self.offset.map_or(0.0, |offset| offset * unit_m);
        let offset_m = if offset_m.abs() < MAX_OFFSET_M { offset_m } else { 0.0 };
        let conversion = [self.scale.unwrap_or(1.0) * unit_m, offset_m];
        (conversion != [1.0, 0.0]).then_some(conversion)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_applies_to_the_unit_that_either_part_of_the_file_names() {
        let scale = r#"<Item name="SCALE" sample="0" role="scale">0.5</Item>"#;
        let unit = r#"<Item name="UNITTYPE" sample="0" role="unittype">Kilometers</Item>"#;
        let to_metres =
            |xml: &str, unit_m: Option<f64>| BandScale::of_tiff(xml, unit_m).to_metres();
        assert_eq!(to_metres("", None), None);
        assert_eq!(to_metres("", Some(FOOT_M)), Some([0.3048, 0.0]));
        assert_eq!(to_metres(scale, None), Some([0.5, 0.0]));
        assert_eq!(to_metres(scale, Some(FOOT_M)), Some([0.1524, 0.0]));
        assert_eq!(to_metres(&[scale, unit].concat(), None), Some([500.0, 0.0]));
    }
}
