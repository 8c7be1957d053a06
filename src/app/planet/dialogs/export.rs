//! The planet's export dialog.

use std::sync::Arc;

use egui::Context;
use glam::DVec3;

use super::export_area::{AreaChoice, ExportArea};
use super::format_options::format_options;
use super::region_frame::RegionFrame;
use crate::app::documents::exporting::ExportFlow;
use crate::app::planet::command::Commands;
use crate::app::planet::place_density_slider;
use crate::app::planet::state::PlanetState;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::controls;
use crate::app::widgets::notice::Notice;
use crate::campaign::CampaignView;
use crate::export::job::{Format, PlanetExport};
use crate::grid::{CellId, Level, Region};
use crate::io::progress::Progress;
use crate::map::projection::ProjectionKind;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;
use crate::people::{Audience, Gazetteer};
use crate::render::SolidForm;
use crate::value::words::grouped;
use crate::world::World;

const TITLE: &str = "Export the planet";
/// Below this altitude, in planet radii, the dialog starts on a region instead of the whole planet.
const REGION_ALTITUDE: f64 = 1.2;

/// The campaign to export, with the tab's built world and people for the worker thread to reuse.
struct ExportSource {
    campaign: CampaignView,
    built_world: Option<Arc<World>>,
    people: Option<Gazetteer>,
}

impl ExportSource {
    fn of(state: &PlanetState, audience: Audience) -> Self {
        let (built_world, people) =
            (state.builder.world().cloned(), state.people.people().cloned());
        Self { campaign: state.shown().seen_by(audience), built_world, people }
    }

    fn world(&self) -> World {
        World::of(&self.campaign.recipe, self.built_world.as_deref())
    }
}

pub(super) struct ExportDialog {
    export: ExportFlow,
    choice: AreaChoice,
    /// The default format when the dialog last opened. The user's choice is kept until the default changes.
    default_format: Option<Format>,
    rim: Task<Vec<Vec<DVec3>>, Region>,
}

impl ExportDialog {
    pub fn new() -> Self {
        let export = ExportFlow::new("planet", Format::Obj);
        Self { export, choice: AreaChoice::default(), default_format: None, rim: Task::default() }
    }

    /// The region that the dialog outlines, if it can be dragged now.
    pub fn draggable_region(&self) -> Option<Region> {
        let is_slab = matches!(self.choice.area, ExportArea::Slab(_));
        self.export.request.region.filter(|_| self.export.is_choosing() && !is_slab)
    }

    /// The outline of the region that is being chosen and those of its handles, for a view of this many radians to a point.
    pub fn outline(&self, rad_per_pt: f64) -> Vec<Vec<DVec3>> {
        let is_shown = self.export.open && self.export.request.region.is_some();
        let rim = self.rim.value().filter(|_| is_shown).into_iter().flatten().cloned();
        rim.chain(
            self.draggable_region()
                .into_iter()
                .flat_map(|region| RegionFrame::handles(region, rad_per_pt)),
        )
        .collect()
    }

