//! The triangles that carry tiles to the screen.
//!
//! They are the lattice's own triangles at one level, the coarsest that looks round from the camera,
//! whatever the level of the cells. So their number follows the picture and not the cells, and since
//! all have one level there are no cracks. They are made anew for each view, relative to the eye.

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, DVec3, IVec2};

use super::Lens;
use crate::grid::{Level, Tile, diamond_vertices, midpoint};

/// How far, in pixels, a flat triangle may stray from the sphere.
const SAG_PX: f64 = 0.45;
/// The longest edge of level 0, and twice that of each next level, in radians.
const LONGEST_EDGE_RAD: f64 = 1.32;
/// Coarser triangles than this would bend the borders of the largest cells.
const COARSEST: u8 = 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    position: [f32; 3],
    lattice: [f32; 2],
    metric: [f32; 3],
    origin: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x3, 3 => Float32x2],
    };
}

/// A triangle of the lattice, anticlockwise.
#[derive(Clone, Copy)]
struct Triangle {
    diamond: u8,
    level: u8,
    sites: [IVec2; 3],
    points: [DVec3; 3],
}

impl Triangle {
    fn faces() -> impl Iterator<Item = Self> {
        (0..10).flat_map(|diamond| {
            let vertices = diamond_vertices(diamond);
            [[0, 1, 3], [0, 3, 2]].map(|picks: [usize; 3]| Self {
                diamond,
                level: 0,
                sites: picks.map(|k| IVec2::new(k as i32 % 2, k as i32 / 2)),
                points: picks.map(|k| vertices[k]),
            })
        })
    }

    fn children(&self) -> [Self; 4] {
        let ([a, b, c], [p, q, r]) = (self.sites, self.points);
        let sites = [2 * a, 2 * b, 2 * c, a + b, b + c, c + a];
        let points = [p, q, r, midpoint(p, q), midpoint(q, r), midpoint(r, p)];
        [[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]].map(|picks: [usize; 3]| Self {
            level: self.level + 1,
            sites: picks.map(|k| sites[k]),
            points: picks.map(|k| points[k]),
            ..*self
        })
    }

    /// The tile of `level` that this triangle is half of.
    fn tile(&self, level: Level) -> Tile {
        let [a, b, c] = self.sites;
        Tile { level, diamond: self.diamond, place: a.min(b).min(c).into() }
    }

    /// The squared lengths of the edges along x, along y and along the diagonal, over their mean.
    fn metric(&self) -> [f32; 3] {
        let mut squares = DVec3::ZERO;
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let step = (self.sites[to] - self.sites[from]).abs();
            squares[(step.x + 2 * step.y - 1) as usize] =
                self.points[from].distance_squared(self.points[to]);
        }
        (squares * (3.0 / squares.element_sum())).as_vec3().into()
    }

    /// The lattice coordinates of a point in the triangle, projected from the planet's centre.
    fn lattice_at(&self, point: DVec3) -> DVec2 {
        let weights =
            DMat3::from_cols(self.points[0], self.points[1], self.points[2]).inverse() * point;
        (0..3).map(|k| self.sites[k].as_dvec2() * weights[k]).sum::<DVec2>() / weights.element_sum()
    }
}

/// What the camera can see.
struct Frustum {
    eye: DVec3,
    /// The inward normals of the four sides.
    sides: [DVec3; 4],
}

