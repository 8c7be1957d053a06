//! Wavefront OBJ, with its MTL: the solid, one face a cell, and a material for each terrain.

use std::path::Path;

use glam::DVec3;
use rayon::prelude::*;

use super::digits::{push_fixed, push_whole};
use super::placement::Placement;
use super::stream::Stream;
use super::{AtomicFile, ExportError, advance, file_name};
use crate::grid::{Part, Scope};
use crate::progress::Progress;
use crate::style::linear;
use crate::style::natural::terrain_colour;
use crate::world::{Relief, Solid, Terrain, World};

pub(super) fn write(
    path: &Path,
    world: &World,
    scope: &Scope,
    relief: Relief,
    progress: &Progress,
) -> Result<(), ExportError> {
    let mut obj = AtomicFile::create(path)?;
    let mtl_path = path.with_extension("mtl");
    let mut mtl = AtomicFile::create(&mtl_path)?;
    mtl.write(materials().as_bytes())?;
    let frame = scope.region().map_or("Radius 1 at sea level; +Y is north".to_owned(), |region| {
        format!("Metres from sea level under {}; +X is east, +Y up and +Z south", region.middle())
    });
    obj.write(
        format!(
            "# hexorb planet: seed {}, level {}, relief {}. {frame}.\nmtllib {}\no planet\n",
            world.settings().seed(),
            scope.level(),
            relief.times(),
            file_name(&mtl_path)
        )
        .as_bytes(),
    )?;

    let solid = Solid::new(world, scope, relief, || progress.is_cancelled())
        .ok_or(ExportError::Cancelled)?;
    let (mut stream, placement) = (
        Stream::new(obj, scope, if solid.has_relief() { 4 } else { 3 }, progress),
        Placement::of(scope, world),
    );
    stream.pass(|_, part, out| match scope.region() {
        Some(_) => solid
            .vertices(part)
            .for_each(|point| push_vector::<3>(out, b"v", placement.point(point))),
        None => solid.vertices(part).for_each(|point| push_vector::<7>(out, b"v", point)),
    })?;
    stream.pass(|_, part, out| {
        part.centres()
            .into_iter()
            .for_each(|centre| push_vector::<5>(out, b"vn", placement.direction(centre)))
    })?;
    stream.file.write(b"g cells\n")?;
    stream.pass(|_, part, out| {
        let mut material = None;
        for (cell, ground) in world.grounds(part) {
            use_material(out, &mut material, ground.terrain);
            push_face(out, &solid.top(cell), scope.index_of(cell).unwrap_or(0) as u64);
        }
    })?;
    if solid.has_relief() {
        write_walls(&mut stream, world, scope, &solid)?;
    }
    stream.file.sync()?;
    advance(progress, 1, 1)?;
    mtl.commit()?;
    Ok(stream.file.commit()?)
}

/// Each wall follows its own normal. Those are numbered on from the cells'.
fn write_walls(
    stream: &mut Stream<'_>,
    world: &World,
    scope: &Scope,
    solid: &Solid<&Scope>,
) -> Result<(), ExportError> {
    let count = |part: &Part<'_>| {
        part.cells().into_iter().map(|cell| solid.walls(cell).count() as u64).sum()
    };
    let (counts, placement): (Vec<u64>, _) =
        (stream.parts.par_iter().map(count).collect(), Placement::of(scope, world));
    stream.file.write(b"g walls\n")?;
    stream.pass(|place, part, out| {
        let mut normal = scope.cell_count() as u64 + counts[..place].iter().sum::<u64>();
        let (mut material, centre_of) = (None, part.centre_finder());
        for (cell, ground) in world.grounds(part) {
            for wall in solid.walls(cell) {
                use_material(out, &mut material, ground.terrain);
                push_vector::<5>(
                    out,
                    b"vn",
                    placement.direction((centre_of(wall.facing) - centre_of(cell)).normalize()),
                );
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

#[inline]
fn push_vector<const DECIMALS: usize>(out: &mut Vec<u8>, keyword: &[u8], vector: DVec3) {
    out.extend_from_slice(keyword);
    for component in vector.to_array() {
        out.push(b' ');
        push_fixed::<DECIMALS>(out, component);
    }
    out.push(b'\n');
}

fn push_face(out: &mut Vec<u8>, vertices: &[u32], normal: u64) {
    out.push(b'f');
    for &vertex in vertices {
        out.push(b' ');
        push_whole(out, u64::from(vertex) + 1);
        out.extend_from_slice(b"//");
        push_whole(out, normal + 1);
    }
    out.push(b'\n');
}

/// Every terrain is there, so these serve an older OBJ of this name too, should the new one fail.
fn materials() -> String {
    let material = |terrain: Terrain| {
        let [red, green, blue] = linear(terrain_colour(terrain));
        let (gloss, shine) = if terrain.is_water() { (0.25, 250) } else { (0.02, 10) };
        format!(
            "newmtl {terrain}\nKd {red:.4} {green:.4} {blue:.4}\nKs {gloss} {gloss} {gloss}\nNs {shine}\nillum 2\n\n"
        )
    };
    Terrain::ALL.into_iter().map(material).collect()
}
