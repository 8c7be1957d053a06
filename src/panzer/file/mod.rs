//! The Panzer map's text format, and Text Mapper's.

pub(super) mod checksum;
mod keywords;
pub(super) mod lines;
pub(super) mod read;
mod text_mapper;
pub(super) mod tokens;
mod version_1;
pub(super) mod write;
