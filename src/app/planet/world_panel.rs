//! The controls that make a world.

use std::path::PathBuf;

use egui::{Context, Ui};

use super::PlanetTab;
use crate::ValueError;
use crate::app::file_picker::{Answer, FilePicker};
use crate::app::job::Job;
use crate::app::notice::Notice;
use crate::app::widgets;
use crate::campaign::heightmap_file;
use crate::io::image_file::ImageError;
use crate::io::paths::file_name;
use crate::value::words::{grouped, sentence};
use crate::world::hex_size::HexSize;
use crate::world::{Heightmap, Preset, Settings};

type Imported = (Heightmap, Option<String>);

/// A heightmap on its way in.
#[derive(Default)]
pub(super) struct Import {
    picker: Option<FilePicker>,
    job: Option<Job<Result<Imported, ImageError>>>,
}

impl Import {
    fn start(&mut self, ctx: &Context, path: PathBuf) {
        self.job = Some(Job::start(ctx, move |_| heightmap_file::load(&path, None)));
    }

    pub fn show(&mut self, ctx: &Context, settings: &mut Settings, notice: &mut Notice) {
        match Job::take_outcome(&mut self.job).inspect(|_| ctx.request_repaint()) {
            Some(Ok((heightmap, warning))) => {
                settings.heightmap = Some(heightmap);
                warning.into_iter().for_each(|warning| notice.warn(warning));
            }
            Some(Err(error)) => notice.fail(error),
            None => {}
        }
        match self.picker.as_mut().map(|picker| picker.show(ctx)) {
            None | Some(Answer::Waiting) => return,
            Some(Answer::Chosen(path)) => self.start(ctx, path),
            Some(Answer::Cancelled) => {}
        }
        self.picker = None;
    }
}

/// The field in which a hex size is typed, and what came of the last one.
#[derive(Default)]
pub(super) struct HexSizeField {
    text: String,
    outcome: Option<Result<String, ValueError>>,
}

/// A slider in whole steps over one setting.
struct Dial {
    name: &'static str,
    tip: &'static str,
    steps: std::ops::RangeInclusive<i32>,
    steps_per_unit: f64,
    get: fn(&Settings) -> f64,
    set: fn(Settings, f64) -> Result<Settings, ValueError>,
    shown: fn(f64) -> String,
}

const LAND: Dial = Dial {
    name: "Land",
    tip: "How much of the surface is above the sea",
    steps: 0..=100,
    steps_per_unit: 1.0,
    get: Settings::land_percent,
    set: Settings::with_land_percent,
    shown: |percent| format!("{percent}%"),
};
const PLATES: Dial = Dial {
    name: "Plates",
    tip: "More plates make smaller continents and more ranges",
    steps: 3..=40,
    steps_per_unit: 1.0,
    get: |settings| settings.plates().into(),
    set: |settings, count| settings.with_plates(count as u8),
    shown: |count| count.to_string(),
};
const RUGGEDNESS: Dial = Dial {
    name: "Ruggedness",
    tip: "The land's heights, beside Earth's",
    steps: 2..=20,
    steps_per_unit: 10.0,
    get: Settings::ruggedness,
    set: Settings::with_ruggedness,
    shown: |times| format!("{times}×"),
};
const WARMTH: Dial = Dial {
    name: "Warmth",
    tip: "The temperature, beside Earth's",
    steps: -25..=25,
    steps_per_unit: 1.0,
    get: Settings::warmth_c,
    set: Settings::with_warmth_c,
    shown: |degrees| format!("{degrees:+} °C"),
};
const WETNESS: Dial = Dial {
    name: "Wetness",
    tip: "The rain, beside Earth's",
    steps: 1..=30,
    steps_per_unit: 10.0,
    get: Settings::wetness,
    set: Settings::with_wetness,
    shown: |times| format!("{times}×"),
};
const RADIUS: Dial = Dial {
    name: "Radius",
    tip: "It scales distances and leaves the map alone",
    steps: 1..=200,
    steps_per_unit: 0.01,
    get: Settings::radius_km,
    set: Settings::with_radius_km,
    shown: |km| format!("{} km", grouped(km.round() as i64)),
};

