// The vertex shader of the board game's tiles. `board.wgsl` comes before it.

// Each tile of water leans by up to this slope, so that they glint one by one.
const WATER_LEAN = 0.045;

@vertex
fn vertex(packed_vertex: PackedBoardVertex) -> Varyings {
    let point = unpackBoardVertex(packed_vertex);
    let lean = (hash4(point.cell_index).xyz - 0.5) * (2.0 * WATER_LEAN * point.gloss);
    let colour = mix(point.colour, NATURAL_PENTAGON, 0.7 * point.is_pentagon * frame.pentagon_opacity);
    return lit_vertex(placed(point.position, point.cell_index), normalize(point.normal + lean), colour, point.gloss, point.cell_index);
}
