//! The whole dual mesh of a level.
//!
//! Each band is computed once, in f64, for the first diamond, and rotated into the other nine while it is still
//! in the CPU cache. Most of the remaining time goes on touching fresh memory.

use glam::{DMat3, DVec3};
use rayon::prelude::*;

use super::icosahedron::diamond_vertices;
use super::mapped_array::{MappedArray, PageAllocator};
use super::{Band, CellId, Level};
use crate::ValueError;

/// The cells of a level on the unit sphere, as flat arrays in the order of [`CellId::index`].
///
/// ```
/// use hexorb::grid::{Level, Mesh};
///
/// let dodecahedron = Mesh::new(Level::new(0)?)?;
/// assert_eq!((dodecahedron.faces().len(), dodecahedron.corners().len()), (12, 20));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Debug)]
pub struct Mesh {
    centres: MappedArray<[f32; 3]>,
    corners: MappedArray<[f32; 3]>,
    faces: MappedArray<[u32; 6]>,
}

impl Mesh {
    const MAX_LEVEL: Level = Level::clamped(11);

    /// Builds the mesh, on all cores. It takes 60 bytes a cell.
    ///
    /// # Errors
    /// If the level is over 11, whose mesh takes 2.5 GB, or the memory cannot be allocated.
    pub fn new(level: Level) -> Result<Self, ValueError> {
        if level > Self::MAX_LEVEL {
            let max = Self::MAX_LEVEL;
            let remedy = format!("a whole mesh goes up to level {max}; ask CellId for finer cells");
            return Err(ValueError::new("level", level, remedy));
        }
        let (count, pages) = (level.cell_count() as usize, PageAllocator::default());
        let no_room =
            |_| ValueError::new("level", level, "there is no memory for its mesh; use a lower one");
        let mut mesh = Self {
            centres: pages.zeroed(count).map_err(no_room)?,
            corners: pages.zeroed(2 * (count - 2)).map_err(no_room)?,
            faces: pages.zeroed(count).map_err(no_room)?,
        };
        mesh.fill_points(level);
        mesh.fill_faces(level);
        Ok(mesh)
    }

    fn fill_faces(&mut self, level: Level) {
        let face = |index: usize| {
            let corners = CellId::from_valid_index(level, index as u64).corner_indices();
            corners.padded().map(|corner| corner as u32)
        };
        let (last, side) = (self.faces.len() - 1, level.side() as usize);
        (self.faces[0], self.faces[last]) = (face(0), face(last));
        self.faces[1..last].par_chunks_mut(side).enumerate().for_each(|(row, faces)| {
            // Away from the seams, each corner index is 2 more than that of the previous face.
            let irregular = if row % side == 0 { side } else { side.min(2) };
            for (x, out) in faces[..irregular].iter_mut().enumerate() {
                *out = face(1 + row * side + x);
            }
            let mut corners = faces[irregular - 1];
            for out in &mut faces[irregular..] {
                corners = corners.map(|corner| corner + 2);
                *out = corners;
            }
        });
    }

    fn fill_points(&mut self, level: Level) {
        let last = self.centres.len() - 1;
        self.centres[0] = [0.0, 1.0, 0.0];
        self.centres[last] = [0.0, -1.0, 0.0];

        let bands: Vec<Band> = Band::of_diamond(level, 0).collect();
        let band_cells = (last - 1) / 10 / bands.len();
        // For each band, the slices that it fills in each of the ten diamonds.
        let mut outputs: Vec<Vec<_>> = bands.iter().map(|_| Vec::new()).collect();
        let chunks = self.centres[1..last]
            .chunks_mut(band_cells)
            .zip(self.corners.chunks_mut(2 * band_cells));
        for (k, chunk) in chunks.enumerate() {
            outputs[k % bands.len()].push(chunk);
        }
        let basis = |diamond: usize| {
            let [origin, along_x, _, far] = diamond_vertices(diamond as u8);
            DMat3::from_cols(origin, along_x, far)
        };
        bands.par_iter().zip(outputs).for_each(|(band, outputs)| {
            let centres: Vec<DVec3> = band.centres().collect();
            let corners = band.corners();
            for (diamond, (centres_out, corners_out)) in outputs.into_iter().enumerate() {
                let diamond_from_first = basis(diamond) * basis(0).inverse();
                for (from, to) in [(&centres, centres_out), (&corners, corners_out)] {
                    for (point, out) in from.iter().zip(to) {
                        *out = (diamond_from_first * *point).as_vec3().into();
                    }
                }
            }
        });
    }

    /// Each cell's centre.
    pub fn centres(&self) -> &[[f32; 3]] {
        &self.centres
    }

    /// The corners, each shared by three cells.
    pub fn corners(&self) -> &[[f32; 3]] {
        &self.corners
    }

    /// For each cell, indices into [`corners`](Self::corners), anticlockwise seen from outside. A pentagon's
    /// sixth index repeats its fifth, so the same triangle fan suits every face.
    pub fn faces(&self) -> &[[u32; 6]] {
        &self.faces
    }
}
