//! Printed maps as plain shapes on paper, whichever file they go to. Sizes are in millimetres.

mod drawing;
mod hex_numbers;
mod key;
mod layout;
mod legend;
mod locator;
mod margins;
mod marks;
mod names;
mod ornaments;
mod pages;
mod panzer;
mod planet;
mod printed_map;
pub(crate) mod raster;
mod setup;
mod text;

pub(crate) use drawing::{Drawing, Picture, Shape};
pub(crate) use layout::lay_out;
pub(crate) use pages::Poster;
pub(crate) use panzer::{MapPart, panzer};
pub(crate) use planet::{Subject, WallArea, net, region, texture_panel, wall};
pub(crate) use printed_map::{PrintError, PrintedMap, Purpose};
pub(crate) use setup::{PageSetup, Paper};
pub(crate) use text::Text;
