//! The Markdown that a note may hold: emphasis, lists, headings and `[[links]]`. Anything else in a note is plain text.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

/// Lists that are nested deeper than this are indented no further.
const MAX_DEPTH: usize = 4;

/// A run of text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub text: String,
    pub is_italic: bool,
    pub is_bold: bool,
    /// The name or the hex number that the text links to.
    pub link: Option<String>,
}

/// How an item of a list starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bullet {
    Dot,
    Number(u32),
}

impl std::fmt::Display for Bullet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Dot => f.write_str("•"),
            Self::Number(number) => write!(f, "{number}."),
        }
    }
}

/// One line of a note as it was typed, before it is wrapped to a width.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NoteLine {
    /// How many lists the line is in.
    pub depth: usize,
    /// The bullet, if the line starts an item.
    pub bullet: Option<Bullet>,
    pub starts_paragraph: bool,
    pub spans: Vec<Span>,
}

impl NoteLine {
    /// The line's words, without their styles.
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

/// Collects lines from the parser's events.
#[derive(Default)]
struct LineWriter {
    lines: Vec<NoteLine>,
    open: NoteLine,
    depth: usize,
    /// How many emphases, and how many strong ones or headings, are open.
    italics: usize,
    bolds: usize,
}

impl LineWriter {
    fn end_line(&mut self) {
        if !self.open.text().trim().is_empty() {
            let line = std::mem::take(&mut self.open);
            self.lines.push(NoteLine { depth: self.depth.min(MAX_DEPTH), ..line });
        }
        self.open.spans.clear();
    }

    /// Ends the line. An item that has no text yet keeps its bullet, as its text.
    fn end_item(&mut self) {
        if let Some(bullet) = self.open.bullet.filter(|_| self.open.text().trim().is_empty()) {
            self.open.bullet = None;
            self.write(&bullet.to_string(), None);
        }
        self.end_line();
    }

    fn start_paragraph(&mut self) {
        self.end_line();
        self.open.starts_paragraph = self.depth == 0;
    }

    fn write(&mut self, text: &str, link: Option<String>) {
        let (is_italic, is_bold) = (self.italics > 0, self.bolds > 0);
        let text = text.replace(char::is_control, " ");
        match self.open.spans.last_mut() {
            Some(last)
                if (last.is_italic, last.is_bold) == (is_italic, is_bold)
                    && last.link.is_none()
                    && link.is_none() =>
            {
                last.text += &text
            }
            _ => self.open.spans.push(Span { text, is_italic, is_bold, link }),
        }
    }

