//! The `hexorb` program.

fn main() -> std::process::ExitCode {
    hexorb::cli::run(std::env::args_os())
}
