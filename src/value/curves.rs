//! Easing and interpolation curves. Saved people depend on these, so their results must not change.

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
pub(crate) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Interpolates linearly through `(x, y)` points that are sorted by x. The curve is level beyond its ends.
#[inline(always)]
pub(crate) fn curve(points: &[(f64, f64)], at: f64) -> f64 {
    let next = points.iter().filter(|point| point.0 < at).count().clamp(1, points.len() - 1);
    let ((x0, y0), (x1, y1)) = (points[next - 1], points[next]);
    y0 + (y1 - y0) * ((at - x0) / (x1 - x0)).clamp(0.0, 1.0)
}

/// A Gaussian that is 1 at `middle` and 1/e at `width` to either side.
pub(crate) fn bell(value: f64, middle: f64, width: f64) -> f64 {
    let off = (value - middle) / width;
    libm::exp(-off * off)
}
