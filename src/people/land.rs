//! The properties of the ground that decide where people settle and build roads, cached by chunk.

use std::sync::Arc;

use glam::DVec3;

use super::chunk::Chunk;
use super::geometry::Edge;
use crate::grid::{Around, CellId, LatticePos, LatticeRect, Level, Patch};
use crate::value::cache::Cache;
use crate::value::curves::curve;
use crate::world::{CellSample, Crossing, Ground, REFERENCE_RADIUS_M, Terrain, World};

/// The capacity of the land cache, which comes to about 25 MB.
const MAX_CHUNKS: usize = 1500;
/// From this level on, a chunk seldom holds more than one place.
const FIRST_SPARSE_LEVEL: Level = Level::clamped(13);
/// The gradient that counts as steep, for levels 7 to 16. Coarse levels smooth slopes away, so theirs is lower.
const HARD_SLOPES: [f32; 10] = [0.006, 0.009, 0.014, 0.021, 0.03, 0.042, 0.056, 0.072, 0.087, 0.1];

/// The ground of one cell, as it matters for settlements and roads.
#[derive(Clone, Copy)]
pub(crate) struct Land {
    pub point: DVec3,
    /// The height of the ground or of the water's surface.
    pub height_m: f32,
    pub terrain: Terrain,
    /// The river flow across the edge to each neighbour. Positive if the water has this cell on its left.
    pub flows_m3s: [f32; 6],
    /// Where the river or the shore lies on the edge to each neighbour, in 256ths of it; 0 if there is neither.
    pub water_at: [u8; 6],
    /// The gradient as a multiple of [`hard_slope`]: 0 is level and 1 is steep.
    pub steepness: f32,
    /// The mean rise from the neighbours to this cell, as a multiple of [`hard_rise_m`]. Negative in a valley.
    pub prominence: f32,
    /// How well the climate and the rivers suit crops, from 0 to 1.
    pub fertility: f32,
    /// A bit for each side that faces the sea.
    sea_bits: u8,
    /// How many neighbours are sea.
    pub sea_sides: u8,
    /// How many neighbours are water of any kind.
    pub wet_sides: u8,
}

pub(crate) fn is_sea(terrain: Terrain) -> bool {
    terrain.is_water() && !matches!(terrain, Terrain::Lake | Terrain::River)
}

pub(crate) fn is_wooded(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Forest | Terrain::Rainforest | Terrain::Taiga | Terrain::Woods)
}

pub(crate) fn hard_slope(level: Level) -> f32 {
    HARD_SLOPES[usize::from(level.get().saturating_sub(7))]
}

/// The height difference between adjacent cells of a level that counts as steep.
pub(crate) fn hard_rise_m(level: Level) -> f32 {
    hard_slope(level) * (level.spacing_rad() * REFERENCE_RADIUS_M) as f32
}

fn fertility(ground: &Ground, river_m3s: f32) -> f32 {
    /// Keyed by the mean temperature in °C.
    const WARMTH: [(f64, f64); 7] =
        [(-3.0, 0.0), (3.0, 0.16), (6.0, 0.6), (9.0, 1.0), (21.0, 1.0), (26.0, 0.85), (34.0, 0.35)];
    /// Keyed by rainfall as a multiple of the wettest steppe's.
    const MOISTURE: [(f64, f64); 4] = [(0.35, 0.0), (0.8, 0.16), (1.15, 0.55), (1.6, 1.0)];
    /// Keyed by the river's flow in m³/s.
    const IRRIGATION: [(f64, f64); 4] = [(20.0, 0.0), (200.0, 0.3), (1000.0, 0.6), (4000.0, 0.9)];
    /// Keyed by the elevation in metres.
    const THIN_AIR: [(f64, f64); 4] = [(500.0, 1.0), (1500.0, 0.55), (2800.0, 0.2), (3800.0, 0.0)];
    let rain = curve(&MOISTURE, ground.rain_mm / (20.0 * ground.temperature_c.max(2.0) + 160.0));
    let river = curve(&IRRIGATION, river_m3s.into());
    // Heavy rain all year leaches the soil, and a short summer ripens little.
    let soil = match ground.koppen.code().as_bytes() {
        [b'E', ..] => 0.0,
        [b'A', b'f'] => 0.18,
        [b'A', b'm'] => 0.26 + 0.3 * river,
        [b'A', _] => 0.36 + 0.6 * river,
        [_, _, b'c' | b'd'] => 0.3,
        _ => 1.0,
    };
    let warmth = curve(&WARMTH, ground.temperature_c);
    (warmth * rain.max(river) * soil * curve(&THIN_AIR, ground.elevation_m)) as f32
}

