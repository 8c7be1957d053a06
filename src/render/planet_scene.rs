//! The planet to draw, and the CPU's queries of its drawn surface: picking, placing and outlining.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::lod::{Lod, MAX_MESH_LEVEL};
use super::solid::marks_pentagons;
use super::surface::{DrawnSurface, LoadedHeights};
use super::{Camera, CameraView, SolidModel, TileSource};
use crate::grid::{CellId, Level};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Layer;
use crate::people::{Audience, PlaceId};
use crate::world::FINEST_SIMPLE_LEVEL;

/// No level is drawn whose cells are smaller than this in the middle of the picture.
const MIN_CELL_PX: f64 = 0.7;
/// No level is drawn that would put more cells than this in the picture, since they would not fit the cache.
const MAX_CELLS: f64 = 2_200_000.0;
/// The eye stays this fraction of the camera's range above the ground under it.
const CLEARANCE: f64 = 0.08;
/// The focus follows ground this many levels coarser than the mesh, so that the eye does not bob.
const FOCUS_COARSER_LEVELS: f64 = 4.0;

/// What is drawn over the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decorations {
    pub grid: bool,
    pub pentagons: bool,
    /// The scale bar and the compass.
    pub scale: bool,
}

impl Default for Decorations {
    fn default() -> Self {
        Self { grid: true, pentagons: false, scale: true }
    }
}

/// One world, as a globe or as a solid.
#[derive(Clone)]
pub(crate) struct PlanetScene {
    pub source: TileSource,
    /// The level that is picked. On a Goldberg grid it is the level of the cells that stand in for the grid's.
    pub level: Level,
    pub detail: Detail,
    /// A coarser level whose hexes are outlined too.
    pub outline_level: Option<Level>,
    pub solid: Option<Arc<SolidModel>>,
    /// Who is looking.
    pub audience: Audience,
}

impl PartialEq for PlanetScene {
    fn eq(&self, other: &Self) -> bool {
        let key = |planet: &Self| {
            let solid = planet.solid.as_ref().map(Arc::as_ptr);
            (planet.level, planet.drawn_detail(), planet.outline_level, solid)
        };
        self.source == other.source && key(self) == key(other)
    }
}

impl PlanetScene {
    pub fn globe(source: TileSource, level: Level) -> Self {
        Self {
            source,
            level,
            detail: Detail::Auto,
            outline_level: None,
            solid: None,
            audience: Audience::default(),
        }
    }

    /// Whether the scene's solid has places and roads built in that an audience must not see.
    pub fn has_secrets_from(&self, audience: Audience) -> bool {
        audience.is_players()
            && self.solid.as_ref().is_some_and(|solid| !solid.audience.is_players())
    }

    /// The scene's level, or a coarser one on a globe from far away. The view must be in pixels.
    pub fn drawn_level(&self, view: &CameraView) -> Level {
        if self.solid.is_some() {
            return self.level;
        }
        let min_px = MIN_CELL_PX.max((view.size.element_product() / MAX_CELLS).sqrt());
        self.level.min(view.finest_level(min_px).max(Level::BASE))
    }

    /// The detail that is drawn. Only the terrain layer varies inside a hex, so only it can have full detail.
    pub fn drawn_detail(&self) -> Detail {
        match self.detail.on(self.level) {
            _ if self.detail == Detail::Auto && self.source.look.is_paper_terrain() => {
                Detail::Hexes
            }
            Detail::Full if self.source.look.layer != Layer::Terrain => Detail::Relief,
            detail => detail,
        }
    }

    /// Whether this is the globe with the game map on it.
    pub fn is_game_map(&self) -> bool {
        self.solid.is_none()
            && self.source.look.is_paper_terrain()
            && self.drawn_detail() != Detail::Full
    }

    /// Whether the cells are so few that they are drawn as plain tiles, with their pentagons marked.
    pub fn has_simple_cells(&self) -> bool {
        match &self.solid {
            Some(solid) => marks_pentagons(solid.grid()),
            None => {
                self.source.look.is_natural_terrain()
                    && self.level <= FINEST_SIMPLE_LEVEL
                    && self.drawn_detail() == Detail::Hexes
            }
        }
    }

    /// Whether the picture needs the hex texels. Borders alone do not.
    pub(super) fn reads_hexes(&self, decorations: Decorations) -> bool {
        self.drawn_detail() != Detail::Full
            || decorations.pentagons
            || self.source.visible.is_some()
            || self.source.fog.is_some()
    }

    pub(super) fn finest_mesh(&self) -> u8 {
        match self.drawn_detail() {
            Detail::Hexes => self.level.max(Level::BASE).get(),
            _ => MAX_MESH_LEVEL,
        }
    }

