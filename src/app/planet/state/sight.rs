//! The sight tool: the viewshed of one cell, or the line of sight between two.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::render::{PlanetScene, SolidModel, VisibleCells};
use crate::sight::sphere::SightOptions;
use crate::world::World;
use crate::world::viewshed::{self, DEFAULT_EYE_M, LineOfSight, Viewshed, ViewshedTooWide};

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
    /// The solid, if it has a Goldberg grid. Sight is then traced over that grid's own cells.
    goldberg: Option<Arc<SolidModel>>,
    options: SightOptions,
    observer: CellId,
    target: Option<CellId>,
    range: Option<u32>,
}

impl PartialEq for SightQuery {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world, &other.world)
            && self.goldberg.as_ref().map(Arc::as_ptr) == other.goldberg.as_ref().map(Arc::as_ptr)
            && (self.options, self.observer, self.target, self.range)
                == (other.options, other.observer, other.target, other.range)
    }
}

impl SightQuery {
    fn run(&self, progress: &Progress) -> SightResult {
        let world = &self.world;
        if let Some((solid, from)) =
            self.goldberg.as_ref().and_then(|solid| Some((solid, solid.cell_of(self.observer)?)))
        {
            let board = solid.board();
            if let Some(to) = self.target.and_then(|target| solid.cell_of(target)) {
                return SightResult::Line(board.line_of_sight(self.options, from, to));
            }
            let field = board.viewshed(self.options, from, |done| progress.report(done));
            let mut cells = Vec::from_iter(field.into_iter().map(|cell| board.stand_in(cell)));
            cells.sort_unstable();
            return SightResult::Field(Ok(Arc::new(VisibleCells {
                level: board.stand_in(from).level(),
                cells,
            })));
        }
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
            eye_height_m: DEFAULT_EYE_M,
            target_height_m: DEFAULT_EYE_M,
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

    fn query(&self, scene: &PlanetScene) -> Option<SightQuery> {
        let (world, radius_km) = (&scene.source.world, scene.source.world.settings().radius_km());
        let goldberg = scene.solid.clone().filter(|solid| solid.grid().as_goldberg().is_some());
        // A solid can shade only its own cells.
        let on_solid = |cell: CellId| {
            if scene.solid.is_some() && goldberg.is_none() {
                cell.at_level(scene.level)
            } else {
                cell
            }
        };
        Some(SightQuery {
            observer: on_solid(self.observer?),
            options: viewshed::sight_options(radius_km, self.eye_height_m, self.target_height_m)
                .ok()?,
            world: Arc::clone(world),
            target: self.target.map(on_solid),
            range: self.range,
            goldberg,
        })
    }

    /// Computes the viewshed or the line in the background. A result for an earlier query is never shown.
    pub fn update(&mut self, ctx: &egui::Context, scene: &PlanetScene) -> Result<(), TaskFailed> {
        let query = self.query(scene);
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
