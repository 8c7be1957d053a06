//! Binary glTF. Each face has vertices of its own, and so one colour.
//!
//! The header needs every count and bound, so the faces are made three times over: to measure them, for
//! their vertices and for their triangles. That holds no more than a few chunks in memory.

use std::io::Write;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use serde_json::json;

use super::placement::MeshFrame;
use super::stream::Stream;
use crate::ValueError;
use crate::export::error::{ExportError, advance};
use crate::grid::{CellId, CellSet, Chunk, LatLon};
use crate::io::progress::Progress;
use crate::value::colour::{Rgb, linear};
use crate::world::{Ground, Relief, Solid, World};

/// A position, a normal, a colour, a UV and the cell's index.
const VERTEX_BYTES: u64 = 48;
const GROUPS: [&str; 2] = ["cells", "walls"];

/// A cell's colour, given its ground and a way to its area in steradians.
pub(crate) type ColourOf<'a> = &'a (dyn Fn(CellId, &Ground, &dyn Fn() -> f64) -> Rgb + Sync);

/// A convex face, drawn as a fan from its first point.
struct Face<'a> {
    /// Each with its UV.
    points: &'a [(Vec3, [f32; 2])],
    normal: Vec3,
    colour: [u16; 4],
    cell: usize,
}

#[derive(Clone, Copy)]
struct MeshSize {
    vertices: u64,
    indices: u64,
    bounds: [Vec3; 2],
}

impl MeshSize {
    const NONE: Self = Self { vertices: 0, indices: 0, bounds: [Vec3::MAX, Vec3::MIN] };

    fn plus(self, other: Self) -> Self {
        Self {
            vertices: self.vertices + other.vertices,
            indices: self.indices + other.indices,
            bounds: [self.bounds[0].min(other.bounds[0]), self.bounds[1].max(other.bounds[1])],
        }
    }
}

struct Model<'a> {
    world: &'a World,
    cell_set: &'a CellSet,
    solid: Solid<&'a CellSet>,
    placement: MeshFrame,
    colour_of: ColourOf<'a>,
}

/// On an equirectangular picture. It may pass 0 or 1 to stay near `middle`, so that no face spans the picture.
fn uv(point: DVec3, middle: DVec3) -> [f32; 2] {
    let (place, around) = (LatLon::of(point), LatLon::of(middle).lon_deg());
    let lon = place.lon_deg() + 360.0 * ((around - place.lon_deg()) / 360.0).round();
    [0.5 + lon / 360.0, 0.5 - place.lat_deg() / 180.0].map(|v| v as f32)
}

impl Model<'_> {
    fn each_face(&self, group: usize, chunk: Chunk<'_>, mut visit: impl FnMut(Face<'_>)) {
        let (centre_of, mut points) = (chunk.centre_finder(), Vec::new());
        for (cell, ground) in self.world.grounds(chunk) {
            let (centre, corners, radius) =
                (centre_of(cell), cell.corners_among(&centre_of), self.solid.radius(cell));
            let [red, green, blue] =
                linear((self.colour_of)(cell, &ground, &|| cell.area_among(&centre_of)))
                    .map(|channel| (channel * 65_535.0).round() as u16);
            let vertex = |point: DVec3, radius: f64, middle: DVec3| {
                (self.placement.point(point * radius).as_vec3(), uv(point, middle))
            };
            let mut face = |points: &[(Vec3, [f32; 2])], normal: DVec3| {
                visit(Face {
                    points,
                    normal: self.placement.direction(normal).as_vec3(),
                    colour: [red, green, blue, u16::MAX],
                    cell: self.cell_set.index_of(cell).unwrap_or(0),
                })
            };
            let side = |k: usize| [corners[k], corners[(k + 1) % corners.len()]];
            if group == 1 {
                for wall in self.solid.walls(cell) {
                    let ([left, right], low) = (side(wall.side), self.solid.radius(wall.facing));
                    face(
                        &[(left, radius), (left, low), (right, low), (right, radius)]
                            .map(|(point, radius)| vertex(point, radius, left + right)),
                        (centre_of(wall.facing) - centre).normalize(),
                    );
                }
            } else if centre.y.abs() == 1.0 {
                // A pole has every longitude, so each of its triangles takes its own.
                for [left, right] in (0..corners.len()).map(side) {
                    let hub = (
                        vertex(centre * left.dot(centre), radius, centre).0,
                        [uv(left + right, left + right)[0], uv(centre, centre)[1]],
                    );
                    face(
                        &[
                            hub,
                            vertex(left, radius, left + right),
                            vertex(right, radius, left + right),
                        ],
                        centre,
                    );
                }
            } else {
                points.clear();
                points.extend(corners.iter().map(|&corner| vertex(corner, radius, centre)));
                face(&points, centre);
            }
        }
    }

    fn measure(&self, group: usize, chunk: Chunk<'_>) -> MeshSize {
        let mut sum = MeshSize::NONE;
        self.each_face(group, chunk, |face| {
            let bounds =
                face.points.iter().fold(MeshSize::NONE.bounds, |[low, high], (point, _)| {
                    [low.min(*point), high.max(*point)]
                });
            sum = sum.plus(MeshSize {
                vertices: face.points.len() as u64,
                indices: 3 * (face.points.len() as u64 - 2),
                bounds,
            });
        });
        sum
    }
}

