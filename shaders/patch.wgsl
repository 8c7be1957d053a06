// Places the vertices of a patch of the globe, for the picture and for the shadow map.

// The depth of a patch's skirt, as a fraction of the patch's edge.
const SKIRT_DEPTH = 0.06;

// Converts a position in the lattice square that the patch is half of, from 0 to 1, to cells of a tile.
fn in_tile(tile: TilePlacement, position: vec2f) -> vec2f {
    return tile.first_corner + position * tile.edge_cells;
}

struct PatchPoint {
    // The barycentric weights of the patch's corners.
    weights: vec3f,
    // The position that `in_tile` takes.
    in_square: vec2f,
    // The point at sea level, and raised to the ground.
    on_sphere: vec3f,
    position: vec3f,
    normal: vec3f,
    lod: f32,
}

fn patch_point(vertex: PatchVertex, shape: PatchShape) -> PatchPoint {
    let w = vec3f(1.0 - vertex.weights.x - vertex.weights.y, vertex.weights);
    let corners = shape.corners;
    let chords = mat3x3f(corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]);
    let squared_chords = vec3f(dot(chords[0], chords[0]), dot(chords[1], chords[1]), dot(chords[2], chords[2]));
    let normal = normalize(corners * w - frame.planet_centre);
    // Lift the flat triangle onto the sphere by its sagitta, which keeps the precision of eye-relative positions.
    let on_sphere = corners * w + normal * (0.5 * dot(squared_chords, w * w.yzx));
    let lod = mesh_lod_at(on_sphere);
    let in_square = select(vec2f(w.y + w.z, w.z), vec2f(w.y, w.y + w.z), shape.is_upper == 1u);
    var position = on_sphere;
    if TILTED {
        let fine_m = surface_m(shape.fine_heights.atlas_origin, in_tile(shape.fine_heights, in_square), lod);
        let coarse_m = surface_m(shape.coarse_heights.atlas_origin, in_tile(shape.coarse_heights, in_square), lod);
        let blended_m = mix(coarse_m, fine_m, level_weight(shape.heights_level, lod) * shape.heights_fade_in);
        position += normal * (blended_m * frame.radii_per_metre - vertex.skirt * SKIRT_DEPTH * sqrt(squared_chords.x));
    }
    return PatchPoint(w, in_square, on_sphere, position, normal, lod);
}
