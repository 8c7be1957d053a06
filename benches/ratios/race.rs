//! Timing rivals in turn, so that a busy spell on the machine slows them all alike, and printing the results.

pub use crate::probe::seconds;

/// The median of the seconds that each runner returns in `rounds` rounds, after one round of warm-up.
pub fn race<const N: usize>(rounds: usize, mut runners: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let laps: Vec<[f64; N]> =
        (0..=rounds).map(|_| runners.each_mut().map(|runner| runner())).collect();
    std::array::from_fn(|k| {
        let mut times: Vec<f64> = laps[1..].iter().map(|lap| lap[k]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

/// The ratio to a rival's time that a benchmark should reach.
pub enum Target {
    TimesFaster(f64),
    AtMostTimes(f64),
    None,
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// Prints a row of the table that compares two times.
pub fn report(work: &str, ours_s: f64, rival: &str, theirs_s: f64, target: Target) {
    let (faster, slower) = (theirs_s / ours_s, ours_s / theirs_s);
    let judged = match target {
        Target::TimesFaster(min) => {
            format!("{faster:.2}× faster | at least {min}×: {}", verdict(faster >= min))
        }
        Target::AtMostTimes(max) => {
            format!("{slower:.2}× its time | at most {max}×: {}", verdict(slower <= max))
        }
        Target::None if faster < 1.0 => format!("{slower:.1}× its time | none"),
        Target::None => format!("{faster:.1}× faster | none"),
    };
    println!("| {work} | {} | {rival} | {} | {judged} |", duration(ours_s), duration(theirs_s));
}

/// Prints a row for something that is counted.
pub fn report_count(work: &str, count: usize, max: usize, limit: &str) {
    println!("| {work} | {count} | | | | {limit}: {} |", verdict(count <= max));
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    format!("{:.1} {unit}", seconds * scale)
}

/// Pseudo-random numbers from 0 to 1, the same in every run, from a linear congruential generator.
pub fn random_numbers() -> impl FnMut() -> f64 {
    let mut state = 1_u64;
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1_u64 << 53) as f64
    }
}
