//! The World page: the settings that generate the world, and the user's own maps.

use egui::Ui;

use crate::ValueError;
use crate::app::planet::command::Commands;
use crate::app::planet::setting_sliders::{
    LAND, PLATES, RADIUS, RUGGEDNESS, SEA_LEVEL, WARMTH, WETNESS,
};
use crate::app::planet::state::{
    DialogRequest, Effect, ImportKind, OpenWorld, PlanetState, ViewCommand, WorldCommand,
};
use crate::app::widgets::controls;
use crate::app::widgets::seed_field::SeedField;
use crate::campaign::{Campaign, CampaignHexes, heightmap_file};
use crate::io::paths::file_name;
use crate::value::words::capitalised;
use crate::world::hex_size::HexSize;
use crate::world::{Heightmap, Preset, Refinement, Settings, ShadeMeaning};

pub(super) struct WorldPage {
    seed: SeedField,
    hex_size: String,
    /// The campaign's hex size when it was last copied to the `hex_size` field.
    campaign_hex_size: Option<String>,
    /// The report on the last hex size that was entered, and the planet radius in km that the report assumes.
    hex_size_report: Option<Result<(String, f64), ValueError>>,
}

fn seed_field(world: &OpenWorld) -> SeedField {
    SeedField::new(world.settings().seed(), Some(world.seed_text().to_owned()))
}

