//! Refinement 2: the stream network is built first, and the ground rises from it by a slope–area law.
//!
//! Water flows between the lattice's triangles, which are the hexes' corners. On each level the coarser
//! level's streams are [inherited](inherit), every other triangle [drains](drain) toward them, new streams
//! that gather enough water are [kept](keep), and the cells beside large ones measure their [banks]. A cell's
//! [height](surface) then comes from the triangles around it. Refinement 1 instead adds noise and threads
//! rivers through it, which leaves its divides on the lattice's edges and its ground full of pits.
//!
//! Every step is local, so a cell gets the same bits from any [window] that holds it with a margin. To that end,
//! noise is hashed from the ids of cells and triangles, and the order of a sum never depends on the window.
//! IEEE 754 fixes all of the arithmetic to the bit.

mod banks;
mod cell;
mod cover;
mod drain;
mod dry_lakes;
mod inherit;
mod keep;
mod koppen;
mod levels;
mod limits;
mod pass;
mod prepared;
mod runoff;
mod scale;
mod set_terrain;
mod split;
mod stream;
mod surface;
#[cfg(test)]
mod tests;
mod window;

pub(super) use levels::ValleyRefiner;