impl Frustum {
    fn new(lens: &Lens) -> Self {
        let rays = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|corner| lens.ray(corner * lens.size));
        Self {
            eye: lens.eye,
            sides: [0, 1, 2, 3].map(|k| rays[k].cross(rays[(k + 1) % 4]).normalize()),
        }
    }

    /// False only if none of the ground over the triangle is in view.
    fn may_see(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = triangle.points;
        let middle = (a + b + c).normalize();
        let reach = triangle
            .points
            .iter()
            .map(|point| point.distance_squared(middle))
            .fold(0.0, f64::max)
            .sqrt();
        middle.dot(self.eye) + reach * self.eye.length() > 1.0
            && self.sides.iter().all(|side| side.dot(middle - self.eye) > -reach)
    }

    /// Calls `visit` with each triangle of `level` in view, after its ancestors from level 0 down.
    fn descend(
        &self,
        path: &mut Vec<Triangle>,
        triangle: Triangle,
        level: u8,
        visit: &mut impl FnMut(&[Triangle]),
    ) {
        if !self.may_see(&triangle) {
            return;
        }
        path.push(triangle);
        if triangle.level == level {
            visit(path);
        } else {
            triangle
                .children()
                .into_iter()
                .for_each(|child| self.descend(path, child, level, visit));
        }
        path.pop();
    }

    fn each_triangle(&self, level: u8, mut visit: impl FnMut(&[Triangle])) {
        Triangle::faces().for_each(|face| self.descend(&mut Vec::new(), face, level, &mut visit));
    }
}

/// The level of the triangles that are half a tile of `level`.
fn tile_depth(level: Level) -> u8 {
    level.get().saturating_sub(Tile::WHOLE_LEVEL.get())
}

/// The tiles that a view needs, in the order to make them: the ten whole diamonds, which can stand
/// in for any other, and then those in view from the middle outward.
pub(super) fn tiles_in_view(lens: &Lens, level: Level) -> Vec<Tile> {
    let mut seen: Vec<(Tile, f64)> = Vec::new();
    if level > Tile::WHOLE_LEVEL {
        Frustum::new(lens).each_triangle(tile_depth(level), |path| {
            let triangle = &path[path.len() - 1];
            seen.push((triangle.tile(level), -triangle.points[0].dot(lens.eye)));
        });
        seen.sort_by_key(|&(tile, _)| tile);
        seen.dedup_by_key(|&mut (tile, _)| tile);
        seen.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    let diamonds =
        (0..10).map(|diamond| Tile { level: level.min(Tile::WHOLE_LEVEL), diamond, place: [0, 0] });
    diamonds.chain(seen.into_iter().map(|(tile, _)| tile)).collect()
}

/// The triangles in view. `source` gives the tile to draw for a wanted one, and its place in the atlas.
pub(super) fn vertices(
    lens: &Lens,
    level: Level,
    source: impl Fn(Tile) -> Option<(Tile, [u32; 2])>,
) -> Vec<Vertex> {
    let px_per_radius = lens.focal_length() / lens.altitude();
    let longest_rad = (8.0 * SAG_PX / px_per_radius).sqrt();
    let patch_level =
        ((LONGEST_EDGE_RAD / longest_rad).log2().ceil() as u8).max(COARSEST).max(tile_depth(level));

    // Raised a little, the triangles lie as much above the sphere as under it.
    let radius = 1.0 + 0.085 * (LONGEST_EDGE_RAD / f64::from(1 << patch_level)).powi(2);
    let mut vertices = Vec::new();
    let mut latest = None;
    Frustum::new(lens).each_triangle(patch_level, |path| {
        let wanted = path[usize::from(tile_depth(level))].tile(level);
        if latest.is_none_or(|(tile, _)| tile != wanted) {
            latest = Some((wanted, source(wanted)));
        }
        let Some((_, Some((tile, origin)))) = latest else { return };
        let triangle = &path[usize::from(patch_level)];
        // The triangle whose shape the cells' own triangles have.
        let shape = &path[usize::from(tile.level.get().min(patch_level))];
        let (metric, low) = (shape.metric(), IVec2::from(tile.window().low).as_dvec2());
        vertices.extend((0..3).map(|k| {
            let lattice = match tile.level.get().checked_sub(patch_level) {
                Some(finer) => (triangle.sites[k] << finer).as_dvec2(),
                None => shape.lattice_at(triangle.points[k]),
            };
            let position = (triangle.points[k] * radius - lens.eye).as_vec3().into();
            Vertex {
                position,
                lattice: (lattice - low).as_vec2().into(),
                metric,
                origin: origin.map(|v| v as f32),
            }
        }));
    });
    vertices
}
