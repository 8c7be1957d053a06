//! The planet's export options: the whole of it or a region, and the level.

use std::sync::Arc;

use egui::{Context, Ui};
use glam::DVec3;

use super::format_options::format_options;
use crate::ValueError;
use crate::app::documents::exporting::ExportFlow;
use crate::app::planet::command::Commands;
use crate::app::planet::region_size::{size_fields, size_on_screen};
use crate::app::planet::state::{PlanetState, WorldCommand};
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::controls;
use crate::app::widgets::notice::Notice;
use crate::campaign::CampaignView;
use crate::export::job::{Format, PlanetExport};
use crate::grid::{CellId, Goldberg, GridSpec, Level, Region, RegionExtent};
use crate::io::progress::Progress;
use crate::map::projection::ProjectionKind;
use crate::map::theme::look::Style;
use crate::people::{Audience, Gazetteer};
use crate::render::SolidForm;
use crate::value::words::grouped;
use crate::world::World;

/// Below this altitude, in planet radii, the dialog starts on a region instead of the whole planet.
const REGION_ALTITUDE: f64 = 1.2;

/// Which part of the planet is exported.
#[derive(Clone, PartialEq)]
enum ExportArea {
    Planet,
    /// The Goldberg grid that the solid shows.
    Goldberg(Goldberg),
    /// The region that the solid shows.
    Slab(Region),
    /// The region in view, with the name that is being typed to save it.
    OnScreen(String),
    Saved(String),
}

impl ExportArea {
    /// The solid's cells, unless those are a whole level.
    fn of_solid(state: &PlanetState) -> Option<Self> {
        match state.solid_spec()? {
            GridSpec::Level(_) => None,
            GridSpec::Goldberg(grid) => Some(Self::Goldberg(grid)),
            GridSpec::Region(region) => Some(Self::Slab(region)),
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Planet => "The whole planet".to_owned(),
            Self::Goldberg(grid) => format!("The planet on screen, {grid}"),
            Self::Slab(_) => "The slab on screen".to_owned(),
            Self::OnScreen(_) => "The region on screen".to_owned(),
            Self::Saved(name) => crate::value::excerpt(name),
        }
    }
}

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
    area: ExportArea,
    /// The columns and rows that were typed, in place of those that fill the screen.
    size: Option<[u32; 2]>,
    /// The default format when the dialog last opened. The user's choice is kept until the default changes.
    default_format: Option<Format>,
    rim: Task<Vec<Vec<DVec3>>, Region>,
}

impl ExportDialog {
    pub fn new() -> Self {
        let export = ExportFlow::new("planet", Format::Obj);
        Self {
            export,
            area: ExportArea::Planet,
            size: None,
            default_format: None,
            rim: Task::default(),
        }
    }

    /// The outline of the region that is being chosen.
    pub fn outline(&self) -> &[Vec<DVec3>] {
        let is_shown = self.export.open && self.export.request.region.is_some();
        self.rim.value().filter(|_| is_shown).map_or(&[], Vec::as_slice)
    }

