//! The things that the planet's export dialog makes, and the choices that it keeps for each.

use super::export_area::{AreaChoice, ExportArea};
use crate::app::documents::export_controls;
use crate::app::planet::state::PlanetState;
use crate::app::widgets::purpose_cards::Purpose;
use crate::board::ReliefScale;
use crate::export::job::{ExportLayer, ExportRequest, Format};
use crate::grid::{GridSpec, Level, Region};
use crate::map::projection::ProjectionKind;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::render::SolidForm;

/// A fold-up globe starts on at most this level, whose hexes can still be read on A4.
const FINEST_USUAL_NET_LEVEL: Level = Level::clamped(4);

/// One kind of export. Each purpose has one or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Product {
    Model,
    GameMap,
    WallMap,
    FoldUpGlobe,
    TabletopMap,
    Table,
    Heightmap,
    PlanetPicture,
}

impl Product {
    pub const ALL: [Self; 8] = [
        Self::Model,
        Self::GameMap,
        Self::WallMap,
        Self::FoldUpGlobe,
        Self::TabletopMap,
        Self::Table,
        Self::Heightmap,
        Self::PlanetPicture,
    ];

    /// The product that matches the view: a map of a close view or of the paper style, and otherwise a model.
    pub fn on_screen(state: &PlanetState) -> Self {
        match ExportArea::on_screen(state) {
            _ if state.solid_form().is_some() => Self::Model,
            ExportArea::Planet if state.view.look.style == Style::Paper => Self::WallMap,
            ExportArea::Planet => Self::Model,
            _ => Self::GameMap,
        }
    }

    /// The product that a purpose starts on.
    pub fn first_for(purpose: Purpose) -> Self {
        Self::ALL.into_iter().find(|product| product.purpose() == purpose).unwrap_or(Self::Model)
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Self::Model => Purpose::Model,
            Self::GameMap | Self::WallMap | Self::FoldUpGlobe => Purpose::Print,
            Self::TabletopMap => Purpose::Tabletop,
            Self::Table | Self::Heightmap | Self::PlanetPicture => Purpose::Data,
        }
    }

    /// The name on the product's button, and its tooltip.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Model => ["Model", "A mesh, or a solid to print"],
            Self::GameMap => ["Game map", "A region in numbered hexes to play on, with its key"],
            Self::WallMap => ["Wall map", "The whole planet, or a large part of it, as a poster"],
            Self::FoldUpGlobe => ["Fold-up globe", "An icosahedron to cut out, fold and glue"],
            Self::TabletopMap => ["Tabletop map", "A region's hexes, with no margin"],
            Self::Table => ["Table", "A record for each hex, or for each river, place or road"],
            Self::Heightmap => ["Heightmap", "The ground's heights, for GIS or a game's terrain"],
            Self::PlanetPicture => ["Flat picture", "The whole planet, to wrap around a sphere"],
        }
    }

    /// Whether the product is a flat map of numbered hexes, which needs a region.
    pub fn is_hex_map(self) -> bool {
        matches!(self, Self::GameMap | Self::TabletopMap)
    }

    /// The name to suggest for the file, without an extension.
    pub fn file_stem(self, is_region: bool) -> &'static str {
        match self {
            Self::GameMap => "game-map",
            Self::WallMap => "wall-map",
            Self::FoldUpGlobe => "fold-up-globe",
            Self::TabletopMap => "tabletop-map",
            Self::Heightmap => "heights",
            _ if is_region => "region",
            _ => "planet",
        }
    }
}

/// What the user has chosen for one product. No product reads another's choices, so none has a hidden effect.
pub(super) struct ProductChoices {
    pub product: Product,
    pub format: Format,
    /// The options, apart from those that [`request`](Self::request) takes from the area and the view.
    pub options: ExportRequest,
    pub area: AreaChoice,
}

