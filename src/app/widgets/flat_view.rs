//! Which part of the sheet is on screen. The place under the pointer stays under it.

use egui::{Pos2, Rect, Vec2};
use glam::DVec2;

/// In points to a hex's radius. At the closest, one Bresenham pixel is some fifteen points.
const FARTHEST: f64 = 0.15;
const CLOSEST: f64 = 1400.0;
const EASE_S: f64 = 0.08;
const COAST_S: f64 = 0.16;
/// The space left around a whole map, in points.
const MARGIN: f32 = 12.0;

pub(crate) fn vector(offset: Vec2) -> DVec2 {
    DVec2::new(offset.x.into(), offset.y.into())
}

pub(crate) struct View {
    rect: Rect,
    /// The place on the sheet that is in the middle.
    centre: DVec2,
    /// Points to the sheet's unit: a hex's radius, or a square's side.
    scale: f64,
    /// The whole map is shown, and stays so as the window changes, until the user moves.
    whole: bool,
    zoom_left: f64,
    zoom_anchor: Pos2,
    velocity: Vec2,
}

impl Default for View {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            centre: DVec2::ZERO,
            scale: 1.0,
            whole: true,
            zoom_left: 0.0,
            zoom_anchor: Pos2::ZERO,
            velocity: Vec2::ZERO,
        }
    }
}

impl View {
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn look_at(&mut self, centre: DVec2, scale: f64) {
        *self = Self { centre, scale, whole: false, rect: self.rect, ..Self::default() };
    }

    pub fn set_rect(&mut self, rect: Rect) {
        self.rect = rect;
    }

    pub fn show_whole(&mut self) {
        *self = Self::default();
    }

    pub fn to_screen(&self, place: DVec2) -> Pos2 {
        let offset = (place - self.centre) * self.scale;
        self.rect.center() + Vec2::new(offset.x as f32, offset.y as f32)
    }

    pub fn to_sheet(&self, position: Pos2) -> DVec2 {
        self.centre + vector(position - self.rect.center()) / self.scale
    }

    /// The least and the greatest place in view.
    pub fn area(&self) -> [DVec2; 2] {
        [self.rect.min, self.rect.max].map(|corner| self.to_sheet(corner))
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= vector(by) / self.scale;
        self.whole = false;
        self.velocity = Vec2::ZERO;
    }

    pub fn throw(&mut self, velocity: Vec2) {
        self.velocity = velocity * (2500.0 / velocity.length()).min(1.0);
    }

    /// By a natural logarithm; positive is closer.
    pub fn zoom(&mut self, by: f64, anchor: Pos2) {
        if by != 0.0 {
            self.whole = false;
            self.zoom_left += by;
            self.zoom_anchor = anchor;
        }
    }

    /// Pans as little as brings a place well into view.
    pub fn reveal(&mut self, place: DVec2) {
        let position = self.to_screen(place);
        let inner =
            self.rect.shrink((self.scale as f32).min(self.rect.size().min_elem() / 3.0).max(0.0));
        if !inner.contains(position) {
            self.pan(inner.clamp(position) - position);
        }
    }

    /// Moves on by a frame, keeping some of `extent` in view. Returns whether it is still moving.
    pub fn advance(&mut self, rect: Rect, [low, high]: [DVec2; 2], dt_s: f64) -> bool {
        self.rect = rect;
        if self.whole {
            self.centre = low.midpoint(high);
            self.scale = (vector(rect.shrink(MARGIN).size()) / (high - low))
                .min_element()
                .clamp(FARTHEST, 90.0);
        }
        let step = if self.zoom_left.abs() < 1e-3 {
            self.zoom_left
        } else {
            self.zoom_left * (1.0 - (-dt_s / EASE_S).exp())
        };
        if step != 0.0 {
            let held = self.to_sheet(self.zoom_anchor);
            self.zoom_left -= step;
            self.scale = (self.scale * step.exp()).clamp(FARTHEST, CLOSEST);
            self.centre += held - self.to_sheet(self.zoom_anchor);
        }
        self.velocity *=
            if self.velocity.length() < 8.0 { 0.0 } else { (-dt_s / COAST_S).exp() as f32 };
        let slack = vector(rect.size()).abs() * 0.45 / self.scale;
        self.centre = (self.centre - vector(self.velocity) * dt_s / self.scale)
            .clamp(low - slack, high + slack);
        self.zoom_left != 0.0 || self.velocity != Vec2::ZERO
    }
}
