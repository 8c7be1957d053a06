//! A sheet as one SVG, in millimetres.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::export::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::print::{Poster, Shape};
use crate::style::flat::Rgba;

/// A longer path is broken up, since XML readers limit an attribute's size.
const MOST_RUNS: usize = 5000;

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
    let mut text = String::new();
    for runs in runs.chunks(MOST_RUNS) {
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

fn element(mark: &Shape) -> String {
    match mark {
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
        Shape::Text { text, start, size, ink } => {
            // The length holds the layout whichever font the reader has.
            let length = size * crate::style::font::width(text);
            format!(
                "<text x=\"{:.2}\" y=\"{:.2}\" font-size=\"{size:.2}\" textLength=\"{length:.2}\" lengthAdjust=\"spacingAndGlyphs\" {}>{}</text>\n",
                start.x,
                start.y,
                paint("fill", *ink),
                escaped(text)
            )
        }
    }
}

pub(crate) fn write(
    file: &mut AtomicFile,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (DVec2 { x: width, y: height }, marks) = (poster.size_mm, poster.drawing.shapes());
    let mut head = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width:.1}mm\" height=\"{height:.1}mm\" viewBox=\"0 0 {width:.1} {height:.1}\" \
         font-family=\"'DejaVu Serif Condensed', 'Times New Roman', 'Liberation Serif', serif\" font-stretch=\"semi-condensed\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>\n",
        escaped(&poster.title)
    );
    let symbols: BTreeSet<_> = marks.iter().filter_map(Shape::symbol).collect();
    head.extend(
        symbols
            .into_iter()
            .map(|symbol| format!("<g id=\"s{}\">{}</g>\n", symbol.number(), symbol.shapes())),
    );
    file.write(
        format!("{head}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n").as_bytes(),
    )?;
    for (k, marks_here) in marks.chunks(1000).enumerate() {
        advance(progress, 1000 * k, marks.len())?;
        file.write(marks_here.iter().map(element).collect::<String>().as_bytes())?;
    }
    Ok(file.write(b"</svg>\n")?)
}
