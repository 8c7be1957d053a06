//! Draws the game map of the area around the view, in the background, for the paper style.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::countries::Countries;
use super::summaries::SummarySource;
use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::board::GameBoard;
use crate::campaign::{CampaignView, MarkerId};
use crate::grid::{CellSet, Level};
use crate::io::progress::Progress;
use crate::map::features::MapFeatures;
use crate::map::game::{GlobePicture, PictureFrame};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::legend::LegendEntry;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::geometry::Cap;
use crate::render::{Camera, CameraView};

/// The picture of a view that may move is this many times as wide and as high as the view.
const MARGIN: f64 = 1.3;
/// The picture reaches at most this far from its middle, which is a little past the horizon from any height.
const MAX_HALF_SIZE: f64 = 1.5;
/// A tilted view's picture reaches this many camera ranges from its middle, and lies this many ahead of the focus.
const TILTED_REACH: f64 = 1.5;
const TILTED_AHEAD: f64 = 0.7;
/// The map is drawn on a coarser level than the view's if its hexes would be closer together than this: on the levels
/// that are surveyed whole, and on the others.
const MIN_HEX_PT: [f64; 2] = [5.0, 10.0];
/// The picture has at least this many pixels to a point, since the shader resamples it.
const MIN_PIXELS_PER_POINT: f64 = 1.3;
const MAX_PIXELS: f64 = 24e6;
/// A picture is drawn again once the view has zoomed by these factors: while it moves, and at rest.
const MAX_ZOOMS: [f64; 2] = [1.6, 1.08];
/// A picture is drawn again once the view has turned by the angle that has this cosine, so that its symbols stand up.
const MIN_TURN_COSINE: f64 = 0.94;

#[derive(Clone, PartialEq)]
pub(in crate::app) struct GameMapRequest {
    source: SummarySource,
    level: Level,
    /// The picture that just covers the view.
    in_view: PictureFrame,
}

impl GameMapRequest {
    /// The size of `view` is in points.
    pub fn new(
        source: SummarySource,
        level: Level,
        camera: Camera,
        view: &CameraView,
        pixels_per_point: f64,
    ) -> Self {
        let slant = camera.tilt_rad().sin().powi(2);
        let middle = (camera.focus() + view.up * (TILTED_AHEAD * slant * view.range)).normalize();
        let right = view.world_from_view.x_axis;
        let mut in_view = PictureFrame {
            middle,
            axes: [right, right.cross(middle)],
            half_size: DVec2::splat(TILTED_REACH * slant * view.range),
            points_per_radius: view.focal_length() / view.range,
            pixels_per_point: pixels_per_point.max(MIN_PIXELS_PER_POINT),
        };
        // What a view from straight above would show at its corner, or else the planet's limb.
        let from_above = CameraView::new(Camera { tilt: 0.0, ..camera }, view.size);
        let at_corner = PictureFrame { middle: camera.focus(), axes: [right, -view.up], ..in_view };
        let limb = DVec2::splat((2.0 - 2.0 / (1.0 + view.range)).sqrt());
        let corner = from_above
            .sphere_at(view.size, 1.0)
            .map_or(limb, |point| at_corner.project(point).abs());
        in_view.half_size = in_view.half_size.max(corner).min(DVec2::splat(MAX_HALF_SIZE));
        let is_clear = |level: &Level| {
            *level <= Level::DEFAULT
                || view.spacing(*level) >= MIN_HEX_PT[usize::from(*level >= Level::BASE)]
        };
        let level = (0..=level.get()).map(Level::clamped).rfind(is_clear).unwrap_or(level);
        Self { source, level, in_view }
    }

    /// The frame of the picture to draw, with `margin` times the view's width and height.
    fn frame(&self, margin: f64) -> PictureFrame {
        let half_size = (self.in_view.half_size * margin).min(DVec2::splat(MAX_HALF_SIZE));
        let area_pt = (2.0 * half_size * self.in_view.points_per_radius).element_product();
        let pixels_per_point = self.in_view.pixels_per_point.min((MAX_PIXELS / area_pt).sqrt());
        PictureFrame { half_size, pixels_per_point, ..self.in_view }
    }

    fn is_covered_by(&self, other: &Self, is_moving: bool) -> bool {
        let (own, drawn) = (self.in_view, other.frame(MARGIN));
        let zoom = own.points_per_radius * own.pixels_per_point
            / (other.in_view.points_per_radius * other.in_view.pixels_per_point);
        (&self.source, self.level) == (&other.source, other.level)
            && zoom.max(1.0 / zoom) < MAX_ZOOMS[usize::from(!is_moving)]
            && own.axes[0].dot(drawn.axes[0]) > MIN_TURN_COSINE
            && (drawn.project(own.middle).abs() + own.half_size)
                .cmple(drawn.half_size * 1.001)
                .all()
    }
}

