//! A scanned map, as a mipmap chain of textures.

use std::path::Path;

use egui::{ColorImage, TextureHandle};
use glam::{DAffine2, DVec2};

use crate::app::widgets::screen::{ScreenCanvas, WHOLE_TEXTURE};
use crate::io::image_file::{self, ImageError};

/// A scan with a longer side than this is scaled down for display.
const MAX_SIDE_PX: u32 = 6144;
/// No further mip level is made whose longer side would be this or less.
const MIN_MIP_SIDE_PX: u32 = 300;

pub(super) struct ScanImage {
    pub size_px: DVec2,
    /// Mip levels, each half the size of the one before, since egui has no mipmaps.
    textures: Vec<TextureHandle>,
}

impl ScanImage {
    pub fn load(ctx: &egui::Context, path: &Path, max_texture_px: u32) -> Result<Self, ImageError> {
        let mut image = image_file::load(path)?;
        let size_px = DVec2::new(image.width().into(), image.height().into());
        let mut longest = image.width().max(image.height()).min(MAX_SIDE_PX).min(max_texture_px);
        let mut textures = Vec::new();
        while textures.is_empty() || longest > MIN_MIP_SIDE_PX {
            if image.width().max(image.height()) > longest {
                image = image.thumbnail(longest, longest);
            }
            let size = [image.width() as usize, image.height() as usize];
            let pixels = ColorImage::from_rgba_unmultiplied(size, &image.to_rgba8());
            textures.push(ctx.load_texture("scan", pixels, egui::TextureOptions::LINEAR));
            longest /= 2;
        }
        Ok(Self { size_px, textures })
    }

    pub fn draw(&self, canvas: &mut ScreenCanvas<'_>, sheet_from_scan: DAffine2, opacity: f32) {
        let shown_px =
            (sheet_from_scan.matrix2.x_axis.length() * self.size_px.x * canvas.view.scale()) as f32
                * canvas.pixels_per_point();
        let texture = self
            .textures
            .iter()
            .rfind(|texture| texture.resolution_vec2().x >= shown_px)
            .unwrap_or(&self.textures[0]);
        canvas.image(texture.id(), WHOLE_TEXTURE, opacity, |corner| {
            sheet_from_scan.transform_point2(corner * self.size_px)
        });
    }
}
