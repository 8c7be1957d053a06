//! Reading text files as people really save them, and saying where one is wrong.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Larger than the largest map or arena, even in UTF-16.
const LARGEST_BYTES: u64 = 128 << 20;
/// Enough to tell what kind of file it is, or its encoding.
const SAMPLE_BYTES: usize = 1 << 16;

/// What is wrong with a text, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ParseError {
    /// Both count from 1.
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub reason: String,
    /// Set if the system failed to give the bytes.
    pub io_kind: Option<io::ErrorKind>,
}

impl ParseError {
    pub fn whole(reason: impl ToString) -> Self {
        Self { line: None, column: None, reason: reason.to_string(), io_kind: None }
    }

    pub fn io(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::whole(error) }
    }

    pub fn on_line(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), ..Self::whole(reason) }
    }

    pub fn in_file(self, path: &Path) -> ReadError {
        ReadError { path: path.to_owned(), error: self }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) struct ReadError {
    path: PathBuf,
    pub error: ParseError,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot read {}", self.path.display())?;
        for (name, number) in [("line", self.error.line), ("column", self.error.column)] {
            if let Some(number) = number {
                write!(f, ", {name} {number}")?;
            }
        }
        write!(f, ": {}", self.error.reason)
    }
}

/// A file's text, with `\n` for every line break.
pub(crate) struct Text {
    pub text: String,
    /// What it was read as, if it was not Unicode.
    pub guessed_encoding: Option<&'static str>,
}

pub(crate) fn read(path: &Path) -> Result<Text, ReadError> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

/// Enough of a file to tell what kind it is, text or not. It is empty if the file cannot be read.
pub(crate) fn beginning(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file()
        && let Ok(file) = std::fs::File::open(path)
    {
        // What went wrong is for the real reading to report.
        let _ = file.take(SAMPLE_BYTES as u64).read_to_end(&mut bytes);
    }
    with_unix_line_breaks(&encoding_of(&bytes).decode(&bytes).0)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, ParseError> {
    let too_large =
        || ParseError::whole(format!("it is larger than the limit of {} MB", LARGEST_BYTES >> 20));
    let file = std::fs::File::open(path).map_err(ParseError::io)?;
    if file.metadata().map_err(ParseError::io)?.len() > LARGEST_BYTES {
        return Err(too_large());
    }
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    file.take(LARGEST_BYTES + 1).read_to_end(&mut bytes).map_err(ParseError::io)?;
    if bytes.len() as u64 > LARGEST_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes, str::from_utf8(bytes)) {
        (Some((encoding, _)), ..) => encoding,
        // The detector does not cover UTF-16 without a byte order mark.
        (_, [1..=255, 0, ..], _) => UTF_16LE,
        (_, [0, 1..=255, ..], _) => UTF_16BE,
        (.., Ok(_)) => UTF_8,
        _ if is_damaged_utf8(bytes) => UTF_8,
        (.., Err(error)) => {
            let end = bytes.len().min(error.valid_up_to() + SAMPLE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..end], end == bytes.len());
            // A few short labels are little to go on, so a Western domain tips close calls to Windows-1252.
            detector.guess(Some(b"de"), Utf8Detection::Deny)
        }
    }
}

/// Whether at least half of what is not ASCII is valid UTF-8, which is rare in any other encoding.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let valid = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    let invalid = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty());
    valid.filter(|letter| !letter.is_ascii()).count() >= invalid.count()
}

/// It also drops the end-of-file character that DOS editors add.
fn with_unix_line_breaks(text: &str) -> String {
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Text, ParseError> {
    let (text, encoding, damaged) = encoding_of(bytes).decode(bytes);
    if text.contains('\0') {
        return Err(ParseError::whole("it is not a text file"));
    }
    let text = with_unix_line_breaks(&text);
    if damaged {
        let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
        return Err(ParseError::on_line(
            line,
            format!("this is not valid {}; save the file as UTF-8", encoding.name()),
        ));
    }
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
    Ok(Text { text, guessed_encoding: (!is_unicode).then(|| encoding.name()) })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_stray_byte_in_utf8_is_refused_with_its_line() {
        let after = b"title \"Z\xc3\xbcrich\"\n0101 clear\n0102 woods \"For\xeat\"\n";
        let before = b"title \"For\xeat\"\n0101 clear \"Z\xc3\xbcrich\"\n";
        for (bytes, line) in [(after.as_slice(), 3), (before.as_slice(), 1)] {
            let error = decode(bytes).err().unwrap();
            assert_eq!(error.line, Some(line));
            assert!(error.reason.starts_with("this is not valid UTF-8"), "{}", error.reason);
        }
    }

    #[test]
    fn labels_in_legacy_encodings_keep_their_letters() {
        let western = ["Höhe 112", "Sainte-Mère-Église", "Straße", "Cañada", "Tromsø", "“Mill”"];
        let others = [(WINDOWS_1251, "Деревня Прохоровка"), (SHIFT_JIS, "さくらの丘と古いお寺")];
        for (encoding, label) in
            western.map(|label| (WINDOWS_1252, label)).into_iter().chain(others)
        {
            let line = format!("0101 woods \"{label}\"\n");
            let read = decode(&encoding.encode(&line).0).unwrap();
            assert!(read.guessed_encoding.is_some());
            assert_eq!(read.text, line);
        }
    }
}
