//! Compares routes with plain Dijkstra over the same step costs, with no corridor, heuristic or second front.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::board::BoardSource;
use crate::board::travel::cost::TravelCost;
use crate::board::travel::{TravelCondition, TravelMode, TravelTable, Traveller};
use crate::grid::{CellId, Level};
use crate::people::tests::PEOPLE;
use crate::people::{Drawings, DrawnKind, DrawnLine, OwnerLayer, straight_line};
use crate::value::Choice;
use crate::world::{Seed, World};

/// How many goals are picked from the cells that one start reaches.
const GOALS_PER_START: usize = 6;
/// A start that reaches fewer cells is used only for goals that it cannot reach.
const MIN_REACHED_CELLS: usize = 300;

/// The cells reachable from `from` with their days, nearest first, up to the first that `is_last` accepts.
pub(super) fn dijkstra(
    mut cost: TravelCost<'_>,
    from: CellId,
    is_last: impl Fn(CellId, usize) -> bool,
) -> Vec<(CellId, f64)> {
    let (mut reached, mut seen) = (Vec::new(), FxHashSet::default());
    let mut open = BinaryHeap::from([Reverse((0.0_f64.to_bits(), from))]);
    while let Some(Reverse((bits, cell))) = open.pop() {
        if !seen.insert(cell) {
            continue;
        }
        let days = f64::from_bits(bits);
        reached.push((cell, days));
        if is_last(cell, reached.len()) {
            break;
        }
        for next in cell.neighbours().into_iter().filter(|next| !seen.contains(next)) {
            open.extend(cost.days(cell, next).map(|step| Reverse(((days + step).to_bits(), next))));
        }
    }
    reached
}

/// The days of the quickest route, if there is one.
pub(super) fn quickest_days(traveller: Traveller<'_>, [from, to]: [CellId; 2]) -> Option<f64> {
    let reached =
        dijkstra(TravelCost::new(traveller, [from, to], false), from, |cell, _| cell == to);
    reached.last().filter(|last| last.0 == to).map(|last| last.1)
}

#[derive(Debug, Default)]
pub(super) struct RouteTally {
    pub with_way: usize,
    pub without_way: usize,
    /// The greatest ratio of a route's days to the quickest.
    pub worst_ratio: f64,
}

impl RouteTally {
    /// Asserts that the route between two cells can be travelled in the days that it claims, and is nearly the
    /// quickest.
    pub fn check(&mut self, traveller: Traveller<'_>, ends: [CellId; 2], quickest: Option<f64>) {
        let trip = format!("{} to {} {}", ends[0], ends[1], traveller.mode.in_words());
        let journey = traveller.journey(&ends).unwrap();
        assert_eq!(journey.is_some(), quickest.is_some(), "{trip}");
        let Some((journey, quickest)) = journey.zip(quickest) else {
            self.without_way += 1;
            return;
        };
        let mut cost = TravelCost::new(traveller, ends, false);
        assert_eq!([journey.steps[0].0, journey.steps[journey.hexes()].0], ends);
        for step in journey.steps.windows(2) {
            assert!(step[0].0.neighbours().contains(&step[1].0), "{trip}");
            let days = cost.days(step[0].0, step[1].0).unwrap();
            assert!((step[0].1 + days - step[1].1).abs() < 1e-9 * quickest, "{trip}");
        }
        let ratio = journey.days() / quickest;
        assert!((1.0 - 1e-9..=1.03).contains(&ratio), "{trip}: {ratio}");
        (self.with_way, self.worst_ratio) = (self.with_way + 1, ratio.max(self.worst_ratio));
    }

    /// Checks routes from one start to goals among the `max_cells` nearest that it reaches, and to one that it
    /// does not.
    pub fn check_from(&mut self, traveller: Traveller<'_>, from: CellId, max_cells: usize) {
        let reached = dijkstra(TravelCost::new(traveller, [from; 2], false), from, |_, count| {
            count == max_cells
        });
        let mut reader = traveller.source.world.reader();
        let mut is_dry = |cell: CellId| !reader.ground(cell).terrain.is_water();
        // Only a ship's steps, and those into a goal in water, depend on the goal.
        let mut check = |to: CellId, days: Option<f64>| {
            let ends = [from, to];
            let days = if traveller.mode == TravelMode::Ship {
                quickest_days(traveller, ends)
            } else {
                days
            };
            self.check(traveller, ends, days);
        };
        let goals: Vec<(CellId, f64)> =
            reached[1..].iter().copied().filter(|goal| is_dry(goal.0)).collect();
        if reached.len() >= MIN_REACHED_CELLS {
            let stride = goals.len().div_ceil(GOALS_PER_START).max(1);
            goals.iter().rev().step_by(stride).for_each(|&(to, days)| check(to, Some(days)));
        }
        if reached.len() < max_cells {
            let reached: FxHashSet<CellId> = reached.iter().map(|goal| goal.0).collect();
            let mut around = from.rings().take(80).skip(3).flatten();
            if let Some(to) = around.find(|&cell| !reached.contains(&cell) && is_dry(cell)) {
                check(to, None);
            }
        }
    }

    /// Checks routes from random starts until `pairs` more routes have been found. Ships start by the water.
    pub fn check_pairs(
        &mut self,
        traveller: Traveller<'_>,
        level: Level,
        pairs: usize,
        max_cells: usize,
    ) {
        let wanted = self.with_way + pairs;
        let seed = Seed::from(traveller.mode as u64).mix(level.get().into());
        let mut starts =
            random_land(traveller.source.world, level, seed, traveller.mode == TravelMode::Ship);
        while self.with_way < wanted {
            self.check_from(traveller, starts.next().unwrap(), max_cells);
        }
    }
}