impl Dial {
    fn show(&self, ui: &mut Ui, settings: &mut Settings) {
        let value = (self.get)(settings);
        let mut step = (value * self.steps_per_unit).round() as i32;
        if widgets::slider(
            ui,
            self.name,
            (self.shown)(value),
            &mut step,
            self.steps.clone(),
            self.tip,
        )
        .changed()
            && let Ok(changed) = (self.set)(settings.clone(), f64::from(step) / self.steps_per_unit)
        {
            *settings = changed;
        }
    }
}

impl PlanetTab {
    pub(super) fn world_controls(&mut self, ui: &mut Ui) {
        if let Some(seed) = self.seed.show(ui) {
            self.set_seed(seed);
        }
        let in_metres =
            self.settings.heightmap.as_ref().is_some_and(|heightmap| heightmap.range_m.is_some());
        ui.add_enabled_ui(!in_metres, |ui| LAND.show(ui, &mut self.settings));
        self.hex_size_field(ui);
        egui::CollapsingHeader::new("Climate and relief").show_unindented(ui, |ui| {
            for row in Preset::ALL.chunks(3) {
                let buttons: Vec<_> = row
                    .iter()
                    .map(|preset| (preset.title(), "A preset for the land, relief and climate"))
                    .collect();
                if let Some(chosen) = widgets::buttons(ui, &buttons) {
                    self.settings = row[chosen].applied_to(self.settings.clone());
                }
            }
            for (dial, enabled) in [
                (WARMTH, true),
                (WETNESS, true),
                (RUGGEDNESS, !in_metres),
                (PLATES, self.settings.heightmap.is_none()),
                (RADIUS, true),
            ] {
                ui.add_enabled_ui(enabled, |ui| dial.show(ui, &mut self.settings));
            }
            self.heightmap_controls(ui);
        });
    }

    fn hex_size_field(&mut self, ui: &mut Ui) {
        if widgets::entry(
            ui,
            "Hex size",
            &mut self.hex_size.text,
            "6mi or 10km",
            "Enter picks the level, and the nearest radius, that give such hexes",
        ) {
            let fitted = self
                .hex_size
                .text
                .parse()
                .and_then(|size: HexSize| Ok((size.fit(self.settings.clone())?, size.unit)));
            self.hex_size.outcome = Some(fitted.map(|((settings, level, report), unit)| {
                (self.settings, self.view.level, self.view.unit) = (settings, Some(level), unit);
                report
            }));
        }
        match &self.hex_size.outcome {
            Some(Ok(report)) => widgets::hint(ui, sentence(report) + "."),
            Some(Err(error)) => widgets::complaint(ui, error),
            None => {}
        }
    }

    fn heightmap_controls(&mut self, ui: &mut Ui) {
        let sources = [
            ("Generate", "Make the relief from the seed's plates"),
            ("Earth", "Earth's relief, from NOAA's ETOPO"),
            ("Image…", "An equirectangular heightmap: PNG, JPEG or TIFF"),
        ];
        match widgets::buttons(ui, &sources) {
            Some(0) => (self.settings.heightmap, self.import.job) = (None, None),
            Some(1) => self.import.start(ui.ctx(), heightmap_file::EARTH.into()),
            Some(_) => {
                self.import.picker = Some(FilePicker::open(ui.ctx(), "Open a heightmap", None))
            }
            None => {}
        }
        let Some(heightmap) = &mut self.settings.heightmap else { return };
        let mut in_metres = heightmap.range_m.is_some();
        ui.checkbox(
            &mut in_metres,
            format!("Read {} as metres", file_name(heightmap.source.as_ref())),
        )
        .on_hover_text("Otherwise the sea's level follows Land");
        heightmap.range_m =
            heightmap.range_m.or(Some(heightmap_file::USUAL_RANGE_M)).filter(|_| in_metres);
        ui.horizontal(|ui| {
            for (metres, tip) in heightmap
                .range_m
                .iter_mut()
                .flatten()
                .zip(["The height of black", "The height of white"])
            {
                ui.add(egui::DragValue::new(metres).range(-50_000..=50_000).speed(20).suffix(" m"))
                    .on_hover_text(tip);
            }
        });
    }
}
