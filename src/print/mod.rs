//! Printed maps as plain shapes on paper, whichever file they go to.

mod drawing;
mod hexes;
mod layout;
mod margins;
mod net;
mod panzer;
mod printed_map;
mod region;

pub(crate) use drawing::{Drawing, Shape};
pub(crate) use layout::{PageSetup, Paper, Poster, lay_out};
pub(crate) use net::net;
pub(crate) use panzer::panzer;
pub(crate) use printed_map::PrintedMap;
pub(crate) use region::region;
