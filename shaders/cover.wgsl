// Colours the ground inside the hexes by its land cover, in the natural style and the paper style.

// Procedural detail smaller than the finest cells. From afar all of it is 0.
struct Grain {
    broad: BroadNoise,
    // The shapes of tree crowns or boulders.
    crown_slope: vec2f,
    crown_brightness: f32,
    // Fine variation in grass and sand.
    mottling: f32,
    // How far the grain has faded in, from 0 to 1.
    strength: f32,
}

struct LandUse {
    // The fractions of the pixel that fields and a town cover.
    farmed: f32,
    built: f32,
    crop_colour: vec3f,
    // The fraction of the town that is roofs, where it is too far away for its houses to be drawn.
    roofs: f32,
}

// The fraction of the pixel in which `value` is positive. `softness`, in the value's unit, blurs the edge.
fn coverage(value: f32, softness: f32) -> f32 {
    return saturate(0.5 + value / (fwidth(value) + softness));
}

// The fraction of the pixel covered by a line along the contour where `value` is 0.
fn contour_coverage(value: f32, width_px: f32) -> f32 {
    return saturate(0.5 + 0.5 * width_px - abs(value) / (0.8 * fwidth(value) + 1e-6));
}

// Blends a translucent theme colour over `below`, in a fraction of the pixel.
fn overlay(below: vec3f, colour: vec4f, fraction: f32) -> vec3f {
    return mix(below, colour.rgb, colour.a * fraction);
}

// Negative under water.
fn height_m(ground: Ground) -> f32 {
    return FULL_HEIGHT_M * ground.root_height * abs(ground.root_height);
}

fn natural_water(ground: Ground, shore: f32, grain: Grain) -> vec3f {
    let root_depth = -ground.root_height;
    var water = mix(natural_sea_by_root_depth(root_depth), natural_lake_by_root_depth(root_depth), ground.marsh);
    if GRAIN {
        // Shallow water shows banks of sand and weed, and along the shore its whole bed.
        let banks = (grain.broad.tone + 0.5 * grain.broad.edge) * linear_step(0.16, 0.0, root_depth);
        water += (banks + 0.8 * grain.mottling) * vec3f(0.051, 0.043, 0.024);
        let shoal = grain.strength * linear_step(-0.6, 0.0, shore + 0.12 * grain.broad.edge);
        water = overlay(water, NATURAL_SHOAL, shoal * shoal);
    }
    return water;
}

// The colour of treeless land. `natural::colour` has the same layers for flat maps.
fn natural_open_land(ground: Ground, grain: Grain) -> vec3f {
    var colour = natural_open_by_lushness(ground.lushness * (1.0 + 0.24 * grain.broad.tone));
    let alpine = linear_step(NATURAL_ALPINE_SNOW.x, NATURAL_ALPINE_SNOW.y, ground.snow);
    colour = mix(colour, natural_alpine_by_snow(ground.snow), NATURAL_ALPINE_OPACITY * alpine);
    let bushes = 0.42 + 0.9 * (saturate(4.0 * grain.crown_brightness - 0.8) - 0.2 * grain.strength);
    colour = mix(colour, NATURAL_SCRUB, ground.scrub * bushes);
    let pools = linear_step(0.36, 0.4, grain.broad.edge + 0.25 * grain.mottling);
    colour = overlay(colour, mix(NATURAL_MARSH, NATURAL_MARSH_POOL, pools), linear_step(0.2, 0.7, ground.marsh));
    colour = overlay(colour, NATURAL_SAND, ground.sand);
    return colour * (1.0 + 0.17 * grain.mottling + 0.1 * grain.broad.edge);
}

// The lit colour of land. `slope` is in light space, and `light_from_lattice` converts the grain's slopes to that.
fn natural_land(ground: Ground, slope: vec2f, shore: f32, grain: Grain, land_use: LandUse, light_from_lattice: mat2x2f) -> vec3f {
    let noise = grain.broad;
    let steepness = length(slope);
    let uncleared = 1.0 - max(land_use.farmed, land_use.built);
    let woods = coverage(woodedness(ground, noise) + 0.06 * grain.crown_brightness, 0.3 - 0.28 * grain.strength) * uncleared;
    let rock_softness = select(0.4 - 0.3 * grain.strength, 0.08, ground.snow > 0.0);
    let rock = coverage(ground.rock + 0.3 * (steepness - 0.6) + 0.35 * noise.tone + 0.2 * grain.mottling, rock_softness);
    let snow = coverage(ground.snow + 0.024 * noise.edge + 0.012 * grain.mottling, 0.012 - 0.008 * grain.strength) * (1.0 - 0.9 * rock);

    // From afar, woods are thinner on the crests and thicker in the valleys, which brings out both.
    let density = 1.0 - (0.14 + 0.45 * max(ground.prominence, -0.3)) * (1.0 - grain.strength);
    let canopy = woods_colour(ground) * (1.0 + 0.3 * grain.crown_brightness + 0.16 * grain.mottling + 0.18 * noise.tone);
    var colour = mix(natural_open_land(ground, grain), canopy, woods * density);
    if LAND_USE {
        let drought = mix(vec3f(1.0), vec3f(0.9, 0.94, 0.9), linear_step(0.5, 0.2, ground.lushness));
        let crops = land_use.crop_colour * drought * (1.0 + 0.08 * grain.mottling + 0.07 * noise.edge);
        colour = mix(colour, crops, 0.88 * land_use.farmed);
        let yards = mix(NATURAL_GARDEN, NATURAL_YARD, linear_step(-0.4, 0.2, noise.tone + 0.6 * grain.mottling));
        colour = mix(colour, mix(yards, NATURAL_DISTANT_ROOFS, land_use.roofs), land_use.built);
    }
    // Beaches lie along low shores, and from afar are only a thin line.
    let near_shore = linear_step(0.32, 0.18, shore + 0.2 * noise.edge - 0.18 * grain.strength);
    let beach = near_shore * linear_step(0.12, 0.04, ground.root_height) * (1.0 - ground.marsh);
    colour = mix(colour, NATURAL_BEACH, beach * (0.6 + 0.35 * grain.strength));
    colour = mix(colour, natural_rock_by_lushness(ground.lushness) * (1.0 + 0.16 * noise.edge + 0.3 * grain.mottling), rock);
    colour = mix(colour, NATURAL_SNOW, snow);

    let roughness = (0.12 + 0.5 * steepness) * (0.8 + 1.1 * rock - 0.35 * snow);
    let bumps = noise.slope * roughness + grain.crown_slope * max(0.45 * woods, 0.22 * rock);
    let sky_exposure = 1.0 + (0.45 - 0.2 * grain.strength) * min(ground.prominence, 0.12);
    let light = hillshade(slope + light_from_lattice * bumps, sky_exposure);
    // Snow is brighter than other ground in the sun, and bluer in the shade.
    let snow_gain = select(vec3f(-0.15, -0.2, -0.32), vec3f(1.0, 1.0, 0.6), light.g > 1.0);
    return apply_light(colour, light + (light - 1.0) * snow_gain * snow);
}

