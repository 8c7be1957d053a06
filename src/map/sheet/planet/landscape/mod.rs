//! The ground as a continuous landscape: height tints, woods, tapered rivers, and a coast with waterlining.

mod land;
mod legend;
mod water;

use std::sync::Arc;

use glam::DVec2;

use super::pictures;
use super::sites::PlacedSite;
use super::spec::PlanetSheet;
use crate::grid::Level;
use crate::map::Field;
use crate::map::drawing::{Drawing, Picture};
use crate::map::features::{GroundNode, GroundRaster, LandUseFields};
use crate::map::labels::placer::LabelPlacer;
use crate::map::sheet::legend::LegendItem;
use crate::map::theme::detail::Detail;
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{DrawnCover, HEIGHT_BANDS};
use crate::map::theme::legend::LegendEntry;
use crate::map::theme::look::Style;
use crate::map::theme::people::river_ink;
use crate::map::theme::{paper, print};
use crate::world::Terrain;

/// The smallest island or lake that is drawn.
const MIN_ISLAND_MM2: f64 = 0.12;
/// The smallest patch of a cover or a height band that is drawn.
const MIN_PATCH_MM2: f64 = 0.9;
type Rings = Vec<Vec<DVec2>>;

/// The land cover. Each field is positive where its cover lies.
struct Covers {
    woods: Field,
    sand: Field,
    marsh: Field,
    snow: Field,
    land_use: Option<LandUseFields>,
}

enum GroundFill {
    Vector(Box<Covers>),
    /// A picture, and its legend.
    Raster(Arc<Picture>, Vec<LegendEntry>),
}

pub(super) struct Landscape<'a> {
    sheet: PlanetSheet<'a>,
    raster: &'a GroundRaster,
    /// Positive on land.
    shore: Field,
    coast: Rings,
    fill: GroundFill,
}

