//! The planet tab's dialogs. Each keeps its own state, and reports its result as commands.

mod export;
mod export_area;
mod export_flight;
mod export_form;
mod export_product;
mod files;
mod format_options;
mod globe_pointer;
mod heightmap_preview;
mod importing;
mod name_style;
mod placed_map;
mod placement_frame;
mod placing;
mod rebuild;
mod region_frame;
mod starting_regions;
mod stocking_tables;
mod travel_table;
mod upgrade;

use egui::Context;

use super::command::{Commands, PlanetCommand};
use super::map::DialogOverlay;
use super::state::{DialogRequest, ImportKind, PlanetState};
use crate::app::documents::file_controller::{FileController, FileIntent};
use crate::app::widgets::notice::Notice;
use crate::app::widgets::question;
use export::ExportDialog;
pub(super) use files::WorldDocument;
use importing::Importing;
use name_style::NameStyleDialog;
pub(super) use rebuild::confirm_rebuild;
use stocking_tables::TablesDialog;

pub(super) struct Dialogs {
    pub files: FileController<WorldDocument>,
    importing: Importing,
    export: ExportDialog,
    name_style: NameStyleDialog,
    tables: TablesDialog,
    is_offering_upgrade: bool,
    shows_travel_table: bool,
}

impl Dialogs {
    pub fn new(files: FileController<WorldDocument>) -> Self {
        Self {
            files,
            importing: Importing::Idle,
            export: ExportDialog::new(),
            name_style: NameStyleDialog::default(),
            tables: TablesDialog::default(),
            is_offering_upgrade: false,
            shows_travel_table: false,
        }
    }

    /// What the open dialog shows on the globe, in a view of this many radians to a point.
    pub fn overlay(&self, rad_per_pt: f64) -> DialogOverlay<'_> {
        let for_export = || DialogOverlay {
            outline: self.export.outline(rad_per_pt),
            picture: None,
            radius_km: None,
            hides_cards: self.export.is_open(),
        };
        self.importing.overlay(rad_per_pt).unwrap_or_else(for_export)
    }

    /// The region that is being chosen for export.
    pub fn framed_region(&self) -> Option<crate::grid::Region> {
        self.export.draggable_region()
    }

    pub fn open(&mut self, ctx: &Context, request: DialogRequest, state: &PlanetState) {
        match request {
            DialogRequest::Export => self.export.open(state),
            DialogRequest::NewWorld => self.files.request(FileIntent::New),
            DialogRequest::PickFile(kind) => self.importing = Importing::pick(ctx, kind),
            DialogRequest::ImportFile(kind, path) => {
                self.importing = Importing::open(ctx, kind, path, state)
            }
            DialogRequest::LoadEarth => self.importing = Importing::earth(ctx),
            DialogRequest::CancelHeightmap => self.importing = Importing::Idle,
            DialogRequest::TravelTable => self.shows_travel_table = true,
            DialogRequest::StockingTables => self.tables.is_open = true,
            DialogRequest::NameStyle(area, name) => self.name_style.area = Some((area, name)),
            DialogRequest::OfferUpgrade => self.is_offering_upgrade = true,
        }
    }

    pub fn show(&mut self, ctx: &Context, state: &PlanetState, notice: &mut Notice) -> Commands {
        let mut commands = Commands::default();
        files::show(ctx, &mut self.files, state, notice, &mut commands);
        if let Some(path) = self.files.take_path_to_import() {
            self.importing = Importing::open(ctx, ImportKind::Map, path, state);
        }
        self.importing.show(ctx, state, &mut self.files, notice, &mut commands);
        self.export.show(ctx, state, notice, &mut commands);
        self.name_style.show(ctx, &mut commands);
        self.tables.show(ctx, state, &mut commands);
        if let Some((title, done)) = state.jobs.progress()
            && question::progress(ctx, title, None, done, "Stop, and change nothing (Esc)")
        {
            commands.push(PlanetCommand::CancelJobs);
        }
        if self.shows_travel_table {
            self.shows_travel_table = travel_table::show(ctx, state, &mut commands);
        }
        if self.is_offering_upgrade {
            self.is_offering_upgrade = upgrade::offer_copy(ctx, &mut self.files, &mut commands);
        }
        commands
    }
}
