//! The dialog that prints a Panzer map, or writes it for a virtual tabletop or another program.

use egui::{Context, Ui};

use super::PanzerTab;
use crate::app::documents::export_controls::{self, FormatOffer, PDF, SVG};
use crate::app::documents::exporting::{Estimate, ExportFlow};
use crate::app::widgets::controls;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::purpose_cards::Purpose;
use crate::export::job::{ExportRequest, Format, MapExport};
use crate::io::progress::Progress;
use crate::panzer::PanzerMap;

const PURPOSES: [Purpose; 3] = [Purpose::Print, Purpose::Tabletop, Purpose::OtherProgram];

const PROGRAMS: [FormatOffer; 2] = [
    (Format::Board, "A board to play BattleTech on", "A .board file"),
    (
        Format::Tmx,
        "A map for the tile editor",
        "A hexagonal .tmx, with a picture of its tiles beside it",
    ),
];

/// What the user has chosen for each purpose. No purpose reads another's choices.
pub(super) struct ExportChoices {
    sheet_format: Format,
    sheet: ExportRequest,
    tabletop: ExportRequest,
    program_format: Format,
    /// What another program's format leaves out, with the map's revision and the format that it was found for.
    omissions: Option<((u64, Format), Option<String>)>,
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self {
            sheet_format: Format::Pdf,
            sheet: ExportRequest::default(),
            tabletop: export_controls::usual_tabletop_request(),
            program_format: Format::Board,
            omissions: None,
        }
    }
}

impl ExportChoices {
    /// Shows the choices for the dialog's purpose, and returns what they ask for.
    fn show(
        &mut self,
        ui: &mut Ui,
        export: &ExportFlow,
        map: &PanzerMap,
    ) -> (Format, ExportRequest) {
        match export.purpose {
            Purpose::Tabletop => {
                export_controls::tabletop_program(ui, &mut self.tabletop);
                export_controls::more_options(ui, "tabletop", |ui| {
                    export_controls::tabletop_parts(ui, &mut self.tabletop)
                });
                (Format::Png, self.tabletop.clone())
            }
            Purpose::OtherProgram => {
                export_controls::format_list(ui, &mut self.program_format, &PROGRAMS);
                self.show_omissions(ui, map, export.revision);
                (self.program_format, ExportRequest::default())
            }
            _ => {
                export_controls::paper(ui, &mut self.sheet.setup);
                export_controls::hex_on_paper(ui, &mut self.sheet.setup);
                export_controls::more_options(ui, "sheet", |ui| {
                    export_controls::format_list(ui, &mut self.sheet_format, &[PDF, SVG]);
                    export_controls::title(ui, &mut self.sheet.setup);
                });
                (self.sheet_format, self.sheet.clone())
            }
        }
    }

    fn show_omissions(&mut self, ui: &mut Ui, map: &PanzerMap, revision: u64) {
        let key = (revision, self.program_format);
        self.omissions.take_if(|(cached, _)| *cached != key);
        let find = || (key, MapExport::omissions(key.1, map));
        match &self.omissions.get_or_insert_with(find).1 {
            Some(omissions) => controls::warning(ui, omissions),
            None => controls::hint(ui, "This format holds the whole map."),
        }
    }
}

impl PanzerTab {
    pub(super) fn export_dialog(&mut self, ctx: &Context, notice: &mut Notice) {
        let map = self.history.map();
        self.export.revision = self.history.revision();
        let chosen = self.export.show(ctx, &PURPOSES, notice, |ui, export| {
            let scan = map.underlay.iter().map(|scan| scan.image.clone());
            export.inputs = scan.chain(self.files.path.clone()).collect();
            let stem = self.files.path.as_deref().and_then(|path| path.file_stem());
            export.file_stem = stem.map_or("map".into(), |stem| stem.to_string_lossy().into());
            (export.format, export.request) = self.export_choices.show(ui, export, map);
            let bytes = MapExport::check(export.format, &export.request, map)?;
            if !export.format.is_foreign_map() {
                export.show_preview(ui, |format, request, max_px| {
                    let map = map.clone();
                    move |progress: &Progress| {
                        MapExport::preview(format, &request, &map, max_px, progress)
                    }
                });
            }
            let [columns, rows] = map.bounds().size();
            Ok(Some(Estimate { contents: format!("{columns} × {rows} hexes"), bytes }))
        });
        if let Some((path, map)) = chosen.map(|path| (path, map.clone())) {
            let work = MapExport::new(&path, self.export.request.clone(), &map)
                .map(|export| move |progress: &Progress| export.run(&map, progress));
            self.export.start(ctx, work);
        }
    }
}
