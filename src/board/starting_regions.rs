//! Finds regions that are good to start a campaign in: each has a coast or a river, several kinds of country, a town
//! and some wilderness.
//!
//! Some hundreds of places near cities are judged from a few coarse cells each. The best are then surveyed.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use rayon::prelude::*;

use super::{BoardSource, Cover, GameBoard, Relief, RiverDepth};
use crate::grid::{CellId, CellSet, Grid, Level, Region, RegionExtent};
use crate::people::PlaceKind;
use crate::world::{Seed, World};

/// How many places are judged roughly, how many of those are surveyed, and how many are offered.
const JUDGED: u64 = 600;
const SURVEYED: usize = 16;
const OFFERED: usize = 4;
/// A kind of country counts if it has this fraction of the land.
const MIN_COUNTRY_FRACTION: f64 = 0.04;
/// A river counts if it is more than a stream along this many hexsides.
const MIN_RIVER_SIDES: usize = 8;
/// Wilderness counts if it has this fraction of the land.
const MIN_WILD_FRACTION: f64 = 0.15;
const MIN_LAND_FRACTION: f64 = 0.55;
const MIN_COUNTRIES: usize = 4;

/// A region that is offered.
#[derive(Clone)]
pub(crate) struct StartingRegion {
    pub region: Region,
    /// The name of its greatest town or city, if the world has people.
    pub town: Option<String>,
    /// What it has, such as `forest`, `wooded hills` and `coast`.
    pub highlights: Vec<String>,
    /// How many of the five wishes it meets: water, variety, a town, wilderness and enough land.
    wishes_met: usize,
    /// The entropy of its kinds of country, which is highest for many kinds in even shares.
    variety: f64,
    /// Its commonest cover of the wild land.
    cover: Cover,
}

/// Judges the surroundings of a cell from a few cells of a coarser level: some water, some relief and many terrains.
fn rough_merit(world: &World, region: Region) -> f64 {
    let level = Level::clamped(region.middle().level().get().saturating_sub(3)).max(Level::BASE);
    let rings = (region.reach_rad() / level.spacing_rad()).clamp(1.0, 4.0) as usize;
    let cells = region.middle().at_level(level).rings().take(rings + 1).flatten();
    let grounds = Vec::from_iter(cells.map(|cell| world.ground(cell)));
    let land = Vec::from_iter(grounds.iter().filter(|ground| !ground.terrain.is_water()));
    let land_fraction = land.len() as f64 / grounds.len() as f64;
    let highest_m = land.iter().map(|ground| ground.elevation_m).fold(f64::MIN, f64::max);
    let lowest_m = land.iter().map(|ground| ground.elevation_m).fold(f64::MAX, f64::min);
    let terrains = BTreeSet::from_iter(land.iter().map(|ground| ground.terrain as u8));
    match land_fraction {
        ..MIN_LAND_FRACTION => f64::MIN,
        _ => {
            1.5 * f64::from(land_fraction < 1.0)
                + ((highest_m - lowest_m) / 500.0).min(2.0)
                + 0.6 * terrains.len().min(4) as f64
        }
    }
}

impl StartingRegion {
    fn new(region: Region, board: &GameBoard) -> Option<Self> {
        let grid = board.grid();
        let land = Vec::from_iter(grid.cells().filter(|&cell| !board.summary(cell).is_water()));
        let fraction = |count: usize| count as f64 / land.len() as f64;
        let mut counts: BTreeMap<(Relief, Cover), Vec<_>> = BTreeMap::new();
        for &cell in &land {
            counts.entry((board.relief(cell), board.cover(cell))).or_default().push(cell);
        }
        let mut countries = Vec::from_iter(
            counts.into_iter().filter(|(_, cells)| fraction(cells.len()) >= MIN_COUNTRY_FRACTION),
        );
        countries.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
        let is_settled = |cell| {
            board.cover(cell) == Cover::Farmland
                || board.summary(cell).road_sides().next().is_some()
        };
        let wild = land
            .iter()
            .filter(|&&cell| !grid.neighbours(cell).chain([cell]).any(is_settled))
            .count();
        let rivers =
            land.iter().flat_map(|&cell| board.summary(cell).sides).filter_map(|side| side.river);
        let river_sides = rivers
            .filter(|river| river.is_anticlockwise && river.depth() > RiverDepth::Stream)
            .count();
        let has_sea = grid.cells().any(|cell| board.cover(cell).is_sea());
        let water =
            has_sea.then_some("coast").or((river_sides >= MIN_RIVER_SIDES).then_some("river"));
        let towns =
            board.places().map(|(_, place)| place).filter(|place| place.kind() <= PlaceKind::Town);
        let town = towns.max_by_key(|place| place.population());
        let wishes = [
            water.is_some(),
            countries.len() >= MIN_COUNTRIES,
            town.is_some(),
            fraction(wild) >= MIN_WILD_FRACTION,
            land.len() as f64 >= MIN_LAND_FRACTION * grid.cell_count() as f64,
        ];
        let wild_countries =
            || countries.iter().filter(|((_, cover), _)| *cover != Cover::Farmland);
        let names =
            wild_countries().take(3).map(|(_, cells)| board.summary(cells[0]).country_in_words());
        Some(Self {
            region,
            town: town.map(|town| town.name().to_owned()),
            highlights: names.chain(water.map(str::to_owned)).collect(),
            wishes_met: wishes.into_iter().filter(|&is_met| is_met).count(),
            variety: countries
                .iter()
                .map(|(_, cells)| fraction(cells.len()))
                .map(|share| share * share.recip().ln())
                .sum(),
            cover: wild_countries().next()?.0.1,
        })
    }
}

