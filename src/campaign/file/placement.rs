//! The stored forms of where a map lies, and of the picture that lies over the globe.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::ValueError;
use crate::campaign::Tracing;
use crate::grid::LatLon;
use crate::io::paths::relative;
use crate::value::within;
use crate::world::{Placement, PlacementFrame};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTracing {
    image: String,
    opacity_percent: u8,
    placement: StoredPlacement,
    #[serde(flatten, skip_serializing)]
    pub unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredPlacement {
    centre: [f64; 2],
    width_rad: f64,
    turn_deg: f64,
    frame: StoredFrame,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredFrame {
    /// The height over the width of a flat map.
    Aspect(f64),
    /// The longitudes of the left and right edges, and the latitudes of the top and bottom.
    Degrees([f64; 4]),
}

impl StoredPlacement {
    pub fn of(Placement { frame, centre, width_rad, turn_deg }: Placement) -> Self {
        let frame = match frame {
            PlacementFrame::Flat { aspect } => StoredFrame::Aspect(aspect),
            PlacementFrame::Degrees { lons, lats } => {
                StoredFrame::Degrees([lons[0], lons[1], lats[0], lats[1]])
            }
        };
        Self { centre: [centre.lat_deg(), centre.lon_deg()], width_rad, turn_deg, frame }
    }

    pub fn into_placement(self) -> Result<Placement, ValueError> {
        let frame = match self.frame {
            StoredFrame::Aspect(aspect) => {
                PlacementFrame::Flat { aspect: within("map's aspect", aspect, 1e-9, 1e9)? }
            }
            StoredFrame::Degrees(edges @ [left, right, top, bottom]) => {
                let frame = PlacementFrame::Degrees { lons: [left, right], lats: [top, bottom] };
                let refusal = || {
                    ValueError::new(
                        "map's frame",
                        format!("{edges:?}"),
                        "give edges that are on the planet",
                    )
                };
                frame.own_placement().ok_or_else(refusal)?.frame
            }
        };
        Ok(Placement {
            frame,
            centre: LatLon::new(self.centre[0], self.centre[1])?,
            width_rad: within("map's width", self.width_rad, 1e-12, 7.0)?,
            turn_deg: within("map's turn", self.turn_deg, -360.0, 360.0)?,
        })
    }
}

impl StoredTracing {
    /// `folder` is the one that the world is saved in, if it is saved to a file.
    pub fn of(tracing: &Tracing, folder: Option<&Path>) -> Self {
        Self {
            image: folder.map_or_else(
                || tracing.image.display().to_string(),
                |folder| relative(&tracing.image, folder),
            ),
            opacity_percent: tracing.opacity_percent,
            placement: StoredPlacement::of(tracing.placement),
            unknown_fields: BTreeMap::new(),
        }
    }

    pub fn into_tracing(self) -> Result<Tracing, ValueError> {
        Ok(Tracing {
            image: self.image.into(),
            placement: self.placement.into_placement()?,
            opacity_percent: within("tracing's opacity", self.opacity_percent.into(), 0.0, 100.0)?
                as u8,
        })
    }
}
