//! The Panzer map, rasterised to a texture in the background. The old texture moves with the view meanwhile.

use egui::{ColorImage, Context, Rect, TextureHandle, TextureOptions};
use glam::DVec2;

use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::backdrop::Backdrop;
use crate::app::widgets::flat_view::FlatView;
use crate::app::widgets::screen::{ScreenCanvas, WHOLE_TEXTURE};
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::RasterView;
use crate::map::sheet::MapPart;
use crate::map::theme::paper;
use crate::panzer::{Contours, PanzerMap};
use crate::value::colour::Rgba;

/// The map is drawn like a printed sheet, with this many screen points to a millimetre of paper.
const POINTS_PER_MM: f64 = 4.7;
/// The picture reaches this many points beyond the view, so that a pan has something to show.
const MARGIN_PT: f64 = 96.0;

#[derive(Clone, Copy, PartialEq)]
struct PictureRequest {
    revision: u64,
    contours: Contours,
    /// The minimum and maximum corners of the picture, in hex radii.
    area: [DVec2; 2],
    /// The length of a hex's radius on the paper.
    unit_mm: f64,
    px_per_mm: f64,
}

impl PictureRequest {
    fn viewport(self) -> RasterView {
        let size_px =
            ((self.area[1] - self.area[0]) * self.unit_mm * self.px_per_mm).round().max(DVec2::ONE);
        let (corner, px_per_mm) = (self.area[0] * self.unit_mm, self.px_per_mm);
        RasterView {
            corner,
            px_per_mm,
            size_px: size_px.as_uvec2().into(),
            background: paper::TABLE,
        }
    }
}

#[derive(Default)]
pub(super) struct MapPicture {
    raster: Task<Vec<Rgba>, PictureRequest>,
    /// The uploaded picture with the sight shading drawn over it, and the revision of that shading.
    texture: Option<(u64, TextureHandle)>,
}

impl MapPicture {
    pub fn update(
        &mut self,
        ctx: &Context,
        view: &FlatView,
        map: &PanzerMap,
        revision: u64,
        contours: Contours,
        is_blocking: bool,
    ) {
        let ([low, high], margin) = (view.area(), MARGIN_PT / view.scale());
        let longest_pt = (high - low + 2.0 * margin).max_element() * view.scale();
        let max_px = ctx.input(|input| input.max_texture_side) as f64;
        let px_per_mm =
            f64::from(ctx.pixels_per_point()).min((max_px - 1.0) / longest_pt) * POINTS_PER_MM;
        let request = PictureRequest {
            revision,
            contours,
            area: [low - margin, high + margin],
            unit_mm: view.scale() / POINTS_PER_MM,
            px_per_mm,
        };
        let is_fresh = self.raster.update(Schedule::blocking_if(is_blocking, ctx), request, |_| {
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

    /// Whether the finished picture fills the view.
    pub fn covers(&self, view: &FlatView) -> bool {
        let [low, high] = view.area();
        self.raster.finished().is_some_and(|(drawn, _)| {
            drawn.area[0].cmple(low).all() && drawn.area[1].cmpge(high).all()
        })
    }

    /// Paints the picture. `shade` draws the sight shading over an area, and runs only when the picture or
    /// `shading_revision` changes.
    pub fn draw(
        &mut self,
        painter: &egui::Painter,
        canvas: &mut ScreenCanvas<'_>,
        shading_revision: u64,
        shade: impl FnOnce(&mut Drawing, [DVec2; 2]),
    ) {
        let is_covering = self.covers(canvas.view);
        let Some((request, pixels)) = self.raster.finished() else { return };
        self.texture.take_if(|(drawn, _)| *drawn != shading_revision);
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let (viewport, mut drawing) = (request.viewport(), Drawing::new(1.0 / POINTS_PER_MM));
            drawing.scaled(DVec2::ZERO, request.unit_mm, |drawing| shade(drawing, request.area));
            let size = viewport.size_px.map(|side| side as usize);
            let image = ColorImage::from_rgba_premultiplied(
                size,
                viewport.over(pixels, &drawing).as_flattened(),
            );
            (shading_revision, painter.ctx().load_texture("map", image, TextureOptions::LINEAR))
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
