//! Keeps the roads and streams of a version 1 map where that version drew them.

use std::sync::Arc;

use crate::hex::{Hex, HexId};
use crate::panzer::PanzerMap;
use crate::panzer::route::{leg_steps, straight_steps};

/// Version 1 joins waypoints by straight lines. Where [`leg_steps`] differs, this makes every hex a waypoint.
pub(super) fn pin_routes(map: &mut PanzerMap) {
    let (bounds, stagger) = (map.bounds, map.stagger);
    let pinned = |leg: &[HexId]| -> Vec<HexId> {
        let [from, to] = [leg[0], leg[1]].map(|id| stagger.hex(id));
        let old = || straight_steps(from, to, |hex: Hex| bounds.contains(stagger.id(hex)));
        if old().eq(leg_steps(stagger, from, to)) {
            vec![leg[1]]
        } else {
            old().map(|hex| stagger.id(hex)).collect()
        }
    };
    for route in Arc::make_mut(&mut map.routes) {
        let start = route.waypoints.first().copied();
        route.waypoints =
            start.into_iter().chain(route.waypoints.windows(2).flat_map(pinned)).collect();
    }
}
