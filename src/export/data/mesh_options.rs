//! The options that shape a mesh, shared by OBJ and glTF.

use glam::DVec3;

use super::ExportedCells;
use super::prism_solid::PrismSolid;
use super::smooth::SmoothGround;
use crate::board::ReliefScale;
use crate::export::error::ExportError;
use crate::grid::Tiling;
use crate::io::progress::Progress;

/// Maps a cell's centre and a point on that cell's faces to texture coordinates, measured from the top left.
pub(crate) type UvOf<'a> = &'a (dyn Fn(DVec3, DVec3) -> [f64; 2] + Sync);

#[derive(Clone, Copy, Default)]
pub(crate) struct MeshOptions<'a> {
    pub relief: ReliefScale,
    /// Whether the mesh has slopes in place of flat tops and walls.
    pub is_smooth: bool,
    /// The UV mapping of a textured mesh, which has one material in place of one for each terrain.
    pub uv_of: Option<UvOf<'a>>,
}

pub(super) enum MeshShape<'a, T> {
    Stepped(PrismSolid<'a, T>),
    Smooth(SmoothGround<'a, T>),
}

impl MeshOptions<'_> {
    pub(super) fn shape<'a, T: Tiling>(
        self,
        cells: ExportedCells<'a, T>,
        progress: &Progress,
    ) -> Result<MeshShape<'a, T>, ExportError> {
        let shape = if self.is_smooth {
            SmoothGround::new(cells, self.relief, progress).map(MeshShape::Smooth)
        } else {
            let (grounds_of, is_region) =
                (|chunk| cells.grounds(chunk), cells.origin.region().is_some());
            let is_cancelled = || progress.is_cancelled();
            PrismSolid::new(
                cells.tiling,
                grounds_of,
                cells.radius_km(),
                is_region,
                self.relief,
                is_cancelled,
            )
            .map(MeshShape::Stepped)
        };
        shape.ok_or(ExportError::Cancelled)
    }
}

impl<'a, T: Tiling> MeshShape<'a, T> {
    /// The solid, if it has walls.
    pub fn walled(&self) -> Option<&PrismSolid<'a, T>> {
        match self {
            Self::Stepped(solid) if solid.has_relief() => Some(solid),
            _ => None,
        }
    }
}
