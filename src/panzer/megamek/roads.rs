//! Converts both ways between the exits of a board's roads and bridges, and the links between a map's hexes.

use std::collections::BTreeMap;

use super::terrain::{BoardTerrain, CONSTRUCTION_FACTOR, is_road};
use crate::hex::{Hex, Side};
use crate::panzer::Sides;

/// The road and the bridge in one hex of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct BoardRoad {
    exits: Sides,
    /// Whether the board states no exits, so that the road leads to every neighbour that has one.
    pub joins_neighbours: bool,
}

impl BoardRoad {
    pub fn of(terrain: &BoardTerrain) -> Option<Self> {
        let items = ["road", "bridge"].into_iter().filter_map(|name| terrain.item(name));
        items.fold(None, |road: Option<Self>, item| {
            let Self { exits, joins_neighbours } = road.unwrap_or_default();
            let exits = Sides(exits.0 | (item.exits.unwrap_or(0) & 0b11_1111) as u8);
            Some(Self { exits, joins_neighbours: joins_neighbours || item.exits.is_none() })
        })
    }
}

/// The sides by which roads leave each hex. Two hexes are linked if either has an exit toward the other.
pub(super) fn links(roads: &BTreeMap<Hex, BoardRoad>) -> BTreeMap<Hex, Sides> {
    let mut links = BTreeMap::<Hex, Sides>::new();
    for (&hex, road) in roads {
        for side in Side::ALL {
            let neighbour = hex.neighbour(side);
            if road.exits.has(side) || (road.joins_neighbours && roads.contains_key(&neighbour)) {
                links.entry(hex).or_default().set(side, true);
                links.entry(neighbour).or_default().set(side.turned(3), true);
            }
        }
    }
    links
}

/// Gives a hex's road or bridge these exits, and adds or removes it as needed. Over deep water, a new road is a bridge.
pub(super) fn set_exits(terrain: &mut BoardTerrain, exits: Sides) {
    if exits.is_empty() {
        return terrain.remove(is_road);
    }
    let exits = Some(exits.0.into());
    let old = ["road", "bridge"].map(|name| Some((name, terrain.level(name)?)));
    for (name, kind) in old.into_iter().flatten() {
        terrain.set(name, kind, exits);
    }
    match old {
        [None, None] if terrain.level("water") > Some(0) => {
            terrain.set("bridge", 2, exits);
            terrain.set("bridge_cf", CONSTRUCTION_FACTOR, None);
            terrain.set("bridge_elev", 0, None);
        }
        [None, None] => terrain.set("road", 1, exits),
        _ => {}
    }
}
