//! Drawing a map of the planet in the atlas look, from the ground up to its names. A game map is passed on to `game`.

use glam::DVec2;

use super::ground::read_ground;
use super::landscape::Landscape;
use super::sites::{self, PlacedSite};
use super::spec::{DrawOverlay, MapSpec, PlanetSheet};
use super::{game, hex_grid, key_entries, lettering, roads, rumours};
use crate::hex::IdStyle;
use crate::map::drawing::Drawing;
use crate::map::features::{GroundRaster, MapFeatures};
use crate::map::labels::placer::LabelPlacer;
use crate::map::projection::{MapFrame, Projection};
use crate::map::sheet::MapParts;
use crate::map::sheet::hex_numbers;
use crate::map::sheet::labels::SheetLabels;
use crate::map::sheet::legend::LegendItem;
use crate::map::sheet::printed_map::{MapPlacement, SheetExtras};

/// Draws a whole map. Returns its title, legend and key, or `None` if the user cancelled.
pub(super) fn paint(
    canvas: &mut Drawing,
    spec: &MapSpec<'_>,
    projection: &dyn Projection,
    placement: MapPlacement<'_>,
    overlay: DrawOverlay<'_>,
) -> Option<SheetExtras> {
    let MapPlacement { origin, scale, pen, purpose, progress, .. } = placement;
    let sheet = PlanetSheet { spec, frame: MapFrame { projection, origin, scale }, pen };
    if let Some(hexes) = spec.game_hexes() {
        return game::paint(canvas, sheet, hexes, placement, overlay);
    }
    let (raster, features) = rayon::join(
        || read_ground(sheet, purpose, progress),
        || spec.source.colouring.people.map(|people| MapFeatures::new(people, sheet.area())),
    );
    let raster = raster?;
    progress.report(0.5).then_some(())?;
    let mut sites = sites::collect(sheet, features.as_ref(), &raster);
    sites.retain(|site| placement.parts.sites || site.kind.is_none());

    let mut key = None;
    let (legend, largest_area) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| key = key_entries::entries(sheet, &sites, None, purpose, progress));
        draw(canvas, sheet, &raster, features.as_ref(), &sites, overlay)
    });
    let title = spec.title.clone().unwrap_or_else(|| sites::title(sheet, &sites, largest_area));
    Some(SheetExtras { title, legend, key: key? })
}

/// Draws every layer. Returns the legend, and the name of the largest area that shows.
fn draw(
    canvas: &mut Drawing,
    sheet: PlanetSheet<'_>,
    raster: &GroundRaster,
    features: Option<&MapFeatures>,
    sites: &[PlacedSite<'_>],
    overlay: DrawOverlay<'_>,
) -> (Vec<LegendItem>, Option<String>) {
    let frame = sheet.frame;
    let is_on_map = |place: DVec2| frame.shows(place);
    let is_known = |place: DVec2| sheet.is_known(place);
    let mut labels = SheetLabels::new(frame.bounds(), &is_on_map);
    let landscape = Landscape::new(sheet, raster, sites);
    let mut legend = Vec::new();
    canvas.clipped(frame.outline(), |canvas| {
        legend = draw_ground(canvas, sheet, &landscape, &mut labels.placer);
        canvas.start_layer("Roads and borders");
        if let Some(features) = features {
            legend.extend(roads::draw(canvas, sheet, features, sites, &mut labels.placer));
        }
    });
    canvas.start_layer("Outline and graticule");
    overlay(canvas, frame, &mut labels);

    let hexagons = sheet.spec.hexes.iter().flat_map(|hexes| hexes.members());
    let numbered = hexagons.filter_map(|hex| Some((hex.number?, frame.placed(hex.centre))));
    let numbers = hex_numbers::typeset(
        numbered,
        IdStyle::Numbered,
        sheet.hex_mm(),
        &is_on_map,
        &mut labels.placer,
    );
    rumours::write(sheet, &mut labels);
    // A name that ran on over blank hexes would trace the river or the range that it belongs to.
    labels.is_allowed = &is_known;
    let marked = lettering::place_marks(sheet, sites, &mut labels);
    let largest_area = lettering::write_names(sheet, &marked, features, &landscape, &mut labels);
    let is_busy = |place: DVec2| landscape.is_busy(place);
    canvas.start_layer(MapParts::NUMBERS_LAYER);
    hex_numbers::draw(canvas, numbers, sheet.hex_mm(), &mut labels.placer, is_busy);
    canvas.start_layer("Terrain marks");
    hex_grid::draw_terrain_marks(canvas, sheet, &landscape, &labels.placer);
    canvas.start_layer(MapParts::SITES_LAYER);
    legend.extend(lettering::draw_marks(canvas, sheet, &marked));
    // The owner's roads and rivers share their legend items with the generated ones.
    let mut listed = std::collections::BTreeSet::new();
    legend.retain(|item| listed.insert(item.name.clone()));
    canvas.start_layer(MapParts::NAMES_LAYER);
    labels.draw(canvas);
    (legend, largest_area)
}

/// Draws the ground and the hex grid, and returns their legend.
pub(super) fn draw_ground(
    canvas: &mut Drawing,
    sheet: PlanetSheet<'_>,
    landscape: &Landscape<'_>,
    placer: &mut LabelPlacer,
) -> Vec<LegendItem> {
    let legend = landscape.draw(canvas, placer);
    landscape.draw_blank(canvas);
    canvas.start_layer(MapParts::GRID_LAYER);
    hex_grid::draw_lines(canvas, sheet);
    legend
}
