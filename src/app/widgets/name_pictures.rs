//! A cache of map names as textures. A name and its halo are then drawn as one strip, straight or bent.

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use crate::map::text::font::Face;
use crate::map::text::lettering::Lettering;
use crate::value::colour::Rgba;

/// The most names that an interactive frame rasterises. The rest wait for later frames.
const MAX_NEW_PER_FRAME: usize = 10;
/// When more names than this are cached, those that the last frame did not draw are dropped.
const MAX_KEPT: usize = 400;

/// A name's text, its size and spacing as bits, its face, and its ink and halo.
type NameKey = (String, [u32; 2], Face, [Rgba; 2]);

struct NameTexture {
    texture: TextureHandle,
    last_frame: u64,
}

#[derive(Default)]
pub(crate) struct NamePictures {
    pictures: FxHashMap<NameKey, Option<NameTexture>>,
    pixels_per_point: f32,
    frame: u64,
    /// How many more names this frame may rasterise.
    frame_budget: usize,
}

impl NamePictures {
    pub fn start_frame(&mut self, pixels_per_point: f32, is_still: bool) {
        if self.pictures.len() > MAX_KEPT {
            self.pictures.retain(|_, picture| {
                picture.as_ref().is_some_and(|picture| picture.last_frame == self.frame)
            });
        }
        if std::mem::replace(&mut self.pixels_per_point, pixels_per_point) != pixels_per_point {
            self.pictures.clear();
        }
        self.frame += 1;
        self.frame_budget = if is_still { usize::MAX } else { MAX_NEW_PER_FRAME };
    }

    /// A name's texture and its size in points. If the name must wait, this requests another frame and returns `None`.
    pub fn get(
        &mut self,
        ctx: &Context,
        text: &str,
        lettering: &Lettering,
    ) -> Option<(TextureId, Vec2)> {
        let key = (
            lettering.spelled(text),
            [lettering.size, lettering.spacing].map(f32::to_bits),
            lettering.face,
            [lettering.ink, lettering.halo],
        );
        if !self.pictures.contains_key(&key) {
            let Some(left) = self.frame_budget.checked_sub(1) else {
                ctx.request_repaint();
                return None;
            };
            self.frame_budget = left;
        }
        let make = || {
            let pixmap = lettering.picture(text, self.pixels_per_point)?;
            let image = ColorImage::from_rgba_premultiplied(
                [pixmap.width(), pixmap.height()].map(|side| side as usize),
                pixmap.data(),
            );
            Some(NameTexture {
                texture: ctx.load_texture("name", image, TextureOptions::LINEAR),
                last_frame: 0,
            })
        };
        let picture = self.pictures.entry(key).or_insert_with(make).as_mut()?;
        picture.last_frame = self.frame;
        Some((picture.texture.id(), picture.texture.resolution_vec2() / self.pixels_per_point))
    }
}
