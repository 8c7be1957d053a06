//! A wall map of the planet or of a part of it, on one sheet.

use glam::DVec3;

use super::graticule;
use super::paint::paint;
use super::spec::{MapSource, MapSpec};
use crate::grid::{LatLon, Level};
use crate::map::projection::{Projection, ProjectionKind, WorldProjection};
use crate::map::sheet::PrintedMap;
use crate::map::theme::detail::Detail;
use crate::map::{NodeGrid, polyline};
use crate::people::geometry::Cap;

/// What a wall map shows.
#[derive(Default)]
pub(crate) struct WallArea {
    pub middle_lon_deg: f64,
    /// The map is cropped to these points, if there are any.
    pub points: Vec<DVec3>,
    pub title: Option<String>,
}

impl WallArea {
    /// An area centred on the meridian opposite the widest gap between the points' longitudes.
    pub fn around(points: Vec<DVec3>, title: Option<String>) -> Self {
        let mut lons: Vec<f64> = points.iter().map(|&point| LatLon::of(point).lon_deg()).collect();
        lons.sort_by(f64::total_cmp);
        lons.extend(lons.first().map(|first| first + 360.0));
        let gap = lons.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        let middle_lon_deg = gap.map_or(0.0, |gap| gap[0].midpoint(gap[1]) - 180.0);
        Self { middle_lon_deg, points, title }
    }
}

pub(crate) fn wall<'a>(
    source: MapSource<'a>,
    kind: ProjectionKind,
    area: WallArea,
    level: Level,
) -> PrintedMap<'a> {
    let projection = WorldProjection::new(kind, area.middle_lon_deg, &area.points);
    let extent = polyline::bounds(projection.outline().iter().flatten());
    let grid = NodeGrid::over(extent, (extent[1] - extent[0]).max_element() / 60.0, 0);
    let points: Vec<DVec3> =
        (0..grid.node_count()).filter_map(|node| projection.point_at(grid.place(node))).collect();
    // An uncropped map, or a crop whose cap is very wide, takes its features from the whole planet.
    let cap = Some(Cap::around(&points))
        .filter(|cap| !area.points.is_empty() && cap.radius < 1.4)
        .unwrap_or(Cap::PLANET);
    let lat_deg =
        projection.lat_deg_at(extent[0].y.midpoint(extent[1].y)).round().clamp(-85.0, 85.0);
    let unit_rad =
        1.0_f64.to_radians() * lat_deg.to_radians().cos() / projection.place_at(lat_deg, 1.0).x;
    let title =
        area.title.or_else(|| area.points.is_empty().then(|| "The whole planet".to_owned()));
    let spec = MapSpec {
        source: source.with_default_detail(Detail::Full),
        level,
        cap,
        hexes: None,
        title,
    };
    let (radius_km, style) = (source.world.settings().radius_km(), spec.style());
    PrintedMap {
        subtitle: format!(
            "{} projection  ·  a planet of radius {}",
            kind.title(),
            source.unit.both_lengths(radius_km)
        ),
        extent,
        hex_size: None,
        leftmost_hex: None,
        unit_km: unit_rad * radius_km,
        small_print: vec![match lat_deg {
            0.0 => "the scale is true along the equator".to_owned(),
            ..0.0 => format!("the scale is true along the parallel of {}°S", -lat_deg),
            _ => format!("the scale is true along the parallel of {lat_deg}°N"),
        }],
        north_rad: None,
        locator: None,
        paint: Box::new(move |canvas, placement| {
            paint(canvas, &spec, &projection, placement, &|canvas, frame, labels| {
                graticule::draw(canvas, &projection, frame, style, placement.pen, labels);
            })
        }),
    }
}
