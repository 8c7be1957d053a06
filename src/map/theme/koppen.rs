//! The colours and the short names of the Köppen climate classes.

use crate::value::colour::{Rgb, mixed};
use crate::world::Koppen;

/// A Köppen class's colour: a hue for its group, a shade for its season, and darker for a colder summer.
pub(super) fn koppen_colour(class: Koppen) -> Rgb {
    let code = class.code();
    let colour = match &code[..2] {
        "Af" => [36, 84, 210],
        "Am" => [64, 136, 232],
        "Aw" => [122, 180, 232],
        "BW" => [222, 84, 58],
        "BS" => [238, 170, 78],
        "Cs" => [232, 222, 96],
        "Cw" => [158, 222, 164],
        "Cf" => [140, 200, 84],
        "Ds" => [216, 128, 200],
        "Dw" => [164, 156, 226],
        "Df" => [88, 200, 200],
        "ET" => [178, 182, 184],
        _ => [238, 242, 246],
    };
    match &code[2..] {
        "k" => mixed(colour, [255; 3], 0.42),
        "b" => mixed(colour, [0; 3], 0.2),
        "c" => mixed(colour, [0; 3], 0.42),
        "d" => mixed(colour, [0; 3], 0.6),
        _ => colour,
    }
}

/// A Köppen class in a word or two.
pub(crate) fn koppen_name(class: Koppen) -> &'static str {
    match class.code() {
        "Af" => "rainforest",
        "Am" => "monsoon",
        "Aw" => "savanna",
        "BWh" | "BWk" => "desert",
        "BSh" | "BSk" => "steppe",
        "Cfa" => "humid",
        "Cfb" | "Cfc" => "oceanic",
        "Dfa" | "Dfb" => "continental",
        "Dfc" | "Dfd" => "subarctic",
        "ET" => "tundra",
        "EF" => "ice cap",
        code if &code[1..2] == "s" => "dry summer",
        _ => "dry winter",
    }
}
