//! Picking a heightmap, and reading it in the background.

use egui::Context;

use super::heightmap_preview::HeightmapPreview;
use crate::app::documents::file_picker::FilePicker;
use crate::app::planet::command::Commands;
use crate::app::planet::state::WorldCommand;
use crate::app::tasks::Task;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::question::{self, Answer};
use crate::campaign::heightmap_file::{self, HeightmapPicture};
use crate::io::image_file::ImageError;
use crate::world::{Heightmap, HeightmapOptions, Settings};

pub(super) enum HeightmapImport {
    Idle,
    Picking(FilePicker),
    Loading(Task<Result<Box<HeightmapPreview>, ImageError>>),
    Previewing(Box<HeightmapPreview>),
    LoadingEarth(Task<Result<Heightmap, ImageError>>),
}

impl HeightmapImport {
    pub fn pick(ctx: &Context) -> Self {
        Self::Picking(FilePicker::open(ctx, "Open a heightmap", None))
    }

    pub fn earth(ctx: &Context) -> Self {
        let work = |_: &_| Ok(heightmap_file::earth(HeightmapOptions::default()));
        Self::LoadingEarth(Task::start(ctx, work))
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        settings: &Settings,
        notice: &mut Notice,
        commands: &mut Commands,
    ) {
        let chosen = match self {
            Self::Idle => return,
            Self::Picking(picker) => match picker.show(ctx) {
                Answer::Waiting => return,
                Answer::Chosen(path) => {
                    let settings = settings.clone();
                    let work = move |_: &_| {
                        HeightmapPreview::new(HeightmapPicture::open(&path)?, settings)
                            .map(Box::new)
                    };
                    return *self = Self::Loading(Task::start(ctx, work));
                }
                Answer::Cancelled => Ok(None),
            },
            Self::Loading(task) => match task.take_outcome() {
                // The dialog is modal, so the settings cannot change while the file is read.
                None => match question::wait(ctx, "Reading the heightmap", 260.0) {
                    (false, false) => return,
                    _ => Ok(None),
                },
                Some(Ok(preview)) => {
                    // Clear any message about the previous picture.
                    *notice = Notice::default();
                    ctx.request_repaint();
                    return *self = Self::Previewing(preview);
                }
                Some(Err(error)) => Err(error),
            },
            Self::Previewing(preview) => match preview.show(ctx) {
                Answer::Waiting => return,
                Answer::Chosen(settings) => Ok(Some(settings)),
                Answer::Cancelled => Ok(None),
            },
            Self::LoadingEarth(task) => {
                let Some(outcome) = task.take_outcome() else { return };
                outcome.map(|earth| Some(settings.clone().with_relief_of(earth)))
            }
        };
        *self = Self::Idle;
        match chosen {
            Ok(Some(settings)) => commands.push(WorldCommand::SetSettings(settings)),
            Ok(None) => {}
            Err(error) => notice.fail(error),
        }
    }
}
