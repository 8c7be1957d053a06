//! The sliders for a world's settings.

use egui::Ui;

use crate::ValueError;
use crate::app::widgets::controls;
use crate::value::words::grouped;
use crate::world::Settings;

/// The end of the radius slider. The setting allows more, but a longer range would make the slider too coarse.
const MAX_SLIDER_RADIUS_KM: f64 = 20_000.0;

/// A slider in whole steps over one setting.
pub(super) struct SettingSlider {
    name: &'static str,
    tip: &'static str,
    range: std::ops::RangeInclusive<f64>,
    steps_per_unit: f64,
    get: fn(&Settings) -> f64,
    set: fn(Settings, f64) -> Result<Settings, ValueError>,
    format: fn(f64) -> String,
}

pub(super) const LAND: SettingSlider = SettingSlider {
    name: "Land",
    tip: "How much of the surface is above the sea",
    range: Settings::LAND_PERCENT_RANGE,
    steps_per_unit: 1.0,
    get: Settings::land_percent,
    set: Settings::with_land_percent,
    format: |percent| format!("{percent}%"),
};
pub(super) const SEA_LEVEL: SettingSlider = SettingSlider {
    name: "Sea level",
    tip: "Floods or drains the world. The land, your edits and your markers stay where they are",
    range: Settings::SEA_LEVEL_M_RANGE,
    steps_per_unit: 1.0,
    get: Settings::sea_level_m,
    set: Settings::with_sea_level_m,
    format: |metres| format!("{metres:+} m"),
};
pub(super) const PLATES: SettingSlider = SettingSlider {
    name: "Plates",
    tip: "More plates make smaller continents and more ranges",
    range: Settings::PLATES_RANGE,
    steps_per_unit: 1.0,
    get: |settings| settings.plates().into(),
    set: |settings, count| settings.with_plates(count as u8),
    format: |count| count.to_string(),
};
pub(super) const RUGGEDNESS: SettingSlider = SettingSlider {
    name: "Ruggedness",
    tip: "The land's heights, beside Earth's",
    range: Settings::RUGGEDNESS_RANGE,
    steps_per_unit: 10.0,
    get: Settings::ruggedness,
    set: Settings::with_ruggedness,
    format: |times| format!("{times}×"),
};
pub(super) const WARMTH: SettingSlider = SettingSlider {
    name: "Warmth",
    tip: "The temperature, beside Earth's",
    range: Settings::WARMTH_C_RANGE,
    steps_per_unit: 1.0,
    get: Settings::warmth_c,
    set: Settings::with_warmth_c,
    format: |degrees| format!("{degrees:+} °C"),
};
pub(super) const WETNESS: SettingSlider = SettingSlider {
    name: "Wetness",
    tip: "The rain, beside Earth's",
    range: Settings::WETNESS_RANGE,
    steps_per_unit: 10.0,
    get: Settings::wetness,
    set: Settings::with_wetness,
    format: |times| format!("{times}×"),
};
pub(super) const RADIUS: SettingSlider = SettingSlider {
    name: "Radius",
    tip: "It scales distances and leaves the map alone",
    range: Settings::MIN_RADIUS_KM..=MAX_SLIDER_RADIUS_KM,
    steps_per_unit: 0.01,
    get: Settings::radius_km,
    set: Settings::with_radius_km,
    format: |km| format!("{} km", grouped(km.round() as i64)),
};

impl SettingSlider {
    pub fn show(&self, ui: &mut Ui, settings: &mut Settings) {
        let value = (self.get)(settings);
        let step_of = |value: f64| (value * self.steps_per_unit).round() as i32;
        let steps = step_of(*self.range.start())..=step_of(*self.range.end());
        let mut step = step_of(value);
        let shown = (self.format)(value);
        if controls::slider(ui, self.name, shown, &mut step, steps, self.tip).changed()
            && let Ok(changed) = (self.set)(settings.clone(), f64::from(step) / self.steps_per_unit)
        {
            *settings = changed;
        }
    }
}
