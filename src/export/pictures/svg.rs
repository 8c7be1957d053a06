//! A sheet as one SVG, in millimetres.

use std::collections::BTreeSet;

use base64::Engine;
use glam::DVec2;

use crate::export::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::map::drawing::{Picture, Shape};
use crate::map::sheet::Poster;
use crate::map::text::font::Face;
use crate::map::text::line::Text;
use crate::value::colour::Rgba;

/// XML readers limit an attribute's size. So a longer path is broken up, unless it has holes, and a picture is
/// cut into strips of about so many pixels.
const MOST_RUNS: usize = 5000;
const MOST_PIXELS: usize = 1_500_000;

/// Characters that XML cannot hold in any form become the replacement character.
fn escaped(text: &str) -> String {
    let unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(unfit, "\u{fffd}")
}

fn paint(attribute: &str, [red, green, blue, alpha]: Rgba) -> String {
    let opacity = if alpha < 255 {
        format!(" {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
    } else {
        String::new()
    };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn paths(runs: &[Vec<DVec2>], end: &str, attributes: &str) -> String {
    let has_holes =
        !end.is_empty() && runs.iter().any(|run| crate::map::polyline::signed_area(run) < 0.0);
    let mut text = String::new();
    for runs in runs.chunks(if has_holes { usize::MAX } else { MOST_RUNS }) {
        text += "<path d=\"";
        for run in runs {
            text.extend(run.iter().enumerate().map(|(k, point)| {
                format!("{}{:.2} {:.2}", if k == 0 { 'M' } else { ' ' }, point.x, point.y)
            }));
            text += end;
        }
        text += &format!("\" {attributes}/>\n");
    }
    text
}

/// A level line is given its length, and a bent one the place of each letter. A reader that heeds neither still gets
/// its direction and its spacing.
fn text_element(text: &Text) -> String {
    let (middle, angle_rad) = (text.arc.middle, text.arc.angle_rad);
    let unturned = |(_, start, own_rad): (char, DVec2, f64)| {
        (
            middle + DVec2::from_angle(-angle_rad).rotate(start - middle),
            (own_rad - angle_rad).to_degrees(),
        )
    };
    let letters: Vec<(DVec2, f64)> = text.letters().map(unturned).collect();
    let list = |value: fn(&(DVec2, f64)) -> f64| {
        letters.iter().map(|letter| format!("{:.2}", value(letter))).collect::<Vec<_>>().join(" ")
    };
    let place = if text.is_plainly_set() {
        let (DVec2 { x, y }, length) = (letters[0].0, text.arc.size.x);
        format!(
            "x=\"{x:.2}\" y=\"{y:.2}\" textLength=\"{length:.2}\" lengthAdjust=\"spacingAndGlyphs\""
        )
    } else {
        format!(
            "x=\"{}\" y=\"{}\" rotate=\"{}\" letter-spacing=\"{:.2}\" transform=\"rotate({:.2} {:.2} {:.2})\"",
            list(|own| own.0.x),
            list(|own| own.0.y),
            list(|own| own.1),
            text.spacing * text.size,
            angle_rad.to_degrees(),
            middle.x,
            middle.y
        )
    };
    let face = match text.face {
        Face::Upright => "",
        Face::Italic => " font-style=\"italic\"",
        Face::Bold => " font-weight=\"600\"",
    };
    let halo = text.halo.map(|halo| {
        format!(
            " {} stroke-width=\"{:.2}\" paint-order=\"stroke\"",
            paint("stroke", halo),
            text.halo_width()
        )
    });
    let (ink, halo) = (paint("fill", text.ink), halo.unwrap_or_default());
    format!(
        "<text {place} font-size=\"{:.2}\"{face} {ink}{halo}>{}</text>\n",
        text.size,
        escaped(&text.text)
    )
}

fn image_elements(picture: &Picture) -> String {
    let Picture { area: [low, high], size_px: [width, height], pixels } = picture;
    let (row_mm, rows) =
        ((high.y - low.y) / f64::from(*height), MOST_PIXELS.div_ceil(*width as usize));
    let is_opaque = picture.is_opaque();
    let strip = |top: usize| {
        // Opaque strips overlap, so that no hairline shows between them.
        let rows = (rows + usize::from(is_opaque)).min(*height as usize - top);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, *width, rows as u32);
        encoder.set_color(png::ColorType::Rgba);
        let own = pixels[top * *width as usize..][..rows * *width as usize].as_flattened();
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(own))
            .expect("it goes into memory");
        format!(
            "<image x=\"{:.3}\" y=\"{:.3}\" width=\"{:.3}\" height=\"{:.3}\" preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
            low.x,
            low.y + top as f64 * row_mm,
            high.x - low.x,
            rows as f64 * row_mm,
            base64::engine::general_purpose::STANDARD.encode(bytes)
        )
    };
    (0..*height as usize).step_by(rows).map(strip).collect()
}

