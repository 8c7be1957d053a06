//! Markers on the globe. The more important are placed first, and each shows at about its own level's zoom.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2};
use glam::{DVec2, DVec3};

use super::name_pictures::NamePictures;
use super::name_shapes::name_mesh;
use super::overlay::Overlay;
use crate::app::widgets::flat_view::vector;
use crate::app::widgets::screen::Symbols;
use crate::app::widgets::theme;
use crate::campaign::{Marker, MarkerId, MarkerKind};
use crate::map::labels::collider::LabelCollider;
use crate::map::symbols::markers;
use crate::map::text::name_arc::NameArc;
use crate::map::theme::people::NameKind;

const SYMBOL_SIZE: f32 = 26.0;
/// About, in points.
const NAME_LENGTH: f64 = 80.0;
const MOST_SHOWN: usize = 60;
/// A marker shows once its cell is this wide in points, or a quarter of that for a city.
const LEAST_CELL: f64 = 1.0;
/// The name of a sea or a range goes away when its cell is wider than this.
const LARGEST_NAMED_CELL: f64 = 500.0;

#[derive(Default)]
pub(in crate::app) struct MarkerLabels {
    markers: Arc<Vec<Marker>>,
    /// Each marker's index and centre, in the order in which they are placed.
    order: Vec<(usize, DVec3)>,
    symbols: Symbols,
    pictures: NamePictures,
    /// What was drawn last.
    shown: Vec<(usize, Rect)>,
    /// Where the markers' symbols were drawn, without their names.
    symbol_rects: Vec<Rect>,
}

impl MarkerLabels {
    pub fn at(&self, position: Pos2) -> Option<&Marker> {
        self.shown.iter().find(|(_, rect)| rect.contains(position)).map(|&(k, _)| &self.markers[k])
    }

    pub fn symbol_rects(&self) -> &[Rect] {
        &self.symbol_rects
    }

    fn set_markers(&mut self, markers: &Arc<Vec<Marker>>) {
        if !Arc::ptr_eq(&self.markers, markers) {
            // Typing a name must not work out every centre again.
            let mut points: Vec<DVec3> = vec![DVec3::ZERO; markers.len()];
            let unmoved = |&&(k, _): &&(usize, DVec3)| {
                markers.get(k).is_some_and(|marker| {
                    (marker.cell, marker.spot) == (self.markers[k].cell, self.markers[k].spot)
                })
            };
            for &(k, point) in self.order.iter().filter(unmoved) {
                points[k] = point;
            }
            self.order = points
                .into_iter()
                .enumerate()
                .map(|(k, point)| {
                    (k, if point == DVec3::ZERO { markers[k].point() } else { point })
                })
                .collect();
            self.order.sort_by_key(|&(k, _)| (markers[k].cell.level(), markers[k].kind));
            self.markers = Arc::clone(markers);
        }
    }

    /// Returns the room that they take.
    pub(super) fn draw(
        &mut self,
        overlay: &Overlay<'_>,
        markers: &Arc<Vec<Marker>>,
        selected: Option<MarkerId>,
    ) -> LabelCollider {
        self.set_markers(markers);
        self.shown.clear();
        self.symbol_rects.clear();
        let selected = selected.and_then(|id| markers.iter().position(|marker| marker.id == id));
        let Overlay { camera_view, painter, .. } = overlay;
        let bounds = [overlay.rect.min, overlay.rect.max].map(|corner| vector(corner.to_vec2()));
        let mut collider = LabelCollider::new(NAME_LENGTH);
        let mut placed = Vec::new();
        let first = self.order.iter().find(|&&(k, _)| Some(k) == selected);
        for &(k, point) in
            first.into_iter().chain(self.order.iter().filter(|&&(k, _)| Some(k) != selected))
        {
            let marker = &markers[k];
            let cell = marker.cell.level().spacing_rad()
                * (camera_view.focal_length()
                    / point.distance(camera_view.eye.normalize()).hypot(camera_view.range));
            let fitting = match marker.kind {
                MarkerKind::Name => (2.0 * LEAST_CELL..LARGEST_NAMED_CELL).contains(&cell),
                MarkerKind::City => cell > LEAST_CELL / 4.0,
                _ => cell > LEAST_CELL,
            };
            if placed.len() == MOST_SHOWN {
                break;
            }
            if !(fitting || selected == Some(k)) {
                continue;
            }
            let Some(place) = overlay.place(point).filter(|&place| overlay.rect.contains(place))
            else {
                continue;
            };
            let anchor = vector(place.to_vec2());
            let symbol = markers::symbol(marker.kind);
            if !collider.is_free(anchor, DVec2::splat(f64::from(SYMBOL_SIZE) * 0.4)) {
                continue;
            }
            placed.push((k, anchor, symbol));
            if let Some(symbol) = symbol {
                let rect = Rect::from_center_size(place, Vec2::splat(SYMBOL_SIZE));
                collider.take(anchor, vector(rect.size()));
                self.symbols.paint(painter, symbol, rect);
                self.shown.push((k, rect));
                self.symbol_rects.push(rect);
            }
            if selected == Some(k) {
                painter.circle_stroke(place, SYMBOL_SIZE * 0.6, (2.0, theme::ACCENT));
            }
        }
        // Names are placed after all the symbols, in the space that is left.
        self.pictures.start_frame(painter.pixels_per_point(), true);
        for (k, anchor, symbol) in placed {
            let marker = &markers[k];
            let lettering =
                NameKind::of_marker(marker).lettering(overlay.planet.source.lettering_style());
            let text = if symbol.is_some() { &marker.name } else { marker.title() };
            let gap = if symbol.is_some() { SYMBOL_SIZE.into() } else { 0.0 };
            let size = Vec2::from(lettering.size_of(text));
            if !text.trim().is_empty()
                && let Some(middle) = collider.place_label(anchor, gap, vector(size), bounds)
                && let Some((texture, size)) = self.pictures.get(painter.ctx(), text, &lettering)
            {
                let arc = NameArc::level(middle, vector(size));
                painter.add(name_mesh(arc, texture, size, 1.0, painter.pixels_per_point()));
                self.shown.push((
                    k,
                    Rect::from_center_size(Pos2::new(middle.x as f32, middle.y as f32), size),
                ));
            }
        }
        collider
    }
}
