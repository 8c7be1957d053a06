//! Where a georeferenced picture lies on the planet.

use std::fmt;
use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::band_scale::FOOT_M;
use super::geo_keys::*;
use super::geo_projection::GeoProjection;

/// The EPSG code and the length of each unit: millimetre, centimetre, metre, foot, US survey foot,
/// fathom, nautical mile, US survey mile, kilometre, mile and yard.
const LINEAR_UNITS_M: [(u16, f64); 11] = [
    (1025, 0.001),
    (1033, 0.01),
    (METRE, 1.0),
    (9002, FOOT_M),
    (9003, 1200.0 / 3937.0),
    (9014, 6.0 * FOOT_M),
    (9030, 1852.0),
    (9035, 5280.0 * 1200.0 / 3937.0),
    (9036, 1000.0),
    (9093, 5280.0 * FOOT_M),
    (9096, 3.0 * FOOT_M),
];
/// A picture that spans fewer degrees across or down is a regional tile.
const MIN_SPANS_DEG: [f64; 2] = [300.0, 100.0];
const EARTH_RADIUS_M: f64 = 6_378_137.0;
/// A projected tile is taken for a flat map only if its sides are at most this many radii long.
const MAX_FLAT_TILE_RAD: f64 = 0.5;

/// The part of a planet that a georeferenced picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footprint {
    /// The whole planet or nearly, in equal steps of longitude and latitude.
    Planet(GeoExtent),
    /// A region, in equal steps of longitude and latitude.
    Region(GeoExtent),
    /// A region in a map projection.
    Projected {
        /// The longitudes and latitudes of the middles of its left, right, top and bottom edges, and of its centre.
        marks_deg: [[f64; 2]; 5],
        /// The radius of the planet that it shows.
        radius_km: f64,
    },
}

/// The outer edges of a picture's pixels, in degrees. Either pair may run backward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GeoExtent {
    /// Left and right.
    pub lons: [f64; 2],
    /// Top and bottom.
    pub lats: [f64; 2],
}

impl GeoExtent {
    pub const PLANET: Self = Self { lons: [-180.0, 180.0], lats: [90.0, -90.0] };

    /// The degrees across and down.
    pub fn spans(self) -> [f64; 2] {
        [self.lons, self.lats].map(|[from, to]| (to - from).abs())
    }
}

impl fmt::Display for GeoExtent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |[a, b]: [f64; 2], [below, above]: [char; 2]| {
            let end = |degrees: f64| {
                let side = if degrees < 0.0 { below } else { above };
                format!("{}°{side}", (degrees.abs() * 100.0).round() / 100.0)
            };
            format!("{} to {}", end(a.min(b)), end(a.max(b)))
        };
        write!(f, "{} and {}", span(self.lons, ['W', 'E']), span(self.lats, ['S', 'N']))
    }
}

/// The GeoTIFF keys of a file that hold a single number, as (id, value).
pub(super) struct GeoKeys(Vec<(u16, f64)>);

impl GeoKeys {
    pub fn read(decoder: &mut Decoder<impl Read + Seek>) -> Self {
        let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        let doubles = decoder.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default();
        let entry = |&[key, tag, _, value]: &[u16; 4]| match tag {
            0 => Some((key, value.into())),
            _ if tag == Tag::GeoDoubleParamsTag.to_u16() => {
                Some((key, *doubles.get(usize::from(value))?))
            }
            _ => None,
        };
        Self(directory.as_chunks().0.iter().skip(1).filter_map(entry).collect())
    }

    fn get(&self, key: u16) -> Option<f64> {
        self.0.iter().find(|&&(id, _)| id == key).map(|&(_, value)| value)
    }

    /// The length of the vertical unit in metres, if the keys name one.
    pub fn vertical_unit_m(&self) -> Option<f64> {
        self.get(VERTICAL_UNIT).and_then(unit_length_m)
    }

