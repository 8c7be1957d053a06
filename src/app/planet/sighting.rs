//! The sight tool: one cell and all that it sees, or two and the line between them.

use std::sync::Arc;

use egui::{Context, Key, RichText, Ui};

use super::overlay::Overlay;
use super::side_view;
use crate::app::job::Job;
use crate::app::notice::Notice;
use crate::app::{theme, widgets};
use crate::grid::{CellId, Level};
use crate::io::progress::Progress;
use crate::render::{PlanetScene, VisibleCells};
use crate::sight::sphere::SightOptions;
use crate::value::words::{Unit, grouped, sentence};
use crate::world::World;
use crate::world::viewshed::{self, MOST_RADIUS_CELLS, TooWide, Viewshed};

/// A line's cells are outlined while there are no more than this.
const MOST_OUTLINED: usize = 120;

#[derive(Clone)]
struct Question {
    world: Arc<World>,
    sight_options: SightOptions,
    from: CellId,
    to: Option<CellId>,
    range: Option<u32>,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world, &other.world)
            && (self.sight_options, self.from, self.to, self.range)
                == (other.sight_options, other.from, other.to, other.range)
    }
}

enum Answer {
    Line(viewshed::LineOfSight),
    Field(Result<Arc<VisibleCells>, TooWide>),
}

impl Question {
    fn answer(&self, progress: &Progress) -> Answer {
        let Self { world, sight_options, from, .. } = self;
        match self.to {
            Some(to) => Answer::Line(viewshed::LineOfSight::new(world, *sight_options, *from, to)),
            None => Answer::Field(Viewshed::new(world, *sight_options, *from, self.range).map(
                |viewshed| {
                    Arc::new(VisibleCells {
                        level: from.level(),
                        cells: viewshed.field(world, |done| progress.go_on(done)),
                    })
                },
            )),
        }
    }
}

pub(super) struct Sighting {
    /// They keep their level as the view's changes.
    from: Option<CellId>,
    to: Option<CellId>,
    heights_m: [f64; 2],
    range: Option<u32>,
    asked: Option<Question>,
    job: Option<Job<Answer>>,
    answer: Option<Answer>,
}

impl Default for Sighting {
    fn default() -> Self {
        Self {
            from: None,
            to: None,
            heights_m: [2.0; 2],
            range: None,
            asked: None,
            job: None,
            answer: None,
        }
    }
}

impl Sighting {
    /// The first choice is the observer, the second the target, and the third starts again.
    pub fn choose(&mut self, cell: CellId) {
        match (self.from, self.to) {
            (Some(from), None) => {
                let level = from.level().max(cell.level());
                (self.from, self.to) = (Some(from.at_level(level)), Some(cell.at_level(level)));
            }
            _ => (self.from, self.to, self.range) = (Some(cell), None, None),
        }
    }

    pub fn seen(&self) -> Option<Arc<VisibleCells>> {
        match &self.answer {
            Some(Answer::Field(Ok(seen))) => Some(Arc::clone(seen)),
            _ => None,
        }
    }

    pub fn update(&mut self, ctx: &Context, planet: &PlanetScene, notice: &mut Notice) {
        if widgets::pressed(ctx, Key::Escape) && self.to.take().is_none() {
            self.from = None;
        }
        let world = &planet.source.world;
        let sight_options = viewshed::sight_options(
            world.settings().radius_km(),
            self.heights_m[0],
            self.heights_m[1],
        )
        .ok();
        let question = self.from.zip(sight_options).map(|(from, sight_options)| Question {
            world: Arc::clone(world),
            sight_options,
            from,
            to: self.to,
            range: self.range,
        });
        let finished = Job::take_finished(&mut self.job);
        if question != self.asked {
            // One job runs at a time, so dragging a slider cannot pile up threads.
            self.job.iter().for_each(|job| job.progress().cancel());
            self.asked = question.filter(|_| self.job.is_none());
            self.answer = None;
            self.job = self.job.take().or_else(|| {
                self.asked
                    .clone()
                    .map(|question| Job::start(ctx, move |progress| question.answer(progress)))
            });
        } else if let Some(result) = finished.filter(|_| self.asked.is_some()) {
            self.answer = result.map_err(|error| notice.fail(error)).ok();
            ctx.request_repaint();
        }
    }

