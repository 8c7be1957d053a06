//! The inputs that every route search shares.

use super::table::{TravelMode, TravelTable};
use crate::io::progress::Progress;
use crate::people::Gazetteer;
use crate::world::World;

#[derive(Clone, Copy)]
pub(crate) struct Traveller<'a> {
    pub world: &'a World,
    /// The source of all roads, generated and drawn, and of drawn rivers. Its ground is that of `world`.
    pub people: Option<&'a Gazetteer>,
    pub table: &'a TravelTable,
    pub mode: TravelMode,
    pub progress: &'a Progress,
}
