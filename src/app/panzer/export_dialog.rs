//! The dialog that prints a Panzer map, or writes it for another program.

use egui::Context;

use super::PanzerTab;
use crate::app::widgets::controls;
use crate::app::widgets::notice::Notice;
use crate::export::job::{Format, MapExport};
use crate::io::progress::Progress;

impl PanzerTab {
    pub(super) fn export_dialog(&mut self, ctx: &Context, notice: &mut Notice) {
        let (map, revision) = (self.history.map(), self.history.revision());
        let chosen = self.export.show(ctx, "Export the map", notice, |ui, export| {
            let scan = map.underlay.iter().map(|scan| scan.image.clone());
            export.inputs = scan.chain(self.files.path.clone()).collect();
            export
                .format_choice(ui, |format| format.takes_panzer_map() && !format.is_foreign_map());
            export.format_choice(ui, Format::is_foreign_map);
            let [columns, rows] = map.bounds().size();
            if !export.format.is_foreign_map() {
                export.sheet_options(ui);
            }
            let bytes = MapExport::check(export.format, &export.request, map)?;
            if export.format.is_foreign_map() {
                let key = (revision, export.format);
                self.omissions.take_if(|(cached, _)| *cached != key);
                let find = || (key, MapExport::omissions(export.format, map));
                let (_, omissions) = self.omissions.get_or_insert_with(find);
                match omissions {
                    Some(omissions) => controls::warning(ui, omissions),
                    None => controls::hint(ui, "This format holds the whole map."),
                }
            } else {
                export.show_preview(ui, |format, request, max_px| {
                    let map = map.clone();
                    move |progress: &Progress| {
                        MapExport::preview(format, &request, &map, max_px, progress)
                    }
                });
            }
            Ok((format!("{columns} × {rows} hexes"), bytes))
        });
        if let Some((path, map)) = chosen.map(|path| (path, map.clone())) {
            let work = MapExport::new(&path, self.export.request.clone(), &map)
                .map(|export| move |progress: &Progress| export.run(&map, progress));
            self.export.start(ctx, work);
        }
    }
}
