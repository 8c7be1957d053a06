//! Generating the base level: plate tectonics, erosion, climate, lakes, drainage and brushes.
//!
//! All of this may be retuned, since a saved world holds the result. The module exports only the constructors
//! of [`World`], so frozen code cannot come to depend on it.

mod brush;
mod drainage;
mod erosion;
mod flood;
mod heightmap;
mod inset;
mod lakes;
mod landforms;
mod noise_field;
mod perlin;
mod plates;
mod rank_queue;
mod relief;
mod steps;
mod trunk_valleys;
mod weather;

use std::sync::Arc;

use super::base::{BaseLayer, LevelGraph, Refinement};
use super::refine::Refiner;
use super::{Inset, Recipe, ReliefSource, SavedBase, Settings, World};

impl World {
    /// Generates the planet, on all cores.
    pub fn new(settings: &Settings) -> Self {
        Self::of(&Recipe::generated(settings.clone()), None)
    }

    /// Generates a planet around a map of part of it, with `land_percent` of the rest as land. Its recipe holds the
    /// finished base level, as that of an opened world does.
    pub(crate) fn around(
        inset: &Inset,
        land_percent: f64,
        source: ReliefSource,
        settings: Settings,
        graph: &'static LevelGraph,
    ) -> Self {
        let mut recipe = Recipe::generated(settings);
        let settings = &recipe.settings;
        let layer = Arc::new(steps::around(inset, land_percent, settings, graph));
        let refiner =
            Arc::new(Refiner::new(settings.seed(), layer.clone(), graph, settings.sea_level_m()));
        recipe.saved = Some(SavedBase {
            layer: layer.clone(),
            settings: settings.clone(),
            brushed: true,
            source: Some(source),
        });
        Self { recipe, unbrushed: layer, refiner }
    }

    /// Generates a world with a given refinement, so that tests can run each refinement on many worlds.
    #[cfg(test)]
    pub(crate) fn on_refinement(refinement: Refinement, settings: Settings) -> Self {
        let settings = settings.with_refinement(refinement);
        Self::of(&Recipe { settings, ..Recipe::default() }, None)
    }

    /// Builds the world of a recipe, reusing whatever it has in common with `similar`.
    pub(crate) fn of(recipe: &Recipe, similar: Option<&Self>) -> Self {
        if let Some(similar) = similar.filter(|similar| similar.recipe.same_base_level(recipe)) {
            let (unbrushed, refiner) = (similar.unbrushed.clone(), similar.refiner.clone());
            return Self { recipe: recipe.clone(), unbrushed, refiner };
        }
        let (settings, graph) = (&recipe.settings, LevelGraph::base());
        let unbrushed = match similar.filter(|similar| similar.recipe.same_before_strokes(recipe)) {
            Some(similar) => Arc::clone(&similar.unbrushed),
            None => before_strokes(recipe, graph),
        };
        let layer = if recipe.strokes.is_empty() {
            Arc::clone(&unbrushed)
        } else {
            Arc::new(steps::reshape(&unbrushed, [settings; 2], &recipe.strokes, graph))
        };
        let refiner = Arc::new(Refiner::new(settings.seed(), layer, graph, settings.sea_level_m()));
        Self { recipe: recipe.clone(), unbrushed, refiner }
    }
}

fn before_strokes(recipe: &Recipe, graph: &LevelGraph) -> Arc<BaseLayer> {
    let settings = &recipe.settings;
    let Some(saved) = &recipe.saved else { return Arc::new(steps::generate(settings, graph)) };
    let mut layer = Arc::clone(&saved.layer);
    if saved.settings.weather() != settings.weather() {
        layer = Arc::new(steps::reshape(&layer, [&saved.settings, settings], &[], graph));
    }
    if layer.refinement == Refinement::V1 && settings.refinement == Refinement::V2 {
        layer = Arc::new(steps::upgrade(&layer, settings, graph));
    }
    layer
}
