//! Latitude and longitude.

use std::fmt;
use std::str::FromStr;

use glam::DVec3;
use wide::f64x2;

use crate::ValueError;
use crate::value::within;

/// A place on the sphere, in degrees north and east.
///
/// ```
/// use hexorb::grid::LatLon;
///
/// assert_eq!("33.9S, 151.2E".parse(), LatLon::new(-33.9, 151.2));
/// assert!(LatLon::new(91.0, 0.0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatLon {
    lat_deg: f64,
    lon_deg: f64,
}

impl LatLon {
    /// The place at a latitude and longitude. A longitude beyond ±180° wraps round.
    ///
    /// # Errors
    /// If the latitude is outside ±90°, the longitude is outside ±360°, or either is NaN.
    #[inline]
    pub fn new(lat_deg: f64, lon_deg: f64) -> Result<Self, ValueError> {
        let lat_deg = within("latitude", lat_deg, -90.0, 90.0)?;
        let lon_deg = within("longitude", lon_deg, -360.0, 360.0)?;
        let wrap = if lon_deg.abs() > 180.0 { 360.0_f64.copysign(lon_deg) } else { 0.0 };
        Ok(Self { lat_deg, lon_deg: lon_deg - wrap })
    }

    /// The place that lies in a direction from the planet's centre.
    ///
    /// # Errors
    /// If the vector is zero or not finite.
    pub fn from_xyz(xyz: [f64; 3]) -> Result<Self, ValueError> {
        let vector = DVec3::from(xyz);
        (vector / vector.abs().max_element()).try_normalize().map(Self::of).ok_or_else(|| {
            ValueError::new("direction", vector, "use a finite vector that is not zero")
        })
    }

    pub(crate) fn of(point: DVec3) -> Self {
        let from_axis = libm::hypot(point.x, point.z);
        let lon = if from_axis == 0.0 { 0.0 } else { libm::atan2(point.x, point.z) };
        // Adding zero turns -0 into 0.
        Self {
            lat_deg: libm::atan2(point.y, from_axis).to_degrees() + 0.0,
            lon_deg: lon.to_degrees() + 0.0,
        }
    }

    /// Degrees north, from -90 to 90.
    pub fn lat_deg(self) -> f64 {
        self.lat_deg
    }

    /// Degrees east, from -180 to 180.
    pub fn lon_deg(self) -> f64 {
        self.lon_deg
    }

    /// The place as a point on the unit sphere.
    pub fn xyz(self) -> [f64; 3] {
        self.point().into()
    }

    #[inline]
    pub(crate) fn point(self) -> DVec3 {
        let (sin_lat, cos_lat) = libm::sincos(self.lat_deg.to_radians());
        let (sin_lon, cos_lon) = libm::sincos(self.lon_deg.to_radians());
        DVec3::new(cos_lat * sin_lon, sin_lat, cos_lat * cos_lon)
    }

    /// A branch-free SIMD version of [`point`](Self::point), whose last bits may differ.
    #[inline]
    pub(super) fn rough_point(self) -> DVec3 {
        let (sines, cosines) =
            f64x2::from_array([self.lat_deg, self.lon_deg]).to_radians().sin_cos();
        let ([sin_lat, sin_lon], [cos_lat, cos_lon]) = (sines.to_array(), cosines.to_array());
        DVec3::new(cos_lat * sin_lon, sin_lat, cos_lat * cos_lon)
    }
}

/// Formats as `33.90°S, 151.20°E`, with the formatter's precision if it has one.
impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        let north = if self.lat_deg < 0.0 { 'S' } else { 'N' };
        let east = if self.lon_deg < 0.0 { 'W' } else { 'E' };
        write!(f, "{:.digits$}°{north}, {:.digits$}°{east}", self.lat_deg.abs(), self.lon_deg.abs())
    }
}

impl FromStr for LatLon {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let degrees = text.split_once(',').and_then(|(lat, lon)| {
            Some((parse_degrees(lat, ['N', 'S'])?, parse_degrees(lon, ['E', 'W'])?))
        });
        let remedy = "use LAT,LON in degrees, as in -33.9,151.2 or 33.9S,151.2E";
        let (lat_deg, lon_deg) = degrees.ok_or_else(|| ValueError::new("place", text, remedy))?;
        Self::new(lat_deg, lon_deg)
    }
}

/// An angle with whole turns removed, so that it lies from -180° up to 180°.
pub(crate) fn wrapped_deg(angle_deg: f64) -> f64 {
    (angle_deg + 180.0).rem_euclid(360.0) - 180.0
}

/// Reads a signed number, or an unsigned one with the letter of its hemisphere.
pub(crate) fn parse_degrees(text: &str, [positive, negative]: [char; 2]) -> Option<f64> {
    let text = text.trim().to_uppercase().replace('−', "-").replace('°', "");
    if let Ok(degrees) = text.trim().parse() {
        return Some(degrees);
    }
    [(positive, 1.0), (negative, -1.0)].into_iter().find_map(|(letter, sign)| {
        let number = text.strip_suffix(letter).or_else(|| text.strip_prefix(letter))?;
        let degrees: f64 = number.trim().parse().ok()?;
        degrees.is_sign_positive().then_some(sign * degrees)
    })
}