    /// Returns a level that the user wants the view on.
    pub fn panel(&mut self, ui: &mut Ui) -> Option<Level> {
        for (name, height_m) in ["Eye", "Target"].into_iter().zip(&mut self.heights_m) {
            widgets::length_field(
                ui,
                name,
                height_m,
                0.0..=viewshed::HIGHEST_EYE_M,
                "Its height above the ground or the water",
            );
        }
        let mut wanted = None;
        match (&self.answer, self.from) {
            (_, None) => widgets::hint(
                ui,
                "Click a cell to shade what it cannot see, then another for the line between them.",
            ),
            (None, _) => {
                ui.add(
                    egui::ProgressBar::new(
                        self.job.as_ref().map_or(0.0, |job| job.progress().fraction()),
                    )
                    .text("Looking…"),
                );
                ui.ctx().request_repaint_after(std::time::Duration::from_millis(300));
                if widgets::buttons(ui, &[("Cancel", "Stop looking (Esc)")]).is_some() {
                    (self.from, self.to) = (None, None);
                }
            }
            (Some(Answer::Line(_)), _) => widgets::hint(ui, "Click to start again; Esc goes back."),
            (Some(Answer::Field(Ok(seen))), _) => {
                let limit =
                    self.range.map_or_else(String::new, |range| format!(" within {range} steps"));
                widgets::hint(
                    ui,
                    format!(
                        "It sees {} cells of level {}{limit}. Click a target; Esc clears.",
                        grouped(seen.cells.len() as i64),
                        seen.level
                    ),
                );
            }
            (Some(Answer::Field(Err(too_wide))), Some(from)) => {
                ui.colored_label(theme::ACCENT, RichText::new(sentence(too_wide) + ".").small());
                let (coarser, near) = (
                    format!("Use level {}", too_wide.would_do),
                    format!("Nearest {MOST_RADIUS_CELLS}"),
                );
                match widgets::buttons(
                    ui,
                    &[
                        (&coarser, "Work out the whole field on that level"),
                        (&near, "Look only that many cells away"),
                    ],
                ) {
                    Some(0) => {
                        (self.from, wanted) =
                            (Some(from.at_level(too_wide.would_do)), Some(too_wide.would_do))
                    }
                    Some(_) => self.range = Some(MOST_RADIUS_CELLS),
                    None => {}
                }
            }
        }
        wanted
    }

    pub fn draw(&self, ui: &Ui, overlay: &Overlay<'_>, unit: Unit) {
        if let (Some(Answer::Line(line)), Some(from)) = (&self.answer, self.from) {
            let (path, colour) =
                (&line.sight.path, if line.sight.visible { theme::GOOD } else { theme::FAILURE });
            if path.len() <= MOST_OUTLINED && overlay.camera_view.spacing(from.level()) > 9.0 {
                path.iter().for_each(|&cell| {
                    overlay.tint(
                        cell,
                        if line.sight.blockers.iter().any(|blocker| blocker.cell == cell) {
                            theme::FAILURE
                        } else {
                            theme::TEXT
                        },
                    )
                });
            }
            let (start, ahead) =
                (from.point(), path[path.len() / 2].point() * 1e-9 + path[path.len() - 1].point());
            let way = (ahead - start * start.dot(ahead)).normalize_or_zero();
            overlay.line(
                (0..=96)
                    .map(|k| line.length_rad * f64::from(k) / 96.0)
                    .map(|angle| start * angle.cos() + way * angle.sin()),
                colour,
            );
            side_view::show(ui, overlay.rect, line, unit);
        }
        self.from.into_iter().chain(self.to).for_each(|cell| overlay.outline(cell, theme::ACCENT));
    }
}
