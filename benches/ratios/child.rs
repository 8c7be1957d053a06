//! Work that runs in a process of its own.

use std::process::Command;

/// The first argument of a child process. The second names its work.
pub const CHILD: &str = "child";

/// The command that runs this program again, for one piece of work.
pub fn command(work: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([CHILD, work]);
    command
}

/// Runs one piece of work, and returns the number that it prints.
pub fn measure(work: &str) -> Option<f64> {
    let output = command(work).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}

/// Runs work in a child that is pinned to one core, and prints its own rows. Limiting rayon's threads would
/// not be enough, since exports start threads of their own.
pub fn report_on_one_core(work: &str) {
    let mut child = Command::new("taskset");
    child.args(["--cpu-list", "0"]).arg(std::env::current_exe().unwrap()).args([CHILD, work]);
    match child.status() {
        Ok(status) => assert!(status.success(), "{work} failed"),
        Err(_) => println!("| {work} | | | | | not measured: it needs Linux's `taskset` |"),
    }
}
