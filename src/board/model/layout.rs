//! Chooses each cell's pieces, and scatters them over its top, clear of its roads and of each other.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

use super::faces::ModelVertex;
use super::outline::TileOutline;
use super::palette::{CONIFERS_C, dryness};
use super::roads::{self, RoadCourse};
use super::shapes::{PieceKind, PieceShape, VARIANTS};
use crate::board::prisms::Prisms;
use crate::board::{Cover, Relief, WaterCrossing};
use crate::grid::{CellIndex, Tiling, north_at};
use crate::people::PlaceKind;
use crate::world::{Seed, Terrain};

/// How many spots are tried for a piece before it is left out.
const ATTEMPTS: u32 = 12;
/// Each failed attempt shrinks a mountain or a hill by this factor, so that one fits beside a road.
const SHRINK_PER_ATTEMPT: f64 = 0.955;
/// The radius of a cell's top within which spots are tried, in cell spacings.
const SCATTER_RADIUS: f64 = 0.46;
/// Peaks have snow where the cell's mean temperature is below this.
const SNOWY_PEAKS_C: f64 = 13.0;
/// Open ground has acacias where the mean temperature is above this.
const SAVANNA_C: f64 = 19.0;
/// A bridge's parapets start this far below its road, in cell spacings.
const BRIDGE_SINK: f64 = 0.035;

/// A piece on the planet. Lengths are in planet radii.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPiece {
    pub shape: PieceShape,
    pub cell: CellIndex,
    /// The middle of the piece's foot.
    pub point: DVec3,
    pub rotation: Quat,
    /// The factors on the shape's width and on its height.
    pub width: f32,
    pub height: f32,
}

impl PlacedPiece {
    /// Moves a vertex of the piece's shape to where the piece stands.
    pub fn placed(&self, vertex: ModelVertex) -> ModelVertex {
        let scale = Vec3::new(self.width, self.height, self.width);
        ModelVertex {
            point: self.point + (self.rotation * (vertex.point.as_vec3() * scale)).as_dvec3(),
            normal: (self.rotation * (vertex.normal * self.width / scale)).normalize(),
            cell_index: self.cell.index() as u32,
            ..vertex
        }
    }
}

/// Places the pieces of one cell.
struct Scatter<'a> {
    tile: &'a TileOutline<'a>,
    roads: Vec<RoadCourse>,
    seed: Seed,
    /// The middle and the radius of each piece so far, in the plane of the tile's outline.
    taken: Vec<(DVec3, f64)>,
    pieces: &'a mut Vec<PlacedPiece>,
}

