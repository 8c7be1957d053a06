//! The triangles that carry tiles to the screen. They are made anew for each view, relative to the eye,
//! and their number follows the picture and not the cells.
//!
//! Seen from straight above they are flat and all of one depth, the least that looks round. In a tilted
//! view each edge decides by its own distance whether it splits, so both of its triangles agree and there
//! are no cracks. Their heights come from refining the ground on the spot, and so never wait for a tile.

use glam::{DVec2, DVec3, Vec3};

use super::relief::{self, RELIEF_EDGE};
use super::triangle::{LONGEST_EDGE_RAD, Triangle};
use super::{CameraView, PlanetScene};
use crate::grid::{Level, Tile};
use crate::style::look::Style;
use crate::value::curves::smoothstep;
use crate::world::{Facet, World};

/// How far, in pixels, a flat triangle may stray from the sphere.
const SAG_PX: f64 = 0.45;
/// Larger triangles than this would bend the borders of the largest cells.
const LEAST_DEPTH: u8 = 4;
/// Edges that are seen from above may be longer than [`RELIEF_EDGE`], where a wrong height hardly moves the ground in the picture: the sine of
/// the angle from straight down scales their length, as far as this.
const LEAST_SLANT: f64 = 0.35;
/// Far ground goes to a coarser level when its cells are smaller than this.
const LEAST_CELL_PX: f64 = 3.0;
/// Where the ground may stand above a triangle's cells, as rise over its size.
const STEEPEST: f64 = 0.5;
/// The side of a symbol's square, in cells.
const SYMBOL_CELLS: f64 = 1.1;

/// A triangle that is ready to draw, once it is known where its tile is.
#[derive(Clone, Copy)]
pub(super) struct MeshTriangle {
    pub tile: Tile,
    pub positions: [Vec3; 3],
    /// In cells of the tile's level.
    pub lattice: [DVec2; 3],
    /// The squared lengths of the lattice's three edges, relative to their mean.
    pub metric: [f32; 3],
    /// At each corner, a lattice step along x and one along y, as right and down in a symbol's square.
    pub steps: [[f32; 4]; 3],
}

/// A node of the level-of-detail quadtree: a triangle and the ground on it.
#[derive(Clone, Copy)]
struct LodNode {
    triangle: Triangle,
    /// As drawn, in radii: a new corner rises from its edge's middle to its true height as the eye nears.
    heights: [f64; 3],
    facet: Option<Facet>,
}

struct MeshBuilder<'a> {
    view: &'a CameraView,
    world: &'a World,
    level: Level,
    symbols: bool,
    /// The inward normals of the picture's four sides.
    sides: [DVec3; 4],
    /// The depth of every triangle, in a view from straight above.
    flat_depth: u8,
    least_cell_px: f64,
    path: Vec<Triangle>,
    triangles: Vec<MeshTriangle>,
}

/// The triangles in view, from back to front.
pub(super) fn visible_triangles(view: &CameraView, planet: &PlanetScene) -> Vec<MeshTriangle> {
    let level = planet.drawn_level(view);
    let px_per_radius = view.focal_length() / view.range;
    let round_depth =
        (LONGEST_EDGE_RAD / (8.0 * SAG_PX / px_per_radius).sqrt()).log2().ceil() as u8;
    let rays =
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| view.ray(corner * view.size));
    let mut builder = MeshBuilder {
        view,
        world: &planet.source.world,
        level,
        symbols: planet.source.look.style == Style::Paper,
        sides: [0, 1, 2, 3].map(|k| rays[k].cross(rays[(k + 1) % 4]).normalize()),
        flat_depth: round_depth
            .max(LEAST_DEPTH)
            .max(level.get().saturating_sub(Tile::WHOLE_LEVEL.get())),
        least_cell_px: LEAST_CELL_PX.min(0.6 * level.spacing_rad() * px_per_radius),
        path: Vec::new(),
        triangles: Vec::new(),
    };
    let mut faces: Vec<Triangle> = Triangle::faces().collect();
    let nearness = |face: &Triangle| face.points.iter().sum::<DVec3>().dot(view.eye);
    faces.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    for triangle in faces {
        let heights = [0, 1, 2].map(|corner| builder.corner_height(&triangle, corner));
        builder.descend(&LodNode { triangle, heights, facet: None });
    }
    builder.triangles
}

