//! Lines and rings that egui draws on the planet's ground.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::{DVec2, DVec3};

use crate::grid::CellId;
use crate::render::{CameraView, PlanetScene};

/// In points.
#[derive(Clone, Copy)]
struct LineStyle {
    width: f32,
    edge_width: f32,
    edge_alpha: u8,
}

const USUAL: LineStyle = LineStyle { width: 1.6, edge_width: 3.8, edge_alpha: 190 };
const BOLD: LineStyle = LineStyle { width: 3.6, edge_width: 6.5, edge_alpha: 215 };

/// A cell narrower than this, in points, gets a ring so that it can be found.
const RING_BELOW: f32 = 9.0;

/// The planet as it is on screen. The camera view is in points.
pub(super) struct Overlay<'a> {
    pub painter: Painter,
    pub rect: Rect,
    pub camera_view: CameraView,
    pub planet: &'a PlanetScene,
}

impl Overlay<'_> {
    fn on_screen(&self, position: DVec2) -> Pos2 {
        self.rect.min + egui::vec2(position.x as f32, position.y as f32)
    }

    /// Where a point of the unit sphere appears, unless it is over the horizon.
    pub fn place(&self, point: DVec3) -> Option<Pos2> {
        self.planet.place(&self.camera_view, point).map(|position| self.on_screen(position))
    }

    /// The stretches of a line that are in view.
    fn runs(places: &[Option<Pos2>]) -> Vec<Vec<Pos2>> {
        places
            .split(Option::is_none)
            .filter(|run| run.len() > 1)
            .map(|run| run.iter().flatten().copied().collect())
            .collect()
    }

    /// With a dark edge, so that it shows on any ground.
    fn stroke(&self, runs: &[Vec<Pos2>], style: LineStyle, colour: Color32) {
        let edge = Stroke::new(style.edge_width, Color32::from_black_alpha(style.edge_alpha));
        for stroke in [edge, Stroke::new(style.width, colour)] {
            self.painter.extend(runs.iter().map(|run| Shape::line(run.clone(), stroke)));
        }
    }

    /// A line through points of the unit sphere. One too small to find gets a ring.
    pub fn line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        self.edged_line(points, USUAL, colour);
    }

    /// One that stands out from the roads that it follows.
    pub fn bold_line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        self.edged_line(points, BOLD, colour);
    }

    fn edged_line(
        &self,
        points: impl IntoIterator<Item = DVec3>,
        style: LineStyle,
        colour: Color32,
    ) {
        let runs =
            Self::runs(&points.into_iter().map(|point| self.place(point)).collect::<Vec<_>>());
        self.stroke(&runs, style, colour);
        self.ring(&runs, colour);
    }

    /// One that stays in the background.
    pub fn thin_line(&self, points: impl IntoIterator<Item = DVec3>, colour: Color32) {
        let places: Vec<_> = points.into_iter().map(|point| self.place(point)).collect();
        let line = |run: Vec<Pos2>| Shape::line(run, Stroke::new(1.4, colour.gamma_multiply(0.85)));
        self.painter.extend(Self::runs(&places).into_iter().map(line));
    }

    fn border(&self, cell: CellId) -> Vec<Vec<Pos2>> {
        let camera_view = &self.camera_view;
        let outline = self.planet.outline(camera_view, cell);
        // A flat top is seen whole or not at all.
        let top_faces = self
            .planet
            .solid
            .as_ref()
            .map(|_| cell.point().dot(camera_view.eye - outline[0]) > 0.0);
        let place = |point| {
            let visible = top_faces.unwrap_or_else(|| camera_view.faces(point));
            if visible { camera_view.project(point).map(|at| self.on_screen(at)) } else { None }
        };
        Self::runs(&outline.into_iter().map(place).collect::<Vec<_>>())
    }

    pub fn outline(&self, cell: CellId, colour: Color32) {
        let border = self.border(cell);
        self.stroke(&border, USUAL, colour);
        self.ring(&border, colour);
    }

    /// A wash of colour over a cell that is wholly in view.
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
        if bounds.is_finite() && bounds.size().max_elem() < RING_BELOW {
            self.painter.circle_stroke(bounds.center(), RING_BELOW, Stroke::new(1.6, colour));
        }
    }
}