    /// Opens the dialog, with options that match the current view.
    pub fn open(&mut self, state: &PlanetState) {
        let request = &mut self.export.request;
        // Keep the typed size while the level is the same, so that a reprint has the same hex numbers.
        self.choice.frame.size.take_if(|_| request.level != state.level());
        self.choice.frame.release();
        self.choice.starts = Default::default();
        request.level = state.level();
        request.relief = if let Some(SolidForm::Prisms(relief)) = state.solid_form() {
            relief
        } else {
            Default::default()
        };
        request.has_pieces = state.solid_form() == Some(SolidForm::BoardGame);
        request.style = state.view.look.style;
        // Over a saved region, offer that region, so that the sheet has the hex numbers that are on screen.
        let middle = CellId::holding(state.view.camera.focus(), state.level());
        let in_view = match state.numbers.of(middle) {
            _ if state.view.camera.altitude >= REGION_ALTITUDE => ExportArea::Planet,
            Some((name, _)) => ExportArea::Saved(name.to_owned()),
            None => ExportArea::OnScreen(String::new()),
        };
        self.choice.area = ExportArea::of_solid(state).unwrap_or(in_view);
        request.detail = state.view.detail;
        request.setup.unit = state.view.unit;
        let is_map =
            self.choice.area != ExportArea::Planet || state.view.look.style == Style::Paper;
        let default_format =
            if is_map && state.solid_form().is_none() { Format::Pdf } else { Format::Obj };
        if self.default_format.replace(default_format) != Some(default_format) {
            self.export.format = default_format;
        }
        if matches!(self.choice.area, ExportArea::Planet | ExportArea::Goldberg(_)) {
            request.level = usual_planet_level(self.export.format, state);
        }
        request.projection = (self.choice.area == ExportArea::Planet
            && self.export.format.is_sheet())
        .then_some(ProjectionKind::EqualEarth);
        let heightmap = &state.shown().recipe.settings.heightmap;
        self.export.inputs = heightmap.iter().map(|picture| (&picture.source).into()).collect();
        self.export.inputs.extend(
            state.world.campaign_to_store().tracing.iter().map(|tracing| tracing.image.clone()),
        );
        self.rim = Task::default();
        self.export.open = true;
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        state: &PlanetState,
        notice: &mut Notice,
        commands: &mut Commands,
    ) {
        if state.view.audience.is_players() {
            self.export.audience = Audience::Players;
        }
        self.export.revision = state.world.revision();
        if let Some((dialog, region)) =
            controls::dialog_rect(ctx, TITLE).zip(self.draggable_region())
            && self.choice.frame.follow_pointer(ctx, dialog, region, state, commands)
        {
            self.export.request.level = region.middle().level();
            self.choice.use_frame();
        }
        let chosen = self.export.show(ctx, TITLE, notice, |ui, export| {
            let was_heights = export.format.is_heights();
            export.format_choice(ui, |format| !format.is_foreign_map());
            if export.format.is_heights() != was_heights
                && matches!(self.choice.area, ExportArea::Planet | ExportArea::Goldberg(_))
            {
                export.request.level = usual_planet_level(export.format, state);
            }
            let region = self.choice.show(ui, export, state, commands);
            export.request.goldberg = match self.choice.area {
                ExportArea::Goldberg(grid) if export.format.takes_any_grid() => Some(grid),
                _ => None,
            };
            export.request.region = region.clone().unwrap_or_default();
            if let Some(region) = export.request.region {
                self.rim
                    .update(Schedule::Background(ctx), region, |_| |region, _| Some(region.rim()));
            }
            export.name = match &self.choice.area {
                ExportArea::Saved(name) if !export.audience.is_players() => Some(name.clone()),
                _ => None,
            };
            format_options(ui, export, state, region != Ok(None));
            let bytes = region.and_then(|_| export.request.check(export.format))?;
            if export.request.is_printed(export.format) {
                if export.request.detail != Detail::Full
                    && export.request.projection.is_none_or(|kind| kind == ProjectionKind::Net)
                {
                    place_density_slider::show(ui, state, commands);
                }
                let audience = export.audience;
                export.show_preview(ui, |format, request, max_px| {
                    let source = ExportSource::of(state, audience);
                    move |progress: &Progress| {
                        let (campaign, world, people) =
                            (&source.campaign, source.world(), source.people.as_ref());
                        PlanetExport::preview(
                            format, &request, campaign, &world, people, max_px, progress,
                        )
                    }
                });
            }
            let request = &export.request;
            let has_walls = export.format.is_mesh()
                && request.relief.times() > 0.0
                && !request.is_smooth
                && !request.has_pieces;
            let walls = if has_walls { ", and walls on top of that" } else { "" };
            Ok((format!("{} cells{walls}", grouped(request.cell_count() as i64)), bytes))
        });
        let Some(path) = chosen else { return };
        let (source, mut request) =
            (ExportSource::of(state, self.export.audience), self.export.titled_request());
        // The extension that was typed decides the format.
        let has_projection =
            Format::of(&path).is_ok_and(|format| format.is_sheet() || format == Format::Png);
        request.projection = request.projection.filter(|_| has_projection);
        let work = PlanetExport::new(&path, request, source.campaign.clone()).map(|export| {
            move |progress: &Progress| export.run(&source.world(), source.people.as_ref(), progress)
        });
        self.export.start(ctx, work);
    }
}

/// The level on screen. Heights take at least the base level, since a coarser one would lose the coastlines.
fn usual_planet_level(format: Format, state: &PlanetState) -> Level {
    if format.is_heights() { state.level().max(Level::BASE) } else { state.level() }
}
