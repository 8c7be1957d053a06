//! Flat shapes, drawn with egui.

use egui::{
    Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle,
    TextureId, Vec2,
};
use glam::DVec2;

use super::flat_view::View;
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol;
use crate::map::symbols::symbol::{ACROSS, Symbol};
use crate::value::colour::Rgba;

/// The sides at which the symbols are drawn, in pixels. egui has no mipmaps, so the nearest is used.
const SYMBOL_SIDES_PX: [u32; 7] = [24, 34, 48, 72, 110, 170, 224];
/// Larger text would crowd egui's glyph atlas.
const LARGEST_TEXT: f64 = 30.0;
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

pub(crate) fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Where a symbol is in its texture.
fn part_of(symbol: Symbol) -> Rect {
    let [column, row] = symbol.place().map(|v| v as f32);
    Rect::from_min_size(Pos2::new(column, row), Vec2::splat(1.0)) / ACROSS as f32
}

/// The symbols as textures, each size made when it is first needed.
#[derive(Default)]
pub(crate) struct Symbols([Option<TextureHandle>; SYMBOL_SIDES_PX.len()]);

impl Symbols {
    /// One symbol in a square of the screen.
    pub fn paint(&mut self, painter: &Painter, symbol: Symbol, square: Rect) {
        painter.image(
            self.texture(painter.ctx(), square.width() * painter.pixels_per_point()),
            square,
            part_of(symbol),
            Color32::WHITE,
        );
    }

    fn texture(&mut self, ctx: &egui::Context, side_px: f32) -> TextureId {
        let size = SYMBOL_SIDES_PX
            .iter()
            .position(|&side| side as f32 >= side_px)
            .unwrap_or(SYMBOL_SIDES_PX.len() - 1);
        let draw = || {
            let side_px = SYMBOL_SIDES_PX[size];
            let image = ColorImage::from_rgba_premultiplied(
                [(side_px * ACROSS) as usize; 2],
                &symbol::picture(side_px),
            );
            ctx.load_texture("symbols", image, egui::TextureOptions::LINEAR)
        };
        self.0[size].get_or_insert_with(draw).id()
    }
}

/// Collects shapes, and hands them to egui's painter when it is dropped.
pub(crate) struct ScreenCanvas<'a> {
    painter: &'a Painter,
    pub view: &'a View,
    symbols: &'a mut Symbols,
    shapes: Vec<Shape>,
    /// Fills or symbols that follow one another go into one mesh.
    mesh: Mesh,
}

impl<'a> ScreenCanvas<'a> {
    pub fn new(painter: &'a Painter, view: &'a View, symbols: &'a mut Symbols) -> Self {
        Self { painter, view, symbols, shapes: Vec::new(), mesh: Mesh::default() }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.painter.pixels_per_point()
    }

    fn end_mesh(&mut self) {
        if !self.mesh.is_empty() {
            self.shapes.push(Shape::mesh(std::mem::take(&mut self.mesh)));
        }
    }

    fn add(&mut self, shape: Shape) {
        self.end_mesh();
        self.shapes.push(shape);
    }

    fn fan(
        &mut self,
        texture: TextureId,
        vertices: impl Iterator<Item = (DVec2, Pos2)>,
        color: Color32,
    ) {
        if self.mesh.texture_id != texture {
            self.end_mesh();
            self.mesh.texture_id = texture;
        }
        let hub = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(vertices.map(|(place, uv)| egui::epaint::Vertex {
            pos: self.view.to_screen(place),
            uv,
            color,
        }));
        self.mesh
            .indices
            .extend((hub + 2..self.mesh.vertices.len() as u32).flat_map(|k| [hub, k - 1, k]));
    }

    /// A part of a texture. `place` says where each corner of the unit square goes.
    pub fn image(
        &mut self,
        texture: TextureId,
        part: Rect,
        opacity: f32,
        place: impl Fn(DVec2) -> DVec2,
    ) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|corner| (place(corner), part.lerp_inside([corner.x as f32, corner.y as f32])));
        self.fan(texture, corners.into_iter(), Color32::WHITE.gamma_multiply(opacity));
    }

    pub fn faded_symbol(
        &mut self,
        symbol: Symbol,
        centre: DVec2,
        size: f64,
        turn_rad: f64,
        opacity: f32,
    ) {
        let texture = self.symbols.texture(
            self.painter.ctx(),
            (size * self.view.scale()) as f32 * self.painter.pixels_per_point(),
        );

        let turn = DVec2::from_angle(turn_rad) * size;
        self.image(texture, part_of(symbol), opacity, |corner| centre + turn.rotate(corner - 0.5));
    }

    /// A quadrilateral with an ink at each corner.
    pub fn gradient(&mut self, corners: [(DVec2, Rgba); 4]) {
        self.fill(&corners.map(|(place, _)| place), [0; 4]);
        for (vertex, &(_, ink)) in self.mesh.vertices.iter_mut().rev().zip(corners.iter().rev()) {
            vertex.color = colour(ink);
        }
    }

    /// A closed line whose width is in points.
    pub fn outline(&mut self, points: &[DVec2], width: f32, ink: Rgba) {
        self.add(Shape::closed_line(
            points.iter().map(|&place| self.view.to_screen(place)).collect(),
            Stroke::new(width, colour(ink)),
        ));
    }
}

impl Drop for ScreenCanvas<'_> {
    fn drop(&mut self) {
        self.end_mesh();
        self.painter.extend(std::mem::take(&mut self.shapes));
    }
}

impl FlatCanvas for ScreenCanvas<'_> {
    fn fill(&mut self, points: &[DVec2], ink: Rgba) {
        self.fan(
            TextureId::default(),
            points.iter().map(|&place| (place, egui::epaint::WHITE_UV)),
            colour(ink),
        );
    }

    fn line(&mut self, points: &[DVec2], width: f64, ink: Rgba) {
        if points.len() > 1 {
            let stroke = Stroke::new((width * self.view.scale()).max(0.8) as f32, colour(ink));
            self.add(Shape::line(
                points.iter().map(|&place| self.view.to_screen(place)).collect(),
                stroke,
            ));
        }
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Rgba) {
        self.add(Shape::circle_filled(
            self.view.to_screen(centre),
            (radius * self.view.scale()) as f32,
            colour(ink),
        ));
    }

    fn symbol(&mut self, symbol: Symbol, centre: DVec2, size: f64, turn_rad: f64) {
        self.faded_symbol(symbol, centre, size, turn_rad, 1.0);
    }

    fn text(&mut self, text: &str, centre: DVec2, size: f64, ink: Rgba, halo: Option<Rgba>) {
        let size = (size * self.view.scale()).round().clamp(1.0, LARGEST_TEXT) as f32;
        let galley = self.painter.layout_no_wrap(
            crate::value::excerpt(text),
            FontId::proportional(size),
            Color32::PLACEHOLDER,
        );
        let place = Rect::from_center_size(self.view.to_screen(centre), galley.size());
        if let Some(halo) = halo {
            self.add(Shape::rect_filled(
                place.expand2(Vec2::new(size * 0.25, -size * 0.04)),
                size * 0.3,
                colour(halo),
            ));
        }
        self.add(Shape::galley(place.min, galley, colour(ink)));
    }

    fn finest(&self) -> f64 {
        1.0 / self.view.scale()
    }
}
