//! What the Panzer tab keeps between frames to draw its map and its legend.

use egui::Ui;

use super::map_picture::MapPicture;
use super::overview::Overview;
use crate::app::widgets::controls;
use crate::app::widgets::screen::MapTextures;
use crate::hex::HexBounds;
use crate::panzer::Contours;

/// The longest name that fits half the width of the legend.
const MAX_SHORT_NAME_BYTES: usize = 14;

type LegendRows = Vec<(egui::Color32, String)>;

#[derive(Default)]
pub(super) struct MapLayers {
    pub symbols: MapTextures,
    pub picture: MapPicture,
    pub terrain: Overview,
    pub shade: Overview,
    /// The map's contours, with the revision of the map that they were chosen for.
    pub contours: Option<(u64, Contours)>,
    /// The legend's rows, with the revision and the part of the map that they describe.
    pub legend: Option<(u64, HexBounds, LegendRows)>,
    pub showed_raw_scan: bool,
}

impl MapLayers {
    /// Notes whether the raw (unfitted) scan is shown in place of the map, and returns whether that changed.
    pub fn swap_raw_scan(&mut self, raw: bool) -> bool {
        std::mem::replace(&mut self.showed_raw_scan, raw) != raw
    }

    /// The contours that were last drawn.
    pub fn contours(&self) -> Option<Contours> {
        self.contours.map(|(_, contours)| contours)
    }

    pub fn forget_picture(&mut self) {
        self.picture = MapPicture::default();
    }

    pub fn legend(&self, ui: &mut Ui) {
        if !self.showed_raw_scan
            && let Some((.., entries)) = self.legend.as_ref()
        {
            controls::section(ui, "Legend, with heights in levels");
            // A long name gets a line to itself, so that the others keep their two columns.
            let (short, long): (LegendRows, LegendRows) =
                entries.iter().cloned().partition(|(_, name)| name.len() <= MAX_SHORT_NAME_BYTES);
            for rows in [short, long].iter().filter(|rows| !rows.is_empty()) {
                controls::legend(ui, rows);
            }
        }
    }
}
