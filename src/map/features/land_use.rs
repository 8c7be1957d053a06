//! Farmland and built-up ground on a flat map.

use rayon::prelude::*;

use super::{GroundRaster, relief_rise_m};
use crate::grid::Level;
use crate::map::Field;
use crate::map::projection::MapFrame;
use crate::people::geometry::{Cap, km};
use crate::people::{Gazetteer, LandUse};
use crate::world::{REFERENCE_RADIUS_M, Terrain};

/// They show once a millimetre is less than this, and a village's fields are larger than its mark.
const FARTHEST_SCALE: f64 = km(0.3);
/// A larger map would have to find too many places.
const WIDEST_CAP: f64 = km(120.0);

/// Each is from 0 to 1, with its edge at a half.
pub(crate) struct LandUseFields {
    pub farmed: Field,
    pub built: Field,
}

impl LandUseFields {
    /// Those of the people's places in a cap, and the fields that the owner has painted. It is `None` if there are neither.
    pub fn new(
        people: Option<&Gazetteer>,
        frame: MapFrame<'_>,
        cap: Cap,
        raster: &GroundRaster,
    ) -> Option<Self> {
        let made = people.and_then(|people| Self::of_places(people, frame, cap, raster));
        if raster.nodes.iter().all(|node| node.farmed == 0.0) {
            return made;
        }
        let mut farmed = raster.field(0.3, |node| node.farmed);
        let Some(made) = made else {
            return Some(Self { farmed, built: Field::filled(raster.grid, 0.0) });
        };
        for (own, other) in farmed.values.iter_mut().zip(&made.farmed.values) {
            *own = own.max(*other);
        }
        Some(Self { farmed, ..made })
    }

    fn of_places(
        people: &Gazetteer,
        frame: MapFrame<'_>,
        cap: Cap,
        raster: &GroundRaster,
    ) -> Option<Self> {
        if frame.rad_per_mm() > FARTHEST_SCALE || cap.radius > WIDEST_CAP {
            return None;
        }
        let (grid, level) = (raster.grid, raster.level);
        let place_level =
            if raster.cell_mm > 1.0 { level } else { Level::clamped(level.get() - 1) };
        let footprints: Vec<_> =
            people.footprints(cap, place_level).into_iter().map(|(_, own)| own).collect();
        let per_uphill = relief_rise_m(people.world(), level)
            / (level.spacing_rad() * REFERENCE_RADIUS_M) as f32;
        // A short run of nodes needs only the few places that reach it.
        let run = |nodes: Vec<usize>| {
            let points: Vec<_> = nodes
                .iter()
                .map(|&node| frame.point_at(grid.place(node)).unwrap_or(cap.middle))
                .collect();
            let own = Cap::around(&points);
            let near: Vec<_> = footprints
                .iter()
                .copied()
                .filter(|place| own.grown(place.reach()).holds(place.middle))
                .collect();
            let used = |(node, point): (usize, _)| {
                let node = &raster.nodes[node];
                let terrain = match () {
                    () if node.rock.max(node.snow) > 0.0 => Terrain::Rock,
                    () if node.marsh > 0.5 => Terrain::Marsh,
                    () if node.sand > 0.5 => Terrain::Desert,
                    () => Terrain::Plains,
                };
                LandUse::at(&near, point, terrain, node.uphill.length() * per_uphill, level)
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
