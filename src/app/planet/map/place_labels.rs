//! The marks and names of places on the globe: the label placer, with stability from one frame to the next.
//!
//! A name keeps the position that it first took, and is hidden while that position is occupied. Trying
//! another would make it jump as the view moves.

use std::sync::Arc;

use egui::{Mesh, Pos2, Rect};
use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::overlay::Overlay;
use crate::app::widgets::flat_view::{FlatView, vector};
use crate::app::widgets::name_pictures::NamePictures;
use crate::app::widgets::screen::{
    MapTextures, ScreenCanvas, name_mesh, name_size, position, rect_of,
};
use crate::app::widgets::theme;
use crate::grid::Level;
use crate::map::canvas::FlatCanvas;
use crate::map::features::{MapFeatures, MapLabel};
use crate::map::labels::placer::{LabelAnchor, LabelPlacer};
use crate::map::labels::positions::{self, MIN_NAMED_LENGTH_PT, NamePosition};
use crate::map::symbols::place_mark::PlaceMark;
use crate::map::text::lettering::Lettering;
use crate::map::theme::look::Style;
use crate::map::theme::people::NameKind;
use crate::people::{Familiarity, PlaceId, PlaceKind};
use crate::render::MIN_PIECE_CELL_PT;

const MAX_MARKS: usize = 420;
/// The budget of names for each million square points of map.
const MAX_NAME_DENSITY: f32 = 130.0;
/// How long a new name takes to fade in.
const FADE_S: f64 = 0.2;
/// The time constant with which a mark glides to its position on a finer level.
const GLIDE_S: f32 = 0.12;
/// A mark glides over distances in this range. Otherwise it jumps.
const GLIDE_RANGE_PT: std::ops::Range<f64> = 0.3..60.0;
/// The length of each road from a place that its name tries to avoid.
const ROAD_STUB_PT: f64 = 30.0;
/// An area's name is hidden when the area is longer than this many widths of the map.
const MAX_AREA_MAP_WIDTHS: f64 = 1.7;
/// In a view from above, ground has no names where the cosine of its angle to the eye is less than this.
const MIN_FACING_COSINE: f64 = 0.42;
/// On the solid, whose pieces crowd its limb, ground has no names where the cosine of its angle to the eye is less than
/// this: in a view from above, and in a tilted one.
const MIN_SOLID_FACING_COSINES: [f64; 2] = [0.5, 0.2];
/// A town's houses replace its mark once the finest cells are this wide.
const HOUSES_FROM_CELL_PT: f64 = 36.0;

/// The radius of a place's pieces on the board game, in cell spacings, and the most room that they take from names.
const PIECES_RADIUS_CELLS: f64 = 0.34;
const MAX_PIECES_RADIUS_PT: f64 = 80.0;

/// What is kept of a label from one frame to the next.
#[derive(Clone, Copy)]
struct LabelState {
    /// Where the label is drawn on the unit sphere. This lags behind the true point during a glide.
    point: DVec3,
    /// The index of the position that the name has taken.
    position: Option<usize>,
    shown_since_s: Option<f64>,
}

/// A label that is in view and whose rank shows at this zoom.
struct VisibleLabel<'a> {
    index: usize,
    label: &'a MapLabel,
    at: DVec2,
    /// The symbol that the name goes beside. Areas, lines and places that found no room have none.
    anchor: Option<LabelAnchor>,
    state: LabelState,
}

/// The inputs of one frame.
pub(super) struct LabelFrame<'a> {
    pub overlay: &'a Overlay<'a>,
    pub selected: Option<PlaceId>,
    /// The symbols and names of the owner's markers.
    pub marker_rects: Vec<Rect>,
    /// The level of the game map, if the globe has one. Its picture has the places, so only their names are drawn.
    pub game_level: Option<Level>,
    /// Whether this is a single picture, in which nothing fades, glides or waits for a later frame.
    pub is_still: bool,
}

#[derive(Default)]
pub(super) struct PlaceLabels {
    features: Option<(Arc<MapFeatures>, Style)>,
    /// The lettering and the size of each name in `features`, measured when first needed.
    letterings: Vec<Option<(Lettering, DVec2)>>,
    /// Keyed by a label's `id` and `repeat`.
    states: FxHashMap<(PlaceId, u64), LabelState>,
    pictures: NamePictures,
    symbols: MapTextures,
    /// The marks and names of the last frame.
    pub shown: Vec<(PlaceId, Rect)>,
}

