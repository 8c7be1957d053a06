//! Drawing and erasing a map's roads and streams.

use std::sync::Arc;

use super::PanzerMap;
use super::route::{MapRoute, RouteKind, leg_steps, straight_steps};
use super::tokens::Tokens;
use crate::hex::{Hex, HexId};

impl PanzerMap {
    /// Every hex that a route passes through, in order.
    fn course(&self, route: &MapRoute) -> Vec<Hex> {
        let steps = |leg: &[HexId]| leg_steps(self.stagger, self.hex(leg[0]), self.hex(leg[1]));
        let legs = route.waypoints.windows(2).flat_map(steps);
        route.waypoints.first().map(|&id| self.hex(id)).into_iter().chain(legs).collect()
    }

    /// The kind, label and hexes of each route that has a label.
    pub fn named_routes(&self) -> impl Iterator<Item = (RouteKind, String, Vec<Hex>)> {
        self.routes.iter().filter_map(|route| {
            let mut tokens = Tokens(&route.words);
            // Skip the words before the quoted label.
            while tokens.word().is_some() {}
            let label = tokens.quoted().ok().flatten().filter(|label| !label.trim().is_empty())?;
            Some((route.kind, label, self.course(route))).filter(|(.., course)| course.len() > 1)
        })
    }

    fn set_links(&mut self, kind: RouteKind, course: &[Hex], present: bool) {
        for (hex, other) in
            course.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])])
        {
            if let Some(cell) = self.cell_mut(hex) {
                cell.links[kind as usize].set(hex.side_toward(other), present);
            }
        }
    }

    /// Sets or clears the `links` of every hex that a route passes through.
    pub(super) fn link_routes(&mut self, present: bool) {
        for route in Arc::clone(&self.routes).iter() {
            self.set_links(route.kind, &self.course(route), present);
        }
    }

    /// Draws a straight route between two hexes. It extends the last route if that ends at `from`.
    pub fn draw_route(&mut self, kind: RouteKind, from: Hex, to: Hex) {
        let mut previous = from;
        let (bounds, stagger) = (self.bounds, self.stagger);
        for hex in straight_steps(from, to, |hex| bounds.contains(stagger.id(hex))) {
            let drawn = |at: Hex, other: Hex| {
                self.cell(at).map(|cell| cell.links[kind as usize].has(at.side_toward(other)))
            };
            if drawn(previous, hex).or(drawn(hex, previous)) == Some(false) {
                let (start, end, words) = (self.id(previous), self.id(hex), kind.name().to_owned());
                let routes = Arc::make_mut(&mut self.routes);
                match routes.last_mut() {
                    Some(last) if last.words == words && last.waypoints.last() == Some(&start) => {
                        last.waypoints.push(end)
                    }
                    _ => routes.push(MapRoute { kind, waypoints: vec![start, end], words }),
                }
                self.set_links(kind, &[previous, hex], true);
            }
            previous = hex;
        }
    }

    /// Removes a hex from every route of one kind, splitting the routes there.
    pub fn erase_routes(&mut self, kind: RouteKind, hex: Hex) {
        let Some(links) =
            self.cell(hex).map(|cell| cell.links[kind as usize]).filter(|links| !links.is_empty())
        else {
            return;
        };
        let mut routes = Vec::new();
        for route in self.routes.iter() {
            let course = self.course(route);
            if route.kind != kind || !course.contains(&hex) {
                routes.push(route.clone());
                continue;
            }
            let pieces = course.split(|&other| other == hex).filter(|piece| piece.len() > 1);
            routes.extend(pieces.map(|piece| MapRoute {
                waypoints: piece.iter().map(|&hex| self.id(hex)).collect(),
                ..route.clone()
            }));
        }
        self.routes = Arc::new(routes);
        for side in links.iter() {
            self.set_links(kind, &[hex, hex.neighbour(side)], false);
        }
    }
}
