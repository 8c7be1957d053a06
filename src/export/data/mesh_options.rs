//! The options that shape a mesh, shared by OBJ and glTF.

use glam::DVec3;

use super::smooth::SmoothGround;
use crate::board::solid::{ReliefScale, Solid};
use crate::export::error::ExportError;
use crate::grid::CellSet;
use crate::io::progress::Progress;
use crate::world::World;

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

pub(super) enum MeshShape<'a> {
    Stepped(Solid<&'a CellSet>),
    Smooth(SmoothGround<'a>),
}

impl MeshOptions<'_> {
    pub(super) fn shape<'a>(
        self,
        world: &World,
        cells: &'a CellSet,
        progress: &Progress,
    ) -> Result<MeshShape<'a>, ExportError> {
        let shape = if self.is_smooth {
            SmoothGround::new(world, cells, self.relief, progress).map(MeshShape::Smooth)
        } else {
            Solid::new(world, cells, self.relief, || progress.is_cancelled())
                .map(MeshShape::Stepped)
        };
        shape.ok_or(ExportError::Cancelled)
    }
}

impl<'a> MeshShape<'a> {
    /// The solid, if it has walls.
    pub fn walled(&self) -> Option<&Solid<&'a CellSet>> {
        match self {
            Self::Stepped(solid) if solid.has_relief() => Some(solid),
            _ => None,
        }
    }
}
