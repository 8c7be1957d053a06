//! The inputs that every route search shares.

use super::table::{TravelMode, TravelTable};
use crate::board::BoardSource;
use crate::io::progress::Progress;

#[derive(Clone, Copy)]
pub(crate) struct Traveller<'a> {
    /// What the summaries of the cells on the way are derived from.
    pub source: BoardSource<'a>,
    pub table: &'a TravelTable,
    pub mode: TravelMode,
    pub progress: &'a Progress,
}
