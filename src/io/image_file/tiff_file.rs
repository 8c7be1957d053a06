//! A TIFF's samples as numbers, a row at a time. The `image` crate takes only unsigned colours, and holds them all at once.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, CompressionMethod, PhotometricInterpretation, SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use super::georeference::{self, GeoExtent, GeoKeys};
use super::{Pixel, RasterInfo};

/// The most that one strip, or one row of tiles, may take in memory.
const LARGEST_BAND_BYTES: usize = 1 << 30;
const LONGEST_ROW: u32 = 1 << 20;
/// What files hold for nodata without saying so. Anything beyond the last is nodata too.
const USUAL_NODATA: [f64; 3] = [-32_768.0, -32_767.0, -99_999.0];
const LARGEST_NUMBER: f64 = 1e20;
const FOOT_M: f64 = 0.3048;
const GDAL_METADATA: Tag = Tag::Unknown(42_112);

/// A file in which one byte may read as another.
struct Patched {
    file: BufReader<File>,
    position: u64,
    patch: Option<(u64, u8)>,
}

impl Read for Patched {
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

impl Seek for Patched {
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
    decoder: Decoder<Patched>,
    pub info: RasterInfo,
    channels: Channels,
    bits: u8,
    samples_per_pixel: usize,
    nodata: Option<f64>,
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

fn open_decoder(path: &Path, patch: Option<(u64, u8)>) -> TiffResult<Decoder<Patched>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = LARGEST_BAND_BYTES;
    limits.intermediate_buffer_size = LARGEST_BAND_BYTES;
    let file = Patched { file: BufReader::new(File::open(path)?), position: 0, patch };
    Ok(Decoder::new(file)?.with_limits(limits))
}

/// The decoder refuses a palette, but reads its indices if it is told that they are greys. This finds the byte that says so.
fn photometric_byte(decoder: &mut Decoder<Patched>) -> TiffResult<u64> {
    let is_little = matches!(decoder.byte_order(), ByteOrder::LittleEndian);
    decoder.goto_offset_u64(2)?;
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

/// From the scale, offset and unit that GDAL notes in XML. Where that names no unit, the georeference may say feet.
fn gdal_to_metres(metadata: &str, is_in_feet: bool) -> Option<[f64; 2]> {
    let item = |role: &str| {
        let after = metadata.split_once(&format!("role=\"{role}\""))?.1;
        Some(after.split_once('>')?.1.split_once('<')?.0.trim())
    };
    let number = |role: &str| item(role)?.parse::<f64>().ok().filter(|own| own.is_finite());
    let unit = item("unittype").unwrap_or_default().to_lowercase();
    let unit_m = match unit.as_str() {
        "m" | "meter" | "metre" | "meters" | "metres" => 1.0,
        "km" | "kilometer" | "kilometre" | "kilometers" | "kilometres" => 1000.0,
        name if is_in_feet || name == "ft" || name.contains("foot") || name.contains("feet") => {
            FOOT_M
        }
        _ => 1.0,
    };
    let (scale, offset) = (number("scale"), number("offset"));
    // Maps of other planets add the planet's radius.
    let offset_m = offset.map(|offset| offset * unit_m).filter(|metres| metres.abs() < 100_000.0);
    Some([scale.unwrap_or(1.0) * unit_m, offset_m.unwrap_or(0.0)]).filter(|&own| own != [1.0, 0.0])
}

impl TiffFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        Self::read_header(path).map_err(explain)
    }

