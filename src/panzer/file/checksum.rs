//! A checksum comment that shows whether a cut map has been edited. The map cannot be cut again for comparison,
//! since its file does not hold the world.

use crate::io::crc::crc32;

pub(in crate::panzer) const PREFIX: &str = "# cut checksum ";

/// The checksum comment for a map's text. The text must not have one yet.
pub(crate) fn comment_for(text: &str) -> String {
    format!("{PREFIX}{:08x}", crc32(text.as_bytes()))
}

/// Whether a map's text has a checksum that still matches the rest of it.
pub(crate) fn is_unedited_cut(text: &str) -> bool {
    let (comments, rest): (Vec<&str>, Vec<&str>) =
        text.lines().partition(|line| line.starts_with(PREFIX));
    comments == [comment_for(&(rest.join("\n") + "\n"))]
}
