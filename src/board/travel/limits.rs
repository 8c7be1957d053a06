//! The limits on a route's length and on its search, and the errors that report them.

use std::fmt;

use crate::grid::{CellId, Level};
use crate::value::words::grouped;

/// The most hexes from the first stop through the others to the last, in straight lines.
const MAX_STRAIGHT_HEXES: u32 = 1000;
/// The most hexes that a search may cover from one end of a leg, counted in whole blocks. Their labels take 48 MB.
/// All of level 9 has fewer, so no search on that level or a coarser one is ever stopped.
pub(super) const MAX_SEARCHED_HEXES: usize = 3_000_000;

/// A limit that a route has exceeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// The stops are this many hexes apart, so no search was begun.
    Length { hexes: u32 },
    /// The search was stopped at this many hexes. There may still be a way.
    Search { hexes: usize },
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { hexes } => {
                let [hexes, most] = [hexes, MAX_STRAIGHT_HEXES].map(|count| grouped(count.into()));
                write!(f, "that is {hexes} hexes, and the limit is {most}")
            }
            Self::Search { hexes } => write!(
                f,
                "the search reached its limit of {} hexes around a stop, and there may still be a way",
                grouped(hexes as i64)
            ),
        }
    }
}

/// Why it is not known whether there is a way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum JourneyError {
    /// The route has too many hexes on its level. On the level `would_do` it is within the limit.
    #[error("on level {level} {limit}; level {would_do} would do")]
    TooLong { level: Level, limit: Limit, would_do: Level },
    #[error("it was cancelled")]
    Cancelled,
}

/// The fewest steps through some stops on a level, whatever the ground.
pub(super) fn straight_hexes(stops: &[CellId], level: Level) -> u32 {
    let steps = |leg: &[CellId]| leg[0].at_level(level).steps_to(leg[1].at_level(level));
    stops.windows(2).filter_map(|leg| steps(leg).ok()).fold(0, u32::saturating_add)
}

/// The finest level, no finer than `finest`, on which a route through some stops is not too long.
pub(crate) fn level_that_fits(stops: &[CellId], finest: Level) -> Level {
    let mut levels = (0..=finest.get()).rev().map(Level::clamped);
    levels.find(|&level| straight_hexes(stops, level) <= MAX_STRAIGHT_HEXES).unwrap_or(Level::MIN)
}

/// Refuses stops that are too far apart on a level. It needs no world, so it answers at once.
pub(crate) fn check_length(stops: &[CellId], level: Level) -> Result<(), JourneyError> {
    match straight_hexes(stops, level) {
        ..=MAX_STRAIGHT_HEXES => Ok(()),
        hexes => Err(JourneyError::TooLong {
            level,
            limit: Limit::Length { hexes },
            would_do: level_that_fits(stops, level),
        }),
    }
}
