//! The legend, which lists the terrains that are on screen.

use std::collections::{BTreeSet, HashSet};

use glam::DVec2;

use crate::app::job::Job;
use crate::app::{theme, widgets};
use crate::render::{Lens, Subject};
use crate::style::natural::{PENTAGON, terrain_colour};
use crate::style::words;
use crate::world::Terrain;

/// How many places are sampled along the picture's longer side.
const SAMPLES_ACROSS: f64 = 200.0;

#[derive(Default)]
struct InView {
    terrains: Vec<Terrain>,
    pentagon: bool,
}

#[derive(Default)]
pub(super) struct Legend {
    in_view: InView,
    /// The view that was last sampled, and a newer one that is waiting its turn.
    sampled: Option<(Subject, Lens)>,
    waiting: Option<(Subject, Lens)>,
    job: Option<Job<InView>>,
}

impl Legend {
    /// Notes what is on screen. While the view moves the list is left alone, so that it does not flicker.
    pub fn look(&mut self, subject: &Subject, lens: Lens, moving: bool) {
        self.waiting = Some((subject.clone(), lens))
            .filter(|view| !moving && Some(view) != self.sampled.as_ref());
    }

    /// Collects the last sample and starts the next.
    pub fn update(&mut self, ctx: &egui::Context) {
        if let Some(Ok(in_view)) = Job::take_finished(&mut self.job) {
            self.in_view = in_view;
            ctx.request_repaint();
        }
        if let Some(view) = self.waiting.take_if(|_| self.job.is_none()) {
            let (subject, lens) = self.sampled.insert(view).clone();
            self.job = Some(Job::start(ctx, move |_| terrains_in_view(&subject, &lens)));
        }
    }

    pub fn show(&self, ui: &mut egui::Ui, pentagons: bool) {
        let terrains = self
            .in_view
            .terrains
            .iter()
            .map(|&terrain| (theme::colour(terrain_colour(terrain)), words::terrain(terrain)));
        let entries: Vec<_> = terrains
            .chain(
                (pentagons && self.in_view.pentagon)
                    .then(|| (theme::colour(PENTAGON), "Pentagon".to_owned())),
            )
            .collect();
        widgets::legend(ui, &entries);
    }
}

fn terrains_in_view(subject: &Subject, lens: &Lens) -> InView {
    let step = lens.size.max_element() / SAMPLES_ACROSS;
    let counts = (lens.size / step).ceil().as_uvec2();
    let places = (0..counts.y)
        .flat_map(|y| (0..counts.x).map(move |x| DVec2::new(x.into(), y.into()) * step));
    let cells: BTreeSet<_> = places.filter_map(|place| subject.pick(lens, place)).collect();
    let found: HashSet<Terrain> =
        cells.iter().map(|&cell| subject.world.ground(cell).terrain).collect();
    let on_screen = |point| {
        lens.faces(point)
            && lens.project(point).is_some_and(|at| at == at.clamp(DVec2::ZERO, lens.size))
    };
    InView {
        terrains: Terrain::ALL.into_iter().filter(|terrain| found.contains(terrain)).collect(),
        pentagon: subject
            .level
            .pentagons()
            .any(|cell| cells.contains(&cell) || on_screen(cell.point())),
    }
}
