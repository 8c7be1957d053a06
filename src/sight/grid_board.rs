//! Line of sight over a game's own heights on a [`Grid`], where each cell is a level plateau.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;

use super::sphere::{CrossedCell, SightLine, SightOptions, SphereTerrain};
use super::{Board, Fraction, Heights, Obstacle, PairRule, Passage, sees};
use crate::ValueError;
use crate::grid::{Around, CellIndex, Grid, SphereKey, Tiling};

/// Over a curved planet, heights are measured from the line itself, in this many parts of the game's unit.
const PARTS_PER_UNIT: f64 = 1e6;
/// Where a line enters and leaves a cell is rounded to this many parts of its length. The number has every small
/// factor, so that halves, thirds and the like are exact.
const PARTS_PER_LINE: u32 = 720_720;

/// A [`Grid`] with a game's own heights, as a [`Board`]. Lines follow great circles, and each cell is a level
/// plateau, as on a [`HexBoard`](super::HexBoard).
///
/// The planet's curve hides nothing, unless it is asked for by [`with_radius`](Self::with_radius).
///
/// ```
/// use hexorb::grid::{CellArray, Goldberg, Grid};
/// use hexorb::sight::{GridBoard, Heights, PairRule, sees};
///
/// let grid = Grid::goldberg(Goldberg::new(10, 0)?);
/// let pole = grid.cell(0).expect("every grid has a first cell");
/// let mut heights = CellArray::filled(&grid, Heights::new(0, 0));
/// let plain = GridBoard::new(&grid, |cell| heights[cell], 1);
/// assert_eq!(plain.field_of_view(pole, 4, PairRule::Both).len(), 1 + 5 + 10 + 15 + 20);
/// // With a radius of 200, two eyes that are 1 above the ground lose sight of each other at 0.2 radians.
/// assert!(plain.with_radius(200.0)?.field_of_view(pole, 4, PairRule::Both).len() < 31);
///
/// for wall in grid.neighbours(pole) {
///     heights[wall] = Heights::new(0, 5);
/// }
/// let walled = GridBoard::new(&grid, |cell| heights[cell], 1);
/// assert_eq!(walled.field_of_view(pole, 4, PairRule::Both).len(), 1 + 5);
/// assert!(!sees(&walled, pole, grid.cell(500).expect("there are 1,002"), PairRule::Both));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy)]
pub struct GridBoard<'a, H> {
    grid: &'a Grid,
    heights_of: H,
    eye: i16,
    /// The planet's radius in the unit of the heights, if its curve counts.
    radius: Option<f64>,
}

/// A grid's cells with a height for each, in metres. Cells outside a region are at sea level.
pub(crate) struct GridTerrain<'a, H> {
    pub grid: &'a Grid,
    pub height_m_of: H,
}

impl<H: Fn(CellIndex) -> f64> SphereTerrain for GridTerrain<'_, H> {
    type Key = SphereKey;

    fn point(&self, key: SphereKey) -> DVec3 {
        self.grid.key_point(key)
    }
    fn height_m(&self, key: SphereKey) -> f64 {
        self.grid.of_key(key).map_or(0.0, &self.height_m_of)
    }
    fn neighbours(&self, key: SphereKey) -> Around<SphereKey> {
        self.grid.key_neighbours(key)
    }
}

impl<'a, H: Fn(CellIndex) -> Heights> GridBoard<'a, H> {
    /// A board on which eyes and targets alike are `eye` above the ground that `heights_of` gives.
    pub fn new(grid: &'a Grid, heights_of: H, eye: i16) -> Self {
        Self { grid, heights_of, eye, radius: None }
    }

    /// Lets the planet's curve hide what is over the horizon. `radius` is in the unit of the heights.
    ///
    /// # Errors
    /// If the radius is not from 1 to 1e9.
    pub fn with_radius(self, radius: f64) -> Result<Self, ValueError> {
        Ok(Self { radius: Some(crate::value::within("radius", radius, 1.0, 1e9)?), ..self })
    }

