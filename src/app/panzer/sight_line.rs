//! The line of sight from the observer to the pointer, on the map.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};

use super::shading::{HINDERED, mark_disagreement};
use crate::app::widgets::screen::ScreenCanvas;
use crate::hex::{Hex, centre, hex_at, hexagon, side_ends};
use crate::map::canvas::FlatCanvas;
use crate::map::theme::paper;
use crate::panzer::{LineMethod, PanzerMap, SightRules};
use crate::sight::bresenham::{self, COLUMN_PX, PixelLine, TEMPLATE_PX};
use crate::sight::{Obstacle, Sight};
use crate::value::colour::Rgba;

const CLEAR: Rgba = [16, 122, 66, 255];
pub(super) const BLOCKED: Rgba = [208, 40, 36, 255];
const CROSSED_HEX_TINT: Rgba = [255, 232, 70, 100];
const HALO_INK: Rgba = [255, 255, 255, 230];
const RASTER_HEX_INK: Rgba = [20, 70, 190, 255];
/// From this many points per hex radius, the Bresenham method's line and hexes are drawn pixel by pixel.
const MIN_PIXEL_SCALE: f64 = 130.0;

pub(super) struct MapSightLine {
    /// The observer's hex, then the target's.
    pub ends: [Hex; 2],
    pub sight: Sight<Hex>,
    /// With the Bresenham method, the exact method's result for comparison.
    pub exact: Option<Sight<Hex>>,
}

impl MapSightLine {
    pub fn new(map: &PanzerMap, from: Hex, to: Hex, rules: SightRules) -> Option<Self> {
        let exact = (rules.method == LineMethod::Bresenham)
            .then(|| map.sight(from, to, SightRules { method: LineMethod::Exact, ..rules }))
            .flatten();
        Some(Self { ends: [from, to], sight: map.sight(from, to, rules)?, exact })
    }

    /// A sentence that lists the hexes between the ends, shortened in the middle to `max_ids`.
    pub fn crossed_summary(&self, map: &PanzerMap, max_ids: usize) -> String {
        let hexes = self.sight.profile.iter().filter(|crossing| crossing.beyond.is_none());
        let mut ids: Vec<String> = hexes.map(|crossing| map.id_text(crossing.cell)).collect();
        let count = ids.len();
        if count > max_ids {
            ids.splice(max_ids / 2..count - max_ids / 2, ["…".to_owned()]);
        }
        if count == 0 {
            "No hex lies between.".to_owned()
        } else {
            format!("Crosses {count}: {}", ids.join(" "))
        }
    }

    /// Outlines what hinders or blocks the line and, if `tinted`, tints the crossed hexes. Call it before drawing the counters.
    pub fn draw_path(&self, canvas: &mut ScreenCanvas<'_>, tinted: bool) {
        if tinted {
            for &hex in &self.sight.path {
                canvas.fill(&hexagon(hex), CROSSED_HEX_TINT);
            }
        }
        for obstacle in &self.sight.hindered_by {
            canvas.outline(&hexagon(obstacle.cell), 2.2, HINDERED);
        }
        for (k, blocker) in self.sight.blockers.iter().enumerate() {
            let hex = blocker.cell;
            // The first blocker is bold. A blocking hexside is bolder still, and at least 0.12 hex radii wide.
            let width_pt = if k == 0 { 3.2 } else { 1.3 };
            match blocker.beyond.map(|beyond| hex.side_toward(beyond)) {
                Some(side) => canvas.line(
                    &side_ends(hex, side),
                    (f64::from(width_pt + 2.0) * canvas.finest()).max(0.12),
                    BLOCKED,
                ),
                None => canvas.outline(&hexagon(hex), width_pt, BLOCKED),
            }
        }
        if let Some(exact) = &self.exact {
            let [by_pixels, exact] = [&self.sight, exact]
                .map(|sight| sight.path.iter().copied().collect::<BTreeSet<Hex>>());
            for &hex in by_pixels.symmetric_difference(&exact) {
                mark_disagreement(canvas, hex);
            }
        }
    }

