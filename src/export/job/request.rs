//! What an export is asked for.

use super::Format;
use crate::ValueError;
use crate::board::solid::Relief;
use crate::grid::{Level, Region};
use crate::map::projection::ProjectionKind;
use crate::map::sheet::PageSetup;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::people::PlaceId;
use crate::value::Choice;

/// A layer, or the lines or points of a GeoJSON file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Layer(Layer),
    Rivers,
    Places,
    Roads,
}

impl Theme {
    pub(super) const GEOJSON_ONLY: [(Self, &str); 3] =
        [(Self::Rivers, "rivers"), (Self::Places, "places"), (Self::Roads, "roads")];

    /// The layer that colours the ground.
    pub(super) fn ground_layer(self) -> Layer {
        if let Self::Layer(layer) = self { layer } else { Layer::Terrain }
    }
}

impl std::str::FromStr for Theme {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let layer = Layer::named(text.trim()).map(Self::Layer);
        let remedy = "use terrain, elevation, temperature, rain, koppen, plates, basins, area, realms, rivers, places or roads";
        let other =
            Self::GEOJSON_ONLY.into_iter().find(|(_, name)| text.trim().eq_ignore_ascii_case(name));
        layer
            .or(other.map(|(theme, _)| theme))
            .ok_or_else(|| ValueError::new("layer", text, remedy))
    }
}

/// What a wall map is centred on, if it is of no region.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WallFocus {
    /// The whole planet, around this longitude.
    Meridian(f64),
    /// A continent, a realm, a sea or the like, which fills the sheet.
    Area(PlaceId),
}

/// Each format takes what applies to it.
#[derive(Clone, PartialEq)]
pub(crate) struct Request {
    pub level: Level,
    /// It has a level of its own.
    pub region: Option<Region>,
    pub relief: Relief,
    /// A mesh has slopes in place of steps, and a region's picture is a heightmap.
    pub is_smooth: bool,
    pub has_texture: bool,
    /// An OBJ has one run of faces for each material. Otherwise its faces are in the cells' order.
    pub by_material: bool,
    pub theme: Theme,
    pub style: Style,
    pub detail: Detail,
    /// It makes a wall map.
    pub projection: Option<ProjectionKind>,
    pub focus: Option<WallFocus>,
    /// Of an equirectangular picture, a wall map, a heightmap or a texture, if that is not to have its usual one.
    pub size_px: Option<[u32; 2]>,
    /// The metres of black and of white in a heightmap, if it is not to have its usual ones.
    pub height_range_m: Option<[f64; 2]>,
    /// From a hex's top to its bottom, in a picture of regular hexes.
    pub hex_px: u32,
    pub setup: PageSetup,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            level: Level::USUAL,
            region: None,
            relief: Relief::default(),
            is_smooth: false,
            has_texture: false,
            by_material: true,
            theme: Theme::Layer(Layer::Terrain),
            style: Style::Natural,
            detail: Detail::Auto,
            projection: None,
            focus: None,
            size_px: None,
            height_range_m: None,
            hex_px: 100,
            setup: PageSetup::default(),
        }
    }
}

impl Request {
    pub fn cell_count(&self) -> u64 {
        self.region.map_or(self.level.cell_count(), Region::most_cells)
    }

    pub fn heights_size_px(&self) -> [u32; 2] {
        self.size_px.unwrap_or([1025; 2])
    }

    /// Whether it is drawn as a sheet is, and is not plain data or a plain picture.
    pub fn is_printed(&self, format: Format) -> bool {
        format.is_sheet()
            || (format == Format::Png
                && !self.is_smooth
                && (self.region.is_some() || self.projection.is_some()))
    }

    pub fn plain_size_px(&self) -> [u32; 2] {
        self.size_px.unwrap_or([2048, 1024])
    }
}
