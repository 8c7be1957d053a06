//! The MTL file beside an OBJ.

use std::io::{self, Write};

use crate::board::model::Paint;
use crate::grid::Level;
use crate::io::crc::Seal;
use crate::value::colour::Rgb;
use crate::world::Terrain;

/// An MTL's last line is a comment with its checksum.
pub(crate) const MTL_SEAL: Seal =
    Seal(|checksum| format!("# hexorb checksum {checksum:08x}\n").into_bytes());

/// A diffuse surface with no highlight. It has no `Ns`, which Godot reads as how metallic the surface is.
const MATTE: &str = "Ks 0 0 0\nillum 1";

/// MTL has no colour space. `Kd` is sRGB here, as three.js and Godot read it. Blender reads it as linear.
fn matte_material(name: &str, colour: Rgb) -> String {
    let [red, green, blue] = colour.map(|channel| f64::from(channel) / 255.0);
    format!("newmtl {name}\nKd {red:.4} {green:.4} {blue:.4}\n{MATTE}\n\n")
}

/// Writes a material for every terrain, in its colour on a level, so that the file is the same for every world.
pub(crate) fn write_terrain_materials(output: &mut dyn Write, level: Level) -> io::Result<()> {
    let material = |terrain: &Terrain| matte_material(terrain.name(), terrain.colour_on(level));
    write_sealed(output, &Terrain::ALL.iter().map(material).collect::<String>())
}

/// The name has a prefix, since Godot would share the material with a terrain's of the same name.
pub(super) fn board_material_name(paint: Paint) -> String {
    format!("board_{paint}")
}

/// Writes a material for every paint of the board game.
pub(crate) fn write_board_materials(output: &mut dyn Write) -> io::Result<()> {
    let material = |&paint: &Paint| matte_material(&board_material_name(paint), paint.colour());
    write_sealed(output, &Paint::ALL.iter().map(material).collect::<String>())
}

/// Writes the one material of a textured OBJ.
pub(crate) fn write_textured_material(
    output: &mut dyn Write,
    material_name: &str,
    picture_name: &str,
) -> io::Result<()> {
    let text = format!("newmtl {material_name}\nKd 1 1 1\n{MATTE}\nmap_Kd {picture_name}\n\n");
    write_sealed(output, &text)
}

fn write_sealed(output: &mut dyn Write, text: &str) -> io::Result<()> {
    MTL_SEAL.write(output, |body| body.write_all(text.as_bytes()))
}
