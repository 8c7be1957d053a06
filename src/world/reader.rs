//! A caching reader for nearby cells and their rivers, across tiles and diamonds.

use std::collections::HashMap;

use super::{CellSample, Crossing, Ground, World};
use crate::grid::{Around, CellId, CornerId, LatticePos, LatticeRect, Level, Patch};

/// Cells along a block's side. Larger blocks waste work on a long line; smaller ones repeat the coarser levels.
const BLOCK_SIDE: i32 = 16;
/// Blocks that a reader keeps before it starts afresh: about 50 MB.
const MAX_BLOCKS: usize = 1800;
/// Cells are refined as one rectangle if it has at most this many positions for each of them.
const MAX_WINDOW_PER_CELL: usize = 3;

/// Reads a world a block of cells at a time, and caches up to 50 MB of blocks. It returns what
/// [`World::ground`] returns, far more quickly when the cells lie near each other.
///
/// ```
/// use hexorb::grid::CellId;
/// use hexorb::world::{Settings, World};
///
/// let world = World::new(&Settings::default());
/// let mut reader = world.reader();
/// for cell in "L12-C-900-700".parse::<CellId>()?.rings().take(9).flatten() {
///     assert_eq!(reader.ground(cell), world.ground(cell));
/// }
/// # Ok::<(), hexorb::ValueError>(())
/// ```
pub struct Reader<'a> {
    world: &'a World,
    blocks: Vec<Patch<CellSample>>,
    /// The index of each block in `blocks`.
    indices: HashMap<LatticeRect, usize>,
    /// The block that was read last, which is the likeliest to be read next.
    last: Option<(LatticeRect, usize)>,
    /// The samples around the cells that the reader was made for. They take the place of blocks there.
    window: Option<Patch<CellSample>>,
}

/// Running water along one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct River {
    /// The upstream end of the side.
    pub from: CornerId,
    /// The downstream end of the side.
    pub to: CornerId,
    /// The mean annual discharge.
    pub flow_m3s: f64,
    /// The height of the water above sea level.
    pub surface_m: f64,
}

impl World {
    /// Returns a [`Reader`] of this world. Give each thread its own.
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            world: self,
            blocks: Vec::new(),
            indices: HashMap::new(),
            last: None,
            window: None,
        }
    }

    /// Returns a reader for some cells of one level and their sides. If they lie close together, it refines their
    /// rectangle at once, which is quicker than refining every block that they touch.
    pub(crate) fn reader_of(&self, cells: impl Iterator<Item = CellId>) -> Reader<'_> {
        let rects = Vec::from_iter(cells.map(LatticeRect::of_cell));
        let in_first_diamond =
            rects.iter().copied().filter(|rect| rect.diamond == rects[0].diamond);
        let count = in_first_diamond.clone().count();
        let bounds = in_first_diamond
            .reduce(LatticeRect::including)
            .filter(|rect| rect.len() <= MAX_WINDOW_PER_CELL * count);
        Reader { window: bounds.map(|rect| self.samples(rect.grown().grown())), ..self.reader() }
    }
}

impl Reader<'_> {
    /// Returns the ground of a cell of any level.
    pub fn ground(&mut self, cell: CellId) -> Ground {
        self.sample(cell).ground
    }

    /// Returns the river along each of a cell's sides, in the order of its neighbours.
    ///
    /// These are the rivers that the map shows: none on levels 0 to 4, and smaller ones on each finer level.
    ///
    /// ```
    /// use hexorb::grid::Level;
    /// use hexorb::world::{Settings, World};
    ///
    /// let world = World::new(&Settings::default());
    /// let mut reader = world.reader();
    /// let rivers = Level::new(5)?.cells().flat_map(|cell| reader.rivers(cell)).flatten();
    /// let greatest = rivers.max_by(|a, b| a.flow_m3s.total_cmp(&b.flow_m3s)).unwrap();
    /// assert!(greatest.flow_m3s > 10_000.0 && greatest.from != greatest.to);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    pub fn rivers(&mut self, cell: CellId) -> Around<Option<River>> {
        let corners = cell.corner_ids();
        Around::from_fn(corners.len(), |side| {
            let water = self.river(cell, side)?;
            let (first, second) = (corners[side], corners[(side + 1) % corners.len()]);
            let (from, to) = if water.flow_m3s > 0.0 { (first, second) } else { (second, first) };
            let surface_m = f64::from(water.level_m.max(0.0)) + 0.0;
            Some(River { from, to, flow_m3s: self.world.flow_m3s(&water), surface_m })
        })
    }

    /// Returns the block that holds a position and its three neighbours along the first three `STEPS`.
    #[inline]
    fn block(&mut self, level: Level, pos: LatticePos) -> &Patch<CellSample> {
        let has_all = |window: &Patch<CellSample>| {
            let rect = window.rect();
            rect.level == level && rect.holds(pos) && pos.x < rect.high[0] && pos.y < rect.high[1]
        };
        if self.window.as_ref().is_some_and(has_all) {
            return self.window.as_ref().expect("it has just been checked");
        }
        let rect = LatticeRect::block_at(level, pos, level.side().min(BLOCK_SIDE));
        let index = match self.last {
            Some((last, index)) if last == rect => index,
            _ => self.find_or_make(rect),
        };
        self.last = Some((rect, index));
        &self.blocks[index]
    }

    fn find_or_make(&mut self, rect: LatticeRect) -> usize {
        if self.blocks.len() >= MAX_BLOCKS && !self.indices.contains_key(&rect) {
            self.blocks.clear();
            self.indices.clear();
        }
        *self.indices.entry(rect).or_insert_with(|| {
            self.blocks.push(self.world.samples(rect));
            self.blocks.len() - 1
        })
    }

    pub(crate) fn sample(&mut self, cell: CellId) -> &CellSample {
        let pos = cell.lattice_pos();
        self.block(cell.level(), pos).at(pos.x, pos.y)
    }

    /// Returns the water that crosses the three edges of a corner's triangle. Edge k runs from cell k of
    /// [`CellId::meeting_at`] to the next, so a positive flow enters the triangle.
    pub(crate) fn crossings_at(&mut self, level: Level, corner: u64) -> [Crossing; 3] {
        // Cell n owns corners 2n - 2 and 2n - 1: the lower and the upper triangle that start at its position.
        let pos = CellId::from_valid_index(level, corner / 2 + 1).lattice_pos();
        self.block(level, pos).triangle_crossings(pos, (corner % 2) as usize)
    }

    /// Returns the water along a cell's side k. A positive flow runs anticlockwise, from corner k to k + 1.
    pub(crate) fn crossing(&mut self, cell: CellId, side: usize) -> Crossing {
        let corners = cell.corner_ids();
        let corner = corners[(side + 1) % corners.len()];
        let edge = corner.cells().iter().position(|&other| other == cell);
        self.crossings_at(cell.level(), corner.index())[edge.expect("a cell touches its corners")]
    }

    /// Returns the water along a cell's side if it shows as a river on that level: large enough, with dry banks.
    pub(crate) fn river(&mut self, cell: CellId, side: usize) -> Option<Crossing> {
        let crossing = self.crossing(cell, side);
        let banks = [cell, cell.neighbours()[side]];
        (crossing.size_on(cell.level()) >= 1.0
            && banks.into_iter().all(|bank| !self.ground(bank).terrain.is_water()))
        .then_some(crossing)
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("blocks", &self.blocks.len()).finish_non_exhaustive()
    }
}
