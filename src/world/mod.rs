//! The ground: heights, climate and terrain for every cell of every level.
//!
//! Whatever needs the whole globe runs once, on level 7. Coarser levels summarise that, and finer
//! ones are a pure function of it, the seed and the place, so the level never changes the world.
//!
//! ```
//! use hexorb::grid::{CellId, LatLon, Level};
//! use hexorb::world::{Settings, World};
//!
//! let world = World::new(&Settings::default().with_seed("mirkwood".parse()?));
//! let ground = world.ground(CellId::at(LatLon::new(48.0, 11.0)?, Level::new(12)?));
//! println!("{} at {:.0} m", ground.terrain, ground.elevation_m);
//! # Ok::<(), hexorb::ValueError>(())
//! ```

mod base;
mod climate;
mod crossing;
mod drainage;
mod erosion;
#[cfg(feature = "viewer")]
mod facet;
mod field;
mod flood;
mod globe;
mod ground;
mod heightmap;
mod koppen;
mod lakes;
mod local;
mod node;
mod plates;
#[cfg(feature = "viewer")]
mod preset;
#[cfg(feature = "viewer")]
mod reader;
mod refine;
mod relief;
mod seed;
mod settings;
#[cfg(feature = "viewer")]
mod solid;
mod summary;
mod survey;
mod terrain;
#[cfg(all(test, feature = "viewer"))]
mod tests;
mod tributaries;
mod weather;

use std::sync::{Arc, OnceLock};

pub use ground::Ground;
pub use koppen::Koppen;
pub use seed::Seed;
pub use settings::Settings;
pub use terrain::Terrain;

pub(crate) use crossing::Crossing;
pub(crate) use ground::Plot;
#[cfg(feature = "viewer")]
pub(crate) use {
    facet::Facet,
    field::ease,
    heightmap::Heightmap,
    preset::Preset,
    reader::Reader,
    solid::{Relief, Solid},
};

use crate::grid::{CellId, Level, Patch, STEPS, Site, Window};
use base::Base;
use globe::Globe;
use node::Step;
use refine::Knot;
use survey::Survey;

/// A planet. The same [`Settings`] give the same one on every machine, within one version of hexorb.
pub struct World {
    settings: Settings,
    base: Base,
    /// The levels above the base, each made when it is first asked for.
    summaries: [OnceLock<Vec<Ground>>; Level::BASE.get() as usize],
}

impl World {
    /// Makes the planet, on all cores.
    pub fn new(settings: &Settings) -> Self {
        let globe = Globe::new(Level::BASE);
        let survey = Arc::new(Survey::generate(settings, &globe));
        Self {
            settings: settings.clone(),
            base: Base::new(settings.seed(), survey, globe),
            summaries: Default::default(),
        }
    }

    /// What the planet was made from.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The ground of one cell.
    pub fn ground(&self, cell: CellId) -> Ground {
        let Site { x, y, .. } = cell.site();
        *self.patch(Window::of_cell(cell)).at(x, y)
    }

    /// The ground of many cells at once, which is much cheaper than one by one.
    pub(crate) fn patch(&self, window: Window) -> Patch<Ground> {
        self.plots(window).map(|plot| plot.ground)
    }

    /// The same, with their centres and the water between them.
    pub(crate) fn plots(&self, window: Window) -> Patch<Plot> {
        let level = window.level;
        let Some(slot) = self.summaries.get(usize::from(level.get())) else {
            let knots = self.knots(window);
            return Patch::from_fn(window, |site| {
                let Knot { node, crossings } = knots.at(site.x, site.y);
                Plot { point: node.point, ground: Ground::of(node, level), crossings: *crossings }
            });
        };
        let grounds = slot.get_or_init(|| summary::summarise(&self.base, level));
        Patch::from_fn(window, |site| {
            let cell = site.cell(level);
            Plot {
                point: self.base.node(cell.at_level(Level::BASE).site()).point,
                ground: grounds[cell.index() as usize],
                crossings: edges_from(window, site, |step| {
                    summary::crossing(&self.base, level, site, step)
                }),
            }
        })
    }

    /// A patch that covers a window on the base level or below, and may reach a little beyond it.
    fn knots(&self, window: Window) -> Patch<Knot> {
        if window.level == Level::BASE {
            return Patch::from_fn(window, |site| Knot {
                node: *self.base.node(site),
                crossings: edges_from(window, site, |step| {
                    self.base.crossing(site, site.step(step))
                }),
            });
        }
        let above = window.coarser();
        refine::refined(&self.knots(above), above, &Step::to(window.level, self.settings.seed()))
    }

    /// The height of the ground or the water at a point, between the three nearest centres of a level.
    #[cfg(feature = "viewer")]
    pub(crate) fn surface_m(&self, point: glam::DVec3, level: Level) -> f64 {
        CellId::weights_at(point, level)
            .into_iter()
            .map(|(cell, weight)| self.ground(cell).surface_m * weight)
            .sum()
    }

    /// How far the ground can rise at a slope of one in one over a run in radians.
    #[cfg(feature = "viewer")]
    pub(crate) fn rise_m(&self, run_rad: f64) -> f64 {
        (run_rad * crossing::REFERENCE_RADIUS_M).min(self.base.ceiling_m)
    }

    /// The angle from a point to the farthest ground that may be in range, given the range for each height.
    #[cfg(feature = "viewer")]
    pub(crate) fn farthest_rad(&self, point: glam::DVec3, range_rad: impl Fn(f64) -> f64) -> f64 {
        let (cell_rad, most_rad) = (Level::BASE.spacing_km(1.0), range_rad(self.base.ceiling_m));
        let near =
            self.base.nodes.iter().filter(|node| node.point.distance(point) - cell_rad < most_rad);
        let reaches =
            near.map(|node| (node.point.angle_between(point), range_rad(node.ceiling_m())));
        reaches
            .filter(|(away, range)| away - cell_rad < *range)
            .map(|(away, range)| range.min(away + cell_rad))
            .fold(range_rad(0.0), f64::max)
    }

    /// A crossing's flow on this planet, whose area may not be Earth's.
    #[cfg(feature = "viewer")]
    pub(crate) fn flow_m3s(&self, water: &Crossing) -> f64 {
        water.flow_m3s.abs()
            * (self.settings.radius_km() * 1000.0 / crossing::REFERENCE_RADIUS_M).powi(2)
    }
}

/// The water over those of a site's three edges that stay in the window.
fn edges_from(
    window: Window,
    site: Site,
    crossing: impl Fn((i32, i32)) -> Crossing,
) -> [Crossing; 3] {
    std::array::from_fn(|k| {
        if window.holds(site.step(STEPS[k])) { crossing(STEPS[k]) } else { Crossing::NONE }
    })
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("settings", &self.settings).finish_non_exhaustive()
    }
}
