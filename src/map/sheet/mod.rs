//! Maps laid out for paper, with title, legend and key. Sizes are in millimetres.

mod hex_numbers;
mod key;
mod key_entry;
mod labels;
mod layout;
mod legend;
mod lines;
mod locator;
mod margins;
mod ornaments;
mod pages;
mod panzer;
mod planet;
mod printed_map;
mod setup;

pub(crate) use key_entry::{KeyEntry, KeyIndex};
pub(crate) use layout::lay_out;
pub(crate) use pages::{Poster, PrintedPage};
pub(crate) use panzer::{
    COUNTER_SIZE, MapPart, MapTile, draw_counter, legend_rows, level_note, panzer,
};
pub(crate) use planet::{MapSource, WallArea, net, region, texture_panel, wall};
pub(crate) use printed_map::{PrintError, PrintedMap, SheetPurpose};
pub(crate) use setup::{MapParts, PageSetup, Paper};
