//! Rows for rivals that use one core, with ours held to one too.

use std::process::Command;

use crate::memory::CHILD;

/// Has a process print its rows on one core. Fewer of rayon's threads would not do, since exports start their own.
pub fn report(work: &str) {
    let mut child = Command::new("taskset");
    child.args(["--cpu-list", "0"]).arg(std::env::current_exe().unwrap()).args([CHILD, work]);
    match child.status() {
        Ok(status) => assert!(status.success(), "{work} failed"),
        Err(_) => println!("| {work} | | | | | not measured: it needs Linux's `taskset` |"),
    }
}
