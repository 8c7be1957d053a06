//! Chooses the patches that cover a view, by a quadtree descent with frustum and horizon culling. A patch is a
//! triangle of the lattice that lies inside one tile of every level that it reads. Their number follows the picture's
//! size, not the number of cells.
//!
//! From straight above, patches are flat and all of one depth. In a tilted view the nearer ones are smaller, and each
//! is drawn as up to 256 triangles that the GPU raises. Building all those triangles on the CPU would take the
//! window's thread ten times as long.

use std::collections::HashSet;

use glam::{DVec2, DVec3};
use rustc_hash::FxBuildHasher;

use super::lod::Lod;
use super::sunlight::Sunlight;
use super::tiles::{LoadedView, WantedTiles};
use super::triangle::{LatticeTriangle, MAX_EDGE_RAD};
use super::{CameraView, PlanetScene};
use crate::grid::{CellId, Level, Tile};
use crate::map::theme::detail::Detail;
use crate::world::World;

/// How far a flat triangle's edge may sag below the sphere, in pixels. It shows only toward the limb.
const SAG_PX: f64 = 0.9;
/// Triangles of a lesser depth would bend the borders of the largest cells.
const MIN_DEPTH: u8 = 4;
/// A patch's edge is halved up to this many times.
pub(super) const MAX_SPLITS: u8 = 4;
/// About the largest number of patches, which a view of the whole planet has.
const TYPICAL_PATCHES: usize = 2400;
/// A tile's side is 2 to this power, in cells.
const TILE_LEVELS: u8 = Tile::WHOLE_LEVEL.get();
/// A tile stores the range of heights for blocks whose side is 2 to this power, in cells.
const BLOCK_LEVELS: u8 = 3;
/// The slope, over one cell, by which other levels' ground may leave a block's range of heights.
const MAX_SLOPE: f64 = 0.4;

/// Where a patch lies in one level's lattice of hexes.
#[derive(Clone, Copy)]
pub(super) struct PatchHexes {
    pub level: Level,
    /// The patch's corners, in that level's lattice.
    pub corners: [DVec2; 3],
    /// The lattice's edges along x, along y and along the diagonal.
    pub edges: [DVec3; 3],
}

#[derive(Clone, Copy)]
pub(super) struct MeshPatch {
    pub triangle: LatticeTriangle,
    /// The mesh's fractional level at the patch's nearest and farthest points.
    pub lod_range: [f64; 2],
    /// The level to which the patch is subdivided. From straight above it is the triangle's own depth.
    pub mesh_level: u8,
    /// The level of the ground's cells.
    pub ground_level: Level,
    /// In a tilted view, distant patches have a coarser level than the scene's.
    pub hexes: PatchHexes,
    pub outline: Option<PatchHexes>,
    /// In a tilted view, bounds on the ground's height, in radii.
    pub height_range: [f64; 2],
}

impl MeshPatch {
    /// The tile that gives the patch its heights.
    pub fn height_tile(&self) -> Tile {
        self.triangle.tile(Level::clamped(self.mesh_level).max(Tile::WHOLE_LEVEL))
    }
}

#[derive(Default)]
pub(super) struct MeshPatches {
    /// From front to back.
    pub in_view: Vec<MeshPatch>,
    /// The patches outside the view whose shadows may fall into it.
    pub shading: Vec<MeshPatch>,
}

/// What a triangle's ground may do for the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PatchRole {
    InView,
    Shading,
}

struct MeshBuilder<'a> {
    view: &'a CameraView,
    planet: &'a PlanetScene,
    world: &'a World,
    loaded: LoadedView<'a>,
    lod: Lod,
    /// The finest hexes that are drawn.
    level: Level,
    /// The inward normals of the picture's four sides.
    sides: [DVec3; 4],
    /// The light, if it casts shadows.
    sunlight: Option<&'a Sunlight>,
    /// The depth of every patch, in a view from straight above.
    flat_depth: u8,
    /// The current triangle and its ancestors, indexed by depth.
    path: Vec<LatticeTriangle>,
    patches: MeshPatches,
}

