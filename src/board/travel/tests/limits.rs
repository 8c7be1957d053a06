//! The limits and cancellation of a search, and their errors.

use super::{at, meadow};
use crate::board::BoardSource;
use crate::board::travel::block_map::{BLOCK_CELLS, blocks_on};
use crate::board::travel::limits::{MAX_SEARCHED_HEXES, RouteLimit};
use crate::board::travel::{JourneyError, TravelMode, TravelTable, Traveller, check_length};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::people::DrawnKind;

#[test]
fn a_route_that_is_too_long_names_a_level_that_would_do() {
    let stops = ["L16-C-0-0", "L16-C-9000-20"].map(|id| id.parse::<CellId>().unwrap());
    let Err(JourneyError::TooLong { would_do, .. }) = check_length(&stops, Level::MAX) else {
        panic!("it was not refused")
    };
    assert!(would_do.get() == 12 && check_length(&stops, would_do).is_ok());
}

#[test]
fn a_search_that_reaches_its_limit_says_so_and_names_a_level_on_which_it_finishes() {
    // The river cuts the island in two for a wagon, and each half has thousands of hexes on level 12.
    let people = meadow(at(0, 0), &[(DrawnKind::River, at(0, -28), at(0, 28))]);
    let (world, table, progress) = (people.world(), &TravelTable::default(), &Default::default());
    let wagon = Traveller {
        source: BoardSource::new(world, Some(&people), &[]),
        table,
        mode: TravelMode::Wagon,
        progress,
    };
    let stops_on = |level: Level| [at(-6, 0), at(6, 0)].map(|stop| stop.at_level(level));
    let (level, hexes) = (Level::clamped(12), 20 * BLOCK_CELLS);
    let error = wagon.journey_within(&stops_on(level), hexes).unwrap_err();
    let JourneyError::TooLong { limit, would_do, .. } = error else { panic!("{error}") };
    assert_eq!(limit, RouteLimit::Search { hexes });
    assert!((9..12).contains(&would_do.get()), "{error}");
    let message = error.to_string();
    assert!(message.contains("limit of 5,120 hexes") && message.contains("may still be a way"));
    assert!(message.ends_with(&format!("level {would_do} would do")));
    assert_eq!(wagon.journey_within(&stops_on(would_do), hexes), Ok(None));
    assert_eq!(wagon.journey(&stops_on(level)), Ok(None));
}

#[test]
fn all_of_level_9_is_within_the_search_limit() {
    assert!(blocks_on(Level::clamped(9)) * BLOCK_CELLS <= MAX_SEARCHED_HEXES);
}

#[test]
fn no_route_is_proven_from_the_enclosed_end_without_searching_the_ocean() {
    // Ships can reach the whole ocean, but not the middle of the island.
    let people = meadow(at(0, 0), &[]);
    let (world, table, progress) = (people.world(), &TravelTable::default(), &Default::default());
    let ship = Traveller {
        source: BoardSource::new(world, Some(&people), &[]),
        table,
        mode: TravelMode::Ship,
        progress,
    };
    for stops in [[at(200, 0), at(0, 0)], [at(0, 0), at(200, 0)]] {
        assert_eq!(ship.journey_within(&stops, 20 * BLOCK_CELLS), Ok(None));
    }
}

#[test]
fn a_search_reports_progress_and_cancelling_it_is_an_error() {
    let people = meadow(at(0, 0), &[]);
    let (world, table, progress) = (people.world(), &TravelTable::default(), &Progress::default());
    let walker = Traveller {
        source: BoardSource::new(world, Some(&people), &[]),
        table,
        mode: TravelMode::Foot,
        progress,
    };
    let stops = [at(-10, 0), at(0, 8), at(10, 0)];
    assert!(walker.journey(&stops).unwrap().is_some());
    assert!((0.4..=1.0).contains(&progress.fraction()), "{}", progress.fraction());
    progress.cancel();
    assert_eq!(walker.journey(&stops), Err(JourneyError::Cancelled));
}
