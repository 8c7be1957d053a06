//! Finds the cell at the point where a picking ray hits the planet, and the cells around it.

use hexorb::grid::{CellId, LatLon, Level};

fn main() -> Result<(), hexorb::ValueError> {
    let hit = [3.1, 4.1, 5.9];
    let cell = CellId::at(LatLon::from_xyz(hit)?, Level::new(9)?);
    println!("{cell} at {}, of {:.0} km²", cell.lat_lon(), cell.area_km2(6371.0));
    for (side, neighbour) in cell.neighbours().into_iter().enumerate() {
        println!("side {side} faces {neighbour}");
    }
    println!("{} cells lie within three steps", cell.rings().take(4).flatten().count());
    Ok(())
}
