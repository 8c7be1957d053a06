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
mod field;
mod ground;
mod koppen;
mod refine;
mod relief;
mod seed;
mod settings;
#[cfg(feature = "viewer")]
mod solid;
mod summary;
mod terrain;
mod weather;

use std::sync::OnceLock;

pub use ground::Ground;
pub use koppen::Koppen;
pub use seed::Seed;
pub use settings::Settings;
#[cfg(feature = "viewer")]
pub(crate) use solid::{Relief, Solid};
pub use terrain::Terrain;

use crate::grid::{CellId, Level, Patch, Site, Window};
use base::Base;

/// The level on which the whole globe is made.
const BASE_LEVEL: Level = Level::clamped(7);

/// A planet. The same [`Settings`] give the same one on every machine, within one version of hexorb.
pub struct World {
    settings: Settings,
    base: Base,
    /// The levels above the base, each made when it is first asked for.
    summaries: [OnceLock<Vec<Ground>>; BASE_LEVEL.get() as usize],
}

impl World {
    /// Makes the planet, on all cores.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            base: Base::generate(settings),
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
        let level = window.level;
        if let Some(slot) = self.summaries.get(usize::from(level.get())) {
            let cells = slot.get_or_init(|| summary::summarise(&self.base, level));
            return Patch::from_fn(window, |site| cells[site.cell(level).index() as usize]);
        }
        let known = |site: Site| self.base.nodes[site.cell(BASE_LEVEL).index() as usize];
        let seed = self.settings.seed();
        Patch::refined(window, BASE_LEVEL, &known, &|level, a, b| refine::split(seed, level, a, b))
            .map(Ground::of)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("settings", &self.settings).finish_non_exhaustive()
    }
}
