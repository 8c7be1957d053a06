//! The quickest route between two cells, by bidirectional A*.
//!
//! A first attempt keeps to a corridor along a route found two levels coarser. The search then widens to the
//! whole planet until one of three things is known: no route is more than 3% quicker than the corridor's;
//! another route is the quickest; or everything reachable from one end has been searched, and there is no
//! route.
//!
//! "No route" is always proven. The other two results are proven except on a long leg among generated roads,
//! where a proof would have to generate the roads of half a continent. There the search assumes that unseen
//! roads wind: see `SpeedBound`.

use std::ops::Range;

use super::corridor::Corridor;
use super::cost::{SpeedBound, TravelCost, arc_rad};
use super::front::{Direction, PassedObstacles, SearchFront, SearchScope, Stopped};
use super::limits::straight_hexes;
use super::table::TravelMode;
use super::traveller::Traveller;
use crate::grid::{CellId, Level};
use crate::people::geometry::km;

/// The corridor's route is accepted once it is proven to take at most this many times as long as the quickest.
const MAX_SLOWNESS: f64 = 1.03;
/// A leg of up to this many hexes in a straight line is searched without a corridor.
const MAX_HEXES_WITHOUT_CORRIDOR: u32 = 40;
/// On the base level, a leg of up to this many hexes is searched without a corridor. That level's ground is
/// stored, while a corridor's coarser level would have to be summarised from it.
const MAX_BASE_HEXES_WITHOUT_CORRIDOR: u32 = 100;
/// A leg longer than both this and [`MAX_STRICT_RAD`] is searched with [`SpeedBound::WindingRoads`].
const MAX_STRICT_HEXES: u32 = 250;
/// A leg up to this long is always searched with [`SpeedBound::Strict`].
const MAX_STRICT_RAD: f64 = km(300.0);
/// How many levels coarser than the leg its guide route is. A guide never skips over the base level.
const GUIDE_LEVELS: u8 = 2;
/// Bounds on the cells that a front settles in one round; within them, each round doubles the total. The fronts
/// run on two threads and are compared only between rounds, so timing never changes the result.
const MIN_ROUND_CELLS: usize = 256;
const MAX_ROUND_CELLS: usize = 32_768;

/// A route's cells from start to goal, each with the days elapsed on arrival.
pub(super) type Steps = Vec<(CellId, f64)>;

/// The result of searching one leg.
pub(super) struct LegResult {
    /// The route, or `None` if it is proven that there is none.
    pub steps: Option<Steps>,
    /// How many blocks of per-cell search state (labels) the larger front allocated.
    pub blocks: usize,
}

/// The search for one leg on one level.
pub(super) struct Leg<'a> {
    traveller: Traveller<'a>,
    ends: [CellId; 2],
    /// The step costs for each front. Their caches are reused after the first attempt.
    costs: [TravelCost<'a>; 2],
    max_blocks: usize,
}

impl<'a> Leg<'a> {
    /// Each front may allocate `max_blocks` blocks of labels.
    pub fn new(traveller: Traveller<'a>, ends: [CellId; 2], max_blocks: usize) -> Self {
        let costs = [(); 2].map(|()| TravelCost::new(traveller, ends, false));
        Self { traveller, ends, costs, max_blocks }
    }

    /// This leg on a level, without the villages and their roads, which makes it far quicker to search.
    fn rough(&self, level: Level) -> Self {
        let (traveller, ends) = (self.traveller, self.ends.map(|end| end.at_level(level)));
        let costs = [(); 2].map(|()| TravelCost::new(traveller, ends, true));
        Self { traveller, ends, costs, max_blocks: self.max_blocks }
    }

    /// Finds a route within 3% of the quickest, or proves that there is none. Progress moves through `span`.
    pub fn quickest(&mut self, span: Range<f32>) -> Result<LegResult, Stopped> {
        let scope = self.whole_planet();
        let corridor = self.corridor()?;
        let has_corridor = corridor.is_some();
        let first_attempt = match corridor {
            Some(corridor) => self.attempt(SearchScope { corridor: Some(&corridor), ..scope })?,
            None => None,
        };
        // Proving that there is no way covers a whole continent. If water is the cause, a rough search proves it.
        let level = self.ends[0].level();
        if first_attempt.is_none()
            && has_corridor
            && self.traveller.mode != TravelMode::Ship
            && level > Level::BASE
        {
            let overland = SearchScope { passes: PassedObstacles::OnLand, ..scope };
            let rough = self.rough(level).search(overland, None, Some(span.clone()))?;
            if rough.steps.is_none() {
                return Ok(rough);
            }
        }
        let is_long = straight_hexes(&self.ends, level) > MAX_STRICT_HEXES
            && arc_rad(self.ends[0].point(), self.ends[1].point()) > MAX_STRICT_RAD;
        let speed_bound = match first_attempt {
            Some(_) if is_long => SpeedBound::WindingRoads,
            _ => SpeedBound::Strict,
        };
        self.search(SearchScope { speed_bound, ..scope }, first_attempt, Some(span))
    }

