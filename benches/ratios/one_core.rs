//! Rows for rivals that use one core, with ours held to one too.

use std::process::Command;

use crate::memory::CHILD;

/// Has a process print its rows on one core. Fewer of rayon's threads would not do, since exports start their own.
pub fn report(work: &str) {
    let mut child = Command::new("taskset");
    child.args(["--cpu-list", "0"]).arg(std::env::current_exe().unwrap()).args([CHILD, work]);
    if !child.status().is_ok_and(|status| status.success()) {
        println!("| {work} | | | | | not measured: it needs Linux's `taskset` |");
    }
}
