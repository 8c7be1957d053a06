//! The one place where commands change the state.

use glam::DVec2;

use super::command::{CameraCommand, PlanetCommand};
use super::state::{
    BrushCommand, BrushKind, Destination, DialogRequest, Effect, Errand, HexNumbers, Job, Jobs,
    OpenWorld, OrbitSurface, PanelPage, PenCommand, PlanetShape, PlanetState, PlanetView,
    PlayState, Search, SelectionCommand, SightCommand, SightTool, StrokeContext, ViewCommand,
    WorldCommand,
};
use crate::app::documents::preferences::TriedControls;
use crate::app::tasks::TaskFailed;
use crate::campaign::{CampaignHexes, FoundPlace, Subject};
use crate::grid::{CellId, LatLon};
use crate::map::features::MapLabel;
use crate::people::Familiarity;
use crate::render::{Camera, CameraView};

/// The tilt that the T key goes to.
const HORIZON_TILT_RAD: f64 = 76.0_f64.to_radians();
/// The T key also descends to this altitude, in planet radii, if the camera is higher.
const TILT_ALTITUDE: f64 = 0.15;
/// On the solid the T key goes to this tilt.
const SOLID_TILT_RAD: f64 = 52.0_f64.to_radians();
/// On the solid, the T key and a flight to a place descend to this many cell spacings.
const SOLID_VIEW_SPACINGS: f64 = 14.0;
/// A descent over the solid ends no higher than this, in planet radii, where the tilt has its full effect and the view counts as close.
const MAX_SOLID_VIEW_ALTITUDE: f64 = 1.19;
/// A place's houses are seen from this altitude, in planet radii, and at this tilt.
const STREET_ALTITUDE: f64 = 4e-4;
const STREET_TILT_RAD: f64 = 66.0_f64.to_radians();
/// A search for a latitude and longitude leaves the camera no higher than this, in planet radii.
const PLACE_ALTITUDE: f64 = 0.5;
/// A double click divides the altitude by this.
const DOUBLE_CLICK_ZOOM: f64 = 4.0;

