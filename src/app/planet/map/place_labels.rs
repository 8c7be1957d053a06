//! The people's marks and names on the globe. They get room by rank, and one that has none is left out.
//!
//! A name keeps the position that it first found beside its place, and is hidden while that is taken. Trying
//! another would make it jump as the view moves.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, vec2};
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::name_pictures::NamePictures;
use super::name_shapes::{boxes, draw_mark, name_mesh};
use super::overlay::Overlay;
use crate::app::widgets::flat_view::vector;
use crate::app::widgets::screen::Symbols;
use crate::app::widgets::theme;
use crate::map::features::{Label, MapFeatures};
use crate::map::labels::collider::LabelCollider;
use crate::map::text::lettering::Lettering;
use crate::map::text::name_arc::NameArc;
use crate::map::theme::look::Style;
use crate::map::theme::people::{Mark, NameKind};
use crate::people::{Familiarity, PlaceId, PlaceKind};

const MOST_MARKS: usize = 420;
/// On a map of a million square points.
const MOST_NAMES: f32 = 130.0;
const FADE_S: f64 = 0.2;
/// How long a mark takes to go most of the way to where a finer level has its place.
const GLIDE_S: f32 = 0.12;
/// In points: the room that is kept clear around a name, and between two names of one river.
const CLEARANCE: Vec2 = vec2(7.0, 3.0);
const RIVER_NAME_GAP: f32 = 300.0;
/// About how far a marker's name reaches from its symbol, in points.
const MARKER_NAME_REACH: f32 = 40.0;
/// The owner's own name shows on anything that is this long, in points.
const LEAST_NAMED: f32 = 16.0;
/// An area's name goes away when the area is longer than this many times the map's width.
const LONGEST_AREA: f32 = 1.7;
/// Ground that is seen more nearly edge on than this cosine has no names, except in a tilted view.
const LEAST_FACING: f64 = 0.42;
/// From its mark, in the order in which they are tried. The name of an area tries others, in its own widths and heights.
const SIDES: [Vec2; 8] = [
    vec2(1.0, -0.6),
    vec2(1.0, 0.6),
    vec2(-1.0, -0.6),
    vec2(-1.0, 0.6),
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
];
const AREA_SHIFTS: [Vec2; 9] = [
    vec2(0.0, 0.0),
    vec2(0.0, -0.7),
    vec2(0.0, 0.7),
    vec2(0.0, -1.4),
    vec2(0.0, 1.4),
    vec2(-0.25, -0.7),
    vec2(0.25, 0.7),
    vec2(0.25, -0.7),
    vec2(-0.25, 0.7),
];
const RIVER_SHIFTS: [Vec2; 2] = [vec2(0.0, -0.75), vec2(0.0, 0.75)];

/// What is kept of a label from one frame to the next.
#[derive(Clone, Copy)]
struct Placement {
    point: DVec3,
    /// Which of its positions its name has taken, and since when that has been shown.
    position: Option<usize>,
    since_s: Option<f64>,
}

/// A label that is in view and of a rank that shows.
struct Candidate<'a> {
    index: usize,
    label: &'a Label,
    at: Pos2,
    /// The symbol of a marker that stands on its mark. Its name then goes beside that symbol.
    covering: Option<Rect>,
    placement: Placement,
}

#[derive(Default)]
pub(super) struct PlaceLabels {
    features: Option<(Arc<MapFeatures>, Style)>,
    /// For each of those labels, once it has been needed: its lettering and the size of its name.
    letterings: Vec<Option<(Lettering, Vec2)>>,
    placements: FxHashMap<(PlaceId, u64), Placement>,
    pictures: NamePictures,
    symbols: Symbols,
    /// Where the owner's markers are drawn.
    marker_symbols: Vec<Rect>,
    /// The marks and names that were drawn last.
    shown: Vec<(PlaceId, Rect)>,
}

fn is_free(collider: &LabelCollider, rect: Rect) -> bool {
    collider.is_free(vector(rect.center().to_vec2()), vector(rect.size()))
}

fn take(collider: &mut LabelCollider, rect: Rect) {
    collider.take(vector(rect.center().to_vec2()), vector(rect.size()));
}

