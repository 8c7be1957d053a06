//! A user's picture, as a mipmap chain of textures.

use std::path::Path;

use egui::{ColorImage, TextureHandle};
use glam::{DAffine2, DVec2};

use crate::app::widgets::screen::{ScreenCanvas, WHOLE_TEXTURE};
use crate::io::image_file::{self, ImageError};

/// A picture with a longer side than this is scaled down for display.
const MAX_SIDE_PX: u32 = 6144;
/// No further mip level is made whose longer side would be this or less.
const MIN_MIP_SIDE_PX: u32 = 300;

pub(crate) struct PictureTextures {
    pub size_px: DVec2,
    /// Mip levels, each half the size of the one before, since egui has no mipmaps.
    textures: Vec<TextureHandle>,
}

impl PictureTextures {
    pub fn load(ctx: &egui::Context, path: &Path) -> Result<Self, ImageError> {
        image_file::load(path).map(|image| Self::new(ctx, image))
    }

    pub fn new(ctx: &egui::Context, mut image: image::DynamicImage) -> Self {
        let max_texture_px = ctx.input(|input| input.max_texture_side) as u32;
        let size_px = DVec2::new(image.width().into(), image.height().into());
        let mut longest = image.width().max(image.height()).min(MAX_SIDE_PX).min(max_texture_px);
        let mut textures = Vec::new();
        while textures.is_empty() || longest > MIN_MIP_SIDE_PX {
            if image.width().max(image.height()) > longest {
                image = image.thumbnail(longest, longest);
            }
            let size = [image.width() as usize, image.height() as usize];
            let pixels = ColorImage::from_rgba_unmultiplied(size, &image.to_rgba8());
            textures.push(ctx.load_texture("picture", pixels, egui::TextureOptions::LINEAR));
            longest /= 2;
        }
        Self { size_px, textures }
    }

    /// The smallest texture that is sharp when the picture is this many pixels wide on screen.
    pub fn texture_for(&self, shown_px: f32) -> egui::TextureId {
        let sharp = self.textures.iter().rfind(|texture| texture.resolution_vec2().x >= shown_px);
        sharp.unwrap_or(&self.textures[0]).id()
    }

    pub fn draw(&self, canvas: &mut ScreenCanvas<'_>, sheet_from_scan: DAffine2, opacity: f32) {
        let shown_px =
            (sheet_from_scan.matrix2.x_axis.length() * self.size_px.x * canvas.view.scale()) as f32
                * canvas.pixels_per_point();
        canvas.image(self.texture_for(shown_px), WHOLE_TEXTURE, opacity, |corner| {
            sheet_from_scan.transform_point2(corner * self.size_px)
        });
    }
}
