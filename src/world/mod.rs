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
mod biome;
mod climate;
mod coarse_rivers;
mod crossing;
mod drainage;
mod erosion;
mod facet;
mod field;
mod flood;
mod generator;
mod graph;
mod ground;
mod heightmap;
pub(crate) mod hex_size;
mod koppen;
mod lakes;
mod lanes;
mod layer;
mod local;
mod node;
mod paint;
mod plates;
mod preset;
mod reader;
mod recipe;
mod refine;
mod refinement;
mod relief;
mod seed;
mod settings;
mod shaping;
mod solid;
mod splitting;
mod summary;
mod terrain;
#[cfg(all(test, feature = "viewer"))]
mod tests;
mod tributaries;
pub(crate) mod viewshed;
mod weather;

use std::sync::Arc;

pub use ground::Ground;
pub use koppen::Koppen;
pub use seed::Seed;
pub use settings::Settings;
pub use terrain::Terrain;

pub(crate) use crossing::Crossing;
pub(crate) use ground::CellSample;
pub(crate) use layer::BaseLayer;
pub(crate) use recipe::Recipe;
pub(crate) use refinement::Refinement;
pub(crate) use {
    facet::Facet,
    field::smoothstep,
    heightmap::Heightmap,
    paint::SetCells,
    preset::Preset,
    reader::Reader,
    recipe::Saved,
    shaping::{Brush, Stroke},
    solid::{Relief, Solid},
};

use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch, STEPS};
use base::PreparedBase;
use coarse_rivers::CoarseRivers;
use graph::LevelGraph;
use paint::Painted;
use refine::RefineBlock;
use splitting::Step;

/// A planet. The same [`Settings`] give the same one on every machine, within one version of hexorb.
pub struct World {
    recipe: Recipe,
    /// The base level before any stroke.
    start: Arc<BaseLayer>,
    base: Arc<PreparedBase>,
}

impl World {
    /// Makes the planet, on all cores.
    pub fn new(settings: &Settings) -> Self {
        Self::of(&Recipe { settings: settings.clone(), ..Recipe::default() }, None)
    }

    /// Takes from `similar` whatever it has already worked out.
    pub(crate) fn of(recipe: &Recipe, similar: Option<&Self>) -> Self {
        if let Some(similar) = similar.filter(|similar| similar.recipe.has_base_of(recipe)) {
            return Self {
                recipe: recipe.clone(),
                start: Arc::clone(&similar.start),
                base: Arc::clone(&similar.base),
            };
        }
        let (settings, graph) = (&recipe.settings, LevelGraph::new(Level::BASE));
        let start =
            match (similar.filter(|similar| similar.recipe.starts_as(recipe)), &recipe.saved) {
                (Some(similar), _) => Arc::clone(&similar.start),
                (None, Some(saved)) if saved.settings.weather() == settings.weather() => {
                    Arc::clone(&saved.layer)
                }
                (None, Some(saved)) => Arc::new(generator::reshape(
                    &saved.layer,
                    [&saved.settings, settings],
                    &[],
                    &graph,
                )),
                (None, None) => Arc::new(generator::generate(settings, &graph)),
            };
        let layer = if recipe.strokes.is_empty() {
            Arc::clone(&start)
        } else {
            Arc::new(generator::reshape(&start, [settings; 2], &recipe.strokes, &graph))
        };
        Self {
            recipe: recipe.clone(),
            start,
            base: Arc::new(PreparedBase::new(settings.seed(), layer, graph)),
        }
    }

    /// What the planet was made from.
    pub fn settings(&self) -> &Settings {
        &self.recipe.settings
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The finished base level.
    pub(crate) fn base_layer(&self) -> &BaseLayer {
        &self.base.layer
    }

    /// The ground of one cell.
    pub fn ground(&self, cell: CellId) -> Ground {
        let LatticePos { x, y, .. } = cell.lattice_pos();
        *self.patch(LatticeRect::of_cell(cell)).at(x, y)
    }

    /// The ground of many cells at once, which is much cheaper than one by one.
    pub(crate) fn patch(&self, rect: LatticeRect) -> Patch<Ground> {
        self.samples(rect).map(|sample| sample.ground)
    }

    /// The same, with their centres and the water between them.
    pub(crate) fn samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        let (level, set_cells) = (rect.level, &self.recipe.set_cells);
        if level == Level::BASE {
            return self.block(rect).samples(rect);
        }
        if level > Level::BASE {
            let samples = self.block(rect.coarser()).finer_samples(rect, &self.step_to(level));
            if !paint::any_on(set_cells, level) {
                return samples;
            }
            return Patch::from_fn(rect, |pos| {
                let mut sample = *samples.at(pos.x, pos.y);
                sample.ground.terrain =
                    *set_cells.get(&pos.cell(level)).unwrap_or(&sample.ground.terrain);
                sample
            });
        }
        let coarse_rivers = self.base.coarse_rivers[usize::from(level.get())].get_or_init(|| {
            CoarseRivers::new(&self.base, level, |cell| self.summary(cell).terrain.is_water())
        });
        Patch::from_fn(rect, |pos| {
            let cell = pos.cell(level);
            let (point, own) = (
                self.base.node(cell.at_level(Level::BASE).lattice_pos()).point,
                self.summary(cell),
            );
            // Cells painted on a finer level show where they cover this one's centre.
            let painted = set_cells
                .get(&cell)
                .copied()
                .or_else(|| self.painted_at(point)?.on(own.terrain.is_water()));
            CellSample {
                point,
                ground: Ground { terrain: painted.unwrap_or(own.terrain), ..own },
                crossings: [0, 1, 2].map(|step| match rect.holds(pos.step(STEPS[step])) {
                    true => coarse_rivers.crossing(level, pos, step),
                    false => Crossing::default(),
                }),
            }
        })
    }

