//! Lines on a flat map. A ring is a line that ends on its first point.

use glam::DVec2;

/// The minimum and maximum corners of the points' bounding box.
pub(crate) fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec2>) -> [DVec2; 2] {
    let grown = |[low, high]: [DVec2; 2], &point: &DVec2| [low.min(point), high.max(point)];
    points.into_iter().fold([DVec2::MAX, DVec2::MIN], grown)
}

pub(crate) fn rectangle(low: DVec2, high: DVec2) -> [DVec2; 5] {
    [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y), low]
}

pub(crate) fn length(line: &[DVec2]) -> f64 {
    line.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// Positive if the polygon runs clockwise, with y down.
pub(crate) fn signed_area(polygon: &[DVec2]) -> f64 {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges.map(|(from, to)| from.perp_dot(*to)).sum::<f64>() / 2.0
}

/// One pass of Chaikin's corner cutting. An open line keeps its ends.
pub(crate) fn rounded(line: &[DVec2]) -> Vec<DVec2> {
    if line.len() < 3 {
        return line.to_vec();
    }
    let cuts = line.windows(2).flat_map(|ends| [0.25, 0.75].map(|t| ends[0].lerp(ends[1], t)));
    let mut points: Vec<DVec2> = cuts.collect();
    if line.first() == line.last() {
        points.push(points[0]);
    } else {
        let last = points.len() - 1;
        (points[0], points[last]) = (line[0], line[line.len() - 1]);
    }
    points
}

/// Douglas–Peucker simplification, which moves the line by at most `tolerance`.
pub(crate) fn simplified(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    /// Splitting a long line into parts first keeps the time linear in its length.
    const MAX_PART_POINTS: usize = 48;
    let mut kept: Vec<DVec2> = line.iter().copied().take(1).collect();
    let last = line.len().saturating_sub(1);
    let starts = (0..last).step_by(MAX_PART_POINTS).rev();
    let mut parts: Vec<[usize; 2]> = starts.map(|k| [k, last.min(k + MAX_PART_POINTS)]).collect();
    while let Some([from, to]) = parts.pop() {
        let (direction, span) = (line[to] - line[from]).normalize_and_length();
        let deviation = |k: usize| {
            let point = line[k] - line[from];
            point.distance_squared(direction * point.dot(direction).clamp(0.0, span))
        };
        match (from + 1..to).map(|k| (deviation(k), k)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((deviation, k)) if deviation > tolerance * tolerance => {
                parts.extend([[k, to], [from, k]])
            }
            _ => kept.push(line[to]),
        }
    }
    kept
}

/// Points along a line, no farther apart than `step`.
pub(crate) fn along(line: &[DVec2], step: f64) -> impl Iterator<Item = DVec2> {
    let between = move |ends: &[DVec2]| {
        let (from, to) = (ends[0], ends[1]);
        let count = (from.distance(to) / step).ceil().max(1.0);
        (0..count as u32).map(move |k| from.lerp(to, f64::from(k) / count))
    };
    line.windows(2).flat_map(between).chain(line.last().copied())
}

/// A parallel line, `by(k)` to the right of point `k` when y is down.
pub(crate) fn offset(line: &[DVec2], by: impl Fn(usize) -> f64) -> Vec<DVec2> {
    let moved = |k: usize| {
        let direction = line[(k + 1).min(line.len() - 1)] - line[k.saturating_sub(1)];
        line[k] + direction.normalize_or_zero().perp() * by(k)
    };
    (0..line.len()).map(moved).collect()
}

/// Cuts a line into dashes. `lengths` alternates between dashes and gaps, and repeats.
pub(crate) fn dashed(line: &[DVec2], lengths: &[f64]) -> Vec<Vec<DVec2>> {
    let mut dashes: Vec<Vec<DVec2>> = vec![line.iter().copied().take(1).collect()];
    let (mut phase, mut remaining) = (0, lengths[0]);
    for ends in line.windows(2) {
        let (direction, span) = (ends[1] - ends[0]).normalize_and_length();
        let mut done = 0.0;
        while span - done > remaining {
            done += remaining;
            if phase % 2 == 1 {
                dashes.push(Vec::new());
            }
            let last = dashes.len() - 1;
            dashes[last].push(ends[0] + direction * done);
            phase += 1;
            remaining = lengths[phase % lengths.len()];
        }
        remaining -= span - done;
        if phase % 2 == 0 {
            let last = dashes.len() - 1;
            dashes[last].push(ends[1]);
        }
    }
    dashes
}

/// Joins pieces into longer lines wherever one starts at the end of another.
pub(crate) fn joined(pieces: Vec<Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    // Ends match to 1/4096 of a unit. The odd offset keeps round coordinates off the borders of the buckets.
    let key = |point: DVec2| (point * 4096.0 + 0.137).floor().to_array().map(|v| v as i64);
    let mut starting: rustc_hash::FxHashMap<[i64; 2], Vec<usize>> = Default::default();
    for (k, piece) in pieces.iter().enumerate().rev() {
        starting.entry(key(piece[0])).or_default().push(k);
    }
    let ends: rustc_hash::FxHashSet<[i64; 2]> =
        pieces.iter().map(|piece| key(piece[piece.len() - 1])).collect();
    // Open lines go first, so that none is begun in its middle.
    let mut firsts: Vec<[i64; 2]> = pieces.iter().map(|piece| key(piece[0])).collect();
    firsts.sort_by_key(|first| ends.contains(first));
    let mut lines = Vec::new();
    for first in firsts {
        let (mut line, mut at) = (Vec::<DVec2>::new(), first);
        while let Some(k) = starting.get_mut(&at).and_then(Vec::pop) {
            line.extend(&pieces[k][usize::from(!line.is_empty())..]);
            at = key(line[line.len() - 1]);
        }
        if !line.is_empty() {
            let last = line.len() - 1;
            if at == first {
                line[last] = line[0];
            }
            lines.push(line);
        }
    }
    lines
}
