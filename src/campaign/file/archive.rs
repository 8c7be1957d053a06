//! The ZIP container of a world file. Reading enforces size limits.

use std::io::{Cursor, Read, Seek, Write};

use crate::campaign::ContentLimit;
use crate::io::text_file::ParseError;
use crate::value::words::grouped;

/// A file's name in the archive, and its bytes.
pub(super) type ArchiveEntry = (String, Vec<u8>);

/// The error for an archive that is malformed or incomplete.
pub(super) fn damaged(reason: impl std::fmt::Display) -> ParseError {
    ParseError::whole(format!("it is damaged, cut short or not a hexorb world ({reason})"))
}

/// The error for a well-formed archive that holds an invalid value.
pub(super) fn unusable(error: crate::ValueError) -> ParseError {
    ParseError::whole(format!("it has a {error}"))
}

pub(super) fn pack(entries: impl IntoIterator<Item = ArchiveEntry>) -> std::io::Result<Vec<u8>> {
    // A fixed timestamp and host system make equal worlds give equal bytes everywhere.
    let options = zip::write::SimpleFileOptions::DEFAULT
        .system(zip::System::Unix)
        .compression_method(zip::CompressionMethod::Deflated);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, options)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Whether an entry is a folder, or a file that Finder or Explorer adds by itself.
fn is_clutter(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    name.starts_with("._") || ["", ".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

pub(super) struct Archive<R> {
    zip: zip::ZipArchive<R>,
    unpacked_names: Vec<String>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(file: R) -> Result<Self, ParseError> {
        Ok(Self { zip: zip::ZipArchive::new(file).map_err(damaged)?, unpacked_names: Vec::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.zip.file_names().flatten().any(|name| name.starts_with(folder) && !is_clutter(&name))
    }

    /// Whether any file has not been unpacked, ignoring those that file managers add.
    pub fn has_other_files(&self) -> bool {
        let is_unpacked = |name: &str| self.unpacked_names.iter().any(|unpacked| unpacked == name);
        self.zip
            .file_names()
            .any(|name| !name.is_ok_and(|name| is_unpacked(&name) || is_clutter(&name)))
    }

    /// Unpacks a JSON file, strips any byte order mark, and checks the number of values in it.
    pub fn unpack_json(&mut self, name: &str, max_bytes: usize) -> Result<Vec<u8>, ParseError> {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        let mut text = self.unpack(name, max_bytes)?;
        if text.starts_with(MARK) {
            text.drain(..MARK.len());
        }
        ContentLimit::check_json(&text)?;
        Ok(text)
    }

    /// Unpacks a file. It never reads more than `max_bytes`, whatever size the archive claims.
    pub fn unpack(&mut self, name: &str, max_bytes: usize) -> Result<Vec<u8>, ParseError> {
        let too_large = |size: u64| {
            ParseError::whole(format!(
                "its {name} unpacks to {} bytes, and the limit is {}",
                grouped(size.min(i64::MAX as u64) as i64),
                grouped(max_bytes as i64)
            ))
        };
        self.unpacked_names.push(name.to_owned());
        let entry = self.zip.by_name(name).map_err(|error| damaged(format!("{name}: {error}")))?;
        if entry.size() > max_bytes as u64 {
            return Err(too_large(entry.size()));
        }
        let mut bytes = Vec::new();
        let unpacked = entry.take(max_bytes as u64 + 1).read_to_end(&mut bytes);
        match unpacked.map_err(|error| damaged(format!("{name}: {error}")))? {
            size if size > max_bytes => Err(too_large(size as u64)),
            _ => Ok(bytes),
        }
    }
}
