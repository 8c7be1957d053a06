//! Drawing a map of the planet, from the ground up to its names.

use glam::DVec2;

use super::hexes::Hexes;
use super::landscape::Landscape;
use super::places::{self, Spot};
use super::{hex_grid, key_entries, lettering, pictures, works};
use crate::campaign::Marker;
use crate::grid::Level;
use crate::map::drawing::Drawing;
use crate::map::features::{MapArea, MapFeatures, Surface};
use crate::map::labels::names::Names;
use crate::map::projection::MapFrame;
use crate::map::projection::Projection;
use crate::map::sheet::legend::LegendItem;
use crate::map::sheet::printed_map::{Contents, Placement};
use crate::map::sheet::{Purpose, hex_numbers};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::Familiarity;
use crate::people::geometry::{Cap, km};
use crate::value::words::Unit;
use crate::world::World;

/// The ground is read at nodes this far apart, and in a preview at no more than so many along the map.
pub(super) const NODE_STEP: f64 = 0.34;
const MOST_PREVIEW_NODES: f64 = 420.0;
/// Roads and places are taken from the finest level whose cells are this wide, with no more than so many to the rim.
const LEAST_ROAD_CELL: f64 = 1.4;
const MOST_CELLS_TO_RIM: f64 = 260.0;
/// A sheet shows the ranks that a screen would whose points were this long.
const RANK_POINT: f64 = 0.14;

/// What is mapped, and in what look.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub world: &'a World,
    pub colouring: Colouring<'a>,
    pub markers: &'a [&'a Marker],
    pub detail: Detail,
    pub unit: Unit,
}

impl Subject<'_> {
    /// For a map whose scale does not follow its hexes.
    pub(super) fn drawn_by_default(self) -> Self {
        Self {
            detail: if self.detail == Detail::Auto { Detail::Full } else { self.detail },
            ..self
        }
    }
}

/// What a kind of map draws over the ground, such as folds or a graticule.
pub(super) type Overlay<'a> = &'a dyn Fn(&mut Drawing, MapFrame<'_>, &mut Names<'_>);

pub(super) struct Chart<'a> {
    /// Its detail is not `Auto`.
    pub subject: Subject<'a>,
    /// That of its hexes.
    pub level: Level,
    pub cap: Cap,
    /// A wall map has no list of them.
    pub hexes: Option<Hexes>,
    /// Without one it is named after its greatest place.
    pub title: Option<String>,
}

/// One drawing of a chart.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub chart: &'a Chart<'a>,
    pub frame: MapFrame<'a>,
    pub pen: f64,
}

impl Chart<'_> {
    pub fn is_numbered(&self) -> bool {
        self.hexes.as_ref().is_some_and(Hexes::is_numbered)
    }

    /// The style of its lines and names. Over a layer of data they are dark, as on paper.
    pub fn style(&self) -> Style {
        let look = self.subject.colouring.look;
        if look.layer == Layer::Terrain { look.style } else { Style::Paper }
    }

    /// Its hexes, if each has one colour.
    pub fn filled_hexes(&self) -> Option<&Hexes> {
        let is_full = self.subject.detail == Detail::Full
            && self.subject.colouring.look.layer == Layer::Terrain;
        self.hexes.as_ref().filter(|_| !is_full)
    }

    pub fn paint(
        &self,
        canvas: &mut Drawing,
        projection: &dyn Projection,
        placement: Placement<'_>,
        overlay: Overlay<'_>,
    ) -> Option<Contents> {
        let Placement { origin, scale, pen, purpose, progress } = placement;
        let frame = MapFrame { projection, origin, scale };
        let (sheet, bounds) = (Sheet { chart: self, frame, pen }, frame.bounds());
        let step = match purpose {
            Purpose::Preview => {
                NODE_STEP.max((bounds[1] - bounds[0]).max_element() / MOST_PREVIEW_NODES)
            }
            Purpose::Sheet | Purpose::Picture => NODE_STEP,
        };
        let has_ground = self.subject.detail != Detail::Hexes || self.hexes.is_none();
        let (surface, features) = rayon::join(
            || {
                has_ground.then(|| {
                    Surface::read(
                        self.subject.world,
                        self.subject.colouring.known,
                        frame,
                        step,
                        progress,
                    )
                })
            },
            || self.subject.colouring.people.map(|people| MapFeatures::new(people, sheet.area())),
        );
        let surface = match surface {
            Some(surface) => Some(surface?),
            None => None,
        };
        progress.report(0.5).then_some(())?;
        let spots = places::spots(sheet, features.as_ref(), surface.as_ref());

        let mut key = None;
        let (legend, land) = rayon::in_place_scope(|scope| {
            scope.spawn(|_| key = key_entries::entries(sheet, &spots, purpose, progress));
            draw(canvas, sheet, surface.as_ref(), features.as_ref(), &spots, overlay)
        });
        let title = self.title.clone().unwrap_or_else(|| places::title(sheet, &spots, land));
        Some(Contents { title, legend, key: key? })
    }
}

