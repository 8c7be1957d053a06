//! Classifies the ground into a cover and a relief.

use crate::board::{Cover, Relief};
use crate::grid::{CellId, Level};
use crate::value::curves::curve;
use crate::world::{CellSample, CoverAmounts, REFERENCE_RADIUS_M, Terrain, World};

/// The standard deviation of a cell's heights from which it is hills, in metres, by the distance between cells in km on
/// a planet of Earth's size. It makes about a quarter of the default world's land hills or mountains at every size.
const HILLS_DEVIATION_M: [(f64, f64); 8] = [
    (0.12, 10.0),
    (0.5, 26.0),
    (2.0, 46.0),
    (7.5, 62.0),
    (30.0, 88.0),
    (120.0, 165.0),
    (480.0, 350.0),
    (1500.0, 560.0),
];
/// A cell is mountains if its heights vary this many times as much as those of the lowest hills.
const MOUNTAINS_OVER_HILLS: f64 = 2.2;

/// The cover of a sample. Where the terrain names only a landform, as `hills` does, the trees and the climate decide.
pub(super) fn cover_of(sample: &CellSample) -> Cover {
    use Terrain::*;
    let ground = &sample.ground;
    match ground.terrain {
        SeaIce | IceCap | Snow | SnowyPeaks => Cover::Ice,
        Lake | River => Cover::Lake,
        Shallows => Cover::Shallows,
        Sea => Cover::Sea,
        Ocean | DeepOcean => Cover::Ocean,
        Water => sea_cover(ground.elevation_m),
        Land | Plains | Grassland | Steppe | Savanna | Beach => Cover::Open,
        Farmland => Cover::Farmland,
        Scrub => Cover::Scrub,
        Forest | Taiga | Woods => Cover::Forest,
        Rainforest => Cover::Jungle,
        Marsh => Cover::Marsh,
        Desert => Cover::Desert,
        Tundra => Cover::Tundra,
        Hills | Mountains | Rock => {
            match (CoverAmounts::of(sample).trees > 0.0, ground.koppen.code().as_bytes()) {
                (true, b"Af" | b"Am") => Cover::Jungle,
                (true, _) => Cover::Forest,
                (_, [b'B', b'W', ..]) => Cover::Desert,
                (_, [b'B', ..]) => Cover::Scrub,
                (_, [b'E', ..]) => Cover::Tundra,
                _ => Cover::Open,
            }
        }
    }
}

/// The cover of open sea over a bed at this elevation.
pub(super) fn sea_cover(elevation_m: f64) -> Cover {
    match -elevation_m {
        ..200.0 => Cover::Shallows,
        ..1500.0 => Cover::Sea,
        _ => Cover::Ocean,
    }
}

/// The standard deviation of heights from which a cell of this size is hills.
pub(in crate::board) fn hills_deviation_m(spacing_rad: f64) -> f64 {
    curve(&HILLS_DEVIATION_M, spacing_rad * REFERENCE_RADIUS_M / 1000.0)
}

/// The relief of a cell, from heights all over it. Painted hills, mountains and plains decide it themselves, and
/// ground whose terrain is hills or mountains is never flat.
pub(super) fn relief_of(
    terrain: Terrain,
    is_painted: bool,
    heights_m: impl Iterator<Item = f64>,
    spacing_rad: f64,
) -> Relief {
    let (mut count, mut sum, mut sum_of_squares) = (0.0, 0.0, 0.0);
    for height_m in heights_m {
        (count, sum, sum_of_squares) =
            (count + 1.0, sum + height_m, sum_of_squares + height_m * height_m);
    }
    let deviation_m = (sum_of_squares / count - (sum / count).powi(2)).max(0.0).sqrt();
    let measured = match deviation_m / hills_deviation_m(spacing_rad) {
        MOUNTAINS_OVER_HILLS.. => Relief::Mountains,
        1.0.. => Relief::Hills,
        _ => Relief::Flat,
    };
    match terrain {
        _ if terrain.is_water() => Relief::Flat,
        Terrain::Mountains | Terrain::SnowyPeaks if is_painted => Relief::Mountains,
        Terrain::Hills if is_painted => Relief::Hills,
        Terrain::Plains | Terrain::Marsh if is_painted => Relief::Flat,
        Terrain::Hills | Terrain::Mountains | Terrain::SnowyPeaks => measured.max(Relief::Hills),
        _ => measured,
    }
}

/// Whether a cell has its terrain from the owner's paint, on its own level or a coarser one.
pub(super) fn is_painted(world: &World, cell: CellId, terrain: Terrain) -> bool {
    let painted = &world.recipe().set_cells;
    let mut levels = (0..=cell.level().get()).map(Level::clamped);
    let has_paint = |level: Level| {
        // Most levels have no paint, and finding the coarser cell is the slow part.
        let first = level.cells().next().and_then(|first| painted.range(first..).next());
        first.is_some_and(|(first, _)| first.level() == level)
            && painted.get(&cell.at_level(level)) == Some(&terrain)
    };
    !painted.is_empty() && levels.any(has_paint)
}
