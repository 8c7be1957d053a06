// The colour of the ground inside the hexes, in the natural style and on paper.

// The noise that goes on under the finest cells. Its x and y are slopes along the lattice's axes. All is 0 from afar.
struct Grain {
    broad: vec4f,
    fine: vec4f,
    // A crown's slopes, its height and its tint.
    canopy: vec4f,
    // From 0 to 1.
    strength: f32,
}

// How much of a pixel lies on the positive side of a value's zero. `soft` widens the edge.
fn inside(value: f32, soft: f32) -> f32 {
    let per_px = length(vec2f(dpdx(value), dpdy(value)));
    return saturate(0.5 + value / (1.2 * per_px + soft + 1e-5));
}

// From the shore, in pixels; positive on land.
fn shore_px(shore: f32) -> f32 {
    return shore / (length(vec2f(dpdx(shore), dpdy(shore))) + 1e-5);
}

// Negative under water.
fn height_m(ground: Ground) -> f32 {
    let root = 2.0 * ground.setting.y - 1.0;
    return 9000.0 * root * abs(root);
}

fn water_colour(ground: Ground, shore: f32, grain: Grain) -> vec3f {
    // The root of the depth: 0.15 is 200 m, and 0.7 is 4,400 m.
    let deep = max(1.0 - 2.0 * ground.setting.y, 0.0);
    var sea = mix(rgb(92.0, 180.0, 182.0), rgb(50.0, 142.0, 170.0), saturate(deep * (1.0 / 0.07)));
    sea = mix(sea, rgb(30.0, 98.0, 150.0), saturate((deep - 0.07) * (1.0 / 0.2)));
    sea = mix(sea, rgb(12.0, 38.0, 88.0), saturate((deep - 0.27) * (1.0 / 0.55)));
    let fresh = mix(rgb(62.0, 140.0, 180.0), rgb(36.0, 100.0, 150.0), saturate(deep * 8.0));
    let water = mix(sea, fresh, ground.plants.x);
    // Close up, the bed shows along the shore.
    let shoal = grain.strength * ramp(-0.6, 0.0, shore + 0.12 * grain.broad.z);
    return mix(water, rgb(132.0, 192.0, 184.0), 0.5 * shoal * shoal) * (1.0 + 0.02 * grain.broad.w);
}

fn open_colour(ground: Ground, grain: Grain) -> vec3f {
    let lush = ground.setting.z * (1.0 + 0.24 * grain.broad.w);
    var colour = mix(rgb(208.0, 176.0, 128.0), rgb(188.0, 172.0, 114.0), ramp(0.15, 0.36, lush));
    colour = mix(colour, rgb(148.0, 164.0, 90.0), ramp(0.36, 0.56, lush));
    colour = mix(colour, rgb(124.0, 158.0, 78.0), ramp(0.56, 0.75, lush));
    // Over the trees the grass turns to heath and then to stones.
    let thaw = 1.0 - 2.0 * ground.cover.z;
    colour = mix(colour, rgb(154.0, 154.0, 104.0), 0.85 * ramp(0.8, 0.45, thaw));
    colour = mix(colour, rgb(164.0, 152.0, 132.0), 0.85 * ramp(0.42, 0.1, thaw));
    let bushes = ground.plants.y * (0.42 + 0.9 * grain.strength * (saturate(6.0 * grain.canopy.z * grain.canopy.w) - 0.25));
    colour = mix(colour, rgb(94.0, 118.0, 62.0), bushes);
    let pools = grain.strength * ramp(0.36, 0.4, grain.broad.z + 0.25 * grain.fine.z);
    colour = mix(colour, mix(rgb(98.0, 138.0, 86.0), rgb(64.0, 116.0, 134.0), pools), 0.85 * ramp(0.15, 0.75, ground.plants.x));
    colour = mix(colour, rgb(224.0, 196.0, 144.0), 0.7 * ground.cover.w);
    return colour * (1.0 + 0.11 * grain.fine.z + 0.07 * grain.fine.w + grain.broad.z * vec3f(0.13, 0.08, 0.1));
}

// `axes` has the lattice's two slopes in the light's frame.
fn natural_land(ground: Ground, slope: vec2f, shore: f32, grain: Grain, axes: vec4f) -> vec3f {
    let cover = 2.0 * ground.cover.xyz - 1.0;
    let woods = inside(in_woods(ground, grain.broad) + 0.05 * grain.canopy.z, 0.3 - 0.28 * grain.strength);
    let steep = length(slope) - 0.6;
    let rock = inside(cover.y + 0.3 * steep + 0.35 * grain.broad.w + 0.2 * grain.fine.z, select(0.4 - 0.3 * grain.strength, 0.08, cover.z > 0.0));
    let snow = inside(cover.z + 0.012 * (2.0 * grain.broad.z + grain.fine.z), 0.012 - 0.008 * grain.strength) * (1.0 - 0.9 * rock);

    let canopy = wood_colour(ground) * (1.0 + 0.22 * grain.canopy.z + grain.canopy.w * vec3f(0.2, 0.12, 0.04) + 0.14 * grain.broad.w);
    let crest = (2.0 * ground.relief.w - 1.0) * (1.0 - grain.strength);
    let stone = mix(rgb(176.0, 140.0, 106.0), rgb(146.0, 136.0, 126.0), ramp(0.15, 0.5, ground.setting.z));
    var colour = mix(open_colour(ground, grain), canopy, woods * (0.86 + 0.14 * grain.strength - 0.45 * max(crest, -0.3)));
    colour = mix(colour, stone * (1.0 + 0.16 * grain.broad.z + 0.2 * grain.fine.z), rock);
    // A beach lies along low shores, and is never more than a thin line from afar.
    let beach = ramp(0.56, 0.52, ground.setting.y) * (1.0 - ground.plants.x) * ramp(0.34, 0.16, shore + 0.2 * grain.broad.z - 0.18 * grain.strength);
    colour = mix(colour, rgb(230.0, 214.0, 166.0), beach * (0.6 + 0.35 * grain.strength) * (1.0 - rock));
    colour = mix(colour, rgb(232.0, 235.0, 242.0), snow);

    let rough = (0.12 + 0.5 * length(slope)) * (0.8 + 1.1 * rock - 0.35 * snow);
    let bumps = grain.broad.xy * rough + grain.fine.xy * (0.06 + 0.4 * rock) + grain.canopy.xy * (0.45 * woods * (1.0 - rock));
    let open = 1.0 + (0.45 - 0.2 * grain.strength) * min(2.0 * ground.relief.w - 1.0, 0.12);
    let light = relief_light(slope + axes.xy * bumps.x + axes.zw * bumps.y, open);
    // Snow is lit by the sky in its own shade.
    return under_light(colour, mix(light, 1.0 + (light - 1.0) * select(vec3f(0.85, 0.8, 0.68), vec3f(2.0, 2.0, 1.6), light.g > 1.0), snow));
}

fn paper_land(ground: Ground, slope: vec2f, grain: Grain) -> vec3f {
    let bands = saturate(floor(height_m(ground) / 700.0) / 4.0);
    var colour = mix(CREAM, HIGH_GROUND, bands);
    colour = mix(colour, SAND, inside(ground.cover.w - 0.5, 0.0));
    colour = mix(colour, MARSH, inside(ground.plants.x - 0.5, 0.0));
    colour = mix(colour, WOODS, inside(in_woods(ground, grain.broad), 0.0));
    colour = mix(colour, SNOW, inside(ground.cover.z - 0.5, 0.0));
    return under_light(colour, mix(vec3f(1.0), vec3f(relief_light(slope, 1.0).g), 0.6));
}
