//! The world as a game uses it: travel between cells, and the solid's mesh.

pub(crate) mod frame;
pub(crate) mod solid;
pub(crate) mod travel;
