//! Lines and rings that egui draws on the planet's ground.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::{DVec2, DVec3};

use crate::grid::{CellId, Level};
use crate::render::{CameraView, PlanetScene};

/// A line with a dark casing, which shows on any ground. Widths are in points.
#[derive(Clone, Copy)]
struct CasedStroke {
    width: f32,
    casing_width: f32,
    casing_alpha: u8,
}

const USUAL: CasedStroke = CasedStroke { width: 1.6, casing_width: 3.8, casing_alpha: 190 };
const BOLD: CasedStroke = CasedStroke { width: 3.6, casing_width: 6.5, casing_alpha: 215 };

/// A cell or a line that is smaller than this gets a ring of this radius, so that it can be found.
const RING_RADIUS_PT: f32 = 9.0;
/// The smallest hexes that are tinted along a route or a line of sight.
pub(super) const MIN_TINTED_HEX_PT: f64 = 9.0;

/// A painter over the planet, with the view that the planet is drawn in. `camera_view` is in points.
pub(super) struct Overlay<'a> {
    pub painter: Painter,
    pub rect: Rect,
    pub camera_view: CameraView,
    pub planet: &'a PlanetScene,
}

impl Overlay<'_> {
    pub fn on_screen(&self, position: DVec2) -> Pos2 {
        self.rect.min + egui::vec2(position.x as f32, position.y as f32)
    }

    /// Where a point of the unit sphere appears, unless it is over the horizon.
    pub fn place(&self, point: DVec3) -> Option<Pos2> {
        self.planet.place(&self.camera_view, point).map(|position| self.on_screen(position))
    }

    /// Splits a line into its visible runs. A hidden point is `None`.
    fn runs(places: impl Iterator<Item = Option<Pos2>>) -> Vec<Vec<Pos2>> {
        let places: Vec<_> = places.collect();
        let runs = places.split(Option::is_none).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().flatten().copied().collect()).collect()
    }

    fn stroke(&self, runs: &[Vec<Pos2>], style: CasedStroke, colour: Color32) {
        let casing = Stroke::new(style.casing_width, Color32::from_black_alpha(style.casing_alpha));
        for stroke in [casing, Stroke::new(style.width, colour)] {
            self.painter.extend(runs.iter().map(|run| Shape::line(run.clone(), stroke)));
        }
    }

    /// Draws a line through points of the unit sphere, with a ring around it if it is very small.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        self.cased_line(points, USUAL, colour);
    }

    /// Draws a wide line, which stands out from the roads that it follows.
    pub fn bold_line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        self.cased_line(points, BOLD, colour);
    }

    fn cased_line(
        &self,
        points: impl IntoIterator<Item = DVec3>,
        style: CasedStroke,
        colour: Color32,
    ) {
        let runs = Self::runs(points.into_iter().map(|point| self.place(point)));
        self.stroke(&runs, style, colour);
        self.ring(&runs, colour);
    }

    /// Draws a faint line with no casing.
    pub fn thin_line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        let runs = Self::runs(points.into_iter().map(|point| self.place(point)));
        let line = |run: Vec<Pos2>| Shape::line(run, Stroke::new(1.4, colour.gamma_multiply(0.85)));
        self.painter.extend(runs.into_iter().map(line));
    }

    fn border(&self, cell: CellId) -> Vec<Vec<Pos2>> {
        let camera_view = &self.camera_view;
        let outline = self.planet.outline(camera_view, cell);
        // The flat top of a solid's cell is visible either whole or not at all.
        let solid = self.planet.solid.as_ref();
        let is_top_visible = solid
            .zip(outline.first())
            .map(|(solid, &corner)| solid.centre_of(cell).dot(camera_view.eye - corner) > 0.0);
        let place = |point| {
            let visible = is_top_visible.unwrap_or_else(|| camera_view.faces(point));
            if visible { camera_view.project(point).map(|at| self.on_screen(at)) } else { None }
        };
        Self::runs(outline.into_iter().map(place))
    }

    pub fn outline(&self, cell: CellId, colour: Color32) {
        let border = self.border(cell);
        self.stroke(&border, USUAL, colour);
        self.ring(&border, colour);
    }

    /// Tints a cell, if all of it is in view.
    pub fn tint(&self, cell: CellId, colour: Color32) {
        for border in self.border(cell).into_iter().filter(|run| run.first() == run.last()) {
            self.painter.add(Shape::convex_polygon(
                border[1..].iter().rev().copied().collect(),
                colour.gamma_multiply(0.35),
                Stroke::new(1.0, colour),
            ));
        }
    }

    pub fn ring_if_small(&self, cell: CellId, colour: Color32) {
        self.ring(&self.border(cell), colour);
    }

    fn ring(&self, runs: &[Vec<Pos2>], colour: Color32) {
        let bounds = Rect::from_points(&runs.concat());
        if bounds.is_finite() && bounds.size().max_elem() < RING_RADIUS_PT {
            self.painter.circle_stroke(bounds.center(), RING_RADIUS_PT, Stroke::new(1.6, colour));
        }
    }

    /// The radius of a place's picture on the game map of a level.
    pub fn picture_radius_pt(&self, level: Level) -> f64 {
        const PICTURE_RADIUS_HEXES: f64 = 0.25;
        (PICTURE_RADIUS_HEXES * self.camera_view.spacing(level)).max(5.0)
    }
}
