// The colour of the ground inside the hexes, in the natural style and on paper.

// The noise that goes on under the finest cells. All of it is 0 from afar.
struct Grain {
    // Two slopes along the lattice's axes, and two smoother values.
    broad: vec4f,
    // The slopes of crowns or boulders, and their brightness.
    crowns: vec3f,
    // The mottling of grass and sand.
    fine: f32,
    // From 0 to 1.
    strength: f32,
}

// The share of a pixel that is fields and that is a town, and the colour of the crops.
struct LandUse {
    farmed: f32,
    built: f32,
    crops: vec3f,
    // From 0 to 1, for the roofs of a town that is too far away for its houses to be drawn.
    roofs: f32,
}

fn per_px(value: f32) -> f32 {
    return abs(dpdx(value)) + abs(dpdy(value));
}

// How much of a pixel lies on the positive side of a value's zero. `soft` widens the edge.
fn inside(value: f32, soft: f32) -> f32 {
    return saturate(0.5 + value / (per_px(value) + soft));
}

// Negative under water.
fn height_m(ground: Ground) -> f32 {
    let root = 2.0 * ground.setting.y - 1.0;
    return 9000.0 * root * abs(root);
}

fn water_colour(ground: Ground, shore: f32, grain: Grain) -> vec3f {
    // The root of the depth: 0.15 is 200 m, and 0.7 is 4,400 m.
    let deep = 1.0 - 2.0 * ground.setting.y;
    let stops = array(rgb(92.0, 180.0, 182.0), rgb(50.0, 142.0, 170.0), rgb(30.0, 98.0, 150.0), rgb(12.0, 38.0, 88.0));
    let shelf = between(0.0, 0.07, deep);
    let sea = stops[0] + (stops[1] - stops[0]) * shelf + (stops[2] - stops[1]) * between(0.07, 0.27, deep) + (stops[3] - stops[2]) * between(0.27, 0.82, deep);
    var water = toward(sea, toward(rgb(62.0, 140.0, 180.0), rgb(40.0, 108.0, 156.0), shelf), ground.plants.x);
    if CLOSE {
        // Shallow water shows banks of sand and weed, and its whole bed along the shore.
        let banks = (grain.broad.w + 0.5 * grain.broad.z) * between(0.16, 0.0, deep);
        water += (banks + 0.8 * grain.fine) * rgb(13.0, 11.0, 6.0);
        let shoal = grain.strength * between(-0.6, 0.0, shore + 0.12 * grain.broad.z);
        water = toward(water, rgb(132.0, 192.0, 184.0), 0.5 * shoal * shoal);
    }
    return water;
}

fn open_colour(ground: Ground, grain: Grain) -> vec3f {
    let lush = ground.setting.z * (1.0 + 0.24 * grain.broad.w);
    let stops = array(rgb(208.0, 176.0, 128.0), rgb(188.0, 172.0, 114.0), rgb(148.0, 164.0, 90.0), rgb(124.0, 158.0, 78.0));
    var colour = stops[0] + (stops[1] - stops[0]) * between(0.15, 0.36, lush) + (stops[2] - stops[1]) * between(0.36, 0.56, lush) + (stops[3] - stops[2]) * between(0.56, 0.75, lush);
    // Over the trees the grass turns to heath and then to stones.
    let alpine = toward(rgb(154.0, 154.0, 104.0), rgb(163.0, 152.0, 128.0), between(0.29, 0.45, ground.cover.z));
    colour = toward(colour, alpine, 0.92 * between(0.1, 0.29, ground.cover.z));
    let bushes = 0.42 + 0.9 * (saturate(4.0 * grain.crowns.z - 0.8) - 0.2 * grain.strength);
    colour = toward(colour, rgb(94.0, 118.0, 62.0), ground.plants.y * bushes);
    let pools = select(0.0, between(0.36, 0.4, grain.broad.z + 0.25 * grain.fine), CLOSE);
    colour = toward(colour, toward(rgb(98.0, 138.0, 86.0), rgb(64.0, 116.0, 134.0), pools), 0.85 * between(0.2, 0.7, ground.plants.x));
    colour = toward(colour, rgb(224.0, 196.0, 144.0), 0.7 * ground.cover.w);
    return colour * (1.0 + 0.17 * grain.fine + 0.1 * grain.broad.z);
}

