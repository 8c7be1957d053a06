//! Writing OBJ.

use std::io::{BufWriter, Write};
use std::path::Path;

use hexorb::bench::export_obj;
use hexorb::grid::{Level, Mesh};
use hexorb::world::{Terrain, World};
use tempfile::TempDir;

use crate::race::{Target, race, report, seconds};
use crate::{child, memory};

/// Has `write` write an OBJ in a new folder, and returns the folder, so that deleting it is not timed.
fn in_folder(write: impl FnOnce(&Path)) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("a.obj"));
    folder
}

pub fn write(world: &World, level: u8) -> TempDir {
    in_folder(|path| export_obj(world, Level::new(level).unwrap(), path).unwrap())
}

/// The baseline: writes the same faces, by material, with `writeln!` from a ready-made mesh and terrains.
fn write_naively(
    mesh: &Mesh,
    level: Level,
    terrains: &[Terrain],
    path: &Path,
) -> std::io::Result<()> {
    let mut out = BufWriter::new(std::fs::File::create(path)?);
    mesh.corners().iter().try_for_each(|[x, y, z]| writeln!(out, "v {x:.7} {y:.7} {z:.7}"))?;
    mesh.centres().iter().try_for_each(|[x, y, z]| writeln!(out, "vn {x:.5} {y:.5} {z:.5}"))?;
    let mut cells: Vec<_> = level.cells().enumerate().collect();
    cells.sort_by_key(|&(k, _)| terrains[k] as u8);
    let mut material = None;
    for (k, cell) in cells {
        if material.replace(terrains[k]) != Some(terrains[k]) {
            writeln!(out, "usemtl {}", terrains[k])?;
        }
        write!(out, "f")?;
        mesh.faces()[k][..if cell.is_pentagon() { 5 } else { 6 }]
            .iter()
            .try_for_each(|corner| write!(out, " {}//{}", corner + 1, k + 1))?;
        writeln!(out)?;
    }
    out.into_inner()?.sync_data()
}

pub fn run() {
    let (world, level) = (crate::world::make(), Level::new(8).unwrap());
    let mesh = Mesh::new(level).unwrap();
    let terrains: Vec<_> = level.cells().map(|cell| world.ground(cell).terrain).collect();
    let naive = || in_folder(|path| write_naively(&mesh, level, &terrains, path).unwrap());
    let export = |level: u8| seconds(|| write(&world, level));
    let [seven, eight, nine, plain] =
        race(5, [&mut || export(7), &mut || export(8), &mut || export(9), &mut || seconds(naive)]);
    let rival = "`writeln!` of a finished mesh";
    report("OBJ at level 8, from the world to the disk", eight, rival, plain, Target::None);
    let rival = "level 7, with a sixteenth of the cells";
    report("OBJ at level 9", nine, rival, seven, Target::None);
    memory::report_growth("its peak memory", rival, ["obj-9", "obj-7"].map(child::measure), 1.25);
}
