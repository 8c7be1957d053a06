//! Reading a picture, after checking its size.

use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

/// Enough for a 22 × 34 inch sheet at 400 dots an inch.
const MAX_PIXELS: u64 = 120_000_000;
const LARGEST_FILE_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the picture {}: {reason}", .path.display())]
pub(crate) struct ImageError {
    path: PathBuf,
    reason: String,
    /// Set if the file could not be opened.
    pub io_kind: Option<std::io::ErrorKind>,
}

/// Reads only the header, and checks it against the limits.
pub(crate) fn check(path: &Path) -> Result<impl ImageDecoder + use<>, ImageError> {
    let refuse = |reason: String| ImageError { path: path.to_owned(), reason, io_kind: None };
    if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > LARGEST_FILE_BYTES) {
        return Err(refuse("it must be a file of at most 1 GB".to_owned()));
    }
    let mut reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|error| ImageError { io_kind: Some(error.kind()), ..refuse(error.to_string()) })?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| {
        refuse(format!("{error} (use a PNG, JPEG or TIFF of up to 120 million pixels)"))
    })?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(refuse(format!(
            "{width} × {height} pixels is over the limit of 120 million; scale it down"
        )));
    }
    Ok(decoder)
}

pub(crate) fn load(path: &Path) -> Result<DynamicImage, ImageError> {
    let refuse = |reason: String| ImageError { path: path.to_owned(), reason, io_kind: None };
    let decoder = check(path)?;
    if is_truncated_jpeg(path).unwrap_or(false) {
        return Err(refuse("it is a JPEG that is cut short".to_owned()));
    }
    decode_upright(decoder).map_err(|error| refuse(error.to_string()))
}

/// Applies the EXIF orientation.
fn decode_upright(mut decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// The decoder would fill in the missing part. A whole JPEG has an end marker after its scans.
fn is_truncated_jpeg(path: &Path) -> std::io::Result<bool> {
    if ImageReader::open(path)?.with_guessed_format()?.format() != Some(image::ImageFormat::Jpeg) {
        return Ok(false);
    }
    let bytes = std::fs::read(path)?;
    let mut at = 2;
    // Segments before the first scan may hold a whole thumbnail.
    while let Some(&[0xff, marker, high, low]) =
        bytes.get(at..at + 4).filter(|head| head[1] != 0xda)
    {
        at += if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    Ok(!bytes.get(at..).is_some_and(|scans| scans.windows(2).any(|pair| pair == [0xff, 0xd9])))
}
