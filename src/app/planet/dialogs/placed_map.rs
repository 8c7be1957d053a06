//! What can be placed on the globe: a heightmap of part of the planet, a map from Azgaar's generator, or a tracing.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;
use image::{Rgb, RgbImage};

use crate::app::widgets::picture_textures::PictureTextures;
use crate::campaign::PictureLocation;
use crate::campaign::azgaar::AzgaarMap;
use crate::campaign::heightmap_file::{HeightmapPicture, ImportedHeightmap};
use crate::io::image_file::ImageError;
use crate::value::curves::curve;
use crate::world::{Heightmap, HeightmapOptions, Placement, ShadeMeaning};

/// The longer side of the picture that stands for a map's ground.
const PREVIEW_PX: f64 = 1024.0;
const SEA_COLOUR: [u8; 3] = [46, 104, 168];
/// The colour of land, by its height from 0 to 1.
const LAND_COLOURS: [(f64, [u8; 3]); 4] = [
    (0.0, [138, 180, 104]),
    (0.3, [206, 196, 132]),
    (0.65, [156, 122, 90]),
    (1.0, [244, 242, 238]),
];
/// Azgaar's land has the last of the [`LAND_COLOURS`] from this height up.
const TOP_M: f64 = 6000.0;

pub(super) enum PlacedMap {
    Heightmap {
        picture: HeightmapPicture,
        /// The heightmaps read from the picture, and their textures, as `[plain, inverted]`.
        readings: Box<[(ImportedHeightmap, PictureTextures); 2]>,
        is_inverted: bool,
    },
    Azgaar(Arc<AzgaarMap>, PictureTextures),
    Tracing {
        image: PathBuf,
        location: PictureLocation,
        textures: PictureTextures,
        opacity_percent: u8,
    },
}

fn preview_size(aspect: f64) -> [usize; 2] {
    [1.0, aspect].map(|side| (PREVIEW_PX * side / aspect.max(1.0)).ceil() as usize)
}

/// Colours a picture by `height`, which is from 0 to 1 for each pixel of land and `None` for water.
fn preview(
    ctx: &Context,
    [width, rows]: [usize; 2],
    height: impl Fn(usize, usize) -> Option<f64>,
) -> PictureTextures {
    let image = RgbImage::from_fn(width as u32, rows as u32, |x, y| {
        Rgb(height(x as usize, y as usize).map_or(SEA_COLOUR, |height| {
            [0, 1, 2].map(|channel| {
                curve(&LAND_COLOURS.map(|(at, colour)| (at, colour[channel].into())), height) as u8
            })
        }))
    });
    PictureTextures::new(ctx, image.into())
}

fn heightmap_preview(ctx: &Context, heightmap: &Heightmap, aspect: f64) -> PictureTextures {
    let (size, [columns, rows]) = (preview_size(aspect), heightmap.size);
    let is_land = heightmap.land_test(0.0);
    let is_flat = heightmap.shading == ShadeMeaning::Flat;
    preview(ctx, size, |x, y| {
        let pixel = y * rows / size[1] * columns + x * columns / size[0];
        is_land(pixel).then(|| if is_flat { 0.0 } else { heightmap.shades[pixel].into() })
    })
}

impl PlacedMap {
    /// Interprets a picture both ways, as a map at `placement`. This is slow, so call it in the background.
    pub fn heightmap(
        ctx: &Context,
        picture: HeightmapPicture,
        placement: Placement,
    ) -> Result<Self, ImageError> {
        let read = |is_inverted: bool| {
            let options =
                HeightmapOptions { is_inverted, placement: Some(placement), ..Default::default() };
            let reading = picture.interpret(options)?;
            let textures = heightmap_preview(ctx, &reading.heightmap, picture.location.aspect);
            Ok((reading, textures))
        };
        let (plain, inverted) = rayon::join(|| read(false), || read(true));
        Ok(Self::Heightmap { readings: Box::new([plain?, inverted?]), picture, is_inverted: false })
    }

    pub fn azgaar(ctx: &Context, map: AzgaarMap) -> Self {
        let size = preview_size(map.flat_placement().frame.aspect());
        let heights_m = map.heights_m(size);
        let textures =
            preview(ctx, size, |x, y| Some((heights_m[y * size[0] + x]? / TOP_M).sqrt()));
        Self::Azgaar(Arc::new(map), textures)
    }

    pub fn textures(&self) -> &PictureTextures {
        match self {
            Self::Heightmap { readings, is_inverted, .. } => &readings[usize::from(*is_inverted)].1,
            Self::Azgaar(_, textures) | Self::Tracing { textures, .. } => textures,
        }
    }

    pub fn reading(&self) -> Option<&ImportedHeightmap> {
        let Self::Heightmap { readings, is_inverted, .. } = self else { return None };
        Some(&readings[usize::from(*is_inverted)].0)
    }
}