    /// Draws the line in the colours of its [`stretches`](Self::stretches).
    pub fn draw_line(&self, canvas: &mut ScreenCanvas<'_>) {
        if self.exact.is_some() && canvas.view.scale() >= MIN_PIXEL_SCALE {
            return self.draw_pixels(canvas);
        }
        let [from, to] = self.ends.map(centre);
        let one_pt = canvas.finest();
        canvas.line(&[from, to], 4.4 * one_pt, HALO_INK);
        for (along, ink) in self.stretches() {
            canvas.line(&along.map(|along| from.lerp(to, along)), 2.2 * one_pt, ink);
        }
        canvas.disc(to, 5.5 * one_pt, HALO_INK);
        canvas.disc(to, 4.0 * one_pt, self.ink_at(1.0));
    }

    /// The parts of the line as fractions of it, each with its colour: green at first, violet from the first hindrance,
    /// and red from the first blocker.
    pub fn stretches(&self) -> impl Iterator<Item = ([f64; 2], Rgba)> {
        let start = |obstacles: &[Obstacle<Hex>]| {
            obstacles.first().map_or(1.0, |first| first.stretch[0].to_f64())
        };
        let blocked = start(&self.sight.blockers);
        let hindered = start(&self.sight.hindered_by).min(blocked);
        let all =
            [([0.0, hindered], CLEAR), ([hindered, blocked], HINDERED), ([blocked, 1.0], BLOCKED)];
        all.into_iter().filter(|([from, to], _)| from < to)
    }

    /// The line's colour at a fraction of the way along it.
    pub fn ink_at(&self, along: f64) -> Rgba {
        self.stretches()
            .filter(|([from, _], _)| *from <= along)
            .last()
            .map_or(CLEAR, |(_, ink)| ink)
    }

    /// Draws the Bresenham method's raster, magnified: each crossed hex as striped rows, then the line's pixels.
    fn draw_pixels(&self, canvas: &mut ScreenCanvas<'_>) {
        let pixel_size = centre(Hex::new(1, 0)) / COLUMN_PX.as_dvec2();
        let top_left =
            |pixel: IVec2| (pixel.as_dvec2() - TEMPLATE_PX.as_dvec2() / 2.0) * pixel_size;
        // Fills `length` pixels of a row. The run is inset by 0.06 of a pixel, so that neighbours stay apart.
        let fill_pixels = |canvas: &mut ScreenCanvas<'_>,
                           pixel: IVec2,
                           length: i32,
                           colour: Rgba| {
            let low = top_left(pixel) + pixel_size * 0.06;
            let high = top_left(pixel + IVec2::new(length, 1)) - pixel_size * 0.06;
            canvas.fill(&[low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)], colour);
        };
        let [low, high] = canvas.view.area();
        // Hexes farther than this from the middle of the view are skipped.
        let reach = hex_at(low).distance(hex_at(high)) + 2;
        for &hex in
            self.sight.path.iter().filter(|hex| hex.distance(hex_at(low.midpoint(high))) <= reach)
        {
            for row in 0..TEMPLATE_PX.y {
                let (left, right) = bresenham::span(row).into_inner();
                let at = |x: i32| bresenham::origin_px(hex) + IVec2::new(x, row);
                let [red, green, blue, _] = RASTER_HEX_INK;
                let stripe = [red, green, blue, if row % 2 == 0 { 34 } else { 8 }];
                fill_pixels(canvas, at(left), right - left + 1, stripe);
                for x in [left, right] {
                    fill_pixels(canvas, at(x), 1, RASTER_HEX_INK);
                }
            }
        }
        let line = PixelLine::new(self.ends[0], self.ends[1]);
        let is_in_view = |corner: DVec2| corner.clamp(low - pixel_size, high) == corner;
        for index in (0..=line.last()).filter(|&index| is_in_view(top_left(line.pixel(index)))) {
            let ink = self.ink_at(f64::from(index) / f64::from(line.last()));
            fill_pixels(canvas, line.pixel(index), 1, ink);
        }
    }
}

pub(super) fn draw_observer(canvas: &mut ScreenCanvas<'_>, hex: Hex) {
    canvas.outline(&hexagon(hex), 5.0, HALO_INK);
    canvas.outline(&hexagon(hex), 2.4, paper::TEXT);
    canvas.disc(centre(hex), 5.5 * canvas.finest(), HALO_INK);
    canvas.disc(centre(hex), 4.0 * canvas.finest(), paper::TEXT);
}
