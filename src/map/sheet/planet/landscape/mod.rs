//! The ground as a drawn map: bands of height, masses of wood, tapered rivers, and a coast with water lines off it.

mod land;
mod legend;
mod water;

use std::sync::Arc;

use glam::DVec2;

use super::chart::Sheet;
use super::pictures;
use super::places::Spot;
use crate::grid::Level;
use crate::map::Field;
use crate::map::drawing::{Drawing, Picture};
use crate::map::features::{LandUseFields, Node, Surface};
use crate::map::labels::names::Names;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::theme::detail::Detail;
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{Drawn, HEIGHT_BANDS};
use crate::map::theme::look::{Layer, LegendEntry, Style};
use crate::map::theme::{natural, paper};
use crate::world::Terrain;

/// The smallest island or lake that is drawn, and the smallest patch of anything else, in square millimetres.
const LEAST_ISLAND: f64 = 0.12;
const LEAST_PATCH: f64 = 0.9;
type Rings = Vec<Vec<DVec2>>;

/// What covers the ground. Each is positive where it does.
struct Covers {
    woods: Field,
    sand: Field,
    marsh: Field,
    snow: Field,
    used: Option<LandUseFields>,
}

enum Fill {
    Inked(Box<Covers>),
    /// With its legend.
    Pictured(Arc<Picture>, Vec<LegendEntry>),
}

pub(super) struct Landscape<'a> {
    sheet: Sheet<'a>,
    surface: &'a Surface,
    /// Positive on land.
    shore: Field,
    coast: Rings,
    fill: Fill,
}

impl<'a> Landscape<'a> {
    pub fn new(sheet: Sheet<'a>, surface: &'a Surface, spots: &[Spot<'_>]) -> Self {
        let (subject, look) = (sheet.chart.subject, sheet.look());
        let towns: Vec<DVec2> =
            spots.iter().filter(|spot| spot.is_on_land()).map(|spot| spot.place).collect();
        let mut shore = surface.field(0.0, |node| node.shore);
        let fill = if subject.detail != Detail::Full || look.layer != Layer::Terrain {
            let level = match subject.detail {
                Detail::Full => Level::clamped(surface.level.get() - 1).max(Level::BASE),
                _ => sheet.chart.level.min(surface.level),
            };
            let (picture, own_shore, cells) =
                pictures::by_cell(sheet, surface, level, subject.detail != Detail::Hexes);
            shore = own_shore;
            Fill::Pictured(picture.into(), subject.colouring.legend(&cells, subject.unit))
        } else if look.style == Style::Natural {
            use Terrain::*;
            shore.raise_around(&towns);
            let shown = [
                DeepOcean, Sea, Shallows, SeaIce, Grassland, Steppe, Desert, Forest, Rainforest,
                Taiga, Tundra, Rock, Snow,
            ];
            Fill::Pictured(
                pictures::natural(surface, &shore).into(),
                shown.map(|own| look.entry(own)).into(),
            )
        } else {
            Fill::Inked(Covers::new(sheet, surface).into())
        };
        shore.raise_around(&towns);
        Self { sheet, surface, coast: shore.outlines(0.0, LEAST_ISLAND), shore, fill }
    }

    /// It is `None` over water.
    pub fn height_m(&self, place: DVec2) -> Option<f32> {
        (self.shore.at(place) > 0.0).then(|| self.surface.at(place).height_m)
    }

    pub fn drawn_at(&self, place: DVec2) -> Drawn {
        let is_land = self.shore.at(place) > 0.0;
        let Fill::Inked(covers) = &self.fill else {
            return if is_land { Drawn::Open } else { Drawn::Water };
        };
        match [&covers.snow, &covers.woods, &covers.marsh, &covers.sand]
            .map(|own| own.at(place) > 0.0)
        {
            [true, ..] if !is_land => Drawn::SeaIce,
            _ if !is_land => Drawn::Water,
            [true, ..] => Drawn::Snow,
            [_, true, ..] => Drawn::Woods,
            [_, _, true, _] => Drawn::Marsh,
            [.., true] => Drawn::Sand,
            _ => Drawn::Open,
        }
    }

    /// Whether small text would be lost among trees, roofs or shaded slopes.
    pub fn is_busy(&self, place: DVec2) -> bool {
        let Fill::Inked(covers) = &self.fill else { return false };
        if !self.surface.is_known(place) {
            return false;
        }
        self.drawn_at(place) == Drawn::Woods
            || self.height_m(place).is_some_and(|height_m| height_m > HEIGHT_BANDS[2].0)
            || covers.used.as_ref().is_some_and(|used| used.built.at(place) > 0.5)
    }

    /// Blank paper over what the party does not know. Only filler lies under it.
    pub fn draw_blank(&self, canvas: &mut Drawing) {
        if let Some(unknown) = &self.surface.unknown {
            let rings = unknown.outlines(0.0, LEAST_ISLAND);
            canvas.area(rings.clone(), inks::BLANK);
            canvas.lines(rings, 0.12 * self.sheet.pen, paper::faded(paper::NUMBER, 110));
        }
    }

    /// Returns its legend.
    pub fn draw(&self, canvas: &mut Drawing, names: &mut Names<'_>) -> Vec<LegendItem> {
        let (pen, is_natural) = (self.sheet.pen, self.sheet.style() == Style::Natural);
        let river_ink = if is_natural { paper::opaque(natural::RIVER) } else { paper::RIVER };
        let mut legend = match &self.fill {
            Fill::Inked(covers) => {
                let legend = self.draw_land(canvas, covers);
                self.draw_rivers(canvas, river_ink, names);
                self.draw_water(canvas, covers);
                legend
            }
            Fill::Pictured(picture, entries) => {
                canvas.picture(Arc::clone(picture));
                if self.sheet.look().shows_rivers() {
                    self.draw_rivers(canvas, river_ink, names);
                }
                entries.iter().cloned().map(Into::into).collect()
            }
        };
        let (width, ink) = if is_natural { (0.1, [16, 44, 64, 170]) } else { (0.23, paper::COAST) };
        canvas.lines(self.coast.clone(), width * pen * pen.min(1.0), ink);
        for ring in &self.coast {
            names.avoid(ring, 1.0);
        }
        if self.sheet.look().shows_rivers() && !self.surface.rivers.is_empty() {
            legend.push(LegendItem {
                swatch: Swatch::Stroke(river_ink),
                name: if legend.iter().any(|item| item.name == "River") {
                    "Stream"
                } else {
                    "River"
                }
                .to_owned(),
            });
        }
        legend
    }
}

impl Covers {
    fn new(sheet: Sheet<'_>, surface: &Surface) -> Self {
        let field = |value: fn(&Node) -> f32| surface.field(0.3, value);
        let people = sheet.chart.subject.colouring.people;
        let used = LandUseFields::new(people, sheet.frame, sheet.chart.cap, surface);
        let mut woods = field(|node| node.trees);
        if let Some(used) = &used {
            for (node, trees) in woods.values.iter_mut().enumerate() {
                *trees = trees.min(0.5 - used.farmed.values[node].max(used.built.values[node]));
            }
        }
        Self {
            woods,
            sand: field(|node| node.sand - 0.5),
            marsh: field(|node| if node.shore > 0.0 { node.marsh - 0.5 } else { -0.1 }),
            snow: field(|node| node.snow),
            used,
        }
    }
}
