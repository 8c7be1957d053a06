//! Which tiles are on the GPU, and the workers that make the missing ones.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytemuck::cast_slice;
use glam::IVec2;

use super::atlas::TileAtlas;
use super::ground_texels::{self, ExactCoverTexel, GroundTexel, HeightTexel};
use super::hex_texels::{self, HexTexel};
use super::land_use_texels::{self, LandUseTexel};
use super::loaded::{LoadedTiles, TileListing};
use super::queue::{BoxedJob, WorkQueue};
use super::source::{GroundKey, PaintKey};
use super::{TileData, TileSource, VisibleCells};
use crate::grid::Tile;
use crate::render::lod::MAX_DETAILED_PIXELS;
use crate::render::{Gpu, ShaderResource};

/// The ground atlas has at least this many slots. A tilted view needs some tiles of each level, however small it is.
const MIN_SLOTS: usize = 90;
/// The ground atlas gets one more slot for this many pixels of the view.
const PIXELS_PER_SLOT: usize = 3000;
/// How long a tile takes to fade in over its parent.
const FADE_IN_S: f64 = 0.25;
/// How long a moving view's frame may spend on copying tiles to the GPU.
const MOVING_UPLOAD_TIME: Duration = Duration::from_micros(700);
/// The index of the land use texture among the ground atlas's layers.
const LAND_USE_LAYER: usize = 2;

/// The tiles that a view needs, in the order in which to make them. Each comes after its parent.
#[derive(Default)]
pub(in crate::render) struct WantedTiles {
    pub ground: Vec<Tile>,
    /// The tiles whose hexes must be painted. All of them are in `ground` too.
    pub hexes: Vec<Tile>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TileJob {
    Refine(GroundKey, Tile),
    PaintHexes(PaintKey, Tile),
    PaintLandUse(GroundKey, u64, Tile),
}

enum TileResult {
    Ground {
        list: Arc<LoadedTiles>,
        data: TileData,
        ground: Vec<GroundTexel>,
        exact_cover: Vec<ExactCoverTexel>,
        heights: Vec<HeightTexel>,
        land_use: PaintedLandUse,
    },
    LandUse(PaintedLandUse),
    Hexes {
        owners: PaintOwners,
        texels: Vec<HexTexel>,
    },
}

#[derive(Default)]
struct PaintedLandUse {
    /// The [`TileSource::land_use_key`] that the texels were painted for.
    key: Option<u64>,
    texels: Vec<LandUseTexel>,
}

impl PaintedLandUse {
    fn new(data: &TileData, source: &TileSource) -> Self {
        let people = source.farmers().filter(|_| land_use_texels::may_have_any(data.tile));
        let texels =
            people.and_then(|people| land_use_texels::paint(data, people)).unwrap_or_default();
        Self { key: source.land_use_key(), texels }
    }
}

struct GroundEntry {
    land_use_key: Option<u64>,
    /// Whether the tile's slot of the land use texture is valid.
    has_land_use: bool,
    listing: TileListing,
    /// When the tile arrived, or `None` if it does not fade in.
    since_s: Option<f64>,
}

/// Keeps the allocations whose addresses are in a [`PaintKey`] alive, so that those addresses are not reused.
type PaintOwners = (Arc<LoadedTiles>, Option<std::sync::Weak<VisibleCells>>);

/// A tile on the GPU.
#[derive(Clone, Copy)]
pub(in crate::render) struct ResidentTile {
    pub tile: Tile,
    /// The tile's first texel in the atlas.
    pub atlas_origin: IVec2,
    pub has_land_use: bool,
    since_s: Option<f64>,
}

impl ResidentTile {
    /// How far the tile has faded in over its parent, from 0 to 1.
    pub fn fade_in(&self, time_s: Option<f64>) -> f64 {
        let fraction =
            |(now_s, since_s): (f64, f64)| ((now_s - since_s) / FADE_IN_S).clamp(0.0, 1.0);
        time_s.zip(self.since_s).map_or(1.0, fraction)
    }
}

pub(in crate::render) struct TileCache {
    ground: TileAtlas<GroundKey, GroundEntry, 4>,
    hexes: TileAtlas<PaintKey, PaintOwners, 1>,
    workers: WorkQueue<TileJob, TileResult>,
    /// A clock for eviction, which counts the calls of [`keep`](Self::keep).
    now: u64,
    /// Increases whenever the textures are replaced by larger ones.
    pub generation: u32,
    /// When the last tile arrived that fades in.
    newest_s: Option<f64>,
}

impl TileCache {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::TextureFormat::{Rg32Uint, Rgba8Unorm, Rgba32Uint};
        Self {
            ground: TileAtlas::new(
                gpu,
                [
                    ("ground", Rgba32Uint),
                    ("heights", Rg32Uint),
                    ("land use", Rgba8Unorm),
                    ("exact cover", Rgba8Unorm),
                ],
            ),
            hexes: TileAtlas::new(gpu, [("hexes", Rgba32Uint)]),
            workers: WorkQueue::new(),
            now: 0,
            generation: 0,
            newest_s: None,
        }
    }

