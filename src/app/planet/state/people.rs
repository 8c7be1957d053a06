//! Peopling the world in the background, once the planet is on screen.

use std::sync::Arc;

use crate::app::tasks::job::{Job, JobFailed};
use crate::campaign::Campaign;
use crate::people::{Founding, Gazetteer, OwnerLayer};
use crate::world::{Recipe, World};

/// One job runs at a time.
#[derive(Default)]
pub(in crate::app) struct PeopleBuilder {
    people: Option<Gazetteer>,
    /// What was started last.
    started: Option<(Founding, Recipe)>,
    job: Option<Job<Gazetteer>>,
}

impl PeopleBuilder {
    /// With the campaign's edits. After a change to the ground they are those of the old ground for a moment.
    pub fn people(&self) -> Option<&Gazetteer> {
        self.people.as_ref()
    }

    pub fn is_behind(&self, campaign: &Campaign) -> bool {
        let is_built = |people: &Gazetteer| *people.world().recipe() == campaign.recipe;
        campaign.shown_founding().is_some() && !self.people.as_ref().is_some_and(is_built)
    }

    /// The work that is still to be started, given the world that has been built.
    fn work(
        &mut self,
        campaign: &Campaign,
        world: Option<&Arc<World>>,
    ) -> Option<impl FnOnce() -> Gazetteer + use<>> {
        let world = Arc::clone(
            world.filter(|world| *world.recipe() == campaign.recipe && self.job.is_none())?,
        );
        let wanted = (campaign.shown_founding()?, campaign.recipe.clone());
        if self.started.as_ref() == Some(&wanted) {
            return None;
        }
        let (founding, similar) = (self.started.insert(wanted).0.clone(), self.people.clone());
        Some(move || Gazetteer::new(&founding, &world, similar.as_ref()))
    }

    /// Drops the people of another founding, and gives the rest the latest edits.
    fn follow(&mut self, campaign: &Campaign, owner: OwnerLayer) {
        if self
            .people
            .take_if(|people| Some(people.founding()) != campaign.shown_founding().as_ref())
            .is_some()
        {
            self.started = None;
        }
        if let Some(people) = self.people.as_mut().filter(|people| people.owner != owner) {
            *people = people.under(owner);
        }
    }

    pub fn update(
        &mut self,
        ctx: &egui::Context,
        campaign: &Campaign,
        world: Option<&Arc<World>>,
        owner: OwnerLayer,
    ) -> Result<(), JobFailed> {
        if let Some(people) = Job::take_finished(&mut self.job).transpose()? {
            self.people = Some(people);
        }
        self.follow(campaign, owner);
        if let Some(work) = self.work(campaign, world) {
            self.job = Some(Job::start(ctx, move |_| work()));
        }
        Ok(())
    }

    pub fn build_now(
        &mut self,
        campaign: &Campaign,
        world: Option<&Arc<World>>,
        owner: OwnerLayer,
    ) {
        if let Some(work) = self.work(campaign, world) {
            self.people = Some(work());
        }
        self.follow(campaign, owner);
    }
}
