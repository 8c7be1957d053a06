//! CRC-32 checksums, by which hexorb recognises files that it wrote and that nobody has edited since.

use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::{Crc, CrcReader, CrcWriter};

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// A trailer that ends a file with the CRC-32 of all the bytes before it.
///
/// The function encodes the trailer in the file's own format. Its length must not depend on the checksum.
#[derive(Clone, Copy)]
pub(crate) struct Seal(pub fn(u32) -> Vec<u8>);

impl Seal {
    /// Streams what `write_body` writes to `output`, followed by the trailer.
    pub fn write<E: From<io::Error>>(
        self,
        output: &mut dyn Write,
        write_body: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut body = CrcWriter::new(output);
        write_body(&mut body)?;
        let trailer = self.0(body.crc().sum());
        Ok(body.into_inner().write_all(&trailer)?)
    }

    /// Whether a file still ends with the checksum of the rest. The file is streamed, so it may have any size.
    pub fn is_intact(self, mut file: impl Read + Seek) -> io::Result<bool> {
        let trailer_bytes = self.0(0).len() as u64;
        let Some(body_bytes) = file.seek(SeekFrom::End(0))?.checked_sub(trailer_bytes) else {
            return Ok(false);
        };
        file.rewind()?;
        let mut body = CrcReader::new(file.by_ref().take(body_bytes));
        io::copy(&mut body, &mut io::sink())?;
        let (expected, mut trailer) = (self.0(body.crc().sum()), Vec::new());
        file.take(trailer_bytes).read_to_end(&mut trailer)?;
        Ok(trailer == expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEAL: Seal = Seal(|checksum| format!(" #{checksum:08x}\n").into_bytes());

    #[test]
    fn a_seal_breaks_when_any_byte_is_changed_removed_or_added() {
        let mut file = Vec::new();
        SEAL.write(&mut file, |body| body.write_all(b"123456789")).unwrap();
        // That text and its CRC-32 are the standard's check value.
        assert_eq!(file, b"123456789 #cbf43926\n");
        let is_intact = |bytes: &[u8]| SEAL.is_intact(io::Cursor::new(bytes)).unwrap();
        assert!(is_intact(&file) && !is_intact(&[&file[..], b"\n"].concat()));
        for index in 0..file.len() {
            let mut changed = file.clone();
            changed[index] ^= 1;
            assert!(!is_intact(&changed) && !is_intact(&file[..index]), "byte {index}");
        }
    }
}
