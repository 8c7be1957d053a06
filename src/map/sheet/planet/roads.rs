//! The roads, borders and buildings on a sheet of the planet.

use glam::DVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sites::PlacedSite;
use super::spec::{OVERVIEW_SCALE, PlanetSheet};
use crate::map::drawing::Drawing;
use crate::map::features::{LineKind, MapFeatures};
use crate::map::labels::placer::LabelPlacer;
use crate::map::polyline;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::lines::draw_lines;
use crate::map::theme::landscape::{HOUSE_ROOF, STONE_ROOF};
use crate::map::theme::paper;
use crate::people::geometry::km;
use crate::people::{BuildingKind, RoadKind};
use crate::value::Choice;
use crate::value::words::capitalised;
use crate::world::REFERENCE_RADIUS_M;

/// Houses are drawn only on maps with fewer metres to a millimetre than this.
const MAX_HOUSE_M_PER_MM: f64 = 32.0;
/// When a site has been moved into its hex, this many points at the end of each of its roads follow it.
const BENT_POINTS: usize = 3;

/// Draws the roads, borders and buildings, makes names avoid the lines, and returns their legend.
pub(super) fn draw(
    canvas: &mut Drawing,
    sheet: PlanetSheet<'_>,
    features: &MapFeatures,
    sites: &[PlacedSite<'_>],
    placer: &mut LabelPlacer,
) -> Vec<LegendItem> {
    let (frame, m_per_mm) = (sheet.frame, sheet.frame.rad_per_mm() * REFERENCE_RADIUS_M);
    let key = |place: DVec2| (place * 50.0).round().as_ivec2();
    let moves: FxHashMap<_, DVec2> =
        sites.iter().map(|site| (key(site.road_end), site.place - site.road_end)).collect();
    let shows = |kind: LineKind| {
        sheet.shows_rank(match kind {
            // Paper has room for borders at smaller scales than a screen has. A road shows only with its places.
            LineKind::Band(_) | LineKind::Border => km(24.0),
            LineKind::Way(RoadKind::Road | RoadKind::Ferry) => km(0.72),
            LineKind::Way(RoadKind::Track) => km(0.24),
            kind => kind.farthest_scale(),
        })
    };
    let bent_to_sites = |kind: LineKind, mut line: Vec<DVec2>| {
        for _each_end in 0..2 {
            let by = moves.get(&key(line[0])).copied().unwrap_or_default();
            let bent = BENT_POINTS.min(line.len() - 1);
            for (k, point) in line.iter_mut().take(bent).enumerate() {
                *point += by * (1.0 - k as f64 / bent as f64);
            }
            line.reverse();
        }
        (kind, polyline::simplified(&polyline::rounded(&polyline::rounded(&line)), 0.02))
    };
    let shown =
        features.lines.par_iter().filter(|line| shows(line.kind)).flat_map_iter(|feature| {
            let lines = frame.lines(feature.points.iter().map(|&(point, _)| point)).into_iter();
            lines
                .filter(|line| polyline::along(line, 2.0).any(|place| frame.shows(place)))
                .map(|line| bent_to_sites(feature.kind, line))
        });
    let lines: Vec<(LineKind, Vec<DVec2>)> = shown.collect();
    // On a small-scale map the lines are thinner, so that they do not hide the land.
    let pen = sheet.pen * if sheet.shows_rank(OVERVIEW_SCALE) { 1.0 } else { 0.62 };
    draw_lines(canvas, &lines, sheet.style(), pen, m_per_mm);
    let mut legend: Vec<LegendItem> = Vec::new();
    for same_kind in lines.chunk_by(|a, b| a.0 == b.0).rev() {
        let (name, label_penalty) = match same_kind[0].0 {
            LineKind::Band(_) | LineKind::Street => continue,
            LineKind::Border => ("border", 0.8),
            LineKind::Way(RoadKind::Lane) => ("sea lane", 0.5),
            LineKind::Way(RoadKind::Track) => ("track", 0.6),
            LineKind::Way(kind) => (kind.name(), 1.2),
            LineKind::Drawn(kind) => (kind.name(), 1.2),
        };
        legend
            .push(LegendItem::new(Swatch::Line(same_kind[0].0, sheet.style()), capitalised(name)));
        for (_, line) in same_kind {
            placer.avoid_line(line, label_penalty);
        }
    }
    if m_per_mm < MAX_HOUSE_M_PER_MM {
        draw_buildings(canvas, sheet, features);
    }
    legend
}

fn draw_buildings(canvas: &mut Drawing, sheet: PlanetSheet<'_>, features: &MapFeatures) {
    for (ink, is_house) in [(paper::opaque(HOUSE_ROOF), true), (paper::opaque(STONE_ROOF), false)] {
        let buildings = features
            .buildings
            .iter()
            .filter(|house| (house.kind == BuildingKind::House) == is_house);
        let plans = buildings.filter_map(|house| {
            let [along, across] =
                [(house.along, 0), (house.along.cross(house.point), 1)].map(|(axis, side)| {
                    axis * f64::from(house.size_m[side]) / (2.0 * REFERENCE_RADIUS_M)
                });
            let corners = [along + across, across - along, -along - across, along - across];
            let place = |corner| sheet.frame.place_of(glam::DVec3::normalize(house.point + corner));
            corners.into_iter().map(place).collect()
        });
        canvas.area(plans.collect(), ink);
    }
}