    fn whole_planet(&self) -> SearchScope<'static> {
        let (speed_bound, max_blocks) = (SpeedBound::Strict, self.max_blocks);
        SearchScope { corridor: None, passes: PassedObstacles::None, speed_bound, max_blocks }
    }

    /// The corridor for a first attempt, unless the leg is too short to need one.
    fn corridor(&self) -> Result<Option<Corridor>, Stopped> {
        let level = self.ends[0].level();
        let max_hexes = match level {
            Level::BASE => MAX_BASE_HEXES_WITHOUT_CORRIDOR,
            _ => MAX_HEXES_WITHOUT_CORRIDOR,
        };
        if straight_hexes(&self.ends, level) <= max_hexes {
            return Ok(None);
        }
        let coarse = Level::clamped(level.get().saturating_sub(GUIDE_LEVELS));
        let coarse = if level > Level::BASE { coarse.max(Level::BASE) } else { coarse };
        let mut guide = self.rough(coarse);
        let corridor = guide.corridor()?;
        let scope = SearchScope {
            corridor: corridor.as_ref(),
            passes: PassedObstacles::All,
            ..self.whole_planet()
        };
        let cells = |steps: Steps| -> Vec<CellId> { steps.iter().map(|step| step.0).collect() };
        Ok(guide.attempt(scope)?.map(|steps| Corridor::along(&cells(steps))))
    }

    /// Runs a search whose failure proves nothing, so reaching the limit just returns `None`.
    fn attempt(&mut self, scope: SearchScope<'_>) -> Result<Option<Steps>, Stopped> {
        match self.search(scope, None, None) {
            Ok(searched) => Ok(searched.steps),
            Err(Stopped::AtLimit) => Ok(None),
            Err(Stopped::Cancelled) => Err(Stopped::Cancelled),
        }
    }

    /// Finds the quickest route within `scope`, or returns `known` once that is shown to be nearly as quick.
    fn search(
        &mut self,
        scope: SearchScope<'_>,
        known: Option<Steps>,
        span: Option<Range<f32>>,
    ) -> Result<LegResult, Stopped> {
        let (progress, [start_cost, goal_cost]) = (self.traveller.progress, &mut self.costs);
        let mut fronts = [
            SearchFront::new(start_cost, scope, self.ends, Direction::FromStart),
            SearchFront::new(goal_cost, scope, self.ends, Direction::FromGoal),
        ];
        let known_days = known.as_ref().map_or(f64::INFINITY, |steps| steps[steps.len() - 1].1);
        // An estimated bound can be a little too high, so it keeps the whole tolerance as its margin.
        let sufficient_days = match scope.speed_bound {
            SpeedBound::Strict => known_days / MAX_SLOWNESS,
            SpeedBound::WindingRoads => known_days,
        };
        // The quickest route found so far: its days, and a cell that both fronts have reached.
        let (mut best_days, mut meeting_cell) = (f64::INFINITY, self.ends[0]);
        let straight_days = fronts[0].min_key() + fronts[1].min_key();
        let mut settled: usize = 0;
        loop {
            // The sum of these keys is a lower bound on every route not yet found.
            let keys = [fronts[0].min_key(), fronts[1].min_key()];
            let (bound, enough) = (keys[0] + keys[1], best_days.min(sufficient_days));
            let blocks = fronts[0].block_count().max(fronts[1].block_count());
            if bound >= enough {
                let steps = if best_days < known_days {
                    Some(joined(&mut fronts, self.ends, meeting_cell))
                } else {
                    known
                };
                return Ok(LegResult { steps, blocks });
            }
            if let Some(span) = &span {
                // The area searched grows with the square of the bound's rise.
                let proven = ((bound - straight_days) / (enough - straight_days)).powi(2) as f32;
                let done = proven.max(blocks as f32 / scope.max_blocks as f32).min(1.0);
                progress.set(progress.fraction().max(span.start + done * (span.end - span.start)));
            }

            let cells = settled.clamp(MIN_ROUND_CELLS, MAX_ROUND_CELLS);
            let [start_key, goal_key] = keys.map(|key| key + (enough - bound) / 2.0);
            let ([from_start, from_goal], mut goal_outcome) = (&mut fronts, Ok(()));
            rayon::in_place_scope(|threads| {
                threads.spawn(|_| goal_outcome = from_goal.advance(cells, goal_key, progress));
                from_start.advance(cells, start_key, progress)
            })?;
            goal_outcome?;
            settled += fronts[0].newly_settled().len().max(fronts[1].newly_settled().len());
            for &cell in fronts.iter().flat_map(SearchFront::newly_settled) {
                let days = fronts[0].days_at(cell) + fronts[1].days_at(cell);
                if days < best_days {
                    (best_days, meeting_cell) = (days, cell);
                }
            }
        }
    }
}

/// Joins the two fronts' paths at `middle`, a cell that both have reached.
fn joined(
    [from_start, from_goal]: &mut [SearchFront<'_, '_>; 2],
    [start, goal]: [CellId; 2],
    middle: CellId,
) -> Steps {
    let (first_half, second_half) = (from_start.path_back(middle), from_goal.path_back(middle));
    let entered = second_half.iter().skip(1).map(|step| step.0).chain([goal]);
    let onward = entered.zip(second_half.iter().map(|step| step.1));
    let (mut steps, mut days): (Steps, f64) = (vec![(start, 0.0)], 0.0);
    for (cell, step_days) in first_half.into_iter().rev().chain(onward) {
        days += step_days;
        steps.push((cell, days));
    }
    steps
}
