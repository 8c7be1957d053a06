//! The 2D camera of the Panzer map and the arena: pan, eased zoom about the pointer, and inertia.
//!
//! The "sheet" here is the map's plane, not a printed page. Its unit is a hex's radius or a square's side.

use egui::{Pos2, Rect, Vec2};
use glam::DVec2;

/// The smallest scale, in points per sheet unit.
const MIN_SCALE: f64 = 0.15;
/// The largest scale, in points per sheet unit. One Bresenham pixel is then about fifteen points wide.
const MAX_SCALE: f64 = 1400.0;
/// Time constant of the zoom's easing.
const EASE_S: f64 = 0.08;
/// Time constant with which a thrown map slows down.
const COAST_S: f64 = 0.16;
const FIT_MARGIN_PT: f32 = 12.0;
/// The largest scale at which a whole map is fitted to the window, in points per sheet unit.
const MAX_FIT_SCALE: f64 = 90.0;
const MAX_THROW_PT_PER_S: f32 = 2500.0;
const MIN_COAST_PT_PER_S: f32 = 8.0;

pub(crate) fn vector(offset: Vec2) -> DVec2 {
    DVec2::new(offset.x.into(), offset.y.into())
}

pub(crate) struct FlatView {
    rect: Rect,
    /// The point of the sheet in the middle of the view.
    centre: DVec2,
    /// Points per sheet unit.
    scale: f64,
    /// Whether the view fits the whole map as the window is resized. Panning or zooming ends that.
    fits_whole_map: bool,
    pending_log_zoom: f64,
    zoom_anchor: Pos2,
    velocity: Vec2,
}

impl Default for FlatView {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            centre: DVec2::ZERO,
            scale: 1.0,
            fits_whole_map: true,
            pending_log_zoom: 0.0,
            zoom_anchor: Pos2::ZERO,
            velocity: Vec2::ZERO,
        }
    }
}

impl FlatView {
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn look_at(&mut self, centre: DVec2, scale: f64) {
        *self = Self { centre, scale, fits_whole_map: false, rect: self.rect, ..Self::default() };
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

    /// The minimum and maximum corners of the visible part of the sheet.
    pub fn area(&self) -> [DVec2; 2] {
        [self.rect.min, self.rect.max].map(|corner| self.to_sheet(corner))
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= vector(by) / self.scale;
        self.fits_whole_map = false;
        self.velocity = Vec2::ZERO;
    }

    pub fn throw(&mut self, velocity: Vec2) {
        self.velocity = velocity * (MAX_THROW_PT_PER_S / velocity.length()).min(1.0);
    }

    /// Zooms about `anchor`. `by` is the natural logarithm of the factor; positive is closer.
    pub fn zoom(&mut self, by: f64, anchor: Pos2) {
        if by != 0.0 {
            self.fits_whole_map = false;
            self.pending_log_zoom += by;
            self.zoom_anchor = anchor;
        }
    }

    /// Pans just enough to bring `place` into view, with a margin.
    pub fn reveal(&mut self, place: DVec2) {
        let position = self.to_screen(place);
        let inner =
            self.rect.shrink((self.scale as f32).min(self.rect.size().min_elem() / 3.0).max(0.0));
        if !inner.contains(position) {
            self.pan(inner.clamp(position) - position);
        }
    }

    /// Advances zoom and inertia by `dt_s`, and keeps part of the map's extent `[low, high]` in view. Returns
    /// whether the view is still moving.
    pub fn advance(&mut self, rect: Rect, [low, high]: [DVec2; 2], dt_s: f64) -> bool {
        self.rect = rect;
        if self.fits_whole_map {
            self.centre = low.midpoint(high);
            self.scale = (vector(rect.shrink(FIT_MARGIN_PT).size()) / (high - low))
                .min_element()
                .clamp(MIN_SCALE, MAX_FIT_SCALE);
        }
        let step = if self.pending_log_zoom.abs() < 1e-3 {
            self.pending_log_zoom
        } else {
            self.pending_log_zoom * (1.0 - (-dt_s / EASE_S).exp())
        };
        if step != 0.0 {
            let held = self.to_sheet(self.zoom_anchor);
            self.pending_log_zoom -= step;
            self.scale = (self.scale * step.exp()).clamp(MIN_SCALE, MAX_SCALE);
            self.centre += held - self.to_sheet(self.zoom_anchor);
        }
        self.velocity *= if self.velocity.length() < MIN_COAST_PT_PER_S {
            0.0
        } else {
            (-dt_s / COAST_S).exp() as f32
        };
        // The view's centre may stray past the map's edge by 45% of the view, so some of the map always shows.
        let slack = vector(rect.size()).abs() * 0.45 / self.scale;
        self.centre = (self.centre - vector(self.velocity) * dt_s / self.scale)
            .clamp(low - slack, high + slack);
        self.pending_log_zoom != 0.0 || self.velocity != Vec2::ZERO
    }
}
