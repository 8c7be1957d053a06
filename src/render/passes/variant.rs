//! The compile-time switches of the globe's shader.
//!
//! They are constants rather than uniforms because a software rasteriser would run the code of every feature for
//! every pixel, and because the two pictures of a cross-fade share their uniforms.

use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Look, Style};
use crate::map::theme::{natural, paper};
use crate::render::gpu::wgsl::wgsl_constants;
use crate::render::{CameraView, Decorations, PlanetScene};

/// The ground's fractional level of detail at which the grain starts to show. It is beyond the finest cells.
pub(super) const GRAIN_LOD: f64 = 16.2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlobeVariant {
    pub paper: bool,
    /// Whether the picture of the game map lies over the hexes' colours.
    pub game_map: bool,
    /// Whether the coast needs a line, because the colours do not show it.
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
    /// Whether the finest cells are large enough to need procedural detail.
    pub grain: bool,
    /// Whether one level of the ground is fading in over another.
    pub two_levels: bool,
    /// Whether the tile has fields or a town.
    pub land_use: bool,
}

impl GlobeVariant {
    /// The switches for a whole picture. The last three depend on the patch, and are left off.
    pub fn new(planet: &PlanetScene, view: &CameraView, decorations: Decorations) -> Self {
        let look = planet.source.look;
        Self {
            paper: look.style == Style::Paper,
            game_map: planet.is_game_map(),
            coastline: look != Look::default(),
            shading_percent: (100.0 * look.relief_shading()) as u8,
            detail: planet.drawn_detail(),
            reads_hexes: planet.reads_hexes(decorations),
            outlines: planet.outline_level.is_some_and(|level| level < planet.level),
            tilted: view.tilted,
            blank: planet.source.known_if_blank().is_some(),
            grain: false,
            two_levels: false,
            land_use: false,
        }
    }

    /// The variants that zooming in from orbit to the ground needs with the default settings.
    pub fn common() -> impl Iterator<Item = Self> {
        let variant = |detail, [tilted, grain, land_use, two_levels]: [bool; 4]| Self {
            paper: false,
            game_map: false,
            coastline: false,
            shading_percent: 100,
            detail,
            reads_hexes: detail != Detail::Full,
            outlines: false,
            tilted,
            blank: false,
            grain,
            two_levels,
            land_use,
        };
        // Counting in `bits` sets `two_levels` first, then `grain`, `tilted` and `land_use`: the order in
        // which they are compiled. Relief needs only the first switch, and full detail all four.
        let switches = |bits: u8| [4, 2, 8, 1].map(|bit| bits & bit != 0);
        let relief = (0..2).map(move |bits| variant(Detail::Relief, switches(bits)));
        relief.chain((0..16).map(move |bits| variant(Detail::Full, switches(bits))))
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
            SHADING = f32::from(self.shading_percent) / 100.0,
            RELIEF = self.detail != Detail::Hexes,
            FULL_DETAIL = self.detail == Detail::Full,
            READS_HEXES = self.reads_hexes,
            OUTLINES = self.outlines,
            TILTED = self.tilted,
            BLANK = self.blank,
            GRAIN = self.grain,
            TWO_LEVELS = self.two_levels,
            LAND_USE = self.land_use,
            RIVER = river,
            GRAIN_LOD = GRAIN_LOD,
        }
    }
}
