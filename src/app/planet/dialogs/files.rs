//! New, open and save for a world.

use std::path::Path;
use std::sync::Arc;

use egui::Context;

use crate::app::documents::document::Document;
use crate::app::documents::file_controller::{FileController, FileEvent};
use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::planet::state::{PlanetState, WorldCommand};
use crate::app::widgets::notice::Notice;
use crate::app::widgets::seed_field::random_seed;
use crate::campaign::{self, Campaign};
use crate::io::text_file::ReadError;
use crate::people::{Density, Gazetteer};
use crate::world::{Settings, World};

#[derive(Clone)]
pub(in crate::app) struct WorldDocument {
    campaign: Campaign,
    /// The world on screen. A save reuses those of its parts that still match the campaign.
    similar: Option<Arc<World>>,
    similar_people: Option<Gazetteer>,
}

impl Document for WorldDocument {
    const NOUN: &'static str = "world";
    const EXTENSION: &'static str = campaign::file::EXTENSION;

    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError> {
        let campaign = campaign::file::load(path)?;
        Ok((Self { campaign, similar: None, similar_people: None }, None))
    }

    fn is_imported(path: &Path) -> bool {
        campaign::azgaar::is_export(path)
    }

    fn has_unknown_content(&self) -> bool {
        self.campaign.has_unknown_content
    }

    fn bytes(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let folder = crate::io::paths::folder_of(path);
        let world = World::of(&self.campaign.recipe, self.similar.as_deref());
        let people = self.campaign.all_people(&world, self.similar_people.as_ref());
        campaign::file::bytes(&self.campaign, world.base_layer(), people.as_ref(), Some(folder))
    }
}

pub(super) fn show(
    ctx: &Context,
    files: &mut FileController<WorldDocument>,
    state: &PlanetState,
    notice: &mut Notice,
    commands: &mut Commands,
) {
    let world = &state.world;
    let document = WorldDocument {
        campaign: world.campaign_to_store().clone(),
        similar: state.builder.world().cloned(),
        similar_people: state.people.people().cloned(),
    };
    match files.show(ctx, &document, world.revision(), world.is_unsaved(), notice) {
        Some(FileEvent::New) => {
            let mut campaign = Box::<Campaign>::default();
            campaign.set_settings(Settings::default().with_seed(random_seed()));
            campaign.settle(Density::USUAL, 0);
            files.path = None;
            commands.push(PlanetCommand::ReplaceWorld { campaign, path: None, unsaved: false });
        }
        Some(FileEvent::Loaded { document, unsaved }) => {
            let campaign = Box::new(document.campaign);
            commands.push(PlanetCommand::ReplaceWorld {
                campaign,
                path: files.path.clone(),
                unsaved,
            });
        }
        Some(FileEvent::Saved(revision)) => {
            commands.push(WorldCommand::Saved { path: files.path.clone(), revision });
        }
        None => {}
    }
}
