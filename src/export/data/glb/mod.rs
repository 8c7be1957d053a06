//! Binary glTF. Faces share no vertices, so each can have a flat colour.
//!
//! The header needs every count and bound, so the faces are generated three times: to measure them, to write
//! their vertices and to write their indices. Only a few chunks are ever in memory.

mod board;
mod header;
mod vertex;

use std::io::Write;

use glam::DVec3;
use rayon::prelude::*;

pub(crate) use self::board::write_board;
use self::header::{MeshEntry, MeshSize, header};
use self::vertex::{GlbVertex, equirectangular_uv};
use super::mesh_options::{MeshShape, UvOf};
use super::smooth::MeshVertex;
use super::stream::ChunkStream;
use super::{ExportedCells, MeshOptions};
use crate::board::frame::MeshFrame;
use crate::export::error::{ExportError, advance};
use crate::grid::{Tiling, TilingChunk};
use crate::io::progress::Progress;
use crate::value::colour::{Rgb, linear};
use crate::world::Ground;

const GROUPS: [&str; 2] = ["cells", "walls"];

/// Gives a cell's colour from its index, its ground, and a function that computes its area in steradians.
pub(crate) type ColourOf<'a> = &'a (dyn Fn(usize, &Ground, &dyn Fn() -> f64) -> Rgb + Sync);

#[derive(Clone, Copy)]
pub(crate) enum Material<'a> {
    Colours(ColourOf<'a>),
    /// A PNG texture. [`MeshOptions::uv_of`] must be set too.
    Texture(&'a [u8]),
}

/// A fan of triangles around its first vertex.
struct GlbFace<'a> {
    points: &'a [GlbVertex],
    /// Linear red, green and blue.
    colour: Option<[f32; 3]>,
    cell_index: usize,
}

struct GlbMesh<'a, T> {
    cells: ExportedCells<'a, T>,
    shape: MeshShape<'a, T>,
    placement: MeshFrame,
    uv_of: Option<UvOf<'a>>,
    material: Material<'a>,
}

impl<T: Tiling> GlbMesh<'_, T> {
    /// Places a vertex and gives it a UV. `centre` is the centre of its cell, and `middle` the middle of its face.
    fn point(&self, vertex: MeshVertex, centre: DVec3, middle: DVec3) -> GlbVertex {
        let direction = vertex.point.normalize();
        GlbVertex {
            position: self.placement.point(vertex.point).as_vec3(),
            normal: self.placement.direction(vertex.normal).as_vec3(),
            uv: self.uv_of.map_or_else(
                || equirectangular_uv(direction, middle),
                |uv_of| uv_of(centre, direction).map(|v| v as f32),
            ),
        }
    }

    /// Visits the faces of a chunk's cells: their tops for group 0, and their walls for group 1.
    fn each_face(&self, group: usize, chunk: TilingChunk, mut visit: impl FnMut(GlbFace<'_>)) {
        let tiling = self.cells.tiling;
        let (centre_of, mut points) = (tiling.centre_finder(chunk), Vec::new());
        for (cell_index, cell, ground) in self.cells.rows(chunk) {
            let (centre, corners) = (centre_of(cell), tiling.outline(cell, &centre_of));
            let colour = match self.material {
                Material::Colours(colour_of) => {
                    let colour =
                        colour_of(cell_index, &ground, &|| tiling.area_sr(cell, &centre_of));
                    Some(linear(colour).map(|channel| channel as f32))
                }
                Material::Texture(_) => None,
            };
            let mut face = |points: &[GlbVertex]| visit(GlbFace { points, colour, cell_index });
            let direction = |k: usize| corners[k % corners.len()];
            let corner = |k: usize| match &self.shape {
                MeshShape::Stepped(solid) => {
                    MeshVertex { point: direction(k) * solid.radius(cell), normal: centre }
                }
                MeshShape::Smooth(smooth) => {
                    smooth.corner(tiling.face(cell)[k % corners.len()], direction(k))
                }
            };
            // The vertex in the middle of the cell's top, in the plane of corner `k` if the top is flat.
            let hub = |k: usize| match &self.shape {
                MeshShape::Stepped(_) => {
                    MeshVertex { point: centre * corner(k).point.dot(centre), normal: centre }
                }
                MeshShape::Smooth(smooth) => smooth.centre(cell),
            };
            if let Some(solid) = self.shape.walled().filter(|_| group == 1) {
                for wall in solid.walls(cell) {
                    let (left, right) = (direction(wall.side), direction(wall.side + 1));
                    let (high, low) = (solid.radius(cell), solid.radius(wall.facing));
                    let normal = (centre_of(wall.facing) - centre).normalize();
                    let mut quad =
                        [left * high, left * low, right * low, right * high].map(|point| {
                            self.point(MeshVertex { point, normal }, centre, left + right)
                        });
                    if let Some(uv_of) = self.uv_of {
                        // In a texture a wall has the colour of its cell's centre.
                        let uv = uv_of(centre, centre).map(|v| v as f32);
                        quad = quad.map(|point| GlbVertex { uv, ..point });
                    }
                    face(&quad);
                }
            } else if centre.y.abs() == 1.0 && self.uv_of.is_none() {
                // A pole has every longitude, so each of its triangles gives it a different U.
                for k in 0..corners.len() {
                    let middle = direction(k) + direction(k + 1);
                    let mut triangle = [hub(k), corner(k), corner(k + 1)]
                        .map(|vertex| self.point(vertex, centre, middle));
                    triangle[0].uv[0] = equirectangular_uv(middle, middle)[0];
                    face(&triangle);
                }
            } else {
                let is_smooth = matches!(self.shape, MeshShape::Smooth(_));
                let rim = (0..corners.len() + usize::from(is_smooth)).map(corner);
                let vertices = is_smooth.then(|| hub(0)).into_iter().chain(rim);
                points.clear();
                points.extend(vertices.map(|vertex| self.point(vertex, centre, centre)));
                face(&points);
            }
        }
    }

    fn measure(&self, group: usize, chunk: TilingChunk) -> MeshSize {
        let mut sum = MeshSize::NONE;
        self.each_face(group, chunk, |face| {
            let positions = face.points.iter().map(|point| point.position);
            sum = sum.plus(MeshSize::of(positions, 3 * (face.points.len() - 2)));
        });
        sum
    }
}

