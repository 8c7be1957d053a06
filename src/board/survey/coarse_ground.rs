//! The ground of a Goldberg grid or a coarse level: each cell takes a vote of the finer cells inside it.
//!
//! A Goldberg grid's cells are ranked by their fraction of land, and just enough stay land to keep the world's share.
//! A level's cells keep the ground that the world gives them, and the vote decides only their cover and relief.

use rayon::prelude::*;

use super::classes::{cover_of, is_painted, relief_of, sea_cover};
use super::drainage::Valley;
use super::state::SurveyedCell;
use crate::board::Cover;
use crate::grid::{CellArray, CellId, CellIndex, CellSet, Grid, Level, Tiling, TilingChunk};
use crate::world::{CellSample, Ground, PackedGround, Terrain, World};

/// Samples come from the coarsest level, from the base on, that has this many cells for each of the grid's.
const MIN_SAMPLES_PER_CELL: f64 = 2.3;

pub(super) struct CoarseGround {
    pub cells: CellArray<SurveyedCell>,
    /// For each corner, the valley in the land around it.
    pub valleys: Vec<Valley>,
    /// For each cell, the cell of a level whose realm it takes.
    pub realm_cells: CellArray<CellId>,
}

/// One finer cell, as it votes.
#[derive(Clone, Copy)]
struct Vote {
    cell: CellIndex,
    /// The finer cell's index on its level.
    index: u32,
    ground: PackedGround,
    cover: Cover,
    is_painted: bool,
    /// The place, in the cell's face, of the nearest corner.
    corner: u8,
    /// The base-2 logarithm of the largest flow beside the finer cell, in eighths.
    log_flow: u8,
}

impl Vote {
    fn new(world: &World, grid: &Grid, id: CellId, sample: &CellSample) -> Option<Self> {
        let (cell, ground) = (grid.holding(sample.point)?, &sample.ground);
        let (mut corner, mut log_flow) = (0, 0);
        if !ground.terrain.is_water() {
            let corners = grid.cell_corners(cell);
            let distance = |k: &usize| corners[*k].distance_squared(sample.point).to_bits();
            corner = (0..corners.len()).min_by_key(distance)? as u8;
            let flow_m3s =
                sample.crossings.iter().fold(1.0, |max, water| water.flow_m3s.abs().max(max));
            log_flow = (8.0 * libm::log2f(flow_m3s)) as u8;
        }
        Some(Self {
            cell,
            index: id.index() as u32,
            ground: PackedGround::of(ground),
            cover: cover_of(sample),
            is_painted: is_painted(world, id, ground.terrain),
            corner,
            log_flow,
        })
    }

    fn is_water(&self) -> bool {
        self.ground.terrain.is_water()
    }
}

/// The level whose cells are sampled for a grid.
pub(in crate::board) fn sample_level(grid: &Grid) -> Level {
    let min_samples = MIN_SAMPLES_PER_CELL * grid.cell_count() as f64;
    let mut levels = (Level::BASE.get()..).map(Level::clamped);
    levels.find(|level| level.cell_count() as f64 >= min_samples).unwrap_or(Level::MAX)
}

