//! Bringing the user's own files into the world: picking one, reading it in the background, and the dialogs that follow.

use std::path::{Path, PathBuf};

use egui::Context;

use super::files::WorldDocument;
use super::heightmap_preview::{HeightmapPreview, Previewed};
use super::placed_map::PlacedMap;
use super::placement_frame::PlacementFrame;
use super::placing::{Placed, PlacingDialog};
use crate::app::documents::file_controller::{FileController, FileIntent};
use crate::app::documents::file_picker::FilePicker;
use crate::app::planet::command::{CameraCommand, Commands, PlanetCommand};
use crate::app::planet::map::DialogOverlay;
use crate::app::planet::state::{ImportKind, PlanetShape, PlanetState, ViewCommand, WorldCommand};
use crate::app::tasks::Task;
use crate::app::widgets::modal;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::picture_textures::PictureTextures;
use crate::app::widgets::question::{self, Answer};
use crate::campaign::azgaar::{self, AzgaarMap, ImportedWorld};
use crate::campaign::heightmap_file::{self, HeightmapPicture};
use crate::campaign::place_list::PlaceList;
use crate::campaign::{Campaign, Tracing};
use crate::grid::LatLon;
use crate::render::Camera;
use crate::value::words::capitalised;
use crate::world::{Heightmap, HeightmapOptions, Placement, Settings, World};

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Default)]
pub(super) enum Importing {
    #[default]
    Idle,
    Picking(ImportKind, FilePicker),
    /// Background work behind a modal dialog with this title, so that the world cannot change meanwhile.
    Working(&'static str, Task<Result<ImportStep, Failure>>),
    Previewing(Box<HeightmapPreview>),
    Placing(Box<PlacingDialog>),
    /// Sentences on what was imported.
    Reporting(Vec<String>),
    LoadingEarth(Task<Heightmap>),
}

/// What the background work has made.
pub(super) enum ImportStep {
    Preview(Box<HeightmapPreview>),
    Placing(Box<PlacingDialog>),
    World(Box<ImportedWorld>),
    /// The campaign with a list's places, and a summary of them.
    Places(Box<Campaign>, String),
}

fn placing(map: PlacedMap, placement: Placement, settings: Settings) -> ImportStep {
    ImportStep::Placing(Box::new(PlacingDialog::new(map, placement, settings)))
}

fn whole_planet(picture: HeightmapPicture, settings: Settings) -> Result<ImportStep, Failure> {
    Ok(ImportStep::Preview(Box::new(HeightmapPreview::new(picture, settings)?)))
}

fn part_of_planet(
    ctx: &Context,
    picture: HeightmapPicture,
    settings: Settings,
    camera: Camera,
) -> Result<ImportStep, Failure> {
    let own = picture.location.fitting_placement(settings.radius_km());
    let placement = own.unwrap_or_else(|| PlacementFrame::in_view(picture.location.aspect, camera));
    // After a heightmap of the whole planet, the land percentage is that picture's.
    let land_percent =
        if settings.heightmap.is_some() { Settings::default() } else { settings.clone() }
            .land_percent();
    Ok(placing(
        PlacedMap::heightmap(ctx, picture, placement)?,
        placement,
        settings.with_land_percent(land_percent)?,
    ))
}

impl Importing {
    pub fn pick(ctx: &Context, kind: ImportKind) -> Self {
        let title = match kind {
            ImportKind::Map => "Open a map, a heightmap or Azgaar's JSON",
            ImportKind::Tracing => "Open a picture to trace",
            ImportKind::Places => "Open a list of places",
        };
        Self::Picking(kind, FilePicker::open(ctx, title, None))
    }

    pub fn earth(ctx: &Context) -> Self {
        Self::LoadingEarth(Task::start(ctx, |_| heightmap_file::earth(HeightmapOptions::default())))
    }

    fn work(
        ctx: &Context,
        title: &'static str,
        work: impl FnOnce(&Context) -> Result<ImportStep, Failure> + Send + 'static,
    ) -> Self {
        let own_ctx = ctx.clone();
        Self::Working(title, Task::start(ctx, move |_| work(&own_ctx)))
    }

