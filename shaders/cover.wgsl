// Colours the ground inside the hexes by its land cover, in the natural style and the paper style.

struct LandUse {
    // The fractions of the pixel that fields and a town cover.
    farmed: f32,
    built: f32,
    crop_colour: vec3f,
    // The fraction of the town that is roofs, where it is too far away for its houses to be drawn.
    roofs: f32,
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

fn natural_water(ground: Ground, shore: f32, material: Material, grain: Grain) -> vec3f {
    let root_depth = -ground.root_height;
    var water = mix(natural_sea_by_root_depth(root_depth), natural_lake_by_root_depth(root_depth), ground.marsh);
    if GRAIN {
        // Shallow water shows banks of sand and weed, and along the shore its whole bed.
        let banks = (grain.broad.tone + 0.5 * grain.broad.edge) * linear_step(0.16, 0.0, root_depth);
        water += (banks + 0.8 * material.mottling) * vec3f(0.051, 0.043, 0.024);
        let shoal = grain.strength * linear_step(-0.6, 0.0, shore + 0.12 * grain.broad.edge);
        water = overlay(water, NATURAL_SHOAL, shoal * shoal);
    }
    return water;
}

// How far a pixel is past the threshold of each cover that has a material. Each is present where its value is positive.
struct MaterialMargins {
    woods: f32,
    rock: f32,
    snow: f32,
    dunes: f32,
}

// A material reaches this far outside its margin, so that its own blocks, drifts or crowns can shape its edge.
const OUTCROP_MARGIN = 0.14;
const DRIFT_MARGIN = 0.014;
const CROWN_MARGIN = 0.04;

fn material_margins(ground: Ground, steepness: f32, grain: Grain) -> MaterialMargins {
    let noise = grain.broad;
    // Thin snow lingers in hollows.
    let drifts = 0.8 * noise.edge - 1.2 * ground.prominence * grain.strength;
    let woods = woodedness(ground, noise);
    let rock = ground.rock + 0.3 * (steepness - 0.6) + 0.35 * noise.tone;
    // Dunes lie on gentle sand, and die down before they reach another material.
    let sand = ground.sand - 0.52 - 0.45 * steepness + 0.12 * noise.tone;
    let dunes = min(sand, 0.7 * min(-OUTCROP_MARGIN - rock, -CROWN_MARGIN - woods));
    return MaterialMargins(woods, rock, ground.snow + THIN_SNOW * drifts, dunes);
}

// The material whose pattern a pixel reads.
fn main_material(margins: MaterialMargins, ground: Ground) -> u32 {
    var kind = select(MATERIAL_TURF, MATERIAL_SAND, margins.dunes > 0.0);
    kind = select(kind, MATERIAL_CANOPY, margins.woods > -CROWN_MARGIN);
    kind = select(kind, MATERIAL_SNOW, margins.snow > -DRIFT_MARGIN);
    kind = select(kind, MATERIAL_ROCK, margins.rock > select(-OUTCROP_MARGIN, 0.0, margins.snow > 0.0));
    // Open water takes its ripples from the turf.
    return select(kind, select(MATERIAL_TURF, MATERIAL_FLOES, ground.ice > -0.97), ground.shore < -0.04);
}

// Treeless land. `natural::colour` has the same layers for flat maps.
fn open_land(ground: Ground, margins: MaterialMargins, material: Material, grain: Grain) -> Finish {
    var colour = natural_open_by_lushness(ground.lushness * (1.0 + (0.24 - 0.08 * grain.closeness) * grain.broad.tone));
    let alpine = linear_step(NATURAL_ALPINE_SNOW.x, NATURAL_ALPINE_SNOW.y, ground.snow);
    colour = mix(colour, natural_alpine_by_snow(ground.snow), NATURAL_ALPINE_OPACITY * alpine);
    colour = mix(colour, NATURAL_SCRUB, ground.scrub * (0.42 - 0.12 * grain.closeness));
    let desert = linear_step(0.0, 0.5, ground.sand);
    let gravel = linear_step(0.78, 0.42, ground.sand + 0.25 * grain.broad.tone + 0.12 * material.mottling);
    colour = mix(colour, mix(NATURAL_SAND.rgb, MATERIALS_GRAVEL, gravel), NATURAL_SAND.a * desert);
    // A marsh has more pools toward its middle, and reeds around them.
    let wetness = 0.7 * grain.broad.edge + 0.26 * material.mottling + 0.9 * ground.marsh;
    let sedge = mix(NATURAL_MARSH.rgb, MATERIALS_REEDS, 0.7 * linear_step(0.7, 0.92, wetness) * grain.strength);
    colour = mix(colour, sedge, NATURAL_MARSH.a * linear_step(0.05, 0.7, ground.marsh + 0.3 * ground.marsh * grain.broad.tone));
    colour *= 1.0 + 0.07 * material.mottling + 0.08 * grain.broad.edge;

    var finish = Finish(colour, vec2f(0.0));
    if GRAIN {
        let turf = turf_finish(colour, ground, max(linear_step(-0.6, -0.2, ground.snow), 0.85 * desert), material, grain);
        let dunes = linear_step(0.0, 0.1, margins.dunes) * grain.strength * f32(material.kind == MATERIAL_SAND);
        // Where the dunes begin they have no height, so that their pattern has no edge.
        let flats = Finish(turf.colour, turf.bumps * f32(material.kind == MATERIAL_TURF));
        finish = mix_finishes(flats, dune_finish(colour, material, grain), dunes);
    }
    let pools = mix(0.4 * linear_step(0.8, 1.0, ground.marsh), coverage(wetness - 0.96, 0.01) * linear_step(0.1, 0.3, ground.marsh), grain.strength);
    return mix_finishes(finish, Finish(NATURAL_MARSH_POOL.rgb * (1.0 + 0.2 * grain.broad.tone), vec2f(0.0)), NATURAL_MARSH_POOL.a * pools);
}

// Land before it is lit.
struct Land {
    finish: Finish,
    // The fraction of the pixel that snow covers.
    snow: f32,
}

fn natural_land(ground: Ground, steepness: f32, shore: f32, margins: MaterialMargins, material: Material, grain: Grain, land_use: LandUse) -> Land {
    let noise = grain.broad;
    let small = material.small;
    let uncleared = 1.0 - max(land_use.farmed, land_use.built);
    let crown = select(0.0, material.large.shape, material.kind == MATERIAL_CANOPY);
    let woods = coverage(margins.woods + min(0.06 * crown, 0.9 * CROWN_MARGIN), (0.3 + 2.0 * ground.marsh * (1.0 - ground.marsh)) * (1.0 - 0.97 * grain.strength)) * uncleared;
    let blocks = select(0.0, 0.2 * material.large.shape + 0.12 * small.shape, material.kind == MATERIAL_ROCK);
    let rock_softness = select(0.4, 0.08, ground.snow > 0.0) * (1.0 - 0.7 * grain.strength - 0.28 * grain.closeness);
    let rock = coverage(margins.rock + min(blocks, select(0.9 * OUTCROP_MARGIN, 0.0, margins.snow > 0.0)), rock_softness);
    // From afar, snow thins out gradually on level ground.
    let snow_softness = (0.012 + 1.4 * THIN_SNOW * linear_step(0.3, 0.05, steepness)) * (1.0 - 0.7 * grain.strength - 0.27 * grain.closeness);
    let snow = coverage(margins.snow + min(0.7 * THIN_SNOW * material.mottling, 0.9 * DRIFT_MARGIN), snow_softness) * (1.0 - (0.9 + 0.1 * grain.closeness) * rock);

    // From afar, woods are thinner on the crests and thicker in the valleys, which brings out both.
    let density = 1.0 - (0.14 + 0.45 * max(ground.prominence, -0.3)) * (1.0 - grain.strength);
    let leaves = 1.0 + 0.3 * crown + 0.12 * material.mottling + 0.18 * noise.tone + 0.3 * small.tone;
    let canopy = Finish(woods_colour(ground) * leaves, 0.45 * material.large.slope + 0.8 * small.slope);
    var finish = mix_finishes(open_land(ground, margins, material, grain), canopy, woods * density);
    let fine_bumps = 0.15 * small.slope;
    if LAND_USE {
        let drought = mix(vec3f(1.0), vec3f(0.9, 0.94, 0.9), linear_step(0.5, 0.2, ground.lushness));
        let crops = land_use.crop_colour * drought * (1.0 + 0.08 * material.mottling + 0.07 * noise.edge + 0.1 * small.tone);
        finish = mix_finishes(finish, Finish(crops, fine_bumps), (0.88 + 0.1 * grain.closeness) * land_use.farmed);
        let yards = mix(NATURAL_GARDEN, NATURAL_YARD, linear_step(-0.4, 0.2, noise.tone + 0.6 * material.mottling + 0.5 * small.tone));
        finish = mix_finishes(finish, Finish(mix(yards, NATURAL_DISTANT_ROOFS, land_use.roofs), fine_bumps), land_use.built);
    }
    // Beaches lie along low shores, and from afar are only a thin line.
    let near_shore = linear_step(0.32, 0.18, shore + 0.2 * noise.edge - 0.18 * grain.strength + 0.1 * small.tone);
    let beach = near_shore * linear_step(0.12, 0.04, ground.root_height) * (1.0 - ground.marsh);
    finish = mix_finishes(finish, Finish(NATURAL_BEACH, fine_bumps), beach * (0.6 + 0.35 * grain.strength));
    finish = mix_finishes(finish, rock_finish(ground, material, grain), rock);
    finish = mix_finishes(finish, snow_finish(ground, steepness, material, grain), snow);
    // From close up, the broad noise's bumps would be blurs.
    finish.bumps += noise.slope * (0.12 + 0.5 * steepness) * (0.8 + 0.6 * rock - 0.2 * snow) * (1.0 - 0.55 * grain.closeness);
    return Land(finish, snow);
}

// The lit colour of land. `slope` is in light space, and `light_from_lattice` converts the bumps to that.
fn lit_land(land: Land, ground: Ground, slope: vec2f, sun: f32, grain: Grain, light_from_lattice: mat2x2f) -> vec3f {
    let sky_exposure = 1.0 + (0.45 - 0.2 * grain.strength) * min(ground.prominence, 0.12);
    let bumps = light_from_lattice * land.finish.bumps;
    // The sky lights bumps too, which keeps their relief on a slope that the sun does not reach.
    let light = shadowed_hillshade(slope + bumps, sky_exposure + (0.6 - 0.3 * sun) * bumps.x, sun);
    // Snow is brighter than other ground in the sun, and bluer in the shade.
    let snow_gain = select(vec3f(-0.15, -0.2, -0.32), vec3f(1.0, 1.0, 0.6), light > vec3f(1.0));
    // Sunlit snow is too bright for light alone to show its drifts, so their lee sides are tinted.
    let lee = land.snow * saturate(light.g - 0.8) * saturate(0.08 * grain.strength - 1.3 * bumps.x);
    return apply_light(mix(land.finish.colour, MATERIALS_CREVASSE, lee), light + (light - 1.0) * snow_gain * land.snow);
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
