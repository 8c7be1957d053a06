// Draws the ground into the shadow map.

@vertex
fn caster_vertex(packed_vertex: PackedPatchVertex, packed_shape: PackedPatchShape) -> @builtin(position) vec4f {
    return caster_clip(patch_point(unpackPatchVertex(packed_vertex), unpackPatchShape(packed_shape)).position);
}
