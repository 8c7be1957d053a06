//! Shades the hexes that are out of sight or hindered. The field of view is computed at once if that is cheap, and
//! otherwise in the background. An out-of-date field is never drawn.

use std::collections::BTreeMap;

use glam::DVec2;

use super::overview::Overview;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::screen::ScreenCanvas;
use crate::hex::{Hex, Side, centre, hexagon, side_ends};
use crate::map::canvas::FlatCanvas;
use crate::map::theme::paper;
use crate::panzer::{Army, LineEnd, LineMethod, MapField, PanzerMap, SightRules};
use crate::value::colour::Rgba;

/// A field of view is computed on the window's thread if the map's hexes times the observers is at most this.
const MAX_QUICK_HEXES: usize = 12_000;
/// The translucent fill over hexes that are out of sight.
pub(super) const BLIND: Rgba = [250, 252, 255, 76];
pub(super) const BLIND_EDGE: Rgba = [52, 84, 150, 235];
const HATCHING_INK: Rgba = [52, 84, 150, 62];
/// The tint that replaces the fill and the hatching when the map is zoomed far out.
const FAR_BLIND: Rgba = [96, 124, 200, 84];
/// The colour of whatever shows a hindrance. It is violet, since no terrain is.
pub(super) const HINDERED: Rgba = [118, 66, 196, 255];
/// A hindered hex shows its hindrance as a number if its radius is at least this many points.
const MIN_NUMBERED_RADIUS_PT: f64 = 11.0;
pub(super) const DISAGREEMENT: Rgba = [226, 40, 200, 255];
pub(super) const BANDS: [Rgba; 3] = [[40, 150, 80, 255], [226, 150, 10, 255], [206, 70, 50, 255]];

/// Everything that a field of view depends on.
#[derive(Clone, PartialEq)]
pub(super) struct FieldRequest {
    pub revision: u64,
    pub eyes: Vec<LineEnd>,
    /// The army whose eyes those are, if the view is an army's.
    pub army: Option<Army>,
    pub rules: SightRules,
}

pub(super) struct FieldOfView {
    pub seen: MapField,
    pub seen_count: usize,
    pub hindered_count: usize,
    /// For the index of each enemy counter, the least hindrance through which it is seen, or `None` if it is not seen.
    pub enemies: BTreeMap<usize, Option<u8>>,
    /// With the Bresenham method: what the exact method sees, and the number of hexes on which the two differ.
    pub exact: Option<(MapField, usize)>,
}

impl FieldOfView {
    fn methods_disagree_on(&self, hex: Hex) -> bool {
        self.exact.as_ref().is_some_and(|(exact, _)| exact.contains(hex) != self.seen.contains(hex))
    }
}

fn compute_field(map: &PanzerMap, request: &FieldRequest) -> FieldOfView {
    let seen_by = |rules: SightRules| map.seen_from(&request.eyes, u32::MAX, rules);
    let seen = seen_by(request.rules);
    let exact = (request.rules.method == LineMethod::Bresenham).then(|| {
        let exact = seen_by(SightRules { method: LineMethod::Exact, ..request.rules });
        let differing = map
            .cells_in(map.bounds())
            .filter(|&(hex, _)| exact.contains(hex) != seen.contains(hex))
            .count();
        (exact, differing)
    });
    let counters = map.counters.iter().enumerate();
    let enemies =
        counters.filter(|(_, counter)| request.army.is_some_and(|army| army != counter.army));
    FieldOfView {
        seen_count: seen.iter().count(),
        hindered_count: seen.iter().filter(|&(_, hindrance)| hindrance > 0).count(),
        enemies: enemies
            .map(|(k, counter)| (k, map.spotting(&request.eyes, counter, request.rules)))
            .collect(),
        seen,
        exact,
    }
}

/// The tint over a hex that is seen through a hindrance. It deepens toward the map's limit.
pub(super) fn hindered_tint(map: &PanzerMap, hindrance: u8) -> Rgba {
    let fraction = f32::from(hindrance) / f32::from(map.table.hindrance_limit);
    paper::faded(HINDERED, (16.0 + 84.0 * fraction) as u8)
}

#[derive(Default)]
pub(super) struct SightShading {
    requested: Option<FieldRequest>,
    task: Task<FieldOfView, FieldRequest>,
    /// The centre of the range bands, and the outer limit of each in hexes.
    bands: Option<(Hex, [u32; 3])>,
    /// Counts the changes in what is drawn.
    changes: u64,
}

impl SightShading {
    pub fn is_busy(&self) -> bool {
        self.task.is_running()
    }

    pub fn current(&self) -> Option<&FieldOfView> {
        self.task.value_for(self.requested.as_ref()?)
    }

