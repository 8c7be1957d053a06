//! Lays out a printed map, and writes it to a file or draws a preview of it.

use std::io::Write;
use std::path::Path;

use glam::DVec2;

use super::side_files::key_map_path;
use super::{ExportRequest, Format};
use crate::export::output::{FileSet, write_file};
use crate::export::pictures::{map_png, pdf, seal, svg};
use crate::export::{ExportError, markdown_key};
use crate::io::paths::file_name;
use crate::io::progress::Progress;
use crate::map::drawing::raster::RasterView;
use crate::map::sheet::{self, PageSetup, Poster, PrintError, PrintedMap, SheetPurpose};
use crate::value::colour::Rgba;
use crate::value::words::counted;

impl From<PrintError> for ExportError {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Cancelled => Self::Cancelled,
            PrintError::TooLarge(error) => Self::BadValue(error),
        }
    }
}

/// A small picture of what an export will be.
pub(crate) struct PreviewPicture {
    pub size_px: [u32; 2],
    pub pixels: Vec<Rgba>,
    /// Where the pages meet, as fractions of the width and of the height.
    pub cuts: [Vec<f64>; 2],
    /// A description of the export's size and pages, for the user.
    pub summary: String,
}

impl ExportRequest {
    /// Whether the export is a picture for a virtual tabletop, which has no page layout.
    pub fn is_tabletop(&self, format: Format) -> bool {
        format == Format::Png && self.projection.is_none()
    }

    fn lay_out(
        &self,
        format: Format,
        map: &PrintedMap,
        purpose: SheetPurpose,
        progress: &Progress,
    ) -> Result<Poster, PrintError> {
        let size_px = self.size_px.filter(|_| format == Format::Png);
        let setup = PageSetup {
            aspect: size_px.map(|[width, height]| f64::from(width) / f64::from(height)),
            hex_mm: self.setup.hex_mm.filter(|_| format.is_sheet()),
            ..self.setup.clone()
        };
        sheet::lay_out(map, &setup, purpose, progress)
    }

    /// Writes a Markdown key with its map beside it, and returns a description of them for the user.
    fn write_key(
        &self,
        path: &Path,
        map: &PrintedMap,
        progress: &Progress,
    ) -> Result<String, ExportError> {
        let (mut files, map_path, mut png) = (FileSet::new(path)?, key_map_path(path), Vec::new());
        let poster = self.lay_out(Format::Markdown, map, SheetPurpose::Sheet, progress)?;
        map_png::write_sheet(&mut png, &poster, None, progress)?;
        seal::seal(&mut png);
        files.side_file(&map_path, |out| Ok(out.write_all(&png)?))?;
        let (picture, entries) = (file_name(&map_path), &poster.key_entries);
        files.main_file(|out| Ok(markdown_key::write(out, &poster.title, &picture, entries)?))?;
        files.commit(progress)?;
        let count = counted(entries.len(), "entry", "entries");
        Ok(format!("{count}; the map is {picture}"))
    }

    /// Writes a sheet, a key or a picture, and returns a description of its size for the user.
    pub(super) fn print(
        &self,
        path: &Path,
        format: Format,
        map: &PrintedMap,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        if format == Format::Markdown {
            return self.write_key(path, map, progress).map(Some);
        }
        let summary = write_file(path, progress, |out| {
            if self.is_tabletop(format) {
                return map_png::write_tabletop(
                    out,
                    map,
                    self.hex_px,
                    self.setup.parts,
                    self.tabletop,
                    progress,
                );
            }
            if format == Format::Png {
                let poster = self.lay_out(format, map, SheetPurpose::Picture, progress)?;
                return map_png::write_sheet(out, &poster, self.size_px, progress);
            }
            let poster = self.lay_out(format, map, SheetPurpose::Sheet, progress)?;
            if format == Format::Pdf {
                poster.check_page_count()?;
                pdf::write(out, &poster, progress)?;
            } else {
                svg::write(out, &poster, progress)?;
            }
            Ok(poster.summary(format == Format::Pdf))
        });
        summary.map(Some)
    }

    /// Draws a preview of at most `max_px` each way.
    pub(super) fn preview(
        &self,
        format: Format,
        map: &PrintedMap,
        max_px: u32,
        progress: &Progress,
    ) -> Result<PreviewPicture, ExportError> {
        let (drawing, size, cuts, summary) = if self.is_tabletop(format) {
            let (drawing, size, px_per_mm) = map_png::tabletop(
                map,
                self.hex_px,
                self.setup.parts,
                SheetPurpose::Preview,
                progress,
            )?;
            let size_px = map_png::tabletop_size_px(size, px_per_mm);
            let summary = map_png::tabletop_in_brief(map, size_px, self.hex_px, self.tabletop);
            (drawing, size, Default::default(), summary)
        } else {
            let poster = self.lay_out(format, map, SheetPurpose::Preview, progress)?;
            let (is_paged, size) = (format == Format::Pdf, poster.size_mm);
            let cuts = if is_paged { poster.cuts() } else { Default::default() };
            let summary = poster.summary(is_paged);
            let summary = if format == Format::Markdown {
                counted(poster.key_entries.len(), "entry", "entries")
            } else {
                summary
            };
            (poster.drawing, size, cuts, summary)
        };
        let px_per_mm = f64::from(max_px) / size.max_element();
        let size_px = (size * px_per_mm).round().max(DVec2::ONE).as_uvec2().into();
        let pixels = RasterView { corner: DVec2::ZERO, px_per_mm, size_px, background: [255; 4] }
            .pixels(&drawing);
        Ok(PreviewPicture { size_px, pixels, cuts, summary })
    }
}
