//! Parsers for the kinds of value that several flags take.

use crate::ValueError;

/// A parser for a number, with an optional `%`. It does not check the range. `what` names the value in errors.
pub(crate) fn number(what: &'static str) -> impl Fn(&str) -> Result<f64, ValueError> + Clone {
    move |text| {
        let digits = text.trim().trim_end_matches('%');
        digits.parse().map_err(|_| ValueError::new(what, text, "use a number, as in 42.5"))
    }
}

/// A parser for an integer. Its error names the value as `what`, and gives `remedy` as advice.
pub(crate) fn integer<T: std::str::FromStr>(
    what: &'static str,
    remedy: &'static str,
) -> impl Fn(&str) -> Result<T, ValueError> + Clone {
    move |text| text.trim().parse().map_err(|_| ValueError::new(what, text, remedy))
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
            let (min, max) = (sides.start(), sides.end());
            ValueError::new(
                "size",
                text,
                format!("use WIDTHxHEIGHT, each from {min} to {max} {unit}"),
            )
        })
    }
}
