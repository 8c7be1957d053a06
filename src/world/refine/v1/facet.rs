//! One triangle of the ground that can split itself, for drawing relief at many levels at once with no tiles.

use super::crossing::Crossings;
use super::node::Nodes;
use super::prepared::PreparedBase;
use super::splitting::{Step, between, kept};
use super::tributaries::inner_crossings;
use crate::grid::{LatticePos, Level};
use crate::world::Seed;
use crate::world::refine::lanes::{Laned, WIDTH, all, three};

/// A triangle of the base level or a finer one. Its cells run anticlockwise from the one with the least
/// coordinates, as in a patch, which its water depends on. Cell k and edge k are in lane k.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    level: Level,
    nodes: Nodes,
    edges: Crossings,
    runoff_m3s: f32,
    /// Whether it is the half of its rhombus that lies toward y.
    upper: bool,
}

impl Facet {
    pub(in crate::world::refine) fn on_base(
        base: &PreparedBase,
        positions: [LatticePos; 3],
    ) -> Self {
        let upper = positions[1].y > positions[0].y;
        let [first, second, third] = match upper {
            true => [
                base.course(positions[0], 1),
                base.course(positions[2], 0).reversed(),
                base.course(positions[0], 2).reversed(),
            ],
            false => [
                base.course(positions[0], 0),
                base.course(positions[1], 2),
                base.course(positions[0], 1).reversed(),
            ],
        };
        Self {
            level: Level::BASE,
            nodes: Nodes::of([0, 1, 2, 0].map(|k| base.node(positions[k]))),
            edges: Crossings::of([first, second, third, first]),
            runoff_m3s: base.runoff_m3s(positions[0], usize::from(upper)),
            upper,
        }
    }

    /// The heights of the ground or the water at its three cells.
    pub fn surfaces_m(&self) -> [f64; 3] {
        three(|k| self.nodes.surface_m().as_array()[k].into())
    }

    /// The corners at each of its cells, and then the middle.
    pub fn parts(&self, seed: Seed) -> [Self; 4] {
        #[inline(always)]
        fn apart<T: Laned>(lanes: &T) -> [T; 3] {
            [lanes.picked([0; WIDTH]), lanes.picked([1; WIDTH]), lanes.picked([2; WIDTH])]
        }
        let level = Level::clamped(self.level.get() + 1);
        let step = Step::to(level, seed);
        let mut middles = Nodes::default();
        between(&step, &self.nodes, &self.nodes.picked([1, 2, 0, 1]), &self.edges, &mut middles);
        let corners = kept(&step, &self.nodes);
        let [first, second, third] = inner_crossings(
            &step,
            apart(&corners).each_ref(),
            apart(&middles).each_ref(),
            &apart(&self.edges),
            all(self.runoff_m3s),
        );
        let inner = first.mixed(&second, [0, 4, 0, 0]).mixed(&third, [0, 1, 4, 0]);
        let [near, far] = self.edges.halves();
        // The halves of edge k are lanes k and k + 4.
        let outer = |picks: [usize; WIDTH]| near.mixed(&far, picks);
        let part =
            |nodes, edges, upper| Self { level, nodes, edges, upper, runoff_m3s: self.runoff_m3s };
        [
            part(
                corners.mixed(&middles, [0, 4, 6, 0]),
                outer([0, 0, 6, 0]).mixed(&inner, [0, 4, 2, 0]),
                self.upper,
            ),
            part(
                corners.mixed(&middles, [4, 1, 5, 4]),
                outer([4, 1, 0, 0]).mixed(&inner, [0, 1, 5, 0]),
                self.upper,
            ),
            part(
                corners.mixed(&middles, [6, 5, 2, 6]),
                outer([0, 5, 2, 0]).mixed(&inner, [6, 1, 2, 6]),
                self.upper,
            ),
            if self.upper {
                part(middles.picked([2, 0, 1, 2]), inner.reversed(), false)
            } else {
                part(middles, inner.reversed().picked([1, 2, 0, 1]), true)
            },
        ]
    }
}
