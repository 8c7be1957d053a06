// What the solid's shaders share: its uniforms, and the shading of the cells that an observer cannot see.

@group(1) @binding(0) var<uniform> solid: SolidUniforms;
// One texel for each cell, row by row. It is 1 where the observer sees the cell.
@group(1) @binding(1) var seen_cells: texture_2d<f32>;

// The factor on the sRGB colour of a cell that the observer cannot see.
const UNSEEN_SHADE = vec3f(0.4, 0.42, 0.52);

// The factor on a cell's sRGB colour that shows whether the observer sees it.
fn sight_shade(cell_index: u32) -> vec3f {
    if solid.darkens_unseen == 0.0 {
        return vec3f(1.0);
    }
    let texel = vec2u(cell_index % solid.cells_per_row, cell_index / solid.cells_per_row);
    return mix(UNSEEN_SHADE, vec3f(1.0), textureLoad(seen_cells, texel, 0).r);
}
