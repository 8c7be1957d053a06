//! What shapes a mesh, in either format.

use glam::DVec3;

use super::smooth::SmoothGround;
use crate::board::solid::{Relief, Solid};
use crate::export::error::ExportError;
use crate::grid::CellSet;
use crate::io::progress::Progress;
use crate::world::World;

/// Where the second point is in a texture, from its top left, on a face of the cell whose centre is the first.
pub(crate) type UvOf<'a> = &'a (dyn Fn(DVec3, DVec3) -> [f64; 2] + Sync);

#[derive(Clone, Copy, Default)]
pub(crate) struct MeshOptions<'a> {
    pub relief: Relief,
    /// Slopes in place of flat tops and walls.
    pub is_smooth: bool,
    /// With it, one textured material takes the place of the terrains'.
    pub uv_of: Option<UvOf<'a>>,
}

pub(super) enum Shape<'a> {
    Stepped(Solid<&'a CellSet>),
    Smooth(SmoothGround<'a>),
}

impl MeshOptions<'_> {
    pub(super) fn shape<'a>(
        self,
        world: &World,
        cells: &'a CellSet,
        progress: &Progress,
    ) -> Result<Shape<'a>, ExportError> {
        let shape = if self.is_smooth {
            SmoothGround::new(world, cells, self.relief, progress).map(Shape::Smooth)
        } else {
            Solid::new(world, cells, self.relief, || progress.is_cancelled()).map(Shape::Stepped)
        };
        shape.ok_or(ExportError::Cancelled)
    }
}

impl<'a> Shape<'a> {
    /// The solid, if it has walls.
    pub fn walled(&self) -> Option<&Solid<&'a CellSet>> {
        match self {
            Self::Stepped(solid) if solid.has_relief() => Some(solid),
            _ => None,
        }
    }
}
