//! A region on a grid of regular hexes. Each triangle of three cell centres is mapped linearly onto its triangle
//! of the flat grid, so the map is continuous and every hex holds its own ground. The unit is the hexes' spacing.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::Projection;
use crate::grid::{CellId, HexWalker, Region, RegionCell, RegionExtent};
use crate::hex::{self, Hex, ROOT_3, Side};
use crate::map::polyline;

/// The number of rings of hexes around the region that the projection also covers.
const MARGIN_RINGS: u32 = 2;

/// The six triangles around one cell's centre.
struct HexFan {
    centre: DVec3,
    /// The neighbours' centres, by the flat hex's sides.
    around: [DVec3; 6],
    is_member: bool,
}

pub(crate) struct Unfolded {
    middle: CellId,
    spacing_rad: f64,
    fans: FxHashMap<Hex, HexFan>,
    hexes: FxHashMap<CellId, Hex>,
    outline: Vec<Vec<DVec2>>,
    /// The outline, if that is a rectangle.
    rectangle: Option<[DVec2; 2]>,
}

fn hex_of(walker: HexWalker) -> Hex {
    Hex::new(walker.place[0], walker.place[1])
}

impl Unfolded {
    pub fn centre(hex: Hex) -> DVec2 {
        hex::centre(hex) / ROOT_3
    }

    /// The two ends of a hex's side, in clockwise order.
    pub fn side(hex: Hex, side: Side) -> [DVec2; 2] {
        [side.turned(-1), side].map(|side| hex::corner(hex, side) / ROOT_3)
    }

    /// With `fills_notches`, a complete block of columns and rows gets a rectangular outline, not a zigzag one.
    pub fn new(region: Region, members: &[RegionCell], fills_notches: bool) -> Self {
        let (mut fans, mut hexes) = (FxHashMap::default(), FxHashMap::default());
        let walkers: Vec<HexWalker> = members.iter().filter_map(|member| member.walker).collect();
        let mut ring = walkers.clone();
        for number in 0..=MARGIN_RINGS {
            for walker in std::mem::take(&mut ring) {
                fans.entry(hex_of(walker)).or_insert_with(|| {
                    let steps = Side::ALL.map(|side| walker.step(side as usize));
                    ring.extend(steps.iter().flatten());
                    hexes.entry(walker.cell).or_insert(hex_of(walker));
                    let around = steps.map(|step| step.unwrap_or(walker).cell.point());
                    HexFan { centre: walker.cell.point(), around, is_member: number == 0 }
                });
            }
        }
        let is_member = |hex: Hex| fans.get(&hex).is_some_and(|fan: &HexFan| fan.is_member);
        let rim = walkers.iter().map(|&walker| hex_of(walker)).flat_map(|hex| {
            let open = Side::ALL.into_iter().filter(move |&side| !is_member(hex.neighbour(side)));
            open.map(move |side| Self::side(hex, side).to_vec())
        });
        let mut outline = polyline::joined(rim.collect());
        let is_full_block = matches!(region.extent(), RegionExtent::Hexes([columns, rows]) if walkers.len() == (columns * rows) as usize);
        let rectangle =
            (fills_notches && is_full_block).then(|| polyline::bounds(outline.iter().flatten()));
        if let Some([low, high]) = rectangle {
            outline = vec![polyline::rectangle(low, high).into()];
        }
        let middle = region.middle();
        Self { middle, spacing_rad: middle.spacing_rad(), fans, hexes, outline, rectangle }
    }
}

impl Projection for Unfolded {
    fn point_at(&self, place: DVec2) -> Option<DVec3> {
        let hex = hex::hex_at(place * ROOT_3);
        let (fan, off) = (self.fans.get(&hex)?, place - Self::centre(hex));
        // Find the triangle of the fan that holds `place`, and the weights of its two outer corners.
        let cross = |k: usize| Self::centre(Side::ALL[k].step()).perp_dot(off);
        let crosses = [cross(0), cross(1), cross(2), cross(3), cross(4), cross(5)];
        let k = (0..6).find(|&k| crosses[k] >= 0.0 && crosses[(k + 1) % 6] <= 0.0)?;
        let [first, second] = [-crosses[(k + 1) % 6], crosses[k]].map(|v| v * 2.0 / ROOT_3);
        let [near, far] = [k, (k + 1) % 6].map(|k| fan.around[k] - fan.centre);
        Some((fan.centre + near * first + far * second).normalize())
    }

    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        let hex = *self.hexes.get(&CellId::holding(point, self.middle.level()))?;
        let fan = &self.fans[&hex];
        let in_triangle = |side: Side| {
            let sides = [side, side.turned(1)];
            let [near, far] = sides.map(|side| fan.around[side as usize] - fan.centre);
            let (off, whole) = (point - fan.centre, point.dot(near.cross(far)));
            let weights = [off.cross(far), near.cross(off)].map(|normal| point.dot(normal) / whole);
            let [first, second] = sides.map(|side| Self::centre(side.step()));
            let is_inside = weights.iter().all(|weight| (-1e-6..=1.0).contains(weight));
            is_inside.then(|| first * weights[0] + second * weights[1])
        };
        Some(Self::centre(hex) + Side::ALL.into_iter().find_map(in_triangle)?)
    }

    fn shows(&self, place: DVec2) -> bool {
        match self.rectangle {
            Some([low, high]) => place.cmpge(low).all() && place.cmple(high).all(),
            None => self.fans.get(&hex::hex_at(place * ROOT_3)).is_some_and(|fan| fan.is_member),
        }
    }

    fn outline(&self) -> &[Vec<DVec2>] {
        &self.outline
    }

    fn unit_rad(&self) -> f64 {
        self.spacing_rad
    }
}
