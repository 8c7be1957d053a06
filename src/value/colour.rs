//! 8-bit sRGB colours: mixing, ramps and conversion to linear.

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];
/// Red, green and blue in sRGB, and the opacity.
pub(crate) type Rgba = [u8; 4];

/// Interpolates linearly between two colours, from `from` at `t` = 0 to `to` at `t` = 1.
pub(crate) fn mixed<const N: usize>(from: [u8; N], to: [u8; N], t: f32) -> [u8; N] {
    std::array::from_fn(|k| {
        (f32::from(from[k]) + (f32::from(to[k]) - f32::from(from[k])) * t + 0.5) as u8
    })
}

/// Returns the colour of a ramp at a value. The stops must be in ascending order.
pub(crate) fn ramp(stops: &[(f32, Rgb)], at: f32) -> Rgb {
    let next = stops.partition_point(|stop| stop.0 < at).clamp(1, stops.len() - 1);
    let ((from, low), (to, high)) = (stops[next - 1], stops[next]);
    mixed(low, high, ((at - from) / (to - from)).clamp(0.0, 1.0))
}

/// Converts to linear RGB from 0 to 1, for Blender and game engines. It omits sRGB's linear segment near black.
pub(crate) fn linear(colour: Rgb) -> [f64; 3] {
    colour.map(|channel| libm::pow((f64::from(channel) / 255.0 + 0.055) / 1.055, 2.4))
}