impl ProductChoices {
    pub fn new(product: Product) -> Self {
        let projected = |kind| ExportRequest { projection: Some(kind), ..Default::default() };
        let (format, options) = match product {
            Product::Model => (Format::Obj, ExportRequest::default()),
            Product::GameMap => (Format::Pdf, ExportRequest::default()),
            Product::WallMap => (Format::Pdf, projected(ProjectionKind::EqualEarth)),
            Product::FoldUpGlobe => (Format::Pdf, projected(ProjectionKind::Net)),
            Product::TabletopMap => (Format::Png, export_controls::usual_tabletop_request()),
            Product::Table => (Format::Csv, ExportRequest::default()),
            Product::Heightmap => (Format::Tif, ExportRequest::default()),
            Product::PlanetPicture => (Format::Png, ExportRequest::default()),
        };
        Self { product, format, options, area: AreaChoice::default() }
    }

    /// Takes the area, the level, the form and the style from the view.
    pub fn match_screen(&mut self, state: &PlanetState) {
        let (options, view, level) = (&mut self.options, &state.view, state.level());
        options.style = view.look.style;
        options.setup.unit = view.unit;
        // The natural globe's detail says nothing of a map on paper.
        let follows_detail = self.product == Product::Model || view.look.style == Style::Paper;
        options.detail = if follows_detail { view.detail } else { Detail::Auto };
        if self.product == Product::Model {
            options.has_pieces = state.solid_form() == Some(SolidForm::BoardGame);
            options.relief = match state.solid_form() {
                Some(SolidForm::Prisms(relief)) => relief,
                _ => ReliefScale::default(),
            };
        }
        let (area, level) = match (self.product, ExportArea::on_screen(state)) {
            (Product::FoldUpGlobe, _) => (ExportArea::Planet, level.min(FINEST_USUAL_NET_LEVEL)),
            (Product::WallMap, _) => (ExportArea::Planet, level),
            (Product::PlanetPicture, _) => (ExportArea::Planet, level.min(Level::BASE)),
            // A coarser level would lose the coastlines.
            (Product::Heightmap, ExportArea::Planet | ExportArea::Goldberg(_)) => {
                (ExportArea::Planet, level.max(Level::BASE))
            }
            (_, area) => (area, level),
        };
        self.area.reset(area, level);
    }

    /// The request that the choices stand for. `region` is that of the area.
    pub fn request(&self, region: Option<Region>, state: &PlanetState) -> ExportRequest {
        let is_png_heights = self.product == Product::Heightmap && self.format == Format::Png;
        let layer = match self.format {
            Format::GeoJson => self.options.layer,
            _ if is_png_heights && region.is_none() => ExportLayer::Layer(Layer::Elevation),
            _ => ExportLayer::Layer(state.view.look.layer),
        };
        let goldberg = match self.area.area {
            ExportArea::Goldberg(grid) => Some(grid),
            _ => None,
        };
        let is_smooth = region.is_some() && (is_png_heights || self.options.is_smooth);
        let level = region.map_or(self.area.level, |region| region.middle().level());
        ExportRequest { level, region, goldberg, layer, is_smooth, ..self.options.clone() }
    }

    /// The areas that the product can be made of.
    pub fn offered_areas(&self, state: &PlanetState) -> Vec<ExportArea> {
        if matches!(self.product, Product::FoldUpGlobe | Product::PlanetPicture) {
            return vec![ExportArea::Planet];
        }
        let of_solid = match state.solid_spec() {
            Some(GridSpec::Goldberg(grid)) if self.format.takes_any_grid() => {
                Some(ExportArea::Goldberg(grid))
            }
            Some(GridSpec::Region(region)) => Some(ExportArea::Slab(region)),
            _ => None,
        };
        let planet = (!self.product.is_hex_map()).then_some(ExportArea::Planet);
        let campaign = state.shown();
        let saved = campaign.regions.keys().cloned().map(ExportArea::Saved);
        of_solid.into_iter().chain(planet).chain([ExportArea::Frame]).chain(saved).collect()
    }
}
