//! Wavefront OBJ, with its MTL: the solid, one face a cell, and a material for each terrain.

use std::path::Path;

use glam::DVec3;
use rayon::prelude::*;

use super::digits::{push_fixed, push_whole};
use super::stream::Stream;
use super::{AtomicFile, ExportError, file_name};
use crate::grid::{Band, Level};
use crate::progress::Progress;
use crate::style::natural::terrain_colour;
use crate::world::{Relief, Solid, Terrain, World};

pub(super) fn write(
    path: &Path,
    world: &World,
    level: Level,
    relief: Relief,
    progress: &Progress,
) -> Result<(), ExportError> {
    let mut obj = AtomicFile::create(path)?;
    let mtl_path = path.with_extension("mtl");
    let mut mtl = AtomicFile::create(&mtl_path)?;
    mtl.write(materials().as_bytes())?;
    let settings = world.settings();
    let header = format!(
        "# hexorb planet: seed {}, {}% land, level {level}, relief {}. Radius 1 at sea level; +Y is north.\nmtllib {}\no planet\n",
        settings.seed(),
        settings.land_percent(),
        relief.times(),
        file_name(&mtl_path),
    );
    obj.write(header.as_bytes())?;

    let solid = Solid::new(world, level, relief, || progress.is_cancelled())
        .ok_or(ExportError::Cancelled)?;
    let mut stream = Stream::new(obj, level, if solid.has_relief() { 4 } else { 3 }, progress);
    stream.pass(|_, band, out| {
        solid.vertices(band).for_each(|point| push_vector::<7>(out, b"v", point))
    })?;
    stream.pass(|_, band, out| {
        band.centres().for_each(|centre| push_vector::<5>(out, b"vn", centre))
    })?;
    stream.file.write(b"g cells\n")?;
    stream.pass(|_, band, out| {
        let mut material = None;
        for (cell, ground) in band.pick(world.patch(band.window())) {
            use_material(out, &mut material, ground.terrain);
            push_face(out, &solid.top(cell), cell.index());
        }
    })?;
    if solid.has_relief() {
        write_walls(&mut stream, world, &solid)?;
    }
    let obj = stream.finish()?;
    mtl.commit()?;
    Ok(obj.commit()?)
}

/// Each wall follows its own normal. Those are numbered on from the cells'.
fn write_walls(stream: &mut Stream<'_>, world: &World, solid: &Solid) -> Result<(), ExportError> {
    let count = |band: &Band| band.cells().map(|cell| solid.walls(cell).count() as u64).sum();
    let counts: Vec<u64> = stream.bands.par_iter().map(count).collect();
    stream.file.write(b"g walls\n")?;
    stream.pass(|place, band, out| {
        let mut normal = solid.level().cell_count() + counts[..place].iter().sum::<u64>();
        let mut material = None;
        for ((cell, ground), centre) in band.pick(world.patch(band.window())).zip(band.centres()) {
            for wall in solid.walls(cell) {
                use_material(out, &mut material, ground.terrain);
                push_vector::<5>(out, b"vn", (wall.facing.point() - centre).normalize());
                push_face(out, wall.vertices(), normal);
                normal += 1;
            }
        }
    })
}

fn use_material(out: &mut Vec<u8>, current: &mut Option<Terrain>, terrain: Terrain) {
    if current.replace(terrain) != Some(terrain) {
        for part in ["usemtl ", terrain.name(), "\n"] {
            out.extend_from_slice(part.as_bytes());
        }
    }
}

fn push_vector<const DECIMALS: usize>(out: &mut Vec<u8>, keyword: &[u8], vector: DVec3) {
    out.extend_from_slice(keyword);
    for component in vector.to_array() {
        out.push(b' ');
        push_fixed::<DECIMALS>(out, component);
    }
    out.push(b'\n');
}

fn push_face(out: &mut Vec<u8>, vertices: &[u32], normal: u64) {
    let mut buffer = itoa::Buffer::new();
    let normal = buffer.format(normal + 1).as_bytes();
    out.push(b'f');
    for &vertex in vertices {
        out.push(b' ');
        push_whole(out, u64::from(vertex) + 1);
        out.extend_from_slice(b"//");
        out.extend_from_slice(normal);
    }
    out.push(b'\n');
}

/// The colours are linear, which is how Blender and game engines read them.
/// Every terrain is there, so these serve an older OBJ of this name too, should the new one fail.
fn materials() -> String {
    let material = |terrain: Terrain| {
        let [red, green, blue] = terrain_colour(terrain)
            .map(|channel| libm::pow((f64::from(channel) / 255.0 + 0.055) / 1.055, 2.4));
        let (gloss, shine) = if terrain.is_water() { (0.25, 250) } else { (0.02, 10) };
        format!(
            "newmtl {terrain}\nKd {red:.4} {green:.4} {blue:.4}\nKs {gloss} {gloss} {gloss}\nNs {shine}\nillum 2\n\n"
        )
    };
    Terrain::ALL.into_iter().map(material).collect()
}
