//! The Panzer map's data. Its large parts are copy-on-write, so a clone for undo or a background job is cheap.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::note::Note;
use super::route::MapRoute;
use super::terrain::{MapTerrain, TENTHS, TerrainTable};
use super::{Counter, PanzerCover, Underlay};
use crate::ValueError;
use crate::grid::CellId;
use crate::hex::{Hex, HexBounds, HexId, IdStyle, Side, Stagger};
use crate::sight::{Heights, HexMap, Hindrance};
use crate::world::Seed;

/// The height of a level on a map that does not state one. It makes the built-in woods 15 m tall.
pub(super) const DEFAULT_LEVEL_M: f64 = 5.0;
pub(super) const DEFAULT_HEX_SIZE_M: f64 = 100.0;

/// The third number of a Text Mapper id, which stacks maps on one another. It is 0 if the id has only two.
pub(super) type Storey = u8;

/// A feature that runs along a hexside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SideFeature {
    Stream,
    Wall,
    Hedgerow,
}

impl SideFeature {
    pub const ALL: [Self; 3] = [Self::Stream, Self::Wall, Self::Hedgerow];
    pub const NAMES: [&str; 3] = ["stream", "wall", "hedgerow"];
}

/// A bit set of a hex's six sides. Bit 0 is the north side, and the others follow clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sides(pub(super) u8);

impl Sides {
    pub fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub fn set(&mut self, side: Side, present: bool) {
        self.0 = self.0 & !(1 << side as u8) | u8::from(present) << side as u8;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

/// One hex that is on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MapHex {
    /// The index of the hex's terrain in the map's terrain table.
    pub terrain: u8,
    pub level: i16,
    pub smoke: bool,
    /// For each [`SideFeature`], the sides that have it. Both hexes of a side record it.
    pub side_features: [Sides; 3],
    /// For each `RouteKind`, the sides by which a route leaves the hex. Derived from the map's routes.
    pub links: [Sides; 2],
    /// The hex's terrain words in the file, as an index into the map's `wordings`. 0 means the terrain's name.
    pub(super) wording: u32,
    /// Whether the file states a level that the words already imply, as in `clear height0`. It is kept because
    /// Text Mapper may draw that word.
    pub(super) states_implied_level: bool,
}

impl MapHex {
    /// Level ground with the terrain in this row of the table.
    pub fn of(terrain: u8) -> Self {
        Self { terrain, ..Self::default() }
    }
}

/// Where on which planet a map was cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CutOrigin {
    pub hex: HexId,
    /// The planet's cell that corresponds to `hex`.
    pub cell: CellId,
    pub seed: Seed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PanzerMap {
    pub(super) bounds: HexBounds,
    pub(super) stagger: Stagger,
    pub(super) id_style: IdStyle,
    pub(super) columns: Vec<Arc<[Option<MapHex>]>>,
    pub table: Arc<TerrainTable>,
    /// The terrain words of hexes as the file spells them, such as `dark-green fir-forest`, kept for saving.
    pub(super) wordings: Arc<Vec<String>>,
    pub notes: Arc<BTreeMap<HexId, Note>>,
    pub(super) routes: Arc<Vec<MapRoute>>,
    pub counters: Arc<Vec<Counter>>,
    pub underlay: Option<Underlay>,
    pub title: String,
    /// The distance between the centres of neighbouring hexes.
    pub hex_size_m: f64,
    /// The direction of north, clockwise from the top of the map.
    pub north_deg: Option<f64>,
    /// The height of one level, and the height of level 0 above the sea.
    pub levels_m: Option<[f64; 2]>,
    pub origin: Option<CutOrigin>,
    /// The file's comments and unrecognised lines, kept verbatim for saving.
    pub(super) kept_lines: Arc<Vec<String>>,
    /// Which of the file's stacked maps this is.
    pub(super) storey: Storey,
    /// The text before and after the map, if its file is an Obsidian note.
    pub(super) around: Arc<[String; 2]>,
}

impl PanzerMap {
    /// A map with these bounds and no hexes.
    pub(super) fn empty(bounds: HexBounds) -> Self {
        let [columns, rows] = bounds.size().map(|count| count as usize);
        Self {
            bounds,
            stagger: Stagger::default(),
            id_style: IdStyle::default(),
            columns: vec![vec![None; rows].into(); columns],
            table: Arc::default(),
            wordings: Arc::new(vec![String::new()]),
            notes: Arc::default(),
            routes: Arc::default(),
            counters: Arc::default(),
            underlay: None,
            title: String::new(),
            hex_size_m: DEFAULT_HEX_SIZE_M,
            north_deg: None,
            levels_m: None,
            origin: None,
            kept_lines: Arc::default(),
            storey: 0,
            around: Arc::default(),
        }
    }

