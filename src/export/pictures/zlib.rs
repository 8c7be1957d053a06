//! The compression of a PDF's streams.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rayon::prelude::*;

/// A stream is compressed in parts of this size, on all cores. A larger part would hardly compress better.
const PART_BYTES: usize = 1 << 18;
/// The start of a zlib stream (RFC 1950) with a window of 32 KiB.
const HEADER: [u8; 2] = [0x78, 0x5e];
/// A last deflate block (RFC 1951) with nothing in it.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    // Flushing ends a part on a byte's boundary without ending the stream, so parts can follow one another.
    let blocks_of = |part: &[u8]| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
        encoder
            .write_all(part)
            .and_then(|()| encoder.flush())
            .expect("writing to memory cannot fail");
        std::mem::take(encoder.get_mut())
    };
    let parts: Vec<Vec<u8>> = bytes.par_chunks(PART_BYTES).map(blocks_of).collect();
    [&HEADER[..], &parts.concat(), &LAST_BLOCK, &adler2::adler32_slice(bytes).to_be_bytes()]
        .concat()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_zlib_decoder_gives_back_streams_of_no_part_one_part_and_several() {
        for count in [0, 100, 3 * PART_BYTES + 7] {
            let (bytes, mut read) =
                (Vec::from_iter((0..count).map(|k| (k * k / 1000) as u8)), Vec::new());
            flate2::read::ZlibDecoder::new(&deflated(&bytes)[..]).read_to_end(&mut read).unwrap();
            assert!(read == bytes, "{count}");
        }
    }
}
