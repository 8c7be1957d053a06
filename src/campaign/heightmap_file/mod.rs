//! Imports a heightmap from a file, or the built-in Earth.

mod hypsometry;
mod meaning;
mod outline;
mod picture;
mod settings;
#[cfg(test)]
mod tests;

use std::path::Path;

use meaning::AmbiguousCoast;
pub(crate) use picture::HeightmapPicture;

use crate::ValueError;
use crate::campaign::PictureLocation;
use crate::io::image_file::{ImageError, Raster};
use crate::io::paths::{absolute, file_name};
use crate::value::words::grouped;
use crate::world::{Heightmap, HeightmapOptions, MapFit, PlacementRequest, Settings, ShadeMeaning};

/// The word that stands for the built-in relief: NOAA's ETOPO at 20 arc-minutes, in the public domain.
pub(super) const EARTH: &str = "earth";
/// The metres of black and of white in the built-in Earth, and in a heightmap that hexorb writes.
pub(crate) const DEFAULT_RANGE_M: [f64; 2] = [-11_000.0, 9000.0];

/// Validates the heights of black and of white, in metres.
pub(crate) fn checked_range(
    range_m @ [black_m, white_m]: [f64; 2],
) -> Result<[f64; 2], ValueError> {
    if black_m != white_m && range_m.iter().all(|metres| metres.abs() <= 50_000.0) {
        return Ok(range_m);
    }
    Err(refuse_range(format!("{black_m},{white_m}")))
}

/// The error for an invalid height range.
pub(crate) fn refuse_range(text: impl std::fmt::Display) -> ValueError {
    let remedy = "use the metres of black and of white, within ±50000, as in -11000,9000";
    ValueError::new("height range", text, remedy)
}

/// An imported heightmap, with notes for the user on how its file was read.
#[derive(Clone)]
pub(crate) struct ImportedHeightmap {
    pub heightmap: Heightmap,
    /// The file's name and size, and what its pixels were taken to mean.
    pub description: String,
    pub warnings: Vec<String>,
    /// Set if the picture could have either of two coasts, so that the user must choose.
    pub ambiguous_coast: Option<AmbiguousCoast>,
    /// How well the planet holds a picture of part of it. Only [`load`] works this out.
    pub fit: Option<MapFit>,
}

impl ImportedHeightmap {
    /// The warnings for the window, which end with any question about the coast.
    pub fn cautions(&self) -> impl Iterator<Item = String> {
        let question = |coast: &AmbiguousCoast| {
            format!("the picture {}; check Land and Invert", coast.question)
        };
        self.warnings.iter().cloned().chain(self.ambiguous_coast.as_ref().map(question))
    }

    /// Returns `settings` with the percentage of land that an ambiguous coast most likely gives.
    pub fn with_suggested_land(&self, settings: Settings) -> Settings {
        let suggested = self.ambiguous_coast.as_ref().and_then(|coast| coast.land_percent);
        suggested
            .and_then(|percent| settings.clone().with_land_percent(percent.round()).ok())
            .unwrap_or(settings)
    }

    /// One line that describes the heightmap, with the range of heights and the land that it gives under `settings`.
    pub fn summary(&self, settings: &Settings) -> String {
        let heightmap = settings.heightmap.as_ref().unwrap_or(&self.heightmap);
        let (verb, heights_m) = match heightmap.heights_m() {
            Some(heights_m) => ("from", heights_m),
            None => ("spread from", settings.spread_m()),
        };
        let sea_level_m = settings.sea_level_m();
        let [low, high] = heights_m.map(|metres| grouped((metres - sea_level_m).round() as i64));
        let land = if heightmap.sets_coast() || sea_level_m != 0.0 {
            format!("{:.1}% land", settings.land_percent_with(heightmap))
        } else {
            format!("{}% land, as the land setting says", settings.land_percent())
        };
        let of_map = if heightmap.options.placement.is_some() { "of the map, " } else { "" };
        format!("{}; {verb} {low} to {high} m; {of_map}{land}", self.description)
    }
}

/// The built-in Earth for the word `earth`, or else the picture at that path, where `request` and its own georeference put
/// it on a planet of this radius. A picture of part of the planet comes with its fit, and is refused if it would vanish.
pub(crate) fn load(
    path: &Path,
    options: HeightmapOptions,
    request: PlacementRequest,
    radius_km: f64,
) -> Result<ImportedHeightmap, ImageError> {
    let options = HeightmapOptions { turn_deg: request.turn_deg, ..options };
    if !path.as_os_str().eq_ignore_ascii_case(EARTH) {
        return load_picture(path, options, request, radius_km);
    }
    if request.has_centre_or_width() {
        return Err(ImageError::new(
            path,
            "it is the whole planet, so it takes no --centre or --width",
        ));
    }
    let heightmap = earth(options);
    let [width, height] = heightmap.size;
    let description = format!("{EARTH}: {width} × {height} pixels of metres");
    Ok(ImportedHeightmap {
        heightmap,
        description,
        warnings: Vec::new(),
        ambiguous_coast: None,
        fit: None,
    })
}