    /// The camera's view of this ground. The players' map is seen from straight above, since its hills would reveal
    /// the unknown ground.
    pub fn camera_view(&self, camera: Camera, size: DVec2) -> CameraView {
        if let Some(solid) = &self.solid {
            return solid.camera_view(camera, size);
        }
        if self.source.known_if_blank().is_some() || camera.tilt_rad() == 0.0 {
            return CameraView::new(Camera { tilt: 0.0, ..camera }, size);
        }
        let radii_per_m = camera.radii_per_m(self.source.world.settings().radius_km());
        let (heights, lod) =
            (LoadedHeights::of(&self.source), Lod::new(&CameraView::new(camera, size)));
        let finest = self.finest_mesh().min(Level::MAX.get());
        let level_for = |coarser: f64| {
            (lod.centre_level - coarser).min(f64::from(finest)).max(Level::BASE.get().into())
        };
        let focus_m = heights.eased_m(camera.focus(), level_for(FOCUS_COARSER_LEVELS));
        let mut view = CameraView::raised(camera, size, focus_m * radii_per_m, radii_per_m);
        let nadir_m = heights.eased_m(view.eye.normalize(), level_for(1.0));
        view.eye =
            view.eye.clamp_length_min(1.0 + nadir_m * radii_per_m + CLEARANCE * camera.altitude);
        view
    }

    fn surface<'a>(&'a self, view: &'a CameraView) -> DrawnSurface<'a> {
        DrawnSurface {
            heights: LoadedHeights::of(&self.source),
            view,
            lod: Lod::new(view),
            finest: self.finest_mesh(),
        }
    }

    /// The distance of the globe's drawn ground from the planet's centre, over a point of the unit sphere.
    pub fn radius_at(&self, view: &CameraView, point: DVec3) -> f64 {
        if view.radii_per_m == 0.0 { 1.0 } else { self.surface(view).radius_at(point) }
    }

    /// The point of the ground that is drawn at a position in the picture. From straight above it is at sea level.
    pub fn ground_at(&self, view: &CameraView, position: DVec2) -> Option<DVec3> {
        if let Some(solid) = self.solid.as_ref().filter(|_| view.tilted) {
            return solid.hit(view, position).map(|(_, point)| point);
        }
        if view.radii_per_m == 0.0 {
            return view.sphere_at(position, 1.0);
        }
        self.surface(view).hit(view.ray(position))
    }

    /// The cell drawn at a position in the picture.
    pub fn pick(&self, view: &CameraView, position: DVec2) -> Option<CellId> {
        match &self.solid {
            Some(solid) => solid.hit(view, position).map(|(cell, _)| solid.board().stand_in(cell)),
            None => self
                .ground_at(view, position)
                .map(|point| CellId::holding(point.normalize(), self.level)),
        }
    }

    /// A point of the unit sphere, raised to the ground as it is drawn. `None` if it is outside a slab.
    pub fn raised(&self, view: &CameraView, point: DVec3) -> Option<DVec3> {
        match &self.solid {
            Some(solid) => solid.raised(point),
            None => Some(point * self.radius_at(view, point)),
        }
    }

    /// Where a point of the unit sphere appears, unless it is over the horizon or outside a slab.
    pub fn place(&self, view: &CameraView, point: DVec3) -> Option<DVec2> {
        view.project(self.raised(view, point).filter(|&point| view.faces(point))?)
    }

    /// The centre of the cell that is drawn for a picked one.
    pub fn centre_of(&self, cell: CellId) -> DVec3 {
        self.solid.as_ref().map_or(cell.point(), |solid| solid.centre_of(cell))
    }

    /// The middle of the board game's tile that has a place. A place on a tile of water is shown on the nearest land.
    pub fn tile_of(&self, place: PlaceId) -> Option<DVec3> {
        let labels = &self.solid.as_ref()?.labels.as_ref()?.labels;
        labels
            .iter()
            .find(|label| label.id == place && label.kind.is_point())
            .map(|label| label.point)
    }

    /// A cell's border as drawn, as a closed line of points. It is empty outside a slab.
    pub fn outline(&self, view: &CameraView, cell: CellId) -> Vec<DVec3> {
        if let Some(solid) = &self.solid {
            return solid.cell_of(cell).map_or_else(Vec::new, |cell| solid.outline(cell));
        }
        // Sides are arcs: 32 steps on level 0, halved per level.
        let (steps, corners) = ((32_u32 >> cell.level().get()).max(1), cell.corner_points());
        let point = |k: u32| {
            let side = (k / steps) as usize;
            let (from, to) = (corners[side % corners.len()], corners[(side + 1) % corners.len()]);
            let point = from.lerp(to, f64::from(k % steps) / f64::from(steps)).normalize();
            point * self.radius_at(view, point)
        };
        (0..=steps * corners.len() as u32).map(point).collect()
    }
}
