//! The limits on a route's length and on its search, and the errors that report them.

use std::fmt;

use crate::grid::{CellId, Level};
use crate::value::words::grouped;

/// The longest route that is attempted, measured in straight lines from stop to stop.
const MAX_STRAIGHT_HEXES: u32 = 1000;
/// The most hexes that a search may cover from one end of a leg, counted in whole blocks. Their labels take 48
/// MB. Level 9 has fewer cells than this, so a search on level 9 or coarser is never stopped.
pub(super) const MAX_SEARCHED_HEXES: usize = 3_000_000;

/// A limit that a route has exceeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RouteLimit {
    /// The stops are this many hexes apart, so no search was begun.
    Length { hexes: u32 },
    /// The search was stopped at this many hexes. A route may still exist.
    Search { hexes: usize },
}

impl fmt::Display for RouteLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { hexes } => {
                let [hexes, max] = [hexes, MAX_STRAIGHT_HEXES].map(|count| grouped(count.into()));
                write!(f, "that is {hexes} hexes, and the limit is {max}")
            }
            Self::Search { hexes } => write!(
                f,
                "the search reached its limit of {} hexes around a stop, and there may still be a way",
                grouped(hexes as i64)
            ),
        }
    }
}

/// Why a search ended without finding a route or proving that there is none.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum JourneyError {
    /// The route has too many hexes on its level. On the level `would_do` it is within the limit.
    #[error("on level {level} {limit}; level {would_do} would do")]
    TooLong { level: Level, limit: RouteLimit, would_do: Level },
    #[error("it was cancelled")]
    Cancelled,
}

/// The grid distance from stop to stop on a level, ignoring terrain.
pub(super) fn straight_hexes(stops: &[CellId], level: Level) -> u32 {
    let steps = |leg: &[CellId]| leg[0].at_level(level).steps_to(leg[1].at_level(level));
    stops.windows(2).filter_map(|leg| steps(leg).ok()).fold(0, u32::saturating_add)
}

/// The finest level, up to `finest`, on which the stops are within the length limit.
pub(crate) fn level_that_fits(stops: &[CellId], finest: Level) -> Level {
    let mut levels = (0..=finest.get()).rev().map(Level::clamped);
    levels.find(|&level| straight_hexes(stops, level) <= MAX_STRAIGHT_HEXES).unwrap_or(Level::MIN)
}

/// Refuses stops that are too far apart on a level. The check is instant, since it needs no world.
pub(crate) fn check_length(stops: &[CellId], level: Level) -> Result<(), JourneyError> {
    match straight_hexes(stops, level) {
        ..=MAX_STRAIGHT_HEXES => Ok(()),
        hexes => Err(JourneyError::TooLong {
            level,
            limit: RouteLimit::Length { hexes },
            would_do: level_that_fits(stops, level),
        }),
    }
}
