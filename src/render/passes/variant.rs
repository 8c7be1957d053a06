//! The compile-time switches of the globe's shader.
//!
//! They are constants rather than uniforms because a software rasteriser would run the code of every feature for
//! every pixel, and because the two pictures of a cross-fade share their uniforms.

use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::map::theme::{natural, paper};
use crate::render::gpu::wgsl::wgsl_constants;
use crate::render::{CameraView, Decorations, PlanetScene};

/// The ground's fractional level of detail at which the grain starts to show. It is beyond the finest cells.
pub(super) const GRAIN_LOD: f64 = 16.2;
/// The opening view needs this many of the first [`GlobeVariant::common`] variants.
pub(super) const OPENING_VARIANTS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlobeVariant {
    pub paper: bool,
    /// Whether the picture of the game map lies over the hexes' colours.
    pub game_map: bool,
    /// Whether the colours are not those of the natural terrain. The coast then needs a line, and there are no shadows.
    pub coastline: bool,
    /// The strength of the hillshading over the hexes' own colours.
    pub shading_percent: u8,
    pub detail: Detail,
    /// Whether the shader reads the hex texels.
    pub reads_hexes: bool,
    /// Whether a coarser level's hexes are outlined.
    pub outlines: bool,
    pub tilted: bool,
    /// Whether hidden hexes are blank, rather than dimmed.
    pub blank: bool,
    /// Whether the cells are those of a coarse level, which are drawn as bright tiles.
    pub simple_cells: bool,
    /// Whether the cells are growing over those of a coarser level.
    pub growing: bool,
    /// Whether the finest cells are large enough to need procedural detail.
    pub grain: bool,
    /// Whether one level of the ground is fading in over another.
    pub two_levels: bool,
    /// Whether the tile has fields or a town.
    pub land_use: bool,
}

impl GlobeVariant {
    /// The switches for a whole picture. The last four depend on the layer or the patch, and are left off.
    pub fn new(planet: &PlanetScene, view: &CameraView, decorations: Decorations) -> Self {
        let look = planet.source.look;
        Self {
            paper: look.style == Style::Paper,
            game_map: planet.is_game_map(),
            coastline: !look.is_natural_terrain(),
            shading_percent: (100.0 * look.relief_shading()) as u8,
            detail: planet.drawn_detail(),
            reads_hexes: planet.reads_hexes(decorations),
            outlines: planet.outline_level.is_some_and(|level| level < planet.level),
            tilted: view.tilted,
            blank: planet.source.known_if_blank().is_some(),
            simple_cells: planet.has_simple_cells(),
            growing: false,
            grain: false,
            two_levels: false,
            land_use: false,
        }
    }

    /// The variants that the default settings need, the likeliest first: those of the opening view, those of a change of
    /// level there, and those of zooming in to the ground.
    pub fn common() -> impl Iterator<Item = Self> {
        // Counting in `bits` sets `two_levels` first, then `grain`, `tilted` and `land_use`.
        let full = |bits: u8| Self {
            paper: false,
            game_map: false,
            coastline: false,
            shading_percent: 100,
            detail: Detail::Full,
            reads_hexes: false,
            outlines: false,
            tilted: bits & 4 != 0,
            blank: false,
            simple_cells: false,
            growing: false,
            grain: bits & 2 != 0,
            two_levels: bits & 1 != 0,
            land_use: bits & 8 != 0,
        };
        let simple =
            Self { detail: Detail::Hexes, reads_hexes: true, simple_cells: true, ..full(0) };
        let growing = [full(0), full(1), simple].map(|variant| Self { growing: true, ..variant });
        [full(0), full(1), simple].into_iter().chain(growing).chain((2..16).map(full))
    }

    /// The WGSL constants that `globe.wgsl` and the files before it need.
    pub(super) fn constants(self) -> String {
        let river = match (self.paper, self.coastline) {
            (true, _) => paper::rgb(paper::RIVER),
            (false, true) => natural::RIVER_OVER_DATA,
            (false, false) => natural::RIVER,
        };
        wgsl_constants! {
            PAPER = self.paper,
            GAME_MAP = self.game_map,
            COASTLINE = self.coastline,
            SHADOWS = !self.coastline,
            SHADING = f32::from(self.shading_percent) / 100.0,
            RELIEF = self.detail != Detail::Hexes,
            FULL_DETAIL = self.detail == Detail::Full,
            READS_HEXES = self.reads_hexes,
            OUTLINES = self.outlines,
            BLANK = self.blank,
            SIMPLE_CELLS = self.simple_cells,
            GROWING = self.growing,
            GRAIN = self.grain,
            TWO_LEVELS = self.two_levels,
            LAND_USE = self.land_use,
            RIVER = river,
            GRAIN_LOD = GRAIN_LOD,
        }
    }
}
