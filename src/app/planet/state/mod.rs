//! What the planet tab knows. Each part defines the commands that change it alone.

mod brush;
mod builder;
mod effect;
mod framing;
mod hex_numbers;
mod mapping;
mod markers;
mod open_world;
mod orbit;
mod panzer_link;
mod pen;
mod people;
mod places;
mod play;
mod search;
mod sight;
mod tools;
mod travel_kit;
mod view;

use std::sync::Arc;

use glam::DVec2;

pub(super) use brush::{BrushCommand, BrushSettings, BrushTool, StrokeContext, Tool};
use builder::{SceneBuilder, SceneRequest};
pub(super) use effect::{DialogRequest, Effect};
use framing::Framing;
pub(super) use hex_numbers::HexNumbers;
use mapping::{MapRequest, Mapper};
pub(super) use markers::MarkerCommand;
use markers::MarkerTool;
pub(super) use open_world::{OpenWorld, Rebuild, WorldCommand};
use orbit::Orbit;
pub(super) use orbit::{Gesture, OrbitSurface};
pub(super) use panzer_link::{CutRequest, PanzerLink};
pub(super) use pen::{Click, EditMode, LineTool, Pen, PenCommand, PenSettings, RealmTool};
use people::PeopleBuilder;
pub(super) use places::{PlaceCommand, PlaceTool};
pub(super) use play::{Play, PlayCommand, PlayTool};
pub(super) use search::NameSearch;
pub(super) use sight::{SightCommand, SightResult, SightTool};
pub(super) use view::ViewCommand;
pub(crate) use view::{PlanetView, Shape};

use crate::app::tasks::{Schedule, TaskFailed};
use crate::app::widgets::notice::Notice;
use crate::campaign::{CampaignView, Found};
use crate::grid::{CellId, Level, Region};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Layer;
use crate::people::{Gazetteer, OwnerLayer};
use crate::render::{Camera, CameraView, PlanetScene, Scene, SolidModel, Viewport};

/// The automatic level keeps hexes from this far apart, in points, to twice that. The usual level
/// comes sooner, so that the whole planet shows it in a small window too.
const LEAST_AUTO_SPACING: f64 = 17.0;
const LEAST_USUAL_SPACING: f64 = 12.0;
/// Of a name that is typed for a place or a marker.
pub(super) const LONGEST_NAME_CHARS: usize = 200;

/// The part of the panel that is open, which also says what a click on the planet does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    World,
    View,
    Sight,
    Edit,
    Play,
    Markers,
}

pub(super) struct PlanetState {
    pub world: OpenWorld,
    pub view: PlanetView,
    pub orbit: Orbit,
    pub framing: Framing,
    pub page: Page,

    pub brush: BrushTool,
    pub pen: Pen,
    pub play: Play,
    pub numbers: HexNumbers,
    pub markers: MarkerTool,
    pub sight: SightTool,
    pub panzer: PanzerLink,

    pub places: PlaceTool,
    pub search: NameSearch,
    pub builder: SceneBuilder,
    pub people: PeopleBuilder,
    pub mapper: Mapper,
    /// Each frame is a picture of its own, so nothing in it fades in.
    pub is_still: bool,
    /// What the renderer has on screen, which lags behind what is built.
    pub drawn: Option<PlanetScene>,
    /// The share of the tiles in view that is ready, while some are not.
    pub loading: Option<f32>,
    /// Where the map was last laid out.
    pub viewport: Option<Viewport>,
    pub hovered: Option<CellId>,
    /// The cell in the middle counts as hovered, until the pointer moves.
    pub pointing_at_middle: bool,

    /// Carried out at the end of the frame.
    pub effects: Vec<Effect>,
}

