// What the solid's shaders share: its uniforms, the growth of its cells, and the shading of the cells that an observer cannot see.

@group(1) @binding(0) var<uniform> solid: SolidUniforms;
// One texel for each cell, row by row. It is 1 where the observer sees the cell.
@group(1) @binding(1) var seen_cells: texture_2d<f32>;
// The middle of each cell's top, in the same order. It is filled only while the cells grow.
@group(1) @binding(2) var cell_middles: texture_2d<f32>;

fn cell_texel(cell_index: u32) -> vec2u {
    return vec2u(cell_index % solid.cells_per_row, cell_index / solid.cells_per_row);
}

// Converts a point of a cell to a position relative to the eye, with the scales of `SolidGrowth` applied.
fn placed(point: vec3f, cell_index: u32) -> vec3f {
    var grown = point;
    if solid.cell_scale < 1.0 {
        grown = mix(textureLoad(cell_middles, cell_texel(cell_index), 0).xyz, point, solid.cell_scale);
    }
    return grown * solid.planet_scale + solid.origin;
}

// The factor on the sRGB colour of a cell that the observer cannot see.
const UNSEEN_SHADE = vec3f(0.4, 0.42, 0.52);

// The factor on a cell's sRGB colour that shows whether the observer sees it.
fn sight_shade(cell_index: u32) -> vec3f {
    if solid.darkens_unseen == 0.0 {
        return vec3f(1.0);
    }
    return mix(UNSEEN_SHADE, vec3f(1.0), textureLoad(seen_cells, cell_texel(cell_index), 0).r);
}
