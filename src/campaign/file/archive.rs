//! The ZIP archive that a world file is, read within limits.

use std::io::{Cursor, Read, Seek, Write};

use crate::io::text_file::ParseError;

/// A file's name in the archive, and its bytes.
pub(super) type Entry = (&'static str, Vec<u8>);

pub(super) fn damaged(reason: impl std::fmt::Display) -> ParseError {
    ParseError::whole(format!("it is damaged, cut short or not a hexorb world ({reason})"))
}

pub(super) fn pack(entries: impl IntoIterator<Item = Entry>) -> std::io::Result<Vec<u8>> {
    let options = zip::write::SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Deflated);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, options)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub(super) struct Archive<R>(zip::ZipArchive<R>);

impl<R: Read + Seek> Archive<R> {
    pub fn open(file: R) -> Result<Self, ParseError> {
        zip::ZipArchive::new(file).map(Self).map_err(damaged)
    }

    /// Unpacks no more than `most` bytes, whatever the archive claims.
    pub fn unpack(&mut self, name: &str, most: usize) -> Result<Vec<u8>, ParseError> {
        let too_large = |size: u64| {
            ParseError::whole(format!(
                "its {name} unpacks to {size} bytes, and the limit is {most}"
            ))
        };
        let entry = self.0.by_name(name).map_err(|error| damaged(format!("{name}: {error}")))?;
        if entry.size() > most as u64 {
            return Err(too_large(entry.size()));
        }
        let mut bytes = Vec::new();
        let unpacked = entry.take(most as u64 + 1).read_to_end(&mut bytes);
        match unpacked.map_err(|error| damaged(format!("{name}: {error}")))? {
            size if size > most => Err(too_large(size as u64)),
            _ => Ok(bytes),
        }
    }
}
