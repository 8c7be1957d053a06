//! The planet's export options: the whole of it or a region, the level, and what each format adds.

use std::sync::Arc;

use egui::{Context, Ui};

use super::PlanetTab;
use super::panel::relief_slider;
use crate::ValueError;
use crate::app::exporting::Exporting;
use crate::app::notice::Notice;
use crate::app::widgets;
use crate::campaign::Campaign;
use crate::export::{Export, Format, Theme};
use crate::grid::{CellId, Extent, Level, Region};
use crate::io::history::History;
use crate::io::progress::Progress;
use crate::render::{Camera, CameraView};
use crate::style::look::Layer;
use crate::value::words::grouped;
use crate::world::World;

/// Closer than this, in radii, the dialog opens on the region and not on the whole planet.
const REGION_ALTITUDE: f64 = 1.2;

/// Which ground is exported.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Ground {
    #[default]
    Planet,
    /// With the name that is being typed for it.
    OnScreen(String),
    Saved(String),
}

/// The region that fills a view from straight above.
fn on_screen(camera: Camera, camera_view: &CameraView, level: Level) -> Result<Region, ValueError> {
    let hexes = (camera_view.size / camera_view.spacing(level))
        .min(glam::DVec2::splat(2.0 / level.spacing_rad()))
        / glam::DVec2::new(0.75_f64.sqrt(), 1.0);
    Region::new(
        CellId::holding(camera.focus(), level),
        Extent::Hexes(hexes.round().max(glam::DVec2::ONE).as_uvec2().into()),
    )
}

impl PlanetTab {
    pub(super) fn open_export(&mut self) {
        let (level, relief) = (self.level(), self.order().relief.unwrap_or_default());
        let request = &mut self.export.request;
        (request.level, request.relief, request.style, request.players) =
            (level, relief, self.view.look.style, request.players || self.view.players);
        self.export_ground = if self.view.camera.altitude < REGION_ALTITUDE {
            Ground::OnScreen(String::new())
        } else {
            Ground::Planet
        };
        self.export.open = true;
    }

    pub(super) fn export_dialog(&mut self, ctx: &Context, notice: &mut Notice) {
        let (camera, camera_view, layer) = (
            self.view.camera,
            CameraView::new(self.view.camera, self.map_size()),
            self.view.look.layer,
        );
        let heightmap = &self.campaign().recipe.settings.heightmap;
        self.export.inputs = heightmap.iter().map(|picture| (&picture.source).into()).collect();
        let chosen = self.export.show(ctx, "Export the planet", notice, |ui, export| {
            export.format_choice(ui, 8);
            let region = ground_options(
                ui,
                &mut self.export_ground,
                &mut export.request.level,
                &mut self.history,
                |level| on_screen(camera, &camera_view, level),
            );
            export.request.region = region.clone().unwrap_or_default();
            format_options(ui, export, layer, self.history.current(), region != Ok(None));
            let bytes = region.and_then(|_| export.request.check(export.format))?;
            let walls = if export.format.is_mesh() && export.request.relief.times() > 0.0 {
                ", and walls on top of that"
            } else {
                ""
            };
            Ok((format!("{} cells{walls}", grouped(export.request.cell_count() as i64)), bytes))
        });
        if let Some(path) = chosen {
            let (mut request, campaign, similar) = (
                self.export.request.clone(),
                self.campaign().clone(),
                self.builder.world().cloned(),
            );
            if let Ground::Saved(name) = &self.export_ground {
                request.setup.title.get_or_insert_with(|| name.clone());
            }
            let work = Export::new(&path, request).map(|export| {
                move |progress: &Progress| {
                    export.run(
                        &campaign,
                        &World::of(&campaign.recipe, similar.as_deref()),
                        progress,
                    )
                }
            });
            self.export.start(ctx, work);
        }
    }
}

