//! The board game as an OBJ of triangles, with its pieces built in, and one run of faces for each material.

use std::io::Write;

use super::header;
use super::lines::{face, vector};
use super::materials::board_material_name;
use crate::board::BoardModel;
use crate::board::model::Paint;
use crate::export::data::CellOrigin;
use crate::export::data::digits::push_lines;
use crate::export::error::{ExportError, advance};
use crate::io::progress::Progress;
use crate::world::Seed;

/// How many faces are formatted before they are written.
const FACES_AT_ONCE: usize = 1 << 15;

/// Writes the vertices as they are built, and keeps only the triangles' indices until they can be written by material.
pub(crate) fn write_board(
    output: &mut dyn Write,
    model: &BoardModel,
    seed: Option<Seed>,
    mtl_name: &str,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (origin, frame) = (CellOrigin::of_board(model.board()), model.board().frame());
    output.write_all(header(seed, origin, "with pieces", mtl_name).as_bytes())?;
    // For each paint, the vertex index and the normal index at each corner of its triangles.
    let mut triangles: Vec<Vec<[[u32; 2]; 3]>> = vec![Vec::new(); Paint::ALL.len()];
    let (mut text, mut vertex_count, mut normal_count) = (Vec::new(), 0, 0);
    let add = |cell, faces: &mut _| {
        model.add_tile(cell, None, faces);
        model.add_baked_pieces(cell, faces);
    };
    model.each_batch(add, |faces| {
        text.clear();
        let points = faces.vertices.iter().map(|vertex| frame.point(vertex.point));
        match origin.region() {
            Some(_) => push_lines(&mut text, points, |line, v| vector::<3>(line, "v", v)),
            None => push_lines(&mut text, points, |line, v| vector::<7>(line, "v", v)),
        }
        let mut normals = Vec::with_capacity(faces.vertices.len());
        push_lines(&mut text, faces.vertices.chunk_by(|a, b| a.normal == b.normal), |line, run| {
            vector::<4>(line, "vn", frame.direction(run[0].normal.as_dvec3()));
            normals.extend(run.iter().map(|_| normal_count));
            normal_count += 1;
        });
        for triangle in &faces.triangles {
            let paint = faces.vertices[triangle[0] as usize].paint;
            triangles[paint as usize]
                .push(triangle.map(|k| [vertex_count + k, normals[k as usize]]));
        }
        vertex_count += faces.vertices.len() as u32;
        output.write_all(&text)?;
        let done = faces.vertices.last().map_or(0, |vertex| vertex.cell_index as usize);
        advance(progress, 1 + done, 2 * origin.count() as usize)
    })?;
    let total: usize = triangles.iter().map(Vec::len).sum();
    let mut done = 0;
    writeln!(output, "g board")?;
    for (&paint, triangles) in Paint::ALL.iter().zip(triangles).filter(|(_, all)| !all.is_empty()) {
        writeln!(output, "usemtl {}", board_material_name(paint))?;
        for part in triangles.chunks(FACES_AT_ONCE) {
            text.clear();
            push_lines(&mut text, part, |line, corners| {
                face(line, corners.map(|[vertex, normal]| (vertex.into(), None, normal.into())));
            });
            output.write_all(&text)?;
            done += part.len();
            advance(progress, total + done, 2 * total)?;
        }
    }
    Ok(())
}
