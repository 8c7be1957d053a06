//! A panel of a mesh's texture: the ground and its grid, with no names.

use std::collections::BTreeSet;

use glam::{DVec2, UVec2};

use super::game;
use super::ground::NODE_STEP_MM;
use super::hexes::Hexes;
use super::landscape::Landscape;
use super::paint::draw_ground;
use super::spec::{MapSource, MapSpec, PlanetSheet};
use crate::grid::{CellId, Level, north_at};
use crate::io::progress::Progress;
use crate::map::NodeGrid;
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::RasterView;
use crate::map::features::GroundRaster;
use crate::map::game::FlatHex;
use crate::map::labels::placer::LabelPlacer;
use crate::map::projection::{Gnomonic, MapFrame, Projection};
use crate::map::sheet::labels::POINT_MM;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::map::theme::{paper, print};
use crate::people::geometry::Cap;
use crate::value::colour::Rgba;

/// The resolution at which the paper style's symbols come out about as large as in the window.
const PX_PER_MM: f64 = 4.4;
/// Smaller hexes have no sides drawn.
const MIN_HEX_PX: f64 = 6.0;

/// Draws a panel, and returns its pixels row by row from the top, or `None` if the user cancelled.
pub(crate) fn texture_panel(
    source: MapSource<'_>,
    level: Level,
    panel: &Gnomonic,
    size_px: UVec2,
    progress: &Progress,
) -> Option<Vec<Rgba>> {
    let source = MapSource { detail: source.detail.on(level), ..source };
    let [low, high] = panel.bounds();
    let scale = f64::from(size_px.x) / PX_PER_MM / (high.x - low.x);
    let frame = MapFrame { projection: panel, origin: -low * scale, scale };
    let has_sides = level.spacing_rad() * scale * PX_PER_MM >= MIN_HEX_PX;
    let hexes = has_sides.then(|| hexes(level, panel));
    let spec = MapSpec { source, level, cap: Cap::PLANET, hexes, title: None };
    let sheet = PlanetSheet { spec: &spec, frame, pen: 1.0 };
    let read = || {
        let raster = GroundRaster::read(
            source.world,
            source.colouring.known,
            frame,
            NODE_STEP_MM,
            progress,
        )?;
        Some(lit_from_north_west(raster, frame, panel))
    };
    let mut drawing = Drawing::new(1.0 / PX_PER_MM);
    if let Some(hexes) = spec.game_hexes() {
        let raster = if source.detail == Detail::Hexes { None } else { Some(read()?) };
        game::draw_texture(&mut drawing, sheet, hexes, raster.as_ref(), progress)?;
    } else {
        let mut placer = LabelPlacer::new(frame.bounds(), POINT_MM);
        draw_ground(&mut drawing, sheet, &Landscape::new(sheet, &read()?, &[]), &mut placer);
    }
    let background =
        if spec.style() == Style::Paper { paper::CREAM } else { print::NATURAL_BACKGROUND };
    let view = RasterView {
        corner: DVec2::ZERO,
        px_per_mm: PX_PER_MM,
        size_px: size_px.into(),
        background,
    };
    (!progress.is_cancelled()).then(|| view.pixels(&drawing))
}

/// The hexes that the panel touches.
fn hexes(level: Level, panel: &Gnomonic) -> Hexes {
    let grid = NodeGrid::over(panel.bounds(), level.spacing_rad() / 4.0, 2);
    let cell = |node: usize| CellId::holding(panel.point(grid.place(node)), level);
    let is_in_front =
        |cell: &CellId| cell.corner_points().iter().all(|&corner| panel.place_of(corner).is_some());
    let cells: BTreeSet<CellId> = (0..grid.node_count()).map(cell).collect();
    let hex = |cell: CellId| FlatHex::projected(cell, |point| panel.project(point));
    Hexes::new(cells.into_iter().filter(is_in_front).map(hex).collect())
}

/// Turns the slopes to compass directions, so that neighbouring panels are lit alike although their axes differ.
fn lit_from_north_west(
    mut raster: GroundRaster,
    frame: MapFrame<'_>,
    panel: &Gnomonic,
) -> GroundRaster {
    for (k, node) in raster.nodes.iter_mut().enumerate() {
        let point = panel.point((raster.grid.place(k) - frame.origin) / frame.scale);
        let north = panel.project(point + 1e-6 * north_at(point)) - panel.project(point);
        let south = -north.normalize().as_vec2();
        node.uphill = [-south.perp(), south].map(|axis| axis.dot(node.uphill)).into();
    }
    raster
}
