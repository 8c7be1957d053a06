//! A cache of what travel needs to know about each cell: its ground and its generated roads.

use std::sync::Arc;

use glam::DVec3;

use super::block_map::BlockMap;
use crate::grid::{CellId, Level};
use crate::people::chunk::Chunk;
use crate::people::land;
use crate::people::land::Land;
use crate::people::local::{RoadNode, Travel};
use crate::people::{Gazetteer, RoadKind};
use crate::world::{Reader, Terrain, World};

/// The cache is emptied when it exceeds this many blocks, which take about 35 MB.
const MAX_CACHED_BLOCKS: usize = 2400;
/// Until this many blocks of ground have been read, roads are looked up cell by cell, which generates the
/// fewest. After that they are copied a block at a time, since the people's caches cannot hold a large search's
/// frontier.
const MAX_BLOCKS_WITH_LAZY_ROADS: usize = 500;

#[derive(Clone, Copy)]
pub(super) struct CellGround {
    pub point: DVec3,
    pub terrain: Terrain,
    /// The height of the ground, or of the water's surface.
    pub height_m: f32,
    /// The river flow along each side, ignoring its direction.
    pub flows_m3s: [f32; 6],
}

/// The generated road that leaves a cell by each side.
type RoadsBySide = [Option<RoadKind>; 6];

/// The cached ground and roads of one level.
pub(super) struct GroundCache<'a> {
    world: &'a World,
    people: Option<&'a Gazetteer>,
    /// Reads the levels coarser than the base level, which have no chunks of land.
    reader: Reader<'a>,
    ground: BlockMap<Option<CellGround>>,
    roads: BlockMap<Option<RoadsBySide>>,
    blocks_read: usize,
}

impl<'a> GroundCache<'a> {
    pub fn new(world: &'a World, people: Option<&'a Gazetteer>) -> Self {
        let (ground, roads) = (BlockMap::new(), BlockMap::new());
        Self { world, people, reader: world.reader(), ground, roads, blocks_read: 0 }
    }

    #[inline]
    pub fn at(&mut self, cell: CellId) -> CellGround {
        match *self.ground.entry(cell) {
            Some(ground) => ground,
            None => self.read(cell),
        }
    }

    fn read(&mut self, cell: CellId) -> CellGround {
        if self.ground.block_count() > MAX_CACHED_BLOCKS {
            (self.ground, self.roads) = (BlockMap::new(), BlockMap::new());
        }
        if cell.level() < Level::BASE {
            let ground = self.read_coarse(cell);
            return *self.ground.entry(cell).insert(ground);
        }
        let chunk = Chunk::holding(cell);
        // Generating roads reads the same chunks, so the people's cache saves refining them twice.
        let lands: Arc<Vec<Land>> = match self.people {
            Some(people) => people.lands().of_chunk(chunk),
            None => Arc::new(land::read(self.world, chunk)),
        };
        let ground_of = |land: &Land| CellGround {
            point: land.point,
            terrain: land.terrain,
            height_m: land.height_m,
            flows_m3s: land.flows_m3s.map(f32::abs),
        };
        for (member, land) in chunk.cells().zip(lands.iter()) {
            *self.ground.entry(member) = Some(ground_of(land));
        }
        self.blocks_read += 1;
        ground_of(&lands[Chunk::index_of(cell)])
    }

    fn read_coarse(&mut self, cell: CellId) -> CellGround {
        let (sample, sides) = (*self.reader.sample(cell), cell.neighbours().len());
        let flow_m3s = |side: usize| match side < sides {
            true => self.reader.crossing(cell, side).flow_m3s.abs(),
            false => 0.0,
        };
        CellGround {
            point: sample.point,
            terrain: sample.ground.terrain,
            height_m: sample.ground.surface_m as f32,
            flows_m3s: std::array::from_fn(flow_m3s),
        }
    }

    /// The generated road that leaves a cell by a side, unless it leads only to a hidden site. The cell must be
    /// on the base level or a finer one.
    #[inline]
    pub fn road(&mut self, cell: CellId, side: usize) -> Option<RoadKind> {
        match *self.roads.entry(cell) {
            Some(roads) => roads[side],
            None => self.read_roads(self.people?, cell)[side],
        }
    }

    fn read_roads(&mut self, people: &Gazetteer, cell: CellId) -> RoadsBySide {
        let in_use = |node: RoadNode| -> RoadsBySide {
            node.links.map(|link| Some(link.filter(|link| !people.is_hidden_road(link))?.kind))
        };
        if self.blocks_read <= MAX_BLOCKS_WITH_LAZY_ROADS {
            let roads = people.generated.network_at(Travel::Land, cell).map_or([None; 6], in_use);
            return *self.roads.entry(cell).insert(roads);
        }
        let chunk = Chunk::holding(cell);
        for member in chunk.cells() {
            *self.roads.entry(member) = Some([None; 6]);
        }
        for (member, node) in people.generated.network(Travel::Land, chunk, |_| true) {
            *self.roads.entry(member) = Some(in_use(node));
        }
        self.roads.entry(cell).unwrap_or_default()
    }
}
