// Buildings. Each is an instance of one gabled box which the vertex shader sizes and turns. From above it has a drop shadow.

// How far walls extend under the ground, which may slope.
const FOOTING_M = 4.0;
// A building is drawn at this fraction of its distance from the eye, so that coarser ground does not bury it.
const DEPTH_SCALE = 0.994;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The colour in shadow, premultiplied by its alpha, and what the sun adds to it.
    @location(0) @interpolate(flat, either) colour: vec4f,
    @location(1) @interpolate(flat, either) sunlit: vec3f,
    @location(2) shadow_point: vec4f,
    // The position along a wall and up it.
    @location(3) wall_m: vec2f,
    @location(4) window_opacity: f32,
}

fn material_colour(house: HouseInstance, is_roof: bool) -> vec3f {
    if is_paper() {
        return select(LANDSCAPE_WALL, select(LANDSCAPE_STONE_ROOF, LANDSCAPE_HOUSE_ROOF, house.build == BUILD_HOUSE), is_roof);
    }
    if house.build != BUILD_HOUSE {
        return select(NATURAL_STONE_WALL, NATURAL_SLATE, is_roof && house.build != BUILD_RUIN);
    }
    let roof = select(natural_roof_tiles(fract(house.tint * 7.0)), natural_thatch(fract(house.tint * 11.0)), house.tint > 0.72);
    return select(natural_plaster(fract(house.tint * 23.0)), roof, is_roof);
}

struct HousePoint {
    // The middle of the building's floor, and the vertex.
    base: vec3f,
    position: vec3f,
    up: vec3f,
    // The directions along the ridge and across it.
    axes: mat2x3f,
    height_m: f32,
    // The roof's rise from the eaves to the ridge.
    roof_m: f32,
    metres_per_px: f32,
    // Buildings fade out with distance.
    opacity: f32,
}

fn house_point(corner: HouseVertex, house: HouseInstance) -> HousePoint {
    let on_sphere = house.position + frame.features_origin;
    let up = normalize(on_sphere - frame.planet_centre);
    let base = on_sphere + up * (house.ground_m * frame.radii_per_metre);
    let axes = mat2x3f(house.ridge_direction, cross(up, house.ridge_direction));
    let is_tower = house.build == BUILD_TOWER;
    let metres_per_px = length(base) * REFERENCE_RADIUS_M / frame.focal_length_px;
    let opacity = linear_step(MAX_METRES_PER_POINT, 0.6 * MAX_METRES_PER_POINT, metres_per_px * frame.pixels_per_point);

    // A tower's ridge is a point, and a ruin's roof is flat.
    let width_m = house.footprint_m.y;
    let roof_m = width_m * select(select(0.42, 0.9, is_tower), 0.0, house.build == BUILD_RUIN);
    let height_m = select(house.wall_m + select(0.0, roof_m, corner.tier == TIER_RIDGE), -FOOTING_M, corner.tier == TIER_GROUND);
    let taper = vec2f(select(1.0, 0.0, is_tower && corner.tier == TIER_RIDGE), 1.0);
    let overhang_m = select(0.0, 0.4, corner.part == PART_ROOF && !is_tower);
    let horizontal_m = axes * (corner.position * (0.5 * house.footprint_m + overhang_m) * taper);
    // Like the ground, buildings rise as the view tilts.
    let vertical_m = up * height_m * min(frame.radii_per_metre * REFERENCE_RADIUS_M, 1.15);
    let shadow_m = frame.lit_slope * min(0.45 * house.wall_m + 1.0, 0.6 * width_m) + up * 0.3;
    let position = base + (horizontal_m + select(vertical_m, shadow_m, corner.part == PART_SHADOW)) / REFERENCE_RADIUS_M;
    return HousePoint(base, position, up, axes, height_m, roof_m, metres_per_px, opacity);
}

@vertex
fn caster_vertex(packed_vertex: PackedHouseVertex, packed_instance: PackedHouseInstance) -> @builtin(position) vec4f {
    let point = house_point(unpackHouseVertex(packed_vertex), unpackHouseInstance(packed_instance));
    // A shadow cannot fade with its building, so it shrinks.
    return caster_clip(mix(point.base, point.position, point.opacity));
}

@vertex
fn vertex(packed_vertex: PackedHouseVertex, packed_instance: PackedHouseInstance) -> Varyings {
    let corner = unpackHouseVertex(packed_vertex);
    let house = unpackHouseInstance(packed_instance);
    let point = house_point(corner, house);
    let width_m = house.footprint_m.y;
    let is_roof = corner.part == PART_ROOF || (corner.part == PART_GABLE && house.build == BUILD_TOWER);
    let outward = point.axes * corner.outward;
    let normal = select(outward, normalize(outward * (2.0 * point.roof_m / width_m) + point.up), is_roof);
    let direct = saturate(dot(normal, normalize(0.9 * point.up - frame.lit_slope)));
    let ambient = select(SKY_LIGHT * 0.9 + frame.sun_colour * (0.5 - 0.12 * shadows.opacity), vec3f(0.8), is_paper());
    let sunlight = select(frame.sun_colour * (0.85 + 0.2 * shadows.opacity), vec3f(0.25), is_paper()) * direct;
    let haze = haze_opacity(point.base, point.up) * select(1.0, frame.air_immersion, is_paper());
    let material = material_colour(house, is_roof) * (1.0 - haze);
    let drop_shadow = vec4f(NATURAL_SHADOW.rgb, 1.0) * NATURAL_SHADOW.a * (1.0 - haze) * (1.0 - shadows.opacity);
    // A face looks up its shadow from nearer the sun, so that the building's own unlit faces do not shade it.
    let lookup = point.position + shadows.to_sun * ((0.3 * width_m + 2.0 * point.metres_per_px) / REFERENCE_RADIUS_M);

    return Varyings(
        select(vec4f(0.0), frame.clip_from_eye * vec4f(point.position * DEPTH_SCALE, 1.0), point.opacity > 0.0),
        select(vec4f(material * ambient + haze_colour(haze), 1.0), drop_shadow, corner.part == PART_SHADOW) * point.opacity,
        material * sunlight * point.opacity * f32(corner.part != PART_SHADOW),
        shadow_point(lookup, point.up),
        vec2f(0.5 * dot(corner.position * house.footprint_m, abs(corner.outward.yx)), point.height_m),
        f32(corner.part == PART_WALL && house.build != BUILD_RUIN) * linear_step(0.9, 0.4, point.metres_per_px) * (1.0 - haze),
    );
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    // Windows repeat every 2.9 m along a wall and every 3 m up it.
    let offset = abs(fract(in.wall_m / vec2f(2.9, 3.0) + vec2f(0.0, 0.93)) - 0.5);
    let window = linear_step(0.2, 0.14, offset.x) * linear_step(0.22, 0.16, offset.y) * f32(in.wall_m.y > 0.0);
    return vec4f((in.colour.rgb + in.sunlit * sun_seen(in.shadow_point, vec2f(0.0))) * (1.0 - 0.6 * window * in.window_opacity), in.colour.a);
}
