//! Roads and streams that run through hexes.

use std::sync::Arc;

use super::Map;
use crate::hex::{Hex, HexId, Side, centre};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RouteKind {
    Stream,
    Road,
}

impl RouteKind {
    pub fn name(self) -> &'static str {
        ["stream", "road"][self as usize]
    }

    /// The kind that a lower-case word means.
    pub(super) fn of(word: &str) -> Option<Self> {
        word.split(['-', '_']).find_map(|part| match part {
            "stream" | "river" | "creek" | "brook" | "canal" => Some(Self::Stream),
            "road" | "trail" | "track" | "path" | "highway" => Some(Self::Road),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MapRoute {
    pub kind: RouteKind,
    /// They need not touch, nor be on the map.
    pub waypoints: Vec<HexId>,
    /// All that its line has after the waypoints.
    pub words: String,
}

/// The hexes after `from` on a shortest way to `to`, keeping close to the straight line.
pub(super) fn steps(from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    let way = centre(to.plus(from, -1));
    let next = move |&hex: &Hex| {
        let astray =
            |hex: &Hex| (way.perp_dot(centre(hex.plus(from, -1))).abs() * 1000.0).round() as i64;
        Side::ALL
            .map(|side| hex.neighbour(side))
            .into_iter()
            .filter(|next| next.distance(to) < hex.distance(to))
            .min_by_key(astray)
    };
    std::iter::successors(Some(from), next).skip(1)
}

impl Map {
    fn course(&self, route: &MapRoute) -> Vec<Hex> {
        let legs =
            route.waypoints.windows(2).flat_map(|leg| steps(self.hex(leg[0]), self.hex(leg[1])));
        route.waypoints.first().map(|&id| self.hex(id)).into_iter().chain(legs).collect()
    }

    fn link(&mut self, kind: RouteKind, course: &[Hex], present: bool) {
        for (hex, other) in
            course.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])])
        {
            if let Some(cell) = self.cell_mut(hex) {
                cell.links[kind as usize].set(hex.side_toward(other), present);
            }
        }
    }

    /// Marks every route on the hexes that it passes, or takes those marks off.
    pub(super) fn link_routes(&mut self, present: bool) {
        for route in Arc::clone(&self.routes).iter() {
            self.link(route.kind, &self.course(route), present);
        }
    }

    /// Draws on from one hex to another, as part of the last route if that ends where this starts.
    pub fn draw_route(&mut self, kind: RouteKind, from: Hex, to: Hex) {
        let mut previous = from;
        for hex in steps(from, to) {
            let drawn = |at: Hex, other: Hex| {
                self.cell(at).map(|cell| cell.links[kind as usize].has(at.side_toward(other)))
            };
            if drawn(previous, hex).or(drawn(hex, previous)) == Some(false) {
                let (start, end, routes) =
                    (self.id(previous), self.id(hex), Arc::make_mut(&mut self.routes));
                match routes.last_mut().filter(|last| {
                    last.words == kind.name() && last.waypoints.last() == Some(&start)
                }) {
                    Some(last) => last.waypoints.push(end),
                    None => routes.push(MapRoute {
                        kind,
                        waypoints: vec![start, end],
                        words: kind.name().to_owned(),
                    }),
                }
                self.link(kind, &[previous, hex], true);
            }
            previous = hex;
        }
    }

    /// Cuts every route of a kind where it passes a hex.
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
        links.iter().for_each(|side| self.link(kind, &[hex, hex.neighbour(side)], false));
    }
}