    /// A map of clear, level ground.
    pub fn blank(bounds: HexBounds) -> Self {
        let [columns, rows] = bounds.size().map(|count| count as usize);
        let column: Arc<[_]> = vec![Some(MapHex::default()); rows].into();
        Self { columns: vec![column; columns], ..Self::empty(bounds) }
    }

    pub fn bounds(&self) -> HexBounds {
        self.bounds
    }

    pub fn level_m(&self) -> f64 {
        self.levels_m.map_or(DEFAULT_LEVEL_M, |[level_m, _]| level_m)
    }

    /// A height in tenths of a level as metres.
    pub fn height_m(&self, tenths: i16) -> f64 {
        f64::from(tenths) / f64::from(TENTHS) * self.level_m()
    }

    pub fn id_style(&self) -> IdStyle {
        self.id_style
    }

    pub fn stagger(&self) -> Stagger {
        self.stagger
    }

    #[inline]
    pub fn hex(&self, id: HexId) -> Hex {
        self.stagger.hex(id)
    }

    #[inline]
    pub fn id(&self, hex: Hex) -> HexId {
        self.stagger.id(hex)
    }

    #[inline]
    pub fn cell(&self, hex: Hex) -> Option<&MapHex> {
        let [column, row] = self.bounds.place(self.id(hex))?;
        self.columns[column][row].as_ref()
    }

    /// The hex with this id, or an error if it is not on the map.
    pub fn on_map(&self, id: HexId) -> Result<Hex, ValueError> {
        let (hex, HexBounds { first, last }) = (self.hex(id), self.bounds);
        if self.cell(hex).is_some() {
            return Ok(hex);
        }
        let [id, first, last] = [id, first, last].map(|id| self.id_style.text(id));
        let reason = format!("it is not on the map, which lies within {first} to {last}");
        Err(ValueError::new("hex", id, reason))
    }

    /// A hex's id, as the map writes it.
    pub fn id_text(&self, hex: Hex) -> String {
        self.id_style.text(self.id(hex))
    }

    /// The hex with an id that the user wrote, or an error if it is not on the map.
    pub fn hex_named(&self, text: &str) -> Result<Hex, ValueError> {
        self.on_map(self.id_style.parse(text)?)
    }

    /// The words that the file uses for a hex's terrain.
    pub(super) fn words(&self, cell: &MapHex) -> &str {
        match cell.wording {
            0 => &self.terrain(cell).name,
            index => &self.wordings[index as usize],
        }
    }

    /// The storage for a hex within the bounds. It holds `None` if the hex is off the map.
    pub(super) fn slot(&mut self, hex: Hex) -> Option<&mut Option<MapHex>> {
        let [column, row] = self.bounds.place(self.id(hex))?;
        Some(&mut Arc::make_mut(&mut self.columns[column])[row])
    }

    pub(super) fn cell_mut(&mut self, hex: Hex) -> Option<&mut MapHex> {
        self.slot(hex)?.as_mut()
    }