    /// The textures of the ground, its heights, its land use, its exact cover and the hexes.
    pub fn resources(&self) -> impl Iterator<Item = ShaderResource> {
        self.ground.resources().into_iter().chain(self.hexes.resources())
    }

    pub fn is_fading(&self, time_s: Option<f64>) -> bool {
        time_s.zip(self.newest_s).is_some_and(|(now_s, since_s)| now_s - since_s < FADE_IN_S)
    }

    #[cfg(test)]
    pub fn slots(&self) -> usize {
        self.ground.slots()
    }

    /// Makes room for a view, and for `retained` tiles of another world that is still on screen. If the adapter has
    /// too little room, the finest tiles are removed from `wanted`.
    pub fn reserve(&mut self, gpu: &Gpu, pixels: f64, wanted: &mut WantedTiles, retained: usize) {
        let by_size = MIN_SLOTS + pixels.min(MAX_DETAILED_PIXELS) as usize / PIXELS_PER_SLOT;
        // The ground gets an eighth to spare. The hexes get double, for the cross-fade between two looks.
        let grown = self.ground.reserve(gpu, by_size.max(wanted.ground.len() * 9 / 8 + retained))
            | self.hexes.reserve(gpu, 2 * wanted.hexes.len());
        self.generation += u32::from(grown);
        if wanted.ground.len() > self.ground.slots() {
            wanted.ground.truncate(self.ground.slots());
            wanted.hexes.retain(|tile| wanted.ground.contains(tile));
        }
    }

    /// Uploads finished tiles. While the view moves, it uploads only a few and leaves the rest to later frames.
    pub fn receive(&mut self, gpu: &Gpu, time_s: Option<f64>, moving: bool) {
        let started = Instant::now();
        let has_time = || !moving || started.elapsed() < MOVING_UPLOAD_TIME;
        while has_time() && self.receive_one(gpu, time_s, false) {}
    }

    /// Waits for every tile that has been asked for.
    pub fn wait(&mut self, gpu: &Gpu) {
        self.start_work(false);
        while self.receive_one(gpu, None, true) {}
    }

    /// Starts idle workers on the [requested](Self::request) tiles.
    pub fn start_work(&self, is_moving: bool) {
        self.workers.wake(is_moving);
    }

    /// Calls `notify` once all requested tiles are finished.
    pub fn when_idle(&self, notify: impl FnOnce() + Send + 'static) {
        self.workers.when_idle(notify);
    }

    /// Uploads one finished tile, which fades in from `since_s`. Returns false if there was none.
    fn receive_one(&mut self, gpu: &Gpu, since_s: Option<f64>, wait: bool) -> bool {
        let Some(done) = self.workers.take(wait) else { return false };
        match done {
            (
                TileJob::Refine(key, tile),
                TileResult::Ground { list, data, ground, exact_cover, heights, land_use },
            ) => {
                let (land_use_key, has_land_use) = (land_use.key, !land_use.texels.is_empty());
                let entry = GroundEntry {
                    listing: list.add(Arc::new(data)),
                    since_s,
                    land_use_key,
                    has_land_use,
                };
                let layers = [
                    cast_slice(&ground),
                    cast_slice(&heights),
                    cast_slice(&land_use.texels),
                    cast_slice(&exact_cover),
                ];
                self.ground.insert(gpu, (key, tile), entry, layers, self.now);
                self.newest_s = since_s;
            }
            (TileJob::PaintLandUse(key, _, tile), TileResult::LandUse(land_use)) => {
                let bytes = cast_slice(&land_use.texels);
                if let Some(entry) = self.ground.rewrite(gpu, (key, tile), LAND_USE_LAYER, bytes) {
                    (entry.land_use_key, entry.has_land_use) =
                        (land_use.key, !land_use.texels.is_empty());
                }
            }
            (TileJob::PaintHexes(key, tile), TileResult::Hexes { owners, texels }) => {
                self.hexes.insert(gpu, (key, tile), owners, [cast_slice(&texels)], self.now);
            }
            _ => unreachable!("each job makes its own kind"),
        }
        true
    }