/// The most promising regions that do not overlap, the best first. Each `round` tries other places.
fn promising(source: &BoardSource<'_>, level: Level, size: [u32; 2], round: u64) -> Vec<Region> {
    let places = source.people.map(|people| people.stored_places()).unwrap_or_default();
    let cities = Vec::from_iter(places.iter().filter(|place| place.kind.is_settlement()));
    let judged = |attempt: u64| {
        let seed = Seed::from(round).mix(attempt);
        let around = |point: DVec3| {
            Region::new(CellId::holding(point.normalize(), level), RegionExtent::Hexes(size)).ok()
        };
        let anywhere = around(seed.direction())?;
        let region = match source
            .people
            .zip(cities.get(seed.mix(1).bits() as usize % cities.len().max(1)))
        {
            // The city stands toward one side, which leaves room for wilderness on the other.
            Some((people, city)) => {
                let point = people.cell_of(city, level.min(Level::clamped(10))).point();
                around(point + 0.75 * anywhere.reach_rad() * seed.direction().reject_from(point))?
            }
            None => anywhere,
        };
        Some((rough_merit(source.world, region) + f64::from(seed.mix(2).unit()), region))
    };
    let mut judged: Vec<(f64, Region)> = (0..JUDGED).into_par_iter().filter_map(judged).collect();
    judged.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut regions: Vec<Region> = Vec::new();
    for (_, region) in judged {
        let is_apart = |other: &Region| {
            other.middle().point().distance(region.middle().point()) > 2.0 * region.reach_rad()
        };
        if regions.len() < SURVEYED && regions.iter().all(is_apart) && !region.is_bent() {
            regions.push(region);
        }
    }
    regions
}

/// A few regions of `size` columns and rows on a level, the best first, and as unlike each other as may be. Each `round`
/// finds others. Returns `None` soon after `is_cancelled` returns true.
pub(crate) fn find(
    source: &BoardSource<'_>,
    level: Level,
    size: [u32; 2],
    round: u64,
    is_cancelled: impl Fn() -> bool + Sync,
) -> Option<Vec<StartingRegion>> {
    let surveyed = |region: Region| {
        let board = GameBoard::unless_cancelled(
            source,
            Grid::of_any_cells(CellSet::of(region)),
            &is_cancelled,
        )?;
        Some(StartingRegion::new(region, &board))
    };
    let found: Vec<_> = promising(source, level, size, round)
        .into_par_iter()
        .map(surveyed)
        .collect::<Option<_>>()?;
    let (mut left, mut offered) =
        (Vec::from_iter(found.into_iter().flatten()), Vec::<StartingRegion>::new());
    while offered.len() < OFFERED && !left.is_empty() {
        let merit = |region: &StartingRegion| {
            (
                region.wishes_met,
                offered.iter().all(|other| other.cover != region.cover),
                region.variety.to_bits(),
            )
        };
        let best = (0..left.len()).max_by_key(|&k| merit(&left[k]))?;
        offered.push(left.swap_remove(best));
    }
    Some(offered)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::people::tests::PEOPLE;

    #[test]
    fn the_offered_regions_are_apart_and_unlike_and_each_has_water_variety_a_town_and_wilderness() {
        let source = BoardSource::new(PEOPLE.world(), Some(&PEOPLE), &[]);
        let [first, second] = [0, 1]
            .map(|round| find(&source, Level::clamped(10), [20, 22], round, || false).unwrap());
        for offers in [&first, &second] {
            assert!(offers.len() == OFFERED && offers.iter().all(|offer| offer.wishes_met == 5));
            assert!(BTreeSet::from_iter(offers.iter().map(|offer| offer.cover)).len() > 1);
            let cells = BTreeSet::from_iter(
                offers.iter().flat_map(|offer| offer.region.members()).map(|member| member.cell),
            );
            assert_eq!(cells.len(), OFFERED * 20 * 22);
        }
        assert!(first.iter().all(|offer| second.iter().all(|other| other.region != offer.region)));
        let finer = find(&source, Level::clamped(11), [20, 22], 0, || false).unwrap();
        assert!(finer.iter().all(|offer| offer.town.is_some()));
        assert!(find(&source, Level::clamped(10), [20, 22], 0, || true).is_none());
    }
}
