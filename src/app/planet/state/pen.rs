//! The pen tool: draws lines from hex to hex, and places names.

use std::collections::VecDeque;

use glam::DVec3;

use super::open_world::OpenWorld;
use super::world_snapshot::WorldSnapshot;
use crate::app::tasks::Task;
use crate::board::travel::{TravelMode, check_length};
use crate::campaign::name_arc;
use crate::grid::{CellId, Level};
use crate::people::{DrawnKind, DrawnLine, PlaceKind, straight_line};

/// What the drawing tools change.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::app) enum EditMode {
    #[default]
    Ground,
    Lines,
    Realms,
    Names,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::app) enum LineTool {
    #[default]
    Straight,
    FindWay,
    Erase,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::app) enum RealmTool {
    /// Adds cells to the realm in which the stroke starts.
    #[default]
    Extend,
    Found,
    Wild,
}

#[derive(Clone, PartialEq)]
pub(in crate::app) struct PenSettings {
    pub mode: EditMode,
    pub line_kind: DrawnKind,
    pub line_tool: LineTool,
    pub secret: bool,
    pub realm_tool: RealmTool,
    pub name_kind: PlaceKind,
    /// The text for the next name, or for the next realm that is founded.
    pub name: String,
}

impl Default for PenSettings {
    fn default() -> Self {
        Self {
            mode: EditMode::default(),
            line_kind: DrawnKind::Road,
            line_tool: LineTool::default(),
            secret: false,
            realm_tool: RealmTool::default(),
            name_kind: PlaceKind::Forest,
            name: String::new(),
        }
    }
}

/// Where the map was clicked.
#[derive(Clone, Copy)]
pub(in crate::app) struct Click {
    pub cell: CellId,
    /// The clicked position, on the unit sphere.
    pub point: DVec3,
    /// Whether the click snapped to a place, so that `point` is the place's position.
    pub is_on_place: bool,
}

pub(in crate::app) enum PenCommand {
    Set(PenSettings),
    Click(Click),
    /// Ends the line, so that the next click starts a new one.
    Lift,
}

#[derive(Default)]
pub(in crate::app) struct PenTool {
    pub settings: PenSettings,
    last: Option<Click>,
    /// Lines that still need a route. `route` works on the first of them.
    waiting: VecDeque<DrawnLine>,
    route: Task<Result<Vec<CellId>, String>>,
}

impl PenTool {
    /// The previous click, which the next click is joined to.
    pub fn last(&self) -> Option<Click> {
        self.last
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn finds_way(&self) -> bool {
        self.settings.line_tool == LineTool::FindWay
            && self.settings.line_kind.road_kind().is_some()
    }

    /// Ends the line, and drops the lines that still need a route.
    pub fn cancel(&mut self) {
        *self = Self { settings: self.settings.clone(), ..Self::default() };
    }

    pub fn apply(&mut self, command: PenCommand, world: &mut OpenWorld) -> Result<(), String> {
        match command {
            PenCommand::Set(settings) => {
                let tool_of =
                    |pen: &PenSettings| (pen.mode, pen.line_kind, pen.line_tool == LineTool::Erase);
                self.last = self.last.filter(|_| tool_of(&settings) == tool_of(&self.settings));
                self.settings = settings;
            }
            PenCommand::Lift => self.last = None,
            PenCommand::Click(_)
                if self.settings.mode == EditMode::Names && self.name().is_empty() =>
            {
                return Err("type the name first".to_owned());
            }
            PenCommand::Click(click) => match self.last.take() {
                None => self.last = Some(click),
                Some(first) if self.settings.mode == EditMode::Names => {
                    self.place_name(first, click, world)?
                }
                Some(last) => self.join(last, click, world)?,
            },
        }
        Ok(())
    }

    pub fn name(&self) -> String {
        self.settings.name.trim().to_owned()
    }

    fn place_name(&mut self, from: Click, to: Click, world: &mut OpenWorld) -> Result<(), String> {
        let arc = match from.cell == to.cell {
            true => name_arc(&[to.cell]),
            false => [from.point, (from.point + to.point).normalize_or(to.point), to.point],
        };
        world.try_step(|campaign| campaign.add_name(self.settings.name_kind, self.name(), arc))?;
        self.settings.name.clear();
        Ok(())
    }

    /// Draws a line from `last` to `click`. A second click on the same hex ends the line.
    fn join(&mut self, last: Click, click: Click, world: &mut OpenWorld) -> Result<(), String> {
        let level = click.cell.level();
        let from =
            if last.cell.level() == level { last.cell } else { CellId::holding(last.point, level) };
        if from == click.cell {
            return Ok(());
        }
        self.last = Some(last);
        check_length(&[from, click.cell], level).map_err(|error| error.to_string())?;
        self.last = Some(click);
        let anchors = [last, click]
            .map(|end| end.is_on_place.then(|| CellId::holding(end.point, Level::MAX)));
        let PenSettings { line_kind: kind, secret, .. } = self.settings;
        let line =
            DrawnLine { kind, cells: straight_line(from, click.cell).into(), anchors, secret };
        if self.finds_way() {
            self.waiting.push_back(line);
            return Ok(());
        }
        world.try_step(|campaign| campaign.draw_line(line))
    }

    /// Routes the waiting lines, one at a time. `snapshot` is `None` while the world or its people are being built.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        snapshot: Option<WorldSnapshot>,
        world: &mut OpenWorld,
    ) -> Result<(), String> {
        if let Some(found) = self.route.take_outcome()
            && let Some(line) = self.waiting.pop_front()
        {
            ctx.request_repaint();
            let cells = found.inspect_err(|_| self.cancel())?.into();
            return world.try_step(|campaign| campaign.draw_line(DrawnLine { cells, ..line }));
        }
        if let (Some(line), Some(snapshot), false) =
            (self.waiting.front(), snapshot, self.route.is_running())
        {
            let ends = [line.cells[0], line.cells[line.cells.len() - 1]];
            self.route = Task::start(ctx, move |progress| {
                let journey = snapshot
                    .journey(&ends, TravelMode::Foot, progress)
                    .map_err(|error| error.to_string())?;
                let journey =
                    journey.ok_or("there is no way over land; draw it straight for a ferry")?;
                Ok(journey.cells().collect())
            });
        }
        Ok(())
    }
}
