//! Planning a route, and moving the party.

use std::collections::VecDeque;

use super::open_world::OpenWorld;
use super::world_snapshot::WorldSnapshot;
use crate::app::tasks::{Schedule, Task};
use crate::board::travel::{Journey, JourneyError, TravelMode, check_length};
use crate::campaign::{CampaignHexes, Party, Trip};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::people::Familiarity;
use crate::value::unit::Unit;
use crate::value::words::capitalised;

const MAX_STOPS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum PlayTool {
    Route,
    Party,
    Reveal,
}

pub(in crate::app) enum PlayCommand {
    SetTool(PlayTool),
    SetMode(TravelMode),
    /// Sets the familiarity that the Reveal brush paints.
    SetRevealing(Familiarity),
    AddStop(CellId),
    /// Drops the last stop.
    Back,
    ClearStops,
    SetStopLevel(Level),
    /// Sends the party to a cell, or creates the party there if there is none.
    Go(CellId),
    /// Puts the party on a cell at once, whatever lies between.
    Place(CellId),
    /// Sends the party through the route's stops.
    FollowRoute,
    SetDays(f64),
    Disband,
}

enum PartyOrder {
    Travel(Vec<CellId>, TravelMode),
    Place(CellId),
}

type PlannedRoute = Result<Option<Journey>, JourneyError>;
/// A trip, the journey that it follows, and the names of the places with notes that it passes.
type TripOutcome = Result<(Trip, Option<Journey>, Vec<String>), String>;

impl PartyOrder {
    fn carry_out(self, snapshot: &WorldSnapshot, progress: &Progress) -> TripOutcome {
        let (cells, journey) = match (self, &snapshot.campaign.party) {
            (Self::Place(cell), None) => (vec![cell], None),
            (Self::Place(cell), Some(party)) => (vec![cell.at_level(party.cell.level())], None),
            (Self::Travel(stops, _), None) => (stops[..1].to_vec(), None),
            (Self::Travel(stops, mode), Some(party)) => {
                let level = party.cell.level();
                let stops = std::iter::once(party.cell).chain(stops);
                let mut stops: Vec<CellId> = stops.map(|stop| stop.at_level(level)).collect();
                stops.dedup();
                let journey =
                    snapshot.journey(&stops, mode, progress).map_err(|error| error.to_string())?;
                let journey = journey.ok_or_else(|| {
                    let mode = mode.in_words();
                    format!("there is no way {mode}; with Shift, a click puts the party there")
                })?;
                (journey.cells().collect(), Some(journey))
            }
        };
        let days = journey.as_ref().map_or(0.0, Journey::days);
        let passed =
            snapshot.campaign.noted_along(cells.get(1..cells.len() - 1).unwrap_or_default());
        Ok((
            Trip::new(&snapshot.world, cells, days, progress).ok_or("it was cancelled")?,
            journey,
            passed,
        ))
    }
}

pub(in crate::app) struct PlayState {
    pub tool: PlayTool,
    pub mode: TravelMode,
    pub revealing: Familiarity,
    /// The route's stops, which are all on one level.
    stops: Vec<CellId>,
    /// The planned route, keyed by the stops, the mode and the world's revision.
    plan: Task<PlannedRoute, (Vec<CellId>, TravelMode, u64)>,
    orders: VecDeque<PartyOrder>,
    trip_task: Task<TripOutcome>,
    /// The party's last journey.
    travelled: Option<Journey>,
}

impl PlayState {
    pub fn new(world: &OpenWorld) -> Self {
        Self {
            tool: if world.campaign().party.is_some() { PlayTool::Party } else { PlayTool::Route },
            mode: TravelMode::default(),
            revealing: Familiarity::Seen,
            stops: Vec::new(),
            plan: Task::default(),
            orders: VecDeque::new(),
            trip_task: Task::default(),
            travelled: None,
        }
    }

    pub fn stops(&self) -> &[CellId] {
        &self.stops
    }

    /// The route through the current stops. `None` until there are two stops, and while it is being found.
    pub fn plan(&self) -> Option<&PlannedRoute> {
        let ((stops, mode, _), plan) = self.plan.finished()?;
        ((stops, *mode) == (&self.stops, self.mode)).then_some(plan)
    }

