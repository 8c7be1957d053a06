//! A map on paper: its title above, its legend and scale below, and its key overleaf.

use glam::DVec2;

use super::pages::{MARGIN, MAX_PAGES, OVERLAP, page_counts, page_step};
use super::printed_map::{MapPlacement, finest_for, pen_for};
use super::{PageSetup, Paper, Poster, PrintError, PrintedMap, Purpose, key, legend, margins};
use crate::ValueError;
use crate::io::progress::Progress;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline::rectangle;
use crate::map::theme::paper;

/// The margins' sizes are those on A3 or less, and grow with larger paper.
const HEADER: f64 = 19.0;
/// Between the map and the outside of its frame, and between that and the legend.
const PADDING: f64 = 1.8;
const GAP: f64 = 3.0;
/// Filling the page makes no larger hexes.
const LARGEST_HEX: f64 = 40.0;

/// Where everything goes on a page that is turned one way.
struct Plan {
    page: DVec2,
    size: DVec2,
    /// The length of the map's unit.
    scale: f64,
    map_corner: DVec2,
    /// The margins' size, and their width in their own unit.
    margin_scale: f64,
    margin_width: f64,
    footer_top: f64,
}

impl Plan {
    fn new(printed: &PrintedMap, hex_mm: Option<f64>, page: DVec2) -> Self {
        let margin_scale =
            (page.element_product() / Paper::A3.size_mm().element_product()).powf(0.35).max(1.0);
        let (header, padding) = (HEADER * margin_scale, PADDING * margin_scale + 0.3);
        let footer = |width: f64| {
            let legend_width = width / margin_scale - margins::decorations(printed).x;
            (GAP + legend::height(legend_width).max(margins::decorations(printed).y)) * margin_scale
        };
        let inner = page - 2.0 * MARGIN;
        let room = inner - 2.0 * padding - DVec2::Y * (header + footer(inner.x));
        let filling = (room / printed.size()).min_element();
        let scale = match (printed.hex_size, hex_mm) {
            (Some(hex_size), Some(hex_mm)) => hex_mm / hex_size,
            (Some(hex_size), None) => filling.min(LARGEST_HEX * margin_scale / hex_size),
            (None, _) => filling,
        };
        let map = printed.size() * scale;
        let spare = ((room - map) / 2.0).max(DVec2::ZERO);
        let map_corner = MARGIN + padding + DVec2::Y * header + spare;
        // The title and the legend keep to the first column of pages, and clear of what that shares with others.
        let is_wide = map.x > room.x + 1e-6;
        let width = if is_wide { page_step(page).x } else { inner.x };
        let mut footer_top = map_corner.y + map.y + padding + spare.y;
        let row = ((footer_top - MARGIN) / page_step(page).y).floor();
        let row_top = MARGIN + row * page_step(page).y;
        if scale > filling + 1e-9 {
            footer_top = footer_top.max(row_top + if row > 0.0 { OVERLAP } else { 0.0 });
            if footer_top + footer(width) > row_top + inner.y + 1e-6 {
                footer_top = row_top + inner.y;
            }
        }
        let size = DVec2::new(map_corner.x + map.x + padding, footer_top + footer(width)) + MARGIN;
        let margin_width = width / margin_scale;
        Self {
            page,
            size: size.max(page),
            scale,
            map_corner,
            margin_scale,
            margin_width,
            footer_top,
        }
    }

    fn page_count(&self) -> f64 {
        page_counts(self.size, self.page).element_product()
    }
}

pub(crate) fn lay_out(
    printed: &PrintedMap,
    setup: &PageSetup,
    purpose: Purpose,
    progress: &Progress,
) -> Result<Poster, PrintError> {
    let [upright, turned] = setup.page_sizes().map(|page| Plan::new(printed, setup.hex_mm, page));
    let fit = |plan: &Plan| (-plan.page_count(), Plan::new(printed, None, plan.page).scale);
    let plan = if fit(&turned) > fit(&upright) { turned } else { upright };
    let hex_mm = printed.hex_size.map(|hex_size| hex_size * plan.scale);
    if plan.page_count() > MAX_PAGES.into() {
        let remedy = format!(
            "that takes {} pages, and the limit is {MAX_PAGES}; use smaller hexes or a smaller region",
            plan.page_count()
        );
        let hex_mm = format!("{:.1}", hex_mm.unwrap_or_default());
        return Err(PrintError::TooLarge(ValueError::new("hex size in mm", hex_mm, remedy)));
    }

    let mut canvas = Drawing::new(finest_for(hex_mm.unwrap_or(0.0)));
    let pen = hex_mm.map_or(0.85 * plan.margin_scale.sqrt(), pen_for);
    let origin = plan.map_corner - printed.extent[0] * plan.scale;
    let placement = MapPlacement { origin, scale: plan.scale, pen, purpose, progress };
    canvas.start_layer("Ground");
    let contents = (printed.paint)(&mut canvas, placement).ok_or(PrintError::Cancelled)?;
    let title = setup.title.clone().unwrap_or(contents.title);

    let (low, high) = (plan.map_corner, plan.map_corner + printed.size() * plan.scale);
    canvas.start_layer("Frame and title");
    for (out, width) in [(0.6, 0.15), (PADDING - 0.3, 0.6)] {
        let out = out * plan.margin_scale;
        canvas.line(&rectangle(low - out, high + out), width * plan.margin_scale, paper::TEXT);
    }
    let header_top = (low.y - (HEADER + PADDING) * plan.margin_scale).max(MARGIN);
    canvas.scaled(DVec2::new(MARGIN, header_top), plan.margin_scale, |canvas| {
        margins::header(canvas, &title, &printed.subtitle, plan.margin_width);
    });
    // On a page with room to spare, the legend follows the map.
    let is_one_page = plan.page_count() == 1.0;
    let footer_top =
        if is_one_page { high.y + PADDING * plan.margin_scale } else { plan.footer_top };
    let decorations = margins::decorations(printed);
    let height = legend::height(plan.margin_width - decorations.x).max(decorations.y);
    // It is no wider than the map, if it has room so.
    let least = legend::least_width(contents.legend.len(), height) + decorations.x;
    let framed = (high.x - low.x) / plan.margin_scale + 2.0 * PADDING;
    let width = framed.max(least).min(plan.margin_width);
    let corner = DVec2::new(MARGIN, footer_top)
        + DVec2::new((plan.margin_width - width) / 2.0, GAP) * plan.margin_scale;
    canvas.start_layer("Legend");
    canvas.scaled(corner, plan.margin_scale, |canvas| {
        let room = DVec2::new(width - decorations.x, height);
        legend::draw(canvas, &contents.legend, room);
        let km_per_mm = printed.unit_km / plan.scale * plan.margin_scale;
        margins::draw_decorations(canvas, printed, DVec2::X * room.x, km_per_mm, setup.unit);
    });
    Ok(Poster {
        key: key::pages(&contents.key, &title, plan.page),
        title,
        drawing: canvas,
        size_mm: plan.size,
        page_mm: plan.page,
        map_bottom: high.y + PADDING * plan.margin_scale,
        hex_mm,
        is_preview: purpose == Purpose::Preview,
    })
}
