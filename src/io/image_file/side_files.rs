//! The files in which GIS programs keep what a picture's own format cannot hold: GDAL's `.aux.xml`
//! and `.msk`, and an ESRI world file with its `.prj`. They take the precedence that GDAL gives them.

use std::path::{Path, PathBuf};

use super::band_scale::BandScale;
use super::georeference::{CoordinateSystem, Georeference};
use crate::io::paths::file_name;
use crate::io::text_file;

pub(super) struct SideFiles {
    pub band: BandScale,
    pub nodata: Option<f32>,
    pub georeference: Option<Georeference>,
    /// A TIFF that is 0 where the picture has no data.
    pub mask: Option<PathBuf>,
}

/// The text of the first XML element with this name, which must hold no other elements.
fn element<'a>(xml: &'a str, name: &str) -> Option<&'a str> {
    let (before, _) = xml.split_once(&format!("</{name}>"))?;
    Some(before.rsplit_once('>')?.1.trim())
}

/// The path and the text of the first of `paths` that exists.
fn first_text(
    paths: impl IntoIterator<Item = PathBuf>,
) -> Result<Option<(PathBuf, String)>, String> {
    let Some(path) = paths.into_iter().find(|path| path.is_file()) else { return Ok(None) };
    let text = text_file::read(&path).map_err(|error| error.to_string())?.text;
    Ok(Some((path, text)))
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>, path: &Path) -> Result<[f64; 6], String> {
    let number = |word: &str| word.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let numbers: Option<Vec<f64>> = words.take(6).map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        format!("its place in {} is not six numbers; correct or remove that file", file_name(path))
    })
}

/// The possible ESRI world files of a picture: for `map.png`, `map.pgw`, `map.pngw` and `map.wld`, in either case.
fn world_file_paths(picture: &Path) -> impl Iterator<Item = PathBuf> {
    let full = picture.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let short: String = full.chars().take(1).chain(full.chars().last()).chain(['w']).collect();
    let extensions = [short, full + "w", "wld".to_owned()];
    let cases = extensions.into_iter().flat_map(|extension| [extension.to_uppercase(), extension]);
    cases.map(|extension| picture.with_extension(extension))
}

impl SideFiles {
    /// Reads a picture's side files. An ESRI world file is used only if nothing else gives a georeference.
    pub fn read(picture: &Path, has_own_georeference: bool) -> Result<Self, String> {
        let (aux_path, xml) =
            first_text([picture.with_added_extension("aux.xml")])?.unwrap_or_default();
        let placing = if let Some(numbers) = element(&xml, "GeoTransform") {
            let [left, across, x_skew, top, y_skew, down] =
                six_numbers(numbers.split(','), &aux_path)?;
            Some((aux_path, [[across, x_skew, left], [y_skew, down, top]]))
        } else if !has_own_georeference
            && let Some((path, text)) = first_text(world_file_paths(picture))?
        {
            let text = text.replace(',', ".");
            let [across, y_skew, x_skew, down, x, y] = six_numbers(text.split_whitespace(), &path)?;
            // An ESRI world file gives the centre of the first pixel, and not its corner.
            let [left, top] = [x - (across + x_skew) / 2.0, y - (y_skew + down) / 2.0];
            Some((path, [[across, x_skew, left], [y_skew, down, top]]))
        } else {
            None
        };
        let georeference = match placing {
            Some((path, transform)) => {
                let wkt = match element(&xml, "SRS") {
                    Some(wkt) => wkt.to_owned(),
                    None => first_text([picture.with_extension("prj")])?.unwrap_or_default().1,
                };
                let is_projected = wkt.contains("PROJCS[") || wkt.contains("PROJCRS[");
                let system = if is_projected {
                    CoordinateSystem::Projected { code: None, known: None }
                } else {
                    CoordinateSystem::Degrees
                };
                Some(Georeference { transform, system, side_file: Some(file_name(&path)) })
            }
            None => None,
        };
        Ok(Self {
            band: BandScale::parse(["Scale", "Offset", "UnitType"].map(|name| element(&xml, name))),
            nodata: element(&xml, "NoDataValue").and_then(|text| text.parse().ok()),
            georeference,
            mask: Some(picture.with_added_extension("msk")).filter(|path| path.is_file()),
        })
    }
}
