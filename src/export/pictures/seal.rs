//! A checksum in a PNG, by which hexorb tells its own picture from one that has been painted on.

use std::io::{self, Read};

use crate::io::crc::crc32;

/// Its capitals tell an editor that it may be ignored, and must not be copied to a changed picture.
const CHUNK_NAME: &[u8] = b"hxSM";
/// The chunk that ends every PNG, and the seal's before it.
const END_BYTES: usize = 12;
const SEAL_BYTES: usize = 16;
const LARGEST_BYTES: u64 = 256 << 20;

fn chunk_after(bytes: &[u8]) -> Vec<u8> {
    let contents = [CHUNK_NAME, &crc32(bytes).to_be_bytes()].concat();
    [&4_u32.to_be_bytes(), &contents[..], &crc32(&contents).to_be_bytes()].concat()
}

pub(super) fn seal(png: &mut Vec<u8>) {
    let end = png.len() - END_BYTES;
    png.splice(end..end, chunk_after(&png[..end]));
}

pub(crate) fn is_sealed(file: impl Read) -> io::Result<bool> {
    let mut png = Vec::new();
    file.take(LARGEST_BYTES).read_to_end(&mut png)?;
    let (before, rest) = png.split_at(png.len().saturating_sub(SEAL_BYTES + END_BYTES));
    Ok(rest.starts_with(&chunk_after(before)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sealed_picture_still_opens_and_loses_its_seal_when_it_is_changed() {
        let mut png = include_bytes!("../../../tests/fixtures/heightmaps/blank.png").to_vec();
        let picture = image::load_from_memory(&png).unwrap();
        assert!(!is_sealed(&png[..]).unwrap() && !is_sealed(&b"?"[..]).unwrap());
        seal(&mut png);
        assert!(is_sealed(&png[..]).unwrap() && image::load_from_memory(&png).unwrap() == picture);
        png[60] ^= 1;
        assert!(!is_sealed(&png[..]).unwrap());
    }
}
