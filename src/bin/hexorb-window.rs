//! The hexorb program for starting with a double click: on Windows it opens no console.
//!
//! Windows fixes that for each program. Shells do not wait for one without a console, nor read its status, so
//! `hexorb` itself keeps its own.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    hexorb::cli::run_without_console(std::env::args_os())
}
