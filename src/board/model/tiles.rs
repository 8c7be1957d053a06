//! The board's tiles: a bevelled top for each cell, its walls, and the channels of its rivers.
//!
//! ```text
//!      top ──●                 ●── top
//!             ╲ bevel         ╱
//!          rim ●             ● rim       Along a river both cells draw back from their
//!         wall │~~~~~~~~~~~~~│           side, and each fills its half with water.
//! ```

use rustc_hash::FxHashMap;

use super::faces::ModelFaces;
use super::outline::TileOutline;
use super::palette::{Paint, shaded};
use super::roads;
use crate::board::prisms::Prisms;
use crate::board::{CellSummary, Cover, RiverSize};
use crate::grid::{CellIndex, Tiling, inset};
use crate::value::colour::{Rgb, mixed};
use crate::world::Seed;

// Lengths are in cell spacings.
const BEVEL_WIDTH: f64 = 0.042;
const BEVEL_DEPTH: f64 = 0.028;
/// How far a river's water lies below its lower bank.
const RIVER_DEPTH: f64 = 0.036;
/// Cells wider than this many radians get no deeper bevel.
pub(super) const MAX_HEIGHT_UNIT_RAD: f64 = 0.28;
/// The brightness of a bevel's top and of its rim, which outlines the cells even where the light is flat.
const BEVEL_BRIGHTNESS: [f32; 2] = [1.0, 0.82];
/// The most by which a top is lighter or darker than its paint.
const BRIGHTNESS_SPREAD: f32 = 0.05;
/// How far the sea beside land is mixed toward the colour of shallows.
const COAST_TINT: f32 = 0.4;
const FOAM: Rgb = [196, 236, 244];

/// The tiles of a board.
#[derive(Clone)]
pub(super) struct Tiles {
    pub prisms: Prisms,
    /// The radius of the water at each corner that a river touches.
    river_radii: FxHashMap<usize, f64>,
}

/// Half the width of a river's channel, in cell spacings.
fn half_width(size: RiverSize) -> f64 {
    match size {
        RiverSize::Small => 0.045,
        RiverSize::Medium => 0.07,
        RiverSize::Large => 0.1,
    }
}

impl Tiles {
    pub fn new(prisms: Prisms) -> Self {
        let (board, grid) = (&prisms.board, prisms.grid());
        let unit = grid.spacing_rad().min(MAX_HEIGHT_UNIT_RAD);
        let bank_radius = |corner: usize| {
            let cells =
                grid.meeting_at(corner).into_iter().filter(|&cell| cell != CellIndex::OUTSIDE);
            let depth = |cell| {
                if board.ground(cell).terrain.is_water() { BEVEL_DEPTH } else { RIVER_DEPTH }
            };
            cells.map(|cell| prisms.radius(cell) - depth(cell) * unit).fold(f64::MAX, f64::min)
        };
        let (mut river_radii, mut downstream) = (FxHashMap::default(), FxHashMap::default());
        for cell in grid.cells().filter(|&cell| !board.ground(cell).terrain.is_water()) {
            let face = grid.face(cell);
            for (side, river) in board.summary(cell).sides.iter().map(|side| side.river).enumerate()
            {
                let Some(river) = river else { continue };
                let (first, second) = (face[side], face[(side + 1) % face.len()]);
                let (from, to) =
                    if river.is_anticlockwise { (first, second) } else { (second, first) };
                river_radii.extend([from, to].map(|corner| (corner, bank_radius(corner))));
                downstream.insert(from, to);
            }
        }
        // A river never climbs a step: it cuts through any higher ground downstream.
        for &source in downstream.keys() {
            let (mut corner, radius) = (source, river_radii[&source]);
            while let Some(&next) =
                downstream.get(&corner).filter(|next| river_radii[next] > radius)
            {
                river_radii.insert(next, radius);
                corner = next;
            }
        }
        Self { prisms, river_radii }
    }

