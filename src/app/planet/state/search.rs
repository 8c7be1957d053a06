//! Looking for the name that has been typed into Fly to.

use glam::DVec3;

use crate::ValueError;
use crate::app::tasks::job::{Job, JobFailed};
use crate::campaign::{CampaignView, Found};
use crate::people::Gazetteer;

#[derive(Default)]
pub(in crate::app) enum NameSearch {
    #[default]
    Idle,
    /// It waits for the people.
    Asked(String),
    Running(Job<Result<Vec<Found>, ValueError>>),
    /// The name means several places.
    Choices(Vec<Found>),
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
    ) -> Result<Option<Found>, JobFailed> {
        match std::mem::take(self) {
            Self::Asked(name) if people.is_some() || campaign.shown_founding().is_none() => {
                let (campaign, people) = (campaign.clone(), people.cloned());
                *self = Self::Running(Job::start(ctx, move |_| {
                    campaign.find(&name, people.as_ref(), Some(here))
                }));
            }
            Self::Running(job) => {
                let mut job = Some(job);
                *self = match (Job::take_finished(&mut job).transpose()?, job) {
                    (Some(Ok(mut found)), _) if found.len() == 1 => return Ok(found.pop()),
                    (Some(Ok(found)), _) => Self::Choices(found),
                    (Some(Err(error)), _) => Self::Failed(error),
                    (None, job) => job.map_or(Self::Idle, Self::Running),
                };
            }
            other => *self = other,
        }
        Ok(None)
    }
}
