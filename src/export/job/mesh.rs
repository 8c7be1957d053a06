//! Writes a mesh and its side files, and says which side files those are.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{ExportRequest, Format};
use crate::export::data::cell_json::{self, JSON_SEAL};
use crate::export::data::obj::{self, MTL_SEAL, Obj};
use crate::export::data::{Annotations, ExportedCells, MeshOptions, glb, textured_material_name};
use crate::export::error::ExportError;
use crate::export::output::{commit_together, fill};
use crate::export::pictures::seal::PNG_SEAL;
use crate::export::pictures::texture;
use crate::grid::CellSet;
use crate::io::atomic_file::AtomicFile;
use crate::io::crc::Seal;
use crate::io::paths::file_name;
use crate::io::progress::Progress;
use crate::map::projection::TextureLayout;
use crate::map::sheet::MapSource;
use crate::map::theme::colouring::Colouring;
use crate::value::words::grouped;
use crate::world::{Seed, World};

/// Godot starts a surface at each change of material in an OBJ, and drops any beyond this many.
const MAX_GODOT_SURFACES: u64 = 256;

/// The path of an OBJ's texture. It has a suffix, since a heightmap or a map may well have the OBJ's own name.
fn texture_path(obj: &Path) -> PathBuf {
    obj.with_file_name(format!("{}-texture.png", file_name(&obj.with_extension(""))))
}

/// The files that an export to `path` writes beside it, each with the checksum that shows it to be unedited.
pub(crate) fn side_files(path: &Path, has_texture: bool) -> Vec<(PathBuf, Seal)> {
    let materials = (path.with_extension("mtl"), MTL_SEAL);
    match Format::of(path) {
        Ok(Format::Obj) if has_texture => vec![(texture_path(path), PNG_SEAL), materials],
        Ok(Format::Obj) => vec![materials],
        Ok(Format::Glb) => vec![(path.with_extension("json"), JSON_SEAL)],
        _ => Vec::new(),
    }
}

impl ExportRequest {
    /// Writes a mesh and its side files. Returns a hint for the user, if there is one.
    pub(super) fn write_mesh(
        &self,
        path: &Path,
        format: Format,
        (world, seed): (&World, Option<Seed>),
        cells: &CellSet,
        colouring: Colouring<'_>,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        let mut file = AtomicFile::create(path)?;
        let (level, cells) = (cells.level(), ExportedCells::of_level(world, cells));
        let layout =
            self.has_texture.then(|| TextureLayout::new(self.level, self.region, self.size_px));
        let source = MapSource {
            world,
            colouring,
            markers: &[],
            detail: self.detail,
            unit: self.setup.unit,
        };
        let draw = |layout: &TextureLayout| texture::png(source, level, layout, progress);
        let png = layout.as_ref().map(draw).transpose()?;
        let uv_of = layout.as_ref().map(|layout| |centre, point| layout.uv(centre, point));
        let options = MeshOptions {
            relief: self.relief,
            is_smooth: self.is_smooth,
            uv_of: uv_of.as_ref().map(|uv_of| uv_of as _),
        };
        let (mut files, mut material_changes) = (Vec::new(), 0);
        let mut side_file =
            |path: &Path, write: &dyn Fn(&mut dyn Write) -> Result<(), ExportError>| {
                let mut file = AtomicFile::create(path)?;
                fill(&mut file, |out| write(out)).map(|()| files.push(file))
            };
        if format == Format::Obj {
            let mtl_path = path.with_extension("mtl");
            let textured_material = png.as_deref().map(textured_material_name);
            if let Some((png, material)) = png.as_ref().zip(textured_material.as_ref()) {
                let picture = texture_path(path);
                side_file(&picture, &|out| Ok(out.write_all(png)?))?;
                side_file(&mtl_path, &|out| {
                    Ok(obj::write_textured_material(out, material, &file_name(&picture))?)
                })?;
            } else {
                side_file(&mtl_path, &|out| Ok(obj::write_terrain_materials(out)?))?;
            }
            let obj = Obj {
                seed,
                cells,
                options,
                by_material: self.by_material,
                mtl_name: &file_name(&mtl_path),
                textured_material: textured_material.as_deref(),
            };
            material_changes = fill(&mut file, |out| obj.write(out, progress))?;
        } else {
            let colour_of: glb::ColourOf<'_> =
                &|index, ground, area| colouring.colour(cells.id(index), ground, area);
            let material =
                png.as_deref().map_or(glb::Material::Colours(colour_of), glb::Material::Texture);
            fill(&mut file, |out| glb::write(out, cells, options, material, progress))?;
            side_file(&path.with_extension("json"), &|out| {
                cell_json::write(out, cells, &Annotations::default(), progress)
            })?;
        }
        files.push(file);
        commit_together(files, progress)?;
        Ok((material_changes > MAX_GODOT_SURFACES).then(|| {
            format!("hint: its faces change material {} times, and Godot keeps only {MAX_GODOT_SURFACES}; for a game engine, leave out --by-cell", grouped(material_changes as i64))
        }))
    }
}