    pub fn outline(&self, cell: CellIndex) -> TileOutline<'_> {
        let (grid, summary) = (self.prisms.grid(), self.prisms.board.summary(cell));
        let (corners, spacing, up) =
            (grid.cell_corners(cell), grid.spacing_rad(), grid.point(cell));
        let channel =
            |side: usize| summary.sides[side].river.map_or(0.0, |river| half_width(river.size));
        let has_river = summary.river_sides().next().is_some();
        let place_key = (up * 1e9).as_ivec3().to_array().map(|v| u64::from(v.cast_unsigned()));
        TileOutline {
            cell,
            up,
            middle: self.prisms.top_centre(cell) / self.prisms.radius(cell),
            rim: if has_river { inset(corners, |side| channel(side) * spacing) } else { corners },
            top: inset(corners, |side| (channel(side) + BEVEL_WIDTH) * spacing),
            corners,
            radius: self.prisms.radius(cell),
            spacing,
            seed: place_key.into_iter().fold(Seed::from(0), Seed::mix),
            summary,
        }
    }

    /// The material and the colour of a cell's top.
    pub fn top_paint(&self, cell: CellIndex, summary: &CellSummary<'_>) -> (Paint, Rgb) {
        let board = &self.prisms.board;
        let (paint, colour) = Paint::of_top(summary, board.is_land_and_water());
        if !summary.cover.is_sea() {
            return (paint, colour);
        }
        let is_coastal =
            board.grid().neighbours(cell).any(|other| !board.ground(other).terrain.is_water());
        let colour =
            mixed(colour, Paint::Shallows.colour(), if is_coastal { COAST_TINT } else { 0.0 });
        (Paint::of_sea(colour), colour)
    }

    /// Adds a cell's top, walls, rivers and roads. `top_colour` replaces the colour of its cover.
    pub fn add(&self, tile: &TileOutline<'_>, top_colour: Option<Rgb>, faces: &mut ModelFaces) {
        let (paint, colour) = self.top_paint(tile.cell, &tile.summary);
        let brightness = 1.0 + BRIGHTNESS_SPREAD * tile.seed.signed_units()[0] as f32;
        let colour = top_colour.unwrap_or(shaded(colour, brightness));
        let bevel = BEVEL_DEPTH * tile.spacing.min(MAX_HEIGHT_UNIT_RAD);
        let (first, count) = (faces.vertices.len() as u32, tile.corners.len() as u32);
        faces.add_polygon(
            tile.top.map(|point| tile.vertex(point * tile.radius, tile.up, paint, colour)),
        );
        // The bevel has vertices of its own, so that it meets the top at a crisp edge.
        for (points, radius, lean, brightness) in [
            (tile.top, tile.radius, 0.6, BEVEL_BRIGHTNESS[0]),
            (tile.rim, tile.radius - bevel, 1.0, BEVEL_BRIGHTNESS[1]),
        ] {
            faces.vertices.extend(points.into_iter().enumerate().map(|(corner, point)| {
                let normal = (tile.up + lean * (point - tile.middle).normalize()).normalize();
                let shore = self
                    .shore_colour(tile, corner)
                    .filter(|_| top_colour.is_none() && points == tile.rim);
                tile.vertex(
                    point * radius,
                    normal,
                    paint,
                    shore.unwrap_or(shaded(colour, brightness)),
                )
            }));
        }
        for (left, right) in
            (0..count).map(|k| (first + count + k, first + count + (k + 1) % count))
        {
            faces
                .triangles
                .extend([[left, left + count, right + count], [left, right + count, right]]);
        }
        self.add_sides(tile, paint, bevel, faces);
        roads::add(tile, &self.prisms, faces);
        if !self.prisms.grid().is_whole_planet() {
            let floor =
                tile.corners.iter().rev().map(|&corner| corner * self.prisms.floor_radius());
            faces
                .add_polygon(floor.map(|point| {
                    tile.vertex(point, -tile.up, Paint::Earth, Paint::Earth.colour())
                }));
        }
    }

    /// The colour of a rim at a corner where land and sea meet: sand on the land's, and foam on the sea's.
    fn shore_colour(&self, tile: &TileOutline<'_>, corner: usize) -> Option<Rgb> {
        let (board, around) = (&self.prisms.board, self.prisms.grid().around(tile.cell));
        let others = [around[(corner + around.len() - 1) % around.len()], around[corner]];
        let mut covers = others
            .into_iter()
            .filter(|&other| other != CellIndex::OUTSIDE)
            .map(|other| board.cover(other));
        let is_unfrozen_land = |cover: Cover| !cover.is_open_water() && cover != Cover::Ice;
        match tile.summary.cover {
            cover if cover.is_sea() => covers.any(is_unfrozen_land).then_some(FOAM),
            cover => {
                (is_unfrozen_land(cover) && covers.any(Cover::is_sea)).then(|| Paint::Sand.colour())
            }
        }
    }

    fn add_sides(
        &self,
        tile: &TileOutline<'_>,
        top_paint: Paint,
        bevel: f64,
        faces: &mut ModelFaces,
    ) {
        let (grid, rim_radius) = (self.prisms.grid(), tile.radius - bevel);
        let wall_paint = match top_paint {
            Paint::Snow | Paint::SeaIce => Paint::Glacier,
            water if water.is_glossy() => Paint::Ocean,
            _ => Paint::Earth,
        };
        let waters = grid.face(tile.cell).map(|corner| self.river_radii.get(&corner).copied());
        for (side, other) in grid.around(tile.cell).into_iter().enumerate() {
            let ends = tile.ends(side);
            let (corners, rim) = (ends.map(|k| tile.corners[k]), ends.map(|k| tile.rim[k]));
            let (waters, is_edge) = (ends.map(|k| waters[k]), other == CellIndex::OUTSIDE);
            let beyond = self.prisms.radius(other) - if is_edge { 0.0 } else { bevel };
            let foot = waters.into_iter().flatten().fold(beyond, f64::min);
            if foot < rim_radius {
                // A wall goes on a little out of sight, so that no crack opens at its foot.
                tile.add_wall(
                    faces,
                    rim,
                    [rim_radius; 2],
                    if is_edge { foot } else { foot - bevel },
                    wall_paint,
                );
            }
            // At a slab's edge, earth closes the space under a river's water.
            match (is_edge, tile.summary.sides[side].river, waters) {
                (true, Some(_), [Some(left), Some(right)]) => {
                    tile.add_wall(faces, corners, [left, right], foot, Paint::Earth)
                }
                (true, _, _) => {
                    for (gap, water) in
                        [[corners[0], rim[0]], [rim[1], corners[1]]].into_iter().zip(waters)
                    {
                        if let Some(water) = water.filter(|_| gap[0] != gap[1]) {
                            tile.add_wall(faces, gap, [water; 2], foot, Paint::Earth);
                        }
                    }
                }
                _ => {}
            }
            if let (Some(_), [Some(left), Some(right)]) = (tile.summary.sides[side].river, waters) {
                let points = [corners[0] * left, corners[1] * right, rim[1] * right, rim[0] * left];
                faces.add_polygon(
                    points.map(|point| {
                        tile.vertex(point, tile.up, Paint::River, Paint::River.colour())
                    }),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::{BoardModel, GameBoard};
    use crate::grid::{Goldberg, Grid, Tiling};
    use crate::people::tests::PEOPLE;

    #[test]
    fn the_drawn_water_of_a_river_never_climbs_and_lies_below_its_banks() {
        let grid = Grid::goldberg(Goldberg::nearest(4000).unwrap());
        let board = GameBoard::new(PEOPLE.world(), None, grid).unwrap();
        let (tiles, grid, mut sides) = (BoardModel::new(&board).tiles, board.grid(), 0);
        for cell in grid.cells() {
            let (summary, face) = (board.summary(cell), grid.face(cell));
            for (side, river) in
                summary.river_sides().map(|side| (side, summary.sides[side].river.unwrap()))
            {
                let [first, second] =
                    [side, side + 1].map(|k| tiles.river_radii[&face[k % face.len()]]);
                assert!(if river.is_anticlockwise { second <= first } else { first <= second });
                assert!(first.max(second) < tiles.prisms.radius(cell));
                sides += 1;
            }
        }
        assert!(sides > 200);
    }
}
