//! The parts of a hex's line besides its terrain: labels, Text Mapper's attributes, and a comment.

use std::fmt;

use super::tokens::quote;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    /// The text shown on the map: all the hex's labels, joined by slashes.
    pub label: String,
    /// The labels and attributes, in the file's order.
    quoted: Vec<Quoted>,
    /// The comment at the end of the line, from its `#`.
    pub(super) comment: String,
}

/// Text in quotes, as in `"Sea" 20 rotate(30)` or `population="120"`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Quoted {
    /// The attribute's name including its `=`, or empty.
    key: String,
    /// The Obsidian note that the label links to, including its `|`, or empty.
    link: String,
    text: String,
    /// The label's size and transforms, each preceded by a space.
    setting: String,
}

impl Quoted {
    fn is_label(&self) -> bool {
        self.key.is_empty() || self.key.eq_ignore_ascii_case("name=")
    }
}

impl Note {
    pub(super) fn labelled(label: &str) -> Self {
        let mut note = Self::default();
        note.relabel(label);
        note
    }

    /// Adds a label or an attribute. In an Obsidian note, the text may have the form `link|label`.
    pub(super) fn add_quoted(&mut self, key: &str, text: String, is_obsidian_note: bool) {
        let (link, shown) =
            text.split_at(text.find('|').filter(|_| is_obsidian_note).map_or(0, |k| k + 1));
        let [key, link, text] = [key, link, shown].map(str::to_owned);
        let quoted = Quoted { key, link, text, setting: String::new() };
        if quoted.is_label() && !shown.is_empty() {
            self.label.extend([if self.label.is_empty() { "" } else { " / " }, shown]);
        }
        self.quoted.push(quoted);
    }

    /// The text of the attribute with this key, which includes its `=`.
    pub(super) fn attribute(&self, key: &str) -> Option<&str> {
        self.quoted.iter().find(|quoted| quoted.key == key).map(|quoted| quoted.text.as_str())
    }

    /// The key of each attribute that is not a label.
    pub(super) fn attribute_keys(&self) -> impl Iterator<Item = &str> {
        self.quoted.iter().filter(|quoted| !quoted.is_label()).map(|quoted| quoted.key.as_str())
    }

    /// Adds a size or a transform to the last text in quotes.
    pub(super) fn add_setting(&mut self, setting: &str) {
        if let Some(last) = self.quoted.last_mut() {
            last.setting.extend([" ", setting]);
        }
    }

    pub(super) fn add_comment(&mut self, comment: &str) {
        self.comment.extend([if self.comment.is_empty() { "" } else { " " }, comment]);
    }

    /// Replaces all labels by one, which keeps the first label's size and link. Empty text removes every label.
    pub(super) fn relabel(&mut self, label: &str) {
        if label == self.label {
            return;
        }
        let first = self.quoted.iter().find(|quoted| quoted.is_label()).cloned();
        self.quoted.retain(|quoted| !quoted.is_label());
        if !label.is_empty() {
            self.quoted.insert(0, Quoted { text: label.to_owned(), ..first.unwrap_or_default() });
        }
        self.label = label.to_owned();
    }
}

/// Writes the end of the hex's line, starting with a space.
impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Quoted { key, link, text, setting } in &self.quoted {
            write!(out, " {key}{}{setting}", quote(&format!("{link}{text}")))?;
        }
        if self.comment.is_empty() { Ok(()) } else { write!(out, " {}", self.comment) }
    }
}
