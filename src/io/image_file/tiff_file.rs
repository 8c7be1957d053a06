//! Reads a TIFF's samples a row at a time. The `image` crate reads only unsigned colours, and all at once.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use super::band_scale::BandScale;
use super::georeference::{GeoKeys, Georeference};
use super::raster_info::{Pixel, RasterInfo};

/// The memory limit for one strip or one row of tiles.
const MAX_STRIP_BYTES: usize = 1 << 30;
const MAX_WIDTH_PX: u32 = 1 << 20;
/// Values that files commonly use for nodata without declaring it.
const COMMON_NODATA: [f64; 3] = [-32_768.0, -32_767.0, -99_999.0];
/// A sample of greater magnitude is nodata too.
const MAX_SAMPLE: f64 = 1e20;
/// The NewSubfileType of a mask at full size. It follows the picture or its overviews.
const MASK_SUBFILE: u32 = 4;
const MAX_IMAGES_SEARCHED: usize = 64;
const GDAL_METADATA: Tag = Tag::Unknown(42_112);

/// A file that reads with one byte replaced. `patch` is that byte's offset and its new value.
struct PatchedFile {
    file: BufReader<File>,
    position: u64,
    patch: Option<(u64, u8)>,
}

impl Read for PatchedFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(bytes)?;
        let end = self.position + count as u64;
        if let Some((at, byte)) = self.patch.filter(|(at, _)| (self.position..end).contains(at)) {
            bytes[(at - self.position) as usize] = byte;
        }
        self.position = end;
        Ok(count)
    }
}

impl Seek for PatchedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

enum Channels {
    Grey {
        has_alpha: bool,
    },
    Rgb {
        has_alpha: bool,
    },
    YCbCr,
    Cmyk,
    /// All the reds, then the greens, then the blues.
    Palette(Vec<u16>),
}

pub(super) struct TiffFile {
    decoder: Decoder<PatchedFile>,
    pub info: RasterInfo,
    channels: Channels,
    bits: u8,
    samples_per_pixel: usize,
    planes: usize,
    nodata: Option<f64>,
    /// The stored size of each strip or tile. It is 0 for those that a sparse file leaves out.
    chunk_bytes: Vec<u64>,
    /// The decoded strip or row of tiles that is being read, by column and then by plane.
    strip: Vec<Vec<Option<DecodingResult>>>,
}

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(kind) => format!(
            "this kind of TIFF is not read ({kind}); convert it with `gdal_translate -co COMPRESS=DEFLATE IN out.tif`, with `-ot Float32` for elevation"
        ),
        TiffError::LimitsExceeded => {
            "one strip or row of tiles is over the limit of 1 GB; scale it down".to_owned()
        }
        error => format!("the TIFF is damaged or cut short ({error}); save or download it again"),
    }
}

fn open_decoder(path: &Path, patch: Option<(u64, u8)>) -> TiffResult<Decoder<PatchedFile>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_STRIP_BYTES;
    limits.intermediate_buffer_size = MAX_STRIP_BYTES;
    let file = PatchedFile { file: BufReader::new(File::open(path)?), position: 0, patch };
    Ok(Decoder::new(file)?.with_limits(limits))
}

/// The file offset of the photometric interpretation's low byte. The decoder refuses a palette or a mask, but
/// reads their samples if that byte is patched to say greyscale.
fn photometric_byte(decoder: &mut Decoder<PatchedFile>) -> TiffResult<u64> {
    let is_little = matches!(decoder.byte_order(), ByteOrder::LittleEndian);
    decoder.goto_offset_u64(2)?;
    // The layout of a directory in a classic TIFF, whose version is 42, or else in a BigTIFF.
    let (count_bytes, entry_bytes, value_at) =
        if decoder.read_short()? == 42 { (2, 12, 8) } else { (8, 20, 12) };
    let mut entry = decoder.ifd_pointer().map_or(0, |pointer| pointer.0) + count_bytes;
    loop {
        decoder.goto_offset_u64(entry)?;
        if decoder.read_short()? == Tag::PhotometricInterpretation.to_u16() {
            return Ok(entry + value_at + u64::from(!is_little));
        }
        entry += entry_bytes;
    }
}