impl WorldPage {
    pub fn new(world: &OpenWorld) -> Self {
        Self {
            seed: seed_field(world),
            hex_size: String::new(),
            campaign_hex_size: None,
            hex_size_report: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let world = &state.world;
        let campaign = state.shown();
        if campaign.audience().is_players() {
            return controls::hint(
                ui,
                "The seed and the settings are hidden in the players' view.",
            );
        }
        if self.seed.name() != world.seed_text() {
            self.seed = seed_field(world);
        }
        // The controls share one copy, since a click on one may also end the typing in another.
        let mut settings = world.settings().clone();
        let mut seed_text = None;
        if let Some(seed) = self.seed.show(ui) {
            settings = settings.with_seed(seed);
            seed_text = Some(self.seed.name().to_owned());
        }
        // Around a map of a part of the planet, every setting has its usual effect.
        let whole_map =
            settings.heightmap.as_ref().filter(|heightmap| heightmap.options.placement.is_none());
        let (has_plates, in_metres) =
            (whole_map.is_none(), whole_map.is_some_and(|heightmap| heightmap.range_m().is_some()));
        ui.add_enabled_ui(!in_metres, |ui| LAND.show(ui, &mut settings));
        sea_level_controls(ui, &mut settings, commands);
        self.hex_size_field(ui, &campaign, &mut settings, commands);
        egui::CollapsingHeader::new("Climate and relief").show_unindented(ui, |ui| {
            preset_buttons(ui, &mut settings);
            for (slider, enabled) in [
                (WARMTH, true),
                (WETNESS, true),
                (RUGGEDNESS, !in_metres),
                (PLATES, has_plates),
                (RADIUS, true),
            ] {
                ui.add_enabled_ui(enabled, |ui| slider.show(ui, &mut settings));
            }
            relief_source_buttons(ui, &mut settings, commands);
            if let Some(heightmap) = settings
                .heightmap
                .as_mut()
                .filter(|heightmap| heightmap.shading == ShadeMeaning::Ordered)
            {
                height_range_controls(ui, heightmap);
            }
        });
        super::people_controls::show(ui, &campaign, commands);
        controls::section(ui, "Bring your own");
        super::own_map_controls::import_buttons(ui, commands);
        super::own_map_controls::tracing(ui, state, commands);
        if let Some(text) = seed_text {
            commands.push(WorldCommand::SetSeed { seed: settings.seed(), text });
        }
        if settings != *world.settings() {
            commands.push(WorldCommand::SetSettings(settings));
        }
    }

    fn hex_size_field(
        &mut self,
        ui: &mut Ui,
        campaign: &Campaign,
        settings: &mut Settings,
        commands: &mut Commands,
    ) {
        let radius_km = settings.radius_km();
        let size =
            campaign.level().map(|level| campaign.unit().hex_size(level.spacing_km(radius_km)));
        if self.campaign_hex_size != size {
            // The field must be able to parse this text again, and does not accept thousands separators.
            self.hex_size = size.as_deref().unwrap_or_default().replace(',', "");
            self.campaign_hex_size = size;
        }
        self.hex_size_report.take_if(|report| matches!(report, Ok((_, km)) if *km != radius_km));
        let tip = "Enter picks the level, and the nearest radius, that give such hexes";
        if controls::text_field(ui, "Hex size", &mut self.hex_size, "6mi or 10km", tip) {
            self.hex_size_report = Some(fit_hex_size(&self.hex_size, campaign, settings, commands));
        }
        match &self.hex_size_report {
            Some(Ok((report, _))) => controls::hint(ui, capitalised(report) + "."),
            Some(Err(error)) => controls::error_text(ui, error),
            None => {}
        }
    }
}

fn sea_level_controls(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    let is_fixed = settings.refinement == Refinement::V1;
    ui.add_enabled_ui(!is_fixed, |ui| SEA_LEVEL.show(ui, settings));
    if is_fixed {
        controls::hint(ui, "This world has the older ground, whose sea is fixed.");
        let tip =
            "The same continents, markers and edits, with real valleys and a sea that can move";
        if controls::buttons(ui, &[("Copy to the new ground…", tip)]).is_some() {
            commands.push(Effect::Dialog(DialogRequest::OfferUpgrade));
        }
    }
}

/// Sets the level and radius for a typed hex size. Returns a report for the user, and the radius in km.
fn fit_hex_size(
    text: &str,
    campaign: &Campaign,
    settings: &mut Settings,
    commands: &mut Commands,
) -> Result<(String, f64), ValueError> {
    let size: HexSize = text.parse()?;
    let (fitted, level, mut report) = size.fit(settings.clone(), campaign.party_level())?;
    let scale = fitted.radius_km() / settings.radius_km();
    if campaign.recipe.map_centre().is_some() && (scale - 1.0).abs() > 0.005 {
        report += &format!(
            "; your map is now {scale:.2} times as wide, so to keep its true size, place it again"
        );
    }
    *settings = fitted;
    commands.push(ViewCommand::Level(Some(level)));
    commands.push(WorldCommand::SetHexes(CampaignHexes { level, unit: size.unit }));
    commands.push(ViewCommand::Unit(size.unit));
    Ok((report, settings.radius_km()))
}

fn preset_buttons(ui: &mut Ui, settings: &mut Settings) {
    for row in Preset::ALL.chunks(3) {
        let tip = "A preset for the land, relief and climate";
        let buttons: Vec<_> = row.iter().map(|preset| (preset.title(), tip)).collect();
        if let Some(clicked) = controls::buttons(ui, &buttons) {
            *settings = row[clicked].applied_to(settings.clone());
        }
    }
}

fn relief_source_buttons(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    let sources = [
        ("Generate", "Make the relief from the seed's plates"),
        ("Earth", "Earth's relief, from NOAA's ETOPO"),
        (
            "Image…",
            "A heightmap of the planet or of a part: elevation data, shades of grey, or only coasts",
        ),
    ];
    match controls::buttons(ui, &sources) {
        Some(0) => {
            settings.heightmap = None;
            commands.push(Effect::Dialog(DialogRequest::CancelHeightmap));
        }
        Some(1) => commands.push(Effect::Dialog(DialogRequest::LoadEarth)),
        Some(_) => commands.push(Effect::Dialog(DialogRequest::PickFile(ImportKind::Map))),
        None => {}
    }
}

fn height_range_controls(ui: &mut Ui, heightmap: &mut Heightmap) {
    let mut in_metres = heightmap.options.range_m.is_some();
    let label = format!("Read {} as metres", file_name(heightmap.source.as_ref()));
    let tip = "Otherwise its shades only say which ground is higher";
    if ui.checkbox(&mut in_metres, label).on_hover_text(tip).changed() {
        heightmap.options.range_m = in_metres.then_some(heightmap_file::DEFAULT_RANGE_M);
    }
    ui.horizontal(|ui| {
        let Some([black_m, white_m]) = &mut heightmap.options.range_m else { return };
        for (metres, tip) in [(black_m, "The height of black"), (white_m, "The height of white")] {
            let field = egui::DragValue::new(metres).range(-50_000..=50_000).speed(20).suffix(" m");
            ui.add(field).on_hover_text(tip);
        }
    });
}
