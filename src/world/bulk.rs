//! Reading the ground of a whole level or region at once, in parallel.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{CellSample, Ground, Koppen, Terrain, World};
use crate::ValueError;
use crate::grid::{CellId, CellSet, LatticeRect, Level, Tile, Tiling, TilingChunk};

/// The finest level that can be read whole. Its arrays take 755 MB.
const MAX_WHOLE_LEVEL: Level = Level::clamped(11);
/// Columns of a band that are refined at once. Each thread needs about 300 bytes a cell for refining.
const PART_COLUMNS: i32 = 256;

/// The fields of [`Ground`] for a set of cells, each in the order of [`CellSet::cells`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroundArrays {
    /// The terrain of each cell.
    pub terrain: Vec<Terrain>,
    /// The height above sea level; under water, that of the bed.
    pub elevation_m: Vec<f32>,
    /// The height of the top surface: the ground, a lake or the sea.
    pub surface_m: Vec<f32>,
    /// The mean annual temperature.
    pub temperature_c: Vec<f32>,
    /// The annual precipitation.
    pub rain_mm: Vec<f32>,
    /// The Köppen climate class.
    pub koppen: Vec<Koppen>,
}

impl GroundArrays {
    fn with_capacity(cells: usize) -> Self {
        Self {
            terrain: Vec::with_capacity(cells),
            elevation_m: Vec::with_capacity(cells),
            surface_m: Vec::with_capacity(cells),
            temperature_c: Vec::with_capacity(cells),
            rain_mm: Vec::with_capacity(cells),
            koppen: Vec::with_capacity(cells),
        }
    }

    fn push(&mut self, ground: &Ground) {
        self.terrain.push(ground.terrain);
        self.elevation_m.push(ground.elevation_m as f32);
        self.surface_m.push(ground.surface_m as f32);
        self.temperature_c.push(ground.temperature_c as f32);
        self.rain_mm.push(ground.rain_mm as f32);
        self.koppen.push(ground.koppen);
    }

    fn append(&mut self, other: Self) {
        self.terrain.extend(other.terrain);
        self.elevation_m.extend(other.elevation_m);
        self.surface_m.extend(other.surface_m);
        self.temperature_c.extend(other.temperature_c);
        self.rain_mm.extend(other.rain_mm);
        self.koppen.extend(other.koppen);
    }
}

impl World {
    /// Returns the ground of a whole level or a region, computed on all cores. The result takes 18 bytes a cell.
    ///
    /// ```
    /// use hexorb::grid::{CellId, CellSet};
    /// use hexorb::world::{Settings, World};
    ///
    /// let (world, cell) = (World::new(&Settings::default()), "L6-C-9-7".parse::<CellId>()?);
    /// let arrays = world.ground_arrays(&CellSet::planet(cell.level()))?;
    /// assert_eq!(arrays.terrain[cell.index() as usize], world.ground(cell).terrain);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If `cells` is a whole level finer than 11.
    pub fn ground_arrays(&self, cells: &CellSet) -> Result<GroundArrays, ValueError> {
        if cells.cell_count() > MAX_WHOLE_LEVEL.cell_count() {
            let remedy = format!("whole levels go up to {MAX_WHOLE_LEVEL}; ask for a region");
            return Err(ValueError::new("level", cells.level(), remedy));
        }
        let arrays_of = |&chunk: &TilingChunk| {
            let mut arrays = GroundArrays::with_capacity(chunk.cells().len());
            self.each_sample(cells, chunk, |_, sample| arrays.push(&sample.ground));
            arrays
        };
        let mut all = GroundArrays::with_capacity(cells.cell_count() as usize);
        // A few chunks at a time, so that the whole is never held twice.
        for chunks in cells.chunks().chunks(64) {
            for arrays in chunks.par_iter().map(arrays_of).collect::<Vec<_>>() {
                all.append(arrays);
            }
        }
        Ok(all)
    }

    /// Maps the samples of many nearby cells of one level to values, in parallel. The cells are refined a tile
    /// at a time, because the margins of a [`Reader`](super::Reader)'s small blocks would double the work.
    pub(crate) fn map_samples<T: Copy + Default + Send>(
        &self,
        cells: &[CellId],
        value: impl Fn(&CellSample) -> T + Sync,
    ) -> Vec<T> {
        let mut tiles: FxHashMap<LatticeRect, (LatticeRect, Vec<usize>)> = FxHashMap::default();
        for (k, &cell) in cells.iter().enumerate() {
            let cell_rect = LatticeRect::of_cell(cell);
            let side = cell.level().side().min(Tile::SIDE);
            let tile = LatticeRect::block_at(cell.level(), cell.lattice_pos(), side);
            let (rect, members) = tiles.entry(tile).or_insert((cell_rect, Vec::new()));
            *rect = rect.including(cell_rect);
            members.push(k);
        }
        let mut tiles = Vec::from_iter(tiles);
        // Consecutive tiles then share the cached blocks of coarser levels.
        tiles.sort_unstable_by_key(|(tile, _)| (tile.diamond, tile.low));
        let read = |(_, (rect, members)): &(_, (LatticeRect, Vec<usize>))| {
            let samples = self.samples(*rect);
            let places = members.iter().map(|&k| (k, cells[k].lattice_pos()));
            Vec::from_iter(places.map(|(k, pos)| (k, value(samples.at(pos.x, pos.y)))))
        };
        let mut values = vec![T::default(); cells.len()];
        for (k, mapped) in tiles.par_iter().map(read).collect::<Vec<_>>().into_iter().flatten() {
            values[k] = mapped;
        }
        values
    }

    /// Returns the ground of each cell in a chunk of a set.
    pub(crate) fn grounds(&self, cells: &CellSet, chunk: TilingChunk) -> Vec<Ground> {
        let mut grounds = Vec::with_capacity(chunk.cells().len());
        self.each_sample(cells, chunk, |_, sample| grounds.push(sample.ground));
        grounds
    }

    /// Visits the cells in a chunk of a set, in order, each with its sample.
    pub(crate) fn each_sample(
        &self,
        cells: &CellSet,
        chunk: TilingChunk,
        mut visit: impl FnMut(CellId, &CellSample),
    ) {
        let Some(band) = cells.band(chunk) else {
            let mut reader = self.reader_of(cells.cells_in(chunk));
            return cells.cells_in(chunk).for_each(|cell| visit(cell, reader.sample(cell)));
        };
        let rect = band.rect();
        let part = |x: i32| {
            let high = [(x + PART_COLUMNS).min(rect.high[0]), rect.high[1]];
            self.samples(LatticeRect { low: [x, rect.low[1]], high, ..rect })
        };
        let starts = rect.low[0]..rect.high[0].max(rect.low[0] + 1);
        let parts: Vec<_> = starts.step_by(PART_COLUMNS as usize).map(part).collect();
        for cell in band.cells() {
            let pos = cell.lattice_pos();
            visit(cell, parts[((pos.x - rect.low[0]) / PART_COLUMNS) as usize].at(pos.x, pos.y));
        }
    }
}
