//! Finds the roads, borders, buildings and names around the view, in the background.

use std::sync::Arc;

use super::summaries::SummarySource;
use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::grid::{CellId, CellSet, Level};
use crate::io::progress::Progress;
use crate::map::features::{MapArea, MapFeatures};
use crate::map::theme::look::Style;
use crate::people::Gazetteer;
use crate::people::geometry::Cap;
use crate::render::{Camera, CameraView, RoadsAndBuildings};

/// The radius of the mapped area, as a multiple of the radius of the visible area.
const MARGIN: f64 = 1.28;
/// The most that the margin adds to the visible area's radius, in planet radii.
const MAX_MARGIN_RADII: f64 = 0.25;
/// A mapped area is reused while the visible area stays within this fraction of its radius.
const USABLE_FRACTION: f64 = 0.92;
/// How far ahead of the focus the visible area is centred in a horizontal view, in camera ranges.
const TILTED_AHEAD: f64 = 0.9;
/// How much larger the visible area's radius is in a horizontal view, in camera ranges.
const TILTED_WIDER: f64 = 1.05;
/// A result more than this many levels too coarse is not shown, since its roads would lie far off course.
const MAX_LEVELS_BEHIND: u8 = 2;
/// A game map's places are added to an area that reaches at most this many of its hexes from the middle.
const MAX_PLAYED_RINGS: f64 = 120.0;

#[derive(Clone, PartialEq)]
pub(in crate::app) struct MapRequest {
    people: Gazetteer,
    style: Style,
    in_view: Cap,
    area: MapArea,
    /// The summaries whose places are shown too, and their level.
    played: Option<(SummarySource, Level)>,
}

impl MapRequest {
    /// Estimates the visible area, and chooses the area and level to map. The size of `view` is in points.
    pub fn new(people: Gazetteer, style: Style, camera: Camera, view: &CameraView) -> Self {
        // Lengths are in planet radii. `slant` goes from 0, looking straight down, to 1 at the horizon.
        let (radii_per_pt, slant) =
            (view.range / view.focal_length(), camera.tilt_rad().sin().powi(2));
        let flat_radius =
            radii_per_pt * view.size.length() / 2.0 + TILTED_WIDER * slant * view.range;
        // The ground curves away, so more is seen than on a plane (the 0.7 term), up to 90% of the chord to the
        // horizon. That limit never cuts a flat radius of up to 0.3.
        let horizon = (2.0 - 2.0 / (1.0 + view.range)).sqrt() * 0.9;
        let radius =
            (flat_radius * (1.0 + 0.7 * flat_radius)).min(horizon.max(flat_radius.min(0.3)));
        let in_view = Cap {
            middle: (camera.focus() + view.up * (TILTED_AHEAD * slant * view.range)).normalize(),
            radius,
        };
        let area = MapArea::new(
            Cap { radius: (MARGIN * radius).min(radius + MAX_MARGIN_RADII), ..in_view },
            radii_per_pt,
        );
        Self { people, style, in_view, area, played: None }
    }

    /// Adds the places that a game map of `level` shows, unless the area has too many of its hexes.
    pub fn with_places_of(self, source: SummarySource, level: Level) -> Self {
        let is_near = self.area.cap.radius <= MAX_PLAYED_RINGS * level.spacing_rad();
        Self { played: is_near.then_some((source, level)), ..self }
    }

    fn is_covered_by(&self, other: &Self) -> bool {
        let reach = self.in_view.middle.distance(other.area.cap.middle) + self.in_view.radius;
        (&self.people, self.style, self.area.level, &self.played)
            == (&other.people, other.style, other.area.level, &other.played)
            && reach < USABLE_FRACTION * other.area.cap.radius
    }
}

pub(in crate::app) struct MappedArea {
    pub features: Arc<MapFeatures>,
    pub roads_and_buildings: Arc<RoadsAndBuildings>,
}

impl MappedArea {
    /// Returns `None` if it is cancelled.
    fn new(request: &MapRequest, progress: &Progress) -> Option<Self> {
        let mut features = MapFeatures::new(&request.people, request.area);
        if let Some((source, level)) = &request.played {
            let Cap { middle, radius } = request.area.cap;
            // A ring's sides are nearer to its middle than its corners are.
            let rings = (1.2 * radius / level.spacing_rad()).ceil() as u32;
            let board = source
                .survey(CellSet::rings(CellId::holding(middle, *level), rings).ok()?, progress)?;
            features.add_places_of(&board, &request.people);
        }
        Some(Self {
            roads_and_buildings: Arc::new(RoadsAndBuildings::new(&features, request.style)),
            features: Arc::new(features),
        })
    }
}

#[derive(Default)]
pub(in crate::app) struct Mapper {
    task: Task<MappedArea, MapRequest>,
}

impl Mapper {
    /// The last mapped area, which stays until the next is complete.
    pub fn shown(&self) -> Option<&MappedArea> {
        self.task.value()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_running()
    }

    /// Maps the area around the view, unless the last area still covers it. `None` clears the map.
    pub fn update(
        &mut self,
        schedule: Schedule<'_>,
        request: Option<MapRequest>,
    ) -> Result<(), TaskFailed> {
        self.task.poll()?;
        self.task.discard_if(|shown, _| {
            request.as_ref().is_none_or(|request| {
                !shown.people.may_stand_in_for(&request.people)
                    || shown.area.level.get() + MAX_LEVELS_BEHIND < request.area.level.get()
            })
        });
        if let Some(request) = request
            && !self.task.last_key().is_some_and(|last| request.is_covered_by(last))
        {
            self.task.request(schedule, request, |_| {
                |request, progress| MappedArea::new(&request, progress)
            });
        }
        Ok(())
    }
}