impl Land {
    fn new(
        point: DVec3,
        ground: &Ground,
        around: Around<(Terrain, f32, Crossing)>,
        per_rise_m: f32,
    ) -> Self {
        let height_m = ground.surface_m as f32;
        let count = |is: fn(Terrain) -> bool| {
            around.iter().filter(|(terrain, ..)| is(*terrain)).count() as u8
        };
        let rises = || around.iter().map(|(_, other_m, _)| (height_m - *other_m) * per_rise_m);
        let flows_m3s =
            std::array::from_fn(|side| around.get(side).map_or(0.0, |other| other.2.flow_m3s));
        let water_at = around.padded().map(|(terrain, _, water)| match () {
            () if water.flow_m3s != 0.0 => (127.5 + 255.0 * water.offset).max(1.0) as u8,
            () if is_sea(terrain) => 127,
            () => 0,
        });
        let mut land = Self {
            point,
            height_m,
            terrain: ground.terrain,
            flows_m3s,
            water_at,
            steepness: (rises().map(|rise| rise * rise).sum::<f32>() / 3.0).sqrt(),
            prominence: rises().sum::<f32>() / 6.0,
            fertility: 0.0,
            sea_bits: around
                .iter()
                .rev()
                .fold(0, |bits, other| bits << 1 | u8::from(is_sea(other.0))),
            sea_sides: count(is_sea),
            wet_sides: count(Terrain::is_water),
        };
        if !land.is_wet() {
            land.fertility = fertility(ground, land.river_m3s());
        }
        land
    }

    pub fn is_wet(&self) -> bool {
        self.terrain.is_water()
    }

    pub fn is_sea_at(&self, side: usize) -> bool {
        self.sea_bits >> side & 1 == 1
    }

    /// The largest river flow on any side of the cell.
    pub fn river_m3s(&self) -> f32 {
        self.flows_m3s.iter().fold(0.0, |max, flow| flow.abs().max(max))
    }

    pub fn is_wooded(&self) -> bool {
        is_wooded(self.terrain)
    }

    pub fn is_frozen(&self) -> bool {
        matches!(self.terrain, Terrain::IceCap | Terrain::Snow | Terrain::SnowyPeaks)
    }

    /// Suitability for farming, from 0 to 1: fertility, reduced for slopes and marsh.
    pub fn farming(&self) -> f32 {
        let drained = if self.terrain == Terrain::Marsh { 0.5 } else { 1.0 };
        self.fertility * drained / (1.0 + 0.3 * self.steepness * self.steepness)
    }
}

/// A cache of the [`Land`] of one world's cells, on levels 7 to 16.
pub(crate) struct LandCache {
    pub world: Arc<World>,
    chunks: Cache<Chunk, Vec<Land>>,
}

impl LandCache {
    pub fn new(world: Arc<World>) -> Self {
        Self { world, chunks: Cache::new(MAX_CHUNKS) }
    }

    /// The land of each of a chunk's cells, in the order of [`Chunk::cells`].
    pub fn of_chunk(&self, chunk: Chunk) -> Arc<Vec<Land>> {
        self.chunks.get_or_make(chunk, || read(&self.world, chunk.rect()))
    }

    pub fn at(&self, cell: CellId) -> Land {
        let (chunk, index) = (Chunk::holding(cell), Chunk::index_of(cell));
        self.chunks
            .read_recent(chunk, |lands| lands[index])
            .unwrap_or_else(|| self.of_chunk(chunk)[index])
    }

    /// A reader of the land of a cell and its neighbours. On a fine level it refines only those cells, unless their
    /// chunk is cached already.
    pub fn around(&self, middle: CellId) -> impl Fn(CellId) -> Land {
        let rect = LatticeRect::of_cell(middle).grown();
        let is_alone = middle.level() >= FIRST_SPARSE_LEVEL
            && self.chunks.get(Chunk::holding(middle)).is_none();
        let lands = is_alone.then(|| Patch::from_rows(rect, read(&self.world, rect)));
        move |cell| {
            let read = lands.as_ref().and_then(|lands| lands.get(cell.lattice_pos()));
            read.copied().unwrap_or_else(|| self.at(cell))
        }
    }

    pub fn flow_m3s(&self, edge: Edge) -> f32 {
        self.at(edge.cell).flows_m3s[usize::from(edge.side)]
    }

    /// The height at a point, interpolated between the three nearest cell centres of `level`.
    pub fn height_m(&self, point: DVec3, level: Level) -> f64 {
        let corners = CellId::weights_at(point, level).into_iter();
        corners.map(|(cell, weight)| f64::from(self.at(cell).height_m) * weight).sum()
    }
}

/// Returns the land of each cell of a rectangle, row by row.
pub(crate) fn read(world: &World, rect: LatticeRect) -> Vec<Land> {
    let (ringed, per_rise_m) = (world.ringed_samples(rect), 1.0 / hard_rise_m(rect.level));
    let neighbour = |(other, water): (&CellSample, Crossing)| {
        (other.ground.terrain, other.ground.surface_m as f32, water)
    };
    let land = |pos: LatticePos| {
        let (cell, sample) = (pos.cell(rect.level), ringed.samples.at(pos.x, pos.y));
        let around = match pos.is_on_seam(rect.level.side()) {
            false => Around::from_fn(6, |side| neighbour(ringed.beside(pos, side))),
            true => Around::from_fn(cell.neighbours().len(), |side| {
                neighbour(ringed.beside_seam(cell, side))
            }),
        };
        Land::new(sample.point, &sample.ground, around, per_rise_m)
    };
    rect.positions().map(land).collect()
}
