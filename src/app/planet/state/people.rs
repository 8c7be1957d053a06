//! Generates the world's people (its realms, places, roads and names) in the background.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::campaign::Campaign;
use crate::people::{Gazetteer, OwnerLayer, PeopleRecipe};
use crate::world::{Recipe, World};

#[derive(Default)]
pub(in crate::app) struct PeopleBuilder {
    /// Keyed by the recipe of the people, and the recipe of the ground that they live on.
    task: Task<Gazetteer, (PeopleRecipe, Recipe)>,
}

impl PeopleBuilder {
    /// The latest people, with the owner's edits. After the ground changes they are stale until rebuilt.
    pub fn people(&self) -> Option<&Gazetteer> {
        self.task.value()
    }

    /// Whether the campaign has people that are not yet built for its current ground.
    pub fn is_behind(&self, campaign: &Campaign) -> bool {
        let is_built = |people: &Gazetteer| *people.world().recipe() == campaign.recipe;
        campaign.shown_people_recipe().is_some() && !self.people().is_some_and(is_built)
    }

    /// Generates the campaign's people, and applies the edits and audience in `owner_layer` to them. `world` is
    /// the last built world: nothing is generated until it matches the campaign's recipe.
    pub fn update(
        &mut self,
        schedule: Schedule<'_>,
        campaign: &Campaign,
        world: Option<&Arc<World>>,
        owner_layer: OwnerLayer,
    ) -> Result<(), TaskFailed> {
        self.task.poll()?;
        let people_recipe = campaign.shown_people_recipe();
        self.task.discard_if(|_key, people| Some(people.recipe()) != people_recipe.as_ref());
        let world = world.filter(|world| *world.recipe() == campaign.recipe);
        if let Some((people_recipe, world)) = people_recipe.zip(world) {
            self.task.request(schedule, (people_recipe, campaign.recipe.clone()), |previous| {
                let (world, reusable) = (Arc::clone(world), previous.cloned());
                move |(people_recipe, _), _progress| {
                    Some(Gazetteer::new(&people_recipe, &world, reusable.as_ref()))
                }
            });
        }
        if let Some(people) = self.task.value_mut().filter(|people| people.owner != owner_layer) {
            *people = people.with_owner_layer(owner_layer);
        }
        Ok(())
    }
}
