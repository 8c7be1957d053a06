//! All that a tile's picture depends on.

use std::sync::Arc;

use glam::DVec2;

use super::loaded::{LoadedTiles, LoadedView};
use crate::grid::{CellId, Level, Tile};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::{Gazetteer, Knowledge};
use crate::world::{Ground, World};

/// The cells that an observer sees.
pub(crate) struct VisibleCells {
    pub level: Level,
    /// Sorted, for binary search.
    pub cells: Vec<CellId>,
}

impl VisibleCells {
    /// Whether a cell is visible. A cell of another level counts as the cell at its centre.
    pub fn contains(&self, cell: CellId) -> bool {
        self.cells.binary_search(&cell.at_level(self.level)).is_ok()
    }
}

/// What a party knows, as the globe shows it.
#[derive(Clone)]
pub(crate) struct Fog {
    pub known: Arc<Knowledge>,
    /// Whether unknown cells are blank paper, as for the players, rather than dimmed.
    pub is_blank: bool,
}

/// A world and how it is painted. Its clones share their tiles, whatever look they are given.
#[derive(Clone)]
pub(crate) struct TileSource {
    pub world: Arc<World>,
    pub look: Look,
    /// An observer's field of view. Cells outside it are dimmed.
    pub visible: Option<Arc<VisibleCells>>,
    pub fog: Option<Fog>,
    /// The people, for the realms layer and for land use.
    pub people: Option<Gazetteer>,
    /// Whether the people's fields and towns are drawn.
    pub shows_land_use: bool,
    pub(super) loaded: Arc<LoadedTiles>,
}

/// Identifies a world's ground tiles, by the address of its [`LoadedTiles`].
pub(super) type GroundKey = usize;
/// Identifies painted hexes: the ground, the look, the address of the visible cells, the fog, and the realms.
pub(super) type PaintKey = (GroundKey, Look, Option<usize>, Option<(u64, bool)>, Option<u64>);

impl TileSource {
    pub fn new(world: Arc<World>, look: Look) -> Self {
        Self {
            world,
            look,
            visible: None,
            fog: None,
            people: None,
            shows_land_use: false,
            loaded: Arc::default(),
        }
    }

    pub fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The tiles of this world that a renderer has now.
    pub(in crate::render) fn loaded(&self) -> LoadedView<'_> {
        self.loaded.read()
    }

    /// A cell's ground. It comes from the cell's tile if that is loaded, which saves refining it again.
    pub fn ground(&self, cell: CellId) -> Ground {
        let (level, pos) = (cell.level(), cell.lattice_pos());
        let place = DVec2::new(pos.x.into(), pos.y.into()) / f64::from(level.side());
        let tile = Tile::holding(level, pos.diamond, place);
        let loaded = (self.loaded().best_for(tile).filter(|data| data.tile == tile))
            .and_then(|data| Some(data.cells.get(pos)?.ground.unpacked()));
        loaded.unwrap_or_else(|| self.world.ground(cell))
    }

    /// How many tiles have been refined for this source and its clones.
    pub fn tiles_refined(&self) -> usize {
        self.loaded.count_added()
    }

    pub(in crate::render) fn shares_ground(&self, other: &Self) -> bool {
        self.ground_key() == other.ground_key()
    }

    pub(super) fn ground_key(&self) -> GroundKey {
        Arc::as_ptr(&self.loaded).addr()
    }

    pub(super) fn paint_key(&self) -> PaintKey {
        let realms = self
            .people
            .as_ref()
            .filter(|_| self.look.layer == Layer::Realms)
            .map(Gazetteer::ground_key);
        (
            self.ground_key(),
            self.look,
            self.visible.as_ref().map(|seen| Arc::as_ptr(seen).addr()),
            self.fog.as_ref().map(|fog| (fog.known.revision(), fog.is_blank)),
            realms,
        )
    }

    pub fn colouring(&self) -> Colouring<'_> {
        Colouring { look: self.look, people: self.people.as_ref(), known: self.known_if_blank() }
    }

    /// The party's knowledge, if all that lies outside it is blank.
    pub fn known_if_blank(&self) -> Option<&Knowledge> {
        self.fog.as_ref().filter(|fog| fog.is_blank).map(|fog| &*fog.known)
    }

    /// The style for labels, which over blank paper is the paper style.
    pub fn lettering_style(&self) -> Style {
        if self.known_if_blank().is_some() { Style::Paper } else { self.look.style }
    }

    /// Whether a cell is dimmed or blank.
    pub(super) fn hides(&self, cell: CellId) -> bool {
        // An observer's field of view takes the place of dimming fog, but not of blank fog.
        match (&self.fog, &self.visible) {
            (Some(fog), seen) if fog.is_blank || seen.is_none() => !fog.known.has(cell),
            (_, seen) => seen.as_ref().is_some_and(|seen| !seen.contains(cell)),
        }
    }

    /// The people whose land use is drawn.
    pub(in crate::render) fn farmers(&self) -> Option<&Gazetteer> {
        self.people.as_ref().filter(|_| self.shows_land_use)
    }

    pub(super) fn land_use_key(&self) -> Option<u64> {
        self.farmers().map(Gazetteer::ground_key)
    }
}

impl PartialEq for TileSource {
    fn eq(&self, other: &Self) -> bool {
        self.paint_key() == other.paint_key() && self.land_use_key() == other.land_use_key()
    }
}
