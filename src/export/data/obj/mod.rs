//! Wavefront OBJ, with its faces ordered by material or by cell.

mod board;
mod faces;
mod lines;
mod materials;

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rayon::prelude::*;

pub(crate) use self::board::write_board;
use self::faces::{CellWithMaterial, ObjFaces};
pub(crate) use self::materials::{
    MTL_SEAL, write_board_materials, write_terrain_materials, write_textured_material,
};
use super::stream::ChunkStream;
use super::{CellOrigin, ExportedCells, MeshOptions};
use crate::export::error::ExportError;
use crate::grid::{Tiling, TilingChunk};
use crate::io::progress::Progress;
use crate::value::indices::indices_where;
use crate::world::{Seed, Terrain};

pub(crate) struct Obj<'a, T> {
    /// The seed to name in the header comment. The players' copy has none.
    pub seed: Option<Seed>,
    pub cells: ExportedCells<'a, T>,
    pub options: MeshOptions<'a>,
    /// Whether there is one run of faces for each material. Otherwise faces are in the cells' order.
    pub by_material: bool,
    /// The name of the MTL file that defines the materials.
    pub mtl_name: &'a str,
    /// The material of every face of a textured mesh. Without it, each face has its terrain's.
    pub textured_material: Option<&'a str>,
}

impl<T: Tiling> Obj<'_, T> {
    /// Writes the OBJ, and returns how many times it switches to a terrain's material.
    pub fn write(&self, output: &mut dyn Write, progress: &Progress) -> Result<u64, ExportError> {
        let Self { cells, options, .. } = *self;
        let form = format!("relief {}", options.relief.times());
        output.write_all(header(self.seed, cells.origin, &form, self.mtl_name).as_bytes())?;
        let corner_count =
            || cells.tiling.chunks().iter().map(|chunk| chunk.corners().len() as u64).sum();
        let faces = ObjFaces {
            cells,
            shape: options.shape(cells, progress)?,
            placement: cells.frame(),
            uv_of: options.uv_of,
            first_centre: if options.is_smooth { corner_count() } else { 0 },
        };
        let groups = 1 + usize::from(faces.shape.walled().is_some());
        if self.by_material && self.textured_material.is_none() {
            let passes = faces.vertex_passes() + groups * Terrain::ALL.len();
            let mut stream = ChunkStream::new(output, cells.tiling, passes, progress);
            // The ground is refined while the disk takes the vertices.
            let (mut terrains, has_failed) = (None, AtomicBool::new(false));
            let should_stop = || progress.is_cancelled() || has_failed.load(Ordering::Relaxed);
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| terrains = all_terrains(&cells, should_stop));
                let written = faces.write_vertices(&mut stream);
                written.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
            })?;
            let terrains = terrains.ok_or(ExportError::Cancelled)?;
            let is_used = |&terrain: &Terrain| {
                terrains.iter().any(|chunk| chunk.counts[terrain as usize] > 0)
            };
            let used: Vec<Terrain> = Terrain::ALL.iter().copied().filter(is_used).collect();
            stream.skip_passes(groups * (Terrain::ALL.len() - used.len()));
            write_by_material(&mut stream, &faces, &terrains, &used).map(|()| used.len() as u64)
        } else {
            let mut stream =
                ChunkStream::new(output, cells.tiling, faces.vertex_passes() + groups, progress);
            faces.write_vertices(&mut stream)?;
            write_by_cell(&mut stream, &faces, self.textured_material)
        }
    }
}

/// The lines before the vertices. `form` says how the cells are shaped.
fn header(seed: Option<Seed>, origin: CellOrigin<'_>, form: &str, mtl_name: &str) -> String {
    let frame = match origin.region().map(|region| region.middle()) {
        Some(middle) => {
            format!("Metres from sea level under {middle}; +X is east, +Y up and +Z south")
        }
        None => "Radius 1 at sea level; +Y is north".to_owned(),
    };
    let seed = seed.map(|seed| format!("seed {seed}, ")).unwrap_or_default();
    format!(
        "# hexorb planet: {seed}{}, {form}. {frame}.\nmtllib {mtl_name}\no planet\n",
        origin.title()
    )
}

/// The terrains of a chunk's cells, in the cells' order.
fn terrains_of(cells: &ExportedCells<'_, impl Tiling>, chunk: TilingChunk) -> Vec<Terrain> {
    cells.grounds(chunk).iter().map(|ground| ground.terrain).collect()
}

/// The terrains of a chunk's cells. At a byte a cell, they save refining the ground again for each material.
struct ChunkTerrains {
    of_cells: Vec<Terrain>,
    /// The number of cells that have each terrain.
    counts: [usize; Terrain::ALL.len()],
}

impl ChunkTerrains {
    fn new(of_cells: Vec<Terrain>) -> Self {
        let mut counts = [0; Terrain::ALL.len()];
        of_cells.iter().for_each(|&terrain| counts[terrain as usize] += 1);
        Self { of_cells, counts }
    }

