//! The part of the export dialog that chooses what is exported: the whole planet or a region, and the size of its hexes.

use egui::Ui;

use super::region_frame::RegionFrame;
use crate::ValueError;
use crate::app::planet::command::Commands;
use crate::app::planet::region_size::size_fields;
use crate::app::planet::state::{PlanetState, WorldCommand};
use crate::app::widgets::controls;
use crate::grid::{CellId, Goldberg, GridSpec, Level, Region};
use crate::value::words::grouped;

/// Below this altitude, in planet radii, a view shows a region instead of the whole planet.
const REGION_ALTITUDE: f64 = 1.2;

pub(super) fn is_close(state: &PlanetState) -> bool {
    state.view.camera.altitude < REGION_ALTITUDE
}

/// Which part of the planet is exported.
#[derive(Clone, Default, PartialEq)]
pub(super) enum ExportArea {
    #[default]
    Planet,
    /// The Goldberg grid that the solid shows.
    Goldberg(Goldberg),
    /// The region that the solid shows.
    Slab(Region),
    /// The region in the frame on the globe.
    Frame,
    Saved(String),
}

impl ExportArea {
    /// The solid's cells, or else the part of the globe that is in view.
    pub fn on_screen(state: &PlanetState) -> Self {
        match state.solid_spec() {
            Some(GridSpec::Goldberg(grid)) => Self::Goldberg(grid),
            Some(GridSpec::Region(region)) => Self::Slab(region),
            // A saved region is preferred to a new one, so that a sheet has the hex numbers that are on screen.
            None if is_close(state) => state
                .numbers
                .of(CellId::holding(state.view.camera.focus(), state.level()))
                .map_or(Self::Frame, |(name, _)| Self::Saved(name.to_owned())),
            _ => Self::Planet,
        }
    }

    pub fn is_region(&self) -> bool {
        !matches!(self, Self::Planet | Self::Goldberg(_))
    }

    fn title(&self) -> String {
        match self {
            Self::Planet => "The whole planet".to_owned(),
            Self::Goldberg(grid) => {
                format!("The planet on screen, {} hexes", grouped(grid.cell_count() as i64))
            }
            Self::Slab(_) => "The slab on screen".to_owned(),
            Self::Frame => "The region in the frame".to_owned(),
            Self::Saved(name) => crate::value::excerpt(name),
        }
    }
}

#[derive(Clone)]
pub(super) struct AreaChoice {
    pub area: ExportArea,
    /// The level of the whole planet or of the frame. The other areas have their own.
    pub level: Level,
    pub frame: RegionFrame,
    /// The name that is being typed to save the frame's region.
    typed_name: String,
}

impl Default for AreaChoice {
    fn default() -> Self {
        let (area, frame, typed_name) = Default::default();
        Self { area, level: Level::DEFAULT, frame, typed_name }
    }
}

impl AreaChoice {
    /// Starts again on an area, with a frame that follows the view.
    pub fn reset(&mut self, area: ExportArea, level: Level) {
        // The size is kept while the level is the same, so that a reprint has the same hex numbers.
        self.frame.size.take_if(|_| self.level != level);
        self.frame.release();
        (self.area, self.level, self.typed_name) = (area, level, String::new());
    }

    /// Puts the frame on a region, and chooses it.
    pub fn frame_region(&mut self, region: Region) {
        self.frame.set(region);
        (self.area, self.level) = (ExportArea::Frame, region.middle().level());
    }

    /// The region to export, or none for the whole planet.
    pub fn region(&self, state: &PlanetState) -> Result<Option<Region>, ValueError> {
        match &self.area {
            ExportArea::Planet | ExportArea::Goldberg(_) => Ok(None),
            ExportArea::Slab(region) => Ok(Some(*region)),
            ExportArea::Frame => self.frame.region(state, self.level).map(Some),
            ExportArea::Saved(name) => Ok(state.shown().regions.get(name).copied()),
        }
    }

    /// Shows the list of the `offered` areas, and the size of the chosen one. Returns whether the user has changed the
    /// region so much that it may have left the view.
    pub fn show(&mut self, ui: &mut Ui, offered: Vec<ExportArea>, state: &PlanetState) -> bool {
        if matches!(&self.area, ExportArea::Saved(name) if !state.shown().regions.contains_key(name))
        {
            self.area = ExportArea::Frame;
        }
        let (area_before, level_before) = (self.area.clone(), self.level);
        if offered.len() > 1 {
            let list = egui::ComboBox::from_id_salt("area").width(ui.available_width());
            let list = list.selected_text(self.area.title()).show_ui(ui, |ui| {
                for area in offered {
                    let title = area.title();
                    controls::list_item(ui, &mut self.area, area, title);
                }
            });
            list.response.on_hover_text("Which part of the planet is exported");
        }
        if matches!(self.area, ExportArea::Planet | ExportArea::Frame) {
            self.level_slider(ui, state);
        }
        if self.area == ExportArea::Frame {
            let mut size = self.frame.size(state, self.level);
            if size_fields(ui, &mut size, Region::MAX_SIDE_HEXES) {
                self.frame.size = Some(size);
            }
        }
        match self.area {
            ExportArea::Saved(_) => self.area != area_before,
            ExportArea::Frame => self.level != level_before && self.frame.size.is_some(),
            _ => false,
        }
    }

    fn level_slider(&mut self, ui: &mut Ui, state: &PlanetState) {
        let hex_km = self.level.spacing_km(state.world.settings().radius_km());
        let shown = format!("{} (level {})", state.view.unit.hex_size(hex_km), self.level);
        let tip = "The distance across a hex on the ground. Each step to the right halves it";
        let mut number = self.level.get();
        controls::slider(ui, "One hex is", shown, &mut number, 0..=Level::MAX.get(), tip);
        self.level = Level::clamped(number);
    }

    /// Offers to save the frame's region in the world, or to forget the saved region that is chosen.
    pub fn show_saving(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let campaign = state.shown();
        let Ok(Some(region)) = self.region(state) else { return };
        match &self.area {
            _ if campaign.audience().is_players() => {}
            ExportArea::Saved(name) => {
                let tip = "Take it out of the world, with its threads and encounters. The notes on its places stay";
                if ui.button("Forget this region").on_hover_text(tip).clicked() {
                    commands.push(WorldCommand::RemoveRegion(name.clone()));
                    self.frame_region(region);
                }
            }
            ExportArea::Frame => {
                let tip = "A saved region keeps its hex numbers on every reprint";
                let typed = &mut self.typed_name;
                let is_entered =
                    controls::text_field(ui, "Save region as", typed, "a name, then Enter", tip);
                let name = typed.trim().to_owned();
                if campaign.regions.contains_key(&name) {
                    let remedy = "That name is taken. Use another, or forget that region first.";
                    controls::error_text(ui, remedy);
                } else if is_entered && !name.is_empty() {
                    commands.push(WorldCommand::SaveRegion(name.clone(), region));
                    (self.area, self.typed_name) = (ExportArea::Saved(name), String::new());
                }
            }
            _ => {}
        }
    }
}