impl<'a> Landscape<'a> {
    pub fn new(sheet: PlanetSheet<'a>, raster: &'a GroundRaster, sites: &[PlacedSite<'_>]) -> Self {
        let (source, look) = (sheet.spec.source, sheet.look());
        let towns: Vec<DVec2> =
            sites.iter().filter(|site| site.is_on_land()).map(|site| site.place).collect();
        let mut shore = raster.field(0.0, |node| node.shore);
        let fill = if !source.is_continuous() {
            let level = match source.detail {
                Detail::Full => Level::clamped(raster.level.get() - 1).max(Level::BASE),
                _ => sheet.spec.level.min(raster.level),
            };
            let (picture, cell_shore, cells) =
                pictures::by_cell(sheet, raster, level, source.detail != Detail::Hexes);
            shore = cell_shore;
            GroundFill::Raster(picture.into(), source.colouring.legend(&cells, source.unit))
        } else if look.style == Style::Natural {
            use Terrain::*;
            shore.raise_around(&towns);
            let shown = [
                DeepOcean, Sea, Shallows, SeaIce, Grassland, Steppe, Desert, Forest, Rainforest,
                Taiga, Tundra, Rock, Snow,
            ];
            let legend = shown.map(|terrain| look.entry(terrain, crate::grid::Level::BASE)).into();
            GroundFill::Raster(pictures::natural(raster, &shore).into(), legend)
        } else {
            GroundFill::Vector(Covers::new(sheet, raster).into())
        };
        shore.raise_around(&towns);
        Self { sheet, raster, coast: shore.outlines(0.0, MIN_ISLAND_MM2), shore, fill }
    }

    /// The height of the land at `place`, or `None` over water.
    pub fn height_m(&self, place: DVec2) -> Option<f32> {
        (self.shore.at(place) > 0.0).then(|| self.raster.at(place).height_m)
    }

    pub fn drawn_at(&self, place: DVec2) -> DrawnCover {
        let is_land = self.shore.at(place) > 0.0;
        let GroundFill::Vector(covers) = &self.fill else {
            return if is_land { DrawnCover::Open } else { DrawnCover::Water };
        };
        match [&covers.snow, &covers.woods, &covers.marsh, &covers.sand]
            .map(|cover| cover.at(place) > 0.0)
        {
            [true, ..] if !is_land => DrawnCover::SeaIce,
            _ if !is_land => DrawnCover::Water,
            [true, ..] => DrawnCover::Snow,
            [_, true, ..] => DrawnCover::Woods,
            [_, _, true, _] => DrawnCover::Marsh,
            [.., true] => DrawnCover::Sand,
            _ => DrawnCover::Open,
        }
    }

    /// Whether small text would be lost among trees, roofs or shaded slopes.
    pub fn is_busy(&self, place: DVec2) -> bool {
        let GroundFill::Vector(covers) = &self.fill else { return false };
        if !self.raster.is_known(place) {
            return false;
        }
        self.drawn_at(place) == DrawnCover::Woods
            || self.height_m(place).is_some_and(|height_m| height_m > HEIGHT_BANDS[2].0)
            || covers.land_use.as_ref().is_some_and(|land_use| land_use.built.at(place) > 0.5)
    }

    /// Covers the ground that the party does not know with blank paper. No terrain data lies under it.
    pub fn draw_blank(&self, canvas: &mut Drawing) {
        canvas.start_layer("Unknown ground");
        if let Some(unknown) = &self.raster.unknown {
            let rings = unknown.outlines(0.0, MIN_ISLAND_MM2);
            canvas.area(rings.clone(), inks::BLANK);
            canvas.lines(rings, 0.12 * self.sheet.pen, paper::faded(paper::NUMBER, 110));
        }
    }

    /// Draws the ground, makes names avoid its rivers and coasts, and returns its legend.
    pub fn draw(&self, canvas: &mut Drawing, placer: &mut LabelPlacer) -> Vec<LegendItem> {
        let (pen, is_natural) = (self.sheet.pen, self.sheet.style() == Style::Natural);
        let river_ink = river_ink(self.sheet.style());
        let mut legend = match &self.fill {
            GroundFill::Vector(covers) => {
                let legend = self.draw_land(canvas, covers);
                self.draw_rivers(canvas, river_ink, placer);
                canvas.start_layer("Water");
                self.draw_water(canvas, covers);
                legend
            }
            GroundFill::Raster(picture, entries) => {
                canvas.picture(Arc::clone(picture));
                if self.sheet.look().shows_rivers() {
                    self.draw_rivers(canvas, river_ink, placer);
                }
                entries.iter().cloned().map(Into::into).collect()
            }
        };
        let (width, ink) =
            if is_natural { (0.1, print::NATURAL_COAST) } else { (0.23, paper::COAST) };
        canvas.start_layer("Coasts");
        canvas.lines(self.coast.clone(), width * pen * pen.min(1.0), ink);
        for ring in &self.coast {
            placer.avoid_line(ring, 1.0);
        }
        if self.sheet.look().shows_rivers() && !self.raster.rivers.is_empty() {
            legend.push(LegendItem::river(river_ink, &legend));
        }
        legend
    }
}

impl Covers {
    fn new(sheet: PlanetSheet<'_>, raster: &GroundRaster) -> Self {
        let field = |value: fn(&GroundNode) -> f32| raster.field(0.3, value);
        let people = sheet.spec.source.colouring.people;
        let land_use = LandUseFields::new(people, sheet.frame, sheet.spec.cap, raster);
        let mut woods = field(|node| node.trees);
        if let Some(land_use) = &land_use {
            for (node, trees) in woods.values.iter_mut().enumerate() {
                *trees =
                    trees.min(0.5 - land_use.farmed.values[node].max(land_use.built.values[node]));
            }
        }
        Self {
            woods,
            sand: field(|node| node.sand - 0.5),
            marsh: field(|node| if node.shore > 0.0 { node.marsh - 0.5 } else { -0.1 }),
            snow: field(|node| node.snow),
            land_use,
        }
    }
}
