//! The way down from the planet to a Panzer map.

use super::overlay::Overlay;
use crate::grid::CellId;
use crate::render::{Camera, Subject};

#[derive(Default)]
pub(in crate::app) struct Descent {
    chosen: Option<CellId>,
}

impl Descent {
    pub(super) fn choose(&mut self, cell: CellId) {
        self.chosen = Some(cell);
    }
    pub(super) fn button(&mut self, _: &mut egui::Ui, _: Option<&Subject>, _: Camera) {}
    pub(super) fn draw(&self, overlay: &Overlay<'_>) {
        self.chosen.into_iter().for_each(|cell| overlay.outline(cell, egui::Color32::RED));
    }
}
