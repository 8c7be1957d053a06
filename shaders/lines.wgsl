// Roads and borders. Each point of a line is two vertices, which are extruded sideways in screen space.

// A line is drawn at this fraction of its distance from the eye, so that another level's ground does not bury it.
const DEPTH_SCALE = 0.972;
// The shortest period of a dashed line, in points.
const MIN_DASH_PT = 7.0;
// The width of the casing on each side of a line, in points.
const CASING_PT = 0.75;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The distance to the left of the centre line.
    @location(0) offset_px: f32,
    @location(1) half_width_px: f32,
    @location(2) casing_px: f32,
    // The distance along the line, in dash periods.
    @location(3) dashes: f32,
    // Both colours are premultiplied by their alpha.
    @location(4) colour: vec4f,
    @location(5) casing_colour: vec4f,
    @location(6) @interpolate(flat, either) pattern: u32,
    @location(7) shadow_point: vec4f,
}

// Pixels from the centre of the viewport, with y up.
fn to_screen_px(position: vec3f) -> vec2f {
    let clip = frame.clip_from_eye * vec4f(position, 1.0);
    return clip.xy / clip.w * 0.5 * frame.viewport_px;
}

@vertex
fn vertex(packed_vertex: PackedLineVertex) -> Varyings {
    let point = unpackLineVertex(packed_vertex);
    let on_sphere = point.position + frame.features_origin;
    let normal = normalize(on_sphere - frame.planet_centre);
    let position = on_sphere + normal * (point.ground_m * frame.radii_per_metre);
    let clip = frame.clip_from_eye * vec4f(position * DEPTH_SCALE, 1.0);
    let px_per_radius = frame.focal_length_px / length(position);
    let ahead = to_screen_px(position + point.tangent / px_per_radius) - to_screen_px(position);
    let beside = to_screen_px(position + cross(normal, point.tangent) / px_per_radius) - to_screen_px(position);
    let left = normalize(vec2f(-ahead.y, ahead.x) + 1e-6);

    // How many times the map's scale has doubled since the line first appeared.
    let doublings = log2(point.max_rad_per_point * px_per_radius / frame.pixels_per_point);
    let drawn_px = point.width_pt * frame.pixels_per_point * clamp(1.0 + 0.2 * doublings, 0.8, 1.9);
    let true_px = point.true_width_rad * px_per_radius;
    let foreshortening = min(abs(dot(beside, left)), 1.0);
    let half_width_px = 0.5 * max(drawn_px * mix(0.55, 1.0, foreshortening), true_px * foreshortening);
    let casing_px = CASING_PT * frame.pixels_per_point * f32(point.casing_colour.a > 0.0);
    let centred_px = point.side * (half_width_px + casing_px + 0.6);
    let offset_px = select(centred_px, (point.side + 1.0) * half_width_px, point.pattern == PATTERN_BAND);

    let limb_fade = linear_step(0.03, 0.3, -dot(normal, normalize(position)));
    let haze_fade = 1.0 - haze_opacity(position, normal) * frame.air_immersion;
    let opacity = linear_step(0.0, 0.45, doublings) * select(limb_fade, haze_fade, frame.radii_per_metre > 0.0) * f32(clip.w > 0.0);
    // As a road reaches its true width, its map colour gives way to that of its surface.
    let realism = linear_step(0.8, 2.5, true_px / drawn_px);
    let fill = mix(point.colour.rgb, NATURAL_ROAD_SURFACE, realism * f32(!is_paper()));
    // The period is a power of two, so that dashes do not crawl during a zoom.
    let dash_rad = exp2(ceil(log2(MIN_DASH_PT * frame.pixels_per_point * frame.camera_range / frame.focal_length_px)));
    return Varyings(
        clip + vec4f(left * offset_px * 2.0 / frame.viewport_px * clip.w, 0.0, 0.0),
        offset_px,
        half_width_px,
        casing_px,
        point.distance_rad / dash_rad,
        vec4f(fill, 1.0) * point.colour.a * opacity,
        vec4f(point.casing_colour.rgb, 1.0) * point.casing_colour.a * opacity * (1.0 - 0.6 * realism),
        point.pattern,
        // Only a road that looks like one lies in shadow.
        shadow_point(position, normal) * vec4f(1.0, 1.0, 1.0, linear_step(0.3, 1.0, true_px / drawn_px)),
    );
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    if in.pattern == PATTERN_BAND {
        return in.colour * linear_step(2.0 * in.half_width_px, 0.8 * in.half_width_px, in.offset_px);
    }
    let inside_px = in.half_width_px - abs(in.offset_px);
    let covered = min(saturate(0.5 + inside_px), 2.0 * in.half_width_px);
    let cased = in.colour * covered + in.casing_colour * saturate(0.5 + inside_px + in.casing_px) * (1.0 - covered);
    let light = flat_light(sun_seen(in.shadow_point, vec2f(0.0)));
    return cased * vec4f(light, 1.0) * select(1.0, linear_step(0.38, 0.28, abs(fract(in.dashes) - 0.5)), in.pattern == PATTERN_DASHED);
}
