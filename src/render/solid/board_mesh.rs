//! The board game's vertices and instances, for the GPU.

use glam::{DVec3, Vec3};

use super::block::{BlockMesh, PieceInstance};
use crate::board::model::{ModelFaces, ModelVertex, Paint};
use crate::board::{BoardModel, Relief};
use crate::grid::{CellArray, CellIndex, Tiling};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Layer;
use crate::map::theme::natural::PENTAGON;
use crate::render::gpu::wgsl::wgsl_struct;
use crate::value::colour::{Rgb, mixed};
use crate::value::curves::smoothstep;

/// In a coarse mesh, mountains and hills stand this many cell spacings above their tile, in place of their pieces.
const COARSE_RISE_SPACINGS: [f64; 3] = [0.0, 0.12, 0.55];
/// Between these numbers of cells, flat tops begin to be lit as slopes, since their steps are too small to see from afar.
const SHADED_CELLS: [f64; 2] = [15_000.0, 80_000.0];
/// How far a river or a forest changes its cell's colour in a coarse mesh.
const COARSE_TINT: f32 = 0.45;
/// A vertex is on a tile's bevel if the cosine of its normal's angle from the vertical is in this range.
const BEVEL_COSINES: std::ops::Range<f32> = 0.6..0.9;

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
        let shading = 0.75 * smoothstep(SHADED_CELLS[0], SHADED_CELLS[1], grid.cell_count() as f64);
        let mut add = |cell: CellIndex, faces: &mut ModelFaces| {
            model.add_tile(cell, self.top_colour(cell), faces);
            if shading > 0.0 {
                let lean = (shading * (self.slope_normal(cell) - grid.point(cell))).as_vec3();
                for vertex in &mut faces.vertices[vertices.len()..] {
                    vertex.normal = (vertex.normal + lean).normalize();
                }
            }
            let (added, is_pentagon) =
                (&mut faces.vertices[vertices.len()..], grid.face(cell).len() == 5);
            if is_pentagon && super::marks_pentagons(grid) {
                let up = grid.point(cell).as_vec3();
                let bevel = added
                    .iter_mut()
                    .filter(|vertex| BEVEL_COSINES.contains(&vertex.normal.dot(up)));
                bevel.for_each(|vertex| vertex.colour = PENTAGON);
            }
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
        BlockMesh {
            vertices: bytemuck::cast_slice(&vertices).to_vec(),
            indices: faces.triangles.as_flattened().to_vec(),
            casting_indices,
            pieces: pieces
                .iter()
                .map(|piece| (piece.shape, PieceInstance::new(piece, origin)))
                .collect(),
        }
    }

    /// A cell's centre in a coarse mesh.
    fn coarse_point(&self, cell: CellIndex) -> DVec3 {
        let (board, grid) = (self.model.board(), self.model.board().grid());
        let rise = COARSE_RISE_SPACINGS[board.relief(cell) as usize] * grid.spacing_rad();
        grid.point(cell) * (self.model.prisms().radius(cell) + rise)
    }

    /// The normal of the coarse mesh at a cell. Water is level.
    fn slope_normal(&self, cell: CellIndex) -> DVec3 {
        let (board, grid) = (self.model.board(), self.model.board().grid());
        if board.ground(cell).terrain.is_water() {
            return grid.point(cell);
        }
        let spokes = grid
            .across_sides(cell)
            .map(|other| self.coarse_point(other.unwrap_or(cell)) - self.coarse_point(cell));
        let around: DVec3 =
            (0..spokes.len()).map(|k| spokes[k].cross(spokes[(k + 1) % spokes.len()])).sum();
        around.normalize_or(grid.point(cell))
    }

    /// The one vertex of a cell in a coarse mesh. Its colour and its slope stand in for the cell's pieces and river.
    pub fn coarse_vertex(&self, cell: CellIndex, origin: DVec3) -> BoardVertex {
        let (summary, (paint, colour)) =
            (self.model.board().summary(cell), self.model.top_paint(cell));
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
            point: self.coarse_point(cell),
            normal: self.slope_normal(cell).as_vec3(),
            paint,
            colour,
            cell_index: cell.index() as u32,
        };
        BoardVertex::new(&vertex, origin, false)
    }
}
