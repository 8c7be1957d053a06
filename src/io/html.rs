//! Reduces the HTML that other programs keep in notes to plain text.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// The elements that stand on lines of their own.
const BLOCKS: [&str; 17] = [
    "blockquote",
    "br",
    "dd",
    "div",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "li",
    "p",
    "pre",
    "table",
    "tr",
];
/// The elements whose contents a browser does not show as text.
const UNSHOWN: [&str; 4] = ["iframe", "script", "style", "title"];

/// The text that a browser would show, with its line breaks. A note with no closing tag, line break tag, picture or
/// entity is not HTML, and stays as it is, so that `<unknown>` in a plain note survives. Control characters other
/// than white space are dropped.
pub(crate) fn plain_text(note: &str) -> String {
    let note = &note.replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "");
    let lower = note.to_ascii_lowercase();
    let has_entity =
        note.split('&').skip(1).filter_map(|rest| rest.split_once(';')).any(|(name, _)| {
            !name.is_empty()
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '#')
        });
    if !has_entity && !["</", "<br", "<p>", "<hr", "<img"].iter().any(|tag| lower.contains(tag)) {
        return note.replace("\r\n", "\n").replace('\r', "\n").trim().to_owned();
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut is_shown) = (String::new(), true);
    for Ok(token) in Tokenizer::new_with_emitter(note.as_str(), emitter) {
        let (name, is_start) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_shown => {
                text.push_str(&String::from_utf8_lossy(&words));
                continue;
            }
            _ => continue,
        };
        match &*String::from_utf8_lossy(&name) {
            name if UNSHOWN.contains(&name) => is_shown = !is_start,
            name if BLOCKS.contains(&name) => text.push('\n'),
            "td" | "th" => text.push(' '),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_and_their_text_and_line_breaks_stay() {
        let note = "<div>An <b>old</b>&nbsp;mill &amp; weir.<BR>See <a href='x>y'>this</a></div>\
                    <script>if (a<b) run()</script><ul><li>one<li>two</ul><iframe src=x></iframe>";
        assert_eq!(plain_text(note), "An old mill & weir.\nSee this\none\ntwo");
    }

    #[test]
    fn a_note_that_is_not_html_keeps_its_brackets() {
        let note = "Ruled by <unknown>, if 2 < 3 & rain; see\n\nbelow";
        assert_eq!(plain_text(note), note);
        assert_eq!(plain_text("padded\0"), "padded");
    }
}
