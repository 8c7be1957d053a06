//! Writes results, messages and progress to the terminal, without panicking on a closed pipe.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::app::platform::logging::USER;
use crate::io::progress::Progress;

/// Work that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 1000;

/// Writes to standard output. A reader that closes the pipe early, as `head` does, is not a failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Failed(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes one line to standard error and to the log.
pub(super) fn say(message: &str) {
    log::info!(target: USER, "{message}");
}

/// Writes a line that starts with `warning:` to standard error and to the log.
pub(super) fn warn(warning: impl std::fmt::Display) {
    log::warn!(target: USER, "{warning}");
}

/// Prints why a command failed, and returns its exit status.
pub(super) fn report(failure: Failure) -> ExitCode {
    let (status, message) = match failure {
        Failure::Failed(message) => (1, message),
        Failure::Usage(message) => (2, message),
    };
    log::error!(target: USER, "{message}");
    ExitCode::from(status)
}

/// Runs `work` with a progress bar on a terminal, and lets Ctrl-C cancel it.
pub(super) fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Arc::<Progress>::default();
    let interrupted = Arc::clone(&progress);
    crate::app::platform::interrupt::on_interrupt(move |_| interrupted.cancel());
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let progress = &*progress;
        scope.spawn(move || {
            let started = Instant::now();
            let mut bar = None;
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                if started.elapsed() > QUIET_TIME {
                    bar.get_or_insert_with(new_bar)
                        .set_position((progress.fraction() * BAR_STEPS as f32) as u64);
                }
            }
            if let Some(bar) = bar {
                bar.finish_and_clear();
            }
        });
        let result = work(progress);
        drop(running);
        result
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style)
}

/// Writes a result as one line of JSON.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(|error| Failure::Failed(error.to_string()))?;
    print(&(json + "\n"))
}
