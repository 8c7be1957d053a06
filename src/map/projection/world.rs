//! The pseudocylindrical projections of wall maps. Their parallels are straight and evenly divided, so one table
//! of the parallels' heights and lengths gives both directions. The unit is the planet's radius.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3};

use super::Projection;
use crate::grid::LatLon;
use crate::map::polyline;
use crate::value::choices;

/// The rows of the table, from the equator to the pole.
const ROWS: usize = 900;
/// The margin around a cropped area, as a fraction of its longer side.
const CROP_MARGIN: f64 = 0.07;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum ProjectionKind {
        /// Areas are true
        EqualEarth = "equal-earth",
        /// A compromise between true areas and true shapes
        Robinson = "robinson",
        /// Latitude and longitude make squares
        Equirectangular = "equirectangular",
        /// An icosahedron, to cut out and fold into a globe
        Net = "net",
    }
}

impl ProjectionKind {
    pub fn title(self) -> &'static str {
        ["Equal Earth", "Robinson", "Equirectangular", "Fold-up globe"][self as usize]
    }
}

/// Robinson's table: the length and the height of the parallels at every 5°, as fractions of the greatest.
#[rustfmt::skip]
const ROBINSON: [[f64; 2]; 19] = [
    [1.0, 0.0], [0.9986, 0.062], [0.9954, 0.124], [0.99, 0.186], [0.9822, 0.248], [0.973, 0.31],
    [0.96, 0.372], [0.9427, 0.434], [0.9216, 0.4958], [0.8962, 0.5571], [0.8679, 0.6176],
    [0.835, 0.6769], [0.7986, 0.7346], [0.7597, 0.7903], [0.7186, 0.8435], [0.6732, 0.8936],
    [0.6213, 0.9394], [0.5722, 0.9761], [0.5322, 1.0],
];

/// A northern parallel's length for each radian of longitude, and its height.
fn parallel(kind: ProjectionKind, lat_rad: f64) -> DVec2 {
    match kind {
        // Šavrič, Patterson and Jenny, 2018.
        ProjectionKind::EqualEarth => {
            let terms = [(1, 1.340_264), (3, -0.081_106), (7, 0.000_893), (9, 0.003_796)];
            let half_root_3 = 0.75_f64.sqrt();
            let angle = (half_root_3 * lat_rad.sin()).asin();
            let height = terms.iter().map(|&(power, factor)| factor * angle.powi(power)).sum();
            let term_slope =
                |&(power, factor): &(i32, f64)| factor * f64::from(power) * angle.powi(power - 1);
            let slope: f64 = terms.iter().map(term_slope).sum();
            DVec2::new(angle.cos() / (half_root_3 * slope), height)
        }
        // The cubic through the four nearest rows, times Robinson's scale factors for x and y.
        ProjectionKind::Robinson => {
            let row = lat_rad.to_degrees() / 5.0;
            let first = (row as usize).clamp(1, ROBINSON.len() - 3) - 1;
            let weight = |k: usize| -> f64 {
                let others = (first..first + 4).filter(|&other| other != k);
                others.map(|other| (row - other as f64) / (k as f64 - other as f64)).product()
            };
            (first..first + 4).map(|k| DVec2::from(ROBINSON[k]) * weight(k)).sum::<DVec2>()
                * DVec2::new(0.8487, 1.3523)
        }
        ProjectionKind::Equirectangular | ProjectionKind::Net => DVec2::new(1.0, lat_rad),
    }
}

pub(crate) struct WorldProjection {
    table: Vec<DVec2>,
    middle_lon_rad: f64,
    bounds: [DVec2; 2],
    outline: Vec<Vec<DVec2>>,
}

impl WorldProjection {
    /// A map centred on a meridian, and cropped to the points of `area` if there are any.
    pub fn new(kind: ProjectionKind, middle_lon_deg: f64, area: &[DVec3]) -> Self {
        let table: Vec<DVec2> =
            (0..=ROWS).map(|row| parallel(kind, FRAC_PI_2 * row as f64 / ROWS as f64)).collect();
        let corner = DVec2::new(PI * table[0].x, table[ROWS].y);
        let middle_lon_rad = middle_lon_deg.to_radians();
        let mut map =
            Self { table, middle_lon_rad, bounds: [-corner, corner], outline: Vec::new() };
        if !area.is_empty() {
            let places: Vec<DVec2> = area.iter().filter_map(|&point| map.place_of(point)).collect();
            let [low, high] = polyline::bounds(&places);
            let margin = CROP_MARGIN * (high - low).max_element();
            map.bounds = [(low - margin).max(-corner), (high + margin).min(corner)];
        }
        let [low, high] = map.bounds;
        let edge = |side: f64| {
            let heights = (0..=360).map(move |k| low.y + (high.y - low.y) * f64::from(k) / 360.0);
            let x = |y: f64| (side * PI * map.parallel_at(y).1).clamp(low.x, high.x);
            heights.map(|y| DVec2::new(x(y), y)).collect::<Vec<DVec2>>()
        };
        let mut ring: Vec<DVec2> =
            edge(1.0).into_iter().chain(edge(-1.0).into_iter().rev()).collect();
        ring.push(ring[0]);
        map.outline = vec![ring];
        map
    }

    /// The latitude at a height on the map, and that parallel's length for each radian.
    fn parallel_at(&self, y: f64) -> (f64, f64) {
        let next = self.table.partition_point(|row| row.y < y.abs()).clamp(1, ROWS);
        let (low, high) = (self.table[next - 1], self.table[next]);
        let fraction = ((y.abs() - low.y) / (high.y - low.y)).min(1.0);
        let lat_rad = FRAC_PI_2 * ((next - 1) as f64 + fraction) / ROWS as f64;
        (lat_rad.copysign(-y), low.lerp(high, fraction).x)
    }

    pub fn lat_deg_at(&self, y: f64) -> f64 {
        self.parallel_at(y).0.to_degrees()
    }

    /// Projects a latitude and a longitude. The longitude is measured from the central meridian.
    pub fn place_at(&self, lat_deg: f64, lon_deg: f64) -> DVec2 {
        let row = lat_deg.abs() / 90.0 * ROWS as f64;
        let first = (row as usize).min(ROWS - 1);
        let parallel = self.table[first].lerp(self.table[first + 1], row - first as f64);
        DVec2::new(lon_deg.to_radians() * parallel.x, parallel.y.copysign(-lat_deg))
    }

    /// A longitude's difference from the central meridian, from -180° to 180°.
    pub fn off_middle_deg(&self, lon_deg: f64) -> f64 {
        ((lon_deg.to_radians() - self.middle_lon_rad + PI).rem_euclid(TAU) - PI).to_degrees()
    }
}

impl Projection for WorldProjection {
    fn point_at(&self, place: DVec2) -> Option<DVec3> {
        let (lat_rad, length) = self.parallel_at(place.y);
        let [lat, lon] = [lat_rad, self.middle_lon_rad + place.x / length].map(DVec2::from_angle);
        (place.x.abs() < (PI + 0.2) * length)
            .then(|| DVec3::new(lat.x * lon.y, lat.y, lat.x * lon.x))
    }

    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        let place = LatLon::of(point);
        Some(self.place_at(place.lat_deg(), self.off_middle_deg(place.lon_deg())))
    }

    fn shows(&self, place: DVec2) -> bool {
        place.cmpge(self.bounds[0]).all()
            && place.cmple(self.bounds[1]).all()
            && place.x.abs() <= PI * self.parallel_at(place.y).1
    }

    fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    fn unit_rad(&self) -> f64 {
        1.0
    }
}
