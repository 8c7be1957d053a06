//! Writes a mesh and its side files.

use super::Format;
use super::cells::CellsExport;
use super::side_files::texture_path;
use crate::board::{BoardModel, GameBoard};
use crate::export::data::cell_json;
use crate::export::data::obj::{self, Obj};
use crate::export::data::{
    Annotations, CellOrigin, MeshOptions, glb, textured_material_name, with_cells,
};
use crate::export::error::ExportError;
use crate::export::output::FileSet;
use crate::export::pictures::texture;
use crate::grid::{Level, Tiling};
use crate::io::paths::file_name;
use crate::map::projection::TextureLayout;
use crate::map::sheet::MapSource;
use crate::map::theme::colouring::Colouring;
use crate::value::words::grouped;
use std::io::Write;

/// Godot starts a surface at each change of material in an OBJ, and drops any beyond this many.
const MAX_GODOT_SURFACES: u64 = 256;

impl CellsExport<'_> {
    /// Writes a mesh and its side files. Returns a hint for the user, if there is one.
    pub(super) fn write_mesh(
        self,
        origin: CellOrigin<'_>,
        board: Option<&GameBoard>,
        colouring: Colouring<'_>,
    ) -> Result<Option<String>, ExportError> {
        let mut files = FileSet::new(self.path)?;
        let hint = match board.filter(|_| self.request.has_pieces) {
            Some(board) => self.write_board_game(&mut files, board, colouring).map(|()| None)?,
            None => self.write_prisms(&mut files, origin, colouring)?,
        };
        if self.format == Format::Glb {
            let annotations =
                Annotations::of_board(board).with_drawn_rivers(origin, colouring.people);
            files.side_file(&self.path.with_extension("json"), |out| {
                with_cells!(self.world, origin, |cells| cell_json::write(
                    out,
                    cells,
                    &annotations,
                    self.progress
                ))
            })?;
        }
        files.commit(self.progress).map(|()| hint)
    }

    fn write_board_game(
        self,
        files: &mut FileSet,
        board: &GameBoard,
        colouring: Colouring<'_>,
    ) -> Result<(), ExportError> {
        let (model, progress) = (BoardModel::new(board), self.progress);
        if self.format == Format::Glb {
            let top_colour =
                |cell| colouring.recolours_tiles().then(|| colouring.on_board(board, cell));
            return files.main_file(|out| glb::write_board(out, &model, top_colour, progress));
        }
        let (mtl_path, seed) = (self.path.with_extension("mtl"), self.campaign.disclosed_seed());
        files.side_file(&mtl_path, |out| Ok(obj::write_board_materials(out)?))?;
        files.main_file(|out| obj::write_board(out, &model, seed, &file_name(&mtl_path), progress))
    }

    /// The layout of the mesh's texture, and the texture as a PNG.
    fn texture(
        self,
        origin: CellOrigin<'_>,
        colouring: Colouring<'_>,
    ) -> Result<(TextureLayout, Vec<u8>), ExportError> {
        let Self { request, world, progress, .. } = self;
        let (layout, level) = match origin {
            CellOrigin::Level(cells) => {
                (TextureLayout::new(request.level, request.region, request.size_px), cells.level())
            }
            // No hex of the finest level shows, so this draws the ground alone.
            CellOrigin::Goldberg(board) => {
                (TextureLayout::of_grid(board.grid(), request.size_px), Level::MAX)
            }
        };
        let source = MapSource {
            travel: &self.campaign.travel,
            world,
            colouring,
            markers: &[],
            notebook: &Default::default(),
            detail: request.detail,
            unit: request.setup.unit,
        };
        texture::png(source, level, &origin.title(), &layout, progress).map(|png| (layout, png))
    }

    /// Writes a mesh with a face for each cell, or with slopes.
    fn write_prisms(
        self,
        files: &mut FileSet,
        origin: CellOrigin<'_>,
        colouring: Colouring<'_>,
    ) -> Result<Option<String>, ExportError> {
        let Self { path, request, world, progress, .. } = self;
        let (layout, png) =
            request.has_texture.then(|| self.texture(origin, colouring)).transpose()?.unzip();
        let uv_of = layout.as_ref().map(|layout| |centre, point| layout.uv(centre, point));
        let options = MeshOptions {
            relief: request.relief,
            is_smooth: request.is_smooth,
            uv_of: uv_of.as_ref().map(|uv_of| uv_of as _),
        };
        if self.format == Format::Glb {
            let colour_of: glb::ColourOf<'_> = &|index, ground, area| match origin {
                CellOrigin::Level(_) => colouring.colour(origin.id(index), ground, area),
                CellOrigin::Goldberg(board) => {
                    colouring.on_board(board, board.grid().cell_by_index(index))
                }
            };
            let material =
                png.as_deref().map_or(glb::Material::Colours(colour_of), glb::Material::Texture);
            files.main_file(|out| {
                with_cells!(world, origin, |cells| glb::write(
                    out, cells, options, material, progress
                ))
            })?;
            return Ok(None);
        }
        let mtl_path = path.with_extension("mtl");
        let textured_material = png.as_deref().map(textured_material_name);
        if let Some((png, material)) = png.as_ref().zip(textured_material.as_ref()) {
            let picture = texture_path(path);
            files.side_file(&picture, |out| Ok(out.write_all(png)?))?;
            files.side_file(&mtl_path, |out| {
                Ok(obj::write_textured_material(out, material, &file_name(&picture))?)
            })?;
        } else {
            files.side_file(&mtl_path, |out| {
                Ok(obj::write_terrain_materials(out, origin.level())?)
            })?;
        }
        let (seed, by_material) = (self.campaign.disclosed_seed(), request.by_material);
        let (mtl_name, textured_material) = (&file_name(&mtl_path), textured_material.as_deref());
        let material_changes = files.main_file(|out| {
            with_cells!(world, origin, |cells| Obj {
                seed,
                cells,
                options,
                by_material,
                mtl_name,
                textured_material
            }
            .write(out, progress))
        })?;
        Ok((material_changes > MAX_GODOT_SURFACES).then(|| {
            format!("hint: its faces change material {} times, and Godot keeps only {MAX_GODOT_SURFACES}; for a game engine, leave out --by-cell", grouped(material_changes as i64))
        }))
    }
}
