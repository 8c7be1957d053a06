//! Reads a file as a Panzer map, in hexorb's own format or as a MegaMek board, whichever it holds.

use std::path::Path;

use super::file::{lines, read};
use super::{LoadedMap, megamek};
use crate::io::paths::{absolute, has_extension};
use crate::io::text_file::{self, DecodedText, ReadError};

/// Whether a text is meant as a map or a board, even a broken one.
pub(crate) fn is_map(text: &str) -> bool {
    lines::is_map(text) || megamek::is_board(text)
}

pub(crate) fn load(path: &Path) -> Result<LoadedMap, ReadError> {
    parse_file(path, &text_file::read(path)?)
}

pub(crate) fn parse_file(path: &Path, decoded: &DecodedText) -> Result<LoadedMap, ReadError> {
    let (text, absolute) = (&decoded.text, absolute(path));
    let may_be_board = has_extension(path, megamek::EXTENSION) || megamek::is_board(text);
    let loaded = if may_be_board && !lines::is_map(text) {
        megamek::parse(text)
    } else {
        read::parse(text, absolute.parent().unwrap_or(&absolute))
    };
    let LoadedMap { map, warning } = loaded.map_err(|error| error.in_file(path))?;
    let encoding =
        decoded.guessed_encoding.map(|name| format!("it is not Unicode, so it was read as {name}"));
    let warnings: Vec<String> = encoding.into_iter().chain(warning).collect();
    let warning =
        (!warnings.is_empty()).then(|| format!("in {}, {}", path.display(), warnings.join("; ")));
    Ok(LoadedMap { map, warning })
}
