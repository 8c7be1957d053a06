//! Where a picture lies on the globe, by its georeference and by what the user says.

use std::path::Path;

use crate::grid::{LatLon, bearing_rad};
use crate::io::image_file::{Footprint, GeoExtent, ImageError, Raster};
use crate::world::{Placement, PlacementFrame, PlacementRequest, REFERENCE_RADIUS_M};

/// What a picture's file says of where it lies.
#[derive(Clone)]
pub(crate) struct PictureLocation {
    /// The picture's height over its width.
    pub aspect: f64,
    /// The picture's footprint, if it has a georeference, or the error if that cannot be used.
    pub footprint: Result<Option<Footprint>, ImageError>,
}

impl PictureLocation {
    pub fn of(raster: &Raster) -> Self {
        Self { aspect: raster.info.aspect(), footprint: raster.footprint() }
    }

    /// Whether the picture is an equirectangular map of the whole planet, by its georeference or else by its shape.
    pub fn looks_like_planet(&self) -> bool {
        match self.footprint {
            Ok(None) => (self.aspect - 0.5).abs() < 0.01,
            Ok(Some(Footprint::Planet(_))) => true,
            _ => false,
        }
    }

    /// The placement of the picture as an equirectangular map of the whole planet, turned east by `turn_deg`.
    pub fn over_planet(&self, turn_deg: f64) -> Placement {
        let GeoExtent { lons, lats } = if let Ok(Some(Footprint::Planet(extent))) = self.footprint {
            extent
        } else {
            GeoExtent::PLANET
        };
        let own =
            PlacementFrame::Degrees { lons: lons.map(|lon| lon + turn_deg), lats }.own_placement();
        own.expect("a planet's extent spans hundreds of degrees")
    }

    /// The picture laid on another map. On a flat one it has the same centre and width, and keeps its own proportions.
    pub fn laid_on(&self, other: Placement) -> Placement {
        match other.frame {
            PlacementFrame::Flat { .. } => {
                Placement { frame: PlacementFrame::Flat { aspect: self.aspect }, ..other }
                    .with_width_near(other.width_rad)
            }
            PlacementFrame::Degrees { .. } => other,
        }
    }

    /// Where a regional tile places itself: at its own centre, and at its true size on a planet of this radius.
    pub fn own_placement(&self, radius_km: f64) -> Option<Placement> {
        let (own, own_radius_km) = match *self.footprint.as_ref().ok()?.as_ref()? {
            Footprint::Planet(_) => return None,
            Footprint::Region(GeoExtent { lons, lats }) => (
                PlacementFrame::Degrees { lons, lats }.own_placement()?,
                REFERENCE_RADIUS_M / 1000.0,
            ),
            Footprint::Projected { marks_deg, radius_km } => (flat_through(marks_deg)?, radius_km),
        };
        Some(Placement { width_rad: own.width_rad * (own_radius_km / radius_km), ..own })
    }

    /// The tile's [own placement](Self::own_placement), narrowed if it would not fit on the planet.
    pub fn fitting_placement(&self, radius_km: f64) -> Option<Placement> {
        self.own_placement(radius_km).map(|own| own.with_width_near(own.width_rad))
    }

    /// Where the picture at `path` lies on a planet of this radius, or `None` if it covers the whole planet.
    pub fn placement(
        &self,
        path: &Path,
        request: PlacementRequest,
        radius_km: f64,
    ) -> Result<Option<Placement>, ImageError> {
        let usual = match (self.own_placement(radius_km), request.centre, request.width_km) {
            (Some(own), ..) => own,
            (None, Some(centre), Some(width_km)) => {
                Placement::flat(self.aspect, centre, width_km / radius_km)
            }
            (None, None, None) => {
                return match self.footprint.clone()? {
                    None | Some(Footprint::Planet(_)) => Ok(None),
                    Some(_) => Err(ImageError::new(
                        path,
                        "its georeference is not on the planet; place it with --centre and --width",
                    )),
                };
            }
            (None, ..) => {
                let reason = "it does not say where it lies or how wide it is; give both --centre and --width";
                return Err(ImageError::new(path, reason));
            }
        };
        request.applied_to(usual, radius_km).map(Some).map_err(|error| ImageError::new(path, error))
    }
}

/// The flat map that has these longitudes and latitudes at the middles of its left, right, top and bottom edges, and at
/// its centre.
fn flat_through(marks_deg: [[f64; 2]; 5]) -> Option<Placement> {
    let [left, right, top, bottom, centre] = marks_deg.map(|[lon, lat]| LatLon::new(lat, lon).ok());
    let [left, right, top, bottom] = [left?, right?, top?, bottom?].map(LatLon::point);
    let [width_rad, height_rad] =
        [left.distance(right), top.distance(bottom)].map(|chord| 2.0 * libm::asin(chord / 2.0));
    let turn_deg = bearing_rad(centre?.point(), top - bottom).to_degrees();
    let aspect = Some(height_rad / width_rad).filter(|aspect| aspect.is_normal())?;
    Some(Placement { turn_deg, ..Placement::flat(aspect, centre?, width_rad) })
}
