//! How well the base level holds a map of part of a world, and the smaller planet that would hold it better.

use super::{Placement, Settings};
use crate::grid::Level;
use crate::value::unit::Unit;
use crate::value::words::{counted, grouped, rounded};

/// A map that covers fewer base cells, or keeps a smaller fraction of its land, is refused.
const MIN_USABLE: (usize, f64) = (20, 0.5);
/// A map keeps its shape with this many base cells, about forty each way, and this fraction of its land.
const MIN_SHAPELY: (usize, f64) = (1500, 0.88);

/// How well the base level holds a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolution {
    /// The number of base cells that the map covers.
    pub cells: usize,
    /// The fraction of the map's land that is still land.
    pub kept: f64,
    /// Whether a map that has cells and towns of its own has too many of them for those base cells.
    pub is_crowded: bool,
}

impl Resolution {
    /// Whether so little is left of the map that no planet is made from it.
    pub fn is_lost(self) -> bool {
        self.cells < MIN_USABLE.0 || self.kept < MIN_USABLE.1
    }

    /// Whether the map has enough cells to keep its shape.
    pub fn keeps_shape(self) -> bool {
        self.cells >= MIN_SHAPELY.0 && self.kept >= MIN_SHAPELY.1 && !self.is_crowded
    }
}

/// A smaller planet, on which a map of the same size covers more cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SmallerPlanet {
    pub radius_km: f64,
    pub placement: Placement,
    pub resolution: Resolution,
}

/// A map's resolution on a planet, and the planet that would hold it better if that is too low.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapFit {
    pub radius_km: f64,
    pub resolution: Resolution,
    pub smaller: Option<SmallerPlanet>,
}

impl MapFit {
    /// Halves the planet's radius until the map keeps its shape, or no longer fits. Halving keeps the sizes of hex that
    /// the planet has. `enlarged` gives the placement and the resolution of the map at a multiple of its angular size.
    pub fn new(
        radius_km: f64,
        resolution: Resolution,
        enlarged: impl Fn(f64) -> (Placement, Resolution),
    ) -> Self {
        let mut fit = Self { radius_km, resolution, smaller: None };
        let mut last = (radius_km, resolution);
        while !last.1.keeps_shape() && last.0 > Settings::MIN_RADIUS_KM {
            let half_km = (last.0 / 2.0).max(Settings::MIN_RADIUS_KM);
            let (placement, resolution) = enlarged(radius_km / half_km);
            if placement.checked(half_km).is_err() {
                break;
            }
            last = (half_km, resolution);
            let smaller = SmallerPlanet { radius_km: half_km, placement, resolution };
            fit.smaller = Some(smaller).filter(|_| !resolution.is_lost());
        }
        fit
    }

    /// Says how many base cells the map covers, as in `covers 770 base cells, 60 km apart`.
    pub fn coverage(&self) -> String {
        let cells = counted(self.resolution.cells, "base cell", "base cells");
        format!(
            "covers {cells}, {} apart",
            Unit::Km.hex_size(Level::BASE.spacing_km(self.radius_km))
        )
    }

    /// The [shortfall](Self::shortfall), with the flags that give the smaller planet. They include the map's width if
    /// `needs_width`, as for a map that would otherwise lie at its own coordinates.
    pub fn shortfall_with_flags(&self, needs_width: bool) -> Option<String> {
        let flags = self.smaller.map(|SmallerPlanet { radius_km, placement, .. }| {
            let width = format!(" --width {}km", rounded(placement.width_rad * radius_km, 1));
            format!(
                ": give --radius-km {}{}",
                rounded(radius_km, 3),
                if needs_width { &width } else { "" }
            )
        });
        Some(self.shortfall()? + &flags.unwrap_or_default())
    }

    /// Says what is lost if the map has too few cells, and on which planet it would have more.
    pub fn shortfall(&self) -> Option<String> {
        let loss = match self.resolution {
            resolution if resolution.is_lost() => "its land would vanish",
            resolution if resolution.keeps_shape() => return None,
            _ => "that is too few to keep its shape, since all finer ground is invented",
        };
        let remedy = match self.smaller {
            Some(SmallerPlanet { radius_km, resolution, .. }) => format!(
                "on a planet of radius {} it would cover {}, but places would be {} times closer together",
                Unit::Km.length(radius_km),
                grouped(resolution.cells as i64),
                rounded(self.radius_km / radius_km, 0)
            ),
            None => "no smaller planet would hold it better".to_owned(),
        };
        Some(format!("{}, and {loss}; {remedy}", self.coverage()))
    }
}
