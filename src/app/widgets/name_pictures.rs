//! Names as textures, so that one with its halo is a single quadrilateral, straight or bent.

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use crate::map::text::lettering::Lettering;
use crate::value::colour::Rgba;

/// Lettering a name takes a while, so a frame that follows the hand does only this many.
const MOST_NEW_EACH_FRAME: usize = 10;
/// Beyond this many, those that the last frame did not draw are dropped.
const MOST_KEPT: usize = 400;

/// The text, and the lettering's size in bits and its ink, which between them tell the letterings apart.
type Key = (String, u32, crate::map::text::font::Face, Rgba);

struct Picture {
    texture: TextureHandle,
    last_frame: u64,
}

#[derive(Default)]
pub(crate) struct NamePictures {
    pictures: FxHashMap<Key, Option<Picture>>,
    pixels_per_point: f32,
    frame: u64,
    new_left: usize,
}

impl NamePictures {
    pub fn start_frame(&mut self, pixels_per_point: f32, is_still: bool) {
        if self.pictures.len() > MOST_KEPT {
            self.pictures.retain(|_, picture| {
                picture.as_ref().is_some_and(|picture| picture.last_frame == self.frame)
            });
        }
        if std::mem::replace(&mut self.pixels_per_point, pixels_per_point) != pixels_per_point {
            self.pictures.clear();
        }
        self.frame += 1;
        self.new_left = if is_still { usize::MAX } else { MOST_NEW_EACH_FRAME };
    }

    /// The texture and its size in points. One that must wait for a later frame asks for that.
    pub fn get(
        &mut self,
        ctx: &Context,
        text: &str,
        lettering: &Lettering,
    ) -> Option<(TextureId, Vec2)> {
        let key = (
            text.to_owned(),
            (lettering.size + lettering.spacing).to_bits(),
            lettering.face,
            lettering.ink,
        );
        if !self.pictures.contains_key(&key) {
            let Some(left) = self.new_left.checked_sub(1) else {
                ctx.request_repaint();
                return None;
            };
            self.new_left = left;
        }
        let make = || {
            let pixmap = lettering.picture(text, self.pixels_per_point)?;
            let image = ColorImage::from_rgba_premultiplied(
                [pixmap.width(), pixmap.height()].map(|side| side as usize),
                pixmap.data(),
            );
            Some(Picture {
                texture: ctx.load_texture("name", image, TextureOptions::LINEAR),
                last_frame: 0,
            })
        };
        let picture = self.pictures.entry(key).or_insert_with(make).as_mut()?;
        picture.last_frame = self.frame;
        Some((picture.texture.id(), picture.texture.resolution_vec2() / self.pixels_per_point))
    }
}
