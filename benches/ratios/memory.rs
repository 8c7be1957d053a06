//! Peak memory, of work that runs in a process of its own.

/// The most that this process has held, in MB. Only Linux says.
pub fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

/// Prints a row of the table. The limit may be another's peak times some factor.
pub fn report(work: &str, peak_mb: Option<f64>, most_mb: Option<f64>, limit: &str) {
    match peak_mb.zip(most_mb) {
        Some((peak, most)) => println!(
            "| {work} | {peak:.0} MB | | | | {limit}: {} |",
            if peak <= most { "met" } else { "MISSED" }
        ),
        None => println!("| {work} | not measured on this system | | | | {limit} |"),
    }
}
