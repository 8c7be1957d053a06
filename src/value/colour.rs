//! Colours, and mixing them.

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];
/// Red, green and blue in sRGB, and the opacity.
pub(crate) type Rgba = [u8; 4];

/// The mix of two colours, with `share` of the second.
pub(crate) fn mixed<const N: usize>(from: [u8; N], to: [u8; N], share: f32) -> [u8; N] {
    std::array::from_fn(|k| {
        (f32::from(from[k]) + (f32::from(to[k]) - f32::from(from[k])) * share + 0.5) as u8
    })
}

/// The colour at a value, between stops that are in order.
pub(crate) fn ramp(stops: &[(f32, Rgb)], at: f32) -> Rgb {
    let next = stops.partition_point(|stop| stop.0 < at).clamp(1, stops.len() - 1);
    let ((from, low), (to, high)) = (stops[next - 1], stops[next]);
    mixed(low, high, ((at - from) / (to - from)).clamp(0.0, 1.0))
}

/// From 0 to 1, as Blender and game engines read colours.
pub(crate) fn linear(colour: Rgb) -> [f64; 3] {
    colour.map(|channel| libm::pow((f64::from(channel) / 255.0 + 0.055) / 1.055, 2.4))
}