/// The votes of all the cells of `level`, sorted by the grid's cell. Every cell of the grid has at least one.
fn votes(
    world: &World,
    grid: &Grid,
    level: Level,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<Vote>> {
    let samples = CellSet::planet(level);
    let of_chunk = |&chunk: &TilingChunk| {
        let mut votes = Vec::with_capacity(chunk.cells().len());
        world.each_sample(&samples, chunk, |id, sample| {
            votes.extend(Vote::new(world, grid, id, sample))
        });
        votes
    };
    let mut votes = Vec::with_capacity(level.cell_count() as usize + grid.cell_count() / 64);
    for chunks in samples.chunks().chunks(32) {
        (!is_cancelled()).then_some(())?;
        votes.par_extend(chunks.par_iter().flat_map_iter(of_chunk));
    }
    let (mut has_vote, mut reader) = (CellArray::filled(grid, false), world.reader());
    votes.iter().for_each(|vote| has_vote[vote.cell] = true);
    for cell in grid.cells().filter(|&cell| !has_vote[cell]) {
        let id = CellId::holding(grid.point(cell), level);
        votes.push(Vote { cell, ..Vote::new(world, grid, id, reader.sample(id))? });
    }
    votes.par_sort_unstable_by_key(|vote| (vote.cell, vote.index));
    Some(votes)
}

/// Which cells of a Goldberg grid are water, so that the land's share of the area is nearest to the votes' share.
fn water_cells(grid: &Grid, ballots: &[&[Vote]]) -> CellArray<bool> {
    let land_fraction = |cell: CellIndex| {
        let votes = ballots[cell.index()];
        votes.iter().filter(|vote| !vote.is_water()).count() as f64 / votes.len() as f64
    };
    let fractions = CellArray::from_parallel_fn(grid, land_fraction);
    let mut is_water = CellArray::from_fn(grid, |cell| fractions[cell] < 1.0);
    // Only the cells of the coast are in doubt. Among those with equal fractions, the highest are land.
    let mean_m = |votes: &[Vote]| {
        votes.iter().map(|vote| vote.ground.elevation_m).sum::<f32>() / votes.len() as f32
    };
    let coast = grid.cells().filter(|&cell| is_water[cell] && fractions[cell] > 0.0);
    let mut coast: Vec<_> =
        coast.map(|cell| (cell, mean_m(ballots[cell.index()]), grid.area_km2(cell, 1.0))).collect();
    coast.sort_by(|a, b| fractions[b.0].total_cmp(&fractions[a.0]).then(b.1.total_cmp(&a.1)));
    let mut land_left: f64 = coast.iter().map(|&(cell, _, area)| fractions[cell] * area).sum();
    for (cell, _, area) in coast {
        is_water[cell] = land_left < area / 2.0;
        land_left -= area;
    }
    is_water
}

/// The value with the most votes. A tie goes to the first of `all`.
fn winner<T: Copy, const N: usize>(all: &[T], votes: impl Iterator<Item = usize>) -> T {
    let mut counts = [0_u32; N];
    votes.for_each(|vote| counts[vote] += 1);
    all[(0..N).rev().max_by_key(|&k| counts[k]).unwrap_or(0)]
}

/// The mean of some votes, with the commonest terrain. What cannot be averaged comes from `typical`.
fn mean_ground<'a>(votes: impl Iterator<Item = &'a Vote> + Clone, typical: &Vote) -> Ground {
    let count = votes.clone().count() as f64;
    let mut mean = Ground {
        elevation_m: 0.0,
        surface_m: 0.0,
        temperature_c: 0.0,
        rain_mm: 0.0,
        ..typical.ground.unpacked()
    };
    for ground in votes.map(|vote| vote.ground.unpacked()) {
        mean.elevation_m += ground.elevation_m / count;
        mean.surface_m += ground.surface_m / count;
        mean.temperature_c += ground.temperature_c / count;
        mean.rain_mm += ground.rain_mm / count;
    }
    // Water is level, even where a cell holds both a lake and the sea.
    let surface_m =
        if typical.is_water() { typical.ground.surface_m.into() } else { mean.surface_m };
    Ground { surface_m, elevation_m: mean.elevation_m.min(surface_m), ..mean }
}

/// Summarises one cell's votes, all but its relief. Returns the index of a typical finer cell too.
fn tally(
    votes: &[Vote],
    is_water: bool,
    level_ground: Option<(Ground, bool)>,
) -> (SurveyedCell, u32) {
    // A level's cell may have been painted over, and then no finer cell agrees with it.
    let agrees = votes.iter().any(|vote| vote.is_water() == is_water);
    let counted = || votes.iter().filter(move |vote| !agrees || vote.is_water() == is_water);
    let cover =
        winner::<_, { Cover::ALL.len() }>(Cover::ALL, counted().map(|vote| vote.cover as usize));
    let covered = || counted().filter(move |vote| vote.cover == cover);
    let terrains = covered().map(|vote| vote.ground.terrain as usize);
    let terrain = winner::<_, { Terrain::ALL.len() }>(Terrain::ALL, terrains);
    let alike = || covered().filter(|vote| vote.ground.terrain == terrain);
    let typical = alike().nth(alike().count() / 2).unwrap_or(&votes[0]);
    let (ground, is_painted) = level_ground.unwrap_or_else(|| {
        (
            mean_ground(counted(), typical),
            2 * alike().filter(|vote| vote.is_painted).count() > counted().count(),
        )
    });
    let cover = match cover {
        _ if !agrees || (is_painted && level_ground.is_some()) => cover_of(&CellSample {
            ground,
            margins: None,
            point: Default::default(),
            crossings: Default::default(),
        }),
        Cover::Shallows | Cover::Sea | Cover::Ocean if !is_painted => sea_cover(ground.elevation_m),
        cover => cover,
    };
    (SurveyedCell::new(ground, cover, is_painted), typical.index)
}

