//! Reading text files as people really save them, and saying where one is wrong.

use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Larger than the largest map or arena, even in UTF-16.
const LARGEST_BYTES: u64 = 128 << 20;

/// What is wrong with a text, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ParseError {
    /// Both count from 1.
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub reason: String,
}

impl ParseError {
    pub fn whole(reason: impl ToString) -> Self {
        Self { line: None, column: None, reason: reason.to_string() }
    }

    pub fn on_line(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), ..Self::whole(reason) }
    }

    pub fn in_file(self, path: &Path) -> ReadError {
        ReadError { path: path.to_owned(), fault: self }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) struct ReadError {
    path: PathBuf,
    fault: ParseError,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot read {}", self.path.display())?;
        for (name, number) in [("line", self.fault.line), ("column", self.fault.column)] {
            number.map_or(Ok(()), |number| write!(f, ", {name} {number}"))?;
        }
        write!(f, ": {}", self.fault.reason)
    }
}

/// A file's text, with `\n` for every line break.
pub(crate) struct Text {
    pub text: String,
    /// It was not Unicode, and was read as Windows-1252.
    pub guessed: bool,
}

pub(crate) fn read(path: &Path) -> Result<Text, ReadError> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|fault| fault.in_file(path))
}

/// Enough of a file to tell what kind it is. It is empty if the file is not text or cannot be read.
pub(crate) fn beginning(path: &Path) -> String {
    let mut bytes = Vec::new();
    // What went wrong is for the real reading to report.
    let _ = path.is_file().then(|| {
        std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut bytes))
    });
    decode(&bytes).map(|text| text.text).unwrap_or_default()
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, ParseError> {
    let too_large =
        || ParseError::whole(format!("it is larger than the limit of {} MB", LARGEST_BYTES >> 20));
    let file = std::fs::File::open(path).map_err(ParseError::whole)?;
    if file.metadata().map_err(ParseError::whole)?.len() > LARGEST_BYTES {
        return Err(too_large());
    }
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    file.take(LARGEST_BYTES + 1).read_to_end(&mut bytes).map_err(ParseError::whole)?;
    if bytes.len() as u64 > LARGEST_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Text, ParseError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (mut text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // An old Western file has no whole UTF-8 character beyond ASCII; a damaged UTF-8 one has.
    let guessed = damaged
        && encoding == UTF_8
        && text.chars().all(|letter| letter.is_ascii() || letter == '\u{fffd}');
    if guessed {
        text = WINDOWS_1252.decode_without_bom_handling(&bytes[mark..]).0;
    }
    if text.contains('\0') {
        return Err(ParseError::whole("it is not a text file"));
    }
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    if damaged && !guessed {
        let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
        return Err(ParseError::on_line(
            line,
            format!("this is not valid {}; save the file as UTF-8", encoding.name()),
        ));
    }
    Ok(Text { text, guessed })
}
