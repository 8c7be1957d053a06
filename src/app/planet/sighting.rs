//! Sight on the planet.

use std::sync::Arc;

use super::overlay::Overlay;
use crate::app::notice::Notice;
use crate::grid::CellId;
use crate::render::{Seen, Subject};
use crate::style::words::Unit;

#[derive(Default)]
pub(super) struct Sighting {
    from: Option<CellId>,
}

impl Sighting {
    pub fn choose(&mut self, cell: CellId) {
        self.from = Some(cell);
    }
    pub fn seen(&self) -> Option<Arc<Seen>> {
        None
    }
    pub fn update(&mut self, _: &egui::Context, _: &Subject, _: &mut Notice) {}
    pub fn panel(&mut self, _: &mut egui::Ui, _: Unit) {}
    pub fn draw(&mut self, _: &mut egui::Ui, overlay: &Overlay<'_>, _: Unit) {
        self.from.into_iter().for_each(|cell| overlay.outline(cell, egui::Color32::RED));
    }
}