    /// The cells within `range_steps` steps of a cell for which [`sees`] is true, sorted by index. They include `from`.
    pub fn field_of_view(
        &self,
        from: CellIndex,
        range_steps: u32,
        rule: PairRule,
    ) -> Vec<CellIndex> {
        let (mut in_range, mut ring) = (FxHashSet::from_iter([from]), vec![from]);
        for _ in (0..range_steps).take(self.grid.cell_count()) {
            let around = ring.iter().flat_map(|&cell| self.grid.neighbours(cell));
            ring = around.filter(|&cell| in_range.insert(cell)).collect();
        }
        let mut field =
            Vec::from_iter(in_range.into_iter().filter(|&to| sees(self, from, to, rule)));
        field.sort_unstable();
        field
    }

    fn eye_over(&self, cell: CellIndex) -> i64 {
        i64::from((self.heights_of)(cell).ground) + i64::from(self.eye)
    }

    /// Returns a function that says how far a plateau's top rises above the straight line between two cells, at most,
    /// within a range of angles from the first cell.
    fn rise_over_line(&self, ends: [CellIndex; 2], radius: f64) -> impl Fn(i16, [f64; 2]) -> i64 {
        let length_rad = self.grid.point(ends[0]).angle_between(self.grid.point(ends[1]));
        let [first, last] = ends.map(|end| radius + self.eye_over(end) as f64);
        let (start, end) = (DVec2::X * first, DVec2::from_angle(length_rad) * last);
        let normal = (start - end).perp().normalize();
        move |top, [entry_rad, exit_rad]| {
            let nearest = DVec2::from_angle(normal.to_angle().clamp(entry_rad, exit_rad));
            let rise = (nearest * (radius + f64::from(top)) - start).dot(normal);
            (rise * PARTS_PER_UNIT).round() as i64
        }
    }
}

impl<H: Fn(CellIndex) -> Heights> Board for GridBoard<'_, H> {
    type Cell = CellIndex;

    fn ends(&self, from: CellIndex, to: CellIndex) -> Option<[i64; 2]> {
        self.grid.cell(from.max(to).index())?;
        Some(if self.radius.is_some() { [0; 2] } else { [from, to].map(|end| self.eye_over(end)) })
    }

    fn walk(
        &self,
        from: CellIndex,
        to: CellIndex,
        mut visit: impl FnMut(Passage<'_, CellIndex>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if from == to {
            return ControlFlow::Continue(());
        }
        // The line is traced from the lesser cell, so that both directions round alike.
        let (grid, ends) = (self.grid, [from.min(to), from.max(to)]);
        let sphere = GridTerrain { grid, height_m_of: |_| 0.0 };
        let options = SightOptions { radius_m: 1.0, eye_m: 0.0, target_m: 0.0 };
        let line = SightLine::new(&sphere, options, grid.key(from), grid.key(to));
        let rise_over_line = self.radius.map(|radius| self.rise_over_line(ends, radius));
        let obstacle = |key: SphereKey, range_rad: [f64; 2]| {
            let cell = grid.of_key(key)?;
            let [entry, exit] = range_rad
                .map(|angle| (angle / line.length_rad * f64::from(PARTS_PER_LINE)).round() as u32)
                .map(|part| part.min(PARTS_PER_LINE));
            let parts = if from < to {
                [entry, exit]
            } else {
                [exit, entry].map(|part| PARTS_PER_LINE - part)
            };
            let top = (self.heights_of)(cell).top;
            let top = rise_over_line.as_ref().map_or(top.into(), |rise| rise(top, range_rad));
            Some([Obstacle::cell(cell, top, parts.map(|part| Fraction::new(part, PARTS_PER_LINE)))])
        };
        let mut crossed: Vec<_> = line.crossed_cells().collect();
        if to < from {
            crossed.reverse();
        }
        crossed.into_iter().try_for_each(|CrossedCell { cell, pair, range_rad }| {
            let flanks = [Some(cell), pair].map(|key| obstacle(key?, range_rad));
            match (&flanks, pair) {
                ([None, None], _) => ControlFlow::Continue(()),
                ([Some([obstacle]), _], None) => visit(Passage::Over(obstacle)),
                _ => visit(Passage::Between(
                    flanks.each_ref().map(|flank| flank.as_ref().map(|one| &one[..])),
                )),
            }
        })
    }
}