pub(crate) fn write(
    output: &mut dyn Write,
    world: &World,
    cell_set: &CellSet,
    relief: Relief,
    colour_of: ColourOf<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let solid = Solid::new(world, cell_set, relief, || progress.is_cancelled())
        .ok_or(ExportError::Cancelled)?;
    let model =
        Model { world, cell_set, solid, placement: MeshFrame::of(cell_set, world), colour_of };
    let (chunks, mut groups) = (cell_set.chunks(), Vec::new());
    for group in 0..1 + usize::from(model.solid.has_relief()) {
        let measures: Vec<MeshSize> =
            chunks
                .par_iter()
                .map(|&chunk| {
                    if progress.is_cancelled() {
                        MeshSize::NONE
                    } else {
                        model.measure(group, chunk)
                    }
                })
                .collect();
        advance(progress, 0, 1)?;
        groups.extend(
            Some(measures).filter(|measures| measures.iter().any(|measure| measure.vertices > 0)),
        );
    }

    let mut stream = Stream::new(output, cell_set, 2 * groups.len(), progress);
    stream.output.write_all(&header(
        &groups
            .iter()
            .map(|measures| measures.iter().copied().fold(MeshSize::NONE, MeshSize::plus))
            .collect::<Vec<_>>(),
    )?)?;
    for (group, measures) in groups.iter().enumerate() {
        stream.pass(|_, chunk, out| {
            model.each_face(group, chunk, |face| {
                for (point, uv) in face.points {
                    out.extend(
                        [point.to_array(), face.normal.to_array()]
                            .as_flattened()
                            .iter()
                            .flat_map(|v| v.to_le_bytes()),
                    );
                    out.extend(face.colour.iter().flat_map(|channel| channel.to_le_bytes()));
                    out.extend(
                        [uv[0], uv[1], face.cell as f32, 0.0].iter().flat_map(|v| v.to_le_bytes()),
                    );
                }
            })
        })?;
        stream.pass(|place, chunk, out| {
            let mut first =
                measures[..place].iter().map(|measure| measure.vertices as u32).sum::<u32>();
            model.each_face(group, chunk, |face| {
                out.extend(
                    (2..face.points.len() as u32)
                        .flat_map(|k| [first, first + k - 1, first + k])
                        .flat_map(u32::to_le_bytes),
                );
                first += face.points.len() as u32;
            });
        })?;
    }
    Ok(())
}

/// All that comes before the vertices.
fn header(groups: &[MeshSize]) -> Result<Vec<u8>, ValueError> {
    const FLOAT: u32 = 5126;
    let (mut views, mut accessors, mut meshes, mut length) =
        (Vec::new(), Vec::new(), Vec::new(), 0);
    for (group, MeshSize { vertices, indices, bounds }) in groups.iter().enumerate() {
        let (view, first, [low, high]) =
            (views.len(), accessors.len(), bounds.map(|bound| bound.as_dvec3().to_array()));
        views.push(json!({"buffer": 0, "byteOffset": length, "byteLength": vertices * VERTEX_BYTES, "byteStride": VERTEX_BYTES, "target": 34962}));
        views.push(json!({"buffer": 0, "byteOffset": length + vertices * VERTEX_BYTES, "byteLength": 4 * indices, "target": 34963}));
        length += vertices * VERTEX_BYTES + 4 * indices;
        let attribute = |(offset, component, kind)| json!({"bufferView": view, "byteOffset": offset, "count": vertices, "componentType": component, "type": kind, "normalized": component != FLOAT});
        accessors.extend(
            [
                (0, FLOAT, "VEC3"),
                (12, FLOAT, "VEC3"),
                (24, 5123, "VEC4"),
                (32, FLOAT, "VEC2"),
                (40, FLOAT, "VEC2"),
            ]
            .map(attribute),
        );
        (accessors[first]["min"], accessors[first]["max"]) = (json!(low), json!(high));
        accessors.push(json!({"bufferView": view + 1, "count": indices, "componentType": 5125, "type": "SCALAR"}));
        let attributes = json!({"POSITION": first, "NORMAL": first + 1, "COLOR_0": first + 2, "TEXCOORD_0": first + 3, "TEXCOORD_1": first + 4});
        meshes.push(json!({"name": GROUPS[group], "primitives": [{"attributes": attributes, "indices": first + 5, "material": 0}]}));
    }
    let nodes: Vec<_> =
        (0..groups.len()).map(|group| json!({"name": GROUPS[group], "mesh": group})).collect();
    let root: gltf_json::Root = serde_json::from_value(json!({
        "asset": {"version": "2.0", "generator": "hexorb"},
        "scene": 0, "scenes": [{"nodes": Vec::from_iter(0..groups.len())}], "nodes": nodes, "meshes": meshes,
        "materials": [{"name": "ground", "pbrMetallicRoughness": {"metallicFactor": 0.0, "roughnessFactor": 0.9}}],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": length}],
    })).expect("a test reads the header back");
    let mut text = root.to_vec().expect("plain values go into memory");
    text.resize(text.len().next_multiple_of(4), b' ');
    let whole = 28 + text.len() as u64 + length;
    let whole = u32::try_from(whole).map_err(|_| {
        ValueError::new(
            "size in bytes",
            whole,
            "a .glb holds up to 4 GB; use a coarser level or no relief",
        )
    })?;
    Ok([
        *b"glTF",
        2_u32.to_le_bytes(),
        whole.to_le_bytes(),
        (text.len() as u32).to_le_bytes(),
        *b"JSON",
    ]
    .concat()
    .into_iter()
    .chain(text)
    .chain((length as u32).to_le_bytes())
    .chain(*b"BIN\0")
    .collect())
}
