//! The sight tool: the viewshed of one cell, or the line of sight between two.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::render::VisibleCells;
use crate::sight::sphere::SightOptions;
use crate::world::World;
use crate::world::viewshed::{self, LineOfSight, Viewshed, ViewshedTooWide};

/// The initial height of the eye and of the target above the ground.
const DEFAULT_HEIGHT_M: f64 = 2.0;

pub(in crate::app) enum SightCommand {
    /// Picks a cell. The first is the observer, the second the target, and a third is a new observer.
    Pick(CellId),
    /// Drops the target, or else the observer.
    Back,
    Clear,
    SetEyeHeight(f64),
    SetTargetHeight(f64),
    /// Looks no farther than this many cells.
    SetRange(u32),
    SetObserverLevel(Level),
}

pub(in crate::app) enum SightResult {
    Line(LineOfSight),
    Field(Result<Arc<VisibleCells>, ViewshedTooWide>),
}

#[derive(Clone)]
struct SightQuery {
    world: Arc<World>,
    options: SightOptions,
    observer: CellId,
    target: Option<CellId>,
    range: Option<u32>,
}

impl PartialEq for SightQuery {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world, &other.world)
            && (self.options, self.observer, self.target, self.range)
                == (other.options, other.observer, other.target, other.range)
    }
}

impl SightQuery {
    fn run(&self, progress: &Progress) -> SightResult {
        let world = &self.world;
        if let Some(target) = self.target {
            return SightResult::Line(LineOfSight::new(world, self.options, self.observer, target));
        }
        let viewshed = Viewshed::new(world, self.options, self.observer, self.range);
        SightResult::Field(viewshed.map(|viewshed| {
            let cells = viewshed.field(world, |done| progress.report(done));
            Arc::new(VisibleCells { level: self.observer.level(), cells })
        }))
    }
}

pub(in crate::app) struct SightTool {
    /// The cell that is looked from. It keeps its level when the view's level changes, as does `target`.
    pub observer: Option<CellId>,
    pub target: Option<CellId>,
    pub eye_height_m: f64,
    pub target_height_m: f64,
    pub range: Option<u32>,
    task: Task<SightResult, SightQuery>,
}

impl Default for SightTool {
    fn default() -> Self {
        Self {
            observer: None,
            target: None,
            eye_height_m: DEFAULT_HEIGHT_M,
            target_height_m: DEFAULT_HEIGHT_M,
            range: None,
            task: Task::default(),
        }
    }
}

impl SightTool {
    pub fn result(&self) -> Option<&SightResult> {
        self.task.value()
    }

    /// How much of the viewshed is computed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.task.progress()
    }

    pub fn visible_cells(&self) -> Option<Arc<VisibleCells>> {
        match self.result() {
            Some(SightResult::Field(Ok(cells))) => Some(Arc::clone(cells)),
            _ => None,
        }
    }

    pub fn apply(&mut self, command: SightCommand) {
        match command {
            SightCommand::Pick(cell) => {
                if let (Some(observer), None) = (self.observer, self.target) {
                    let level = observer.level().max(cell.level());
                    self.observer = Some(observer.at_level(level));
                    self.target = Some(cell.at_level(level));
                } else {
                    self.observer = Some(cell);
                    self.target = None;
                    self.range = None;
                }
            }
            SightCommand::Back if self.target.is_some() => self.target = None,
            SightCommand::Back | SightCommand::Clear => {
                self.observer = None;
                self.target = None;
            }
            SightCommand::SetEyeHeight(metres) => self.eye_height_m = metres,
            SightCommand::SetTargetHeight(metres) => self.target_height_m = metres,
            SightCommand::SetRange(range) => self.range = Some(range),
            SightCommand::SetObserverLevel(level) => {
                self.observer = self.observer.map(|cell| cell.at_level(level));
            }
        }
    }

    fn query(&self, world: &Arc<World>) -> Option<SightQuery> {
        let radius_km = world.settings().radius_km();
        Some(SightQuery {
            observer: self.observer?,
            options: viewshed::sight_options(radius_km, self.eye_height_m, self.target_height_m)
                .ok()?,
            world: Arc::clone(world),
            target: self.target,
            range: self.range,
        })
    }

    /// Computes the viewshed or the line in the background. A result for an earlier query is never shown.
    pub fn update(&mut self, ctx: &egui::Context, world: &Arc<World>) -> Result<(), TaskFailed> {
        let query = self.query(world);
        if self.task.poll()? {
            ctx.request_repaint();
        }
        self.task.discard_if(|old, _| Some(old) != query.as_ref());
        if let Some(query) = query {
            self.task.request(Schedule::Background(ctx), query, |_| {
                |query, progress| Some(query.run(progress)).filter(|_| !progress.is_cancelled())
            });
        } else {
            self.task.cancel();
        }
        Ok(())
    }
}
