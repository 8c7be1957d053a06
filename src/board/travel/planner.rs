//! Plans a journey through several stops, one leg at a time.

use std::ops::Range;

use super::block_map::{BLOCK_CELLS, blocks_on};
use super::cost::arc_rad;
use super::front::Stopped;
use super::leg::Leg;
use super::limits::{MAX_SEARCHED_HEXES, RouteLimit};
use super::{Journey, JourneyError, Traveller, check_length};
use crate::grid::{CellId, Level};

/// The fraction of the progress bar for the search. The rest is for finding a coarser level to suggest.
const SEARCH_PROGRESS: f32 = 0.9;
/// How many blocks of a search's labels cover the area of one block of the next coarser level.
const BLOCKS_PER_COARSER_BLOCK: usize = 4;

impl Traveller<'_> {
    /// Finds a route through `stops`, one or more cells of one level, that takes at most 3% longer than the
    /// quickest. Returns `None` only if it is proven that there is no route.
    pub fn journey(self, stops: &[CellId]) -> Result<Option<Journey>, JourneyError> {
        self.journey_within(stops, MAX_SEARCHED_HEXES)
    }

    /// Like [`journey`](Self::journey), but searches at most `max_hexes` from each end of a leg.
    pub(super) fn journey_within(
        self,
        stops: &[CellId],
        max_hexes: usize,
    ) -> Result<Option<Journey>, JourneyError> {
        let (level, max_blocks) = (stops[0].level(), max_hexes / BLOCK_CELLS);
        check_length(stops, level)?;
        match self.search(stops, max_blocks, 0.0..SEARCH_PROGRESS) {
            Ok((journey, _)) => Ok(journey),
            Err(Stopped::Cancelled) => Err(JourneyError::Cancelled),
            Err(Stopped::AtLimit) => Err(JourneyError::TooLong {
                level,
                limit: RouteLimit::Search { hexes: max_hexes },
                would_do: self.level_within_limit(stops, max_blocks)?,
            }),
        }
    }

    /// Returns the journey if there is one, and the most blocks that any front allocated.
    fn search(
        self,
        stops: &[CellId],
        max_blocks: usize,
        span: Range<f32>,
    ) -> Result<(Option<Journey>, usize), Stopped> {
        let mut journey =
            Journey { mode: self.mode, steps: vec![(stops[0], 0.0)], distance_km: 0.0 };
        let (radius_km, mut blocks) = (self.source.world.settings().radius_km(), 0);
        let start_of = |leg: usize| {
            span.start + (span.end - span.start) * leg as f32 / (stops.len() - 1) as f32
        };
        for (index, ends) in stops.windows(2).enumerate() {
            let mut leg = Leg::new(self, [ends[0], ends[1]], max_blocks);
            let searched = leg.quickest(start_of(index)..start_of(index + 1))?;
            blocks = searched.blocks.max(blocks);
            let Some(steps) = searched.steps else { return Ok((None, blocks)) };
            let days_before = journey.days();
            for step in steps.windows(2) {
                journey.steps.push((step[1].0, days_before + step[1].1));
                journey.distance_km += arc_rad(step[0].0.point(), step[1].0.point()) * radius_km;
            }
        }
        Ok((Some(journey), blocks))
    }

    /// Finds a level, coarser than that of the stops, on which the search is known to finish: either the whole
    /// level is within the limit, or the search has been run on it.
    fn level_within_limit(
        self,
        stops: &[CellId],
        max_blocks: usize,
    ) -> Result<Level, JourneyError> {
        let mut would_do = Level::MIN;
        for level in (0..stops[0].level().get()).map(Level::clamped) {
            if blocks_on(level) <= max_blocks {
                would_do = level;
                continue;
            }
            let coarse_stops: Vec<CellId> = stops.iter().map(|stop| stop.at_level(level)).collect();
            match self.search(&coarse_stops, max_blocks, SEARCH_PROGRESS..1.0) {
                Ok((_, blocks)) if blocks * BLOCKS_PER_COARSER_BLOCK > max_blocks => {
                    return Ok(level);
                }
                Ok(_) => would_do = level,
                Err(Stopped::AtLimit) => break,
                Err(Stopped::Cancelled) => return Err(JourneyError::Cancelled),
            }
        }
        Ok(would_do)
    }
}
