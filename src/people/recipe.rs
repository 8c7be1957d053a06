//! The inputs from which a world's people are generated.

use std::sync::{Arc, LazyLock};

use super::edits::KeptCity;
use super::generate;
use super::imported::{Arrivals, ImportedPeople};
use super::land::LandCache;
use super::local::PeopledWorld;
use super::stored::StoredPeople;
use crate::ValueError;
use crate::value::within;
use crate::world::{Recipe, Seed, World};

/// How densely a world is settled, from 0 (uninhabited) to 2.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Density(f64);

impl Density {
    pub const NOBODY: Self = Self(0.0);
    pub const USUAL: Self = Self(1.0);

    pub fn new(value: f64) -> Result<Self, ValueError> {
        // Adding zero turns -0 into 0.
        within("number for people", value, 0.0, 2.0).map(|value| Self(value + 0.0))
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

/// Everything that determines a world's generated people. Clones share the large parts.
#[derive(Clone)]
pub(crate) struct PeopleRecipe {
    pub density: Density,
    /// How many times the people have been regenerated. It is mixed into their seed.
    pub roll: u32,
    /// The world when it was settled, without set cells or moved shores. All positions are derived from it.
    pub ground: Recipe,
    pub kept: Arc<[KeptCity]>,
    /// The planet-wide results, if they were read from a file. Otherwise they are generated.
    pub stored: Option<Arc<StoredPeople>>,
}

impl PartialEq for PeopleRecipe {
    fn eq(&self, other: &Self) -> bool {
        let stored = |recipe: &Self| recipe.stored.as_ref().map(Arc::as_ptr);
        (self.density, self.roll, &self.kept, stored(self))
            == (other.density, other.roll, &other.kept, stored(other))
            && self.ground.same_base_level(&other.ground)
    }
}

impl PeopleRecipe {
    /// Returns `None` if the density is zero.
    pub fn new(density: Density, roll: u32, recipe: &Recipe) -> Option<Self> {
        let ground = Recipe { set_cells: Arc::default(), water: Arc::default(), ..recipe.clone() };
        let kept = Arc::default();
        (density > Density::NOBODY).then_some(Self { density, roll, ground, kept, stored: None })
    }

    /// Settles a world that has an imported map. Returns the recipe, which holds the result, and what became of the map.
    pub fn with_imported(world: &Arc<World>, imported: &ImportedPeople) -> (Self, Arrivals) {
        let (density, ground) = (Density::USUAL, world.recipe().clone());
        let recipe = Self { density, roll: 0, ground, kept: Arc::default(), stored: None };
        let (stored, arrivals) =
            generate::imported::stored_people(world, density.get() as f32, recipe.seed(), imported);
        (Self { stored: Some(Arc::new(stored)), ..recipe }, arrivals)
    }

    /// A placeholder for an uninhabited world, so that the owner can still draw on it. It is never saved.
    pub fn uninhabited(recipe: &Recipe) -> Self {
        static EMPTY: LazyLock<Arc<StoredPeople>> =
            LazyLock::new(|| Arc::new(StoredPeople::empty()));
        let (density, stored) = (Density::NOBODY, Some(Arc::clone(&EMPTY)));
        Self { density, roll: 0, ground: recipe.clone(), kept: Arc::default(), stored }
    }

    fn seed(&self) -> Seed {
        self.ground.settings.seed().mix(u32::from_be_bytes(*b"folk").into()).mix(self.roll.into())
    }

    /// Generates the people, or takes the stored ones. Reuses whatever ground it can from `current`.
    pub fn generate(&self, current: &World) -> PeopledWorld {
        let (world, density) = (World::of(&self.ground, Some(current)), self.density.get() as f32);
        let create = || Arc::new(generate::stored_people(&world, density, self.seed(), &self.kept));
        let stored = self.stored.clone().unwrap_or_else(create);
        PeopledWorld::new(stored, Arc::new(LandCache::new(Arc::new(world))), self.seed(), density)
    }
}
