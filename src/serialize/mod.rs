//! serde support for the library's plain values. Deserialising validates a value as its constructor does.
//!
//! ```
//! use hexorb::grid::CellId;
//! use hexorb::world::Terrain;
//!
//! let camp: (CellId, Terrain) = ("L7-C-12-34".parse()?, Terrain::SeaIce);
//! let text = serde_json::to_string(&camp)?;
//! assert_eq!(text, r#"["L7-C-12-34","sea_ice"]"#);
//! assert_eq!(serde_json::from_str::<(CellId, Terrain)>(&text)?, camp);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forms;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::grid::{CellId, CornerId, LatLon, Level, SideId};
use crate::sight::{Hex, Square};
use crate::world::{Koppen, River, Seed, Settings, Terrain};
use forms::Stored;

macro_rules! by_form {
    ($($kind:ty),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.to_form().map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_form(Deserialize::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )*};
}
by_form!(CellId, CornerId, SideId, LatLon, Level, Hex, Square);
by_form!(Koppen, River, Seed, Settings, Terrain);