/// Returns the legend, and the name of the largest area that shows.
fn draw(
    canvas: &mut Drawing,
    sheet: Sheet<'_>,
    surface: Option<&Surface>,
    features: Option<&MapFeatures>,
    spots: &[Spot<'_>],
    overlay: Overlay<'_>,
) -> (Vec<LegendItem>, Option<String>) {
    let (frame, bounds) = (sheet.frame, sheet.frame.bounds());
    let shows = |place: DVec2| frame.shows(place);
    let is_known = |place: DVec2| {
        let known = sheet.chart.subject.colouring.known;
        known.is_none_or(|known| {
            frame.point_at(place).is_some_and(|point| known.at(point) >= Familiarity::Seen)
        })
    };
    let mut names = Names::new(bounds, &shows);
    let landscape = surface.filter(|_| sheet.chart.filled_hexes().is_none());
    let landscape = landscape.map(|surface| Landscape::new(sheet, surface, spots));
    let mut legend = Vec::new();
    canvas.clipped(frame.outline(), |canvas| {
        legend = sheet.draw_ground(canvas, surface, landscape.as_ref(), &mut names);
        if let Some(features) = features {
            legend.extend(works::draw(canvas, sheet, features, spots, &mut names));
        }
    });
    overlay(canvas, frame, &mut names);

    let hexagons = sheet.chart.hexes.iter().flat_map(|hexes| &hexes.hexagons);
    let numbered = hexagons.filter_map(|own| Some((own.number?, frame.placed(own.centre))));
    let numbers = hex_numbers::set(numbered, sheet.hex_mm(), &shows);
    for number in &numbers {
        names.avoid_number(number);
    }
    // A name that ran on over blank hexes would trace the river or the range that it belongs to.
    names.keep_within(&is_known);
    let marked = lettering::take_marks(sheet, spots, &mut names);
    let land = lettering::write(sheet, &marked, features, landscape.as_ref(), &mut names);
    let is_busy = |place: DVec2| landscape.as_ref().is_some_and(|own| own.is_busy(place));
    hex_numbers::draw(canvas, numbers, sheet.hex_mm(), &mut names, is_busy);
    if let Some(landscape) = &landscape {
        hex_grid::draw_terrain_marks(canvas, sheet, landscape, &names);
    }
    legend.extend(lettering::draw_marks(canvas, sheet, &marked));
    // The owner's roads and rivers share the made ones' lines.
    let mut listed = std::collections::BTreeSet::new();
    legend.retain(|item| listed.insert(item.name.clone()));
    names.draw(canvas);
    (legend, land)
}

impl Sheet<'_> {
    pub fn look(self) -> Look {
        self.chart.subject.colouring.look
    }

    pub fn style(self) -> Style {
        self.chart.style()
    }

    pub fn hex_mm(self) -> f64 {
        let is_own_unit = self.chart.is_numbered();
        if is_own_unit {
            self.frame.scale
        } else {
            self.chart.level.spacing_rad() / self.frame.rad_per_mm()
        }
    }

    fn area(self) -> MapArea {
        let least = (LEAST_ROAD_CELL * self.frame.rad_per_mm())
            .max(self.chart.cap.radius / MOST_CELLS_TO_RIM);
        MapArea::with_cells(self.chart.cap, least)
    }

    /// Whether things show that a screen shows at up to so many radians to a point.
    pub fn shows_rank(self, farthest_scale: f64) -> bool {
        // Each rank goes with its roads, which the map's level may lack.
        let least = match self.area().level.get() {
            ..9 => km(1.0),
            9..12 => km(0.32),
            12.. => 0.0,
        };
        (self.frame.rad_per_mm() * RANK_POINT * self.pen).max(least) <= farthest_scale
    }

    /// With its grid. Returns the legend of that.
    pub fn draw_ground(
        self,
        canvas: &mut Drawing,
        surface: Option<&Surface>,
        landscape: Option<&Landscape<'_>>,
        names: &mut Names<'_>,
    ) -> Vec<LegendItem> {
        if let Some(landscape) = landscape {
            let legend = landscape.draw(canvas, names);
            landscape.draw_blank(canvas);
            hex_grid::draw_lines(canvas, self);
            return legend;
        }
        let Some(hexes) = &self.chart.hexes else { return Vec::new() };
        let (colouring, MapFrame { origin, scale, .. }) =
            (self.chart.subject.colouring, self.frame);
        canvas.scaled(origin, scale, |canvas| hexes.fill(canvas, colouring));
        if let Some(surface) = surface {
            let is_dry = |node: usize| {
                hexes
                    .at(self.frame, surface.grid.place(node))
                    .is_some_and(|own| own.is_known && !own.ground.terrain.is_water())
            };
            canvas.picture(pictures::shading(surface, is_dry));
        }
        canvas.scaled(origin, scale, |canvas| {
            hexes.draw(canvas, colouring.look, self.hex_mm() / scale)
        });
        hexes.legend(colouring, self.chart.subject.unit)
    }
}
