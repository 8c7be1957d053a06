// The vertex shader of the board game's pieces, which are instances of a few shapes. `board.wgsl` comes before it.

@vertex
fn vertex(packed_vertex: PackedBoardVertex, packed_piece: PackedPieceInstance) -> Varyings {
    let point = unpackBoardVertex(packed_vertex);
    let piece = unpackPieceInstance(packed_piece);
    // The axes are scaled to cell spacings first, since their squares in planet radii can underflow.
    let up = piece.up / solid.cell_spacing;
    let ahead = piece.ahead / solid.cell_spacing;
    let axes = mat3x3f(cross(normalize(up), ahead), up, ahead);
    let position = placed(piece.position, piece.cell_index) + axes * point.position * (solid.cell_spacing * solid.piece_scale);
    let normal = axes * (point.normal / vec3f(dot(ahead, ahead), dot(up, up), dot(ahead, ahead)));
    return lit_vertex(position, normalize(normal), point.colour, point.gloss, piece.cell_index);
}