pub(super) fn patches_for(
    view: &CameraView,
    planet: &PlanetScene,
    sunlight: &Sunlight,
) -> MeshPatches {
    let (level, lod) = (planet.drawn_level(view), Lod::new(view));
    let px_per_radius = view.focal_length() / view.range;
    // The depth at which the globe looks round: an edge of length e sags by e² / 8.
    let round_depth = (MAX_EDGE_RAD / (8.0 * SAG_PX / px_per_radius).sqrt()).log2().ceil() as u8;
    let finest = match planet.drawn_detail() {
        Detail::Hexes => level,
        _ => level.max(lod.ground_level(lod.centre_level)),
    };
    let mut builder = MeshBuilder {
        view,
        planet,
        world: &planet.source.world,
        loaded: planet.source.loaded(),
        lod,
        level,
        sides: view.side_normals(),
        sunlight: Some(sunlight).filter(|sunlight| sunlight.shadow_opacity > 0.0),
        flat_depth: round_depth.max(MIN_DEPTH).max(finest.get().saturating_sub(TILE_LEVELS)),
        path: Vec::new(),
        patches: MeshPatches { in_view: Vec::with_capacity(TYPICAL_PATCHES), shading: Vec::new() },
    };
    for triangle in LatticeTriangle::faces() {
        builder.descend(triangle);
    }
    let mut patches = builder.patches;
    if view.tilted {
        patches.in_view.sort_by_cached_key(|patch| {
            patch.triangle.middle().distance_squared(lod.nadir).to_bits()
        });
    }
    patches
}

/// The tiles that these patches need. The coarse ones come first, since they can stand in for the rest, and
/// on each level those nearest to the middle of the picture.
pub(super) fn tiles_for(
    view: &CameraView,
    planet: &PlanetScene,
    patches: &MeshPatches,
    reads_hexes: bool,
) -> WantedTiles {
    let axis = -view.world_from_view.z_axis;
    let mut listed = HashSet::with_hasher(FxBuildHasher);
    let mut ground: Vec<(Tile, f32)> = Vec::new();
    // `off_centre` is 1 - cos of the angle from the view's axis: from 0, loaded first, to 2, loaded last.
    let mut add = |wanted: Tile, off_centre: f64| {
        let new = wanted.lineage().take_while(|&tile| listed.insert(tile));
        ground.extend(new.map(|tile| (tile, off_centre as f32)));
    };
    // The tiles that cover whole diamonds are always loaded, to stand in wherever the view turns.
    let diamonds =
        |level: Level| (0..10).map(move |diamond| Tile { level, diamond, place: [0, 0] });
    let mut hexes: Vec<Tile> = diamonds(planet.level.min(Tile::WHOLE_LEVEL)).collect();
    for tile in hexes.iter().copied().chain(diamonds(Tile::WHOLE_LEVEL)) {
        add(tile, 2.0);
    }
    if view.tilted {
        // The ground under the eye is out of view, but the camera must stay above it.
        let lod = Lod::new(view);
        let (diamond, place) = CellId::lattice_place(lod.nadir);
        let level = Lod::mesh_level(lod.centre_level, planet.finest_mesh());
        add(Tile::holding(Level::clamped(level), diamond, place), 0.0);
    }
    let levels = |patch: &MeshPatch| (patch.ground_level, patch.mesh_level, patch.hexes.level);
    let tile = |patch: &MeshPatch| patch.triangle.tile(patch.ground_level.max(patch.hexes.level));
    // From above, consecutive patches mostly need the same tiles, so one patch is read from each run.
    for run in patches
        .in_view
        .chunk_by(|a, b| !view.tilted && levels(a) == levels(b) && tile(a) == tile(b))
    {
        let patch = &run[run.len() / 2];
        let off_centre = 1.0 - (patch.triangle.points[0] - view.eye).normalize().dot(axis);
        add(patch.triangle.tile(patch.ground_level), off_centre);
        if view.tilted {
            add(patch.height_tile(), off_centre);
        }
        // The hexes' tiles are refined even if this look does not read them, since another look may.
        let tile = patch.triangle.tile(patch.hexes.level);
        if hexes.last() != Some(&tile) {
            add(tile, off_centre);
            hexes.push(tile);
        }
    }
    for patch in &patches.shading {
        add(patch.height_tile(), 2.0);
    }
    ground.sort_by(|a, b| a.0.level.cmp(&b.0.level).then(a.1.total_cmp(&b.1)));
    hexes = hexes.into_iter().flat_map(Tile::lineage).filter(|_| reads_hexes).collect();
    hexes.sort_unstable();
    hexes.dedup();
    WantedTiles { ground: ground.into_iter().map(|(tile, _)| tile).collect(), hexes }
}

