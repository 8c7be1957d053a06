//! Which planet is on screen, which tiles to ask for, and what to show meanwhile.

use super::mesh::{MeshPatch, tiles_for, visible_patches};
use super::tiles::{TileCache, WantedTiles};
use super::{CameraView, Decorations, Gpu, PlanetScene, Scene};
use crate::map::theme::detail::Detail;

/// How long one level or look takes to give way to the next.
const FADE_S: f64 = 0.22;

/// A planet's patches for one view, and the tiles that they need.
pub(super) struct ViewMesh {
    pub planet: PlanetScene,
    pub view: CameraView,
    pub decorations: Decorations,
    pub patches: Vec<MeshPatch>,
    wanted: WantedTiles,
    /// How many tiles the planet had been given. Each new one may rule patches in or out.
    tiles_known: usize,
}

impl ViewMesh {
    fn new(planet: &PlanetScene, scene: &Scene) -> Self {
        let (view, decorations) = (scene.view_of(planet), scene.decorations);
        let (mut patches, mut wanted) = Default::default();
        if planet.solid.is_none() {
            patches = visible_patches(&view, planet);
            wanted = tiles_for(&view, planet, &patches, planet.reads_hexes(decorations));
        }
        Self {
            planet: planet.clone(),
            view,
            decorations,
            patches,
            wanted,
            tiles_known: planet.source.tiles_refined(),
        }
    }

    /// Rebuilds the mesh if the view has changed.
    fn follow(&mut self, scene: &Scene) {
        let has_learnt = self.view.tilted && self.tiles_known != self.planet.source.tiles_refined();
        if has_learnt
            || self.view != scene.view_of(&self.planet)
            || self.decorations != scene.decorations
        {
            *self = Self::new(&self.planet, scene);
        }
    }
}

pub(super) struct Loader {
    pub tiles: TileCache,
    pub shown: Option<ViewMesh>,
    /// What was shown before, and when it began to fade.
    fading: Option<(ViewMesh, f64)>,
    /// The last frame's camera and time.
    camera: Option<super::Camera>,
    time_s: Option<f64>,
    /// That camera differed from the one before.
    pub is_moving: bool,
    /// Some tiles that it needed were missing.
    pub is_loading: bool,
}

impl Loader {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            tiles: TileCache::new(gpu),
            shown: None,
            fading: None,
            camera: None,
            time_s: None,
            is_moving: false,
            is_loading: false,
        }
    }

    pub fn is_cross_fading(&self) -> bool {
        self.fading.is_some()
    }

    /// Whether a picture or a tile is still fading in.
    pub fn is_fading(&self) -> bool {
        self.fading.is_some() || self.tiles.is_fading(self.time_s)
    }

    pub fn tiles_and_slots(&self) -> [usize; 2] {
        [self.shown.as_ref().map_or(0, |shown| shown.wanted.ground.len()), self.tiles.slots()]
    }

    /// Brings the meshes up to the scene's camera.
    pub fn follow(&mut self, scene: &Scene) {
        for mesh in self.shown.iter_mut().chain(self.fading.as_mut().map(|(mesh, _)| mesh)) {
            mesh.follow(scene);
        }
    }

    /// The pictures to draw, from the bottom up, with their opacities.
    pub fn layers(&self, time_s: Option<f64>) -> Vec<(&ViewMesh, f64)> {
        // A tilted picture needs a depth buffer and a flat one has none, so neither can fade into the other.
        let tilted = self.shown.as_ref().map(|shown| shown.view.tilted);
        let fade =
            self.fading.as_ref().filter(|(old, _)| Some(old.view.tilted) == tilted).zip(time_s);
        let opacity = fade.map_or(1.0, |((_, since_s), now_s)| (now_s - since_s) / FADE_S);
        let layers =
            [fade.map(|((old, _), _)| (old, 1.0)), self.shown.as_ref().map(|new| (new, opacity))];
        layers.into_iter().flatten().filter(|&(_, opacity)| opacity > 0.0).collect()
    }

    /// Takes in finished tiles and asks for missing ones, without waiting.
    /// While some are on their way, it returns the share that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        self.is_moving = self.camera.replace(scene.camera).is_some_and(|last| last != scene.camera);
        let is_new_world = !self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.planet.source.shares_ground(&scene.planet.source));
        // Tiles came some time since the last frame, so where frames are slow they have faded in already. A new
        // world's are not seen until they are all there.
        let last_s = std::mem::replace(&mut self.time_s, scene.time_s);
        self.tiles.receive(gpu, last_s.filter(|_| !is_new_world), self.is_moving);
        self.fading
            .take_if(|(_, since_s)| !scene.time_s.is_some_and(|now_s| now_s - *since_s < FADE_S));
        self.follow(scene);
        let is_shown = self.shown.as_ref().is_some_and(|shown| shown.planet == scene.planet);
        let mut next = (!is_shown).then(|| ViewMesh::new(&scene.planet, scene));
        let old =
            self.fading.iter().map(|(mesh, _)| mesh).chain(self.shown.iter().filter(|_| !is_shown));
        for mesh in old {
            self.tiles.keep(&mesh.planet.source, &mesh.wanted);
        }

        let staying = if is_new_world { self.tiles_and_slots()[0] } else { 0 };
        let ViewMesh { planet, view, wanted, .. } = next.as_mut().or(self.shown.as_mut())?;
        self.tiles.reserve(gpu, view.size.element_product(), wanted, staying);
        let [ground, hexes] = self.tiles.keep(&planet.source, wanted);
        self.tiles.request(&planet.source, wanted);
        let all = wanted.ground.len() + wanted.hexes.len();
        let share = (ground + hexes > 0).then(|| 1.0 - (ground + hexes) as f32 / all as f32);
        self.is_loading = share.is_some();
        // On ground that is already on screen, finer tiles can follow later.
        let may_lag = !is_new_world
            && planet.drawn_detail() != Detail::Hexes
            && self.shown.as_ref().is_some_and(|shown| shown.planet.solid.is_none());
        if hexes == 0
            && (ground == 0 || may_lag)
            && let Some(next) = next
        {
            let globes =
                |old: &ViewMesh| old.planet.solid.is_none() && scene.planet.solid.is_none();
            self.fading = self.shown.replace(next).filter(globes).zip(scene.time_s);
        }
        share
    }
}
