//! Exports a Panzer map as a sheet or a picture.

use std::path::{Path, PathBuf};

use super::limits::{check_cells, check_pixels};
use super::{ExportRequest, Format, PreviewPicture};
use crate::ValueError;
use crate::export::ExportError;
use crate::export::pictures::map_png;
use crate::io::paths::file_name;
use crate::io::progress::Progress;
use crate::map::sheet;
use crate::panzer::PanzerMap;

/// An export of a Panzer map that has been checked and can start.
pub(crate) struct MapExport {
    path: PathBuf,
    format: Format,
    request: ExportRequest,
}

impl MapExport {
    /// Refuses a map that the format cannot hold. Otherwise it returns the estimated file size in bytes.
    pub fn check(
        format: Format,
        request: &ExportRequest,
        map: &PanzerMap,
    ) -> Result<u64, ValueError> {
        let size @ [columns, rows] = map.bounds().size();
        let (cells, size_text) = ((columns * rows) as u64, format!("{columns}x{rows}"));
        check_cells(Format::Pdf, cells, "map size", size_text, "print a smaller map")?;
        if format == Format::Png {
            check_pixels(map_png::rough_size_px(size, request.hex_px))?;
        }
        Ok(format.expected_bytes(cells))
    }

    pub fn new(path: &Path, request: ExportRequest, map: &PanzerMap) -> Result<Self, ValueError> {
        let format =
            Format::of(path).ok().filter(|&format| format.is_sheet() || format == Format::Png);
        let format = format.ok_or_else(|| {
            ValueError::new("file name", file_name(path), "a map is written as .pdf, .svg or .png")
        })?;
        Self::check(format, &request, map).map(|_| Self { path: path.to_owned(), format, request })
    }

    pub fn preview(
        format: Format,
        request: &ExportRequest,
        map: &PanzerMap,
        max_px: u32,
        progress: &Progress,
    ) -> Result<PreviewPicture, ExportError> {
        request.preview(format, &sheet::panzer(map, request.setup.unit), max_px, progress)
    }

    pub fn run(&self, map: &PanzerMap, progress: &Progress) -> Result<Option<String>, ExportError> {
        let printed = sheet::panzer(map, self.request.setup.unit);
        self.request.print(&self.path, self.format, &printed, progress)
    }
}
