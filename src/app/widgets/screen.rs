//! Drawing a flat map's shapes, symbols and names with egui.

use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureId, Vec2,
};
use glam::DVec2;
use rustc_hash::FxHashMap;

use super::flat_view::{FlatView, vector};
use super::name_pictures::NamePictures;
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::map::text::font::Face;
use crate::map::text::lettering::Lettering;
use crate::map::text::name_arc::NameArc;
use crate::value::colour::Rgba;

/// The sizes at which the symbols are rasterised. egui has no mipmaps, so the next larger size is used.
const SYMBOL_SIDES_PX: [u32; 7] = [24, 34, 48, 72, 110, 170, 224];
/// The largest text on a canvas. Every whole size of a text needs a texture of its own.
const MAX_TEXT_PT: f64 = 34.0;
/// Map lettering is enlarged by this factor on a canvas, since its serif face looks small on a screen.
const TEXT_ENLARGEMENT: f64 = 1.2;
/// The width of the halo around the letters in a name's picture.
const HALO_PT: f64 = 1.5;
const CURVED_NAME_SEGMENTS: u32 = 10;
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

pub(crate) fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(crate) fn position(place: DVec2) -> Pos2 {
    Pos2::new(place.x as f32, place.y as f32)
}

pub(crate) fn rect_of([middle, size]: [DVec2; 2]) -> Rect {
    Rect::from_center_size(position(middle), position(size).to_vec2())
}

/// The width and the height of a name without its halo, in points.
pub(crate) fn name_size(lettering: &Lettering, text: &str) -> DVec2 {
    vector(lettering.size_of(text).into()) - 2.0 * HALO_PT
}

/// A mesh that bends a picture from [`NamePictures`] along `arc`. A horizontal name is snapped to whole pixels.
pub(crate) fn name_mesh(
    arc: NameArc,
    (texture, size): (TextureId, Vec2),
    opacity: f32,
    pixels_per_point: f32,
) -> Mesh {
    let (mut arc, pixels) = (NameArc { size: vector(size), ..arc }, f64::from(pixels_per_point));
    if arc.is_level() {
        arc.middle = ((arc.middle - arc.size / 2.0) * pixels).round() / pixels + arc.size / 2.0;
    }
    let segments = if arc.turn_rad == 0.0 { 1 } else { CURVED_NAME_SEGMENTS };
    let (mut mesh, color) = (Mesh::with_texture(texture), Color32::WHITE.gamma_multiply(opacity));
    for k in 0..=segments {
        let u = k as f32 / segments as f32;
        mesh.vertices.extend([0.0, 1.0].map(|v| egui::epaint::Vertex {
            pos: position(arc.at((u - 0.5).into(), (v - 0.5).into())),
            uv: Pos2::new(u, v),
            color,
        }));
        if k > 0 {
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| 2 * k - 2 + corner));
        }
    }
    mesh
}

/// The textures of symbols and text, each made when it is first needed.
#[derive(Default)]
pub(crate) struct MapTextures {
    /// Keyed by the symbol and its side in pixels.
    symbols: FxHashMap<(Symbol, u32), TextureHandle>,
    pub names: NamePictures,
}

impl MapTextures {
    /// Draws one symbol in a square of the screen.
    pub fn paint(&mut self, painter: &Painter, symbol: Symbol, square: Rect) {
        let texture =
            self.texture(painter.ctx(), symbol, square.width() * painter.pixels_per_point());
        painter.image(texture, square, WHOLE_TEXTURE, Color32::WHITE);
    }

    fn texture(&mut self, ctx: &egui::Context, symbol: Symbol, side_px: f32) -> TextureId {
        let [.., largest] = SYMBOL_SIDES_PX;
        let side_px =
            SYMBOL_SIDES_PX.into_iter().find(|&side| side as f32 >= side_px).unwrap_or(largest);
        let draw = || {
            let image =
                ColorImage::from_rgba_premultiplied([side_px as usize; 2], &symbol.pixels(side_px));
            ctx.load_texture("symbol", image, egui::TextureOptions::LINEAR)
        };
        self.symbols.entry((symbol, side_px)).or_insert_with(draw).id()
    }
}

