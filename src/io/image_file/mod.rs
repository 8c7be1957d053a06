//! Reads pictures and elevation rasters, within size limits.

mod band_scale;
pub(crate) mod geo_keys;
mod geo_projection;
mod georeference;
mod raster_info;
mod side_files;
mod tiff_file;

use std::path::{Path, PathBuf};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};

use super::text_file::foreign_format_refusal;
use band_scale::BandScale;
use georeference::Georeference;
pub(crate) use georeference::{Footprint, GeoExtent};
pub(crate) use raster_info::{Pixel, RasterInfo};
use side_files::SideFiles;
use tiff_file::TiffFile;

/// The limit for a picture that is decoded whole. It allows a 22 × 34 inch sheet at 400 dots an inch.
const MAX_PIXELS: u64 = 120_000_000;
/// The limit for a TIFF that is read row by row. It allows the whole Earth at 30 arc-seconds.
const MAX_STREAMED_PIXELS: u64 = 1_000_000_000;
const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot use the picture {}: {reason}", .path.display())]
pub(crate) struct ImageError {
    path: PathBuf,
    reason: String,
    /// Set if the file could not be opened.
    pub io_kind: Option<std::io::ErrorKind>,
}

impl ImageError {
    pub fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string(), io_kind: None }
    }

    /// This error, or one that names the file's format if another map program made it.
    fn or_foreign(self) -> Self {
        Self { reason: foreign_format_refusal(&self.path).unwrap_or(self.reason), ..self }
    }
}

enum RowSource {
    Tiff(Box<TiffFile>),
    Decoded(DynamicImage),
}

/// An open picture, whose rows can be read once, from the top down.
pub(crate) struct Raster {
    path: PathBuf,
    pub info: RasterInfo,
    georeference: Option<Georeference>,
    /// The number that a side file declares to be nodata.
    nodata: Option<f32>,
    /// A picture of the same size that is 0 where the raster has no data.
    mask: Option<TiffFile>,
    source: RowSource,
}

impl Raster {
    /// Opens a picture or elevation data, and applies its side files.
    pub fn open(path: &Path) -> Result<Self, ImageError> {
        let refuse = |reason: String| ImageError::new(path, reason);
        let format = reader(path)?.format();
        let mut raster = match format {
            Some(ImageFormat::Tiff) => Self::of_tiff(path)?,
            Some(_) => Self::of_image(path, load(path)?, format),
            None => {
                let advice = "`gdal_translate IN out.tif` converts other elevation data";
                return Err(refuse(format!("{}; {advice}", unknown_format(None))).or_foreign());
            }
        };
        let side_files = SideFiles::read(path, raster.georeference.is_some()).map_err(refuse)?;
        raster.info.is_from_gis |= side_files.nodata.is_some() || side_files.georeference.is_some();
        raster.info.band = side_files.band.or(raster.info.band);
        raster.georeference = side_files.georeference.or(raster.georeference);
        raster.nodata = side_files.nodata;
        if let Some(mask_path) = side_files.mask.filter(|_| raster.mask.is_none()) {
            let mask = TiffFile::open(&mask_path).and_then(|mask| {
                let fits = mask.info.size == raster.info.size;
                fits.then_some(mask).ok_or_else(|| "this mask is not of its picture's size".into())
            });
            raster.mask = Some(mask.map_err(|reason| ImageError::new(&mask_path, reason))?);
        }
        Ok(raster)
    }

    fn of_tiff(path: &Path) -> Result<Self, ImageError> {
        let refuse = |reason: String| ImageError::new(path, reason);
        let mut tiff = TiffFile::open(path).map_err(refuse)?;
        check_size(tiff.info.size, MAX_STREAMED_PIXELS).map_err(refuse)?;
        Ok(Self {
            path: path.into(),
            info: tiff.info,
            georeference: tiff.georeference(),
            nodata: None,
            mask: TiffFile::open_mask(path, tiff.info.size).map_err(refuse)?,
            source: RowSource::Tiff(tiff.into()),
        })
    }

    fn of_image(path: &Path, image: DynamicImage, format: Option<ImageFormat>) -> Self {
        let is_8_bit = image.color().bytes_per_pixel() == image.color().channel_count();
        let info = RasterInfo {
            size: [image.width(), image.height()],
            white: Some(if is_8_bit { u8::MAX.into() } else { u16::MAX.into() }),
            is_from_gis: false,
            band: BandScale::default(),
            is_lossy: matches!(format, Some(ImageFormat::Jpeg | ImageFormat::WebP)),
            orientation: Orientation::NoTransforms,
        };
        let source = RowSource::Decoded(image);
        Self { path: path.into(), info, georeference: None, nodata: None, mask: None, source }
    }

    /// Where the picture lies on the planet, if it is georeferenced. It is an error if that cannot be worked out.
    pub fn footprint(&self) -> Result<Option<Footprint>, ImageError> {
        let footprint =
            self.georeference.as_ref().map(|reference| reference.footprint(self.info.size));
        footprint.transpose().map_err(|reason| ImageError::new(&self.path, reason))
    }

