//! Embeds a raster picture in a PDF.

use pdf_writer::types::Predictor;
use pdf_writer::{Filter, Pdf, Ref};

use super::zlib::deflated;
use crate::map::drawing::Picture;

/// Compresses some channels of a picture, with PNG's Up predictor.
fn packed(picture: &Picture, channels: std::ops::Range<usize>) -> Vec<u8> {
    const UP: u8 = 2;
    let width = picture.size_px[0] as usize;
    let (blank, mut bytes) = (vec![[0; 4]; width], Vec::new());
    let rows = picture.pixels.chunks(width);
    for (row, above) in rows.clone().zip([&blank[..]].into_iter().chain(rows)) {
        bytes.push(UP);
        for (pixel, above) in row.iter().zip(above) {
            bytes.extend(channels.clone().map(|k| pixel[k].wrapping_sub(above[k])));
        }
    }
    deflated(&bytes)
}

/// Adds an image object, with a soft mask unless the picture is opaque, and returns its reference.
pub(super) fn embed(pdf: &mut Pdf, picture: &Picture, next: &mut Ref) -> Ref {
    let [width, height] = picture.size_px.map(|side| side as i32);
    let is_opaque = picture.is_opaque();
    let (colours, opacities) =
        rayon::join(|| packed(picture, 0..3), || (!is_opaque).then(|| packed(picture, 3..4)));
    let mut write = |bytes: &[u8], channels: i32, mask: Option<Ref>| {
        let id = next.bump();
        let mut image = pdf.image_xobject(id, bytes);
        image.width(width).height(height).bits_per_component(8).interpolate(true);
        if channels == 1 {
            image.color_space().device_gray()
        } else {
            image.color_space().device_rgb()
        }
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
        image
            .filter(Filter::FlateDecode)
            .decode_parms()
            .predictor(Predictor::PngUp)
            .colors(channels)
            .columns(width);
        id
    };
    let mask = opacities.map(|bytes| write(&bytes, 1, None));
    write(&colours, 3, mask)
}
