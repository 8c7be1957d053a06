use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::projection::{
    Azimuthal, MapFrame, Net, Projection, ProjectionKind, Unfolded, WorldProjection,
};
use super::{Field, NodeGrid, polyline};
use crate::grid::{CellId, LatLon, Level, Region, RegionExtent};
use crate::hex::Hex;
use crate::world::Seed;

/// The winding number of `rings` around `place`. Clockwise is positive.
pub(crate) fn winding(rings: &[Vec<DVec2>], place: DVec2) -> i32 {
    let crossing = |ends: &[DVec2]| {
        let side = (ends[1] - ends[0]).perp_dot(place - ends[0]);
        i32::from(ends[0].y <= place.y && ends[1].y > place.y && side > 0.0)
            - i32::from(ends[1].y <= place.y && ends[0].y > place.y && side < 0.0)
    };
    rings.iter().flat_map(|ring| ring.windows(2)).map(crossing).sum()
}

#[test]
fn nested_outlines_have_the_areas_of_their_circles_with_alternating_signs() {
    let grid = NodeGrid::over([DVec2::splat(-50.0), DVec2::splat(50.0)], 0.3, 0);
    let field = Field::from_fn(grid, |node| {
        -(grid.place(node).length() * PI / 10.0).sin() as f32
            * f32::from(grid.place(node).length() < 45.0)
    });
    let mut areas: Vec<f64> =
        field.outlines(1e-6, 0.1).iter().map(|ring| polyline::signed_area(ring)).collect();
    areas.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
    assert_eq!(areas.len(), 4);
    for (area, radius) in areas.into_iter().zip([40.0_f64, -30.0, 20.0, -10.0]) {
        assert!((area / (PI * radius * radius.abs()) - 1.0).abs() < 0.005, "{area}");
    }
}

#[test]
fn outlines_of_noise_close_and_enclose_exactly_the_nodes_above_the_threshold() {
    let grid = NodeGrid::over([DVec2::ZERO, DVec2::new(14.0, 11.0)], 0.25, 0);
    for seed in 0..20 {
        let sign =
            |node: usize| if Seed::from(seed).mix(node as u64).unit() < 0.5 { -1.0 } else { 1.0 };
        let field = Field::from_fn(grid, sign);
        let rings = field.outlines(0.0, 0.0);
        assert!(rings.iter().all(|ring| ring.len() > 3 && ring.first() == ring.last()));
        let is_inner = |place: DVec2| place.min_element() > 0.1 && place.x < 13.9 && place.y < 10.9;
        for node in (0..grid.node_count()).filter(|&node| is_inner(grid.place(node))) {
            assert_eq!(winding(&rings, grid.place(node) + 1e-4), i32::from(sign(node) > 0.0));
        }
    }
}

#[test]
fn the_wall_projections_agree_with_proj() {
    // From `gdaltransform`, with `+proj=eqearth` and `+proj=robin` on a sphere.
    for (kind, lat, lon, x, y) in [
        (ProjectionKind::EqualEarth, 50.0, 100.0, 1.24035, 0.94154),
        (ProjectionKind::EqualEarth, -82.5, -170.0, -1.5507, -1.3008),
        (ProjectionKind::EqualEarth, 12.0, 30.0, 0.44639, 0.24217),
        (ProjectionKind::Robinson, 50.0, 100.0, 1.28559, 0.83518),
        (ProjectionKind::Robinson, 12.0, 30.0, 0.44151, 0.20122),
        (ProjectionKind::Equirectangular, 45.0, -90.0, -1.571, 0.785),
    ] {
        let place = WorldProjection::new(kind, 0.0, &[])
            .place_of(LatLon::new(lat, lon).unwrap().point())
            .unwrap();
        assert!(place.distance(DVec2::new(x, -y)) < 5e-4, "{kind:?} {place}");
    }
}

fn region(middle: &str, extent: RegionExtent) -> Region {
    Region::new(middle.parse().unwrap(), extent).unwrap()
}

