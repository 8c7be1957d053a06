//! Converting four refined cells to the samples that callers read.

use super::crossing::CrossingLanes;
use super::local;
use super::node::CellLanes;
use crate::grid::Level;
use crate::world::base::Crossing;
use crate::world::refine::climate::classes;
use crate::world::refine::lanes::{Lanes, three};
use crate::world::refine::set_cells::SetTerrain;
use crate::world::{CellSample, Ground, Koppen, Terrain};

/// Four cells, classified together.
pub(super) struct SampleLanes<'a> {
    nodes: &'a CellLanes,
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
    pub fn new(nodes: &'a CellLanes, edges: [CrossingLanes; 3], level: Level) -> Self {
        let climate = nodes.climates();
        Self {
            nodes,
            flows_m3s: three(|k| edges[k].flow_m3s),
            levels_m: three(|k| edges[k].level_m),
            terrains: local::terrains(nodes, &climate, level),
            classes: classes(&climate),
            surface_m: nodes.surface_m(),
            temperature_c: climate.mean_c,
            rain_mm: climate.rain_mm,
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> CellSample {
        let (nodes, read) = (self.nodes, |lanes: &Lanes| lanes.as_array()[lane]);
        let set_terrain = SetTerrain::from_code(read(&nodes.set_terrain));
        let ground = Ground {
            terrain: (set_terrain.and_then(|set_terrain| set_terrain.on(nodes.is_wet(lane))))
                .unwrap_or(Terrain::in_lane(self.terrains, lane)),
            elevation_m: read(&nodes.height_m).into(),
            surface_m: read(&self.surface_m).into(),
            temperature_c: read(&self.temperature_c).into(),
            rain_mm: read(&self.rain_mm).into(),
            koppen: Koppen::in_lane(self.classes, lane),
            basin: read(&nodes.basin).to_bits(),
            plate: read(&nodes.plate).to_bits() as u8,
        };
        let crossing = |k: usize| Crossing {
            flow_m3s: read(&self.flows_m3s[k]),
            level_m: read(&self.levels_m[k]),
            offset: 0.0,
        };
        CellSample { point: nodes.points[lane], ground, crossings: three(crossing), margins: None }
    }
}