    /// The hexes of a rectangle that are on the map, in the order of their ids.
    pub fn cells_in(&self, bounds: HexBounds) -> impl Iterator<Item = (Hex, &MapHex)> {
        bounds.ids().map(|id| self.hex(id)).filter_map(|hex| Some((hex, self.cell(hex)?)))
    }

    #[inline]
    pub fn terrain(&self, cell: &MapHex) -> &MapTerrain {
        &self.table.terrains[usize::from(cell.terrain)]
    }

    pub fn cover(&self, cell: &MapHex) -> PanzerCover {
        self.terrain(cell).looks_like
    }

    /// Whether any of a hex's words means `cover`, even one that is not its terrain, as in `trees village`.
    pub fn has_cover(&self, cell: &MapHex, cover: PanzerCover) -> bool {
        let means = |word: &str| {
            let row = self.table.find(&word.to_lowercase());
            row.is_some_and(|(row, _)| self.table.terrains[usize::from(row)].looks_like == cover)
        };
        self.cover(cell) == cover
            || (cell.wording != 0 && self.words(cell).split([' ', '-', '_']).any(means))
    }

    /// The height of a hex's ground in tenths of a level. A gully's ground is below the hex's level.
    #[inline]
    pub fn ground(&self, cell: &MapHex) -> i16 {
        cell.level * TENTHS + self.terrain(cell).height.min(0)
    }

    /// The height and the hindrance of a hex's terrain and of its smoke, as far as they stand above the ground.
    #[inline]
    fn standing(&self, cell: &MapHex) -> impl Iterator<Item = (i16, u8)> {
        let (terrain, smoke) = (self.terrain(cell), i16::from(cell.smoke) * self.table.smoke);
        let both = [(terrain.height, terrain.hindrance), (smoke, self.table.smoke_hindrance)];
        both.into_iter().filter(|&(height, _)| height > 0)
    }

    /// The taller of the wall and the hedgerow on a side, with its height in tenths of a level.
    pub fn fence(&self, cell: &MapHex, side: Side) -> Option<(SideFeature, i16)> {
        let fences =
            [(SideFeature::Wall, self.table.wall), (SideFeature::Hedgerow, self.table.hedgerow)];
        fences
            .into_iter()
            .filter(|&(kind, _)| cell.side_features[kind as usize].has(side))
            .max_by_key(|&(_, height)| height)
    }
}

impl HexMap for PanzerMap {
    #[inline]
    fn heights(&self, hex: Hex) -> Option<Heights> {
        let cell = self.cell(hex)?;
        let ground = self.ground(cell);
        let solid = self.standing(cell).filter(|&(_, hindrance)| hindrance == 0);
        Some(Heights { ground, top: ground + solid.fold(0, |top, (height, _)| top.max(height)) })
    }

    /// Where both a hex's terrain and its smoke hinder, they add up to one hindrance as tall as the taller.
    #[inline]
    fn hindrance(&self, hex: Hex) -> Option<Hindrance> {
        let cell = self.cell(hex)?;
        let hindering = self.standing(cell).filter(|&(_, hindrance)| hindrance > 0);
        let (height, amount) = hindering.reduce(|a, b| (a.0.max(b.0), a.1 + b.1))?;
        Some(Hindrance::new(self.ground(cell) + height, amount))
    }

    fn hindrance_limit(&self) -> u8 {
        self.table.hindrance_limit
    }

    /// A fence stands on the higher of its two hexes.
    #[inline]
    fn fences(&self, hex: Hex) -> Option<[Option<i16>; 6]> {
        let cell = self.cell(hex)?;
        let has = |kind: SideFeature| !cell.side_features[kind as usize].is_empty();
        let top = |side: Side| {
            let (_, height) = self.fence(cell, side)?;
            let beyond = self.cell(hex.neighbour(side)).unwrap_or(cell);
            Some(self.ground(cell).max(self.ground(beyond)) + height)
        };
        (has(SideFeature::Wall) || has(SideFeature::Hedgerow)).then(|| Side::ALL.map(top))
    }
}
