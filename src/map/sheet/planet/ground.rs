//! Samples the ground under a sheet.

use super::spec::{MapSource, PlanetSheet};
use crate::io::progress::Progress;
use crate::map::features::GroundRaster;
use crate::map::sheet::SheetPurpose;

/// The spacing of the nodes at which the ground is sampled.
pub(super) const NODE_STEP_MM: f64 = 0.34;
/// The maximum number of ground nodes along the longer side of a preview.
const MAX_PREVIEW_NODES: f64 = 420.0;

/// Samples the ground under a map. Returns `None` if the user cancelled.
pub(super) fn read_ground(
    sheet: PlanetSheet<'_>,
    purpose: SheetPurpose,
    progress: &Progress,
) -> Option<GroundRaster> {
    let (MapSource { world, colouring, .. }, [low, high]) =
        (sheet.spec.source, sheet.frame.bounds());
    let step = match purpose {
        SheetPurpose::Preview => NODE_STEP_MM.max((high - low).max_element() / MAX_PREVIEW_NODES),
        SheetPurpose::Sheet | SheetPurpose::Picture => NODE_STEP_MM,
    };
    GroundRaster::read(world, colouring.known, sheet.frame, step, progress)
}
