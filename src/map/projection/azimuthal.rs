//! The azimuthal equidistant projection of a region. The unit is the mean spacing of the level's cells.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;

use super::Projection;
use crate::grid::{CellId, HexWalker, RegionCell, north_at};
use crate::map::polyline;

/// Cells this near to the antipode are left out, since they would wrap around the map's rim.
const ANTIPODE_MARGIN_CELLS: f64 = 1.2;

pub(crate) struct Azimuthal {
    middle: CellId,
    centre: DVec3,
    /// The directions on the sphere of the map's right and down.
    axes: [DVec3; 2],
    unit_rad: f64,
    cells: FxHashSet<CellId>,
    outline: Vec<Vec<DVec2>>,
}

impl Azimuthal {
    pub fn new(middle: CellId, members: &[RegionCell]) -> Self {
        let (centre, unit_rad) = (middle.point(), middle.level().spacing_rad());
        let north = DVec2::from_angle(HexWalker::start(middle).north_rad());
        let (east, south) = (north_at(centre).cross(centre), -north_at(centre));
        let axes = [east * north.x - south * north.y, east * north.y + south * north.x];
        let mut map = Self {
            middle,
            centre,
            axes,
            unit_rad,
            cells: FxHashSet::default(),
            outline: Vec::new(),
        };
        let shown = Vec::from_iter(
            members.iter().map(|member| member.cell).filter(|&cell| map.can_show(cell)),
        );
        map.cells.extend(&shown);
        let mut rim = Vec::new();
        for cell in shown {
            let neighbours = cell.neighbours();
            for (k, _) in neighbours.iter().enumerate().filter(|(_, other)| !map.has(**other)) {
                let corners = cell.corner_points();
                rim.push([(k + 1) % corners.len(), k].map(|k| map.project(corners[k])).to_vec());
            }
        }
        map.outline = polyline::joined(rim);
        map
    }

    /// Whether a cell is far enough from the antipode to be drawn.
    pub fn can_show(&self, cell: CellId) -> bool {
        cell.point().angle_between(-self.centre) >= ANTIPODE_MARGIN_CELLS * self.unit_rad
    }

    pub fn has(&self, cell: CellId) -> bool {
        self.cells.contains(&cell)
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        let direction = DVec2::from(self.axes.map(|axis| axis.dot(point))).normalize_or_zero();
        direction * 2.0 * (point.distance(self.centre) / 2.0).min(1.0).asin() / self.unit_rad
    }
}

impl Projection for Azimuthal {
    fn point_at(&self, place: DVec2) -> Option<DVec3> {
        let (direction, angle) = (place.normalize_or_zero(), place.length() * self.unit_rad);
        let along = self.axes[0] * direction.x + self.axes[1] * direction.y;
        (angle < PI).then(|| self.centre * angle.cos() + along * angle.sin())
    }

    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        Some(self.project(point))
    }

    fn shows(&self, place: DVec2) -> bool {
        self.point_at(place)
            .is_some_and(|point| self.has(CellId::holding(point, self.middle.level())))
    }

    fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    fn unit_rad(&self) -> f64 {
        self.unit_rad
    }
}
