//! A picture that lies over the globe, as a guide for the owner.

use std::path::{Path, PathBuf};

use super::PictureLocation;
use crate::io::image_file::{self, ImageError, Raster};
use crate::io::paths::absolute;
use crate::world::{Placement, PlacementRequest};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tracing {
    /// The picture's path. It is absolute in memory, and relative to the world in the world's file.
    pub image: PathBuf,
    pub placement: Placement,
    /// At 0 the picture is hidden.
    pub opacity_percent: u8,
}

impl Tracing {
    pub const DEFAULT_OPACITY_PERCENT: u8 = 50;

    pub fn new(image: &Path, placement: Placement) -> Self {
        Self { image: absolute(image), placement, opacity_percent: Self::DEFAULT_OPACITY_PERCENT }
    }

    /// Checks that a picture can be shown, and reads what it says of where it lies.
    pub fn locate(image: &Path) -> Result<PictureLocation, ImageError> {
        image_file::check(image)?;
        Ok(PictureLocation::of(&Raster::open(image)?))
    }

    /// Lays a picture where `request` and its own georeference put it, or else on `usual`, or else over the whole planet.
    pub fn open(
        image: &Path,
        request: PlacementRequest,
        usual: Option<Placement>,
        radius_km: f64,
    ) -> Result<Self, ImageError> {
        let location = Self::locate(image)?;
        let placement = match usual.filter(|_| matches!(location.footprint, Ok(None))) {
            Some(usual) => location.laid_on(usual),
            None => location
                .placement(image, request, radius_km)?
                .unwrap_or_else(|| location.over_planet(request.turn_deg)),
        };
        Ok(Self::new(image, placement))
    }
}
