//! An OBJ's vertices, and the faces of its cells.

use super::lines::{face, plain_face, use_material, uv, vector};
use crate::board::frame::MeshFrame;
use crate::export::data::ExportedCells;
use crate::export::data::digits::push_lines;
use crate::export::data::mesh_options::{MeshShape, UvOf};
use crate::export::data::stream::ChunkStream;
use crate::export::error::ExportError;
use crate::grid::{Tiling, TilingChunk};
use crate::world::Terrain;

/// The UVs that each cell has: one for its centre and six for its corners. A pentagon repeats one.
const UVS_PER_CELL: u64 = 7;

/// A cell's index, and the material to switch to before its first face, if any.
pub(super) type CellWithMaterial = (usize, Option<Terrain>);

pub(super) struct ObjFaces<'a, T> {
    pub cells: ExportedCells<'a, T>,
    pub shape: MeshShape<'a, T>,
    pub placement: MeshFrame,
    pub uv_of: Option<UvOf<'a>>,
    /// The index of the first centre vertex in a smooth mesh, in which the centres follow the corners.
    pub first_centre: u64,
}

impl<T: Tiling> ObjFaces<'_, T> {
    pub fn vertex_passes(&self) -> usize {
        2 + usize::from(self.uv_of.is_some())
    }

    /// Writes the vertices, the UVs, and all normals except those of walls.
    pub fn write_vertices(&self, stream: &mut ChunkStream<'_>) -> Result<(), ExportError> {
        let (tiling, placement) = (self.cells.tiling, self.placement);
        let write_points = |out: &mut Vec<u8>, points: Vec<_>| match self.cells.origin.region() {
            Some(_) => {
                push_lines(out, points, |line, v| vector::<3>(line, "v", placement.point(v)))
            }
            None => push_lines(out, points, |line, v| vector::<7>(line, "v", v)),
        };
        let write_normals = |out: &mut Vec<u8>, normals: Vec<_>| {
            push_lines(out, normals, |line, v| vector::<5>(line, "vn", placement.direction(v)))
        };
        match &self.shape {
            MeshShape::Stepped(solid) => {
                stream.pass(|_, chunk, out| write_points(out, solid.vertices(chunk)))?;
                stream.pass(|_, chunk, out| write_normals(out, tiling.centres(chunk)))?;
            }
            MeshShape::Smooth(ground) => {
                for are_corners in [true, false] {
                    stream.pass(|_, chunk, out| {
                        let vertices: Vec<_> = if are_corners {
                            let corners = chunk.corners().zip(tiling.corner_points(chunk));
                            corners
                                .map(|(index, direction)| ground.corner(index, direction))
                                .collect()
                        } else {
                            tiling.cells_in(chunk).map(|cell| ground.centre(cell)).collect()
                        };
                        write_points(out, vertices.iter().map(|vertex| vertex.point).collect());
                        write_normals(out, vertices.iter().map(|vertex| vertex.normal).collect());
                    })?;
                }
            }
        }
        let Some(uv_of) = self.uv_of else { return Ok(()) };
        stream.pass(|_, chunk, out| {
            let centre_of = tiling.centre_finder(chunk);
            push_lines(out, tiling.cells_in(chunk), |line, cell| {
                let (centre, corners) = (centre_of(cell), tiling.outline(cell, &centre_of));
                uv(line, uv_of(centre, centre));
                (0..6).for_each(|k| uv(line, uv_of(centre, corners[k % corners.len()])));
            })
        })
    }

    fn uv_number(&self, cell_index: u64, point: usize) -> Option<u64> {
        self.uv_of.map(|_| UVS_PER_CELL * cell_index + point as u64)
    }

    #[inline(always)]
    pub fn write_tops(&self, out: &mut Vec<u8>, items: impl Iterator<Item = CellWithMaterial>) {
        let tiling = self.cells.tiling;
        match &self.shape {
            MeshShape::Stepped(solid) => push_lines(out, items, |line, (index, material)| {
                material.into_iter().for_each(|terrain| use_material(line, terrain));
                let (top, index) = (solid.top(tiling.cell_by_index(index)), index as u64);
                if self.uv_of.is_none() {
                    return plain_face(line, &top, index);
                }
                let point = |k: usize| (top[k].into(), self.uv_number(index, 1 + k), index);
                face(line, (0..top.len()).map(point));
            }),
            MeshShape::Smooth(_) => items.for_each(|(index, material)| {
                push_lines(out, material, use_material);
                let (corners, index) = (tiling.face(tiling.cell_by_index(index)), index as u64);
                let point = |vertex: u64, k: usize| (vertex, self.uv_number(index, k), vertex);
                let corner = |k: usize| point(corners[k] as u64, 1 + k);
                let centre = point(self.first_centre + index, 0);
                push_lines(out, 0..corners.len(), |line, k| {
                    face(line, [centre, corner(k), corner((k + 1) % corners.len())])
                });
            }),
        }
    }

    pub fn wall_count(&self, index: usize) -> u64 {
        let cell = self.cells.tiling.cell_by_index(index);
        self.shape.walled().map_or(0, |solid| solid.walls(cell).count() as u64)
    }

    /// Writes each wall after its normal. The walls' normals are numbered after the cells', and `before` of them
    /// have been written already. In a texture a wall has the colour of its cell's centre.
    pub fn write_walls(
        &self,
        out: &mut Vec<u8>,
        chunk: TilingChunk,
        before: u64,
        items: impl Iterator<Item = CellWithMaterial>,
    ) {
        let Some(solid) = self.shape.walled() else { return };
        let tiling = self.cells.tiling;
        let (mut normal, centre_of) =
            (self.cells.origin.count() + before, tiling.centre_finder(chunk));
        for (index, material) in items {
            let cell = tiling.cell_by_index(index);
            push_lines(out, material, use_material);
            push_lines(out, solid.walls(cell), |line, wall| {
                let outward = (centre_of(wall.facing) - centre_of(cell)).normalize();
                vector::<5>(line, "vn", self.placement.direction(outward));
                if self.uv_of.is_none() {
                    plain_face(line, wall.vertices(), normal);
                } else {
                    let uv = self.uv_number(index as u64, 0);
                    face(line, wall.vertices().iter().map(|&vertex| (vertex.into(), uv, normal)));
                }
                normal += 1;
            });
        }
    }
}
