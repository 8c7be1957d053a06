// The cells of the coarsest levels, which are drawn as bright tiles so that the subdivision is plain to see.

// The strength of the tiles' flat shading, where the hexes of finer levels have 1.
const SIMPLE_CELL_SHADING = 0.22;

// The distance to the border as a pentagon's mark needs it on level 0. There the lattice's triangles have corners of
// 60° and the sphere's have 72°, so the plain distance would bend each side of the mark in its middle.
// The weights make that side an arc of a great circle.
fn level_0_border_px(nearest: NearestCells) -> f32 {
    let keys = nearest.keys;
    let third_less_first = max(keys.x, max(keys.y, keys.z)) - min(keys.x, min(keys.y, keys.z));
    return 1.073 * nearest.border_px + 0.073 * (0.5 - third_less_first) * nearest.spacing_px;
}

// Draws a tile's border, the highlight inside it, and a pentagon's mark. `pentagons` tells whether the nearest cell and
// the second nearest are pentagons.
fn with_tile_edges(below: vec3f, nearest: NearestCells, opacity: f32, is_coast: bool, pentagons: vec2<bool>) -> vec3f {
    let line_px = clamp(nearest.spacing_px / 70.0, 0.62 * frame.hairline_px, 1.4 * frame.hairline_px) * select(1.0, 1.4, is_coast);
    let bevel_px = line_px + clamp(0.05 * nearest.spacing_px, 1.0, 9.0 * frame.hairline_px);
    let bevel = smooth_step(bevel_px, line_px, nearest.border_px);
    var result = mix(below, vec3f(1.0), 0.16 * bevel * opacity);
    if pentagons.x {
        // Pentagons are neighbours only on level 0.
        let border_px = select(nearest.border_px, level_0_border_px(nearest), pentagons.y);
        result = mix(result, NATURAL_PENTAGON, pentagon_mark(border_px, nearest.spacing_px) * frame.grid_opacity);
    }
    return mix(result, below * vec3f(0.42, 0.5, 0.6), 0.85 * saturate(0.5 + line_px - nearest.border_px) * opacity);
}
