//! The planet tab's state. Each submodule defines one part, and the commands that change only that part.

mod brush;
mod builder;
mod countries;
mod effect;
mod feature_mapper;
mod flights;
mod framing;
mod game_mapper;
mod hex_numbers;
mod jobs;
mod level;
mod map_requests;
mod open_world;
mod orbit;
mod panzer_link;
mod pen;
mod people;
mod play;
mod search;
mod selected_cell;
mod selection;
mod sight;
mod subject_facts;
mod summaries;
mod tools;
mod view;
mod world_snapshot;

use std::sync::Arc;

use glam::DVec2;

pub(super) use brush::{BrushCommand, BrushKind, BrushSettings, BrushTool, StrokeContext};
use builder::{SceneBuilder, SceneRequest, SolidRequest};
pub(super) use effect::{DialogRequest, Effect, ImportKind};
use feature_mapper::Mapper;
use framing::Framing;
pub(crate) use framing::SLAB_TILT_RAD;
use game_mapper::GameMapper;
pub(super) use hex_numbers::HexNumbers;
pub(super) use jobs::{Job, Jobs};
pub(super) use open_world::{OpenWorld, Rebuild, WorldCommand};
use orbit::Orbit;
pub(super) use orbit::{Gesture, OrbitSurface};
pub(super) use panzer_link::{CutRequest, PanzerLink};
pub(super) use pen::{Click, EditMode, LineTool, PenCommand, PenSettings, PenTool, RealmTool};
use people::PeopleBuilder;
pub(super) use play::{PlayCommand, PlayState, PlayTool};
pub(super) use search::{Errand, Search, SearchCommand};
pub(super) use selection::{Destination, Moving, NoteField, Selection, SelectionCommand};
pub(super) use sight::{SightCommand, SightResult, SightTool};
pub(super) use subject_facts::SubjectFacts;
use summaries::NearbySummaries;
pub(super) use summaries::SummarySource;
pub(super) use view::ViewCommand;
pub(crate) use view::{PlanetShape, PlanetView, SolidCells};

use crate::app::documents::preferences::TriedControls;
use crate::app::tasks::{Schedule, TaskFailed};
use crate::app::widgets::notice::Notice;
use crate::campaign::CampaignView;
use crate::grid::{CellId, Goldberg, GridSpec, Level, Region};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Layer;
use crate::people::{Audience, Gazetteer, OwnerLayer};
use crate::render::{PlanetScene, PlanetViewport, Scene, SolidForm};

/// The open page of the side panel, which also decides what a click on the planet does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum PanelPage {
    #[default]
    Look,
    /// The World tool, under Change.
    World,
    /// The Ground, Lines, Realms and Names tools, under Change.
    Draw,
    /// The Route, Party and Reveal tools, under Play.
    Travel,
    /// The Notes tool, under Play.
    Notes,
    /// The Sight tool, under Play.
    Sight,
}

impl PanelPage {
    /// Whether a click on the planet only selects, and a double click flies closer.
    pub fn has_no_tool(self) -> bool {
        matches!(self, Self::Look | Self::World)
    }
}

pub(super) struct PlanetState {
    pub world: OpenWorld,
    pub view: PlanetView,
    pub orbit: Orbit,
    pub framing: Framing,
    pub page: PanelPage,
    pub tried: TriedControls,

    pub brush: BrushTool,
    pub pen: PenTool,
    pub play: PlayState,
    pub numbers: HexNumbers,
    pub jobs: Jobs,
    pub sight: SightTool,
    pub panzer: PanzerLink,

