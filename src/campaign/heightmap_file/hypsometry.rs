//! Finds sea level from a picture's hypsometric curve, for pictures in which black is only the deep sea.
//!
//! On a planet like Earth, much ground lies in a narrow band of heights that starts at the shore, and little on
//! the continental slope just below it. A picture of land alone has no such slope.

use super::picture::HeightmapPicture;

/// The number of bins in the histogram of shades.
const BINS: usize = 1 << 16;
/// The number of equal-area parts (quantiles) into which the ground is divided, in order of shade.
const PARTS: usize = 200;
/// The number of parts in the band that is tested for being the lowlands.
const BAND_PARTS: usize = 20;
/// The continental slope and the mountains must each span at least this many times the lowlands' range of shades.
const MIN_CONTRAST: f32 = 4.0;
/// The highest part at which the lowlands may start. A flat band above it is a plateau or an ice cap.
const MAX_SHORE_PART: usize = 140;

/// The shade of the shore, if the shades above `floor` show a continental slope with lowlands on top.
pub(super) fn shore_shade(
    picture: &HeightmapPicture,
    shades: &[f32],
    [floor, high]: [f32; 2],
) -> Option<f32> {
    let bin_width = (high - floor) / BINS as f32;
    let mut areas = vec![0.0; BINS];
    for (y, row) in shades.chunks(picture.size[0]).enumerate() {
        let weight = picture.row_weight(y);
        for shade in row.iter().filter(|&&shade| shade > floor) {
            areas[(((shade - floor) / bin_width) as usize).min(BINS - 1)] += weight;
        }
    }
    let mut total = 0.0;
    for area in &mut areas {
        total += *area;
        *area = total;
    }
    // The bin at which each part starts.
    let starts: Vec<usize> = (0..=PARTS)
        .map(|part| areas.partition_point(|&below| below < total * part as f64 / PARTS as f64))
        .collect();
    let span = |from: usize, to: usize| (starts[to] - starts[from]) as f32;
    // Spans that differ only by the rounding to bins count as equal.
    let narrowest =
        (0..=PARTS - BAND_PARTS).map(|part| span(part, part + BAND_PARTS)).reduce(f32::min)?;
    let shore =
        (0..=PARTS - BAND_PARTS).find(|&part| span(part, part + BAND_PARTS) <= narrowest + 1.0)?;
    // A band of a single shade was painted, and may be a shelf or a plain.
    let is_shore = narrowest > 0.0
        && (BAND_PARTS..=MAX_SHORE_PART).contains(&shore)
        && span(shore - BAND_PARTS, shore) >= MIN_CONTRAST * narrowest
        && span(shore + BAND_PARTS, PARTS) >= MIN_CONTRAST * narrowest;
    is_shore.then(|| floor + (starts[shore] as f32 + 1.5) * bin_width)
}
