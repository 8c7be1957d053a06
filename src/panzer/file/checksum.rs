//! The comment that shows whether a cut map has been edited. The map alone cannot show it, since it
//! does not hold the world that it was cut from.

use crate::io::crc::crc32;

const PREFIX: &str = "# cut checksum ";

/// The comment for a map's text, which does not have one yet.
pub(crate) fn comment_for(text: &str) -> String {
    format!("{PREFIX}{:08x}", crc32(text.as_bytes()))
}

/// Whether a map's text has a checksum that still matches the rest of it.
pub(crate) fn is_unedited_cut(text: &str) -> bool {
    let (comments, rest): (Vec<&str>, Vec<&str>) =
        text.lines().partition(|line| line.starts_with(PREFIX));
    comments == [comment_for(&(rest.join("\n") + "\n"))]
}