    pub selection: Selection,
    pub search: Search,
    pub builder: SceneBuilder,
    pub people: PeopleBuilder,
    pub mapper: Mapper,
    pub game_mapper: GameMapper,
    pub pointed: NearbySummaries,
    /// The summaries around the card's cell.
    pub carded: NearbySummaries,
    /// The cell that was clicked last. [`selected_cell`](Self::selected_cell) says whether it still counts as selected.
    pub clicked_cell: Option<CellId>,
    /// Whether this is the state of the players' window, in which nothing can be changed.
    pub is_read_only: bool,
    pub has_players_window: bool,
    /// Whether frames are still images, in which nothing fades in.
    pub is_still: bool,
    /// Whether the camera moved in the last frame.
    pub is_moving: bool,
    /// The level of the region that the export dialog frames on the globe.
    pub framed_level: Option<Level>,
    /// What the renderer has on screen, which lags behind what is built.
    pub drawn: Option<PlanetScene>,
    /// While tiles are loading, the fraction of those in view that is ready.
    pub loading: Option<f32>,
    /// The map's rectangle in the window, as of the last layout.
    pub viewport: Option<PlanetViewport>,
    pub hovered: Option<CellId>,
    /// Whether the cell in the middle of the view counts as hovered. Moving the pointer ends that.
    pub pointing_at_middle: bool,

    /// Effects to carry out at the end of the frame.
    pub effects: Vec<Effect>,
}

impl PlanetState {
    pub fn new(world: OpenWorld, view: PlanetView, tried: TriedControls) -> Self {
        let mut state = Self {
            play: PlayState::new(&world),
            world,
            view,
            orbit: Orbit::default(),
            framing: Framing::new(!view.seeks_land),
            page: PanelPage::default(),
            tried,
            brush: BrushTool::default(),
            pen: PenTool::default(),
            numbers: HexNumbers::default(),
            jobs: Jobs::default(),
            sight: SightTool::default(),
            panzer: PanzerLink::default(),
            selection: Selection::default(),
            search: Search::default(),
            builder: SceneBuilder::default(),
            people: PeopleBuilder::default(),
            mapper: Mapper::default(),
            game_mapper: GameMapper::default(),
            pointed: NearbySummaries::default(),
            carded: NearbySummaries::default(),
            clicked_cell: None,
            is_read_only: false,
            has_players_window: false,
            is_still: false,
            is_moving: false,
            framed_level: None,
            drawn: None,
            loading: None,
            viewport: None,
            hovered: None,
            pointing_at_middle: false,
            effects: Vec::new(),
        };
        state.keep_secrets();
        state
    }

    /// The campaign as the audience on screen may see it.
    pub fn shown(&self) -> Arc<CampaignView> {
        self.world.seen_by(self.view.audience)
    }

    /// The campaign as the players may see it, whichever audience is on screen.
    pub fn players_campaign(&self) -> CampaignView {
        self.world.campaign().seen_by(Audience::Players)
    }

    /// Drops all that has been drawn, which would otherwise stay on screen until it is drawn again.
    pub fn forget_pictures(&mut self) {
        (self.drawn, self.mapper, self.game_mapper) = Default::default();
        self.selection.clear();
    }

    /// Whether the areas that the party does not know are drawn blank.
    pub fn hides_the_unknown(&self) -> bool {
        self.shown().known().is_some()
    }

    /// While unknown areas are hidden, turns off the solid and the sight tool, which would both reveal them.
    pub fn keep_secrets(&mut self) {
        self.drawn.take_if(|drawn| drawn.has_secrets_from(self.view.audience));
        self.game_mapper.keep_secrets(&self.shown());
        if self.hides_the_unknown() {
            self.view.apply(ViewCommand::Shape(PlanetShape::Globe));
            if self.sight.observer.is_some() {
                self.sight.apply(SightCommand::Clear);
            }
        }
    }

    /// The form of the solid, or `None` if the globe is shown.
    pub fn solid_form(&self) -> Option<SolidForm> {
        let form = if self.view.is_plain {
            SolidForm::Prisms(self.view.relief)
        } else {
            SolidForm::BoardGame
        };
        (self.view.shape == PlanetShape::Solid).then_some(form)
    }

    /// The cells of the solid, or `None` if the globe is shown.
    pub fn solid_spec(&self) -> Option<GridSpec> {
        self.solid_form().map(|_| match self.view.solid_cells {
            SolidCells::Level => GridSpec::Level(self.level()),
            SolidCells::Goldberg(grid) => GridSpec::Goldberg(grid),
            SolidCells::Slab(region) => GridSpec::Region(region),
        })
    }