impl PlanetState {
    pub fn new(world: OpenWorld, view: PlanetView) -> Self {
        let mut state = Self {
            world,
            view,
            orbit: Orbit::default(),
            framing: Framing::new(!view.seeks_land),
            page: Page::default(),
            brush: BrushTool::default(),
            pen: Pen::default(),
            play: Play::default(),
            numbers: HexNumbers::default(),
            markers: MarkerTool::default(),
            sight: SightTool::default(),
            panzer: PanzerLink::default(),
            places: PlaceTool::default(),
            search: NameSearch::default(),
            builder: SceneBuilder::default(),
            people: PeopleBuilder::default(),
            mapper: Mapper::default(),
            is_still: false,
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

    /// Whether what the party does not know is blank.
    pub fn hides_the_unknown(&self) -> bool {
        self.shown().known().is_some()
    }

    /// A solid cannot be left blank, and a sight line shows the ground along it.
    pub fn keep_secrets(&mut self) {
        if self.hides_the_unknown() {
            self.view.shape = Shape::Globe;
            if self.sight.observer.is_some() {
                self.sight.apply(SightCommand::Clear);
            }
        }
    }

    /// The level that is drawn. The solid stops short of the globe's finest.
    pub fn level(&self) -> Level {
        let level = self.view.level.unwrap_or_else(|| {
            // A solid's level sets its height, and so must not follow the altitude that fits that.
            let camera = if self.framing.shows_whole(self.view.camera) {
                Camera::default()
            } else {
                self.view.camera
            };
            let camera_view = CameraView::new(camera, self.map_size());
            let usual = camera_view.finest_level(LEAST_USUAL_SPACING).min(Level::USUAL);
            camera_view.finest_level(LEAST_AUTO_SPACING).max(usual)
        });
        // A coarser hex than the party's shows only if all of it is known, which would leave little.
        let level = (self.shown().known())
            .map_or(level, |known| level.max(known.level().min(Level::clamped(level.get() + 2))));
        if self.view.shape == Shape::Solid { level.min(SolidModel::FINEST_LEVEL) } else { level }
    }

    /// The level to outline when that is switched on: one whose hexes show at once.
    pub fn usual_outline_level(&self) -> Level {
        Level::clamped(self.level().get().saturating_sub(2))
    }

    /// In points.
    pub fn map_size(&self) -> DVec2 {
        self.viewport.map_or(DVec2::splat(750.0), |viewport| {
            DVec2::from(viewport.size_px.map(f64::from)) / f64::from(viewport.pixels_per_point)
        })
    }

    pub fn scene_request(&self) -> SceneRequest {
        let has_realms = self.view.shape == Shape::Solid && self.view.look.layer == Layer::Realms;
        SceneRequest {
            realms: self.people.people().filter(|_| has_realms).cloned(),
            recipe: self.world.campaign().recipe.clone(),
            level: self.level(),
            look: self.view.look,
            relief: (self.view.shape == Shape::Solid).then_some(self.view.relief),
        }
    }

    /// The latest that has been built, as the view wants it drawn.
    pub fn planet(&self) -> Option<PlanetScene> {
        let PlanetView { detail, outline_level, .. } = self.view;
        let mut planet = PlanetScene { detail, outline_level, ..self.builder.scene()?.clone() };
        planet.source.seen = self.sight.visible_cells();
        planet.source.fog = self.fog();
        planet.source.people = self.people.people().cloned();
        planet.source.shows_land_use = !self.view.bare && planet.drawn_detail() == Detail::Full;
        Some(planet)
    }

    /// The people, unless the planet is shown bare.
    pub fn shown_people(&self) -> Option<&Gazetteer> {
        self.people.people().filter(|_| !self.view.bare && self.view.shape == Shape::Globe)
    }

    fn owner_layer(&self) -> OwnerLayer {
        OwnerLayer { unit: self.view.unit, ..self.shown().owner_layer() }
    }

    fn map_request(&self) -> Option<MapRequest> {
        let PlanetView { camera, look, .. } = self.view;
        Some(MapRequest::new(
            self.shown_people()?.clone(),
            look.style,
            camera,
            &CameraView::new(camera, self.map_size()),
        ))
    }

    /// The people wait until the planet is on screen. Returns a place that Fly to has found.
    pub fn update_people(&mut self, ctx: &egui::Context) -> Result<Option<Found>, TaskFailed> {
        let campaign = &self.shown();
        self.people.update(
            Schedule::Background(ctx),
            campaign,
            self.drawn.as_ref().map(|drawn| &drawn.source.world),
            self.owner_layer(),
        )?;
        self.mapper.update(Schedule::Background(ctx), self.map_request())?;
        let shown = self.shown_people().cloned();
        self.places.update(ctx, shown.as_ref())?;
        self.search.update(ctx, campaign, self.people.people(), self.view.camera.focus())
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
            works: self.mapper.shown().map(|mapped| Arc::clone(&mapped.works)),
            camera: self.view.camera,
            decorations: self.view.decorations,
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

    pub fn build_now(&mut self) -> Result<(), TaskFailed> {
        self.is_still = true;
        self.builder.update(Schedule::Blocking, self.scene_request())?;
        if !self.view.bare || self.view.look.layer == Layer::Realms {
            self.people.update(
                Schedule::Blocking,
                &self.shown(),
                self.builder.world(),
                self.owner_layer(),
            )?;
            // A solid has the realms' colours built in.
            self.builder.update(Schedule::Blocking, self.scene_request())?;
        }
        self.frame_built_scene();
        self.mapper.update(Schedule::Blocking, self.map_request())
    }

    fn frame_built_scene(&mut self) {
        let new_home = self.builder.new_home.take();
        if let Some(planet) = self.builder.scene() {
            self.view.camera = self.framing.frame(self.view.camera, planet, new_home);
        }
        // Flags that give a place or an altitude come before the campaign's own.
        if new_home.is_some()
            && std::mem::take(&mut self.view.seeks_land)
            && self.framing.shows_whole(self.view.camera)
            && !self.is_still
        {
            self.fly_to_campaign();
        }
    }

    /// Flies to the party, or else to the campaign's first region. Regions on its own level come first.
    pub fn fly_to_campaign(&mut self) {
        let campaign = self.shown();
        let is_off_level = |region: &&Region| Some(region.middle().level()) != campaign.level();
        if let Some(party) = &campaign.party {
            self.fly_to_cell(party.cell);
        } else if let Some(&region) = campaign.regions.values().min_by_key(is_off_level) {
            self.fly_to_region(region);
        }
    }

    /// Flies to the height at which a cell's level is the one on screen.
    pub fn fly_to_cell(&mut self, cell: CellId) {
        self.fly_to_spacing(cell, 1.3 * LEAST_AUTO_SPACING);
    }

    /// Flies to a region. It is shown whole, and on its own level unless it has too many hexes for that.
    pub fn fly_to_region(&mut self, region: Region) {
        let [columns, rows] = region.size().map(f64::from);
        let fitting =
            (self.map_size() / DVec2::new(0.866 * columns + 1.0, rows + 1.0)).min_element();
        self.fly_to_spacing(region.middle(), fitting.min(1.8 * LEAST_AUTO_SPACING));
    }

    /// Flies to where a cell is in the middle, and the cells of its level are so many points apart.
    fn fly_to_spacing(&mut self, cell: CellId, points: f64) {
        let camera = self.view.camera.over(cell.lat_lon());
        let spacing = CameraView::new(camera, self.map_size()).spacing(cell.level());
        let altitude = (camera.altitude * spacing / points).min(Camera::default().altitude);
        self.orbit.fly_to(Camera { altitude, ..camera });
    }

    pub fn update_sight(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        if let Some(world) = self.builder.world()
            && let Err(error) = self.sight.update(ctx, world)
        {
            notice.fail(error);
        }
    }
}
