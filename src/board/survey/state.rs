//! What a survey reads, and the summaries that it fills in.

use std::collections::BTreeMap;

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::board::{CellPlace, CellSide, Cover, Relief, SideRiver};
use crate::grid::{Around, CellArray, CellId, CellIndex, Grid, LatLon, Level, Tiling};
use crate::people::geometry::Cap;
use crate::people::{FeatureNumber, Gazetteer, PlaceKind, RoadKind};
use crate::world::{Ground, World};

/// Places and roads are generated for groups of cells that share a cell this many levels coarser.
const GROUP_LEVELS: u8 = 5;

/// Everything that summaries are derived from, already filtered for the audience.
#[derive(Clone, Copy)]
pub(crate) struct BoardSource<'a> {
    pub world: &'a World,
    pub people: Option<&'a Gazetteer>,
    pub markers: &'a [BoardMarker],
    pub scope: SurveyScope,
}

/// What a survey adds to the ground and its rivers. Villages cost far more than all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SurveyScope {
    /// Only the realms.
    Realms,
    /// Only the owner's roads and rivers.
    DrawnLines,
    /// The owner's lines and a fine level's own roads, but no places, side roads or farmland.
    Lines,
    /// All that affects travel. Places have no names, and those that cannot affect it may be missing.
    Travel,
    Everything,
}

impl<'a> BoardSource<'a> {
    pub fn new(
        world: &'a World,
        people: Option<&'a Gazetteer>,
        markers: &'a [BoardMarker],
    ) -> Self {
        Self { world, people, markers, scope: SurveyScope::Everything }
    }
}

/// An owner's marker that stands for a place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardMarker {
    /// The marker's index among the campaign's markers.
    pub index: usize,
    pub name: String,
    pub kind: PlaceKind,
    /// The cell that the marker was placed on.
    pub cell: CellId,
    /// The position within `cell`, if not at the centre.
    pub position: Option<LatLon>,
    pub is_secret: bool,
}

#[derive(Clone, Copy)]
pub(in crate::board) struct SurveyedCell {
    pub ground: Ground,
    pub relief: Relief,
    pub cover: Cover,
    /// Whether the owner has painted the terrain, which then decides the cover.
    pub is_painted: bool,
    /// Whether the cell is farmland with village tracks that are too many to show.
    pub has_tracks: bool,
    /// Whether the cell lies among a settlement's houses.
    pub is_built_up: bool,
    pub realm: FeatureNumber,
}

impl SurveyedCell {
    /// A flat cell with no tracks, houses or realm. Later steps of the survey fill those in.
    pub(super) fn new(ground: Ground, cover: Cover, is_painted: bool) -> Self {
        Self {
            ground,
            relief: Relief::Flat,
            cover,
            is_painted,
            has_tracks: false,
            is_built_up: false,
            realm: 0,
        }
    }

    pub fn is_water(&self) -> bool {
        self.ground.terrain.is_water()
    }
}

pub(in crate::board) struct Survey {
    pub grid: Grid,
    pub cells: CellArray<SurveyedCell>,
    /// The sides of the cells that have a river, a road or a border.
    sides: FxHashMap<CellIndex, [CellSide; 6]>,
    pub places: BTreeMap<CellIndex, CellPlace>,
    pub realm_names: BTreeMap<FeatureNumber, String>,
}

impl Survey {
    pub(super) fn new(grid: Grid, cells: CellArray<SurveyedCell>) -> Self {
        let (sides, places, realm_names) = Default::default();
        Self { grid, cells, sides, places, realm_names }
    }

    pub fn sides(&self, cell: CellIndex) -> Around<CellSide> {
        let sides = self.sides.get(&cell).copied().unwrap_or_default();
        Around::from_fn(self.grid.around(cell).len(), |side| sides[side])
    }

    /// The side between two neighbours, as the first has it.
    pub(super) fn side_between(&self, cell: CellIndex, other: CellIndex) -> CellSide {
        let side = |sides: &[CellSide; 6]| Some(sides[self.grid.side_toward(cell, other)?]);
        self.sides.get(&cell).and_then(side).unwrap_or_default()
    }

    pub(super) fn has_road(&self, cell: CellIndex) -> bool {
        self.sides.get(&cell).is_some_and(|sides| sides.iter().any(|side| side.road.is_some()))
    }