    /// Opens the dialog, with options that match the current view.
    pub fn open(&mut self, state: &PlanetState) {
        let request = &mut self.export.request;
        // Keep the typed size while the level is the same, so that a reprint has the same hex numbers.
        self.size = self.size.filter(|_| request.level == state.level());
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
        self.area = ExportArea::of_solid(state).unwrap_or(in_view);
        request.detail = state.view.detail;
        request.setup.unit = state.view.unit;
        let is_map = self.area != ExportArea::Planet || state.view.look.style == Style::Paper;
        let default_format =
            if is_map && state.solid_form().is_none() { Format::Pdf } else { Format::Obj };
        if self.default_format.replace(default_format) != Some(default_format) {
            self.export.format = default_format;
        }
        if matches!(self.area, ExportArea::Planet | ExportArea::Goldberg(_)) {
            request.level = usual_planet_level(self.export.format, state);
        }
        request.projection = (self.area == ExportArea::Planet && self.export.format.is_sheet())
            .then_some(ProjectionKind::EqualEarth);
        let heightmap = &state.shown().recipe.settings.heightmap;
        self.export.inputs = heightmap.iter().map(|picture| (&picture.source).into()).collect();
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
        let chosen = self.export.show(ctx, "Export the planet", notice, |ui, export| {
            let was_heights = export.format.is_heights();
            export.format_choice(ui, |_| true);
            if export.format.is_heights() != was_heights
                && matches!(self.area, ExportArea::Planet | ExportArea::Goldberg(_))
            {
                export.request.level = usual_planet_level(export.format, state);
            }
            let region = area_options(ui, &mut self.area, &mut self.size, export, state, commands);
            export.request.goldberg = match self.area {
                ExportArea::Goldberg(grid) if export.format.takes_any_grid() => Some(grid),
                _ => None,
            };
            export.request.region = region.clone().unwrap_or_default();
            if let Some(region) = export.request.region {
                self.rim
                    .update(Schedule::Background(ctx), region, |_| |region, _| Some(region.rim()));
            }
            export.name = match &self.area {
                ExportArea::Saved(name) if !export.audience.is_players() => Some(name.clone()),
                _ => None,
            };
            format_options(ui, export, state, region != Ok(None));
            let bytes = region.and_then(|_| export.request.check(export.format))?;
            if export.request.is_printed(export.format) {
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

/// Returns the region to export, or none for the whole planet.
fn area_options(
    ui: &mut Ui,
    area: &mut ExportArea,
    typed_size: &mut Option<[u32; 2]>,
    export: &mut ExportFlow,
    state: &PlanetState,
    commands: &mut Commands,
) -> Result<Option<Region>, ValueError> {
    let (campaign, level) = (state.shown(), &mut export.request.level);
    // A format that needs a level shows the whole planet in place of a Goldberg grid, which it keeps for the others.
    let is_offered = |area: &ExportArea| {
        !matches!(area, ExportArea::Goldberg(_)) || export.format.takes_any_grid()
    };
    let (regions, may_edit) = (&campaign.regions, !campaign.audience().is_players());
    if matches!(area, ExportArea::Saved(name) if !regions.contains_key(name)) {
        *area = ExportArea::Planet;
    }
    let list = egui::ComboBox::from_id_salt("area")
        .width(ui.available_width())
        .selected_text(if is_offered(area) { area.title() } else { ExportArea::Planet.title() });
    let list = list.show_ui(ui, |ui| {
        let saved = regions.keys().cloned().map(ExportArea::Saved);
        let of_level = [ExportArea::Planet, ExportArea::OnScreen(String::new())];
        for option in
            ExportArea::of_solid(state).filter(is_offered).into_iter().chain(of_level).chain(saved)
        {
            let title = option.title();
            ui.selectable_value(area, option, title);
        }
    });
    list.response.on_hover_text("What to export");
    match area {
        ExportArea::Goldberg(_) if is_offered(area) => return Ok(None),
        ExportArea::Slab(region) => return Ok(Some(*region)),
        _ => {}
    }
    if let ExportArea::Saved(name) = area {
        let region = regions.get(name).copied();
        let tip = "Take it out of the world";
        if may_edit && ui.button("Forget this region").on_hover_text(tip).clicked() {
            commands.push(WorldCommand::RemoveRegion(name.clone()));
            *area = ExportArea::Planet;
        }
        return Ok(region);
    }
    let mut number = level.get();
    let tip = "The level whose cells are written";
    controls::slider(ui, "Export level", level.to_string(), &mut number, 0..=Level::MAX.get(), tip);
    *level = Level::clamped(number);
    let ExportArea::OnScreen(typed) = area else { return Ok(None) };
    let mut size = typed_size.unwrap_or_else(|| size_on_screen(state, *level));
    if size_fields(ui, &mut size, Region::MAX_SIDE_HEXES) {
        *typed_size = Some(size);
    }
    let region =
        Region::new(CellId::holding(state.view.camera.focus(), *level), RegionExtent::Hexes(size))?;
    if !may_edit {
        return Ok(Some(region));
    }
    let tip = "A saved region keeps its hex numbers on every reprint";
    let is_entered = controls::text_field(ui, "Save region as", typed, "a name, then Enter", tip);
    let name = typed.trim().to_owned();
    if regions.contains_key(&name) {
        controls::error_text(ui, "That name is taken. Use another, or forget that region first.");
    } else if is_entered && !name.is_empty() {
        commands.push(WorldCommand::SaveRegion(name.clone(), region));
        *area = ExportArea::Saved(name);
    }
    Ok(Some(region))
}