    /// Writes text as it stands, with its line breaks.
    fn write_verbatim(&mut self, text: &str) {
        for (index, line) in text.trim_end().lines().enumerate() {
            if index > 0 {
                self.end_line();
            }
            match line.trim() {
                "" => self.start_paragraph(),
                line => self.write(line, None),
            }
        }
    }
}

/// Reads text that has no markup.
pub(crate) fn plain_lines(text: &str) -> Vec<NoteLine> {
    let mut writer = LineWriter::default();
    writer.start_paragraph();
    writer.write_verbatim(text);
    writer.end_line();
    writer.lines
}

/// Reads a note's Markdown. A line break stays a line break.
pub(crate) fn markdown_lines(source: &str) -> Vec<NoteLine> {
    // Markdown would take `[Trap]: a pit` for the definition of a link, and show nothing of it.
    let source = source.replace("]:", "]\\:");
    let typed = |range: Range<usize>| source[range].replace("]\\:", "]:");
    let mut events = Parser::new_ext(&source, Options::ENABLE_WIKILINKS).into_offset_iter();
    let mut writer = LineWriter::default();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Paragraph) => writer.start_paragraph(),
            Event::Start(Tag::Heading { .. }) => {
                writer.start_paragraph();
                writer.bolds += 1;
            }
            Event::Start(Tag::List(_)) => {
                writer.end_item();
                writer.start_paragraph();
                writer.depth += 1;
            }
            Event::Start(Tag::Item) => {
                // An item keeps the number that was typed, since a table for a die may skip some.
                let number = source[range].trim_start().split(['.', ')']).next().map(str::parse);
                writer.open.bullet =
                    Some(number.and_then(Result::ok).map_or(Bullet::Dot, Bullet::Number));
            }
            Event::Start(Tag::Emphasis) => writer.italics += 1,
            Event::Start(Tag::Strong) => writer.bolds += 1,
            Event::Start(tag) => {
                let mut open = 1;
                let inside = events.by_ref().map(|(event, _)| event).take_while(|event| {
                    open += i32::from(matches!(event, Event::Start(_)));
                    open -= i32::from(matches!(event, Event::End(_)));
                    open > 0
                });
                inside.for_each(drop);
                let text = typed(range);
                match (&tag, link_parts(&text)) {
                    (
                        Tag::Link { link_type: LinkType::WikiLink { .. }, .. },
                        Some((target, shown)),
                    ) => {
                        writer.write(shown.unwrap_or(target), Some(target.to_owned()));
                    }
                    (Tag::Link { .. } | Tag::Image { .. }, _) => writer.write_verbatim(&text),
                    _ => {
                        writer.start_paragraph();
                        writer.write_verbatim(&text);
                        writer.end_line();
                    }
                }
            }
            Event::End(TagEnd::Emphasis) => writer.italics -= 1,
            Event::End(TagEnd::Strong) => writer.bolds -= 1,
            Event::End(TagEnd::Heading(_)) => {
                writer.end_line();
                writer.bolds -= 1;
            }
            Event::End(TagEnd::Item) => writer.end_item(),
            Event::End(TagEnd::List(_)) => writer.depth -= 1,
            Event::End(_) | Event::SoftBreak | Event::HardBreak => writer.end_line(),
            Event::Text(text) => writer.write(&text, None),
            Event::Rule => {
                writer.start_paragraph();
                writer.write_verbatim(&typed(range));
                writer.end_line();
            }
            _ => writer.write_verbatim(&typed(range)),
        }
    }
    writer.lines
}

/// The target of `[[target]]` or `[[target|shown]]`, and the text that is shown in its place.
fn link_parts(link: &str) -> Option<(&str, Option<&str>)> {
    let inside = link.strip_prefix("[[")?.strip_suffix("]]")?;
    let (target, shown) =
        inside.split_once('|').map_or((inside, None), |(a, b)| (a, Some(b.trim())));
    (!target.trim().is_empty()).then(|| (target.trim(), shown.filter(|shown| !shown.is_empty())))
}

/// Text with a backslash before everything that Markdown, GitHub or Obsidian could take for markup.
pub(crate) fn escaped(text: &str) -> String {
    let line = |line: &str| {
        let line = if line.starts_with("    ") || line.starts_with('\t') {
            line.trim_start()
        } else {
            line
        };
        let mut escaped = String::new();
        // A bullet or a number's full stop is markup only at the start of a line.
        let start = line.len() - line.trim_start().len();
        let digits = line[start..].bytes().take_while(u8::is_ascii_digit).count();
        for (index, character) in line.char_indices() {
            let is_markup = match character {
                '-' | '+' => index == start,
                '.' | ')' => digits > 0 && index == start + digits,
                _ => "\\`*_[]<>&#|~$%^=".contains(character),
            };
            escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
        }
        escaped
    };
    Vec::from_iter(text.split('\n').map(line)).join("\n")
}

/// A link to a place. A name that a link cannot hold is written as plain text.
pub(crate) fn link_to(name: &str) -> String {
    let link = format!("[[{}]]", name.trim());
    let is_link = |lines: &[NoteLine]| matches!(lines, [line] if line.spans.len() == 1 && line.spans[0].link.as_deref() == Some(name.trim()));
    if is_link(&markdown_lines(&link)) { link } else { escaped(&name.replace('\n', " ")) }
}

