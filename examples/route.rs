//! Finds the quickest overland route between two cells, with a travel cost for each terrain.

use hexorb::grid::{CellId, Level};
use hexorb::world::{Settings, Terrain, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (world, level) = (World::new(&Settings::default()), Level::new(6)?);
    let days = |_: CellId, next: CellId| match world.ground(next).terrain {
        terrain if terrain.is_water() => None,
        Terrain::Mountains | Terrain::SnowyPeaks | Terrain::Marsh => Some(12.0),
        Terrain::Rainforest | Terrain::Desert | Terrain::Hills => Some(7.0),
        _ => Some(4.0),
    };
    let find = |wanted: Terrain| level.cells().find(|&cell| world.ground(cell).terrain == wanted);
    if let Some((from, to)) = find(Terrain::Desert).zip(find(Terrain::Mountains)) {
        match from.cheapest_path(to, 4.0, days)? {
            Some(path) => {
                println!("{from} to {to}: {} hexes in {} days", path.cells.len() - 1, path.cost)
            }
            None => println!("{from} to {to} needs a ship"),
        }
    }
    Ok(())
}
