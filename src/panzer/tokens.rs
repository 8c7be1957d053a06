//! The tokeniser for a line of a map file: words, and text in quotes.

use std::str::FromStr;

use super::terrain::{MAX_LEVEL, TENTHS};
use crate::ValueError;

const OPENING_QUOTES: [char; 5] = ['"', '“', '”', '„', '«'];

/// The unread part of a line.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    /// Consumes the next word, unless a quote or a comment comes first.
    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let end = text
            .find(|letter: char| letter.is_whitespace() || OPENING_QUOTES.contains(&letter))
            .unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        (!word.is_empty() && !word.starts_with('#')).then(|| {
            self.0 = rest;
            word
        })
    }

    /// The next word, without consuming it.
    pub fn peek_word(mut self) -> Option<&'a str> {
        self.word()
    }

    /// Consumes a key such as the `name=` of `name="Old Wood"`. Returns an empty string if none comes next.
    pub fn key(&mut self) -> &'a str {
        let mut after = *self;
        match after.word() {
            Some(word) if word.ends_with('=') && after.0.starts_with(OPENING_QUOTES) => {
                *self = after;
                word
            }
            _ => "",
        }
    }

    /// Consumes a label's size or transform, such as `20` or `translate(-75, 43)`, if one comes next.
    pub fn label_setting(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let word = self.peek_word()?;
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

    /// Matches the next word against `names`, ignoring case, and returns the corresponding entry of `values`.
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

    /// Parses the next word as a number from `low` to `high`. It may have a decimal comma.
    pub fn number(&mut self, what: &'static str, low: f64, high: f64) -> Result<f64, ValueError> {
        let word = self.word().unwrap_or_default();
        // A comma before three digits could be a thousands separator.
        let ambiguous = word.split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
        let number: Option<f64> = word.replace(',', ".").parse().ok();
        let number = number.filter(|number| !ambiguous && (low..=high).contains(number));
        number.ok_or_else(|| {
            ValueError::new(what, word, format!("use a number from {low} to {high}, as in 1.5"))
        })
    }

    /// Parses the next word as a height in levels, from `lowest_level` up. Returns it in tenths of a level.
    pub fn height(&mut self, lowest_level: i16) -> Result<i16, ValueError> {
        let levels = self.number("height", lowest_level.into(), MAX_LEVEL.into())?;
        let tenths = levels * f64::from(TENTHS);
        if (tenths - tenths.round()).abs() > 1e-6 {
            return Err(ValueError::new(
                "height",
                levels,
                "use whole tenths of a level, as in 1.5",
            ));
        }
        Ok(tenths.round() as i16)
    }

    /// Parses the next word as a whole number from `low` to `high`.
    pub fn whole_number(
        &mut self,
        what: &'static str,
        low: i16,
        high: i16,
    ) -> Result<i16, ValueError> {
        let word = self.word().unwrap_or_default();
        let number = word.parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| {
            ValueError::new(what, word, format!("use a whole number from {low} to {high}"))
        })
    }

    pub fn parsed<T: FromStr>(&mut self) -> Result<T, T::Err> {
        self.word().unwrap_or_default().parse()
    }

    /// Consumes text in quotes, if that comes next. `\"` and `\\` stand for a quote and a backslash.
    pub fn quoted(&mut self) -> Result<Option<String>, ValueError> {
        let whole = self.0.trim_start();
        let Some(inside) = whole.strip_prefix(OPENING_QUOTES) else { return Ok(None) };
        // Word processors may curl only one quote. Between two straight quotes, curly ones are plain text.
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

    /// Whether nothing but a comment is left.
    pub fn is_at_end(self) -> bool {
        self.rest().is_empty() || self.rest().starts_with('#')
    }

    pub fn rest(self) -> &'a str {
        self.0.trim()
    }
}

/// Quotes text for [`Tokens::quoted`]. Text Mapper has no escapes, so they are written only where needed.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let seems_escape = letter == '\\' && matches!(letters.peek(), None | Some('"' | '\\'));
        quoted.extend((seems_escape || letter == '"').then_some('\\'));
        quoted.push(if matches!(letter, '\n' | '\r' | '\0') { ' ' } else { letter });
    }
    quoted + "\""
}
