//! Support for Obsidian's Text Mapper plugin: its code fence and its layout options.

use crate::hex::Stagger;

/// A file split into the map's lines and, in an Obsidian note, the text around them.
pub(super) struct Fenced<'a> {
    /// The text up to and including the opening fence.
    pub before: &'a str,
    pub map: &'a str,
    /// The text from the closing fence onward.
    pub after: &'a str,
}

impl<'a> Fenced<'a> {
    pub fn of(text: &'a str) -> Self {
        let fence = |text: &str, language: &str| {
            let mut end = 0;
            text.split_inclusive('\n').find_map(|line| {
                end += line.len();
                let named = line.trim().strip_prefix("```")?.trim_start_matches('`').trim();
                (named == language).then_some(end - line.len()..end)
            })
        };
        let Some(opening) = fence(text, "text-mapper") else {
            return Self { before: "", map: text, after: "" };
        };
        let (before, rest) = text.split_at(opening.end);
        let (map, after) = rest.split_at(fence(rest, "").map_or(rest.len(), |line| line.start));
        Self { before, map, after }
    }
}

/// The `option` lines that change where hexes lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayoutOption {
    Horizontal,
    SwapEvenOdd,
}

impl LayoutOption {
    pub fn of(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace().map(str::to_lowercase);
        words.next().filter(|first| first == "option")?;
        match words.next()?.as_str() {
            "horizontal" => Some(Self::Horizontal),
            "swap-even-odd" => Some(Self::SwapEvenOdd),
            _ => None,
        }
    }
}

/// The stagger that the options among `lines` imply, for a map with no `columns` line.
pub(super) fn implied_stagger(lines: &[String]) -> Stagger {
    let has = |option| lines.iter().any(|line| LayoutOption::of(line) == Some(option));
    match (has(LayoutOption::Horizontal), has(LayoutOption::SwapEvenOdd)) {
        (false, false) => Stagger::EvenLower,
        (false, true) => Stagger::OddLower,
        (true, false) => Stagger::OddRowsLeft,
        (true, true) => Stagger::EvenRowsLeft,
    }
}
