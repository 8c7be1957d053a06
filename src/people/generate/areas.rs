//! Finds the named land areas: continents, islands, lakes, ranges, forests, marshes and deserts.

use super::base_map::BaseMap;
use super::drafts::Drafts;
use super::spine::add_areas;
use crate::people::PlaceKind;
use crate::people::feature::{PlaceId, Rank};
use crate::people::stored::FeatureNumber;
use crate::world::Terrain::{self, *};

/// The smallest continent, in base cells of about 3,100 km² each.
const MIN_CONTINENT_CELLS: usize = 1000;
/// The smallest island of [`Rank::Great`], in base cells.
const MIN_GREAT_ISLAND_CELLS: usize = 40;

/// How connected cells of some terrains become named areas.
struct CoverRule {
    kind: PlaceKind,
    terrains: &'static [Terrain],
    pattern: Option<&'static str>,
    /// In base cells: the smallest named area, the smallest of `Rank::Great`, and about the largest of one name.
    sizes: [usize; 3],
}

/// A size that no area reaches.
const NEVER: usize = usize::MAX;

const COVERS: [CoverRule; 6] = [
    CoverRule { kind: PlaceKind::Lake, terrains: &[Lake], pattern: None, sizes: [1, 12, NEVER] },
    CoverRule {
        kind: PlaceKind::Range,
        terrains: &[Mountains, SnowyPeaks],
        pattern: None,
        sizes: [2, 25, 300],
    },
    CoverRule { kind: PlaceKind::Desert, terrains: &[Desert], pattern: None, sizes: [4, 60, 900] },
    CoverRule {
        kind: PlaceKind::Range,
        terrains: &[Hills],
        pattern: Some("* Hills"),
        sizes: [3, NEVER, 40],
    },
    CoverRule { kind: PlaceKind::Marsh, terrains: &[Marsh], pattern: None, sizes: [1, NEVER, 40] },
    CoverRule {
        kind: PlaceKind::Forest,
        terrains: &[Forest, Taiga, Rainforest],
        pattern: None,
        sizes: [2, NEVER, 70],
    },
];

fn rank(is_great: bool) -> Rank {
    if is_great { Rank::Great } else { Rank::Towns }
}

/// Adds the continents and islands, and returns the feature number of each cell.
pub(super) fn add_lands(map: &BaseMap, drafts: &mut Drafts) -> Vec<FeatureNumber> {
    let mut land_of = vec![0; map.lands.len()];
    add_areas(map, &map.landmasses, &mut land_of, drafts, |k, anchor| {
        let size = map.landmasses[k].len();
        let kind =
            if size >= MIN_CONTINENT_CELLS { PlaceKind::Continent } else { PlaceKind::Island };
        let is_great = size >= MIN_GREAT_ISLAND_CELLS;
        (PlaceId::new(kind, anchor), rank(is_great), is_great.then_some("*"))
    });
    land_of
}

/// Adds a named area for each connected stretch of one cover, and splits a very large stretch into several.
pub(super) fn add_covers(map: &BaseMap, area_of: &mut [FeatureNumber], drafts: &mut Drafts) {
    let rule_of = map.graph.map_cells(|cell| {
        COVERS.iter().position(|rule| rule.terrains.contains(&map.lands[cell].terrain))
    });
    let mut seeds = Vec::new();
    for (k, rule) in COVERS.iter().enumerate() {
        let [min_cells, _, max_cells] = rule.sizes;
        let groups = map.graph.groups(|cell| rule_of[cell] == Some(k));
        for group in groups.iter().filter(|group| group.len() >= min_cells) {
            seeds.extend(map.farthest_points(group, 1 + group.len() / max_cells));
        }
    }
    let reached =
        map.spread(&seeds, |_, cell, _, next| (rule_of[next] == rule_of[cell]).then_some(1.0));
    let members = map.cells_by_owner(seeds.len(), |cell| Some(reached[cell]?.seed));
    add_areas(map, &members, area_of, drafts, |k, anchor| {
        let rule = &COVERS[rule_of[seeds[k]].unwrap_or(0)];
        let [_, min_great_cells, _] = rule.sizes;
        (PlaceId::new(rule.kind, anchor), rank(members[k].len() >= min_great_cells), rule.pattern)
    });
}