// `axes` has the lattice's two slopes in the light's frame.
fn natural_land(ground: Ground, slope: vec2f, shore: f32, grain: Grain, used: LandUse, axes: vec4f) -> vec3f {
    let cover = 2.0 * ground.cover.xyz - 1.0;
    let over = 2.0 * ground.relief.w - 1.0;
    let steepness = length(slope);
    let cleared = max(used.farmed, used.built);
    let woods = inside(in_woods(ground, grain.broad) + 0.06 * grain.crowns.z, 0.3 - 0.28 * grain.strength) * (1.0 - cleared);
    let rock_edge = select(0.4 - 0.3 * grain.strength, 0.08, cover.z > 0.0);
    let rock = inside(cover.y + 0.3 * (steepness - 0.6) + 0.35 * grain.broad.w + 0.2 * grain.fine, rock_edge);
    let snow = inside(cover.z + 0.024 * grain.broad.z + 0.012 * grain.fine, 0.012 - 0.008 * grain.strength) * (1.0 - 0.9 * rock);

    // From afar, woods are thinner on the crests and thicker in the valleys, which brings out both.
    let thickness = 1.0 - (0.14 + 0.45 * max(over, -0.3)) * (1.0 - grain.strength);
    let canopy = wood_colour(ground) * (1.0 + 0.3 * grain.crowns.z + 0.16 * grain.fine + 0.18 * grain.broad.w);
    let stone = toward(rgb(176.0, 140.0, 106.0), rgb(146.0, 136.0, 126.0), between(0.15, 0.5, ground.setting.z));
    var colour = toward(open_colour(ground, grain), canopy, woods * thickness);
    if FARMED {
        let dry = between(0.5, 0.2, ground.setting.z);
        let crops = toward(used.crops, used.crops * vec3f(0.9, 0.94, 0.9), dry) * (1.0 + 0.08 * grain.fine + 0.07 * grain.broad.z);
        colour = toward(colour, crops, 0.88 * used.farmed);
        let yards = toward(rgb(138.0, 158.0, 92.0), rgb(184.0, 172.0, 132.0), between(-0.3, 0.3, grain.broad.w + 0.6 * grain.fine + 0.1));
        colour = toward(colour, toward(yards, rgb(170.0, 112.0, 88.0), used.roofs), used.built);
    }
    // A beach lies along low shores, and is never more than a thin line from afar.
    let beach = between(0.56, 0.52, ground.setting.y) * (1.0 - ground.plants.x) * between(0.32, 0.18, shore + 0.2 * grain.broad.z - 0.18 * grain.strength);
    colour = toward(colour, rgb(230.0, 214.0, 166.0), beach * (0.6 + 0.35 * grain.strength));
    colour = toward(colour, stone * (1.0 + 0.16 * grain.broad.z + 0.3 * grain.fine), rock);
    colour = toward(colour, rgb(232.0, 235.0, 242.0), snow);

    let rough = (0.12 + 0.5 * steepness) * (0.8 + 1.1 * rock - 0.35 * snow);
    let bumps = grain.broad.xy * rough + grain.crowns.xy * max(0.45 * woods, 0.22 * rock);
    let light = relief_light(slope + axes.xy * bumps.x + axes.zw * bumps.y, 1.0 + (0.45 - 0.2 * grain.strength) * min(over, 0.12));
    // Snow is dazzling in the sun, and lit by the sky in its own shade.
    let on_snow = select(vec3f(-0.15, -0.2, -0.32), vec3f(1.0, 1.0, 0.6), light.g > 1.0);
    return under_light(colour, light + (light - 1.0) * on_snow * snow);
}

// A line of some width in pixels along a value's zero.
fn along_zero(value: f32, width_px: f32) -> f32 {
    return saturate(0.5 + 0.5 * width_px - abs(value) / (0.8 * per_px(value) + 1e-6));
}