    fn system(&self) -> CoordinateSystem {
        let (code, model) = (self.get(PROJECTED_SYSTEM), self.get(MODEL_TYPE));
        if model != Some(PROJECTED.into()) && code.is_none() {
            return if model == Some(USER_DEFINED.into()) {
                CoordinateSystem::Custom
            } else {
                CoordinateSystem::Degrees
            };
        }
        let unit_m = match self.get(LINEAR_UNIT) {
            Some(unit) => unit_length_m(unit).or(self.get(LINEAR_UNIT_SIZE)),
            None => Some(1.0),
        };
        let radius_m = self.get(SEMI_MAJOR_AXIS).unwrap_or(EARTH_RADIUS_M);
        let radius = unit_m.map(|unit_m| radius_m / unit_m);
        let is_equirectangular = self.get(PROJECTION_METHOD) == Some(EQUIRECTANGULAR_METHOD.into())
            || code.is_some_and(|code| EQUIRECTANGULAR_SYSTEMS.map(f64::from).contains(&code));
        let number = |key: u16| self.get(key).unwrap_or(0.0);
        let origin_deg = [MIDDLE_LONGITUDES, MIDDLE_LATITUDES]
            .map(|keys| keys.into_iter().find_map(|key| self.get(key)).unwrap_or(0.0));
        match radius {
            Some(radius) if is_equirectangular => CoordinateSystem::Equirectangular {
                radii: [radius * number(STANDARD_PARALLEL).to_radians().cos(), radius],
                false_origin: FALSE_ORIGIN.map(number),
                origin_deg,
            },
            _ => {
                let code = code.filter(|&code| code < USER_DEFINED.into());
                let azimuthal = |unit_m: f64| {
                    let method = self.get(PROJECTION_METHOD)?;
                    AZIMUTHAL_METHODS.map(f64::from).contains(&method).then(|| {
                        GeoProjection::Azimuthal {
                            centre_deg: origin_deg,
                            false_origin_m: FALSE_ORIGIN.map(|key| number(key) * unit_m),
                            radius_m,
                        }
                    })
                };
                let known = unit_m.and_then(|unit_m| {
                    let coded = code.and_then(|code| GeoProjection::with_code(code as u16));
                    Some((coded.or_else(|| azimuthal(unit_m))?, unit_m))
                });
                CoordinateSystem::Projected { code, known }
            }
        }
    }
}

/// The length in metres of the unit with this EPSG code.
fn unit_length_m(code: f64) -> Option<f64> {
    LINEAR_UNITS_M
        .into_iter()
        .find_map(|(unit, metres)| (f64::from(unit) == code).then_some(metres))
}

/// Reads a TIFF's affine transform, laid out as [`Georeference::transform`].
fn transform(decoder: &mut Decoder<impl Read + Seek>) -> Option<[[f64; 3]; 2]> {
    let mut numbers = |tag: Tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    if let [a, b, _, x, c, d, _, y, ..] = numbers(Tag::ModelTransformationTag)[..] {
        return Some([[a, b, x], [c, d, y]]);
    }
    match (&numbers(Tag::ModelTiepointTag)[..], &numbers(Tag::ModelPixelScaleTag)[..]) {
        (&[column, row, _, x, y, ..], &[across, up, ..]) => {
            Some([[across, 0.0, x - column * across], [0.0, -up, y + row * up]])
        }
        _ => None,
    }
}

/// A picture's coordinate reference system.
#[derive(Clone, Copy)]
pub(super) enum CoordinateSystem {
    /// Longitude and latitude, which is also assumed where no system is named.
    Degrees,
    /// A system with no GeoTIFF code, such as Mollweide's. It counts as a projection unless its numbers fit degrees.
    Custom,
    /// Each pair is for x and for y, and lengths are in the unit of the coordinates.
    Equirectangular {
        /// The lengths of a radian of longitude and of latitude.
        radii: [f64; 2],
        /// The coordinates of the place at `origin_deg`.
        false_origin: [f64; 2],
        origin_deg: [f64; 2],
    },
    /// A map projection that is not known to be equirectangular.
    Projected {
        /// The projection's EPSG code.
        code: Option<f64>,
        /// The projection, if it is one that can be inverted, and the length of the coordinates' unit in metres.
        known: Option<(GeoProjection, f64)>,
    },
}

/// Where a picture lies, in its own coordinates.
pub(super) struct Georeference {
    /// The affine transform. For x and then y: the change per column, the change per row, and the top left value.
    pub transform: [[f64; 3]; 2],
    pub system: CoordinateSystem,
    /// The name of the side file that gave the georeference, if the picture itself did not.
    pub side_file: Option<String>,
}

