//! Comparing two pictures as a person sees them.

use glam::{Mat3, Vec3};
use image::{Rgb, RgbImage};

/// The distance in Oklab at which two colours can just be told apart.
const VISIBLE_DISTANCE: f32 = 0.02;

/// Converts a colour to Oklab (Ottosson, 2020), where distance follows perceived difference.
fn oklab(Rgb(srgb): Rgb<u8>) -> Vec3 {
    const LMS_FROM_RGB: Mat3 = Mat3::from_cols(
        Vec3::new(0.412_221, 0.211_903, 0.088_302),
        Vec3::new(0.536_333, 0.680_700, 0.281_719),
        Vec3::new(0.051_446, 0.107_397, 0.629_979),
    );
    const LAB_FROM_LMS: Mat3 = Mat3::from_cols(
        Vec3::new(0.210_454, 1.977_998, 0.025_904),
        Vec3::new(0.793_618, -2.428_592, 0.782_772),
        Vec3::new(-0.004_072, 0.450_594, -0.808_676),
    );
    let linear = Vec3::from(srgb.map(|channel| ((f32::from(channel) + 14.0) / 269.0).powf(2.4)));
    LAB_FROM_LMS * (LMS_FROM_RGB * linear).map(f32::cbrt)
}

/// The pixels at which two pictures of one size differ visibly.
pub struct Difference {
    /// The first picture, darkened, with the differing pixels in magenta.
    pub marked: RgbImage,
    /// The fraction of all pixels that differ, from 0 to 1.
    pub fraction: f64,
}

impl Difference {
    /// Both pictures are blurred first, so that rasterisers may smooth their edges differently.
    pub fn between(first: &RgbImage, second: &RgbImage, blur_px: f32) -> Self {
        assert_eq!(first.dimensions(), second.dimensions());
        let [mut marked, second] = [first, second].map(|one| image::imageops::blur(one, blur_px));
        let mut count = 0;
        for (pixel, other) in marked.pixels_mut().zip(second.pixels()) {
            let differs = oklab(*pixel).distance(oklab(*other)) > VISIBLE_DISTANCE;
            count += u32::from(differs);
            pixel.0 = if differs { [255, 0, 255] } else { pixel.0.map(|channel| channel / 2) };
        }
        Self { marked, fraction: f64::from(count) / f64::from(first.width() * first.height()) }
    }
}
