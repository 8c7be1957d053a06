//! The compile-time switches of the globe's shader.
//!
//! They are constants rather than uniforms because a software rasteriser would run the code of every feature for
//! every pixel, and because the two pictures of a cross-fade share their uniforms.

use super::symbol_atlas::SYMBOL_SIDE_PX;
use crate::map::symbols::symbol::ATLAS_COLUMNS;
use crate::map::theme::detail::Detail;
use crate::map::theme::landscape::DrawnCover;
use crate::map::theme::look::{Look, Style};
use crate::map::theme::{natural, paper, paper_planet};
use crate::render::gpu::wgsl::wgsl_constants;
use crate::render::{CameraView, Decorations, PlanetScene};
use crate::world::Terrain;

/// The ground's fractional level of detail at which the grain starts to show. It is beyond the finest cells.
pub(super) const GRAIN_LOD: f64 = 16.2;
/// The flag of a mark that is left out where the drawn ground shows the same terrain.
const MARK_IS_OPTIONAL: u32 = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlobeVariant {
    pub paper: bool,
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
            SYMBOLS_ACROSS = ATLAS_COLUMNS,
            SYMBOL_SIDE_PX = SYMBOL_SIDE_PX,
            MARK_OF_SYMBOL = marks_by_symbol(),
            MARK_IS_OPTIONAL = MARK_IS_OPTIONAL,
        }
    }
}

/// For each terrain symbol, the small mark that replaces it at full detail. Both count from 1, and 0 is none.
fn marks_by_symbol() -> [u32; 64] {
    let mut marks = [0; 64];
    for &terrain in
        Terrain::ALL.iter().filter(|&&terrain| DrawnCover::of(terrain) != (DrawnCover::Open, true))
    {
        let Some(mark) = paper_planet::mark(terrain) else { continue };
        let flag = MARK_IS_OPTIONAL * u32::from(DrawnCover::of(terrain).1);
        for symbol in (0..6).filter_map(|hash| paper_planet::symbol(terrain, hash)) {
            marks[symbol.number() as usize + 1] = (mark.number() + 1) | flag;
        }
    }
    marks
}