fn load_picture(
    path: &Path,
    options: HeightmapOptions,
    request: PlacementRequest,
    radius_km: f64,
) -> Result<ImportedHeightmap, ImageError> {
    let raster = Raster::open(path)?;
    let placement = PictureLocation::of(&raster).placement(path, request, radius_km)?;
    let imported =
        HeightmapPicture::read(path, raster)?.import(HeightmapOptions { placement, ..options })?;
    match placement.map(|placement| imported.heightmap.fit(placement, radius_km)) {
        Some(fit) if fit.resolution.is_lost() => Err(ImageError::new(
            path,
            format!("it {}", fit.shortfall_with_flags(false).unwrap_or_default()),
        )),
        fit => Ok(ImportedHeightmap { fit, ..imported }),
    }
}

pub(crate) fn earth(options: HeightmapOptions) -> Heightmap {
    let image = image::load_from_memory(include_bytes!("../../../assets/earth.png"))
        .expect("a test reads the built-in Earth")
        .into_luma16();
    let shade = |&grey: &u16| {
        let grey = if options.is_inverted { u16::MAX - grey } else { grey };
        (f64::from(grey) / f64::from(u16::MAX)) as f32
    };
    let [low, high] = DEFAULT_RANGE_M;
    let earth_range_m = if options.is_inverted { [-high, -low] } else { [low, high] };
    Heightmap {
        source: EARTH.to_owned(),
        size: [image.width() as usize, image.height() as usize],
        shades: image.iter().map(shade).collect(),
        shading: ShadeMeaning::Metres(earth_range_m),
        sea: None,
        // With a range set, the land percentage never moves Earth's coast.
        options: HeightmapOptions { range_m: options.range_m.or(Some(earth_range_m)), ..options },
    }
}

impl HeightmapPicture {
    /// Converts the picture to a heightmap. An ambiguous coast is an error, unless the land percentage sets it.
    fn import(&self, options: HeightmapOptions) -> Result<ImportedHeightmap, ImageError> {
        let imported = self.interpret(options)?;
        match &imported.ambiguous_coast {
            Some(AmbiguousCoast { question, flags, .. }) if !options.follows_land_percent => {
                Err(ImageError::new(&self.path, format!("it {question}; {flags}")))
            }
            _ => Ok(imported),
        }
    }

    /// Converts the picture even if its coast is ambiguous. The caller must then let the user set the land.
    pub fn interpret(&self, options: HeightmapOptions) -> Result<ImportedHeightmap, ImageError> {
        if options.placement.is_none() && self.is_partial {
            return self.as_planet().interpret(options);
        }
        if !self.is_partial && self.is_oval() {
            let reason = "it is an oval map of the world; reproject it to equirectangular, in which the planet fills the picture";
            return Err(ImageError::new(&self.path, reason));
        }
        let meaning = meaning::interpret(self, options.is_inverted, options.range_m.is_some())
            .map_err(|reason| ImageError::new(&self.path, reason))?;
        let (name, [width, height]) = (file_name(&self.path), self.info.size);
        let warnings =
            meaning.warning.into_iter().chain(self.shape_warning().filter(|_| !self.is_partial));
        let source = absolute(&self.path);
        Ok(ImportedHeightmap {
            heightmap: Heightmap {
                source: source.display().to_string(),
                size: self.size,
                shades: meaning.shades.into(),
                shading: meaning.shading,
                sea: meaning.sea,
                options,
            },
            description: format!("{name}: {width} × {height} pixels of {}", meaning.description),
            warnings: warnings.map(|warning| format!("{name} {warning}")).collect(),
            ambiguous_coast: meaning.ambiguous_coast,
            fit: None,
        })
    }

    /// A warning if the picture may not be an equirectangular map of the whole planet.
    fn shape_warning(&self) -> Option<String> {
        if let Some(extent) = self.extent() {
            let [across, down] = extent.spans();
            return (across < 358.0 || down < 178.0)
                .then(|| format!("covers {extent}, so the rest is sea"));
        }
        let [width, height] = self.info.size;
        (width.abs_diff(2 * height) > 1).then(|| {
            format!("is {width} × {height} pixels and not 2:1, so it is stretched over the globe; --centre and --width place a map of part of a world")
        })
    }

    /// Whether the picture is an oval map of the world, such as Mollweide's, on a transparent background.
    fn is_oval(&self) -> bool {
        let [width, height] = self.size;
        let corners = [0, width - 1, (height - 1) * width, height * width - 1];
        let voids_in_row = |y: usize| (0..width).filter(|x| self.is_void(y * width + x)).count();
        // Rows near the poles are filled in the middle and empty at both ends, and the equator is 98% filled.
        let is_narrowed = |y: usize| {
            let [left, middle, right] =
                [0, width / 2, width - 1].map(|x| self.is_void(y * width + x));
            left && right && !middle
        };
        self.extent().is_none()
            && corners.into_iter().all(|k| self.is_void(k))
            && 50 * voids_in_row(height / 2) < width
            && [height / 20, height - 1 - height / 20].into_iter().all(is_narrowed)
    }
}