/// Over blank paper, the name of a river or an area would trace its course.
fn is_on_known_ground(overlay: &Overlay<'_>, rect: Rect) -> bool {
    let Some(known) = overlay.planet.source.blank_but_for() else { return true };
    [rect.left_center(), rect.center(), rect.right_center()].into_iter().all(|at| {
        let ground = overlay.planet.ground_at(&overlay.camera_view, vector(at - overlay.rect.min));
        ground.is_some_and(|point| known.at(point.normalize()) >= Familiarity::Seen)
    })
}

fn text(label: &Label) -> String {
    if label.in_water { format!("{} (in water)", label.name) } else { label.name.clone() }
}

impl Candidate<'_> {
    /// Its name's positions, in the order in which they are tried, or none if it should not show at this scale.
    fn positions(&self, overlay: &Overlay<'_>, size: Vec2) -> Vec<(usize, NameArc)> {
        let Label { kind, spine, .. } = *self.label;
        let level = |middle: Pos2| NameArc::level(vector(middle.to_vec2()), vector(size));
        let Some([from, to]) = spine else {
            let reach = Mark::of(kind).radius();
            let (middle, gap) = match self.covering {
                Some(symbol) => (symbol.center(), (symbol.size() + CLEARANCE) * 0.51),
                None => (self.at, Vec2::splat(reach * 0.9)),
            };
            let beside = |side: Vec2| level(middle + side * (size / 2.0 + gap));
            let mut sides: Vec<_> = SIDES.into_iter().map(beside).enumerate().collect();
            if !kind.is_point() {
                return vec![(0, level(self.at))];
            }
            if self.placement.position.is_none() {
                let step = overlay.camera_view.range * 0.02;
                let way = |road: &DVec3| {
                    Some(
                        (overlay.place((self.placement.point + *road * step).normalize())?
                            - self.at)
                            .normalized(),
                    )
                };
                let roads: Vec<Vec2> = self.label.roads.iter().filter_map(way).collect();
                let crosses = |arc: &NameArc, road: &Vec2| {
                    boxes(arc)[0].contains(self.at + *road * (reach + 14.0))
                };
                sides
                    .sort_by_key(|(_, arc)| roads.iter().filter(|road| crosses(arc, road)).count());
            }
            return sides;
        };
        let view = &overlay.camera_view;
        let on_screen = |point: DVec3| {
            view.project(point * overlay.planet.radius_at(view, self.placement.point))
        };
        let (Some(from), Some(to)) = (on_screen(from), on_screen(to)) else { return Vec::new() };
        let [from, to] = [from, to].map(|at| overlay.rect.min + vec2(at.x as f32, at.y as f32));
        let length = from.distance(to);
        let least = match kind {
            _ if self.label.id.is_own() => LEAST_NAMED,
            PlaceKind::River => 0.0,
            PlaceKind::Continent | PlaceKind::Ocean => 0.5 * size.x,
            PlaceKind::Island | PlaceKind::Lake | PlaceKind::Gulf if view.range < 1.0 => {
                0.45 * size.x
            }
            // From orbit a few great names are enough.
            _ => size.x * if view.range > 1.6 { 1.25 } else { 0.7 },
        };
        if !(least..LONGEST_AREA * overlay.rect.width()).contains(&length) {
            return Vec::new();
        }
        let is_small = length < 0.7 * size.x && !kind.is_line();
        let arc = if is_small {
            level(self.at)
        } else {
            NameArc::through([from, self.at, to].map(|at| vector(at.to_vec2())), vector(size))
        };
        let shifts: &[Vec2] = if kind.is_line() { &RIVER_SHIFTS } else { &AREA_SHIFTS };
        shifts.iter().map(|&shift| arc.shifted(vector(shift))).enumerate().collect()
    }
}

impl PlaceLabels {
    pub fn at(&self, position: Pos2) -> Option<PlaceId> {
        self.shown.iter().find(|(_, rect)| rect.expand(2.0).contains(position)).map(|&(id, _)| id)
    }

    pub fn set_marker_symbols(&mut self, symbols: &[Rect]) {
        symbols.clone_into(&mut self.marker_symbols);
    }

    #[cfg(test)]
    pub fn shown(&self) -> &[(PlaceId, Rect)] {
        &self.shown
    }

