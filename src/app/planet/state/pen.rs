//! Drawing lines from hex to hex, and laying names.

use std::collections::VecDeque;

use glam::DVec3;

use super::open_world::OpenWorld;
use super::travel_kit::TravelKit;
use crate::app::tasks::Task;
use crate::board::travel::{Mode, check_length};
use crate::campaign::name_arc;
use crate::grid::{CellId, Level};
use crate::people::{DrawnKind, DrawnLine, PlaceKind, straight_line};

/// What the Edit page changes.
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
    /// The realm in which the stroke starts.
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
    /// For the next name, or the next realm that is founded.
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
    /// On the unit sphere.
    pub point: DVec3,
    /// That point is a place's.
    pub is_on_place: bool,
}

pub(in crate::app) enum PenCommand {
    Set(PenSettings),
    Click(Click),
    /// The next click starts anew.
    Lift,
}

#[derive(Default)]
pub(in crate::app) struct Pen {
    pub settings: PenSettings,
    last: Option<Click>,
    /// Lines whose way is still to be found. The first may have its job.
    waiting: VecDeque<DrawnLine>,
    route: Task<Result<Vec<CellId>, String>>,
}

impl Pen {
    /// What the next click joins.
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

    /// Lifts it, and drops the lines that are not drawn yet.
    pub fn cancel(&mut self) {
        *self = Self { settings: self.settings.clone(), ..Self::default() };
    }

    pub fn apply(&mut self, command: PenCommand, world: &mut OpenWorld) -> Result<(), String> {
        match command {
            PenCommand::Set(settings) => {
                let keeps =
                    |own: &PenSettings| (own.mode, own.line_kind, own.line_tool == LineTool::Erase);
                self.last = self.last.filter(|_| keeps(&settings) == keeps(&self.settings));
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
                    self.lay_name(first, click, world)?
                }
                Some(last) => self.join(last, click, world)?,
            },
        }
        Ok(())
    }

    pub fn name(&self) -> String {
        self.settings.name.trim().to_owned()
    }

    fn lay_name(&mut self, from: Click, to: Click, world: &mut OpenWorld) -> Result<(), String> {
        let arc = match from.cell == to.cell {
            true => name_arc(&[to.cell]),
            false => [from.point, (from.point + to.point).normalize_or(to.point), to.point],
        };
        world.try_step(|campaign| campaign.add_name(self.settings.name_kind, self.name(), arc))?;
        self.settings.name.clear();
        Ok(())
    }

    /// A second click on one hex ends the line.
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
            .map(|own| own.is_on_place.then(|| CellId::holding(own.point, Level::MAX)));
        let PenSettings { line_kind: kind, secret, .. } = self.settings;
        let line =
            DrawnLine { kind, cells: straight_line(from, click.cell).into(), anchors, secret };
        if self.finds_way() {
            self.waiting.push_back(line);
            return Ok(());
        }
        world.try_step(|campaign| campaign.draw_line(line))
    }

    /// Finds the waiting lines' ways, one after another. `kit` has none while the world or its people are being made.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        kit: Option<TravelKit>,
        world: &mut OpenWorld,
    ) -> Result<(), String> {
        if let Some(found) = self.route.take_outcome()
            && let Some(line) = self.waiting.pop_front()
        {
            ctx.request_repaint();
            let cells = found.inspect_err(|_| self.cancel())?.into();
            return world.try_step(|campaign| campaign.draw_line(DrawnLine { cells, ..line }));
        }
        if let (Some(line), Some(kit), false) = (self.waiting.front(), kit, self.route.is_running())
        {
            let ends = [line.cells[0], line.cells[line.cells.len() - 1]];
            self.route = Task::start(ctx, move |progress| {
                let journey =
                    kit.journey(&ends, Mode::Foot, progress).map_err(|error| error.to_string())?;
                let journey =
                    journey.ok_or("there is no way over land; draw it straight for a ferry")?;
                Ok(journey.cells().collect())
            });
        }
        Ok(())
    }
}
