//! The board game as a binary glTF: one mesh for the cells, and a node for each piece, which shares its shape's mesh.

use std::collections::BTreeSet;
use std::io::Write;

use glam::Vec3;
use gltf_json::scene::UnitQuaternion;
use gltf_json::{Index, Node};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::header::{MeshEntry, MeshSize, header};
use super::vertex::{GlbVertex, equirectangular_uv, push_floats};
use crate::board::{BoardModel, MeshBuffers, Piece, PieceShape};
use crate::export::error::{ExportError, advance};
use crate::grid::{CellIndex, Tiling};
use crate::io::progress::Progress;
use crate::value::colour::Rgb;

/// How many vertices are encoded before they are written.
const VERTICES_AT_ONCE: usize = 1 << 16;

fn entry(name: String, mesh: &MeshBuffers, is_shape: bool) -> MeshEntry {
    let size = MeshSize::of(mesh.positions.iter().copied().map(Vec3::from), mesh.indices.len());
    MeshEntry { name, size, is_shape }
}

/// A node for each piece, named as in `conifer_812_3`: its kind, its cell's index, and its number in that cell.
fn nodes(pieces: &[Piece], mesh_of: impl Fn(PieceShape) -> usize) -> Vec<Node> {
    let node = |(number, piece): (usize, &Piece)| Node {
        name: Some(format!("{}_{}_{number}", piece.shape.kind(), piece.cell.index())),
        mesh: Some(Index::new(mesh_of(piece.shape) as u32)),
        translation: Some(piece.translation),
        rotation: Some(UnitQuaternion(piece.rotation)),
        scale: Some(piece.scale),
        extras: to_raw_value(&json!({"cell": piece.cell.index()})).ok(),
        ..Node::default()
    };
    pieces
        .chunk_by(|a, b| a.cell == b.cell)
        .flat_map(|run| run.iter().enumerate())
        .map(node)
        .collect()
}

/// `top_colour` may give a colour that replaces that of a cell's cover.
pub(crate) fn write_board(
    output: &mut dyn Write,
    model: &BoardModel,
    top_colour: impl Fn(CellIndex) -> Option<Rgb> + Sync,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (grid, frame) = (model.board().grid(), model.board().frame());
    let mut tiles = MeshBuffers::default();
    model.each_batch(
        |cell, faces| model.add_tile(cell, top_colour(cell), faces),
        |faces| advance(progress, 0, 1).map(|()| tiles.add(faces, frame)),
    )?;
    let pieces = model.pieces();
    let shapes = Vec::from_iter(BTreeSet::from_iter(pieces.iter().map(|piece| piece.shape)));
    let meshes = Vec::from_iter(shapes.iter().map(|shape| shape.mesh()));
    let mut entries = vec![entry("cells".to_owned(), &tiles, false)];
    entries.extend(shapes.iter().zip(&meshes).map(|(shape, mesh)| entry(shape.name(), mesh, true)));
    let mesh_of = |shape: PieceShape| 1 + shapes.partition_point(|&other| other < shape);
    output.write_all(&header(&entries, nodes(&pieces, mesh_of), None)?)?;

    let (mut bytes, count) = (Vec::new(), tiles.positions.len());
    for k in 0..count {
        let (position, cell_index) = (Vec3::from(tiles.positions[k]), tiles.cells[k] as usize);
        let direction = frame.planet_point(position.as_dvec3()).normalize();
        let uv = equirectangular_uv(direction, grid.point(grid.cell_by_index(cell_index)));
        let [red, green, blue, _] = tiles.colours[k];
        GlbVertex { position, normal: tiles.normals[k].into(), uv }.push(
            &mut bytes,
            Some([red, green, blue]),
            cell_index,
        );
        if k % VERTICES_AT_ONCE == 0 {
            output.write_all(&std::mem::take(&mut bytes))?;
            advance(progress, k + 1, count)?;
        }
    }
    bytes.extend(tiles.indices.iter().flat_map(|index| index.to_le_bytes()));
    for mesh in &meshes {
        for ((position, normal), colour) in
            mesh.positions.iter().zip(&mesh.normals).zip(&mesh.colours)
        {
            push_floats(&mut bytes, position.iter().chain(normal).chain(&colour[..3]));
        }
        bytes.extend(mesh.indices.iter().flat_map(|index| index.to_le_bytes()));
    }
    Ok(output.write_all(&bytes)?)
}
