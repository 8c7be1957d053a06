//! The whole planet as an unfolded icosahedron. Each diamond is its own lattice of regular hexes, cut off
//! at its edges, so a hex on a cut is made whole when the net is folded.

use glam::DVec2;

use super::hexes::{Hexagon, Hexes, SideKind};
use super::paint::paint;
use super::spec::{MapSource, MapSpec};
use crate::grid::{LatticePos, LatticeRect, Level, STEPS};
use crate::map::canvas::FlatCanvas;
use crate::map::polyline;
use crate::map::projection::{Net, Projection};
use crate::map::sheet::PrintedMap;
use crate::map::theme::paper;
use crate::people::geometry::Cap;
use crate::value::words::grouped;

/// A glue tab's depth, as a fraction of a face's edge.
const TAB_DEPTH: f64 = 0.11;

/// Clips a polygon to the diamond from 0 to `n` on both axes, by the Sutherland–Hodgman algorithm.
fn clipped(mut polygon: Vec<DVec2>, n: f64) -> Vec<DVec2> {
    for (axis, limit, inward) in [(0, 0.0, 1.0), (0, n, -1.0), (1, 0.0, 1.0), (1, n, -1.0)] {
        let depth = |place: &DVec2| (place[axis] - limit) * inward;
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(*from));
            if depth(from) * depth(to) < 0.0 {
                kept.push(from.lerp(*to, depth(from) / (depth(from) - depth(to))));
            }
        }
        polygon = kept;
    }
    polygon
}

fn hexes(MapSource { world, colouring, .. }: MapSource<'_>, level: Level) -> Hexes {
    let side = level.side();
    let n = f64::from(level.side());
    let mut hexagons = Vec::new();
    let mut sides = Vec::new();
    let step = |k: usize| DVec2::new(STEPS[k % 6].0.into(), STEPS[k % 6].1.into());
    for rect in (0..10).map(|diamond| LatticeRect { level, diamond, low: [0; 2], high: [side; 2] })
    {
        let samples = world.samples(rect);
        let placed = |place| Net::place(rect.diamond, place / n);
        for pos @ LatticePos { x, y, .. } in rect.positions() {
            let sample = samples.at(x, y);
            let centre = DVec2::new(x.into(), y.into());
            let corner = |k: usize| centre + (step(k + 5) + step(k)) / 3.0;
            let corners =
                clipped((0..6).map(corner).collect(), n).into_iter().map(placed).collect();
            let whole = x.min(y) > 0 && x.max(y) < side;
            let (cell, ground) = (pos.cell(level), sample.ground);
            let is_known = colouring.shows(cell);
            hexagons.push(Hexagon {
                cell,
                ground,
                centre: placed(centre),
                corners,
                number: None,
                whole,
                is_known,
            });
            for (k, other) in (0..3).filter_map(|k| Some((k, samples.get(pos.step(STEPS[k]))?))) {
                // Along the diamond's edge only half of the side is inside.
                let is_inside = |end: DVec2| end == end.clamp(DVec2::ZERO, DVec2::splat(n));
                let end = |end: DVec2| if is_inside(end) { end } else { centre + step(k) / 2.0 };
                let banks = [(cell, &ground), (pos.step(STEPS[k]).cell(level), &other.ground)];
                let kind = SideKind::between(banks, &sample.crossings[k], colouring);
                sides.push((kind, [corner(k), corner(k + 1)].map(end).map(placed)));
            }
        }
    }
    Hexes::new(hexagons, sides)
}

pub(crate) fn net(source: MapSource<'_>, level: Level, glue_tabs: bool) -> PrintedMap<'_> {
    let (projection, title) = (Net::new(), Some("The whole planet".to_owned()));
    let [low, high] = polyline::bounds(projection.outline().iter().flatten());
    let hexes = Some(hexes(source, level));
    let spec = MapSpec {
        source: source.with_full_detail_by_default(),
        level,
        cap: Cap::PLANET,
        hexes,
        title,
    };
    let (hex_km, side) =
        (level.spacing_km(source.world.settings().radius_km()), f64::from(level.side()));
    PrintedMap {
        subtitle: format!(
            "level {level}  ·  {} hexes of {}  ·  cut round the outside, and fold away from you along the fine lines",
            grouped(level.cell_count() as i64),
            source.unit.both_hex_sizes(hex_km)
        ),
        extent: [low, high + DVec2::X * if glue_tabs { TAB_DEPTH } else { 0.0 }],
        hex_size: Some(1.0 / side),
        leftmost_hex: None,
        unit_km: hex_km * side,
        scale_note: format!("One hex is {}", source.unit.length(hex_km)),
        north_rad: Some(0.0),
        locator: None,
        paint: Box::new(move |canvas, placement| {
            paint(canvas, &spec, &projection, placement, &|canvas, frame, _| {
                canvas.scaled(frame.origin, frame.scale, |canvas| draw_edges(canvas, glue_tabs));
            })
        }),
    }
}

/// Draws the cuts and the folds, and with `glue_tabs` a tab on one side of each of the eleven cuts.
fn draw_edges(canvas: &mut impl FlatCanvas, glue_tabs: bool) {
    let finest = canvas.finest();
    for diamond in 0..10 {
        let [west, south, north, east] =
            [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| Net::place(diamond, corner));
        let (plain_cuts, tabbed, folds) = match diamond {
            0 => (
                vec![[west, north], [west, south]],
                vec![[north, east]],
                vec![[west, east], [south, east]],
            ),
            1..5 => (
                vec![[west, north]],
                vec![[north, east]],
                vec![[west, east], [south, east], [west, south]],
            ),
            5..9 => (vec![[west, south]], vec![[east, south]], vec![[west, east]]),
            _ => (vec![[west, south]], vec![[east, south], [north, east]], vec![[west, east]]),
        };
        let (folded_tabs, cut_tabs) =
            if glue_tabs { (tabbed, Vec::new()) } else { (Vec::new(), tabbed) };
        for &[from, to] in &folded_tabs {
            let along = (to - from) * 0.22;
            let out = -(to - from).perp() * TAB_DEPTH;
            let tab = [from, from + along + out, to - along + out, to];
            canvas.fill(&tab, paper::CREAM);
            canvas.line(&tab, 0.9 * finest, paper::TEXT);
        }
        for ends in folds.iter().chain(&folded_tabs) {
            canvas.line(ends, 0.5 * finest, paper::NUMBER);
        }
        for ends in plain_cuts.iter().chain(&cut_tabs) {
            canvas.line(ends, 0.9 * finest, paper::TEXT);
        }
    }
}
