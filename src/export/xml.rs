//! Escaping for the formats that are XML.

/// Text for an XML element or attribute. Characters that XML cannot hold become the replacement character.
pub(super) fn escaped(text: &str) -> String {
    let is_unfit =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace(is_unfit, "\u{fffd}")
}
