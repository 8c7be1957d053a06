//! Making the world and the solid in the background. The last subject stays until the next is whole.

use std::sync::Arc;

use crate::app::job::{Job, JobFailed};
use crate::grid::{LatticeRect, Level};
use crate::io::progress::Progress;
use crate::render::{PlanetScene, SolidModel, TileSource};
use crate::style::look::Look;
use crate::world::{Recipe, Relief, World};

/// What the user has asked to see.
#[derive(Clone, PartialEq)]
pub(super) struct Order {
    pub recipe: Recipe,
    pub level: Level,
    pub look: Look,
    /// For a solid.
    pub relief: Option<Relief>,
}

/// One job runs at a time, so dragging a slider cannot pile up threads.
#[derive(Default)]
pub(super) struct Builder {
    planet: Option<PlanetScene>,
    /// The order that was started last, unless it was cancelled.
    taken: Option<Order>,
    job: Option<Job<Option<PlanetScene>>>,
}

impl Builder {
    pub fn planet(&self) -> Option<&PlanetScene> {
        self.planet.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether what is on its way takes long enough to mention.
    pub fn is_building(&self, order: &Order) -> bool {
        self.is_busy()
            && (order.relief.is_some()
                || self.world().is_none_or(|world| *world.recipe() != order.recipe))
    }

    pub fn update(&mut self, ctx: &egui::Context, order: &Order) -> Result<(), JobFailed> {
        if let Some(planet) = Job::take_finished(&mut self.job).transpose()?.flatten() {
            self.planet = Some(planet);
        }
        if self.taken.as_ref() == Some(order) {
            return Ok(());
        }
        match &self.job {
            Some(job) => {
                job.progress().cancel();
                self.taken = None;
            }
            None => {
                let (world, order) =
                    (self.world().cloned(), self.taken.insert(order.clone()).clone());
                self.job = Some(Job::start(ctx, move |progress| build(world, &order, progress)));
            }
        }
        Ok(())
    }

    pub fn build_now(&mut self, order: &Order) {
        if self.taken.replace(order.clone()).as_ref() != Some(order) {
            self.planet = build(self.world().cloned(), order, &Progress::default());
        }
    }

    pub fn world(&self) -> Option<&Arc<World>> {
        self.planet.as_ref().map(|planet| &planet.source.world)
    }
}

fn build(last: Option<Arc<World>>, order: &Order, progress: &Progress) -> Option<PlanetScene> {
    let world = last
        .clone()
        .filter(|last| *last.recipe() == order.recipe)
        .unwrap_or_else(|| Arc::new(World::of(&order.recipe, last.as_deref())));
    // A coarse level is summarised on first use, which is not for the window's thread to wait on.
    world.patch(LatticeRect::of_cell(order.level.pentagons().next()?));
    let solid = match order.relief {
        Some(relief) => {
            Some(Arc::new(SolidModel::new(&world, order.level, relief, order.look, || {
                progress.is_cancelled()
            })?))
        }
        None => None,
    };
    Some(PlanetScene {
        source: TileSource { world, look: order.look, seen: None },
        level: order.level,
        solid,
    })
}
