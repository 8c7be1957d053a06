//! The base level's heights from a heightmap.

use super::noise_field::NoiseField;
use super::relief;
use crate::grid::LatLon;
use crate::world::base::LevelGraph;
use crate::world::{Heightmap, Settings};

pub(super) fn heights_m(
    heightmap: &Heightmap,
    settings: &Settings,
    graph: &LevelGraph,
) -> Vec<f64> {
    let shades = graph.map_cells(|cell| heightmap.shade_at(LatLon::of(graph.centres[cell])));
    match heightmap.range_m {
        Some([black_m, white_m]) => {
            shades.iter().map(|shade| black_m + (white_m - black_m) * shade).collect()
        }
        None => {
            // Ties between equal shades, as in a mask, are broken by the distance from darker ground and by
            // noise. Together those add less than one step of grey.
            let (around, hills) =
                (graph.blurred(&shades, 40), NoiseField::new(settings.seed().mix(40), 4.0, 5, 0.6));
            relief::from_ranks(
                &graph.map_cells(|cell| {
                    shades[cell] + 2e-6 * (around[cell] + 0.3 * hills.at(graph.centres[cell]))
                }),
                settings,
                graph,
            )
        }
    }
}