/// Collects shapes, and hands them to egui's painter when it is dropped.
pub(crate) struct ScreenCanvas<'a> {
    painter: &'a Painter,
    pub view: &'a FlatView,
    symbols: &'a mut MapTextures,
    shapes: Vec<Shape>,
    /// The unfinished mesh, which batches consecutive fills or symbols.
    mesh: Mesh,
}

impl<'a> ScreenCanvas<'a> {
    pub fn new(painter: &'a Painter, view: &'a FlatView, symbols: &'a mut MapTextures) -> Self {
        symbols.names.start_frame(painter.pixels_per_point(), true);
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

    fn add_triangle_fan(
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

    /// Draws `part` of a texture. `place` maps each corner of the unit square onto the map.
    pub fn image(
        &mut self,
        texture: TextureId,
        part: Rect,
        opacity: f32,
        place: impl Fn(DVec2) -> DVec2,
    ) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|corner| (place(corner), part.lerp_inside([corner.x as f32, corner.y as f32])));
        self.add_triangle_fan(texture, corners.into_iter(), Color32::WHITE.gamma_multiply(opacity));
    }

    pub fn faded_symbol(
        &mut self,
        symbol: Symbol,
        centre: DVec2,
        size: f64,
        turn_rad: f64,
        opacity: f32,
    ) {
        let side_px = (size * self.view.scale()) as f32 * self.pixels_per_point();
        let texture = self.symbols.texture(self.painter.ctx(), symbol, side_px);
        let turn = DVec2::from_angle(turn_rad) * size;
        self.image(texture, WHOLE_TEXTURE, opacity, |corner| centre + turn.rotate(corner - 0.5));
    }

    /// Draws a closed line. Its width is in points, whatever the zoom.
    pub fn outline(&mut self, points: &[DVec2], width: f32, ink: Rgba) {
        let points = points.iter().map(|&place| self.view.to_screen(place)).collect();
        self.add(Shape::closed_line(points, Stroke::new(width, colour(ink))));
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
        let vertices = points.iter().map(|&place| (place, egui::epaint::WHITE_UV));
        self.add_triangle_fan(TextureId::default(), vertices, colour(ink));
    }

    fn line(&mut self, points: &[DVec2], width: f64, ink: Rgba) {
        let stroke = Stroke::new((width * self.view.scale()).max(0.8) as f32, colour(ink));
        let points: Vec<Pos2> = points.iter().map(|&place| self.view.to_screen(place)).collect();
        match &points[..] {
            [] | [_] => {}
            [first, _, _, .., last] if first == last => {
                self.add(Shape::closed_line(points[1..].to_vec(), stroke));
            }
            _ => self.add(Shape::line(points, stroke)),
        }
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Rgba) {
        let radius = (radius * self.view.scale()) as f32;
        self.add(Shape::circle_filled(self.view.to_screen(centre), radius, colour(ink)));
    }

    fn symbol(&mut self, symbol: Symbol, centre: DVec2, size: f64, turn_rad: f64) {
        self.faded_symbol(symbol, centre, size, turn_rad, 1.0);
    }

    fn text(&mut self, text: &str, centre: DVec2, size: f64, ink: Rgba, halo: Option<Rgba>) {
        let size =
            (TEXT_ENLARGEMENT * size * self.view.scale()).round().clamp(1.0, MAX_TEXT_PT) as f32;
        let (middle, face) = (vector(self.view.to_screen(centre).to_vec2()), Face::Upright);
        let lettering = Lettering { face, size, spacing: 0.0, capitals: false, ink, halo: [0; 4] };
        let letters = name_size(&lettering, text);
        let plate = rect_of([middle, letters]).expand2(Vec2::new(0.2, 0.04) * size);
        if self.painter.clip_rect().intersects(plate)
            && let Some(picture) = self.symbols.names.get(self.painter.ctx(), text, &lettering)
        {
            if let Some(halo) = halo {
                self.add(Shape::rect_filled(plate, 0.25 * size, colour(halo)));
            }
            let arc = NameArc::level(middle, letters);
            self.add(Shape::mesh(name_mesh(arc, picture, 1.0, self.pixels_per_point())));
        }
    }

    fn finest(&self) -> f64 {
        1.0 / self.view.scale()
    }
}