    /// The region that is shown as a slab, if one is.
    pub fn slab(&self) -> Option<Region> {
        if let Some(GridSpec::Region(slab)) = self.solid_spec() { Some(slab) } else { None }
    }

    /// The Goldberg grid that is shown, if one is.
    pub fn goldberg(&self) -> Option<Goldberg> {
        if let Some(GridSpec::Goldberg(grid)) = self.solid_spec() { Some(grid) } else { None }
    }

    /// Whether the view is the globe with the game map on it.
    pub fn shows_game_map(&self) -> bool {
        let PlanetView { shape, look, detail, .. } = self.view;
        shape == PlanetShape::Globe && look.is_paper_terrain() && detail != Detail::Full
    }

    /// The size of the map on screen, in points, or a typical size before the first layout.
    pub fn map_size(&self) -> DVec2 {
        self.viewport.map_or(DVec2::splat(750.0), |viewport| {
            DVec2::from(viewport.size_px.map(f64::from)) / f64::from(viewport.pixels_per_point)
        })
    }

    /// Where a point of the unit sphere is drawn in the window, unless it is hidden.
    pub fn on_screen(&self, point: glam::DVec3) -> Option<egui::Pos2> {
        let (scene, viewport) = (self.drawn.as_ref()?, self.viewport?);
        let in_map = scene.place(&scene.camera_view(self.view.camera, self.map_size()), point)?;
        let origin =
            egui::Pos2::from(viewport.origin_px.map(|px| px as f32)) / viewport.pixels_per_point;
        Some(origin + egui::vec2(in_map.x as f32, in_map.y as f32))
    }

    /// Whether the first picture is a solid whose people are not ready. Building it without them would be wasted work.
    fn solid_awaits_people(&self) -> bool {
        self.drawn.is_none()
            && self.solid_spec().is_some()
            && !self.view.bare
            && self.people.is_behind(&self.shown())
    }

    /// The last built scene, unless it holds only the world for a first solid.
    fn built_scene(&self) -> Option<&PlanetScene> {
        let is_wanted = |scene: &&PlanetScene| {
            self.drawn.is_some() || self.solid_spec().is_none() || scene.solid.is_some()
        };
        self.builder.scene().filter(is_wanted)
    }

    pub fn scene_request(&self) -> SceneRequest {
        let (recipe, look) = (self.world.campaign().recipe.clone(), self.view.look);
        let spec = self.solid_spec().filter(|_| !self.solid_awaits_people());
        let solid = spec.zip(self.solid_form()).map(|(spec, form)| {
            let has_places = form == SolidForm::BoardGame && !self.view.bare;
            // People who were settled on other ground, or filtered for another audience, are left out until they are ready.
            let is_wanted = |people: &&Gazetteer| {
                (has_places || look.layer == Layer::Realms)
                    && *people.world().recipe() == recipe
                    && people.owner.audience == self.view.audience
            };
            let people = self.people.people().filter(is_wanted).cloned();
            let markers = if has_places { self.shown().board_markers() } else { Vec::new() };
            SolidRequest {
                spec,
                form,
                audience: self.view.audience,
                people,
                markers,
                is_bare: !has_places,
            }
        });
        SceneRequest { recipe, level: self.level(), look, solid }
    }

    /// The last built scene, with the current view options applied.
    pub fn planet(&self) -> Option<PlanetScene> {
        let PlanetView { detail, outline_level, audience, .. } = self.view;
        let mut planet =
            PlanetScene { detail, outline_level, audience, ..self.built_scene()?.clone() };
        // The globe stands in until the solid has been built again for the players.
        if planet.has_secrets_from(audience) {
            planet.solid = None;
        }
        planet.source.visible = self.sight.visible_cells();
        planet.source.fog = self.fog();
        planet.source.people = self.people.people().cloned();
        planet.source.shows_land_use = !self.view.bare && planet.drawn_detail() == Detail::Full;
        Some(planet)
    }