    /// Makes these tiles the last to be evicted. Returns the numbers of ground tiles and hex tiles that are missing.
    pub fn keep(&mut self, source: &TileSource, wanted: &WantedTiles) -> [usize; 2] {
        self.now += 1;
        let (ground_key, paint_key) = (source.ground_key(), source.paint_key());
        let ground = wanted.ground.iter().filter(|&&tile| {
            !self.ground.keep((ground_key, tile), self.now) || self.has_stale_land_use(source, tile)
        });
        let ground = ground.count();
        let hexes =
            wanted.hexes.iter().filter(|&&tile| !self.hexes.keep((paint_key, tile), self.now));
        [ground, hexes.count()]
    }

    fn has_stale_land_use(&self, source: &TileSource, tile: Tile) -> bool {
        let is_stale = |key: u64| {
            self.ground
                .get((source.ground_key(), tile))
                .is_some_and(|entry| entry.value.land_use_key != Some(key))
        };
        land_use_texels::may_have_any(tile) && source.land_use_key().is_some_and(is_stale)
    }

    /// Queues the wanted tiles that are missing, in place of all jobs that have not started.
    pub fn request(&self, source: &TileSource, wanted: &WantedTiles) {
        let (ground_key, key) = (source.ground_key(), source.paint_key());
        let paint = |&tile: &Tile| {
            let data = Arc::clone(&self.ground.get((ground_key, tile))?.value.listing.data);
            let source = source.clone();
            let work: BoxedJob<TileResult> = Box::new(move || TileResult::Hexes {
                texels: hex_texels::paint(&data, source.colouring(), |cell| source.hides(cell)),
                owners: (source.loaded, source.visible.as_ref().map(Arc::downgrade)),
            });
            Some((TileJob::PaintHexes(key, tile), work))
        };
        let refine = |&tile: &Tile| {
            let source = source.clone();
            let work: BoxedJob<TileResult> = Box::new(move || {
                let (data, ground, exact_cover) = ground_texels::refine(&source.world, tile);
                let (heights, land_use) =
                    (ground_texels::heights(&data), PaintedLandUse::new(&data, &source));
                TileResult::Ground {
                    list: source.loaded,
                    data,
                    ground,
                    exact_cover,
                    heights,
                    land_use,
                }
            });
            (TileJob::Refine(ground_key, tile), work)
        };
        let paint_land_use = |&tile: &Tile| {
            let data = Arc::clone(&self.ground.get((ground_key, tile))?.value.listing.data);
            let (job, source) =
                (TileJob::PaintLandUse(ground_key, source.land_use_key()?, tile), source.clone());
            let work: BoxedJob<TileResult> =
                Box::new(move || TileResult::LandUse(PaintedLandUse::new(&data, &source)));
            Some((job, work))
        };
        let stale = wanted.ground.iter().filter(|&&tile| self.has_stale_land_use(source, tile));
        let unpainted = wanted.hexes.iter().filter(|&&tile| self.hexes.get((key, tile)).is_none());
        let missing =
            wanted.ground.iter().filter(|&&tile| self.ground.get((ground_key, tile)).is_none());
        let jobs = unpainted.filter_map(paint).chain(missing.map(refine));
        self.workers.replace(jobs.chain(stale.filter_map(paint_land_use)).collect());
    }

    /// The tile's ground, or that of the nearest ancestor that stands in for it.
    pub fn ground_for(&self, source: &TileSource, tile: Tile) -> Option<ResidentTile> {
        tile.lineage().find_map(|tile| {
            let entry = self.ground.get((source.ground_key(), tile))?;
            let has_land_use = entry.value.has_land_use && source.farmers().is_some();
            let (atlas_origin, since_s) = (entry.origin(), entry.value.since_s);
            Some(ResidentTile { tile, atlas_origin, has_land_use, since_s })
        })
    }

    /// The tile or its nearest ancestor whose hexes are painted, and its first texel in the hex atlas.
    pub fn hexes_for(&self, source: &TileSource, tile: Tile) -> Option<(Tile, IVec2)> {
        let key = source.paint_key();
        tile.lineage().find_map(|tile| Some((tile, self.hexes.get((key, tile))?.origin())))
    }

    /// The cell that a texel of the hexes holds.
    #[cfg(test)]
    pub fn cell_at(&self, texel: [u32; 2]) -> crate::grid::CellId {
        let ((_, tile), [x, y]) = self.hexes.key_at(texel);
        let rect = tile.rect();
        let [x, y] = [rect.low[0] + x as i32, rect.low[1] + y as i32];
        assert!(x <= rect.high[0] && y <= rect.high[1], "a texel outside {tile:?} was drawn");
        crate::grid::LatticePos { diamond: tile.diamond, x, y }.cell(tile.level)
    }
}
