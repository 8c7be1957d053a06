//! What a sheet of the planet maps, and what follows from its scale.

use glam::DVec2;

use super::hexes::Hexes;
use crate::board::travel::TravelTable;
use crate::campaign::{Marker, Notebook};
use crate::grid::Level;
use crate::map::drawing::Drawing;
use crate::map::features::MapArea;
use crate::map::projection::MapFrame;
use crate::map::sheet::labels::SheetLabels;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::Familiarity;
use crate::people::geometry::{Cap, km};
use crate::value::unit::Unit;
use crate::world::World;

/// Draws what one kind of map has over its ground, such as folds or a graticule.
pub(super) type DrawOverlay<'a> = &'a dyn Fn(&mut Drawing, MapFrame<'_>, &mut SheetLabels<'_>);

/// Roads and places are taken from the finest level whose cells are at least this wide on paper.
const MIN_ROAD_CELL_MM: f64 = 1.4;
/// The level of the roads and places has at most this many cells from the map's middle to its rim.
const MAX_CELLS_TO_RIM: f64 = 260.0;
/// A sheet shows the same ranks of features as a screen whose points are this long.
const RANK_POINT_MM: f64 = 0.14;
/// A sheet that does not show ranks of this scale, in radians per point, is a small-scale overview.
pub(super) const OVERVIEW_SCALE: f64 = km(1.5);
/// The smallest hexes that get a mark for their terrain.
const MIN_MARKED_HEX_MM: f64 = 4.2;

/// The world and markers that a map is drawn from, and the user's choice of look.
#[derive(Clone, Copy)]
pub(crate) struct MapSource<'a> {
    pub world: &'a World,
    pub colouring: Colouring<'a>,
    pub markers: &'a [&'a Marker],
    pub notebook: &'a Notebook,
    /// The speeds that a game map's legend gives.
    pub travel: &'a TravelTable,
    pub detail: Detail,
    pub unit: Unit,
}

impl MapSource<'_> {
    /// Resolves `Detail::Auto`.
    pub(super) fn with_default_detail(self, detail: Detail) -> Self {
        Self { detail: if self.detail == Detail::Auto { detail } else { self.detail }, ..self }
    }

    /// Whether the terrain is drawn as a continuous landscape (the atlas look), and not hex by hex.
    pub(super) fn is_continuous(self) -> bool {
        self.detail == Detail::Full && self.colouring.look.layer == Layer::Terrain
    }
}

/// A map of the planet, before its size on paper is chosen.
pub(super) struct MapSpec<'a> {
    /// What the map is drawn from. Its detail is never `Auto`.
    pub source: MapSource<'a>,
    /// The level of the hex grid.
    pub level: Level,
    /// A spherical cap that holds the whole map.
    pub cap: Cap,
    /// `None` on a wall map, whose hexes are too many to list.
    pub hexes: Option<Hexes>,
    /// If `None`, the map is named after its most important place.
    pub title: Option<String>,
}

impl MapSpec<'_> {
    pub fn is_numbered(&self) -> bool {
        self.hexes.as_ref().is_some_and(Hexes::is_numbered)
    }

    /// The style of the lines and names. Over a data layer they are dark, as on paper.
    pub fn style(&self) -> Style {
        let look = self.source.colouring.look;
        if look.layer == Layer::Terrain { look.style } else { Style::Paper }
    }

    /// The hexes, if the map is a game map.
    pub fn game_hexes(&self) -> Option<&Hexes> {
        self.hexes.as_ref().filter(|_| !self.source.is_continuous())
    }
}

/// A map of the planet at its position and scale on paper.
#[derive(Clone, Copy)]
pub(super) struct PlanetSheet<'a> {
    pub spec: &'a MapSpec<'a>,
    pub frame: MapFrame<'a>,
    /// The factor on the sizes of lines, marks and names.
    pub pen: f64,
}

impl PlanetSheet<'_> {
    pub fn look(self) -> Look {
        self.spec.source.colouring.look
    }

    pub fn style(self) -> Style {
        self.spec.style()
    }

    /// The distance between the centres of neighbouring hexes.
    pub fn hex_mm(self) -> f64 {
        match self.spec.is_numbered() {
            true => self.frame.scale,
            false => self.spec.level.spacing_rad() / self.frame.rad_per_mm(),
        }
    }

    /// The area and the level from which roads and places are taken.
    pub fn area(self) -> MapArea {
        let min_cell_rad = (MIN_ROAD_CELL_MM * self.frame.rad_per_mm())
            .max(self.spec.cap.radius / MAX_CELLS_TO_RIM);
        MapArea::with_cells(self.spec.cap, min_cell_rad)
    }

    /// Whether the sheet shows features that a screen shows at up to `farthest_scale` radians per point.
    pub fn shows_rank(self, farthest_scale: f64) -> bool {
        // A rank of places shows only with its roads, which a coarse level lacks.
        let min_scale = match self.area().level.get() {
            ..9 => km(1.0),
            9..12 => km(0.32),
            12.. => 0.0,
        };
        (self.frame.rad_per_mm() * RANK_POINT_MM * self.pen).max(min_scale) <= farthest_scale
    }

    /// Whether the audience has seen the ground at a position on the paper.
    pub fn is_known(self, place: DVec2) -> bool {
        self.spec.source.colouring.known.is_none_or(|known| {
            self.frame.point_at(place).is_some_and(|point| known.at(point) >= Familiarity::Seen)
        })
    }

    pub fn has_terrain_marks(self) -> bool {
        self.spec.hexes.is_some()
            && self.hex_mm() >= MIN_MARKED_HEX_MM
            && self.style() == Style::Paper
    }
}
