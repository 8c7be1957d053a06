//! The names on the board game: its places, and the planet's seas.

use crate::board::GameBoard;
use crate::grid::{Level, Tiling};
use crate::map::features::{MapArea, MapFeatures, MapLabel};
use crate::map::theme::look::Layer;
use crate::people::geometry::Cap;
use crate::people::{Gazetteer, PlaceKind, Rank};

/// Every place is named once cells are this wide.
const ALL_NAMES_CELL_PT: f64 = 30.0;
/// This many of the largest capitals are named from any distance at which a planet fills the view.
const ALWAYS_NAMED: usize = 45;
/// The scale of a view that the planet fills, or a little farther.
const WHOLE_PLANET_RAD_PER_PT: f64 = 0.003;

/// The labels of a board. Markers have labels of their own.
pub(super) fn of_board(board: &GameBoard, people: &Gazetteer, layer: Layer) -> MapFeatures {
    let grid = board.grid();
    let named = board
        .places()
        .filter_map(|(cell, place)| Some(MapLabel::new(place.feature.as_ref()?, grid.point(cell))));
    let mut labels: Vec<MapLabel> = named.collect();
    labels.sort_by(MapLabel::by_rank);
    for (rank, label) in labels.iter_mut().enumerate() {
        let from_afar = if rank < ALWAYS_NAMED { WHOLE_PLANET_RAD_PER_PT } else { 0.0 };
        label.farthest_scale =
            label.farthest_scale.max(grid.spacing_rad() / ALL_NAMES_CELL_PT).max(from_afar);
    }
    if grid.is_whole_planet() && !board.is_land_and_water() {
        for feature in people.features_near(Cap::PLANET, Rank::Great) {
            let point = feature.site.first_cell().point();
            let is_water =
                grid.holding(point).is_some_and(|cell| board.ground(cell).terrain.is_water());
            let is_named = match feature.kind {
                PlaceKind::Ocean | PlaceKind::Sea => is_water,
                PlaceKind::Realm => layer == Layer::Realms,
                _ => false,
            };
            labels.extend(is_named.then(|| MapLabel::new(&feature, point)));
        }
        labels.sort_by(MapLabel::by_rank);
    }
    MapFeatures {
        area: MapArea { cap: Cap::PLANET, level: Level::BASE },
        lines: Vec::new(),
        buildings: Vec::new(),
        labels,
    }
}
