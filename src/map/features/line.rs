//! The kinds of line that people leave on a map.

use glam::DVec3;

use crate::people::geometry::km;
use crate::people::{DrawnKind, FeatureNumber, RoadKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineKind {
    /// The tint inside a realm's border, which lies to the left of the line.
    Band(FeatureNumber),
    Border,
    Street,
    Way(RoadKind),
    /// A line that the owner has drawn. It shows at any scale.
    Drawn(DrawnKind),
}

impl LineKind {
    /// The largest scale, in radians per point, at which lines of this kind show.
    pub fn farthest_scale(self) -> f64 {
        km(match self {
            Self::Band(_) | Self::Border => 9.5,
            Self::Way(RoadKind::Highway | RoadKind::Lane) => 6.0,
            Self::Way(RoadKind::Road | RoadKind::Ferry) => 0.95,
            Self::Way(RoadKind::Track) => 0.31,
            Self::Street => 0.021,
            Self::Drawn(_) => 400.0,
        })
    }
}

pub(crate) struct GroundLine {
    pub kind: LineKind,
    /// Points of the unit sphere, each with the height of the ground in metres.
    pub points: Vec<(DVec3, f32)>,
}