    /// Reads a file for its dialog, or adds its places.
    pub fn open(ctx: &Context, kind: ImportKind, path: PathBuf, state: &PlanetState) -> Self {
        let (settings, camera) = (state.world.settings().clone(), state.view.camera);
        match kind {
            ImportKind::Map if azgaar::is_export(&path) => {
                Self::work(ctx, "Reading the map", move |ctx| {
                    let map = AzgaarMap::open(&path)?;
                    let placement = map.own_placement;
                    Ok(placing(PlacedMap::azgaar(ctx, map), placement, Settings::default()))
                })
            }
            ImportKind::Map => Self::work(ctx, "Reading the heightmap", move |ctx| {
                let picture = HeightmapPicture::open(&path)?;
                match picture.location.looks_like_planet() {
                    true => whole_planet(picture, settings),
                    false => part_of_planet(ctx, picture, settings, camera),
                }
            }),
            ImportKind::Tracing => Self::trace(ctx, &path, state),
            ImportKind::Places => {
                let campaign = state.world.campaign_to_store().clone();
                let (world, people) =
                    (state.builder.world().cloned(), state.people.people().cloned());
                Self::work(ctx, "Adding the places", move |_| {
                    let list = PlaceList::open(&path)?;
                    let world = World::of(&campaign.recipe, world.as_deref());
                    let people = campaign.all_people(&world, people.as_ref());
                    let (changed, summary) = list.added_to(&campaign, &world, people.as_ref())?;
                    Ok(ImportStep::Places(Box::new(changed), summary))
                })
            }
        }
    }

    /// Places a picture to trace. It starts where the last tracing lay, or else on the world's own flat map.
    fn trace(ctx: &Context, image: &Path, state: &PlanetState) -> Self {
        let (image, old) = (image.to_owned(), state.shown().tracing.clone());
        let on_map = state.shown().recipe.map_placement();
        let (settings, camera) = (state.world.settings().clone(), state.view.camera);
        Self::work(ctx, "Reading the picture", move |ctx| {
            let location = Tracing::locate(&image)?;
            let under = old.as_ref().map(|old| old.placement).or(on_map);
            let placement = match &old {
                Some(old) if old.image == image => old.placement,
                _ => location
                    .fitting_placement(settings.radius_km())
                    .or(under.map(|under| location.laid_on(under)))
                    .unwrap_or_else(|| PlacementFrame::in_view(location.aspect, camera)),
            };
            let opacity_percent = old.map(|old| old.opacity_percent).filter(|&percent| percent > 0);
            let textures = PictureTextures::load(ctx, &image)?;
            let opacity_percent = opacity_percent.unwrap_or(Tracing::DEFAULT_OPACITY_PERCENT);
            Ok(placing(
                PlacedMap::Tracing { image, location, textures, opacity_percent },
                placement,
                settings,
            ))
        })
    }

