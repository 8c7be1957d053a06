//! Builds a triangle mesh for a game engine, with the terrain of each triangle's cell.

use hexorb::grid::Level;
use hexorb::world::{Settings, World};

fn main() -> Result<(), hexorb::ValueError> {
    let world = World::new(&Settings::default().with_seed("mirkwood".parse()?));
    let level = Level::new(5)?;
    let mesh = hexorb::grid::Mesh::new(level)?;
    let (mut triangles, mut terrains) = (Vec::<[u32; 3]>::new(), Vec::new());
    for (cell, face) in level.cells().zip(mesh.faces()) {
        for k in 2..cell.neighbours().len() {
            triangles.push([face[0], face[k - 1], face[k]]);
            terrains.push(world.ground(cell).terrain);
        }
    }
    let wet = terrains.iter().filter(|terrain| terrain.is_water()).count();
    let vertices = mesh.corners().len();
    println!("{vertices} vertices and {} triangles, of which {wet} are water", triangles.len());
    Ok(())
}