/// `number` is its place in its drawing.
fn element(number: usize, shape: &Shape) -> String {
    match shape {
        Shape::Fill { polygons, ink } => paths(polygons, "z", &paint("fill", *ink)),
        Shape::Line { runs, width, ink } => paths(
            runs,
            "",
            &format!("fill=\"none\" {} stroke-width=\"{width:.3}\"", paint("stroke", *ink)),
        ),
        Shape::Symbol { symbol, centre, size, turn_rad } => {
            format!(
                "<use xlink:href=\"#s{}\" transform=\"translate({:.2} {:.2}) rotate({:.0}) scale({:.4})\"/>\n",
                symbol.number(),
                centre.x,
                centre.y,
                turn_rad.to_degrees(),
                size / 100.0
            )
        }
        Shape::Text(text) => text_element(text),
        Shape::Picture(picture) => image_elements(picture),
        Shape::Clip(rings) => {
            format!(
                "<clipPath id=\"c{number}\">{}</clipPath>\n<g clip-path=\"url(#c{number})\">\n",
                paths(rings, "z", "")
            )
        }
        Shape::EndClip => "</g>\n".to_owned(),
    }
}

pub(crate) fn write(
    file: &mut AtomicFile,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (DVec2 { x: width, y: height }, shapes) = (poster.size_with_key(), poster.drawing.shapes());
    let mut head = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width:.1}mm\" height=\"{height:.1}mm\" viewBox=\"0 0 {width:.1} {height:.1}\" \
         font-family=\"'Libertinus Serif', 'Linux Libertine', 'Times New Roman', 'Liberation Serif', 'Nimbus Roman', Times, serif\" xml:space=\"preserve\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>\n",
        escaped(&poster.title)
    );
    let symbol =
        |shape: &Shape| if let Shape::Symbol { symbol, .. } = shape { Some(*symbol) } else { None };
    let symbols: BTreeSet<_> = shapes.iter().filter_map(symbol).collect();
    head.extend(
        symbols
            .into_iter()
            .map(|symbol| format!("<g id=\"s{}\">{}</g>\n", symbol.number(), symbol.shapes())),
    );
    file.write(
        format!("{head}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n").as_bytes(),
    )?;
    for (first, batch) in (0..).step_by(1000).zip(shapes.chunks(1000)) {
        advance(progress, 9 * shapes.len() + first, 10 * shapes.len())?;
        file.write(
            (first..).zip(batch).map(|(k, shape)| element(k, shape)).collect::<String>().as_bytes(),
        )?;
    }
    let mut top = poster.size_mm.y;
    for (page, height) in &poster.key {
        let elements: String = page.shapes().iter().map(|shape| element(0, shape)).collect();
        file.write(
            format!("<g transform=\"translate(0 {top:.2})\">\n{elements}</g>\n").as_bytes(),
        )?;
        top += height;
    }
    Ok(file.write(b"</svg>\n")?)
}