    /// Changes the side between two cells in both, unless they are not neighbours. `change` also learns whether it
    /// has the first cell's copy.
    pub(super) fn change_side(
        &mut self,
        pair: [CellIndex; 2],
        change: impl Fn(&mut CellSide, bool),
    ) {
        for (cell, other, is_first) in [(pair[0], pair[1], true), (pair[1], pair[0], false)] {
            if let Some(side) = self.grid.side_toward(cell, other) {
                change(&mut self.sides.entry(cell).or_default()[side], is_first);
            }
        }
    }

    /// Adds a river between two cells, as the first sees it, unless either is water or they have a river already.
    pub(super) fn add_river(&mut self, banks: [CellIndex; 2], river: SideRiver) {
        if banks.iter().all(|&bank| !self.cells[bank].is_water()) {
            self.change_side(banks, |side, is_first| {
                let is_anticlockwise = river.is_anticlockwise == is_first;
                side.river.get_or_insert(SideRiver { is_anticlockwise, ..river });
            });
        }
    }

    /// Changes each side of one cell, and not its neighbours' copies. `change` also gets the side's index.
    pub(super) fn change_own_sides(
        &mut self,
        cell: CellIndex,
        change: impl Fn(usize, &mut CellSide),
    ) {
        let count = self.grid.around(cell).len();
        for (index, side) in self.sides.get_mut(&cell).into_iter().flatten().take(count).enumerate()
        {
            change(index, side);
        }
    }

    /// Adds a road along a path of neighbours. It replaces lesser roads, and is a ferry where it touches water.
    pub(super) fn add_road(&mut self, path: &[CellIndex], kind: RoadKind) {
        for step in path.windows(2) {
            let is_wet = step.iter().any(|&cell| self.cells[cell].is_water());
            let kind = if is_wet {
                RoadKind::Ferry
            } else {
                if kind == RoadKind::Ferry { RoadKind::Road } else { kind }
            };
            self.change_side([step[0], step[1]], |side, _| side.road = side.road.max(Some(kind)));
        }
    }

    /// The unbroken paths of neighbours that a line through points of the unit sphere crosses.
    pub(super) fn trace(&self, points: &[DVec3]) -> Vec<Vec<CellIndex>> {
        let grid = &self.grid;
        let cells: Vec<_> = points.iter().map(|&point| grid.holding(point)).collect();
        let unbroken = |run: &[Option<CellIndex>]| {
            let mut path = Vec::from_iter(run.first().copied().flatten());
            for &goal in run.iter().flatten() {
                let distance =
                    |cell: &CellIndex| grid.point(*cell).distance(grid.point(goal)).to_bits();
                while let Some(&last) = path.last()
                    && let Some(next) = grid.neighbours(last).min_by_key(distance)
                    && distance(&next) < distance(&last)
                {
                    // A line that wavers along a hexside would otherwise double back.
                    if path.iter().nth_back(1) == Some(&next) {
                        path.pop();
                    } else {
                        path.push(next);
                    }
                }
            }
            path
        };
        cells.split(Option::is_none).map(unbroken).filter(|path| path.len() > 1).collect()
    }

    /// Spherical caps that together cover the cells, and not much more however long or scattered those are.
    pub(super) fn covering_caps(&self) -> Vec<Cap> {
        let Some(cells) = self.grid.as_cells().filter(|cells| !cells.is_whole_planet()) else {
            return vec![Cap::PLANET];
        };
        let coarser = Level::clamped(cells.level().get().saturating_sub(GROUP_LEVELS));
        let mut groups: BTreeMap<CellId, Vec<DVec3>> = BTreeMap::new();
        for point in self.grid.cells().map(|cell| self.grid.point(cell)) {
            groups.entry(CellId::holding(point, coarser)).or_default().push(point);
        }
        groups
            .values()
            .map(|points| Cap::around(points).grown(cells.level().spacing_rad()))
            .collect()
    }

    /// The part of this survey of a level that lies on a smaller grid of the same level.
    pub(super) fn cropped(self, grid: Grid) -> Self {
        let originals = CellArray::from_fn(&grid, |cell| {
            grid.cell_id(cell).and_then(|id| self.grid.of_id(id)).expect("the larger grid has it")
        });
        let sides = originals.iter().filter_map(|(cell, old)| Some((cell, *self.sides.get(old)?)));
        let places =
            originals.iter().filter_map(|(cell, old)| Some((cell, self.places.get(old)?.clone())));
        Self {
            cells: CellArray::from_fn(&grid, |cell| self.cells[originals[cell]]),
            sides: sides.collect(),
            places: places.collect(),
            realm_names: self.realm_names,
            grid,
        }
    }
}
