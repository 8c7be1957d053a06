//! The legend, which lists what is on screen.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::screen::MapTextures;
use crate::app::widgets::{controls, theme};
use crate::grid::{CellId, Level};
use crate::map::theme::legend::LegendEntry;
use crate::map::theme::natural::{DISTANT_ROOFS, MEAN_CROP, PENTAGON};
use crate::people::geometry::{Cap, km};
use crate::people::{Gazetteer, LandUse};
use crate::render::{CameraView, Decorations, PlanetScene, TileSource};
use crate::value::unit::Unit;
use crate::world::Ground;

/// How many points are sampled along the view's longer side, as `[top-down, tilted]`.
const SAMPLES_ACROSS: [f64; 2] = [160.0, 36.0];
/// Fields and houses are looked for on this level, once its cells are this wide on screen, and within this radius.
const LAND_USE_LEVEL: Level = Level::clamped(14);
const MIN_LAND_USE_CELL_PT: f64 = 4.0;
const MAX_LAND_USE_RADIUS_RAD: f64 = km(20.0);

struct LegendContents {
    entries: Vec<LegendEntry>,
    has_pentagon: bool,
    /// Whether pentagons are marked along with the grid.
    marks_pentagons: bool,
}

#[derive(Default)]
pub(in crate::app) struct Legend {
    in_view: Task<LegendContents, (PlanetScene, CameraView, Unit)>,
    /// The game map's own legend, which replaces the sampled entries while that map is on screen.
    of_game_map: Option<Vec<LegendEntry>>,
    symbols: MapTextures,
    /// The camera of the last frame. A new one has not yet asked for its tiles.
    last_camera: Option<CameraView>,
}

impl Legend {
    /// Samples what is on screen. The list is left alone while the view moves, so that it does not flicker, and while
    /// tiles load, since reading them saves refining their cells again. The caller says so with `is_changing`.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        planet: &PlanetScene,
        camera_view: CameraView,
        unit: Unit,
        of_game_map: Option<Vec<LegendEntry>>,
        is_changing: bool,
    ) {
        let is_changed = self.of_game_map != of_game_map;
        self.of_game_map = of_game_map;
        if self.in_view.poll().unwrap_or(false) || is_changed {
            ctx.request_repaint();
        }
        self.in_view
            .discard_if(|(sampled, ..), _| may_hold_secrets(&sampled.source, &planet.source));
        let has_jumped = self.last_camera.replace(camera_view) != Some(camera_view);
        if has_jumped && !is_changing {
            ctx.request_repaint();
        } else if !is_changing {
            let view = (planet.clone(), camera_view, unit);
            self.in_view.request(Schedule::Background(ctx), view, |_| {
                |(planet, camera_view, unit), _| Some(in_view(&planet, &camera_view, unit))
            });
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, decorations: Decorations) {
        let in_view = self.in_view.value();
        let entries = self
            .of_game_map
            .as_ref()
            .or(in_view.map(|in_view| &in_view.entries))
            .map_or(&[][..], Vec::as_slice);
        let rows = entries.iter().map(|entry| {
            (entry.colour().map_or(egui::Color32::TRANSPARENT, theme::colour), entry.name.clone())
        });
        let pentagon = in_view
            .is_some_and(|in_view| {
                in_view.has_pentagon
                    && (decorations.pentagons || (decorations.grid && in_view.marks_pentagons))
            })
            .then(|| (theme::colour(PENTAGON), "Pentagon".to_owned()));
        let swatches = controls::legend(ui, &rows.chain(pentagon).collect::<Vec<_>>());
        for (entry, swatch) in entries.iter().zip(swatches) {
            if let Some(symbol) = entry.symbol {
                self.symbols.paint(ui.painter(), symbol, swatch.shrink(1.0));
            }
        }
    }
}

/// Whether the legend of one view may list a realm or a terrain that the audience of another must not see.
fn may_hold_secrets(sampled: &TileSource, shown: &TileSource) -> bool {
    let is_newly_blank = shown.known_if_blank().is_some() && sampled.known_if_blank().is_none();
    let stands_in =
        |people: &Gazetteer| shown.people.as_ref().is_some_and(|now| people.may_stand_in_for(now));
    is_newly_blank || !sampled.people.as_ref().is_none_or(stands_in)
}

