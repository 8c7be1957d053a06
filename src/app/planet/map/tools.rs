//! What each tool draws on the ground.

use egui::{Color32, Ui};

use super::overlay::{MIN_TINTED_HEX_PT, Overlay};
use super::{journey, side_view};
use crate::app::planet::state::{
    BrushKind, BrushSettings, BrushTool, EditMode, PenTool, PlanetState, PlayTool, SightResult,
    SightTool,
};
use crate::app::widgets::theme;
use crate::grid::{CellId, Region, RegionExtent};
use crate::people::{Familiarity, straight_line};
use crate::value::unit::Unit;
use crate::world::Brush;
use crate::world::viewshed::LineOfSight;

/// The maximum number of cells that are tinted for the brush and its strokes together.
const MAX_BRUSH_CELLS: usize = 3000;
/// A line of more cells than this is drawn without tinting them.
const MAX_LINE_CELLS: usize = 120;
const LINE_SEGMENTS: u32 = 96;

/// Outlines the Panzer tab's map, and the cell that is selected for the next one.
pub(super) fn panzer_link(overlay: &Overlay<'_>, state: &PlanetState) {
    // Only a map that the game master has cut records where it lies.
    if !state.view.audience.is_players()
        && let Some(outline) = state.panzer.outline(overlay.planet.source.world.settings().seed())
    {
        overlay.line(outline.iter().copied(), theme::FAILURE);
    }
    if let Some(cell) = state.selected_cell() {
        overlay.outline(cell, theme::ACCENT);
    }
}

pub(super) fn brush(
    overlay: &Overlay<'_>,
    brush: &BrushTool,
    active: BrushSettings,
    hovered: Option<CellId>,
) {
    let mut cells_left = MAX_BRUSH_CELLS;
    let mut tint = |cells: &mut dyn Iterator<Item = CellId>, settings| {
        let colour = brush_colour(settings);
        for cell in cells.take(cells_left) {
            overlay.tint(cell, colour);
            cells_left -= 1;
        }
    };
    if let Some(cell) = hovered {
        let settings = brush.stroke().map_or(active, |stroke| stroke.settings);
        tint(&mut settings.footprint(cell), settings);
        // A stroke on the base level fades out over the next ring.
        if settings.reshapes_on(cell.level())
            && let Some(middle) = settings.footprint(cell).next()
            && let Ok(reach) =
                Region::new(middle, RegionExtent::Rings(u32::from(settings.rings) + 1))
        {
            for rim in reach.rim() {
                overlay.line(rim, brush_colour(settings));
            }
        }
    }
    for stroke in [brush.stroke(), brush.finished_stroke()].into_iter().flatten() {
        tint(&mut stroke.cells.iter().copied(), stroke.settings);
    }
}

fn brush_colour(settings: BrushSettings) -> Color32 {
    match settings.tool {
        BrushKind::Shape(Brush::Land) => Color32::LIGHT_GREEN,
        BrushKind::Shape(Brush::Water) => Color32::LIGHT_BLUE,
        BrushKind::Paint => {
            theme::colour(settings.terrain.colour()).lerp_to_gamma(Color32::WHITE, 0.3)
        }
        BrushKind::EraseLines(_) | BrushKind::Reveal(Familiarity::Unknown, _) => theme::FAILURE,
        _ => theme::ACCENT,
    }
}

/// Previews what the pen's next click would draw.
pub(super) fn pen(overlay: &Overlay<'_>, pen: &PenTool, hovered: Option<CellId>) {
    let Some(last) = pen.last() else { return };
    overlay.outline(last.cell, theme::ACCENT);
    let Some(to) = hovered.filter(|cell| cell.level() == last.cell.level()) else { return };
    let is_short = last.cell.steps_to(to).is_ok_and(|steps| steps as usize <= MAX_LINE_CELLS);
    if pen.settings.mode == EditMode::Lines && !pen.finds_way() && is_short {
        for cell in straight_line(last.cell, to) {
            overlay.tint(cell, theme::ACCENT);
        }
    } else {
        let fraction = |k: u32| f64::from(k) / f64::from(LINE_SEGMENTS);
        let points = (0..=LINE_SEGMENTS)
            .map(|k| last.point.lerp(to.point(), fraction(k)).normalize_or(last.point));
        overlay.thin_line(points, theme::ACCENT);
    }
}

pub(super) fn route(overlay: &Overlay<'_>, state: &PlanetState) {
    let play = &state.play;
    if let Some(journey) = play.journey().filter(|journey| state.shows_journey(journey)) {
        journey::draw(overlay, journey);
    }
    for &stop in play.stops().iter().filter(|_| play.tool == PlayTool::Route) {
        overlay.outline(stop, theme::ACCENT);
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
    if path.len() <= MAX_LINE_CELLS && spacing > MIN_TINTED_HEX_PT {
        for &cell in path {
            let blocks = line.sight.blockers.iter().any(|blocker| blocker.cell == cell);
            overlay.tint(cell, if blocks { theme::FAILURE } else { theme::TEXT });
        }
    }
    let start = overlay.planet.centre_of(observer);
    // The middle cell picks the great circle when the ends are opposite each other.
    let ahead =
        path[path.len() / 2].point() * 1e-9 + overlay.planet.centre_of(path[path.len() - 1]);
    let tangent = (ahead - start * start.dot(ahead)).normalize_or_zero();
    let points = (0..=LINE_SEGMENTS).map(|k| {
        let angle = line.length_rad * f64::from(k) / f64::from(LINE_SEGMENTS);
        start * angle.cos() + tangent * angle.sin()
    });
    overlay.line(points, if line.sight.visible { theme::GOOD } else { theme::FAILURE });
}
