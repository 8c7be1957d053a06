//! Picking a heightmap, and reading it in the background.

use std::path::PathBuf;

use egui::Context;

use crate::app::file_picker::{Answer, FilePicker};
use crate::app::job::Job;
use crate::app::notice::Notice;
use crate::app::planet::command::Commands;
use crate::app::planet::state::WorldCommand;
use crate::campaign::heightmap_file;
use crate::io::image_file::ImageError;
use crate::world::Heightmap;

/// The heightmap, and perhaps a warning.
type Loaded = Result<(Heightmap, Option<String>), ImageError>;

pub(super) enum HeightmapImport {
    Idle,
    Picking(FilePicker),
    Loading(Option<Job<Loaded>>),
}

impl HeightmapImport {
    pub fn pick(ctx: &Context) -> Self {
        Self::Picking(FilePicker::open(ctx, "Open a heightmap", None))
    }

    pub fn load(ctx: &Context, path: PathBuf) -> Self {
        Self::Loading(Some(Job::start(ctx, move |_| heightmap_file::load(&path, None))))
    }

    pub fn show(&mut self, ctx: &Context, notice: &mut Notice, commands: &mut Commands) {
        match self {
            Self::Idle => {}
            Self::Picking(picker) => match picker.show(ctx) {
                Answer::Waiting => {}
                Answer::Chosen(path) => *self = Self::load(ctx, path),
                Answer::Cancelled => *self = Self::Idle,
            },
            Self::Loading(job) => {
                let Some(outcome) = Job::take_outcome(job) else { return };
                *self = Self::Idle;
                match outcome {
                    Ok((heightmap, warning)) => {
                        commands.push(WorldCommand::SetHeightmap(Some(heightmap)));
                        if let Some(warning) = warning {
                            notice.warn(warning);
                        }
                    }
                    Err(error) => notice.fail(error),
                }
            }
        }
    }
}
