//! One file for each kind of drawing, with the uniforms, textures and pipeline cache that they share.

pub(super) mod frame;
pub(super) mod game_map_texture;
pub(super) mod globe;
pub(super) mod grain;
pub(super) mod houses;
pub(super) mod lines;
pub(super) mod patch_instance;
pub(super) mod pipelines;
pub(super) mod shadows;
pub(super) mod sky;
pub(super) mod solid;
mod sun_space;
mod theme;
pub(super) mod trees;
pub(super) mod variant;
