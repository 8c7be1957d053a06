//! The colours, line styles and lettering styles of every map, in the window and on paper.

pub(crate) mod arena;
pub(crate) mod colouring;
pub(crate) mod detail;
pub(crate) mod game_map;
pub(crate) mod koppen;
pub(crate) mod landscape;
pub(crate) mod legend;
pub(crate) mod look;
pub(crate) mod materials;
pub(crate) mod natural;
pub(crate) mod panzer_map;
pub(crate) mod paper;
pub(crate) mod paper_planet;
pub(crate) mod people;
pub(crate) mod print;
