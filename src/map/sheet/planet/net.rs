//! The whole planet as an unfolded icosahedron. Each diamond is its own lattice of regular hexes, cut off
//! at its edges, so a hex on a cut is made whole when the net is folded.

use std::collections::BTreeMap;

use glam::DVec2;

use super::hexes::Hexes;
use super::paint::paint;
use super::spec::{MapSource, MapSpec};
use crate::grid::{Around, CellId, LatticeRect, Level, STEPS};
use crate::map::canvas::FlatCanvas;
use crate::map::game::{FlatHex, FlatSide};
use crate::map::polyline;
use crate::map::projection::{Net, Projection};
use crate::map::sheet::PrintedMap;
use crate::map::theme::detail::Detail;
use crate::map::theme::paper;
use crate::people::geometry::Cap;
use crate::value::words::grouped;

/// A glue tab's depth, as a fraction of a face's edge.
const TAB_DEPTH: f64 = 0.11;

/// One position of the net's lattice, with the cell's side in each direction that stays on the net.
struct NetCell {
    cell: CellId,
    centre: DVec2,
    sides: [Option<usize>; 6],
}

impl NetCell {
    fn hex(&self, level: Level) -> FlatHex {
        let count = self.cell.neighbours().len();
        let step = |k: usize| {
            let step = DVec2::new(STEPS[k % 6].0.into(), STEPS[k % 6].1.into());
            Net::place(0, step / f64::from(level.side()))
        };
        // A side beyond a cut follows on from the nearest that is on the net.
        let index = |k: usize| {
            let turned = |turn: isize| {
                let side = self.sides[(k as isize - turn).rem_euclid(6) as usize]?;
                Some((side as isize + turn).rem_euclid(count as isize) as usize)
            };
            [0, 1, -1, 2, -2].into_iter().find_map(turned)
        };
        let side = |k: usize| FlatSide {
            index: index(k),
            start: self.centre + (step(k + 5) + step(k)) / 3.0,
            beyond: self.centre + step(k),
        };
        let is_whole = count == 6 && self.sides.iter().all(Option::is_some);
        FlatHex {
            cell: self.cell,
            centre: self.centre,
            sides: Around::from_fn(6, side),
            number: None,
            is_margin: false,
            is_whole,
        }
    }
}

/// The net's hexes. A cell on a cut has one on each side of it.
fn hexes(level: Level) -> Hexes {
    let side = level.side();
    let mut cells: BTreeMap<[i32; 2], NetCell> = BTreeMap::new();
    for rect in (0..10).map(|diamond| LatticeRect { level, diamond, low: [0; 2], high: [side; 2] })
    {
        for pos in rect.positions() {
            let centre =
                Net::place(rect.diamond, DVec2::new(pos.x.into(), pos.y.into()) / f64::from(side));
            let (cell, key) =
                (pos.cell(level), (centre * 4.0 * f64::from(side)).round().as_ivec2());
            let entry =
                cells.entry([key.y, key.x]).or_insert(NetCell { cell, centre, sides: [None; 6] });
            for (k, next) in STEPS.map(|step| pos.step(step)).into_iter().enumerate() {
                if next.x.min(next.y) >= 0 && next.x.max(next.y) <= side {
                    entry.sides[k] =
                        cell.neighbours().iter().position(|&other| other == next.cell(level));
                }
            }
        }
    }
    Hexes::new(cells.values().map(|cell| cell.hex(level)).collect())
}

pub(crate) fn net(source: MapSource<'_>, level: Level, glue_tabs: bool) -> PrintedMap<'_> {
    let (projection, title) = (Net::new(), Some("The whole planet".to_owned()));
    let [low, high] = polyline::bounds(projection.outline().iter().flatten());
    let hexes = Some(hexes(level));
    let spec = MapSpec {
        source: source.with_default_detail(Detail::Hexes),
        level,
        cap: Cap::PLANET,
        hexes,
        title,
    };
    let (hex_km, side) =
        (level.spacing_km(source.world.settings().radius_km()), f64::from(level.side()));
    PrintedMap {
        subtitle: format!(
            "{} hexes of {}",
            grouped(level.cell_count() as i64),
            source.unit.both_hex_sizes(hex_km)
        ),
        small_print: vec![
            format!("level {level}"),
            "cut round the outside, and fold away from you along the fine lines".to_owned(),
        ],
        extent: [low, high + DVec2::X * if glue_tabs { TAB_DEPTH } else { 0.0 }],
        hex_size: Some(1.0 / side),
        leftmost_hex: None,
        unit_km: hex_km * side,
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
