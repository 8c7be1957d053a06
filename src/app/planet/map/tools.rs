//! What each tool draws on the ground.

use egui::{Color32, Ui};

use super::overlay::Overlay;
use super::side_view;
use crate::app::planet::state::{
    BrushSettings, BrushTool, PanzerLink, SightResult, SightTool, Tool,
};
use crate::app::theme;
use crate::grid::CellId;
use crate::render::Camera;
use crate::style::look::Look;
use crate::value::words::Unit;
use crate::world::Brush;
use crate::world::viewshed::LineOfSight;

/// No more of a brush's and its strokes' cells are tinted than this.
const MOST_BRUSH_CELLS: usize = 3000;
/// A line of sight's cells are tinted while there are no more than this, and they are this many points apart.
const MOST_LINE_CELLS: usize = 120;
const LEAST_LINE_SPACING: f64 = 9.0;
const LINE_SEGMENTS: u32 = 96;

pub(super) fn panzer_link(overlay: &Overlay<'_>, link: &PanzerLink, camera: Camera) {
    if let Some(outline) = link.outline(overlay.planet.source.world.settings().seed()) {
        overlay.line(outline.iter().copied(), theme::FAILURE);
    }
    if let Some(cell) = link.selected_in_view(overlay.planet, camera) {
        overlay.outline(cell, theme::ACCENT);
    }
}

pub(super) fn brush(overlay: &Overlay<'_>, brush: &BrushTool, hovered: Option<CellId>) {
    let mut cells_left = MOST_BRUSH_CELLS;
    let mut tint = |cells: &mut dyn Iterator<Item = CellId>, settings| {
        let colour = brush_colour(settings);
        for cell in cells.take(cells_left) {
            overlay.tint(cell, colour);
            cells_left -= 1;
        }
    };
    if let Some(cell) = hovered {
        let settings = brush.stroke().map_or(brush.settings, |stroke| stroke.settings);
        tint(&mut settings.footprint(cell), settings);
    }
    for stroke in [brush.stroke(), brush.finished_stroke()].into_iter().flatten() {
        tint(&mut stroke.cells.iter().copied(), stroke.settings);
    }
}

fn brush_colour(settings: BrushSettings) -> Color32 {
    match settings.tool {
        Tool::Shape(Brush::Land) => Color32::LIGHT_GREEN,
        Tool::Shape(Brush::Water) => Color32::LIGHT_BLUE,
        Tool::Paint => theme::colour(Look::default().entry(settings.terrain).colour)
            .lerp_to_gamma(Color32::WHITE, 0.3),
        _ => theme::ACCENT,
    }
}

pub(super) fn sight(ui: &Ui, overlay: &Overlay<'_>, sight: &SightTool, unit: Unit) {
    if let (Some(SightResult::Line(line)), Some(observer)) = (sight.result(), sight.observer) {
        line_of_sight(overlay, line, observer);
        side_view::show(ui, overlay.rect, line, unit);
    }
    for cell in [sight.observer, sight.target].into_iter().flatten() {
        overlay.outline(cell, theme::ACCENT);
    }
}

fn line_of_sight(overlay: &Overlay<'_>, line: &LineOfSight, observer: CellId) {
    let path = &line.sight.path;
    let spacing = overlay.camera_view.spacing(observer.level());
    if path.len() <= MOST_LINE_CELLS && spacing > LEAST_LINE_SPACING {
        for &cell in path {
            let blocks = line.sight.blockers.iter().any(|blocker| blocker.cell == cell);
            overlay.tint(cell, if blocks { theme::FAILURE } else { theme::TEXT });
        }
    }
    let start = observer.point();
    // The middle cell picks the great circle when the ends are opposite each other.
    let ahead = path[path.len() / 2].point() * 1e-9 + path[path.len() - 1].point();
    let tangent = (ahead - start * start.dot(ahead)).normalize_or_zero();
    let points = (0..=LINE_SEGMENTS).map(|k| {
        let angle = line.length_rad * f64::from(k) / f64::from(LINE_SEGMENTS);
        start * angle.cos() + tangent * angle.sin()
    });
    overlay.line(points, if line.sight.visible { theme::GOOD } else { theme::FAILURE });
}
