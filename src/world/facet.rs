//! One triangle of the ground that can split itself, for drawing relief at many levels at once with no tiles.

use super::World;
use super::crossing::Crossing;
use super::node::{Node, Step};
use super::tributaries::inner_crossings;
use crate::grid::{Level, Site};

/// A triangle of the base level or a finer one. Its cells run anticlockwise from the one with the least
/// coordinates, as in a patch, which its water depends on.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    level: Level,
    nodes: [Node; 3],
    edges: [Crossing; 3],
    /// Whether it is the half of its rhombus that lies toward y.
    upper: bool,
}

impl Facet {
    pub fn on_base(world: &World, sites: [Site; 3]) -> Self {
        Self {
            level: Level::BASE,
            nodes: sites.map(|site| *world.base.node(site)),
            edges: [0, 1, 2].map(|k| world.base.crossing(sites[k], sites[(k + 1) % 3])),
            upper: sites[1].y > sites[0].y,
        }
    }

    /// The height of the ground or the water on a base cell.
    pub fn base_surface_m(world: &World, site: Site) -> f64 {
        world.base.node(site).stand_m().max(0.0)
    }

    /// The heights of the ground or the water at its three cells.
    pub fn surfaces_m(&self) -> [f64; 3] {
        self.nodes.each_ref().map(|node| node.stand_m().max(0.0))
    }

    /// The corners at each of its cells, and then the middle.
    pub fn parts(&self, world: &World) -> [Self; 4] {
        let level = Level::clamped(self.level.get() + 1);
        let step = Step::to(level, world.settings().seed());
        let middles = [0, 1, 2].map(|k| {
            Node::between(&step, &self.nodes[k], &self.nodes[(k + 1) % 3], &self.edges[k])
        });
        let corners = self.nodes.each_ref().map(|node| node.kept(&step));
        let [i0, i1, i2] =
            inner_crossings(&step, corners.each_ref(), middles.each_ref(), &self.edges);
        let ([v0, v1, v2], [m0, m1, m2], [e0, e1, e2]) =
            (corners, middles, self.edges.map(|edge| edge.halves()));
        let part = |nodes, edges, upper| Self { level, nodes, edges, upper };
        let [r0, r1, r2] = [i0, i1, i2].map(Crossing::reversed);
        [
            part([v0, m0, m2], [e0[0], i0, e2[1]], self.upper),
            part([m0, v1, m1], [e0[1], e1[0], i1], self.upper),
            part([m2, m1, v2], [i2, e1[1], e2[0]], self.upper),
            if self.upper {
                part([m2, m0, m1], [r0, r1, r2], false)
            } else {
                part([m0, m1, m2], [r1, r2, r0], true)
            },
        ]
    }
}
