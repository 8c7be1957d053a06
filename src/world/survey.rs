//! The finished base level as plain numbers: all that the generator decides, and all that a saved world
//! needs of it. What is made from a survey never changes from one version to the next.

use super::climate::Climate;
use super::globe::Globe;
use super::shaping::{self, Stroke};
use super::{Settings, drainage, lakes, relief, weather};

/// The steps in which summer and winter temperature (°C), and summer and winter rain (mm), are kept.
const CLIMATE_STEPS: [f64; 4] = [1.0 / 32.0, 1.0 / 32.0, 1.0, 1.0];

/// Lists by the dense index of the base level's cells, but for the last.
#[derive(Clone, PartialEq)]
pub(crate) struct Survey {
    /// Below 0 is sea.
    pub heights_m: Vec<f32>,
    /// The surface of the lake over a cell, or 0.
    pub lakes_m: Vec<f32>,
    pub roughness_m: Vec<u16>,
    /// At sea level, in [`CLIMATE_STEPS`].
    pub climates: Vec<[i16; 4]>,
    pub plates: Vec<u8>,
    /// For each corner, the edge through which its triangle drains, or [`drainage::SINK`].
    pub exits: Vec<u8>,
}

impl Survey {
    pub(super) fn generate(settings: &Settings, globe: &Globe) -> Self {
        let (heights_m, plates) = match &settings.heightmap {
            Some(heightmap) => (heightmap.heights_m(settings, globe), vec![0; globe.centres.len()]),
            None => relief::generate(settings, globe),
        };
        Self::of_relief(settings, globe, heights_m, plates, None)
    }

    /// This ground after some strokes, with the climate that the settings give it.
    pub(super) fn reshaped(&self, settings: &Settings, strokes: &[Stroke], globe: &Globe) -> Self {
        let mut heights_m: Vec<f64> = self.heights_m.iter().map(|&height| height.into()).collect();
        shaping::apply(settings.seed(), strokes, &mut heights_m, globe);
        Self::of_relief(settings, globe, heights_m, self.plates.clone(), Some(self))
    }

    /// What is wrong with one that came from a file.
    #[cfg(feature = "viewer")]
    pub fn flaw(&self) -> Option<&'static str> {
        let draining = || self.exits.iter().filter(|&&exit| exit < drainage::SINK).count();
        if !self.heights_m.iter().chain(&self.lakes_m).all(|height| height.abs() < 1e6) {
            Some("a height is out of range")
        } else if self.climates.iter().any(|climate| climate[2].min(climate[3]) < 0) {
            Some("rain is negative")
        } else if self.exits.iter().any(|&exit| exit > drainage::SINK)
            || super::base::downstream_order(&self.exits).len() != draining()
        {
            Some("rivers run in a circle")
        } else {
            None
        }
    }

    /// Gives heights their lakes, climate and rivers. Where they are those of an `old` survey, its ground stays.
    fn of_relief(
        settings: &Settings,
        globe: &Globe,
        mut heights_m: Vec<f64>,
        plates: Vec<u8>,
        old: Option<&Self>,
    ) -> Self {
        let new = globe
            .each(|cell| old.is_none_or(|old| f64::from(old.heights_m[cell]) != heights_m[cell]));
        let roughness_m = relief::roughness_m(&heights_m, globe);
        let roughness_m = globe.each(|cell| {
            old.filter(|_| !new[cell]).map_or(roughness_m[cell] as u16, |old| old.roughness_m[cell])
        });
        let climates = weather::generate(settings, globe, &heights_m);
        let lakes_m = lakes::settle(settings.seed().mix(20), &mut heights_m, new, globe);
        let in_steps = |climate: &Climate| {
            let values = [
                climate.summer_c,
                climate.winter_c,
                climate.summer_rain_mm,
                climate.winter_rain_mm,
            ];
            std::array::from_fn(|k| (values[k] / CLIMATE_STEPS[k]).round() as i16)
        };
        let narrowed = |values: Vec<f64>| values.into_iter().map(|value| value as f32).collect();
        let mut survey = Self {
            heights_m: narrowed(heights_m),
            lakes_m: narrowed(lakes_m),
            roughness_m,
            climates: climates.iter().map(in_steps).collect(),
            plates,
            exits: Vec::new(),
        };
        survey.exits = drainage::exits(&survey, globe);
        survey
    }

    pub(super) fn climate(&self, cell: usize) -> Climate {
        let [summer_c, winter_c, summer_rain_mm, winter_rain_mm] =
            std::array::from_fn(|k| f64::from(self.climates[cell][k]) * CLIMATE_STEPS[k]);
        Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm }
    }

    pub(super) fn is_lake(&self, cell: usize) -> bool {
        self.lakes_m[cell] > 0.0
    }

    pub(super) fn is_wet(&self, cell: usize) -> bool {
        self.heights_m[cell] < 0.0 || self.is_lake(cell)
    }

    /// The height of the ground, or of a lake over it.
    pub(super) fn stand_m(&self, cell: usize) -> f64 {
        f64::from(if self.is_lake(cell) { self.lakes_m[cell] } else { self.heights_m[cell] })
    }

    /// The water that one of a triangle's cells sheds into it, on a planet of Earth's size.
    pub(super) fn runoff_m3s(&self, cell: usize, globe: &Globe) -> f64 {
        let runoff_mm = self.climate(cell).at_height(self.stand_m(cell)).runoff_mm();
        super::crossing::flow_m3s(runoff_mm, globe.areas[cell] / 6.0)
    }
}