impl<H> std::fmt::Debug for GridBoard<'_, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("GridBoard");
        fields.field("grid", self.grid).field("eye", &self.eye).field("radius", &self.radius);
        fields.finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{CellId, CellSet, Goldberg};
    use crate::hex::Hex;
    use crate::sight::{HexBoard, HexMap, line};
    use crate::world::Seed;

    fn rough(key: u64) -> Heights {
        let (ground, cover) =
            (Seed::from(1).mix(key).bits() % 3, Seed::from(2).mix(key).bits() % 9);
        Heights::new(ground as i16 * 101, ground as i16 * 101 + if cover == 0 { 499 } else { 0 })
    }

    #[test]
    fn sight_is_symmetric_and_the_curve_only_hides_more() {
        let grid = Grid::goldberg(Goldberg::new(7, 3).unwrap());
        let flat = GridBoard::new(&grid, |cell| rough(cell.index() as u64), 150);
        let (curved, mut counts) = (flat.with_radius(9000.0).unwrap(), [0; 2]);
        for from in grid.cells().step_by(37) {
            let [far, near] =
                [flat, curved].map(|board| board.field_of_view(from, 5, PairRule::Both));
            assert!(near.iter().all(|cell| far.contains(cell)));
            counts = [counts[0] + far.len(), counts[1] + near.len()];
            for (to, _) in grid.movement_range(from, 5.0, |_, _| Some(1.0)).unwrap() {
                for (board, field) in [(&flat, &far), (&curved, &near)] {
                    let back = line(board, to, from, PairRule::Both).unwrap();
                    assert_eq!(back.visible, field.contains(&to), "{from:?} {to:?}");
                }
            }
        }
        assert!(counts[0] > counts[1] + 50 && counts[1] > 200, "{counts:?}");
    }

    #[test]
    fn on_a_small_region_it_agrees_with_the_flat_hex_board() {
        struct Rough;
        impl HexMap for Rough {
            fn heights(&self, hex: Hex) -> Option<Heights> {
                Some(rough((hex.q * 64 + hex.r + 4096) as u64))
            }
        }
        // At the middle of one of the icosahedron's faces, the hexes are regular.
        let middle: CellId = "L16-C-43690-21845".parse().unwrap();
        let cells = CellSet::rings(middle, 6).unwrap();
        let hexes: Vec<Hex> = (cells.members().iter())
            .map(|member| {
                member.walker.map(|walker| Hex::new(walker.place[0], walker.place[1])).unwrap()
            })
            .collect();
        let grid = Grid::of_cells(cells).unwrap();
        let board = GridBoard::new(&grid, |cell| Rough.heights(hexes[cell.index()]).unwrap(), 157);
        let (from, flat) = (grid.of_id(middle).unwrap(), HexBoard::new(&Rough, 157));
        let mut compared = [0; 2];
        for to in grid.cells() {
            let ends = [from, to].map(|end| hexes[end.index()]);
            // On the sphere a line only nearly follows a hexside, so lines that the pair rule decides are left out.
            let [both, either] =
                [PairRule::Both, PairRule::Either].map(|rule| sees(&flat, ends[0], ends[1], rule));
            let passes_corner = line(&flat, ends[0], ends[1], PairRule::Both).unwrap().path.len()
                != line(&board, from, to, PairRule::Both).unwrap().path.len();
            if both == either && !passes_corner {
                assert_eq!(sees(&board, from, to, PairRule::Both), both, "{:?}", ends[1]);
                compared[usize::from(both)] += 1;
            }
        }
        assert!(compared[0] > 10 && compared[1] > 10, "{compared:?}");
    }
}
