//! The zoomed-out map: one texture with two texels per hex, so a frame's cost does not grow with the map.

use egui::{ColorImage, TextureHandle};
use glam::DVec2;

use crate::app::widgets::screen::{ScreenCanvas, WHOLE_TEXTURE, colour};
use crate::hex::{Hex, centre};
use crate::panzer::{MapHex, PanzerMap};
use crate::value::colour::Rgba;

#[derive(Default)]
pub(super) struct Overview {
    /// The texture, and the revision that it shows.
    picture: Option<(u64, TextureHandle)>,
}

impl Overview {
    /// Draws each hex in the colour that `hex_colour` gives. The texture is rebuilt only when `revision`
    /// changes.
    pub fn draw(
        &mut self,
        ctx: &egui::Context,
        canvas: &mut ScreenCanvas<'_>,
        map: &PanzerMap,
        revision: u64,
        hex_colour: impl Fn(Hex, &MapHex) -> Rgba,
    ) {
        let [low, high] = map.bounds().extent(map.stagger());
        self.picture.take_if(|(drawn, _)| *drawn != revision);
        let (_, texture) = self.picture.get_or_insert_with(|| {
            let on_sheet = map.bounds().on_sheet(map.stagger());
            let [columns, rows] = on_sheet.size().map(|count| count as usize);
            // A texel is half a hex tall, since every other column is shifted by that much.
            let mut image = ColorImage::filled([columns, 2 * rows + 1], egui::Color32::TRANSPARENT);
            let half_row = (high.y - low.y) / image.height() as f64;
            for (hex, cell) in map.cells_in(map.bounds()) {
                let x = (hex.q() - on_sheet.first.column) as usize;
                let y = ((centre(hex).y - low.y) / half_row + 0.5) as usize;
                let texel = colour(hex_colour(hex, cell));
                (image[(x, y - 1)], image[(x, y)]) = (texel, texel);
            }
            let options = egui::TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..egui::TextureOptions::LINEAR
            };
            (revision, ctx.load_texture("overview", image, options))
        });
        // A column of texels is 1.5 radii wide and a hex is 2, so the picture is 0.25 narrower at each side.
        let (low, high) = (low + DVec2::X * 0.25, high - DVec2::X * 0.25);
        canvas.image(texture.id(), WHOLE_TEXTURE, 1.0, |corner| low + (high - low) * corner);
    }
}
