//! Triangles as the model builds them, and as a game engine takes them.

use glam::{DVec3, Vec3};

use super::Paint;
use crate::board::frame::MeshFrame;
use crate::value::colour::{Rgb, linear};

#[derive(Clone, Copy)]
pub(crate) struct ModelVertex {
    /// In planet radii from the planet's centre or, for a piece's shape, in cell spacings from its foot.
    pub point: DVec3,
    pub normal: Vec3,
    pub paint: Paint,
    /// The paint's colour, as it is shaded at this vertex.
    pub colour: Rgb,
    pub cell_index: u32,
}

/// Indexed triangles, anticlockwise seen from outside. The three vertices of a triangle have one paint.
#[derive(Clone, Default)]
pub(crate) struct ModelFaces {
    pub vertices: Vec<ModelVertex>,
    pub triangles: Vec<[u32; 3]>,
}

/// Vertex and index buffers of a triangle list, with one entry in each vertex buffer for each vertex.
///
/// The types are those of Bevy's `Mesh::ATTRIBUTE_POSITION`, `ATTRIBUTE_NORMAL`, `ATTRIBUTE_COLOR` and `Indices::U32`,
/// and of wgpu's `Float32x3`, `Float32x4` and `Uint32`. Triangles are anticlockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MeshBuffers {
    /// The position of each vertex.
    pub positions: Vec<[f32; 3]>,
    /// The unit normal of each vertex.
    pub normals: Vec<[f32; 3]>,
    /// The colour of each vertex: linear red, green and blue, and an opacity of 1.
    pub colours: Vec<[f32; 4]>,
    /// The [index](crate::grid::CellIndex::index) of each vertex's cell. It is 0 in the mesh of a piece's shape.
    pub cells: Vec<u32>,
    /// Three vertex indices for each triangle.
    pub indices: Vec<u32>,
}

impl ModelFaces {
    /// Adds a convex polygon, as a fan about its first vertex.
    pub fn add_polygon(&mut self, vertices: impl IntoIterator<Item = ModelVertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles.extend((first + 2..self.vertices.len() as u32).map(|k| [first, k - 1, k]));
    }

    /// Adds another mesh's triangles, with each vertex changed.
    pub fn append(&mut self, other: &Self, change: impl Fn(ModelVertex) -> ModelVertex) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices.iter().copied().map(change));
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|k| first + k)));
    }
}

impl MeshBuffers {
    /// Adds triangles, placed in a frame.
    pub(crate) fn add(&mut self, faces: &ModelFaces, frame: MeshFrame) {
        let (first, vertices) = (self.positions.len() as u32, || faces.vertices.iter());
        let normal =
            |vertex: &ModelVertex| frame.direction(vertex.normal.as_dvec3()).as_vec3().to_array();
        self.positions
            .extend(vertices().map(|vertex| frame.point(vertex.point).as_vec3().to_array()));
        self.normals.extend(vertices().map(normal));
        for run in faces.vertices.chunk_by(|a, b| a.colour == b.colour) {
            let [red, green, blue] = linear(run[0].colour).map(|channel| channel as f32);
            self.colours.extend(run.iter().map(|_| [red, green, blue, 1.0]));
        }
        self.cells.extend(vertices().map(|vertex| vertex.cell_index));
        self.indices.extend(faces.triangles.as_flattened().iter().map(|k| first + k));
    }
}
