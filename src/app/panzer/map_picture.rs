//! The drawn map, kept in a texture. It is drawn anew in the background, and until then the old picture moves with the view.

use egui::{ColorImage, Context, Rect, TextureHandle, TextureOptions};
use glam::DVec2;

use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::backdrop::Backdrop;
use crate::app::widgets::flat_view::View;
use crate::app::widgets::screen::{ScreenCanvas, WHOLE_TEXTURE};
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::Viewport;
use crate::map::sheet::MapPart;
use crate::map::theme::paper;
use crate::panzer::{Contours, Map};
use crate::value::colour::Rgba;

/// The map is drawn as a sheet would be whose millimetres were this many points long.
const POINTS_PER_MM: f64 = 4.7;
/// The picture reaches this many points beyond the view, so that a pan has something to show.
const MARGIN: f64 = 96.0;

#[derive(Clone, Copy, PartialEq)]
struct Request {
    revision: u64,
    contours: Contours,
    /// In the map's unit.
    area: [DVec2; 2],
    /// The length of that unit.
    unit_mm: f64,
    px_per_mm: f64,
}

impl Request {
    fn viewport(self) -> Viewport {
        let size_px =
            ((self.area[1] - self.area[0]) * self.unit_mm * self.px_per_mm).round().max(DVec2::ONE);
        let (corner, px_per_mm) = (self.area[0] * self.unit_mm, self.px_per_mm);
        Viewport { corner, px_per_mm, size_px: size_px.as_uvec2().into(), background: paper::TABLE }
    }
}

#[derive(Default)]
pub(super) struct MapPicture {
    ground: Task<Vec<Rgba>, Request>,
    /// That under a veil, with the number that stood for the veil.
    texture: Option<(u64, TextureHandle)>,
}

impl MapPicture {
    pub fn update(
        &mut self,
        ctx: &Context,
        view: &View,
        map: &Map,
        revision: u64,
        contours: Contours,
        is_blocking: bool,
    ) {
        let ([low, high], margin) = (view.area(), MARGIN / view.scale());
        let longest = (high - low + 2.0 * margin).max_element() * view.scale();
        let most_px = ctx.input(|input| input.max_texture_side) as f64;
        let px_per_mm =
            f64::from(ctx.pixels_per_point()).min((most_px - 1.0) / longest) * POINTS_PER_MM;
        let request = Request {
            revision,
            contours,
            area: [low - margin, high + margin],
            unit_mm: view.scale() / POINTS_PER_MM,
            px_per_mm,
        };
        let is_fresh = self.ground.update(Schedule::blocking_if(is_blocking, ctx), request, |_| {
            let map = map.clone();
            move |request, _| {
                let part = MapPart {
                    map: &map,
                    area: request.area,
                    origin: DVec2::ZERO,
                    scale: request.unit_mm,
                    contours,
                    is_preview: false,
                };
                let mut drawing = part.blank_drawing();
                part.draw(&mut drawing);
                Some(request.viewport().pixels(&drawing))
            }
        });
        self.texture.take_if(|_| is_fresh);
    }

    /// Whether it fills the view.
    pub fn covers(&self, view: &View) -> bool {
        let [low, high] = view.area();
        self.ground
            .finished()
            .is_some_and(|(own, _)| own.area[0].cmple(low).all() && own.area[1].cmpge(high).all())
    }

    /// `veil` draws over an area of the map, and is asked again only when `veil_number` changes.
    pub fn draw(
        &mut self,
        painter: &egui::Painter,
        canvas: &mut ScreenCanvas<'_>,
        veil_number: u64,
        veil: impl FnOnce(&mut Drawing, [DVec2; 2]),
    ) {
        let is_covering = self.covers(canvas.view);
        let Some((request, ground)) = self.ground.finished() else { return };
        self.texture.take_if(|(drawn, _)| *drawn != veil_number);
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let (viewport, mut drawing) = (request.viewport(), Drawing::new(1.0 / POINTS_PER_MM));
            drawing.scaled(DVec2::ZERO, request.unit_mm, |drawing| veil(drawing, request.area));
            let size = viewport.size_px.map(|side| side as usize);
            let image = ColorImage::from_rgba_premultiplied(
                size,
                viewport.over(ground, &drawing).as_flattened(),
            );
            (veil_number, painter.ctx().load_texture("map", image, TextureOptions::LINEAR))
        });
        let [low, high] = request.area;
        if is_covering {
            let rect = Rect::from_min_max(canvas.view.to_screen(low), canvas.view.to_screen(high));
            Backdrop { texture: texture.id(), rect }.paint(painter);
        } else {
            canvas.image(texture.id(), WHOLE_TEXTURE, 1.0, |corner| low + (high - low) * corner);
        }
    }
}