impl Scatter<'_> {
    /// The next four random numbers from -1 to 1.
    fn random(&mut self) -> [f64; 4] {
        self.seed = self.seed.mix(1);
        self.seed.signed_units()
    }

    /// The direction along the top at an angle from north.
    fn bearing(&self, angle: f64) -> DVec3 {
        let ((sin, cos), north) = (libm::sincos(angle), north_at(self.tile.up));
        north * cos + north.cross(self.tile.up) * sin
    }

    /// Puts down a piece whose Z axis points `ahead`, at a point in planet radii.
    fn put(&mut self, kind: PieceKind, point: DVec3, ahead: DVec3, [width, height]: [f64; 2]) {
        let (tile, variant) = (self.tile, (self.seed.mix(2).bits() % u64::from(VARIANTS)) as u8);
        let rotation =
            DQuat::from_mat3(&DMat3::from_cols(tile.up.cross(ahead), tile.up, ahead)).as_quat();
        let [width, height] = [width, height].map(|factor| (factor * tile.spacing) as f32);
        self.pieces.push(PlacedPiece {
            shape: PieceShape { kind, variant },
            cell: tile.cell,
            point,
            rotation,
            width,
            height,
        });
    }

    /// Puts a piece in the middle of the cell, where its roads meet.
    fn in_middle(&mut self, kind: PieceKind, size: f64) {
        let (tile, [turn, ..]) = (self.tile, self.random());
        self.put(kind, tile.middle * tile.radius, self.bearing(PI * turn), [size; 2]);
        self.taken.push((tile.middle, kind.footprint() * size * tile.spacing));
    }

    /// Whether a piece of a radius lies on the top and off the roads, and overlaps the others by at most `overlap`.
    fn fits(&self, spot: DVec3, radius: f64, overlap: f64) -> bool {
        let tile = self.tile;
        let is_inside = |side: usize| {
            let [from, to] = tile.ends(side).map(|k| tile.top[k]);
            tile.up.cross(to - from).dot(spot - from) > 0.8 * radius * from.distance(to)
        };
        let is_beside = |road: &RoadCourse| {
            let clearance = 0.8 * radius + roads::half_width(road.kind) * tile.spacing;
            road.stations.windows(2).all(|pair| {
                let (from, along) = (pair[0].0, pair[1].0 - pair[0].0);
                let nearest = from
                    + along * ((spot - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
                nearest.distance(spot) > clearance
            })
        };
        self.taken
            .iter()
            .all(|&(other, room)| other.distance(spot) > (1.0 - overlap) * (room + radius))
            && (0..tile.top.len()).all(is_inside)
            && self.roads.iter().all(is_beside)
    }

    /// Scatters up to `count` pieces of about a size, by dart throwing.
    fn scatter(&mut self, kind: PieceKind, count: usize, size: f64) {
        let is_ground = kind.is_landform();
        let overlap = match kind {
            _ if is_ground => 0.45,
            PieceKind::House | PieceKind::Field => 0.05,
            _ => 0.22,
        };
        for _ in 0..count {
            let [wider, taller, turn, _] = self.random();
            let spread = if kind == PieceKind::House { 0.1 } else { 0.18 };
            let mut size = size * (1.0 + spread * wider);
            for _ in 0..ATTEMPTS {
                let ([angle, out, ..], tile) = (self.random(), self.tile);
                let radius = kind.footprint() * size * tile.spacing;
                let reach =
                    (SCATTER_RADIUS * tile.spacing - 0.6 * radius) * (0.5 + 0.5 * out).sqrt();
                let spot = tile.middle + self.bearing(PI * angle) * reach;
                if self.fits(spot, radius, overlap) {
                    // Dunes all face the wind, and a cell's fields are laid out square to each other.
                    let heading = match kind {
                        PieceKind::Dune => 0.9 + 0.3 * turn,
                        PieceKind::Field => {
                            TAU * f64::from(tile.seed.unit()) + PI / 2.0 * turn.round()
                        }
                        _ => PI * turn,
                    };
                    self.put(
                        kind,
                        spot * tile.radius,
                        self.bearing(heading),
                        [size, size * (1.0 + spread * taller)],
                    );
                    self.taken.push((spot, radius));
                    break;
                }
                size *= if is_ground { SHRINK_PER_ATTEMPT } else { 1.0 };
            }
        }
    }

    fn add_place(&mut self, kind: PlaceKind) {
        let (landmark, size, houses) = match kind {
            PlaceKind::Capital => (PieceKind::Castle, 1.05, 9),
            PlaceKind::City => (PieceKind::Hall, 1.2, 11),
            PlaceKind::Town => (PieceKind::Hall, 1.0, 6),
            PlaceKind::Village => (PieceKind::House, 1.35, 4),
            PlaceKind::Castle => (PieceKind::Castle, 1.0, 0),
            PlaceKind::Temple => (PieceKind::Temple, 1.15, 0),
            PlaceKind::Shrine => (PieceKind::Temple, 0.75, 0),
            PlaceKind::Mine | PlaceKind::Cave => {
                (PieceKind::Cave, 1.1, usize::from(kind == PlaceKind::Mine))
            }
            PlaceKind::Ruin => (PieceKind::Ruin, 1.2, 0),
            PlaceKind::Tower => (PieceKind::Tower, 1.15, 0),
            _ => (PieceKind::House, 1.7, 0),
        };
        self.in_middle(landmark, size);
        self.scatter(PieceKind::House, houses, 1.1);
    }

    fn add_relief(&mut self) {
        let summary = self.tile.summary;
        let ground = &summary.ground;
        // A place keeps the foreground.
        let size = if summary.place.is_some() { 0.6 } else { 1.0 };
        match (summary.relief, summary.cover) {
            (Relief::Flat, _) => {}
            (Relief::Mountains, cover) => {
                let kind = match cover {
                    _ if cover == Cover::Ice || ground.temperature_c < SNOWY_PEAKS_C => {
                        PieceKind::SnowyPeak
                    }
                    Cover::Desert | Cover::Scrub => PieceKind::DesertPeak,
                    _ if ground.terrain == Terrain::Steppe => PieceKind::DesertPeak,
                    _ => PieceKind::Peak,
                };
                self.scatter(kind, 1, 1.3 * size);
                self.scatter(kind, 2, 0.8 * size);
            }
            (Relief::Hills, cover) => {
                let kind = match cover {
                    Cover::Ice => PieceKind::SnowyHill,
                    Cover::Tundra => PieceKind::StonyHill,
                    Cover::Desert | Cover::Scrub => PieceKind::DryHill,
                    Cover::Open if dryness(ground) > 0.7 => PieceKind::DryHill,
                    _ => PieceKind::Hill,
                };
                let is_wooded = matches!(cover, Cover::Forest | Cover::Jungle | Cover::Farmland);
                self.scatter(kind, 1, 1.1 * size);
                self.scatter(kind, if is_wooded { 1 } else { 2 }, 0.85 * size);
            }
        }
    }

    fn add_cover(&mut self) {
        use PieceKind::*;
        let (summary, luck) = (self.tile.summary, self.tile.seed.mix(3).unit());
        let ground = &summary.ground;
        let tree = match ground.temperature_c {
            ..CONIFERS_C => Conifer,
            SAVANNA_C.. if summary.cover != Cover::Forest => Acacia,
            _ => Broadleaf,
        };
        let some = |chance: f32| usize::from(luck < chance);
        let wanted = match summary.cover {
            Cover::Ice if summary.is_water() => [(IceBlock, 2 * some(0.3)), (IceBlock, 0)],
            Cover::Ice => [(IceBlock, 2 * some(0.45)), (IceBlock, 0)],
            Cover::Open if ground.terrain == Terrain::Steppe => [(Bush, 1 + some(0.5)), (Tuft, 2)],
            Cover::Open => [(tree, some(0.55) + some(0.25)), (Tuft, 2)],
            Cover::Farmland => [(Field, 4), (House, some(0.5))],
            Cover::Scrub => [(Bush, 2 + some(0.5)), (Boulder, some(0.2))],
            Cover::Forest => {
                [(tree, 9), (Conifer, if ground.temperature_c < 2.0 * CONIFERS_C { 2 } else { 0 })]
            }
            Cover::Jungle => [(JungleTree, 7), (Palm, 3)],
            Cover::Marsh => [(Pool, 2), (Tuft, 6)],
            Cover::Desert if summary.relief != Relief::Flat => [(Boulder, some(0.4)), (Boulder, 0)],
            Cover::Desert if summary.river_sides().next().is_some() => [(Palm, 2), (Dune, 1)],
            Cover::Desert => [(Dune, 1 + some(0.75) + some(0.3)), (Boulder, some(0.1))],
            Cover::Tundra => [(Boulder, 1 + some(0.5)), (Tuft, some(0.6))],
            Cover::Lake | Cover::Shallows | Cover::Sea | Cover::Ocean => return,
        };
        for (kind, count) in wanted {
            self.scatter(
                kind,
                if summary.place.is_some() { count.div_ceil(3) } else { count },
                1.0,
            );
        }
    }

    /// Adds the bridges on the sides that this cell has a lower index than its neighbour across.
    fn add_bridges(&mut self, prisms: &Prisms) {
        let tile = self.tile;
        for (side, other) in prisms.grid().around(tile.cell).into_iter().enumerate() {
            // A ferry over a great river has no piece of its own.
            let own = tile.summary.sides[side];
            if own.river.is_some()
                && own.crossing().is_some_and(|kind| kind != WaterCrossing::Ford)
                && tile.cell < other
            {
                let [from, to] = tile.ends(side).map(|k| tile.corners[k]);
                let radius =
                    roads::crossing_radius(prisms, tile.cell, side) - BRIDGE_SINK * tile.spacing;
                self.put(
                    PieceKind::Bridge,
                    from.midpoint(to) * radius,
                    (to - from).cross(tile.up).normalize(),
                    [1.0; 2],
                );
            }
        }
    }
}

/// Adds the pieces of a cell. They depend only on the cell's position and summary.
pub(super) fn add_pieces(tile: &TileOutline<'_>, prisms: &Prisms, pieces: &mut Vec<PlacedPiece>) {
    let mut scatter =
        Scatter { tile, roads: roads::courses(tile), seed: tile.seed, taken: Vec::new(), pieces };
    if let Some(place) = tile.summary.place {
        scatter.add_place(place.kind());
    }
    scatter.add_relief();
    scatter.add_cover();
    scatter.add_bridges(prisms);
}