    /// The indices of the cells of `chunk` that have the `wanted` terrain.
    fn cells_with(&self, chunk: TilingChunk, wanted: Terrain) -> Vec<usize> {
        let places = indices_where(&self.of_cells, |&terrain| terrain == wanted);
        places.take(self.counts[wanted as usize]).map(|k| chunk.cells().start + k).collect()
    }
}

/// The terrains of every chunk, or `None` if it was told to stop.
fn all_terrains(
    cells: &ExportedCells<'_, impl Tiling>,
    should_stop: impl Fn() -> bool + Sync,
) -> Option<Vec<ChunkTerrains>> {
    let unless_stopped =
        |chunk| (!should_stop()).then(|| ChunkTerrains::new(terrains_of(cells, chunk)));
    cells.tiling.chunks().into_par_iter().map(unless_stopped).collect()
}

/// For each chunk, the number of walls of the cells that `cells_of` picks from it.
fn wall_counts(
    stream: &ChunkStream<'_>,
    faces: &ObjFaces<'_, impl Tiling>,
    cells_of: impl Fn(usize, TilingChunk) -> Vec<usize> + Sync,
) -> Vec<u64> {
    let count = |(chunk_index, &chunk)| {
        cells_of(chunk_index, chunk).into_iter().map(|cell| faces.wall_count(cell)).sum()
    };
    stream.chunks.par_iter().enumerate().map(count).collect()
}

/// Writes the tops in the cells' order, and then the walls. Returns how often the terrain's material changes.
fn write_by_cell(
    stream: &mut ChunkStream<'_>,
    faces: &ObjFaces<'_, impl Tiling>,
    textured_material: Option<&str>,
) -> Result<u64, ExportError> {
    let changes = AtomicU64::new(0);
    let items = |chunk: TilingChunk, are_walls: bool| -> Vec<CellWithMaterial> {
        let terrains = match textured_material {
            None => terrains_of(&faces.cells, chunk),
            Some(_) => Vec::new(),
        };
        let (mut items, mut current) = (Vec::new(), None);
        for (k, cell) in chunk.cells().enumerate() {
            if !are_walls || faces.wall_count(cell) > 0 {
                let is_change = |&new: &Terrain| current.replace(new) != Some(new);
                items.push((cell, terrains.get(k).copied().filter(is_change)));
            }
        }
        let count = items.iter().filter(|(_, material)| material.is_some()).count();
        changes.fetch_add(count as u64, Ordering::Relaxed);
        items
    };
    let start = |stream: &mut ChunkStream<'_>, group: &str| match textured_material {
        None => writeln!(stream.output, "g {group}"),
        Some(material) => writeln!(stream.output, "g {group}\nusemtl {material}"),
    };
    start(stream, "cells")?;
    stream.pass(|_, chunk, out| faces.write_tops(out, items(chunk, false).into_iter()))?;
    if faces.shape.walled().is_some() {
        let counts = wall_counts(stream, faces, |_, chunk| chunk.cells().collect());
        start(stream, "walls")?;
        stream.pass(|chunk_index, chunk, out| {
            let before = counts[..chunk_index].iter().sum();
            faces.write_walls(out, chunk, before, items(chunk, true).into_iter())
        })?;
    }
    Ok(changes.into_inner())
}

/// Writes one run for each of the `used` terrains: its tops in the cells' order, and then its walls. All are
/// in one group, since some engines start a surface at each group too.
fn write_by_material(
    stream: &mut ChunkStream<'_>,
    faces: &ObjFaces<'_, impl Tiling>,
    terrains: &[ChunkTerrains],
    used: &[Terrain],
) -> Result<(), ExportError> {
    let mut walls_before = 0;
    writeln!(stream.output, "g cells")?;
    for terrain in used {
        let cells_of = |chunk_index: usize, chunk: TilingChunk| {
            terrains[chunk_index].cells_with(chunk, *terrain)
        };
        let items = |chunk_index: usize, chunk: TilingChunk| {
            cells_of(chunk_index, chunk).into_iter().map(|cell| (cell, None))
        };
        writeln!(stream.output, "usemtl {terrain}")?;
        let cell_counts = terrains.iter().map(|chunk| chunk.counts[*terrain as usize]);
        stream.sparse_pass(cell_counts.clone(), |chunk_index, chunk, out| {
            faces.write_tops(out, items(chunk_index, chunk))
        })?;
        if faces.shape.walled().is_some() {
            let counts = wall_counts(stream, faces, cells_of);
            stream.sparse_pass(cell_counts, |chunk_index, chunk, out| {
                if counts[chunk_index] > 0 {
                    let before = walls_before + counts[..chunk_index].iter().sum::<u64>();
                    faces.write_walls(out, chunk, before, items(chunk_index, chunk));
                }
            })?;
            walls_before += counts.iter().sum::<u64>();
        }
    }
    Ok(())
}
