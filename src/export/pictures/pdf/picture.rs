//! Embeds a raster picture in a PDF.

use pdf_writer::types::Predictor;
use pdf_writer::{Filter, Pdf, Ref};

use crate::export::pictures::zlib::deflated;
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

/// A picture's compressed channels.
pub(super) struct PackedPicture {
    size_px: [u32; 2],
    colours: Vec<u8>,
    /// `None` if the picture is opaque.
    opacities: Option<Vec<u8>>,
}

impl PackedPicture {
    pub fn new(picture: &Picture) -> Self {
        let opacities = (!picture.is_opaque()).then(|| packed(picture, 3..4));
        Self { size_px: picture.size_px, colours: packed(picture, 0..3), opacities }
    }

    /// Adds an image object, with a soft mask unless the picture is opaque, and returns its reference.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [width, height] = self.size_px.map(|side| side as i32);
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
        let mask = self.opacities.as_ref().map(|bytes| write(bytes, 1, None));
        write(&self.colours, 3, mask)
    }
}
