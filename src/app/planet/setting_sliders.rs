//! The sliders for a world's settings.

use egui::Ui;

use crate::ValueError;
use crate::app::widgets::controls;
use crate::value::words::grouped;
use crate::world::Settings;

/// A slider in whole steps over one setting.
pub(super) struct SettingSlider {
    name: &'static str,
    tip: &'static str,
    steps: std::ops::RangeInclusive<i32>,
    steps_per_unit: f64,
    get: fn(&Settings) -> f64,
    set: fn(Settings, f64) -> Result<Settings, ValueError>,
    format: fn(f64) -> String,
}

pub(super) const LAND: SettingSlider = SettingSlider {
    name: "Land",
    tip: "How much of the surface is above the sea",
    steps: 0..=100,
    steps_per_unit: 1.0,
    get: Settings::land_percent,
    set: Settings::with_land_percent,
    format: |percent| format!("{percent}%"),
};
pub(super) const SEA_LEVEL: SettingSlider = SettingSlider {
    name: "Sea level",
    tip: "Floods or drains the world. The land, your edits and your markers stay where they are",
    steps: -100..=500,
    steps_per_unit: 1.0,
    get: Settings::sea_level_m,
    set: Settings::with_sea_level_m,
    format: |metres| format!("{metres:+} m"),
};
pub(super) const PLATES: SettingSlider = SettingSlider {
    name: "Plates",
    tip: "More plates make smaller continents and more ranges",
    steps: 3..=40,
    steps_per_unit: 1.0,
    get: |settings| settings.plates().into(),
    set: |settings, count| settings.with_plates(count as u8),
    format: |count| count.to_string(),
};
pub(super) const RUGGEDNESS: SettingSlider = SettingSlider {
    name: "Ruggedness",
    tip: "The land's heights, beside Earth's",
    steps: 2..=20,
    steps_per_unit: 10.0,
    get: Settings::ruggedness,
    set: Settings::with_ruggedness,
    format: |times| format!("{times}×"),
};
pub(super) const WARMTH: SettingSlider = SettingSlider {
    name: "Warmth",
    tip: "The temperature, beside Earth's",
    steps: -25..=25,
    steps_per_unit: 1.0,
    get: Settings::warmth_c,
    set: Settings::with_warmth_c,
    format: |degrees| format!("{degrees:+} °C"),
};
pub(super) const WETNESS: SettingSlider = SettingSlider {
    name: "Wetness",
    tip: "The rain, beside Earth's",
    steps: 1..=30,
    steps_per_unit: 10.0,
    get: Settings::wetness,
    set: Settings::with_wetness,
    format: |times| format!("{times}×"),
};
pub(super) const RADIUS: SettingSlider = SettingSlider {
    name: "Radius",
    tip: "It scales distances and leaves the map alone",
    steps: 1..=200,
    steps_per_unit: 0.01,
    get: Settings::radius_km,
    set: Settings::with_radius_km,
    format: |km| format!("{} km", grouped(km.round() as i64)),
};

impl SettingSlider {
    pub fn show(&self, ui: &mut Ui, settings: &mut Settings) {
        let value = (self.get)(settings);
        let mut step = (value * self.steps_per_unit).round() as i32;
        let shown = (self.format)(value);
        if controls::slider(ui, self.name, shown, &mut step, self.steps.clone(), self.tip).changed()
            && let Ok(changed) = (self.set)(settings.clone(), f64::from(step) / self.steps_per_unit)
        {
            *settings = changed;
        }
    }
}
