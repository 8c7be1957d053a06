//! The levels below the base, for a whole window or for one triangle at a time.

use super::crossing::Crossing;
use super::node::{Node, Step};
use super::tributaries::inner_crossings;
use crate::grid::{Patch, STEPS, Window};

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
    // Every knot is written in place, over a copy that only sets the room aside.
    let blank =
        Knot { node: coarse.at(window.low[0], window.low[1]).node, crossings: [Crossing::NONE; 3] };
    let mut patch = Patch::from_fn(window.finer(), |_| blank);
    let at = |x: i32, y: i32| coarse.at(x, y);
    // The new cell on one of a knot's edges, and that edge's two halves.
    let split = |patch: &mut Patch<Knot>, x: i32, y: i32, edge: usize| {
        let ((dx, dy), water) = (STEPS[edge], &at(x, y).crossings[edge]);
        let [near, far] = water.halves();
        patch.at_mut(2 * x, 2 * y).crossings[edge] = near;
        let new = patch.at_mut(2 * x + dx, 2 * y + dy);
        new.crossings[edge] = far;
        new.node = Node::between(step, &at(x, y).node, &at(x + dx, y + dy).node, water);
    };
    for y in window.low[1]..window.high[1] + 1 {
        for x in window.low[0]..window.high[0] + 1 {
            patch.at_mut(2 * x, 2 * y).node = at(x, y).node.kept(step);
            for (edge, &(dx, dy)) in STEPS[..3].iter().enumerate() {
                if x + dx <= window.high[0] && y + dy <= window.high[1] {
                    split(&mut patch, x, y, edge);
                }
            }
        }
        // The row before is whole now, and still in the processor's cache.
        if y > window.low[1] {
            (window.low[0]..window.high[0]).for_each(|x| drain(&mut patch, coarse, x, y - 1, step));
        }
    }
    patch
}

/// Gives the six inner edges of a coarse rhombus their water.
#[inline(always)]
fn drain(patch: &mut Patch<Knot>, coarse: &Patch<Knot>, x: i32, y: i32, step: &Step) {
    let edge = |dx: i32, dy: i32, k: usize| coarse.at(x + dx, y + dy).crossings[k];
    let node = |dx: i32, dy: i32| &patch.at(2 * x + dx, 2 * y + dy).node;
    let lower = inner_crossings(
        step,
        [node(0, 0), node(2, 0), node(2, 2)],
        [node(1, 0), node(2, 1), node(1, 1)],
        &[edge(0, 0, ALONG_X), edge(1, 0, ALONG_Y), edge(0, 0, DIAGONAL).reversed()],
    );
    let upper = inner_crossings(
        step,
        [node(0, 0), node(2, 2), node(0, 2)],
        [node(1, 1), node(1, 2), node(0, 1)],
        &[edge(0, 0, DIAGONAL), edge(0, 1, ALONG_X).reversed(), edge(0, 0, ALONG_Y).reversed()],
    );
    let mut set = |dx: i32, dy: i32, k: usize, water: Crossing| {
        patch.at_mut(2 * x + dx, 2 * y + dy).crossings[k] = water
    };
    set(1, 0, ALONG_Y, lower[0]);
    set(1, 0, DIAGONAL, lower[1].reversed());
    set(1, 1, ALONG_X, lower[2]);
    set(0, 1, ALONG_X, upper[0].reversed());
    set(1, 1, ALONG_Y, upper[1].reversed());
    set(0, 1, DIAGONAL, upper[2]);
}
