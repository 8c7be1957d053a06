//! How a texture is laid out: one panel for a region, or the six faces of a cube in two rows.
//!
//! A cell lies wholly in the panel that is nearest to its centre, and panels overlap to allow that. So no face
//! crosses a seam, and the poles and the date line are like any other place.

use glam::{DVec2, DVec3, UVec2};

use super::Gnomonic;
use crate::grid::{Around, Grid, Level, Region, Tiling};
use crate::map::polyline;

const CUBE: [DVec3; 6] = [DVec3::NEG_X, DVec3::Z, DVec3::X, DVec3::NEG_Z, DVec3::Y, DVec3::NEG_Y];
/// A region fits one panel if the cosine of the angle from its middle to its rim is more than this.
const MIN_RIM_COSINE: f64 = 0.6;
/// The spare fraction around each panel of the cube, so that a mipmap does not mix two panels.
const MARGIN: f64 = 0.02;
/// The side of the blocks in which game engines compress textures.
const BLOCK_PX: f64 = 4.0;
const DEFAULT_CUBE_PX: UVec2 = UVec2::new(4092, 2728);
const DEFAULT_REGION_PX: f64 = 2048.0;

pub(crate) struct TextureLayout {
    pub size_px: UVec2,
    /// The panels, row by row.
    pub panels: Vec<Gnomonic>,
    pub columns: usize,
}

impl TextureLayout {
    /// The layout for a region or the whole planet. Pixels are square, so another aspect ratio shows more ground.
    pub fn new(level: Level, region: Option<Region>, size_px: Option<[u32; 2]>) -> Self {
        let size_px = size_px.map(UVec2::from);
        let Some((panel, [low, high])) = region.and_then(single_panel) else {
            let level = region.map_or(level, |region| region.middle().level());
            // Levels finer than 5 are covered by level 5 and the margin.
            let cells = level
                .min(Level::clamped(5))
                .cells()
                .map(|cell| (cell.point(), cell.corner_points()));
            return Self::cube(cells, size_px);
        };
        let usual = (high - low) / (high - low).max_element() * DEFAULT_REGION_PX;
        let size_px = size_px.unwrap_or(((usual / BLOCK_PX).ceil() * BLOCK_PX).as_uvec2());
        let panels = vec![panel.within(fitted([low, high], size_px.as_dvec2()))];
        Self { size_px, panels, columns: 1 }
    }

    /// The layout for a grid that covers the planet.
    pub fn of_grid(grid: &Grid, size_px: Option<[u32; 2]>) -> Self {
        Self::cube(
            grid.cells().map(|cell| (grid.point(cell), grid.cell_corners(cell))),
            size_px.map(UVec2::from),
        )
    }

    /// The cube whose panels are wide enough for these cells, each given as its centre and its corners.
    fn cube(cells: impl Iterator<Item = (DVec3, Around<DVec3>)>, size_px: Option<UVec2>) -> Self {
        let size_px = size_px.unwrap_or(DEFAULT_CUBE_PX);
        let mut layout = Self { size_px, panels: CUBE.map(Gnomonic::new).into(), columns: 3 };
        // How far a cell reaches in its panel.
        let reach = |(centre, corners): (DVec3, Around<DVec3>)| {
            let panel = &layout.panels[layout.panel_of(centre)];
            corners
                .into_iter()
                .map(|corner| panel.project(corner).abs().max_element())
                .fold(1.0, f64::max)
        };
        let half = DVec2::splat(cells.map(reach).fold(0.0, f64::max) * (1.0 + MARGIN));
        let bounds = fitted([-half, half], layout.panel_px().as_dvec2());
        layout.panels = CUBE.map(|middle| Gnomonic::new(middle).within(bounds)).into();
        layout
    }

    fn grid(&self) -> UVec2 {
        UVec2::new(self.columns as u32, (self.panels.len() / self.columns) as u32)
    }

    /// The size of one panel. Any pixels that are left over lie at the right and the bottom.
    pub fn panel_px(&self) -> UVec2 {
        self.size_px / self.grid()
    }

    fn panel_of(&self, centre: DVec3) -> usize {
        let nearness = |k: &usize| self.panels[*k].middle().dot(centre);
        (0..self.panels.len()).max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(0)
    }

    /// The texture coordinates, from the top left, of `point` in the cell whose centre is `centre`.
    pub fn uv(&self, centre: DVec3, point: DVec3) -> [f64; 2] {
        let index = self.panel_of(centre);
        let (panel, place) = (&self.panels[index], [index % self.columns, index / self.columns]);
        let [low, high] = panel.bounds();
        let panels =
            DVec2::from(place.map(|k| k as f64)) + (panel.project(point) - low) / (high - low);
        (panels * self.panel_px().as_dvec2() / self.size_px.as_dvec2()).into()
    }

    pub fn fits_one_panel(region: Region) -> bool {
        single_panel(region).is_some()
    }
}

/// The projection around a region's middle, and the bounds of its cells there.
fn single_panel(region: Region) -> Option<(Gnomonic, [DVec2; 2])> {
    let (panel, rim) = (Gnomonic::new(region.middle().point()), region.rim().concat());
    let is_near = |point: &DVec3| point.dot(panel.middle()) > MIN_RIM_COSINE;
    // A region that wraps round the planet has a nearby rim too, so its span must also be under 3 radians.
    let is_small = f64::from(region.size()[0].max(region.size()[1]))
        * region.middle().level().spacing_rad()
        < 3.0;
    (is_small && !rim.is_empty() && rim.iter().all(is_near)).then(|| {
        let places: Vec<DVec2> = rim.iter().map(|&point| panel.project(point)).collect();
        (panel, polyline::bounds(&places))
    })
}

/// The smallest rectangle with the aspect ratio of `shape` that holds the given one, with the same middle.
fn fitted([low, high]: [DVec2; 2], shape: DVec2) -> [DVec2; 2] {
    let (middle, half) = (low.midpoint(high), shape * ((high - low) / shape).max_element() / 2.0);
    [middle - half, middle + half]
}