impl Georeference {
    pub fn of_tiff(decoder: &mut Decoder<impl Read + Seek>) -> Option<Self> {
        let (transform, keys) = (transform(decoder)?, GeoKeys::read(decoder));
        let shift = if keys.get(RASTER_TYPE) == Some(PIXEL_IS_POINT.into()) { 0.5 } else { 0.0 };
        let transform =
            transform.map(|[right, down, first]| [right, down, first - shift * (right + down)]);
        Some(Self { transform, system: keys.system(), side_file: None })
    }

    /// The footprint of a picture of this size, or the reason why the picture cannot place itself.
    pub fn footprint(&self, [width, height]: [u32; 2]) -> Result<Footprint, String> {
        let [[across, x_skew, left], [y_skew, down, top]] = self.transform;
        let xs = [left, left + across * f64::from(width)];
        let ys = [top, top + down * f64::from(height)];
        let source =
            self.side_file.as_ref().map_or_else(String::new, |name| format!("by {name}, "));
        let covers = format!("x {:.0} to {:.0} and y {:.0} to {:.0}", xs[0], xs[1], ys[1], ys[0]);
        let unwarped = |cause: &str| {
            format!(
                "{source}{cause}; if it shows the whole planet, `gdalwarp -t_srs EPSG:4326 -dstalpha IN out.tif` puts it in latitude and longitude; if it shows a region, place it with --centre and --width"
            )
        };
        if x_skew != 0.0 || y_skew != 0.0 {
            return Err(unwarped("its georeference is rotated"));
        }
        let extent = match self.system {
            CoordinateSystem::Degrees | CoordinateSystem::Custom => {
                GeoExtent { lons: xs, lats: ys }
            }
            CoordinateSystem::Equirectangular { radii, false_origin, origin_deg } => {
                let degrees = |axis: usize, value: f64| {
                    origin_deg[axis] + ((value - false_origin[axis]) / radii[axis]).to_degrees()
                };
                GeoExtent { lons: xs.map(|x| degrees(0, x)), lats: ys.map(|y| degrees(1, y)) }
            }
            CoordinateSystem::Projected { code, known } => {
                let tile = known.and_then(|(projection, unit_m)| {
                    projected_tile(projection, [xs, ys].map(|ends| ends.map(|end| end * unit_m)))
                });
                let code = code.map_or_else(String::new, |code| format!(" (EPSG:{code})"));
                return tile.ok_or_else(|| {
                    unwarped(&format!("it is in a map projection{code}, and covers {covers}"))
                });
            }
        };
        // Longitudes may be off by a whole turn, and the edges may overshoot the planet by a few degrees.
        let is_in_degrees = extent.lons.iter().all(|lon| lon.abs() < 541.0)
            && extent.lats.iter().all(|lat| lat.abs() < 96.0)
            && extent.spans()[0] < 372.0;
        if !is_in_degrees && matches!(self.system, CoordinateSystem::Custom) {
            return Err(unwarped(&format!("it is in a map projection, and covers {covers}")));
        }
        if !is_in_degrees {
            return Err(format!(
                "{source}it covers {covers}, which are not degrees; if it is an equirectangular map of the whole planet, `gdal_translate -a_srs EPSG:4326 -a_ullr -180 90 180 -90 IN out.tif` says so"
            ));
        }
        let is_regional = (0..2).any(|axis| extent.spans()[axis] < MIN_SPANS_DEG[axis]);
        Ok(if is_regional { Footprint::Region(extent) } else { Footprint::Planet(extent) })
    }
}

/// The footprint of a tile with these edges in metres, unless it is too large to count as flat, or is mirrored.
fn projected_tile(projection: GeoProjection, [xs, ys]: [[f64; 2]; 2]) -> Option<Footprint> {
    let [x, y] = [xs, ys].map(|[from, to]| from.midpoint(to));
    let metres_per_rad = projection.radius_m() * projection.scale_at(y);
    let sides_rad = [xs[1] - xs[0], ys[0] - ys[1]].map(|metres| metres / metres_per_rad);
    let marks_m = [[xs[0], y], [xs[1], y], [x, ys[0]], [x, ys[1]], [x, y]];
    sides_rad.iter().all(|side| (0.0..=MAX_FLAT_TILE_RAD).contains(side)).then(|| {
        Footprint::Projected {
            marks_deg: marks_m.map(|mark| projection.lon_lat(mark)),
            radius_km: projection.radius_m() / 1000.0,
        }
    })
}
