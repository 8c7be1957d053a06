//! The `hexorb` program: the window and the commands.

fn main() -> std::process::ExitCode {
    hexorb::cli::run(std::env::args_os())
}