/// The game map of one area.
pub(in crate::app) struct MappedGame {
    pub picture: Arc<GlobePicture>,
    pub level: Level,
    /// The names, unless the world has no people.
    pub features: Option<Arc<MapFeatures>>,
    /// The markers that the picture shows as places, each with the centre of its hex.
    pub pictured_markers: BTreeMap<MarkerId, DVec3>,
    countries: Countries,
    board: GameBoard,
    source: SummarySource,
}

impl MappedGame {
    /// `whole` is a board of the whole level that is still good. Returns `None` if it is cancelled.
    fn new(
        request: GameMapRequest,
        margin: f64,
        whole: Option<GameBoard>,
        progress: &Progress,
    ) -> Option<Self> {
        let (frame, GameMapRequest { source, level, .. }) = (request.frame(margin), request);
        let cells = frame.cells(level);
        let board =
            whole.or_else(|| source.survey(CellSet::listed(cells.iter().copied())?, progress))?;
        let (look, known) = (
            Look { style: Style::Paper, layer: Layer::Terrain },
            source.campaign.known().map(AsRef::as_ref),
        );
        let colouring = Colouring { look, people: None, known };
        let picture = Arc::new(GlobePicture::new(frame, &board, &cells, colouring, || {
            progress.is_cancelled()
        })?);
        let cap = Cap { middle: frame.middle, radius: frame.half_size.length().min(MAX_HALF_SIZE) };
        let people = source.people.as_ref();
        let features =
            people.map(|people| Arc::new(MapFeatures::of_game_map(people, cap, &board, &cells)));
        let markers = board.places().filter_map(|(cell, place)| {
            Some((
                source.campaign.markers[place.marker_index?].id,
                board.grid().cell_id(cell)?.point(),
            ))
        });
        let countries =
            Countries::new(&board, cells.into_iter().filter(|&cell| colouring.shows(cell)));
        let pictured_markers = markers.collect();
        Some(Self { picture, level, features, pictured_markers, countries, board, source })
    }
}

#[derive(Default)]
pub(in crate::app) struct GameMapper {
    task: Task<MappedGame, GameMapRequest>,
    /// What the view covered when it was last at rest.
    resting_view: Option<PictureFrame>,
}

impl GameMapper {
    /// The last map, which stays until the next is complete.
    pub fn shown(&self) -> Option<&MappedGame> {
        self.task.value()
    }

    /// The legend of that part of the last map which is in view.
    pub fn legend(&self) -> Option<Vec<LegendEntry>> {
        let (shown, view) = self.shown().zip(self.resting_view)?;
        Some(shown.countries.legend_within(view))
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_running()
    }

    /// Drops the map unless it may stand in for that of `campaign`.
    pub fn keep_secrets(&mut self, campaign: &CampaignView) {
        self.task.discard_if(|_, shown| !shown.source.may_stand_in_for(campaign));
    }

    /// Collects a finished map of `campaign`.
    pub fn poll(&mut self, campaign: &CampaignView) -> Result<(), TaskFailed> {
        self.task.poll()?;
        self.keep_secrets(campaign);
        Ok(())
    }

    /// Draws the area around the view, unless the last map still covers it.
    pub fn update(&mut self, schedule: Schedule<'_>, request: GameMapRequest, is_moving: bool) {
        if !is_moving || self.resting_view.is_none() {
            self.resting_view = Some(request.in_view);
        }
        // While the view moves, a map that is under way is better than none.
        let lets_finish = is_moving && self.is_busy();
        let running = self.task.last_key().filter(|_| self.is_busy());
        let drawn = running.or(self.task.finished().map(|(key, _)| key));
        if lets_finish || drawn.is_some_and(|drawn| request.is_covered_by(drawn, is_moving)) {
            return;
        }
        let margin = if matches!(schedule, Schedule::Blocking) { 1.03 } else { MARGIN };
        let (source, level) = (request.source.clone(), request.level);
        self.task.request(schedule, request, |previous| {
            let is_whole = |old: &&MappedGame| {
                old.source == source && old.level == level && old.board.grid().is_whole_planet()
            };
            let whole = previous.filter(is_whole).map(|old| old.board.clone());
            move |request, progress: &Progress| MappedGame::new(request, margin, whole, progress)
        });
    }
}
