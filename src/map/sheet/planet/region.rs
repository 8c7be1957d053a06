//! A region as a numbered hex sheet.
//!
//! Its hexes are regular, so that counters fit. Regular hexes leave a wedge open beyond a pentagon, so a
//! region that holds one is projected instead, with each cell at its true distance from the middle.

use super::hexes::{CellOutline, Hexes};
use super::paint::paint;
use super::spec::{MapSource, MapSpec};
use crate::grid::{CellId, HexWalker, Region, RegionCell};
use crate::hex::{Hex, HexId, Side};
use crate::map::polyline;
use crate::map::projection::{Azimuthal, Projection, Unfolded};
use crate::map::sheet::PrintedMap;
use crate::map::sheet::locator::Locator;
use crate::map::theme::paper;
use crate::people::geometry::Cap;

fn regular_outline(walker: HexWalker) -> CellOutline {
    let hex = Hex::new(walker.place[0], walker.place[1]);
    let mut sides = vec![None; walker.cell.neighbours().len()];
    for side in Side::ALL {
        if let Some(index) = walker.side(side as usize) {
            sides[index] = Some(Unfolded::side(hex, side));
        }
    }
    let corners = Side::ALL.map(|side| Unfolded::side(hex, side)[1]).into();
    CellOutline { centre: Unfolded::centre(hex), corners, sides }
}

fn hexes(
    source: MapSource<'_>,
    members: &[RegionCell],
    outline: impl Fn(&RegionCell) -> Option<CellOutline>,
) -> Hexes {
    let cells: Vec<CellId> = members.iter().map(|member| member.cell).collect();
    Hexes::laid_out(source.world, source.colouring, &cells, |k| {
        let [column, row] = members[k].number;
        Some((outline(&members[k])?, Some(HexId { column, row })))
    })
}

/// The sheet of a region. `always_regular` keeps hexes regular around a pentagon too, for a virtual tabletop.
pub(crate) fn region<'a>(
    source: MapSource<'a>,
    region: Region,
    members: &[RegionCell],
    always_regular: bool,
) -> PrintedMap<'a> {
    let (middle, level) = (region.middle(), region.middle().level());
    let source = MapSource { detail: source.detail.on(level), ..source };
    let (hexes, projection): (Hexes, Box<dyn Projection>) =
        if !always_regular && members.iter().any(|member| member.cell.is_pentagon()) {
            let map = Azimuthal::new(middle, members);
            let projected = |member: &RegionCell| {
                map.has(member.cell)
                    .then(|| CellOutline::projected(member.cell, |point| map.project(point)))
            };
            (hexes(source, members, projected), Box::new(map))
        } else {
            (
                hexes(source, members, |member| member.walker.map(regular_outline)),
                Box::new(Unfolded::new(region, members, source.is_continuous())),
            )
        };
    let (centre, spacing) = (middle.point(), projection.unit_rad());
    let farthest =
        members.iter().map(|member| member.cell.point().distance(centre)).fold(0.0, f64::max);
    let cap = Cap { middle: centre, radius: farthest + 1.2 * spacing };
    let extent @ [low, high] =
        polyline::bounds(hexes.hexagons.iter().flat_map(|hexagon| &hexagon.corners));
    // The subtitle gives the level's mean hex size, as the window does. The scale bar is true for this region.
    let radius_km = source.world.settings().radius_km();
    let (mean_hex_km, hex_km) = (level.spacing_km(radius_km), spacing * radius_km);
    let [mean, here] = [mean_hex_km, hex_km].map(|km| source.unit.hex_size(km));
    let scale_note = match mean == here {
        true => format!("One hex is {mean}"),
        false => format!("One hex is {mean} ({here} here)"),
    };
    let leftmost = hexes.hexagons.iter().map(|hex| hex.centre).min_by(|a, b| a.x.total_cmp(&b.x));
    let spec = MapSpec { source, level, cap, hexes: Some(hexes), title: None };
    PrintedMap {
        subtitle: format!(
            "level {level}  ·  hexes of {}  ·  {:.*}, cell {middle}",
            source.unit.both_hex_sizes(mean_hex_km),
            1 + usize::from(level.get() / 6),
            middle.lat_lon()
        ),
        extent,
        hex_size: Some(1.0),
        leftmost_hex: leftmost,
        unit_km: hex_km,
        scale_note,
        // At a pole there is no one direction of north.
        north_rad: (centre.y.abs() < 1.0).then(|| HexWalker::start(middle).north_rad()),
        locator: Some(Locator::new(
            source.colouring.known.is_none().then_some(source.world),
            centre,
            (high - low).max_element() / 2.0 * spacing,
        )),
        paint: Box::new(move |canvas, placement| {
            paint(canvas, &spec, &*projection, placement, &|canvas, frame, _| {
                canvas.lines(frame.outline(), 0.18, paper::NUMBER);
            })
        }),
    }
}