    fn candidates<'a>(
        &self,
        overlay: &Overlay<'_>,
        labels: &'a [Label],
        selected: Option<PlaceId>,
        glide: f64,
    ) -> Vec<Candidate<'a>> {
        let view = &overlay.camera_view;
        let (foot, per_point) = (view.eye.normalize(), 1.0 / view.focal_length());
        // Far ground is seen edge on, and has room for fewer names.
        let tilted_away =
            |along: f64| along.hypot(0.3 * view.range) * (along / view.range).max(1.0);
        let candidate = |(index, label): (usize, &'a Label)| {
            // From above, all of one rank come and go together.
            let away =
                if view.tilted { tilted_away(label.point.distance(foot)) } else { view.range };
            let is_facing =
                view.tilted || label.point.dot((view.eye - label.point).normalize()) > LEAST_FACING;
            if !is_facing
                || (away * per_point > label.farthest_scale
                    && (Some(label.id) != selected || !label.kind.is_point()))
            {
                return None;
            }
            let mut placement = self
                .placements
                .get(&(label.id, label.repeat))
                .copied()
                .unwrap_or(Placement { point: label.point, position: None, since_s: None });
            let gap = placement.point.distance(label.point) / (away * per_point);
            placement.point = if (0.3..60.0).contains(&gap) {
                placement.point.lerp(label.point, glide).normalize()
            } else {
                label.point
            };
            let at = overlay
                .place(placement.point)
                .filter(|&at| overlay.rect.shrink(Mark::of(label.kind).radius()).contains(at))?;
            let mark =
                Rect::from_center_size(at, Vec2::splat(2.0 * Mark::of(label.kind).radius() + 2.0));
            let covers = |symbol: &Rect| label.kind.is_point() && symbol.intersects(mark);
            let covering = self.marker_symbols.iter().copied().find(covers);
            Some(Candidate { index, label, at, covering, placement })
        };
        let mut candidates: Vec<Candidate<'a>> =
            labels.iter().enumerate().filter_map(candidate).collect();
        candidates.sort_by_key(|candidate| Some(candidate.label.id) != selected);
        candidates
    }

    /// `collider` has the room that is already taken.
    pub(super) fn draw(
        &mut self,
        overlay: &Overlay<'_>,
        features: Option<&Arc<MapFeatures>>,
        mut collider: LabelCollider,
        selected: Option<PlaceId>,
        is_still: bool,
    ) {
        self.shown.clear();
        let Some(features) = features else {
            *self = Self { symbols: std::mem::take(&mut self.symbols), ..Self::default() };
            return;
        };
        let (ctx, style) = (overlay.painter.ctx(), overlay.planet.source.lettering_style());
        if !self
            .features
            .as_ref()
            .is_some_and(|(old, old_style)| Arc::ptr_eq(old, features) && *old_style == style)
        {
            self.features = Some((Arc::clone(features), style));
            self.letterings = vec![None; features.labels.len()];
            // With new labels around it, a name that has no room may look for some again.
            self.placements.retain(|_, placement| placement.since_s.is_some());
        }
        self.pictures.start_frame(ctx.pixels_per_point(), is_still);
        let glide =
            if is_still { 1.0 } else { (ctx.input(|input| input.stable_dt) / GLIDE_S).min(1.0) };
        let mut candidates = self.candidates(overlay, &features.labels, selected, glide.into());

        // Only the greatest names may take the room of a town's mark.
        let is_great = |candidate: &Candidate<'_>| {
            use PlaceKind::*;
            matches!(candidate.label.kind, Continent | Ocean | Capital | Realm | City | Sea)
                || candidate.label.id.is_own()
                || Some(candidate.label.id) == selected
        };
        let greats = candidates.iter().take_while(|candidate| is_great(candidate)).count();
        let (mut names_left, mut marks_left) =
            ((MOST_NAMES * overlay.rect.area() / 1e6) as usize + 20, MOST_MARKS);
        let mut names = Vec::new();
        let (great, lesser) = candidates.split_at_mut(greats);
        for group in [great, lesser] {
            let marked: Vec<bool> = group
                .iter()
                .map(|candidate| {
                    self.mark(overlay, candidate, &mut collider, &mut marks_left, selected)
                })
                .collect();
            for (candidate, is_marked) in group.iter_mut().zip(marked) {
                let name = (is_marked && names_left > 0)
                    .then(|| self.name(overlay, candidate, style, &mut collider, is_still))
                    .flatten();
                names_left -= usize::from(name.is_some());
                candidate.placement.since_s =
                    candidate.placement.since_s.filter(|_| name.is_some());
                names.extend(name);
            }
        }
        overlay.painter.extend(names.into_iter().map(egui::Shape::mesh));
        if candidates.iter().any(|candidate| candidate.placement.point != candidate.label.point) {
            ctx.request_repaint();
        }
        self.placements = candidates
            .iter()
            .map(|own| ((own.label.id, own.label.repeat), own.placement))
            .collect();
    }

    /// Returns whether its name may follow.
    fn mark(
        &mut self,
        overlay: &Overlay<'_>,
        own: &Candidate<'_>,
        collider: &mut LabelCollider,
        left: &mut usize,
        selected: Option<PlaceId>,
    ) -> bool {
        let mark = Mark::of(own.label.kind);
        let rect = Rect::from_center_size(own.at, Vec2::splat(2.0 * mark.radius()));
        if !own.label.kind.is_point() || own.covering.is_some() {
            return true;
        }
        if *left == 0 || !is_free(collider, rect.expand(1.0)) {
            return false;
        }
        *left -= 1;
        collider.take(vector(own.at.to_vec2()), vector(rect.size()));
        if Some(own.label.id) == selected {
            overlay.painter.circle_stroke(own.at, mark.radius() + 3.0, (2.0, theme::ACCENT));
        }
        // Close up a town is its own sign.
        let has_houses =
            own.label.kind.is_site() && overlay.camera_view.spacing(crate::grid::Level::MAX) > 36.0;
        if !has_houses
            || own.label.kind == PlaceKind::Cave
            || own.label.in_water
            || overlay.camera_view.tilted
        {
            draw_mark(&overlay.painter, &mut self.symbols, mark, own.at);
        }
        self.shown.push((own.label.id, rect));
        true
    }

    fn name(
        &mut self,
        overlay: &Overlay<'_>,
        own: &mut Candidate<'_>,
        style: Style,
        collider: &mut LabelCollider,
        is_still: bool,
    ) -> Option<egui::Mesh> {
        let (label, ctx) = (own.label, overlay.painter.ctx());
        let is_repeated = |(id, rect): &(PlaceId, Rect)| {
            *id == label.id && rect.center().distance(own.at) < RIVER_NAME_GAP
        };
        if label.kind == PlaceKind::River && self.shown.iter().any(is_repeated) {
            return None;
        }
        let measured = || {
            let lettering = NameKind::of(label).lettering(style);
            (lettering, lettering.size_of(&text(label)).into())
        };
        let (lettering, size) = *self.letterings[own.index].get_or_insert_with(measured);
        // A name makes way for a marker beside it, and so may change its position.
        let is_near_marker = label.kind.is_point()
            && self
                .marker_symbols
                .iter()
                .any(|symbol| symbol.distance_to_pos(own.at) < size.x + MARKER_NAME_REACH);
        let has_room = |(position, arc): &(usize, NameArc)| {
            // The clearance is kept from others, and not from its own mark.
            let is_roomy = |rect: &Rect| {
                let wide = vector(rect.size() + CLEARANCE);
                collider.is_free_but_for(
                    vector(rect.center().to_vec2()),
                    wide,
                    vector(own.at.to_vec2()),
                )
            };
            (is_near_marker || own.placement.position.is_none_or(|kept| kept == *position))
                && boxes(arc).iter().all(|rect| {
                    overlay.rect.contains_rect(*rect)
                        && is_roomy(rect)
                        && (label.kind.is_point() || is_on_known_ground(overlay, *rect))
                })
        };
        let (position, arc) = own.positions(overlay, size).into_iter().find(has_room)?;
        own.placement.position = Some(position);
        for rect in boxes(&arc) {
            take(collider, rect);
            self.shown.push((label.id, rect));
        }
        let (texture, size) = self.pictures.get(ctx, &text(label), &lettering)?;
        let now_s = ctx.input(|input| input.time);
        let opacity = if is_still {
            1.0
        } else {
            ((now_s - *own.placement.since_s.get_or_insert(now_s)) / FADE_S).min(1.0)
        };
        if opacity < 1.0 {
            ctx.request_repaint();
        }
        Some(name_mesh(arc, texture, size, opacity as f32, ctx.pixels_per_point()))
    }
}
