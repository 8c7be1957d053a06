//! One triangle of the ground that can split itself, for drawing relief at many levels at once with no tiles.

use super::crossing::CrossingLanes;
use super::node::NodeLanes;
use super::prepared::PreparedBase;
use super::splitting::{LevelStep, carry_down, split_edges};
use super::tributaries::inner_crossings;
use crate::grid::{LatticePos, Level};
use crate::world::Seed;
use crate::world::refine::lanes::{PerLane, WIDTH, splat, three};

/// A triangle of the base level or a finer one. Its cells run anticlockwise from the one with the least
/// coordinates, as in a patch, which its water depends on. Cell k and edge k are in lane k.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    level: Level,
    nodes: NodeLanes,
    edges: CrossingLanes,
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
                base.stream_crossing(positions[0], 1),
                base.stream_crossing(positions[2], 0).reversed(),
                base.stream_crossing(positions[0], 2).reversed(),
            ],
            false => [
                base.stream_crossing(positions[0], 0),
                base.stream_crossing(positions[1], 2),
                base.stream_crossing(positions[0], 1).reversed(),
            ],
        };
        Self {
            level: Level::BASE,
            nodes: NodeLanes::of([0, 1, 2, 0].map(|k| base.node(positions[k]))),
            edges: CrossingLanes::of([first, second, third, first]),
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
        fn apart<T: PerLane>(lanes: &T) -> [T; 3] {
            [lanes.permuted([0; WIDTH]), lanes.permuted([1; WIDTH]), lanes.permuted([2; WIDTH])]
        }
        let level = Level::clamped(self.level.get() + 1);
        let step = LevelStep::to(level, seed);
        let mut middles = NodeLanes::default();
        split_edges(
            &step,
            &self.nodes,
            &self.nodes.permuted([1, 2, 0, 1]),
            &self.edges,
            &mut middles,
        );
        let corners = carry_down(&step, &self.nodes);
        let [first, second, third] = inner_crossings(
            &step,
            apart(&corners).each_ref(),
            apart(&middles).each_ref(),
            &apart(&self.edges),
            splat(self.runoff_m3s),
        );
        let inner = first.shuffled(&second, [0, 4, 0, 0]).shuffled(&third, [0, 1, 4, 0]);
        let [near, far] = self.edges.halves();
        // The halves of edge k are lanes k and k + 4.
        let outer = |picks: [usize; WIDTH]| near.shuffled(&far, picks);
        let part =
            |nodes, edges, upper| Self { level, nodes, edges, upper, runoff_m3s: self.runoff_m3s };
        [
            part(
                corners.shuffled(&middles, [0, 4, 6, 0]),
                outer([0, 0, 6, 0]).shuffled(&inner, [0, 4, 2, 0]),
                self.upper,
            ),
            part(
                corners.shuffled(&middles, [4, 1, 5, 4]),
                outer([4, 1, 0, 0]).shuffled(&inner, [0, 1, 5, 0]),
                self.upper,
            ),
            part(
                corners.shuffled(&middles, [6, 5, 2, 6]),
                outer([0, 5, 2, 0]).shuffled(&inner, [6, 1, 2, 6]),
                self.upper,
            ),
            if self.upper {
                part(middles.permuted([2, 0, 1, 2]), inner.reversed(), false)
            } else {
                part(middles, inner.reversed().permuted([1, 2, 0, 1]), true)
            },
        ]
    }
}
