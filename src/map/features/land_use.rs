//! Farmland and built-up ground on a flat map.

use rayon::prelude::*;

use super::{GroundRaster, relief_rise_m};
use crate::grid::Level;
use crate::map::Field;
use crate::map::projection::MapFrame;
use crate::people::geometry::{Cap, km};
use crate::people::{Gazetteer, LandUse};
use crate::world::{REFERENCE_RADIUS_M, Terrain};

/// Land use shows only on closer maps than this, where a village's fields are larger than its mark.
const MAX_RAD_PER_MM: f64 = km(0.3);
/// A map of a larger radius shows no land use, since it would have to find too many places.
const MAX_CAP_RAD: f64 = km(120.0);

/// The cover of farmland and of buildings, from 0 to 1. Their edges are at 0.5.
pub(crate) struct LandUseFields {
    pub farmed: Field,
    pub built: Field,
}

impl LandUseFields {
    /// The land use around the places in `cap`, plus the owner's painted farmland. `None` if there is neither.
    pub fn new(
        people: Option<&Gazetteer>,
        frame: MapFrame<'_>,
        cap: Cap,
        raster: &GroundRaster,
    ) -> Option<Self> {
        let generated = people.and_then(|people| Self::of_places(people, frame, cap, raster));
        if raster.nodes.iter().all(|node| node.farmed == 0.0) {
            return generated;
        }
        let mut farmed = raster.field(0.3, |node| node.farmed);
        let Some(generated) = generated else {
            return Some(Self { farmed, built: Field::filled(raster.grid, 0.0) });
        };
        for (painted, other) in farmed.values.iter_mut().zip(&generated.farmed.values) {
            *painted = painted.max(*other);
        }
        Some(Self { farmed, ..generated })
    }

    fn of_places(
        people: &Gazetteer,
        frame: MapFrame<'_>,
        cap: Cap,
        raster: &GroundRaster,
    ) -> Option<Self> {
        if frame.rad_per_mm() > MAX_RAD_PER_MM || cap.radius > MAX_CAP_RAD {
            return None;
        }
        let (grid, level) = (raster.grid, raster.level);
        let place_level =
            if raster.cell_mm > 1.0 { level } else { Level::clamped(level.get() - 1) };
        let footprints: Vec<_> = people
            .footprints(cap, place_level)
            .into_iter()
            .map(|(_, footprint)| footprint)
            .collect();
        let slope_per_uphill = relief_rise_m(people.world(), level)
            / (level.spacing_rad() * REFERENCE_RADIUS_M) as f32;
        // A short run of nodes needs only the few places that reach it.
        let run = |nodes: Vec<usize>| {
            let point = |&node: &usize| frame.point_at(grid.place(node)).unwrap_or(cap.middle);
            let points: Vec<_> = nodes.iter().map(point).collect();
            let run_cap = Cap::around(&points);
            let mut near = footprints.clone();
            near.retain(|place| run_cap.grown(place.reach()).holds(place.middle));
            let used = |(node, point): (usize, _)| {
                let node = &raster.nodes[node];
                let terrain = match () {
                    () if node.rock.max(node.snow) > 0.0 => Terrain::Rock,
                    () if node.marsh > 0.5 => Terrain::Marsh,
                    () if node.sand > 0.5 => Terrain::Desert,
                    () => Terrain::Plains,
                };
                LandUse::at(&near, point, terrain, node.uphill.length() * slope_per_uphill, level)
            };
            nodes.into_iter().zip(points).map(used).collect::<Vec<LandUse>>()
        };
        let used: Vec<LandUse> =
            (0..grid.node_count()).into_par_iter().chunks(64).flat_map_iter(run).collect();
        let field = |value: fn(&LandUse) -> f32| {
            Field::from_fn(grid, |node| value(&used[node])).blurred(0.5)
        };
        Some(Self { farmed: field(|used| used.farmed), built: field(|used| used.built) })
    }
}
