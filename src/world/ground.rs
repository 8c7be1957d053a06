//! What a world says about one cell.

use glam::DVec3;

use super::crossing::{Crossing, Crossings};
use super::lanes::{Lanes, three};
use super::node::Nodes;
use super::paint::Painted;
use super::{Koppen, Terrain, koppen, local};
use crate::grid::Level;

/// The ground and the climate of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// What covers it.
    pub terrain: Terrain,
    /// The height above sea level; under water, that of the bed.
    pub elevation_m: f64,
    /// The height of whatever is on top: the ground, a lake or the sea.
    pub surface_m: f64,
    /// The year's mean temperature.
    pub temperature_c: f64,
    /// The year's rain and snow.
    pub rain_mm: f64,
    /// The climate's class.
    pub koppen: Koppen,
    /// The base cell in which its water ends.
    pub(crate) basin: u32,
    pub(crate) plate: u8,
}

/// A site in a patch: its cell's centre and ground, and the water over its edges along the first three
/// of the lattice's steps. An edge that leaves the patch holds nothing of use.
#[derive(Clone, Copy)]
pub(crate) struct CellSample {
    pub point: DVec3,
    pub ground: Ground,
    pub crossings: [Crossing; 3],
}

/// Four cells, classified together.
pub(super) struct SampleLanes<'a> {
    nodes: &'a Nodes,
    flows_m3s: [Lanes; 3],
    levels_m: [Lanes; 3],
    terrains: Lanes,
    classes: Lanes,
    surface_m: Lanes,
    temperature_c: Lanes,
    rain_mm: Lanes,
}

impl<'a> SampleLanes<'a> {
    #[inline(always)]
    pub fn new(nodes: &'a Nodes, edges: [Crossings; 3], level: Level) -> Self {
        let climate = nodes.climates();
        Self {
            nodes,
            flows_m3s: three(|k| edges[k].flow_m3s),
            levels_m: three(|k| edges[k].level_m),
            terrains: local::terrains(nodes, &climate, level),
            classes: koppen::classes(&climate),
            surface_m: nodes.surface_m(),
            temperature_c: climate.mean_c,
            rain_mm: climate.rain_mm,
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> CellSample {
        let (nodes, own) = (self.nodes, |lanes: &Lanes| lanes.as_array()[lane]);
        let painted = Painted::from_code(own(&nodes.painted));
        let ground = Ground {
            terrain: (painted.and_then(|painted| painted.on(nodes.is_wet(lane))))
                .unwrap_or(Terrain::in_lane(self.terrains, lane)),
            elevation_m: own(&nodes.height_m).into(),
            surface_m: own(&self.surface_m).into(),
            temperature_c: own(&self.temperature_c).into(),
            rain_mm: own(&self.rain_mm).into(),
            koppen: Koppen::in_lane(self.classes, lane),
            basin: own(&nodes.basin).to_bits(),
            plate: own(&nodes.plate).to_bits() as u8,
        };
        let crossing = |k: usize| Crossing {
            flow_m3s: own(&self.flows_m3s[k]),
            level_m: own(&self.levels_m[k]),
        };
        CellSample { point: nodes.points[lane], ground, crossings: three(crossing) }
    }
}