/// A note with some links rewritten. `rewrite` gets a link's target, and the words that it shows in the target's place.
fn with_links_rewritten(
    source: &str,
    rewrite: impl Fn(&str, Option<&str>) -> Option<String>,
) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (event, range) in Parser::new_ext(source, Options::ENABLE_WIKILINKS).into_offset_iter() {
        if let Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, .. }) = event
            && range.start >= copied
            && let Some((target, shown)) = link_parts(&source[range.clone()])
            && let Some(new) = rewrite(target, shown)
        {
            text.extend([&source[copied..range.start], &new]);
            copied = range.end;
        }
    }
    text + &source[copied..]
}

/// A note in which each link whose target `new_name` renames points to the new name.
pub(super) fn relinked(source: &str, new_name: impl Fn(&str) -> Option<String>) -> String {
    with_links_rewritten(source, |target, shown| {
        let link = link_to(&new_name(target)?);
        Some(match (link.strip_suffix("]]"), shown) {
            (Some(open), Some(shown)) => format!("{open}|{shown}]]"),
            (None, Some(shown)) => shown.to_owned(),
            (_, None) => link,
        })
    })
}

/// A note in which each `[[target|words]]` is only its words.
pub(super) fn without_hidden_targets(source: &str) -> String {
    with_links_rewritten(source, |_, shown| shown.map(escaped))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn texts(lines: &[NoteLine]) -> Vec<String> {
        lines.iter().map(NoteLine::text).collect()
    }

    #[test]
    fn a_link_with_other_words_can_lose_its_target() {
        assert_eq!(
            without_hidden_targets("Go [[Lair|there]] by [[Oakford]]."),
            "Go there by [[Oakford]]."
        );
    }

    #[test]
    fn emphasis_lists_and_links_are_read() {
        let lines = markdown_lines(
            "A *red* **door**\nto [[Oakford|the town]]:\n\n- one\n  - two\n\n3. three\n7. seven",
        );
        assert_eq!(texts(&lines), ["A red door", "to the town:", "one", "two", "three", "seven"]);
        let styles =
            Vec::from_iter(lines[0].spans.iter().map(|span| (span.is_italic, span.is_bold)));
        assert_eq!(styles, [(false, false), (true, false), (false, false), (false, true)]);
        assert_eq!(lines[1].spans[1].link.as_deref(), Some("Oakford"));
        let items =
            Vec::from_iter(lines[2..].iter().map(|line| (line.depth, line.bullet.unwrap())));
        let [three, seven] = [3, 7].map(Bullet::Number);
        assert_eq!(items, [(1, Bullet::Dot), (2, Bullet::Dot), (1, three), (1, seven)]);
    }

    #[test]
    fn other_markup_stays_as_it_was_typed() {
        for text in [
            "[Trap]: pit",
            "<b>x</b> `y`",
            "![a](http://b) [c](d)",
            "> said",
            "---",
            "<div>",
            "1985.",
        ] {
            assert_eq!(texts(&markdown_lines(text)), [text]);
        }
    }

    #[test]
    fn a_link_follows_a_new_name() {
        let new_name = |old: &str| (old == "Oak").then(|| "Elm".to_owned());
        let text = relinked("[[Oak]], [[Oak|there]], [[Oakford]], Oak", new_name);
        assert_eq!(text, "[[Elm]], [[Elm|there]], [[Oakford]], Oak");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, failure_persistence: None, ..Default::default() })]

        #[test]
        fn escaped_text_reads_as_itself_and_no_text_panics(text in "[-a1é*_\\[\\]|!()<>#&`=+.:\\\\ \n]{0,24}") {
            prop_assert_eq!(texts(&markdown_lines(&escaped(&text))), texts(&plain_lines(&text)));
            markdown_lines(&relinked(&text, |_| Some(text.clone())));
        }
    }
}
