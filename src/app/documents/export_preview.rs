//! The picture of a sheet that an export dialog shows in one of the window's right corners.

use egui::{Align2, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::theme;
use crate::export::ExportError;
use crate::export::job::{ExportRequest, Format, PreviewPicture};
use crate::io::progress::Progress;
use crate::people::Audience;

/// The longer side of the picture, as a fraction of the window's height.
const SIZE_FRACTION: f32 = 0.4;
/// The width of the picture of a region, as a fraction of the window's, which keeps it clear of the region's frame.
const REGION_WIDTH_FRACTION: f32 = 0.175;
/// The distance of the picture from the window's corner, which clears the top bar and the status line.
const INSET_PT: Vec2 = vec2(10.0, 42.0);
/// A handle counts as covered within this distance of the picture.
const HANDLE_CLEARANCE_PT: f32 = 10.0;
/// The preview is rendered this many times larger than it is shown, so that fine lines are smoothed.
const SUPERSAMPLING: f32 = 1.5;

/// What a preview shows: the format, the options, and the revision of the document.
type PreviewKey = (Format, ExportRequest, u64);

#[derive(Default)]
pub(super) struct ExportPreview {
    task: Task<Result<PreviewPicture, String>, PreviewKey>,
    texture: Option<TextureHandle>,
    drawn_for: Audience,
    is_at_top: bool,
}

impl ExportPreview {
    /// Shows the preview, and redraws it in the background when its key changes. It keeps off `handles` if it
    /// can. `work` gets the picture's maximum side in pixels. Returns a line on the sheet, or why it cannot be made.
    pub fn show<W>(
        &mut self,
        ui: &mut Ui,
        key: PreviewKey,
        audience: Audience,
        handles: &[Pos2],
        work: impl FnOnce(u32) -> W,
    ) -> Result<String, String>
    where
        W: FnOnce(&Progress) -> Result<PreviewPicture, ExportError> + Send + 'static,
    {
        // The game master's picture must not stay on screen while the players' is drawn.
        if self.drawn_for != audience {
            *self = Self { drawn_for: audience, ..Self::default() };
        }
        let window = ui.ctx().content_rect();
        let side_pt = (SIZE_FRACTION * window.height()).round();
        let beside_frame_pt = key.1.region.map(|_| REGION_WIDTH_FRACTION * window.width());
        let room_pt = vec2(beside_frame_pt.unwrap_or(side_pt).min(side_pt), side_pt);
        let max_px = (side_pt * ui.pixels_per_point() * SUPERSAMPLING) as u32;
        let is_fresh = self.task.update(Schedule::Background(ui.ctx()), key.clone(), |_| {
            let work = work(max_px);
            move |_, progress| match work(progress) {
                Err(ExportError::Cancelled) => None,
                outcome => Some(outcome.map_err(|error| error.to_string())),
            }
        });
        self.texture.take_if(|_| is_fresh);
        let is_current = self.task.value_for(&key).is_some();
        match self.task.value() {
            Some(Ok(preview)) => {
                let texture = self.texture.get_or_insert_with(|| {
                    let size = preview.size_px.map(|side| side as usize);
                    let image =
                        ColorImage::from_rgba_premultiplied(size, preview.pixels.as_flattened());
                    ui.ctx().load_texture("preview", image, TextureOptions::LINEAR)
                });
                let size = texture.resolution_vec2();
                let size = size * (room_pt / size).min_elem();
                let sheet = corner_clear_of(handles, window, size, &mut self.is_at_top);
                let painter = ui.ctx().layer_painter(egui::LayerId::new(
                    egui::Order::Tooltip,
                    egui::Id::unique("preview"),
                ));
                let tint = egui::Color32::WHITE.gamma_multiply(if is_current { 1.0 } else { 0.45 });
                painter.rect_filled(sheet.expand(3.0), 3, theme::BACKING);
                painter.image(
                    texture.id(),
                    sheet,
                    Rect::from_min_size(Pos2::ZERO, Vec2::ONE),
                    tint,
                );
                let page_edge = (1.0, theme::FAILURE);
                for &fraction in &preview.cuts[0] {
                    let x = egui::lerp(sheet.x_range(), fraction as f32);
                    painter.vline(x, sheet.y_range(), page_edge);
                }
                for &fraction in &preview.cuts[1] {
                    let y = egui::lerp(sheet.y_range(), fraction as f32);
                    painter.hline(sheet.x_range(), y, page_edge);
                }
                if is_current {
                    return Ok(preview.summary.clone());
                }
            }
            Some(Err(error)) if is_current => return Err(error.clone()),
            _ => {}
        }
        let has_failed = self.task.has_failed();
        Ok(if has_failed { "The preview could not be drawn." } else { "Drawing the preview…" }
            .into())
    }
}

/// The place for a picture of this size. It changes corners only if it covers a handle and the other corner would not.
fn corner_clear_of(handles: &[Pos2], window: Rect, size: Vec2, is_at_top: &mut bool) -> Rect {
    let corner = |is_top: bool| {
        let align = if is_top { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM };
        align.align_size_within_rect(size, window.shrink2(INSET_PT))
    };
    let covers = |is_top: bool| {
        handles.iter().any(|&handle| corner(is_top).expand(HANDLE_CLEARANCE_PT).contains(handle))
    };
    *is_at_top ^= covers(*is_at_top) && !covers(!*is_at_top);
    corner(*is_at_top)
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn the_preview_moves_only_to_uncover_a_handle() {
        let (window, size) =
            (Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 800.0)), vec2(200.0, 300.0));
        let (low, high, mut is_at_top) = (pos2(900.0, 700.0), pos2(900.0, 100.0), false);
        let mut covered = |handles: &[Pos2]| {
            let sheet = corner_clear_of(handles, window, size, &mut is_at_top);
            [low, high].map(|point| sheet.contains(point))
        };
        assert_eq!(covered(&[]), [true, false]);
        assert_eq!(covered(&[low]), [false, true]);
        assert_eq!(covered(&[]), [false, true]);
        assert_eq!(covered(&[low, high]), [false, true]);
        assert_eq!(covered(&[high]), [true, false]);
    }
}
