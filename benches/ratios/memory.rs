//! Peak memory, of work that runs in a process of its own.

use crate::race::verdict;

/// This process's peak resident memory in MB, which only Linux reports.
pub fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = field.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

/// Prints a row of the table with a peak, and with its target if it has one.
pub fn report(work: &str, peak_mb: Option<f64>, max_mb: Option<f64>) {
    let Some(peak) = peak_mb else { return println!("| {work} | not measured here | | | | |") };
    let judged = max_mb.map(|max| format!("under {max} MB: {}", verdict(peak < max)));
    println!("| {work} | {peak:.0} MB | | | | {} |", judged.as_deref().unwrap_or("none"));
}

/// Prints a row that compares a peak with that of smaller work, which it may exceed `max_times`.
pub fn report_growth(work: &str, rival: &str, peaks_mb: [Option<f64>; 2], max_times: f64) {
    let [Some(peak), Some(smaller)] = peaks_mb else { return report(work, None, None) };
    let (times, verdict) = (peak / smaller, verdict(peak <= max_times * smaller));
    println!(
        "| {work} | {peak:.0} MB | {rival} | {smaller:.0} MB | {times:.2}× | at most {max_times}×: {verdict} |"
    );
}