impl MeshBuilder<'_> {
    /// Bounds on the height of the ground over a triangle, in radii.
    fn height_range(&self, triangle: &LatticeTriangle) -> [f64; 2] {
        let level = Level::clamped(triangle.depth + BLOCK_LEVELS);
        let ceiling_m = self.world.max_rise_m(1.0);
        let data =
            (level >= Level::BASE).then(|| self.loaded.best_for(triangle.tile(level))).flatten();
        let range_m = data.map_or([0.0, ceiling_m], |data| {
            let margin_m = self.world.max_rise_m(MAX_SLOPE * data.tile.level.spacing_rad());
            let first = triangle.corner_in_diamond(0) * f64::from(data.tile.level.side());
            let [low_m, high_m] = data.range_m(first.as_ivec2()).map(f64::from);
            [(low_m - margin_m).max(0.0), high_m + margin_m]
        });
        range_m.map(|metres| metres * self.view.radii_per_m)
    }

    /// Returns `None` only if none of the ground over the triangle is in view, and none of its shadow.
    fn role(&self, triangle: &LatticeTriangle, [low, high]: [f64; 2]) -> Option<PatchRole> {
        let eye = self.view.eye;
        let (middle, radius) = (triangle.middle(), triangle.radius_rad());
        if !self.view.tilted {
            let is_in_view = middle.dot(eye) + radius * eye.length() > 1.0
                && self.sides.iter().all(|side| side.dot(middle - eye) > -radius);
            return is_in_view.then_some(PatchRole::InView);
        }
        // How far the eye and a peak can each see.
        let horizon = |height: f64| (2.0 * height.max(0.0)).sqrt();
        let distance = middle.distance(self.lod.nadir) - radius;
        if distance >= horizon(eye.length() - 1.0) + horizon(high) {
            return None;
        }
        // The top is raised by the sphere's bulge between the corners.
        let radii = [1.0 + low, (1.0 + high) * (1.0 + radius * radius)];
        let depths_inside = self.sides.map(|side| {
            let farthest =
                triangle.points.iter().map(|point| side.dot(*point)).fold(f64::MIN, f64::max);
            (farthest * radii[0]).max(farthest * radii[1]) - side.dot(eye)
        });
        if depths_inside.iter().all(|&depth| depth > 0.0) {
            return Some(PatchRole::InView);
        }
        // The shadow ends at sea level at the latest.
        let sunlight = self.sunlight.filter(|sunlight| distance < sunlight.shadow_reach)?;
        let shadow = sunlight.to_sun * (-high / sunlight.sin_elevation);
        let shades = (0..4).all(|k| depths_inside[k] + self.sides[k].dot(shadow).max(0.0) > 0.0);
        shades.then_some(PatchRole::Shading)
    }

    fn descend(&mut self, triangle: LatticeTriangle) {
        let height_range = if self.view.tilted { self.height_range(&triangle) } else { [0.0; 2] };
        let Some(role) = self.role(&triangle, height_range) else { return };
        self.path.push(triangle);
        match self.patch(triangle, height_range) {
            Some(patch) if role == PatchRole::InView => self.patches.in_view.push(patch),
            Some(patch) => self.patches.shading.push(patch),
            None => {
                for child in triangle.children() {
                    self.descend(child);
                }
            }
        }
        self.path.pop();
    }

    /// Returns `None` if the triangle is too large to be a patch.
    fn patch(&self, triangle: LatticeTriangle, height_range: [f64; 2]) -> Option<MeshPatch> {
        let (view, depth) = (self.view, triangle.depth);
        if depth < if view.tilted { MIN_DEPTH } else { self.flat_depth } {
            return None;
        }
        let (middle, radius) = (triangle.middle(), triangle.radius_rad());
        let lod_level = self.lod.level_near(middle, radius);
        let hex_level = match view.tilted {
            true => self.level.min(self.lod.ground_level(lod_level - 1.0)),
            false => self.level,
        };
        let ground_level = match self.planet.drawn_detail() {
            Detail::Hexes => hex_level,
            _ => self.lod.ground_level(lod_level),
        };
        let mesh_level = match view.tilted {
            true => Lod::mesh_level(lod_level, self.planet.finest_mesh()).max(depth),
            false => depth,
        };
        if view.tilted
            && (depth + MAX_SPLITS < mesh_level || depth + TILE_LEVELS < ground_level.get())
        {
            return None;
        }
        let outline = self.planet.outline_level.filter(|&level| level < self.planet.level);
        Some(MeshPatch {
            triangle,
            lod_range: [lod_level, self.lod.level_near(middle, -radius)],
            mesh_level,
            ground_level,
            hexes: self.hexes_on(&triangle, hex_level),
            outline: outline.map(|level| self.hexes_on(&triangle, level)),
            height_range,
        })
    }

    fn hexes_on(&self, triangle: &LatticeTriangle, level: Level) -> PatchHexes {
        // The lattice's own triangles have the shape of this ancestor.
        let shape = &self.path[usize::from(level.get().min(triangle.depth))];
        let corners = [0, 1, 2].map(|corner| match shape.depth < triangle.depth {
            true => shape.lattice_at(triangle.points[corner]),
            false => triangle.corner_in_diamond(corner) * f64::from(level.side()),
        });
        PatchHexes { level, corners, edges: shape.edges() }
    }
}
