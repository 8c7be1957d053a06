//! A printed map on its way to a file, or to a preview.

use std::path::Path;

use glam::DVec2;

use super::{Format, Request};
use crate::export::ExportError;
use crate::export::output::commit;
use crate::export::pictures::{map_png, pdf, svg};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::map::drawing::raster::Viewport;
use crate::map::sheet;
use crate::map::sheet::{PageSetup, Poster, PrintError, PrintedMap, Purpose};
use crate::value::colour::Rgba;

impl From<PrintError> for ExportError {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Cancelled => Self::Cancelled,
            PrintError::TooLarge(error) => Self::BadValue(error),
        }
    }
}

/// A small picture of what an export will be.
pub(crate) struct Preview {
    pub size_px: [u32; 2],
    pub pixels: Vec<Rgba>,
    /// Where its pages meet, as shares of its width and of its height.
    pub cuts: [Vec<f64>; 2],
    /// Its size and its pages, in words.
    pub summary: String,
}

impl Request {
    fn is_tabletop(&self, format: Format) -> bool {
        format == Format::Png && self.projection.is_none()
    }

    fn lay_out(
        &self,
        format: Format,
        map: &PrintedMap,
        purpose: Purpose,
        progress: &Progress,
    ) -> Result<Poster, PrintError> {
        let size_px = self.size_px.filter(|_| format == Format::Png);
        let setup = PageSetup {
            aspect: size_px.map(|[width, height]| f64::from(width) / f64::from(height)),
            hex_mm: self.setup.hex_mm.filter(|_| format != Format::Png),
            ..self.setup.clone()
        };
        sheet::lay_out(map, &setup, purpose, progress)
    }

    /// Writes a sheet or a picture. Returns what the user needs to know of it.
    pub(super) fn print(
        &self,
        path: &Path,
        format: Format,
        map: &PrintedMap,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        let mut file = AtomicFile::create(path)?;
        let remark = if self.is_tabletop(format) {
            map_png::write_tabletop(&mut file, map, self.hex_px, progress)?
        } else if format == Format::Png {
            let poster = self.lay_out(format, map, Purpose::Picture, progress)?;
            map_png::write_sheet(&mut file, &poster, self.size_px, progress)?
        } else {
            let poster = self.lay_out(format, map, Purpose::Sheet, progress)?;
            if format == Format::Pdf {
                poster.check_page_count()?;
                pdf::write(&mut file, &poster, progress)?;
            } else {
                svg::write(&mut file, &poster, progress)?;
            }
            poster.summary(format == Format::Pdf)
        };
        commit(file, progress).map(|()| Some(remark))
    }

    /// It is at most so many pixels each way.
    pub(super) fn preview(
        &self,
        format: Format,
        map: &PrintedMap,
        most_px: u32,
        progress: &Progress,
    ) -> Result<Preview, ExportError> {
        let (drawing, size, cuts, summary) = if self.is_tabletop(format) {
            let (drawing, size, px_per_mm) =
                map_png::tabletop(map, self.hex_px, Purpose::Preview, progress)?;
            let [width, height] = map_png::tabletop_size_px(size, px_per_mm);
            (drawing, size, Default::default(), format!("{width} x {height} pixels"))
        } else {
            let poster = self.lay_out(format, map, Purpose::Preview, progress)?;
            let (is_paged, size) = (format == Format::Pdf, poster.size_mm);
            let (cuts, summary) = (
                if is_paged { poster.cuts() } else { Default::default() },
                poster.summary(is_paged),
            );
            (poster.drawing, size, cuts, summary)
        };
        let px_per_mm = f64::from(most_px) / size.max_element();
        let size_px = (size * px_per_mm).round().max(DVec2::ONE).as_uvec2().into();
        let pixels = Viewport { corner: DVec2::ZERO, px_per_mm, size_px, background: [255; 4] }
            .pixels(&drawing);
        Ok(Preview { size_px, pixels, cuts, summary })
    }
}
