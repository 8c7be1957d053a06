//! One render pass for each kind of drawing, with the uniforms and textures that they share.

mod crops;
pub(super) mod frame;
pub(super) mod globe;
pub(super) mod grain;
pub(super) mod houses;
pub(super) mod lines;
pub(super) mod patch_instance;
pub(super) mod pipelines;
pub(super) mod sky;
pub(super) mod solid;
pub(super) mod symbol_texture;
pub(super) mod tile_binding;
pub(super) mod trees;
pub(super) mod variant;
pub(super) mod works;
