//! Generates the world's people in the background.

use std::sync::Arc;

use crate::app::tasks::{Schedule, Task, TaskFailed};
use crate::campaign::Campaign;
use crate::people::{Gazetteer, OwnerLayer, PeopleRecipe};
use crate::world::{Recipe, World};

#[derive(Default)]
pub(in crate::app) struct PeopleBuilder {
    task: Task<Gazetteer, (PeopleRecipe, Recipe)>,
}

impl PeopleBuilder {
    /// The people, with the campaign's edits. After a change to the ground they briefly belong to the old
    /// ground.
    pub fn people(&self) -> Option<&Gazetteer> {
        self.task.value()
    }

    /// Whether the campaign has people that are not yet built for its current ground.
    pub fn is_behind(&self, campaign: &Campaign) -> bool {
        let is_built = |people: &Gazetteer| *people.world().recipe() == campaign.recipe;
        campaign.shown_people_recipe().is_some() && !self.people().is_some_and(is_built)
    }

    /// Generates the people once `world` is the campaign's world, and applies the owner's latest edits to them.
    pub fn update(
        &mut self,
        schedule: Schedule<'_>,
        campaign: &Campaign,
        world: Option<&Arc<World>>,
        owner: OwnerLayer,
    ) -> Result<(), TaskFailed> {
        self.task.poll()?;
        let people_recipe = campaign.shown_people_recipe();
        self.task.discard_if(|_, people| Some(people.recipe()) != people_recipe.as_ref());
        let world = world.filter(|world| *world.recipe() == campaign.recipe);
        if let Some((people_recipe, world)) = people_recipe.zip(world) {
            self.task.request(schedule, (people_recipe, campaign.recipe.clone()), |last| {
                let (world, last) = (Arc::clone(world), last.cloned());
                move |(people_recipe, _), _| {
                    Some(Gazetteer::new(&people_recipe, &world, last.as_ref()))
                }
            });
        }
        if let Some(people) = self.task.value_mut().filter(|people| people.owner != owner) {
            *people = people.with_owner_layer(owner);
        }
        Ok(())
    }
}