fn ground_options(
    ui: &mut Ui,
    ground: &mut Ground,
    level: &mut Level,
    history: &mut History<Campaign>,
    on_screen: impl Fn(Level) -> Result<Region, ValueError>,
) -> Result<Option<Region>, ValueError> {
    let regions = Arc::clone(&history.current().regions);
    let name = |ground: &Ground| match ground {
        Ground::Planet => "The whole planet".to_owned(),
        Ground::OnScreen(_) => "The region on screen".to_owned(),
        Ground::Saved(name) => crate::value::excerpt(name),
    };
    let grounds = [Ground::Planet, Ground::OnScreen(String::new())]
        .into_iter()
        .chain(regions.keys().cloned().map(Ground::Saved));
    let list = egui::ComboBox::from_id_salt("ground")
        .width(ui.available_width())
        .selected_text(name(ground));
    list.show_ui(ui, |ui| {
        grounds.for_each(|option| drop(ui.selectable_value(ground, option.clone(), name(&option))))
    })
    .response
    .on_hover_text("What to export");
    if let Ground::Saved(name) = ground {
        let region = regions.get(name).copied();
        if ui.button("Forget this region").on_hover_text("Take it out of the world").clicked()
            || region.is_none()
        {
            history.step(|campaign| {
                Arc::make_mut(&mut campaign.regions).remove(name);
            });
            *ground = Ground::Planet;
        }
        return Ok(region);
    }
    let mut number = level.get();
    widgets::slider(
        ui,
        "Export level",
        number.to_string(),
        &mut number,
        0..=Level::MAX.get(),
        "The level whose cells are written",
    );
    *level = Level::clamped(number);
    let Ground::OnScreen(draft) = ground else { return Ok(None) };
    let region = on_screen(*level)?;
    if widgets::entry(
        ui,
        "Save region as",
        draft,
        "a name, then Enter",
        "A saved region keeps its hex numbers on every reprint",
    ) && !draft.trim().is_empty()
    {
        let name = draft.trim().to_owned();
        if regions.contains_key(&name) {
            return Err(ValueError::new("region", name, "that name is taken"));
        }
        history
            .step(|campaign| Arc::make_mut(&mut campaign.regions).extend([(name.clone(), region)]));
        *ground = Ground::Saved(name);
    }
    Ok(Some(region))
}

fn format_options(
    ui: &mut Ui,
    export: &mut Exporting,
    layer: Layer,
    campaign: &Campaign,
    regional: bool,
) {
    let format = export.format;
    if format.is_sheet() || (format == Format::Png && regional) {
        export.sheet_options(ui);
    }
    let request = &mut export.request;
    let mut rivers = request.theme == Theme::Rivers && format == Format::GeoJson;
    match format {
        Format::Pdf | Format::Svg if !regional => drop(
            ui.checkbox(&mut request.setup.glue_tabs, "Glue tabs")
                .on_hover_text("For folding the sheet into a globe"),
        ),
        Format::Png if !regional => {
            widgets::choice(
                ui,
                &mut request.size_px,
                &[
                    ([2048, 1024], "2048", "Pixels across"),
                    ([4096, 2048], "4096", "Pixels across"),
                    ([8192, 4096], "8192", "Pixels across"),
                    ([16_384, 8192], "16384", "Pixels across"),
                ],
            );
            widgets::hint(
                ui,
                if layer == Layer::Elevation {
                    "A 16-bit heightmap from -11,000 to 9,000 m. From level 7 it holds the true coasts."
                } else {
                    "The layer on screen, equirectangular."
                },
            );
        }
        Format::GeoJson => widgets::choice(
            ui,
            &mut rivers,
            &[(false, "Cells", "Polygons"), (true, "Rivers", "Lines that run downstream")],
        ),
        Format::Obj | Format::Glb => {
            relief_slider(ui, &mut request.relief);
            widgets::hint(
                ui,
                format!(
                    "It also writes a .{} file of the same name, and replaces any that is there.",
                    if format == Format::Obj { "mtl" } else { "json" }
                ),
            );
        }
        _ => {}
    }
    request.theme = if rivers { Theme::Rivers } else { Theme::Layer(layer) };
    if matches!(format, Format::Pdf | Format::Svg | Format::Png | Format::Csv)
        && campaign.markers.iter().any(|marker| marker.secret)
    {
        ui.checkbox(&mut request.players, "Players' copy")
            .on_hover_text("Leave out the secret markers");
    }
}
