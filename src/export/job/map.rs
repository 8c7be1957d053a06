//! Exports a Panzer map as a sheet, a picture or another program's map.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::limits::{check_cells, check_pixels};
use super::side_files::tileset_path;
use super::{ExportRequest, Format, PreviewPicture};
use crate::ValueError;
use crate::export::ExportError;
use crate::export::output::{FileSet, write_file};
use crate::export::pictures::map_png;
use crate::export::tiled::{self, TiledMap};
use crate::io::paths::file_name;
use crate::io::progress::Progress;
use crate::map::sheet;
use crate::panzer::{PanzerMap, megamek};

/// An export of a Panzer map that has been checked and can start.
pub(crate) struct MapExport {
    path: PathBuf,
    pub format: Format,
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
        if !format.is_foreign_map() {
            check_cells(Format::Pdf, cells, "map size", size_text, "print a smaller map")?;
        }
        if format == Format::Png {
            check_pixels(map_png::rough_size_px(size, request.hex_px))?;
        }
        Ok(format.expected_bytes(cells))
    }

    pub fn new(path: &Path, request: ExportRequest, map: &PanzerMap) -> Result<Self, ValueError> {
        let format = Format::of(path).ok().filter(|format| format.takes_panzer_map());
        let format = format.ok_or_else(|| {
            ValueError::new(
                "file name",
                file_name(path),
                "a map is written as .pdf, .svg, .png, .board or .tmx",
            )
        })?;
        Self::check(format, &request, map).map(|_| Self { path: path.to_owned(), format, request })
    }

    /// What another program's format would leave out of a map or change in it, as a clause for the user.
    pub fn omissions(format: Format, map: &PanzerMap) -> Option<String> {
        match format {
            Format::Board => megamek::omissions(map),
            Format::Tmx => tiled::omissions(map),
            _ => None,
        }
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

    /// Writes the file, and returns a remark for the user if there is one.
    pub fn run(&self, map: &PanzerMap, progress: &Progress) -> Result<Option<String>, ExportError> {
        match self.format {
            Format::Board => {
                let text = megamek::text(map);
                write_file(&self.path, progress, |out| Ok(out.write_all(text.as_bytes())?))?;
                Ok(None)
            }
            Format::Tmx => self.write_tiled(map, progress).map(Some),
            _ => {
                let printed = sheet::panzer(map, self.request.setup.unit);
                self.request.print(&self.path, self.format, &printed, progress)
            }
        }
    }

    fn write_tiled(&self, map: &PanzerMap, progress: &Progress) -> Result<String, ExportError> {
        let (mut files, picture_path) = (FileSet::new(&self.path)?, tileset_path(&self.path));
        let (tiled, picture) = (TiledMap::new(map), file_name(&picture_path));
        files.side_file(&picture_path, |out| Ok(out.write_all(&tiled.tileset_png())?))?;
        files.main_file(|out| Ok(tiled.write(out, &picture)?))?;
        files.commit(progress)?;
        Ok(format!("the tileset is {picture}"))
    }
}