fn in_view(planet: &PlanetScene, camera_view: &CameraView, unit: Unit) -> LegendContents {
    let step = camera_view.size.max_element() / SAMPLES_ACROSS[usize::from(camera_view.tilted)];
    let counts = (camera_view.size / step).ceil().as_uvec2();
    let places = (0..counts.y)
        .flat_map(|y| (0..counts.x).map(move |x| DVec2::new(x.into(), y.into()) * step));
    if let Some(solid) = &planet.solid {
        let cells =
            BTreeSet::from_iter(places.filter_map(|place| Some(solid.hit(camera_view, place)?.0)));
        let has_pentagon = cells.iter().any(|&cell| solid.grid().corners(cell).len() == 5);
        return LegendContents {
            entries: solid.legend(&Vec::from_iter(cells), planet.source.colouring(), unit),
            has_pentagon,
            marks_pentagons: planet.has_simple_cells(),
        };
    }
    let level = planet.drawn_level(camera_view);
    let cells: BTreeSet<_> = places
        .filter_map(|place| planet.pick(camera_view, place))
        .map(|cell| cell.at_level(level_to_read(planet, camera_view, level, cell)))
        .collect();
    let grounds: Vec<_> = cells.iter().map(|&cell| (cell, planet.source.ground(cell))).collect();
    let on_screen = |point| {
        planet
            .place(camera_view, point)
            .is_some_and(|at| at == at.clamp(DVec2::ZERO, camera_view.size))
    };
    let mut entries = planet.source.colouring().legend(&grounds, unit);
    for entry in land_use_entries(planet, camera_view, &grounds) {
        if entries.iter().all(|listed| listed.name != entry.name) {
            entries.push(entry);
        }
    }
    LegendContents {
        entries,
        marks_pentagons: planet.has_simple_cells(),
        has_pentagon: level
            .pentagons()
            .any(|cell| cells.contains(&cell) || on_screen(cell.point())),
    }
}

/// The lines for the fields and the houses that lie over the terrain, around the middle of a close view.
fn land_use_entries(
    planet: &PlanetScene,
    camera_view: &CameraView,
    grounds: &[(CellId, Ground)],
) -> Vec<LegendEntry> {
    let is_drawn = planet.source.shows_land_use
        && planet.source.look.is_natural_terrain()
        && camera_view.spacing(LAND_USE_LEVEL) >= MIN_LAND_USE_CELL_PT;
    let middle = planet.pick(camera_view, camera_view.size / 2.0).filter(|_| is_drawn);
    let Some((people, middle)) = planet.source.people.as_ref().zip(middle) else {
        return Vec::new();
    };
    let cap =
        Cap { middle: middle.point(), radius: camera_view.range.min(MAX_LAND_USE_RADIUS_RAD) };
    let footprints = Vec::from_iter(
        people.footprints(cap, LAND_USE_LEVEL).into_iter().map(|(_, footprint)| footprint),
    );
    let is_seen_land = |(cell, ground): &&(CellId, Ground)| {
        cap.holds(cell.point())
            && !ground.terrain.is_water()
            && planet.source.colouring().shows(*cell)
    };
    let uses = Vec::from_iter(grounds.iter().filter(is_seen_land).map(|(cell, ground)| {
        LandUse::at(&footprints, cell.point(), ground.terrain, 0.0, LAND_USE_LEVEL)
    }));
    let rows = [
        (MEAN_CROP, "Farmland", uses.iter().any(|used| used.farmed > 0.5 && used.built <= 0.5)),
        (DISTANT_ROOFS, "Built-up", uses.iter().any(|used| used.built > 0.5)),
    ];
    let present = rows.into_iter().filter(|&(.., is_present)| is_present);
    present.map(|(colour, name, _)| LegendEntry::plain(colour, name.to_owned())).collect()
}

/// The level at which to sample a cell. On refinement 2, scattered fine cells are slow to read, so a tilted
/// view goes one level coarser each time that the distance doubles.
fn level_to_read(
    planet: &PlanetScene,
    camera_view: &CameraView,
    drawn: Level,
    cell: CellId,
) -> Level {
    if !camera_view.tilted || drawn <= Level::BASE || planet.source.world.keeps_heights() {
        return drawn;
    }
    let doublings = (cell.point().distance(camera_view.eye) / camera_view.range).log2() as u8;
    Level::clamped(drawn.get().saturating_sub(doublings)).max(Level::BASE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::theme::look::{Layer, Look, Style};
    use crate::people::tests::PEOPLE;
    use crate::people::{Audience, OwnerLayer};
    use crate::world::World;

    #[test]
    fn the_game_masters_legend_is_too_secret_for_the_players_but_not_the_reverse() {
        let world = std::sync::Arc::new(World::of(PEOPLE.world().recipe(), Some(PEOPLE.world())));
        let [masters, players] = [false, true].map(|is_players| {
            let audience = Audience::players_if(is_players);
            let look = Look { style: Style::Natural, layer: Layer::Realms };
            let mut source = TileSource::new(world.clone(), look);
            source.people =
                Some(PEOPLE.with_owner_layer(OwnerLayer { audience, ..Default::default() }));
            source
        });
        assert!(may_hold_secrets(&masters, &players));
        assert!(!may_hold_secrets(&players, &masters) && !may_hold_secrets(&players, &players));
    }
}
