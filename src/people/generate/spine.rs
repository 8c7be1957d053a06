//! Adds area features, each with a spine: the gentle arc along its principal axis that its label follows.

use glam::{DVec2, DVec3};

use super::base_map::{BaseMap, cell_id, group_of_cells};
use super::drafts::Drafts;
use crate::grid::{CellId, Level, north_at};
use crate::people::feature::{Feature, PlaceId, Rank, Site};
use crate::people::names::Draft;
use crate::people::stored::FeatureNumber;

/// The ends of a spine are cells of this level.
const END_LEVEL: Level = Level::clamped(11);
/// An area whose length is less than this many times its width gets a horizontal label.
const MIN_ELONGATION: f64 = 1.6;
/// How far a spine's ends may lie off the straight line, as a fraction of half its length.
const MAX_BEND: f64 = 0.25;
/// Only cells within this many of the anchor shape the spine. An ocean's would otherwise wrap round the planet.
const MAX_RADIUS_CELLS: f64 = 60.0;

/// The cell that anchors an area's label: far from the area's edge and near its centroid.
fn anchor(map: &BaseMap, cells: &[usize], depths: &[u16]) -> usize {
    let middle = cells.iter().map(|&cell| map.point(cell)).sum::<DVec3>().normalize_or_zero();
    let cells_per_rad = 1.0 / Level::BASE.spacing_rad();
    let score = |cell: usize| {
        let point = map.point(cell);
        // A name at a pole would be hard to read.
        f64::from(depths[cell].min(200)) * (1.0 - 0.7 * point.y.powi(4))
            - 0.3 * cells_per_rad * point.distance(middle)
    };
    let scored = cells.iter().map(|&cell| (score(cell), cell));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}

/// The ends of an area's spine, from a principal component analysis of the cells near its anchor.
fn ends(map: &BaseMap, cells: &[usize], anchor: usize, depth: u16) -> [CellId; 2] {
    let (origin, spacing) = (map.point(anchor), Level::BASE.spacing_rad());
    let north = north_at(origin);
    let east = north.cross(origin);
    let reach = spacing * (4.0 * f64::from(depth)).clamp(12.0, MAX_RADIUS_CELLS);
    let near =
        cells.iter().map(|&cell| map.point(cell)).filter(|point| point.distance(origin) < reach);
    let offsets: Vec<DVec2> =
        near.map(|point| DVec2::new(point.dot(east), point.dot(north))).collect();
    let mean = |value: &dyn Fn(DVec2) -> f64| {
        offsets.iter().map(|&at| value(at)).sum::<f64>() / offsets.len() as f64
    };
    // The matrix of second moments about the anchor. `major` and `minor` are its eigenvalues.
    let [xx, xy, yy] = [mean(&|at| at.x * at.x), mean(&|at| at.x * at.y), mean(&|at| at.y * at.y)];
    let spread = ((xx - yy).powi(2) / 4.0 + xy * xy).sqrt();
    let [major, minor] = [(xx + yy) / 2.0 + spread, (xx + yy) / 2.0 - spread];
    let is_long = major > MIN_ELONGATION * MIN_ELONGATION * minor + 0.1 * spacing * spacing;
    let axis = if is_long { DVec2::new(xy, major - xx).normalize_or(DVec2::X) } else { DVec2::X };
    let half_length = 1.6 * mean(&|at| at.dot(axis).powi(2)).sqrt() + 0.4 * spacing;
    // The curvature of the least-squares parabola.
    let weight = mean(&|at| at.dot(axis).powi(4)) + 1e-30;
    let bend = mean(&|at| at.dot(axis.perp()) * at.dot(axis).powi(2)) / weight * half_length;
    let off =
        axis.perp() * half_length * if is_long { bend.clamp(-MAX_BEND, MAX_BEND) } else { 0.0 };
    [-half_length, half_length].map(|along| {
        let end = axis * along + off;
        CellId::holding((origin + east * end.x + north * end.y).normalize(), END_LEVEL)
    })
}

/// Adds a feature for each list of cells in `members`, and writes its number to `column` for those cells.
/// `identify` takes the list's index and its anchor cell, and returns the id, the rank and any name pattern.
pub(super) fn add_areas(
    map: &BaseMap,
    members: &[Vec<usize>],
    column: &mut [FeatureNumber],
    drafts: &mut Drafts,
    mut identify: impl FnMut(usize, CellId) -> (PlaceId, Rank, Option<&'static str>),
) {
    let depths = map.depths(&group_of_cells(members, column.len()));
    for (k, cells) in members.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        let anchor = anchor(map, cells, &depths);
        let (id, rank, pattern) = identify(k, cell_id(anchor));
        let spine = Some(ends(map, cells, anchor, depths[anchor]));
        let feature = Feature { spine, ..Feature::new(id, Site::Fixed(cell_id(anchor)), rank) };
        let number = drafts.add(Draft { pattern, ..Draft::new(feature) });
        for &cell in cells {
            column[cell] = number;
        }
    }
}
