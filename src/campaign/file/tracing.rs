//! The stored form of the picture that lies over the globe.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::ValueError;
use crate::campaign::Tracing;
use crate::grid::LatLon;
use crate::io::paths::relative;
use crate::value::within;
use crate::world::{MapFrame, Placement};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTracing {
    image: String,
    opacity_percent: u8,
    centre: [f64; 2],
    width_rad: f64,
    turn_deg: f64,
    frame: StoredFrame,
    #[serde(flatten, skip_serializing)]
    pub unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredFrame {
    /// The height over the width of a flat map.
    Aspect(f64),
    /// The longitudes of the left and right edges, and the latitudes of the top and bottom.
    Degrees([f64; 4]),
}

impl StoredTracing {
    /// `folder` is the one that the world is saved in, if it is saved to a file.
    pub fn of(tracing: &Tracing, folder: Option<&Path>) -> Self {
        let Placement { frame, centre, width_rad, turn_deg } = tracing.placement;
        Self {
            image: folder.map_or_else(
                || tracing.image.display().to_string(),
                |folder| relative(&tracing.image, folder),
            ),
            opacity_percent: tracing.opacity_percent,
            centre: [centre.lat_deg(), centre.lon_deg()],
            width_rad,
            turn_deg,
            frame: match frame {
                MapFrame::Flat { aspect } => StoredFrame::Aspect(aspect),
                MapFrame::Degrees { lons, lats } => {
                    StoredFrame::Degrees([lons[0], lons[1], lats[0], lats[1]])
                }
            },
            unknown_fields: BTreeMap::new(),
        }
    }

    pub fn into_tracing(self, radius_km: f64) -> Result<Tracing, ValueError> {
        let frame = match self.frame {
            StoredFrame::Aspect(aspect) => {
                MapFrame::Flat { aspect: within("tracing's aspect", aspect, 1e-9, 1e9)? }
            }
            StoredFrame::Degrees(edges @ [left, right, top, bottom]) => {
                let own =
                    MapFrame::Degrees { lons: [left, right], lats: [top, bottom] }.own_placement();
                own.ok_or_else(|| {
                    ValueError::new(
                        "tracing's frame",
                        format!("{edges:?}"),
                        "give edges that are on the planet",
                    )
                })?
                .frame
            }
        };
        let centre = LatLon::new(self.centre[0], self.centre[1])?;
        let turn_deg = within("tracing's turn", self.turn_deg, -360.0, 360.0)?;
        Ok(Tracing {
            image: self.image.into(),
            placement: Placement { frame, centre, width_rad: self.width_rad, turn_deg }
                .checked(radius_km)?,
            opacity_percent: within("tracing's opacity", self.opacity_percent.into(), 0.0, 100.0)?
                as u8,
        })
    }
}