#[test]
fn every_projection_round_trips_and_its_outline_encloses_what_it_shows() {
    let mut projections: Vec<Box<dyn Projection>> = vec![Box::new(Net::new())];
    for kind in
        [ProjectionKind::EqualEarth, ProjectionKind::Robinson, ProjectionKind::Equirectangular]
    {
        projections.push(Box::new(WorldProjection::new(kind, 150.0, &[])));
        let crop = [DVec3::new(0.6, 0.8, 0.0), DVec3::Z];
        projections.push(Box::new(WorldProjection::new(kind, 0.0, &crop)));
    }
    for middle in ["L5-C-12-20", "L12-B-2-3000", "L16-G-65535-400"] {
        for area in [RegionExtent::Rings(4), RegionExtent::Hexes([9, 6])]
            .map(|extent| region(middle, extent))
        {
            projections.push(Box::new(Unfolded::new(area, &area.members(), true)));
        }
    }
    for area in ["L9-N", "L3-A-0-1"].map(|middle| region(middle, RegionExtent::Rings(4))) {
        projections.push(Box::new(Azimuthal::new(area.middle(), &area.members())));
    }
    for (k, projection) in projections.iter().enumerate() {
        let [low, high] = polyline::bounds(projection.outline().iter().flatten());
        let (mut shown, mut disputed) = (0, 0);
        for hash in (0..2000).map(|n| Seed::from(n).mix(1)) {
            let [x, y, ..] = hash.signed_units();
            let place = low.midpoint(high) + DVec2::new(x, y) * 0.55 * (high - low);
            disputed +=
                i32::from(projection.shows(place) != (winding(projection.outline(), place) == 1));
            if projection.shows(place) {
                let back = projection.place_of(projection.point_at(place).unwrap()).unwrap();
                assert!(back.distance(place) < 1e-4 * (high - low).x, "{k}: {place} {back}");
                shown += 1;
            }
        }
        assert!(shown > 600 && disputed < 6, "{k}: {shown} {disputed}");
    }
}

#[test]
fn on_a_regular_sheet_each_cell_is_at_the_centre_of_its_hex() {
    let area = region("L12-B-2-3000", RegionExtent::Hexes([12, 9]));
    let map = Unfolded::new(area, &area.members(), true);
    for walker in area.members().iter().filter_map(|member| member.walker) {
        let centre = Unfolded::centre(Hex::new(walker.place[0], walker.place[1]));
        assert!(map.place_of(walker.cell.point()).unwrap().distance(centre) < 1e-6);
        let off_centre = map.point_at(centre + 0.28).unwrap();
        assert_eq!(CellId::holding(off_centre, Level::clamped(12)), walker.cell);
    }
}

#[test]
fn a_line_over_the_date_line_runs_to_one_edge_and_goes_on_from_the_other() {
    let projection = WorldProjection::new(ProjectionKind::Equirectangular, 0.0, &[]);
    let frame = MapFrame { projection: &projection, origin: DVec2::ZERO, scale: 180.0 / PI };
    let lines =
        frame.lines([160.0, 175.0, -170.0].map(|lon| LatLon::new(0.0, lon).unwrap().point()));
    let ends: Vec<[f64; 2]> =
        lines.iter().map(|line| [line[0], line[line.len() - 1]].map(|end| end.x.round())).collect();
    assert_eq!(ends, [[160.0, 180.0], [-180.0, -170.0]]);
}

#[test]
fn dashes_keep_their_length_around_a_bend() {
    let line = [(0.0, 0.0), (4.5, 0.0), (4.5, 7.0)].map(DVec2::from);
    let lengths: Vec<f64> =
        polyline::dashed(&line, &[2.0, 1.0]).iter().map(|dash| polyline::length(dash)).collect();
    assert_eq!(lengths.len(), 4);
    assert!(lengths.iter().all(|length| (length - 2.0).abs() < 1e-9), "{lengths:?}");
}
