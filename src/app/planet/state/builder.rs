//! Making the world and the solid in the background. The last scene stays until the next is whole.

use std::sync::Arc;

use crate::app::job::{Job, JobFailed};
use crate::grid::{LatticeRect, Level};
use crate::io::progress::Progress;
use crate::render::{PlanetScene, SolidModel, TileSource};
use crate::style::look::Look;
use crate::world::{Recipe, Relief, World};

/// What the user has asked to see.
#[derive(Clone, PartialEq)]
pub(in crate::app) struct SceneRequest {
    pub recipe: Recipe,
    pub level: Level,
    pub look: Look,
    /// For a solid.
    pub relief: Option<Relief>,
}

/// One job runs at a time, so dragging a slider cannot pile up threads.
#[derive(Default)]
pub(in crate::app) struct SceneBuilder {
    scene: Option<PlanetScene>,
    /// The request that was started last, unless it was cancelled.
    started: Option<SceneRequest>,
    job: Option<Job<Option<PlanetScene>>>,
}

impl SceneBuilder {
    pub fn scene(&self) -> Option<&PlanetScene> {
        self.scene.as_ref()
    }

    pub fn world(&self) -> Option<&Arc<World>> {
        self.scene.as_ref().map(|scene| &scene.source.world)
    }

    #[cfg(test)]
    pub fn has_built(&self, request: &SceneRequest) -> bool {
        self.job.is_none() && self.started.as_ref() == Some(request)
    }

    /// Whether a build is under way that takes long enough to mention.
    pub fn is_slow_build(&self, request: &SceneRequest) -> bool {
        self.job.is_some()
            && (request.relief.is_some()
                || self.world().is_none_or(|world| *world.recipe() != request.recipe))
    }

    pub fn update(&mut self, ctx: &egui::Context, request: &SceneRequest) -> Result<(), JobFailed> {
        if let Some(scene) = Job::take_finished(&mut self.job).transpose()?.flatten() {
            self.scene = Some(scene);
        }
        if self.started.as_ref() == Some(request) {
            return Ok(());
        }
        if let Some(job) = &self.job {
            job.progress().cancel();
            self.started = None;
        } else {
            self.started = Some(request.clone());
            let world = self.world().cloned();
            let request = request.clone();
            self.job = Some(Job::start(ctx, move |progress| build(world, &request, progress)));
        }
        Ok(())
    }

    pub fn build_now(&mut self, request: &SceneRequest) {
        if self.started.as_ref() != Some(request) {
            self.started = Some(request.clone());
            self.scene = build(self.world().cloned(), request, &Progress::default());
        }
    }
}

/// Returns nothing if it is cancelled.
fn build(
    last: Option<Arc<World>>,
    request: &SceneRequest,
    progress: &Progress,
) -> Option<PlanetScene> {
    let SceneRequest { ref recipe, level, look, relief } = *request;
    let world = match last {
        Some(last) if last.recipe() == recipe => last,
        last => Arc::new(World::of(recipe, last.as_deref())),
    };
    // A coarse level is summarised on first use. Use it here, so that the window's thread need not wait.
    world.patch(LatticeRect::of_cell(level.pentagons().next()?));
    let solid = match relief {
        Some(relief) => Some(Arc::new(SolidModel::new(&world, level, relief, look, || {
            progress.is_cancelled()
        })?)),
        None => None,
    };
    Some(PlanetScene { source: TileSource { world, look, seen: None }, level, solid })
}