/// Whether the party has seen the ground under `rect`. Over blank paper, a river's name would trace its course.
fn is_on_known_ground(overlay: &Overlay<'_>, rect: Rect) -> bool {
    let Some(known) = overlay.planet.source.known_if_blank() else { return true };
    [rect.left_center(), rect.center(), rect.right_center()].into_iter().all(|at| {
        let ground = overlay.planet.ground_at(&overlay.camera_view, vector(at - overlay.rect.min));
        ground.is_some_and(|point| known.at(point.normalize()) >= Familiarity::Seen)
    })
}

fn name_text(label: &MapLabel) -> String {
    if label.in_water { format!("{} (in water)", label.name) } else { label.name.clone() }
}

impl VisibleLabel<'_> {
    /// The positions that a name of `size` may take, or `None` if it should not show at this zoom.
    fn positions(&self, overlay: &Overlay<'_>, size: DVec2) -> Option<Vec<NamePosition>> {
        let (MapLabel { kind, id, spine, .. }, view) = (self.label, &overlay.camera_view);
        if let Some(LabelAnchor { middle, radius, .. }) = self.anchor {
            return Some(positions::beside(middle, radius, size, 1.0));
        }
        let Some(ends) = spine else { return Some(positions::around(self.at, size)) };
        let radius = overlay.planet.radius_at(view, self.state.point);
        let [from, to] = ends.map(|end| view.project(end * radius));
        let [from, to] = [from?, to?].map(|end| end + vector(overlay.rect.min.to_vec2()));
        let min_length = match kind {
            _ if id.is_owner_made() => MIN_NAMED_LENGTH_PT,
            PlaceKind::River => 0.0,
            PlaceKind::Continent | PlaceKind::Ocean => 0.5 * size.x,
            PlaceKind::Island | PlaceKind::Lake | PlaceKind::Gulf if view.range < 1.0 => {
                0.45 * size.x
            }
            // From orbit, only the largest areas are named.
            _ => size.x * if view.range > 1.6 { 1.25 } else { 0.7 },
        };
        let max_length = MAX_AREA_MAP_WIDTHS * f64::from(overlay.rect.width());
        let on_spine = if kind.is_line() { positions::along } else { positions::across };
        let suits_zoom = (min_length..max_length).contains(&from.distance(to));
        suits_zoom.then(|| on_spine([from, self.at, to], size))
    }

    /// Makes names avoid the first stretch of each road that leaves the place.
    fn avoid_roads(&self, overlay: &Overlay<'_>, placer: &mut LabelPlacer) {
        for &road in &self.label.roads {
            let ahead = self.state.point + road * 0.02 * overlay.camera_view.range;
            if let Some(ahead) = overlay.place(ahead.normalize()) {
                let direction = (vector(ahead.to_vec2()) - self.at).normalize_or_zero();
                placer.avoid_line(&[self.at, self.at + direction * ROAD_STUB_PT], 1.0);
            }
        }
    }

    fn shows_mark(&self, overlay: &Overlay<'_>) -> bool {
        let (label, view) = (self.label, &overlay.camera_view);
        if let Some(solid) = &overlay.planet.solid {
            return solid.spacing_in(view) < MIN_PIECE_CELL_PT;
        }
        let has_houses = label.kind.is_site() && label.kind != PlaceKind::Cave && !label.in_water;
        !has_houses || view.tilted || view.spacing(Level::MAX) <= HOUSES_FROM_CELL_PT
    }
}

impl PlaceLabels {
    pub fn at(&self, position: Pos2) -> Option<PlaceId> {
        self.shown.iter().find(|(_, rect)| rect.expand(2.0).contains(position)).map(|&(id, _)| id)
    }

