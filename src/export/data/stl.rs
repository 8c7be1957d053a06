//! Binary STL of a solid to print.

use std::io::Write;

use glam::Vec3;
use rayon::prelude::*;

use super::stream::ChunkStream;
use crate::board::print::PrintedSolid;
use crate::export::error::ExportError;
use crate::grid::{Tiling, TilingChunk};
use crate::io::progress::Progress;

/// The file starts with 80 bytes of free text, whose first word must not be `solid`.
const HEADER: &str = "hexorb: millimetres, with Z up";

pub(crate) fn write(
    output: &mut dyn Write,
    solid: &PrintedSolid,
    progress: &Progress,
) -> Result<(), ExportError> {
    let each_triangle = |chunk: TilingChunk, visit: &mut dyn FnMut([Vec3; 3])| {
        solid.grid().cells_in(chunk).for_each(|cell| solid.each_triangle(cell, visit));
    };
    let count_in = |&chunk: &TilingChunk| {
        let mut count = 0_u32;
        each_triangle(chunk, &mut |_| count += 1);
        count
    };
    let mut stream = ChunkStream::new(output, solid.grid(), 1, progress);
    let count: u32 = stream.chunks.par_iter().map(count_in).sum();
    stream.output.write_all(&[format!("{HEADER:80}").as_bytes(), &count.to_le_bytes()].concat())?;
    stream.pass(|_, chunk, out| {
        each_triangle(chunk, &mut |[a, b, c]| {
            let vectors =
                [(b - a).cross(c - a).normalize_or_zero(), a, b, c].map(|vector| vector.to_array());
            out.extend(vectors.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
            // The count of attribute bytes.
            out.extend([0; 2]);
        });
    })
}