// The colour of woods on paper: shaded discs for tree crowns, on a jittered subdivision of the hex lattice.
fn paper_woods(hex_position: vec2f, screen_from_lattice: mat2x2f) -> vec4f {
    let spacing_px = mean_spacing_px(hex_position);
    let crowns_per_hex = select(4.0, 8.0, spacing_px > 64.0);
    let position = hex_position * crowns_per_hex;
    let crown = round(position);
    let jitter = fract(vec2f(dot(crown, vec2f(0.7549, 0.5698)), dot(crown, crown.yx * 0.1371 + 0.618))) - 0.5;
    let crown_px = spacing_px / crowns_per_hex;
    let offset_px = screen_from_lattice * (position - crown - 0.22 * jitter) * crown_px;
    let radius_px = (0.28 + 0.07 * jitter.x) * crown_px;
    let visibility = saturate(0.5 * crown_px - 1.5);
    let shadow = saturate(0.5 + radius_px - length(offset_px - 0.08 * crown_px)) * visibility;
    let top = saturate(0.5 + radius_px - length(offset_px + 0.03 * crown_px)) * visibility;
    let shaded = overlay(LANDSCAPE_WOODS.rgb, LANDSCAPE_WOODS_EDGE, 0.85 * shadow);
    return vec4f(mix(shaded, LANDSCAPE_WOODS.rgb * 1.05, top), LANDSCAPE_WOODS.a);
}

fn paper_land(ground: Ground, slope: vec2f, grain: Grain, land_use: LandUse, woods_fill: vec4f) -> vec3f {
    let sand = coverage(ground.sand - 0.5, 1e-5);
    let marsh = coverage(ground.marsh - 0.5, 1e-5);
    var colour = landscape_height_bands(height_m(ground));
    colour = overlay(overlay(colour, LANDSCAPE_SAND, sand), LANDSCAPE_MARSH, marsh);
    if LAND_USE {
        // Fields are multiplied in, so that the height bands show through them.
        let field_tint = LANDSCAPE_FIELDS.rgb / PAPER_CREAM.rgb + 0.4 * (land_use.crop_colour - NATURAL_MEAN_CROP);
        colour *= mix(vec3f(1.0), field_tint, land_use.farmed);
        colour = overlay(colour, mix(LANDSCAPE_BUILT, LANDSCAPE_DISTANT_ROOFS, land_use.roofs), land_use.built);
    }
    let trees = woodedness(ground, grain.broad);
    let uncleared = 1.0 - max(land_use.farmed, land_use.built);
    let woods = coverage(trees, 1e-5) * uncleared;
    colour = overlay(colour, woods_fill, woods);
    colour = overlay(colour, LANDSCAPE_WOODS_EDGE, 0.6 * uncleared * contour_coverage(trees, 0.8 * frame.hairline_px));
    let snow = coverage(ground.snow, 2e-5);
    colour = overlay(colour, PAPER_SNOW, snow);
    let light = vec3f(0.4 + 0.6 * hillshade(slope, 1.0).g);
    return apply_light(colour, light);
}

// Depth tints and waterlining. `shore` falls from 0 on the coast to -1 a cell and a half out.
fn paper_water(ground: Ground, shore: f32, ice: f32, cell_px: f32) -> vec3f {
    var colour = landscape_depth_bands(-height_m(ground) * (1.0 - ground.marsh));
    colour = mix(colour, LANDSCAPE_SHOAL.rgb, 0.6 * linear_step(-1.0, -0.8, shore));
    let width_px = 0.7 * frame.hairline_px;
    let lines = 0.6 * contour_coverage(shore + 0.62, width_px) + 0.36 * contour_coverage(shore + 0.93, width_px);
    return overlay(overlay(colour, LANDSCAPE_WATER_LINE, lines * saturate(cell_px - 1.2)), LANDSCAPE_SEA_ICE, ice);
}