    /// The labels that may show in this frame: the selected one first, and the rest by rank.
    fn visible<'a>(&self, frame: &LabelFrame<'_>, labels: &'a [MapLabel]) -> Vec<VisibleLabel<'a>> {
        let (overlay, view) = (frame.overlay, &frame.overlay.camera_view);
        let dt_s = overlay.painter.ctx().input(|input| input.stable_dt);
        let glide = if frame.is_still { 1.0 } else { (dt_s / GLIDE_S).min(1.0) };
        let (nadir, focal_length) = (view.eye.normalize(), view.focal_length());
        // In a tilted view, far ground is foreshortened and counts as farther still.
        let tilted_distance =
            |along: f64| along.hypot(0.3 * view.range) * (along / view.range).max(1.0);
        let visible = |(index, label): (usize, &'a MapLabel)| {
            // From above, all labels of one rank appear and disappear together.
            let distance =
                if view.tilted { tilted_distance(label.point.distance(nadir)) } else { view.range };
            let rad_per_pt = distance / focal_length;
            let is_selected = Some(label.id) == frame.selected && label.kind.is_point();
            let facing = label.point.dot((view.eye - label.point).normalize());
            let is_facing = match overlay.planet.solid {
                Some(_) => facing > MIN_SOLID_FACING_COSINES[usize::from(view.tilted)],
                None => view.tilted || facing > MIN_FACING_COSINE,
            };
            (is_facing && (is_selected || rad_per_pt <= label.farthest_scale)).then_some(())?;
            let new = LabelState { point: label.point, position: None, shown_since_s: None };
            let mut state = self.states.get(&(label.id, label.repeat)).copied().unwrap_or(new);
            let lag_pt = state.point.distance(label.point) / rad_per_pt;
            state.point = match GLIDE_RANGE_PT.contains(&lag_pt) {
                true => state.point.lerp(label.point, glide.into()).normalize(),
                false => label.point,
            };
            let inner = overlay.rect.shrink(PlaceMark::of(label.kind).radius() as f32);
            let at = overlay.place(state.point).filter(|&at| inner.contains(at))?;
            Some(VisibleLabel { index, label, at: vector(at.to_vec2()), anchor: None, state })
        };
        let mut labels: Vec<_> = labels.iter().enumerate().filter_map(visible).collect();
        labels.sort_by_key(|visible| Some(visible.label.id) != frame.selected);
        labels
    }

