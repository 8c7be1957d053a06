//! Reading a scan, and showing it at any scale.

use std::path::{Path, PathBuf};

use egui::{ColorImage, Pos2, Rect, TextureHandle};
use glam::{DAffine2, DVec2};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

use crate::app::screen::Screen;

/// Enough for a 22 × 34 inch sheet at 400 dots an inch.
const MOST_PIXELS: u64 = 120_000_000;
const LARGEST_FILE_BYTES: u64 = 1 << 30;
/// Larger scans are shown scaled down to this.
const LONGEST_SHOWN_PX: u32 = 6144;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the scan {}: {reason}", .path.display())]
pub(crate) struct ScanError {
    path: PathBuf,
    reason: String,
}

/// Reads only the header, and checks it against the limits.
pub(crate) fn check(path: &Path) -> Result<impl ImageDecoder + use<>, ScanError> {
    let refuse = |reason: String| ScanError { path: path.to_owned(), reason };
    if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > LARGEST_FILE_BYTES) {
        return Err(refuse("it must be a file of at most 1 GB".to_owned()));
    }
    let mut reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|error| refuse(error.to_string()))?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MOST_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| {
        refuse(format!("{error} (use a PNG, JPEG or TIFF of up to 120 million pixels)"))
    })?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(refuse(format!(
            "{width} × {height} pixels is over the limit of 120 million; scale it down"
        )));
    }
    Ok(decoder)
}

pub(super) struct ScanImage {
    pub size_px: DVec2,
    /// Each is half the size of the one before, since egui has no mipmaps.
    textures: Vec<TextureHandle>,
}

impl ScanImage {
    pub fn load(
        ctx: &egui::Context,
        path: &Path,
        longest_texture_px: u32,
    ) -> Result<Self, ScanError> {
        let mut image = upright(check(path)?)
            .map_err(|error| ScanError { path: path.to_owned(), reason: error.to_string() })?;
        let size_px = DVec2::new(image.width().into(), image.height().into());
        let (mut longest, mut textures) = (
            image.width().max(image.height()).min(LONGEST_SHOWN_PX).min(longest_texture_px),
            Vec::new(),
        );
        while textures.is_empty() || longest > 300 {
            if image.width().max(image.height()) > longest {
                image = image.thumbnail(longest, longest);
            }
            let pixels = ColorImage::from_rgba_unmultiplied(
                [image.width() as usize, image.height() as usize],
                &image.to_rgba8(),
            );
            textures.push(ctx.load_texture("scan", pixels, egui::TextureOptions::LINEAR));
            longest /= 2;
        }
        Ok(Self { size_px, textures })
    }

    pub fn draw(&self, screen: &mut Screen<'_>, sheet_from_scan: DAffine2, opacity: f32) {
        let shown_px =
            (sheet_from_scan.matrix2.x_axis.length() * self.size_px.x * screen.view.scale()) as f32
                * screen.pixels_per_point();
        let texture = self
            .textures
            .iter()
            .rfind(|texture| texture.resolution_vec2().x >= shown_px)
            .unwrap_or(&self.textures[0]);
        screen.image(
            texture.id(),
            Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
            opacity,
            |corner| sheet_from_scan.transform_point2(corner * self.size_px),
        );
    }
}

/// A photograph is turned the way that its camera was held.
fn upright(mut decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
