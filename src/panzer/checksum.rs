//! The comment that shows whether a cut map has been edited. The map alone cannot show it, since it
//! does not hold the world that it was cut from.

use crate::io::crc::crc32;

const PREFIX: &str = "# cut checksum ";

/// The comment for a map's text, which does not have one yet.
pub(super) fn comment_for(text: &str) -> String {
    format!("{PREFIX}{:08x}", crc32(text.as_bytes()))
}

/// Whether a map's text is as it was cut, or `None` if it has no checksum.
pub(crate) fn checksum_matches(text: &str) -> Option<bool> {
    let comment = text.lines().find(|line| line.starts_with(PREFIX))?;
    Some(comment == comment_for(&without_checksum(text)))
}

pub(crate) fn without_checksum(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with(PREFIX)).flat_map(|line| [line, "\n"]).collect()
}