    pub fn update(
        &mut self,
        ctx: &egui::Context,
        map: &PanzerMap,
        requested: Option<FieldRequest>,
        bands: Option<(Hex, [u32; 3])>,
        blocking: bool,
    ) {
        let mut is_changed = self.task.poll().unwrap_or(false);
        is_changed |= requested != self.requested || bands != self.bands;
        (self.requested, self.bands) = (requested, bands);
        if let Some(request) = self.requested.clone() {
            let [columns, rows] = map.bounds().size();
            let is_cheap = (columns * rows) as usize * request.eyes.len() <= MAX_QUICK_HEXES;
            let schedule = Schedule::blocking_if(blocking || is_cheap, ctx);
            is_changed |= self.task.request(schedule, request, |_| {
                let map = map.clone();
                move |request, _| Some(compute_field(&map, &request))
            });
        }
        if is_changed {
            ctx.request_repaint();
            self.changes += 1;
        }
    }

    /// A nonzero number that changes whenever the drawn shading does.
    pub fn revision(&self) -> u64 {
        self.changes + 1
    }

    /// Draws the shading as one texture, for a map that is zoomed too far out to draw hex by hex.
    pub fn draw_from_afar(
        &self,
        ctx: &egui::Context,
        canvas: &mut ScreenCanvas<'_>,
        map: &PanzerMap,
        overview: &mut Overview,
    ) {
        let Some(field) = self.current() else { return };
        overview.draw(ctx, canvas, map, self.changes, |hex, _| match field.seen.hindrance(hex) {
            _ if field.methods_disagree_on(hex) => DISAGREEMENT,
            Some(0) => [0; 4],
            Some(hindrance) => hindered_tint(map, hindrance),
            None => FAR_BLIND,
        });
    }

    pub fn draw(&self, canvas: &mut impl FlatCanvas, map: &PanzerMap, area: [DVec2; 2]) {
        let Some(field) = self.current() else { return };
        let hexes: Vec<Hex> =
            map.cells_in(map.bounds().within(map.stagger(), area, 0)).map(|(hex, _)| hex).collect();
        let blind = || hexes.iter().copied().filter(|&hex| !field.seen.contains(hex));
        let one_pt = canvas.finest();
        for hex in blind() {
            canvas.fill(&hexagon(hex), BLIND);
        }
        let hindrances = hexes.iter().filter_map(|&hex| Some((hex, field.seen.hindrance(hex)?)));
        let hindered = Vec::from_iter(hindrances.filter(|&(_, hindrance)| hindrance > 0));
        for &(hex, hindrance) in &hindered {
            canvas.fill(&hexagon(hex), hindered_tint(map, hindrance));
        }
        // Four diagonals hatch a hex. `at` gives a point on the side from corner `k` to the next.
        for corners in blind().map(hexagon) {
            let at = |k: usize, fraction: f64| corners[k % 6].lerp(corners[(k + 1) % 6], fraction);
            for ends in [
                [at(5, 0.5), at(3, 0.5)],
                [at(0, 0.0), at(3, 0.0)],
                [at(0, 0.5), at(2, 0.5)],
                [at(1, 0.0), at(2, 0.0)],
            ] {
                canvas.line(&ends, 0.9 * one_pt, HATCHING_INK);
            }
        }
        let mut draw_edge = |inside: &dyn Fn(Hex) -> bool, width: f64, colour: Rgba| {
            for &hex in hexes.iter().filter(|&&hex| inside(hex)) {
                let is_edge = |side: &Side| {
                    !inside(hex.neighbour(*side)) && map.cell(hex.neighbour(*side)).is_some()
                };
                for side in Side::ALL.into_iter().filter(is_edge) {
                    canvas.line(&side_ends(hex, side), width * one_pt, colour);
                }
            }
        };
        draw_edge(&|hex| field.seen.contains(hex), 1.7, BLIND_EDGE);
        if let Some((observer, ranges)) = self.bands {
            for (&range, colour) in ranges.iter().zip(BANDS) {
                draw_edge(&|hex| observer.distance(hex) <= range, 1.7, colour);
            }
        }
        for &(hex, hindrance) in hindered.iter().filter(|_| 1.0 / one_pt >= MIN_NUMBERED_RADIUS_PT)
        {
            let radius = (6.0 * one_pt).max(0.22);
            canvas.disc(centre(hex), radius, HINDERED);
            canvas.text(&hindrance.to_string(), centre(hex), 1.9 * radius, paper::SNOW, None);
        }
        for &hex in hexes.iter().filter(|&&hex| field.methods_disagree_on(hex)) {
            mark_disagreement(canvas, hex);
        }
    }
}

pub(super) fn mark_disagreement(canvas: &mut impl FlatCanvas, hex: Hex) {
    let corners = hexagon(hex).map(|corner| corner.lerp(centre(hex), 0.16));
    canvas.line(&[&corners[..], &corners[..1]].concat(), 2.4 * canvas.finest(), DISAGREEMENT);
}