/// The tiles that these triangles need, in the order to make them: the coarser ones that can stand in for them
/// first, and the nearest first on each level.
pub(super) fn tiles_for(triangles: &[MeshTriangle], level: Level) -> Vec<Tile> {
    let runs = triangles.chunk_by(|a, b| a.tile == b.tile).rev();
    let diamonds =
        (0..10).map(|diamond| Tile { level: level.min(Tile::WHOLE_LEVEL), diamond, place: [0, 0] });
    let mut tiles = Vec::new();
    let mut known = std::collections::HashSet::new();
    for wanted in diamonds.chain(runs.map(|run| run[0].tile)) {
        tiles.extend(
            std::iter::successors(Some(wanted), |tile| tile.parent())
                .take_while(|&tile| known.insert(tile)),
        );
    }
    tiles.sort_by_key(|tile| tile.level);
    tiles
}

impl MeshBuilder<'_> {
    /// In radii, for a corner that no facet gives.
    fn corner_height(&self, triangle: &Triangle, corner: usize) -> f64 {
        let own_level = Level::clamped(triangle.depth).max(Level::BASE);
        let height_m = |level: Level| match level {
            Level::BASE => self.world.base_surface_m(triangle.lattice_pos(corner, level)),
            _ => self.world.ground(triangle.lattice_pos(corner, level).cell(level)).surface_m,
        };
        if self.world.keeps_heights() || self.view.radii_per_m == 0.0 {
            return height_m(Level::BASE) * self.view.radii_per_m;
        }
        relief::blended_m(self.view, triangle.points[corner], [own_level, self.level], height_m)
            * self.view.radii_per_m
    }

    /// False only if none of the ground over the triangle is in view.
    fn may_see(&self, node: &LodNode) -> bool {
        let CameraView { eye, radii_per_m, .. } = *self.view;
        let [a, b, c] = node.triangle.points;
        let reach = 0.62 * node.triangle.edge_rad();
        let middle = (a + b + c).normalize();
        let height = node.heights.iter().sum::<f64>() / 3.0;
        let bumps = self.world.rise_m(STEEPEST * reach) * radii_per_m;
        // How far the eye and a peak can each see.
        let horizon = |height: f64| (2.0 * height.max(0.0)).sqrt();
        let in_range = if self.view.tilted {
            middle.distance(eye.normalize())
                < horizon(eye.length() - 1.0) + horizon(height + bumps) + reach
        } else {
            middle.dot(eye) + reach * eye.length() > 1.0
        };
        in_range
            && self
                .sides
                .iter()
                .all(|side| side.dot(middle * (1.0 + height) - eye) > -reach - bumps)
    }

    /// Over 1 if an edge splits. Both of the edge's triangles get the same value.
    fn split_priority(&self, node: &LodNode, edge: usize) -> f64 {
        let triangle = &node.triangle;
        if !self.view.tilted || triangle.depth < LEAST_DEPTH {
            return if triangle.depth < self.flat_depth { f64::MAX } else { 0.0 };
        }
        if triangle.depth >= self.level.max(Level::BASE).get() {
            return 0.0;
        }
        let end = |k: usize| triangle.points[k % 3] * (1.0 + node.heights[k % 3]);
        let middle = (end(edge) + end(edge + 1)) / 2.0;
        let distance = middle.distance(self.view.eye);
        let length_px = triangle.edge_rad() * self.view.focal_length() / distance;
        let slant = (middle.cross(self.view.eye).length() / distance).clamp(LEAST_SLANT, 1.0);
        let relief = length_px * slant
            / (RELIEF_EDGE
                * self.view.size.min_element()
                * (distance / self.view.range).max(1.0).sqrt().sqrt());
        relief.max((length_px * triangle.edge_rad() / (8.0 * SAG_PX)).sqrt())
    }

    fn parts(&self, node: &LodNode, split_priorities: [f64; 3]) -> [LodNode; 4] {
        let triangle = &node.triangle;
        let parts = node.triangle.parts();
        if self.view.radii_per_m == 0.0 {
            return parts.map(|triangle| LodNode { triangle, ..*node });
        }
        let on_base =
            || self.world.facet([0, 1, 2].map(|corner| triangle.lattice_pos(corner, Level::BASE)));
        let facet = if triangle.depth == Level::BASE.get() { on_base() } else { node.facet };
        let facets = facet.map(|facet| facet.parts(self.world.settings().seed()));
        // The middle of edge k is corner k + 1 of part k.
        let middle = |k: usize| {
            let next = (k + 1) % 3;
            let own = facets.as_ref().map_or_else(
                || self.corner_height(&parts[k], next),
                |facets| facets[k].surfaces_m()[next] * self.view.radii_per_m,
            );
            let flat = (node.heights[k] + node.heights[next]) / 2.0;
            flat + (own - flat) * smoothstep(1.0, 1.35, split_priorities[k])
        };
        let heights =
            [node.heights[0], node.heights[1], node.heights[2], middle(0), middle(1), middle(2)];
        let part_corners = triangle.part_corners();
        std::array::from_fn(|k| LodNode {
            triangle: parts[k],
            heights: part_corners[k].map(|pick| heights[pick]),
            facet: facets.as_ref().map(|facets| facets[k]),
        })
    }

    fn descend(&mut self, node: &LodNode) {
        if !self.may_see(node) {
            return;
        }
        self.path.push(node.triangle);
        let split_priorities = [0, 1, 2].map(|edge| self.split_priority(node, edge));
        if split_priorities.iter().all(|&split_priority| split_priority > 1.0) {
            // A corner's part is in front of the middle one if the eye is on its side of the edge between them.
            let parts = self.parts(node, split_priorities);
            let in_front = [0, 1, 2].map(|k| {
                parts[k].triangle.points[(k + 1) % 3]
                    .cross(parts[k].triangle.points[(k + 2) % 3])
                    .dot(self.view.eye)
                    > 0.0
            });
            let side = |front: bool| (0..3).filter(move |&k| in_front[k] == front);
            for k in side(false).chain([3]).chain(side(true)) {
                self.descend(&parts[k]);
            }
        } else {
            self.add_leaf(node, split_priorities);
        }
        self.path.pop();
    }

    /// Adds the points along an edge, from its first up to its last, as (point, height, level-0 lattice).
    fn trace(
        &self,
        node: &LodNode,
        edge: usize,
        split_priorities: [f64; 3],
        rim: &mut Vec<(DVec3, f64, DVec2)>,
    ) {
        let triangle = &node.triangle;
        if split_priorities[edge] <= 1.0 {
            return rim.push((
                triangle.points[edge],
                node.heights[edge],
                triangle.positions[edge].as_dvec2() / f64::from(1 << triangle.depth),
            ));
        }
        let parts = self.parts(node, split_priorities);
        for part in [&parts[edge], &parts[(edge + 1) % 3]] {
            self.trace(part, edge, [self.split_priority(part, edge); 3], rim);
        }
    }

    fn add_leaf(&mut self, node: &LodNode, split_priorities: [f64; 3]) {
        let triangle = &node.triangle;
        let view = self.view;
        let mut rim = Vec::with_capacity(6);
        let mut apex = 0;
        for edge in 0..3 {
            if split_priorities[edge] > 1.0 {
                apex = rim.len() + 1;
            }
            self.trace(node, edge, split_priorities, &mut rim);
        }
        rim.rotate_left(apex);

        let level = if view.tilted {
            let edge_px = triangle.edge_rad() * view.focal_length()
                / (triangle.points[0] * (1.0 + node.heights[0])).distance(view.eye);
            let finer = ((edge_px / self.least_cell_px).log2() as u8).min(Tile::WHOLE_LEVEL.get());
            Level::clamped(triangle.depth + finer).max(Tile::WHOLE_LEVEL).min(self.level)
        } else {
            self.level
        };
        // The triangle whose shape the cells' own triangles have.
        let shape = &self.path[usize::from(level.get().min(triangle.depth))];
        let edges = shape.edges();
        let squares = DVec3::from(edges.map(DVec3::length_squared));
        let mean_square = squares.element_sum() / 3.0;
        // Raised a little, flat triangles lie as much above the sphere as under it.
        let radius = 1.0 + if view.tilted { 0.0 } else { 0.085 * triangle.edge_rad().powi(2) };
        let corner = |&(point, height, lattice): &(DVec3, f64, DVec2)| {
            let steps = self.symbols.then(|| {
                let right =
                    view.up.cross(point).normalize_or_zero() / (SYMBOL_CELLS * mean_square.sqrt());
                let down = right.cross(point);
                [edges[0].dot(right), edges[0].dot(down), edges[1].dot(right), edges[1].dot(down)]
                    .map(|v| v as f32)
            });
            let lattice = if shape.depth < triangle.depth {
                shape.lattice_at(point)
            } else {
                lattice * f64::from(level.side())
            };
            ((point * (radius + height) - view.eye).as_vec3(), lattice, steps.unwrap_or_default())
        };
        let tile = triangle.tile(level);
        let metric = (squares / mean_square).as_vec3().into();
        let apex = corner(&rim[0]);
        let mut last = corner(&rim[1]);
        for next in rim[2..].iter().map(corner) {
            self.triangles.push(MeshTriangle {
                tile,
                metric,
                positions: [apex.0, last.0, next.0],
                lattice: [apex.1, last.1, next.1],
                steps: [apex.2, last.2, next.2],
            });
            last = next;
        }
    }
}