    /// Places and draws the labels of `features` in the room that `placer` has left.
    pub fn draw(
        &mut self,
        frame: &LabelFrame<'_>,
        features: Option<&Arc<MapFeatures>>,
        placer: &mut LabelPlacer,
    ) {
        self.shown.clear();
        let Some(features) = features else {
            *self = Self { symbols: std::mem::take(&mut self.symbols), ..Self::default() };
            return;
        };
        let overlay = frame.overlay;
        let (ctx, style) = (overlay.painter.ctx(), overlay.planet.source.lettering_style());
        let old = self.features.replace((Arc::clone(features), style));
        if !old.is_some_and(|(old, old_style)| Arc::ptr_eq(&old, features) && old_style == style) {
            self.letterings = vec![None; features.labels.len()];
            // Among new labels, a hidden name may look for room again.
            self.states.retain(|_, state| state.shown_since_s.is_some());
        }
        self.pictures.start_frame(ctx.pixels_per_point(), frame.is_still);
        let mut labels = self.visible(frame, &features.labels);

        // Only the names of the major labels get room before the marks of towns.
        let is_major = |VisibleLabel { label, .. }: &&VisibleLabel<'_>| {
            use PlaceKind::*;
            matches!(label.kind, Continent | Ocean | Capital | Realm | City | Sea)
                || label.id.is_owner_made()
                || Some(label.id) == frame.selected
        };
        let major_count = labels.iter().take_while(is_major).count();
        let max_names = (MAX_NAME_DENSITY * overlay.rect.area() / 1e6) as usize + 20;
        let (mut names, mut marks_left) = (Vec::new(), MAX_MARKS);
        for group in <[_; 2]>::from(labels.split_at_mut(major_count)) {
            self.draw_marks(frame, group, placer, &mut marks_left);
            for visible in group {
                let is_placed = visible.anchor.is_some() || !visible.label.kind.is_point();
                let name = (is_placed && names.len() < max_names)
                    .then(|| self.place_name(frame, visible, placer));
                match name.flatten() {
                    Some(mesh) => names.push(egui::Shape::mesh(mesh)),
                    None => visible.state.shown_since_s = None,
                }
            }
        }
        overlay.painter.extend(names);
        if labels.iter().any(|visible| visible.state.point != visible.label.point) {
            ctx.request_repaint();
        }
        let entry = |shown: &VisibleLabel<'_>| ((shown.label.id, shown.label.repeat), shown.state);
        self.states = labels.iter().map(entry).collect();
    }

    /// Places and draws the marks of the point features, and sets their anchors.
    fn draw_marks(
        &mut self,
        frame: &LabelFrame<'_>,
        labels: &mut [VisibleLabel<'_>],
        placer: &mut LabelPlacer,
        marks_left: &mut usize,
    ) {
        // The default view leaves screen positions as they are.
        let (painter, view) = (&frame.overlay.painter, FlatView::default());
        let mut canvas = ScreenCanvas::new(painter, &view, &mut self.symbols);
        for visible in labels.iter_mut().filter(|visible| visible.label.kind.is_point()) {
            if *marks_left == 0 {
                break;
            }
            let (id, at) = (visible.label.id, visible.at);
            let mark = PlaceMark::of(visible.label.kind);
            // On the board game a name keeps clear of its place's pieces.
            let view = &frame.overlay.camera_view;
            let cell_pt =
                frame.overlay.planet.solid.as_ref().map_or(0.0, |solid| solid.spacing_in(view));
            let radius = match frame.game_level {
                Some(level) => frame.overlay.picture_radius_pt(level),
                None => {
                    mark.radius().max((PIECES_RADIUS_CELLS * cell_pt).min(MAX_PIECES_RADIUS_PT))
                }
            };
            visible.anchor = placer.place_symbol(at, radius);
            let Some(anchor) = visible.anchor.filter(|anchor| !anchor.is_marker) else { continue };
            *marks_left -= 1;
            if Some(id) == frame.selected {
                painter.circle_stroke(position(at), radius as f32 + 2.5, (2.0, theme::ACCENT));
            }
            if frame.game_level.is_none() && visible.shows_mark(frame.overlay) {
                canvas.place_mark(mark, at, 1.0);
            }
            self.shown.push((id, rect_of([at, anchor.size()])));
        }
    }

    /// Places a name and returns its mesh, or `None` if it has no room or its texture is not made yet.
    fn place_name(
        &mut self,
        frame: &LabelFrame<'_>,
        visible: &mut VisibleLabel<'_>,
        placer: &mut LabelPlacer,
    ) -> Option<Mesh> {
        let (overlay, label, ctx) = (frame.overlay, visible.label, frame.overlay.painter.ctx());
        if label.kind == PlaceKind::River && placer.is_named_near(label.id, visible.at) {
            return None;
        }
        let (lettering, size) = *self.letterings[visible.index].get_or_insert_with(|| {
            let lettering = NameKind::of(label).lettering(overlay.planet.source.lettering_style());
            (lettering, name_size(&lettering, &name_text(label)))
        });
        let is_allowed = |rect: [DVec2; 2]| {
            overlay.rect.contains_rect(rect_of(rect))
                && (label.kind.is_point() || is_on_known_ground(overlay, rect_of(rect)))
        };
        let positions = visible.positions(overlay, size)?;
        let kept = visible.state.position;
        let arc = match placer.place_name(kept.and_then(|k| positions.get(k).copied()), is_allowed)
        {
            Some((_, arc)) => arc,
            None => {
                // A name changes its position only to make way for a marker.
                let is_displaced = |k: usize| {
                    let old = rect_of([positions[k].0.middle, size]).expand(4.0);
                    frame.marker_rects.iter().any(|marker| marker.intersects(old))
                };
                // The solid's labels are never replaced as the view moves, so there a hidden name looks for room at once.
                let may_move =
                    overlay.planet.solid.is_some() && visible.state.shown_since_s.is_none();
                kept.is_none_or(|k| may_move || k >= positions.len() || is_displaced(k))
                    .then_some(())?;
                visible.avoid_roads(overlay, placer);
                let (index, arc) = placer.place_name(positions, is_allowed)?;
                visible.state.position = Some(index);
                arc
            }
        };
        if label.kind == PlaceKind::River {
            placer.record_name(label.id, arc.middle);
        }
        self.shown.extend(arc.boxes().into_iter().map(|rect| (label.id, rect_of(rect))));
        let picture = self.pictures.get(ctx, &name_text(label), &lettering)?;
        let now_s = ctx.input(|input| input.time);
        let opacity = match frame.is_still {
            true => 1.0,
            false => {
                ((now_s - *visible.state.shown_since_s.get_or_insert(now_s)) / FADE_S).min(1.0)
            }
        };
        if opacity < 1.0 {
            ctx.request_repaint();
        }
        Some(name_mesh(arc, picture, opacity as f32, ctx.pixels_per_point()))
    }
}
