//! One module for each subcommand.

pub(super) mod cell;
pub(super) mod export;
pub(super) mod fov;
pub(super) mod licences;
pub(super) mod los;
pub(super) mod map;
pub(super) mod places;
pub(super) mod render;
pub(super) mod route;
pub(super) mod view;