/// Summarises the ground of a whole planet, perhaps as only land and water. Returns `None` if it is cancelled.
pub(super) fn summarise(
    world: &World,
    grid: &Grid,
    is_land_and_water: bool,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<CoarseGround> {
    let level = sample_level(grid);
    let votes = votes(world, grid, level, is_cancelled)?;
    let ballots: Vec<&[Vote]> = votes.chunk_by(|a, b| a.cell == b.cell).collect();
    let level_grounds = grid.as_cells().map(|cells| {
        Vec::from_iter(cells.chunks().into_iter().flat_map(|chunk| world.grounds(cells, chunk)))
    });
    let is_water = match &level_grounds {
        Some(grounds) => CellArray::from_fn(grid, |cell| grounds[cell.index()].terrain.is_water()),
        None => water_cells(grid, &ballots),
    };
    let tallies = CellArray::from_parallel_fn(grid, |cell| {
        let level_ground = level_grounds.as_ref().zip(grid.cell_id(cell)).map(|(grounds, id)| {
            (grounds[cell.index()], is_painted(world, id, grounds[cell.index()].terrain))
        });
        tally(ballots[cell.index()], is_water[cell], level_ground)
    });
    let finished = |cell: CellIndex| {
        let mut surveyed = tallies[cell].0;
        let SurveyedCell { ground, cover, relief, is_painted, .. } = &mut surveyed;
        match (is_land_and_water, is_water[cell], grid.as_goldberg().is_some()) {
            (true, is_water, is_goldberg) => {
                let terrain = if is_water { Terrain::Water } else { Terrain::Land };
                *cover = if is_water { Cover::Sea } else { Cover::Open };
                ground.terrain = if is_goldberg { terrain } else { ground.terrain };
            }
            (false, true, true) if !*is_painted => ground.terrain = sea_terrain(ground),
            (false, true, _) => {}
            (false, false, _) => {
                // Where there are few votes, the middles of the sides show the slope across the cell.
                let side_m =
                    |other: CellIndex| ground.surface_m.midpoint(tallies[other].0.ground.surface_m);
                let land = ballots[cell.index()].iter().filter(|vote| !vote.is_water());
                let heights_m = land
                    .map(|vote| vote.ground.surface_m.into())
                    .chain(grid.neighbours(cell).map(side_m));
                *relief = relief_of(ground.terrain, *is_painted, heights_m, grid.spacing_rad());
            }
        }
        surveyed
    };
    let mut valleys = vec![Valley::NONE; grid.all_corners().len()];
    for vote in votes.iter().filter(|vote| !vote.is_water()) {
        valleys[grid.face(vote.cell)[usize::from(vote.corner)]]
            .add(vote.ground.surface_m, vote.log_flow);
    }
    let realm_cell = |cell: CellIndex| {
        let typical = || CellId::from_valid_index(level, tallies[cell].1.into());
        grid.cell_id(cell).unwrap_or_else(typical)
    };
    let cells = CellArray::from_parallel_fn(grid, finished);
    Some(CoarseGround { cells, valleys, realm_cells: CellArray::from_fn(grid, realm_cell) })
}

/// The terrain of open sea by its mean depth. Lakes and ice keep theirs.
fn sea_terrain(ground: &Ground) -> Terrain {
    match (ground.terrain, sea_cover(ground.elevation_m)) {
        (Terrain::Lake | Terrain::River | Terrain::SeaIce, _) => ground.terrain,
        (_, Cover::Shallows) => Terrain::Shallows,
        (_, Cover::Sea) => Terrain::Sea,
        _ if ground.elevation_m > -4500.0 => Terrain::Ocean,
        _ => Terrain::DeepOcean,
    }
}