/// The index of the image that is the nodata mask of a picture of this size.
fn mask_index(path: &Path, size: [u32; 2]) -> TiffResult<Option<usize>> {
    let mut decoder = open_decoder(path, None)?;
    for index in 1..MAX_IMAGES_SEARCHED {
        // The picture is whole even if what follows it cannot be read.
        if !decoder.more_images() || decoder.next_image().is_err() {
            break;
        }
        let is_mask = decoder.find_tag_unsigned::<u32>(Tag::NewSubfileType)? == Some(MASK_SUBFILE);
        if is_mask && decoder.dimensions()? == size.into() {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

impl TiffFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        Self::read_header(path, 0).map_err(explain)
    }

    /// Opens the TIFF's internal mask for a picture of this size. The mask is 0 where the picture has no data.
    pub fn open_mask(path: &Path, size: [u32; 2]) -> Result<Option<Self>, String> {
        let open = |index: Option<usize>| index.map(|k| Self::read_header(path, k)).transpose();
        mask_index(path, size).and_then(open).map_err(explain)
    }

    fn read_header(path: &Path, image_index: usize) -> TiffResult<Self> {
        use PhotometricInterpretation::{BlackIsZero, RGBPalette, TransparencyMask};
        let open = |patch: Option<(u64, u8)>| -> TiffResult<Decoder<PatchedFile>> {
            let mut decoder = open_decoder(path, patch)?;
            (0..image_index).try_for_each(|_| decoder.next_image())?;
            Ok(decoder)
        };
        let mut decoder = open(None)?;
        let photometric = decoder.find_tag_unsigned(Tag::PhotometricInterpretation)?;
        let palette = (photometric == Some(RGBPalette.to_u16()))
            .then(|| decoder.get_tag_u16_vec(Tag::ColorMap))
            .transpose()?;
        if palette.is_some() || photometric == Some(TransparencyMask.to_u16()) {
            decoder = open(Some((photometric_byte(&mut decoder)?, BlackIsZero.to_u16() as u8)))?;
        }
        let (colour, (width, height)) = (decoder.colortype()?, decoder.dimensions()?);
        if width > MAX_WIDTH_PX {
            return Err(TiffError::LimitsExceeded);
        }
        let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
        let channels = match (palette, colour) {
            (Some(palette), _) => Channels::Palette(palette),
            (_, ColorType::Gray(_)) => Channels::Grey { has_alpha: false },
            (_, ColorType::GrayA(_) | ColorType::Multiband { .. }) => {
                // Extra samples of kinds 1 and 2 are alpha.
                Channels::Grey { has_alpha: matches!(extras[..], [1 | 2, ..]) }
            }
            (_, ColorType::RGB(_)) => Channels::Rgb { has_alpha: false },
            (_, ColorType::RGBA(_)) => Channels::Rgb { has_alpha: true },
            (_, ColorType::YCbCr(8)) => Channels::YCbCr,
            (_, ColorType::CMYK(_) | ColorType::CMYKA(_)) => Channels::Cmyk,
            _ => return Err(tiff::TiffUnsupportedError::UnsupportedColorType(colour).into()),
        };
        let bits = colour.bit_depth();
        let is_unsigned = decoder.image_buffer_layout()?.sample_format == SampleFormat::Uint;
        let white = match channels {
            Channels::Palette(_) => Some(u16::MAX.into()),
            _ => (is_unsigned && bits <= 16).then(|| ((1_u32 << bits) - 1) as f32),
        };
        let mut text = |tag: Tag| decoder.get_tag_ascii_string(tag).ok();
        let nodata = text(Tag::GdalNodata).and_then(|text| text.trim().parse::<f64>().ok());
        let metadata = text(GDAL_METADATA).unwrap_or_default();
        let keys = GeoKeys::read(&mut decoder);
        let info = RasterInfo {
            size: [width, height],
            white,
            is_from_gis: nodata.is_some() || Georeference::of_tiff(&mut decoder).is_some(),
            band: BandScale::of_tiff(&metadata, keys.vertical_unit_m()),
            is_lossy: decoder.find_tag_unsigned(Tag::Compression)?
                == Some(CompressionMethod::ModernJPEG.to_u16()),
            orientation: (decoder.find_tag_unsigned(Tag::Orientation).ok().flatten())
                .and_then(Orientation::from_exif)
                .unwrap_or(Orientation::NoTransforms),
        };
        let chunk_bytes = match decoder.find_tag_unsigned_vec::<u64>(Tag::TileByteCounts)? {
            Some(sizes) => sizes,
            None => decoder.get_tag_u64_vec(Tag::StripByteCounts)?,
        };
        Ok(Self {
            planes: decoder.image_buffer_layout()?.planes,
            samples_per_pixel: colour.num_samples().into(),
            strip: Vec::new(),
            decoder,
            info,
            channels,
            bits,
            nodata,
            chunk_bytes,
        })
    }

    pub fn georeference(&mut self) -> Option<Georeference> {
        Georeference::of_tiff(&mut self.decoder)
    }

    /// Puts the pixels of row `y` in `row`. Rows must be read in order, from the first.
    pub fn read_row(&mut self, y: u32, row: &mut Vec<Pixel>) -> Result<(), String> {
        let (chunk_width, chunk_height) = self.decoder.chunk_dimensions();
        if y.is_multiple_of(chunk_height) {
            self.read_strip(y / chunk_height).map_err(explain)?;
        }
        let (per_chunk, y) = (self.samples_per_pixel / self.planes, (y % chunk_height) as usize);
        let mut numbers = vec![Vec::new(); self.planes];
        row.clear();
        for (planes, column) in self.strip.iter().zip(0..) {
            let count = chunk_width.min(self.info.size[0] - column * chunk_width) as usize;
            for (plane, numbers) in planes.iter().zip(&mut numbers) {
                match plane {
                    Some(plane) => read_samples(plane, self.bits, y, count * per_chunk, numbers)
                        .map_err(explain)?,
                    None => *numbers = vec![self.nodata.unwrap_or(0.0); count * per_chunk],
                }
            }
            let sample = |x: usize, k: usize| numbers[k / per_chunk][x * per_chunk + k % per_chunk];
            row.extend((0..count).map(|x| self.pixel(|k| sample(x, k))));
        }
        Ok(())
    }

    /// Decodes one strip or one row of tiles, with each of its planes.
    fn read_strip(&mut self, strip: u32) -> TiffResult<()> {
        let ([width, height], (chunk_width, chunk_height)) =
            (self.info.size, self.decoder.chunk_dimensions());
        let (across, down) = (width.div_ceil(chunk_width), height.div_ceil(chunk_height));
        let strip_bytes = u64::from(width)
            * u64::from(chunk_height.min(height))
            * (self.samples_per_pixel * usize::from(self.bits)).div_ceil(8) as u64;
        if strip_bytes > MAX_STRIP_BYTES as u64 || self.samples_per_pixel < self.planes {
            return Err(TiffError::LimitsExceeded);
        }
        self.strip.clear();
        for column in 0..across {
            let index = |plane: u32| (plane * down + strip) * across + column;
            let planes = (0..self.planes as u32).map(index).map(|k| {
                let is_stored = self.chunk_bytes.get(k as usize) != Some(&0);
                is_stored.then(|| self.decoder.read_chunk(k)).transpose()
            });
            self.strip.push(planes.collect::<TiffResult<Vec<Option<DecodingResult>>>>()?);
        }
        Ok(())
    }

    /// Converts one pixel's samples, which `sample` gives by channel, to RGBA.
    #[inline]
    fn pixel(&self, sample: impl Fn(usize) -> f64) -> Pixel {
        let is_nodata = |number: f64| {
            number.is_nan()
                || number.abs() > MAX_SAMPLE
                || self.nodata.is_some_and(|nodata| nodata as f32 == number as f32)
                || COMMON_NODATA.contains(&number)
        };
        let white = self.info.white.map_or(1.0, f64::from);
        let alpha = |k: usize, has_alpha: bool| match has_alpha {
            true => (sample(k) / white).clamp(0.0, 1.0),
            false => 1.0,
        };
        let first = sample(0);
        let pixel = match self.channels {
            Channels::Rgb { .. } if (0..3).all(|k| is_nodata(sample(k))) => [0.0; 4],
            Channels::Rgb { has_alpha } => [first, sample(1), sample(2), alpha(3, has_alpha)],
            Channels::Grey { .. } | Channels::Palette(_) if is_nodata(first) => [0.0; 4],
            Channels::Grey { has_alpha } => [first, first, first, alpha(1, has_alpha)],
            Channels::Palette(ref palette) => {
                let entry = |k: usize| palette.get(k * palette.len() / 3 + first as usize);
                let channel = |k: usize| entry(k).map_or(0.0, |&value| value.into());
                [channel(0), channel(1), channel(2), 1.0]
            }
            Channels::YCbCr => {
                let (cb, cr) = (sample(1) - 128.0, sample(2) - 128.0);
                let [red, green, blue] = [1.402 * cr, -0.344_136 * cb - 0.714_136 * cr, 1.772 * cb]
                    .map(|chroma| (first + chroma).clamp(0.0, 255.0));
                [red, green, blue, 1.0]
            }
            Channels::Cmyk => {
                let channel = |k: usize| (white - sample(k)) * (1.0 - sample(3) / white);
                [channel(0), channel(1), channel(2), 1.0]
            }
        };
        let pixel = pixel.map(|number| number as f32);
        if pixel.iter().all(|number| number.is_finite()) { pixel } else { [0.0; 4] }
    }
}

/// Replaces `numbers` with the `count` samples of row `y` of a strip or tile.
fn read_samples(
    chunk: &DecodingResult,
    bits: u8,
    y: usize,
    count: usize,
    numbers: &mut Vec<f64>,
) -> TiffResult<()> {
    fn row<T>(all: &[T], y: usize, count: usize) -> &[T] {
        all.get(y * count..(y + 1) * count).unwrap_or_default()
    }
    macro_rules! widened {
        ($($kind:ident)*) => {
            match chunk {
                DecodingResult::U8(all) if bits < 8 => {
                    let bits = usize::from(bits);
                    let bytes = row(all, y, (count * bits).div_ceil(8));
                    let each = bytes.iter().flat_map(|&byte| {
                        (0..8 / bits).rev().map(move |k| byte >> (k * bits) & ((1 << bits) - 1))
                    });
                    numbers.extend(each.take(count).map(f64::from));
                }
                DecodingResult::F16(all) => numbers.extend(row(all, y, count).iter().map(|v| v.to_f64())),
                DecodingResult::F64(all) => numbers.extend(row(all, y, count)),
                $(DecodingResult::$kind(all) => numbers.extend(row(all, y, count).iter().map(|&v| v as f64)),)*
            }
        };
    }
    numbers.clear();
    widened!(U8 U16 U32 U64 I8 I16 I32 I64 F32);
    if numbers.len() < count || (bits < 8 && !bits.is_power_of_two()) {
        return Err(tiff::TiffUnsupportedError::UnsupportedBitsPerChannel(bits).into());
    }
    Ok(())
}
