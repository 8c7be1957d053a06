//! A map on paper: its title and scale above, its legend below or beside it, and its key overleaf.

use glam::DVec2;

use super::pages::{MARGIN, MAX_PAGES, OVERLAP, page_counts, page_step};
use super::printed_map::{MapPlacement, finest_for, pen_for};
use super::{PageSetup, Paper, Poster, PrintError, PrintedMap, SheetPurpose, key, legend, margins};
use crate::ValueError;
use crate::io::progress::Progress;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline::rectangle;
use crate::map::theme::paper;

/// The height of the title block on A3 or smaller paper. All the margins grow on larger paper.
const HEADER: f64 = margins::HEADER_SIZE.y;
/// The distance from the map to the outside of its frame.
const PADDING: f64 = 1.8;
/// The distance from the frame to the legend.
const GAP: f64 = 1.6;
/// The largest hexes that a map is enlarged to in order to fill its page.
const MAX_HEX_MM: f64 = 40.0;

/// The legend stands beside the map only if that enlarges the map by this factor.
const MIN_GAIN_BESIDE: f64 = 1.03;

#[derive(Clone, Copy, PartialEq)]
enum LegendPosition {
    Below,
    /// On the right of a map of one page, whose shape leaves room there.
    Beside,
}

/// The positions of the map and its margins, for one orientation of the page and one position of the legend.
struct PageLayout {
    page: DVec2,
    legend_position: LegendPosition,
    /// The width that the legend takes beside the map, with its gap.
    beside_width: f64,
    size: DVec2,
    /// The length of the map's unit on paper.
    scale: f64,
    /// The scale that fills one page, which is `scale` unless a hex size is given.
    filling_scale: f64,
    map_corner: DVec2,
    /// The factor by which the title, the legend and the scale are enlarged.
    margin_scale: f64,
    /// The width of the title and the legend before that enlargement.
    margin_width: f64,
    footer_top: f64,
}

impl PageLayout {
    fn new(
        printed: &PrintedMap,
        hex_mm: Option<f64>,
        page: DVec2,
        legend_position: LegendPosition,
    ) -> Self {
        let margin_scale =
            (page.element_product() / Paper::A3.size_mm().element_product()).powf(0.35).max(1.0);
        let (header, padding) = (HEADER * margin_scale, PADDING * margin_scale + 0.3);
        let is_below = legend_position == LegendPosition::Below;
        let footer = |width: f64| {
            let legend_height = if is_below { legend::height(width / margin_scale) } else { 0.0 };
            (GAP + legend_height + margins::SMALL_PRINT_HEIGHT) * margin_scale
        };
        let inner = page - 2.0 * MARGIN;
        let height = inner.y - header - footer(inner.x);
        let beside_width = if is_below {
            0.0
        } else {
            (GAP + legend::width(height / margin_scale)) * margin_scale
        };
        let room = DVec2::new(inner.x - beside_width, height) - 2.0 * padding;
        let fit_scale = (room / printed.size()).min_element();
        let filling_scale = printed
            .hex_size
            .map_or(fit_scale, |hex_size| fit_scale.min(MAX_HEX_MM * margin_scale / hex_size));
        let scale = hex_mm
            .zip(printed.hex_size)
            .map_or(filling_scale, |(hex_mm, hex_size)| hex_mm / hex_size);
        let map = printed.size() * scale;
        let spare = ((room - map) / 2.0).max(DVec2::ZERO);
        let map_corner = MARGIN + padding + DVec2::Y * header + spare;
        // The title and the legend stay within the first column of pages, and clear of the overlaps.
        let is_wide = map.x > room.x + 1e-6;
        let width = if is_wide { page_step(page).x } else { inner.x };
        let mut footer_top = map_corner.y + map.y + padding + spare.y;
        let row = ((footer_top - MARGIN) / page_step(page).y).floor();
        let row_top = MARGIN + row * page_step(page).y;
        // On a poster, a footer that would run off its row of pages moves to the next row.
        if scale > fit_scale + 1e-9 {
            footer_top = footer_top.max(row_top + if row > 0.0 { OVERLAP } else { 0.0 });
            if footer_top + footer(width) > row_top + inner.y + 1e-6 {
                footer_top = row_top + inner.y;
            }
        }
        let size =
            DVec2::new(map_corner.x + map.x + padding + beside_width, footer_top + footer(width))
                + MARGIN;
        let (size, margin_width) = (size.max(page), width / margin_scale);
        Self {
            page,
            legend_position,
            beside_width,
            size,
            scale,
            filling_scale,
            map_corner,
            margin_scale,
            margin_width,
            footer_top,
        }
    }

    fn page_count(&self) -> f64 {
        page_counts(self.size, self.page).element_product()
    }