    /// The people, unless the planet is shown bare or as plain prisms.
    pub fn shown_people(&self) -> Option<&Gazetteer> {
        self.people
            .people()
            .filter(|_| !self.view.bare && !matches!(self.solid_form(), Some(SolidForm::Prisms(_))))
    }

    fn owner_layer(&self) -> OwnerLayer {
        OwnerLayer { unit: self.view.unit, ..self.shown().owner_layer() }
    }

    /// Updates the people, once the planet is on screen, and the maps and summaries that depend on them.
    pub fn update_people(&mut self, ctx: &egui::Context) -> Result<(), TaskFailed> {
        let campaign = &self.shown();
        let schedule = Schedule::Background(ctx);
        let world = self.drawn.as_ref().map(|drawn| &drawn.source.world);
        let world = world.or(self.builder.world().filter(|_| self.solid_awaits_people()));
        self.people.update(schedule, campaign, world, self.owner_layer())?;
        self.update_maps(schedule)?;
        let is_pointing = self.view.shape == PlanetShape::Globe && !self.is_moving;
        self.pointed.update(ctx, self.summary_source(), self.hovered.filter(|_| is_pointing));
        self.carded.update(ctx, self.summary_source(), self.card_cell().filter(|_| is_pointing));
        Ok(())
    }

    pub fn scene(&self, target_px: [u32; 2], time_s: Option<f64>) -> Option<Scene> {
        let mut viewport = self.viewport?;
        viewport.size_px = [0, 1]
            .map(|k| viewport.size_px[k].min(target_px[k].saturating_sub(viewport.origin_px[k])));
        if viewport.size_px.contains(&0) {
            return None;
        }
        Some(Scene {
            planet: self.planet()?,
            roads_and_buildings: self
                .mapper
                .shown()
                .map(|mapped| Arc::clone(&mapped.roads_and_buildings)),
            game_map: self.game_mapper.shown().map(|mapped| Arc::clone(&mapped.picture)),
            camera: self.view.camera,
            decorations: self.view.decorations,
            light: self.view.light,
            viewport,
            time_s,
        })
    }

    pub fn update_builder(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        if let Err(error) = self.builder.update(Schedule::Background(ctx), self.scene_request()) {
            notice.fail(error);
        }
        self.frame_built_scene();
    }

    /// Builds the scene, the people and the map features on this thread, for a still frame.
    pub fn build_now(&mut self) -> Result<(), TaskFailed> {
        self.is_still = true;
        if !self.view.bare || self.view.look.layer == Layer::Realms {
            // A solid has the people built in, so only the world is built before them.
            if self.people.is_behind(&self.shown()) {
                self.builder.update(
                    Schedule::Blocking,
                    SceneRequest { solid: None, ..self.scene_request() },
                )?;
            }
            let (campaign, owner) = (self.shown(), self.owner_layer());
            self.people.update(Schedule::Blocking, &campaign, self.builder.world(), owner)?;
        }
        self.builder.update(Schedule::Blocking, self.scene_request())?;
        self.frame_built_scene();
        self.update_maps(Schedule::Blocking)
    }

    fn frame_built_scene(&mut self) {
        let Some(planet) = self.built_scene().cloned() else { return };
        let new_home = self.builder.new_home.take();
        let framed = self.framing.frame(self.view.camera, &planet, new_home);
        // A flight or a throw that began over another planet would carry the camera off again.
        if new_home.is_some() && framed != self.view.camera {
            self.orbit = Orbit::default();
        }
        self.view.camera = framed;
        // Fly to the campaign only if no flag gave a place or an altitude.
        if new_home.is_some()
            && std::mem::take(&mut self.view.seeks_land)
            && self.framing.shows_whole(self.view.camera)
            && self.view.shape == PlanetShape::Globe
            && !self.is_still
        {
            self.fly_to_campaign();
        }
    }

    pub fn update_sight(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        if let Some(scene) = self.builder.scene()
            && let Err(error) = self.sight.update(ctx, scene)
        {
            notice.fail(error);
        }
    }
}
