//! The card that says where an export went. It stays until the next click, since it may hold settings to type elsewhere.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Key, RichText, vec2};

use crate::app::widgets::{controls, modal, theme};
use crate::export::job::side_files;
use crate::io::paths::{absolute, file_name};
use crate::value::words::{capitalised, listed};

const WIDTH_PT: f32 = 380.0;
/// The card's offset from the window's bottom right corner, which clears the status line.
const OFFSET_PT: egui::Vec2 = vec2(-10.0, -42.0);

pub(super) struct ExportReceipt {
    path: PathBuf,
    /// The files that were written beside the main one, and then the writer's remarks.
    lines: Vec<String>,
}

impl ExportReceipt {
    pub fn new(path: &Path, has_texture: bool, remark: Option<String>) -> Self {
        let beside = side_files(path, has_texture);
        let names = Vec::from_iter(beside.iter().map(|(path, _)| file_name(path)));
        let beside =
            (!names.is_empty()).then(|| format!("Keep {} beside it.", listed(&names, "and")));
        let remarks = remark.iter().flat_map(|remark| remark.lines()).map(capitalised);
        Self { path: absolute(path), lines: beside.into_iter().chain(remarks).collect() }
    }

    /// Returns whether the card stays open.
    pub fn show(&self, ctx: &Context) -> bool {
        let area = egui::Area::new(egui::Id::unique(&self.path))
            .anchor(Align2::RIGHT_BOTTOM, OFFSET_PT)
            .order(egui::Order::Foreground);
        let contents = |ui: &mut egui::Ui| {
            ui.set_width(WIDTH_PT.min(ctx.content_rect().width() - 50.0).max(100.0));
            let heading = format!("Exported {}", file_name(&self.path));
            ui.label(RichText::new(heading).size(16.0).color(theme::GOOD));
            let folder = crate::io::paths::folder_of(&self.path);
            controls::hint(ui, format!("In the folder {}", folder.display()));
            for line in &self.lines {
                ui.add(egui::Label::new(line).selectable(true));
            }
            modal::button_row(ui, |ui| {
                let is_closed = ui.button("Done").on_hover_text("Close this card (Esc)").clicked();
                let tip = "Copy the file's full path, to paste into another program";
                if ui.button("Copy path").on_hover_text(tip).clicked() {
                    ctx.copy_text(self.path.display().to_string());
                }
                is_closed
            })
        };
        let card = area.show(ctx, |ui| theme::card().show(ui, contents).inner);
        let pressed_at =
            ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        let is_left = pressed_at.is_some_and(|at| !card.response.rect.contains(at));
        !card.inner && !is_left && !ctx.input(|input| input.key_pressed(Key::Escape))
    }
}