    /// The journey that the map shows for the current tool.
    pub fn journey(&self) -> Option<&Journey> {
        match self.tool {
            PlayTool::Route => self.plan()?.as_ref().ok()?.as_ref(),
            PlayTool::Party => self.travelled.as_ref(),
            PlayTool::Reveal => None,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.trip_task.is_running() || !self.orders.is_empty()
    }

    /// Stops the party, and forgets its last journey.
    pub fn halt(&mut self) {
        (self.orders, self.trip_task, self.travelled) = Default::default();
    }

    /// Forgets every route that has been found, since another audience knows other roads.
    pub fn forget_ways(&mut self) {
        self.halt();
        self.plan = Task::default();
    }

    /// Applies a command. `level` is the campaign's level, or the drawn level if the campaign has none.
    pub fn apply(&mut self, command: PlayCommand, level: Level, world: &mut OpenWorld) {
        match command {
            PlayCommand::SetTool(tool) => self.tool = tool,
            PlayCommand::SetMode(mode) => self.mode = mode,
            PlayCommand::SetRevealing(known) => self.revealing = known,
            PlayCommand::AddStop(cell) => {
                let stop = cell.at_level(self.stops.first().map_or(level, |first| first.level()));
                if self.stops.len() < MAX_STOPS && self.stops.last() != Some(&stop) {
                    self.stops.push(stop);
                }
            }
            PlayCommand::Back => {
                self.stops.pop();
                self.halt();
            }
            PlayCommand::ClearStops => self.stops.clear(),
            PlayCommand::SetStopLevel(level) => {
                self.stops = self.stops.iter().map(|stop| stop.at_level(level)).collect();
            }
            PlayCommand::Go(cell) => {
                self.orders.push_back(PartyOrder::Travel(vec![cell.at_level(level)], self.mode))
            }
            PlayCommand::Place(cell) => {
                self.orders.push_back(PartyOrder::Place(cell.at_level(level)))
            }
            PlayCommand::FollowRoute => {
                let stops = std::mem::take(&mut self.stops);
                if let (Some(first), None) = (stops.first(), &world.campaign().party) {
                    self.orders.push_back(PartyOrder::Place(first.at_level(level)));
                }
                self.orders
                    .extend((!stops.is_empty()).then_some(PartyOrder::Travel(stops, self.mode)));
                self.tool = PlayTool::Party;
            }
            PlayCommand::SetDays(days) => world.history_mut().edit(|campaign| {
                if let Some(party) = &mut campaign.party {
                    party.days = days;
                }
            }),
            PlayCommand::Disband => {
                self.halt();
                world.history_mut().step(|campaign| campaign.party = None);
            }
        }
    }

    pub fn has_work(&self) -> bool {
        self.stops.len() > 1 || self.is_moving()
    }

    /// Plans the route and moves the party, in the background. Returns the summary of a finished journey.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        snapshot: Option<WorldSnapshot>,
        unit: Unit,
        world: &mut OpenWorld,
    ) -> Result<Option<String>, String> {
        if let Some(outcome) = self.trip_task.take_outcome() {
            ctx.request_repaint();
            let (trip, journey, passed) = outcome.inspect_err(|_| self.orders.clear())?;
            world.try_step(|campaign| {
                let party = campaign.party.take().unwrap_or_else(|| Party::new(trip.end()));
                campaign.hexes.get_or_insert(CampaignHexes { level: party.cell.level(), unit });
                party.after(&trip).map(|moved| campaign.party = Some(moved))
            })?;
            let passed = if passed.is_empty() {
                String::new()
            } else {
                format!(" It passed {}.", passed.join(", "))
            };
            let summary = journey
                .as_ref()
                .map(|journey| format!("{}.{passed}", capitalised(journey.in_words(unit))));
            self.travelled = journey;
            return Ok(summary);
        }
        let Some(snapshot) = snapshot else { return Ok(None) };
        if self.stops.len() > 1 {
            let is_too_long = check_length(&self.stops, self.stops[0].level()).is_err();
            let key = (self.stops.clone(), self.mode, world.revision());
            let is_new = self.plan.update(Schedule::blocking_if(is_too_long, ctx), key, |_| {
                let snapshot = snapshot.clone();
                move |(stops, mode, _), progress| {
                    Some(snapshot.journey(&stops, mode, progress))
                        .filter(|_| !progress.is_cancelled())
                }
            });
            if is_new {
                ctx.request_repaint();
            }
        }
        if let Some(order) = self.orders.pop_front_if(|_| !self.trip_task.is_running()) {
            self.trip_task = Task::start(ctx, move |progress| {
                order.carry_out(&snapshot.with_unknown_roads(), progress)
            });
        }
        Ok(None)
    }
}
