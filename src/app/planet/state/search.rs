//! The background search for a name typed into the "Fly to" field.

use glam::DVec3;

use crate::ValueError;
use crate::app::tasks::{Task, TaskFailed};
use crate::campaign::{CampaignView, FoundPlace};
use crate::people::Gazetteer;

#[derive(Default)]
pub(in crate::app) enum NameSearch {
    #[default]
    Idle,
    /// The search waits until the people are generated.
    Asked(String),
    Running(Task<Result<Vec<FoundPlace>, ValueError>>),
    /// Several places have the name.
    Choices(Vec<FoundPlace>),
    Failed(ValueError),
}

impl NameSearch {
    /// Returns the place once it is found, if there is just one.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        campaign: &CampaignView,
        people: Option<&Gazetteer>,
        here: DVec3,
    ) -> Result<Option<FoundPlace>, TaskFailed> {
        match std::mem::take(self) {
            Self::Asked(name) if people.is_some() || campaign.shown_people_recipe().is_none() => {
                let (campaign, people) = (campaign.clone(), people.cloned());
                *self = Self::Running(Task::start(ctx, move |_| {
                    campaign.find(&name, people.as_ref(), Some(here))
                }));
            }
            Self::Running(mut task) => {
                *self = match task.take().transpose()? {
                    Some(Ok(mut found)) if found.len() == 1 => return Ok(found.pop()),
                    Some(Ok(found)) => Self::Choices(found),
                    Some(Err(error)) => Self::Failed(error),
                    None => Self::Running(task),
                };
            }
            other => *self = other,
        }
        Ok(None)
    }
}