    fn read_header(path: &Path) -> TiffResult<Self> {
        let mut decoder = open_decoder(path, None)?;
        let mut palette = None;
        if decoder.find_tag_unsigned(Tag::PhotometricInterpretation)?
            == Some(PhotometricInterpretation::RGBPalette.to_u16())
        {
            palette = Some(decoder.get_tag_u16_vec(Tag::ColorMap)?);
            let grey = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
            decoder = open_decoder(path, Some((photometric_byte(&mut decoder)?, grey)))?;
        }
        let (colour, (width, height)) = (decoder.colortype()?, decoder.dimensions()?);
        if width > LONGEST_ROW {
            return Err(TiffError::LimitsExceeded);
        }
        let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?.unwrap_or_default();
        let channels = match (palette, colour) {
            (Some(palette), _) => Channels::Palette(palette),
            (_, ColorType::Gray(_)) => Channels::Grey { has_alpha: false },
            (_, ColorType::GrayA(_) | ColorType::Multiband { .. }) => {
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
            is_from_gis: nodata.is_some() || georeference::transform(&mut decoder).is_some(),
            to_metres: gdal_to_metres(&metadata, keys.is_in_feet()),
            is_lossy: decoder.find_tag_unsigned(Tag::Compression)?
                == Some(CompressionMethod::ModernJPEG.to_u16()),
            orientation: (decoder.find_tag_unsigned(Tag::Orientation).ok().flatten())
                .and_then(Orientation::from_exif)
                .unwrap_or(Orientation::NoTransforms),
        };
        let samples_per_pixel = colour.num_samples().into();
        Ok(Self { decoder, info, channels, bits, samples_per_pixel, nodata })
    }

    pub fn extent(&mut self) -> Result<Option<GeoExtent>, String> {
        georeference::extent(&mut self.decoder, self.info.size)
    }

    pub fn for_each_row(mut self, mut visit: impl FnMut(&[Pixel])) -> Result<(), String> {
        self.read_bands(&mut visit).map_err(explain)
    }

    /// A band is a strip or a row of tiles, with each of its planes.
    fn read_bands(&mut self, visit: &mut dyn FnMut(&[Pixel])) -> TiffResult<()> {
        let ([width, height], (chunk_width, chunk_height)) =
            (self.info.size, self.decoder.chunk_dimensions());
        let (across, down) = (width.div_ceil(chunk_width), height.div_ceil(chunk_height));
        let planes = self.decoder.image_buffer_layout()?.planes;
        let per_chunk = self.samples_per_pixel / planes;
        let band_bytes = u64::from(width)
            * u64::from(chunk_height.min(height))
            * (self.samples_per_pixel * usize::from(self.bits)).div_ceil(8) as u64;
        if band_bytes > LARGEST_BAND_BYTES as u64 || per_chunk == 0 {
            return Err(TiffError::LimitsExceeded);
        }
        // A sparse file leaves out the chunks that hold nothing.
        let sizes = match self.decoder.find_tag_unsigned_vec::<u64>(Tag::TileByteCounts)? {
            Some(sizes) => sizes,
            None => self.decoder.get_tag_u64_vec(Tag::StripByteCounts)?,
        };
        let (mut row, mut numbers) = (Vec::new(), vec![Vec::new(); planes]);
        for band in 0..down {
            let mut chunks = Vec::new();
            for column in 0..across {
                let index = |plane: u32| (plane * down + band) * across + column;
                let own = (0..planes as u32).map(index).map(|k| {
                    let is_stored = sizes.get(k as usize) != Some(&0);
                    is_stored.then(|| self.decoder.read_chunk(k)).transpose()
                });
                chunks.push(own.collect::<TiffResult<Vec<Option<DecodingResult>>>>()?);
            }
            for y in 0..chunk_height.min(height - band * chunk_height) {
                row.clear();
                for (planes, column) in chunks.iter().zip(0..) {
                    let count = chunk_width.min(width - column * chunk_width) as usize;
                    for (plane, numbers) in planes.iter().zip(&mut numbers) {
                        match plane {
                            Some(plane) => {
                                read_row(plane, self.bits, y as usize, count * per_chunk, numbers)?
                            }
                            None => *numbers = vec![self.nodata.unwrap_or(0.0); count * per_chunk],
                        }
                    }
                    row.extend((0..count).map(|x| {
                        self.pixel(|k| numbers[k / per_chunk][x * per_chunk + k % per_chunk])
                    }));
                }
                visit(&row);
            }
        }
        Ok(())
    }

    #[inline]
    fn pixel(&self, sample: impl Fn(usize) -> f64) -> Pixel {
        let is_nodata = |number: f64| {
            number.is_nan()
                || number.abs() > LARGEST_NUMBER
                || self.nodata.is_some_and(|nodata| nodata as f32 == number as f32)
                || USUAL_NODATA.contains(&number)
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
                let own = |k: usize| palette.get(k * palette.len() / 3 + first as usize);
                let [red, green, blue] = [0, 1, 2].map(|k| own(k).map_or(0.0, |&own| own.into()));
                [red, green, blue, 1.0]
            }
            Channels::YCbCr => {
                let (cb, cr) = (sample(1) - 128.0, sample(2) - 128.0);
                let [red, green, blue] = [1.402 * cr, -0.344_136 * cb - 0.714_136 * cr, 1.772 * cb]
                    .map(|chroma| (first + chroma).clamp(0.0, 255.0));
                [red, green, blue, 1.0]
            }
            Channels::Cmyk => {
                let left = |k: usize| (white - sample(k)) * (1.0 - sample(3) / white);
                [left(0), left(1), left(2), 1.0]
            }
        };
        let pixel = pixel.map(|number| number as f32);
        if pixel.iter().all(|number| number.is_finite()) { pixel } else { [0.0; 4] }
    }
}

/// One row of `count` samples from a chunk.
fn read_row(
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
                DecodingResult::F16(all) => numbers.extend(row(all, y, count).iter().map(|own| own.to_f64())),
                DecodingResult::F64(all) => numbers.extend(row(all, y, count)),
                $(DecodingResult::$kind(all) => numbers.extend(row(all, y, count).iter().map(|&own| own as f64)),)*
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_applies_to_the_unit_that_either_part_of_the_file_names() {
        let scale = r#"<Item name="SCALE" sample="0" role="scale">0.5</Item>"#;
        let unit = r#"<Item name="UNITTYPE" sample="0" role="unittype">Kilometers</Item>"#;
        assert_eq!(gdal_to_metres("", false), None);
        assert_eq!(gdal_to_metres("", true), Some([0.3048, 0.0]));
        assert_eq!(gdal_to_metres(scale, false), Some([0.5, 0.0]));
        assert_eq!(gdal_to_metres(scale, true), Some([0.1524, 0.0]));
        assert_eq!(gdal_to_metres(&[scale, unit].concat(), false), Some([500.0, 0.0]));
    }
}