impl PlanetState {
    pub(super) fn apply(&mut self, command: impl Into<PlanetCommand>) {
        let command = command.into();
        if let Some(reason) = self.players_view_refusal(&command) {
            return self.report(Err(format!("{reason}; H leaves the players' view")));
        }
        match command {
            PlanetCommand::World(command) => {
                if matches!(command, WorldCommand::RemoveRegion(_)) {
                    self.effects.push(Effect::Tell("The region is forgotten, with any threads and encounters. Undo brings it back.".to_owned()));
                }
                if matches!(command, WorldCommand::SetSeed { .. }) {
                    (self.search, self.clicked_cell) = Default::default();
                }
                self.world.apply(command)
            }
            PlanetCommand::View(command) => {
                let PlanetView { audience, unit, .. } = self.view;
                if matches!(command, ViewCommand::Audience(_)) {
                    self.apply(SelectionCommand::EndTyping);
                }
                self.tried.changing_level |=
                    matches!(command, ViewCommand::Level(Some(_)) | ViewCommand::Goldberg(_));
                let lowers_level =
                    matches!(command, ViewCommand::Level(Some(level)) if level < self.level());
                self.view.apply(command);
                if lowers_level {
                    self.rise_to_show_flat_hexes();
                }
                if let Some(hexes) = self.shown().hexes.filter(|_| self.view.unit != unit) {
                    let hexes = CampaignHexes { unit: self.view.unit, ..hexes };
                    self.world.apply(WorldCommand::SetHexes(hexes));
                }
                // What has been found or chosen for one audience may be a secret to the other.
                if self.view.audience != audience {
                    self.search = Search::default();
                    self.selection.clear();
                    self.numbers = HexNumbers::default();
                    self.play.forget_ways();
                }
            }
            PlanetCommand::Camera(command) => self.move_camera(command),
            PlanetCommand::Brush(command) => {
                let (world, people) =
                    (self.builder.world().map(AsRef::as_ref), self.people.people());
                let context =
                    StrokeContext { world, people, pen: &mut self.pen, jobs: &mut self.jobs };
                let outcome = self.brush.apply(command, &mut self.world, context);
                self.report(outcome);
            }
            PlanetCommand::Pen(command) => {
                // A new line or name would be invisible on the bare planet, so turn that off.
                self.view.bare &= !matches!(command, PenCommand::Click(_));
                let outcome = self.pen.apply(command, &mut self.world);
                self.report(outcome);
            }
            PlanetCommand::Play(command) => {
                let level = self.play_level();
                self.play.apply(command, level, &mut self.world);
            }
            PlanetCommand::SetMoving(is_moving) => self.is_moving = is_moving,
            PlanetCommand::SetFramedLevel(level) => self.framed_level = level,
            PlanetCommand::ReturnToCampaignLevel if self.shown().hexes.is_none() => {
                self.report(Err(
                    "this world has no hexes of its own yet; choose them under Play › Route"
                        .to_owned(),
                ));
            }
            PlanetCommand::ReturnToCampaignLevel => {
                let level = self.play_level();
                self.view.apply(ViewCommand::LevelIfFixed(level));
                self.fly_to_cell(CellId::holding(self.view.camera.focus(), level));
            }
            PlanetCommand::Selection(command) => self.apply_to_selection(command),
            PlanetCommand::Search(command) => self.search.apply(command),
            PlanetCommand::StartJob(job) => self.jobs.add(job),
            PlanetCommand::CancelJobs => self.jobs = Jobs::default(),
            PlanetCommand::SetPlayersWindow(is_open) => self.has_players_window = is_open,
            PlanetCommand::Visit(found) => self.visit(&found),
            PlanetCommand::Sight(command) => self.sight.apply(command),
            PlanetCommand::Effect(effect) => self.effects.push(effect),
            PlanetCommand::OpenPage(page) => self.page = page,
            PlanetCommand::Undo => {
                self.world.undo();
                self.reset_tools();
            }
            PlanetCommand::Redo => {
                self.world.redo();
                self.reset_tools();
            }
            PlanetCommand::ReplaceWorld { campaign, path, unsaved } => {
                self.world = OpenWorld::new(*campaign, path, unsaved);
                self.reset_tools();
                self.play = PlayState::new(&self.world);
                self.sight = SightTool::default();
                self.selection.clear();
                self.search = Search::default();
                // Only a recovered world arrives unsaved, and the remembered view already shows it.
                self.framing.turns_to_saved_world = !unsaved && !self.fly_to_campaign();
            }
            PlanetCommand::SelectCell(cell) => self.clicked_cell = cell,
            PlanetCommand::DismissHint => self.tried = TriedControls::ALL,
            PlanetCommand::CutPanzerMap => {
                if let Some(scene) = &self.drawn {
                    let campaign = self.shown();
                    let place =
                        self.selection.place(&campaign).filter(|place| place.kind.is_point());
                    let marker = self
                        .selection
                        .marker(&campaign)
                        .map(|marker| marker.cell_on(crate::grid::Level::MAX));
                    let place = place.map(|place| place.cell).or(marker).or(self.selected_cell());
                    let people = self.people.people().filter(|_| !self.view.bare).cloned();
                    let place = place.map_or(LatLon::of(self.view.camera.focus()), CellId::lat_lon);
                    self.panzer.request_cut(scene, people, campaign, place);
                }
            }
            PlanetCommand::PointAtMiddle(on) => self.pointing_at_middle = on,
            PlanetCommand::Hover(cell) => self.hovered = cell,
            PlanetCommand::SetViewport(viewport) => self.viewport = Some(viewport),
            PlanetCommand::Drawn { scene, loading } => {
                let recipe = &self.shown().recipe;
                if scene.as_ref().is_some_and(|scene| scene.source.world.recipe() == recipe) {
                    self.brush.forget_finished_stroke();
                }
                self.drawn = scene;
                self.loading = loading;
            }
        }
        self.keep_secrets();
        self.selection.check(&self.shown());
    }

    /// Collects the background work of the card and of the search, and follows where it leads.
    pub(super) fn update_card_and_search(&mut self, ctx: &egui::Context) -> Result<(), TaskFailed> {
        let source = self.summary_source();
        if let Some(command) = self.selection.update(ctx, &self.shown(), source)? {
            self.apply(command);
            ctx.request_repaint();
        }
        let is_listed = self.page == PanelPage::Notes || !self.search.text().trim().is_empty();
        let snapshot =
            (is_listed || self.search.is_busy()).then(|| self.world_snapshot()).flatten();
        let linked = self.search.update_errand(ctx, snapshot.clone());
        let sought =
            self.search.update(ctx, snapshot, self.world.revision(), self.view.camera.focus())?;
        let linked = linked.map(|outcome| {
            let (errand, found) = outcome?;
            if matches!(&errand, Errand::Town { among, .. } if among.is_empty()) {
                self.apply(ViewCommand::Shape(PlanetShape::Globe));
                self.apply(ViewCommand::Level(None));
            }
            Ok(found)
        });
        match linked.or(sought.map(Ok)) {
            Some(Ok(found)) => self.apply(PlanetCommand::Visit(Box::new(found))),
            Some(Err(reason)) => self.report(Err(reason)),
            None => return Ok(()),
        }
        ctx.request_repaint();
        Ok(())
    }