    /// The cells of one part of a scope, with their ground.
    pub(crate) fn grounds(&self, part: crate::grid::ScopePart<'_>) -> Vec<(CellId, Ground)> {
        match part {
            crate::grid::ScopePart::Band(band) => band.pick(self.patch(band.rect())).collect(),
            crate::grid::ScopePart::Run { members, .. } => {
                let mut reader = Reader::new(self, members[0].cell.level());
                members
                    .iter()
                    .map(|member| (member.cell, reader.sample(member.cell).ground))
                    .collect()
            }
        }
    }

    /// The unpainted ground of a cell above the base.
    fn summary(&self, cell: CellId) -> Ground {
        self.base.summaries[usize::from(cell.level().get())]
            .get_or_init(|| summary::summarise(&self.base, cell.level()))[cell.index() as usize]
    }

    /// What the base level, or one above it, has painted over a point.
    fn painted_at(&self, point: glam::DVec3) -> Option<Painted> {
        let (cell, terrain) = paint::above(&self.recipe.set_cells, point, Level::BASE)?;
        Some(Painted::new(
            terrain,
            if cell.level() == Level::BASE {
                self.base.node(cell.lattice_pos()).is_wet()
            } else {
                self.summary(cell).terrain.is_water()
            },
        ))
    }

    fn step_to(&self, level: Level) -> Step {
        Step::to(level, self.settings().seed())
    }

    /// What covers a window on the base level or below.
    fn block(&self, rect: LatticeRect) -> RefineBlock {
        let (level, set_cells) = (rect.level, &self.recipe.set_cells);
        let mut block = if level == Level::BASE {
            RefineBlock::on_base(&self.base, rect)
        } else {
            let above = rect.coarser();
            self.block(above).refined(above, &self.step_to(level))
        };
        if paint::any_on(set_cells, level) || (level == Level::BASE && !set_cells.is_empty()) {
            for pos in rect.positions() {
                let (nodes, lane) = block.nodes_mut(pos);
                let painted = match level == Level::BASE {
                    true => self.painted_at(nodes.points[lane]),
                    false => set_cells
                        .get(&pos.cell(level))
                        .map(|&terrain| Painted::new(terrain, nodes.is_wet(lane))),
                };
                painted.into_iter().for_each(|painted| nodes.paint(lane, painted));
            }
        }
        block
    }

    /// The height of the ground or the water at a point, between the three nearest centres of a level.
    pub(crate) fn surface_m(&self, point: glam::DVec3, level: Level) -> f64 {
        CellId::weights_at(point, level)
            .into_iter()
            .map(|(cell, weight)| self.ground(cell).surface_m * weight)
            .sum()
    }

    /// How far the ground can rise at a slope of one in one over a run in radians.
    pub(crate) fn rise_m(&self, run_rad: f64) -> f64 {
        (run_rad * crossing::REFERENCE_RADIUS_M).min(self.base.ceiling_m)
    }

    /// The angle from a point to the farthest ground that may be in range, given the range for each height.
    pub(crate) fn farthest_rad(&self, point: glam::DVec3, range_rad: impl Fn(f64) -> f64) -> f64 {
        let (cell_rad, most_rad) = (Level::BASE.spacing_rad(), range_rad(self.base.ceiling_m));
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
    pub(crate) fn flow_m3s(&self, water: &Crossing) -> f64 {
        f64::from(water.flow_m3s.abs())
            * (self.settings().radius_km() * 1000.0 / crossing::REFERENCE_RADIUS_M).powi(2)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("settings", self.settings()).finish_non_exhaustive()
    }
}
