//! The board game's vertices and instances, for the GPU.

use glam::{DVec3, Vec3};

use super::BlockMesh;
use crate::board::model::{ModelFaces, ModelVertex, Paint, PlacedPiece};
use crate::board::{BoardModel, Relief};
use crate::grid::{CellArray, CellIndex, Tiling};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Layer;
use crate::render::gpu::wgsl::wgsl_struct;
use crate::value::colour::{Rgb, mixed};

/// In a coarse mesh, mountains and hills stand this many cell spacings above their tile, in place of their pieces.
const COARSE_RISE_SPACINGS: [f64; 3] = [0.0, 0.12, 0.55];
/// How far a river or a forest changes its cell's colour in a coarse mesh.
const COARSE_TINT: f32 = 0.45;

wgsl_struct! {
    /// A vertex of a tile, or of a piece's shape.
    pub(in crate::render) struct BoardVertex {
        position: Vec3,
        normal: [i8; 3],
        /// 1 on water, which glints.
        gloss: u8,
        colour: [u8; 3],
        is_pentagon: u8,
        cell_index: u32,
    }
}

wgsl_struct! {
    pub(in crate::render) struct PieceInstance {
        position: Vec3,
        /// Where the shape's Y and Z axes point. Each is as long as its scale, and X is as long as Z.
        up: Vec3,
        ahead: Vec3,
        cell_index: u32,
    }
}

impl BoardVertex {
    pub fn new(vertex: &ModelVertex, origin: DVec3, is_pentagon: bool) -> Self {
        Self {
            position: (vertex.point - origin).as_vec3(),
            normal: vertex.normal.to_array().map(|component| (component * 127.0) as i8),
            gloss: 255 * u8::from(vertex.paint.is_glossy()),
            colour: vertex.colour,
            is_pentagon: 255 * u8::from(is_pentagon),
            cell_index: vertex.cell_index,
        }
    }
}

pub(super) struct BoardLook {
    pub model: BoardModel,
    /// The colours of the tops, unless they are those of their covers.
    pub top_colours: Option<CellArray<Rgb>>,
    /// Pieces would hide the colours of a layer of data.
    has_pieces: bool,
}

impl BoardLook {
    pub fn new(model: BoardModel, colouring: Colouring<'_>) -> Self {
        let colours = || {
            CellArray::from_parallel_fn(model.board().grid(), |cell| {
                colouring.on_board(model.board(), cell)
            })
        };
        let top_colours = colouring.recolours_tiles().then(colours);
        Self {
            model,
            top_colours,
            has_pieces: matches!(colouring.look.layer, Layer::Terrain | Layer::Realms),
        }
    }

    fn top_colour(&self, cell: CellIndex) -> Option<Rgb> {
        self.top_colours.as_ref().map(|colours| colours[cell])
    }

    pub fn detailed_mesh(&self, cells: &[CellIndex], origin: DVec3) -> BlockMesh {
        let (model, grid) = (&self.model, self.model.board().grid());
        let (mut faces, mut pieces) = (ModelFaces::default(), Vec::new());
        let mut vertices = Vec::with_capacity(16 * cells.len());
        let mut add = |cell: CellIndex, faces: &mut ModelFaces| {
            model.add_tile(cell, self.top_colour(cell), faces);
            let (added, is_pentagon) =
                (&faces.vertices[vertices.len()..], grid.face(cell).len() == 5);
            vertices
                .extend(added.iter().map(|vertex| BoardVertex::new(vertex, origin, is_pentagon)));
        };
        // Nothing lies below the sea, so it casts no shadow.
        let (raised, sea): (Vec<_>, Vec<_>) =
            cells.iter().partition(|&&cell| model.prisms().radius(cell) > 1.0);
        for &cell in &raised {
            add(cell, &mut faces);
            if self.has_pieces {
                model.add_pieces(cell, &mut pieces);
            }
        }
        let casting_indices = 3 * faces.triangles.len() as u32;
        sea.into_iter().for_each(|cell| add(cell, &mut faces));
        let instance = |PlacedPiece { shape, cell, point, rotation, width, height }| {
            let (up, ahead) = (rotation * Vec3::Y * height, rotation * Vec3::Z * width);
            (
                shape,
                PieceInstance {
                    position: (point - origin).as_vec3(),
                    up,
                    ahead,
                    cell_index: cell.index() as u32,
                },
            )
        };
        BlockMesh {
            vertices: bytemuck::cast_slice(&vertices).to_vec(),
            indices: faces.triangles.as_flattened().to_vec(),
            casting_indices,
            pieces: pieces.into_iter().map(instance).collect(),
        }
    }

    /// The one vertex of a cell in a coarse mesh. Its colour and its slope stand in for the cell's pieces and river.
    pub fn coarse_vertex(&self, cell: CellIndex, origin: DVec3) -> BoardVertex {
        let (board, grid) = (self.model.board(), self.model.board().grid());
        let point_of = |cell: CellIndex| {
            let rise = COARSE_RISE_SPACINGS[board.relief(cell) as usize] * grid.spacing_rad();
            grid.point(cell) * (self.model.prisms().radius(cell) + rise)
        };
        let (summary, (paint, colour)) = (board.summary(cell), self.model.top_paint(cell));
        let mut normal = grid.point(cell);
        if !summary.is_water() {
            let spokes = grid
                .across_sides(cell)
                .map(|other| point_of(other.unwrap_or(cell)) - point_of(cell));
            let around: DVec3 =
                (0..spokes.len()).map(|k| spokes[k].cross(spokes[(k + 1) % spokes.len()])).sum();
            normal = around.normalize_or(normal);
        }
        let tint = match (summary.river_sides().next(), summary.relief, paint) {
            (Some(_), ..) => Paint::River.colour(),
            (_, Relief::Mountains, Paint::Scree) => Paint::Rock.colour(),
            (.., Paint::ForestFloor | Paint::TaigaFloor | Paint::JungleFloor) => {
                Paint::DarkLeaves.colour()
            }
            _ => colour,
        };
        let colour = self.top_colour(cell).unwrap_or(mixed(colour, tint, COARSE_TINT));
        let vertex = ModelVertex {
            point: point_of(cell),
            normal: normal.as_vec3(),
            paint,
            colour,
            cell_index: cell.index() as u32,
        };
        BoardVertex::new(&vertex, origin, false)
    }
}
