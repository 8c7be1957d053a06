//! The levels below the base, for a whole window or for one triangle at a time.

use super::crossing::Crossing;
use super::node::{Node, Step};
use super::tributaries::inner_crossings;
use crate::grid::{Patch, Site, Window};

/// A site's cell, and the water over its edges along the first three of the lattice's steps.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub node: Node,
    pub crossings: [Crossing; 3],
}

const ALONG_X: usize = 0;
const DIAGONAL: usize = 1;
const ALONG_Y: usize = 2;

/// The part of a patch that `window` covers, one level down.
pub(super) fn refined(coarse: &Patch<Knot>, window: Window, step: &Step) -> Patch<Knot> {
    let fine = window.finer();
    let mut patch = Patch::from_fn(fine, |Site { x, y, .. }| {
        let first = coarse.at(x / 2, y / 2);
        let mut crossings = [Crossing::NONE; 3];
        if (x | y) & 1 == 0 {
            return Knot {
                node: first.node.kept(step),
                crossings: first.crossings.map(|crossing| crossing.halves()[0]),
            };
        }
        let edge = [[ALONG_X, ALONG_X], [ALONG_Y, DIAGONAL]][y as usize & 1][x as usize & 1];
        crossings[edge] = first.crossings[edge].halves()[1];
        Knot {
            node: Node::between(
                step,
                &first.node,
                &coarse.at((x + 1) / 2, (y + 1) / 2).node,
                &first.crossings[edge],
            ),
            crossings,
        }
    });
    for y in window.low[1]..window.high[1] {
        for x in window.low[0]..window.high[0] {
            let edge = |dx: i32, dy: i32, k: usize| coarse.at(x + dx, y + dy).crossings[k];
            let nodes = |sites: [(i32, i32); 3]| {
                sites.map(|(dx, dy)| &patch.at(2 * x + dx, 2 * y + dy).node)
            };
            let lower = inner_crossings(
                step,
                nodes([(0, 0), (2, 0), (2, 2)]),
                nodes([(1, 0), (2, 1), (1, 1)]),
                &[edge(0, 0, ALONG_X), edge(1, 0, ALONG_Y), edge(0, 0, DIAGONAL).reversed()],
            );
            let upper = inner_crossings(
                step,
                nodes([(0, 0), (2, 2), (0, 2)]),
                nodes([(1, 1), (1, 2), (0, 1)]),
                &[
                    edge(0, 0, DIAGONAL),
                    edge(0, 1, ALONG_X).reversed(),
                    edge(0, 0, ALONG_Y).reversed(),
                ],
            );
            for (dx, dy, k, crossing) in [
                (1, 0, ALONG_Y, lower[0]),
                (1, 0, DIAGONAL, lower[1].reversed()),
                (1, 1, ALONG_X, lower[2]),
                (0, 1, ALONG_X, upper[0].reversed()),
                (1, 1, ALONG_Y, upper[1].reversed()),
                (0, 1, DIAGONAL, upper[2]),
            ] {
                patch.at_mut(2 * x + dx, 2 * y + dy).crossings[k] = crossing;
            }
        }
    }
    patch
}