    /// What the open dialog shows on the globe, in a view of this many radians to a point.
    pub fn overlay(&self, rad_per_pt: f64) -> Option<DialogOverlay<'_>> {
        if let Self::Placing(dialog) = self { Some(dialog.overlay(rad_per_pt)) } else { None }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        state: &PlanetState,
        files: &mut FileController<WorldDocument>,
        notice: &mut Notice,
        commands: &mut Commands,
    ) {
        let (settings, camera) = (state.world.settings(), state.view.camera);
        let answer = match self {
            Self::Idle => return,
            Self::Picking(kind, picker) => picker.show(ctx).map(|path| {
                if *kind != ImportKind::Map || !azgaar::is_export(&path) {
                    return Self::open(ctx, *kind, path, state);
                }
                // The map replaces the whole world, so any unsaved work is asked about first.
                files.request(FileIntent::OpenPath(path));
                Self::Idle
            }),
            Self::Working(title, task) => match task.take_outcome() {
                None if question::wait(ctx, title, 260.0) == (false, false) => Answer::Waiting,
                None => Answer::Cancelled,
                Some(Ok(outcome)) => {
                    // Clear any message about the previous file.
                    *notice = Notice::default();
                    Answer::Chosen(outcome.into_next(state, files, commands))
                }
                Some(Err(error)) => {
                    notice.fail(error);
                    Answer::Cancelled
                }
            },
            Self::Previewing(preview) => preview.show(ctx).map(|previewed| match previewed {
                Previewed::Settings(settings) => {
                    Self::done(WorldCommand::SetSettings(settings), commands)
                }
                Previewed::Part(picture) => {
                    let settings = settings.clone();
                    Self::work(ctx, "Reading the heightmap", move |ctx| {
                        part_of_planet(ctx, picture, settings, camera)
                    })
                }
            }),
            Self::Placing(dialog) => dialog.show(ctx, state, commands).map(|placed| match placed {
                Placed::Settings(settings) => {
                    Self::done(WorldCommand::SetSettings(settings), commands)
                }
                Placed::Tracing(tracing) => {
                    Self::done(WorldCommand::SetTracing(Some(tracing)), commands)
                }
                Placed::WholePlanet(picture) => {
                    let settings = settings.clone();
                    Self::work(ctx, "Reading the heightmap", move |_| {
                        whole_planet(picture, settings)
                    })
                }
                Placed::Import(map, placement, surroundings, settings) => {
                    Self::work(ctx, "Importing the map", move |_| {
                        Ok(ImportStep::World(Box::new(map.import(
                            placement,
                            surroundings,
                            settings,
                        )?)))
                    })
                }
            }),
            Self::Reporting(lines) => question::ask(ctx, "What was imported", 460.0, |ui| {
                lines.iter().for_each(|line| _ = ui.label(line));
                let is_read = modal::button_row(ui, |ui| question::main_button_pressed(ui, "OK"));
                if is_read { Answer::Cancelled } else { Answer::Waiting }
            }),
            Self::LoadingEarth(task) => match task.take() {
                None => Answer::Waiting,
                Some(Ok(earth)) => Answer::Chosen(Self::done(
                    WorldCommand::SetSettings(settings.clone().with_relief_of(earth)),
                    commands,
                )),
                Some(Err(failed)) => {
                    notice.fail(failed);
                    Answer::Cancelled
                }
            },
        };
        *self = match answer {
            Answer::Waiting => return,
            Answer::Chosen(next) => next,
            Answer::Cancelled => Self::Idle,
        };
        ctx.request_repaint();
    }

    fn done(command: WorldCommand, commands: &mut Commands) -> Self {
        commands.push(command);
        Self::Idle
    }
}

impl ImportStep {
    /// Applies what has been made, and returns the dialog that follows.
    fn into_next(
        self,
        state: &PlanetState,
        files: &mut FileController<WorldDocument>,
        commands: &mut Commands,
    ) -> Importing {
        match self {
            Self::Preview(preview) => Importing::Previewing(preview),
            Self::Placing(dialog) => {
                commands.push(ViewCommand::Shape(PlanetShape::Globe));
                dialog.bring_into_view(commands);
                Importing::Placing(dialog)
            }
            Self::World(world) => {
                let ImportedWorld { campaign, report } = *world;
                // The world has no file yet, and must never be saved over the export.
                files.forget_file();
                let without_notes = Campaign {
                    recipe: campaign.recipe.clone(),
                    people_recipe: campaign.people_recipe.clone(),
                    ..Campaign::default()
                };
                commands.push(PlanetCommand::ReplaceWorld {
                    campaign: Box::new(without_notes),
                    path: None,
                    unsaved: true,
                });
                // The markers and notes are the new world's first undo step.
                commands.push(WorldCommand::SetPlaces(Box::new(campaign)));
                let [placed, rest @ ..] = report.lines;
                Importing::Reporting(
                    [placed]
                        .into_iter()
                        .chain(rest.map(capitalised))
                        .map(|line| line + ".")
                        .collect(),
                )
            }
            Self::Places(campaign, summary) => {
                if let Some(first) =
                    campaign.markers.get(state.world.campaign_to_store().markers.len())
                {
                    commands.push(CameraCommand::FlyToPlace(LatLon::of(first.point())));
                }
                commands.push(WorldCommand::SetPlaces(campaign));
                Importing::Reporting(vec![
                    summary + ".",
                    "Undo takes the whole list out again.".to_owned(),
                ])
            }
        }
    }
}
