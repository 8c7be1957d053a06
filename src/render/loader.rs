//! Decides which planet is on screen, which tiles to request, and what to show until they arrive.

use super::mesh::{MeshPatches, patches_for, tiles_for};
use super::sunlight::Sunlight;
use super::tiles::{TileCache, WantedTiles};
use super::transition::{Reveal, Transition};
use super::{Camera, CameraView, Decorations, Gpu, PlanetScene, Scene};
use crate::grid::Level;
use crate::map::theme::detail::Detail;

/// A planet's patches for one view, and the tiles that they need.
pub(super) struct ViewMesh {
    pub planet: PlanetScene,
    pub view: CameraView,
    pub decorations: Decorations,
    /// The level whose hex borders are drawn.
    pub grid_level: Level,
    pub sunlight: Sunlight,
    pub patches: MeshPatches,
    wanted: WantedTiles,
    /// How many tiles had been refined when this was built. Each new tile's heights may change which patches are
    /// visible.
    tiles_known: usize,
}

impl ViewMesh {
    fn new(planet: &PlanetScene, scene: &Scene) -> Self {
        let (view, decorations) = (scene.view_of(planet), scene.decorations);
        let sunlight = Sunlight::new(scene.light.sun, &view, planet);
        let (mut patches, mut wanted) = Default::default();
        if planet.solid.is_none() {
            patches = patches_for(&view, planet, &sunlight);
            wanted = tiles_for(&view, planet, &patches, planet.reads_hexes(decorations));
        }
        Self {
            planet: planet.clone(),
            view,
            decorations,
            grid_level: planet.drawn_level(&view),
            sunlight,
            patches,
            wanted,
            tiles_known: planet.source.tiles_refined(),
        }
    }

    /// Rebuilds the mesh if the view or its light has changed, or if a tilted view has new heights.
    fn follow(&mut self, scene: &Scene) {
        let has_new_heights =
            self.view.tilted && self.tiles_known != self.planet.source.tiles_refined();
        if has_new_heights
            || self.view != scene.view_of(&self.planet)
            || self.decorations != scene.decorations
            || self.sunlight != Sunlight::new(scene.light.sun, &self.view, &self.planet)
        {
            *self = Self::new(&self.planet, scene);
        }
    }
}

pub(super) struct SceneLoader {
    pub tiles: TileCache,
    pub shown: Option<ViewMesh>,
    /// The previous picture, while it gives way to the one that is shown.
    fading: Option<(ViewMesh, Transition)>,
    last_camera: Option<Camera>,
    last_time_s: Option<f64>,
    /// Whether the camera moved in the last frame.
    pub is_moving: bool,
    /// Whether the last frame lacked any tiles.
    pub is_loading: bool,
}

impl SceneLoader {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            tiles: TileCache::new(gpu),
            shown: None,
            fading: None,
            last_camera: None,
            last_time_s: None,
            is_moving: false,
            is_loading: false,
        }
    }

    pub fn is_in_transition(&self) -> bool {
        self.fading.is_some()
    }

    /// Whether a picture or a tile is still fading in.
    pub fn is_fading(&self) -> bool {
        self.fading.is_some() || self.tiles.is_fading(self.last_time_s)
    }

    /// The number of ground tiles that the picture on screen needs.
    pub fn shown_tile_count(&self) -> usize {
        self.shown.as_ref().map_or(0, |shown| shown.wanted.ground.len())
    }

    /// Updates the meshes for the scene's camera.
    pub fn follow(&mut self, scene: &Scene) {
        for mesh in self.shown.iter_mut().chain(self.fading.as_mut().map(|(mesh, _)| mesh)) {
            mesh.follow(scene);
        }
    }

    /// The pictures to draw, from the bottom up.
    pub fn layers(&self) -> Vec<(&ViewMesh, Reveal)> {
        let Some(shown) = &self.shown else { return Vec::new() };
        // A tilted globe needs a depth buffer and a flat one has none, so neither can give way to the other.
        match self.fading.as_ref().filter(|(old, _)| old.view.tilted == shown.view.tilted) {
            Some((old, transition)) => {
                let ([lower, upper], reveal) = transition.stacked(old, shown);
                vec![(lower, Reveal::Opacity(1.0)), (upper, reveal)]
            }
            None => vec![(shown, Reveal::Opacity(1.0))],
        }
    }

    /// While cells grow out of coarser ones, their size as a fraction of their full size. Otherwise 1.
    pub fn growth(&self) -> f64 {
        match self.layers().last() {
            Some(&(_, Reveal::Growth(growth))) => growth,
            _ => 1.0,
        }
    }

    /// Uploads finished tiles and requests missing ones, without waiting. While any are missing, returns the fraction
    /// that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        self.is_moving =
            self.last_camera.replace(scene.camera).is_some_and(|last| last != scene.camera);
        let has_secrets = |mesh: &ViewMesh| mesh.planet.has_secrets_from(scene.planet.audience);
        self.shown.take_if(|shown| has_secrets(shown));
        let is_new_world = !self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.planet.source.shares_ground(&scene.planet.source));
        // Tiles fade in from the last frame's time, so that slow frames do not delay them. A new world's tiles do not
        // fade in, since it is hidden until they have all arrived.
        let last_s = std::mem::replace(&mut self.last_time_s, scene.time_s);
        self.tiles.receive(gpu, last_s.filter(|_| !is_new_world), self.is_moving);
        let frame_s = scene.time_s.zip(last_s).map(|(now_s, last_s)| now_s - last_s);
        let is_shown = self.shown.as_ref().is_some_and(|shown| shown.planet == scene.planet);
        self.fading.take_if(|(old, transition)| {
            has_secrets(old) || frame_s.is_none_or(|frame_s| transition.advance(frame_s, !is_shown))
        });
        self.follow(scene);
        let mut next = (!is_shown).then(|| ViewMesh::new(&scene.planet, scene));
        let old =
            self.fading.iter().map(|(mesh, _)| mesh).chain(self.shown.iter().filter(|_| !is_shown));
        for mesh in old {
            self.tiles.keep(&mesh.planet.source, &mesh.wanted);
        }

        let retained = if is_new_world { self.shown_tile_count() } else { 0 };
        let ViewMesh { planet, view, wanted, .. } = next.as_mut().or(self.shown.as_mut())?;
        self.tiles.reserve(gpu, view.size.element_product(), wanted, retained);
        let [missing_ground, missing_hexes] = self.tiles.keep(&planet.source, wanted);
        self.tiles.request(&planet.source, wanted);
        let (missing, all) =
            (missing_ground + missing_hexes, wanted.ground.len() + wanted.hexes.len());
        let progress = (missing > 0).then(|| 1.0 - missing as f32 / all as f32);
        self.is_loading = progress.is_some();
        // On ground that is already on screen, finer tiles can follow later.
        let may_lag = !is_new_world
            && planet.drawn_detail() != Detail::Hexes
            && self.shown.as_ref().is_some_and(|shown| shown.planet.solid.is_none());
        let awaits_growth = self.shown.is_some()
            && self.fading.as_ref().is_some_and(|(_, transition)| transition.is_growth());
        if !awaits_growth
            && missing_hexes == 0
            && (missing_ground == 0 || may_lag)
            && let Some(next) = next
        {
            self.fading =
                self.shown.replace(next).filter(|_| scene.time_s.is_some()).and_then(|old| {
                    let transition =
                        Transition::between(&old.planet, &scene.planet, self.is_moving)?;
                    Some((old, transition))
                });
        }
        progress
    }
}