/// Random land cells of a level. With `by_water`, each has a neighbour that is water.
pub(super) fn random_land(
    world: &World,
    level: Level,
    seed: Seed,
    by_water: bool,
) -> impl Iterator<Item = CellId> {
    let is_wet = move |cell: CellId| world.ground(cell).terrain.is_water();
    let cell = move |draw: u64| {
        CellId::from_index(level, seed.mix(draw).bits() % level.cell_count()).unwrap()
    };
    (0..100_000).map(cell).filter(move |&cell| {
        !is_wet(cell) && (!by_water || cell.neighbours().into_iter().any(is_wet))
    })
}

/// Checks every mode of travel. Each entry of `levels` is a level, a number of pairs, and `max_cells`.
fn check_all_modes(traveller: Traveller<'_>, levels: &[(u8, usize, usize)]) -> Vec<RouteTally> {
    let tally_of = |&mode: &TravelMode| {
        let (mut tally, traveller) = (RouteTally::default(), Traveller { mode, ..traveller });
        for &(level, pairs, max_cells) in levels {
            tally.check_pairs(traveller, Level::clamped(level), pairs, max_cells);
        }
        tally
    };
    TravelMode::ALL.iter().map(tally_of).collect()
}

#[test]
fn routes_on_an_unpeopled_world_are_found_and_within_three_percent_of_the_quickest() {
    let (world, table, progress) = (PEOPLE.world(), &TravelTable::default(), &Default::default());
    let traveller = Traveller {
        source: BoardSource::new(world, None, &[]),
        table,
        mode: TravelMode::Foot,
        progress,
    };
    let tallies = check_all_modes(traveller, &[(5, 6, 3000), (8, 18, 9000), (10, 24, 12_000)]);
    assert!(tallies.iter().map(|tally| tally.without_way).sum::<usize>() >= 5, "{tallies:?}");
}

#[test]
fn among_people_every_route_is_found_and_within_three_percent_of_the_quickest() {
    let (world, table, progress) = (PEOPLE.world(), &TravelTable::default(), &Default::default());
    let traveller = Traveller {
        source: BoardSource::new(world, Some(&PEOPLE), &[]),
        table,
        mode: TravelMode::Foot,
        progress,
    };
    let tallies = check_all_modes(traveller, &[(7, 12, 9000), (10, 24, 12_000), (12, 6, 9000)]);
    assert!(tallies.iter().any(|tally| tally.without_way > 0), "{tallies:?}");
}

#[test]
fn long_routes_among_people_are_within_three_percent_of_the_quickest() {
    let (world, table, progress) = (PEOPLE.world(), &TravelTable::default(), &Default::default());
    // The largest inland capital. Beyond 250 hexes from it, the search assumes that generated roads wind.
    let from: CellId = "L10-H-973-729".parse().unwrap();
    for mode in [TravelMode::Foot, TravelMode::Horse, TravelMode::Wagon] {
        let traveller = Traveller {
            source: BoardSource::new(world, Some(&PEOPLE), &[]),
            table,
            mode,
            progress,
        };
        let reached = dijkstra(TravelCost::new(traveller, [from; 2], false), from, |_, count| {
            count == 200_000
        });
        let is_far = |goal: &&(CellId, f64)| {
            from.steps_to(goal.0).unwrap() > 250 && !world.ground(goal.0).terrain.is_water()
        };
        let mut tally = RouteTally::default();
        for &(to, days) in reached.iter().rev().step_by(199).filter(is_far).take(5) {
            tally.check(traveller, [from, to], Some(days));
        }
        assert_eq!(tally.with_way, 5);
    }
}

#[test]
fn drawn_lines_and_odd_speeds_still_give_routes_within_three_percent_of_the_quickest() {
    let (world, progress) = (PEOPLE.world(), &Default::default());
    let kinds = [DrawnKind::Road, DrawnKind::Trail, DrawnKind::River].into_iter().cycle();
    let line = |(from, kind): (CellId, DrawnKind)| {
        let ring = from.rings().nth(12).unwrap();
        let cells = straight_line(from, ring[from.index() as usize % ring.len()]).into();
        DrawnLine { kind, cells, anchors: [None; 2], secret: false }
    };
    let lines =
        random_land(world, Level::BASE, Seed::from(7), false).zip(kinds).take(400).map(line);
    let drawings = Arc::new(Drawings { lines: lines.collect(), ..Drawings::default() });
    let people = PEOPLE.with_owner_layer(OwnerLayer { drawings, ..OwnerLayer::default() });
    // Each mode is quickest where the default table is not: on ferries, on trails, in woods, and walking to the ship.
    let mut table = TravelTable::default();
    for (going, mode, amount) in [
        (TravelCondition::Water, TravelMode::Foot, 300.0),
        (TravelCondition::Swim, TravelMode::Foot, 0.0),
        (TravelCondition::Trail, TravelMode::Horse, 200.0),
        (TravelCondition::Climb, TravelMode::Horse, 150.0),
        (TravelCondition::Woods, TravelMode::Wagon, 90.0),
        (TravelCondition::Road, TravelMode::Wagon, 5.0),
        (TravelCondition::Water, TravelMode::Ship, 6.0),
        (TravelCondition::River, TravelMode::Ship, 15.0),
    ] {
        table.set(going, mode, amount).unwrap();
    }
    let traveller = Traveller {
        source: BoardSource::new(world, Some(&people), &[]),
        table: &table,
        mode: TravelMode::Foot,
        progress,
    };
    let tallies = check_all_modes(traveller, &[(9, 24, 10_000)]);
    assert!(tallies.iter().all(|tally| tally.with_way >= 24), "{tallies:?}");
}
