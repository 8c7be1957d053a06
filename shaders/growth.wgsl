// A level's cells as they grow over those of a coarser level, which have been drawn below them.
//
// Subdivision keeps each old cell's centre, and adds a cell in the middle of each old side. The added cells swell from
// their centres, and what is left of each old cell fades to its new colour.

// The brightness of the line around a cell that is still growing.
const GROWTH_RIM = vec3f(1.0, 0.97, 0.86);

// Gives a pixel's colour an opacity. `cell` is the position of its cell in the tile, where the old cells' are even.
fn with_growth(colour: vec3f, nearest: NearestCells, cell: vec2i) -> vec4f {
    let growth = frame.growth;
    if ((cell.x | cell.y) & 1) == 0 {
        return vec4f(colour, growth * growth);
    }
    let inside_px = nearest.border_px - 0.5 * nearest.spacing_px * (1.0 - growth);
    // The rim fades as the cell reaches its full size, and is left off cells that are too small to show it.
    let rim = saturate(1.8 * frame.hairline_px - inside_px) * linear_step(1.0, 0.75, growth) * linear_step(3.0, 14.0, nearest.spacing_px);
    let covered = saturate(inside_px + 0.5 + 0.5 * growth) * linear_step(0.0, 0.08, growth);
    return vec4f(mix(colour, GROWTH_RIM, 0.8 * rim), covered);
}
