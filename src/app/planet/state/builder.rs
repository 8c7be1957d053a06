//! Builds the world and the solid in the background. The last scene stays until the next is complete.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::board::{BoardMarker, BoardSource, SurveyScope};
use crate::grid::{GridSpec, LatLon, LatticeRect, Level, Tile};
use crate::io::progress::Progress;
use crate::map::features::BROAD_LEVELS;
use crate::map::theme::look::Look;
use crate::people::{Audience, Gazetteer};
use crate::render::{PlanetScene, SolidForm, SolidModel, TileSource};
use crate::world::{Recipe, World};

/// A solid of up to this many cells is finished even if another is wanted, so that it shows while a slider is dragged.
const MAX_UNCANCELLED_CELLS: u64 = 30_000;

/// Everything that a built scene depends on.
#[derive(Clone, PartialEq)]
pub(in crate::app) struct SceneRequest {
    pub recipe: Recipe,
    pub level: Level,
    pub look: Look,
    /// `None` for the globe.
    pub solid: Option<SolidRequest>,
}

/// What a solid depends on, besides the world and the look.
#[derive(Clone, PartialEq)]
pub(in crate::app) struct SolidRequest {
    pub spec: GridSpec,
    pub form: SolidForm,
    pub audience: Audience,
    /// The people and the markers, as the audience knows them, if the solid shows any.
    pub people: Option<Gazetteer>,
    pub markers: Vec<BoardMarker>,
    /// Whether the people only colour the realms.
    pub is_bare: bool,
}

#[derive(Default)]
pub(in crate::app) struct SceneBuilder {
    task: Task<BuiltScene, SceneRequest>,
    /// Where to point the camera after a different planet is built: the user's map, or else the most scenic side.
    /// The caller takes it.
    pub new_home: Option<LatLon>,
}

struct BuiltScene {
    scene: PlanetScene,
    new_home: Option<LatLon>,
}

impl SceneBuilder {
    pub fn scene(&self) -> Option<&PlanetScene> {
        self.task.value().map(|built| &built.scene)
    }

    pub fn world(&self) -> Option<&Arc<World>> {
        self.scene().map(|scene| &scene.source.world)
    }

    #[cfg(test)]
    pub fn has_built(&self, request: &SceneRequest) -> bool {
        !self.task.is_running() && self.task.last_key() == Some(request)
    }

    /// Whether a build is under way that takes long enough to mention.
    pub fn is_slow_build(&self, request: &SceneRequest) -> bool {
        self.task.is_running()
            && (request.solid.is_some()
                || self.world().is_none_or(|world| *world.recipe() != request.recipe))
    }

    pub fn update(
        &mut self,
        schedule: Schedule<'_>,
        request: SceneRequest,
    ) -> Result<(), TaskFailed> {
        self.task.poll()?;
        self.task.request(schedule, request, |last| {
            let last = last.map(|built| built.scene.source.clone());
            move |request, progress| build(last, &request, progress)
        });
        let new_home = self.task.value_mut().and_then(|built| built.new_home.take());
        self.new_home = new_home.or(self.new_home);
        Ok(())
    }
}

/// Builds a scene, reusing what it can of `last`. Returns `None` if it is cancelled.
fn build(
    last: Option<TileSource>,
    request: &SceneRequest,
    progress: &Progress,
) -> Option<BuiltScene> {
    let SceneRequest { ref recipe, level, look, ref solid } = *request;
    let origin = |recipe: &Recipe| {
        let picture = recipe.settings.heightmap.as_ref().map(|heightmap| heightmap.source.clone());
        (recipe.settings.seed(), picture, recipe.map_centre())
    };
    let is_another_planet =
        last.as_ref().is_none_or(|last| origin(last.world.recipe()) != origin(recipe));
    let source = match last {
        Some(last) if last.world.recipe() == recipe => last.with_look(look),
        last => TileSource::new(
            Arc::new(World::of(recipe, last.as_ref().map(|last| &*last.world))),
            look,
        ),
    };
    let world = &source.world;
    let solid = match solid {
        Some(SolidRequest { spec, form, audience, people, markers, is_bare }) => {
            let scope = if *is_bare { SurveyScope::Realms } else { SurveyScope::Everything };
            let source = BoardSource { world, people: people.as_ref(), markers, scope };
            let is_cancelled =
                || spec.cell_count() > MAX_UNCANCELLED_CELLS && progress.is_cancelled();
            Some(Arc::new(SolidModel::new(&source, *audience, *spec, *form, look, is_cancelled)?))
        }
        None => None,
    };
    // A coarse level is summarised on first use. Use the globe's here, so that neither the window's thread nor the
    // tiles' threads need wait for it.
    let summarise = |level: Level| {
        if solid.is_none() {
            world.patch(LatticeRect { level, diamond: 0, low: [0; 2], high: [0; 2] });
        }
    };
    let new_home = std::thread::scope(|threads| {
        for level in [Tile::WHOLE_LEVEL, Level::clamped(Tile::WHOLE_LEVEL.get() - BROAD_LEVELS)] {
            threads.spawn(move || summarise(level));
        }
        summarise(level);
        is_another_planet.then(|| recipe.map_centre().unwrap_or_else(|| world.most_scenic_place()))
    });
    Some(BuiltScene { scene: PlanetScene { solid, ..PlanetScene::globe(source, level) }, new_home })
}