    pub fn for_each_row(mut self, mut visit: impl FnMut(&[Pixel])) -> Result<(), ImageError> {
        let refuse = |reason: String| ImageError::new(&self.path, reason);
        let (mut row, mut mask_row) = (Vec::new(), Vec::new());
        let steps_per_number = f32::from(u16::MAX) / self.info.white.unwrap_or(1.0);
        for y in 0..self.info.size[1] {
            match &mut self.source {
                RowSource::Tiff(tiff) => tiff.read_row(y, &mut row).map_err(refuse)?,
                RowSource::Decoded(image) => {
                    let pixel = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u16>| {
                        let number = |channel: u16| f32::from(channel) / steps_per_number;
                        [number(red), number(green), number(blue), f32::from(alpha) / 65_535.0]
                    };
                    let decoded = image.crop_imm(0, y, image.width(), 1).into_rgba16();
                    row.clear();
                    row.extend(decoded.pixels().map(pixel));
                }
            }
            if let Some(nodata) = self.nodata {
                for pixel in row.iter_mut().filter(|pixel| pixel[..3] == [nodata; 3]) {
                    *pixel = [0.0; 4];
                }
            }
            if let Some(mask) = &mut self.mask {
                mask.read_row(y, &mut mask_row).map_err(refuse)?;
                for (pixel, _) in row.iter_mut().zip(&mask_row).filter(|(_, mask)| mask[0] == 0.0) {
                    *pixel = [0.0; 4];
                }
            }
            visit(&row);
        }
        Ok(())
    }
}

/// The reason for refusing a file in an unsupported format.
fn unknown_format(format: Option<ImageFormat>) -> String {
    let read = "PNG, JPEG, TIFF, WebP or BMP";
    match format.and_then(|format| format.extensions_str().first()) {
        Some(name) => format!("{} pictures are not read; save it as a {read}", name.to_uppercase()),
        None => format!("it is not a {read}"),
    }
}

fn reader(path: &Path) -> Result<ImageReader<std::io::BufReader<std::fs::File>>, ImageError> {
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err(ImageError::new(path, "it is not a file"));
    }
    ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|error| ImageError { io_kind: Some(error.kind()), ..ImageError::new(path, error) })
}

fn check_size([width, height]: [u32; 2], max_pixels: u64) -> Result<(), String> {
    match u64::from(width) * u64::from(height) {
        0 => Err("it has no pixels".to_owned()),
        pixels if pixels > max_pixels => Err(format!(
            "{width} × {height} pixels is over the limit of {} million; scale it down",
            max_pixels / 1_000_000
        )),
        _ => Ok(()),
    }
}

/// Opens a decoder for any format but TIFF, after checking the file's size and the picture's.
fn decoder(path: &Path) -> Result<impl ImageDecoder + use<>, ImageError> {
    let mut reader = reader(path)?;
    if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err(ImageError::new(path, "it must be a file of at most 1 GB"));
    }
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let format = reader.format();
    if !format.is_some_and(|format| format.reading_enabled()) {
        return Err(ImageError::new(path, unknown_format(format)).or_foreign());
    }
    let decoder = reader.into_decoder().map_err(|error| {
        let remedy = match error {
            image::ImageError::Unsupported(_) => "save it as a plain PNG",
            image::ImageError::Limits(_) => "scale it down to 120 million pixels or fewer",
            _ => "the file may be damaged; save or download it again",
        };
        ImageError::new(path, format!("{error} ({remedy})")).or_foreign()
    })?;
    check_size(decoder.dimensions().into(), MAX_PIXELS)
        .map_err(|why| ImageError::new(path, why))?;
    Ok(decoder)
}

/// Reads only the header, and checks that the picture could be [loaded](load).
pub(crate) fn check(path: &Path) -> Result<(), ImageError> {
    if reader(path)?.format() != Some(ImageFormat::Tiff) {
        return decoder(path).map(drop);
    }
    let tiff = TiffFile::open(path).and_then(|tiff| check_size(tiff.info.size, MAX_PIXELS));
    tiff.map_err(|reason| ImageError::new(path, reason))
}

/// Decodes a whole picture, and applies its orientation.
pub(crate) fn load(path: &Path) -> Result<DynamicImage, ImageError> {
    let format = reader(path)?.format();
    if format == Some(ImageFormat::Tiff) {
        return check(path).and_then(|()| colours(Raster::of_tiff(path)?));
    }
    let decoder = decoder(path)?;
    if format == Some(ImageFormat::Jpeg) && is_truncated_jpeg(path).unwrap_or(false) {
        return Err(ImageError::new(path, "it is a JPEG that is cut short"));
    }
    decode_upright(decoder).map_err(|error| ImageError::new(path, error))
}

/// Reads a raster as 8-bit RGBA.
fn colours(raster: Raster) -> Result<DynamicImage, ImageError> {
    let RasterInfo { size: [width, height], white, orientation, .. } = raster.info;
    let (mut bytes, white) = (Vec::new(), white.unwrap_or(1.0));
    raster.for_each_row(|row| {
        let channels = row.iter().flat_map(|&[r, g, b, a]| [r / white, g / white, b / white, a]);
        bytes.extend(channels.map(|channel| (255.0 * channel).round() as u8));
    })?;
    let image = RgbaImage::from_raw(width, height, bytes).expect("every row has been read");
    let mut image = DynamicImage::from(image);
    image.apply_orientation(orientation);
    Ok(image)
}

/// Applies the EXIF orientation.
fn decode_upright(mut decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG lacks the end marker after its scans. The decoder would silently fill in the missing part.
fn is_truncated_jpeg(path: &Path) -> std::io::Result<bool> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let bytes = std::fs::read(path)?;
    let mut at = 2;
    // Skip the segments (0xff, marker, length) before the first scan, since they may hold a whole thumbnail.
    while let Some(&[0xff, marker, high, low]) =
        bytes.get(at..at + 4).filter(|head| head[1] != START_OF_SCAN)
    {
        at += if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    Ok(!bytes.get(at..).is_some_and(|scans| scans.windows(2).any(|pair| pair == END_OF_IMAGE)))
}
