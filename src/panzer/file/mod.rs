//! The Panzer map's text format, and Text Mapper's.

pub(super) mod checksum;
mod keywords;
pub(super) mod lines;
pub(super) mod read;
mod text_mapper;
mod version_1;
mod version_2;
pub(super) mod write;
