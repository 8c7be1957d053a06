//! Parsers for the kinds of value that several flags take.

use crate::ValueError;

/// Reads a number, leaving its range to whatever takes it.
pub(crate) fn number(what: &'static str) -> impl Fn(&str) -> Result<f64, ValueError> + Clone {
    move |text| {
        text.trim()
            .trim_end_matches('%')
            .parse()
            .map_err(|_| ValueError::new(what, text, "use a number, as in 42.5"))
    }
}

/// A parser for `WIDTHxHEIGHT`, with each side in `sides`. `unit` is named in errors.
pub(crate) fn size(
    sides: std::ops::RangeInclusive<u32>,
    unit: &'static str,
) -> impl Fn(&str) -> Result<[u32; 2], ValueError> + Clone {
    move |text| {
        let side = |text: &str| text.trim().parse().ok().filter(|side| sides.contains(side));
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some([side(width)?, side(height)?]));
        size.ok_or_else(|| {
            ValueError::new(
                "size",
                text,
                format!("use WIDTHxHEIGHT, each from {} to {} {unit}", sides.start(), sides.end()),
            )
        })
    }
}
