//! The drawn course of each hexside: the edge between two kinds of country, a river or a border.
//!
//! At each corner the two most important sides form a through line, which cuts the corner toward the hex between them.
//! The third side ends on that line. Between corners a side bends by a hash of its two cells. Both hexes of a side
//! compute the same curve, so their fills meet exactly, and no curve strays more than a sixth of a hex from the side.

use std::f64::consts::PI;
use std::ops::Range;

use glam::DVec2;

use super::FlatHex;
use crate::board::{CellSide, RiverSize};
use crate::grid::{Around, CellId};
use crate::map::theme::game_map::Country;
use crate::world::Seed;

/// How far the edge of a kind of country cuts a corner, and how far a river or a border does.
const EDGE_CUT_HEXES: Range<f64> = 0.085..0.15;
const LINE_CUT_HEXES: Range<f64> = 0.06..0.1;
/// The most that the edge of a kind of country bends between two corners, and the most that a river or a border does.
const EDGE_BEND_HEXES: f64 = 0.085;
const LINE_BEND_HEXES: f64 = 0.035;
/// The depth of the tree crowns along the edge of woods.
const SCALLOP_HEXES: f64 = 0.045;

/// What runs along a side, from the least important.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EdgeKind {
    #[default]
    None,
    /// Two kinds of country meet.
    Country,
    Woods,
    Border,
    River(RiverSize),
    Coast,
}

impl EdgeKind {
    /// `countries` is `None` on a map whose hexes have flat colours and keep their straight sides.
    pub fn of(side: CellSide, countries: Option<[Country; 2]>) -> Self {
        match (countries, side.river) {
            (Some([own, other]), _) if own.is_water != other.is_water => Self::Coast,
            (_, Some(river)) => Self::River(river.size),
            _ if side.is_border => Self::Border,
            (Some([own, other]), _) if own.is_wooded() != other.is_wooded() => Self::Woods,
            (Some([own, other]), _) if own != other => Self::Country,
            _ => Self::None,
        }
    }

    fn is_line(self) -> bool {
        matches!(self, Self::Border | Self::River(_))
    }
}

/// One side of a hex, as it is drawn.
pub(crate) struct GameSide {
    pub(super) kind: EdgeKind,
    pub summary: CellSide,
    /// The country across the side, if the map has that hex and the audience knows it.
    pub beyond: Option<Country>,
    pub neighbour: CellId,
    /// Whether this hex draws the side's lines. Otherwise the hex across it does.
    pub is_own: bool,
    /// The side's drawn course, anticlockwise around the hex.
    pub curve: Vec<DVec2>,
}

/// What the curve of one side depends on.
#[derive(Clone, Copy)]
pub(super) struct SideFacts {
    pub neighbour: CellId,
    pub kind: EdgeKind,
    /// The kind of the third side at this side's first corner, between this neighbour and the one before.
    pub third: EdgeKind,
}

/// A hash of some cells that does not depend on their order.
pub(super) fn hash_of<const N: usize>(mut cells: [CellId; N]) -> Seed {
    cells.sort_unstable();
    cells.into_iter().fold(Seed::from(0), |hash, cell| hash.mix(cell.to_bits()))
}

/// Points along the cubic Hermite curve between two points, each with its unit tangent.
pub(super) fn hermite(
    [from, to]: [(DVec2, DVec2); 2],
    segments: u32,
) -> impl Iterator<Item = (f64, DVec2)> {
    let reach = from.0.distance(to.0) / 3.0;
    let [a, b, c, d] = [from.0, from.0 + from.1 * reach, to.0 - to.1 * reach, to.0];
    (0..=segments).map(move |k| {
        let t = f64::from(k) / f64::from(segments);
        let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
        (t, ab.lerp(bc, t).lerp(bc.lerp(cd, t), t))
    })
}

/// Where a corner is drawn, and the centre of the hex that its through line bends around, if it has one.
fn drawn_corner(hex: &FlatHex, facts: &[SideFacts], k: usize) -> (DVec2, Option<DVec2>) {
    let (before, corner) = ((k + facts.len() - 1) % facts.len(), hex.sides[k].start);
    // Each side of the corner, with the hex that it does not touch.
    let mut sides = [
        (facts[k].third, hex.centre),
        (facts[before].kind, hex.sides[k].beyond),
        (facts[k].kind, hex.sides[before].beyond),
    ];
    sides.sort_by_key(|side| side.0);
    let [(least, inside), (second, _), (greatest, _)] = sides;
    if least == second {
        return (corner, None);
    }
    let cut = if greatest.is_line() { LINE_CUT_HEXES } else { EDGE_CUT_HEXES };
    let luck = f64::from(hash_of([hex.cell, facts[before].neighbour, facts[k].neighbour]).unit());
    // A corner is 1/√3 of a hex from a centre.
    (corner.lerp(inside, (cut.start + luck * (cut.end - cut.start)) * 3.0_f64.sqrt()), Some(inside))
}

/// The curve of each of a hex's sides, from its first corner to its second, in `segments` steps unless it is straight.
pub(super) fn side_curves(
    hex: &FlatHex,
    facts: Around<SideFacts>,
    is_wooded: bool,
    segments: u32,
) -> Vec<Vec<DVec2>> {
    let corners = Around::from_fn(facts.len(), |k| drawn_corner(hex, &facts, k));
    let curve = |k: usize| {
        let (SideFacts { neighbour, kind, .. }, beyond) = (facts[k], hex.sides[k].beyond);
        let ends = [corners[k], corners[(k + 1) % facts.len()]];
        if kind == EdgeKind::None {
            return vec![ends[0].0, ends[1].0];
        }
        let (along, size) =
            ((ends[1].0 - ends[0].0).normalize_or_zero(), hex.centre.distance(beyond));
        let ends = ends.map(|(corner, inside)| {
            let is_through = |inside: &DVec2| [hex.centre, beyond].contains(inside);
            let tangent = inside
                .filter(is_through)
                .map_or(along, |inside| (inside - corner).perp().normalize_or_zero());
            (corner, tangent * tangent.dot(along).signum())
        });
        let [bend, sway, ripple, crowns] = hash_of([hex.cell, neighbour]).signed_units();
        // The shape is that which the cell with the lower id sees, whose outward normal and direction are opposite.
        let (is_lower, outward) = (hex.cell < neighbour, along.perp());
        let offset = |t: f64| {
            let (t, sign) = if is_lower { (t, 1.0) } else { (1.0 - t, -1.0) };
            let wave = |halves: f64| (halves * PI * t).sin();
            let max_bend = if kind.is_line() { LINE_BEND_HEXES } else { EDGE_BEND_HEXES };
            let bent = sign
                * max_bend
                * wave(1.0)
                * (0.8 * bend * wave(1.0) + 0.5 * sway * wave(2.0) + 0.17 * ripple * wave(5.0));
            let scallop = SCALLOP_HEXES
                * (wave(if crowns > 0.0 { 4.0 } else { 3.0 }).abs() - 0.5 * wave(1.0));
            match kind {
                EdgeKind::Woods => 0.7 * bent + if is_wooded { scallop } else { -scallop },
                _ => bent,
            }
        };
        hermite(ends, segments).map(|(t, point)| point + outward * offset(t) * size).collect()
    };
    (0..facts.len()).map(curve).collect()
}
