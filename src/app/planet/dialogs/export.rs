//! The planet's export dialog. It asks what the export is for, and then shows the choices of one product.

use std::sync::Arc;

use egui::{Context, Ui};
use glam::DVec3;

use super::export_area::ExportArea;
use super::export_form::ExportForm;
use super::region_frame::RegionFrame;
use crate::ValueError;
use crate::app::documents::exporting::{Estimate, ExportFlow};
use crate::app::planet::command::Commands;
use crate::app::planet::state::PlanetState;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::notice::Notice;
use crate::app::widgets::purpose_cards::Purpose;
use crate::campaign::CampaignView;
use crate::export::job::{Format, PlanetExport};
use crate::grid::Region;
use crate::io::progress::Progress;
use crate::people::{Audience, Gazetteer};
use crate::value::words::grouped;
use crate::world::World;

const PURPOSES: [Purpose; 4] = [Purpose::Model, Purpose::Print, Purpose::Tabletop, Purpose::Data];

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
    form: ExportForm,
    rim: Task<Vec<Vec<DVec3>>, Region>,
}

impl ExportDialog {
    pub fn new() -> Self {
        let export = ExportFlow::new(Purpose::Model);
        Self { export, form: ExportForm::default(), rim: Task::default() }
    }

    pub fn is_open(&self) -> bool {
        self.export.open
    }

    /// The region that the dialog outlines, if it can be dragged now.
    pub fn draggable_region(&self) -> Option<Region> {
        let is_slab = matches!(self.form.choices().area.area, ExportArea::Slab(_));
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

    /// Opens the dialog on what is on screen.
    pub fn open(&mut self, state: &PlanetState) {
        self.form.match_screen(state);
        self.export.purpose = self.form.choices().product.purpose();
        self.export.request.region = None;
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
            self.export.keep_secrets();
        }
        self.export.revision = state.world.revision();
        if let Some((dialog, region)) = ExportFlow::dialog_rect(ctx).zip(self.draggable_region()) {
            let area = self.form.area_mut();
            if area.frame.follow_pointer(ctx, dialog, region, state, commands) {
                (area.area, area.level) = (ExportArea::Frame, region.middle().level());
            }
        }
        self.export.handles = (self.draggable_region())
            .map_or_else(Vec::new, |region| RegionFrame::handles_on_screen(region, state));
        let was_open = self.export.open;
        let chosen = self.export.show(ctx, &PURPOSES, notice, |ui, export| {
            if !self.form.show(ui, export, state, commands)? {
                return Ok(None);
            }
            if let Some(region) = export.request.region {
                self.rim
                    .update(Schedule::Background(ctx), region, |_| |region, _| Some(region.rim()));
            }
            preview_and_estimate(ui, export, state).map(Some)
        });
        if was_open && !self.export.open {
            self.form.cancel(state, commands);
        }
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
        if !self.export.open {
            self.form.finish(state, commands);
        }
    }
}

/// Checks the request, and shows its preview if it is a drawn map.
fn preview_and_estimate(
    ui: &mut Ui,
    export: &mut ExportFlow,
    state: &PlanetState,
) -> Result<Estimate, ValueError> {
    let bytes = export.request.check(export.format)?;
    if export.request.is_printed(export.format) {
        let audience = export.audience;
        export.show_preview(ui, |format, request, max_px| {
            let source = ExportSource::of(state, audience);
            move |progress: &Progress| {
                let (campaign, world, people) =
                    (&source.campaign, source.world(), source.people.as_ref());
                PlanetExport::preview(format, &request, campaign, &world, people, max_px, progress)
            }
        });
    }
    let request = &export.request;
    let has_walls = export.format.is_mesh()
        && request.relief.times() > 0.0
        && !request.is_smooth
        && !request.has_pieces;
    let walls = if has_walls { ", and walls on top of that" } else { "" };
    Ok(Estimate {
        contents: format!("{} hexes{walls}", grouped(request.cell_count() as i64)),
        bytes,
    })
}