    /// The layout with the fewest pages, and of those the one that would fit the largest map on one page.
    fn best(printed: &PrintedMap, setup: &PageSetup) -> Self {
        let merit = |layout: &Self| match layout.legend_position {
            LegendPosition::Below => (-layout.page_count(), layout.filling_scale),
            LegendPosition::Beside if layout.page_count() > 1.0 => (f64::MIN, 0.0),
            LegendPosition::Beside => (-1.0, layout.filling_scale / MIN_GAIN_BESIDE),
        };
        let [first, others @ ..] = [
            (0, LegendPosition::Below),
            (1, LegendPosition::Below),
            (0, LegendPosition::Beside),
            (1, LegendPosition::Beside),
        ]
        .map(|(turn, position)| {
            Self::new(printed, setup.hex_mm, setup.page_sizes()[turn], position)
        });
        others
            .into_iter()
            .fold(first, |best, other| if merit(&other) > merit(&best) { other } else { best })
    }
}

pub(crate) fn lay_out(
    printed: &PrintedMap,
    setup: &PageSetup,
    purpose: SheetPurpose,
    progress: &Progress,
) -> Result<Poster, PrintError> {
    let layout = PageLayout::best(printed, setup);
    let hex_mm = printed.hex_size.map(|hex_size| hex_size * layout.scale);
    if layout.page_count() > MAX_PAGES.into() {
        let remedy = format!(
            "that takes {} pages, and the limit is {MAX_PAGES}; use smaller hexes or a smaller region",
            layout.page_count()
        );
        let hex_mm = format!("{:.1}", hex_mm.unwrap_or_default());
        return Err(PrintError::TooLarge(ValueError::new("hex size in mm", hex_mm, remedy)));
    }

    let mut canvas = Drawing::new(finest_for(hex_mm.unwrap_or(0.0)));
    let pen = hex_mm.map_or(0.85 * layout.margin_scale.sqrt(), pen_for);
    let origin = layout.map_corner - printed.extent[0] * layout.scale;
    let placement =
        MapPlacement { origin, scale: layout.scale, pen, parts: setup.parts, purpose, progress };
    canvas.start_layer("Ground");
    let extras = (printed.paint)(&mut canvas, placement).ok_or(PrintError::Cancelled)?;
    setup.parts.remove_hidden(&mut canvas);
    let title = setup.title.clone().unwrap_or(extras.title);

    let (low, high) = (layout.map_corner, layout.map_corner + printed.size() * layout.scale);
    canvas.start_layer("Frame and title");
    for (out, width) in [(0.6, 0.15), (PADDING - 0.3, 0.6)] {
        let out = out * layout.margin_scale;
        canvas.line(&rectangle(low - out, high + out), width * layout.margin_scale, paper::TEXT);
    }
    // The header and the legend are no wider than the map, unless they need more.
    let framed = (high - low) / layout.margin_scale + 2.0 * PADDING;
    let height = legend::height(layout.margin_width);
    let needed = match layout.legend_position {
        LegendPosition::Below => framed.x.max(legend::min_width(&extras.legend, height)),
        LegendPosition::Beside => framed.x + layout.beside_width / layout.margin_scale,
    };
    let width = needed.max(margins::HEADER_SIZE.x).min(layout.margin_width);
    let left = MARGIN + (layout.margin_width - width) / 2.0 * layout.margin_scale;
    let header_top = (low.y - (HEADER + PADDING) * layout.margin_scale).max(MARGIN);
    canvas.scaled(DVec2::new(left, header_top), layout.margin_scale, |canvas| {
        let km_per_mm = printed.unit_km / layout.scale * layout.margin_scale;
        margins::header(canvas, printed, &title, width, km_per_mm, setup.unit);
    });
    // On a page with room to spare, the legend follows the map.
    let is_one_page = layout.page_count() == 1.0;
    let footer_top =
        if is_one_page { high.y + PADDING * layout.margin_scale } else { layout.footer_top };
    canvas.start_layer("Legend");
    let mut footer = DVec2::new(left, footer_top + GAP * layout.margin_scale);
    let (corner, room) = match layout.legend_position {
        LegendPosition::Below => (footer, DVec2::new(width, height)),
        LegendPosition::Beside => (
            DVec2::new(high.x, low.y) + DVec2::new(PADDING + GAP, -PADDING) * layout.margin_scale,
            DVec2::new(layout.beside_width / layout.margin_scale - GAP, framed.y),
        ),
    };
    canvas.scaled(corner, layout.margin_scale, |canvas| {
        let used_height = legend::draw(canvas, &extras.legend, room);
        if layout.legend_position == LegendPosition::Below {
            footer.y += used_height * layout.margin_scale;
        }
    });
    let has_speeds = extras.legend.iter().any(|item| item.note.is_some());
    let speeds =
        has_speeds.then(|| "speeds are on foot; a step goes half at each hex's speed".to_owned());
    let parts = Vec::from_iter(printed.small_print.iter().cloned().chain(speeds));
    canvas
        .scaled(footer, layout.margin_scale, |canvas| margins::small_print(canvas, &parts, width));
    Ok(Poster {
        key: key::pages(&extras.key, &title, layout.page),
        key_entries: extras.key,
        title,
        drawing: canvas,
        size_mm: layout.size,
        page_mm: layout.page,
        map_bottom: high.y + PADDING * layout.margin_scale,
        hex_mm,
        is_preview: purpose == SheetPurpose::Preview,
    })
}
