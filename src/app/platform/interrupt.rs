//! Signal handling: Ctrl-C, and on Unix also SIGTERM and SIGHUP.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interrupt {
    Quit,
    /// The terminal is gone, and there may be nobody to answer a question.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has hangups"))]
    Hangup,
}

/// Calls `handler` on another thread for each signal. If that cannot be set up, the signals still end the
/// program, but without cleaning up.
pub(crate) fn on_interrupt(handler: impl Fn(Interrupt) + Send + 'static) {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let caught = [SIGINT, SIGTERM].into_iter().chain(is_hangup_fatal().then_some(SIGHUP));
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) {
            std::thread::spawn(move || {
                for signal in signals.forever() {
                    handler(if signal == SIGHUP { Interrupt::Hangup } else { Interrupt::Quit });
                }
            });
        }
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(move || handler(Interrupt::Quit));
}

/// Whether SIGHUP would end this process. `nohup` makes it ignored, and a handler would undo that. Safe Rust
/// cannot read the disposition, but a child inherits it, so a child shell signals itself.
#[cfg(unix)]
fn is_hangup_fatal() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    shell.is_ok_and(|output| !output.status.success())
}
