//! The small picture of a sheet in an export dialog.

use egui::{ColorImage, Rect, Sense, TextureHandle, TextureOptions, Ui, vec2};

use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::{controls, theme};
use crate::export::ExportError;
use crate::export::job::{Format, Preview, Request};
use crate::io::progress::Progress;
use crate::people::Audience;

/// In points.
const HEIGHT: f32 = 196.0;
/// It is drawn this many times larger than it is shown, so that its fine lines blend.
const SHARPNESS: f32 = 1.5;

#[derive(Default)]
pub(super) struct ExportPreview {
    task: Task<Result<Preview, String>, (Format, Request)>,
    texture: Option<TextureHandle>,
    /// The audience that the preview was drawn for.
    audience: Audience,
}

impl ExportPreview {
    /// `work` is given the most pixels that the picture may have each way. Returns why the sheet cannot be made, if that is known.
    pub fn show<W>(
        &mut self,
        ui: &mut Ui,
        format: Format,
        request: &Request,
        audience: Audience,
        work: impl FnOnce(u32) -> W,
    ) -> Option<String>
    where
        W: FnOnce(&Progress) -> Result<Preview, ExportError> + Send + 'static,
    {
        // The game master's picture must not stay on screen while the players' is drawn.
        if self.audience != audience {
            *self = Self { audience, ..Self::default() };
        }
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let (key, most_px) =
            ((format, request.clone()), (room.width() * ui.pixels_per_point() * SHARPNESS) as u32);
        let is_fresh = self.task.update(Schedule::Background(ui.ctx()), key.clone(), |_| {
            let work = work(most_px);
            move |_, progress| match work(progress) {
                Err(ExportError::Cancelled) => None,
                outcome => Some(outcome.map_err(|error| error.to_string())),
            }
        });
        self.texture.take_if(|_| is_fresh);
        let is_current = self.task.value_for(&key).is_some();
        ui.painter().rect_filled(room, 4, theme::BACKING);
        match self.task.value() {
            Some(Ok(preview)) => {
                let texture = self.texture.get_or_insert_with(|| {
                    let size = preview.size_px.map(|side| side as usize);
                    let image =
                        ColorImage::from_rgba_premultiplied(size, preview.pixels.as_flattened());
                    ui.ctx().load_texture("preview", image, TextureOptions::LINEAR)
                });
                let size = texture.resolution_vec2()
                    * (room.shrink(4.0).size() / texture.resolution_vec2()).min_elem();
                let sheet = Rect::from_center_size(room.center(), size);
                let tint = egui::Color32::WHITE.gamma_multiply(if is_current { 1.0 } else { 0.45 });
                egui::Image::new(&*texture).tint(tint).paint_at(ui, sheet);
                for &share in &preview.cuts[0] {
                    ui.painter().vline(
                        egui::lerp(sheet.x_range(), share as f32),
                        sheet.y_range(),
                        (1.0, theme::FAILURE),
                    );
                }
                for &share in &preview.cuts[1] {
                    ui.painter().hline(
                        sheet.x_range(),
                        egui::lerp(sheet.y_range(), share as f32),
                        (1.0, theme::FAILURE),
                    );
                }
                if is_current {
                    ui.label(&preview.summary);
                    return None;
                }
            }
            Some(Err(error)) if is_current => return Some(error.clone()),
            _ => {}
        }
        controls::hint(
            ui,
            if self.task.has_failed() {
                "The preview could not be drawn."
            } else {
                "Drawing the preview…"
            },
        );
        None
    }
}
