// The cells of the coarsest levels, which are drawn as bright tiles so that the subdivision is plain to see.

// The strength of the tiles' flat shading, where the hexes of finer levels have 1.
const SIMPLE_CELL_SHADING = 0.22;

// Draws a tile's border, the highlight inside it, and a pentagon's mark.
fn with_tile_edges(below: vec3f, nearest: NearestCells, opacity: f32, is_coast: bool, is_pentagon: bool) -> vec3f {
    let line_px = clamp(nearest.spacing_px / 70.0, 0.62 * frame.hairline_px, 1.4 * frame.hairline_px) * select(1.0, 1.4, is_coast);
    let bevel_px = line_px + clamp(0.05 * nearest.spacing_px, 1.0, 9.0 * frame.hairline_px);
    let bevel = smooth_step(bevel_px, line_px, nearest.border_px);
    var result = mix(below, vec3f(1.0), 0.16 * bevel * opacity);
    if is_pentagon {
        result = mix(result, NATURAL_PENTAGON, pentagon_mark(nearest.border_px, nearest.spacing_px) * frame.grid_opacity);
    }
    return mix(result, below * vec3f(0.42, 0.5, 0.6), 0.85 * saturate(0.5 + line_px - nearest.border_px) * opacity);
}
