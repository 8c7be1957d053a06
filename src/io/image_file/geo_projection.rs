//! The map projections in which a regional elevation file can place itself.
//!
//! The formulas are for a sphere. They only have to find the centre of a tile to within a small part of a base cell.

use std::f64::consts::FRAC_PI_2;

/// The radius of the sphere on which distances along a meridian are about those of the WGS 84 ellipsoid.
const MERIDIAN_RADIUS_M: f64 = 6_367_449.0;
/// The difference between a latitude and that sphere's is this many radians times the sine of twice the latitude.
const FLATTENING_RAD: f64 = 0.002_518_8;
const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
/// The scale on the central meridian of a UTM zone.
const UTM_SCALE: f64 = 0.9996;

#[derive(Clone, Copy)]
pub(super) enum GeoProjection {
    Utm {
        zone: u8,
        is_south: bool,
    },
    WebMercator,
    /// Any azimuthal projection, about a longitude and a latitude in degrees. They differ little near that centre.
    Azimuthal {
        centre_deg: [f64; 2],
        false_origin_m: [f64; 2],
        radius_m: f64,
    },
}

impl GeoProjection {
    /// The projection with an EPSG code, if it is known.
    pub fn with_code(code: u16) -> Option<Self> {
        let zone = (code % 100) as u8;
        Some(match code {
            // The zones on WGS 84, ETRS89 and NAD83.
            32_601..=32_660 | 25_828..=25_838 | 26_901..=26_923 => {
                Self::Utm { zone, is_south: false }
            }
            32_701..=32_760 => Self::Utm { zone, is_south: true },
            3857 => Self::WebMercator,
            // The equal-area projection of Europe.
            3035 => Self::Azimuthal {
                centre_deg: [10.0, 52.0],
                false_origin_m: [4_321_000.0, 3_210_000.0],
                radius_m: EQUATOR_RADIUS_M,
            },
            _ => return None,
        })
    }

    /// The radius of the planet that the projection is of.
    pub fn radius_m(self) -> f64 {
        if let Self::Azimuthal { radius_m, .. } = self { radius_m } else { EQUATOR_RADIUS_M }
    }

    /// About how many of the projection's metres make one on the ground, at a northing in metres.
    pub fn scale_at(self, y: f64) -> f64 {
        if let Self::WebMercator = self { libm::cosh(y / EQUATOR_RADIUS_M) } else { 1.0 }
    }

    /// The longitude and the latitude, in degrees, of a position in metres.
    pub fn lon_lat(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (origin_deg, east_rad, lat_rad) = match self {
            Self::Utm { zone, is_south } => {
                let east = (x - 500_000.0) / (UTM_SCALE * EQUATOR_RADIUS_M);
                let north =
                    (y - if is_south { 1e7 } else { 0.0 }) / (UTM_SCALE * MERIDIAN_RADIUS_M);
                let (sin, cos) = libm::sincos(north + FLATTENING_RAD * libm::sin(2.0 * north));
                let meridian_deg = 6.0 * f64::from(zone) - 183.0;
                (
                    meridian_deg,
                    libm::atan2(libm::sinh(east), cos),
                    libm::asin(sin / libm::cosh(east)),
                )
            }
            Self::WebMercator => {
                let lat_rad = 2.0 * libm::atan(libm::exp(y / EQUATOR_RADIUS_M)) - FRAC_PI_2;
                (0.0, x / EQUATOR_RADIUS_M, lat_rad)
            }
            Self::Azimuthal { centre_deg, false_origin_m, radius_m } => {
                let (east, north) = (x - false_origin_m[0], y - false_origin_m[1]);
                let (sin, cos) = libm::sincos(libm::hypot(east, north) / radius_m);
                let (to_east, to_north) = libm::sincos(libm::atan2(east, north));
                let (sin_lat, cos_lat) = libm::sincos(centre_deg[1].to_radians());
                let east_rad = libm::atan2(sin * to_east, cos * cos_lat - sin * to_north * sin_lat);
                (centre_deg[0], east_rad, libm::asin(cos * sin_lat + sin * to_north * cos_lat))
            }
        };
        [origin_deg + east_rad.to_degrees(), lat_rad.to_degrees()]
    }
}
