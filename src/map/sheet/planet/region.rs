//! A region as a numbered hex sheet.
//!
//! Its hexes are regular, so that counters fit. Regular hexes leave a wedge open beyond a pentagon, so a
//! region that holds one is projected instead, with each cell at its true distance from the middle.

use rustc_hash::FxHashSet;

use super::hexes::Hexes;
use super::paint::paint;
use super::spec::{MapSource, MapSpec};
use crate::campaign::Subject;
use crate::grid::{Around, HexWalker, Region, RegionCell};
use crate::hex::{Hex, HexId, Side};
use crate::map::game::{FlatHex, FlatSide};
use crate::map::polyline;
use crate::map::projection::{Azimuthal, Projection, Unfolded};
use crate::map::sheet::locator::Locator;
use crate::map::sheet::{KeyEntry, PrintedMap, SheetPurpose};
use crate::map::theme::detail::Detail;
use crate::map::theme::paper;
use crate::people::geometry::Cap;

fn regular_hex(walker: HexWalker) -> FlatHex {
    let hex = Hex::new(walker.place[0], walker.place[1]);
    // A flat hex's sides run clockwise, and a cell's anticlockwise.
    let sides =
        Around::six(Side::ALL).map(|side| Side::ALL[5 - side as usize]).map(|side| FlatSide {
            index: walker.side(side as usize),
            start: Unfolded::side(hex, side)[1],
            beyond: Unfolded::centre(hex.neighbour(side)),
        });
    FlatHex {
        cell: walker.cell,
        centre: Unfolded::centre(hex),
        sides,
        number: None,
        is_margin: false,
        is_whole: true,
    }
}

fn numbered(hex: FlatHex, member: &RegionCell) -> FlatHex {
    FlatHex { number: Some(HexId { column: member.number[0], row: member.number[1] }), ..hex }
}

/// The regular hexes of a region, and a ring of margin around them.
fn regular_hexes(members: &[RegionCell]) -> Hexes {
    let placed = || members.iter().filter_map(|member| Some((member, member.walker?)));
    let mut taken = FxHashSet::from_iter(placed().map(|(_, walker)| walker.place));
    let around = placed().flat_map(|(_, walker)| (0..6).filter_map(move |side| walker.step(side)));
    let margin = around.filter(|walker| taken.insert(walker.place));
    let margin = margin.map(|walker| FlatHex { is_margin: true, ..regular_hex(walker) });
    Hexes::new(
        placed()
            .map(|(member, walker)| numbered(regular_hex(walker), member))
            .chain(margin)
            .collect(),
    )
}

/// The hexes of a region in their true shapes, and a ring of margin around them.
fn projected_hexes(members: &[RegionCell], map: &Azimuthal) -> Hexes {
    let hex = |cell| FlatHex::projected(cell, |point| map.project(point));
    let shown = || members.iter().filter(|member| map.has(member.cell));
    let mut taken = FxHashSet::from_iter(members.iter().map(|member| member.cell));
    let margin = shown()
        .flat_map(|member| member.cell.neighbours())
        .filter(|&cell| map.can_show(cell) && taken.insert(cell));
    let margin = margin.map(|cell| FlatHex { is_margin: true, ..hex(cell) });
    Hexes::new(shown().map(|member| numbered(hex(member.cell), member)).chain(margin).collect())
}

/// The sheet of a region. For a virtual tabletop its hexes are regular around a pentagon too, and it fills its rectangle.
pub(crate) fn region<'a>(
    source: MapSource<'a>,
    region: Region,
    members: &[RegionCell],
    is_for_tabletop: bool,
) -> PrintedMap<'a> {
    let (middle, level) = (region.middle(), region.middle().level());
    let source = source.with_default_detail(Detail::Hexes);
    let (hexes, projection): (Hexes, Box<dyn Projection>) =
        if !is_for_tabletop && members.iter().any(|member| member.cell.is_pentagon()) {
            let map = Azimuthal::new(middle, members);
            (projected_hexes(members, &map), Box::new(map))
        } else {
            let fills_notches = is_for_tabletop || source.is_continuous();
            (regular_hexes(members), Box::new(Unfolded::new(region, members, fills_notches)))
        };
    let (centre, spacing) = (middle.point(), projection.unit_rad());
    let farthest =
        members.iter().map(|member| member.cell.point().distance(centre)).fold(0.0, f64::max);
    let cap = Cap { middle: centre, radius: farthest + 1.2 * spacing };
    let corners = Vec::from_iter(hexes.members().flat_map(FlatHex::corners));
    let extent @ [low, high] = polyline::bounds(&corners);
    // The subtitle gives the level's mean hex size, as the window does. The scale bar is true for this region.
    let radius_km = source.world.settings().radius_km();
    let (mean_hex_km, hex_km) = (level.spacing_km(radius_km), spacing * radius_km);
    let [mean, here] = [mean_hex_km, hex_km].map(|km| source.unit.hex_size(km));
    let mut small_print = vec![
        format!("level {level}"),
        format!("{:.*}, cell {middle}", 1 + usize::from(level.get() / 6), middle.lat_lon()),
    ];
    small_print.extend((mean != here).then(|| format!("sizes vary: hexes are {here} here")));
    let leftmost = hexes.members().map(|hex| hex.centre).min_by(|a, b| a.x.total_cmp(&b.x));
    let spec = MapSpec { source, level, cap, hexes: Some(hexes), title: None };
    PrintedMap {
        subtitle: format!("One hex is {}", source.unit.both_hex_sizes(mean_hex_km)),
        small_print,
        extent,
        hex_size: Some(1.0),
        leftmost_hex: leftmost,
        unit_km: hex_km,
        // At a pole there is no one direction of north.
        north_rad: (centre.y.abs() < 1.0).then(|| HexWalker::start(middle).north_rad()),
        locator: Some(Locator::new(
            source.colouring.known.is_none().then_some(source.world),
            centre,
            (high - low).max_element() / 2.0 * spacing,
        )),
        paint: Box::new(move |canvas, placement| {
            let mut extras = paint(canvas, &spec, &*projection, placement, &|canvas, frame, _| {
                if !is_for_tabletop {
                    canvas.lines(frame.outline(), 0.25, paper::TEXT);
                }
            })?;
            let noted = source.notebook.get(&Subject::Region(region));
            extras.key.extend(noted.filter(|_| placement.purpose != SheetPurpose::Picture).map(
                |noted| KeyEntry {
                    name: "Across the region".to_owned(),
                    text: noted.notes.lines(),
                    ..KeyEntry::default()
                },
            ));
            Some(extras)
        }),
    }
}
