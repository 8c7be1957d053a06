//! The start of a binary glTF: the file header, the JSON chunk, and the header of the binary chunk.

use glam::Vec3;
use gltf_json::{Index, Node};
use serde_json::json;

use crate::ValueError;
use crate::export::data::material_names::{VERTEX_COLOURS, textured_material_name};

// glTF's codes for component types and buffer targets.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// The name, type and bytes of each attribute of a vertex, in the file's order. A textured mesh has no `COLOR_0`,
/// and a piece's shape has no `TEXCOORD`.
/// All are floats, since Godot 3 reads colours that are normalised integers as white.
const ATTRIBUTES: [(&str, &str, u64); 6] = [
    ("POSITION", "VEC3", 12),
    ("NORMAL", "VEC3", 12),
    ("COLOR_0", "VEC3", 12),
    ("TEXCOORD_0", "VEC2", 8),
    ("TEXCOORD_1", "VEC2", 8),
    ("TEXCOORD_2", "VEC2", 8),
];

#[derive(Clone, Copy)]
pub(super) struct MeshSize {
    pub vertices: u64,
    pub indices: u64,
    pub bounds: [Vec3; 2],
}

impl MeshSize {
    pub const NONE: Self = Self { vertices: 0, indices: 0, bounds: [Vec3::MAX, Vec3::MIN] };

    /// The size of a mesh with these vertices and this many indices.
    pub fn of(positions: impl Iterator<Item = Vec3>, indices: usize) -> Self {
        let of_vertex = |position| Self { vertices: 1, indices: 0, bounds: [position; 2] };
        positions.map(of_vertex).fold(Self { indices: indices as u64, ..Self::NONE }, Self::plus)
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            vertices: self.vertices + other.vertices,
            indices: self.indices + other.indices,
            bounds: [self.bounds[0].min(other.bounds[0]), self.bounds[1].max(other.bounds[1])],
        }
    }
}

/// One mesh of the file.
pub(super) struct MeshEntry {
    pub name: String,
    pub size: MeshSize,
    /// Whether it is the shape of pieces. Any other mesh gets a node of its own.
    pub is_shape: bool,
}

/// The bytes before the vertices. The caller then writes each mesh's vertices and indices, and last any `png`,
/// padded to a multiple of four bytes. Any `pieces` become the children of one node.
pub(super) fn header(
    entries: &[MeshEntry],
    pieces: Vec<Node>,
    png: Option<&[u8]>,
) -> Result<Vec<u8>, ValueError> {
    let material = png.map_or_else(|| VERTEX_COLOURS.to_owned(), textured_material_name);
    let (mut views, mut accessors, mut meshes, mut length) =
        (Vec::new(), Vec::new(), Vec::new(), 0);
    for MeshEntry { name, size: MeshSize { vertices, indices, bounds }, is_shape } in entries {
        let is_kept = |&(name, ..): &(&str, _, _)| match name {
            "COLOR_0" => png.is_none(),
            name => !(*is_shape && name.starts_with("TEXCOORD")),
        };
        let attributes = || ATTRIBUTES.into_iter().filter(is_kept);
        let stride: u64 = attributes().map(|(.., bytes)| bytes).sum();
        let (view, first) = (views.len(), accessors.len());
        views.push(json!({"buffer": 0, "byteOffset": length, "byteLength": vertices * stride, "byteStride": stride, "target": ARRAY_BUFFER}));
        views.push(json!({"buffer": 0, "byteOffset": length + vertices * stride, "byteLength": 4 * indices, "target": ELEMENT_ARRAY_BUFFER}));
        length += vertices * stride + 4 * indices;
        let (mut named, mut offset) = (json!({}), 0);
        for (name, kind, bytes) in attributes() {
            named[name] = accessors.len().into();
            accessors.push(json!({"bufferView": view, "byteOffset": offset, "count": vertices, "componentType": FLOAT, "type": kind}));
            offset += bytes;
        }
        let [low, high] = bounds.map(|bound| bound.as_dvec3().to_array());
        (accessors[first]["min"], accessors[first]["max"]) = (json!(low), json!(high));
        meshes.push(json!({"name": name, "primitives": [{"attributes": named, "indices": accessors.len(), "material": 0}]}));
        accessors.push(json!({"bufferView": view + 1, "count": indices, "componentType": UNSIGNED_INT, "type": "SCALAR"}));
    }
    let own_nodes = entries.iter().enumerate().filter(|(_, entry)| !entry.is_shape);
    let mut nodes =
        Vec::from_iter(own_nodes.map(|(mesh, entry)| json!({"name": entry.name, "mesh": mesh})));
    nodes.extend((!pieces.is_empty()).then(|| json!({"name": "pieces"})));
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "hexorb"},
        "scene": 0, "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}], "nodes": nodes, "meshes": meshes,
        "materials": [{"name": material, "pbrMetallicRoughness": {"metallicFactor": 0.0, "roughnessFactor": 0.9}}],
        "accessors": accessors,
    });
    if let Some(bytes) = png.map(|png| png.len() as u64) {
        root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
        root["textures"] = json!([{"source": 0, "sampler": 0}]);
        // Trilinear filtering, clamped to the edges.
        root["samplers"] =
            json!([{"magFilter": 9729, "minFilter": 9987, "wrapS": 33071, "wrapT": 33071}]);
        root["images"] =
            json!([{"name": material, "bufferView": views.len(), "mimeType": "image/png"}]);
        views.push(json!({"buffer": 0, "byteOffset": length, "byteLength": bytes}));
        length += bytes.next_multiple_of(4);
    }
    (root["bufferViews"], root["buffers"]) = (views.into(), json!([{"byteLength": length}]));
    let mut root: gltf_json::Root =
        serde_json::from_value(root).expect("a test reads the header back");
    if !pieces.is_empty() {
        let first = root.nodes.len();
        let children = (first..first + pieces.len()).map(|node| Index::new(node as u32));
        root.nodes[first - 1].children = Some(children.collect());
        root.nodes.extend(pieces);
    }
    let mut text = root.to_vec().expect("plain values go into memory");
    text.resize(text.len().next_multiple_of(4), b' ');
    // The file's header has 12 bytes, and each of the two chunks' headers 8.
    let file_bytes = 28 + text.len() as u64 + length;
    let remedy = "a .glb holds up to 4 GB; use a coarser level or no relief";
    let too_large = |_| ValueError::new("size in bytes", file_bytes, remedy);
    let file_size = u32::try_from(file_bytes).map_err(too_large)?.to_le_bytes();
    let [version, json_size, binary_size] =
        [2, text.len() as u32, length as u32].map(u32::to_le_bytes);
    Ok([&b"glTF"[..], &version, &file_size, &json_size, b"JSON", &text, &binary_size, b"BIN\0"]
        .concat())
}
