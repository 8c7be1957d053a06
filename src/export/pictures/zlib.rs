//! The compression of a PDF's streams.

use flate2::{Compress, Compression, FlushCompress};
use rayon::prelude::*;

/// A stream is compressed in parts of this size, on all cores. A larger part would hardly compress better.
const PART_BYTES: usize = 1 << 18;
/// The start of a zlib stream (RFC 1950) with a window of 32 KiB.
const HEADER: [u8; 2] = [0x78, 0x5e];
/// A last deflate block (RFC 1951) with nothing in it.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// Compresses a part into blocks that end on a byte's boundary and leave the stream open, so that another part can follow.
fn blocks_of(part: &[u8]) -> Vec<u8> {
    // A flush is complete only if the output has room to spare. No byte takes more than nine bits.
    let mut blocks = Vec::with_capacity(part.len() * 9 / 8 + 1024);
    let mut compressor = Compress::new(Compression::new(2), false);
    let status = compressor.compress_vec(part, &mut blocks, FlushCompress::Sync);
    let is_whole = compressor.total_in() == part.len() as u64 && blocks.len() < blocks.capacity();
    assert!(status.is_ok() && is_whole, "a part fits its buffer");
    blocks.shrink_to_fit();
    blocks
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let parts: Vec<Vec<u8>> = bytes.par_chunks(PART_BYTES).map(blocks_of).collect();
    [&HEADER[..], &parts.concat(), &LAST_BLOCK, &adler2::adler32_slice(bytes).to_be_bytes()]
        .concat()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::world::Seed;

    fn assert_round_trip(bytes: &[u8]) {
        let mut read = Vec::new();
        flate2::read::ZlibDecoder::new(&deflated(bytes)[..]).read_to_end(&mut read).unwrap();
        assert!(read == bytes, "{} bytes", bytes.len());
    }

    /// Pseudo-random bytes, of which only the bits in `mask` vary.
    fn noise(count: usize, mask: u8) -> Vec<u8> {
        (0..count as u64).map(|k| Seed::from(1).mix(k).bits() as u8 & mask).collect()
    }

    #[test]
    fn streams_of_no_part_one_part_and_several_decode_even_if_they_do_not_compress() {
        for count in [0, 100, 3 * PART_BYTES + 7] {
            assert_round_trip(&noise(count, 0x01));
            assert_round_trip(&noise(count, 0xff));
        }
    }

    #[test]
    fn a_part_decodes_if_it_ends_just_after_a_full_block() {
        // The compressor holds back up to 258 bytes until the flush, so one of these lengths ends a block among them.
        let bytes = noise(PART_BYTES / 2, 0x0f);
        let lengths = (bytes.len() / 4..bytes.len()).into_par_iter().step_by(200);
        lengths.for_each(|length| assert_round_trip(&bytes[..length]));
    }
}
