//! Reads text files in any common encoding and line ending, and reports where one is wrong.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::GzDecoder;

use super::foreign_file;

/// The size limit for a text file. It exceeds the largest map or arena, even in UTF-16.
const MAX_FILE_BYTES: u64 = 128 << 20;
/// How much of a file is read to tell its kind.
const SAMPLE_BYTES: usize = 1 << 16;

/// What is wrong with a text, and where. The line and the column count from 1.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ParseError {
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub reason: String,
    /// Set if the file could not be read at all.
    pub io_kind: Option<io::ErrorKind>,
}

impl ParseError {
    /// An error in the file as a whole, with no line or column.
    pub fn whole(reason: impl ToString) -> Self {
        Self { line: None, column: None, reason: reason.to_string(), io_kind: None }
    }

    pub fn io(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::whole(error) }
    }

    /// The error of a JSON parser, with its line and column.
    pub fn json(error: serde_json::Error) -> Self {
        let (line, column, text) = (error.line(), error.column(), error.to_string());
        let reason = match text.rsplit_once(" at line ") {
            _ if error.is_eof() => "it is cut short",
            Some((reason, _)) => reason,
            None => &text,
        };
        Self {
            column: Some(column),
            ..Self::on_line(line, reason.chars().take(200).collect::<String>())
        }
    }

    pub fn on_line(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), ..Self::whole(reason) }
    }

    /// Adds the file's path. If the file is in another program's format, the error says so instead.
    pub fn in_file(self, path: &Path) -> ReadError {
        foreign_format_refusal(path).map_or(self, Self::whole).at(path)
    }

    /// Adds the path of a file that is known to be in the format that was expected.
    pub fn at(self, path: &Path) -> ReadError {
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
pub(crate) struct DecodedText {
    pub text: String,
    /// The name of the encoding that was guessed, if the file was not Unicode.
    pub guessed_encoding: Option<&'static str>,
}

pub(crate) fn read(path: &Path) -> Result<DecodedText, ReadError> {
    read_within(path, MAX_FILE_BYTES)
}

/// Reads a text file of at most `max_bytes`, which is a whole number of megabytes.
pub(crate) fn read_within(path: &Path, max_bytes: u64) -> Result<DecodedText, ReadError> {
    read_bytes(path, max_bytes)
        .and_then(|bytes| decode(&bytes))
        .map_err(|error| error.in_file(path))
}

/// Reads a UTF-8 or UTF-16 file of at most `max_bytes`. It guesses no encoding, which makes it far quicker than [`read`].
pub(crate) fn read_unicode(path: &Path, max_bytes: u64) -> Result<String, ParseError> {
    let bytes = read_bytes(path, max_bytes)?;
    let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed { Err(malformed(encoding)) } else { Ok(text.into_owned()) }
}

fn malformed(encoding: &'static Encoding) -> ParseError {
    ParseError::whole(format!("it is not valid {} text; save it as UTF-8", encoding.name()))
}

/// The start of any file as text, for telling its kind. It is empty if the file cannot be read.
pub(crate) fn beginning(path: &Path) -> String {
    open_regular(path).map(beginning_of).unwrap_or_default()
}

/// The reason for refusing a file, if it is in a known format of another program, gzipped or not.
pub(super) fn foreign_format_refusal(path: &Path) -> Option<String> {
    let unpacked = beginning_of(GzDecoder::new(open_regular(path)?));
    foreign_file::refusal(path, &if unpacked.is_empty() { beginning(path) } else { unpacked })
}

/// Opens a file unless it is a pipe or a device, which reading would consume or block on.
fn open_regular(path: &Path) -> Option<std::fs::File> {
    path.is_file().then(|| std::fs::File::open(path).ok()).flatten()
}

/// The start of a stream as text, as far as it can be read.
fn beginning_of(stream: impl Read) -> String {
    let mut bytes = Vec::new();
    // Errors are left for the full read to report.
    let _ = stream.take(SAMPLE_BYTES as u64).read_to_end(&mut bytes);
    with_unix_line_breaks(&to_text(&bytes, false).0)
}

fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, ParseError> {
    let too_large =
        || ParseError::whole(format!("it is larger than the limit of {} MB", max_bytes >> 20));
    let file = std::fs::File::open(path).map_err(ParseError::io)?;
    if file.metadata().map_err(ParseError::io)?.len() > max_bytes {
        return Err(too_large());
    }
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(ParseError::io)?;
    if bytes.len() as u64 > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Text with `\n` for every line break, and without the end-of-file character that DOS editors add.
fn with_unix_line_breaks(text: &str) -> String {
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns the text, its detected encoding, and whether any bytes were malformed. `is_whole` is false if
/// `bytes` is only the start of a file.
fn to_text(bytes: &[u8], is_whole: bool) -> (Cow<'_, str>, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    // A few short labels are little to go on, so a Western domain tips close calls to Windows-1252.
    detector.guess(Some(b"de"), Utf8Detection::Allow).decode(bytes)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<DecodedText, ParseError> {
    let (text, encoding, is_malformed) = to_text(bytes, true);
    if is_malformed {
        return Err(malformed(encoding));
    }
    // The output encoding of UTF-16 is UTF-8 too.
    let guessed_encoding = (encoding.output_encoding() != UTF_8).then(|| encoding.name());
    Ok(DecodedText { text: with_unix_line_breaks(&text), guessed_encoding })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn text_that_cannot_be_decoded_is_refused_with_its_encoding() {
        let stray_byte = b"\xef\xbb\xbf0102 woods \"For\xeat\"\n".as_slice();
        let lone_surrogate = b"\xff\xfe0\0\0\xd81\0".as_slice();
        for (bytes, encoding) in [(stray_byte, "UTF-8"), (lone_surrogate, "UTF-16LE")] {
            let reason = decode(bytes).err().unwrap().reason;
            assert!(reason.starts_with(&format!("it is not valid {encoding} text")), "{reason}");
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
