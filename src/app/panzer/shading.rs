//! What is seen and what is blind, worked out at once if that is cheap and in the background if not.
//! A field that is out of date is never drawn.

use super::overview::Overview;
use crate::app::job::Job;
use crate::app::screen::ScreenCanvas;
use crate::hex::{Hex, Side, corner};
use crate::panzer::{HexSet, LineMethod, Map, SightRules};
use crate::style::flat::{FlatCanvas, Rgba};
use crate::style::panzer_map::hexagon;

/// The most hexes, times eyes, that are worked out within a frame.
const CHEAP_HEXES: usize = 12_000;
pub(super) const BLIND: Rgba = [22, 40, 96, 104];
pub(super) const DISAGREEMENT: Rgba = [226, 40, 200, 255];
pub(super) const BANDS: [Rgba; 3] = [[40, 150, 80, 255], [226, 150, 10, 255], [206, 70, 50, 255]];
const BAND_TINT: u8 = 16;

/// All that a shading depends on.
#[derive(Clone, PartialEq)]
pub(super) struct FieldRequest {
    pub revision: u64,
    pub eyes: Vec<Hex>,
    pub rules: SightRules,
}

pub(super) struct Field {
    pub seen: HexSet,
    pub seen_count: usize,
    /// With Bresenham: what the exact method sees, and on how many hexes the two differ.
    pub exact: Option<(HexSet, usize)>,
}

fn compute_field(map: &Map, request: &FieldRequest) -> Field {
    let seen_by = |rules: SightRules| map.seen_from(request.eyes.iter().copied(), u32::MAX, rules);
    let seen = seen_by(request.rules);
    let exact = (request.rules.method == LineMethod::Bresenham).then(|| {
        let exact = seen_by(SightRules { method: LineMethod::Exact, ..request.rules });
        let differing = map
            .cells_in(map.bounds())
            .filter(|&(hex, _)| exact.contains(hex) != seen.contains(hex))
            .count();
        (exact, differing)
    });
    Field { seen_count: seen.ids().count(), seen, exact }
}

#[derive(Default)]
pub(super) struct Shading {
    requested: Option<FieldRequest>,
    computed: Option<(FieldRequest, Field)>,
    job: Option<Job<(FieldRequest, Field)>>,
    /// The hex that the range bands are around, and where each ends.
    bands: Option<(Hex, [u32; 3])>,
    /// Counts the changes in what is drawn.
    changes: u64,
}

impl Shading {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn current(&self) -> Option<&Field> {
        self.computed
            .as_ref()
            .filter(|(request, _)| Some(request) == self.requested.as_ref())
            .map(|(_, field)| field)
    }

    pub fn update(
        &mut self,
        ctx: &egui::Context,
        map: &Map,
        requested: Option<FieldRequest>,
        bands: Option<(Hex, [u32; 3])>,
        blocking: bool,
    ) {
        let mut fresh = Job::take_finished(&mut self.job).and_then(Result::ok);
        if requested != self.requested || bands != self.bands {
            ctx.request_repaint();
            self.requested = requested;
            self.bands = bands;
            self.changes += 1;
        }
        if fresh.is_none()
            && self.current().is_none()
            && let Some(request) = self.requested.clone()
        {
            let [columns, rows] = map.bounds().size();
            if blocking || (columns * rows) as usize * request.eyes.len() <= CHEAP_HEXES {
                fresh = Some((request.clone(), compute_field(map, &request)));
            } else if self.job.is_none() {
                let map = map.clone();
                self.job = Some(Job::start(ctx, move |_| {
                    (request.clone(), compute_field(&map, &request))
                }));
            }
        }
        if fresh.is_some() {
            ctx.request_repaint();
            self.computed = fresh;
            self.changes += 1;
        }
    }

    fn tint(&self, field: &Field, hex: Hex) -> Rgba {
        let band = self
            .bands
            .and_then(|(centre, ends)| ends.iter().position(|&end| centre.distance(hex) <= end));
        match band.map(|band| BANDS[band]) {
            _ if !field.seen.contains(hex) => BLIND,
            Some([red, green, blue, _]) => [red, green, blue, BAND_TINT],
            None => [0; 4],
        }
    }

    /// `overview` is for a map that is too far away to draw hex by hex.
    pub fn draw(
        &self,
        ctx: &egui::Context,
        canvas: &mut ScreenCanvas<'_>,
        map: &Map,
        overview: Option<&mut Overview>,
    ) {
        let Some(field) = self.current() else { return };
        let disputed = |hex: Hex| {
            field
                .exact
                .as_ref()
                .is_some_and(|(exact, _)| exact.contains(hex) != field.seen.contains(hex))
        };
        if let Some(overview) = overview {
            return overview.draw(ctx, canvas, map, self.changes, |hex, _| {
                if disputed(hex) { DISAGREEMENT } else { self.tint(field, hex) }
            });
        }
        let hexes: Vec<Hex> =
            map.cells_in(map.bounds().within(canvas.view.area(), 0)).map(|(hex, _)| hex).collect();
        for (hex, tint) in
            hexes.iter().map(|&hex| (hex, self.tint(field, hex))).filter(|(_, tint)| tint[3] > 0)
        {
            canvas.fill(&hexagon(hex), tint);
        }
        for ((centre, ends), band) in
            self.bands.into_iter().flat_map(|bands| (0..3).map(move |band| (bands, band)))
        {
            for &hex in hexes.iter().filter(|&&hex| centre.distance(hex) == ends[band]) {
                for side in Side::ALL
                    .into_iter()
                    .filter(|&side| centre.distance(hex.neighbour(side)) > ends[band])
                {
                    canvas.line(
                        &[corner(hex, side.turned(-1)), corner(hex, side)],
                        2.0 * canvas.finest(),
                        BANDS[band],
                    );
                }
            }
        }
        for hex in hexes.into_iter().filter(|&hex| disputed(hex)) {
            mark_disagreement(canvas, hex);
        }
    }
}

pub(super) fn mark_disagreement(canvas: &mut ScreenCanvas<'_>, hex: Hex) {
    canvas.outline(
        &hexagon(hex).map(|corner| corner.lerp(crate::hex::centre(hex), 0.16)),
        2.4,
        DISAGREEMENT,
    );
}
