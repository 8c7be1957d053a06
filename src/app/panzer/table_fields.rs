//! The fields and names by which the Panzer tab's tools show the rows of the table of heights.

use egui::{DragValue, Key, Ui};

use crate::panzer::{MAX_HINDRANCE, MAX_LEVEL, MapTerrain, TENTHS, UnitKind};
use crate::value::words::capitalised;

/// The kinds of unit from the lowest to the highest, each with its name and its tooltip.
pub(super) const UNIT_KINDS: [(UnitKind, &str, &str); 3] = [
    (UnitKind::Infantry, "Infantry", "Low: it neither sees nor is seen over scrub (U)"),
    (UnitKind::Tank, "Tank", "As high as the eye in a hex with no counter (U)"),
    (UnitKind::Upstairs, "Upstairs", "An observer on an upper floor (U)"),
];

/// The speed for a number field that has this step. egui adds the speed for each point dragged, and for each arrow key.
fn speed(ui: &Ui, step: f64) -> f64 {
    let is_key =
        ui.input(|input| input.key_pressed(Key::ArrowUp) || input.key_pressed(Key::ArrowDown));
    if is_key { step } else { 0.03 }
}

/// A field for a height in tenths, which it shows in levels.
pub(super) fn height_field<'a>(ui: &Ui, tenths: &'a mut i16, lowest_level: i16) -> DragValue<'a> {
    let in_levels = |levels: Option<f64>| {
        if let Some(levels) = levels {
            *tenths = (levels * f64::from(TENTHS)).round() as i16;
        }
        f64::from(*tenths) / f64::from(TENTHS)
    };
    let with_any_decimal_mark =
        |text: &str| text.trim().replace(',', ".").replace('−', "-").parse().ok();
    DragValue::from_get_set(in_levels)
        .range(lowest_level..=MAX_LEVEL)
        .speed(speed(ui, 0.1))
        .max_decimals(1)
        .custom_parser(with_any_decimal_mark)
}

/// A field for a sum of hindrances, from `least` up.
pub(super) fn hindrance_field<'a>(ui: &Ui, hindrance: &'a mut u8, least: u8) -> DragValue<'a> {
    DragValue::new(hindrance).range(least..=MAX_HINDRANCE).speed(speed(ui, 1.0))
}

/// A field for what a terrain does to a line: "blocks", or "hinders" and an amount.
pub(super) fn effect_field<'a>(ui: &Ui, hindrance: &'a mut u8) -> DragValue<'a> {
    let words = |amount: f64, _| match amount {
        0.0 => "blocks".to_owned(),
        _ => format!("hinders {amount}"),
    };
    hindrance_field(ui, hindrance, 0).custom_formatter(words).custom_parser(parse_effect)
}

/// The hindrance in "blocks", "hinders 2" or "2".
fn parse_effect(text: &str) -> Option<f64> {
    match text.trim().to_lowercase().as_str() {
        "blocks" => Some(0.0),
        text => text.trim_start_matches("hinders").trim().parse().ok(),
    }
}

/// A terrain's name in a list of all the table's rows, where two may differ only in the height that ends their names.
pub(super) fn row_name(terrain: &MapTerrain) -> String {
    capitalised(terrain.name.replace('-', " "))
}
