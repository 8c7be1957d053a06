//! Divides the water into oceans and seas, grown from points far from land, and gulfs, which land encloses.

use super::base_map::{BaseMap, group_of_cells};
use super::drafts::Drafts;
use super::spine::add_areas;
use crate::people::PlaceKind;
use crate::people::feature::{PlaceId, Rank};
use crate::people::geometry::apart;
use crate::people::stored::FeatureNumber;

/// The minimum distance from the coast to the middle of a sea, in base cells.
const MIN_SEA_CELLS: u16 = 4;
/// The minimum distance from the coast to the middle of an ocean, in base cells.
const MIN_OCEAN_CELLS: u16 = 20;
/// Distances from the coast are clamped to this many base cells.
const MAX_OFFSHORE_CELLS: u16 = 42;
/// No other sea has its middle within this many times a sea's distance from land.
const CLEARANCE: f64 = 2.6;
/// Sea may be part of a gulf where the blurred land mask exceeds this value.
const GULF_LAND_SHARE: f64 = 0.42;
/// A gulf has at least one cell where the blurred land mask exceeds this value.
const ENCLOSED_LAND_SHARE: f64 = 0.58;
const GULF_BLUR_PASSES: u32 = 9;
const MIN_GULF_CELLS: usize = 2;
/// A gulf of more base cells than this is called a sea.
const MAX_GULF_CELLS: usize = 90;

/// Adds the oceans, seas and gulfs, and returns the feature number of each cell.
pub(super) fn add(map: &BaseMap, drafts: &mut Drafts) -> Vec<FeatureNumber> {
    let is_sea = map.graph.map_cells(|cell| map.is_sea(cell));
    let offshore: Vec<u16> =
        map.depths(&is_sea).into_iter().map(|depth| depth.min(MAX_OFFSHORE_CELLS)).collect();
    let middles = middles(map, &offshore);
    // Straits are costly to cross, so the boundaries between seas fall there. Wider seas spread faster.
    let reached = map.spread(&middles, |here, _, _, next| {
        let slowness = (1.0 + 6.0 / f32::from(offshore[next]))
            / f32::from(offshore[middles[here.seed as usize]]).sqrt();
        is_sea[next].then_some(slowness)
    });

    let land_share =
        map.graph.blurred(&map.graph.map_cells(|cell| f64::from(!is_sea[cell])), GULF_BLUR_PASSES);
    let is_near_land = |cell: usize| {
        is_sea[cell] && (land_share[cell] > GULF_LAND_SHARE || reached[cell].is_none())
    };
    let mut gulfs = map.graph.groups(is_near_land);
    let is_enclosed =
        |cells: &[usize]| cells.iter().any(|&cell| land_share[cell] > ENCLOSED_LAND_SHARE);
    gulfs.retain(|cells| cells.len() >= MIN_GULF_CELLS && is_enclosed(cells));
    let gulf_of = group_of_cells(&gulfs, is_sea.len());
    let open_sea_of = |cell: usize| Some(reached[cell]?.seed).filter(|_| gulf_of[cell].is_none());
    let mut members = map.cells_by_owner(middles.len(), open_sea_of);
    members.extend(gulfs);
    let mut area_of = vec![0; is_sea.len()];
    add_areas(map, &members, &mut area_of, drafts, |k, anchor| {
        let shores = || {
            let around = members[k].iter().flat_map(|&cell| map.graph.neighbours(cell));
            around.filter_map(|cell| map.landmass_of[cell])
        };
        let (kind, rank, pattern) = match middles.get(k) {
            Some(&middle) if offshore[middle] >= MIN_OCEAN_CELLS => {
                (PlaceKind::Ocean, Rank::Great, None)
            }
            _ if k < middles.len() || members[k].len() > MAX_GULF_CELLS => {
                (PlaceKind::Sea, Rank::Great, None)
            }
            // A sound lies between different landmasses.
            _ if shores().min() != shores().max() => {
                (PlaceKind::Gulf, Rank::Towns, Some("* Sound"))
            }
            _ => (PlaceKind::Gulf, Rank::Towns, None),
        };
        (PlaceId::new(kind, anchor), rank, pattern)
    });
    area_of
}

/// The middles of the seas: local maxima of the distance from the coast that are well apart, farthest first.
fn middles(map: &BaseMap, offshore: &[u16]) -> Vec<usize> {
    let is_local_max = |&cell: &usize| {
        map.is_sea(cell)
            && offshore[cell] >= MIN_SEA_CELLS
            && map.graph.neighbours(cell).all(|other| offshore[other] <= offshore[cell])
    };
    let mut candidates: Vec<usize> = map.cells().filter(is_local_max).collect();
    candidates.sort_by_key(|&cell| std::cmp::Reverse(offshore[cell]));
    let mut middles: Vec<usize> = Vec::new();
    let spacing = map.graph.level.spacing_rad();
    for cell in candidates {
        let is_clear_of = |&other: &usize| {
            let cells = CLEARANCE * f64::from(offshore[other] + offshore[cell]) / 2.0 + 3.0;
            apart(map.point(cell), map.point(other))
                > spacing * cells.max(1.7 * f64::from(offshore[other]))
        };
        if middles.iter().all(is_clear_of) {
            middles.push(cell);
        }
    }
    middles
}
