//! The pieces of a line of a map file: words, and text in quotes.

use std::str::FromStr;

use crate::ValueError;

const OPENING: [char; 5] = ['"', '“', '”', '„', '«'];

/// What is left of a line.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    /// The next word, unless a quote or a comment comes first.
    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let end = text
            .find(|letter: char| letter.is_whitespace() || OPENING.contains(&letter))
            .unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        (!word.is_empty() && !word.starts_with('#')).then(|| {
            self.0 = rest;
            word
        })
    }

    /// The `name=` of `name="Old Wood"` if such a key comes next, and else nothing.
    pub fn key(&mut self) -> &'a str {
        let mut after = *self;
        match after.word() {
            Some(word) if word.ends_with('=') && after.0.starts_with(OPENING) => {
                *self = after;
                word
            }
            _ => "",
        }
    }

    /// A label's size or one of its transforms, such as `20` or `translate(-75, 43)`, if that comes next.
    pub fn label_setting(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let word = { *self }.word()?;
        let length = match word.split_once('(') {
            Some((name, _)) if name.bytes().all(|letter| letter.is_ascii_alphabetic()) => {
                text.find(')')? + 1
            }
            _ => word.parse::<f64>().ok().map(|_| word.len())?,
        };
        let setting;
        (setting, self.0) = text.split_at(length);
        Some(setting)
    }

    /// The next word as one of `names`, whatever its case, and so as the value in the same place.
    pub fn one_of<T: Copy, const N: usize>(
        &mut self,
        what: &'static str,
        names: [&str; N],
        values: [T; N],
    ) -> Result<T, ValueError> {
        let word = self.word().unwrap_or_default();
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(word));
        found
            .map(|k| values[k])
            .ok_or_else(|| ValueError::new(what, word, format!("use one of {}", names.join(", "))))
    }

    /// The next word as a number in a range. It may have a decimal comma.
    pub fn number(&mut self, what: &'static str, low: f64, high: f64) -> Result<f64, ValueError> {
        let word = self.word().unwrap_or_default();
        // A comma before three digits may as well be for thousands.
        let ambiguous = word.split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
        let number = word
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number| !ambiguous && (low..=high).contains(number));
        number.ok_or_else(|| {
            ValueError::new(what, word, format!("use a number from {low} to {high}, as in 1.5"))
        })
    }

    pub fn parsed<T: FromStr>(&mut self) -> Result<T, T::Err> {
        self.word().unwrap_or_default().parse()
    }

    /// The text in quotes, if that is what comes next. `\"` and `\\` stand for a quote and a backslash.
    pub fn quoted(&mut self) -> Result<Option<String>, ValueError> {
        let whole = self.0.trim_start();
        let Some(inside) = whole.strip_prefix(OPENING) else { return Ok(None) };
        // Word processors curl one quote and not the other; but in straight ones, curly ones are text.
        let closing: &[char] = if whole.starts_with('"') && inside.contains('"') {
            &['"']
        } else if whole.starts_with('«') {
            &['»']
        } else {
            &['"', '”', '“']
        };
        let mut text = String::new();
        let mut letters = inside.chars();
        while let Some(letter) = letters.next() {
            if closing.contains(&letter) {
                self.0 = letters.as_str();
                return Ok(Some(text));
            }
            let escape = letter == '\\'
                && letters.as_str().starts_with(['"', '\\'])
                && letters.as_str()[1..].contains('"');
            text.extend(if escape { letters.next() } else { Some(letter) });
        }
        Err(ValueError::new("label", whole, "close its quotes"))
    }

    pub fn rest(self) -> &'a str {
        self.0.trim()
    }
}

/// Text as [`Tokens::quoted`] reads it back. Text Mapper knows no escapes, so none is written without need.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let seems_escape = letter == '\\' && matches!(letters.peek(), None | Some('"' | '\\'));
        quoted.extend((seems_escape || letter == '"').then_some('\\'));
        quoted.push(if matches!(letter, '\n' | '\r' | '\0') { ' ' } else { letter });
    }
    quoted + "\""
}
