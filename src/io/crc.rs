//! The checksum of ZIP and PNG, by which hexorb also knows its own files.

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