pub(crate) fn write(
    output: &mut dyn Write,
    cells: ExportedCells<'_, impl Tiling>,
    options: MeshOptions<'_>,
    material: Material<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let shape = options.shape(cells, progress)?;
    let mesh = GlbMesh { cells, shape, placement: cells.frame(), uv_of: options.uv_of, material };
    let png = if let Material::Texture(png) = material { Some(png) } else { None };
    let (chunks, mut groups) = (cells.tiling.chunks(), Vec::new());
    for group in 0..1 + usize::from(mesh.shape.walled().is_some()) {
        let measure = |&chunk| advance(progress, 0, 1).map(|()| mesh.measure(group, chunk));
        let measures: Vec<MeshSize> = chunks.par_iter().map(measure).collect::<Result<_, _>>()?;
        if measures.iter().any(|measure| measure.vertices > 0) {
            groups.push(measures);
        }
    }

    let mut stream = ChunkStream::new(output, cells.tiling, 2 * groups.len(), progress);
    let entry = |(measures, name): (&Vec<MeshSize>, &str)| {
        let size = measures.iter().copied().fold(MeshSize::NONE, MeshSize::plus);
        MeshEntry { name: name.to_owned(), size, is_shape: false }
    };
    let entries = Vec::from_iter(groups.iter().zip(GROUPS).map(entry));
    stream.output.write_all(&header(&entries, Vec::new(), png)?)?;
    for (group, measures) in groups.iter().enumerate() {
        stream.pass(|_, chunk, out| {
            mesh.each_face(group, chunk, |face| {
                face.points.iter().for_each(|point| point.push(out, face.colour, face.cell_index));
            })
        })?;
        stream.pass(|chunk_index, chunk, out| {
            let mut first =
                measures[..chunk_index].iter().map(|measure| measure.vertices as u32).sum::<u32>();
            mesh.each_face(group, chunk, |face| {
                let triangles =
                    (2..face.points.len() as u32).map(|k| [first, first + k - 1, first + k]);
                out.extend(triangles.flatten().flat_map(u32::to_le_bytes));
                first += face.points.len() as u32;
            });
        })?;
    }
    if let Some(png) = png {
        stream.output.write_all(png)?;
        stream.output.write_all(&[0; 3][..png.len().next_multiple_of(4) - png.len()])?;
    }
    Ok(())
}
