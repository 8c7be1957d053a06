//! Peak memory, of work that runs in a process of its own.

use crate::race::verdict;

/// This process's peak resident memory in MB, which only Linux reports.
pub fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = field.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

/// Prints a row of the table that compares a peak with its maximum. `limit` gives that maximum in words.
pub fn report(work: &str, peak_mb: Option<f64>, max_mb: Option<f64>, limit: &str) {
    match peak_mb.zip(max_mb) {
        Some((peak, max)) => {
            println!("| {work} | {peak:.0} MB | | | | {limit}: {} |", verdict(peak <= max))
        }
        None => println!("| {work} | not measured on this system | | | | {limit} |"),
    }
}
