//! What the owner writes about a place, a marker, a hex or a region.

mod links;
pub(crate) mod markdown;
mod notebook;

pub(crate) use links::NameChange;
use markdown::{NoteLine, Span, escaped, markdown_lines, plain_lines};
pub(crate) use notebook::{Notebook, NotebookEntry, Subject};

/// The longest text that can be typed into one note.
pub(crate) const MAX_NOTE_CHARS: usize = 20_000;

/// What stands before a private note where it is shown with the other texts.
pub(super) const PRIVATE_LABEL: &str = "Private: ";

/// Converts a note from another program, which may be HTML, to Markdown that shows the same text and no markup.
pub(super) fn imported_text(note: &str) -> String {
    escaped(&crate::io::html::plain_text(note))
}

/// The three texts that anything on the map can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// Replaces the generated description, unless it is empty.
    pub description: String,
    /// The note that the players may read.
    pub public: String,
    /// The note for the game master alone.
    pub private: String,
    /// Whether the texts are not Markdown, because they come from a file of format 1 or 2 and have not been edited.
    pub is_plain: bool,
    pub stocked: Option<Stocked>,
}

/// What stocking last wrote into a private note. Rolling again replaces these lines, and no others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stocked {
    pub text: String,
    /// The checksums of the table lines that the note was made from.
    pub patterns: Vec<u32>,
    /// How many times the note has been rolled again.
    pub roll: u32,
}

impl Notes {
    /// A marker's notes from before they were Markdown.
    pub fn from_plain_text(public: String, private: String) -> Self {
        let is_plain =
            [&public, &private].iter().any(|text| markdown_lines(text) != plain_lines(text));
        Self { public, private, is_plain, ..Self::default() }
    }

    pub fn texts(&self) -> [&String; 3] {
        [&self.description, &self.public, &self.private]
    }

    pub fn is_empty(&self) -> bool {
        self.texts().iter().all(|text| text.is_empty())
    }

    /// These notes in Markdown that reads the same, for editing.
    pub fn as_markdown(&self) -> Self {
        if !self.is_plain {
            return self.clone();
        }
        let [description, public, private] = self.texts().map(|text| escaped(text));
        Self { description, public, private, is_plain: false, stocked: None }
    }

    /// The notes without what is private. A link that shows other words than its target may hide a secret's name, so it is
    /// only those words.
    pub(super) fn for_players(&self) -> Self {
        let [description, public] = [&self.description, &self.public].map(|text| {
            if self.is_plain { text.clone() } else { markdown::without_hidden_targets(text) }
        });
        Self { description, public, is_plain: self.is_plain, ..Self::default() }
    }

    /// Whether each of the texts of `new` starts with all that is written here.
    pub(super) fn are_kept_by(&self, new: &Self) -> bool {
        let (old, new) = (self.as_markdown(), new.as_markdown());
        old.texts().into_iter().zip(new.texts()).all(|(old, new)| new.starts_with(old.trim_end()))
    }

    /// One of the three texts, as lines to show.
    pub fn lines_of(&self, text: &str) -> Vec<NoteLine> {
        if self.is_plain { plain_lines(text) } else { markdown_lines(text) }
    }

    /// All three texts as lines to show, with the word `Private:` before the private note.
    pub fn lines(&self) -> Vec<NoteLine> {
        let [description, public, mut private] = self.texts().map(|text| self.lines_of(text));
        let label = Span { text: PRIVATE_LABEL.to_owned(), is_italic: true, ..Span::default() };
        match private.first_mut() {
            Some(first) if first.depth == 0 => first.spans.insert(0, label),
            Some(_) => private.insert(
                0,
                NoteLine { spans: vec![label], starts_paragraph: true, ..NoteLine::default() },
            ),
            None => {}
        }
        [description, public, private].concat()
    }

    /// All three texts as they were typed, for a table's cell.
    pub fn joined(&self) -> String {
        let has_private = !self.private.trim().is_empty();
        let private =
            if has_private { format!("{PRIVATE_LABEL}{}", self.private) } else { String::new() };
        let texts = [self.description.as_str(), &self.public, &private];
        Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join("\n")
    }

    pub(super) fn bytes(&self) -> usize {
        let stocked = self.stocked.as_ref().map_or(0, |stocked| stocked.text.len());
        stocked + self.texts().iter().map(|text| text.len()).sum::<usize>()
    }
}
