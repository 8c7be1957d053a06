//! Writing OBJ.

use std::io::{BufWriter, Write};
use std::path::Path;

use hexorb::bench::{export_obj, export_refined_obj, refine_for_export};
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

/// Times the export of level 8. `target` applies to the writing alone, without refinement.
pub fn level_8(cores: &str, target: Target) {
    let (world, level) = (crate::world::make(), Level::new(8).unwrap());
    let mesh = Mesh::new(level).unwrap();
    let terrains: Vec<_> = level.cells().map(|cell| world.ground(cell).terrain).collect();
    let bytes = std::fs::read(write(&world, 8).path().join("a.obj")).unwrap();
    let write_refined = |path: &Path| export_refined_obj(&world, level, &terrains, path).unwrap();
    let write_baseline = |path: &Path| write_naively(&mesh, level, &terrains, path).unwrap();
    let copy = || {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&bytes).and_then(|()| file.sync_data()).unwrap();
        file
    };
    let [refining, refined, disk, whole, plain] = race(
        5,
        [
            &mut || seconds(|| refine_for_export(&world, level)),
            &mut || seconds(|| in_folder(write_refined)),
            &mut || seconds(copy),
            &mut || seconds(|| write(&world, 8)),
            &mut || seconds(|| in_folder(write_baseline)),
        ],
    );
    let rival = "`writeln!` through a `BufWriter`";
    report(
        &format!("OBJ at level 8, from the world to the disk, {cores}"),
        whole,
        rival,
        plain,
        Target::None,
    );
    report("the same", whole, "writing its finished bytes", disk, Target::None);
    report("the same, leaving out refinement", refined, rival, plain, target);
    report("that refinement", refining, rival, plain, Target::None);
}

pub fn run() {
    level_8("on all cores", Target::TimesFaster(5.0));
    child::report_on_one_core("obj-on-one-core");
    let world = crate::world::make();
    let [seven, nine] =
        race(5, [&mut || seconds(|| write(&world, 7)), &mut || seconds(|| write(&world, 9))]);
    report(
        "OBJ at level 9, 16 times the cells",
        nine,
        "OBJ at level 7",
        seven,
        Target::AtMostTimes(20.0),
    );
    let [small, large] = ["obj-7", "obj-9"].map(child::measure);
    memory::report(
        "its peak memory",
        large,
        small.map(|peak| 1.25 * peak),
        "within 25% of level 7's",
    );
}