    fn apply_to_selection(&mut self, command: SelectionCommand) {
        if matches!(command, SelectionCommand::Select(_)) {
            self.clicked_cell = None;
        }
        let position = |state: &Self| state.shown().point_of(state.selection.subject()?);
        let may_move = matches!(command, SelectionCommand::MoveTo(_) | SelectionCommand::Reset);
        let before = position(self).filter(|_| may_move);
        let outcome = self.selection.apply(command, &mut self.world, self.people.people());
        self.effects.extend(outcome.unwrap_or_else(|reason| Some(Effect::refusal(reason))));
        if let Some((old, new)) = before.zip(position(self)).filter(|(old, new)| old != new) {
            for region in self.shown().stocked_regions_around(&[old, new]) {
                self.jobs.add(Job::CorrectDirections(region, self.world.revision()));
            }
        }
    }

    /// The reason to refuse a command in the players' view: it would reveal a secret, or change something
    /// hidden.
    fn players_view_refusal(&self, command: &PlanetCommand) -> Option<&'static str> {
        let campaign = self.shown();
        match command {
            PlanetCommand::Sight(SightCommand::Pick(_)) if self.hides_the_unknown() => {
                Some("sight would give the unknown away")
            }
            PlanetCommand::View(
                ViewCommand::Shape(PlanetShape::Solid)
                | ViewCommand::Goldberg(_)
                | ViewCommand::Slab(_),
            ) if self.hides_the_unknown() => Some("the solid would give the unknown away"),
            PlanetCommand::Selection(SelectionCommand::AddMarker(Destination {
                point, ..
            })) => (campaign.known()?.at(*point) < Familiarity::Visited)
                .then_some("a marker would not show where the party has not been"),
            PlanetCommand::Effect(Effect::Dialog(DialogRequest::ImportFile(..)))
                if campaign.audience().is_players() =>
            {
                Some("that file may hold secrets")
            }
            PlanetCommand::StartJob(job)
                if job.needs_secrets() && campaign.audience().is_players() =>
            {
                Some("that needs all the places and notes")
            }
            PlanetCommand::World(WorldCommand::SaveRegion(..) | WorldCommand::RemoveRegion(_))
                if campaign.audience().is_players() =>
            {
                Some("the saved regions are the game master's")
            }
            PlanetCommand::Brush(BrushCommand::DragTo(_, settings))
                if campaign.audience().is_players()
                    && matches!(settings.tool, BrushKind::EraseLines(_)) =>
            {
                Some("erasing could take a line that is not shown")
            }
            _ => None,
        }
    }

    /// Resets the tools' work in progress, after undo, redo or opening has changed the world under them.
    fn reset_tools(&mut self) {
        self.selection.interrupt();
        self.jobs = Jobs::default();
        self.pen.cancel();
        self.play.halt();
        self.view.unit = self.shown().hexes.map_or(self.view.unit, |hexes| hexes.unit);
    }

    fn visit(&mut self, found: &FoundPlace) {
        self.apply(SelectionCommand::Select(Some(found.subject)));
        // On the hexes of play, the zoom stays, so that following a link does not lose the map.
        let level = self.level();
        let is_playing =
            self.played_levels().contains(&level) && self.view.shape == PlanetShape::Globe;
        let on_solid = self.drawn.as_ref().filter(|_| self.view.shape == PlanetShape::Solid);
        let tile =
            on_solid.zip(found.feature.as_ref()).and_then(|(drawn, place)| drawn.tile_of(place.id));
        let over = self.view.camera.over(tile.map_or(found.cell.lat_lon(), LatLon::of));
        match (found.subject, &found.feature) {
            (Subject::Region(region), _) => {
                self.view.apply(ViewCommand::LevelIfFixed(region.middle().level()));
                self.fly_to_region(region);
            }
            (_, Some(feature)) => {
                self.view.bare = false;
                let scale = MapLabel::best_scale(feature, self.map_size().min_element());
                let focal_length =
                    CameraView::new(Camera::default(), self.map_size()).focal_length();
                let lowest = self.solid_view_altitude().unwrap_or(0.0);
                let altitude = (scale * focal_length).max(lowest).min(Camera::WHOLE_GLOBE_ALTITUDE);
                let keeps_zoom = is_playing
                    && feature.kind.is_site()
                    && self.shown().notes(found.subject).is_some();
                self.orbit.fly_to(if keeps_zoom { over } else { Camera { altitude, ..over } });
            }
            (subject, None) => {
                if let Subject::Hex(cell) = subject {
                    self.view.apply(ViewCommand::LevelIfFixed(cell.level()));
                    self.clicked_cell = Some(cell);
                }
                match is_playing && found.cell.level() == level {
                    true => self.orbit.fly_to(over),
                    false => self.fly_to_cell(found.cell),
                }
            }
        }
    }

    /// On the solid, the altitude from which a tile's pieces and its surroundings both show well.
    fn solid_view_altitude(&self) -> Option<f64> {
        let solid = self
            .drawn
            .as_ref()?
            .solid
            .as_ref()
            .filter(|_| self.view.shape == PlanetShape::Solid)?;
        Some((SOLID_VIEW_SPACINGS * solid.grid().spacing_rad()).min(MAX_SOLID_VIEW_ALTITUDE))
    }

    fn move_camera(&mut self, command: CameraCommand) {
        let camera = self.view.camera;
        match command {
            CameraCommand::Advance { gesture, dt_s, size } => {
                self.tried.turning |= gesture.drag.is_some() || gesture.keys != DVec2::ZERO;
                self.tried.zooming |= gesture.zoom != 0.0;
                // Over a solid that the globe is about to replace, a flight would stop far above its destination.
                let awaits_globe = self.view.shape == PlanetShape::Globe
                    && self.drawn.as_ref().is_some_and(|drawn| drawn.solid.is_some());
                if awaits_globe {
                    return;
                }
                let surface = OrbitSurface { planet: self.drawn.as_ref(), size };
                self.view.camera = self.orbit.advance(camera, gesture, &surface, dt_s);
            }
            CameraCommand::JumpTo(camera) => {
                (self.view.camera, self.orbit) = (camera, Default::default())
            }
            CameraCommand::Reset => {
                self.apply(SelectionCommand::Select(None));
                self.orbit.fly_to(Camera { relief: camera.relief, ..self.framing.home() });
            }
            CameraCommand::ShowWhole => {
                // Without a flight, the camera is in place for the framing of the next shape.
                let altitude = self.framing.home().altitude;
                self.move_camera(CameraCommand::JumpTo(Camera { altitude, tilt: 0.0, ..camera }));
            }
            CameraCommand::ToggleTilt => {
                let (tilt, altitude) = match self.solid_view_altitude() {
                    Some(altitude) => (SOLID_TILT_RAD, altitude),
                    None => (HORIZON_TILT_RAD, TILT_ALTITUDE),
                };
                let tilt = if camera.tilt > 0.0 { 0.0 } else { tilt };
                self.orbit.fly_to(Camera {
                    tilt,
                    altitude: camera.altitude.min(altitude),
                    ..camera
                });
            }
            CameraCommand::FaceNorth => {
                self.orbit.fly_to(Camera { tilt: 0.0, heading_rad: 0.0, ..camera });
            }
            CameraCommand::ZoomInOn(place) => {
                self.tried.zooming = true;
                let altitude = camera.altitude / DOUBLE_CLICK_ZOOM;
                self.orbit.fly_to(Camera { altitude, ..camera.over(place) });
            }
            CameraCommand::FlyToPlace(place) => {
                let altitude = camera.altitude.min(PLACE_ALTITUDE);
                self.orbit.fly_to(Camera { altitude, ..camera.over(place) });
            }
            CameraCommand::SeeFromNearby(place) => {
                if self.view.shape == PlanetShape::Solid {
                    let text = "Streets are on the globe, which has finer hexes. Your tiles are kept: click Solid to go back to them.";
                    self.effects.push(Effect::Tell(text.to_owned()));
                }
                self.apply(SelectionCommand::Select(None));
                self.apply(ViewCommand::Shape(PlanetShape::Globe));
                self.apply(ViewCommand::Level(None));
                self.orbit.fly_to(Camera {
                    altitude: STREET_ALTITUDE,
                    tilt: STREET_TILT_RAD,
                    ..camera.over(place)
                });
            }
            CameraCommand::FlyToRegion(region) => self.fly_to_region(region),
            CameraCommand::FlyToCell(cell) => self.fly_to_cell(cell),
        }
    }
}
