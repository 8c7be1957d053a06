//! The serialised form of each public value.

use serde::{Deserialize, Serialize, de};

use crate::ValueError;
use crate::grid::{CellId, CornerId, LatLon, Level, SideId};
use crate::sight::{Hex, Square};
use crate::world::{Koppen, Refinement, River, Seed, Settings, Terrain};

/// A type that is serialised through a plainer one. The forms are released, so old data must stay readable: no
/// field may change, and any new field must be optional.
pub(super) trait Stored: Sized {
    type Form: Serialize + de::DeserializeOwned;

    fn to_form(&self) -> Result<Self::Form, ValueError>;
    fn from_form(form: Self::Form) -> Result<Self, ValueError>;
}

/// Implements [`Stored`], given the form and the conversions to and from it.
macro_rules! stored {
    ($kind:ty as $form:ty, |$value:ident| $to_form:expr, |$stored:pat_param| $from_form:expr) => {
        impl Stored for $kind {
            type Form = $form;

            fn to_form(&self) -> Result<$form, ValueError> {
                let $value = self;
                Ok($to_form)
            }

            fn from_form($stored: $form) -> Result<Self, ValueError> {
                $from_form
            }
        }
    };
}

stored!(CellId as String, |cell| cell.to_string(), |text| text.parse());
stored!(Seed as String, |seed| seed.to_string(), |text| text.parse());
stored!(Terrain as String, |terrain| terrain.to_string(), |text| text.parse());
stored!(Koppen as String, |class| class.to_string(), |text| text.parse());
stored!(Level as u8, |level| level.get(), |number| Level::new(number));
stored!(Hex as [i32; 2], |hex| [hex.q(), hex.r()], |[q, r]| Ok(Hex::new(q, r)));
stored!(Square as [u16; 2], |square| [square.x(), square.y()], |[x, y]| Ok(Square::new(x, y)));

#[derive(Serialize, Deserialize)]
pub(super) struct IndexForm {
    level: Level,
    index: u64,
}

stored!(
    CornerId as IndexForm,
    |corner| IndexForm { level: corner.level(), index: corner.index() },
    |form| CornerId::from_index(form.level, form.index)
);
stored!(
    SideId as IndexForm,
    |side| IndexForm { level: side.level(), index: side.index() },
    |form| SideId::from_index(form.level, form.index)
);

#[derive(Serialize, Deserialize)]
pub(super) struct LatLonForm {
    lat: f64,
    lon: f64,
}

stored!(
    LatLon as LatLonForm,
    |place| LatLonForm { lat: place.lat_deg(), lon: place.lon_deg() },
    |form| LatLon::new(form.lat, form.lon)
);

#[derive(Serialize, Deserialize)]
pub(super) struct RiverForm {
    from: CornerId,
    to: CornerId,
    flow_m3s: f64,
    surface_m: f64,
}

stored!(
    River as RiverForm,
    |river| RiverForm {
        from: river.from,
        to: river.to,
        flow_m3s: river.flow_m3s,
        surface_m: river.surface_m
    },
    |RiverForm { from, to, flow_m3s, surface_m }| Ok(River { from, to, flow_m3s, surface_m })
);

#[derive(Serialize, Deserialize)]
pub(super) struct SettingsForm {
    seed: Seed,
    land_percent: f64,
    radius_km: f64,
    plates: u8,
    ruggedness: f64,
    warmth_c: f64,
    wetness: f64,
    #[serde(default)]
    sea_level_m: f64,
    /// The refinement's number. If it is missing, the latest is used.
    #[serde(default)]
    refinement: Option<u32>,
}

impl Stored for Settings {
    type Form = SettingsForm;

    fn to_form(&self) -> Result<SettingsForm, ValueError> {
        if let Some(heightmap) = &self.heightmap {
            let remedy = "settings cannot hold a picture; save the world instead";
            return Err(ValueError::new("heightmap", &heightmap.source, remedy));
        }
        Ok(SettingsForm {
            seed: self.seed(),
            land_percent: self.land_percent(),
            radius_km: self.radius_km(),
            plates: self.plates(),
            ruggedness: self.ruggedness(),
            warmth_c: self.warmth_c(),
            wetness: self.wetness(),
            sea_level_m: self.sea_level_m(),
            refinement: Some(self.refinement.number()),
        })
    }

    fn from_form(form: SettingsForm) -> Result<Self, ValueError> {
        Self::default()
            .with_refinement(form.refinement.map_or(Ok(Refinement::LATEST), Refinement::new)?)
            .with_seed(form.seed)
            .with_land_percent(form.land_percent)?
            .with_radius_km(form.radius_km)?
            .with_plates(form.plates)?
            .with_ruggedness(form.ruggedness)?
            .with_warmth_c(form.warmth_c)?
            .with_wetness(form.wetness)?
            .with_sea_level_m(form.sea_level_m)
    }
}