// The shade and the light of tree crowns, which stand on the hexes' lattice. `steps` is as for `with_symbol`.
fn crowns(lattice: vec2f, steps: vec4f, spacing_px: f32) -> vec2f {
    let across = select(4.0, 8.0, spacing_px > 64.0);
    let place = lattice * across;
    let own = round(place);
    let jitter = fract(vec2f(dot(own, vec2f(0.7549, 0.5698)), dot(own, own.yx * 0.1371 + 0.618))) - 0.5;
    let off = place - own - 0.22 * jitter;
    let crown_px = spacing_px / across;
    let way = (steps.xy * off.x + steps.zw * off.y) * SYMBOL_CELLS * crown_px;
    let radius = (0.28 + 0.07 * jitter.x) * crown_px;
    let discs = saturate(0.5 + radius - vec2f(length(way - 0.08 * crown_px), length(way + 0.03 * crown_px)));
    return discs * saturate(0.5 * crown_px - 1.5);
}

// The colour, and in w how much of the pixel is woods, sand, marsh or snow.
fn paper_land(ground: Ground, slope: vec2f, grain: Grain, used: LandUse, canopy: vec2f) -> vec4f {
    let height = height_m(ground);
    let per_m = 1.0 / (per_px(height) + 1e-3);
    let low = saturate(0.5 + (height - BAND_FLOORS_M[0]) * per_m);
    let high = saturate(0.5 + (height - BAND_FLOORS_M[1]) * per_m);
    var colour = CREAM + BAND_STEPS[0] * low + BAND_STEPS[1] * high;
    let sand = inside(ground.cover.w - 0.5, 1e-5);
    let marsh = inside(ground.plants.x - 0.5, 1e-5);
    colour = toward(toward(colour, SAND, 0.6 * sand), MARSH, marsh);
    if FARMED {
        colour *= toward(vec3f(1.0), toward(vec3f(1.0, 0.97, 0.8), used.crops * 1.35, 0.3), used.farmed);
        colour = toward(colour, toward(rgb(226.0, 204.0, 176.0), rgb(190.0, 134.0, 112.0), used.roofs), used.built);
    }
    let trees = in_woods(ground, grain.broad);
    let uncleared = 1.0 - max(used.farmed, used.built);
    let woods = inside(trees, 1e-5) * uncleared;
    let leaves = toward(toward(WOODS, WOODS_EDGE, 0.85 * canopy.x), WOODS * 1.05, canopy.y);
    colour = toward(toward(colour, leaves, 0.93 * woods), WOODS_EDGE, 0.6 * uncleared * along_zero(trees, 0.8 * frame.grid.y));
    let snow = inside(ground.cover.z - 0.5, 1e-5);
    colour = toward(colour, SNOW, snow);
    return vec4f(under_light(colour, vec3f(0.4 + 0.6 * relief_light(slope, 1.0).g)), max(max(woods, snow), max(sand, marsh)));
}

// `shore` falls from 0 on the coast to -1 a cell and a half out.
fn paper_water(ground: Ground, shore: f32, ice: f32, cell_px: f32) -> vec3f {
    let depth = -height_m(ground) * (1.0 - ground.plants.x);
    var colour = toward(SHALLOWS, SEA, inside(depth - DEPTH_FLOORS_M.x, 1e-3));
    colour = toward(toward(colour, OCEAN, inside(depth - DEPTH_FLOORS_M.y, 1e-3)), DEEP_OCEAN, inside(depth - DEPTH_FLOORS_M.z, 1e-3));
    colour = toward(colour, SHOAL, 0.6 * between(-1.0, -0.8, shore));
    let lines = 0.6 * along_zero(shore + 0.62, 0.7 * frame.grid.y) + 0.36 * along_zero(shore + 0.93, 0.7 * frame.grid.y);
    return toward(toward(colour, WATER_LINE, lines * saturate(cell_px - 1.2)), SEA_ICE, ice);
}
